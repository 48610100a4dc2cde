// Files go by the API, with the page's key, and never through the socket.
(() => {
  async function save(answer) {
    const download = decodeURIComponent(answer.headers.get("Content-Disposition").split("''")[1]);
    const href = URL.createObjectURL(await answer.blob());
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  // Safari unpacks a downloaded export, and a long campaign's is then too large to send as it is.
  function packed(file) {
    if (!file?.name.endsWith(".json") || file.size < 1e6 || !window.CompressionStream) return file;
    return new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  }

  async function send(control, file) {
    const section = control.closest("section, form, dialog");
    const say = (text, bad = false) => hw.publishFor(section, "file_status", { text, bad });
    say("Working…");
    try {
      const answer = await hw.api(control.dataset.method, control.dataset.route, await packed(file));
      if (control.dataset.method === "GET") await save(answer);
      else if (answer.status === 201) await answer.json().then((made) => hw.enter(made.code, made.gm_key));
      say("");
    } catch (error) {
      say(error.message, true);
    }
  }

  addEventListener("change", async ({ target }) => {
    if (!target.matches("input[type=file][data-route]") || !target.files.length) return;
    await send(target, target.files[0]);
    target.value = "";
  });
  addEventListener("click", ({ target }) => target.matches("button[data-route]") && send(target));
})();
