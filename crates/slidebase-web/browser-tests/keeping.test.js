// The player's work is never lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EIGHT, eventually, HARDEST_EIGHT, NEAR, useRig, visit } from "./harness.js";

const rig = useRig();

/** HARDEST_EIGHT after tiles 5 and 2. */
const PLAYED = "8 6 7/0 2 4/3 5 1";

async function gameInPlay(t) {
  const ui = await visit(t, rig, { position: HARDEST_EIGHT });
  for (const tile of [5, 2]) await ui.tile(tile).click();
  await ui.showsPosition(PLAYED);
  return ui;
}

async function isTheGameInPlay(ui) {
  await ui.showsPosition(PLAYED);
  await ui.shows("#move-count", "2");
}

test("a reload keeps the moves, the clock, Undo and Redo", async (t) => {
  const ui = await gameInPlay(t);
  await ui.shows("#clock", /0:0[1-9]|0:[1-5]\d/);
  await ui.tile(8).click();
  await ui.press("z");
  await ui.page.reload();
  await isTheGameInPlay(ui);
  assert.notEqual(await ui.text("#clock"), "0:00");
  await ui.press("y");
  await ui.shows("#move-count", "3");
  await ui.press("z", "z", "z");
  await ui.showsPosition(HARDEST_EIGHT);
});

test("the bare address resumes an unfinished game", async (t) => {
  const ui = await gameInPlay(t);
  await eventually(() => ui.page.url(), /0\+2\+4/);
  await isTheGameInPlay(await ui.openTab());
});

test("whatever replaces a game, a link and Back both lead to it again", async (t) => {
  const ui = await gameInPlay(t);
  for (const control of ["#histogram", "#shuffle", "#restart", '[data-board="4x4"]', "#loyd", "#make-goal"]) {
    await ui.page.click(control);
    await ui.shows("#move-count", "0");
    await ui.page.click("#last-game");
    await isTheGameInPlay(ui);
  }
  await ui.page.click("#shuffle");
  await ui.shows("#move-count", "0");
  await ui.page.evaluate(() => history.back());
  await isTheGameInPlay(ui);
});

test("Back returns to a shared position after a board tab, and Forward to that board", async (t) => {
  const ui = await visit(t, rig, { position: NEAR });
  await ui.page.click('[data-board="4x4"]');
  await eventually(ui.position, /15/);
  const shuffled = await ui.position();
  await ui.page.evaluate(() => history.back());
  await ui.showsPosition(NEAR);
  await ui.page.evaluate(() => history.forward());
  await ui.showsPosition(shuffled);
});

test("arrows step through the goals, and the game goes on", async (t) => {
  const ui = await gameInPlay(t);
  await ui.page.focus("#goal");
  await ui.press("ArrowDown", "ArrowDown");
  await eventually(() => ui.page.url(), /goal=first/);
  await isTheGameInPlay(ui);
  await ui.hasFocusOn("goal");
});

test("N behind the settings, Enter in Position and a greyed button do nothing", async (t) => {
  const ui = await gameInPlay(t);
  await ui.page.click("#open-settings");
  await ui.page.click("#settings-title");
  await ui.page.evaluate(() => document.activeElement.blur());
  await ui.press("n");
  await ui.page.click("#close-settings");
  await ui.page.fill("#position-text", "1 2 3 0");
  await ui.press("Enter");
  assert.equal(await ui.page.inputValue("#position-text"), "1 2 3 0\n");
  await ui.press("Escape", "z", "z");
  await ui.page.click("#restart", { force: true });
  await ui.press("y", "y");
  await isTheGameInPlay(ui);

  await ui.page.fill("#position-text", "1 2\n0 3");
  await ui.press("Control+Enter");
  await ui.showsPosition("1 2/0 3");
});

test("a shuffle that comes after the next move is dropped", async (t) => {
  const ui = await visit(t, rig, { position: HARDEST_EIGHT });
  await ui.tile(5).click();
  const release = await ui.hold("sample");
  await ui.page.click("#shuffle");
  await ui.tile(2).click();
  await release();
  await ui.page.waitForTimeout(400);
  await isTheGameInPlay(ui);
});

test("two tabs keep each other's settings", async (t) => {
  const first = await visit(t, rig, { position: EIGHT });
  const second = await first.openTab({ position: EIGHT });
  await second.page.selectOption("#speed", "fast");
  await eventually(() => first.page.evaluate(() => String(localStorage.slidebase)), /fast/);
  await first.page.bringToFront();
  await first.page.selectOption("#notation", "tile");
  await first.page.reload();
  await eventually(() => first.page.inputValue("#speed"), "fast");
  assert.equal(await first.page.inputValue("#notation"), "tile");
});

test("a broken link says why, keeps its address, and can be mended", async (t) => {
  const broken = "1 2 3/4 5 5/7 0 8";
  const ui = await visit(t, rig, { position: broken });
  await ui.shows("#broken-link", /^This link cannot be opened/);
  await ui.page.waitForTimeout(500);
  assert.equal(new URLSearchParams(new URL(ui.page.url()).hash.slice(1)).get("position"), broken);
  assert.equal(await ui.page.inputValue("#position-text"), broken);
  await ui.load(NEAR);
  await ui.showsPosition(NEAR);
  await ui.hides("#broken-link");
});
