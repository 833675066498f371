// Reading a position from a screenshot.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cheapestAssignment } from "../page/js/picture/algebra.js";
import { lookAlikes } from "../page/js/picture/look-alikes.js";
import { coveredCorners } from "../page/js/picture/pixels.js";
import { recognise } from "../page/js/picture/recognise.js";
import { usualGoal } from "./games.js";
import { seeded, walk } from "./random.js";
import { makePicture, scrambledShot, solvedShot } from "./screenshots.js";

const BOARDS = 100;
const { position: goal } = usualGoal(5, 5);

const scrambled = (random) => goal.after(walk(random, goal, 1000));
const whole = (image) => ({ image, corners: coveredCorners(image, goal) });

/** As the page does it, which knows the tiles that look alike only from the solved picture that it is given. */
const read = (solved, shot) => recognise(solved, shot, goal, lookAlikes(solved.image, goal, solved.corners));

test("the assignment is the cheapest as a whole, not row by row", () => {
  const costs = [
    [1, 2, 9],
    [1, 9, 9],
    [9, 1, 3],
  ];
  assert.deepEqual(cheapestAssignment(costs), [1, 0, 2]);
});

test("95 boards in 100 are wholly right after rescaling, compression, tint, frames and skew", (t) => {
  let right = 0;
  for (let seed = 0; seed < BOARDS; seed += 1) {
    const random = seeded(seed);
    const [picture, position] = [makePicture(random), scrambled(random)];
    // Every other solved picture is itself a photograph.
    const solved = seed % 2 ? solvedShot(random, picture, 1) : whole(picture);
    const found = read(solved, scrambledShot(random, picture, position, goal, 1));
    const twins = lookAlikes(picture, goal);
    const isRight = found.position.tiles.every((tile, cell) => twins[tile] === twins[position.tiles[cell]]);
    if (isRight && found.isAlike && found.position.parityCounts(goal).isEven) right += 1;
  }
  t.diagnostic(`${right} of ${BOARDS} are right`);
  assert(right >= 0.95 * BOARDS, `only ${right} of ${BOARDS} are right`);
});

test("a clear picture of an unsolvable position is read as it is, with no doubts", () => {
  const random = seeded(1);
  const [picture, position] = [makePicture(random, "clouds"), goal.withSwap(3, 17)];
  const found = read(whole(picture), scrambledShot(random, picture, position, goal, 0));
  assert.deepEqual(found, { position, doubtful: [], isAlike: true });
});

test("tiles that cannot be told apart are marked, and put so that the position is solvable", () => {
  const random = seeded(2);
  const picture = makePicture(random, "landscape");
  const position = scrambled(random);
  const shot = scrambledShot(random, picture, position, goal, 0.3);
  // The five tiles of plain sky are not declared to be alike.
  const found = recognise(whole(picture), shot, goal, [...goal.tiles.keys()]);
  assert.deepEqual(found.doubtful.toSorted(), [1, 2, 3, 4, 5]);
  assert(found.position.parityCounts(goal).isEven);
});

test("a screenshot whose corners were not marked is refused", () => {
  const random = seeded(7);
  for (const style of ["landscape", "clouds", "shapes", "stone"]) {
    const picture = makePicture(random, style);
    const { image } = scrambledShot(random, picture, scrambled(random), goal, 0);
    assert.equal(read(whole(picture), whole(image)).isAlike, false, style);
  }
});

test("a screenshot of another picture is refused", () => {
  const random = seeded(3);
  const [picture, other] = [makePicture(random, "shapes"), makePicture(random, "shapes")];
  assert.equal(read(whole(picture), scrambledShot(random, other, scrambled(random), goal, 0.5)).isAlike, false);
});
