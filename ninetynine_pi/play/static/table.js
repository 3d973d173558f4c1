// The table: the box in the middle, and a big button for each seat round the edge.

import { h, show } from "/static/draw.js";
import { named, range, signed } from "/static/pieces.js";
import { makeSwitch } from "/static/switches.js";
import { t } from "/static/words.js";
import { down, label } from "./keys.js";
import { hasPicture, picture } from "./pictures.js";

/** A tablet lies among the players, so each seat faces outwards. A laptop faces one way. */
export const BY_TOUCH = matchMedia("(pointer: coarse)").matches;

// By the number of seats: how many are on each side, clockwise from a short one.
const SHARES = {
  2: [1, 0, 1, 0],
  3: [1, 0, 1, 1],
  4: [1, 1, 1, 1],
  5: [1, 2, 1, 1],
  6: [1, 2, 1, 2],
  7: [1, 3, 1, 2],
  8: [1, 3, 1, 3],
  9: [2, 3, 1, 3],
  10: [2, 3, 2, 3],
};
// Widths and heights in em, as table.css has them.
const BOXES = { wide: [62, 26], tall: [33, 46] };
const FACES = BY_TOUCH ? { wide: [20.5, 9.2], tall: [12.5, 16.5] } : { wide: [25, 9.2], tall: [12.5, 19] };
const THINNEST_SEAT = 0.18; // Of the window's shorter side.
const THINNEST_OF_TWO = 0.3;
const NARROWEST_UPRIGHT = 0.14; // Of the window's width, for a name that is not turned sideways.
const MOAT = BY_TOUCH ? 0.022 : 0.006; // Round the box, so that a slap on a button misses the keys.
const NEARLY_AS_LARGE = 0.85;
const LARGEST_FACE_PX = 26;
const MOST_DRAWN = 6; // Cards or chips. More are given as a number.

const byId = (id) => document.getElementById(id);
const pads = new Map();
const keys = new Map();
let arranged;

function switchIn(map, id, className, send) {
  if (!map.has(id)) {
    const element = Object.assign(document.createElement("div"), { className });
    element.setAttribute("role", "button");
    makeSwitch(element, send);
    map.set(id, element);
  }
  return map.get(id);
}

/** Each of these shapes with the font size at which it fills this much room, largest first. */
function fits(shapes, width, height) {
  return Object.entries(shapes)
    .map(([shape, [wide, high]]) => ({ shape, size: Math.min(width / wide, height / high) }))
    .sort((one, other) => other.size - one.size);
}

function reshape(element, { shape, size }, largest = Infinity) {
  element.dataset.shape = shape;
  element.style.fontSize = `${Math.min(largest, size)}px`;
}

function arrange(count) {
  const table = byId("table");
  const { clientWidth: width, clientHeight: height } = table;
  if (arranged === `${count} ${width} ${height}`) return;
  arranged = `${count} ${width} ${height}`;

  const sides = width >= height ? ["left", "top", "right", "bottom"] : ["bottom", "left", "top", "right"];
  const shown = range(1, count).map((seat) => pads.get(seat));
  const unplaced = [...shown];
  const thinnest = (count > 2 ? THINNEST_SEAT : THINNEST_OF_TWO) * Math.min(width, height);
  const room = {};
  sides.forEach((side, index) => {
    document.querySelector(`.side.${side}`).replaceChildren(...unplaced.splice(0, SHARES[count][index]));
    const upright = !BY_TOUCH && ["left", "right"].includes(side);
    room[side] = SHARES[count][index] ? Math.max(thinnest, upright ? NARROWEST_UPRIGHT * width : 0) : 0;
  });
  const moat = MOAT * Math.min(width, height);
  byId("box").style.margin = `${moat}px`;
  const spare = 2 * moat + 8; // With the table's own padding.
  const left = [width - room.left - room.right, height - room.top - room.bottom];
  const boxes = fits(BOXES, ...left.map((length) => Math.max(1, length - spare)));
  const tracks = (one, other) => (one || other ? `${one && "1fr"} auto ${other && "1fr"}` : "0 1fr 0");
  table.style.gridTemplate = `${tracks(room.top, room.bottom)} / ${tracks(room.left, room.right)}`;

  // The box's shape, and which sides get the corners, are those that make the smallest button largest.
  const tryOut = ({ box, corners }) => {
    reshape(byId("box"), box);
    table.dataset.corners = corners;
    return Math.min(...shown.map((pad) => pad.clientWidth * pad.clientHeight));
  };
  const plans = boxes
    .filter(({ size }) => size >= NEARLY_AS_LARGE * boxes[0].size)
    .flatMap((box) => ["rows", "columns"].map((corners) => ({ box, corners })));
  const smallest = plans.map(tryOut);
  tryOut(plans[smallest.indexOf(Math.max(...smallest))]);

  for (const pad of shown) {
    const size = [pad.clientWidth, pad.clientHeight];
    if (BY_TOUCH && pad.matches(".left > *, .right > *")) size.reverse();
    const face = fits(FACES, ...size)[0];
    reshape(pad, face, LARGEST_FACE_PX);
    const spare = size[0] / Math.min(face.size, LARGEST_FACE_PX) - FACES[face.shape][0];
    pad.style.setProperty("--spare", spare); // In em, for a long name.
  }
}

