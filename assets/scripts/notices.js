// An error has a strip of its own, at the foot of the page or the dialog. The styles make room by its height, --error.
(() => {
  const root = document.documentElement;
  let room = 0;

  function makeRoom() {
    const strip = document.querySelector(".notices [data-bad]")?.parentElement;
    if (!strip && !room) return;
    root.toggleAttribute("data-error", Boolean(strip));
    const height = strip?.offsetHeight ?? 0;
    if (height === room) return;
    const growth = height - room;
    root.style.setProperty("--error", `${(room = height)}px`);
    if (growth < 0) return;

    // Whatever was in view at the foot stays in view.
    const dialog = strip.closest("dialog");
    const { top, bottom } = strip.getBoundingClientRect();
    const controls = [...(dialog ?? document).querySelectorAll("button, a, input")];
    const boxes = controls.map((control) => control.getBoundingClientRect());
    if (boxes.some((box) => box.bottom > top && box.top < bottom)) (dialog ?? document.scrollingElement).scrollTop += growth;
  }
  hw.afterRedraw(makeRoom);
  addEventListener("resize", makeRoom);
})();

// On a phone, any other notice rests on the dock, whose height is --dock.
hw.afterRedraw(() => {
  const notices = document.querySelector(".phone > .notices:not(:empty)");
  notices?.style.setProperty("--dock", `${document.querySelector(".dock")?.offsetHeight ?? 0}px`);
});
