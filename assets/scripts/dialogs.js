// Opens each dialog as a modal. The server decides which is open, so Escape presses the dialog's Close button.
(() => {
  const pressClose = (dialog) => dialog.querySelector("[data-close]").click();

  hw.onEachNew("dialog", (dialog) => dialog.showModal());
  addEventListener(
    "cancel",
    (event) => {
      if (!event.target.matches("dialog")) return;
      event.preventDefault();
      pressClose(event.target);
    },
    true,
  );
  // A second Escape closes a dialog whatever its page says.
  addEventListener("close", ({ target }) => pressClose(target), true);
})();
