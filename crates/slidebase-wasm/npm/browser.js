import { start } from "./solver.js";

export { SlidebaseError } from "./solver.js";

/** @type {typeof import("./slidebase.js").load} */
export async function load(wasm) {
  if (wasm) return start(wasm);
  const response = await fetch(new URL("slidebase.wasm", import.meta.url));
  if (!response.ok) throw new Error(`cannot fetch ${response.url}: status ${response.status}`);
  return start(await response.arrayBuffer());
}
