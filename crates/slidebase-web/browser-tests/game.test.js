// Playing: moves, shuffles, Solve, looks and shapes.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { EIGHT, eventually, FIFTEEN, IS_FIREFOX, TWELVE, useRig, visit } from "./harness.js";

const rig = useRig(["3x3", "twelve"], process.env.SLIDEBASE_TABLES);

/** Saves the board, decodes the file, and reads the colour at each `[x, y]`, given as shares of its size. */
async function savedColours(page, points) {
  const bytes = await savedFile(page);
  assert.equal(bytes.toString("latin1", 1, 4), "PNG");
  const decode = async ([base64, shares]) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const pixels = shares.map(([x, y]) => context.getImageData(x * image.width, y * image.height, 1, 1).data);
    return pixels.map(([red, green, blue]) => `rgb(${red}, ${green}, ${blue})`);
  };
  return page.evaluate(decode, [bytes.toString("base64"), points]);
}

/** Firefox's driver reports no downloads, so there the file is taken as the page hands it to the browser. */
async function savedFile(page) {
  if (!IS_FIREFOX) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-png")]);
    return readFile(await download.path());
  }
  const save = async () => {
    const createObjectURL = URL.createObjectURL;
    const blob = await new Promise((resolve) => {
      URL.createObjectURL = (made) => (resolve(made), createObjectURL(made));
      document.getElementById("save-png").click();
    });
    URL.createObjectURL = createObjectURL;
    return [...new Uint8Array(await blob.arrayBuffer())].map((byte) => String.fromCharCode(byte)).join("");
  };
  return Buffer.from(await page.evaluate(save), "latin1");
}

test("a row of tiles slides as one, counts each tile, and is undone as one", async (t) => {
  const ui = await visit(t, rig, { position: FIFTEEN });
  await ui.tile(13).click();
  await ui.showsPosition("1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15");
  await ui.shows("#move-count", "3");
  await ui.tile(6).click();
  await ui.tile(9).click();
  await ui.shows("#move-count", "4");
  await ui.page.click("#undo");
  await ui.shows("#move-count", "3");
  await ui.page.click("#undo");
  await ui.showsPosition(FIFTEEN);
  await ui.shows("#move-count", "0");
  await ui.page.click("#redo");
  await ui.shows("#move-count", "3");
});

test("no line slides across a hole", async (t) => {
  const ui = await visit(t, rig, { position: TWELVE });
  await ui.tile(12).click();
  await ui.tile(9).click();
  await ui.showsPosition("11 12 1/10 # 2/0 9 3/8 # 4/7 6 5");
  await ui.shows("#move-count", "1");
});

test("arrows name the tile's way, or the blank's", async (t) => {
  const ui = await visit(t, rig, { position: EIGHT });
  await ui.press("ArrowLeft", "ArrowRight", "Shift+ArrowDown");
  await ui.showsPosition("1 0 3/4 2 6/7 5 8");
  await ui.press("z", "z");
  await ui.showsPosition(EIGHT);
  await ui.page.click("#open-settings");
  await ui.page.selectOption("#arrows", "blank");
  await ui.page.click("#close-settings");
  await ui.press("ArrowUp");
  await ui.showsPosition("1 2 3/4 5 0/7 8 6");
  await ui.shows("#announcer", "Tile 6 down. 1 move left");
});

test("shuffle gives solvable positions, and exact distances", async (t) => {
  const ui = await visit(t, rig, { position: TWELVE }, { tables: ["twelve"] });
  await ui.page.click("#shuffle");
  await eventually(async () => (await ui.position()) === TWELVE, false);
  const answer = await rig.server.api("solve", { position: await ui.position() });
  assert.equal(answer.solvable, true);
  await ui.shows("#distance", String(answer.length));
  await ui.page.fill("#exact", "40");
  await ui.page.click("#deal");
  await ui.shows("#distance", "40");
  assert.equal((await rig.server.api("solve", { position: await ui.position() })).length, 40);
});

test("solve plays Twelve's hardest position to the end", async (t) => {
  const ui = await visit(t, rig, { position: TWELVE }, { tables: ["twelve"] });
  await ui.page.locator("#hardest button").first().click();
  await ui.shows("#distance", "167");
  await ui.shows("#proof", "Proven shortest");
  await ui.page.selectOption("#speed", "timelapse");
  await ui.page.click("#solve");
  await ui.shows("#game-state", "Solved, with help");
  await ui.showsPosition(TWELVE);
  await ui.shows("#move-count", "167");
});

test("on 4x4, step plays one move, and solve can be stopped and played to the end", async (t) => {
  // Twelve tiles are each one step from home, so 12 moves are the fewest.
  const ui = await visit(t, rig, { position: "0 1 2 3/6 7 8 4/5 9 10 11/13 14 15 12" });
  await ui.page.click("#step");
  await ui.shows("#move-count", "1");
  await ui.page.selectOption("#speed", "slow");
  await ui.page.click("#solve");
  await ui.shows("#solve", "Stop");
  await ui.page.click("#solve");
  await ui.shows("#solve", "Solve");
  const stoppedAt = await ui.position();
  await ui.page.waitForTimeout(700);
  assert.equal(await ui.position(), stoppedAt);
  await ui.page.selectOption("#speed", "fast");
  await ui.page.click("#solve");
  await ui.showsPosition(FIFTEEN);
  await ui.shows("#move-count", "12");
});

