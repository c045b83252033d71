"""Ten million rolls, counted, on one core, beside NumPy and stochroll. Also long series, and series of games."""

import os

from bench.measure import cases_in, duration, geometric_mean, heading, in_turns, measure, row, verdict, version_of

ROLLS = 10_000_000
ONE_CORE = "import os\nif hasattr(os, 'sched_setaffinity'): os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})\n"
MEAN = "answer = (counts * numpy.arange(len(counts))).sum() / counts.sum()"

# Blocks that stay in the cache, the narrowest type, NumPy's fastest generator, and one row for each die, since adding
# long rows is much faster than summing short ones.
NUMPY = """
generator = numpy.random.Generator(numpy.random.SFC64())
counts = numpy.zeros({count} * {sides} + 1, numpy.int64)
for start in range(0, {rolls}, 65_536):
    dice = generator.integers(1, {sides} + 1, ({count}, min(65_536, {rolls} - start)), dtype=numpy.uint16)
    counts += numpy.bincount(dice.sum(axis=0, dtype=numpy.uint16), minlength=len(counts))
"""
STOCHROLL = "counts = numpy.bincount(stochroll.Roller(repetitions={rolls}).pool({count}, d={sides}).sum().values)"
PEERS = {"numpy": NUMPY, "stochroll": STOCHROLL}


def setup_and_work(text, rolls=ROLLS, cores=1):
    setup = ONE_CORE * (cores == 1) + "from dicewerk import simulate"
    return setup, f"answer = simulate({text!r}, rolls={rolls}, seed='bench', cores={cores}).observed.mean"


def ours(*options):
    return measure(*setup_and_work(*options))


def main():
    heading("Series", "Text", "dicewerk", "NumPy", "Ratio", "stochroll", "Ratio")
    ratios = {"numpy": {}, "stochroll": {}}
    for count, sides in ((2, 6), (3, 6), (10, 6), (20, 20), (6, 100)):
        text = f"{count}d{sides}"
        racers = {"dicewerk": (*setup_and_work(text), None)}
        for peer in filter(version_of, PEERS):
            work = PEERS[peer].format(count=count, sides=sides, rolls=ROLLS)
            racers[peer] = f"{ONE_CORE}import numpy, numpy.random, {peer}", f"{work}\n{MEAN}", None
        runs, leads = in_turns(*racers.values())
        found = dict(zip(racers, runs, strict=True))
        for peer, lead in list(zip(found, leads, strict=True))[1:]:
            ratios[peer][text] = lead
        error = (count * (sides**2 - 1) / 12 / ROLLS) ** 0.5
        assert all(abs(each.answer - count * (sides + 1) / 2) < 6 * error for each in found.values()), (text, found)
        cells = [
            (duration(found[p].seconds), f"{ratios[p][text]:.1f}×") if p in found else ("not installed", "")
            for p in PEERS
        ]
        row(f"`{text}`", duration(found["dicewerk"].seconds), *cells[0], *cells[1])
    for peer in PEERS:
        if ratios[peer]:
            mean = geometric_mean(ratios[peer].values())
            verdict(f"2.5× {peer} in the geometric mean ({mean:.1f}×)", mean >= 2.5)
        else:
            print(f"\nnot measured: {peer} needs a newer Python (make bench PYTHON=python3.13 VENV=.venv-bench)")


def memory_and_cores():
    heading("Long series", "Text", "Rolls", "Cores", "Time", "Memory")
    runs = [("3d6", 10**9, 1), ("3d6", 10**9, os.cpu_count()), ("d1000000000", 10**8, 1), ("1000d6kh3", 10**5, 1)]
    found = [ours(*run) for run in runs]
    for (text, rolls, cores), each in zip(runs, found, strict=True):
        row(f"`{text}`", f"{rolls:,}", cores, each.time, each.memory)
    verdict("the same result on one core and on all", found[0].answer == found[1].answer)
    verdict("under 300 MB", all(each.megabytes < 300 for each in found))


def mechanics():
    ratios = {}
    for case in cases_in("tests/cases/mechanics.json"):
        loop = measure(
            "from dicewerk import roll", f"for _ in range(10_000): roll({case['expression']!r}).total", repeats=2
        )
        ratios[case["name"]] = 100 * loop.seconds / ours(case["expression"], 1_000_000).seconds
    heading("A million rolls of each known mechanic, against `roll` in a loop (10,000 calls, times 100)", "", "Ratio")
    least = min(ratios, key=ratios.get)
    row(f"Geometric mean of {len(ratios)}", f"{geometric_mean(ratios.values()):.0f}×")
    row(f"Least: {least}", f"{ratios[least]:.0f}×")
    verdict("each at 20×", ratios[least] >= 20)


def fights():
    """In CPU time, and with the exact odds that a series is tested against."""
    cases = cases_in("tests/cases/games.json")
    text = next(case["expression"] for case in cases if case["name"] == "page_fight")

    def cpu_seconds(work):
        setup = ONE_CORE + "from dicewerk import roll, simulate"
        return measure(
            setup, f"_before = time.process_time()\n{work}\nanswer = time.process_time() - _before", repeats=2
        )

    loop = 100 * cpu_seconds(f"for _ in range(10_000): roll({text!r}).total").answer
    lanes = cpu_seconds(f"simulate({text!r}, rolls=1_000_000, seed='bench', cores=1)")
    heading("A million fights, in CPU time", "`simulate`", "Memory", "`roll` (10,000 calls, times 100)", "Ratio")
    row(duration(lanes.answer), f"{lanes.megabytes:.0f} MB", duration(loop), f"{loop / lanes.answer:.0f}×")
    verdict("20× a loop of `roll`", loop >= 20 * lanes.answer)
