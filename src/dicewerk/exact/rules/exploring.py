"""Finds every state that can follow from one, and notices when the arguments grow without bound."""

from collections.abc import Callable, Container, Sequence

from dicewerk.exact.budget import Budget
from dicewerk.exact.pools.unrolled import Fixed
from dicewerk.exact.results import Settled
from dicewerk.exact.rules.states import State
from dicewerk.values import Record

_SPARE_DEPTH = 100
_GROWN = 1_000
_HUGE_BITS = 1_000
_STATES_BETWEEN_LOOKS = 64


class UnboundedError(Exception):
    """The arguments seem to have no bound. That only decides the way: a cut table is right in any case."""

    def __init__(self, state: State) -> None:
        self.state = state


class Horizon:
    """Tells when calls have gone further than any number in the text or in their first arguments suggests."""

    def __init__(self, start: State, largest_number: int) -> None:
        self._start = _extent(start)
        self._reach = 2 * max(self._start, largest_number) + _SPARE_DEPTH

    def is_passed(self, state: State, depth: int) -> bool:
        if depth <= _SPARE_DEPTH:
            return False
        extent = _extent(state)
        return (depth > self._reach and extent > self._reach) or extent.bit_length() > _HUGE_BITS

    def has_grown(self, state: State) -> bool:
        """A weaker sign, which counts once time or memory runs short."""
        return _extent(state) > min(self._reach, 2 * self._start + _GROWN)


def explore(
    start: State,
    following: Callable[[State], Sequence[State]],
    known: Container[State],
    horizon: Horizon,
    is_crowded: Callable[[], bool],
    budget: Budget,
) -> dict[State, Sequence[State]]:
    """Return the states that are not `known`, each with those that follow it. The nearest come first."""
    graph: dict[State, Sequence[State]] = {start: ()}
    layer, depth, count = [start], 0, 0
    half_time = budget.seconds_left / 2
    while layer:
        if horizon.is_passed(layer[0], depth) or (len(layer) > 1 and horizon.is_passed(layer[-1], depth)):
            raise UnboundedError(layer[0])
        later = []
        for state in layer:
            count += 1
            is_short = not count % _STATES_BETWEEN_LOOKS and (is_crowded() or budget.seconds_left < half_time)
            if is_short and horizon.has_grown(state):
                raise UnboundedError(state)
            graph[state] = targets = following(state)
            for target in targets:
                if target not in graph and target not in known:
                    graph[target] = ()
                    later.append(target)
        layer, depth = later, depth + 1
    return graph


def _extent(state: State) -> int:
    return max(map(_size, state.names), default=0)


def _size(value: Settled) -> int:
    if type(value) is int:
        return abs(value)
    if isinstance(value, str):
        return 0
    if isinstance(value, Fixed):
        return max([value.size, *map(_size, value.values)])
    if isinstance(value, Record):
        return max(map(_size, value))
    return max(abs(value.numerator), value.denominator)
