// A phone that can vibrates once when its player is next, and twice when they are up.
hw.onFirstNew("[data-buzz]", ({ dataset }) => navigator.vibrate?.(dataset.buzz === "up" ? [200, 100, 200] : 80));
