"""What a text wants to know about pools.

Each query can be had face by face, from the highest down: `step` gets its own state, the face's `key`, and how many
dice of its first and of its last pool show that face. It returns the new state, and how many times the face's `score`
is won. A query whose answer is such a sum is *additive*, and the others find their answer in their last state.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from dicewerk.core.faces import Match
from dicewerk.core.meaning import success_score
from dicewerk.exact.pools.unrolled import Fixed, Pool, most_dice
from dicewerk.values import Number, Value

Answer = Number | Fixed
State = tuple[Value, ...]  # what a query remembers of the faces so far


class Scores:
    """What each face is worth. Faces that are left out are worth 0."""

    __slots__ = ("_hash", "worth")

    def __init__(self, worth: Mapping[Value, Number]) -> None:
        self.worth = {face: score for face, score in worth.items() if score}
        self._hash = hash(frozenset(self.worth.items()))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scores) and self.worth == other.worth


@dataclass(frozen=True, slots=True)
class Query:
    """A question about pools. Equal queries have the same answer."""

    pools: tuple[Pool, ...]
    additive: ClassVar[bool] = True
    start: ClassVar[State] = ()

    def key(self, face: Value, previous: Number | None) -> Value:
        """Return all that `step` needs to know of a face, given the whole face before it. Equal keys share steps."""
        return 0

    def score(self, face: Value) -> Number:
        return 1

    def most_wins(self) -> int:
        """Return how many scores can be won in one roll, at most."""
        return most_dice(self.pools[0])

    def step(self, state: State, key: Value, dice: int, others: int) -> tuple[State, int]:
        raise NotImplementedError

    def answer(self, state: State) -> Answer:
        """Return the answer that the last state holds. For an additive query, the walk puts the sum in its place."""
        return 0


@dataclass(frozen=True, slots=True)
class Total(Query):
    """The sum of the dice, or with conditions their successes less their failures, or else the sum of `scores`.

    Without `scores` a label is worth 0: whoever asks has made sure that the pool shows none.
    """

    success: Match | None = None
    failure: Match | None = None
    scores: Scores | None = None

    def score(self, face: Value) -> Number:
        if self.scores is not None:
            return self.scores.worth.get(face, 0)
        if isinstance(face, str):
            return 0
        return face if self.success is None else success_score(face, self.success, self.failure)

    def step(self, state: State, key: Value, dice: int, others: int) -> tuple[State, int]:
        return state, dice


@dataclass(frozen=True, slots=True)
class Wins(Query):
    """The state is how many more dice the first pool has shown. Each of those beats the second's next die."""

    start = (0,)

    def step(self, state: State, key: Value, dice: int, others: int) -> tuple[State, int]:
        lead = int(state[0])
        return (lead + dice - others,), min(lead, others) if lead > 0 else 0


@dataclass(frozen=True, slots=True)
class EqualPairs(Query):
    """In how many ways a die of the first pool equals one of the second."""

    def most_wins(self) -> int:
        return most_dice(self.pools[0]) * most_dice(self.pools[1])

    def step(self, state: State, key: Value, dice: int, others: int) -> tuple[State, int]:
        return state, dice * others


@dataclass(frozen=True, slots=True)
class SetCount(Query):
    """How many sets of equal dice have a size that matches."""

    match: Match

    def step(self, state: State, key: Value, dice: int, others: int) -> tuple[State, int]:
        return state, int(dice > 0 and self.match(dice))


@dataclass(frozen=True, slots=True)
class Sets(Query):
    """The sizes of the largest sets of equal dice."""

    largest: int | None = None
    additive = False

    def step(self, state: State, key: Value, dice: int, others: int) -> tuple[State, int]:
        return (tuple(sorted((*state, dice), reverse=True)[: self.largest]) if dice else state), 0

    def answer(self, state: State) -> Fixed:
        return Fixed(state)


@dataclass(frozen=True, slots=True)
class SmallestSets(Query):
    """The sizes of the smallest sets of equal dice."""

    amount: int
    additive = False

    def step(self, state: State, key: Value, dice: int, others: int) -> tuple[State, int]:
        return (tuple(sorted((*state, dice))[: self.amount][::-1]) if dice else state), 0

    def answer(self, state: State) -> Fixed:
        return Fixed(state)


@dataclass(frozen=True, slots=True)
class Lowest(Query):
    """The lowest dice themselves, or with no number all of them."""

    amount: int | None = None
    additive = False

    def key(self, face: Value, previous: Number | None) -> Value:
        return face

    def step(self, state: State, key: Value, dice: int, others: int) -> tuple[State, int]:
        values = state + (key,) * dice
        return (values if self.amount is None else values[max(0, len(values) - self.amount) :]), 0

    def answer(self, state: State) -> Fixed:
        return Fixed(state)


@dataclass(frozen=True, slots=True)
class Straight(Query):
    """The state is the length of the run that ends at this face, and of the longest. It is for whole faces only."""

    additive = False
    start = (0, 0)

    def key(self, face: Value, previous: Number | None) -> int:
        """Return 1 if the face continues a run, 0 if it starts one, and -1 if it is not whole."""
        return int(previous == face + 1) if isinstance(face, int) else -1

    def step(self, state: State, key: Value, dice: int, others: int) -> tuple[State, int]:
        if key == -1:  # a face of another pool
            return state, 0
        run = (int(state[0]) + 1 if key else 1) if dice else 0
        return (run, max(run, int(state[1]))), 0

    def answer(self, state: State) -> Number:
        return int(state[1])
