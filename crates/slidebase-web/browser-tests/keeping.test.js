// The player's work is never lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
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

test("an unfinished game is resumed by its link, the bare address and the list, and is never copied", async (t) => {
  const ui = await gameInPlay(t);
  await eventually(() => ui.linked("position"), PLAYED);
  await isTheGameInPlay(await ui.openTab({ position: PLAYED }));
  await ui.page.bringToFront();
  await ui.page.click('[data-board="4x4"]');
  await eventually(ui.position, /15/);
  await ui.page.close();
  const later = await ui.openTab();
  await isTheGameInPlay(later);
  for (let round = 0; round < 2; round += 1) {
    await later.page.click("#shuffle");
    await later.shows("#game-list", /^[\d\s]+3×3\s+2 moves, \d+:\d\d\s*$/);
    await later.page.click("#game-list .resume");
    await isTheGameInPlay(later);
    await later.hides("#games");
  }
});

test("the games that version 0.1 stored are listed, and go on", async (t) => {
  const stored = JSON.parse(readFileSync(new URL("../unit-tests/fixtures/storage-0.1.json", import.meta.url)));
  const first = await visit(t, rig, { position: EIGHT });
  await first.page.evaluate((entries) => {
    for (const [key, value] of entries) localStorage.setItem(key, JSON.stringify(value));
  }, Object.entries(stored));
  const ui = await first.openTab();
  await ui.showsPosition("11 12 1/0 # 2/10 9 3/8 # 4/7 6 5");
  await eventually(() => ui.page.locator("#game-list li").count(), 3);
  await ui.page.locator("#game-list .resume").last().click();
  await isTheGameInPlay(ui);
});

test("the solution stays with the game through Undo, a slip and a reload", async (t) => {
  const ui = await visit(t, rig, { board: "5x5" });
  await ui.shows("#distance", /^≤\d+$/);
  const length = Number((await ui.text("#distance")).slice(1));
  await ui.press(".", ".", ".");
  await ui.shows("#distance", `≤${length - 3}`);
  const solution = await ui.copiedBy("copy-solution");
  await ui.press(".", "z");
  await ui.page.locator("#options .option:not(.suggested)").first().click();
  await ui.shows("#move-count", "4");
  await ui.shows("#distance", /^≤\d+$/);
  await ui.press("z");
  await ui.shows("#distance", `≤${length - 3}`);
  await ui.page.reload();
  await ui.shows("#distance", `≤${length - 3}`);
  assert.equal(await ui.copiedBy("copy-solution"), solution);
});

test("the link to a won game replays it, with its goal, its count and its review", async (t) => {
  const ui = await visit(t, rig, { position: "1 2 3/0 8 4/7 6 5", goal: "snail", metric: "slides" });
  for (const tile of [1, 1, 8]) await ui.tile(tile).click();
  await ui.shows("#game-state", "Solved!");
  const link = new URL(await ui.copiedBy("copy-link")).hash.slice(1);
  assert.equal(link, "position=1+2+3/0+8+4/7+6+5&goal=snail&metric=slides&moves=UDR");
  const other = await visit(t, rig, link);
  await other.shows("#game-state", "Solved!");
  await other.shows("#review-figures", /Played\s+3\s+Fewest\s+1\s+Lost\s+2/);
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
  await ui.page.reload();
  await ui.showsPosition(shuffled);
  await ui.page.evaluate(() => history.back());
  await ui.showsPosition(NEAR);
  await eventually(() => ui.page.inputValue("#position-text"), NEAR);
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
  await first.page.selectOption("#notation", "blank");
  await first.page.reload();
  await eventually(() => first.page.inputValue("#speed"), "fast");
  assert.equal(await first.page.inputValue("#notation"), "blank");
});

test("a broken link says why, keeps its address, and can be mended", async (t) => {
  const broken = "1 2 3/4 5 5/7 0 8";
  const ui = await visit(t, rig, { position: broken });
  await ui.shows("#broken-link", /^This link cannot be opened/);
  await ui.page.waitForTimeout(500);
  assert.equal(ui.linked("position"), broken);
  assert.equal(await ui.page.inputValue("#position-text"), broken);
  await ui.load(NEAR);
  await ui.showsPosition(NEAR);
  await ui.hides("#broken-link");
});
