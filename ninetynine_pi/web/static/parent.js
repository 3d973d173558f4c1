// The parent's page: pairing, the bar that is always in sight, and the tabs under it.

import { after, button, entry, note, panel } from "./controls.js";
import { h, show } from "./draw.js";
import { follow } from "./live.js";
import { nameAt, named, namedTogether, roundWords, showLink, signed, totalOf } from "./pieces.js";
import { request } from "./requests.js";
import { cameraTab, watchCamera } from "./tab-camera.js";
import { gameTab } from "./tab-game.js";
import { loadPast, pastTab } from "./tab-past.js";
import { playersTab } from "./tab-players.js";
import { rulesTab } from "./tab-rules.js";
import { loadProgress, sumsTab } from "./tab-sums.js";
import { pickedTurn } from "./turns.js";
import { t } from "./words.js";

const TABS = {
  keys: { title: t("KEYS"), content: keysTab },
  game: { title: t("GAME"), content: gameTab },
  players: { title: t("PLAYERS"), content: playersTab },
  rules: { title: t("RULES"), content: rulesTab },
  sums: { title: t("SUMS"), content: sumsTab, load: loadProgress },
  past: { title: t("HISTORY"), content: pastTab, load: loadPast },
  camera: { title: t("CAMERA"), content: cameraTab, load: watchCamera },
};
const STORED_MS = [1500, 8000]; // The disk is written after the state is sent, and may be slow.
const SAID_MS = { good: 3000, bad: 8000 };

/** All that a tab needs. `paired` is null until the table has said. */
const page = { state: null, paired: null, choices: null, past: null, editing: null, drafts: {} };
Object.assign(page, { ask, say, order, move, open, draw });
let saidTimer;
let storedTimers = [];

/** The table's answer, or null once the parent has been told what went wrong. */
async function ask(method, path, body, options) {
  const response = await request(method, path, body, options);
  if (response?.ok) return response;
  if (response?.status === 401) page.paired = false;
  const refusal = await response?.json().catch(() => null);
  const expected = response?.status === 401 && path === "choices";
  if (!expected) say("bad", refusal?.problem ?? t("NO_ANSWER"));
  draw();
  return null;
}

async function send(path, body, done, options) {
  const accepted = Boolean(await ask("POST", path, body, options));
  if (accepted) say("good", done);
  return accepted;
}

/**
 * A change to the game in sight. It is refused if it arrives in another, or in another round. One
 * that two phones must not both make is `fragile`: any card or correction before it stops it too.
 */
function order(path, body, done, { fragile } = {}) {
  const { game, round, undo } = page.state;
  const route = `${path}?${new URLSearchParams({ game: game ?? "", round })}`;
  return send(fragile ? `${route}&undo=${undo.id}` : route, body, done, { name: `${route} ${done}` });
}

/** `line` is a move as a record writes it. */
function move(line, done, options) {
  return order("move", { text: line }, done, options);
}

function say(kind, words) {
  const said = document.querySelector("#said");
  show(said, h(`p.${kind}`, { key: Math.random() }, words[0].toUpperCase() + words.slice(1)));
  clearTimeout(saidTimer);
  saidTimer = setTimeout(() => show(said), SAID_MS[kind]);
}

async function enter() {
  const answer = await ask("GET", "choices");
  page.tried = true;
  if (answer) Object.assign(page, { choices: await answer.json(), paired: true });
  arrive();
}

async function pair(code) {
  const paired = await send("pair", { text: code }, t("PAIRED"));
  if (paired) await enter();
  return paired;
}

async function unpair() {
  if (await send("unpair", {}, t("LOCKED"))) page.paired = false;
  draw();
}

const tabs = () => Object.keys(TABS).filter((name) => !["camera", "keys"].includes(name) || page.choices?.[name]);

/** The tab is in the address, so that Reload and Back keep to it. */
const tabInSight = () => tabs().find((name) => location.hash === `#${name}`) ?? tabs()[0];

function open(tab) {
  if (location.hash !== `#${tab}`) history.pushState(null, "", `#${tab}`);
  arrive();
}

function arrive() {
  if (page.paired) TABS[tabInSight()].load?.(page);
  draw();
}

/** What History and Sums say of the table's game, and of anyone's name. */
function summary({ game, phase, round, players, people, unfinished, season, sum, calling }) {
  const names = players.map(({ name }) => name);
  return JSON.stringify([game, phase, round, names, people, unfinished, season, sum, calling]);
}

