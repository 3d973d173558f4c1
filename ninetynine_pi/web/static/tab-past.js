// Past games, to resume, download or delete.

import { after, button, note, offer, panel } from "./controls.js";
import { h } from "./draw.js";
import { deckTitle } from "./house.js";
import { namedAll } from "./pieces.js";
import { resumeButton } from "./resume.js";
import { t } from "./words.js";

export const ALL_GAMES_MS = 120000; // Every game is read.

/** The newest games, or those before one of them. Any others that are on show stay. */
export async function loadPast(page, before) {
  const answer = await page.ask("GET", before ? `games?before=${before}` : "games");
  if (!answer) return;
  const { games, more } = await answer.json();
  const shown = page.past?.games ?? [];
  const newer = before ? shown.filter(({ id }) => id >= before) : [];
  const joinsUp = more && shown[0]?.id >= games.at(-1).id;
  const older = joinsUp ? shown.filter(({ id }) => id < games.at(-1).id) : [];
  page.past = { games: [...newer, ...games, ...older], more: older.length ? page.past.more : more };
  page.draw();
}

export function pastTab(page) {
  const { past } = page;
  if (!past) return button(t("LOAD_GAMES"), () => loadPast(page));
  if (!past.games.length && !past.more) return panel(t("NO_GAMES"), note(t("EACH_IS_KEPT")));
  return [
    button(t("DOWNLOAD_RESULTS"), () => download(page, "results.csv", "results.csv", ALL_GAMES_MS)),
    past.games.map((each) => (each.problem ? unreadable : game)(page, each)),
    past.more && button(t("OLDER_GAMES"), () => loadPast(page, past.games.at(-1)?.id)),
  ];
}

function game(page, { id, started_at, players, replaced, deck, winner, winners, rounds, open }) {
  const day = { dateStyle: "medium", timeStyle: "short" };
  const started = new Date(started_at * 1000).toLocaleString(undefined, day);
  const result = winner ? t("WON", { name: namedAll(winners) }) : open ? t("ON_THE_TABLE") : t("NOT_FINISHED");
  const title = t("GAME_NUMBER", { number: id });
  // A tournament that was left between its games goes by the number of the last, which was won.
  const tournament = page.state.unfinished.some((each) => each.game === id && each.stage);
  const resumable = !open && (!winner || tournament);
  const resume = tournament ? t("RESUME_TOURNAMENT") : t("RESUME");
  return h(
    "section.panel.past",
    { key: id, "aria-label": title },
    h("h3", h("span", result)),
    h(
      "p",
      namedAll([...players, ...replaced]),
      h("small", [title, started, t("ROUNDS", { count: rounds }), deckTitle(deck)].join(" \u00b7 ")),
    ),
    resumable && resumeButton(page, id, resume, { class: "main" }),
    h(
      "div.pair",
      button(t("DOWNLOAD"), () => download(page, `games/${id}`, `game-${id}.99`)),
      offer(page, t("DELETE"), deleting(page, id), open && t("DELETE_LATER")),
    ),
    h(
      "details",
      h("summary", t("WRONG_CALL")),
      note(t("HOW_TO_REPORT")),
      button(t("SAVE_REPORT"), () => download(page, `games/${id}/inputs`, `game-${id}-inputs.txt`)),
    ),
  );
}

function unreadable(page, { id, problem }) {
  const title = t("GAME_NUMBER", { number: id });
  return h(
    "section.panel.past",
    { key: id, "aria-label": title },
    h("h3", h("span", t("UNREADABLE"))),
    h("p", h("small", `${title} \u00b7 ${problem}`)),
    button(t("DELETE"), deleting(page, id)),
  );
}

/** Fetched first, so that a refusal is shown as one and not saved as a file. */
export async function download({ ask }, path, name, waitMs) {
  const answer = await ask("GET", path, undefined, { waitMs });
  if (!answer) return;
  // A browser adds ".txt" to the name of a file that it knows to be text.
  const file = new Blob([await answer.arrayBuffer()], { type: "application/octet-stream" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function deleting(page, id) {
  return after(t("ASK_DELETE", { number: id }), async () => {
    if (!(await page.ask("DELETE", `games/${id}`))) return;
    page.past.games = page.past.games.filter((each) => each.id !== id);
    page.say("good", t("IS_DELETED", { name: t("GAME_NUMBER", { number: id }) }));
    page.draw();
  });
}
