"""The nine exact cases and a plain roll, beside an earlier commit of this project in the same run."""

import compileall
import subprocess
import tempfile
from pathlib import Path

from bench.measure import ROOT, SETTINGS, duration, geometric_mean, heading, in_turns, measure, row, verdict
from bench.odds import CASES, OURS, question
from bench.rolls import CALLS, NEW, SAME, calls

COLUMNS = ("Ours", "Theirs", "Share")
# A first call also compiles the patterns that it needs, unless the import has. So a second call is timed as well.
SETUPS = (OURS, f"{OURS}; odds('2d4kh1 + d4!').at_least(3)")


def unpack(commit, folder):
    """Return the folder with that commit's package, compiled like ours."""
    archive = subprocess.run(["git", "archive", commit, "src"], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    subprocess.run(["tar", "x", "-C", folder], input=archive, check=True)
    source = Path(folder, "src")
    compileall.compile_dir(source, quiet=1)
    assert measure("import dicewerk", "answer = dicewerk.__file__", repeats=1, source=source).answer.startswith(folder)
    return source


def main():
    second = [f"{column} as a second call" for column in COLUMNS]
    heading(f"Beside commit {SETTINGS.release}", "Work", *COLUMNS, *second)
    shares = [[] for _ in SETUPS]
    with tempfile.TemporaryDirectory() as folder:
        sources = (ROOT / "src", unpack(SETTINGS.release, folder))
        for text, target, _ in CASES:
            cells = []
            for setup, found in zip(SETUPS, shares, strict=True):
                (ours, theirs), ratios = in_turns(*[(setup, question(text, target), source) for source in sources])
                assert ours.refusal or abs(ours.answer - theirs.answer) < 2e-12, (text, ours, theirs)
                found.append(float("inf") if ours.refusal else 1 / ratios[1])
                cells += [ours.time, theirs.time, f"{found[-1]:.2f}"]
            row(f"odds of `{text}`", *cells)
        for name, bonuses in (("a roll of a new text", NEW), ("a roll of the same text", SAME)):
            runs, ratios = in_turns(*[(*calls("dicewerk", bonuses), source) for source in sources])
            row(name, "", "", "", *[duration(run.seconds / CALLS) for run in runs], f"{1 / ratios[1]:.2f}")
    for call, found in zip(("first", "second"), shares, strict=True):
        figures = f"at most {max(found):.2f}, geometric mean {geometric_mean(found):.2f}"
        verdict(f"as a {call} call, each of the odds within 20 % ({figures})", max(found) <= 1.2)
