// Playing cards.

import { h } from "/static/draw.js";
import { range } from "/static/pieces.js";
import { CARD_KEYS } from "./keys.js";

const SIGNS = { reverse: "\u21c4", pass: "\u2794" };

export function cardFace(tag, { name, look, does }, props = {}, ...more) {
  const word = name.length > 3;
  const sign = word && SIGNS[look];
  const plain = sign || does.replace("+", "") === name;
  return h(
    `${tag}.card`,
    { "data-look": look, ...props },
    sign && h("i", sign),
    h("b", { class: word && "long" }, name),
    !plain && h("small", does),
    more,
  );
}

/** With a gap for each card that is owed. */
export function handOfCards({ cards, playable }, owed, lay) {
  const faces = cards.map((card, index) => {
    const props = { "aria-label": `${card.name}, ${card.does}`, disabled: !playable, onclick: () => lay(card.code) };
    return cardFace("button", card, props, playable && h("kbd", CARD_KEYS[index]));
  });
  return h("div.hand", faces, !playable && range(1, owed).map(() => h("div.card.gap")));
}
