// The page that stands in for the box: which view is up, and whether it carries the buttons.
// It knows no rules. inputs.py lists what it sends.

import { show } from "/static/draw.js";
import { mirror } from "/static/mirror.js";
import { showLink } from "/static/pieces.js";
import { t } from "/static/words.js";
import { FRONTS } from "./front.js";
import { listenToKeys } from "./keys.js";
import { BY_TOUCH, drawTable } from "./table.js";

const TICK_MS = 100;
const NAME = Math.random().toString(36).slice(2);

const byId = (id) => document.getElementById(id);

/** All that a view needs. `paired` is null until the table has said. */
const page = { scene: null, paired: null, view: location.hash.slice(1), problem: "", open, pair, playHere, draw };
let linked = false;
let focused = document.hasFocus();
let wanted = true; // Until another page takes the buttons from this one.
let insisting = false;
let asked = false;

page.send = mirror("/play/socket", byId("oled"), {
  onNews,
  onLink,
  audible: () => page.view === "table" && wanted && !elsewhere(),
});
page.work = (kind, stamp, ...details) => asked && page.send(kind, stamp, ...details);

const elsewhere = () => ![null, NAME].includes(page.scene?.carrier ?? null);

function showOff(off) {
  byId("oled").classList.toggle("off", off);
  show(byId("lost"), off ? t("SWITCHED_OFF") : t("LOOKING"));
}

function onNews({ scene, off }) {
  if (off) showOff(true);
  if (!scene) return;
  const before = page.scene;
  page.scene = scene;
  if (scene.carrier === NAME) insisting = false;
  if (elsewhere() && before?.carrier === NAME) wanted = false;
  if (scene.carrier === null) asked = false; // It took us for gone, or the other page has left.
  if (page.view === "tablet" && before?.pairing && before.pairing.code !== scene.pairing?.code) {
    wanted = false; // The tablet has paired, and will want the buttons.
    open("table");
  }
  draw();
}

async function onLink(up) {
  linked = up;
  asked = false;
  if (up) showOff(false);
  if (up) page.paired = true;
  else if (page.view === "tablet") page.view = ""; // A restart changes the code, as pairing does.
  draw();
  if (up) return;
  const answer = await fetch("/play/paired").catch(() => null);
  if (answer?.status === 401) page.paired = false;
  else if (answer?.ok) page.paired = true;
  showLink(linked || answer?.status === 401);
  draw();
}

async function pair(code) {
  const answer = await fetch("/play/pair", { method: "POST", body: JSON.stringify({ text: code }) }).catch(() => null);
  page.problem = answer && !answer.ok ? (await answer.json()).problem : "";
  if (answer?.ok) location.replace("/play/");
  draw();
  return answer?.ok;
}

/** With no entry in the history, so that a swipe from a seat at the edge does not leave the game. */
function open(view) {
  page.view = view;
  history.replaceState(null, "", view ? `#${view}` : location.pathname);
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

function draw() {
  carry();
  if (linked) showLink(true);
  const atTable = page.paired && page.scene && page.view === "table";
  byId("table").hidden = !atTable;
  byId("front").hidden = atTable;
  if (atTable) drawTable(page, !linked ? "lost" : !wanted || elsewhere() ? "elsewhere" : asked ? null : "blurred");
  else if (page.paired === false) show(byId("front"), FRONTS.pairing(page));
  else if (page.scene) show(byId("front"), (FRONTS.paired.get(page.view) ?? FRONTS.paired.get(""))(page));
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
byId("home").onclick = () => open("");
listenToKeys(page);
