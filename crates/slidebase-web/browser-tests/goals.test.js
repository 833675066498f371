// Counting line slides, and goals with labels.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EIGHT, eventually, NEAR, skyPicture, useRig, visit } from "./harness.js";

const rig = useRig();

const FLAG = "red red red/white white white/blue blue 0";

test("the counter, marks, histogram, Deal and review follow the count of slides", async (t) => {
  const ui = await visit(t, rig, { position: "0 2 3/1 5 6/4 7 8" });
  await ui.shows("#distance", "4");
  await ui.page.selectOption("#metric", "slides");
  await ui.shows(".distance", /^2\s+slides left$/);
  await eventually(ui.marks, { 1: "level", 2: "farther", 3: "farther", 4: "closer" });
  await ui.shows("#hardest-title", /24 slides/i);
  for (const tile of [3, 2, 4, 8]) await ui.tile(tile).click();
  await ui.shows("#move-count", "4");
  await ui.shows("#review-figures", /Played\s+4\s+Fewest\s+2\s+Lost\s+2/);
  await ui.shows("#mistakes", /^Move 1\s+slid\s+3\s*←\s*;\s+4\s*↑\s+was better\s+\+2$/);
  await ui.page.fill("#exact", "20");
  await ui.page.click("#deal");
  await ui.shows("#distance", "20");
  await ui.page.click("#step");
  await ui.shows("#distance", "19");
  await ui.shows("#move-count", "1");
});

test("a link says what is counted", async (t) => {
  const ui = await visit(t, rig, { position: "0 2 3/1 5 6/4 7 8", metric: "slides" });
  const metric = () => ui.linked("metric");
  await ui.shows(".distance", /^2\s+slides left$/);
  await eventually(metric, "slides");
  assert.equal(await ui.page.inputValue("#metric"), "slides");
  await ui.page.selectOption("#metric", "tiles");
  await ui.shows("#distance", "4");
  await eventually(metric, null);
  await ui.page.selectOption("#metric", "slides");
  const linked = await ui.openTab({ position: "0 2 3/1 5 6/4 7 8" });
  await linked.shows(".distance", /^4\s+moves left$/);
});

test("a goal of one's own words is played, kept in the address, and stays text", async (t) => {
  const ui = await visit(t, rig, { position: EIGHT });
  await ui.page.click("#own-words");
  await ui.page.fill("#words-text", "red green blue");
  await ui.page.click("#words-play");
  await ui.shows("#words-error", /each row of the goal on a line/);
  await ui.page.fill("#words-text", "red red <b>\nморе море 0");
  await ui.page.click("#words-play");
  await ui.shows('.tile[data-tile="3"]', "<b>");
  await ui.load("red red 0/море море море");
  await ui.shows("#position-error", "Extra: море. Missing: <b>.");
  await ui.load("red red 0/море море <b>");
  await ui.shows("#distance", "1");
  await eventually(() => ui.linked("position"), /^red red 0/);
  const linked = await ui.openTab(new URL(ui.page.url()).hash.slice(1));
  await linked.tile(3).click();
  await linked.shows("#game-state", "Solved!");
  assert.equal(await linked.page.locator("#board b").count(), 0);
});

test("a game is played a row at a time", async (t) => {
  const ui = await visit(t, rig, { position: "1 2 0 4/5 6 3 8/9 10 7 12/13 14 11 15" });
  for (const moves of ["1", "2"]) {
    await ui.page.click("#next-row");
    await ui.shows("#distance", "1");
    await ui.page.click("#step");
    await ui.shows("#game-state", "Stage done");
    await ui.shows("#move-count", moves);
  }
  await ui.page.click("#next-row");
  await ui.shows("#distance", "2");
  assert.equal(await ui.page.inputValue("#goal"), "usual");
  await ui.page.selectOption("#goal", "top-row");
  await ui.page.click("#shuffle");
  await eventually(() => ui.page.inputValue("#goal"), "usual");
});

