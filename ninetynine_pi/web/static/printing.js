// Everything that can be printed, for the deck and the rules that the table has now.

import { button, choice, note, panel } from "./controls.js";
import { h } from "./draw.js";
import { download } from "./tab-past.js";
import { t } from "./words.js";

const PRINTABLES = {
  guide: t("HOW_TO_PLAY"),
  "number-pad": t("PRINT_NUMBER_PAD"),
  keypad: t("PRINT_KEYPAD"),
  stickers: t("PRINT_STICKERS"),
  "sticker-labels": t("PRINT_STICKER_LABELS"),
  deck: t("PRINT_DECK"),
  "deck-with-backs": t("PRINT_DECK_WITH_BACKS"),
  "deck-low-ink": t("PRINT_DECK_LOW_INK"),
  "scanner-set-up": t("PRINT_SCANNER_SET_UP"),
};
const PAPERS = [["a4", t("PAPER_A4")], ["letter", t("PAPER_LETTER")]];
const PACKS = [["1", t("FIRST_PACK")], ["2", t("SECOND_PACK")]];
const PRINTING_MS = 120000;

const chosen = { paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4", pack: "1" };
let making = null;

export function printPanel(page) {
  const choose = (key) => (value) => {
    chosen[key] = value;
    page.draw();
  };
  const offer = ([name, title]) =>
    button(name === making ? t("MAKING_IT") : title, () => make(page, name), { disabled: making !== null });
  return panel(
    t("PRINT"),
    choice(t("PAPER"), PAPERS, chosen.paper, choose("paper")),
    choice(t("PACK"), PACKS, chosen.pack, choose("pack")),
    h("div.pair", Object.entries(PRINTABLES).map(offer)),
    note(t("HOW_TO_PRINT")),
  );
}

async function make(page, name) {
  making = name;
  page.draw();
  try {
    await download(page, `print/${name}.pdf?${new URLSearchParams(chosen)}`, `${name}.pdf`, PRINTING_MS);
  } finally {
    making = null;
    page.draw();
  }
}
