// What the start page's handlers ask of the browser.
hw.typed = (name) => document.querySelector(`input[name="${name}"]`).value;

hw.welcome = async () => {
  await hw.recall();
  hw.publish("known_campaigns", hw.known());
  setTimeout(() => {
    if (document.activeElement !== document.body || !matchMedia("(hover: hover)").matches) return;
    document.querySelector("[data-first]")?.focus({ preventScroll: true });
  }, 50);
};

// A campaign needs a game as well as a name, so Enter moves on to whatever is asked next.
addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || event.isComposing || !target.closest(".begin")) return;
  if (event.repeat) event.preventDefault(); // a held key must not pick the game that it lands on
  if (!target.matches("input")) return;
  event.preventDefault();
  const controls = [...document.querySelectorAll(".begin input, .begin button")];
  const next = controls[controls.indexOf(target) + 1];
  hw.publish("name_entered", next.matches("button"));
  next.focus();
});
