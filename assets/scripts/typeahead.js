// Holds back the console's keys whose meaning depends on the page, until the page shows what the last ones did.
// Otherwise Shift I would go to the row that was picked before, or be lost in a closing dialog and leave a hit typed.
(() => {
  const PATIENCE_MS = 5000;
  const OPENS_A_TEXT_BOX = /^[+eA]$/;
  let awaited = 0;
  let held = [];
  let patience;

  function giveUp() {
    awaited = 0;
    held = [];
  }
  addEventListener("healthweb:joined", giveUp);
  addEventListener("pointerdown", () => (held = []), true);
  addEventListener("healthweb:sent", () => {
    awaited = Math.max(awaited, hw.heard()) + 1;
    clearTimeout(patience);
    patience = setTimeout(giveUp, PATIENCE_MS);
  });

  function dependsOnThePage({ key, shiftKey, target }) {
    if (target.matches("dialog input, input:not([type=radio], [type=checkbox]), textarea, select")) return false;
    if (OPENS_A_TEXT_BOX.test(hw.pressed)) return true;
    if (key === "/" || (shiftKey && /^[iw]$/i.test(key))) return true;
    return Boolean(document.querySelector("dialog[open]")) && /^(\S|Arrow\w+)$/.test(key);
  }

  addEventListener(
    "keydown",
    (event) => {
      if (event.ctrlKey || event.metaKey || event.isComposing) return;
      if (!/^(.|Arrow\w+|Enter|Escape|Backspace)$/.test(event.key)) return;
      if (!held.length && !(hw.heard() < awaited && dependsOnThePage(event))) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (!event.repeat) held.push(event);
    },
    true,
  );

  // The browser does nothing of its own with a key that a script presses.
  function pressAgain(event) {
    const { key } = event;
    const target = document.activeElement;
    if (!target.dispatchEvent(new KeyboardEvent("keydown", event))) return;
    if (key === "Escape") document.querySelector("dialog[open] [data-close]")?.click();
    else if (target.matches("button") && /^(Enter| )$/.test(key)) target.click();
    else if (key === "Enter" && target.matches("input")) target.form?.requestSubmit();
    else if (key === "Backspace") document.execCommand("delete");
    else if (key.length === 1) document.execCommand("insertText", false, key);
  }

  const answers = new MutationObserver(() => hw.heard() >= awaited && held.splice(0).forEach(pressAgain));
  hw.onFirstNew("[data-live]", (live) => answers.observe(live, { attributeFilter: ["data-tab"] }));
})();
