// Times the static site in Chromium: `node browser-tests/measure.js DIR`. Each figure is from a new, empty profile.

import { launchBrowser } from "./harness.js";
import { startStaticHost } from "./hosts.js";

const RUNS = 11;

const host = await startStaticHost(process.argv[2]);
const browser = await launchBrowser();

/** Runs in the page. It notes when, from the start of loading, a proven answer is first shown. */
function noteFirstProof() {
  window.firstProof = new Promise((resolve) => {
    const look = () => document.getElementById("proof")?.dataset.tone === "good" && resolve(performance.now());
    new MutationObserver(look).observe(document, { subtree: true, attributes: true });
  });
}

async function inNewProfile(board, measure) {
  const page = await browser.newPage();
  await page.addInitScript(noteFirstProof);
  await page.goto(`${host.url}/#board=${board}`);
  const milliseconds = await measure(page);
  await page.close();
  return milliseconds / 1000;
}

for (const board of ["3x3", "4x4"]) {
  const seconds = [];
  while (seconds.length < RUNS) seconds.push(await inNewProfile(board, (page) => page.evaluate("firstProof")));
  const sorted = seconds.sort((a, b) => a - b).map((figure) => figure.toFixed(2));
  console.log(`A random ${board}, proven: ${sorted[(RUNS - 1) / 2]} s from loading (${sorted[0]} to ${sorted.at(-1)})`);
}

const twelve = await inNewProfile("twelve", async (page) => {
  await page.click("#build");
  const began = await page.evaluate("performance.now()");
  // A search may prove the position first; only the table gives the count.
  await page.locator("#census-figures", { hasText: "3,113,510,400" }).waitFor({ state: "attached", timeout: 120_000 });
  return (await page.evaluate("performance.now()")) - began;
});
console.log(`Twelve's table, from the click to its count: ${twelve.toFixed(1)} s`);

await browser.close();
host.stop();
