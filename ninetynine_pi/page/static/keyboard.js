// The keyboard, and whatever types like one. Keys are sent as they are: typist.py sorts them out.

import { t } from "/static/words.js";
import { stampOf } from "./page.js";

const DECIDED_MS = 80; // By now the table can tell that a key was a finger's, if it hears the time.
const SCANNING_MS = 250; // Several keys, each this soon after the last, may be a scanner's code.
const SEVERAL = 4;
const LINE_ENDS = ["KeyJ", "KeyM"]; // With Ctrl, these are a scanner's line feed and return.
/** @type {Record<string, string>} */
const SIGNS = {
  ArrowRight: "\u2192",
  Backquote: "`",
  Backslash: "\\",
  Backspace: "\u232b",
  BracketRight: "]",
  Equal: "=",
  Minus: "-",
  Slash: "/",
  Space: t("SPACE"),
};

/** @type {Map<string, string>} What is printed on each key, where the browser or a press has told. */
const printed = new Map();
/** @type {Map<string, string>} The keys that are down, each with the code that was sent for it. */
export const down = new Map();

/** @param {string} hint A letter, or the browser's name for a key's place. */
export function label(hint) {
  if (hint.startsWith("Digit")) return hint.slice(-1);
  return printed.get(hint)?.trim().toUpperCase() || SIGNS[hint] || hint.slice(-1);
}

/** @param {number} step */
function moveAmongChoices(step) {
  const items = [...document.querySelectorAll("#panel button:enabled")];
  const next = items.at((items.indexOf(document.activeElement ?? document.body) + step) % items.length);
  if (next instanceof HTMLElement) next.focus();
}

/** @param {import("./page.js").Page} page */
export function listenToKeys(page) {
  let last = -Infinity;
  let inARow = 0;

  /** @type {(code: string, event: Event) => void} */
  function release(code, event) {
    if (!down.has(code)) return;
    page.work("type", stampOf(event), down.get(code), false);
    down.delete(code);
    page.draw();
  }

  /** @param {Event} event */
  function releaseAll(event) {
    for (const code of down.keys()) release(code, event);
  }

  /** @type {(event: KeyboardEvent, code: string) => void} */
  function press(event, code) {
    const stamp = stampOf(event);
    if (event.key.length === 1) {
      inARow = stamp - last < SCANNING_MS ? inARow + 1 : 1;
      last = stamp;
      if (!event.shiftKey && !event.altKey) printed.set(event.code, event.key);
    }
    down.set(event.code, code);
    page.work("type", stamp, code, true, event.key);
    // If this runs late, more keys may be waiting behind it, and the next tick will do.
    setTimeout(() => performance.now() - stamp < 1.5 * DECIDED_MS && page.work("tick", performance.now()), DECIDED_MS);
    page.draw();
  }

  /**
   * Works the page's own controls. Returns false for a key that is the table's.
   * @param {KeyboardEvent} event
   */
  function steer(event) {
    const { choices, actions, seats } = page.scene;
    const { code } = event;
    if (code === "ArrowDown" || code === "ArrowUp") moveAmongChoices(code === "ArrowDown" ? 1 : -1);
    else if (code === "Escape" && choices?.ways_out.length) page.send("do", choices.ways_out[0].id);
    else if (code === "Enter" && event.target === document.body && !event.repeat) {
      const main = actions.find(({ look }) => look !== "plain");
      if (main) page.send("do", main.id);
    } else if (code === "Space") return !seats.some(({ hint }) => hint === code);
    return ["ArrowDown", "ArrowUp", "Escape", "Enter", "Tab"].includes(code);
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const { code } = event;
    if (event.metaKey) return releaseAll(event); // A Mac tells of no release while Command is down.
    if (page.view !== "table" || !page.scene || !code || /^F\d/.test(code)) return;
    const scanning = inARow >= SEVERAL && stampOf(event) - last < 2 * SCANNING_MS;
    const withCtrl = event.ctrlKey && !event.altKey; // Both mean AltGr.
    if (withCtrl ? !(scanning && LINE_ENDS.includes(code)) : !scanning && steer(event)) return;
    event.preventDefault();
    if (!event.repeat) press(event, withCtrl ? "Enter" : code);
  }

  addEventListener("keydown", onKeyDown, { capture: true });
  addEventListener("keyup", (event) => {
    if (down.has(event.code)) event.preventDefault(); // Or Space would click what has the focus.
    release(event.code, event);
  });
  addEventListener("blur", releaseAll);

  /** @type {Navigator & { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */
  const browser = navigator;
  browser.keyboard?.getLayoutMap().then(
    (keys) => {
      for (const [code, key] of keys) printed.set(code, key);
      page.draw();
    },
    () => {},
  );
}
