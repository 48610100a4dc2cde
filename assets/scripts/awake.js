// Keeps the shared screen from falling asleep.
(() => {
  if (hw.page !== "screen" && hw.page !== "overlay") return;

  // Only HTTPS, and the server's own computer, have a wake lock. Elsewhere a playing video asks for the same.
  let video = null;
  function playVideo() {
    if (hw.page !== "screen") return;
    if (!video) {
      video = Object.assign(document.createElement("video"), { className: "awake", muted: true, loop: true, playsInline: true });
      video.setAttribute("aria-hidden", "true");
      video.src = video.canPlayType("video/webm") ? "/video/awake.webm" : "/video/awake.mp4";
    }
    if (!video.isConnected) document.body.append(video);
    video.play().catch(() => {});
  }

  function stayAwake() {
    if (document.hidden) return;
    if (navigator.wakeLock) navigator.wakeLock.request().catch(playVideo);
    else playVideo();
  }
  addEventListener("load", stayAwake);
  document.addEventListener("visibilitychange", stayAwake);
  // A browser that refuses to play unasked allows it after a press on the remote.
  for (const kind of ["click", "keydown"]) addEventListener(kind, () => video && playVideo());
})();
