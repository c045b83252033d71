"""The first totals of a series, one by one."""

from collections.abc import Sequence

import numpy as np

from dicewerk.sampling.numbers import Numbers
from dicewerk.sampling.results import Records
from dicewerk.values import Value


class FirstRolls:
    """Blocks of lanes may come in any order, so each is kept under the number of its first roll."""

    def __init__(self, wanted: int, labels: Sequence[str]) -> None:
        self._wanted, self._labels = wanted, labels
        self._blocks: dict[int, dict[str, list[Value]]] = {}

    def add(self, totals: Numbers | Records, first_roll: int, lanes: int) -> None:
        """`first_roll` counts from 0."""
        lanes = min(lanes, self._wanted - first_roll)
        if lanes > 0:
            fields = zip(totals.names, totals.fields, strict=True) if isinstance(totals, Records) else [("", totals)]
            self._blocks[first_roll] = {
                name: field.take(np.arange(lanes)).outcomes(lanes, self._labels) for name, field in fields
            }

    def merge(self, other: "FirstRolls") -> None:
        self._blocks |= other._blocks

    def totals(self, field: str = "") -> list[Value]:
        """Return the totals in the order of their rolls. Of records, it returns one field."""
        return [total for start in sorted(self._blocks) for total in self._blocks[start][field]]
