// How unlike each cell of a scrambled board is to each tile of the solved picture.
//
// Corners are marked roughly, tiles have frames, and a photograph has its own light. So it goes in rounds: assign the
// tiles, then use that assignment to correct the corners and the colours, and to learn which points of a tile to trust.
// A bad first assignment leads nowhere, so if the fit stays unclear, the corners are searched for and it begins again.

import { cheapestAssignment, leastSquares, product } from "./algebra.js";
import { Board, POINTS, SIDE, VALUES } from "./board.js";

/** @typedef {import("../model/position.js").Position} Position */
/** @typedef {import("./board.js").Marked} Marked */

/** The blur of each round, in passes: much at first, so that a cell that is a little off still finds its tile. */
const ROUNDS = [6, 6, 3, 3, 1, 1];
/** In cells: the steps by which corners are searched for, when they are too far off for the rounds to correct. */
const SEARCH_STEPS = [0.16, 0.12, 0.08];
const WAYS = [-1, 0, 1].flatMap((across, _, all) => all.map((down) => [across, down]));
/** Patterns are compared without this share of a cell's own colour. The rest tells the blank from plain sky. */
const COLOUR_LEFT_OUT = 0.8;
/** A squared difference, out of 255 squared, that is no more than the noise of a good screenshot. */
export const NOISE = 2;
/** A fit is clear when tiles suit their own cells this many times better than the next best. */
const CLEAR_FIT = 5;
/** The blank is usually plain, but any pattern on it costs no more than this many times a usual tile's misfit. */
const MOST_BLANK_COST = 4;

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** @param {number[] | Float32Array} values */
function mean(values) {
  let sum = 0;
  for (let at = 0; at < values.length; at += 1) sum += values[at];
  return sum / values.length;
}

/** @type {(colours: Float32Array, channel: number) => Float32Array} */
function channelOf(colours, channel) {
  const values = new Float32Array(colours.length / 3);
  for (let at = 0; at < values.length; at += 1) values[at] = colours[3 * at + channel];
  return values;
}

/** At first only the middle of a cell is trusted, since its rim may be a frame or a neighbour. */
const MIDDLE = Float32Array.from({ length: POINTS }, (_, point) => {
  const fromRim = (/** @type {number} */ at) => Math.min(at, SIDE - 1 - at, 2) / 2;
  return (fromRim(point % SIDE) * fromRim(Math.floor(point / SIDE))) ** 2;
});

/**
 * The pattern in each cell, apart from its brightness and tint, which light that changes across the board alters.
 * @param {Float32Array} colours
 * @param {number} share of the cell's mean colour to take away
 */
function patternsOf(colours, share) {
  const patterns = colours.slice();
  const total = POINTS * mean(MIDDLE);
  for (let first = 0; first < colours.length; first += VALUES) {
    for (let channel = first; channel < first + 3; channel += 1) {
      let sum = 0;
      for (let point = 0; point < POINTS; point += 1) sum += colours[channel + 3 * point] * MIDDLE[point];
      for (let point = 0; point < POINTS; point += 1) patterns[channel + 3 * point] -= (share * sum) / total;
    }
  }
  return patterns;
}

/**
 * The mean and the standard deviation of each colour, over the middles of the cells.
 * @param {Float32Array} colours
 */
function spreadsOf(colours) {
  return [0, 1, 2].map((channel) => {
    let [count, sum, squares] = [0, 0, 0];
    for (let point = 0; 3 * point < colours.length; point += 1) {
      if (MIDDLE[point % POINTS] < 1) continue;
      count += 1;
      sum += colours[3 * point + channel];
      squares += colours[3 * point + channel] ** 2;
    }
    return { middle: sum / count, spread: Math.sqrt(squares / count - (sum / count) ** 2 + NOISE) };
  });
}

/**
 * Gives `seen` the mean and the spread that `wanted` has, in each colour. It needs no assignment.
 * @param {Float32Array} seen
 * @param {Float32Array} wanted
 */
function balanced(seen, wanted) {
  const [from, to] = [seen, wanted].map(spreadsOf);
  return seen.map((value, at) => {
    const channel = at % 3;
    return to[channel].middle + ((value - from[channel].middle) * to[channel].spread) / from[channel].spread;
  });
}

