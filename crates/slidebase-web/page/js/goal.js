// What counts as solved. On the page every tile has a number; a goal may give the numbers labels, which may repeat.

import { HOLE, Position, splitIntoRows } from "./position.js";

const ANY = "?";

export class Goal {
  /** @type {Goal} The goal that the player chose, in which tiles that only look alike still differ. */
  chosen = this;

  /** @param {import("./api.js").GoalReport} report */
  constructor({ goal, goal_name, labels }) {
    /** All that is needed to make this goal again. */
    this.report = { goal, goal_name, labels };
    /** The goal written out. */
    this.text = goal;
    /** `usual`, `snail`, `top-row` or the like; or else `text`. */
    this.name = goal_name;
    /** One solved position. */
    this.position = Position.parse(labels?.solved ?? goal);
    /** The label of each tile, the blank first. Tiles with equal labels are interchangeable. */
    this.labels = labels?.names ?? this.position.cellsOfTiles().map((_, tile) => String(tile));
    /** Whether positions are written with their tiles' numbers, rather than their labels. */
    this.isNumbered = labels?.numbered ?? true;
    this.hasEqualTiles = new Set(this.labels).size < this.labels.length;
  }

  /** The goal as the API and the address take it beside a position: left out when it is the usual one. */
  get parameter() {
    return this.name === "usual" ? undefined : this.name;
  }

  /** The goal as the API takes it with no position. */
  get boardParameters() {
    return { board: String(this.position), goal: this.name };
  }

  /** @param {Position} position on the same board */
  isReachedBy(position) {
    const blankLabel = this.report.labels?.blank_is_free ? ANY : this.labels[0];
    const label = (/** @type {number} */ tile) => (tile === 0 ? blankLabel : this.labels[tile]);
    return position.tiles.every((tile, cell) => label(tile) === label(this.position.tiles[cell]));
  }

  /** @param {number} tile */
  ignores(tile) {
    return this.labels[tile] === ANY;
  }

  /**
   * @param {number} tile
   * @param {number} cell
   */
  isHome(tile, cell) {
    return tile !== 0 && !this.ignores(tile) && this.labels[this.position.tiles[cell]] === this.labels[tile];
  }

  /** @param {Position} position */
  write(position) {
    return this.isNumbered ? String(position) : position.write((tile) => this.labels[tile]);
  }

  /** @param {string} text a position as the API writes it for this goal; equal tiles are numbered in reading order */
  read(text) {
    const unused = Map.groupBy(this.labels.keys(), (tile) => this.labels[tile]);
    const tileOf = (/** @type {string} */ label) =>
      this.isNumbered && /^\d+$/.test(label) ? Number(label) : (unused.get(label)?.shift() ?? HOLE);
    return new Position(this.position.width, splitIntoRows(text).flat().map(tileOf));
  }

  /**
   * This goal with some tiles made interchangeable.
   * @param {number[]} twins for each tile, the first that counts as the same
   */
  merging(twins) {
    const names = twins.map((twin) => (twin === 0 ? "0" : `t${twin}`));
    const goal = this.position.write((tile) => names[tile]);
    const labels = { solved: String(this.position), names, numbered: false, blank_is_free: false };
    return Object.assign(new Goal({ goal, goal_name: goal, labels }), { chosen: this });
  }
}
