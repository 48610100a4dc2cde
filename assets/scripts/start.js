// What the start page's handlers ask of the browser.
hw.typed = (name) => document.querySelector(`input[name="${name}"]`).value;

hw.welcome = async () => {
  await hw.recall();
  hw.publish("known_campaigns", hw.known());
  setTimeout(() => {
    if (document.activeElement !== document.body || !matchMedia("(hover: hover)").matches) return;
    document.querySelector("[data-first]").focus({ preventScroll: true });
  }, 50);
};
