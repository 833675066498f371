// The tables behind the present goal: whether they are there, their build, and their statistics.

import { ask, connection, insist, LatestOnly, pause } from "./api.js";
import { game } from "./game.js";
import { attempt } from "./notices.js";
import { settingChanged, settings } from "./settings.js";
import { Signal } from "./signal.js";

const POLL_MS = 250;

/** Tabs share their tables, so each tells the others when a build begins or ends. */
const otherTabs = new BroadcastChannel("slidebase tables");

class Table {
  /** @type {import("./api.js").TablesReport | null} */
  report = null;
  /** @type {import("./api.js").Stats | null} */
  stats = null;
  changed = new Signal();
  /** Sent when the first report for a goal has come. */
  described = new Signal();
  /** Sent when answers may be better than before. */
  built = new Signal();
  #questions = new LatestOnly();

  constructor() {
    game.goalChanged.listen(() => this.#forget());
    settingChanged.listen((name) => name === "metric" && this.#forget());
    otherTabs.addEventListener("message", () => this.refresh());
    // The command line may have built or removed a table meanwhile.
    addEventListener("focus", () => this.refresh());
    // This asks until the server is back, and a restart has ended any build.
    connection.changed.listen(() => connection.online || this.refresh());
  }

  /** The best table for the goal, then the smaller one that can stand in for it. */
  get all() {
    return [this.report, this.report?.stand_in].flatMap((one) => (one && one.state !== "none" ? [one] : []));
  }

  get anyReady() {
    return this.all.some(({ state }) => state === "ready");
  }

  get answersByLookUp() {
    return this.report?.kind === "full" && this.report.state === "ready";
  }

  refresh() {
    if (game.version > 0) attempt(this.#follow());
  }

  /**
   * @param {"build" | "cancel"} route
   * @param {string | null} name the table's
   */
  async order(route, name) {
    await ask(route, { ...this.#parameters(), table: name ?? undefined });
    otherTabs.postMessage(null);
    this.refresh();
  }

  #parameters() {
    return { ...game.goal.boardParameters, metric: settings.metric };
  }

  #forget() {
    this.report = null;
    this.stats = null;
    // Not at once: the advisor has yet to hear of the new position, and views read both.
    queueMicrotask(() => this.changed.send());
    attempt(this.#follow());
  }

  async #follow() {
    const signal = this.#questions.renew();
    this.#update(await insist("table", this.#parameters(), signal));
    while (this.all.some(({ state }) => state === "building")) {
      await pause(POLL_MS, signal);
      this.#update(await insist("table", this.#parameters(), signal));
    }
    if (!this.answersByLookUp || this.stats) return;
    // A hint is wanted sooner than the histogram, so its question goes first.
    await pause(0, signal);
    this.stats = await insist("stats", this.#parameters(), signal);
    this.changed.send();
  }

  /** @param {import("./api.js").TablesReport} report */
  #update(report) {
    if (JSON.stringify(report) === JSON.stringify(this.report)) return;
    const absent = this.all.filter(({ state }) => state !== "ready").map(({ name }) => name);
    const isFirst = this.report === null;
    this.report = report;
    if (!this.answersByLookUp) this.stats = null;
    this.changed.send();
    if (isFirst) this.described.send();
    if (this.all.some(({ name, state }) => state === "ready" && absent.includes(name))) {
      otherTabs.postMessage(null);
      this.built.send();
    }
  }
}

export const table = new Table();
