// A large board drawn on a canvas, a colour a tile: thousands of elements would freeze the page.

import { html } from "../dom.js";
import { phrases } from "../i18n.js";
import { paintOf, pictureOf, tileName } from "../looks.js";
import { HOLE } from "../model/position.js";
import { cover } from "../picture/pixels.js";

/** @typedef {import("../model/game.js").Game} Game */

const LONGER_SIDE_PIXELS = 1400;
const HOLE_COLOUR = "#245357";

export class Mosaic {
  fill = 1;
  #game;
  #canvas;
  /** @type {number[]} The tile that is drawn in each cell. */
  #drawn = [];
  /** The one button, which the keyboard moves from cell to cell while swapping tiles. */
  #cursor = html("button", { type: "button", class: "cursor", tabindex: -1, hidden: "" });
  #cursorCell = 0;
  #picked = html("div", { class: "cursor picked", hidden: "" });

  /** @param {Game} game */
  constructor(game) {
    const { width, height } = game.position;
    const cellPixels = Math.floor(LONGER_SIDE_PIXELS / Math.max(width, height));
    this.#game = game;
    this.#canvas = html("canvas", { width: width * cellPixels, height: height * cellPixels });
    this.#canvas.getContext("2d")?.scale(cellPixels, cellPixels);
    this.elements = [this.#canvas, this.#picked, this.#cursor];
  }

  /** @param {Game} game */
  draw(game) {
    const context = this.#canvas.getContext("2d");
    if (!context) return;
    this.#game = game;
    game.position.tiles.forEach((tile, cell) => {
      if (this.#drawn[cell] !== tile) this.#paint(context, tile, cell);
      this.#drawn[cell] = tile;
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context measured in cells
   * @param {number} tile
   * @param {number} cell
   */
  #paint(context, tile, cell) {
    const { position, homes } = this.#game.goal;
    const picture = pictureOf(this.#game);
    const [column, row] = position.place(cell);
    context.clearRect(column, row, 1, 1);
    if (tile === 0) return;
    if (tile !== HOLE && picture) {
      const { left, top, width } = cover(picture.canvas, position);
      const [homeColumn, homeRow] = position.place(homes[tile]);
      const side = picture.canvas.width / width;
      const [x, y] = [(homeColumn - left) * side, (homeRow - top) * side];
      context.drawImage(picture.canvas, x, y, side, side, column, row, 1, 1);
    } else {
      context.fillStyle = (tile !== HOLE && paintOf(this.#game, tile)?.fill) || HOLE_COLOUR;
      context.fillRect(column, row, 1, 1);
    }
  }

  /** @param {number | null} cell */
  showPicked(cell) {
    this.#picked.hidden = true;
    if (cell !== null) this.#show(this.#picked, cell);
  }

  /** @param {number} cell */
  focus(cell) {
    const tile = this.#game.position.tiles[cell];
    const [column, row] = this.#game.position.place(cell);
    this.#cursorCell = cell;
    this.#cursor.ariaLabel = phrases.tileAt(tile ? tileName(this.#game, tile) : null, row + 1, column + 1);
    this.#show(this.#cursor, cell);
    this.#cursor.focus();
  }

  /** @param {EventTarget | null} target */
  cellOf(target) {
    return target === this.#cursor ? this.#cursorCell : null;
  }

  /**
   * @param {HTMLElement} outline
   * @param {number} cell
   */
  #show(outline, cell) {
    outline.hidden = false;
    outline.style.translate = this.#game.position
      .place(cell)
      .map((steps) => `${100 * steps}%`)
      .join(" ");
  }
}
