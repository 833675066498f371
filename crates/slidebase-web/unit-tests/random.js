// Seeded chance for the tests, so that every run sees the same cases.

/** Gives a function that draws a number from `low` up to `high`. It is a linear congruential generator. */
export function seeded(seed) {
  let value = Math.imul(seed + 1, 0x9e3779b1);
  return (low = 0, high = 1) => {
    value = (Math.imul(value, 1664525) + 1013904223) | 0;
    return low + ((Math.imul(value ^ (value >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32) * (high - low);
  };
}

export const oneOf = (random, choices) => choices[Math.floor(random(0, choices.length))];

/** Legal moves at random. */
export function walk(random, start, count) {
  const position = start.clone();
  let moves = "";
  while (moves.length < count) {
    moves += oneOf(random, position.pushes("tiles"));
    position.slide(moves.at(-1));
  }
  return moves;
}
