// Phones, upright and sideways, and forced colours.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EIGHT, eventually, HARDEST_EIGHT, NEAR, PHONE, TWELVE, useRig, visit } from "./harness.js";

const rig = useRig();

const isInSight = (page, selector) =>
  page.locator(selector).evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    return bottom > top && top >= -1 && left >= -1 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
  });

test("a phone taps and swipes, in Russian, and nothing overflows", async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, locale: "ru-RU" };
  const ui = await visit(t, rig, { position: EIGHT }, phone);
  await ui.tile(7).tap();
  await ui.showsPosition("1 2 3/4 5 6/0 7 8");
  await ui.shows("#distance-unit", "хода до цели");
  const { x, y } = await ui.tile(1).boundingBox();
  const touch = await ui.page.context().newCDPSession(ui.page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 20, y: y + 20 }] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + 20, y: y + 80 }] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await ui.showsPosition("0 2 3/1 5 6/4 7 8");
  assert.equal(await ui.page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("on a phone, Load, Esc, Replay and Loyd's explanation come into sight", async (t) => {
  const ui = await visit(t, rig, { position: EIGHT }, PHONE);
  await ui.load(NEAR);
  await eventually(() => isInSight(ui.page, "#tray"), true);
  await ui.page.focus("#position-text");
  await ui.press("Escape");
  await eventually(() => isInSight(ui.page, "#tray"), true);
  await ui.page.fill("#replay-text", "L");
  assert.equal(await isInSight(ui.page, "#tray"), false);
  await ui.page.tap("#replay");
  await eventually(() => isInSight(ui.page, "#tray"), true);
  await ui.page.tap("#loyd");
  await eventually(() => isInSight(ui.page, "#unsolvable-text"), true);
});

test("a tap on the histogram only points, and a button plays", async (t) => {
  const ui = await visit(t, rig, { position: NEAR }, PHONE);
  await ui.page.tap("#histogram");
  await ui.shows("#histogram-note", /^Positions at distance 1[56]/);
  assert.equal(await ui.position(), NEAR);
  await ui.page.tap("#play-pointed");
  await ui.shows("#glance", /^1[56]$/);
  assert(await isInSight(ui.page, "#tray"));
});

test("sideways, the board and all its buttons are on the screen", async (t) => {
  for (const width of [640, 800]) {
    const ui = await visit(t, rig, { position: TWELVE }, { ...PHONE, viewport: { width, height: 360 } });
    for (const part of ["#tray", "#shuffle", "#undo", "#step", "#solve", "#move-count"]) {
      assert(await isInSight(ui.page, part), `${part} at ${width}`);
    }
  }
});

/** Runs in the page. The controls that are too small for a finger, or for their own words. */
const crampedControls = () =>
  [...document.querySelectorAll(":is(button, select, textarea, input[type=number]):not(.board *)")]
    .filter((one) => one.checkVisibility())
    .filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44 || one.scrollWidth > one.clientWidth + 1)
    .map((one) => one.id || one.textContent);

test("320 pixels are enough for every control and for a finger, in both languages", async (t) => {
  for (const locale of ["en-GB", "ru-RU"]) {
    const narrow = { ...PHONE, viewport: { width: 320, height: 568 }, locale };
    const ui = await visit(t, rig, { position: HARDEST_EIGHT }, narrow);
    await ui.page.tap("#step");
    await ui.shows("#census-figures", /181/);
    assert.equal(await ui.page.evaluate(() => document.documentElement.scrollWidth), 320, locale);
    assert.deepEqual(await ui.page.evaluate(crampedControls), []);
    await ui.page.tap("#follow");
    for (const part of ["#instruction", "#tray", "#back", "#next"]) assert(await isInSight(ui.page, part), part);
    assert.deepEqual(await ui.page.evaluate(crampedControls), []);
    await ui.page.tap("#board");
    await ui.shows("#cue-count", /^\S+ [23] /);
  }
});

test("forced colours leave tiles, switches and tabs visible", async (t) => {
  const { page } = await visit(t, rig, { position: NEAR }, { forcedColors: "active" });
  const style = (selector, name) => page.locator(selector).evaluate((one, key) => getComputedStyle(one)[key], name);
  assert.notEqual(await style('.tile[data-tile="5"]', "backgroundColor"), await style("#board", "backgroundColor"));
  assert.equal(await style('#boards [aria-pressed="true"]', "outlineStyle"), "solid");
  const look = () => page.locator("#show-tablebase").screenshot();
  const on = await look();
  await page.locator("#show-tablebase").evaluate((box) => (box.checked = false));
  assert(!on.equals(await look()));
});
