"""The situations of a game, and the step that leads on from each."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, NamedTuple, final

from dicewerk.core.tree import Node
from dicewerk.exact.fast_numbers import fmpq
from dicewerk.exact.results import Settled
from dicewerk.exact.table import Uncertain
from dicewerk.values import Number

# What the place of a result asks for: a pool as it is, a pool as its sum, or that and no label or record.
Wanted = Literal["pool", "value", "number"]


@final
class State:
    """A node with the values of the names that it reads. There is one object for each, so they compare by identity.

    If `over` is not None, the player is about to make the node's choice. It then holds the values that the choice's
    name runs over, or the one pool whose subsets it runs over.
    """

    __slots__ = ("names", "node", "over", "wanted")

    def __init__(
        self, node: Node, names: tuple[Settled, ...], wanted: Wanted, over: tuple[Settled, ...] | None
    ) -> None:
        self.node = node
        self.names = names  # in the order of their slots
        self.wanted = wanted
        self.over = over


Terms = tuple[tuple[Number, State], ...]


@final
class Form(NamedTuple):
    """A number plus multiples of the results of states, each of which is rolled on its own."""

    added: Number
    terms: Terms


Symbol = Settled | State | Form
Symbolic = Uncertain[Symbol]


class Step(NamedTuple):
    """What a state gives, with the states that it calls left as symbols. Each chance is a weight over `total`."""

    ends: dict[Settled, int]
    moves: list[tuple[int, Number, State]]  # a weight, and a number that is added to the result of another state
    sums: list[tuple[int, Form]]  # every other form
    total: int
    lost: int  # the weight that was cut off

    def targets(self) -> list[State]:
        found = [target for _, _, target in self.moves]
        return found + [target for _, form in self.sums for _, target in form.terms] if self.sums else found

    def numbers(self) -> list[tuple[Number, int]]:
        """Return the ends that are numbers, with their weights."""
        return [(end, weight) for end, weight in self.ends.items() if not isinstance(end, (str, tuple))]

    def forms(self) -> Iterable[tuple[int, Form]]:
        """Return the moves and the sums alike."""
        return [(weight, Form(added, ((1, target),))) for weight, added, target in self.moves] + self.sums


def move_to(target: State) -> Step:
    return Step({}, [(1, 0, target)], [], 1, 0)


def ratio(number: Number) -> fmpq:
    return fmpq(number.numerator, number.denominator)


def fraction(number: fmpq) -> Fraction:
    return Fraction(int(number.numerator), int(number.denominator))
