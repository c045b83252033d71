"""The odds of a chain of `let` that names pools and scores them by the counts of many faces."""

import heapq
import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from dicewerk.core import tree
from dicewerk.core.tree import Node
from dicewerk.errors import DiceError
from dicewerk.exact.context import Context
from dicewerk.exact.counts.dealing import Dealing, Face, Numbers
from dicewerk.exact.counts.reading import Labelled, Reader, Scalar
from dicewerk.exact.counts.tallies import Tally, tally
from dicewerk.exact.counts.terms import Formula, Term, UnsuitedError, ends
from dicewerk.exact.pools.unrolled import POOL_TYPES, Fixed, Source, Union, descending
from dicewerk.exact.results import SETTLED_TYPES, Result
from dicewerk.exact.table import Table
from dicewerk.values import Value, simplest

FEWEST_COUNTS = 4  # fewer are answered as fast by the questions of `names/pool_facts.py`
_MOST_FACES = 200
_MOST_SIZES = 1_000  # combinations of the numbers of dice that the sources may have left


class Scored(NamedTuple):
    """The odds of the first `done` parts of a chain, whose last part is its body."""

    done: int
    slots: tuple[int, ...]  # the names that the other parts read
    values: Table[tuple[Value, ...]]  # of those names, or of the body or its fields


class Scoring:
    """One attempt at one chain. `roll` describes the pool of a node that reads only known names."""

    def __init__(self, context: Context, node: tree.Let, roll: Callable[[Node], Result]) -> None:
        self._context = context
        self._node = node
        self._roll = roll
        self._reader = Reader(context)
        self._terms = self._reader.terms
        self._sources: list[Source] = []
        self._faces: list[tuple[tuple[bool, Value], Face]] = []

    def result(self, most: int) -> Scored:
        """Work out as many parts as possible, but at most `most`, or raise `UnsuitedError`."""
        reader, bindings = self._reader, self._node.bindings
        done, failure = 0, reader.failure
        values: list[Scalar] = []
        try:
            for _, slot, value in bindings[:most]:
                reader.names[slot] = self._dice(value) if self._is_rolled(slot, value) else reader.bound(slot, value)
                done, failure = done + 1, reader.failure
            if most > done:
                body = self._node.body
                values = [*map(reader.value, body.values if isinstance(body, tree.MakeRecord) else [body])]
                done, failure = done + 1, reader.failure
        except (UnsuitedError, DiceError):
            pass  # the general way takes the rest, and reports the error if a roll can reach it
        self._context.budget.count(10 * self._terms.work)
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
        return Scored(done, slots, self._odds([*map(reader.labelled, values)], failure))

    def _is_rolled(self, slot: int, value: Node) -> bool:
        return slot in self._context.usage.as_pool and any(map(rolls_dice, tree.walk(value, into_rules=False)))

    def _dice(self, node: Node) -> Tally:
        """Give each face of a fresh pool an unknown count."""
        names = self._context.names
        for slot in self._context.usage.free[node]:
            if slot in self._reader.names:
                names[slot] = _known(self._reader.names[slot])
            elif type(names[slot]) not in SETTLED_TYPES:
                raise UnsuitedError
        with self._context.further_level():  # the odds are kept, so they must not rest on the facts of this case
            pool = self._roll(node)
        if not isinstance(pool, POOL_TYPES):
            raise UnsuitedError
        members: list[tuple[Formula | str, Formula]] = []
        for leaf in pool.parts if isinstance(pool, Union) else (pool,):
            if isinstance(leaf, Fixed):
                members += [(face, 1) for face in leaf.values]
                continue
            if not isinstance(leaf, Source) or leaf.shared or leaf.after:
                raise UnsuitedError
            if leaf.die.mass < leaf.die.total or len(leaf.die) > _MOST_FACES:
                raise UnsuitedError
            for face in descending(leaf.die.weights):
                count = self._terms.unknown(leaf.size)
                order = isinstance(face, str), face
                self._faces.append((order, Face(count, len(self._sources), leaf.die.weights[face])))
                members.append((face, count))
            self._sources.append(leaf)
        return tally(members)

    def _odds(self, values: list[Labelled], failure: Formula) -> Table[tuple[Value, ...]]:
        terms, budget, labels = self._terms, self._context.budget, self._reader.labels
        asked = len(self._reader.asked)
        if self._sources and (asked < FEWEST_COUNTS or math.prod(s.size + 1 for s in self._sources) > _MOST_SIZES):
            raise UnsuitedError
        formulas, faces = self._merged([failure, *(part for value in values for part in value)])
        if len(faces) > 2 * asked + 2:
            raise UnsuitedError  # most faces are told apart by a total or the like, for which there are faster ways
        cores = _cores(formulas)
        joint = Dealing(terms, self._sources, budget).joint(cores or [0], faces)

        def outcome(numbers: Numbers) -> tuple[Value, ...]:
            known: dict[Term, Formula] = dict(zip(cores, map(simplest, numbers), strict=False))
            fails, *found = [ends(terms.filled(formula, -1, known))[0] for formula in formulas]
            if fails:
                raise UnsuitedError
            pairs = zip(found[::2], found[1::2], strict=True)
            return tuple([labels[int(place) - 1] if place else number for place, number in pairs])

        return joint.map(outcome, budget)

    def _merged(self, formulas: list[Formula]) -> tuple[list[Formula], list[Face]]:
        """Make one face of those whose counts stand only in the same sums, with the same factors."""
        uses: dict[Formula, list[Hashable]] = {formula: [formula] for formula in formulas}
        waiting = [formula for formula in uses if isinstance(formula, Term)]
        while waiting:
            term = waiting.pop()
            for place, part in enumerate(term.parts):
                if isinstance(part, Term):
                    if part not in uses:
                        waiting.append(part)
                    uses.setdefault(part, []).append((term, term.factors[place] if term.factors else place))
        merged: dict[Hashable, Face] = {}
        dropped: dict[Term, Formula] = {}
        for _, face in sorted(self._faces, key=lambda entry: entry[0]):
            key = face.source, *uses.get(face.unknown, ())
            if first := merged.get(key):
                dropped[face.unknown] = 0
                face = first._replace(weight=first.weight + face.weight)
            merged[key] = face
        reads = sum(count.reads for count in dropped)
        return [self._terms.filled(formula, reads, dropped) for formula in formulas], [*merged.values()]


