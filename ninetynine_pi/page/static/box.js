// The middle of the table: the advice, the keys or a menu or a hand, the last turns, and the tools.

import { h, show } from "/static/draw.js";
import { named, range, signed } from "/static/pieces.js";
import { t } from "/static/words.js";
import { card, keyHint } from "./cards.js";
import { byId } from "./page.js";
import { picture } from "./pictures.js";
import { asSwitch } from "./switches.js";

/** @import { Choices, Control, Hand, Scene } from "scene" */
/** @import { Page } from "./page.js" */

// The least width and height of each shape in em, as table.css has them.
const SHAPES = { wide: [58, 27], tall: [30, 48] };
const SMALLEST_PX = 11;
const TURN_EM = 5; // The room that one of the last turns takes.

let cursor = "";

/** @type {(page: Page, control: Control, selector: string, ...children: unknown[]) => unknown} */
const offered = ({ send }, { id }, selector, ...children) =>
  h(selector, { key: id, id: `do-${id}`, onclick: () => send("do", id) }, children);

/** @type {(scene: Scene, seat: number | null) => unknown} */
const badge = (scene, seat) =>
  seat && h("span.badge", { "data-colour": scene.set_up.colours[seat - 1], "aria-hidden": "true" }, seat);

/** @param {Page} page */
const actions = (page) =>
  page.scene.actions.map((each) => offered(page, each, `button.action.${each.look || "big"}`, each.label));

/** @type {(page: Page, choices: Choices) => unknown} */
function menu(page, { title, items, ways_out }) {
  const areCards = items.every(({ look }) => look === "card");
  /** @param {Control} each */
  const item = (each) =>
    offered(
      page,
      each,
      areCards ? "button.card" : "button.item",
      keyHint(each.hint, each.label),
      badge(page.scene, each.seat),
      h(areCards && each.label.length < 4 ? "b" : "span", areCards ? signed(each.label) : each.label),
      each.value && h("small", each.value),
    );
  return h(
    "div.menu.arrives",
    { key: title, role: "group", "aria-labelledby": "asked" },
    h(
      "div.heading",
      h("h2", { id: "asked" }, title),
      ways_out.map((each) => offered(page, each, "button.action.plain", each.label)),
    ),
    h(areCards ? "div.keys" : "div.items", { class: items.length < 6 && "few" }, items.map(item)),
  );
}

/** @type {(page: Page, hand: Hand) => unknown} With a gap for each card that is owed. */
function handOfCards({ scene, send }, { seat, cards, playable }) {
  const owner = scene.seats.find((each) => each.seat === seat);
  return h(
    "div.hand.arrives",
    { key: `hand ${seat}`, role: "group", "aria-labelledby": owner && "whose" },
    owner && h("h2", { id: "whose" }, badge(scene, seat), h("span", t("WHOSE_CARDS", { name: named(owner.name) }))),
    h(
      "div.cards",
      cards.map((each) => card("button", each, { disabled: !playable, onclick: () => send("lay", each.code) })),
      !playable && range(1, owner?.owed ?? 0).map(() => h("div.card.gap")),
    ),
  );
}

/** @param {Scene} scene */
function keypad({ keys }) {
  /** @param {import("scene").KeyFace} each */
  const key = (each) =>
    card("button", each, { ...asSwitch(each.key), "data-key": each.key, "data-repeats": each.look === "digit" });
  return h(
    "div.keys.arrives",
    { key: `keys ${keys[0].look}`, role: "group", "aria-label": t("KEYPAD") },
    keys.map(key),
  );
}

/** @type {(page: Page, trouble: string) => unknown} */
function cover(page, trouble) {
  const words = { off: t("SWITCHED_OFF"), elsewhere: t("BUTTONS_ELSEWHERE"), blurred: t("KEYS_ELSEWHERE") }[trouble];
  const cure =
    trouble === "off"
      ? page.scene.virtual && h("button.action.big", { onclick: () => page.send("switch on") }, t("SWITCH_ON"))
      : h("button.action.big", { onclick: page.playHere }, t("PLAY_HERE"));
  return words && h("div.middle", { key: "cover", id: "cover", role: "alert" }, h("p", words), cure);
}

/** @type {(page: Page, trouble: string) => unknown} Nothing, if the big buttons may have the room. */
function panel(page, trouble) {
  const { choices, hand, keys } = page.scene;
  if (cover(page, trouble)) return cover(page, trouble);
  if (choices) return menu(page, choices);
  if (hand) return (hand.seat || hand.cards.length) && handOfCards(page, hand);
  return keys.length && keypad(page.scene);
}

/** @param {Page} page */
function lastTurns(page) {
  const { scene } = page;
  const em = Number.parseFloat(byId("box").style.fontSize);
  const fitting = Math.floor(byId("strip").clientWidth / (TURN_EM * em)) - 1;
  /** @param {Control} each */
  const turn = ({ id, label, value, seat }) =>
    h(
      "button.turn",
      { key: id, onclick: () => page.send("do", id), "aria-label": t("CORRECT_TURN", { name: label, card: value }) },
      h("bdi.name", { "data-colour": scene.set_up.colours[(seat ?? 1) - 1] }, label),
      h(value.length > 3 ? "small" : "b", signed(value)),
    );
  return scene.turns.length > 0 && [h("p", t("TAP_TO_CORRECT")), scene.turns.slice(0, fitting).reverse().map(turn)];
}

/** @param {Page} page */
function tools({ scene, send, open }) {
  /** @type {(icon: string, words: string, props: object, hint?: string) => unknown} */
  const tool = (icon, words, props, hint = "") =>
    h("button.tool", props, picture(icon), h("span", words), keyHint(hint, ""));
  const { pause, choices } = scene;
  return [
    tool("undo", t("UNDO"), { ...asSwitch("Undo"), "data-key": "Undo" }, "Backspace"),
    tool(pause?.look ?? "pause", pause?.label ?? t("PAUSE"), {
      disabled: !pause,
      onclick: () => send("do", pause?.id),
    }),
    tool("person", t("PLAYERS"), { onclick: () => open("players") }),
    tool("home", t("NEW_GAME"), { onclick: () => open("set-up") }),
    tool("ask", t("HOW_TO_PLAY"), { onclick: () => open("rules") }),
    tool("menu", t("MENU"), { ...asSwitch("Menu"), "data-key": "Menu", disabled: Boolean(choices) }, "KeyM"),
  ];
}

/** @param {HTMLElement} box */
function fit(box) {
  const [best] = Object.entries(SHAPES)
    .map(([shape, [wide, high]]) => ({ shape, em: Math.min(box.clientWidth / wide, box.clientHeight / high) }))
    .sort((one, other) => other.em - one.em);
  box.dataset.shape = best.shape;
  box.style.fontSize = `${Math.max(SMALLEST_PX, best.em)}px`;
}

/** @type {(page: Page, trouble: string) => void} */
export function drawBox(page, trouble) {
  const { scene } = page;
  fit(byId("box"));
  const inAMenu = Boolean(scene.choices?.ways_out.length) && !trouble; // It takes the screen's place too.
  byId("box").dataset.menu = String(inAMenu);
  const middle = panel(page, trouble);
  show(byId("screen"), scene.screen);
  show(byId("advice"), inAMenu ? scene.screen : scene.advice);
  show(byId("panel"), middle || h("div.middle", actions(page)));
  show(byId("strip"), middle && scene.actions.length ? actions(page) : lastTurns(page));
  show(byId("tools"), tools(page));
  const before = cursor;
  cursor = scene.choices?.cursor ?? "";
  if (cursor !== before) byId(`do-${cursor}`)?.focus();
}
