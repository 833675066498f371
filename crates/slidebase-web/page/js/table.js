// The table behind the present goal: whether it is there, its build, and its statistics.

import { ask, LatestOnly, pause } from "./api.js";
import { game } from "./game.js";
import { attempt } from "./notices.js";
import { Signal } from "./signal.js";

const POLL_MS = 250;

class Table {
  /** @type {import("./api.js").TableReport | null} */
  report = null;
  /** @type {import("./api.js").Stats | null} */
  stats = null;
  /** Set when the player asked for something that needs the missing table. */
  needed = false;
  changed = new Signal();
  built = new Signal();
  #questions = new LatestOnly();

  constructor() {
    game.goalChanged.listen(() => {
      this.report = null;
      this.stats = null;
      this.needed = false;
      // Not at once: the advisor has yet to hear of the new position, and views read both.
      queueMicrotask(() => this.changed.send());
      attempt(this.#follow("table"));
    });
  }

  get answersByLookUp() {
    return this.report?.kind === "full" && this.report.state === "ready";
  }

  build() {
    return this.#follow("build");
  }

  /** Shows the offer to build even while the tablebase is hidden. */
  demand() {
    this.needed = true;
    attempt(this.#follow("table"));
  }

  /** @param {"table" | "build"} route */
  async #follow(route) {
    const signal = this.#questions.renew();
    const parameters = { board: String(game.goal.position) };
    this.#update(await ask(route, parameters, signal));
    while (this.report?.state === "building") {
      await pause(POLL_MS, signal);
      this.#update(await ask("table", parameters, signal));
    }
    if (!this.answersByLookUp) return;
    this.stats = await ask("stats", parameters, signal);
    this.changed.send();
  }

  /** @param {import("./api.js").TableReport} report */
  #update(report) {
    const wasAbsent = this.report !== null && this.report.state !== "ready";
    this.report = report;
    this.changed.send();
    if (wasAbsent && report.state === "ready") this.built.send();
  }
}

export const table = new Table();
