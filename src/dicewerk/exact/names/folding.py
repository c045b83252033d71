"""Folds the named numbers at the head of a chain of `let`, so that its cases are not the product of their values.

The head consists of sources, which read no other name of the chain, and of formulas over them. The rest of the chain
is rewritten to read new names, one for each of its largest formulas, and starts from the joint odds of these.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from dicewerk.core import tree
from dicewerk.core.analysis import Analysis
from dicewerk.core.tree import Given, Let, Node
from dicewerk.errors import DiceError
from dicewerk.exact.budget import Budget
from dicewerk.exact.names.fold_steps import Row, Steps, TooSparse, needed_for
from dicewerk.exact.names.formulas import DiceNeeded, Formulas
from dicewerk.exact.names.terms import SOURCE_BITS, Term
from dicewerk.exact.results import Result
from dicewerk.exact.rules.layout import is_play
from dicewerk.exact.table import Table, Uncertain, as_table, certain
from dicewerk.exact.tails.sharp_bounds import explodes
from dicewerk.values import Outcome

LEAST_CASES = 100  # fewer take less time than making a plan does
_MOST_BINDINGS = 200
_MOST_VALUES_READ_ONCE = 100


class Folded(NamedTuple):
    """What is left of a chain, and the joint odds of the new names that it reads."""

    rest: Let | Given
    slots: list[int]
    values: Table[Row]


class _Head(NamedTuple):
    """What a plan depends on. Names are given as slots."""

    length: int  # how many bindings may belong to the head
    settled: tuple[int, ...]  # sources and outer names with a single value
    rolled: tuple[int, ...]  # the other sources


class _Plan:
    def __init__(self, usage: Analysis, chain: Let | Given, head: _Head) -> None:
        self._formulas = formulas = Formulas(usage)
        self.sources: dict[int, Term] = {}
        for slot in head.settled:
            if slot in usage.free[chain]:
                self._add_source(slot)
        left: list[tree.Binding] = []
        for position, binding in enumerate(chain.bindings):
            _, slot, value = binding
            if position >= head.length:
                left += chain.bindings[position:]
                break
            if slot in head.settled or slot in head.rolled:
                self._add_source(slot)
            elif dice := formulas.dice(value):
                formulas.pools[slot] = dice
                formulas.named[slot] = formulas.terms.sum((1, die) for die in dice)
            elif _is_one_number(usage, binding) and (term := formulas.term(value)):
                formulas.named[slot] = term
            elif usage.free[value] <= usage.free[chain]:
                left.append(binding)  # it reads nothing of the head, so it may as well come later
                continue
            else:
                left += chain.bindings[position:]
                break
            formulas.folded.add(slot)
            if _is_one_die(value):
                formulas.pools[slot] = [formulas.named[slot]]

        def rewritten(node: Node) -> Node:
            if (new := formulas.rewritten(node)) is not node:
                usage.adopt(new, node)
            return new

        bindings = tuple(binding._replace(value=rewritten(binding.value)) for binding in left)
        self.rest = replace(chain, bindings=bindings, body=rewritten(chain.body))
        if isinstance(self.rest, Given):
            self.rest = replace(self.rest, condition=rewritten(self.rest.condition))
        self.slots = list(formulas.slots.values())
        self._results = list(formulas.slots)
        self._settled = [self.sources[slot] for slot in head.settled if slot in self.sources]

    def _add_source(self, slot: int) -> None:
        self.sources[slot] = self._formulas.named[slot] = self._formulas.terms.source(len(self.sources))

    @cached_property
    def packed(self) -> Steps:
        """The steps in the written order, or in one that completes the smallest formulas first if that is better."""
        terms, sources = self._formulas.terms, list(self.sources.values())
        rolled = sum(source.sources for source in sources if source not in self._settled)
        groups = dict.fromkeys(term.sources & rolled for term in needed_for(terms, self._results))
        joint = sorted((group for group in groups if group.bit_count() > 1), key=int.bit_count)
        by_formulas = [source for group in joint for source in sources if source.sources & group]
        orders = dict.fromkeys(tuple(dict.fromkeys(self._settled + first + sources)) for first in ([], by_formulas))
        return min((Steps(terms, self._results, order, packs=True) for order in orders), key=lambda steps: steps.cost)

    @cached_property
    def unpacked(self) -> Steps:
        return Steps(self._formulas.terms, self._results, self.packed.order, packs=False)


class Folding:
    """Folds the chains of one calculation, and keeps their plans for the cases in which they come up again."""

    def __init__(self, usage: Analysis, budget: Budget) -> None:
        self._usage = usage
        self._budget = budget
        self._candidates: dict[Node, list[tree.Binding]] = {}
        self._plans: dict[tuple[Node, _Head], _Plan] = {}

    def fold(
        self, chain: Let | Given, names: dict[int, Result], value: Callable[[Node], Uncertain[Outcome]]
    ) -> Folded | None:
        """Fold the head of a chain, if that pays. `names` are the outer names, and `value` evaluates a source."""
        if chain not in self._candidates:
            self._candidates[chain] = self._possible_sources(chain)
        if not self._candidates[chain]:
            return None
        tables = self._rolled(chain, value)
        sizes = [len(table) for slot, table in tables.items() if self._usage.reads[slot] > 1]
        if len(sizes) < 2 or math.prod(sizes) < LEAST_CASES:
            return None
        for slot in self._usage.free[chain]:
            if type(number := names.get(slot)) is int and number.bit_length() <= SOURCE_BITS:
                tables[slot] = certain(number)
        settled = tuple(slot for slot, table in tables.items() if len(table) == 1)
        head = _Head(_MOST_BINDINGS, settled, tuple(slot for slot in tables if slot not in settled))
        if (chain, head) not in self._plans:
            self._plans[chain, head] = self._plan(chain, head)
        plan = self._plans[chain, head]
        if len(plan.sources) < 2:
            return None
        sources = {source: tables[slot] for slot, source in plan.sources.items()}
        try:
            odds = plan.packed.odds(sources, self._budget)
        except TooSparse:
            odds = plan.unpacked.odds(sources, self._budget)
        return Folded(plan.rest, plan.slots, odds.map(_simplest, self._budget))

    def _possible_sources(self, chain: Let | Given) -> list[tree.Binding]:
        """Return the bindings that may be sources. There are none unless two of them are read more than once."""
        usage = self._usage
        found = [
            binding
            for binding in chain.bindings[:_MOST_BINDINGS]
            if usage.free[binding.value] <= usage.free[chain]
            and not isinstance(binding.value, tree.Constant)
            and _is_one_number(usage, binding)
        ]
        if sum(usage.reads[binding.slot] > 1 for binding in found) < 2:
            return []
        # What solves rules and choices knows its calls, and the explosions beside them, by their nodes.
        if any(map(is_play, tree.walk(chain, into_rules=False))):
            values = {binding.value for binding in found}
            others = (part for part in tree.children(chain) if part not in values)
            if any(is_play(node) or explodes(node) for part in others for node in tree.walk(part)):
                return []
        return found

    def _rolled(self, chain: Let | Given, value: Callable[[Node], Uncertain[Outcome]]) -> dict[int, Table[int]]:
        """Return the tables of the sources."""
        tables: dict[int, Table[int]] = {}
        for _, slot, source in self._candidates[chain]:
            try:
                table = as_table(value(source))
            except DiceError as error:
                if error.code == "limit":
                    raise
                return {}  # Case by case, the text's first error comes up first.
            if not table.weights:  # a call of which nothing is known yet
                return {}
            # A name that is read once can stay a table. That is faster if it is long, and loses less if it is cut.
            reads = self._usage.reads[slot]
            pays = reads > 1 or (reads and len(table) <= _MOST_VALUES_READ_ONCE and table.mass == table.total)
            weights = table.weights.items() if pays else ()
            whole = {key: weight for key, weight in weights if type(key) is int and key.bit_length() <= SOURCE_BITS}
            if len(whole) == len(table):
                tables[slot] = Table(whole, table.total)
        return tables

    def _plan(self, chain: Let | Given, head: _Head) -> _Plan:
        positions = {binding.slot: position for position, binding in enumerate(chain.bindings)}
        while True:
            self._budget.check(steps=100 * sum(1 for _ in tree.walk(chain, into_rules=False)))
            try:
                return _Plan(self._usage, chain, head)
            except DiceNeeded as needed:
                head = head._replace(length=positions[needed.slot])


def _is_one_number(usage: Analysis, binding: tree.Binding) -> bool:
    """Tell whether a name's total is all that the text can learn of it."""
    return binding.slot not in usage.as_pool or usage.kind(binding.value) == "number" or _is_one_die(binding.value)


def _is_one_die(node: Node) -> bool:
    node = tree.untagged(node)
    if not isinstance(node, tree.Dice) or not (isinstance(node.count, tree.Constant) and node.count.value == 1):
        return False
    return all(
        isinstance(modifier, tree.Reroll | tree.Clamp) or (isinstance(modifier, tree.Explode) and modifier.kind == "!!")
        for modifier in node.modifiers
    )


def _simplest(row: Row) -> Row:
    """Turn truth values, and fractions that are whole, into integers."""
    return tuple([int(number) if number.denominator == 1 else number for number in row])
