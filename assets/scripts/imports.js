// Importing a roster: the same bytes go to the server twice, to be previewed and then to be added.
(() => {
  const importing = () => document.querySelector("dialog[data-dialog=import], dialog[data-dialog=library]");
  const route = () => `import?into=${importing()?.dataset.dialog === "library" ? "library" : "characters"}`;
  const show = (preview = {}) => hw.publishFor(importing(), "import_preview", preview);
  const complain = (error) => show({ problem: error.message });
  let offered = null;

  async function preview(bytes) {
    offered = bytes;
    if (!bytes) return show();
    show({ progress: "Reading…" });
    try {
      const { added, warnings, understood } = await (await hw.api("POST", `${route()}&preview=true`, bytes)).json();
      if (offered !== bytes) return;
      const recruits = added.map((name, place) => ({ name, description: understood[place] }));
      show({ ready: true, warnings, recruits });
    } catch (error) {
      if (offered === bytes) complain(error);
    }
  }

  // Foundry exports one actor to a file, so several of those can come at once.
  async function take(files) {
    if (files.length < 2) return preview(files[0]);
    const texts = await Promise.all(files.map((file) => file.text()));
    if (texts.every((text) => text.trimStart().startsWith("{"))) return preview(new Blob([texts.join("\n")]));
    complain(new Error("Import one file at a time. Only Foundry actors can come several at once."));
  }

  let typing;
  addEventListener("input", ({ target }) => {
    if (!target.matches("[data-roster]")) return;
    clearTimeout(typing);
    show();
    if (target.files) take([...target.files]).then(() => (target.value = ""));
    else typing = setTimeout(() => preview(target.value.trim() && new Blob([target.value])), 300);
  });

  addEventListener("dragover", (event) => importing() && event.preventDefault());
  for (const [kind, carrier] of [["drop", "dataTransfer"], ["paste", "clipboardData"]]) {
    addEventListener(kind, (event) => {
      // Excel puts a picture of the cells on the clipboard, beside their text.
      const { files, types } = event[carrier];
      if (!importing() || !files.length || (files[0].type.startsWith("image/") && types.includes("text/plain"))) return;
      event.preventDefault();
      take([...files]);
    });
  }

  addEventListener("click", async ({ target }) => {
    if (!target.matches("[data-confirm]")) return;
    show({ progress: "Adding…" });
    await hw.api("POST", route(), offered).then(() => importing()?.querySelector("[data-close]").click(), complain);
  });
})();
