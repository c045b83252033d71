// A worker that runs dicewerk's Python package in Pyodide. The page hands it all large files.
//
// Each message `{ action, ... }` gets one reply, `{ result, heapBytes }` or `{ failure }`, after any `{ progress }`.

const FULL_HEAP_BYTES = 2 ** 30; // from here on, Pyodide may refuse to grow without asking the browser

let pyodide = null;
let engine = null;
let startPyodide = null;
let wasRefusedMemory = false;

// FLINT and GMP abort when they get no memory, and the error that arrives here does not say why.
function watchMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    wasRefusedMemory = true;
    const before = grow.call(this, pages);
    wasRefusedMemory = false;
    return before;
  };
}

function unpack(archive) {
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(archive, "zip", { extractDir });
}

const ACTIONS = {
  async importScripts({ loader }) {
    ({ startPyodide } = await import(loader));
  },

  async start({ files, dicewerk }) {
    watchMemory();
    pyodide = await startPyodide({ download: async (address) => files[address.split("/").at(-1)] });
    pyodide.FS.writeFile("/lib/dicewerk.zip", dicewerk, { canOwn: true });
    pyodide.runPython("import sys; sys.path.insert(0, '/lib/dicewerk.zip')");
    engine = pyodide.pyimport("dicewerk.web.in_browser");
  },

  install: ({ archives }) => archives.forEach(unpack),

  warmUp: ({ kind }) => engine.warm_up(kind),

  randomOrg: ({ state }) => JSON.parse(engine.random_org(JSON.stringify(state))),

  answer({ route, body, bits }) {
    const answer = engine.answer(route, body, (progress) => postMessage({ progress }), bits);
    const [status, type, content] = answer.toJs();
    answer.destroy();
    return { status, type, content };
  },
};

const heapBytes = () => pyodide?._module.HEAPU8.length ?? 0;
const isHeapFull = () => heapBytes() > FULL_HEAP_BYTES;

onmessage = async ({ data }) => {
  wasRefusedMemory = false;
  try {
    const result = await ACTIONS[data.action](data);
    postMessage({ result, heapBytes: heapBytes() });
  } catch (error) {
    postMessage({ failure: String(error), wasRefusedMemory: wasRefusedMemory || isHeapFull() });
  }
};
