"""How many dice explode, and which of them lie at an end of the pool."""

import math

from dicewerk.exact.algebra.sums import Numbers
from dicewerk.exact.budget import Budget
from dicewerk.exact.pools.read_ends import Ends
from dicewerk.exact.pools.unrolled import Fixed, fixed
from dicewerk.exact.table import Table, Uncertain, as_table, branch, certain

_MOST_CASES = 500  # of several faces that explode; beyond it, a cut takes fewer
_MOST_FACES = 30


def explosions(chains: int, going: Numbers, sides: int, depth: int, budget: Budget) -> Table[int]:
    """How many dice explode before `chains` dice have not: the negative binomial distribution, cut.

    The faces that explode have the weight `going.total` out of `sides`.
    """
    if not chains or not going:
        return certain(0)
    common = math.gcd(going.total, sides)
    goes, sides = going.total // common, sides // common
    most, log_chance = 0, chains * math.log2(1 - goes / sides)
    while True:
        ratio = (chains + most) / (most + 1) * goes / sides  # of the next chance to this one; it only falls
        log_chance += math.log2(ratio)
        if ratio < 1 and log_chance - math.log2(1 - ratio) < -depth:
            return _up_to(most, chains, goes, sides)
        most += 1
        if not most & 0xFF:
            budget.check_size(most * len(going), (chains + most) * math.log2(sides))


def exploded_ends(chains: int, going: Numbers, sides: int, ends: Ends, budget: Budget) -> Table[Fixed] | None:
    """The dice that explode, as far as they can lie at these ends. Nothing is cut. Return None if that is too much.

    Go through the faces from that end. Among the rolls that stop or show one of the faces so far, the number of the
    next face is negative binomial again, with each earlier die as one more chain.
    """
    room = max(ends)
    faces = sorted(going.weights, reverse=bool(ends.highest))
    if len(faces) > 1 and (all(ends) or len(faces) > _MOST_FACES or math.comb(room + len(faces), room) > _MOST_CASES):
        return None

    def further(found: Fixed, place: int, passed: int) -> Uncertain[Fixed]:
        if place == len(faces) or found.size == room:
            return found
        face, left = faces[place], room - found.size
        weight = going.weights[face]
        budget.check_size(left, (chains + room) * math.log2(sides))
        budget.check(steps=left * room)
        fewer = _up_to(left - 1, chains + found.size, weight, passed + weight)
        counts = Table({**fewer.weights, left: fewer.total - fewer.mass}, fewer.total)
        return branch(
            counts, lambda count: further(fixed(found.values + (face,) * count), place + 1, passed + weight), budget
        )

    return as_table(further(Fixed(()), 0, sides - going.total)) if chains else certain(Fixed(()))


def _up_to(most: int, chains: int, goes: int, sides: int) -> Table[int]:
    weights, weight = {}, (sides - goes) ** chains * sides**most
    for count in range(most + 1):
        weights[count] = weight
        weight = weight * goes * (chains + count) // (sides * (count + 1))
    return Table(weights, sides ** (chains + most))
