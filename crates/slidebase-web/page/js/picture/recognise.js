// Works out the position in a screenshot or a photograph, given the solved picture.

import { HOLE, Position } from "../model/position.js";
import { match, median, NOISE } from "./match.js";

/** Two tiles are in doubt if the pair would fit less than this many times worse when swapped. */
const DOUBTFUL_SWAP = 1.6;
/** Parity is strong evidence, so to make the position solvable a swap may fit this many times worse. */
const SWAP_FOR_PARITY = 4;
/** A tile is in doubt if it fits this many times worse than most, and also badly for a tile of this picture. */
const POOR_FIT = 8;
/** If tiles fit their own cells hardly better than any others, the two pictures are not of one puzzle. */
const LEAST_CONTRAST = 3;
/** With a greater share of the tiles in doubt, the corners or the size must be wrong. */
const MOST_DOUBTFUL = 0.6;

/**
 * @param {import("./board.js").Marked} solved
 * @param {import("./board.js").Marked} scrambled
 * @param {Position} goal
 * @param {number[]} twins for each tile, the first that looks the same
 * @returns {{position: Position, doubtful: number[], isAlike: boolean}} `doubtful` lists tiles
 */
export function recognise(solved, scrambled, goal, twins) {
  const cells = [...goal.tiles.keys()].filter((cell) => goal.tiles[cell] !== HOLE);
  const { costs, tiles, misfits } = match(solved, scrambled, goal, cells);
  const found = goal.tiles.map((tile, cell) => (tile === HOLE ? HOLE : tiles[cells.indexOf(cell)]));
  let position = new Position(goal.width, found).withParityOf(goal, twins);

  const swaps = tiles.flatMap((tile, first) =>
    tiles.slice(0, first).flatMap((other, second) => {
      if (twins[tile] === twins[other]) return [];
      const worse = (costs[tile][second] + costs[other][first] + NOISE) / (misfits[first] + misfits[second] + NOISE);
      return [{ pair: [cells[first], cells[second]], worse }];
    }),
  );
  swaps.sort((a, b) => a.worse - b.worse);
  const doubts = swaps.filter(({ worse }) => worse < DOUBTFUL_SWAP);
  if (!position.parityCounts(goal).isEven) {
    const swapped = (/** @type {number[]} */ [first, second]) => position.withSwap(first, second);
    const repair = swaps.find(({ pair, worse }) => worse < SWAP_FOR_PARITY && swapped(pair).parityCounts(goal).isEven);
    if (repair) position = swapped(repair.pair);
    if (repair) doubts.push(repair);
  }

  const [usual, atRandom] = [median(misfits) + NOISE, median(costs.slice(1).map(median))];
  const poor = cells.filter((_, at) => misfits[at] > Math.max(POOR_FIT * usual, atRandom / POOR_FIT));
  const doubtful = new Set([...doubts.flatMap(({ pair }) => pair), ...poor].map((cell) => position.tiles[cell]));
  // In a picture that is mostly plain, most tiles fit most cells, so the mean is what tells.
  const anywhere = costs.flat().reduce((sum, cost) => sum + cost) / cells.length;
  const hasContrast = anywhere > LEAST_CONTRAST * misfits.reduce((sum, cost) => sum + cost);
  const isAlike = hasContrast && doubtful.size <= MOST_DOUBTFUL * cells.length;
  return { position, doubtful: [...doubtful], isAlike };
}
