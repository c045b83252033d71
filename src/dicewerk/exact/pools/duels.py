"""How many dice of two pools win against each other, when both are sorted and paired.

Go through the faces from the highest down, and carry how many dice each side has shown. At a face, only the side that
lags can lose, so it moves first and the other follows. Two moves in turn are far fewer than all their combinations.
"""

import math
from collections.abc import Sequence

from dicewerk.exact.algebra.packed_sums import unpacked
from dicewerk.exact.budget import Budget
from dicewerk.exact.pools.queries import Answer, Query, Wins
from dicewerk.exact.pools.unrolled import Source, fixed
from dicewerk.exact.table import Table

# By the dice that one side has shown, then by those of the other: the weights of all scores, packed into one integer.
Grid = list[list[int]]
Ways = list[list[tuple[int, int]]]  # by the dice shown before a face: those shown after it, and in how many ways


def duel(queries: Sequence[Query], budget: Budget) -> Table[tuple[Answer, ...]] | None:
    """Return None unless the queries are the wins of two separate pools of equal dice, in one direction or both."""
    a, b = queries[0].pools[0], queries[0].pools[-1]
    if not (isinstance(a, Source) and isinstance(b, Source)) or a == b or a.is_drawn or b.is_drawn:
        return None
    if list(queries) not in ([Wins((a, b))], [Wins((a, b)), Wins((b, a))]):
        return None
    faces = fixed(a.die.weights.keys() | b.die.weights.keys()).values
    scores, states = min(a.size, b.size) + 1, (a.size + 1) * (b.size + 1)
    bits = scores ** len(queries) * (a.size * math.log2(a.die.total) + b.size * math.log2(b.die.total) + 8)
    budget.check_size(states, bits)
    budget.check(steps=max(1, len(faces) - 2) * states * (a.size + b.size) / 2 * (1 + bits / 10_000))
    total = a.die.total**a.size * b.die.total**b.size
    slot = total.bit_length() // 8 + 1
    a_wins, b_wins = 8 * slot, 8 * slot * scores * (len(queries) - 1)
    grid = [[0] * (b.size + 1) for _ in range(a.size + 1)]
    grid[0][0] = 1
    for face in faces:
        a_ways, b_ways = (_ways(side.size, side.die.weights.get(face, 0), is_last=face == faces[-1]) for side in (a, b))
        b_lags = [row[: shown + 1] for shown, row in enumerate(grid)]
        a_lags = [row[:shown] for shown, row in enumerate(_turned(grid))]
        b_lags = _moved(_turned(_moved(b_lags, b_ways, a_wins, budget)), a_ways, 0, budget)
        a_lags = _moved(_turned(_moved(a_lags, a_ways, b_wins, budget)), b_ways, 0, budget)
        grid = [list(map(int.__add__, *rows)) for rows in zip(_turned(b_lags), a_lags, strict=True)]
    weights: dict[tuple[Answer, ...], int] = {
        (code % scores, code // scores)[: len(queries)]: weight
        for code, weight in enumerate(unpacked(grid[-1][-1], slot))
        if weight
    }
    return Table(weights, total)


def _ways(size: int, weight: int, *, is_last: bool) -> Ways:
    if is_last:
        return [[(size, weight ** (size - shown))] for shown in range(size + 1)]
    return [
        [
            (shown + more, math.comb(size - shown, more) * weight**more)
            for more in range(size - shown + 1 if weight else 1)
        ]
        for shown in range(size + 1)
    ]


def _turned(grid: Grid) -> Grid:
    return list(map(list, zip(*grid, strict=True)))


def _moved(grid: Grid, ways: Ways, shift: int, budget: Budget) -> Grid:
    """Let the side of the columns show a face. Each die paired with an earlier one shifts the score."""
    moved = []
    for ahead, row in enumerate(grid):
        budget.check()
        following = [0] * len(ways)
        for shown, packed in enumerate(row):
            if packed and shift:
                for reached, times in ways[shown]:
                    following[reached] += packed * times << shift * ((reached if reached < ahead else ahead) - shown)
            elif packed:
                for reached, times in ways[shown]:
                    following[reached] += packed * times
        moved.append(following)
    return moved