function pile(kind, count, ghosts = 0) {
  if (count > MOST_DRAWN) return h("span.pile", h(`i.${kind}`), `\u00d7${count}`);
  return h(
    "span.pile",
    range(1, count).map(() => h(`i.${kind}`)),
    range(1, Math.min(ghosts, MOST_DRAWN - count)).map(() => h(`i.${kind}.ghost`)),
  );
}

/** What the disc in the middle of a button shows, and the word that goes with it. */
function sign(seat, scene) {
  if (seat.winner) return [picture("star"), t("WINNER")];
  if (seat.owed) return [picture("draw"), t("DRAW")];
  if (seat.asked) return [h("b", "?"), t("WHAT_CARD")];
  if (seat.turn) return [h("b", signed(scene.total ?? "?")), t("YOUR_GO")];
  if (scene.lobby) return seat.playing ? [picture("tick"), t("YOU_ARE_IN")] : [picture("press"), t("JOIN")];
  if (seat.playing && seat.lit && !seat.cards) return [picture("press"), t("DEALER")];
  return [h("b.quiet", seat.seat), seat.chips === 0 && !seat.playing && t("OUT")];
}

function drawSeat(seat, page) {
  const { scene } = page;
  const send = (isDown, stamp) => page.work("button", stamp, seat.seat, isDown);
  const pad = switchIn(pads, seat.seat, "pad", send);
  const [disc, word] = sign(seat, scene);
  const state = seat.owed || seat.asked ? "wanted" : seat.lit && !scene.lobby ? "lit" : seat.playing ? "in" : "free";
  Object.assign(pad.dataset, { seat: seat.seat, colour: seat.colour, state });
  pad.classList.toggle("keyed", down.has(seat.code));
  pad.setAttribute("aria-label", t("SEATS_BUTTON", { seat: seat.seat, colour: seat.colour }));
  show(
    pad,
    h(
      "div.face",
      !BY_TOUCH && h("kbd", { class: label(seat.code).length > 1 && "long" }, label(seat.code)),
      h("div.disc", disc),
      h(
        "div.about",
        named(seat.name),
        h("strong", word || "\u00a0"),
        !scene.lobby && h("div.piles", pile("card", seat.cards, seat.owed), pile("chip", seat.chips ?? 0)),
      ),
    ),
  );
}

function drawKey({ key, code, name, look, does }, page) {
  const element = switchIn(keys, key, "key", (isDown, stamp) => page.work("key", stamp, key, isDown));
  if (!element.isConnected) byId("keypad").append(element);
  Object.assign(element.dataset, { key, look: name ? look : "none" });
  const drawn = name.length > 3 && hasPicture(look);
  const obvious = signed(does.replace("+", "")) === signed(name) || does.endsWith(` ${name}`);
  const plain = drawn || (obvious && look !== "number");
  show(
    element,
    drawn && picture(look),
    h(name.length > 3 ? "small" : "b", signed(name)),
    !plain && does && h("small", signed(does)),
    !BY_TOUCH && name && label(code) !== name && h("kbd", label(code)),
  );
}

/** `trouble` is why the buttons are not working here, if they are not. */
export function drawTable(page, trouble) {
  const { scene } = page;
  const table = byId("table");
  Object.assign(table.dataset, { keypad: scene.keypad, trouble: trouble ?? "", lobby: scene.lobby, touch: BY_TOUCH });
  for (const seat of scene.seats) drawSeat(seat, page);
  for (const key of scene.keys) drawKey(key, page);
  arrange(scene.seats.length);
  show(byId("advice"), scene.advice);
  show(byId("home"), picture("home"));
  const words = { elsewhere: t("BUTTONS_ELSEWHERE"), blurred: t("KEYS_ELSEWHERE") }[trouble];
  show(byId("cover"), words && [h("p", words), h("button.big", { onclick: page.playHere }, t("PLAY_HERE"))]);
}
