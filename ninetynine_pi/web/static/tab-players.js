// Who sits at each seat, and their own house rules.

import { button, choice, entry, note } from "./controls.js";
import { h } from "./draw.js";
import { family, seatSomeone, sitter } from "./family.js";
import { RULE_NAMES, agreed, ruleChoice, summary } from "./house.js";
import { badge, seatsInUse } from "./pieces.js";
import { t } from "./words.js";

const HELP = [t("HELP_NONE"), t("HELP_TIME"), t("HELP_RESCUE"), t("HELP_CARD"), t("HELP_RESCUES")];
const LEVELS = [
  t("LEVEL_1"), t("LEVEL_2"), t("LEVEL_3"), t("LEVEL_4"), t("LEVEL_5"),
  t("LEVEL_6"), t("LEVEL_7"), t("LEVEL_8"), t("LEVEL_9"),
].map((words, index) => [index + 1, words]);

export function playersTab(page) {
  return [
    page.state.phase === "over" && h("p.asking", t("FOR_THE_NEXT_GAME")),
    note(t("NAMES_FOLLOW")),
    note(t("WHAT_HELP_IS")),
    seatsInUse(page.state).map((each) => seatPanel(page, each)),
    family(page),
  ];
}

/** Only for someone who is asked sums. */
function level({ state, order }, { seat, name, rules, level }) {
  if (!state.has_keypad || (rules.total ?? state.rules.total) !== "quiz") return null;
  function set(each) {
    const setting = t("SETTING", { label: t("SUMS"), value: LEVELS[each - 1][1] });
    return order("level", { text: `seat ${seat} ${each}` }, t("FOR_SOMEONE", { name, setting }));
  }
  return h("div.help", choice(t("SUMS"), LEVELS, level, set));
}

/** Their help has a card more, and the table already deals as many as a hand can hold. */
const withoutTheirCard = ({ rules }, seat) => seat.help >= 3 && seat.rules.hand === rules.hand;

function help({ state, order }, sitting) {
  const { seat, name, help, suggested_help: suggested } = sitting;
  function give(step) {
    const change = t("FOR_SOMEONE", { name, setting: HELP[step] });
    return agreed(state, change, sitting) && order("help", { text: `seat ${seat} ${step}` }, change);
  }
  const steps = HELP.map((words, step) => [String(step), words]);
  return h(
    "div.help",
    choice(t("HELP"), help === null ? [...steps, ["own", t("HELP_OWN")]] : steps, help ?? "own", give),
    withoutTheirCard(state, sitting) && note(t("FIVE_IS_THE_MOST", { name })),
    suggested !== null &&
      h(
        "div.row.suggested",
        h("p", t("SUGGESTED", { help: h("b", HELP[suggested]) })),
        button(t("TAKE_SUGGESTION"), () => give(suggested), { class: "main" }),
      ),
  );
}

/** Any Save saves every name that has been typed. One that is refused stays, marked as unsaved. */
async function saveNames(page) {
  for (const { seat, colour } of page.state.seats) {
    const typed = page.drafts[seat];
    if (typed === undefined) continue;
    if (!(await seatSomeone(page, seat, typed.trim() || colour))) return;
    if (page.drafts[seat] === typed) delete page.drafts[seat];
    page.draw();
  }
}

function seatPanel(page, seat) {
  const { state, choices, drafts } = page;
  const saved = seat.name === seat.colour ? "" : seat.name;
  const unsaved = seat.seat in drafts;
  function oninput({ target }) {
    drafts[seat.seat] = target.value;
    if (target.value === saved) delete drafts[seat.seat];
    page.draw();
  }
  const field = {
    "aria-label": t("NAME_OF_SEAT", { seat: seat.seat }),
    dir: "auto",
    required: false,
    placeholder: seat.colour,
    value: drafts[seat.seat] ?? saved,
    oninput,
  };
  const own = Object.keys(seat.rules).length > 0;
  return h(
    "section.panel.seat",
    { key: seat.seat, "aria-label": t("SEAT", { seat: seat.seat }) },
    badge(state, seat.seat),
    entry(field, t("SAVE"), () => saveNames(page), { class: unsaved && "main" }),
    h("p.unsaved", { hidden: !unsaved }, t("NOT_SAVED")),
    sitter(page, seat),
    help(page, seat),
    level(page, seat),
    h(
      "details",
      h("summary", own ? t("OWN_RULES_ARE", { rules: summary(seat.rules) }) : t("OWN_RULES")),
      RULE_NAMES.filter((name) => choices.personal.includes(name)).map((name) =>
        ruleChoice(page, name, seat),
      ),
    ),
  );
}
