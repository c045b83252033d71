"""The built site in Chromium: the bytes and the time before the first roll, and rolls beside heavy odds."""

import gzip
import json
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.measure import duration, heading, row, verdict
from sitebuild.downloads import unpack_pyodide

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.chromium import chromium_options
from support.random_org import StandIn
from support.site import STORED, WebSpace, build_site

VISITS = 5
HEAVY_ODDS = "400d100kh200"

# A roll has arrived when it is on the tray and in the history.
ROLL = """
const until = (isDone) => new Promise((resolve, reject) => {
  const observer = new MutationObserver(() => isDone() && (observer.disconnect(), resolve()));
  observer.observe(document, { childList: true, subtree: true });
  setTimeout(() => (observer.disconnect(), reject(new Error("Nothing came."))), 90_000);
});
window.roll = async () => {
  const before = localStorage["dicewerk.history"], started = performance.now();
  document.querySelector(".roll-button").click();
  await until(() => localStorage["dicewerk.history"] !== before);
  return (performance.now() - started) / 1000;
};
window.first = until(() => document.querySelector(".roll-button")).then(roll)
  .then(() => ({ seconds: performance.now() / 1000, clock: Date.now() / 1000 }));
"""
# Only rolls that end before the odds do are counted.
ROLL_AGAIN_AND_AGAIN = """async ([seconds, besideOdds]) => {
  const times = [], end = performance.now() + 1000 * seconds;
  while (performance.now() < end) {
    const time = await roll();
    if (besideOdds && document.querySelector("#view-odds :is(.results table, .error)")) break;
    times.push(time);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  return times;
}"""
BARE_FILES = {
    "index.html": """<!doctype html><link rel="icon" href="data:,"><script>
        const worker = new Worker("worker.js", { type: "module" });
        window.first = new Promise((resolve, reject) => {
          worker.onmessage = ({ data }) => (data === 42 ? resolve({ seconds: performance.now() / 1000 }) : reject());
          worker.onerror = reject;
        });
        navigator.serviceWorker.register("sw.js");
        </script>""",
    "worker.js": """import { loadPyodide } from "./pyodide/pyodide.mjs";
        postMessage((await loadPyodide()).runPython("6 * 7"));""",
    "sw.js": """oninstall = (event) => event.waitUntil(caches.open("bare").then((cache) => cache.addAll(FILES)));
        onfetch = (event) => event.respondWith(caches.match(event.request));""",
}


def build_bare(folder):
    """A page that only starts the untouched Pyodide in a worker, and is kept by a service worker as well."""
    (folder / "pyodide").mkdir(parents=True)
    unpack_pyodide(folder / "pyodide")
    files = ["./", "worker.js", *(f"pyodide/{file.name}" for file in (folder / "pyodide").iterdir() if file.is_file())]
    for name, text in BARE_FILES.items():
        (folder / name).write_text(text.replace("FILES", json.dumps(files)), "utf-8")
    return folder


def visit(context, space, script=""):
    """Gives the page, and the moment of its first answer."""
    page = context.new_page()
    page.add_init_script(script)
    page.goto(space.address, wait_until="commit")
    page.wait_for_load_state("domcontentloaded")
    return page, page.evaluate("window.first")


def first_visit(context, site):
    """Each file that was asked for before the roll arrived counts whole, as often as it was asked for."""
    asked = []
    site.before_answer = lambda path: asked.append((time.time(), site.folder / path))
    page, first = visit(context, site, ROLL)
    page.evaluate(STORED)
    page.close()
    heading("The site: a first visit", "Files", "Requests", "Plain", "Compressed")
    sizes = {}
    for name, files in {
        "Before the first roll": [file for moment, file in asked if moment <= first["clock"]],
        "The whole site": [file for file in site.folder.rglob("*") if file.is_file()],
    }.items():
        contents = [file.read_bytes() for file in files]
        sizes[name] = sum(len(gzip.compress(content, compresslevel=6)) for content in contents)
        row(name, len(files), f"{sum(map(len, contents)) / 1e6:.2f} MB", f"{sizes[name] / 1e6:.2f} MB")
    verdict("at most 8 MB compressed before the first roll", sizes["Before the first roll"] <= 8e6)


def later_visits(context, site, bare):
    page, _ = visit(context, bare)
    page.evaluate(STORED)
    page.close()
    ours, theirs = [], []
    for _ in range(VISITS):
        for times, space, script in (ours, site, ROLL), (theirs, bare, ""):
            time.sleep(0.5)  # the workers of the last page must be gone
            page, first = visit(context, space, script)
            times.append(first["seconds"])
            page.close()
    heading("The site: a later visit", "Until", "Median", "Fastest", "Slowest")
    for name, times in ("The first roll", ours), ("Bare Pyodide's first answer", theirs):
        row(name, *map(duration, (statistics.median(times), min(times), max(times))))
    ratio = statistics.median(ours) / statistics.median(theirs)
    verdict(f"at most 1.3 times bare Pyodide ({ratio:.2f}×)", ratio <= 1.3)


def rolls_beside_odds(context, site):
    page, _ = visit(context, site, ROLL)
    page.evaluate("location.hash = '#odds?e=3d6'")
    page.wait_for_selector("#view-odds .chart svg", timeout=90_000)  # by now the second worker has started
    page.click("nav a[href='#roll']")
    alone = page.evaluate(ROLL_AGAIN_AND_AGAIN, [2, False])
    page.evaluate(f"location.hash = '#odds?e={HEAVY_ODDS}'")
    page.wait_for_selector("#view-odds .results table", state="detached")
    page.wait_for_timeout(500)  # the text is read before its odds are asked for
    page.click("nav a[href='#roll']")
    beside = page.evaluate(ROLL_AGAIN_AND_AGAIN, [4, True])
    page.wait_for_selector("#view-odds :is(.results table, .error)", state="attached")  # so they did run
    heading("The site: rolls beside heavy odds", "Rolls", "Count", "Median", "Slowest")
    for name, times in ("Alone", alone), (f"Beside the odds of `{HEAVY_ODDS}`", beside):
        row(name, len(times), *(map(duration, (statistics.median(times), max(times))) if times else ("", "")))
    verdict("100 ms in the median, over at least 10 rolls", len(beside) >= 10 and statistics.median(beside) <= 0.1)


def main():
    if not shutil.which("npm"):
        print("\nThe site was not measured: building it needs Node.js and npm.")
        return
    with tempfile.TemporaryDirectory() as name, closing(StandIn()) as stand_in, sync_playwright() as driver:
        folder = Path(name)
        built = build_site(folder / "site", stand_in.address)
        # A profile on disk, as a visitor has: a private window keeps its caches in another way.
        options = {"locale": "en-GB", "reduced_motion": "reduce", **chromium_options()}
        with (
            closing(WebSpace(built)) as site,
            closing(WebSpace(build_bare(folder / "bare"))) as bare,
            closing(driver.chromium.launch_persistent_context(folder / "profile", **options)) as context,
        ):
            first_visit(context, site)
            later_visits(context, site, bare)
            rolls_beside_odds(context, site)
