// Just enough of the rules to move tiles without waiting for the solver, which does all the thinking.

import { MOVES, OFFSETS } from "./moves.js";

export const HOLE = -1;

/** @param {string} text a position as the API writes it */
export const splitIntoRows = (text) => text.split("/").flatMap((row) => (row ? [row.split(" ")] : []));

/** Only `slide` changes a position, and it is called only on a clone. */
export class Position {
  /**
   * @param {number} width
   * @param {number[]} tiles row by row, with 0 for the blank
   */
  constructor(width, tiles) {
    this.width = width;
    this.height = tiles.length / width;
    this.tiles = tiles;
    this.blank = tiles.indexOf(0);
  }

  /** @param {string} text in numbers, as the API writes it */
  static parse(text) {
    const rows = splitIntoRows(text);
    const tiles = rows.flat().map((cell) => (cell === "#" ? HOLE : Number(cell)));
    return new Position(rows[0].length, tiles);
  }

  toString() {
    return this.write(String);
  }

  /** @param {(tile: number) => string} name */
  write(name) {
    const cells = this.tiles.map((tile) => (tile === HOLE ? "#" : name(tile)));
    const rowAt = (/** @type {number} */ row) => cells.slice(row * this.width, (row + 1) * this.width).join(" ");
    // Without the slash, a lone row would be read as the flat list of a square board.
    if (this.height === 1) return `${rowAt(0)}/`;
    return Array.from({ length: this.height }, (_, row) => rowAt(row)).join("/");
  }

  clone() {
    return new Position(this.width, [...this.tiles]);
  }

  /** @param {Position} other */
  sameShape(other) {
    const isSameSize = this.width === other.width && this.height === other.height;
    return isSameSize && this.tiles.every((tile, cell) => (tile === HOLE) === (other.tiles[cell] === HOLE));
  }

  /**
   * @param {number} cell
   * @returns {[column: number, row: number]}
   */
  place(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  /**
   * The steps between two cells, as if there were no holes.
   * @param {number} first
   * @param {number} second
   */
  steps(first, second) {
    const [[column, row], [otherColumn, otherRow]] = [this.place(first), this.place(second)];
    return Math.abs(column - otherColumn) + Math.abs(row - otherRow);
  }

  /** The cell of each tile, the blank first. */
  cellsOfTiles() {
    /** @type {number[]} */
    const cells = [];
    this.tiles.forEach((tile, cell) => {
      if (tile !== HOLE) cells[tile] = cell;
    });
    return cells;
  }

  /**
   * The cell one step away, unless that is a hole or off the board.
   * @param {number} cell
   * @param {string} move
   */
  neighbour(cell, move) {
    const [columns, rows] = OFFSETS[move];
    const column = (cell % this.width) + columns;
    const next = cell + rows * this.width + columns;
    return column >= 0 && column < this.width && (this.tiles[next] ?? HOLE) !== HOLE ? next : null;
  }

  /**
   * The cells that the blank could pass going straight on, nearest first.
   * @param {string} move
   */
  ray(move) {
    const cells = [];
    for (let cell = this.neighbour(this.blank, move); cell !== null; cell = this.neighbour(cell, move))
      cells.push(cell);
    return cells;
  }

  /**
   * The slide that pushes the tile in `cell` toward the blank; no moves if there is none.
   * @param {number} cell
   */
  slideFrom(cell) {
    return MOVES.map((move) => move.repeat(this.ray(move).indexOf(cell) + 1)).join("");
  }

  /**
   * Every legal push: a move, or in the multi-tile metric a slide of any length.
   * @param {import("./moves.js").Metric} metric
   */
  pushes(metric) {
    return MOVES.flatMap((move) => {
      const cells = this.ray(move).slice(0, metric === "slides" ? undefined : 1);
      return cells.map((_, farther) => move.repeat(farther + 1));
    });
  }

  /**
   * The tile to press for some moves in one direction, if they are legal: the farthest that they slide.
   * @param {string} push
   */
  tileFor(push) {
    const cell = this.ray(push[0]).at(push.length - 1);
    return cell === undefined ? null : this.tiles[cell];
  }

  /**
   * Makes a legal move, and returns the tile that slid.
   * @param {string} move
   */
  slide(move) {
    const cell = this.neighbour(this.blank, move);
    if (cell === null) throw new Error(`the blank cannot go ${move}`);
    const tile = this.tiles[cell];
    this.tiles[this.blank] = tile;
    this.tiles[cell] = 0;
    this.blank = cell;
    return tile;
  }

  /** @param {string} moves legal from here */
  after(moves) {
    const position = this.clone();
    for (const move of moves) position.slide(move);
    return position;
  }

  /**
   * @param {number} first
   * @param {number} second
   */
  withSwap(first, second) {
    return new Position(this.width, this.tiles.with(first, this.tiles[second]).with(second, this.tiles[first]));
  }

  /**
   * The two counts of the parity argument. A position can reach the goal only if their sum is even.
   * @param {Position} goal
   */
  parityCounts(goal) {
    const homes = goal.cellsOfTiles();
    const tiles = [...this.tiles];
    let swaps = 0;
    for (const cell of homes) {
      for (let home = homes[tiles[cell]]; home !== cell; home = homes[tiles[cell]]) {
        [tiles[cell], tiles[home]] = [tiles[home], tiles[cell]];
        swaps += 1;
      }
    }
    const steps = this.steps(this.blank, goal.blank);
    return { swaps, steps, isEven: (swaps + steps) % 2 === 0 };
  }

  /**
   * This position, with two equal tiles swapped if that gives it the parity of `goal`.
   * @param {Position} goal
   * @param {ArrayLike<string | number>} labels of each tile
   */
  withParityOf(goal, labels) {
    if (this.parityCounts(goal).isEven) return this;
    const cellOfLabel = new Map();
    for (const [cell, tile] of this.tiles.entries()) {
      if (tile <= 0) continue;
      if (cellOfLabel.has(labels[tile])) return this.withSwap(cellOfLabel.get(labels[tile]), cell);
      cellOfLabel.set(labels[tile], cell);
    }
    return this;
  }
}
