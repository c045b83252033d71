"""Ends a loop early whose turns do not get cheaper, once its pace shows that it cannot finish in time."""

from collections.abc import Callable

from dicewerk.exact.budget import Budget

_TELLING_SECONDS = 0.005  # shorter turns say too little
_MARGIN = 1.5
_HOPELESS_STEPS = 1e12


class Pace:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._left = budget.seconds_left
        self._latest = [0.0, 0.0, 0.0]

    def refuse_if_too_slow(self, turns_to_come: Callable[[], int]) -> None:
        """Note the end of a turn. The quickest of the last three counts, since one may have filled a cache."""
        before, self._left = self._left, self._budget.seconds_left
        self._latest = [*self._latest[1:], before - self._left]
        quickest = min(self._latest)
        if quickest > _TELLING_SECONDS and quickest * turns_to_come() > _MARGIN * self._left:
            self._budget.check(steps=_HOPELESS_STEPS)
