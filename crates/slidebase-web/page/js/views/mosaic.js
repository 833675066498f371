// A large board drawn on a canvas, a colour a tile: thousands of elements would freeze the page.

import { html } from "../dom.js";
import { game } from "../game.js";
import { phrases } from "../i18n.js";
import { cover, picture, presentLook, tileColour, tileName } from "../looks.js";
import { HOLE } from "../position.js";

const LONGER_SIDE_PIXELS = 1400;
const HOLE_COLOUR = "#245357";

export class Mosaic {
  fill = 1;
  #goal = game.goal.position;
  #homes = this.#goal.cellsOfTiles();
  #cellPixels = Math.floor(LONGER_SIDE_PIXELS / Math.max(this.#goal.width, this.#goal.height));
  #canvas = html("canvas", {
    width: this.#goal.width * this.#cellPixels,
    height: this.#goal.height * this.#cellPixels,
  });
  /** @type {number[]} The tile that is drawn in each cell. */
  #drawn = [];
  /** The one button, which the keyboard moves from cell to cell while swapping tiles. */
  #cursor = html("button", { type: "button", class: "cursor", tabindex: -1, hidden: "" });
  #cursorCell = 0;
  #picked = html("div", { class: "cursor picked", hidden: "" });
  elements = [this.#canvas, this.#picked, this.#cursor];

  draw() {
    const context = this.#canvas.getContext("2d");
    if (!context) return;
    context.setTransform(this.#cellPixels, 0, 0, this.#cellPixels, 0, 0);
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
    const [column, row] = this.#goal.place(cell);
    context.clearRect(column, row, 1, 1);
    if (tile === 0) return;
    if (tile !== HOLE && picture && presentLook() === "picture") {
      const { left, top, width } = cover(picture.canvas, this.#goal);
      const [homeColumn, homeRow] = this.#goal.place(this.#homes[tile]);
      const side = picture.canvas.width / width;
      context.drawImage(
        picture.canvas,
        (homeColumn - left) * side,
        (homeRow - top) * side,
        side,
        side,
        column,
        row,
        1,
        1,
      );
    } else {
      context.fillStyle = tile === HOLE ? HOLE_COLOUR : tileColour(game.goal, tile, this.#homes[tile]);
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
    const tile = game.position.tiles[cell];
    const [column, row] = this.#goal.place(cell);
    this.#cursorCell = cell;
    this.#cursor.ariaLabel = phrases.tileAt(tile ? tileName(game.goal, tile) : null, row + 1, column + 1);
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
    outline.style.translate = this.#goal
      .place(cell)
      .map((steps) => `${100 * steps}%`)
      .join(" ");
  }
}
