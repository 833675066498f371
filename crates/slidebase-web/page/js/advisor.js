// Asks the solver about the game in play: a solution, where each move leads, and the review.

import { ApiError, insist, pause } from "./api.js";
import { pushesOf } from "./model/moves.js";
import { courseOf, distanceOf, withFound } from "./model/solution.js";
import { showsTablebase } from "./settings.js";
import { state, update, watch } from "./state.js";
import { answersByLookUp, readyTables, refreshTables, tablesIn, tablesOf } from "./tables.js";

/** @typedef {import("./model/game.js").Game} Game */
/** @typedef {import("./state.js").State} State */

/**
 * @typedef {object} Advice
 * @property {Game} about
 * @property {boolean} searching
 * @property {unknown} failure
 * @property {import("./api.js").ChoiceReport[]} moves
 *
 * @typedef {{about: Game, analysis?: import("./api.js").Analysis, failure?: unknown}} Review
 * @typedef {{length: number, kind: "closer" | "level" | "farther"}} Outcome
 */

/** A player in full flow outruns a search, so none starts until the tiles rest. */
const REST_MS = 150;
/** A proof with no table may take minutes, so the player gets a good solution first. */
const SECONDS_WITHOUT_TABLE = 1;
export const LONG_SEARCH_SECONDS = 20;
/** The end of an unproven solution is searched again, since so near the goal a proof is quick. */
const QUICKLY_PROVEN = 16;
/** The API's limit. */
export const MOST_MOVES_ANALYSED = 10_000;

const NO_ADVICE = { searching: false, failure: null, moves: [] };

/** The tables that the last search had. Better ones may find a shorter solution. */
let lastTables = "";

/** @type {(first: Game, second: Game) => boolean} */
const isSameAim = (first, second) => first.target === second.target && first.metric === second.metric;

/**
 * What is known of the present position, beyond what the game itself holds.
 * @param {State} present
 * @returns {Omit<Advice, "about">}
 */
export const adviceOf = ({ game, advice }) =>
  advice?.about.position === game.position && isSameAim(advice.about, game) ? advice : NO_ADVICE;

/** @param {State} present */
export const reviewOf = ({ game, review }) =>
  review?.about.reviewed === game.reviewed && isSameAim(review.about, game) ? review : null;

/**
 * The first push of the solution.
 * @param {Game} game
 * @returns {string | undefined}
 */
export const suggestionOf = (game) => pushesOf(courseOf(game)?.rest ?? "", game.metric, 1)[0];

/**
 * Where a push leads, if that is proven.
 * @param {State} present
 * @param {string} push
 * @returns {Outcome | null}
 */
export function outcomeOf(present, push) {
  const { game } = present;
  const distance = distanceOf(game);
  if (!distance) return null;
  if (courseOf(game)?.proven && suggestionOf(game) === push) return { length: distance - 1, kind: "closer" };
  const length = adviceOf(present).moves.find((report) => report.move === push && report.optimal)?.length ?? null;
  if (length === null) return null;
  return { length, kind: length < distance ? "closer" : length > distance ? "farther" : "level" };
}

/** @param {number} [seconds] */
export const searchAgain = (seconds) => update({ advice: null, search: { position: state.game.position, seconds } });

/** @param {Partial<Advice>} news */
const note = (news) => update({ advice: { ...adviceOf(state), ...news, about: state.game } });

/**
 * @param {Game} game
 * @param {import("./model/position.js").Position} position
 */
const questionAbout = (game, position) => ({ ...game.target.parametersFor(position), metric: game.metric });

/** @param {State} present */
function wantsSolution(present) {
  const { game, task, search } = present;
  if (task?.kind === "replay") return false;
  return showsTablebase(present) || game.following || task !== null || search?.position === game.position;
}

/** @param {State} present */
function isWorthSearching(present) {
  const { game, search, task } = present;
  const course = courseOf(game);
  if (!course || search?.position === game.position) return !course?.proven;
  if (course.proven || !game.target.isExact) return false;
  const isQuick = answersByLookUp(present) || course.length <= QUICKLY_PROVEN;
  return readyTables(present) !== lastTables || (isQuick && !task);
}

/**
 * @param {State} present
 * @param {AbortSignal} signal
 */
async function solve(present, signal) {
  const { game, search } = present;
  const hasTable = answersByLookUp(present) || tablesIn(tablesOf(present)?.report).some((one) => one.state === "ready");
  const usual = hasTable ? undefined : SECONDS_WITHOUT_TABLE;
  const seconds = (search?.position === game.position && search.seconds) || usual;
  note({ searching: true, failure: null });
  try {
    const report = await insist("solve", { ...questionAbout(game, game.position), time_limit: seconds }, signal);
    lastTables = readyTables(present);
    // Something else has built or removed the table, or it has turned out to be damaged.
    if (report.method && (report.method === "table") !== answersByLookUp(present)) refreshTables();
    const lowerBound = (report.optimal ? report.length : report.lower_bound) ?? 0;
    if (report.moves === null) update({ game: { ...state.game, unsolvable: report } });
    else update({ game: withFound(state.game, report.moves, lowerBound) });
    note({ searching: false });
  } catch (failure) {
    signal.throwIfAborted();
    note({ searching: false, failure });
    if (failure instanceof ApiError && failure.failure.kind === "bad_table") refreshTables();
  }
}

/**
 * @param {State} present
 * @param {AbortSignal} signal
 */
async function advise(present, signal) {
  const { game } = present;
  if (adviceOf(present).searching) note({ searching: false });
  // How long to search depends on the tables, so it waits to hear of them.
  if (!wantsSolution(present) || game.reached || game.unsolvable || !tablesOf(present)) return;
  if (game.moves && !answersByLookUp(present)) await pause(REST_MS, signal);
  if (isWorthSearching(state)) await solve(state, signal);
  if (!showsTablebase(state) || !distanceOf(state.game) || state.game.following || !game.target.isExact) return;
  // If this fails, only the marks on other tiles are lost.
  const report = await insist("moves", questionAbout(game, game.position), signal).catch(() => null);
  if (report?.moves) note({ moves: report.moves });
}

/**
 * @param {State} present
 * @param {AbortSignal} signal
 */
async function analyse(present, signal) {
  const { game } = present;
  const moves = game.reviewed;
  if (!moves || moves.length > MOST_MOVES_ANALYSED || !showsTablebase(present) || !game.target.isExact) return;
  if (typeof reviewOf(present)?.analysis?.lost === "number") return;
  try {
    const analysis = await insist("analyse", { ...questionAbout(game, game.start), moves }, signal);
    update({ review: { about: game, analysis } });
  } catch (failure) {
    signal.throwIfAborted();
    update({ review: { about: game, failure } });
  }
}

export function connectAdvisor() {
  const aim = (/** @type {State} */ present) => [
    present.game.target,
    present.game.metric,
    showsTablebase(present),
    readyTables(present),
  ];
  watch((present) => {
    const { game, search } = present;
    return [...aim(present), game.position, game.following, search, wantsSolution(present), !tablesOf(present)];
  }, advise);
  watch((present) => [...aim(present), present.game.reviewed], analyse);
}
