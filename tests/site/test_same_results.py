"""The site's Python, with 32 bits and a worker's small stack, gives the results of the native one."""

import json
from contextlib import closing
from pathlib import Path

import pytest
from support import same_results
from support.site import ROOT, WebSpace

WORKER = """
onmessage = async ({ data: { address, site, source, workbook } }) => {
    try {
        const { startPyodide } = await import(`${address}${site.pyodide}start.js`);
        const pyodide = await startPyodide();
        for (const { path } of Object.values(site.packages)) {
            const zip = await (await fetch(address + path)).arrayBuffer();
            pyodide.unpackArchive(zip, "zip", { extractDir: "/lib/python3.14/site-packages" });
        }
        pyodide.runPython("import importlib; importlib.invalidate_caches()");
        pyodide.runPython(source);
        postMessage({ results: pyodide.globals.get("results")(workbook) });
    } catch (error) {
        postMessage({ failure: String(error) });
    }
};
"""
IN_A_WORKER = """([script, job]) => new Promise((resolve) => {
    const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => resolve({ failure: String(event.message) });
    worker.postMessage(job);
})"""


def parsed(results, number=float):
    def without_times(document):
        return {key: value for key, value in document.items() if "second" not in key}

    return json.loads(results, parse_float=number, object_hook=without_times)


def nearly(text):
    """The last digits of a logarithm depend on the system's C library."""
    return pytest.approx(float(text), rel=1e-12, abs=0)


def test_the_site_gives_the_native_results(browser, site_folder):
    (description,) = site_folder.glob("files/site-*.json")
    workbook = list((ROOT / "tests/cases/sheets/columns-04.xlsx").read_bytes())
    job = {
        "site": json.loads(description.read_text("utf-8")),
        "source": Path(same_results.__file__).read_text("utf-8"),
        "workbook": workbook,
    }
    # Not the fixture `web_space`, which would mind that a bare document makes the browser ask for /favicon.ico.
    with closing(WebSpace(site_folder)) as web_space, browser.new_page() as page:
        page.goto(f"{web_space.address}files/{description.name}")  # a document of that origin which starts nothing
        answer = page.evaluate(IN_A_WORKER, [WORKER, {**job, "address": web_space.address}])
    assert "failure" not in answer, answer["failure"]

    found, native = parsed(answer["results"]), parsed(same_results.results(workbook), nearly)
    assert [each["error"]["code"] for each in native if "error" in each] == ["limit", "unknown_name", "limit"]
    for call, in_browser, expected in zip([*same_results.CALLS, "workbook"], found, native, strict=True):
        assert in_browser == expected, call
