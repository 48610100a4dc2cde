// Opens each dialog as a modal. The server decides which is open, so Escape presses the dialog's Close button.
(() => {
  const pressClose = (dialog) => dialog.querySelector("[data-close]").click();

  // A dialog is removed, never closed, so the browser would not give the focus back to what opened it.
  let opener = null;
  hw.onEachNew("dialog", (dialog) => {
    opener = opener || document.activeElement;
    dialog.showModal();
  });
  hw.afterRedraw(() => {
    if (!opener || document.querySelector("dialog")) return;
    if (document.activeElement === document.body && opener.matches("button")) opener.focus({ preventScroll: true });
    opener = null;
  });
  addEventListener(
    "cancel",
    (event) => {
      if (!event.target.matches("dialog")) return;
      event.preventDefault();
      pressClose(event.target);
    },
    true,
  );
  // Out of range, a phone's dialog would hide its sheet for good. The server is told once it can be: see `hw.joined`.
  addEventListener(
    "click",
    ({ target }) => hw.page === "play" && hw.isLost() && target.closest("[data-close]")?.closest("dialog").close(),
    true,
  );
  // A second Escape closes a dialog whatever its page says.
  addEventListener("close", ({ target }) => pressClose(target), true);
})();
