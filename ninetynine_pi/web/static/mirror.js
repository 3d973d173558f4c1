// @ts-nocheck
// For a page that stands in for the box: its socket, its screen and its sound. See mirror.py.

import { knock } from "./knock.js";
import { speak, tone } from "./sound.js";

const SILENCE_MS = 7000; // The table speaks every 2 s.
const RETRY_MS = 1000;

/**
 * Stays connected to `path`, and draws the table's screen on `canvas`. Calls `onNews(news)` with
 * whatever has changed, and `onLink(up)` when the table is found or lost. Sound plays if
 * `audible()`. Returns `send(...message)`, which drops a message while the table is lost.
 */
export function mirror(path, canvas, { onNews, onLink, audible }) {
  let socket, timer;
  let heardAt = Date.now();

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function lost() {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    tone(0);
    onLink(false);
    after(RETRY_MS, retry);
  }

  async function retry() {
    const last = socket;
    const there = await knock();
    if (socket === last) there ? connect() : after(RETRY_MS, retry);
  }

  function receive({ data }) {
    heardAt = Date.now();
    after(SILENCE_MS, lost);
    if (typeof data !== "string") return audible() && speak(data);
    const news = JSON.parse(data);
    if ("tone" in news) tone(audible() ? news.tone : 0);
    if (news.pixels) drawPixels(canvas, news.pixels);
    onNews(news);
  }

  function connect() {
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => onLink(true);
    socket.onmessage = receive;
    socket.onclose = lost;
    after(SILENCE_MS, lost);
  }

  // A tablet that wakes up may hold a socket that died while it slept, and its timers stood still.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || Date.now() - heardAt < SILENCE_MS / 2) return;
    lost();
    after(0, connect);
  });
  connect();
  return (...message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
}

/** The panel's own bytes: pixel (x, y) is bit y % 8 of byte y / 8 * 128 + x. */
function drawPixels(canvas, base64) {
  const bytes = atob(base64);
  const image = new ImageData(128, 64);
  for (let y = 0; y < 64; y++) {
    for (let x = 0; x < 128; x++) {
      const lit = (bytes.charCodeAt((y >> 3) * 128 + x) >> (y & 7)) & 1;
      image.data.set(lit ? [225, 244, 255, 255] : [0, 0, 0, 255], 4 * (y * 128 + x));
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}
