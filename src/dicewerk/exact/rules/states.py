"""The situations of a game, and the step that leads on from each."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import repeat
from typing import Literal, NamedTuple, final

from dicewerk.core.tree import Node
from dicewerk.exact.fast_numbers import fmpq
from dicewerk.exact.results import Settled
from dicewerk.exact.table import Table, Uncertain, as_table
from dicewerk.values import Number

# What the place of a result asks for: a pool as it is, a pool as its sum, that and no label or record, or the
# negative of such a number. Only states are asked for the last.
Wanted = Literal["pool", "value", "number", "negative"]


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


class StatesOf(dict[tuple[Settled, ...], State]):
    """The states that differ only in their names. Each is made when it is first looked up."""

    __slots__ = ("_all", "_node", "_over", "_wanted")

    def __init__(self, every: "States", node: Node, wanted: Wanted, over: tuple[Settled, ...] | None) -> None:
        self._all, self._node, self._wanted, self._over = every, node, wanted, over

    def __missing__(self, names: tuple[Settled, ...]) -> State:
        state = self[names] = State(self._node, names, self._wanted, self._over)
        self._all.count += 1
        return state


class States(dict[tuple[Node, Wanted, tuple[Settled, ...] | None], StatesOf]):
    """All states of a game, as `states[node, wanted, over][names]`."""

    count = 0

    def __missing__(self, kind: tuple[Node, Wanted, tuple[Settled, ...] | None]) -> StatesOf:
        own = self[kind] = StatesOf(self, *kind)
        return own


Terms = tuple[tuple[Number, State], ...]


@final
class Form(NamedTuple):
    """A number plus multiples of the results of states, each of which is rolled on its own."""

    added: Number
    terms: Terms


Symbol = Settled | State | Form
Symbolic = Uncertain[Symbol]


class Step:
    """What a state gives, with the states that it calls left as symbols. Each chance is a weight over `total`.

    A move passes on the result of another state, with a number added to it. Since moves are many, they are held in
    three columns: `weights`, `states` and `added`. The last is empty if no move adds anything.
    """

    __slots__ = ("added", "ends", "lost", "states", "sums", "total", "weights")

    def __init__(
        self,
        ends: dict[Settled, int],
        total: int,
        lost: int,
        weights: Sequence[int] = (),
        states: Sequence[State] = (),
        added: Sequence[Number] = (),
    ) -> None:
        self.ends = ends
        self.total = total
        self.lost = lost  # the weight that was cut off
        self.weights = weights
        self.states = states
        self.added = added
        self.sums: Sequence[tuple[int, Form]] = ()  # every form that is no move

    def moves(self) -> Iterable[tuple[int, Number, State]]:
        """Return the weight of each move, what it adds, and where it leads."""
        return zip(self.weights, self.added or repeat(0), self.states)  # noqa: B905

    def targets(self) -> Sequence[State]:
        if not self.sums:
            return self.states
        return [*self.states, *(target for _, form in self.sums for _, target in form.terms)]

    def numbers(self) -> list[tuple[Number, int]]:
        """Return the ends that are numbers, with their weights."""
        return [(end, weight) for end, weight in self.ends.items() if not isinstance(end, (str, tuple))]

    def forms(self) -> Iterable[tuple[int, Form]]:
        """Return the moves and the sums alike."""
        return [*((weight, Form(added, ((1, target),))) for weight, added, target in self.moves()), *self.sums]


def step_of(outcomes: Symbolic) -> Step:
    """Sort the outcomes of a walk by their kinds."""
    table = outcomes.reduced() if type(outcomes) is Table else as_table(outcomes)
    step = Step({}, table.total, table.total - table.mass)
    moves: list[tuple[int, Number, State]] = []
    sums = []
    for outcome, weight in table.weights.items():
        if type(outcome) is State:
            moves.append((weight, 0, outcome))
        elif type(outcome) is not Form:
            step.ends[outcome] = weight
        elif len(outcome.terms) == 1 and outcome.terms[0][0] == 1:
            moves.append((weight, outcome.added, outcome.terms[0][1]))
        else:
            sums.append((weight, outcome))
    if moves:
        step.weights, added, step.states = zip(*moves, strict=True)
        step.added = added if any(added) else ()
    step.sums = sums or ()
    return step


def plain_step(ends: dict[Settled, int], moves: dict[State, int], total: int) -> Step:
    """Make a step of weights over a total. Its moves add nothing."""
    return _reduced(ends, tuple(moves.values()), tuple(moves), total)


def adding_step(ends: dict[Settled, int], moves: dict[tuple[Number, State], int], total: int) -> Step:
    """Do as `plain_step` does, where each move is given with what it adds."""
    added, states = zip(*moves, strict=True) if moves else ((), ())
    step = _reduced(ends, tuple(moves.values()), states, total)
    if any(added):
        step.added = added
    return step


def _reduced(ends: dict[Settled, int], weights: tuple[int, ...], states: tuple[State, ...], total: int) -> Step:
    every = (*ends.values(), *weights) if ends else weights
    lost, common = total - sum(every), math.gcd(total, *every)
    if common == 1:
        return Step(ends, total, lost, weights, states)
    for end in ends:
        ends[end] //= common
    return Step(ends, total // common, lost // common, tuple([weight // common for weight in weights]), states)


def move_to(target: State) -> Step:
    return Step({}, 1, 0, (1,), (target,))


def ratio(number: Number) -> fmpq:
    return fmpq(number.numerator, number.denominator)


def fraction(number: fmpq) -> Fraction:
    return Fraction(int(number.numerator), int(number.denominator))
