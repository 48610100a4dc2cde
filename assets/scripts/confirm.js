// What cannot be undone takes a second press. The first is held back, and shows the button's `data-warning`.
(() => {
  const PATIENCE_MS = 6000;
  let expiry;

  addEventListener(
    "click",
    (event) => {
      const button = event.target.closest("[data-warning]");
      const warning = button?.dataset.warning;
      // It is too late to warn once the browser has closed the dialog.
      if (!warning || button.closest("dialog:not([open])")) return;
      const warned = hw.state.warning === warning;
      if (warned && event.detail < 2) return hw.publish("warning", "");
      event.preventDefault();
      event.stopImmediatePropagation();
      if (warned) return; // a double tap is one slip
      hw.publishFor(button, "warning", warning);
      clearTimeout(expiry);
      expiry = setTimeout(() => hw.publish("warning", ""), PATIENCE_MS);
    },
    true,
  );

  addEventListener("input", ({ target }) => {
    if (target.matches(".sheet :not([type=file])")) hw.publishFor(target.closest("dialog"), "sheet_changed", true);
  });
})();
