"""The largest set and the longest straight among equal dice with equally likely faces, without a walk."""

import math
from collections.abc import Sequence
from itertools import pairwise

from dicewerk.exact.budget import Budget
from dicewerk.exact.fast_numbers import fmpz_poly
from dicewerk.exact.pools.unrolled import Fixed
from dicewerk.exact.table import Table


def largest_set(count: int, sides: int, budget: Budget) -> Table[Fixed]:
    """No face shows more than m times in `count! * [x^count] (1 + x + x^2/2! + ... + x^m/m!)^sides` ways."""
    budget.check(steps=count**3 * math.log2(count + 1) * sides / 2_000, bits=count**2 * math.log2(count + 1) * sides)
    weights, scaled, fewer = {}, fmpz_poly([1]), 0
    for most in range(1, count + 1):
        budget.check()
        scaled *= most  # the series times most!, so that its coefficients are whole
        scaled[most] = 1
        if most * sides >= count:
            ways = (
                int(scaled.pow_trunc(sides, count + 1)[count]) * math.factorial(count) // math.factorial(most) ** sides
            )
            weights[Fixed((most,))], fewer = ways - fewer, ways
    return Table({size: weight for size, weight in weights.items() if weight}, sides**count)


def longest_straight(count: int, faces: Sequence[int], budget: Budget) -> Table[int]:
    """Only which faces show matters. Count those sets by size and longest run, and then the rolls that give each."""
    most, slot = min(count, len(faces)), len(faces) + 1
    budget.check(
        steps=len(faces) * most**2 * (1 + most * slot / 5_000), bits=most * (slot * most**2 / 16 + count * slot)
    )
    sizes = (1 << slot * (most + 1)) - 1
    sets = {(0, 0): 1}  # by the present run and the longest: how many sets there are of each size, packed
    for face, previous in zip(faces, (None, *faces), strict=False):
        budget.check()
        following: dict[tuple[int, int], int] = {}
        for (run, longest), packed in sets.items():
            following[0, longest] = following.get((0, longest), 0) + packed
            if larger := packed << slot & sizes:
                run = run + 1 if previous == face - 1 else 1
                state = run, max(run, longest)
                following[state] = following.get(state, 0) + larger
        sets = following
    # The rolls that show exactly a given set of faces are the differences of size^count.
    rolls, differences = [], [size**count for size in range(most + 1)]
    while differences:
        rolls.append(differences[0])
        differences = [b - a for a, b in pairwise(differences)]
    by_longest: dict[int, int] = {}
    for (_, longest), packed in sets.items():
        by_longest[longest] = by_longest.get(longest, 0) + packed
    weights = {
        longest: sum((packed >> slot * size) % (1 << slot) * ways for size, ways in enumerate(rolls))
        for longest, packed in by_longest.items()
    }
    return Table({longest: weight for longest, weight in weights.items() if weight}, len(faces) ** count)
