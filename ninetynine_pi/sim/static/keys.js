// The keyboard. Keys go by their places, which are named as on a US keyboard.

export const CARD_KEYS = "ASDFG";
export const SEAT_KEYS = "QWERTYUIOP";
const PAD_KEYS = { Digit0: "10", Minus: "-10", NumpadSubtract: "-10", KeyM: "Menu", Backspace: "Undo" };

const placeIn = (letters, code) => [...letters].findIndex((letter) => code === `Key${letter}`);

export function listenToKeys(page) {
  const held = new Map();

  /** Space is always the first person's button, whoever is owed a card. */
  function switchFor({ code, shiftKey }) {
    if (shiftKey && code.startsWith("Digit")) return code === "Digit8" ? page.keys.get("99") : undefined;
    if (code === "Space") return page.seats.get(page.people[0]?.seat ?? 1);
    const digit = code.replace(/^Numpad(?=\d)/, "Digit");
    return page.keys.get(PAD_KEYS[digit] ?? digit.replace("Digit", "")) ?? page.seats.get(placeIn(SEAT_KEYS, code) + 1);
  }

  addEventListener("keydown", (event) => {
    const { code, key, repeat } = event;
    if (!page.scene || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const target = held.get(code) ?? switchFor(event);
    if (target) {
      event.preventDefault();
      held.set(code, target);
      target.work(true);
    } else if (key === "Enter" && event.target === document.body) {
      if (!repeat && page.scene.actions.length === 1) page.send("do", page.scene.actions[0].action);
    } else if (!repeat) {
      document.querySelectorAll(".hand button")[placeIn(CARD_KEYS, code)]?.click();
    }
  });

  addEventListener("keyup", (event) => {
    if (!held.has(event.code)) return;
    event.preventDefault();
    held.get(event.code).work(false);
    held.delete(event.code);
  });

  // What was clicked does not keep the focus, or Enter would press it again and not play or deal.
  addEventListener("click", ({ detail, target }) => detail && target.closest("main button, footer button")?.blur());
}
