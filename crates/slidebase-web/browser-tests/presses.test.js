// Each press does what it says, once.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EIGHT, FIFTEEN, HARDEST_EIGHT, NEAR, useRig, visit } from "./harness.js";

const rig = useRig();

test("Step twice during a search makes two moves", async (t) => {
  const ui = await visit(t, rig, { position: EIGHT });
  const release = await ui.hold("solve");
  await ui.load(HARDEST_EIGHT);
  await ui.showsPosition(HARDEST_EIGHT);
  await ui.press(".", ".");
  await release();
  await ui.shows("#distance", "29");
  await ui.shows("#move-count", "2");
});

test("a double click on Replay plays the moves once", async (t) => {
  const ui = await visit(t, rig, { position: FIFTEEN });
  await ui.page.fill("#replay-text", "R");
  await ui.page.dblclick("#replay", { delay: 150 });
  await ui.page.waitForTimeout(300);
  await ui.shows("#move-count", "1");
});

test("a short drag moves only a tile that was touched, and a long swipe any", async (t) => {
  const ui = await visit(t, rig, { position: EIGHT });
  async function drag(tile, share, pixels) {
    const { x, y, width, height } = await ui.tile(tile).boundingBox();
    await ui.page.mouse.move(x + width * share, y + height / 2);
    await ui.page.mouse.down();
    await ui.page.mouse.move(x + width * share + pixels, y + height / 2, { steps: 3 });
    await ui.page.mouse.up();
  }
  await drag(1, 0.5, 30);
  // It ends on tile 6, which could move.
  await drag(5, 0.99, 16);
  assert.equal(await ui.position(), EIGHT);
  await drag(8, 0.5, 30);
  await ui.showsPosition("1 2 3/4 5 6/7 0 8");
  await drag(1, 0.5, 250);
  await ui.showsPosition("1 2 3/4 5 6/0 7 8");
});

test("shortcuts follow the letter on the key, or its place where there are no Latin letters", async (t) => {
  const ui = await visit(t, rig, { position: EIGHT });
  const type = (key, code) => ui.page.dispatchEvent("body", "keydown", { key, code, ctrlKey: true });
  await ui.tile(8).click();
  for (const [key, code, count] of [
    ["z", "KeyY", "0"],
    ["y", "KeyZ", "1"],
    ["я", "KeyZ", "0"],
  ]) {
    await type(key, code);
    await ui.shows("#move-count", count);
  }
});

test("arrows play after a list, Load and Deal", async (t) => {
  const ui = await visit(t, rig, { position: NEAR });
  await ui.page.focus("#speed");
  await ui.page.selectOption("#speed", "fast");
  await ui.press("ArrowLeft");
  await ui.showsPosition("1 2 3/4 5 0/7 8 6");
  await ui.page.fill("#position-text", EIGHT);
  await ui.press("Control+Enter");
  await ui.showsPosition(EIGHT);
  await ui.press("ArrowRight");
  await ui.shows("#move-count", "1");
  await ui.page.fill("#exact", "0");
  await ui.press("Enter");
  await ui.showsPosition(EIGHT);
  await ui.press("ArrowRight");
  await ui.shows("#move-count", "1");
});

test("a move keeps its place and the focus when a search ends, and hands it to the board with the win", async (t) => {
  const ui = await visit(t, rig, { position: EIGHT });
  const release = await ui.hold("solve");
  await ui.load("1 2 3/4 5 6/7 0 8");
  await ui.page.focus('#options [data-push="L"]');
  const layout = () => Promise.all(["#options", "#verdict"].map((part) => ui.page.locator(part).boundingBox()));
  const searching = await layout();
  await release();
  await ui.shows("#options", /farther[^]*farther[^]*closer/);
  assert.deepEqual(await layout(), searching);
  assert.equal(await ui.page.evaluate(() => document.activeElement.dataset.push), "L");
  await ui.page.focus("#options .closer");
  await ui.press("Enter");
  await ui.shows("#game-state", "Solved, with help");
  await ui.hasFocusOn("board");
});

test("the cells of the shape dialog are one stop for Tab", async (t) => {
  const ui = await visit(t, rig, { board: "12x12" });
  await ui.page.click("#other-board");
  await ui.page.focus("#shape-height");
  await ui.press("Tab", "ArrowDown", "ArrowRight", "ArrowRight", "Space", "Tab");
  await ui.hasFocusOn("shape-cancel");
  assert.equal(await ui.page.getByLabel("Hole at row 2, column 3").getAttribute("aria-pressed"), "true");
});
