// The marks and the review; and positions that are pasted or edited.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EIGHT, eventually, useRig, visit } from "./harness.js";

const rig = useRig();

test("tiles are marked closer or farther, unless the tablebase is hidden", async (t) => {
  const ui = await visit(t, rig, { position: "1 2 3/4 0 5/7 8 6" });
  await eventually(ui.marks, { 2: "farther", 4: "farther", 5: "closer", 8: "farther" });
  await ui.tile(4).click();
  await ui.shows("#distance", "3");
  await eventually(() => ui.page.locator("#histogram .flag").textContent(), "3");
  await ui.page.uncheck("#show-tablebase");
  assert.deepEqual(await ui.marks(), {});
  assert.equal(await ui.page.isVisible("#advice"), false);
});

test("a finished game shows where moves were lost", async (t) => {
  const ui = await visit(t, rig, { position: "1 2 3/4 0 5/7 8 6" });
  for (const tile of [5, 3, 2, 2, 3, 6]) await ui.tile(tile).click();
  await ui.shows("#game-state", "Solved!");
  await ui.shows("#review-figures", /Played\s+6\s+Fewest\s+2\s+Lost\s+4/);
  await ui.shows("#mistakes", /^Moves 2–3\s+slid\s+3\s*↓\s+2\s*→\s*;\s+6\s*↑\s+was better\s+\+4$/);
  await ui.page.click("#mistakes button");
  await ui.showsPosition("1 2 3/4 5 0/7 8 6");
});

test("positions and moves are pasted, and markup stays text", async (t) => {
  const ui = await visit(t, rig, { position: EIGHT });
  await ui.page.fill("#position-text", "1 2 3\n4 5 <img>\n7 8 0");
  await ui.page.click("#load");
  await ui.shows("#position-error", /img/);
  assert.equal(await ui.page.locator("#position-form img").count(), 0);
  await ui.page.fill("#position-text", "3\n0 2 3\n1 5 6\n4 7 8\n");
  await ui.page.click("#load");
  await ui.showsPosition("0 2 3/1 5 6/4 7 8");
  await ui.page.fill("#replay-text", "UUU");
  await ui.page.click("#replay");
  await ui.shows("#replay-error", /move 3/i);
  await ui.shows("#solution", /^1\s*↑\s+4\s*↑\s+7\s*←\s+8\s*←\s*$/);
  assert.equal(await ui.copiedBy("copy-solution"), "U2L2");
  await ui.page.fill("#replay-text", "U2L2");
  await ui.page.click("#replay");
  await ui.shows("#review-note", /Not one move lost/);
});

test("tiles are swapped by pointer, and by keyboard alone", async (t) => {
  const ui = await visit(t, rig, { position: EIGHT });
  await ui.page.focus("#edit");
  await ui.press("Enter", "ArrowLeft", "Enter", "ArrowLeft", "Enter");
  await ui.showsPosition("1 2 3/4 5 6/8 7 0");
  await ui.shows("#unsolvable-title", "Cannot be solved");
  await ui.tile(1).click();
  await ui.tile(2).click();
  await ui.showsPosition("2 1 3/4 5 6/8 7 0");
  await ui.shows("#proof", "Proven shortest");
});

test("a board of one row is not taken for a square", async (t) => {
  const ui = await visit(t, rig, { position: "0 1 2 3/" });
  await ui.shows("#distance", "3");
  await ui.page.click("#solve");
  await ui.showsPosition("1 2 3 0");
});

test("every control has a name", async (t) => {
  const { page, shows } = await visit(t, rig, { position: "1 2 3/4 0 5/7 8 6" });
  await shows("#hardest-title", /31/);
  const outline = await page.locator("body").ariaSnapshot();
  assert.match(outline, /button "Tile 5, row 2, column 3"/);
  assert.doesNotMatch(outline, /- (button|textbox|combobox|spinbutton|checkbox|switch)(?! ")/);
});
