// A queue of jobs before one Python, which is replaced when it has ended or grown large.

import { Python } from "./python.js";

const LARGE_HEAP_BYTES = 512 * 2 ** 20; // WebAssembly never gives memory back
const IDLE_MILLISECONDS = 3000; // until then, further requests may want the odds that Python remembers
const GRACE_MILLISECONDS = { least: 500, most: 3000 };

export class Lane {
  #isSettingUp = false;
  #python = null;
  #queue = [];
  #current = null;
  #idleTimer;

  /** `onChange` is told when `keepsUserWaiting` may have changed. `warmUp` prepares a new Python while no job waits. */
  constructor(onChange, warmUp = async () => {}) {
    Object.assign(this, { onChange, warmUp });
  }

  /** `work` gets a Python that has the packages in `needs`. An urgent job goes before those that wait. */
  run(work, { needs = [], signal = null, isUrgent = false, isAwaited = true } = {}) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job = { work, needs, signal, isAwaited, resolve, reject };
      const drop = () => {
        this.#queue = this.#queue.filter((other) => other !== job);
        reject(signal.reason);
      };
      signal?.addEventListener("abort", drop, { once: true });
      if (isUrgent) this.#queue.unshift(job);
      else this.#queue.push(job);
      if (!this.#current) this.#workOff();
      else this.onChange();
    });
  }

  /** Start Python before a job asks for it. */
  prepare() {
    return this.run((python) => this.#queue.length || this.warmUp(python), { isAwaited: false });
  }

  get isBusy() {
    return Boolean(this.#current);
  }

  /** A job waits for Python to start or to take in a package. */
  get keepsUserWaiting() {
    return Boolean(this.#current && (this.#current.isAwaited ? this.#isSettingUp : this.#queue.length));
  }

  async #workOff() {
    clearTimeout(this.#idleTimer);
    while ((this.#current = this.#queue.shift())) {
      const job = this.#current;
      try {
        const python = await this.#pythonWith(job.needs);
        if (job.signal?.aborted) continue;
        await this.#do(job, python).then(job.resolve, job.reject);
        if (!python.isAlive && job.isAwaited && !this.#queue.length) this.#prepareQuietly();
      } catch (error) {
        // Those that wait would each try the same start again.
        for (const failed of [job, ...(this.#python?.isAlive ? [] : this.#queue.splice(0))]) failed.reject(error);
      }
    }
    this.onChange();
    if (this.#python?.heapBytes > LARGE_HEAP_BYTES && this.#python.isAlive) {
      this.#idleTimer = setTimeout(() => (this.#python.end(), this.#prepareQuietly()), IDLE_MILLISECONDS);
    }
  }

  #prepareQuietly() {
    this.prepare().catch(() => {}); // the next job tries again, and reports it
  }

  async #pythonWith(needs) {
    if (this.#python?.isAlive && needs.every((name) => this.#python.packages.has(name))) return this.#python;
    this.#isSettingUp = true;
    this.onChange();
    try {
      if (!this.#python?.isAlive) {
        const python = (this.#python = new Python());
        await python.start().catch((error) => (python.end(), Promise.reject(error)));
      }
      await this.#python.install(needs);
      return this.#python;
    } finally {
      this.#isSettingUp = false;
      this.onChange();
    }
  }

  /** Only ending its worker stops a job. One that nobody wants may go on for as long as a new worker would take. */
  async #do({ work, signal }, python) {
    const grace = Math.min(Math.max(python.startMilliseconds, GRACE_MILLISECONDS.least), GRACE_MILLISECONDS.most);
    let timer;
    const endSoon = () => (timer = setTimeout(() => python.end(), grace));
    signal?.addEventListener("abort", endSoon);
    try {
      return await work(python);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", endSoon);
    }
  }
}
