// A big button for each seat, round the edge of the page.

import { h, show } from "/static/draw.js";
import { named, range, signed } from "/static/pieces.js";
import { t } from "/static/words.js";
import { down, label } from "./keyboard.js";
import { BY_TOUCH, byId } from "./page.js";
import { picture } from "./pictures.js";
import { asSwitch } from "./switches.js";

/** @import { Scene, Seat } from "scene" */

/** @type {Record<number, number[]>} By the number of seats: how many are on each side, clockwise from a short one. */
const SHARES = {
  1: [1, 0, 0, 0],
  2: [1, 0, 1, 0],
  3: [1, 1, 1, 0],
  4: [1, 1, 1, 1],
  5: [1, 2, 1, 1],
  6: [1, 2, 1, 2],
  7: [1, 3, 1, 2],
  8: [1, 3, 1, 3],
  9: [2, 3, 1, 3],
  10: [2, 3, 2, 3],
};
const PHONE_PX = 560; // A screen that is narrower has seats only on its two short sides.
const THICKNESS = { phone: 0.11, short: 0.14, long: 0.17 }; // Of the window's length across that side.
// Widths and heights in em, as seats.css has them.
const FACES = BY_TOUCH ? { wide: [19, 8], tall: [11.5, 15] } : { wide: [23.5, 8], tall: [11.5, 18.5] };
const LARGEST_FACE_PX = 24;
const SMALL_FACE_PX = 11;
const MOST_DRAWN = 6; // Cards or chips. More are given as a number.

let arranged = "";

/** @type {(kind: string, count: number, owed?: number) => unknown} */
function pile(kind, count, owed = 0) {
  if (count > MOST_DRAWN) return h("span.pile", h(`i.${kind}`), `\u00d7${count}`);
  return h(
    "span.pile",
    range(1, count).map(() => h(`i.${kind}`)),
    range(1, Math.min(owed, MOST_DRAWN - count)).map(() => h(`i.${kind}.owed`)),
  );
}

/** @type {(seat: Seat, scene: Scene) => [unknown, string]} What a button's disc shows, and its words. */
function sign({ sign, standing, seat, computer }, scene) {
  if (sign === "winner") return [picture("star"), t("WINNER")];
  if (sign === "draw") return [picture("draw"), t("DRAW")];
  if (sign === "asked") return [h("b", "?"), t("WHAT_CARD")];
  if (sign === "call") return [h("b", "?"), t("CALL_IT")];
  if (standing === "free") return [picture("press"), t("JOIN")];
  const plain = computer ? picture("robot") : h("b.quiet", seat);
  if (sign === "turn") return computer ? [plain, t("ITS_GO")] : [h("b", signed(scene.total ?? "?")), t("YOUR_GO")];
  if (sign === "dealer") return [computer ? plain : picture("press"), t("DEALER")];
  if (standing === "in") return [plain, computer ? t("THE_COMPUTER") : ""];
  return [plain, standing === "out" ? t("OUT") : t("IN_NEXT_ROUND")];
}

/** @type {(seat: Seat, scene: Scene) => unknown} */
function pad(seat, scene) {
  const { name, colour, hint, cards, owed, chips, standing } = seat;
  const [disc, words] = sign(seat, scene);
  const holds = chips + cards > 0 && [t("CARD_COUNT", { count: cards }), t("CHIP_COUNT", { count: chips })];
  const said = [name, t("SEATS_BUTTON", { seat: seat.seat, colour }), words, holds, seat.why_short];
  return h(
    "button.pad",
    {
      ...asSwitch(seat.seat),
      key: seat.seat,
      class: down.has(hint) && "keyed",
      "data-repeats": true,
      "data-seat": seat.seat,
      "data-colour": colour,
      "data-sign": seat.sign,
      "data-standing": standing,
      "aria-label": said.flat().filter(Boolean).join(". "),
    },
    h(
      "span.face",
      !BY_TOUCH && !seat.computer && h("kbd", { class: label(hint).length > 1 && "long" }, label(hint)),
      h("span.disc", disc),
      h(
        "span.about",
        named(name),
        h("strong", words || "\u00a0"),
        h("span.piles", pile("held", cards, owed), pile("chip", chips)),
      ),
    ),
    seat.why_short && h("span.why", h("span", seat.why_short)),
  );
}

/**
 * Scales each face to its button. A tablet lies among the players, so there each faces outwards.
 * @param {HTMLElement[]} pads
 * @param {boolean} outwards
 */
function fitFaces(pads, outwards) {
  for (const each of pads) {
    const size = [each.clientWidth, each.clientHeight];
    const [width, height] = outwards && each.matches("#left > *, #right > *") ? size.reverse() : size;
    const [best] = Object.entries(FACES)
      .map(([shape, [wide, high]]) => ({ shape, wide, em: Math.min(width / wide, height / high) }))
      .sort((one, other) => other.em - one.em);
    const em = Math.min(best.em, LARGEST_FACE_PX);
    each.dataset.shape = best.shape;
    each.dataset.small = String(em < SMALL_FACE_PX);
    each.style.cssText = `font-size: ${em}px; --spare: ${width / em - best.wide}; --wide: ${width}px; --high: ${height}px`;
  }
}

/** @param {import("./page.js").Page} page */
export function drawSeats({ scene }) {
  const table = byId("table");
  const { clientWidth: width, clientHeight: height } = table;
  const count = scene.seats.length;
  const onAPhone = Math.min(width, height) < PHONE_PX;
  const shares = onAPhone ? [Math.ceil(count / 2), 0, Math.floor(count / 2), 0] : SHARES[count];
  const sides = width >= height ? ["left", "top", "right", "bottom"] : ["bottom", "left", "top", "right"];
  const unplaced = scene.seats.map((seat) => pad(seat, scene));
  for (const [index, side] of sides.entries()) show(byId(side), unplaced.splice(0, shares[index]));

  const arrangement = `${scene.seats.map(({ seat }) => seat)} ${width} ${height}`;
  if (arranged === arrangement) return;
  arranged = arrangement;
  for (const [index, side] of sides.entries()) {
    const share = onAPhone ? THICKNESS.phone : index % 2 ? THICKNESS.long : THICKNESS.short;
    const across = side === "left" || side === "right" ? width : height;
    table.style.setProperty(`--${side}`, `${shares[index] ? share * across : 0}px`);
  }
  // The corners go to the sides that make the smallest button largest.
  const pads = /** @type {HTMLElement[]} */ ([...table.querySelectorAll(".pad")]);
  const [rows, columns] = ["rows", "columns"].map((corners) => {
    table.dataset.corners = corners;
    return Math.min(...pads.map((each) => each.clientWidth * each.clientHeight));
  });
  table.dataset.corners = rows > columns ? "rows" : "columns";
  const outwards = BY_TOUCH && !scene.virtual;
  table.dataset.outwards = String(outwards);
  fitFaces(pads, outwards);
}
