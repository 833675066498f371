// Editing a position by swapping two cells at a time.

import { game } from "./game.js";
import { HOLE } from "./position.js";
import { Signal } from "./signal.js";

class Editor {
  active = false;
  /** @type {number | null} The first cell of a swap. */
  picked = null;
  changed = new Signal();

  constructor() {
    game.changed.listen((moves) => this.setActive(this.active && moves === null));
  }

  /** @param {boolean} active */
  setActive(active) {
    if (!active && !this.active) return;
    this.active = active;
    this.picked = null;
    this.changed.send();
  }

  /** @param {number} cell */
  pick(cell) {
    if (game.position.tiles[cell] === HOLE) return;
    if (this.picked !== null && this.picked !== cell) {
      game.begin(game.position.withSwap(this.picked, cell));
      return;
    }
    this.picked = this.picked === null ? cell : null;
    this.changed.send();
  }
}

export const editor = new Editor();
