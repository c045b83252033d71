// Starts Pyodide from the files beside this one, whatever types the host gives them and whether or not it compresses.
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";

const here = (name) => new URL(name, import.meta.url).href;

async function plainDownload(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: status ${response.status}`);
  return response.arrayBuffer();
}

function gunzip(bytes) {
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** As loadPyodide, but it rejects if a file is missing or broken. `download(address)` gives a file's bytes. */
export async function startPyodide({ download = plainDownload, ...options } = {}) {
  const [wasm, stdlib, lockFileContents] = await Promise.all([
    download(here("pyodide.asm.wasm.bin")).then(gunzip),
    download(here("python_stdlib.zip")).then(gunzip),
    import("./pyodide-lock.js").then((module) => module.default),
  ]);
  // Pyodide takes these two files only from fetch. If it cannot instantiate the first, it warns and waits for ever.
  const ready = { [here("pyodide.asm.wasm")]: wasm, [here("python_stdlib.zip")]: stdlib };
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  globalThis.fetch = async (address, ...more) =>
    address in ready ? new Response(ready[address]) : fetch(address, ...more);
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = (response, imports) => {
        const instantiated = WebAssembly.instantiate(wasm, imports);
        instantiated.catch(reject);
        return instantiated;
      };
      const own = { indexURL: here("./"), packageBaseUrl: here("./"), lockFileContents, createPyodideModule };
      loadPyodide({ ...own, ...options }).then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
