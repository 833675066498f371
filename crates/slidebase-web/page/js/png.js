// Paints the board into a PNG, taking colours and type from the page so that the two agree.

import { byId, html } from "./dom.js";
import { pictureOf } from "./looks.js";
import { cover } from "./picture/pixels.js";
import { contextOf, encodePng } from "./pictures.js";
import { state } from "./state.js";

const LONGER_SIDE_PIXELS = 1400;

/**
 * Paints an element's box, and its text.
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLElement} element
 */
function paint(context, element) {
  const box = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const [middle, centre] = [box.y + box.height / 2, box.x + box.width / 2];
  const radius = style.borderRadius.endsWith("%") ? box.width / 2 : parseFloat(style.borderRadius);
  context.save();
  context.beginPath();
  context.roundRect(box.x, box.y, box.width, box.height, radius);
  context.fillStyle = style.backgroundColor;
  context.fill();
  if (element instanceof HTMLCanvasElement) {
    context.drawImage(element, box.x, box.y, box.width, box.height);
  } else if (element.matches(".tile")) {
    context.clip();
    paintFace(context, element, box, radius);
  } else if (element.matches(".hole")) {
    context.beginPath();
    context.arc(centre, middle, box.width * 0.055, 0, 2 * Math.PI);
    context.fillStyle = getComputedStyle(byId("board")).backgroundColor;
    context.fill();
  }
  if (element.matches(".tile, .mark")) {
    context.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    context.fillStyle = style.color;
    context.textAlign = "center";
    context.fillText(element.textContent ?? "", centre, middle + context.measureText("0").actualBoundingBoxAscent / 2);
  }
  context.restore();
}

/**
 * Paints a tile's part of the picture, and its shaded lower edge.
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLElement} tile
 * @param {DOMRect} box
 * @param {number} radius
 */
function paintFace(context, tile, box, radius) {
  const variable = (/** @type {string} */ name) => Number(getComputedStyle(tile).getPropertyValue(`--${name}`));
  const cell = box.width / variable("fill");
  const picture = pictureOf(state.game);
  if (picture) {
    const { left, top, width, height } = cover(picture.canvas, state.game.position);
    const [x, y] = [box.x + (left - variable("home-column")) * cell, box.y + (top - variable("home-row")) * cell];
    context.drawImage(picture.canvas, x, y, width * cell, height * cell);
  }
  context.roundRect(box.x, box.y - cell * 0.045, box.width, box.height, radius);
  context.fillStyle = "#4b32002b";
  context.fill("evenodd");
}

export async function savePng() {
  const tray = byId("tray");
  for (const animation of tray.getAnimations({ subtree: true })) animation.finish();
  const box = tray.getBoundingClientRect();
  const scale = LONGER_SIDE_PIXELS / Math.max(box.width, box.height);
  const canvas = html("canvas", { width: Math.round(box.width * scale), height: Math.round(box.height * scale) });
  const context = contextOf(canvas);
  context.scale(scale, scale);
  context.translate(-box.x, -box.y);
  /** @type {NodeListOf<HTMLElement>} */
  const parts = tray.querySelectorAll(".board, canvas, .hole, .tile:not(.blank), .mark");
  for (const element of [tray, ...parts]) paint(context, element);

  const { width, height } = state.game.position;
  const url = URL.createObjectURL(await encodePng(canvas));
  html("a", { href: url, download: `slidebase-${width}x${height}.png` }).click();
  // The download reads the blob after the click returns.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
