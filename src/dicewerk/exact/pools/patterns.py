"""The number of sets and the longest straight among equal dice with equally likely faces, without a walk."""

import math
from collections.abc import Sequence
from itertools import pairwise

from dicewerk.core.faces import Match
from dicewerk.exact.budget import Budget
from dicewerk.exact.table import Table


def matching_sets(count: int, sides: int, match: Match, budget: Budget) -> Table[int]:
    """Count the rolls with j marked sets that match, and get those with exactly j by inclusion and exclusion.

    `splits[k]` is in how many ways k dice can be split into j such sets: a coefficient of A^j / j!, where A is the
    exponential generating function of the sizes that match. A' - A has terms only where matching starts or stops, so
    each of these numbers follows from a few earlier ones.
    """
    fits = [False, *map(match, range(1, count + 1))]
    edges = [(size, after - before) for size, (before, after) in enumerate(pairwise(fits)) if before != after]
    if not edges:
        return Table({0: 1}, 1)
    least = edges[0][0] + 1
    most, bits = min(sides, count // least), count * math.log2(max(sides, count))
    steps_each = (2 + len(edges)) * (1 + bits / 3_000)
    budget.check(steps=most * count / 2 * steps_each, bits=count * bits / 8)
    picks = [1]
    for dice in range(count):
        picks.append(picks[-1] * (count - dice) // (dice + 1))
    marked, splits = [sides**count], [1] + [0] * count
    for sets in range(1, most + 1):
        budget.check(steps=(count - sets * least + 1) * steps_each)
        fewer, splits, rolls = splits, [0] * (count + 1), 0
        for dice in range(sets * least, count + 1):
            if not dice & 0xFF:
                budget.check()
            ways = sets * splits[dice - 1]
            for size, sign in edges:
                if size < dice and fewer[dice - 1 - size]:
                    ways += sign * math.comb(dice - 1, size) * fewer[dice - 1 - size]
            splits[dice] = ways
            rolls = rolls * (sides - sets) + picks[dice] * ways  # the other dice show any of the other faces
        marked.append(rolls * math.perm(sides, sets))
    for done in range(most):  # puts y - 1 in place of y
        budget.check(steps=most - done)
        for sets in range(most - 1, done - 1, -1):
            marked[sets] -= marked[sets + 1]
    return Table({sets: ways for sets, ways in enumerate(marked) if ways}, sides**count)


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
