"""Pool mechanics beside the fastest of several icepool formulations."""

from bench.measure import geometric_mean, heading, verdict
from bench.odds import ICEPOOL, depth, side_by_side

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

def first_two(sides):
    return d(sides).map(lambda x: d(sides).map(lambda y: (x, y)) if x == sides else (x,))

def best_two(a, b):
    return tuple(sorted(a + b)[-2:])
"""

COMPOUNDING = ", ".join(f"d({sides}).explode(depth={depth(3, sides)})" for sides in (6, 8, 10))
# Where two dice are kept, a second explosion changes nothing, so icepool needs only one.
EXPLODING = " + ".join(f"d({sides}).explode_to_pool(depth=1)" for sides in (4, 6, 8))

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
    (
        "highest(pool(5d4,5d6,5d8,5d10,5d12,5d20),2)",
        32,
        [
            "icepool.d_pool({4: 5, 6: 5, 8: 5, 10: 5, 12: 5, 20: 5}).highest(2).sum()",
            "icepool.highest(*[d(sides) for sides in (4, 6, 8, 10, 12, 20)] * 5, keep=2)",
        ],
    ),
    (
        "highest(pool(3d6,3d8,3d10,3d12),6)",
        45,
        ["icepool.d_pool({6: 3, 8: 3, 10: 3, 12: 3}).highest(6).sum()"],
    ),
    (
        "highest(pool(d6!!,d8!!,d10!!),2)",
        12,
        [f"icepool.highest({COMPOUNDING}, keep=2)", f"icepool.Pool([{COMPOUNDING}]).highest(2).sum()"],
    ),
    ("6d10!!kh3", 27, [f"d10.explode(depth={depth(6, 10)}).highest(6, 3)"]),
    (
        "highest(pool(d4!,d6!,d8!),2)",
        9,
        [
            f"({EXPLODING}).highest(2).sum()",
            "icepool.reduce(best_two, [first_two(sides) for sides in (4, 6, 8)]).map(sum, star=False)",
        ],
    ),
]


def main():
    heading("Pool mechanics", "Text", "dicewerk", "icepool", "Ratio", "Memory")
    ratios = [side_by_side(text, target, ways, SETUP) for text, target, ways in CASES]
    mean = geometric_mean(ratios)
    verdict(
        f"15× in the geometric mean ({mean:.1f}×), none under 3× ({min(ratios):.1f}×)", mean >= 15 and min(ratios) >= 3
    )
