// The rules of a game: moves, Undo, the clock, stages, links and storage.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isFinished, play, playWithHelp, redo, revisit, secondsOf, takeBack, undo } from "../page/js/model/game.js";
import { withGoal, withMetric, withNextRow, withStage, withTwins } from "../page/js/model/game.js";
import { Goal } from "../page/js/model/goal.js";
import { linkTo } from "../page/js/model/link.js";
import { inTileNotation, reversed } from "../page/js/model/moves.js";
import { Position } from "../page/js/model/position.js";
import { restored, saved } from "../page/js/model/saved.js";
import { courseOf, step, withFound } from "../page/js/model/solution.js";
import { rowsInOrder } from "../page/js/model/stage.js";
import { after, gameFrom, goalOfWords, usualGoal } from "./games.js";
import { oneOf, seeded, walk } from "./random.js";

const EIGHT = "1 2 3/4 5 6/7 8 0";
/** Solved by RD. */
const NEAR = "1 2 3/4 0 5/7 8 6";
const FLAG = goalOfWords("red red red/white white white/blue blue 0");
const PREFERRED = { metric: "slides", look: "colours", picture: null };

const throughStorage = (game) => restored(game.id, JSON.parse(JSON.stringify(saved(game, 0))), PREFERRED, 0);

test("a slide is undone as one, and can be cut in two", () => {
  const game = play(gameFrom(EIGHT), ["LL", "UU"], 0);
  assert.equal(String(game.position), "0 2 3/1 5 6/4 7 8");
  assert.equal(undo(game, 0).moves, "LL");
  const cut = takeBack(game, 3, 0);
  assert.deepEqual([cut.slides, cut.undone], [["L"], ["UU", "L"]]);
  assert.equal(redo(cut, 2, 0).moves, "LLUU");
  assert.deepEqual(after(cut, "U").undone, []);
});

test("tiles go the opposite way to the blank", () => {
  assert.equal(inTileNotation("RRDLU"), "L2URD");
});

test("the clock runs from the first move to the win, and looking back adds nothing", () => {
  const begun = after(gameFrom(NEAR), "R", 5000);
  assert.equal(secondsOf(begun, 7000), 2);
  const won = after(begun, "D", 8000);
  assert.equal(secondsOf(redo(undo(won, 20_000), 1, 30_000), 40_000), 3);
});

test("a win is reviewed, and stays finished while the player looks back over it", () => {
  const won = playWithHelp(after(gameFrom(NEAR), "RUD"), ["D"], 0);
  assert.deepEqual([won.solved, won.helped, won.reviewed], [true, true, "RUDD"]);
  const back = revisit(won, 1, 0);
  assert.deepEqual([back.moves, back.solved, isFinished(back), back.reviewed], ["R", false, true, "RUDD"]);
  assert.equal(isFinished(after(back, "U")), false);
});

test("another goal keeps the moves, and drops the solution", () => {
  const game = withFound(after(gameFrom(NEAR), "R"), "D", 1);
  const changed = withGoal(game, new Goal({ goal: "0 1 2/3 4 5/6 7 8", goal_name: "first" }), 0);
  assert.deepEqual([changed.moves, courseOf(changed)], ["R", null]);
});

test("rows are finished from the top, then from the bottom, and the blank's two go last", () => {
  const blankInRow = (row) => new Position(1, [1, 2, 3, 4].toSpliced(row, 0, 0));
  assert.deepEqual(rowsInOrder(blankInRow(4)), [0, 1, 2]);
  assert.deepEqual(rowsInOrder(blankInRow(2)), [0, 4, 3]);
  assert.deepEqual(rowsInOrder(blankInRow(0)), [4, 3, 2]);
});

test("a finished stage is not a win, and the next row leads on to the whole goal", () => {
  const first = withNextRow(gameFrom("1 2 0 4/5 6 3 8/9 10 7 12/13 14 11 15"), 0);
  const done = after(first, "D");
  assert.deepEqual([first.stage, done.reached, done.solved], [1, true, false]);
  const second = withNextRow(done, 0);
  assert.deepEqual([second.stage, second.reached], [2, false]);
  assert.equal(withNextRow(after(second, "D"), 0).stage, null);
});

