// One row for each player: seat, name, hand and chips.

import { h } from "./draw.js";
import { badge, colourOf, named, range } from "./pieces.js";
import { t } from "./words.js";

const MOST_CHIPS_DRAWN = 6;
const MOST_PIECES = 7; // More cards and chips than this would crowd out a name.

export function players(state) {
  // Every row has room for the biggest hand and stack, so that the columns line up.
  const most = (count) => Math.max(...state.players.map(count));
  const room = { hand: most((each) => each.cards + each.owed), chips: most((each) => each.of) };
  room.tight = room.hand + room.chips > MOST_PIECES;
  return h(
    "ol.players",
    { class: `${state.players.length > 6 ? "many" : ""} ${room.tight ? "tight" : ""}`, "aria-label": t("PLAYERS") },
    state.players.map((player) => row(state, player, room)),
  );
}

function row(state, player, room) {
  const asked = state.asking ?? state.sum;
  const current = asked
    ? player.seat === asked.seat
    : state.winners.includes(player.name) || player.name === (state.turn ?? state.dealer);
  const words = standing(state, player);
  return h(
    "li",
    {
      key: player.seat,
      class: player.out && "out",
      "aria-current": current && "true",
      "data-colour": colourOf(state, player.seat),
    },
    badge(state, player.seat),
    h("span.who", named(player.name), words && h("small", words)),
    state.phase === "play" && !player.out && hand(player, room.hand),
    !player.out && chips(player, room),
  );
}

function standing(state, player) {
  if (player.out) return t("OUT");
  if (state.winners.includes(player.name)) return t("WINNER");
  const lastChance = !Number(state.rules.rounds) && player.chips === 1 && player.of > 1;
  return [
    player.owed > 0 && t("DRAW"),
    state.phase === "deal" && player.name === state.dealer && t("DEALER"),
    state.phase === "play" && player.cards + player.owed === 0 && t("NO_CARDS"),
    lastChance && t("LAST_CHANCE"),
    state.tied.length > 1 && state.tied.includes(player.seat) && t("TIED_FIRST"),
  ]
    .filter(Boolean)
    .join(" \u00b7 ");
}

function hand({ cards, owed }, room) {
  const label = owed ? t("CARDS_AND_OWED", { count: cards, owed }) : t("CARD_COUNT", { count: cards });
  return h(
    "span.hand",
    { role: "img", "aria-label": label },
    places(room, cards + owed, cards, "owed"),
  );
}

function chips({ chips, of }, room) {
  const counted = room.tight || room.chips > MOST_CHIPS_DRAWN;
  return h(
    "span.chips",
    { role: "img", "aria-label": t("CHIPS_LEFT", { chips, count: of }) },
    counted ? [h("i"), `\u00d7${chips}`] : places(room.chips, of, chips, "spent"),
  );
}

function places(room, used, full, hollow) {
  const kind = (place) => (place > used ? "blank" : place > full && hollow);
  return range(1, room).map((place) => h("i", { class: kind(place) }));
}
