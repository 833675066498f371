// After a win: the player's moves against the fewest, and where they were lost.

import { ask, LatestOnly, wasCancelled } from "../api.js";
import { button, byId, html, showFigures, svg } from "../dom.js";
import { game, goalParameter } from "../game.js";
import { formatNumber, phrases } from "../i18n.js";
import { tileName } from "../looks.js";
import { describeError } from "../notices.js";
import { settingChanged, showsTablebase } from "../settings.js";
import { table } from "../table.js";

/** The server's limit. */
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
    const parameters = { position: String(game.start), goal: goalParameter(), moves: asked.moves };
    try {
      asked.analysis = await ask("analyse", parameters, questions.renew());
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
function chart({ length, shortest, mistakes }) {
  // A mistake is a run of moves away from the goal, each of which loses two.
  const away = new Set(mistakes.flatMap(({ number, lost }) => Array.from({ length: lost / 2 }, (_, i) => number + i)));
  const left = [shortest];
  for (let number = 1; number <= length; number += 1) left.push(left[number - 1] + (away.has(number) ? 1 : -1));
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
  const position = game.start.clone();
  let played = 0;
  return mistakes.map(({ number, lost, better }) => {
    for (; played < number - 1; played += 1) position.slide(moves[played]);
    const nameFor = (/** @type {string} */ move) => tileName(position.tileFor(move) ?? 0);
    const text = better ? phrases.betterTile(nameFor(moves[played]), nameFor(better[0])) : phrases.alreadySolved;
    const cells = [
      html("b", {}, phrases.moveNumber(number)),
      html("span", {}, text),
      html("span", { class: "lost" }, `+${lost}`),
    ];
    return html(
      "li",
      {},
      button({}, () => game.revisit(moves, number - 1), ...cells),
    );
  });
}

/** @param {NonNullable<typeof review>} reviewed */
function note({ moves, analysis, failure }) {
  if (analysis) return analysis.lost === 0 ? phrases.flawless : phrases.mistakesHint;
  if (moves.length > MOST_MOVES_ANALYSED) return phrases.tooLongToReview;
  return failure ? describeError(failure) : phrases.searching;
}

function draw() {
  byId("review").hidden = !review || !showsTablebase();
  if (!review) return;
  const { moves, analysis } = review;
  showFigures(byId("review-figures"), [
    [phrases.played, formatNumber(moves.length)],
    [phrases.fewest, analysis ? formatNumber(analysis.shortest) : "?"],
    [phrases.lost, analysis ? formatNumber(analysis.lost) : "?"],
  ]);
  byId("review-chart").replaceChildren(...(analysis ? [chart(analysis)] : []));
  byId("review-note").textContent = note(review);
  byId("mistakes").replaceChildren(...mistakeRows(moves, analysis?.mistakes ?? []));
}

export function connectReview() {
  game.began.listen(() => {
    questions.renew();
    review = null;
    draw();
  });
  game.changed.listen(() => {
    if (!game.won || review?.moves === game.moves) return;
    review = { moves: game.moves };
    analyse();
  });
  for (const signal of [table.built, settingChanged]) signal.listen(analyse);
}
