// A board drawn as one button a tile, which slides by a CSS transition.

import { html, setVariables } from "../dom.js";
import { phrases } from "../i18n.js";
import { paintOf, pictureOf, tileName } from "../looks.js";
import { MOVES } from "../model/moves.js";
import { HOLE } from "../model/position.js";

/** @typedef {import("../model/game.js").Game} Game */

export class Tiles {
  /** @type {HTMLElement[]} By tile number, the blank first. */
  #tiles;
  #position;
  /** @type {number[]} The tile that is drawn in each cell. */
  #drawn = [];
  /** @type {HTMLElement[]} */
  #movable = [];

  /** @param {Game} game */
  constructor(game) {
    const { goal, target } = game;
    const picture = pictureOf(game);
    /** The share of a cell that a tile covers. */
    this.fill = picture ? 0.975 : 0.94;
    this.#position = goal.position;
    this.#tiles = goal.homes.map((home, tile) => {
      const attributes = { type: "button", class: tile ? "tile" : "tile blank", tabindex: -1, "data-tile": tile };
      const element = html("button", attributes, tile && !picture ? tileName(game, tile) : "");
      const [column, row] = goal.position.place(home);
      const paint = paintOf(game, tile);
      if (paint) element.style.backgroundColor = paint.fill;
      if (paint?.ink) setVariables(element, { "tile-ink": paint.ink });
      element.classList.toggle("ignored", target.ignores(tile));
      if (picture) setVariables(element, { "home-column": column, "home-row": row });
      return element;
    });
    const holeAt = (/** @type {number} */ cell) => this.#put(html("div", { class: "hole" }), cell);
    const holes = goal.position.tiles.flatMap((tile, cell) => (tile === HOLE ? [holeAt(cell)] : []));
    this.elements = [...holes, ...this.#tiles];
  }

  /** @param {Game} game */
  draw(game) {
    const { position, target } = game;
    this.#position = position;
    position.tiles.forEach((tile, cell) => {
      if (tile === HOLE || this.#drawn[cell] === tile) return;
      this.#drawn[cell] = tile;
      const [column, row] = position.place(cell);
      const element = this.#put(this.#tiles[tile], cell);
      element.classList.toggle("home", target.isHome(tile, cell));
      element.ariaLabel = phrases.tileAt(tile ? tileName(game, tile) : null, row + 1, column + 1);
    });
    for (const element of this.#movable) element.classList.remove("movable");
    this.#movable = MOVES.flatMap((move) => position.ray(move)).map((cell) => this.#elementAt(cell));
    for (const element of this.#movable) element.classList.add("movable");
  }

  /** @param {number | null} cell */
  showPicked(cell) {
    for (const element of this.#tiles) element.ariaPressed = null;
    if (cell !== null) this.#elementAt(cell).ariaPressed = "true";
  }

  /** @param {number} cell */
  focus(cell) {
    this.#elementAt(cell).focus();
  }

  /** @param {EventTarget | null} target */
  cellOf(target) {
    const tile = this.#tiles.findIndex((element) => element === target);
    return tile < 0 ? null : this.#position.tiles.indexOf(tile);
  }

  /** @param {number} cell */
  #elementAt(cell) {
    return this.#tiles[this.#position.tiles[cell]];
  }

  /**
   * @param {HTMLElement} element
   * @param {number} cell
   */
  #put(element, cell) {
    // In shares of the element's own size, so that resizing the window needs no script.
    element.style.translate = this.#position
      .place(cell)
      .map((steps) => `${(100 * steps) / this.fill}%`)
      .join(" ");
    return element;
  }
}
