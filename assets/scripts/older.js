// What browsers from before 2023 lack, beyond the language itself. Only they load this.
(() => {
  if (window.dialogPolyfill) {
    HTMLElement.prototype.showModal = function () {
      dialogPolyfill.forceRegisterDialog(this);
      this.showModal();
    };
  }

  addEventListener("load", () => window.cssHasPseudo?.(document, { observedAttributes: ["data-danger"] }));
})();
