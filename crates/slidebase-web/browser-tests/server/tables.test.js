// What only the server does: it keeps tables in a folder, and it can go away.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { EIGHT, HARDEST_EIGHT, NEAR, PHONE, useRig, visit, withoutTables } from "../harness.js";

const rig = useRig();

test("a small table is built unasked", async (t) => {
  const ui = await visit(t, await withoutTables(t, rig), { position: HARDEST_EIGHT });
  await ui.shows("#distance", "31");
  await ui.shows("#census-figures", /181,440/);
  await ui.hides("#offer");
});

test("a damaged table is reported in the page's words, and rebuilt", async (t) => {
  const bare = await withoutTables(t, rig);
  const bytes = await readFile(join(rig.server.folder, "3x3.sldb"));
  await writeFile(join(bare.server.folder, "3x3.sldb"), bytes.fill(0, 8192, 32768));
  const ui = await visit(t, bare, { position: HARDEST_EIGHT }, { locale: "ru-RU" });
  await ui.shows("#build-error", /^Таблица повреждена[^a-z]+$/);
  await ui.page.click("#build");
  await ui.shows("#distance", "31");
  await ui.hides("#offer");
});

test("a 14-cell shape is offered megabytes of patterns before gigabytes of full table", async (t) => {
  const position = "1 2 3 4 5 6 7/8 9 10 11 12 0 13";
  const ui = await visit(t, await withoutTables(t, rig), { position });
  await ui.shows("#build", /^Build it \([\d.]+ MB\)$/);
  await ui.page.click("#build");
  await ui.shows("#build", /^Build it \([\d.]+ GB\)$/);
  await ui.shows("#offer-text", /GB of memory/);
});

test("an outage covers and moves nothing on a phone, and the card and the review ask again after it", async (t) => {
  const own = await withoutTables(t, rig);
  const ui = await visit(t, own, { position: NEAR }, PHONE);
  await ui.shows("#glance", "2");
  const boxOf = (selector) => ui.page.locator(selector).boundingBox();
  const trayBefore = await boxOf("#tray");
  await own.server.goDown();
  await ui.tile(4).tap();
  await ui.shows("#outage", /does not answer/);
  const [tray, outage, buttons] = await Promise.all(["#tray", "#outage", "#play-buttons"].map(boxOf));
  assert.deepEqual(tray, trayBefore);
  assert(tray.y + tray.height <= outage.y && outage.y + outage.height <= buttons.y);
  await ui.page.tap("#solve");
  await ui.shows("#solve", "Solve");
  await ui.shows("#glance", "?");
  await own.server.comeBack();
  await ui.shows("#glance", "3");
  await ui.hides("#outage");

  await own.server.goDown();
  for (const tile of [4, 5, 6]) await ui.tile(tile).tap();
  await ui.shows("#review-note", /does not answer/);
  await own.server.comeBack();
  await ui.shows("#review-figures", /Fewest\s+2/);
});

test("a server that hangs is an outage, and its late shuffle is dropped", async (t) => {
  const own = await withoutTables(t, rig);
  const ui = await visit(t, own, { position: NEAR });
  await ui.shows("#distance", "2");
  own.server.hang();
  await ui.page.click("#shuffle");
  await ui.shows("#outage", /does not answer/);
  own.server.wake();
  await ui.hides("#outage");
  assert.equal(await ui.position(), NEAR);
});

test("a game survives a reload while the server is down", async (t) => {
  const own = await withoutTables(t, rig);
  const ui = await visit(t, own, { position: HARDEST_EIGHT });
  for (const tile of [5, 2]) await ui.tile(tile).click();
  await own.server.goDown();
  await assert.rejects(ui.page.reload());
  await own.server.comeBack();
  // Chromium's error page tries again by itself.
  await ui.page.locator("#board[data-look]").waitFor();
  await ui.shows("#move-count", "2");
  await ui.page.reload();
  await ui.shows("#move-count", "2");
});

test("a build outlasts a reload, and one that a restart ended is explained and offered again", async (t) => {
  const own = await withoutTables(t, rig);
  const ui = await visit(t, own, { board: "twelve" });
  await ui.page.click("#build");
  await ui.shows("#offer-title", /Building/i);
  await ui.page.reload();
  await ui.shows("#offer-title", /Building/i);
  await own.server.goDown();
  await ui.shows("#outage", /does not answer/);
  await own.server.comeBack();
  await ui.shows("#build-error", /did not finish/);
  await ui.shows("#build", "Build it (240 MB)");
});

test("a slow answer for an earlier position never shows", async (t) => {
  const ui = await visit(t, rig, { position: EIGHT });
  let release;
  const held = new Promise((resolve) => {
    ui.page
      .route(
        "**/api/solve",
        async (route) => {
          const response = await route.fetch();
          release = () => route.fulfill({ response });
          resolve();
        },
        { times: 1 },
      )
      .then(() => ui.press("ArrowRight"));
  });
  await held;
  await ui.press("ArrowRight");
  await ui.shows("#distance", "2");
  await release();
  await ui.page.waitForTimeout(300);
  assert.equal(await ui.page.innerText("#distance"), "2");
});
