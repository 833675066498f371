// The moves left, where each legal move leads, the solution, and the offer of a shorter one.

import { act } from "../actions.js";
import { adviceOf, LONG_SEARCH_SECONDS, outcomeOf, searchAgain, suggestionOf } from "../advisor.js";
import { pause } from "../api.js";
import { button, byId, html, onClick } from "../dom.js";
import { describeError } from "../errors.js";
import { formatNumber, phrases } from "../i18n.js";
import { appearance } from "../looks.js";
import { playWithHelp } from "../model/game.js";
import { inTileNotation, pushesOf } from "../model/moves.js";
import { courseOf, shorterCourse, withShorter } from "../model/solution.js";
import { onCopy } from "../notices.js";
import { showsTablebase } from "../settings.js";
import { state, watch } from "../state.js";
import { answersByLookUp } from "../tables.js";
import { pushLabel, pushLabels } from "./faces.js";

/** @typedef {import("../state.js").State} State */

const SLIDES_SHOWN = 30;
const OPTIONS_SHOWN = 6;
/** A look-up answers sooner than this, and emptying the card for it would only flicker. */
const PATIENCE_MS = 120;

const options = byId("options");

/** @type {import("../model/position.js").Position | null} The position that the card shows. */
let shown = null;

/**
 * The button for a push. It is made once, so that it keeps the focus when a search ends.
 * @param {string} push
 */
function optionFor(push) {
  const play = () => shown === state.game.position && act((game, now) => playWithHelp(game, [push], now));
  return options.querySelector(`[data-push="${push}"]`) ?? button({ "data-push": push }, play);
}

/** @param {State} present */
function drawOptions(present) {
  const { game } = present;
  const focused = options.contains(document.activeElement) ? document.activeElement : null;
  const suggestion = suggestionOf(game);
  const rank = (/** @type {string} */ push) =>
    optionFor(push) === focused ? -2 : push === suggestion ? -1 : (outcomeOf(present, push)?.length ?? 1e9);
  const legal = game.position.pushes(game.metric);
  const best = legal.toSorted((a, b) => rank(a) - rank(b)).slice(0, OPTIONS_SHOWN);
  // In the order of the board and not of merit, so that none moves from under a finger.
  const buttons = legal
    .filter((push) => best.includes(push))
    .map((push) => {
      const outcome = outcomeOf(present, push);
      const guess = push === suggestion ? phrases.suggested : "?";
      const words = outcome ? [phrases[outcome.kind], phrases.thenLeft(outcome.length)] : [guess];
      const option = optionFor(push);
      option.className = `option ${outcome?.kind ?? (push === suggestion ? "suggested" : "")}`;
      const name = html("b", { class: "push" }, ...pushLabel(game, game.position, push));
      option.replaceChildren(name, ...words.map((text) => html("span", {}, text)));
      return option;
    });
  for (const old of [...options.children]) if (!buttons.includes(old)) old.remove();
  buttons.forEach(
    (option, at) => options.children[at] === option || options.insertBefore(option, options.children[at]),
  );
  if (focused && !focused.isConnected) options.querySelector("button")?.focus();
}

/** @param {State} present */
function note(present) {
  const course = courseOf(present.game);
  const { failure } = adviceOf(present);
  if (failure) return describeError(failure);
  if (!course && !present.online) return phrases.errorOffline;
  if (!course?.rest) return "";
  return !course.proven && course.lowerBound > 1
    ? phrases.atLeast(formatNumber(course.lowerBound))
    : phrases.solutionHelp;
}

/** @param {State} present */
function draw(present) {
  const { game, online } = present;
  const { searching, failure } = adviceOf(present);
  const course = game.reached ? { length: 0, proven: true, rest: "" } : courseOf(game);
  const isStuck = failure !== null || !online;
  const card = byId("verdict");
  shown = game.position;
  card.hidden = !game.id || !showsTablebase(present) || game.unsolvable !== null || (game.reached && game.moves !== "");
  card.ariaBusy = String(!isStuck && (searching || !course));

  const figure = course ? `${course.proven ? "" : "≤"}${formatNumber(course.length)}` : isStuck ? "?" : "…";
  byId("glance").textContent = card.hidden ? "" : figure;
  if (card.hidden) return;
  byId("distance").textContent = figure;
  byId("distance").classList.toggle("long", figure.length > 6);
  const status = isStuck ? "" : phrases.searching;
  byId("distance-unit").textContent = course ? phrases.movesLeft(course.length, game.metric) : status;
  byId("proof").textContent = course ? (course.proven ? phrases.proven : phrases.unproven) : "";
  byId("proof").dataset.tone = course?.proven ? "good" : "";
  byId("verdict-note").textContent = note(present);
  drawOptions(present);

  const labels = pushLabels(game, game.position, pushesOf(course?.rest ?? "", game.metric, SLIDES_SHOWN));
  const solution = byId("solution");
  solution.replaceChildren(...labels.flatMap((label) => [label, " "]));
  solution.classList.toggle("cut", solution.scrollHeight > solution.clientHeight + 2);
  byId("copy-solution").hidden = labels.length === 0;
  byId("search-longer").hidden = !course || course.proven || searching;
  byId("search-longer").textContent = phrases.searchLonger(LONG_SEARCH_SECONDS);
}

/**
 * @param {State} present
 * @param {AbortSignal} signal
 */
async function drawSoon(present, signal) {
  const { game, online } = present;
  const isKnown = courseOf(game) || game.reached || game.unsolvable || adviceOf(present).failure;
  if (!isKnown && online && answersByLookUp(present) && showsTablebase(present) && !byId("verdict").hidden) {
    byId("verdict").ariaBusy = "true";
    await pause(PATIENCE_MS, signal);
  }
  draw(present);
}

/** @param {State} present */
function drawShorter(present) {
  const { game } = present;
  const shorter = shorterCourse(game);
  byId("shorter").hidden = !shorter || !(showsTablebase(present) || game.following);
  if (!shorter) return;
  const saving = (courseOf(game)?.length ?? 0) - shorter.length;
  byId("shorter-text").textContent = phrases.shorterFound(phrases.count(saving, game.metric), shorter.proven);
}

/** The rest of the solution, in the notation that Replay reads. */
function writtenSolution() {
  const { game, settings } = state;
  const moves = courseOf(game)?.rest ?? "";
  if (settings.notation !== "numbers") return settings.notation === "tile" ? inTileNotation(moves) : moves;
  const position = game.position.clone();
  const name = (/** @type {number} */ tile) => (game.goal.isNumbered ? tile : game.goal.labels[tile]);
  return Array.from(moves, (move) => name(position.slide(move))).join(" ");
}

export function connectVerdict() {
  onCopy("copy-solution", writtenSolution);
  onClick("search-longer", () => searchAgain(LONG_SEARCH_SECONDS));
  onClick("take-shorter", () => act(withShorter));
  watch(
    (present) => [...appearance(present), present.game, present.advice, present.online, present.settings],
    drawSoon,
  );
  watch(({ game, settings }) => [game, settings], drawShorter);
}
