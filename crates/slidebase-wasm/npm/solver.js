// The package's calls, which slidebase.d.ts describes. Each is one route of the JSON API.

import { Engine } from "./engine.js";

export class SlidebaseError extends Error {
  name = "SlidebaseError";

  /** @param {import("./engine.js").Failure} failure */
  constructor({ error, code, ...facts }) {
    super(error);
    this.code = code;
    this.facts = facts;
  }
}

/**
 * @param {object} options in this package's spelling: `timeLimit`, and perhaps rows of numbers
 * @returns {import("./engine.js").Parameters} in the API's: `time_limit`, and text
 */
function toParameters(options) {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([name, value]) => [
      name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
      Array.isArray(value) ? JSON.stringify(value) : String(value),
    ]),
  );
}

/** @param {any} answer */
function orThrow(answer) {
  if ("error" in answer) throw new SlidebaseError(answer);
  return answer;
}

/**
 * @param {BufferSource} wasm
 * @returns {Promise<import("./slidebase.js").Slidebase>}
 */
export async function start(wasm) {
  const engine = await Engine.start(await WebAssembly.compile(wasm));
  /** @type {(route: string, options: object) => any} */
  const ask = (route, options) => orThrow(engine.ask(route, toParameters(options)));
  return {
    solve: (position, options) => ask("solve", { ...options, position }),
    hint: (position, options) => ask("solve", { ...options, position, notation: "blank" }).moves?.[0] ?? null,
    distance: (position, options) => ask("distance", { ...options, position }),
    bound: (position, options) => ask("bound", { ...options, position }),
    shorten: (position, moves, options) => ask("shorten", { ...options, position, moves }),
    moves: (position, options) => ask("moves", { ...options, position }),
    analyse: (position, moves, options) => ask("analyse", { ...options, position, moves }),
    apply: (position, moves, options) => ask("apply", { ...options, position, moves }),
    sample: (board, options) => ask("sample", { ...options, board }),
    stats: (board, options) => ask("stats", { ...options, board }),
    buildTable(board, { onProgress = () => {}, ...options } = {}) {
      engine.onProgress = onProgress;
      return orThrow(engine.build(toParameters({ ...options, board })));
    },
    addTable: (bytes) => void orThrow(engine.addTable(bytes)),
  };
}
