// A page's connection: saying when it is lost, rejoining, and keeping a retry from counting twice.
(() => {
  const root = document.documentElement;

  // Reflex calls these tracing hooks when its socket opens and closes.
  // A campaign's page is live only once the server has taken it back in: until then its clicks would be ignored.
  const follows = /^(gm|play|screen|overlay|cards)$/.test(hw.page);
  let doubt = setTimeout(() => (root.dataset.link = "lost"), 8000);
  function paintLink(connected) {
    clearTimeout(doubt);
    if (connected) root.dataset.link = "live";
    else doubt = setTimeout(() => (root.dataset.link = "lost"), 600);
  }
  window.__reflex_otel = {
    onSocketConnect: () => follows || paintLink(true),
    onSocketDisconnect: () => paintLink(false),
    onEventSend: ({ name, payload }) => name.endsWith(".type_in") && noteTyped(payload),
  };
  hw.joined = () => {
    paintLink(true);
    document.querySelectorAll("[data-portrait]:not([src])").forEach(hw.showPortrait);
  };
  hw.isLost = () => root.dataset.link === "lost";

  // What was typed may never have arrived. It stands until the form's serial changes, which makes new boxes.
  const confirmed = () => JSON.parse(hw.live()?.tab ?? "null");
  let typed = { answers: {} };
  function noteTyped({ name, text }) {
    const serial = confirmed()?.serial;
    typed = { serial, answers: { ...(typed.serial === serial && typed.answers), [name]: text } };
  }
  function tabState() {
    const kept = confirmed();
    if (!kept) return null;
    const answers = { ...kept.answers, ...(typed.serial === kept.serial && typed.answers) };
    return { ...kept, answers, search: document.querySelector("[data-search]")?.value ?? kept.search };
  }

  const introduction = () => ({
    page: hw.page === "cards" ? "gm" : hw.page,
    code: hw.code,
    key: hw.key().slice(0, 200),
    origin: location.origin,
    build: document.querySelector("meta[name=healthweb-build]").content,
    tab: tabState(),
  });
  hw.hello = () => hw.recall().then(introduction);
  hw.helloAfter = (pause) => new Promise((resolve) => setTimeout(resolve, pause)).then(hw.hello);
  hw.upgrade = (build) => {
    // Once for each version, or a proxy that caches the old page would have it reloading for ever.
    // The window's name outlasts a reload even where storage is refused.
    if (window.name === `healthweb:${build}`) root.dataset.link = "lost";
    else {
      window.name = `healthweb:${build}`;
      location.reload();
    }
  };

  // Using a control again before the server has answered is a retry, not a second command. Every answer changes the
  // tab's state. Keys may run a little ahead of the answers.
  const [COMMAND_KEY, TYPING_AHEAD_MS] = [/^(Enter|n|z|y)$/, 700];
  let unanswered = { controls: new Map() };
  function isRetry(control, grace = 0) {
    const state = hw.live()?.tab;
    if (!state || state === "null") return false;
    if (state !== unanswered.state) unanswered = { state, controls: new Map() };
    if (unanswered.controls.has(control)) return performance.now() - unanswered.controls.get(control) >= grace;
    unanswered.controls.set(control, performance.now());
    return false;
  }

  // The second half of a double tap on a form's button lands on whatever the closed form had covered.
  let submitting = false;
  function isRepeat(button, { detail }) {
    if (detail > 1 && (submitting || button.matches("[data-once]"))) return true;
    submitting = button.matches("form [type=submit]");
    if (button.matches("[data-keyboard]")) return COMMAND_KEY.test(hw.pressed) && isRetry(hw.pressed, TYPING_AHEAD_MS);
    return button.matches("[data-once]") && isRetry(button);
  }

  // A click made while the connection is down would be replayed later, on a table that has moved on.
  const swallow = (event) => event.preventDefault() ?? event.stopPropagation();
  addEventListener("submit", (event) => (hw.isLost() || isRetry(event.target)) && swallow(event), true);
  addEventListener(
    "click",
    (event) => {
      const button = event.target.closest("button");
      if (button && (hw.isLost() || isRepeat(button, event))) swallow(event);
    },
    true,
  );
})();
