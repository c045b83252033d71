"""Ordinary questions that are slow if every roll is listed. Each is timed from its text to its mean."""

import math
from fractions import Fraction

from bench.measure import cases_in, heading, measure, row, verdict
from bench.odds import ICEPOOL, OURS


def highest_of(*sides):
    """The mean of the highest of some dice, as the sum of its chances to exceed each number."""
    return sum(1 - math.prod(min(1, number / each) for each in sides) for number in range(max(sides)))


# Others of the kinds in cases/slow.json, with means from formulas.
VARIATIONS = {
    "highest(sets(30d500)) > 1": 1 - math.perm(500, 30) / 500**30,
    "size(sets(80d120))": 120 * (1 - (119 / 120) ** 80),
    "count(sets(60d40), 1)": 60 * (39 / 40) ** 59,
    "highest(pool(4d6, 4d8, 4d10, 4d12, 4d20))": highest_of(*[6, 8, 10, 12, 20] * 4),
    "let p = 8d500; highest(p) + lowest(p)": 501,
    "let a = d30; let b = d30; let c = d30; let e = d30; a+b+c+e - max(a,b,c,e)": 62 - highest_of(30, 30, 30, 30),
    "(d6!)d8!": 3.5 * 6 / 5 * 4.5 * 8 / 7,
    "d1000000000 > 5": 1 - 5e-9,
}
# Named here, since the tests take their own mark off a case that is quick enough for them.
COSTLY = ("unfair", "snake", "ctech", "donjon", "birthday_50")


def mean_of(text, known):
    found = measure(OURS, f"answer = odds({text!r}).mean")
    assert found.refusal or math.isclose(found.answer, Fraction(known), rel_tol=1e-9, abs_tol=1e-12), (text, found)
    return found


def slow():
    machine = measure(ICEPOOL, "answer = (100 @ d6).probability('>=', 350)")
    heading(f"Ordinary questions, where icepool's `100d6` takes {machine.time}", "Text", "Time", "Times that", "Memory")
    shares = []
    for text, mean in ({c["expression"]: c["mean"] for c in cases_in("bench/cases/slow.json")} | VARIATIONS).items():
        found = mean_of(text, mean)
        shares.append(math.inf if found.refusal else found.seconds / machine.seconds)
        row(f"`{text}`", found.time, "" if found.refusal else f"{shares[-1]:.2f}", found.memory)
    within = sum(share <= 10 for share in shares)
    verdict(f"each at most 10 times that ({within} of {len(shares)})", within == len(shares))


def costly():
    heading("Costly questions, within the default budget", "Question", "Time", "Memory")
    met = True
    for case in cases_in("tests/cases/games.json"):
        if case["name"] in COSTLY:
            found = mean_of(case["expression"], case["mean"])
            row(case["question"], found.time, found.memory)
            met &= not found.refusal and found.megabytes < 500
    verdict("each answered, in under 500 MB", met)
