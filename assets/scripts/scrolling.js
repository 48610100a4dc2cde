// Keeps what matters on the console in view: a new private link, the latest news, and the selected character.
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
    const selected = document.querySelectorAll('.roster .member[aria-pressed="true"]');
    if (selected.length !== 1 || selected[0] === lastSelected) return;
    lastSelected = selected[0];
    lastSelected.scrollIntoView({ block: "nearest" });
    if (singleColumn.matches && !document.querySelector('.tools [aria-pressed="true"]')) {
      document.querySelector(".panel").scrollIntoView();
    }
  });
})();
