// Fetches each portrait once. An <img> could not send the page's key.
(() => {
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
  hw.onEachNew("[data-portrait]", hw.showPortrait);
})();