test("colours are their own, and are solved a row at a time as they are", async (t) => {
  const goal = "red orange yellow/green blue purple/pink white 0";
  const ui = await visit(t, rig, { position: "0 orange yellow/red blue purple/green pink white", goal });
  await ui.page.click('[data-look="colours"]');
  await eventually(() => ui.tile(7).evaluate((tile) => getComputedStyle(tile).backgroundColor), "rgb(255, 192, 203)");
  await ui.page.click("#next-row");
  await ui.shows("#distance", "1");
  await ui.page.click("#options .closer");
  await ui.shows("#game-state", "Stage done");
  await ui.shows('.tile[data-tile="1"]', "red");
  await ui.page.selectOption("#speed", "timelapse");
  await ui.page.click("#solve");
  await ui.shows("#distance", "3");
  await ui.page.click("#solve");
  await ui.shows("#game-state", "Solved, with help");
});

test("a picture on a goal with equal tiles is solved whole", async (t) => {
  const ui = await visit(t, rig, { position: "white red blue/red blue white/red white 0", goal: FLAG });
  await ui.page.setInputFiles("#picture-file", skyPicture());
  await ui.page.locator('#board[data-look="picture"]').waitFor();
  await ui.page.selectOption("#speed", "timelapse");
  await ui.page.click("#solve");
  await ui.shows("#game-state", "Solved, with help");
  assert.match(await ui.position(), /^[123] [123] [123]\/4 5 6\/7 8 0$/);
});

test("Deal needs no table, and a pasted position of another size keeps a named goal", async (t) => {
  const ui = await visit(t, rig, { board: "4x4", goal: "snail" });
  await ui.page.click("#deal");
  await ui.shows("#puzzle-error", /whole number/);
  await ui.page.fill("#exact", "12");
  await ui.page.click("#deal");
  await ui.shows("#distance", "12");
  await ui.load("1 2 3/0 8 4/7 6 5");
  await ui.shows("#distance", "1");
  assert.equal(await ui.page.inputValue("#goal"), "snail");
  await ui.load(NEAR);
  await ui.page.getByText("It can reach the goal “Blank last”").click();
  await ui.shows("#distance", "2");
});

test("RATE YOUR MIND PAL is explained and solved", async (t) => {
  const ui = await visit(t, rig, { position: EIGHT });
  await ui.page.click("#rate-your-mind");
  await ui.shows("#story", /two Rs/);
  await ui.page.selectOption("#speed", "timelapse");
  await ui.page.click("#solve");
  await ui.shows("#game-state", "Solved, with help");
  await eventually(() => ui.page.inputValue("#position-text"), "R A T E/Y O U R/M I N D/P A L 0");
});

test("a picture with a plain area is solved when it looks solved, and stays so after a reload", async (t) => {
  const ui = await visit(t, rig, { position: "2 1 3/4 5 6/7 0 8" });
  await ui.shows("#game-state", "Cannot be solved");
  await ui.page.setInputFiles("#picture-file", skyPicture());
  await ui.shows("#distance", "1");
  // Tiles that look alike still have their own numbers.
  await ui.page.selectOption("#notation", "numbers");
  await ui.page.fill("#replay-text", "7 4");
  await ui.page.click("#replay");
  await ui.showsPosition("2 1 3/0 5 6/4 7 8");
  await ui.press("z", "z");
  await ui.showsPosition("2 1 3/4 5 6/7 0 8");
  await ui.tile(8).click();
  await ui.shows("#game-state", "Solved!");
  await ui.page.reload();
  await ui.page.locator('#board[data-look="picture"]').waitFor();
  await ui.shows("#game-state", "Solved!");
  const linked = await ui.openTab({ position: "2 1 3/4 5 6/0 7 8" });
  await linked.shows("#game-state", "Cannot be solved");
  await ui.page.bringToFront();
  await ui.page.click('[data-look="numbers"]');
  await ui.shows("#game-state", "Cannot be solved");
});
