// Draws what the socket sends, and sends back what the players do. It knows no rules.

import { h, show } from "/static/draw.js";
import { mirror } from "/static/mirror.js";
import { named } from "/static/pieces.js";
import { makeSwitch } from "/static/switches.js";
import { t } from "/static/words.js";
import { cardFace, handOfCards } from "./cards.js";
import { listenToKeys } from "./keys.js";
import { drawSeats, roleList } from "./seats.js";

const KEYS_DO = { cards: t("KEYS_LAY_CARDS"), answer: t("KEYS_ANSWER"), menu: t("KEYS_WORK_MENU") };

const byId = (id) => document.getElementById(id);

/** `seats` and `keys` hold each switch's `element`, and its `work(down)`. */
const page = {
  scene: null,
  lit: [],
  seats: new Map(),
  keys: new Map(),
  send: mirror("/sim/socket", byId("oled"), { onNews, onLink, audible: () => byId("sound").checked }),
  get people() {
    return this.scene.seats.filter((seat) => seat.role === "person");
  },
};

function drawKey({ key, label, usable }) {
  if (!page.keys.has(key)) {
    const element = byId("keypad").appendChild(document.createElement("button"));
    element.dataset.key = key;
    page.keys.set(key, { element, work: makeSwitch(element, (down) => page.send("key", key, down)) });
  }
  const { element } = page.keys.get(key);
  element.setAttribute("aria-disabled", !usable);
  element.classList.toggle("long", label.length > 3);
  show(element, label);
}

function actionButton({ action, label }, { actions, waiting }) {
  const props = { "aria-busy": waiting && "true", disabled: waiting, onclick: () => page.send("do", action) };
  return h("button.action", props, label, actions.length === 1 && h("kbd", { "aria-hidden": "true" }, t("ENTER")));
}

/** What can be done now. It is made anew when it changes hands, and cards.css then holds off a second click. */
function front(scene) {
  const { hand, actions, lobby, off } = scene;
  const owner = scene.seats.find(({ seat }) => seat === hand.seat);
  const cards = hand.cards.length + (owner?.owed ?? 0) > 0 && !off && (hand.playable || !actions.length);
  const opens = (id, label) => h("button.more", { "data-opens": id }, label);
  return h(
    "div.offer",
    { key: cards ? hand.seat : actions[0]?.action, "data-colour": owner?.colour },
    h(
      "div.row",
      cards && owner && h("p.whose", h("span.badge", owner.seat), named(owner.name)),
      actions.map((action) => actionButton(action, scene)),
    ),
    cards && handOfCards(hand, owner?.owed ?? 0, (code) => page.send("scan", code)),
    lobby && !off && !cards && h("div.row", opens("rules", t("HOW_TO_PLAY")), opens("players", t("WHO_IS_PLAYING"))),
  );
}

function draw(scene) {
  Object.assign(byId("table").dataset, { keypad: scene.keypad, off: scene.off, keys: scene.keys.length });
  drawSeats(page);
  scene.keys.forEach(drawKey);
  show(byId("keys-do"), scene.keypad === "cards" && scene.keys.length < 3 ? t("NO_KEYPAD") : KEYS_DO[scene.keypad]);
  show(byId("advice"), scene.advice);
  show(byId("front"), front(scene));
  show(byId("pile"), t("PILE", { count: scene.pile }));
  show(byId("discards"), scene.unread ? h("div.card.back") : scene.top ? cardFace("div", scene.top) : h("div.card.gap"));
  show(byId("aim"), t("THE_AIM", { limit: scene.limit }));
  show(byId("roles"), roleList(page));
}

function onNews({ scene, lit }) {
  if (scene) draw((page.scene = scene));
  if (lit) page.lit = lit;
  for (const [seat, { element }] of page.seats) element.classList.toggle("lit", page.lit.includes(seat));
}

function onLink(up) {
  document.body.classList.toggle("lost", !up);
  if (!up) show(byId("advice"), t("TABLE_STOPPED"));
}

// With two people owed, only their own buttons can say who was first.
byId("draw").onclick = () => {
  const owed = page.people.filter((seat) => seat.owed);
  if (owed.length === 1) for (const down of [true, false]) page.seats.get(owed[0].seat).work(down);
};

listenToKeys(page);
addEventListener("click", ({ target }) => {
  if (target.dataset.opens) byId(target.dataset.opens).showModal();
});

// As practice beside real cards, it has no scoreboard or parent's page of its own, but a way back.
if (location.hash === "#practice") for (const link of document.querySelectorAll("footer a")) link.hidden = !link.hidden;

byId("sound").checked = localStorage.getItem("practice-sound") !== "off";
byId("sound").onchange = ({ target }) => localStorage.setItem("practice-sound", target.checked ? "on" : "off");
