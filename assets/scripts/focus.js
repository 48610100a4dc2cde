// Moves the focus to a dialog's first control, and to a box that has just been asked for.
hw.onEachNew("dialog [data-first]", (control) => control.focus({ preventScroll: true }));
hw.onFirstNew("[data-wanted]", (box) => {
  box.focus();
  box.scrollIntoView({ block: "nearest" });
});
