// Makes pictures, and screenshots of puzzles cut from them. It shares no geometry with the page.

import jpeg from "jpeg-js";
import { oneOf } from "./random.js";

const SIDE = 200;

const colour = (random) => [random(0, 255), random(0, 255), random(0, 255)];
const blend = (from, to, share) => from.map((value, at) => value + (to[at] - value) * share);

/** A picture whose colour at (x, y), each from 0 to 1, is given by `paint`. */
function render(width, height, paint) {
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let y = 0; y < height; y += 1) {
    for (let x = 0; x < width; x += 1) {
      const painted = paint((x + 0.5) / width, (y + 0.5) / height);
      for (let channel = 0; channel < 3; channel += 1) data[(y * width + x) * 4 + channel] = painted[channel];
    }
  }
  return { width, height, data };
}

/** Smooth noise from 0 to 1, with `bumps` across the picture. */
function noise(random, bumps) {
  const heights = Array.from({ length: (bumps + 1) ** 2 }, () => random());
  return (x, y) => {
    const [column, row] = [Math.floor(x * bumps), Math.floor(y * bumps)];
    const along = (at) => heights[at] + (heights[at + 1] - heights[at]) * (x * bumps - column);
    const upper = along(row * (bumps + 1) + column);
    return upper + (along((row + 1) * (bumps + 1) + column) - upper) * (y * bumps - row);
  };
}

const STYLES = {
  clouds(random) {
    const layers = [0, 1, 2].map(() => [noise(random, 3), noise(random, 9), noise(random, 30)]);
    return (x, y) => layers.map(([large, middle, fine]) => 140 * large(x, y) + 75 * middle(x, y) + 40 * fine(x, y));
  },
  shapes(random) {
    const [top, bottom] = [colour(random), colour(random)];
    const shapes = Array.from({ length: 35 }, () => {
      return { x: random(), y: random(), size: random(0.03, 0.16), isRound: random() < 0.5, fill: colour(random) };
    });
    const holds = (shape, across, down) =>
      shape.isRound ? across ** 2 + down ** 2 < shape.size ** 2 : Math.max(across, -across, down, -down) < shape.size;
    return (x, y) => shapes.find((shape) => holds(shape, x - shape.x, y - shape.y))?.fill ?? blend(top, bottom, y);
  },
  // Its top row is plain sky.
  landscape(random) {
    const [sky, near, far] = [colour(random), colour(random), colour(random)];
    const [ridge, ground, grass] = [noise(random, 6), noise(random, 7), noise(random, 25)];
    return (x, y) =>
      y < 0.24 + 0.1 * ridge(x, 0)
        ? sky
        : blend(near, far, ground(x, y)).map((value) => value * (0.5 + 0.5 * grass(x, y)));
  },
  // One hue and little contrast, as on stone or an old map.
  stone(random) {
    const [hue, veins, grain] = [colour(random), noise(random, 12), noise(random, 40)];
    return (x, y) => hue.map((value) => 50 + value * 0.4 + 55 * veins(x, y) + 30 * grain(x, y));
  },
};

export const makePicture = (random, style = oneOf(random, Object.keys(STYLES))) =>
  render(SIDE, SIDE, STYLES[style](random));

function colourAt({ width, height, data }, x, y) {
  const at = (Math.min(Math.floor(y * height), height - 1) * width + Math.min(Math.floor(x * width), width - 1)) * 4;
  return [data[at], data[at + 1], data[at + 2]];
}

export const asJpeg = (image, quality) => jpeg.encode(image, quality).data;

/**
 * Rescales, skews, tints and compresses a board. Gives the image, and the corners as a hasty hand marks them.
 * @param paint the board's colour at (x, y), each from 0 to 1
 * @param harshness 0 leaves all but the size and the compression alone, and 1 is a careless photograph
 */
function photograph(random, paint, harshness) {
  const off = (most) => random(-most, most) * harshness;
  const [turn, shear, tiltX, tiltY, zoom] = [off(0.12), off(0.08), off(0.2), off(0.2), random(1.35, 1.6)];
  // From the image to the board, both measured from their middles; and back, by iteration.
  const toBoard = (x, y) => {
    const depth = (1 + tiltX * x + tiltY * y) / zoom;
    return [(x + (turn + shear) * y) / depth, (y - turn * x) / depth];
  };
  const toImage = (wanted) => {
    let point = [0, 0];
    for (let round = 0; round < 30; round += 1) {
      point = toBoard(...point).map((value, axis) => point[axis] + (wanted[axis] - value) / zoom / 1.5);
    }
    return point;
  };
  const gains = [0, 1, 2].map(() => 0.95 + off(0.2));
  const [lift, gamma, lightX, lightY, surround] = [off(20), 1 + off(0.2), off(0.2), off(0.2), colour(random)];
  const height = Math.round(random(160, 300));
  const width = Math.round(height * random(1, 1.15));
  const curve = Array.from({ length: 256 }, (_, value) => 255 * (value / 255) ** gamma);
  const image = render(width, height, (x, y) => {
    const [across, down] = toBoard(x - 0.5, y - 0.5);
    const lit = Math.max(Math.abs(across), Math.abs(down)) < 0.5 ? paint(across + 0.5, down + 0.5) : surround;
    const light = 1 + lightX * (x - 0.5) + lightY * (y - 0.5);
    return lit.map((value, channel) => curve[Math.floor(value)] * gains[channel] * light + lift + off(5));
  });
  const corners = [-0.5, 0.5, 0.5, -0.5].map((across, at) => {
    const [x, y] = toImage([across + off(0.025), (at < 2 ? -0.5 : 0.5) + off(0.025)]);
    return [(x + 0.5) * width, (y + 0.5) * height];
  });
  return { image: jpeg.decode(asJpeg(image, random(35, 90)), { useTArray: true }), corners };
}

export const solvedShot = (random, picture, harshness) =>
  photograph(random, (x, y) => colourAt(picture, x, y), harshness);

/** Each tile has a frame, which either hides the rim of its part of the picture or shrinks it. */
export function scrambledShot(random, picture, position, goal, harshness) {
  const { width, height } = goal;
  const [frame, frameColour, blankColour, shrinks] = [random(0, 0.07), colour(random), colour(random), random() < 0.5];
  const homes = goal.cellsOfTiles();
  const paint = (x, y) => {
    const [column, row] = [Math.floor(x * width), Math.floor(y * height)];
    const within = [x * width - column, y * height - row];
    const tile = position.tiles[row * width + column];
    if (tile <= 0) return blankColour;
    if (within.some((share) => share < frame || share > 1 - frame)) return frameColour;
    const [across, down] = shrinks ? within.map((share) => (share - frame) / (1 - 2 * frame)) : within;
    const [homeColumn, homeRow] = goal.place(homes[tile]);
    return colourAt(picture, (homeColumn + across) / width, (homeRow + down) / height);
  };
  return photograph(random, paint, harshness);
}
