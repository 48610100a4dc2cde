// What every page needs of the browser: its theme, its dialogs, and tidying up after each redraw.
(() => {
  const root = document.documentElement;
  const all = (selector) => document.querySelectorAll(selector);
  hw.typed = (name) => document.querySelector(`input[name="${name}"]`).value;

  // The theme
  const light = matchMedia("(prefers-color-scheme: light)");
  const paintTheme = () => (root.dataset.theme = hw.read("healthweb:theme") ?? (light.matches ? "light" : "dark"));
  hw.flipTheme = () => {
    hw.write("healthweb:theme", root.dataset.theme === "light" ? "dark" : "light");
    paintTheme();
  };
  light.addEventListener("change", paintTheme);
  paintTheme();
  root.dataset.page = hw.page;

  hw.welcome = async () => {
    await hw.recall();
    const links = hw.known().map(({ role, code, name }) => {
      const [item, link, title, note] = ["li", "a", "b", "small"].map((tag) => document.createElement(tag));
      Object.assign(link, { href: `/${role}/${code}`, className: "button" });
      Object.assign(title, { textContent: name, dir: "auto" });
      note.textContent = `${role === "gm" ? "Game master" : "Player"} · ${code}`;
      link.append(title, note);
      item.append(link);
      return item;
    });
    document.querySelector("[data-known]").replaceChildren(...links);
    setTimeout(() => {
      if (document.activeElement !== document.body || !matchMedia("(hover: hover)").matches) return;
      document.querySelector("[data-first]").focus({ preventScroll: true });
    }, 50);
  };

  addEventListener("click", ({ target }) => target.matches("[data-copy]") && copy(target));
  addEventListener(
    "cancel",
    (event) => {
      if (!event.target.matches("dialog")) return;
      event.preventDefault();
      event.target.querySelector("[data-close]").click();
    },
    true,
  );
  // A second Escape closes a dialog whatever its page says.
  addEventListener(
    "close",
    ({ target }) => {
      const close = target.querySelector("[data-close]");
      delete close.dataset.sure;
      close.click();
    },
    true,
  );
  addEventListener("input", ({ target }) => {
    if (!target.matches("[data-narrow]")) return;
    const wanted = target.value.trim().toLocaleLowerCase();
    for (const item of target.nextElementSibling.children) {
      item.hidden = !item.querySelector(".name").textContent.toLocaleLowerCase().includes(wanted);
    }
  });

  function copy(button) {
    // A page on plain HTTP has no clipboard API.
    button.parentElement.querySelector("input").select();
    button.dataset.copied = document.execCommand("copy");
    setTimeout(() => delete button.dataset.copied, 1500);
  }

  // News brings the console's log back to its top, unless that is where the game master is busy.
  let readingTheLog = false;
  for (const kind of ["pointerdown", "wheel", "keydown"]) {
    addEventListener(kind, ({ target }) => (readingTheLog = Boolean(target.closest(".side"))), { capture: true, passive: true });
  }

  // After React has drawn, and before the browser paints.
  const seen = new WeakSet();
  const fresh = (selector) => [...all(selector)].filter((element) => !seen.has(element) && seen.add(element));
  let standing = "";
  let picked = null;
  const oneColumn = matchMedia("not all and (min-width: 46rem)");
  function settle() {
    for (const dialog of fresh("dialog")) dialog.showModal();
    for (const first of fresh("dialog [data-first]")) first.focus({ preventScroll: true });
    for (const image of fresh("[data-portrait]")) hw.showPortrait(image);
    for (const element of fresh("[data-reveal]")) element.scrollIntoView({ block: "nearest" });
    for (const box of fresh("[data-wanted]").slice(0, 1)) box.focus() ?? box.scrollIntoView({ block: "nearest" });
    if (fresh(".side .entry:first-child").length && !readingTheLog) document.querySelector(".side").scrollTop = 0;
    const row = all('.roster .member[aria-pressed="true"]');
    if (row.length === 1 && row[0] !== picked) {
      (picked = row[0]).scrollIntoView({ block: "nearest" });
      if (oneColumn.matches && !document.querySelector('.tools [aria-pressed="true"]')) document.querySelector(".panel").scrollIntoView();
    }
    const { mode, name, title } = hw.live() ?? {};
    if (mode && standing !== (standing = `${mode} ${name}`)) {
      hw.admitted(mode, name);
      if (name) document.title = title;
    }
    hw.paintClock();
    hw.layOut();
  }
  const watched = ["at", "time", "epoch", "now", "mode", "name", "cards"].map((name) => `data-${name}`);
  new MutationObserver(settle).observe(root, { subtree: true, childList: true, attributeFilter: [...watched, "aria-pressed"] });
})();
