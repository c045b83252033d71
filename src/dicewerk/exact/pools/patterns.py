"""The number of sets and the longest straight among equal dice, without a walk."""

import math
import operator
from collections.abc import Mapping, Sequence
from itertools import pairwise

from dicewerk.core.faces import Match
from dicewerk.exact.budget import Budget
from dicewerk.exact.table import Table


def matching_sets(count: int, faces: Mapping[int, int], match: Match, budget: Budget) -> dict[int, int]:
    """Return how many rolls have each number of sets that match. `faces` tells how many faces have each weight.

    Count the rolls with j marked sets that match, and get those with exactly j by inclusion and exclusion. The ways to
    split k dice into j such sets are the coefficients of A^j / j!, where A is the exponential generating function of
    the sizes that match. A' - A has terms only where matching starts or stops, so each follows from a few earlier ones.
    """
    fits = [size > 0 and match(size) for size in range(count + 1)]
    edges = [(size, after - before) for size, (before, after) in enumerate(pairwise(fits)) if before != after]
    least, mass = edges[0][0] + 1 if edges else count + 1, sum(weight * many for weight, many in faces.items())
    most, bits = min(sum(faces.values()), count // least), count * math.log2(max(mass, count))
    steps_each = (2 + len(edges) * len(faces)) * (1 + bits / 3_000)
    budget.check(steps=most * count / 2 * steps_each, bits=count * bits / 8)
    picks = [1]
    for dice in range(count):
        picks.append(picks[-1] * (count - dice) // (dice + 1))
    marked = [mass**count] + [0] * most
    splits = {(0,) * len(faces): [1] + [0] * count}  # by how many of the sets show a face of each weight
    for sets in range(1, most + 1):
        # For each choice of sets, the splits into one set less, with the weight of that set's face.
        earlier: dict[tuple[int, ...], list[tuple[int, list[int]]]] = {}
        for used, fewer in splits.items():
            for place, (weight, many) in enumerate(faces.items()):
                if used[place] < many:
                    earlier.setdefault((*used[:place], used[place] + 1, *used[place + 1 :]), []).append((weight, fewer))
        budget.check_size(len(earlier), count * bits / 2)
        budget.check(steps=len(earlier) * (count - sets * least + 1) * steps_each)
        splits = {}
        for used, before in earlier.items():
            own, rolls = sum(map(operator.mul, used, faces)), 0
            terms = [(size, sign * weight ** (size + 1), fewer) for size, sign in edges for weight, fewer in before]
            split = splits[used] = [0] * (count + 1)
            for dice in range(sets * least, count + 1):
                if not dice & 0xFF:
                    budget.check()
                ways = own * split[dice - 1]
                for size, factor, fewer in terms:
                    if size < dice and fewer[dice - 1 - size]:
                        ways += factor * math.comb(dice - 1, size) * fewer[dice - 1 - size]
                split[dice] = ways
                rolls = rolls * (mass - own) + picks[dice] * ways  # the other dice show any of the other faces
            marked[sets] += rolls * math.prod(map(math.perm, faces.values(), used))
    for done in range(most):  # puts y - 1 in place of y
        budget.check(steps=most - done)
        for sets in range(most - 1, done - 1, -1):
            marked[sets] -= marked[sets + 1]
    return {sets: ways for sets, ways in enumerate(marked) if ways}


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
