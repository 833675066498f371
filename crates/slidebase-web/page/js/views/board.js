// The tray, what lies in it, and the marks on that.

import { outcomeOf } from "../advisor.js";
import { byId, html, setVariables } from "../dom.js";
import { appearance, isTooLargeForLabels, lookOf, pictureOf, typeSize } from "../looks.js";
import { OFFSETS, pushesOf } from "../model/moves.js";
import { courseOf } from "../model/solution.js";
import { cover } from "../picture/pixels.js";
import { showsTablebase } from "../settings.js";
import { state, watchAll } from "../state.js";
import { arrow } from "./faces.js";
import { Mosaic } from "./mosaic.js";
import { Tiles } from "./tiles.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../model/game.js").Game} Game */

const SIGNS = { closer: "−1", level: "0", farther: "+1" };
/** Type smaller than this is a word that fills its tile from side to side. */
const WORD_TYPE_SIZE = 0.36;

const board = byId("board");
const tray = byId("tray");
const marks = html("div", { "aria-hidden": "true" });

/** @type {Tiles | Mosaic} */
export let surface = new Tiles(state.game);
/** @type {unknown[]} */
let builtFor = [];

/** @param {Game} game */
function rebuild(game) {
  const { width, height } = game.position;
  surface = isTooLargeForLabels(game) ? new Mosaic(game) : new Tiles(game);
  setVariables(tray, { columns: width, rows: height, fill: surface.fill, "type-size": typeSize(game) });
  const picture = pictureOf(game);
  if (picture) {
    const frame = Object.entries(cover(picture.canvas, game.position)).map(([name, cells]) => [
      `picture-${name}`,
      cells,
    ]);
    setVariables(tray, { picture: `url("${picture.url}")`, ...Object.fromEntries(frame) });
  }
  board.dataset.look = lookOf(game);
  board.classList.toggle("worded", !picture && typeSize(game) < WORD_TYPE_SIZE);
  surface.draw(game);
  board.replaceChildren(...surface.elements, marks);
}

/**
 * A mark over the board. One that is already there stays, or it would fade in a second time.
 * @param {string} kind
 * @param {number[]} place the column and row of its middle
 * @param {Record<string, string | number>} attributes
 * @param {string | Node} content
 */
function mark(kind, [column, row], attributes, content) {
  const id = ["mark", kind, column, row, ...Object.values(attributes)].join("-").replaceAll(" ", "-");
  const element = document.getElementById(id) ?? html("span", { id, class: kind, ...attributes }, content);
  setVariables(element, { column, row });
  return element;
}

/**
 * @param {Game} game
 * @param {string} push
 * @param {number} cells from the middle of the blank
 */
const along = ({ position }, push, cells) =>
  position.place(position.blank).map((steps, axis) => steps + OFFSETS[push[0]][axis] * cells);

/** @param {State} present */
function outcomeMarks(present) {
  const { game } = present;
  return game.position.pushes(game.metric).flatMap((push) => {
    const outcome = outcomeOf(present, push);
    if (!outcome) return [];
    const attributes = { "data-tile": game.position.tileFor(push) ?? 0, "data-move": push[0] };
    // Just over the near edge of the push's last tile.
    return [mark(`mark ${outcome.kind}`, along(game, push, push.length - 0.46), attributes, SIGNS[outcome.kind])];
  });
}

/**
 * A ring round the tile to push, a thinner one round each that goes with it, and an arrow in the blank.
 * @param {Game} game
 */
function instructionMarks(game) {
  const [slide] = pushesOf(courseOf(game)?.rest ?? "", "slides", 1);
  if (!slide) return [];
  const rings = Array.from(slide, (_, before) => {
    const tile = game.position.tileFor(slide.slice(0, before + 1)) ?? 0;
    const kind = before + 1 === slide.length ? "ring pushed" : "ring";
    return mark(kind, along(game, slide, before + 1), { "data-tile": tile }, "");
  });
  return [...rings, mark("way", along(game, slide, 0), { "data-move": slide[0] }, arrow(slide))];
}

/** @param {State} present */
function marksOf(present) {
  const { game, scan, editing } = present;
  if (game.following) return instructionMarks(game);
  const doubtful = scan?.game === game.id && !game.moves ? scan.doubtful : [];
  const placeOf = (/** @type {number} */ tile) => game.position.place(game.position.tiles.indexOf(tile));
  const doubts = doubtful.map((tile) => mark("doubt", placeOf(tile), { "data-tile": tile }, "?"));
  return [...doubts, ...(showsTablebase(present) && !editing ? outcomeMarks(present) : [])];
}

/** @param {State} present */
function draw(present) {
  const { game, editing } = present;
  if (!game.id) return;
  const wanted = appearance(present);
  if (wanted.some((value, at) => value !== builtFor[at])) rebuild(game);
  builtFor = wanted;
  surface.draw(game);
  surface.showPicked(editing?.picked ?? null);
  tray.classList.toggle("won", game.solved && game.moves !== "");
  tray.classList.toggle("editing", editing !== null);
  const shown = marksOf(present);
  for (const old of [...marks.children]) if (!shown.some((one) => one === old)) old.remove();
  marks.append(...shown.filter((one) => one.parentNode !== marks));
}

/** @param {{clientX: number, clientY: number}} point */
export function cellAtPoint({ clientX, clientY }) {
  const box = board.getBoundingClientRect();
  const { width, height } = state.game.position;
  const column = Math.floor(((clientX - box.x) / box.width) * width);
  const row = Math.floor(((clientY - box.y) / box.height) * height);
  return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : null;
}

export const connectBoard = () => watchAll(draw);
