// What is known of the present position. Any change of position cancels the questions about the old one.

import { ask, LatestOnly, pause, wasCancelled } from "./api.js";
import { game, goalParameter } from "./game.js";
import { settingChanged, showsTablebase } from "./settings.js";
import { Signal } from "./signal.js";
import { table } from "./table.js";

/** A player in full flow outruns a search, so none starts until the tiles rest. */
const REST_MS = 150;
/** A proof with no table may take minutes, so the player gets a good line first. */
const SECONDS_WITHOUT_TABLE = 1;
export const LONG_SEARCH_SECONDS = 20;

/** @typedef {{moves: string, optimal: boolean, lowerBound: number}} Line */
/** @typedef {{length: number, closer: boolean}} Outcome */

class Advisor {
  /** @type {Line | null} */
  line = null;
  /** @type {import("./api.js").SolveReport | null} */
  unsolvable = null;
  /** @type {unknown} */
  failure = null;
  changed = new Signal();

  /** @type {import("./api.js").MoveReport[]} */
  #moveReports = [];
  /** @type {Promise<void> | null} */
  #search = null;
  #questions = new LatestOnly();

  constructor() {
    game.began.listen(() => {
      this.unsolvable = null;
    });
    game.changed.listen((moves) => this.#start(moves));
    table.built.listen(() => this.#start(this.line?.optimal ? "" : null));
    settingChanged.listen((name) => {
      if (name === "tablebase") this.#advise();
    });
  }

  get searching() {
    return this.#search !== null;
  }

  /** The moves left, if proven. */
  get distance() {
    return this.line?.optimal ? this.line.moves.length : null;
  }

  /**
   * Where a move leads, if proven.
   * @param {string} move
   * @returns {Outcome | null}
   */
  outcome(move) {
    const { distance } = this;
    if (!distance) return null;
    if (this.line?.moves[0] === move) return { length: distance - 1, closer: true };
    const length = this.#moveReports.find((report) => report.move === move && report.optimal)?.length ?? null;
    return length === null ? null : { length, closer: length < distance };
  }

  /** A solution from here, or null if there is none. */
  async findLine() {
    const { signal } = this.#questions;
    if (!this.line && !this.unsolvable) await (this.#search ?? this.#solve());
    signal.throwIfAborted();
    return this.line;
  }

  async searchLonger() {
    await (this.#search ?? this.#solve(LONG_SEARCH_SECONDS));
    await this.#advise();
  }

  /** @param {string | null} played */
  #start(played) {
    this.#questions.renew();
    this.#search = null;
    this.#moveReports = [];
    this.failure = null;
    this.line = game.solved ? { moves: "", optimal: true, lowerBound: 0 } : rest(this.line, played);
    this.changed.send();
    this.#advise();
  }

  async #advise() {
    if (!showsTablebase() || game.solved) return;
    const { signal } = this.#questions;
    try {
      await pause(table.answersByLookUp ? 0 : REST_MS, signal);
      if (!(await this.findLine())?.optimal) return;
      this.#moveReports = (await ask("moves", question(), signal)).moves;
    } catch (error) {
      if (wasCancelled(error)) return;
      // With a line in hand, a failure costs only the marks on the other tiles.
      if (!this.line) this.failure = error;
    }
    this.changed.send();
  }

  /** @param {number} [seconds] */
  #solve(seconds = table.report?.state === "ready" ? undefined : SECONDS_WITHOUT_TABLE) {
    const { signal } = this.#questions;
    this.failure = null;
    this.#search = ask("solve", { ...question(), time_limit: seconds }, signal)
      .then((report) => this.#learn(report))
      .finally(() => {
        if (signal.aborted) return;
        this.#search = null;
        this.changed.send();
      });
    this.changed.send();
    return this.#search;
  }

  /** @param {import("./api.js").SolveReport} report */
  #learn(report) {
    if (report.moves === null) {
      this.unsolvable = report;
      return;
    }
    const known = this.line;
    const moves = known && known.moves.length < report.moves.length ? known.moves : report.moves;
    this.line = { moves, optimal: report.optimal, lowerBound: report.lower_bound ?? 0 };
  }
}

const question = () => ({ position: String(game.position), goal: goalParameter() });

/**
 * What is left of a line after some moves, if they followed it. Keeping it stops Step from wandering
 * between unproven lines.
 * @param {Line | null} line
 * @param {string | null} played
 * @returns {Line | null}
 */
function rest(line, played) {
  if (!line || played === null || !line.moves.startsWith(played)) return null;
  const lowerBound = Math.max(line.lowerBound - played.length, 1);
  return { moves: line.moves.slice(played.length), optimal: line.optimal, lowerBound };
}

export const advisor = new Advisor();
