// @ts-nocheck
// Firefox holds a new socket back for up to a minute after many have failed. So a page that has lost
// the table opens none until a plain request is answered.

const PATIENCE_MS = 5000;

/** Resolves to whether the table is there. */
export function knock() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  return fetch("/static/icon.svg", { cache: "no-store", signal: patience.signal }).then(() => true, () => false);
}
