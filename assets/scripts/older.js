// What browsers from before 2023 lack, beyond the language itself. Only they load this.
(() => {
  Element.prototype.replaceChildren ??= function (...children) {
    this.textContent = "";
    this.append(...children);
  };

  if (window.dialogPolyfill) {
    HTMLElement.prototype.showModal = function () {
      dialogPolyfill.forceRegisterDialog(this);
      this.showModal();
    };
  }

  addEventListener("load", () => window.cssHasPseudo?.(document, { observedAttributes: ["data-danger"] }));
})();
