// The builder's sketch (see ui/sketch.py). It lives in the browser's storage, so a reload or a lost connection loses
// nothing, and goes whole to the server after each change.
(() => {
  const TYPING_PAUSE_MS = 200;
  const [MOST_FILE_BYTES, MOST_MOVES] = [600_000, 40];
  const slot = `healthweb:sketch:${hw.code}`;
  const sketch = JSON.parse(hw.read(slot) ?? '{"answers": {}, "moves": []}');
  hw.sketch = () => JSON.parse(JSON.stringify(sketch));

  let timer;
  hw.sendSketch = () => {
    clearTimeout(timer);
    document.querySelector("[data-send-sketch]")?.click();
  };
  function changed(pause = 0) {
    hw.write(slot, JSON.stringify(sketch));
    clearTimeout(timer);
    timer = setTimeout(hw.sendSketch, pause);
  }
  hw.dropSketch = () => hw.write(slot, null);
  hw.beginSketch = (answers) => {
    Object.assign(sketch, { answers, moves: [] });
    focusNext = answers.serial ? "game" : null;
    changed();
  };

  // The campaign may have moved on while the page was not yet in it, out of reach, or behind another window.
  hw.onEachNew("[data-send-sketch]", () => hw.code && setTimeout(hw.sendSketch));
  addEventListener("healthweb:joined", hw.sendSketch);
  addEventListener("focus", () => hw.code && hw.sendSketch());

  let focusNext = null;
  addEventListener("input", ({ target }) => {
    if (!target.matches("[data-typed]")) return;
    focusNext = null; // a slow answer must not take the cursor from someone who has gone on typing
    sketch.answers[target.dataset.typed] = target.value;
    changed(TYPING_PAUSE_MS);
  });

  addEventListener("click", ({ target, detail }) => {
    const { sets, move, keepMoves, focus, showWrong } = target.closest("button")?.dataset ?? {};
    if (showWrong) showWhatIsWrong();
    if (focus && detail > 1) return; // the second half of a double tap, on whatever has moved into its place
    if (sets) Object.assign(sketch.answers, JSON.parse(sets));
    else if (move) sketch.moves = [...sketch.moves, JSON.parse(move)].slice(0, MOST_MOVES);
    else if (keepMoves) sketch.moves = sketch.moves.slice(0, Number(keepMoves));
    else return;
    if (keepMoves && !sketch.moves.length) document.getElementById("try").focus(); // its button is about to go
    focusNext = focus;
    changed();
  });

  hw.afterRedraw(() => {
    const place = focusNext && document.querySelector(`[data-place="${focusNext}"]`);
    if (!place) return;
    focusNext = null;
    const isFocusable = place.matches("button, [tabindex]");
    (isFocusable ? place : place.querySelector("input, button[aria-pressed=true]")).focus();
    place.scrollIntoView({ block: "nearest" });
  });

  function unfoldTo(element) {
    for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }
  hw.onEachNew("[data-wrong]", unfoldTo);
  function showWhatIsWrong() {
    const wrong = document.querySelector("[data-wrong]");
    unfoldTo(wrong);
    wrong.parentElement.querySelector("input, textarea, button")?.focus();
    wrong.scrollIntoView({ block: "center" });
  }

  // One byte past the limit is enough for the server to refuse it.
  addEventListener("change", ({ target }) => {
    if (!target.matches("input[data-game]") || !target.files.length) return;
    const reader = new FileReader();
    reader.onloadend = () => {
      hw.chosenFile = reader.result?.split(",")[1] ?? "";
      target.value = "";
      document.querySelector("[data-send-file]").click();
    };
    reader.readAsDataURL(target.files[0].slice(0, MOST_FILE_BYTES + 1));
  });

  hw.downloadGame = (download, text) => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
})();
