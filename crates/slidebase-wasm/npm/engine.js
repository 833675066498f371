// One running copy of the WebAssembly module; src/exports.rs is the other side.

// @ts-ignore `cargo xtask` writes this file along with the module.
import { bind } from "./bindings.js";

/**
 * @typedef {Record<string, string>} Parameters
 * @typedef {{code: string, error: string} & Record<string, any>} Failure
 */

export class Engine {
  /** @type {() => boolean} Asked many times during a search, which ends with its best answer once this is true. */
  isStopped = () => false;
  /** @type {(share: number) => void} Told how much of a build is done, from 0 to 1. */
  onProgress = () => {};
  /** @type {any} */
  #bindings = bind();
  /** @type {any} */
  #api;
  /** @type {any} */
  #exports;
  /** @type {{exception: unknown} | null} What a callback threw during the call that is under way. */
  #held = null;

  /** @param {WebAssembly.Module} module */
  static async start(module) {
    const engine = new Engine();
    engine.#exports = await engine.#bindings({ module_or_path: module });
    engine.#api = new engine.#bindings.Api({
      isStopped: () => engine.#callBack(() => engine.isStopped()) ?? true,
      progress: (/** @type {number} */ share) => engine.#callBack(() => engine.onProgress(share)),
    });
    return engine;
  }

  /** @returns {number} Bytes. A module's memory grows, and never shrinks. */
  get memory() {
    return this.#exports.memory.buffer.byteLength;
  }

  /**
   * @param {string} route
   * @param {Parameters} parameters
   * @returns {any} the route's answer, or a `Failure`
   */
  ask(route, parameters) {
    // The module has no source of chance.
    const query = new URLSearchParams(parameters);
    if (route === "sample" && !query.get("seed")) {
      query.set("seed", String(crypto.getRandomValues(new BigUint64Array(1))[0]));
    }
    return this.#call(() => JSON.parse(this.#api.ask(route, String(query))));
  }

  /**
   * @param {Parameters} parameters as for the route `build`
   * @returns {Uint8Array<ArrayBuffer> | Failure} the table's bytes
   */
  build(parameters) {
    return this.#call(() => this.#api.build(String(new URLSearchParams(parameters))));
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {{} | Failure}
   */
  addTable(bytes) {
    return this.#call(() => this.#api.addTable(bytes) ?? {});
  }

  /**
   * As `addTable`, but it copies the table piece by piece, so that it is never in memory twice.
   * @param {Blob} table
   * @returns {Promise<{} | Failure>}
   */
  async readTable(table) {
    const pieces = new this.#bindings.Pieces(table.size);
    const [write, abort] = [(/** @type {Uint8Array} */ piece) => pieces.write(piece), () => pieces.free()];
    await table.stream().pipeTo(new WritableStream({ write, abort }));
    return this.#call(() => this.#api.addPieces(pieces) ?? {});
  }

  /**
   * Runs a callback for the module. An exception that passed through the module would leave its locks taken and
   * its memory in use, so it is held until the module has returned.
   * @template T
   * @param {() => T} callback
   */
  #callBack(callback) {
    try {
      return this.#held ? undefined : callback();
    } catch (exception) {
      this.#held = { exception };
      return undefined;
    }
  }

  /**
   * Gives what a call of the module returns, or its `Failure`.
   * @param {() => any} call
   */
  #call(call) {
    let outcome;
    try {
      outcome = call();
    } catch (thrown) {
      if (typeof thrown !== "string") throw thrown;
      outcome = JSON.parse(thrown);
    }
    const held = this.#held;
    this.#held = null;
    if (held) throw held.exception;
    return outcome;
  }
}
