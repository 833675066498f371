// The goal that the player chose. On the page every tile has a number; a goal may give the numbers labels, which may
// repeat.

import { HOLE, Position, splitIntoRows } from "./position.js";

/** The label of a tile that may end anywhere. */
export const ANY = "?";

export class Goal {
  /** @param {import("../api.js").GoalReport} report */
  constructor({ goal, goal_name, labels }) {
    /** All that is needed to make this goal again. */
    this.report = { goal, goal_name, labels };
    /** The goal written out. */
    this.text = goal;
    /** `usual`, `snail` or the like; or else `text`. */
    this.name = goal_name;
    /** One solved position. */
    this.position = Position.parse(labels?.solved ?? goal);
    /** The cell of each tile in that position. */
    this.homes = this.position.cellsOfTiles();
    /** The label of each tile, the blank first. Tiles with equal labels are interchangeable. */
    this.labels = labels?.names ?? this.homes.map((_, tile) => String(tile));
    /** Whether positions are written with their tiles' numbers, rather than their labels. */
    this.isNumbered = labels?.numbered ?? true;
    this.blankIsFree = labels?.blank_is_free ?? false;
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

  /** @param {Position} position */
  write(position) {
    return this.isNumbered ? String(position) : position.write((tile) => this.labels[tile]);
  }

  /** @param {string} text a position as the API writes it for this goal */
  read(text) {
    return this.isNumbered && !text.includes(ANY) ? Position.parse(text) : readLabels(text, this.labels, this.position);
  }
}

/**
 * Gives numbers to the tiles of a position that is written in labels. Equal tiles are numbered so that the position
 * can also reach `goal` when they are told apart, as a picture does.
 * @param {string} text
 * @param {string[]} labels of each tile
 * @param {Position} goal
 */
export function readLabels(text, labels, goal) {
  /** @type {Map<string, number[]>} */
  const unused = new Map(labels.map((label) => [label, []]));
  labels.forEach((label, tile) => unused.get(label)?.push(tile));
  const tiles = splitIntoRows(text)
    .flat()
    .map((label) => unused.get(label)?.shift() ?? HOLE);
  return new Position(goal.width, tiles).withParityOf(goal, labels);
}
