// Fits the shared screen's cards to whatever it is shown on, and turns the pages of a crowd.
(() => {
  const SECONDS_A_PAGE = 8;
  const CARD_SHAPE = 1.4; // width over height, at which a card's text can be largest

  function bestColumns(cards, width, height) {
    const size = (columns) => Math.min(width / columns / CARD_SHAPE, height / Math.ceil(cards / columns));
    const gaps = (columns) => Math.ceil(cards / columns) * columns - cards;
    const worth = (columns) => size(columns) * (1 - (0.25 * gaps(columns)) / cards);
    return Array.from({ length: cards }, (_, index) => index + 1).reduce((best, next) => (worth(next) > worth(best) ? next : best));
  }

  let laidOut = "";
  hw.layOut = () => {
    const pages = [...document.querySelectorAll("[data-cards]")];
    if (!pages.length) return;
    const shown = Math.floor(Date.now() / 1000 / SECONDS_A_PAGE) % pages.length;
    pages.forEach((page, index) => page.toggleAttribute("data-shown", index === shown));
    hw.publish("screen_page", shown + 1);

    const cards = Number(pages[0].dataset.cards);
    const stage = pages[0].parentElement;
    const room = `${cards} ${innerWidth} ${innerHeight} ${pages[shown].clientHeight}`;
    if (!cards || (stage.style.length && laidOut === room)) return;
    laidOut = room;
    const columns = bestColumns(cards, stage.clientWidth, stage.clientHeight);
    stage.style.setProperty("--columns", columns);
    stage.style.setProperty("--rows", Math.ceil(cards / columns));

    // For older.css, in a browser without container queries.
    const { clientWidth = 0, clientHeight = 0 } = pages[shown].firstElementChild ?? {};
    stage.style.setProperty("--card-width", `${clientWidth}px`);
    stage.style.setProperty("--card-height", `${clientHeight}px`);
    stage.toggleAttribute("data-tall", hw.page === "screen" && clientWidth <= clientHeight);
  };
  hw.afterRedraw(hw.layOut);
  addEventListener("resize", hw.layOut);
  setInterval(hw.layOut, 500);
})();