function pairing() {
  const field = { "aria-label": t("PAIRING_CODE"), inputmode: "numeric", placeholder: "------" };
  return h(
    "section.panel.pairing",
    h("h3", t("PAIR_THIS_PHONE")),
    h("p", t("FIND_THE_CODE", { menu: h("b", t("MENU")), phone: h("b", t("PHONE")) })),
    h("p", t("TYPE_THE_CODE")),
    entry(field, t("PAIR"), pair),
    note(t("WATCHING_IS_OPEN")),
  );
}

function bar(state) {
  const { phase, paused, asking } = state;
  const who = {
    lobby: t("PLAYERS_IN", { count: state.players.length }),
    deal: t("DEALS", { name: named(state.dealer) }),
    play: asking
      ? t("ASKING", { name: named(nameAt(state, asking.seat)) })
      : t("TO_PLAY", { name: named(state.turn) }),
    over:
      state.winners.length > 1
        ? t("SHARE_THE_WIN", { names: namedTogether(state.winners) })
        : t("HAS_WON", { name: named(state.winner) }),
  }[phase];
  return h(
    "section.panel.bar",
    { class: asking && "asked" },
    h("output", { id: "total" }, phase === "play" ? signed(totalOf(state) ?? "?") : "\u2013"),
    h("p", h("b", paused ? t("PAUSED") : who), h("small", asking && !state.undo.what ? t("UNDO_IS_NOTHING") : roundWords(state))),
    undoButton(state),
    paused
      ? button(t("RESUME"), () => move("resume", t("PLAYING_ON")), { class: "main" })
      : button(t("PAUSE"), () => move("pause", t("PAUSED")), {
          disabled: phase === "lobby" || phase === "over",
        }),
  );
}

function undoButton({ phase, asking, undo }) {
  const what = undo?.what;
  const done = what ? t("TOOK_BACK", { what }) : asking ? t("PLAYED_NOTHING") : t("UNDONE");
  const take = () => move("undo", done, { fragile: true });
  const action = phase === "play" ? take : after(t("ASK_UNDO", { what }), take);
  return button([t("UNDO"), what && h("small", what)], action, {
    class: "undo",
    disabled: phase !== "play" && !what,
  });
}

/** The keypad of a table that has none. A tap waits for no answer, since the next card may be on its way. */
function keysTab({ state, choices }) {
  const press = (text) => () => void ask("POST", "key", { text });
  const mode = state.keypad;
  const legends = {
    cards: Object.fromEntries(choices.card_keys.map((key, place) => [key, state.cards[place]?.name ?? ""])),
    answer: { 10: "0" },
    menu: { Menu: t("KEY_NEXT"), Undo: t("BACK") },
  }[mode];
  const key = (name) => {
    const legend = legends[name] ?? name;
    const looks = [choices.card_keys.includes(name) && "face", legend.length < 4 && "number"];
    return button(signed(legend), press(name), { disabled: !legend, class: looks.filter(Boolean).join(" "), "data-repeats": mode !== "cards" || Boolean(state.calling) });
  };
  return panel(
    { cards: t("KEY_EACH_CARD"), answer: t("KEYS_ANSWER"), menu: t("KEYS_WORK_MENU") }[mode],
    h("div.keys", choices.keys.map(key)),
    mode === "menu" && button(t("KEY_CHOOSE"), press("hold Menu"), { class: "main" }),
  );
}

function draw() {
  const main = document.querySelector("main");
  if (page.paired === false) return show(main, pairing());
  if (!page.state) return;
  if (!page.paired) return show(main, page.tried && button(t("TRY_AGAIN"), enter, { class: "main" }));
  const current = tabInSight();
  const tab = (name) =>
    button(TABS[name].title, () => open(name), { "aria-current": name === current && "page" });
  show(
    main,
    bar(page.state),
    h("nav", tabs().map(tab)),
    h("div.tab", { key: current }, TABS[current].content(page)),
    button(t("LOCK"), unpair, { class: "plain" }),
  );
}

addEventListener("popstate", arrive);

let linked = false;
follow(
  (state) => {
    if (page.state && summary(state) !== summary(page.state)) {
      storedTimers.forEach(clearTimeout);
      storedTimers = STORED_MS.map((ms) => setTimeout(() => ["past", "sums"].includes(tabInSight()) && arrive(), ms));
    }
    page.state = state;
    if (!pickedTurn(page)) page.editing = null; // Or it would open again on that number's next card.
    draw();
  },
  (up) => {
    showLink(up);
    if (up && !linked) enter(); // The pairing may have run out meanwhile.
    linked = up;
  },
);
