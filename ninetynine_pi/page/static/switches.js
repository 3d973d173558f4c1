// Buttons and keys that go down and come up, by mouse, touch, keyboard or screen reader.
// Fingers are followed from the window, so a switch is let go even if its element has gone.

import { byId, stampOf } from "./page.js";

// Fingers that land closer together than this are one hand. A later one is a press of its own, so
// that a palm which rests on a button does not take it out of use.
const ONE_HAND_MS = 300;
const ENTER = -1; // As a finger.

/** @type {Map<string, { since: number, fingers: Set<number> }>} */
const pressed = new Map();

/**
 * The properties that make an element a seat's button, or a key.
 * @param {number | string} which
 */
export function asSwitch(which) {
  const id = JSON.stringify(which);
  return { "data-switch": id, "data-down": pressed.has(id) };
}

/** @param {import("./page.js").Page} page */
export function listenToSwitches(page) {
  /** @param {Event} event */
  const switchAt = ({ target }) =>
    target instanceof Element ? target.closest("[data-switch]:enabled")?.getAttribute("data-switch") : null;

  /** @type {(id: string, down: boolean, event: Event) => void} */
  function send(id, down, event) {
    const which = JSON.parse(id);
    page.work(typeof which === "number" ? "button" : "key", stampOf(event), which, down);
  }

  /** @type {(event: Event, finger: number) => void} */
  function land(event, finger) {
    const id = switchAt(event);
    if (!id) return;
    const hand = pressed.get(id);
    if (hand && stampOf(event) - hand.since <= ONE_HAND_MS) return void hand.fingers.add(finger);
    pressed.set(id, { since: stampOf(event), fingers: new Set([finger]) });
    send(id, true, event);
    page.draw();
  }

  /** @type {(event: Event, finger?: number) => void} Without a finger, all are lifted. */
  function lift(event, finger) {
    for (const [id, { fingers }] of pressed) {
      if (finger !== undefined && (!fingers.delete(finger) || fingers.size)) continue;
      pressed.delete(id);
      send(id, false, event);
      page.draw();
    }
  }

  let lifted = -Infinity; // The click that follows a press is not another.
  addEventListener("pointerdown", (event) => land(event, event.pointerId));
  addEventListener("pointerup", (event) => {
    lifted = stampOf(event);
    lift(event, event.pointerId);
  });
  // A mouse leaves no focus on the table, or a stray Space or Enter would press that control again.
  byId("table").addEventListener("mousedown", (event) => event.preventDefault());
  addEventListener("pointercancel", (event) => lift(event, event.pointerId));
  addEventListener("blur", (event) => lift(event));
  addEventListener("contextmenu", (event) => switchAt(event) && event.preventDefault());
  addEventListener("keyup", (event) => event.key === "Enter" && lift(event, ENTER));
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.defaultPrevented || !switchAt(event)) return;
    event.preventDefault();
    land(event, ENTER);
  });
  addEventListener("click", (event) => {
    if (event.detail || stampOf(event) - lifted < ONE_HAND_MS) return;
    land(event, ENTER);
    lift(event, ENTER);
  });
}
