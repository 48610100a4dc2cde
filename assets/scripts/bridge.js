// Where the scripts meet React. They hear of each redraw, and hand components what only the browser knows.
(() => {
  // Listeners run after React has drawn, and before the browser paints.
  const redrawListeners = [];
  hw.afterRedraw = (listener) => redrawListeners.push(listener);
  const watched = ["at", "time", "epoch", "calendar", "now", "mode", "name", "cards"].map((name) => `data-${name}`);
  new MutationObserver(() => redrawListeners.forEach((listener) => listener())).observe(document.documentElement, {
    subtree: true,
    childList: true,
    attributeFilter: [...watched, "aria-pressed"],
  });

  // Calls `listener` with the first element that matches, or with each, of those that it has not met before.
  function newElements(selector, listener) {
    const seen = new WeakSet();
    hw.afterRedraw(() => {
      const elements = [...document.querySelectorAll(selector)].filter((element) => !seen.has(element));
      elements.forEach((element) => seen.add(element));
      if (elements.length) listener(elements);
    });
  }
  hw.onFirstNew = (selector, listener) => newElements(selector, ([first]) => listener(first));
  hw.onEachNew = (selector, listener) => newElements(selector, (elements) => elements.forEach(listener));

  // A store for React's useSyncExternalStore. Its fields are `BrowserState`, in ui/components/browser_state.py.
  const subscribers = new Set();
  hw.state = {};
  hw.subscribe = (subscriber) => {
    subscribers.add(subscriber);
    return () => subscribers.delete(subscriber);
  };
  hw.publish = (field, value) => {
    hw.state[field] = value;
    subscribers.forEach((subscriber) => subscriber());
  };

  // The value lasts only as long as `owner` is on the page, so a dialog opens clean each time.
  const owners = new Map();
  hw.publishFor = (owner, field, value) => {
    if (!owner?.isConnected) return;
    owners.set(field, owner);
    hw.publish(field, value);
  };
  hw.afterRedraw(() => {
    for (const [field, owner] of owners) {
      if (owner.isConnected) continue;
      owners.delete(field);
      hw.publish(field, undefined);
    }
  });
})();
