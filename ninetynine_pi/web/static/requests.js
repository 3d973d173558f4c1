// Requests to the table, over Wi-Fi that may lose either the request or its answer. Each change has
// a key, by which once.py knows a repeat, so sending it again is always safe.

const PATIENCE_MS = 7000; // The server gives the referee 5 s.
const TRIES = 3;
const BETWEEN_MS = 1000;
const IN_DOUBT_MS = 60000;

/** The keys of changes that may or may not have been made, for when the parent taps again. */
const inDoubt = new Map();

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * The table's answer, or null if none came. What is given its own `waitMs` is tried only once. A
 * later request with the same `name` and body is a second tap on the same thing.
 */
export async function request(method, path, body, { waitMs, name = path } = {}) {
  const options = { method, body: JSON.stringify(body) };
  const change = `${method} ${name} ${options.body}`;
  const key = inDoubt.get(change) ?? newKey();
  if (method !== "GET") options.headers = { "Idempotency-Key": key };

  let response = await attempt(path, options, waitMs ?? PATIENCE_MS);
  for (let tries = 1; !response && !waitMs && tries < TRIES; tries++) {
    await pause(BETWEEN_MS);
    response = await attempt(path, options, PATIENCE_MS);
  }
  if (response && response.status !== 504) inDoubt.delete(change);
  else if (!inDoubt.has(change)) {
    inDoubt.set(change, key);
    setTimeout(() => inDoubt.get(change) === key && inDoubt.delete(change), IN_DOUBT_MS);
  }
  return response;
}

async function attempt(path, options, waitMs) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), waitMs);
  try {
    const response = await fetch(`/parent/${path}`, { ...options, signal: patience.signal });
    await response.clone().arrayBuffer(); // Half an answer is none.
    return response;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
