// The page's end of one worker: a queue of jobs, of which those that nobody waits for any more are dropped.

/**
 * @typedef {object} Job
 * @property {string} route
 * @property {Record<string, string>} parameters
 * @property {Map<string, Blob>} [tables] those that it may answer from, by name
 */

const CANCELLED = { code: "cancelled", error: "nobody waits for the answer" };

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;

async function compile() {
  const { body } = await fetch(new URL("slidebase.wasm.deflated", import.meta.url));
  const wasm = body?.pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compileStreaming(new Response(wasm, { headers: { "content-type": "application/wasm" } }));
}

export class Helper {
  /** @type {(share: number) => void} */
  onProgress = () => {};
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #lastJob = Promise.resolve();
  /** @type {(answer: unknown) => void} Ends the job that is under way. */
  #finish = () => {};

  constructor() {
    compiled ??= compile();
    this.#start();
  }

  /**
   * @param {Job} job
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>} the answer, or a failure
   */
  run(job, signal) {
    this.#lastJob = this.#lastJob.then(() => (signal?.aborted ? CANCELLED : this.#carryOut(job, signal)));
    return this.#lastJob;
  }

  /** Stops the worker, whatever it is doing. */
  end(/** @type {unknown} */ answer = CANCELLED) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#finish(answer);
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => {
      if ("progress" in data) this.onProgress(data.progress);
      else this.#finish(data.answer);
    });
    worker.addEventListener("error", () => this.end({ code: "no_solver", error: "the worker did not start" }));
    this.#worker = worker;
    return worker;
  }

  /**
   * @param {Job} job
   * @param {AbortSignal} [signal]
   */
  async #carryOut(job, signal) {
    // A busy worker reads no messages, and static hosts allow no shared memory. But it can see whether an
    // address still leads anywhere, so revoking this one is how a search is told to stop.
    const ticket = URL.createObjectURL(new Blob());
    const revoke = () => URL.revokeObjectURL(ticket);
    signal?.addEventListener("abort", revoke);
    try {
      const module = await (compiled ??= compile());
      return await new Promise((resolve) => {
        this.#finish = resolve;
        (this.#worker ?? this.#start()).postMessage({ ...job, module, ticket });
      });
    } catch (cause) {
      compiled = null;
      return { code: "no_solver", error: String(cause) };
    } finally {
      signal?.removeEventListener("abort", revoke);
      revoke();
    }
  }
}
