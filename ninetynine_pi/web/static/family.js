// The family's list: picking from it for a seat, and renaming or deleting someone on it.

import { after, choice, entry, note, offer, panel } from "./controls.js";
import { h } from "./draw.js";
import { named } from "./pieces.js";
import { gameIsOn } from "./resume.js";
import { t } from "./words.js";

const PATIENCE_MS = 300000; // Each of their games is written again.

const folded = (name) => name.normalize("NFKC").toLowerCase();

/** Someone who has another seat would lose it, so that is asked first. They keep their spelling. */
export async function seatSomeone({ state, move }, seat, typed) {
  const from = state.seats.find(
    (each) => each.seat !== seat && each.name !== each.colour && folded(each.name) === folded(typed),
  );
  const name = (from ?? state.people.find((each) => folded(each.name) === folded(typed)))?.name ?? typed;
  const movable = from && !gameIsOn(state); // In a game the table refuses, and says why.
  if (movable && !confirm(t("ASK_MOVE", { name, from: from.seat, seat }))) return false;
  const done = state.phase === "over" ? t("SEATED_NEXT", { name, seat }) : t("SEATED", { name, seat });
  return move(`set name seat ${seat}, ${name}`, done);
}

export function sitter(page, { seat, name, colour, person }) {
  const { state } = page;
  if (!state.people.length) return null;
  const options = [[colour, t("A_GUEST")], ...state.people.map((each) => [each.name, each.name])];
  const now = state.people.some((each) => each.id === person && each.name === name) ? name : colour;
  const sit = (picked) => seatSomeone(page, seat, picked);
  return h("div.sitter", choice(t("WHO"), options, now, sit, { "aria-label": t("WHO_HAS_SEAT", { seat }) }));
}

export function family(page) {
  const { people } = page.state;
  if (!people.length) return null;
  return panel(
    t("FAMILY"),
    note(t("FAMILY_IS")),
    people.map((each) => person(page, each)),
  );
}

function person(page, { id, name }) {
  const { ask, say } = page;
  const whyNot = page.state.why_no_change[id];
  async function change(method, body, done) {
    say("good", t("CHANGING_GAMES"));
    const accepted = Boolean(await ask(method, `people/${id}`, body, { waitMs: PATIENCE_MS }));
    if (accepted) say("good", done);
    return accepted;
  }
  const field = { "aria-label": t("NEW_NAME_FOR", { name }), dir: "auto", value: name };
  const forget = () => change("DELETE", undefined, t("IS_DELETED", { name }));
  return h(
    "div.person",
    { key: id },
    whyNot
      ? h("div.entry", h("p", named(name)), offer(page, t("RENAME"), null, whyNot))
      : entry(field, t("RENAME"), (text) => change("POST", { text }, t("SAVED"))),
    offer(page, t("DELETE"), after(t("ASK_DELETE_PERSON", { name }), forget), whyNot, {
      "aria-label": t("DELETE_PERSON", { name }),
    }),
  );
}
