// Follows the table's state for as long as the page is open. feed.py is the other end.

import { knock } from "./knock.js";

// A Pi that loses power closes nothing, so silence is the only sign. It speaks every 5 s.
const SILENCE_MS = 12000;
const RETRY_MS = 1500;

/** Calls `onState(state)` for each new state, and `onLink(up)` when the table is lost or found. */
export function follow(onState, onLink) {
  let socket, timer;

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function drop() {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function lost() {
    drop();
    onLink(false);
    after(RETRY_MS, retry);
  }

  async function retry() {
    const last = socket;
    const there = await knock();
    if (socket === last) there ? connect() : after(RETRY_MS, retry);
  }

  function connect() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/live`);
    socket.onclose = lost;
    socket.onopen = () => socket.send("");
    socket.onmessage = ({ data }) => {
      after(SILENCE_MS, lost);
      socket.send("");
      if (!data) return;
      onState(JSON.parse(data));
      onLink(true);
    };
    after(SILENCE_MS, lost);
  }

  // A phone that wakes up may hold a socket that died while it slept.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    drop();
    connect();
  });
  connect();
}
