// @ts-nocheck
// What both pages say and draw about a state.

import { h } from "./draw.js";
import { t } from "./words.js";

export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
export const signed = (number) => String(number).replace("-", "\u2212");

export const playerAt = (state, seat) => state.players.find((player) => player.seat === seat);
export const playerCalled = (state, name) => state.players.find((player) => player.name === name);
export const nameAt = (state, seat) => playerAt(state, seat)?.name ?? t("SEAT", { seat });
export const colourOf = (state, seat) => state.seats.find((each) => each.seat === seat)?.colour;

/** At the table's page, only those that were set up. */
export const seatsInUse = (state, more = 0) => state.seats.slice(0, state.seats_in_use + more);

export const limitOf = (state) => Number(state.rules.limit);

/** Null while it is hidden, or a card that it depends on is not known. */
export const totalOf = (state) => (state.asking ? null : state.total);

/** Isolated, so that a name written right to left does not reorder the words around it. */
export const named = (name) => h("bdi.name", name);
export const namedAll = (names) => names.map((name, index) => (index < names.length - 1 ? [h("span.listed", named(name), ","), " "] : named(name)));

/** Two or more, as the subject of a sentence. */
export const namedTogether = (names) => t("AND", { others: namedAll(names.slice(0, -1)), last: named(names.at(-1)) });

/** A seat's colour never comes without its number. */
export function badge(state, seat) {
  const colour = colourOf(state, seat);
  return h("span.badge", { "data-colour": colour, title: t("SEAT_AND_COLOUR", { seat, colour }) }, seat);
}

export function roundWords(state) {
  if (state.phase === "lobby") return t("WHO_IS_PLAYING");
  if (state.phase === "over") return t("AFTER_ROUNDS", { count: state.round });
  const [round, rounds] = [state.round, Number(state.rules.rounds)];
  if (rounds && round > rounds) return t("TIE_BREAK");
  return rounds ? t("ROUND_OF", { round, rounds }) : t("ROUND", { round });
}

export const DIRECTIONS = { left: t("CLOCKWISE"), right: t("ANTICLOCKWISE") };

export function showLink(up) {
  document.body.classList.toggle("lost", !up);
}
