// Shows a tapped choice at once. The server's own answer takes over when it has heard that tap.
(() => {
  let awaited = 0;

  const answers = new MutationObserver(() => hw.heard() >= awaited && forget());
  function forget() {
    answers.disconnect();
    awaited = 0;
    if (hw.state.tapped) hw.publish("tapped", undefined);
  }

  addEventListener("click", ({ target }) => {
    const button = target.closest("[data-answers]");
    if (!button) return;
    const { answers: name, value } = button.dataset;
    const isAlone = [...button.parentElement.children].every((other) => other === button || other.dataset.answers !== name);
    const switchesOff = isAlone && !value;
    awaited = Math.max(awaited, hw.heard()) + 1;
    answers.observe(document.querySelector("[data-live]"), { attributeFilter: ["data-tab"] });
    hw.publish("tapped", { ...hw.state.tapped, [name]: switchesOff ? null : value });
  });
  addEventListener("healthweb:joined", forget); // a tap may have been lost with the connection
})();