/**
 * Corrects the colours of the scrambled board for a tint, and for light that changes across it. Colours mix only by
 * way of grey, since a free mix could turn the blank into the sky of a picture that has few colours.
 * @param {Float32Array} seen every cell
 * @param {Float32Array} wanted what each is taken to show
 * @param {Float32Array} weights of each point
 * @param {[column: number, row: number][]} places of the cells
 */
function relit(seen, wanted, weights, places) {
  const channels = [0, 1, 2].map((channel) => channelOf(seen, channel));
  const across = weights.map((_, at) => places[Math.floor(at / POINTS)][0] + (at % SIDE) / SIDE);
  const down = weights.map((_, at) => places[Math.floor(at / POINTS)][1] + (at % POINTS) / POINTS);
  const grey = weights.map((_, at) => seen[3 * at] + seen[3 * at + 1] + seen[3 * at + 2]);
  const corrected = seen.slice();
  channels.forEach((own, channel) => {
    const terms = [own, grey, own.slice().fill(1), ...[own, across, down].map((other) => product(own, other))];
    const change = channelOf(wanted, channel).map((value, at) => value - own[at]);
    leastSquares(terms, change, weights, 1e-5).forEach((multiple, term) => {
      for (let at = 0; at < own.length; at += 1) corrected[3 * at + channel] += multiple * terms[term][at];
    });
  });
  return corrected;
}

/**
 * The mean squared difference of each tile from each cell. The blank is compared with a plain cell of any colour.
 * @param {Float32Array} faces of the tiles, the blank first
 * @param {Float32Array} seen
 * @param {Float32Array} trust in each point of a cell
 */
function differences(faces, seen, trust) {
  const weights = new Float32Array(VALUES).map((_, at) => trust[Math.floor(at / 3)]);
  const total = VALUES * mean(trust);
  /** @type {(first: Float32Array, tile: number, second: Float32Array, cell: number) => number} */
  const difference = (first, tile, second, cell) => {
    let sum = 0;
    for (let at = 0; at < VALUES; at += 1) {
      const error = first[tile * VALUES + at] - second[cell * VALUES + at];
      sum += error * error * weights[at];
    }
    return sum / total;
  };
  const cells = [...Array(seen.length / VALUES).keys()];
  const costs = cells.slice(1).map((tile) => cells.map((cell) => difference(faces, tile, seen, cell)));
  const most = MOST_BLANK_COST * median(costs.map((row) => Math.min(...row)));
  const [plain, patterns] = [new Float32Array(VALUES), patternsOf(seen, 1)];
  return [cells.map((cell) => Math.min(difference(plain, 0, patterns, cell), most)), ...costs];
}

/**
 * The cheapest assignment.
 * @param {number[][]} costs of each tile in each cell
 */
function assign(costs) {
  const tiles = cheapestAssignment(costs);
  const misfits = tiles.map((tile, cell) => costs[tile][cell]);
  const nextBest = tiles.map((tile, cell) => Math.min(...costs[tile].toSpliced(cell, 1)));
  const clarity = mean(tiles.map((_, cell) => Math.log((nextBest[cell] + NOISE) / (misfits[cell] + NOISE))));
  return { costs, tiles, misfits, clarity: Math.exp(clarity) };
}

/** @typedef {ReturnType<typeof assign>} Fit `costs[tile][n]` is for the nth cell, and `tiles[n]` is the tile there */

/**
 * Trusts a point of a cell as far as it agrees with the picture in most cells. Frames and gaps never do.
 * @param {Float32Array} seen
 * @param {Float32Array} wanted
 */
function learnTrust(seen, wanted) {
  const cells = [...Array(seen.length / VALUES).keys()];
  const errorAt = (/** @type {number} */ at) => mean([at, at + 1, at + 2].map((one) => (seen[one] - wanted[one]) ** 2));
  const errors = Array.from(MIDDLE, (_, point) => {
    const sorted = cells.map((cell) => errorAt(cell * VALUES + 3 * point)).sort((a, b) => a - b);
    // The worst fifth may be the blank, and tiles that are wrongly placed.
    return mean(sorted.slice(0, Math.ceil(0.8 * cells.length))) + NOISE;
  });
  const usual = median(errors.filter((_, point) => MIDDLE[point] === 1));
  return Float32Array.from(errors, (error) => Math.min(usual / error, 1) ** 2);
}

