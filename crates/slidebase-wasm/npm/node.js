import { start } from "./solver.js";
// @ts-expect-error Node's types are not installed for this one call.
import { readFile } from "node:fs/promises";

export { SlidebaseError } from "./solver.js";

/** @type {typeof import("./slidebase.js").load} */
export const load = async (wasm) => start(wasm ?? (await readFile(new URL("slidebase.wasm", import.meta.url))));
