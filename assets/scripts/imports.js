// Importing a roster: the same bytes go to the server to be previewed, after each choice, and then to be added.
(() => {
  const importing = () => document.querySelector("dialog[data-dialog=import], dialog[data-dialog=library]");
  const shown = () => hw.state.import_preview ?? {};
  const show = (preview = {}) => hw.publishFor(importing(), "import_preview", preview);
  const GATHERED = ["tags", "notes", "gm_notes", "attacks", "state", "skip"];
  let offered = null;
  let choices = {};
  let fields = {}; // by column number
  let asked = 0;

  function route(more) {
    const columns = {};
    for (const [number, field] of Object.entries(fields)) (columns[field] ??= []).push(Number(number));
    const into = importing()?.dataset.dialog === "library" ? "library" : "characters";
    return `import?${new URLSearchParams({ into, columns: JSON.stringify(columns), ...choices, ...more })}`;
  }

  function withReading(preview, reading = {}) {
    const columns = reading.columns?.filter((column) => column.header || column.samples.length);
    const doubtful = columns?.some((column) => column.guessed || column.field === "skip");
    const label = ({ field }) => reading.fields.find((meaning) => meaning.field === field)?.label ?? "Left out";
    const title = ({ header, number }) => header || `Column ${number}`;
    const described = (column) => ({ ...column, title: title(column), label: label(column), samples: column.samples.join(", ") });
    return {
      ...preview,
      ...reading,
      columns: columns?.map(described),
      header: choices.header ?? "true",
      changing: shown().changing,
      columns_open: Boolean(shown().columns_open || preview.problem || doubtful),
    };
  }

  async function preview() {
    const mine = ++asked;
    try {
      const answer = await (await hw.api("POST", route({ preview: true }), offered)).json();
      const recruits = answer.added.map((name, place) => ({ name, understood: answer.understood[place] }));
      const { warnings, foes, prepared, reading } = answer;
      if (mine === asked) show(withReading({ ready: true, warnings, recruits, foes, prepared }, reading));
    } catch (error) {
      if (mine !== asked) return;
      const failed = { problem: error.message, ready: false, progress: "" };
      show(error.answer?.reading ? withReading(failed, error.answer.reading) : { ...shown(), ...failed });
    }
  }

  function offer(bytes) {
    [offered, choices, fields] = [bytes, {}, {}];
    asked++;
    show(bytes ? { progress: "Reading…" } : {});
    if (bytes) preview();
  }

  // A copy is kept, since a browser will not send a file again once it has changed on disk.
  async function take(files) {
    if (!files.length) return;
    if (files.length === 1) return offer(new Blob([await files[0].arrayBuffer()]));
    // Foundry exports one actor to a file, so several of those can come at once.
    const texts = await Promise.all(files.map((file) => file.text()));
    if (texts.every((text) => text.trimStart().startsWith("{"))) return offer(new Blob([texts.join("\n")]));
    show({ problem: "Import one file at a time. Only Foundry actors can come several at once." });
  }
  const takeOrSay = (files) => take(files).catch(() => show({ problem: "That file could not be opened." }));

  function choose({ choice, value }) {
    const { changing } = shown();
    if (choice === "field") {
      for (const other of Object.keys(fields)) {
        if (fields[other] === value && !GATHERED.includes(value)) delete fields[other];
      }
      fields[changing] = value;
      importing().querySelector(`[data-column="${changing}"]`).focus();
    } else {
      if (choice === "sheet") [choices, fields] = [{}, {}];
      choices[choice] = value;
    }
    show({ ...shown(), ...choices, changing: 0, progress: "Reading…" });
    preview();
  }

  addEventListener("click", ({ target }) => {
    const { column, choice, value } = (importing() && target.closest("button")?.dataset) ?? {};
    if (column) show({ ...shown(), changing: shown().changing === Number(column) ? 0 : Number(column) });
    if (choice) choose({ choice, value });
  });

  let typing;
  addEventListener("input", ({ target }) => {
    if (!target.matches("[data-roster]")) return;
    clearTimeout(typing);
    offer(null);
    if (target.files) takeOrSay([...target.files]).then(() => (target.value = ""));
    else typing = setTimeout(() => offer(target.value.trim() && new Blob([target.value])), 300);
  });

  addEventListener("dragover", (event) => importing() && event.preventDefault());
  for (const [kind, carrier] of [["drop", "dataTransfer"], ["paste", "clipboardData"]]) {
    addEventListener(kind, (event) => {
      // Excel puts a picture of the cells on the clipboard, beside their text.
      const { files, types } = event[carrier];
      if (!importing() || !files.length || (files[0].type.startsWith("image/") && types.includes("text/plain"))) return;
      event.preventDefault();
      takeOrSay([...files]);
    });
  }

  // Trying again is safe, since a name that the campaign has is skipped.
  addEventListener("click", async ({ target }) => {
    if (!target.matches("[data-confirm]")) return;
    show({ ...shown(), progress: "Adding…", failure: "" });
    try {
      await hw.api("POST", route({ joins: target.dataset.confirm === "join" }), offered);
      importing()?.close(); // the server is told as soon as it can be: see `hw.joined`
    } catch (error) {
      const failure = error.answer ? error.message : "The server could not be reached. Try again: nobody is added twice.";
      show({ ...shown(), progress: "", failure });
    }
  });
})();
