// Prints the cards once their fresh tracks are drawn. The order comes with the tracks, so it cannot overtake them.
(() => {
  let printed = null;
  hw.onFirstNew("[data-print]", ({ dataset }) => {
    if (dataset.print !== printed) setTimeout(() => print());
    printed = dataset.print;
  });
})();
