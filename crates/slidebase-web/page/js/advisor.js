// What is known of the present position. Any change of position cancels the questions about the old one.

import { ApiError, insist, LatestOnly, pause, wasCancelled } from "./api.js";
import { game, questionAbout } from "./game.js";
import { countsSlides, pushesOf } from "./metric.js";
import { settingChanged, showsTablebase } from "./settings.js";
import { Signal } from "./signal.js";
import { table } from "./table.js";

/** A player in full flow outruns a search, so none starts until the tiles rest. */
const REST_MS = 150;
/** A proof with no table may take minutes, so the player gets a good line first. */
const SECONDS_WITHOUT_TABLE = 1;
export const LONG_SEARCH_SECONDS = 20;

/** @typedef {{moves: string, length: number, optimal: boolean, lowerBound: number}} Line */
/** @typedef {{length: number, kind: "closer" | "level" | "farther"}} Outcome */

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
    for (const signal of [game.goalChanged, game.began]) signal.listen(() => (this.unsolvable = null));
    game.changed.listen((moves) => this.#start(moves));
    table.described.listen(() => this.#advise());
    table.built.listen(() => this.#start(this.line?.optimal ? "" : null));
    settingChanged.listen((name) => {
      if (name === "tablebase") this.#advise();
      if (name === "metric") this.#start(null);
    });
  }

  get searching() {
    return this.#search !== null;
  }

  /** The moves left, if proven. */
  get distance() {
    return this.line?.optimal ? this.line.length : null;
  }

  /** The first push of the line. */
  get suggestion() {
    return this.line && pushesOf(this.line.moves, 1)[0];
  }

  /**
   * Where a push leads, if proven.
   * @param {string} push
   * @returns {Outcome | null}
   */
  outcome(push) {
    const { distance } = this;
    if (!distance) return null;
    if (this.suggestion === push) return { length: distance - 1, kind: "closer" };
    const length = this.#moveReports.find((report) => report.move === push && report.optimal)?.length ?? null;
    if (length === null) return null;
    return { length, kind: length < distance ? "closer" : length > distance ? "farther" : "level" };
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
    this.line = game.solved ? { moves: "", length: 0, optimal: true, lowerBound: 0 } : rest(this.line, played);
    this.changed.send();
    this.#advise(played && !table.answersByLookUp ? REST_MS : 0);
  }

  async #advise(restMs = 0) {
    // How long to search depends on the tables, so it waits to hear of them.
    if (!showsTablebase() || game.solved || !table.report) return;
    const { signal } = this.#questions;
    try {
      // Even with no rest, the other views are to hear of the change first.
      await (restMs > 0 ? pause(restMs, signal) : null);
      signal.throwIfAborted();
      if (!(await this.findLine())?.optimal) return;
      this.#moveReports = (await insist("moves", questionAbout(game.position), signal)).moves;
      this.changed.send();
    } catch {
      // A failed search has noted its failure. With a line in hand, only the marks on other tiles are lost.
    }
  }

  /** @param {number} [seconds] */
  #solve(seconds = table.anyReady ? undefined : SECONDS_WITHOUT_TABLE) {
    const { signal } = this.#questions;
    this.failure = null;
    this.#search = insist("solve", { ...questionAbout(game.position), time_limit: seconds }, signal)
      .then((report) => this.#learn(report))
      .catch((error) => this.#fail(error))
      .finally(() => {
        if (signal.aborted) return;
        this.#search = null;
        this.changed.send();
      });
    this.changed.send();
    return this.#search;
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!wasCancelled(error)) this.failure = error;
    if (error instanceof ApiError && error.failure.kind === "bad_table") table.refresh();
    throw error;
  }

  /** @param {import("./api.js").SolveReport} report */
  #learn(report) {
    // Something else has built or removed the table.
    if (report.method && table.report && (report.method === "table") !== table.answersByLookUp) table.refresh();
    if (report.moves === null) {
      this.unsolvable = report;
      return;
    }
    const found = { moves: report.moves, length: report.length ?? 0 };
    const { moves, length } = this.line && this.line.length < found.length ? this.line : found;
    this.line = { moves, length, optimal: report.optimal, lowerBound: report.lower_bound ?? 0 };
  }
}

/**
 * What is left of a line after some moves, if they followed it. Keeping it stops Step from wandering
 * between unproven lines.
 * @param {Line | null} line
 * @param {string | null} played
 * @returns {Line | null}
 */
function rest(line, played) {
  if (!line || played === null || !line.moves.startsWith(played)) return null;
  const moves = line.moves.slice(played.length);
  // Part of a slide is a slide of its own, which may lead anywhere.
  if (countsSlides() && moves[0] === played.at(-1)) return null;
  const spent = pushesOf(played).length;
  const lowerBound = Math.max(line.lowerBound - spent, 1);
  return { moves, length: line.length - spent, optimal: line.optimal, lowerBound };
}

export const advisor = new Advisor();
