// A phone that can vibrates once when its player is next or is answered, and twice when they are up or are asked.
hw.onFirstNew("[data-buzz]", ({ dataset }) => navigator.vibrate?.(dataset.buzz === "up" ? [200, 100, 200] : 80));
