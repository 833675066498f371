// Pictures as arrays of pixels, and the geometry of a board in them. Nothing in this folder needs a browser.

/** @typedef {{width: number, height: number, data: ArrayLike<number>}} Pixels red, green, blue and alpha, row by row */
/** @typedef {[x: number, y: number]} Point */
/** @typedef {Point[]} Corners of a board: top left, top right, bottom right, bottom left */
/** @typedef {{width: number, height: number}} Size */

/**
 * Where a picture lies, in cells, when it is centred and covers the board.
 * @param {Size} image
 * @param {Size} board
 */
export function cover(image, board) {
  const scale = Math.max(board.width / image.width, board.height / image.height);
  const [width, height] = [image.width * scale, image.height * scale];
  return { left: (board.width - width) / 2, top: (board.height - height) / 2, width, height };
}

/**
 * @param {number} left
 * @param {number} top
 * @param {number} right
 * @param {number} bottom
 * @returns {Corners}
 */
export const rectangle = (left, top, right, bottom) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/**
 * The corners of the board in a picture that covers it.
 * @param {Size} image
 * @param {Size} board
 */
export function coveredCorners(image, board) {
  const { left, top, width } = cover(image, board);
  const cell = image.width / width;
  return rectangle(-left * cell, -top * cell, (board.width - left) * cell, (board.height - top) * cell);
}

/**
 * Whether the corners go clockwise round a shape with no dent, as those of any flat board do.
 * @param {Corners} corners
 */
export const isConvex = (corners) =>
  corners.every(([x, y], at) => {
    const [[nextX, nextY], [lastX, lastY]] = [corners[(at + 1) % 4], corners[(at + 2) % 4]];
    return (nextX - x) * (lastY - nextY) - (nextY - y) * (lastX - nextX) > 0;
  });

/**
 * The perspective that takes the unit square to these corners: (0, 0) to the first, and (1, 0) to the second.
 * @param {Corners} corners
 * @returns {(across: number, down: number) => Point}
 */
export function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  // These two are 0 for a parallelogram, which has no foreshortening.
  const [bentX, bentY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const depthAcross = (bentX * (y3 - y2) - (x3 - x2) * bentY) / area;
  const depthDown = ((x1 - x2) * bentY - bentX * (y1 - y2)) / area;
  const [acrossX, acrossY] = [x1 * (1 + depthAcross) - x0, y1 * (1 + depthAcross) - y0];
  const [downX, downY] = [x3 * (1 + depthDown) - x0, y3 * (1 + depthDown) - y0];
  return (across, down) => {
    const depth = 1 + depthAcross * across + depthDown * down;
    return [(x0 + acrossX * across + downX * down) / depth, (y0 + acrossY * across + downY * down) / depth];
  };
}

/**
 * Adds a share of the colour at a point, blended from the four pixels round it, to three numbers of `sums`.
 * @param {Pixels} image
 * @param {Point} point the first pixel's middle is (0.5, 0.5); outside the image, the edge goes on
 * @param {number} share
 * @param {Float32Array} sums
 * @param {number} at
 */
export function addColour({ width, height, data }, point, share, sums, at) {
  const x = Math.min(Math.max(point[0] - 0.5, 0), width - 1);
  const y = Math.min(Math.max(point[1] - 0.5, 0), height - 1);
  const column = Math.floor(x);
  const row = Math.floor(y);
  const first = (row * width + column) * 4;
  const right = x > column ? 4 : 0;
  const below = y > row ? width * 4 : 0;
  for (let channel = 0; channel < 3; channel += 1) {
    const from = first + channel;
    const upper = data[from] + (data[from + right] - data[from]) * (x - column);
    const lower = data[from + below] + (data[from + below + right] - data[from + below]) * (x - column);
    sums[at + channel] += (upper + (lower - upper) * (y - row)) * share;
  }
}

/** Points a side that are averaged for one pixel, at most. More would only take longer. */
const MOST_POINTS = 4;

/**
 * What lies within the corners, seen straight on.
 * @param {Pixels} image
 * @param {Corners} corners
 * @param {number} width in pixels
 * @param {number} height
 */
export function straightened(image, corners, width, height) {
  const place = perspective(corners);
  const [[left, top], [right, rightTop]] = corners;
  const points = Math.min(Math.ceil(Math.hypot(right - left, rightTop - top) / width), MOST_POINTS);
  const data = new Float32Array(width * height * 4);
  for (let y = 0; y < height * points; y += 1) {
    for (let x = 0; x < width * points; x += 1) {
      const at = (Math.floor(y / points) * width + Math.floor(x / points)) * 4;
      addColour(image, place((x + 0.5) / points / width, (y + 0.5) / points / height), 1 / points ** 2, data, at);
      data[at + 3] = 255;
    }
  }
  return { width, height, data };
}

/**
 * @param {Pixels} image
 * @param {number} passes each averages a pixel with its neighbours, across and then down
 * @returns {Pixels}
 */
export function blurred({ width, height, data }, passes) {
  let from = Float32Array.from(data);
  for (let pass = 0; pass < 2 * passes; pass += 1) {
    const step = pass % 2 ? width * 4 : 4;
    const to = from.slice();
    for (let at = step; at < from.length - step; at += 1)
      to[at] = (from[at - step] + 2 * from[at] + from[at + step]) / 4;
    from = to;
  }
  return { width, height, data: from };
}
