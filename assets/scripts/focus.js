// Keeps the keyboard's focus where the next thing happens.

// It goes to a dialog's first control, and to a box that has just been asked for.
hw.onEachNew("dialog [data-first]", (control) => control.focus({ preventScroll: true }));
hw.onFirstNew("[data-wanted]", (box) => {
  box.focus();
  box.scrollIntoView({ block: "nearest" });
});

// Each step of a challenge, and each answer to a request, takes away the button that was pressed. The focus then goes to
// the part that held it, and never to another button, which a key still held down would press.
(() => {
  const PARTS = ".offer, .open-challenge, .incoming, .dock";
  let parts = [];
  let focused = null;
  addEventListener("focusin", ({ target }) => {
    focused = target;
    parts = [];
    for (let part = target.closest(PARTS); part; part = part.parentElement.closest(PARTS)) parts.push(part);
  });

  function moveTo(part) {
    if (!part) return;
    if (!part.hasAttribute("tabindex")) part.tabIndex = -1;
    part.focus({ preventScroll: true });
  }

  let offering = false;
  hw.afterRedraw(() => {
    const wasOffering = offering;
    offering = Boolean(document.querySelector(".offer"));
    const due = wasOffering && !document.querySelector("dialog") && document.querySelector(".open-challenge[data-due]");
    if (due) return moveTo(due);
    if (!parts.length || focused.isConnected || document.activeElement !== document.body) return;
    moveTo(parts.splice(0).find((part) => part.isConnected));
  });
})();
