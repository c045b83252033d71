// One Python in one worker, from its start to its end. It does one thing at a time.

import { unreachable } from "../refusal.js";
import { packageArchive, pyodideAddress, pyodideFile } from "./downloads.js";

const SETUP_SECONDS = 120; // far more than a slow phone needs
const RUNTIME_FILES = ["pyodide.asm.wasm.bin", "python_stdlib.zip"];
const STACK_OVERFLOW = /call stack|too much recursion/i; // browsers have no common type for it
const NO_MEMORY = /MemoryError|out of memory|\bOOM\b|bad_alloc|allocation failed|(cannot|unable to) (re)?allocate/i;

/** The worker is gone. Its `cause` is "timeout", "stack", "memory", "crash" or "ended". */
export class Lost extends Error {}

function newModuleWorker() {
  let knowsModules = false;
  const options = {
    get type() {
      knowsModules = true;
      return "module";
    },
  };
  if (!globalThis.Worker || !globalThis.WebAssembly || !globalThis.DecompressionStream) throw unreachable("cannotRun");
  const worker = new Worker(new URL("python-worker.js", import.meta.url), options);
  if (knowsModules) return worker;
  worker.terminate();
  throw unreachable("cannotRun");
}

const because = (key) => (error) => {
  throw error instanceof Lost ? unreachable(key) : error;
};

export class Python {
  heapBytes = 0;
  /** How long the start took, without the downloads. */
  startMilliseconds = 0;
  packages = new Set();
  #worker = null;
  #pending = null;
  #loss = null;

  get isAlive() {
    return !this.#loss;
  }

  async start() {
    this.#worker = newModuleWorker();
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = this.#worker.onmessageerror = () => this.end("crash");
    const [dicewerk, contents] = await Promise.all([
      packageArchive("dicewerk"),
      Promise.all(RUNTIME_FILES.map(pyodideFile)),
      this.#importScripts(),
    ]);
    const files = Object.fromEntries(RUNTIME_FILES.map((name, place) => [name, contents[place]]));
    await this.#setUp({ action: "start", files, dicewerk });
  }

  async install(names) {
    const missing = names.filter((name) => !this.packages.has(name));
    if (!missing.length) return;
    await this.#setUp({ action: "install", archives: await Promise.all(missing.map(packageArchive)) });
    for (const name of missing) this.packages.add(name);
  }

  call(message, seconds = SETUP_SECONDS, onProgress = null) {
    return new Promise((resolve, reject) => {
      if (this.#loss) throw this.#loss;
      this.#worker.postMessage(message);
      this.#pending = { resolve, reject, onProgress, timer: setTimeout(() => this.end("timeout"), 1000 * seconds) };
    });
  }

  end(cause = "ended") {
    this.#worker?.terminate();
    this.#loss ??= new Lost("Python's worker is gone.", { cause });
    this.#takePending()?.reject(this.#loss);
  }

  async #importScripts() {
    const loader = await pyodideAddress("start.js");
    await this.call({ action: "importScripts", loader }).catch(because("downloadFailed"));
  }

  async #setUp(message) {
    const start = performance.now();
    await this.call(message).catch(because("cannotStart"));
    this.startMilliseconds += performance.now() - start;
  }

  #takePending() {
    const pending = this.#pending;
    this.#pending = null;
    clearTimeout(pending?.timer);
    return pending;
  }

  #receive(message) {
    if ("progress" in message) return this.#pending?.onProgress?.(message.progress);
    if ("failure" in message) {
      console.warn(message.failure);
      // Pyodide cannot be trusted after an error that dicewerk did not catch.
      if (STACK_OVERFLOW.test(message.failure)) return this.end("stack");
      return this.end(message.wasRefusedMemory || NO_MEMORY.test(message.failure) ? "memory" : "crash");
    }
    this.heapBytes = message.heapBytes;
    this.#takePending()?.resolve(message.result);
  }
}
