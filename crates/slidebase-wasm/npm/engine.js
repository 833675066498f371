// One running copy of the WebAssembly module. It passes bytes in and out; src/exports.rs is the other side.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => void} ask
 * @property {() => number} build
 * @property {() => void} add_table
 * @property {() => number} output_start
 * @property {() => number} output_length
 *
 * @typedef {Record<string, string>} Parameters
 * @typedef {{code: string, error: string} & Record<string, any>} Failure
 */

export class Engine {
  /** @type {Exports} */
  #exports;
  /** @type {() => boolean} Asked many times during a search, which ends with its best answer once this is true. */
  isStopped = () => false;
  /** @type {(share: number) => void} Told how much of a build is done, from 0 to 1. */
  onProgress = () => {};

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#exports = /** @type {Exports} */ (instance.exports);
  }

  /** @param {WebAssembly.Module} module */
  static async start(module) {
    const host = {
      now: () => performance.now(),
      is_stopped: () => Number(engine.isStopped()),
      progress: (/** @type {number} */ share) => engine.onProgress(share),
    };
    /** @type {Engine} */
    const engine = new Engine(await WebAssembly.instantiate(module, { host }));
    return engine;
  }

  /** Bytes. A module's memory grows, and never shrinks. */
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
    const [seed] = crypto.getRandomValues(new BigUint64Array(1));
    this.#write(`${route}?${new URLSearchParams({ seed: String(seed), ...parameters })}`);
    this.#exports.ask();
    return this.#readJson();
  }

  /**
   * @param {Parameters} parameters as for the route `build`
   * @returns {Uint8Array<ArrayBuffer> | Failure} the table's bytes, which are good until the next call
   */
  build(parameters) {
    this.#write(String(new URLSearchParams(parameters)));
    return this.#exports.build() ? this.#output() : this.#readJson();
  }

  /**
   * Room for a table's bytes, to be filled before `addTable` and before any other call.
   * @param {number} length
   */
  reserve(length) {
    // An address above 2 GiB arrives negative.
    const start = this.#exports.reserve(length) >>> 0;
    return new Uint8Array(this.#exports.memory.buffer, start, length);
  }

  /** @returns {{} | Failure} */
  addTable() {
    this.#exports.add_table();
    return this.#readJson();
  }

  /** @param {string} text */
  #write(text) {
    const bytes = new TextEncoder().encode(text);
    this.reserve(bytes.length).set(bytes);
  }

  #output() {
    const { memory, output_start, output_length } = this.#exports;
    return new Uint8Array(memory.buffer, output_start() >>> 0, output_length());
  }

  #readJson() {
    return JSON.parse(new TextDecoder().decode(this.#output()));
  }
}
