"""Guesses whether a table costs much more than its mean. A wrong guess only costs time."""

from collections.abc import Mapping

from dicewerk.exact.rules.states import State, Step
from dicewerk.values import Number

_MANY_SUMS = 10  # in each state, on average


def holds_many_sums(parts: list[list[State]], steps: Mapping[State, Step]) -> bool:
    """For the mean, each state holds one figure, and for the table one for each sum that is added on the way to it.

    Each part must come after all that it leads to.
    """
    additions = {added for step in steps.values() for added in step.added} - {0}
    if not additions:
        return False
    room = _MANY_SUMS * len(steps) * min(max(added, -added) for added in additions)
    ranges: dict[State, tuple[Number, Number]] = {}
    for part in reversed(parts):
        for state in part:
            low, high = ranges.get(state, (0, 0))
            room -= high - low
            if room < 0:
                return True
            for _, added, target in steps[state].moves():
                least, most = ranges.get(target) or (low + added, high + added)
                ranges[target] = min(least, low + added), max(most, high + added)
    return False
