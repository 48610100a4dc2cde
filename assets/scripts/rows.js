// The rows of a fight: dragging one to another place, and typing its initiative. The server makes the change.
(() => {
  function relay(name, value) {
    hw[name] = value;
    document.querySelector(`[data-relay="${name}"]`)?.click();
  }

  // A number counts on Enter or on leaving its box, since a phone's number pad has no Enter.
  function throwInitiative(box) {
    relay("thrown", { character: box.dataset.initiative, typed: box.value.trim() });
    box.value = "";
  }
  addEventListener("focusout", ({ target }) => {
    if (target.matches("[data-initiative]") && target.value.trim() && document.hasFocus()) throwInitiative(target);
  });
  addEventListener("keydown", ({ key, target }) => {
    if (!target.matches("[data-initiative]") || !/^(Enter|Escape)$/.test(key)) return;
    if (key === "Enter") throwInitiative(target);
    target.value = "";
    target.blur();
  });
  // Safari gives a pressed button no focus, and these would vanish with the box's.
  addEventListener("mousedown", (event) => event.target.closest(".row-tools") && event.preventDefault());
  addEventListener("click", ({ target }) => target.closest(".row-tools") && document.activeElement.blur());

  // A mouse drags by any part of a row. A finger drags by the portrait, and scrolls by the rest.
  const [SLACK, EDGE, FIGHTER] = [8, 24, '.rows [data-place="in"]'];
  const characterOf = (row) => row.querySelector("[data-character]")?.dataset.character;
  let drag = null;

  addEventListener("pointerdown", ({ target, button, pointerType, clientY }) => {
    const row = target.closest(pointerType === "mouse" ? ".combatant" : ".face")?.closest(FIGHTER);
    drag = row && button === 0 ? { row, from: clientY } : null;
  });

  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!drag || (!drag.begun && Math.abs(clientY - drag.from) < SLACK)) return;
    const table = drag.row.closest(".rows");
    if (!table) return stop();
    drag.begun = true;
    drag.row.dataset.dragged = "";
    const frame = table.getBoundingClientRect();
    if (clientY < frame.top + EDGE) table.scrollTop -= EDGE / 2;
    if (clientY > frame.bottom - EDGE) table.scrollTop += EDGE / 2;

    drag.over?.removeAttribute("data-drop");
    const over = document.elementFromPoint(clientX, clientY)?.closest(FIGHTER);
    drag.over = over === drag.row ? null : over;
    if (!drag.over) return;
    const below = drag.row.compareDocumentPosition(over) & Node.DOCUMENT_POSITION_FOLLOWING;
    over.dataset.drop = below ? "after" : "before";
  });

  function stop() {
    drag?.row.removeAttribute("data-dragged");
    drag?.over?.removeAttribute("data-drop");
    drag = null;
  }
  addEventListener("pointercancel", stop);
  addEventListener("keydown", ({ key }) => key === "Escape" && stop());
  addEventListener("pointerup", () => {
    if (drag?.over) {
      const after = drag.over.dataset.drop === "after";
      relay("dropped", { character: characterOf(drag.row), beside: characterOf(drag.over), after });
    }
    stop();
  });
})();
