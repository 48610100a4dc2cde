// A page's connection: saying when it is lost, rejoining, and keeping a retry from counting twice.
(() => {
  const root = document.documentElement;

  const [FIRST_CONNECTION_MS, RECONNECTION_MS] = [8000, 600];

  // A silent loss is noticed up to 8 seconds late, and a sleeping phone's only once it wakes. So the page was last
  // surely in range that many waking seconds ago.
  const SECONDS_TO_NOTICE = 9;
  let secondsLive = [];
  setInterval(() => {
    if (root.dataset.connection === "live") secondsLive = [...secondsLive, new Date()].slice(-SECONDS_TO_NOTICE);
  }, 1000);

  function markLost() {
    if (hw.page === "play") hw.publish("out_of_range_since", secondsLive[0]?.toTimeString().slice(0, 5));
    root.dataset.connection = "lost";
  }
  let lostTimer = setTimeout(markLost, FIRST_CONNECTION_MS);
  function markLive() {
    clearTimeout(lostTimer);
    secondsLive = [new Date()];
    root.dataset.connection = "live";
  }
  hw.isLost = () => root.dataset.connection === "lost";

  // The scripts' only private name of Reflex: its tracing hooks, tested in tests/browser/test_scripts.py.
  // Reflex's own banner waits for a reconnection to fail, which on silent Wi-Fi takes another 20 seconds.
  window.__reflex_otel = {
    // Nothing public tells of a socket's opening. A campaign's page is live only once the server has taken it back in:
    // until then its clicks would be ignored.
    onSocketConnect() {
      if (!/^(gm|play|screen|overlay)$/.test(hw.role)) markLive();
    },
    onEventSend: () => dispatchEvent(new Event("healthweb:sent")),
    onSocketDisconnect() {
      clearTimeout(lostTimer);
      lostTimer = setTimeout(markLost, RECONNECTION_MS);
    },
  };
  hw.joined = () => {
    markLive();
    document.querySelector("dialog:not([open]) [data-close]")?.click();
    document.querySelectorAll("[data-portrait]:not([src])").forEach(hw.showPortrait);
    dispatchEvent(new Event("healthweb:joined"));
  };

  // How the server received this page: the mode that its key gives it, and the campaign's name.
  let admission = {};
  hw.afterRedraw(() => {
    const { mode, name, title } = hw.live() ?? {};
    if (!mode || (mode === admission.mode && name === admission.name)) return;
    admission = { mode, name };
    hw.admitted(mode, name);
    if (name) document.title = title;
  });

  const confirmed = () => JSON.parse(hw.live()?.tab ?? "null");
  // How many of this tab's events the server has answered.
  hw.heard = () => confirmed()?.heard ?? 0;

  // What was typed may never have arrived. It is kept until the form's serial changes, which makes new boxes.
  let typed = { answers: {} };
  addEventListener("input", ({ target }) => {
    if (!target.matches("[data-answer]")) return;
    const serial = confirmed()?.serial;
    typed = { serial, answers: { ...(typed.serial === serial && typed.answers), [target.dataset.answer]: target.value } };
  });
  function tabState() {
    const kept = confirmed();
    if (!kept) return null;
    const answers = { ...kept.answers, ...(typed.serial === kept.serial && typed.answers) };
    return { ...kept, answers, search: document.querySelector("[data-search]")?.value ?? kept.search };
  }

  const introduction = () => ({
    page: hw.page === "story" ? hw.page : hw.role,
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
    if (window.name === `healthweb:${build}`) markLost();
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
      const button = event.target.closest("button:not([data-offline])");
      if (button && (hw.isLost() || isRepeat(button, event))) swallow(event);
    },
    true,
  );
})();
