// Asks for the chronicle again when it has gone stale: at once, but no sooner than a pause after the last answer.
(() => {
  const [PAUSE_MS, PATIENCE_MS] = [400, 5000];
  let asked = null;
  let answeredAt = -PAUSE_MS;
  function refresh() {
    const [state, now] = [hw.live()?.tab, performance.now()];
    if (asked && (state !== asked.state || now - asked.at > PATIENCE_MS)) [asked, answeredAt] = [null, now];
    const button = document.querySelector("[data-stale]");
    if (!button || asked || now - answeredAt < PAUSE_MS || hw.isLost()) return;
    asked = { state, at: now };
    button.click();
  }
  hw.afterRedraw(refresh);
  setInterval(refresh, PAUSE_MS / 4);
})();
