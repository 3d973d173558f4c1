// The last few turns as who played what, and putting one of them right.

import { button, note, panel } from "./controls.js";
import { h } from "./draw.js";
import { badge, nameAt, named, signed } from "./pieces.js";
import { t } from "./words.js";

/** Numbers begin again with each round, so a turn that was picked must not outlive its own. */
const roundOf = (state) => `${state.game} ${state.round}`;

const identity = (state, { number, seat, card }) => JSON.stringify([roundOf(state), number, seat, card]);

/** The turn that `page.editing` names, while it is one of the last few and nobody has changed it. */
export function pickedTurn({ state, editing }) {
  return state.turns.find((turn) => identity(state, turn) === editing?.turn);
}

/** The editor takes the list's place, so that play going on moves nothing under a finger. */
export function lastTurns(page) {
  const { state } = page;
  const picked = pickedTurn(page);
  if (picked) return editor(page, picked);
  return panel(
    t("LAST_TURNS"),
    state.asking && question(state),
    h("ol.turns", [...state.turns].reverse().map((turn) => row(page, turn))),
    !state.asking && note(state.turns.length ? t("TAP_A_TURN") : t("NO_TURNS")),
  );
}

function question(state) {
  const name = named(nameAt(state, state.asking.seat));
  const listed = state.turns.some((turn) => !turn.card);
  return h("p.asking", t("CARD_MISSED", { name }), listed && [" ", t("HOW_TO_ANSWER")]);
}

function edit(page, editing) {
  page.editing = editing;
  page.draw();
}

function row(page, turn) {
  const { state } = page;
  const { number, seat, card } = turn;
  const name = nameAt(state, seat);
  return h(
    "li",
    { key: number },
    button(
      [
        h("small", t("TURN_NUMBER", { number })),
        badge(state, seat),
        named(name),
        h("b.face", { class: !card && "unread" }, card ? played(state, card) : "?"),
      ],
      () => edit(page, { turn: identity(state, turn), inserting: false }),
      { "aria-label": story(state, turn, name) },
    ),
  );
}

function editor(page, turn) {
  const { state, editing, order } = page;
  const { number } = turn;
  const { inserting } = editing;
  const opening = isOpening(state, turn);

  async function send(change, done) {
    if (await order("turn", { text: `${number} ${change}` }, done, { fragile: true })) edit(page, null);
  }
  const pick = (card) =>
    inserting
      ? send(`insert ${card}`, t("TURN_INSERTED", { number }))
      : send(`change ${card}`, t("TURN_CHANGED", { number }));
  const mode = (words, wanted) =>
    button(words, () => edit(page, { ...editing, inserting: wanted }), {
      "aria-pressed": String(inserting === wanted),
    });
  const remove = () => send("remove", t("TURN_REMOVED", { number }));
  return h(
    "section.panel.editor",
    { key: number },
    h("h3", badge(state, turn.seat), h("span", story(state, turn, named(nameAt(state, turn.seat))))),
    opening
      ? note(t("OPENING_ONLY_CHANGES"))
      : h("div.pair.modes", mode(t("CHANGE"), false), mode(t("INSERT"), true)),
    h("p", inserting ? t("INSERT_WHAT", { number }) : t("CHANGE_TO", { number })),
    h(
      "div.faces",
      state.cards.map(({ name, values }) =>
        values.map((value) =>
          button(played(state, { name, value }), () => pick(values.length > 1 ? `${name} ${value}` : name), {
            class: "face",
          }),
        ),
      ),
    ),
    h(
      "div.pair",
      button(t("CANCEL"), () => edit(page, null)),
      !opening && button(t("REMOVE_TURN", { number }), remove),
    ),
  );
}

/** Without an opening card, the first turn is never the dealer's. */
const isOpening = (state, { number, seat }) => number === 1 && nameAt(state, seat) === state.dealer;

function story(state, turn, name) {
  const { number } = turn;
  if (!turn.card) return t("TURN_UNREAD", { number, name });
  const card = played(state, turn.card);
  return isOpening(state, turn)
    ? t("TURN_OPENED", { number, name, card })
    : t("TURN_PLAYED", { number, name, card });
}

/** A card's value is told only where its player had a choice. */
function played(state, { name, value }) {
  const chosen = state.cards.find((card) => card.name === name)?.values.length > 1;
  return chosen ? t("CARD_AS", { card: signed(name), value: signed(value) }) : signed(name);
}
