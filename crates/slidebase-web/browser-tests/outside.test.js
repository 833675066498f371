// A puzzle that is outside the page: reading it from a screenshot, and following its solution.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Position } from "../page/js/model/position.js";
import { seeded } from "../unit-tests/random.js";
import { makePicture, scrambledShot } from "../unit-tests/screenshots.js";
import { EIGHT, eventually, FIFTEEN, pictureFile, useRig, visit } from "./harness.js";

const rig = useRig();

test("following along goes a slide at a time, by key, click, list and timer, and survives a reload", async (t) => {
  const ui = await visit(t, rig, { position: "2 3 0/1 5 6/4 7 8" });
  await ui.press("f");
  await ui.shows("#cue-count", "Move 1 of 3");
  await ui.shows("#instruction", /^2\s+right\s+2 tiles at once$/);
  await ui.shows("#upcoming", /^Then\s+4\s*↑\s+8\s*←$/);
  assert.equal(await ui.page.getAttribute(".ring.pushed", "data-tile"), "2");
  await ui.press("ArrowRight");
  await ui.showsPosition("0 2 3/1 5 6/4 7 8");
  await ui.page.reload();
  await ui.shows("#cue-count", "Move 2 of 3");
  await ui.page.click("#board");
  await ui.shows("#instruction", /^8\s+left/);
  await ui.press("ArrowLeft");
  await ui.shows("#cue-count", "Move 2 of 3");
  await ui.page.locator("#follow-list button").last().click();
  await ui.shows("#cue-count", "Move 3 of 3");
  await ui.page.selectOption("#pace", "1");
  await ui.page.click("#timer");
  await ui.shows("#instruction", "Solved!");
  await ui.press("Escape");
  await ui.shows("#game-state", "Solved, with help");
  await ui.showsPosition(EIGHT);
});

/** Runs in the page. */
function dropFile(bytes) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(bytes)], "shot.jpg", { type: "image/jpeg" }));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}

/** Drags the handles to the board's corners in a shot. */
async function markCorners(page, { image, corners }) {
  await eventually(() => page.locator("#marker canvas").evaluate((canvas) => canvas.width), image.width);
  const box = await page.locator("#marker canvas").boundingBox();
  const scale = box.width / image.width;
  for (const [corner, [x, y]] of corners.entries()) {
    await page.locator(".handle").nth(corner).hover();
    await page.mouse.down();
    await page.mouse.move(box.x + x * scale, box.y + y * scale);
    await page.mouse.up();
  }
}

test("a screenshot becomes the position, nothing is sent, and the solved picture is remembered", async (t) => {
  const random = seeded(4);
  const [goal, picture] = [Position.parse(FIFTEEN), makePicture(random, "shapes")];
  const [first, second] = [goal.after("LLUURDLUURRDD"), goal.withSwap(0, 9)];
  const ui = await visit(t, rig, { position: FIFTEEN });
  const sent = [];
  ui.page.on("request", (request) => sent.push(request.postData()?.length ?? 0));
  await ui.page.click("#open-scan");
  await ui.shows("#scan-wanted", /when it is solved/);
  await ui.page.setInputFiles("#scan-file", pictureFile(picture));
  await ui.shows("#scan-hint", /four handles/);
  await ui.page.click("#scan-go");
  // A glare hides half of tile 1.
  const glare = (value, at) => (at < 25 * 800 && at % 800 < 200 ? 255 : value);
  const shot = scrambledShot(random, { ...picture, data: picture.data.map(glare) }, first, goal, 0.5);
  await ui.page.setInputFiles("#scan-file", pictureFile(shot.image));
  await markCorners(ui.page, shot);
  await ui.page.click("#scan-go");
  await ui.showsPosition(String(first));
  assert.equal(await ui.page.getAttribute(".doubt", "data-tile"), "1");
  await ui.shows("#game-state", "Pick two cells to swap");
  await ui.shows("#distance", "13");
  await ui.page.click("#follow");
  await ui.page.locator("#instruction svg.face image").waitFor();
  assert.doesNotMatch(await ui.text("#upcoming"), /\d/);
  await ui.page.click("#leave");

  await ui.page.reload();
  await ui.showsPosition(String(first));
  const next = scrambledShot(random, picture, second, goal, 0.5);
  await ui.page.evaluate(dropFile, [...pictureFile(next.image).buffer]);
  await markCorners(ui.page, next);
  await ui.page.click("#scan-go");
  await ui.showsPosition(String(second));
  await ui.shows("#unsolvable-title", "Cannot be solved");
  await ui.page.click("#scan-swap");
  for (const tile of [1, 10]) await ui.tile(tile).click();
  await ui.showsPosition(FIFTEEN);
  assert(Math.max(...sent) < 500);
});
