// Keeps the shared screen from falling asleep.
(() => {
  // Only HTTPS, and the server's own computer, have a wake lock. Elsewhere a playing video asks for the same.
  const resumeVideo = () => document.querySelector("video.awake")?.play().catch(() => {});
  function playVideo() {
    hw.publish("lacks_wake_lock", true);
    resumeVideo();
  }
  hw.onFirstNew("video.awake", resumeVideo);

  function stayAwake() {
    if (document.hidden) return;
    if (navigator.wakeLock) navigator.wakeLock.request().catch(playVideo);
    else playVideo();
  }
  addEventListener("load", stayAwake);
  document.addEventListener("visibilitychange", stayAwake);
  // A browser that refuses to play unasked allows it after a press on the remote.
  for (const kind of ["click", "keydown"]) addEventListener(kind, resumeVideo);
})();