/** @type {(faces: Float32Array, seen: Float32Array) => Fit} */
function assignByPatterns(faces, seen) {
  const [wanted, found] = [faces, seen].map((colours) => patternsOf(colours, COLOUR_LEFT_OUT));
  return assign(differences(wanted, found, MIDDLE));
}

/** @type {<T extends {clarity: number}>(...fits: T[]) => T} */
const clearest = (...fits) => fits.reduce((best, fit) => (fit.clarity > best.clarity ? fit : best));

/** The two boards, and the cells of theirs that are not holes. */
class Pair {
  /**
   * @param {Marked} solved
   * @param {Marked} scrambled
   * @param {Position} goal
   * @param {number[]} cells
   */
  constructor(solved, scrambled, goal, cells) {
    this.picture = new Board(solved, goal);
    this.board = new Board(scrambled, goal);
    this.cells = cells;
    this.homes = goal.cellsOfTiles();
    this.places = cells.map((cell) => goal.place(cell));
  }

  /** An assignment that needs no corrected colours. */
  guess() {
    for (const one of [this.picture, this.board]) one.blur(ROUNDS[0]);
    const [faces, seen] = [this.picture.sample(this.homes), this.board.sample(this.cells)];
    const evened = balanced(seen, faces);
    const fits = [seen, evened].map((colours) => assign(differences(faces, colours, MIDDLE)));
    return clearest(...fits, assignByPatterns(faces, evened));
  }

  /** Moves one corner at a time to wherever it makes the assignment clearest. */
  searchCorners() {
    const { picture, board, homes, cells } = this;
    for (const one of [picture, board]) one.blur(ROUNDS[2]);
    const clarity = () => assignByPatterns(picture.sample(homes), board.sample(cells)).clarity;
    for (const step of SEARCH_STEPS) {
      for (const one of [board, picture]) {
        for (let corner = 0; corner < 4; corner += 1) {
          const from = one.shifts;
          const tries = WAYS.map(([across, down]) => {
            one.shifts = from.toSpliced(
              2 * corner,
              2,
              from[2 * corner] + across * step,
              from[2 * corner + 1] + down * step,
            );
            return { shifts: one.shifts, clarity: clarity() };
          });
          one.shifts = clearest(...tries).shifts;
        }
      }
    }
  }

  refined() {
    const { picture, board, cells, homes } = this;
    let [fit, trust] = [this.guess(), MIDDLE];
    for (const passes of ROUNDS) {
      const weights = this.#align(fit, trust, passes);
      const wanted = picture.sample(fit.tiles.map((tile) => homes[tile]));
      const seen = relit(board.sample(cells), wanted, weights, this.places);
      trust = learnTrust(seen, wanted);
      fit = assign(differences(picture.sample(homes), seen, trust));
    }
    return fit;
  }

  /**
   * Corrects the corners of both boards by one step of the Gauss-Newton method, and gives the weight of each point.
   * @param {Fit} fit
   * @param {Float32Array} trust
   * @param {number} passes
   */
  #align({ tiles, misfits }, trust, passes) {
    const { picture, board, cells } = this;
    for (const one of [picture, board]) one.blur(passes);
    const shown = tiles.map((tile) => this.homes[tile]);
    const usual = median(misfits) + NOISE;
    const belief = tiles.map((tile, cell) => (tile === 0 ? 0 : 1 / (1 + (misfits[cell] / usual / 3) ** 2)));
    const weights = new Float32Array(cells.length * POINTS).map(
      (_, at) => belief[Math.floor(at / POINTS)] * trust[at % POINTS],
    );
    const wanted = picture.sample(shown);
    const error = relit(board.sample(cells), wanted, weights, this.places).map((value, at) => wanted[at] - value);
    const slopes = [...board.slopes(cells, 9, 1), ...picture.slopes(shown, 8, -1)];
    const byValue = error.map((_, at) => weights[Math.floor(at / 3)]);
    const changes = leastSquares(slopes, error, byValue, 0.02);
    board.shift(changes);
    picture.shift(changes.slice(9));
    return weights;
  }
}

/**
 * @param {Marked} solved
 * @param {Marked} scrambled
 * @param {Position} goal
 * @param {number[]} cells those that are not holes
 * @returns {Fit}
 */
export function match(solved, scrambled, goal, cells) {
  const pair = new Pair(solved, scrambled, goal, cells);
  const first = pair.refined();
  if (first.clarity >= CLEAR_FIT) return first;
  pair.searchCorners();
  return clearest(first, pair.refined());
}
