// Dark or light: the device's setting, until someone chooses.
(() => {
  const root = document.documentElement;
  const prefersLight = matchMedia("(prefers-color-scheme: light)");
  function applyTheme() {
    root.dataset.theme = hw.read("healthweb:theme") ?? (prefersLight.matches ? "light" : "dark");
  }
  hw.flipTheme = () => {
    hw.write("healthweb:theme", root.dataset.theme === "light" ? "dark" : "light");
    applyTheme();
  };
  prefersLight.addEventListener("change", applyTheme);
  applyTheme();
})();