def rolls_dice(node: Node) -> bool:
    """Tell whether the node is a dice term or a draw."""
    return isinstance(node, tree.Dice) or (isinstance(node, tree.Call) and node.name == "draw")


def _known(value: Scalar | Tally) -> Value | Fixed:
    """Return a meaning that depends on no count as the rest of the engine holds it."""
    if isinstance(value, Term | Labelled):
        raise UnsuitedError
    if not isinstance(value, Tally):
        return value
    dice: list[Value] = []
    for face, times in value.members:
        if isinstance(face, Term) or not isinstance(times, int):
            raise UnsuitedError
        dice += [face] * times
    return Fixed(tuple(descending(dice)))


def _cores(formulas: Iterable[Formula]) -> Sequence[Term]:
    """Return the deepest term that decides all formulas, as s does `if s > 9 then s else 0`, or else themselves."""
    front = {formula.serial: formula for formula in formulas if isinstance(formula, Term)}
    cores, newest = [*front.values()], [-serial for serial in front]
    heapq.heapify(newest)
    while newest and (term := front.pop(-heapq.heappop(newest))).parts:
        for part in term.parts:
            if isinstance(part, Term) and part.serial not in front:
                front[part.serial] = part
                heapq.heappush(newest, -part.serial)
        if len(front) == 1:
            cores = [*front.values()]
    return cores
