// Runs first, and in any browser, so it is written in ES5. It turns away those that are too old, and equips the rest.
(function () {
  var build = document.querySelector("meta[name=healthweb-build]").content;
  function supports(condition) {
    return Boolean(window.CSS && CSS.supports && CSS.supports("(" + condition + ")"));
  }

  // min() came with Chromium 79, and aspect-ratio with Safari 15.
  if (!supports("width: min(1px, 2px)") || (/^Apple/.test(navigator.vendor) && !supports("aspect-ratio: 1"))) {
    // <plaintext> takes in the rest of the page, so that none of it runs.
    document.write(
      '<body style="background: #101218; color: #f3efe6; font: 2em sans-serif; margin: 2em"><p>This browser is too ' +
        "old for Healthweb: open this address in a newer one, or plug a laptop into the TV.</p>" +
        '<plaintext style="display: none">'
    );
    return;
  }

  // With all cookies blocked, even naming a store throws. One that lasts as long as the page stands in.
  ["localStorage", "sessionStorage"].forEach(function (name) {
    try {
      window[name].getItem("");
    } catch (refusal) {
      var items = new Map();
      var store = Object.create({
        getItem: function (key) { return items.has(key) ? items.get(key) : null; },
        setItem: function (key, value) { items.set(key, String(value)); },
        removeItem: function (key) { items.delete(key); },
        clear: function () { items.clear(); }
      });
      Object.defineProperty(window, name, { value: store, configurable: true });
    }
  });

  // Written into the page, as only that makes the scripts after this one wait.
  function load(path) {
    document.write('<script src="' + path + "?" + build + '"></script>');
  }
  if (!Object.hasOwn || !window.structuredClone) load("/polyfills/core.js");
  if (!window.HTMLDialogElement) load("/polyfills/dialog.js");
  if (!CSS.supports("selector(:has(a))")) load("/polyfills/has.js");
  if (!supports("color: color-mix(in srgb, red, red)") || !Object.hasOwn) {
    load("/scripts/older.js");
    document.write('<link rel="stylesheet" href="/styles/older.css?' + build + '">');
  }
})();
