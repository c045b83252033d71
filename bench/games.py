"""Whole games beside icepool. Each side is timed until it has the one figure that is asked.

`--peers FILE` reads more formulations from JSON of the form {"cases": [{"name", "icepool"}]}, where `icepool` is Python
code that sets `result`. That code is run. The faster formulation counts.
"""

import math

from bench.measure import SETTINGS, cases_in, fastest, geometric_mean, heading, lead, measure, row, verdict
from bench.odds import OURS


def main():
    heading("Whole games", "Game", "dicewerk", "icepool", "Ratio", "Memory")
    more = cases_in(SETTINGS.more_peers.resolve()) if SETTINGS.more_peers else []
    ratios = []
    for case in cases_in("bench/cases/games.json"):
        name = case["name"]
        figure = "mean" if case["ask"] == "mean" else f"exactly({case['ask']['exactly']!r})"
        ours = measure(OURS, f"answer = float(odds({case['expression']!r}).{figure})")
        ways = [f"result = {name}()", *(other["icepool"] for other in more if other["name"] == name)]
        theirs = [measure(f"from bench.icepool_games import {name}", f"{way}\nanswer = float(result)") for way in ways]
        for found in (ours, *theirs):
            assert found.refusal or math.isclose(found.answer, case["result"], rel_tol=1e-9), (name, found)
        best = fastest(theirs)
        ratios.append(lead(ours, best))
        row(name, ours.time, best.time, "" if ours.refusal else f"{ratios[-1]:.1f}×", ours.memory)
    mean, least = geometric_mean(ratios), min(ratios)
    verdict(f"10× in the geometric mean ({mean:.1f}×), and faster on each ({least:.1f}×)", mean >= 10 and least > 1)
