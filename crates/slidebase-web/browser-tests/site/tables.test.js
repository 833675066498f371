// What only the static site does: it builds and keeps tables in the browser, and searches in a worker.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, HARDEST_EIGHT, NEAR, useRig, visit } from "../harness.js";

const rig = useRig([]);

/** Runs in the page. */
async function damageKeptTable(name) {
  const { keepTable, keptTables } = await import(new URL("js/worker/shelf.js", location.href));
  const table = (await keptTables()).get(name);
  await keepTable(name, new Blob([table.slice(0, 9000), new Uint8Array(64).fill(7), table.slice(9064)]));
}

/** Runs in the page. No button offers a table that is small enough for a quick test. */
async function buildWithStorageFull(name) {
  const { orderFor, startBuild } = await import(new URL("js/builds.js", location.href));
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
  await startBuild(orderFor(name));
}

/** Runs in the page. */
async function keepChosenFile(name) {
  const { keepTable } = await import(new URL("js/worker/shelf.js", location.href));
  await keepTable(name, document.querySelector("body > input").files[0]);
}

test("a small table is built unasked, and nothing is fetched but the site's own files", async (t) => {
  const ui = await visit(t, rig, { position: HARDEST_EIGHT });
  await ui.shows("#distance", "31");
  await ui.shows("#census-figures", /181,440/);
  await ui.hides("#offer");
  const others = rig.site.requests.filter((line) => !/^GET \/some\/where\/([\w/-]+(\.\w+)+)?$/.test(line));
  assert.deepEqual(others, []);
});

test("a larger table is offered with its size and memory, and its build is ended by a reload or by Cancel", async (t) => {
  const ui = await visit(t, rig, { board: "twelve" });
  await ui.shows("#build", "Build it (240 MB)");
  await ui.shows("#offer-text", /takes [\d.]+ [MG]B of memory/);
  await ui.page.click("#build");
  await ui.shows("#offer-title", /Building the table for 3×5: \d+%/i);
  await ui.page.reload();
  await ui.shows("#build-error", /did not finish/);
  await ui.page.click("#build");
  await ui.page.click("#cancel-build");
  await ui.hides("#build-error");
  await ui.shows("#build", "Build it (240 MB)");
});

test("a table is kept for the next visit, and offered again if the browser spoils it", async (t) => {
  const ui = await visit(t, rig, { board: "3x4" });
  await ui.page.click("#build");
  await ui.shows("#census-figures", /239,500,800/);
  await ui.page.reload();
  await ui.shows("#census-figures", /239,500,800/);
  await ui.shows("#proof", "Proven shortest");

  await ui.page.evaluate(damageKeptTable, "3x4");
  await ui.page.reload();
  await ui.shows("#build-error", /damaged/);
  await ui.shows("#distance", /\d/);
});

test("a table that the browser refuses to store, or loses, is explained", async (t) => {
  const ui = await visit(t, rig, { position: NEAR });
  await ui.shows("#distance", "2");
  await ui.page.evaluate(buildWithStorageFull, "3x3");
  await ui.shows("#build-error", /refused to store/);
  await ui.page.click("#forget-build");

  // A file that is deleted once it is chosen fails to be read just as a lost blob does.
  const path = join(rig.server.folder, "lost");
  writeFileSync(path, "a table");
  await ui.page.evaluate(() => document.body.append(Object.assign(document.createElement("input"), { type: "file" })));
  await ui.page.setInputFiles("body > input", path);
  await ui.page.evaluate(keepChosenFile, "3x4");
  rmSync(path);
  await ui.load("1 2 3/4 5 6/7 8 9/10 0 11");
  await ui.shows("#build-error", /lost this table/);
  await ui.shows("#build", /^Build it/);
  await ui.shows("#distance", "1");
});

test("the page plays on during a search, and drops it for the next position", async (t) => {
  const ui = await visit(t, rig, { board: "8x8" });
  await ui.page.click("#search-longer");
  const began = Date.now();
  await ui.load(NEAR);
  await ui.shows("#distance", "2");
  assert(Date.now() - began < 19_000, "it waited for the search's 20 seconds");
});

test("each visit shuffles anew", async (t) => {
  const first = await visit(t, rig, { board: "5x5" });
  const second = await first.openTab({ board: "5x5" });
  await eventually(async () => (await first.position()) === (await second.position()), false);
});
