"""Pools whose dice are told by formulas, and the functions of such pools."""

from collections.abc import Iterable
from typing import NamedTuple, final

from dicewerk import limits
from dicewerk.exact.counts.terms import Formula, Term, Terms, UnsuitedError, ends
from dicewerk.values import Value


@final
class Tally(NamedTuple):
    """A pool: what some of its dice show, and how many of them there are. Equal faces may stand several times."""

    members: tuple[tuple[Formula | str, Formula], ...]


def tally(members: Iterable[tuple[Formula | str, Formula]]) -> Tally:
    return Tally(tuple([(face, times) for face, times in members if times != 0]))


class Tallies:
    """Works out the functions of pools as formulas."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms

    def total(self, pool: Tally) -> Formula:
        return self._terms.total(self._terms.product(face, times) for face, times in _numbers(pool))

    def size(self, pool: Tally) -> Formula:
        return self._terms.total(times for _, times in pool.members)

    def joined(self, pools: Iterable[Tally]) -> Tally:
        members = tuple([member for pool in pools for member in pool.members])
        if sum(ends(times)[1] for _, times in members) > limits.DICE_PER_ROLL:
            raise UnsuitedError
        return Tally(members)

    def sets(self, pool: Tally) -> Tally:
        return tally((times, self._terms.truth(times)) for times in self._by_face(pool).values())

    def without(self, pool: Tally, removers: Tally) -> Tally:
        terms, removed = self._terms, self._by_face(removers)
        return tally(
            (face, terms.extreme("max", [0, terms.sum([(times, 1), (removed.get(face, 0), -1)])]))
            for face, times in self._by_face(pool).items()
        )

    def straight(self, pool: Tally) -> Formula:
        terms, counts = self._terms, self._by_face(pool)
        starting: dict[Formula, Formula] = {}
        for face in sorted({ends(face)[0] for face, _ in _numbers(pool)}, reverse=True):
            starting[face] = terms.choice(counts[face], terms.total([1, starting.get(face + 1, 0)]), 0)
        return terms.extreme("max", [0, *starting.values()])

    def kept(self, pool: Tally, amount: int, *, highest: bool) -> Tally:
        """Keep the highest or lowest dice. Of faces that are not known yet, only one can be kept."""
        terms, members = self._terms, _numbers(pool)
        if amount == 1 and members:
            bounds = [end for face, _ in members for end in ends(face)]
            worst = min(bounds) if highest else max(bounds)
            options = [terms.choice(times, face, worst) for face, times in members]
            has_dice = terms.extreme("max", [terms.truth(times) for _, times in members])
            return tally([(terms.extreme("max" if highest else "min", options), has_dice)])
        counts, kept = self._by_face(pool), []
        room: Formula = amount
        for face in sorted({ends(face)[0] for face, _ in members}, reverse=highest):
            kept.append((face, terms.extreme("min", [room, counts[face]])))
            room = terms.extreme("max", [0, terms.sum([(room, 1), (counts[face], -1)])])
        return tally(kept)

    def _by_face(self, pool: Tally) -> dict[Value, Formula]:
        counts: dict[Value, Formula] = {}
        for face, times in pool.members:
            if isinstance(face, Term):
                raise UnsuitedError
            counts[face] = self._terms.total([counts.get(face, 0), times])
        return counts


def _numbers(pool: Tally) -> list[tuple[Formula, Formula]]:
    numbers = [(face, times) for face, times in pool.members if not isinstance(face, str)]
    if len(numbers) < len(pool.members):
        raise UnsuitedError
    return numbers
