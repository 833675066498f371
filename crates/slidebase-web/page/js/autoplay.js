// Plays a solution, or pasted moves, at the chosen speed.

import { advisor } from "./advisor.js";
import { ApiError } from "./api.js";
import { game } from "./game.js";
import { phrases } from "./i18n.js";
import { toast } from "./notices.js";
import { settings } from "./settings.js";
import { Signal } from "./signal.js";
import { table } from "./table.js";

const MOVES_PER_SECOND = { slow: 2, normal: 6, fast: 20, timelapse: 60 };
const LONGEST_TIMELAPSE_SECONDS = 6;
/** A tab in the background gets no frames; on its return the play resumes and does not leap. */
const LONGEST_FRAME_SECONDS = 0.5;

class Autoplay {
  /** @type {"idle" | "waiting" | "playing"} */
  state = "idle";
  changed = new Signal();
  #frame = 0;
  #isOwnMove = false;
  #runs = 0;

  constructor() {
    game.changed.listen(() => {
      if (!this.#isOwnMove && this.state !== "idle") this.stop();
    });
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.#runs += 1;
    this.#enter("idle");
  }

  async solve() {
    const line = await this.#awaitLine();
    if (!line) return;
    game.helped = true;
    this.play(line.moves);
  }

  async step() {
    const line = await this.#awaitLine();
    if (!line) return;
    game.helped = true;
    game.play([line.moves[0]]);
  }

  /** @param {string} moves legal from the present position */
  play(moves) {
    this.stop();
    this.#enter("playing");
    let played = 0;
    let due = 1;
    let lastTime = performance.now();
    const advance = () => {
      const now = performance.now();
      due += Math.min((now - lastTime) / 1000, LONGEST_FRAME_SECONDS) * speedFor(moves);
      lastTime = now;
      const batch = moves.slice(played, Math.floor(due));
      played += batch.length;
      this.#isOwnMove = true;
      game.play([...batch]);
      this.#isOwnMove = false;
      if (played < moves.length) this.#frame = requestAnimationFrame(advance);
      else this.stop();
    };
    advance();
  }

  /** The solution from here; null if there is none, or if the player stopped waiting for it. */
  async #awaitLine() {
    this.stop();
    if (game.solved) return null;
    const run = this.#runs;
    this.#enter("waiting");
    try {
      const line = await advisor.findLine();
      if (!line) toast(phrases.unsolvable);
      return run === this.#runs ? line : null;
    } catch (error) {
      if (error instanceof ApiError && error.code === "missing_table") table.demand();
      throw error;
    } finally {
      if (run === this.#runs) this.#enter("idle");
    }
  }

  /** @param {Autoplay["state"]} state */
  #enter(state) {
    this.state = state;
    this.changed.send();
  }
}

/** @param {string} moves */
function speedFor(moves) {
  const least = settings.speed === "timelapse" ? moves.length / LONGEST_TIMELAPSE_SECONDS : 0;
  return Math.max(MOVES_PER_SECOND[settings.speed], least);
}

export const autoplay = new Autoplay();