test("a stage of a goal in words keeps the words, and takes any of the equal tiles", () => {
  const game = withStage(gameFrom("3 1 2/7 4 5/6 8 0", { goal: FLAG }), "top-row", 0);
  assert.equal(game.goal.write(game.position), "red red red/blue white white/white blue 0");
  assert.equal(game.reached, true);
  // The left column needs one tile of each colour, and any will do.
  const column = (start) => withStage(gameFrom(start, { goal: FLAG }), "left-column", 0);
  assert.equal(column("3 1 2/6 4 5/8 0 7").reached, true);
  assert.equal(column("3 1 2/7 4 5/8 0 6").reached, false);
});

test("equal tiles are numbered so that a picture on them can be made whole", () => {
  const random = seeded(1);
  for (let round = 0; round < 50; round += 1) {
    const text = FLAG.write(FLAG.position.after(walk(random, FLAG.position, 40)));
    const numbered = FLAG.read(text);
    assert.equal(FLAG.write(numbered), text);
    assert(numbered.parityCounts(FLAG.position).isEven, text);
  }
  const distinct = [...Array(9).keys()];
  const jumbled = gameFrom("2 3 1/4 5 6/7 8 0", { goal: FLAG });
  assert.deepEqual([jumbled.solved, withTwins(jumbled, distinct, 0).solved], [true, false]);
});

test("a link has the position in play, and the whole of a finished game", () => {
  const game = withStage(withMetric(gameFrom("1 0 3/4 2 5/7 8 6"), "slides", 0), "rows", 0);
  assert.equal(linkTo(after(game, "D")), "position=1+2+3/4+0+5/7+8+6&stage=rows&metric=slides");
  assert.equal(linkTo(after(game, "DRD")), "position=1+0+3/4+2+5/7+8+6&stage=rows&metric=slides&moves=DRD");
});

test("the replay of a win with look-alike tiles is a win without the picture too", () => {
  const won = after(gameFrom("2 1 3/4 5 6/7 0 8", { twins: [0, 1, 1, 3, 4, 5, 6, 7, 8] }), "R");
  const link = new URLSearchParams(linkTo(won));
  assert.equal(after(gameFrom(link.get("position")), link.get("moves")).solved, true);
});

test("after any run of actions, the game agrees with its moves and survives storage", () => {
  const random = seeded(2);
  const actions = [
    (game) => play(game, [oneOf(random, game.position.pushes("slides"))], 0),
    (game) => undo(game, 0),
    (game) => redo(game, 2, 0),
    (game) => step(game, 1, 0),
    (game) => withNextRow(game, 0),
    (game) => withMetric(game, oneOf(random, ["tiles", "slides"]), 0),
  ];
  for (let round = 0; round < 40; round += 1) {
    const { position } = usualGoal(4, 4);
    const scramble = walk(random, position, 30);
    let game = gameFrom(String(position.after(scramble)));
    for (let count = 0; count < 40; count += 1) {
      game = oneOf(random, actions)(game);
      if (!game.reached) game = withFound(game, reversed(scramble + game.moves), 1);
      assert.deepEqual(game.position, game.start.after(game.moves));
      assert.equal(game.slides.join(""), game.moves);
      assert(game.target.isReachedBy(game.position.after(courseOf(game)?.rest ?? "")));
      assert.deepEqual(throughStorage(game), { ...game, unsolvable: null });
    }
  }
});

test("the games that version 0.1 stored still open", () => {
  const storage = JSON.parse(readFileSync(new URL("fixtures/storage-0.1.json", import.meta.url)));
  const games = Object.entries(storage)
    .filter(([key]) => key.startsWith("slidebase game "))
    .map(([key, record]) => restored(key, record, PREFERRED, 0));
  assert.deepEqual(
    games.map((game) => [game.goal.write(game.position), game.moves, game.undone, game.stage, game.solved]),
    [
      ["8 6 7/0 2 4/3 5 1", "UL", ["U"], null, false],
      [EIGHT, "RD", [], null, true],
      ["4 1 3/0 2 5/7 8 6", "U", [], "top-row", false],
      ["white red red/red white white/0 blue blue", "LL", [], null, false],
      ["11 12 1/0 # 2/10 9 3/8 # 4/7 6 5", "LU", [], null, false],
    ],
  );
});
