// What every part of the page may know and do. table.js makes the one object of this type.

/**
 * @typedef {import("scene").Scene} Scene
 *
 * @typedef {object} Page
 * @property {Scene} scene
 * @property {string} view The table, or the name of a sheet.
 * @property {string} problem Why the last form was refused.
 * @property {(...message: unknown[]) => unknown} send See page/table.py.
 * @property {(kind: string, stamp: number, ...details: unknown[]) => unknown} work See page/inputs.py.
 * @property {(kind: string, ...details: unknown[]) => void} submit Goes to the table, if it is accepted.
 * @property {(view: string) => void} open
 * @property {() => void} playHere
 * @property {() => void} draw
 */

export const BY_TOUCH = matchMedia("(pointer: coarse)").matches;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Some iPads stamp every key 0: WebKit bug 296331.
 * @param {Event} event
 */
export const stampOf = (event) => event.timeStamp || performance.now();
