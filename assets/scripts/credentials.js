// The keys that this browser holds, by campaign and role. This runs before anything else on the page, so that a
// link's key is out of the address bar before the router, or the socket, can see it.
window.hw = {};
(() => {
  const [, page = "", typedCode = ""] = location.pathname.split("/");
  const code = typedCode.toUpperCase();
  const role = page === "cards" || (page === "build" && code) ? "gm" : page === "story" ? "play" : page;
  const slot = (role, code) => `healthweb:${role}:${code}`;
  const held = new Map(); // for a browser that refuses storage
  const keyed = role === "gm" || role === "play";

  // A tab's own key wins, so that two seats can be open in one browser.
  const stores = ["sessionStorage", "localStorage"];
  const attempt = (work) => {
    try {
      return work();
    } catch {
      return null;
    }
  };
  hw.read = (name) => held.get(name) ?? stores.map((store) => attempt(() => window[store].getItem(name))).find(Boolean);
  hw.write = (name, value) => {
    if (value) held.set(name, value);
    else held.delete(name);
    for (const store of stores) attempt(() => (value ? window[store].setItem(name, value) : window[store].removeItem(name)));
  };

  const lasting = (name) => attempt(() => localStorage.getItem(name));

  // The server keeps a spare of each lasting key in a cookie, which outlives storage: see api/spare_keys.py.
  // Requests go one at a time, so that the last change wins. One that fails is made up for at the next visit.
  let lastRequest = Promise.resolve();
  function askForSpares(method, body = {}) {
    const options = { method, headers: { "X-Healthweb-Page": "1" }, body: JSON.stringify(body), keepalive: true };
    lastRequest = lastRequest
      .then(() => fetch("/api/spare-keys", options))
      .then((answer) => (answer.status === 200 ? answer.json() : null))
      .catch(() => null);
    return lastRequest;
  }
  hw.sparesSettled = () => lastRequest;
  function updateSpare(role, code) {
    const key = lasting(slot(role, code)) ?? hw.read(slot(role, code));
    if (!key) return askForSpares("DELETE", { role, code });
    return askForSpares("PUT", { role, code, key, name: hw.read(slot("name", code)) ?? "" });
  }
  function restore(name, value) {
    if (!value || lasting(name)) return;
    attempt(() => localStorage.setItem(name, value));
    if (!hw.read(name)) held.set(name, value);
  }

  // Puts back what storage has lost. The shared screen and the overlay never ask.
  hw.recall = async () => {
    const isStart = page === "";
    if (!isStart && (!keyed || lasting(slot(role, code)))) return;
    const { spares = [], room = 0 } = (await askForSpares("POST")) ?? {};
    for (const spare of spares) {
      restore(slot(spare.role, spare.code), spare.key);
      restore(slot("name", spare.code), spare.name);
    }
    const hasSpare = (known) => spares.some((spare) => spare.role === known.role && spare.code === known.code);
    const lacking = hw.known().filter((known) => !hasSpare(known));
    for (const known of lacking.slice(0, room)) updateSpare(known.role, known.code);
  };

  // A link's key is only tried at first: a dead link must not displace a key that works.
  // That it is on trial is kept with the tab, since a link opened over the same page reloads it.
  const trial = slot(`tried-${role}`, code);
  let tried = attempt(() => sessionStorage.getItem(trial));
  function takeFromLink() {
    const key = new URLSearchParams(location.hash.slice(1)).get("key");
    if (key === null) return false;
    history.replaceState(history.state, "", location.pathname + location.search);
    if (!keyed) return false;
    attempt(() => sessionStorage.setItem(slot(role, code), key));
    attempt(() => sessionStorage.setItem(trial, "yes"));
    held.set(slot(role, code), (tried = key));
    return true;
  }
  takeFromLink();
  addEventListener("hashchange", () => takeFromLink() && location.reload());

  hw.page = page;
  hw.role = role;
  document.documentElement.dataset.page = page;
  hw.live = () => document.querySelector("[data-live]")?.dataset;
  hw.code = code;
  const creatorKey = () => document.querySelector("input[name=creator]")?.value.trim();
  hw.key = () => (keyed ? hw.read(slot(role, code)) : creatorKey()) ?? "";
  hw.keep = (role, code, key) => {
    hw.write(slot(role, code), key);
    updateSpare(role, code);
  };
  hw.go = (path) => location.assign(path);
  hw.sibling = (page) => `/${page}/${code}`;
  hw.enter = (code, key) => hw.go(`/gm/${code}#key=${key}`);
  hw.forget = async (code) => {
    for (const kind of ["gm", "play", "name", "rank", "sketch"]) hw.write(slot(kind, code), null);
    for (const role of ["gm", "play"]) updateSpare(role, code);
    await hw.sparesSettled();
    hw.go("/");
  };

  // A game master who tries a staff link uses it in that tab alone, and keeps their own key.
  const holdsOwnersKey = () => lasting(slot("gm", code)) && !lasting(slot("rank", code));
  function noteRank(rank) {
    if (lasting(slot("gm", code)) === hw.key()) hw.write(slot("rank", code), rank);
  }

  // Told how the server received this page's key.
  hw.admitted = (mode, name) => {
    if (mode === "console" || mode === "seated") {
      const isStaff = Boolean(document.querySelector(".staff-name"));
      if (tried && !(isStaff && holdsOwnersKey())) hw.write(slot(role, code), hw.key());
      tried = null;
      attempt(() => sessionStorage.removeItem(trial));
      if (page === "gm") noteRank(isStaff ? "staff" : null);
      if (name) hw.write(slot("name", code), name);
      updateSpare(role, code);
    } else if (mode === "missing") {
      // Its keys are kept until asked, since the server may only have been started on another data folder.
      hw.publish("campaign_is_listed", hw.known().some((known) => known.code === code));
    } else if (mode === "locked" || mode === "lobby") {
      const kept = lasting(slot(role, code));
      if (mode === "locked" && holdsOwnersKey()) noteRank("ended");
      if (kept && kept !== hw.key() && attempt(() => (sessionStorage.removeItem(slot(role, code)), true))) location.reload();
    }
  };

  hw.known = () =>
    (attempt(() => Object.keys(localStorage)) ?? [])
      .map((name) => name.match(/^healthweb:(gm|play):(\w+)$/))
      .filter(Boolean)
      .map(([, role, code]) => ({ role, code, name: hw.read(slot("name", code)) ?? code, is_staff: lasting(slot("rank", code)) === "staff" }))
      .sort((first, second) => first.name.localeCompare(second.name));
})();
