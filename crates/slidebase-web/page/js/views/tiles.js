// A board drawn as one button a tile, which slides by a CSS transition.

import { html, setVariables } from "../dom.js";
import { game } from "../game.js";
import { phrases } from "../i18n.js";
import { namedColour, presentLook, tileColour, tileName } from "../looks.js";
import { HOLE, MOVES } from "../position.js";

export class Tiles {
  /** The share of a cell that a tile covers. */
  fill = presentLook() === "picture" ? 0.975 : 0.94;
  /** @type {HTMLElement[]} By tile number, the blank first. */
  #tiles;
  /** @type {number[]} The tile that is drawn in each cell. */
  #drawn = [];
  /** @type {HTMLElement[]} */
  #movable = [];

  constructor() {
    const goal = game.goal.position;
    const look = presentLook();
    this.#tiles = goal.cellsOfTiles().map((home, tile) => {
      const attributes = { type: "button", class: tile ? "tile" : "tile blank", tabindex: -1, "data-tile": tile };
      const element = html("button", attributes, tile && look !== "picture" ? tileName(game.goal, tile) : "");
      const [column, row] = goal.place(home);
      const colour = look === "colours" ? tileColour(game.goal, tile, home) : namedColour(game.goal, tile);
      if (colour && tile) element.style.backgroundColor = colour;
      element.classList.toggle("ignored", game.goal.ignores(tile));
      if (look === "picture") setVariables(element, { "home-column": column, "home-row": row });
      return element;
    });
    const holeAt = (/** @type {number} */ cell) => this.#put(html("div", { class: "hole" }), cell);
    this.elements = [...goal.tiles.flatMap((tile, cell) => (tile === HOLE ? [holeAt(cell)] : [])), ...this.#tiles];
  }

  draw() {
    const { position, goal } = game;
    position.tiles.forEach((tile, cell) => {
      if (tile === HOLE || this.#drawn[cell] === tile) return;
      this.#drawn[cell] = tile;
      const [column, row] = position.place(cell);
      const element = this.#put(this.#tiles[tile], cell);
      element.classList.toggle("home", goal.isHome(tile, cell));
      element.ariaLabel = phrases.tileAt(tile ? tileName(game.goal, tile) : null, row + 1, column + 1);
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
    return tile < 0 ? null : game.position.tiles.indexOf(tile);
  }

  /** @param {number} cell */
  #elementAt(cell) {
    return this.#tiles[game.position.tiles[cell]];
  }

  /**
   * @param {HTMLElement} element
   * @param {number} cell
   */
  #put(element, cell) {
    // In shares of the element's own size, so that resizing the window needs no script.
    element.style.translate = game.position
      .place(cell)
      .map((steps) => `${(100 * steps) / this.fill}%`)
      .join(" ");
    return element;
  }
}
