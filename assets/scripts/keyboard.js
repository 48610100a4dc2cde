// Hands the console's key presses to the server, which knows what they mean for the form that is open.
(() => {
  // After Tab, Enter belongs to the focused button. After a click or a hotkey, it applies the form.
  let tabbing = false;
  addEventListener("pointerdown", () => (tabbing = false), true);

  function meaning(event) {
    const { key, target } = event;
    const dialog = document.querySelector("dialog[open]")?.dataset.dialog;
    if (target.matches("[data-initiative]")) return null;
    const isPreparing = !dialog && !document.querySelector(".roster");
    if (isPreparing && (target.matches("input, textarea") || !/^[a-z?/]$/i.test(key))) return null;
    if (target.matches("input:not([type=radio], [type=checkbox]), textarea")) {
      if (dialog || !(key === "Escape" || (target.matches("[data-search]") && /^(Enter|ArrowDown)$/.test(key)))) return null;
      target.blur();
      return key === "Escape" ? null : "ArrowDown";
    }
    if (key === "Enter") return (tabbing && target.matches("button, a, summary")) || target.matches("input") ? null : key;
    if (dialog === "fight") return /^\d$/.test(key) ? key : null;
    if (dialog) return dialog === "time" && /^[\w,]$/.test(key) ? key : null;
    if (key === "/") {
      document.querySelector("main [type=search], [data-search]")?.focus();
      return event.preventDefault();
    }
    if (event.shiftKey && key.toUpperCase() === "I") {
      document.querySelector('[data-picked="true"] [data-initiative]')?.focus();
      return event.preventDefault();
    }
    if (event.shiftKey && key.toUpperCase() === "W") {
      const controls = document.querySelectorAll(".side :is(.ask, .open-challenge) :is(button, input)");
      const first = [...controls].find((control) => control.offsetHeight && !control.closest("details:not([open])"));
      first?.focus();
      tabbing = Boolean(first);
      return event.preventDefault();
    }
    if (event.altKey) return `Alt${key}`;
    if (key.startsWith("Arrow")) return target.matches(".side") ? null : (event.shiftKey ? "Shift" : "") + key;
    if (/^[a-z]$/i.test(key)) return event.shiftKey ? key.toUpperCase() : key.toLowerCase();
    return key === "Escape" || /^\S$/.test(key) ? key : null;
  }

  addEventListener("keydown", (event) => {
    const relay = document.querySelector("[data-keyboard]");
    if (event.key === "Tab") tabbing = true;
    if (!relay || event.ctrlKey || event.metaKey || event.isComposing) return;
    if (event.altKey && !/^Arrow(Up|Down)$/.test(event.key)) return;
    const dialog = document.querySelector("dialog[open]")?.dataset.dialog;
    if (event.key === "Enter" && dialog && dialog !== "time" && dialog !== "order") return;
    const key = meaning(event);
    if (!key) return;
    event.preventDefault();
    tabbing = false;
    if (event.repeat && !key.includes("Arrow")) return;
    hw.pressed = key;
    relay.click();
  });
})();
