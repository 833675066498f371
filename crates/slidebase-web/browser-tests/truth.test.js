// The page says only what is so, in its own words, and leads nowhere that has no way on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EIGHT, eventually, HARDEST_EIGHT, NEAR, useRig, visit, withoutTables } from "./harness.js";

const rig = useRig();

const THIN = "1 2 3 #/4 # 5 #/6 # 7 8/9 10 11 0";
/** Solved by R. Three turns round the square in its corner change nothing. */
const NEAR_THIN = "1 2 3 #/4 # 5 #/6 # 7 8/9 10 0 11";

test("a build shows in every tab and on every board, and its shorter solution is only offered", async (t) => {
  const ui = await visit(t, await withoutTables(t, rig), { position: THIN });
  const answer = await ui.hold("solve");
  await ui.load(NEAR_THIN);
  await answer({ moves: `${"URDL".repeat(6)}R`, length: 25, optimal: false, lower_bound: 1 });
  await ui.shows("#distance", "≤25");
  await (
    await ui.hold("solve")
  )();
  const other = await ui.openTab({ position: NEAR });
  await ui.page.locator("#build").dispatchEvent("click");
  await other.shows("#offer-title", /Building the table for 4×4/i);
  await other.hides("#offer");
  await ui.page.bringToFront();
  await ui.shows("#census-figures", /239,500,800/);
  await ui.shows("#shorter-text", "Another solution is 24 moves shorter, and proven shortest.");
  assert.equal(await ui.text("#distance"), "≤25");
  await ui.page.click("#take-shorter");
  await ui.shows("#distance", "1");
  await ui.shows("#proof", "Proven shortest");
});

test("a failed Solve ends the searching, and the next one works", async (t) => {
  const ui = await visit(t, rig, { position: EIGHT });
  await ui.page.uncheck("#show-tablebase");
  await ui.tile(8).click();
  const fail = await ui.hold("solve");
  await ui.page.click("#solve");
  await ui.page.check("#show-tablebase");
  await ui.shows("#distance-unit", "searching…");
  await fail({ code: "internal", error: "see --help" });
  await ui.shows("#verdict-note", "Something went wrong in the solver.");
  await ui.shows("#distance", "?");
  await ui.shows("#solve", "Solve");
  await (
    await ui.hold("solve")
  )();
  await ui.page.click("#solve");
  await ui.showsPosition(EIGHT);
});

test("looking back over a won game adds no time", async (t) => {
  const ui = await visit(t, rig, { position: NEAR });
  await ui.press("ArrowLeft", "ArrowUp");
  await ui.shows("#game-state", "Solved!");
  const time = await ui.text("#clock");
  await ui.press("z");
  await ui.page.waitForTimeout(1300);
  await ui.press("y");
  assert.equal(await ui.text("#clock"), time);
});

test("errors go with their board", async (t) => {
  const ui = await visit(t, rig, { position: EIGHT });
  await ui.page.fill("#replay-text", "UU");
  await ui.page.click("#replay");
  await ui.load("1 1/2 0");
  for (const slot of ["#replay-error", "#position-error"]) await ui.shows(slot, /\w/);
  await ui.page.click('[data-board="4x4"]');
  for (const slot of ["#replay-error", "#position-error"]) await ui.hides(slot);
});

test("a new player's Solve works at once, on every board", async (t) => {
  const ui = await visit(t, await withoutTables(t, rig), { position: "0 3/2 1" });
  await ui.page.selectOption("#speed", "timelapse");
  await ui.page.click("#solve");
  await ui.showsPosition("1 2/3 0");
  await ui.load(HARDEST_EIGHT);
  await ui.shows("#distance", "31");
  for (const position of ["2 8 1/6 # 11/9 3 0/12 # 7/4 10 5", "7 6 5 4 3 2 1/0 13 12 11 10 9 8"]) {
    await ui.load(position);
    await ui.showsPosition(position);
    await ui.page.click("#step");
    await ui.shows("#move-count", "1");
  }
});

test("a flat list is read for the open board, and a file's own goal is kept", async (t) => {
  const ui = await visit(t, rig, { position: "1 2 3/4 5 0" });
  await ui.load("1 2 3 4 0 5");
  await ui.showsPosition("1 2 3/4 0 5");
  await ui.load(NEAR);
  await ui.showsPosition(NEAR);
  await ui.page.selectOption("#goal", "snail");
  await eventually(() => ui.page.url(), /goal=snail/);
  await ui.load("1 2 3/0 8 4/7 6 5");
  await ui.shows("#distance", "1");
  await ui.load(
    "3 3\nstarting positions for each tile:\n4\n0\n1\n2\n3\n5\n8\n6\n7\ngoal positions:\n8\n0\n1\n2\n3\n4\n5\n6\n7\n",
  );
  await ui.showsPosition(NEAR);
  await ui.shows("#distance", "2");
  assert.equal(await ui.page.inputValue("#goal"), "usual");
});

test("errors are in the page's language, say what is wrong, and name no flag or parameter", async (t) => {
  const cases = [
    ["1 2 3\n4 5 5\n7 8 0", /5.*6/],
    ["1 2 3\n4 5\n7 8 0", /2/],
    ["1 2 3 4 5 0", /6/],
    ["1 2/3 0\n1 2/0 3", /several|несколько/],
    ["1 0/0 3", /blank|пуст/i],
  ];
  for (const [locale, foreign] of [
    ["ru-RU", /[a-z]/i],
    ["en-GB", /--|position:|moves:|_/],
  ]) {
    const ui = await visit(t, rig, { position: EIGHT }, { locale });
    for (const [text, fact] of cases) {
      await ui.load(text);
      await ui.shows("#position-error", fact);
      assert.doesNotMatch(await ui.text("#position-error"), foreign);
    }
    await ui.page.fill("#replay-text", "RRR");
    await ui.page.click("#replay");
    await ui.shows("#replay-error", /3/);
    assert.doesNotMatch(await ui.text("#replay-error"), foreign);
  }
});

test("the Russian page explains its letters, and calls no position harder than none", async (t) => {
  const ui = await visit(t, rig, { position: NEAR }, { locale: "ru-RU" });
  await ui.shows("#notation-help", /U — вверх, D — вниз, L — влево, R — вправо/);
  await ui.shows("#histogram-note", /^Это одна из самых лёгких позиций/);
  await ui.shows("#options", /ближе\s+ещё 1/);
});
