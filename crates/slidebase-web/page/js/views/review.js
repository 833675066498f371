// After a win: the player's moves against the fewest, and where they were lost.

import { connection, insist, LatestOnly, wasCancelled } from "../api.js";
import { button, byId, html, showFigures, svg } from "../dom.js";
import { describeError } from "../errors.js";
import { showBoard } from "../focus.js";
import { game, questionAbout } from "../game.js";
import { formatNumber, phrases } from "../i18n.js";
import { tileName } from "../looks.js";
import { pushesOf } from "../metric.js";
import { settingChanged, showsTablebase } from "../settings.js";
import { table } from "../table.js";

/** The API's limit. */
const MOST_MOVES_ANALYSED = 10_000;
const [WIDTH, HEIGHT] = [330, 72];

/** @typedef {import("../api.js").Analysis} Analysis */

/** @type {{moves: string, analysis?: Analysis, failure?: unknown} | null} It outlasts a look back at a mistake. */
let review = null;
const questions = new LatestOnly();

async function analyse() {
  const asked = review;
  if (asked && !asked.analysis && showsTablebase() && asked.moves.length <= MOST_MOVES_ANALYSED) {
    asked.failure = undefined;
    draw();
    const parameters = { ...questionAbout(game.start), moves: asked.moves };
    try {
      asked.analysis = await insist("analyse", parameters, questions.renew());
    } catch (error) {
      if (!wasCancelled(error)) asked.failure = error;
    }
  }
  draw();
}

/**
 * The moves left through the game, beside the straight descent of a shortest solution.
 * @param {Analysis} analysis
 */
function chart({ length, shortest, mistakes, mistakes_left_out }) {
  if (shortest === null || mistakes_left_out) return "";
  // A good push takes one off the moves left. Those of a mistake do too, and share what it lost between them.
  const losses = Array(length + 1).fill(0);
  for (const { number, move, lost } of mistakes) {
    const count = pushesOf(move).length;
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
 * @param {string} moves
 * @param {Analysis["mistakes"]} mistakes
 */
function mistakeRows(moves, mistakes) {
  const pushes = pushesOf(moves);
  const position = game.start.clone();
  let played = 0;
  return mistakes.map(({ number, lost, better }) => {
    for (; played < number - 1; played += 1) for (const move of pushes[played]) position.slide(move);
    const nameFor = (/** @type {string} */ line) => tileName(game.goal, position.tileFor(pushesOf(line, 1)[0]) ?? 0);
    const text = better ? phrases.betterTile(nameFor(pushes[played]), nameFor(better)) : phrases.alreadySolved;
    const cells = [
      html("b", {}, phrases.moveNumber(number)),
      html("span", {}, text),
      html("span", { class: "lost" }, `+${lost}`),
    ];
    const revisit = () => {
      game.revisit(pushes, number - 1);
      showBoard();
    };
    return html("li", {}, button({}, revisit, ...cells));
  });
}

/** @param {NonNullable<typeof review>} reviewed */
function note({ moves, analysis, failure }) {
  if (analysis?.lost === null) return phrases.partlyProven;
  if (analysis) return analysis.lost === 0 ? phrases.flawless : phrases.mistakesHint;
  if (moves.length > MOST_MOVES_ANALYSED) return phrases.tooLongToReview;
  if (!connection.online) return phrases.errorOffline;
  return failure ? describeError(failure) : phrases.searching;
}

/**
 * @param {number | null | undefined} value
 * @param {string} sign
 */
const figure = (value, sign = "") => (typeof value === "number" ? sign + formatNumber(value) : null);

function draw() {
  byId("review").hidden = !review || !showsTablebase();
  if (!review) return;
  const { moves, analysis } = review;
  showFigures(byId("review-figures"), [
    [phrases.played, formatNumber(pushesOf(moves).length)],
    [phrases.fewest, figure(analysis?.shortest) ?? figure(analysis?.best_known, "≤") ?? "?"],
    [phrases.lost, figure(analysis?.lost) ?? "?"],
  ]);
  byId("review-chart").replaceChildren(analysis ? chart(analysis) : "");
  byId("review-note").textContent = note(review);
  byId("mistakes").replaceChildren(...mistakeRows(moves, analysis?.mistakes ?? []));
}

function forget() {
  questions.renew();
  review = null;
  draw();
}

export function connectReview() {
  for (const signal of [game.goalChanged, game.began]) signal.listen(forget);
  connection.changed.listen(draw);
  game.changed.listen(() => {
    if (!game.won || review?.moves === game.moves) return;
    review = { moves: game.moves };
    analyse();
  });
  settingChanged.listen((name) => {
    if (name === "metric" && review) review = { moves: review.moves };
  });
  for (const signal of [table.built, settingChanged]) signal.listen(analyse);
}
