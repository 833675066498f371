// The npm package, packed and installed in a new folder: in Node, in TypeScript and in a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { eventually, HARDEST_EIGHT, useRig } from "../harness.js";
import { startStaticHost } from "../hosts.js";

const rig = useRig(["3x3", "3x4"]);
const source = fileURLToPath(new URL("../../../slidebase-wasm/npm", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "slidebase-"));
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const example = readFileSync(join(source, "README.md"), "utf8").match(/```js\n([^]*?)```/)[1];
const load = async () => (await import(pathToFileURL(join(folder, "node_modules/slidebase/node.js")))).load();

before(() => {
  execFileSync("npm", ["pack", "--pack-destination", folder], { cwd: source, stdio: "pipe" });
  const [packed] = readdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  run("npm", "install", "--offline", "--no-audit", `./${packed}`);
});

after(() => rmSync(folder, { recursive: true }));

test("the README's example runs in Node, and its types check", () => {
  writeFileSync(join(folder, "example.js"), example);
  assert.equal(run(process.execPath, "example.js"), "U\nUURDRD\n");
  writeFileSync(join(folder, "typed.ts"), `${example}// @ts-expect-error\nslidebase.hint(7);\n`);
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  run(process.execPath, tsc, "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.ts");
});

test("the README's example runs in a browser", async (t) => {
  const script = example.replace('"slidebase"', '"./node_modules/slidebase/browser.js"');
  writeFileSync(join(folder, "index.html"), `<script type="module">${script}</script>`);
  const host = await startStaticHost(folder);
  t.after(() => host.stop());
  const page = await rig.browser.newPage();
  const logged = [];
  page.on("console", (message) => message.type() === "log" && logged.push(message.text()));
  await page.goto(`${host.url}/`);
  await eventually(() => logged, ["U", "UURDRD"]);
});

test("an exception from onProgress is thrown by buildTable, and the instance goes on working", async () => {
  const slidebase = await load();
  for (const exception of [new Error("enough"), "a string", undefined]) {
    let calls = 0;
    const onProgress = () => {
      calls += 1;
      throw exception;
    };
    assert.throws(
      () => slidebase.buildTable("2x5", { onProgress }),
      (thrown) => thrown === exception,
    );
    assert.equal(calls, 1);
  }
  slidebase.addTable(slidebase.buildTable("2x5"));
  assert.equal(slidebase.stats("2x5").diameter, 55);
  assert.equal(slidebase.hint("4 1 3/7 2 5/0 8 6"), "U");
});

test("following hints ends within the first length", async () => {
  const slidebase = await load();
  const hasty = { timeLimit: 0.002 };
  let { position } = slidebase.sample("6x6", { seed: 1 });
  for (let left = slidebase.solve(position, hasty).length; left > 0; left -= 1) {
    position = slidebase.apply(position, slidebase.hint(position, hasty) ?? "").position;
  }
  assert(slidebase.apply(position, "").solved);
});

test("the module and the server give the same answers, errors and tables", async () => {
  const slidebase = await load();
  const position = HARDEST_EIGHT;
  assert.deepEqual(slidebase.solve(position), await rig.server.api("solve", { position }));
  assert.deepEqual(slidebase.moves(position), await rig.server.api("moves", { position }));
  assert.deepEqual(slidebase.analyse(position, "LRU"), await rig.server.api("analyse", { position, moves: "LRU" }));
  assert.deepEqual(slidebase.stats("3x3"), await rig.server.api("stats", { board: "3x3" }));
  assert.deepEqual(slidebase.sample("9x9", { seed: 5 }), await rig.server.api("sample", { board: "9x9", seed: 5 }));
  const { error, code } = await rig.server.api("solve", { position: "1 1/2 0" });
  assert.throws(() => slidebase.hint("1 1/2 0"), { name: "SlidebaseError", message: error, code });

  const shares = [];
  const table = slidebase.buildTable("3x4", { onProgress: (share) => shares.push(share) });
  assert(readFileSync(join(rig.server.folder, "3x4.sldb")).equals(table));
  assert(shares.some((share) => share > 0 && share < 1));
  assert.throws(() => slidebase.addTable(table.subarray(0, 5000)), /cut short/);
  slidebase.addTable(table);
  assert.equal(slidebase.stats("3x4").diameter, 53);
});

test("WebAssembly agrees with the other front ends", async () => {
  const read = (/** @type {string} */ path) => readFileSync(join(source, "../..", path));
  const questions = JSON.parse(String(read("slidebase/tests/agreement/questions.json")));
  assert(questions.length > 30);
  for (const { ask, with_table, expect, ...options } of questions) {
    const slidebase = await load();
    if (with_table) slidebase.addTable(read("slidebase-table/examples/3x3.sldb"));
    let answer;
    try {
      answer = slidebase[ask](options.position ?? options.board, options);
    } catch ({ code, facts }) {
      answer = { code, ...facts };
    }
    const fields = Object.keys({ code: undefined, ...expect }).map((field) => [field, answer[field]]);
    assert.deepEqual(Object.fromEntries(fields), { code: undefined, ...expect }, JSON.stringify(options));
  }
});
