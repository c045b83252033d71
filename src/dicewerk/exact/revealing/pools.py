"""What the ways to hide a pool have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from dicewerk.exact.budget import Budget
from dicewerk.values import Number

Key = TypeVar("Key")
Found = TypeVar("Found")

Answer = tuple[int, int, int]  # its value, what is known after it, and its weight

UNREAD = 0  # nothing is known of the pool
GONE = -1  # all of it is forgotten


class ForgottenError(Exception):
    """A question is about dice that have been forgotten, or that this way to hide them cannot reach."""


class Question(NamedTuple):
    """Asks for the place among the faces of the die at a rank, or else for the dice above a border between two faces.

    All of these count from the highest, and start at 0.
    """

    pool: int
    is_rank: bool
    place: int


class Kept(dict[Key, Found]):
    """What a function gives for each key. It is called at the first look."""

    def __init__(self, function: Callable[[Key], Found]) -> None:
        self._function = function

    def __missing__(self, key: Key) -> Found:
        found = self[key] = self._function(key)
        return found


class HiddenPool(ABC):
    """Equal, independent dice. Each state of knowledge about them has a number.

    Its weight counts the ways in which the forgotten dice fall, and `ways` those in which the others do.
    """

    is_read_upwards = False  # if so, lower dice must be asked for before higher ones

    def __init__(self, size: int, die: Mapping[Number, int], budget: Budget) -> None:
        self.size = size
        self.faces = sorted(die, reverse=True)
        self.ways = Kept(self._count_ways)
        self.ways[GONE] = 1
        self.borders = Kept(self._borders)
        self._weights = [die[face] for face in self.faces]
        self._budget = budget

    def _borders(self, threshold: Number) -> tuple[int, int]:
        """Return the border behind the faces above a number, and the one behind those that reach it."""
        return sum(face > threshold for face in self.faces), sum(face >= threshold for face in self.faces)

    @abstractmethod
    def answers(self, cases: Mapping[int, int], question: Question) -> list[Answer]:
        """Return each answer that is still possible, given the weight of each state of knowledge."""

    @abstractmethod
    def _count_ways(self, known: int) -> int:
        """Count the ways in which the dice that are not forgotten can fall."""
