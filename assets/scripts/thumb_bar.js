// The bar at the foot of the console, on a phone. It leads to the parts of the one long column, and its menu closes at
// the next tap.
(() => {
  // From Prepare, the table has to be drawn first.
  let awaited = null;
  function show(part) {
    const element = document.querySelector(part);
    awaited = element ? null : part;
    if (!element) return document.querySelector(".sections button").click();
    element.scrollIntoView();
    const search = element.querySelector("[data-search]");
    search?.focus({ preventScroll: true });
    search?.select();
  }
  hw.afterRedraw(() => awaited && requestAnimationFrame(() => awaited && document.querySelector(awaited) && show(awaited)));
  hw.showRoster = () => show(".roster");
  hw.showSide = () => show(".side");

  const isNarrow = () => Boolean(document.querySelector(".thumb-bar")?.offsetHeight);
  addEventListener("click", ({ target }) => {
    if (!target.closest(".thumb-bar details")) document.querySelector(".thumb-bar details")?.removeAttribute("open");
    // Someone who is picked already would not be scrolled to.
    const isPickedAgain = target.closest('.combatant[aria-pressed="true"]') && !document.querySelector('.tools > [aria-pressed="true"]');
    if (isPickedAgain && isNarrow()) document.querySelector(".panel").scrollIntoView();
  });

  // It opens at its top, and not at the panel of whoever was picked for it.
  hw.onFirstNew(".desk", () => requestAnimationFrame(() => isNarrow() && scrollTo(0, 0)));
})();
