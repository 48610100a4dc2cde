// What cannot be undone takes a second tap. `data-sure` holds the warning that the first one shows.
(() => {
  const PATIENCE_MS = 6000;

  addEventListener(
    "click",
    (event) => {
      const button = event.target.closest("[data-sure]");
      if (!button) return;
      const asked = button.querySelector(".sure");
      if (asked && event.detail < 2) return asked.remove();
      event.preventDefault();
      event.stopImmediatePropagation();
      if (asked) return; // a double tap is one slip
      const warning = Object.assign(document.createElement("small"), { className: "sure", role: "alert" });
      button.append(warning);
      warning.textContent = button.dataset.sure;
      setTimeout(() => warning.remove(), PATIENCE_MS);
    },
    true,
  );

  addEventListener("input", ({ target }) => {
    const dialog = target.closest("dialog:is([data-dialog=edit], [data-dialog=settings])");
    if (dialog && target.matches(".sheet :not([type=file])")) {
      dialog.querySelector("[data-close]").dataset.sure = "Not saved yet. Press again to drop your changes.";
    }
  });
})();
