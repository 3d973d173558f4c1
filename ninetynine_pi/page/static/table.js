// The page that stands in for the box: which view is up, and whether it carries the buttons.
// It knows no rules. page/inputs.py and page/table.py list what it sends.

import "/static/taps.js";
import { show } from "/static/draw.js";
import { mirror } from "/static/mirror.js";
import { showLink } from "/static/pieces.js";
import { t } from "/static/words.js";
import { drawBox } from "./box.js";
import { listenToKeys } from "./keyboard.js";
import { BY_TOUCH, byId } from "./page.js";
import { drawSeats } from "./seats.js";
import { forgetDraft } from "./set-up.js";
import { pairingSheet, sheetFor } from "./sheets.js";
import { listenToSwitches } from "./switches.js";

const TICK_MS = 100;
const newName = () => Math.random().toString(36).slice(2);
const NAME = newName();

let paired = true; // Until the table says otherwise.
let linked = false;
let switchedOff = false;
let focused = document.hasFocus();
let wanted = true; // Until another page takes the buttons from this one.
let insisting = false;
let asked = false;
let form = ""; // The one that is waiting for its answer.
let drawnView = "";

/** @type {import("./page.js").Page} */
const page = {
  scene: /** @type {never} */ (null), // Nothing is drawn until the first has come.
  view: location.hash.slice(1),
  problem: "",
  send: mirror(`${location.pathname}socket`, byId("oled"), {
    onNews,
    onLink,
    audible: () => page.view === "table" && wanted && !elsewhere(),
  }),
  work: (kind, stamp, ...details) => asked && page.send(kind, stamp, ...details),
  submit(kind, ...details) {
    form = newName();
    page.send(kind, form, ...details);
  },
  open,
  playHere,
  draw,
};

const elsewhere = () => ![null, NAME].includes(page.scene?.carrier ?? null);

/** @param {boolean} off */
function showOff(off) {
  switchedOff = off;
  byId("oled").classList.toggle("off", off);
  show(byId("lost"), off ? t("SWITCHED_OFF") : t("LOOKING"));
}

/** @param {{ scene?: import("scene").Scene, off?: boolean }} news */
function onNews({ scene, off }) {
  if (off !== undefined) showOff(off);
  if (scene) follow(scene);
  if (scene || off !== undefined) draw();
}

/** @param {import("scene").Scene} scene */
function follow(scene) {
  const before = page.scene;
  page.scene = scene;
  if (scene.carrier === NAME) insisting = false;
  if (elsewhere() && before?.carrier === NAME) wanted = false;
  if (scene.carrier === null) asked = false; // It took us for gone, or the other page has left.
  if (page.view === "tablet" && before?.network?.code && before.network.code !== scene.network?.code) {
    wanted = false; // The tablet has paired, and will want the buttons.
    open("table");
  }
  if (scene.answer?.form === form) {
    form = "";
    page.problem = scene.answer.problem;
    if (!page.problem) playHere();
  }
}

/** @param {boolean} up */
async function onLink(up) {
  linked = up;
  asked = false;
  if (up) showOff(false);
  if (up) paired = true;
  else if (page.view === "tablet") page.view = ""; // A restart changes the code, as pairing does.
  draw();
  if (up) return;
  const answer = await fetch("/play/paired").catch(() => null);
  paired = answer ? answer.status !== 401 : paired;
  showLink(linked || answer?.status === 401);
  draw();
}

/**
 * Each view has its place in the history, so the browser's Back goes to the one before.
 * @param {string} view
 */
function open(view) {
  if (view !== page.view) history.pushState(null, "", view ? `#${view}` : location.pathname);
  arrive();
}

function arrive() {
  page.view = location.hash.slice(1);
  page.problem = "";
  if (page.view !== "tablet") forgetDraft();
  draw();
}

function playHere() {
  wanted = insisting = focused = true;
  asked = false;
  open("table");
}

function carry() {
  const can = linked && wanted && page.view === "table" && !document.hidden && (focused || BY_TOUCH);
  if (can && !asked) page.send("take", performance.now(), NAME, insisting);
  if (!can && asked) page.send("away", performance.now());
  if (can && !asked) navigator.wakeLock?.request("screen").catch(() => {});
  asked = can;
}

/** Why the buttons are not working here, if they are not. */
function trouble() {
  if (switchedOff) return "off";
  if (!linked) return "lost";
  if (!wanted || elsewhere()) return "elsewhere";
  return asked ? "" : "blurred";
}

function draw() {
  carry();
  if (linked) showLink(true);
  const atTable = Boolean(paired && page.scene && page.view === "table");
  byId("table").hidden = !atTable;
  byId("front").hidden = atTable;
  if (paired && !page.scene) return;
  show(byId("front"), !atTable && (paired ? sheetFor(page) : pairingSheet(page)));
  if (atTable) {
    byId("table").dataset.trouble = trouble();
    drawSeats(page);
    drawBox(page, trouble());
  }
  if (drawnView !== page.view) {
    scrollTo(0, 0);
    byId("front").querySelector("h1")?.focus(); // A screen reader then says where it is.
  }
  drawnView = page.view;
}

// A tick that is late was kept waiting, and so perhaps were some presses. They go first.
let ticked = 0;
let skipped = false;
setInterval(() => {
  const now = performance.now();
  skipped = !skipped && now - ticked > 1.5 * TICK_MS;
  ticked = now;
  if (!skipped) page.work("tick", now);
}, TICK_MS);

for (const name of ["focus", "blur", "keydown", "pointerdown"]) {
  /** @param {Event} event */
  const note = ({ target }) => {
    if ((name === "focus" || name === "blur") && target !== window) return;
    if (focused === (name !== "blur")) return;
    focused = !focused;
    draw();
  };
  addEventListener(name, note, { capture: true });
}
document.addEventListener("visibilitychange", draw);
addEventListener("resize", draw);
addEventListener("popstate", arrive);
listenToKeys(page);
listenToSwitches(page);
