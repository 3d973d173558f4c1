// One child's sums over the weeks: for each kind, how many were right and how long they took.

import { button, choice, note, panel } from "./controls.js";
import { h } from "./draw.js";
import { signed } from "./pieces.js";
import { ALL_GAMES_MS, download } from "./tab-past.js";
import { t } from "./words.js";

const KINDS = {
  WITHIN_A_TEN: t("KIND_WITHIN_A_TEN"),
  ADDING_TEN: t("KIND_ADDING_TEN"),
  TAKING_TEN: t("KIND_TAKING_TEN"),
  CROSSING_A_TEN: t("KIND_CROSSING_A_TEN"),
  BELOW_ZERO: t("KIND_BELOW_ZERO"),
};
const [LEFT, RIGHT, TOP, BOTTOM] = [32, 142, 8, 68]; // Of a plot, in a picture of 150 by 86.

export async function loadProgress(page) {
  const answer = await page.ask("GET", "progress", undefined, { waitMs: ALL_GAMES_MS });
  if (answer) page.progress = await answer.json();
  page.draw();
}

export function sumsTab(page) {
  const { progress, draw } = page;
  if (!progress) return button(t("LOAD_SUMS"), () => loadProgress(page));
  if (!progress.length) return panel(t("NO_SUMS"), note(t("HOW_TO_GET_SUMS")));
  const child = progress.find((each) => each.name === page.child) ?? progress[0];
  const names = progress.map(({ name }) => [name, name]);
  const show = (name) => {
    page.child = name;
    draw();
  };
  return [
    choice(t("WHOSE_SUMS"), names, child.name, show),
    practise(child),
    child.kinds.map((each) => kindPanel(each, child.weeks.map(day))),
    button(t("DOWNLOAD_SUMS"), () => download(page, "sums.csv", "sums.csv", ALL_GAMES_MS)),
  ];
}

const day = (iso) => new Date(`${iso}T12:00`).toLocaleDateString(undefined, { day: "numeric", month: "short" });

function practise({ kinds, practise }) {
  const weak = kinds.filter((each) => each.weak).map((each) => KINDS[each.kind]);
  const sum = ([before, change]) => h("li", `${signed(before)} ${change < 0 ? "\u2212" : "+"} ${Math.abs(change)}`);
  return panel(
    t("TO_PRACTISE"),
    weak.length > 0 && h("p", h("b", weak.join(" \u00b7 "))),
    practise.length ? [h("ul.practise", practise.map(sum)), note(t("WRONG_LAST_TIME"))] : note(t("NOTHING_TO_PRACTISE")),
  );
}

function kindPanel({ kind, weeks }, days) {
  const right = weeks.map((week) => week && Math.round((100 * week.right) / week.asked));
  const seconds = weeks.map((week) => week?.seconds ?? null);
  const longest = 5 * Math.max(1, Math.ceil(Math.max(...seconds) / 5));
  const count = weeks.reduce((all, week) => all + (week?.asked ?? 0), 0);
  return h(
    "section.panel.kind",
    { key: kind, "aria-label": KINDS[kind] },
    h("h3", KINDS[kind], h("small", t("SUM_COUNT", { count }))),
    h(
      "div.pair",
      plot(t("RIGHT_FIRST_TIME"), right, 100, days, (number) => t("PER_CENT", { number })),
      plot(t("THINKING_TIME"), seconds, longest, days, (time) => t("SECONDS", { time })),
    ),
  );
}

/** `values` has one for each week, or null for a week without any. */
function plot(title, values, highest, days, worded) {
  const last = values.length - 1;
  const x = (week) => (last ? LEFT + ((RIGHT - LEFT) * week) / last : (LEFT + RIGHT) / 2);
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * value) / highest;
  const points = values.flatMap((value, week) => (value === null ? [] : [{ value, week }]));
  const level = (value) => [
    h("line", { x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value) }),
    h("text", { x: LEFT - 4, y: y(value) + 3, "text-anchor": "end" }, worded(value)),
  ];
  const label = (week, anchor) => h("text", { x: x(week), y: BOTTOM + 15, "text-anchor": anchor }, days[week]);
  const told = points.map(({ value, week }) => `${days[week]}: ${worded(value)}`).join(", ");
  return h(
    "figure.plot",
    h("figcaption", h("small", title), h("b", points.length ? worded(points.at(-1).value) : "\u2013")),
    h(
      "svg",
      { viewBox: "0 0 150 86", role: "img", "aria-label": `${title}. ${told}` },
      [level(0), level(highest)],
      last ? [label(0, "start"), label(last, "end")] : label(0, "middle"),
      h("polyline", { points: points.map(({ value, week }) => `${x(week)},${y(value)}`).join(" ") }),
      points.map(({ value, week }) => h("circle", { cx: x(week), cy: y(value), r: 2.8 })),
    ),
  );
}
