// Copies the text beside a Copy button. A page on plain HTTP has no clipboard API.
addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  target.parentElement.querySelector("input, textarea").select();
  target.dataset.copied = document.execCommand("copy");
  target.focus();
  setTimeout(() => delete target.dataset.copied, 1500);
});
