// Fits the shared screen's cards to whatever it is shown on, and turns the pages of a crowd.
(() => {
  const SECONDS_A_PAGE = 8;
  const CARD_SHAPE = 1.62; // width over height, at which a card's text can be largest
  const ROWS_A_COLUMN = 12;
  const ROWS_A_COLUMN_UPRIGHT = 6; // and then two columns, since a third would leave no room for names
  const all = (selector) => [...document.querySelectorAll(selector)];
  const cardsOn = (deck) => Number(deck.firstElementChild?.dataset.cards ?? 0);

  function bestColumns(cards, width, height) {
    const size = (columns) => Math.min(width / columns / CARD_SHAPE, height / Math.ceil(cards / columns));
    const gaps = (columns) => Math.ceil(cards / columns) * columns - cards;
    const worth = (columns) => size(columns) * (1 - (0.25 * gaps(columns)) / cards);
    return Array.from({ length: cards }, (_, index) => index + 1).reduce((best, next) => (worth(next) > worth(best) ? next : best), 1);
  }

  function setGrid(deck, columns) {
    deck.style.setProperty("--columns", columns);
    deck.style.setProperty("--rows", Math.ceil(cardsOn(deck) / columns));
  }

  function turnPages(decks) {
    const tick = Math.floor(Date.now() / 1000 / SECONDS_A_PAGE);
    for (const { children } of decks) {
      [...children].forEach((page, index) => page.toggleAttribute("data-shown", index === tick % children.length));
    }
    const most = Math.max(1, ...decks.map((deck) => deck.children.length));
    const number = `Page ${(tick % most) + 1} of ${most}`;
    if (number !== hw.state.screen_page) hw.publish("screen_page", number);
  }

  // Chips that do not fit are first cut to one line each. Those that still do not are left out, and counted.
  function countCutChips(lists) {
    all("[data-cut]").forEach((chip) => delete chip.dataset.cut);
    lists.forEach((list) => delete list.dataset.more);
    const bottom = (element) => element.getBoundingClientRect().bottom;
    const cutFrom = (list) => [...list.children].filter((chip) => bottom(chip) > bottom(list) + 1);
    for (const list of lists.filter((list) => cutFrom(list).length)) {
      list.dataset.more = "";
      if (!cutFrom(list).length) continue;
      list.dataset.more = "+"; // the count takes room, which may push out another
      const cut = cutFrom(list);
      cut.forEach((chip) => (chip.dataset.cut = ""));
      list.dataset.more = `+${cut.length}`;
    }
  }

  // The styles give an announcement its largest size, and its room. A long one is made smaller until it fits.
  const fitted = new WeakMap();
  function fitAnnouncement(text) {
    const room = text.parentElement;
    const given = () => [text.textContent, innerWidth, innerHeight, room.clientHeight, document.fonts.status].join();
    if (fitted.get(text) === given()) return;
    for (let size = 1; size > 0.1; size *= 0.94) {
      text.style.fontSize = `${size}em`;
      if (text.offsetHeight <= room.clientHeight) break;
    }
    fitted.set(text, given());
  }

  hw.layOut = () => {
    all(".proclaimed p").forEach(fitAnnouncement);
    const [decks, lists] = [all(".deck"), all(".rows")];
    turnPages(decks);
    const rows = lists.reduce((sum, list) => sum + cardsOn(list), 0);
    const isUpright = innerHeight >= innerWidth;
    const columns = isUpright ? Math.min(2, Math.ceil(rows / ROWS_A_COLUMN_UPRIGHT)) : Math.ceil(rows / ROWS_A_COLUMN);
    const listed = document.querySelector(".listed");
    listed?.style.setProperty("--columns", columns);
    listed?.style.setProperty("--lines", lists.reduce((sum, list) => sum + Math.ceil(cardsOn(list) / columns), 0));
    for (const list of lists) setGrid(list, columns);
    for (const deck of all(".large")) setGrid(deck, bestColumns(cardsOn(deck), deck.clientWidth, deck.clientHeight));

    // For older.css, in a browser without container queries.
    for (const deck of decks) {
      const { clientWidth = 0, clientHeight = 0 } = deck.querySelector("[data-shown] .card") ?? {};
      deck.style.setProperty("--card-width", `${clientWidth}px`);
      deck.style.setProperty("--card-height", `${clientHeight}px`);
    }
    countCutChips(all(".stage [data-shown] .chips"));
  };

  // Measuring waits for the frame, in which the browser lays the page out anyway.
  let frame = 0;
  hw.afterRedraw(() => {
    turnPages(all(".deck"));
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(hw.layOut);
  });
  addEventListener("resize", hw.layOut);
  setInterval(hw.layOut, 500);
})();
