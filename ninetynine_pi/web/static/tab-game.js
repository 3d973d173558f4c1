// Corrections: making the referee agree with the table.

import { after, button, choice, entry, note, offer, panel } from "./controls.js";
import { h } from "./draw.js";
import { DIRECTIONS, badge, limitOf, nameAt, named, playerCalled, seatsInUse } from "./pieces.js";
import { newGame, unfinished } from "./resume.js";
import { lastTurns } from "./turns.js";
import { t } from "./words.js";

const numbers = (list) => list.map((number) => [number, number]);
const allowed = (state, seat) => state.may.find((each) => each.seat === seat);

export function gameTab(page) {
  const { state } = page;
  if (state.phase === "lobby") {
    const empty = panel(t("NO_GAME"), note(t("SET_UP_NOW")));
    return [empty, unfinished(page), state.stage && newGame(page)];
  }
  const over = state.phase === "over";
  return [
    h("div.stack", state.phase === "play" && [lastTurns(page), round(page)]),
    h("div.stack", !over && state.players.map((each) => player(page, each))),
    h("div.stack", !over && newcomers(page)),
    h("div.stack", unfinished(page)),
    newGame(page),
  ];
}

function round({ state, move }) {
  const playing = state.players.filter(({ seat }) => allowed(state, seat).cards.length);
  const [min, max] = [state.rules.floor === "zero" ? 0 : null, limitOf(state)];
  const total = { "aria-label": t("NEW_TOTAL"), type: "number", min, max, placeholder: t("RIGHT_TOTAL") };
  return panel(
    t("PUT_RIGHT"),
    entry(total, t("SET_TOTAL"), (text) => move(`set total ${text}`, t("TOTAL_IS", { total: text }))),
    choice(
      t("TURN"),
      playing.map(({ seat, name }) => [seat, name]),
      playerCalled(state, state.turn).seat,
      (seat) => move(`set turn seat ${seat}`, t("TO_PLAY", { name: nameAt(state, Number(seat)) })),
    ),
    choice(t("DIRECTION"), Object.entries(DIRECTIONS), state.direction, (way) =>
      move(`set direction ${way}`, DIRECTIONS[way]),
    ),
  );
}

function player(page, { seat, name, cards, chips, out }) {
  const { state, move } = page;
  const may = allowed(state, seat);
  const holding = may.cards.length > 0;
  const winners = may.winners_without.map((each) => nameAt(state, each)).join(", ");
  const question = winners ? t("ASK_LEAVE_AND_END", { name, winners }) : t("ASK_LEAVE", { name });
  const pardon = () => move(`pardon seat ${seat}`, t("TAKES_A_CARD", { name }), { fragile: true });
  const leave = () => move(`leave seat ${seat}`, t("HAS_LEFT", { name }));
  const stacks = numbers(may.chips);
  return h(
    "section.panel.player",
    { key: seat, "aria-label": name },
    h("h3", badge(state, seat), named(name)),
    holding &&
      choice(t("CARDS"), numbers(may.cards), cards, (number) =>
        move(`set hand seat ${seat} ${number}`, t("HAS_CARDS", { name, count: number })),
      ),
    choice(t("CHIPS"), out ? [["out", t("OUT")], ...stacks] : stacks, out ? "out" : chips, (number) =>
      move(`set chips seat ${seat} ${number}`, t("HAS_CHIPS", { name, count: number })),
    ),
    holding && offer(page, t("PARDON"), pardon, may.why_no_pardon),
    !out && button(t("LEAVE_GAME"), after(question, leave)),
  );
}

function newcomers({ state, move }) {
  const free = seatsInUse(state, 1).filter(
    ({ seat }) => !state.players.some((each) => each.seat === seat && !each.out),
  );
  if (!free.length) return null;
  if (state.phase === "play") return panel(t("LET_JOIN"), note(t("BETWEEN_ROUNDS")));
  const join = ({ seat, name }) =>
    button([badge(state, seat), named(name)], () => move(`join ${name} ${seat}`, t("IS_IN", { name })));
  return panel(t("LET_JOIN"), h("div.pair", free.map(join)));
}
