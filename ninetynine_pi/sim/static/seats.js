// The seats, each of which is one big button, and the list that says who plays at them.

import { h, show } from "/static/draw.js";
import { named, range } from "/static/pieces.js";
import { makeSwitch } from "/static/switches.js";
import { t } from "/static/words.js";
import { SEAT_KEYS } from "./keys.js";

const ROLES = { person: t("A_PERSON"), computer: t("THE_COMPUTER"), empty: t("NOBODY") };
const MOST_DRAWN = 5; // Cards or chips. More are given as a number.

function pile(kind, count, owed = 0) {
  if (count + owed > MOST_DRAWN) return h("span.pile", h(`i.${kind}`), `\u00d7${count}`);
  const some = (number, look) => range(1, number).map(() => h(`i.${look}`));
  return h("span.pile", some(count, kind), some(owed, `${kind}.owed`));
}

/** Who sits there, and the key of a person's button. */
function tag({ seat, role, out, owed }, people) {
  if (out) return t("OUT");
  if (role !== "person") return role === "computer" ? ROLES.computer : t("FREE_SEAT");
  const key = h("kbd", seat === people[0].seat ? t("SPACE") : SEAT_KEYS[seat - 1]);
  return [owed ? t("DRAW") : people.length === 1 && t("YOU"), key];
}

function drawSeat(shown, page) {
  const { seat, colour, role, turn, out, owed } = shown;
  if (!page.seats.has(seat)) {
    const element = Object.assign(document.createElement("button"), { className: "seat" });
    element.setAttribute("aria-label", t("SEATS_BUTTON", { seat, colour }));
    page.seats.set(seat, { element, work: makeSwitch(element, (down) => page.send("button", seat, down)) });
  }
  const { element } = page.seats.get(seat);
  Object.assign(element.dataset, { seat, colour, role, turn, out, owed: owed > 0 });
  const piles = !page.scene.lobby && !out && [pile("held", shown.cards, owed), pile("chip", shown.chips ?? 0)];
  const about = h("span.about", named(shown.name), h("span.tag", tag(shown, page.people)), h("span.piles", piles));
  show(element, h("span.face", h("span.arcade", seat), about));
  return element;
}

/** Half on each side, clockwise. In a game, the empty ones make room. */
export function drawSeats(page) {
  const { seats, lobby } = page.scene;
  const elements = seats.filter(({ role }) => lobby || role !== "empty").map((seat) => drawSeat(seat, page));
  const near = elements.splice(0, Math.ceil(elements.length / 2));
  for (const [id, wanted] of Object.entries({ near, far: elements })) {
    const side = document.getElementById(id);
    const same = side.children.length === wanted.length && wanted.every((each, place) => each === side.children[place]);
    if (!same) side.replaceChildren(...wanted); // Moving one would let go of it.
  }
}

export function roleList({ scene, send }) {
  const choice = ({ seat, role }, each) =>
    h("button", { "aria-pressed": String(each === role), onclick: () => send("seat", seat, each) }, ROLES[each]);
  return scene.seats
    .filter(({ roles }) => roles.length)
    .map((seat) =>
      h(
        "li",
        { "data-colour": seat.colour },
        h("span.badge", seat.seat),
        named(seat.name),
        h("span.choices", { role: "group", "aria-label": seat.name }, seat.roles.map((each) => choice(seat, each))),
      ),
    );
}
