"""The sum of what `without` leaves of equal dice, or of the highest few of these.

Go through the faces from the highest down, and carry how many dice each side has left. At a face, the removers move
first. What each number of the other side's dice then leaves is a running sum over the removers' moves, so the two
sides' moves are never combined one by one.
"""

import math
from itertools import accumulate
from operator import mul

from dicewerk.exact.algebra.packed_sums import Packed, packed_one, steps_to_move, unpacked
from dicewerk.exact.algebra.sums import Numbers, from_coefficients
from dicewerk.exact.budget import Budget
from dicewerk.exact.pools.queries import Total
from dicewerk.exact.pools.unrolled import Source, Window, Without, fixed
from dicewerk.values import Value

Grid = list[list[Packed]]  # the weights of all sums, by the dice left and then by the removers left

_SPARSEST = 16  # slots for each face


def uncancelled_sum(query: Total, budget: Budget) -> Numbers | None:
    """Return None unless both sides are separate pools of equal dice, and the scores small whole numbers from 0 up."""
    (pool,), kept = query.pools, None
    if isinstance(pool, Window) and not pool.start:
        kept, pool = pool.stop, pool.pool
    if not (isinstance(pool, Without) and isinstance(pool.pool, Source) and isinstance(pool.removers, Source)):
        return None
    dice, removers = pool.pool, pool.removers
    if dice == removers or dice.is_drawn or removers.is_drawn:
        return None
    if len(dice.die) <= 2 or removers.size < max(3, (kept or 0) / 2):  # then the plain walk has few moves to combine
        return None
    scores = {face: score for face in dice.die.weights if type(score := query.score(face)) is int}
    if len(scores) < len(dice.die) or not all(0 <= score <= _SPARSEST * len(scores) for score in scores.values()):
        return None
    return _Cancelling(dice, removers, kept if kept and kept < dice.size else None, scores, budget).run()


class _Cancelling:
    """Holds a grid for each number of dice that have been kept. Where all are kept, one grid serves."""

    def __init__(
        self, dice: Source, removers: Source, kept: int | None, scores: dict[Value, int], budget: Budget
    ) -> None:
        self.dice, self.removers, self.kept, self.scores, self.budget = dice, removers, kept, scores, budget
        self.faces = fixed(dice.die.weights.keys() | removers.die.weights.keys()).values
        self.slot_bytes = int(sum(side.size * math.log2(side.die.total) for side in (dice, removers)) + 1) // 8 + 1
        self.bits = ((kept or dice.size) * max(scores.values()) + 1) * self.slot_bytes * 8
        cells = (dice.size + 1) * (removers.size + 1)
        moves = cells * (dice.size + removers.size) / 2 * (kept * (kept + 3) / 4 if kept else 1)
        budget.check_size(cells * (kept or 1), self.bits / 2)
        # The first face and the last take much less.
        budget.check(steps=max(len(self.faces) - 2, 0.1) * moves * steps_to_move(self.bits))

    def run(self) -> Numbers:
        dice, removers = self.dice, self.removers
        grids = self._empty_grids(self.kept or 1)
        grids[0][-1][-1] = one = packed_one(self.bits / 4)
        sums, lower, lower_removers = one * 0, dice.die.mass, removers.die.mass
        for face in self.faces:
            grids = self._next_face(grids, face)
            lower -= dice.die.weights.get(face, 0)
            lower_removers -= removers.die.weights.get(face, 0)
            if self.kept:  # once enough dice are kept, the others may show anything lower
                ways = [lower_removers**left for left in range(removers.size + 1)]
                sums += sum(sum(map(mul, row, ways)) * lower**left for left, row in enumerate(grids.pop()))
        sums += sum(grid[0][0] for grid in grids)
        total = dice.die.total**dice.size * removers.die.total**removers.size
        return from_coefficients(unpacked(sums, self.slot_bytes), 0, 1, total)

    def _empty_grids(self, count: int) -> list[Grid]:
        return [[[0] * (self.removers.size + 1) for _ in range(self.dice.size + 1)] for _ in range(count)]

    def _next_face(self, grids: list[Grid], face: Value) -> list[Grid]:
        weight, removing = (side.die.weights.get(face, 0) for side in (self.dice, self.removers))
        shift, most = self.scores.get(face, 0) * self.slot_bytes * 8, self.removers.size
        following = self._empty_grids(self.kept + 1 if self.kept else 1)
        for staying in range(1 if face == self.faces[-1] else most + 1):  # the removers that show something lower
            removals = [math.comb(staying + shown, shown) * removing**shown for shown in range(most - staying + 1)]
            for passed, grid in enumerate(grids):
                for left, row in enumerate(grid):
                    if any(row):
                        self.budget.check()
                        self._show(
                            list(map(mul, row[staying:], removals)), left, staying, weight, shift, following[passed:]
                        )
        return following

    def _show(self, removed: list[Packed], left: int, staying: int, weight: int, shift: int, grids: list[Grid]) -> None:
        """Let any of the dice left show the face. `removed` has the sums by the number of removers that show it."""
        removed += [0] * (left + 1 - len(removed))
        fewer = [0, *accumulate(removed)]
        room, ways = len(grids) - 1, 1
        scored: Packed = 0
        for shown in range(left + 1 if weight else 1):
            rest, cancelled = left - shown, fewer[-1] - fewer[shown]
            if not self.kept:
                grids[0][rest][staying] += (cancelled + scored) * ways
                scored = scored + removed[shown] << shift
            else:
                grids[0][rest][staying] += cancelled * ways
                for over in range(1, min(shown + 1, room)):
                    grids[over][rest][staying] += removed[shown - over] * ways << shift * over
                if shown >= room:
                    grids[room][rest][staying] += fewer[shown - room + 1] * ways << shift * room
            ways = ways * weight * rest // (shown + 1)
