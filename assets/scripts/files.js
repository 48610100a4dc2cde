// Files go by the API, with the page's key, and never through the socket.
(() => {
  hw.api = async (method, route, body) => {
    const address = route.startsWith("/") ? `/api${route}` : `/api/campaigns/${hw.code}/${route}`;
    const headers = hw.key() ? { Authorization: `Bearer ${hw.key()}` } : {};
    const answer = await fetch(address, { method, headers, body }).catch(() => {
      throw new Error("The server could not be reached, or the file is far too large.");
    });
    if (answer.ok) return answer;
    throw new Error((await answer.json().catch(() => null))?.message ?? "The server could not do that.");
  };

  const portraits = new Map();
  hw.showPortrait = async (image) => {
    const name = image.dataset.portrait;
    const fetched = async () => URL.createObjectURL(await (await hw.api("GET", `portraits/${name}`)).blob());
    if (!portraits.has(name)) portraits.set(name, fetched());
    await portraits.get(name).then(
      (address) => (image.src = address),
      () => portraits.delete(name),
    );
  };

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
    const status = control.closest("section, form, dialog").querySelector(".file-status");
    const say = (text, bad = false) => status.toggleAttribute("data-bad", bad, (status.textContent = text));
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
