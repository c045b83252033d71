"""The pools that states hold: which dice may be kept of one, and what it may become when the others are rolled anew."""

from collections.abc import Mapping

from dicewerk.core.choices import Hand, subsets_of
from dicewerk.exact.evaluate import Evaluation
from dicewerk.exact.pools.unrolled import Fixed, Source, Union, fixed
from dicewerk.exact.results import Result, Settled, from_held, is_listed, to_held
from dicewerk.exact.table import Table, Uncertain, as_table
from dicewerk.values import Value

_MOST_KEPT = 200_000  # subsets


class Hands:
    """Lists subsets and rolls once, for all the states that need them."""

    def __init__(self, evaluation: Evaluation, labels: Mapping[str, int]) -> None:
        self._evaluation = evaluation
        self._labels = labels
        self._subsets: dict[Settled, tuple[Settled, ...]] = {}
        self._kept = 0
        self._rolls: dict[tuple[int, Table[Value]], Table[Fixed]] = {}

    def hand(self, pool: Settled) -> Hand:
        hand = to_held(pool, self._labels)
        assert isinstance(hand, Hand)
        return hand

    def subsets(self, pool: Settled) -> tuple[Settled, ...]:
        """Return each different part of a pool, in the order of a choice's options."""
        if pool in self._subsets:
            return self._subsets[pool]
        hand, count = self.hand(pool), 1
        for die in set(hand.dice):
            count *= hand.dice.count(die) + 1
        self._evaluation.budget.check_size(count * (1 + len(hand.dice) // 2))
        subsets = tuple(map(from_held, subsets_of(hand)))
        if self._kept + count <= _MOST_KEPT:
            self._subsets[pool] = subsets
            self._kept += count
        return subsets

    def settled(self, pool: Result) -> Uncertain[Settled]:
        """Do as `Evaluation.settled` does. New dice beside kept ones are listed once, whatever has been kept."""
        if type(pool) is Union and len(pool.parts) == 2:
            new, kept = pool.parts
            if type(new) is Source and type(kept) is Fixed and not (new.shared or new.is_drawn):
                rolls = self._rolls_of(new)
                self._evaluation.budget.check(steps=len(rolls) * (5 + new.size + kept.size))
                weights = {fixed(kept.values + roll.values): weight for roll, weight in rolls.weights.items()}
                return Table(weights, rolls.total)
        return self._evaluation.settled(pool)

    def _rolls_of(self, dice: Source) -> Table[Fixed]:
        key = dice.size, dice.die
        if key not in self._rolls:
            rolls = self._evaluation.settled(dice)
            assert is_listed(rolls)
            self._rolls[key] = as_table(rolls)
        return self._rolls[key]
