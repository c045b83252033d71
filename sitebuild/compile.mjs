// `node compile.mjs FOLDER` writes a .pyc beside each file that FOLDER/work/levels.json names.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide", "pyodide.mjs")));
// Without columns the bytecode is smaller, and tracebacks still have their lines.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/work", join(folder, "work"));
try {
  // A hash in place of the source's date keeps the output the same from build to build.
  pyodide.runPython(`
import json, py_compile

with open("/work/levels.json") as file:
    levels = json.load(file)
for name, level in levels.items():
    py_compile.compile(
        f"/work/{name}", f"/work/{name}c", name, doraise=True, optimize=level,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
