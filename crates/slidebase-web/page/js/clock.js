/** A stopwatch. */
export class Clock {
  #earlierSeconds;
  /** @type {number | null} */
  #since = null;

  constructor(seconds = 0) {
    this.#earlierSeconds = seconds;
  }

  get running() {
    return this.#since !== null;
  }

  get seconds() {
    return this.#earlierSeconds + (this.#since === null ? 0 : (performance.now() - this.#since) / 1000);
  }

  start() {
    this.#since ??= performance.now();
  }

  stop() {
    this.#earlierSeconds = this.seconds;
    this.#since = null;
  }
}
