// After a win: the player's moves against the fewest, and where they were lost.

import { act } from "../actions.js";
import { MOST_MOVES_ANALYSED, reviewOf } from "../advisor.js";
import { button, byId, html, showFigures, svg } from "../dom.js";
import { describeError } from "../errors.js";
import { showBoard } from "../focus.js";
import { formatNumber, phrases } from "../i18n.js";
import { appearance } from "../looks.js";
import { revisit } from "../model/game.js";
import { lengthOf, pushesOf } from "../model/moves.js";
import { showsTablebase } from "../settings.js";
import { watch } from "../state.js";
import { pushLabels } from "./faces.js";

/** @typedef {import("../api.js").Analysis} Analysis */
/** @typedef {import("../model/game.js").Game} Game */
/** @typedef {import("../state.js").State} State */

const [WIDTH, HEIGHT] = [330, 72];
/** Of the moves in a row that make one mistake. */
const MOST_NAMED = 8;

/**
 * The moves left through the game, beside the straight descent of a shortest solution.
 * @param {Analysis} analysis
 * @param {Game["metric"]} metric
 */
function chart({ length, shortest, mistakes = [], mistakes_left_out }, metric) {
  if (typeof shortest !== "number" || mistakes_left_out) return "";
  // A good push takes one off the moves left. Those of a mistake do too, and share what it lost between them.
  const losses = Array(length + 1).fill(0);
  for (const { number, move, lost } of mistakes) {
    const count = lengthOf(move, metric);
    losses.fill(lost / count, number, number + count);
  }
  const left = [shortest];
  for (let number = 1; number <= length; number += 1) left.push(left[number - 1] - 1 + losses[number]);
  const highest = Math.max(...left);
  const x = (/** @type {number} */ number) => (number / length) * WIDTH;
  const y = (/** @type {number} */ moves) => HEIGHT - (moves / highest) * (HEIGHT - 4);
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT + 1}`, role: "img", "aria-label": phrases.reviewChart },
    svg("line", { class: "axis", x1: 0, x2: WIDTH, y1: HEIGHT, y2: HEIGHT }),
    svg("line", { class: "ideal", x1: 0, y1: y(shortest), x2: x(shortest), y2: HEIGHT }),
    svg("polyline", { class: "trace", points: left.map((moves, number) => `${x(number)},${y(moves)}`).join(" ") }),
    ...mistakes.map(({ number }) =>
      svg("circle", { class: "slip", cx: x(number - 1), cy: y(left[number - 1]), r: 2.5 }),
    ),
  );
}

/**
 * @param {Game} game
 * @param {NonNullable<Analysis["mistakes"]>} mistakes
 */
function mistakeRows(game, mistakes) {
  const pushes = pushesOf(game.reviewed ?? "", game.metric);
  const position = game.start.clone();
  let played = 0;
  return mistakes.map(({ number, move, lost, better }) => {
    for (; played < number - 1; played += 1) for (const one of pushes[played]) position.slide(one);
    const count = lengthOf(move, game.metric);
    const named = pushLabels(game, position, pushesOf(move, game.metric, MOST_NAMED)).flatMap((label) => [" ", label]);
    const [instead] = pushLabels(game, position, pushesOf(better, game.metric, 1));
    const [slid, between, after] = phrases.betterMove;
    const text = instead
      ? [slid, ...named, count > MOST_NAMED ? " …" : "", between, instead, after]
      : [phrases.alreadySolved];
    const cells = [
      html("b", {}, phrases.moveNumbers(number, number + count - 1)),
      html("span", {}, ...text),
      html("span", { class: "lost" }, `+${lost}`),
    ];
    const goBack = () => {
      act((latest, now) => revisit(latest, number - 1, now));
      showBoard();
    };
    return html("li", {}, button({}, goBack, ...cells));
  });
}

/** @param {State} present */
function note(present) {
  const { analysis, failure } = reviewOf(present) ?? {};
  if (analysis?.solvable === false) return phrases.unsolvable;
  if (analysis?.lost === null) return phrases.partlyProven;
  if (analysis?.lost === 0) return analysis.solved ? phrases.flawless : phrases.flawlessSoFar;
  if (analysis) return phrases.mistakesHint;
  if ((present.game.reviewed?.length ?? 0) > MOST_MOVES_ANALYSED) return phrases.tooLongToReview;
  if (!present.online) return phrases.errorOffline;
  return failure ? describeError(failure) : phrases.searching;
}

/**
 * @param {number | null | undefined} value
 * @param {string} sign
 */
const figure = (value, sign = "") => (typeof value === "number" ? sign + formatNumber(value) : null);

/** @param {State} present */
function draw(present) {
  const { game } = present;
  byId("review").hidden = !game.reviewed || !game.target.isExact || !showsTablebase(present);
  if (!game.reviewed) return;
  const analysis = reviewOf(present)?.analysis;
  byId("review-title").textContent = game.stage === null ? phrases.review : phrases.reviewOfStage;
  showFigures(byId("review-figures"), [
    [phrases.played, formatNumber(lengthOf(game.reviewed, game.metric))],
    [phrases.fewest, figure(analysis?.shortest) ?? figure(analysis?.best_known, "≤") ?? "?"],
    [phrases.lost, figure(analysis?.lost) ?? "?"],
  ]);
  byId("review-chart").replaceChildren(analysis ? chart(analysis, game.metric) : "");
  byId("review-note").textContent = note(present);
  byId("mistakes").replaceChildren(...mistakeRows(game, analysis?.mistakes ?? []));
}

export function connectReview() {
  watch((present) => {
    const { game, settings, online } = present;
    return [...appearance(present), game.reviewed, game.metric, reviewOf(present), settings, online];
  }, draw);
}
