// A new announcement buzzes, and stays in view until it is put aside. That needs no connection, and outlasts a reload.
(() => {
  const slot = `healthweb:announcement:${hw.code}`;
  function setRead(text) {
    sessionStorage.setItem(slot, text);
    hw.publish("announcement_read", text);
  }
  hw.publish("announcement_read", sessionStorage.getItem(slot) ?? "");

  hw.onFirstNew(".announcement[data-new]", () => navigator.vibrate?.(300));
  addEventListener("click", ({ target }) => {
    if (target.matches(".announcement button")) setRead(target.parentElement.dataset.text);
  });

  // Once it has been taken down or replaced, the same words are news again.
  hw.afterRedraw(() => {
    const place = hw.state.announcement_read && document.querySelector(".announcements");
    if (place && place.firstElementChild?.dataset.text !== hw.state.announcement_read) setRead("");
  });
})();