test("Sam Loyd's position is explained and not solved", async (t) => {
  const ui = await visit(t, rig, { position: EIGHT });
  await ui.page.click("#loyd");
  await ui.shows("#unsolvable-text", /^Swap any two tiles.*Sam Loyd.*swaps are 1 \(odd\) and the steps 0 \(even\)/s);
  await ui.page.click("#solve");
  await ui.shows("#toast", "Cannot be solved");
  await ui.showsPosition("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0");
  await ui.press("ArrowDown");
  await ui.shows("#unsolvable-text", /swaps are 2 \(even\) and the steps 1 \(odd\)/);
});

test("the saved PNG decodes, and shows the board", async (t) => {
  const { page } = await visit(t, rig, { position: "1 2 3/4 5 6/0 7 8" });
  const colourOf = (selector) =>
    page.locator(selector).evaluate((element) => getComputedStyle(element).backgroundColor);
  const expected = await Promise.all(['.tile[data-tile="1"]', "#board", '.tile[data-tile="8"]'].map(colourOf));
  assert.equal(new Set(expected).size, 3);
  assert.deepEqual(
    await savedColours(page, [
      [0.1, 0.1],
      [0.2, 0.8],
      [0.9, 0.9],
    ]),
    expected,
  );
});

test("tiles show letters, or a picture that is never sent", async (t) => {
  const ui = await visit(t, rig, { position: "3 2 1/6 5 4/7 8 0" });
  await ui.page.click('[data-look="letters"]');
  await ui.shows('.tile[data-tile="3"]', "C");

  const redThenBlue = await ui.page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 60, height: 60 });
    const context = canvas.getContext("2d");
    ["red", "blue"].forEach((colour, half) =>
      Object.assign(context, { fillStyle: colour }).fillRect(half * 30, 0, 30, 60),
    );
    return canvas.toDataURL().split(",")[1];
  });
  const sent = [];
  ui.page.on("request", (request) => sent.push(request.postData() ?? ""));
  await ui.page.setInputFiles("#picture-file", { name: "a.png", mimeType: "image/png", buffer: Buffer.from("text") });
  await ui.shows("#puzzle-error", /not a picture/);
  await ui.page.setInputFiles("#picture-file", {
    name: "b.png",
    mimeType: "image/png",
    buffer: Buffer.from(redThenBlue, "base64"),
  });
  await ui.page.locator('#board[data-look="picture"]').waitFor();
  assert.equal(await ui.page.locator("#goal-preview image").count(), 8);
  assert.deepEqual(
    await savedColours(ui.page, [
      [0.2, 0.2],
      [0.8, 0.2],
    ]),
    ["rgb(0, 0, 255)", "rgb(255, 0, 0)"],
  );
  // Only the position and the goal go, with a label for each tile.
  const withoutBoards = (body) => body.replace(/\b(position|goal)=((t\d|\d)(\+|%2F)?){9}/g, "");
  assert.deepEqual(
    sent.filter((body) => withoutBoards(body).length > 100),
    [],
  );
});

test("the address holds the position and the goal", async (t) => {
  await rig.server.ensureTable("1 2 3/8 0 4/7 6 5");
  const ui = await visit(t, rig, { position: "1 2 3/8 0 4/7 6 5", goal: "snail" });
  await ui.tile(2).click();
  await eventually(() => new URL(ui.page.url()).hash, "#position=1+0+3/8+2+4/7+6+5&goal=snail");
  await ui.page.reload();
  await ui.showsPosition("1 0 3/8 2 4/7 6 5");
  await ui.shows("#distance", "1");
  await ui.page.goto(`${ui.url}/#${new URLSearchParams({ position: TWELVE })}`);
  await ui.showsPosition(TWELVE);
});

test("a shape of one's own is played, unless it is in pieces", async (t) => {
  const { page, shows, position } = await visit(t, rig, { position: EIGHT });
  // Firefox's driver fills a field of numbers without emptying it.
  async function retype(field, text) {
    await page.press(field, "ControlOrMeta+a");
    await page.keyboard.type(text);
  }
  await page.click("#other-board");
  await page.getByLabel("Hole at row 1, column 2").click();
  await page.getByLabel("Hole at row 2, column 1").click();
  await page.click("#shape-play");
  await shows("#shape-error", /in pieces/);
  await page.getByLabel("Hole at row 2, column 1").click();
  for (const side of ["13", "40", "3"]) await retype("#shape-width", side);
  await page.press("#shape-width", "ArrowUp");
  await page.click("#shape-play");
  await eventually(async () => (await position()).replace(/\d+/g, "o"), "o # o o/o o o o/o o o o");

  await page.click("#other-board");
  await retype("#shape-width", "101");
  await page.click("#shape-play");
  await shows("#shape-error", /from 1 to 100/);
  for (const side of ["#shape-width", "#shape-height"]) await retype(side, "1");
  await page.getByLabel("Hole at row 1, column 1").click();
  await page.click("#shape-play");
  await shows("#shape-error", /at least two cells/);
});

test("100x100 is answered, and is not called shortest", async (t) => {
  const ui = await visit(t, rig, { board: "100x100" });
  await ui.shows("#distance", /^≤[\d,]+$/);
  await ui.shows("#proof", "Not proven shortest");
  await ui.press(".");
  await ui.shows("#move-count", "1");
  const colours = await savedColours(ui.page, [
    [0.2, 0.2],
    [0.5, 0.5],
    [0.8, 0.8],
  ]);
  assert(new Set(colours).size > 1, "the saved board has tiles on it");
});
