// The keys that this browser holds, by campaign and role. This runs before anything else on the page, so that a
// link's key is out of the address bar before the router, or the socket, can see it.
window.hw = {};
(() => {
  const [, page = "", typedCode = ""] = location.pathname.split("/");
  const code = typedCode.toUpperCase();
  const role = page === "cards" ? "gm" : page;
  const slot = (role, code) => `healthweb:${role}:${code}`;
  const held = new Map(); // for a browser that refuses storage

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

  // A link's key is only tried at first: a dead link must not displace a key that works.
  let tried = null;
  function takeFromLink() {
    const key = new URLSearchParams(location.hash.slice(1)).get("key");
    if (key === null) return false;
    history.replaceState(history.state, "", location.pathname + location.search);
    if (role !== "gm" && role !== "play") return false;
    attempt(() => sessionStorage.setItem(slot(role, code), key));
    held.set(slot(role, code), (tried = key));
    return true;
  }
  takeFromLink();
  addEventListener("hashchange", () => takeFromLink() && location.reload());

  hw.page = page;
  hw.live = () => document.querySelector("[data-live]")?.dataset;
  hw.code = code;
  const creatorKey = () => document.querySelector("input[name=creator]")?.value.trim();
  hw.key = () => (role === "gm" || role === "play" ? hw.read(slot(role, code)) : creatorKey()) ?? "";
  hw.keep = (role, code, key) => hw.write(slot(role, code), key);
  hw.go = (path) => location.assign(path);
  hw.sibling = (page) => `/${page}/${code}`;
  hw.enter = (code, key) => hw.go(`/gm/${code}#key=${key}`);
  hw.forget = (code) => {
    for (const kind of ["gm", "play", "name"]) hw.write(slot(kind, code), null);
    hw.go("/");
  };

  // Told how the server received this page's key.
  hw.admitted = (mode, name) => {
    if (mode === "console" || mode === "seated") {
      if (tried) hw.keep(role, code, hw.key());
      tried = null;
      if (name) hw.write(slot("name", code), name);
    } else if (mode === "missing") {
      // Its keys are kept until asked, since the server may only have been started on another data folder.
      document.documentElement.toggleAttribute("data-listed", hw.known().some((one) => one.code === code));
    } else if (mode === "locked" || mode === "lobby") {
      const lasting = attempt(() => localStorage.getItem(slot(role, code)));
      if (lasting && lasting !== hw.key() && attempt(() => (sessionStorage.removeItem(slot(role, code)), true))) location.reload();
    }
  };

  hw.known = () =>
    (attempt(() => Object.keys(localStorage)) ?? [])
      .map((name) => name.match(/^healthweb:(gm|play):(\w+)$/))
      .filter(Boolean)
      .map(([, role, code]) => ({ role, code, name: hw.read(slot("name", code)) ?? code }))
      .sort((one, other) => one.name.localeCompare(other.name));
})();
