// Dark or light: the device's setting, until someone chooses. A shared screen is in a dim room, whatever it is set to.
(() => {
  const root = document.documentElement;
  const prefersLight = matchMedia("(prefers-color-scheme: light)");
  const isShared = hw.page === "screen" || hw.page === "overlay";
  function applyTheme() {
    root.dataset.theme = hw.read("healthweb:theme") ?? (prefersLight.matches && !isShared ? "light" : "dark");
  }
  hw.flipTheme = () => {
    hw.write("healthweb:theme", root.dataset.theme === "light" ? "dark" : "light");
    applyTheme();
  };
  prefersLight.addEventListener("change", applyTheme);
  applyTheme();
})();
