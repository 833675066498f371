// What the solver is asked to reach: the goal, or a stage of it, with the tiles that look alike counted as equal.

import { ANY, readLabels } from "./goal.js";
import { HOLE, Position } from "./position.js";
import { cellsOfStage } from "./stage.js";

/** @typedef {import("./goal.js").Goal} Goal */

const BLANK = "0";

export class Target {
  /** @type {string[]} What each tile counts as: `t` and the number of the first tile that is equal to it. */
  #kinds;
  /** @type {string[]} The label that each cell must hold. */
  #wanted;
  /** @type {number[][]} Sets of equal tiles of which a stage wants only some, or wants some in different rows. */
  #divided;
  /** Whether it says just what the goal says, so that the API can be asked about the goal itself. */
  #isGoal;

  /**
   * @param {Goal} goal
   * @param {import("./stage.js").Stage | null} stage
   * @param {number[] | null} twins for each tile, the first that shows the same part of the picture
   */
  constructor(goal, stage, twins) {
    const { position, labels, homes } = goal;
    const firstWithLabel = new Map(labels.map((label, tile) => /** @type {const} */ ([label, tile])).reverse());
    const kindsBy = (/** @type {(tile: number) => number | undefined} */ first) =>
      labels.map((label, tile) => (tile === 0 ? BLANK : label === ANY ? ANY : `t${first(tile)}`));
    const byLabel = kindsBy((tile) => firstWithLabel.get(labels[tile]));
    this.goal = goal;
    this.#kinds = twins ? kindsBy((tile) => twins[tile]) : byLabel;
    this.#isGoal = stage === null && String(this.#kinds) === String(byLabel);

    const isAsked = cellsOfStage(stage, position);
    this.#wanted = position.tiles.map((tile, cell) => {
      const [column, row] = position.place(cell);
      if (tile === HOLE) return "#";
      if (!isAsked(column, row) || this.#kinds[tile] === ANY || (tile === 0 && goal.blankIsFree)) return ANY;
      if (tile !== 0 && stage === "rows") return `r${row}`;
      if (tile !== 0 && stage === "columns") return `c${column}`;
      return this.#kinds[tile];
    });
    /** The label of each tile, as the API is told it. */
    this.labels = homes.map((home, tile) => (tile === 0 ? BLANK : this.#wanted[home]));

    /** @type {Map<string, number[]>} */
    const equals = new Map(this.#kinds.map((kind) => [kind, []]));
    this.#kinds.forEach((kind, tile) => equals.get(kind)?.push(tile));
    this.#divided = [...equals.values()].filter((tiles) => new Set(tiles.map((tile) => this.labels[tile])).size > 1);
    /**
     * The API cannot be told "any three of the five red tiles", so it is told which. Its solution then reaches the
     * target, but what it proves does not hold for it.
     */
    this.isExact = this.#divided.length === 0;
    this.text = this.#isGoal ? goal.text : this.#join(this.#wanted);
    /** @type {Target} The same with no stage. */
    this.whole = stage === null ? this : new Target(goal, null, twins);
  }

  /** The target as the API takes it with no position. */
  get boardParameters() {
    return this.#isGoal ? this.goal.boardParameters : { board: this.text };
  }

  /**
   * A position and this target, as the API takes them.
   * @param {Position} position
   */
  parametersFor(position) {
    if (this.#isGoal) return { position: this.goal.write(position), goal: this.goal.parameter };
    return { position: this.#join(this.#labelCells(position)), goal: this.text };
  }

  /** @param {string} text a position as the API writes it for this target, which is exact */
  read(text) {
    return this.#isGoal ? this.goal.read(text) : readLabels(text, this.labels, this.goal.position);
  }

  /**
   * The page's number for a tile that the API names. The API numbers labelled tiles in the goal's reading order.
   * @param {number} number
   */
  tileNumbered(number) {
    if (this.#isGoal) return number;
    const blank = this.#wanted.lastIndexOf(this.#wanted.includes(BLANK) ? BLANK : ANY);
    return this.goal.position.tiles.filter((tile, cell) => tile !== HOLE && cell !== blank)[number - 1];
  }

  /** @param {Position} position */
  isReachedBy(position) {
    const blankLabel = this.#wanted[this.goal.position.blank];
    const labels = this.#labelCells(position).with(position.blank, blankLabel);
    return labels.every((label, cell) => label === this.#wanted[cell]);
  }

  /**
   * Whether it makes no difference where this tile ends.
   * @param {number} tile
   */
  ignores(tile) {
    return this.labels[tile] === ANY && !this.#divided.some((tiles) => tiles.includes(tile));
  }

  /**
   * @param {number} tile
   * @param {number} cell
   */
  isHome(tile, cell) {
    if (tile === 0 || this.#wanted[cell] === ANY) return false;
    const isEqual = this.#kinds[tile] === this.#kinds[this.goal.position.tiles[cell]];
    return isEqual || (this.isExact && this.labels[tile] === this.#wanted[cell]);
  }

  /** @param {string[]} labels of each cell */
  #join(labels) {
    return new Position(this.goal.position.width, [...labels.keys()]).write((cell) => labels[cell]);
  }

  /**
   * The label in each cell. Among divided tiles, those that are in place keep it, and the nearest take the rest.
   * @param {Position} position
   */
  #labelCells(position) {
    const labels = position.tiles.map((tile) => (tile === HOLE ? "#" : this.labels[tile]));
    const cellOf = this.isExact ? [] : position.cellsOfTiles();
    for (const tiles of this.#divided) {
      const free = new Set(tiles.map((tile) => cellOf[tile]));
      const open = new Set(tiles.map((tile) => this.goal.homes[tile]).filter((home) => this.#wanted[home] !== ANY));
      /** @type {(home: number, cell: number | undefined) => void} */
      const give = (home, cell) => {
        if (cell === undefined) return;
        labels[cell] = this.#wanted[home];
        free.delete(cell);
        open.delete(home);
      };
      const nearest = (/** @type {number} */ home) =>
        [...free].reduce((best, cell) => (position.steps(cell, home) < position.steps(best, home) ? cell : best));
      const inPlace = (/** @type {number} */ home) => [...free].find((at) => this.#wanted[at] === this.#wanted[home]);
      for (const home of open) if (free.has(home)) give(home, home);
      for (const home of open) give(home, inPlace(home));
      for (const home of open) give(home, nearest(home));
      for (const cell of free) labels[cell] = ANY;
    }
    return labels;
  }
}
