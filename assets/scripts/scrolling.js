// Keeps what matters on the console in view: a new private link, the latest news, the turn, and the selected character.
(() => {
  hw.onEachNew("[data-reveal]", (element) => element.scrollIntoView({ block: "nearest" }));

  // News brings the log back to its top, unless that is where the game master is busy.
  let readingTheLog = false;
  for (const kind of ["pointerdown", "wheel", "keydown"]) {
    addEventListener(kind, ({ target }) => (readingTheLog = Boolean(target.closest(".side"))), { capture: true, passive: true });
  }
  hw.onFirstNew(".side .entry:first-child", () => {
    if (!readingTheLog) document.querySelector(".side").scrollTop = 0;
  });

  const singleColumn = matchMedia("not all and (min-width: 46rem)");
  let lastSelected = null;
  hw.afterRedraw(() => {
    const selected = document.querySelectorAll('.combatant[aria-pressed="true"]');
    if (selected.length !== 1 || selected[0] === lastSelected) return;
    lastSelected = selected[0];
    lastSelected.closest("details")?.setAttribute("open", "");
    lastSelected.scrollIntoView({ block: "nearest" });
    if (singleColumn.matches && !document.querySelector('.tools [aria-pressed="true"]')) {
      document.querySelector(".panel").scrollIntoView();
    }
  });

  // Only the table scrolls, never the page, and far enough to show who comes next.
  let lastTurn = null;
  hw.afterRedraw(() => {
    const row = document.querySelector('.rows [data-turn="true"]');
    if (row === lastTurn) return;
    lastTurn = row;
    if (!row) return;
    const table = row.closest(".rows");
    const [frame, first, last] = [table, row, row.nextElementSibling ?? row].map((part) => part.getBoundingClientRect());
    table.scrollTop += Math.min(first.top - frame.top, Math.max(0, last.bottom - frame.bottom));
  });
})();
