// The solution stays with the game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { redo, restarted, undo } from "../page/js/model/game.js";
import { courseOf, distanceOf, goAlong, nextSlide, previousSlide } from "../page/js/model/solution.js";
import { shorterCourse, step, withFound, withShorter } from "../page/js/model/solution.js";
import { after, gameFrom } from "./games.js";

const START = "0 2 3/1 5 6/4 7 8";
const SHORTEST = "DDRR";
/** Three turns round a square of four cells change nothing. */
const LONG = `${"RDLU".repeat(3)}${SHORTEST}`;

const onLong = (puzzle) => withFound(gameFrom(START, puzzle), LONG, 2);
const restOf = (game) => courseOf(game)?.rest;

test("Step, Undo, Redo and a restart keep to the same solution", () => {
  const stepped = step(onLong(), 5, 0);
  assert.equal(restOf(stepped), LONG.slice(5));
  assert.equal(restOf(undo(step(stepped, 1, 0), 0)), LONG.slice(5));
  assert.equal(restOf(redo(undo(stepped, 0), 1, 0)), LONG.slice(5));
  assert.equal(restOf(restarted(stepped, "again")), LONG);
  assert.equal(step(stepped, 99, 0).solved, true);
});

test("after a slip, both Undo and sliding back return to it", () => {
  const slipped = after(step(onLong(), 1, 0), "R");
  assert.equal(courseOf(slipped), null);
  const searched = withFound(slipped, `LL${SHORTEST}`, 1);
  assert.equal(restOf(undo(searched, 0)), LONG.slice(1));
  assert.equal(restOf(after(slipped, "L")), LONG.slice(1));
});

test("after a slip, a new solution is taken only if it beats going back", () => {
  const slipped = after(withFound(gameFrom(START), SHORTEST, 4), "R");
  assert.equal(restOf(withFound(slipped, LONG.slice(1), 1)), `L${SHORTEST}`);
});

test("a shorter solution is offered, and followed only when the player takes it", () => {
  const offered = withFound(onLong(), SHORTEST, 4);
  assert.deepEqual([restOf(offered), shorterCourse(offered).rest, distanceOf(offered)], [LONG, SHORTEST, 4]);
  const taken = withShorter(offered);
  assert.deepEqual([restOf(taken), courseOf(taken).proven, shorterCourse(taken)], [SHORTEST, true, null]);
  assert.equal(shorterCourse(step(offered, 1, 0)), null);
  assert.equal(shorterCourse(withFound(taken, LONG, 2)), null);
});

test("a bound proves the solution that is followed, and the last move needs no proof", () => {
  const unproven = withFound(gameFrom(START), SHORTEST, 2);
  assert.equal(distanceOf(unproven), null);
  assert.equal(distanceOf(step(withFound(unproven, SHORTEST, 4), 1, 0)), 3);
  assert.equal(distanceOf(step(unproven, 3, 0)), 1);
});

test("following goes forward and back by whole slides", () => {
  const second = nextSlide(withFound(gameFrom(START), SHORTEST, 4), 0);
  assert.deepEqual([second.moves, second.helped], ["DD", true]);
  const won = nextSlide(second, 0);
  assert.equal(won.solved, true);
  assert.equal(previousSlide(won, 0).moves, "DD");
  assert.equal(goAlong(won, 0, 0).moves, "");
});

test("in the multi-tile metric, half a slide leaves the solution", () => {
  const game = withFound(gameFrom(START, { metric: "slides" }), SHORTEST, 2);
  assert.equal(distanceOf(step(game, 1, 0)), 1);
  assert.equal(courseOf(after(game, "D")), null);
});
