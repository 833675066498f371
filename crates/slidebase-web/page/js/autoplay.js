// Plays the advisor's line, or pasted moves, at the chosen speed.

import { advisor } from "./advisor.js";
import { connection, LatestOnly, wasCancelled } from "./api.js";
import { game } from "./game.js";
import { phrases } from "./i18n.js";
import { pushesOf } from "./metric.js";
import { attempt, toast } from "./notices.js";
import { settings } from "./settings.js";
import { Signal } from "./signal.js";

const MOVES_PER_SECOND = { slow: 2, normal: 6, fast: 20, timelapse: 60 };
const LONGEST_TIMELAPSE_SECONDS = 6;
/** A tab in the background gets no frames; on its return the play resumes and does not leap. */
const LONGEST_FRAME_SECONDS = 0.5;

/** Says how many moves are due at each frame. */
class Pace {
  #due = 1;
  #lastTime = performance.now();

  /** @param {number} length of the whole line, which a time-lapse fits into a few seconds */
  constructor(length) {
    this.length = length;
  }

  take() {
    const now = performance.now();
    const least = settings.speed === "timelapse" ? this.length / LONGEST_TIMELAPSE_SECONDS : 0;
    const speed = Math.max(MOVES_PER_SECOND[settings.speed], least);
    this.#due += Math.min((now - this.#lastTime) / 1000, LONGEST_FRAME_SECONDS) * speed;
    this.#lastTime = now;
    const count = Math.floor(this.#due);
    this.#due -= count;
    return count;
  }
}

class Autoplay {
  /** @type {"idle" | "stepping" | "solving" | "replaying"} */
  task = "idle";
  changed = new Signal();
  #runs = new LatestOnly();
  /** Presses of Step that wait for a search. */
  #stepsOwed = 0;
  #isOwnMove = false;

  constructor() {
    game.changed.listen(() => this.#isOwnMove || this.stop());
    connection.changed.listen(() => !connection.online && this.waiting && this.stop());
  }

  /** Whether it has no line to play yet. */
  get waiting() {
    return (this.task === "stepping" || this.task === "solving") && !advisor.line;
  }

  stop() {
    if (this.task === "idle") return;
    this.#runs.renew();
    this.#enter("idle");
  }

  solve() {
    this.#run("solving", async (signal) => {
      let line = await this.#line(signal);
      const pace = new Pace(line.length);
      // The line is read afresh at each frame, since a table that is built meanwhile gives a better one.
      for (; line; line = await this.#line(signal)) {
        this.#play(pushesOf(line, pace.take()));
        if (!game.solved) await nextFrame(signal);
      }
    });
  }

  step() {
    if (this.task === "stepping") {
      this.#stepsOwed += 1;
      return;
    }
    this.#stepsOwed = 1;
    this.#run("stepping", async (signal) => {
      for (; this.#stepsOwed > 0; this.#stepsOwed -= 1) this.#play(pushesOf(await this.#line(signal), 1));
    });
  }

  /** @param {string} moves legal from the present position */
  replay(moves) {
    this.#run("replaying", async (signal) => {
      const pace = new Pace(moves.length);
      for (let rest = moves; rest;) {
        const pushes = pushesOf(rest, pace.take());
        this.#play(pushes);
        rest = rest.slice(pushes.join("").length);
        if (rest) await nextFrame(signal);
      }
    });
  }

  /**
   * @param {Autoplay["task"]} task
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async #run(task, work) {
    const signal = this.#runs.renew();
    this.#enter(task);
    await attempt(work(signal));
    if (!signal.aborted) this.#enter("idle");
  }

  /**
   * The moves that solve the present position; none if it is solved, or if nothing can.
   * @param {AbortSignal} signal
   */
  async #line(signal) {
    while (!advisor.line && !advisor.unsolvable && connection.online) {
      // The advisor cancels its search to begin a better one.
      await advisor.findLine().catch((error) => wasCancelled(error) || signal.aborted || Promise.reject(error));
      signal.throwIfAborted();
    }
    if (!advisor.line) toast(advisor.unsolvable ? phrases.unsolvable : phrases.errorOffline);
    return advisor.line?.moves ?? "";
  }

  /** @param {string[]} pushes */
  #play(pushes) {
    if (pushes.length > 0 && this.task !== "replaying") game.helped = true;
    this.#isOwnMove = true;
    game.play(pushes);
    this.#isOwnMove = false;
  }

  /** @param {Autoplay["task"]} task */
  #enter(task) {
    this.task = task;
    this.changed.send();
  }
}

/** @param {AbortSignal} signal */
async function nextFrame(signal) {
  await new Promise(requestAnimationFrame);
  signal.throwIfAborted();
}

export const autoplay = new Autoplay();
