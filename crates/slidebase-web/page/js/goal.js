// What counts as solved.

import { Position } from "./position.js";

export class Goal {
  /** @param {import("./api.js").GoalReport} report */
  constructor({ goal, goal_name }) {
    /** All that is needed to make this goal again. */
    this.report = { goal, goal_name };
    /** The goal written out, which names its board too. */
    this.text = goal;
    /** `usual`, `last`, `first`, `snail`, or else `text`. */
    this.name = goal_name;
    this.position = Position.parse(goal);
  }

  /** The goal as the API and the address take it: left out when it is the usual one. */
  get parameter() {
    return this.name === "usual" ? undefined : this.name;
  }

  /** @param {Position} position */
  isReachedBy(position) {
    return position.equals(this.position);
  }

  /**
   * @param {number} tile
   * @param {number} cell
   */
  isHome(tile, cell) {
    return tile !== 0 && this.position.tiles[cell] === tile;
  }
}
