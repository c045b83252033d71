"""The nine exact cases and a plain roll, beside an earlier commit of this project in the same run."""

import compileall
import subprocess
import tempfile
from pathlib import Path

from bench.measure import ROOT, SETTINGS, duration, fastest, geometric_mean, heading, measure, row, verdict
from bench.odds import CASES, OURS, question
from bench.rolls import NEW, SAME, per_call

TURNS = 5  # also in a quick run, since milliseconds are compared within a fifth


def unpack(commit, folder):
    """Return the folder with that commit's package, compiled like ours."""
    archive = subprocess.run(["git", "archive", commit, "src"], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    subprocess.run(["tar", "x", "-C", folder], input=archive, check=True)
    source = Path(folder, "src")
    compileall.compile_dir(source, quiet=1)
    assert measure("import dicewerk", "answer = dicewerk.__file__", repeats=1, source=source).answer.startswith(folder)
    return source


def main():
    heading(f"Beside commit {SETTINGS.release}", "Work", "This checkout", "That commit", "Share of its time")
    shares = []
    with tempfile.TemporaryDirectory() as folder:
        sources = (ROOT / "src", unpack(SETTINGS.release, folder))
        for text, target, _ in CASES:
            # The two take turns, so that a busy moment of the machine hits both.
            turns = [
                [measure(OURS, question(text, target), repeats=1, source=s) for s in sources] for _ in range(TURNS)
            ]
            ours, theirs = map(fastest, zip(*turns, strict=True))
            assert ours.refusal or abs(ours.answer - theirs.answer) < 2e-12, (text, ours, theirs)
            shares.append(float("inf") if ours.refusal else ours.seconds / theirs.seconds)
            row(f"odds of `{text}`", ours.time, theirs.time, f"{shares[-1]:.2f}")
        for name, bonuses in (("a roll of a new text", NEW), ("a roll of the same text", SAME)):
            ours, theirs = (per_call("dicewerk", bonuses, source=source) for source in sources)
            row(name, duration(ours), duration(theirs), f"{ours / theirs:.2f}")
    verdict(
        f"each of the odds within 20 % (at most {max(shares):.2f}, geometric mean {geometric_mean(shares):.2f})",
        max(shares) <= 1.2,
    )
