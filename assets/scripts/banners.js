// A phone's banners cover nothing: the styles make room by their heights.
for (const [name, selector] of [["--lost", ".page > .lost"], ["--announced", ".announcement[data-new]"]]) {
  const measure = () => document.documentElement.style.setProperty(name, `${document.querySelector(selector)?.offsetHeight ?? 0}px`);
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  hw.onEachNew(selector, (banner) => observer.observe(banner));
}
