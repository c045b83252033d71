"""Pool mechanics beside the fastest of several icepool formulations."""

from bench.measure import geometric_mean, heading, verdict
from bench.odds import ICEPOOL, side_by_side

SETUP = f"""{ICEPOOL}
from icepool import MultisetEvaluator, Order, Vector, multiset_function

class Battle(MultisetEvaluator):
    def initial_state(self, order, *_):
        if order > 0:
            raise icepool.UnsupportedOrder()
        return 0, 0
    def next_state(self, state, order, outcome, a, b):
        score, lead = state
        score += min(b, lead) if lead > 0 else -min(a, -lead)
        return score, lead + a - b
    def final_outcome(self, state, *_):
        return state[0]

@multiset_function
def pairs(a, b):
    return a.sort_pair(">", b).size(), b.sort_pair(">", a).size()

@multiset_function
def tens(p):
    return p.keep_outcomes(lambda x: x >= 6).size(), p.keep_outcomes([10]).size()
"""

CASES = [
    (
        "let p = 20d10; count(p, >= 6) + 2*(count(p, 10)//2)",
        12,
        [
            "(20 @ d10.map(lambda x: Vector((int(x >= 6), int(x == 10))))).map(lambda v: v[0] + 2 * (v[1] // 2))",
            "(20 @ d10.map(lambda x: (x >= 6) + 32 * (x == 10))).map(lambda v: v % 32 + 2 * (v // 64))",
            "tens(d10.pool(20)).map(lambda a, b: a + 2 * (b // 2))",
        ],
    ),
    (
        "let a = 10d6; let b = 10d6; wins(a, b) - wins(b, a)",
        1,
        ["Battle().evaluate(d6.pool(10), d6.pool(10))", "pairs(d6.pool(10), d6.pool(10)).map(lambda a, b: a - b)"],
    ),
    ("highest(sets(15d10))", 4, ["d10.pool(15).largest_count()"]),
    ("straight(12d12)", 5, ["d12.pool(12).largest_straight()"]),
    (
        "highest(without(8d6, 8d6))",
        5,
        [
            "(d6.pool(8) - d6.pool(8)).highest(1).sum()",
            "(d6.pool(8) - d6.pool(8)).highest_outcome_and_count().marginals[0]",
        ],
    ),
    ("highest(repeat(6, 4d6kh3))", 16, ["d6.highest(4, 3).highest(6)"]),
]


def main():
    heading("Pool mechanics", "Text", "dicewerk", "icepool", "Ratio", "Memory")
    ratios = [side_by_side(text, target, ways, SETUP) for text, target, ways in CASES]
    mean = geometric_mean(ratios)
    verdict(
        f"5× in the geometric mean ({mean:.1f}×), none under 1× ({min(ratios):.1f}×)", mean >= 5 and min(ratios) >= 1
    )
