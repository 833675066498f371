// Just enough of the rules to move tiles without waiting for the solver, which does all the thinking.

export const HOLE = -1;

/** Moves name where the blank goes. */
export const MOVES = ["U", "L", "R", "D"];

/** @type {Record<string, string>} */
export const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

/** @type {Record<string, [columns: number, rows: number]>} */
export const OFFSETS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };

/** @type {Record<string, string>} The way that each arrow key points. */
export const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

/** @param {string} moves */
export const reversed = (moves) =>
  Array.from(moves, (move) => OPPOSITE[move])
    .reverse()
    .join("");

/** @param {string} text a position as the API writes it */
export const splitIntoRows = (text) => text.split("/").flatMap((row) => (row ? [row.split(" ")] : []));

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
   * The moves that slide the line from `cell` toward the blank; none if there is no such line.
   * @param {number} cell
   */
  lineTo(cell) {
    return MOVES.map((move) => move.repeat(this.ray(move).indexOf(cell) + 1)).join("");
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
}
