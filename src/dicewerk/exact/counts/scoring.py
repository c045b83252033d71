"""The odds of a chain of `let` that names pools and scores them by the counts of many faces."""

from typing import NamedTuple

from dicewerk.core import tree
from dicewerk.errors import DiceError
from dicewerk.exact.context import Context
from dicewerk.exact.counts.dealing import Numbers
from dicewerk.exact.counts.joint import JointOdds, Unknowns
from dicewerk.exact.counts.reading import Labelled, Reader, Scalar
from dicewerk.exact.counts.rolls import Evaluate, Rolls
from dicewerk.exact.counts.tallies import Tally
from dicewerk.exact.counts.terms import Formula, Terms, UnsuitedError
from dicewerk.exact.table import Table
from dicewerk.values import Value, simplest

FEWEST_COUNTS = 4  # fewer are answered as fast by the questions of `names/pool_facts.py`
_MOST_TERMS_KEPT = 20_000
_MOST_UNKNOWNS_KEPT = 1_000
_MOST_BITS_KEPT = 10**8


class Scored(NamedTuple):
    """The odds of the first `done` parts of a chain, whose last part is its body."""

    done: int
    slots: tuple[int, ...]  # the names that the other parts read
    values: Table[tuple[Value, ...]]  # of those names, or of the body or its fields


class Scoring:
    """Works out one chain. Its cases share their formulas and walks, as far as they are the same."""

    def __init__(self, context: Context, node: tree.Let, value: Evaluate, pool: Evaluate) -> None:
        self._context = context
        self._node = node
        self._terms = Terms()
        self._rolls = Rolls(context, self._terms, value, pool)
        self._reader = Reader(context, self._terms, self._rolls)
        self._joint = JointOdds(self._terms, context.budget)

    @property
    def is_full(self) -> bool:
        """Tell whether it holds too much to be kept for further cases."""
        has_many_terms = len(self._terms) > _MOST_TERMS_KEPT or self._terms.unknowns > _MOST_UNKNOWNS_KEPT
        return has_many_terms or self._joint.bits_held > _MOST_BITS_KEPT

    def result(self, most: int) -> Scored:
        """Work out as many parts of the present case as possible, but at most `most`, or raise `UnsuitedError`."""
        reader, bindings = self._reader, self._node.bindings
        self._rolls.start_case()
        self._terms.work = reader.failure = 0
        done, failure, unknowns = 0, reader.failure, self._rolls.unknowns()
        values: list[Scalar] = []
        try:
            for _, slot, value in bindings[:most]:
                reader.names[slot] = reader.bound(slot, value)
                done, failure, unknowns = done + 1, reader.failure, self._rolls.unknowns()
            if most > done:
                body = self._node.body
                values = [*map(reader.value, body.values if isinstance(body, tree.MakeRecord) else [body])]
                done, failure, unknowns = done + 1, reader.failure, self._rolls.unknowns()
        except (UnsuitedError, DiceError):
            pass  # the general way takes the rest, and reports the error if a roll can reach it
        self._context.budget.count(10 * self._terms.work)
        self._context.budget.check()
        # The rest is worked out for each outcome by itself, which would be slow for a long chain.
        if done < max(1, len(bindings) - 1):
            raise UnsuitedError
        rest = [*(binding.value for binding in bindings), self._node.body][done:]
        read = {slot for part in rest for slot in self._context.usage.free[part]}
        slots = tuple(binding.slot for binding in bindings[:done] if binding.slot in read)
        for slot in slots:
            if isinstance(named := reader.names[slot], Tally):
                raise UnsuitedError
            values.append(named)
        return Scored(done, slots, self._odds([*map(reader.labelled, values)], failure, unknowns))

    def _odds(self, values: list[Labelled], failure: Formula, unknowns: Unknowns) -> Table[tuple[Value, ...]]:
        labels, asked = self._reader.labels, len(self._reader.asked)
        if (unknowns.supplies or unknowns.rolls) and asked < FEWEST_COUNTS:
            raise UnsuitedError
        formulas = [failure, *(part for value in values for part in value)]

        def outcome(numbers: Numbers) -> tuple[Value, ...]:
            if numbers[0]:
                raise UnsuitedError  # the general way finds the error's words and place
            pairs = zip(numbers[1::2], numbers[2::2], strict=True)
            return tuple([labels[int(place) - 1] if place else simplest(number) for place, number in pairs])

        return self._joint.table(formulas, unknowns, most_faces=2 * asked + 2).map(outcome, self._context.budget)
