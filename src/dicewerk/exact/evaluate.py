"""Finds the odds of a tree. A result is a table, or a bare value where it is certain in the present case."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from typing import Protocol, TypeGuard, TypeVar, assert_never

from dicewerk.core import meaning, tree
from dicewerk.core.tree import Node
from dicewerk.errors import Span, refusal
from dicewerk.exact.algebra import arithmetic
from dicewerk.exact.algebra.sums import Numbers
from dicewerk.exact.budget import Budget
from dicewerk.exact.calls import Calls
from dicewerk.exact.context import Context
from dicewerk.exact.counts.chains import CountedChains
from dicewerk.exact.dice_odds import DiceOdds
from dicewerk.exact.names.given import kept_tries
from dicewerk.exact.names.let_chain import LetChain
from dicewerk.exact.names.pool_facts import OpenQuestion, asked_together
from dicewerk.exact.pools.cards import CardFunctions
from dicewerk.exact.pools.each import Each
from dicewerk.exact.pools.functions import PoolFunctions, sets_argument
from dicewerk.exact.pools.read_ends import ReadEnds
from dicewerk.exact.pools.unrolled import POOL_TYPES, Fixed, Pool, at_level
from dicewerk.exact.results import SETTLED_TYPES, Result, Settled, StrictRecord, is_value
from dicewerk.exact.shortcuts.huge_dice import huge_dice
from dicewerk.exact.shortcuts.net_counts import net_counts
from dicewerk.exact.shortcuts.stages import stages
from dicewerk.exact.table import Key, Table, Uncertain, bare, branch, mix, together
from dicewerk.values import COMPARISONS, Number, Outcome, Record, Value

Branch = TypeVar("Branch")

Play = tree.RuleCall | tree.Choice | tree.ChoiceOver

_MOST_REUSED = 200_000
_DEEPER_FOR_CONDITIONS = 1, 3, 9


class Plays(Protocol):
    """Finds the odds of calls of rules, choices and `tries`, in the present case of an `Evaluation`."""

    def value(self, node: Play | tree.Call) -> Uncertain[Outcome]:
        """Evaluate the node, with a pool as its sum."""

    def pool(self, node: Play) -> Result:
        """Evaluate the node, and let a pool stay a pool."""


class Evaluation:
    """One pass over a tree. Explosions are followed until about 2^-depth of the chance is left."""

    def __init__(
        self, root: Node, depth: int, budget: Budget, plays: Callable[[Evaluation], Plays] | None = None
    ) -> None:
        """`plays` makes what solves rules and choices. A text without them needs none."""
        self.root = root
        self.given: Fraction | None = None  # the chance of the condition that ends the text's own chain
        self.context = Context(root, budget)
        self.budget = budget
        self.depth = depth
        self._pools = PoolFunctions(self.context, self._plain, self.number, self.pool, ReadEnds(root))
        self._cards = CardFunctions(self._pools)
        self._each = Each(self._pools)
        self.counted = CountedChains(self.context, self.value, self.pool, self.chain)
        self._calls = Calls(self._pools, self._cards, self.value)
        self._reused: dict[tuple[Node | Result, ...], Uncertain[Outcome]] = {}
        self._dice = DiceOdds(self._pools, depth)
        nodes = list(tree.walk(root))
        has_names = tree.Name in tree.types_in(root)
        named = net_counts(nodes, self._pools) | stages(nodes, self.context, self._apart) if has_names else {}
        self._shortcuts = named | huge_dice(nodes, self.context, self.value)
        self.context.taken_whole = self._shortcuts
        self.plays = plays(self) if plays else None

    def checked(self, outcomes: Table[Outcome]) -> Table[Outcome]:
        """Refuse the text's outcomes if they are of different shapes, and make their records plain ones."""
        if not self.context.has_records or StrictRecord not in set(map(type, outcomes.weights)):
            return outcomes
        first = next(iter(outcomes.weights))

        def plain(outcome: Outcome) -> Outcome:
            meaning.check_same_fields(first, outcome, self.root.span)
            return Record(outcome._fields, outcome) if isinstance(outcome, Record) else outcome

        return outcomes.map(plain, self.budget)

    @contextmanager
    def within(self, names: Mapping[int, Settled]) -> Iterator[None]:
        """Evaluate with these names alone, apart from the present case. Pools must leave through `settled`."""
        context = self.context
        outer = context.names, context.known
        context.names, context.known = dict(names), [None]
        try:
            yield
        finally:
            context.names, context.known = outer

    def _apart(self, root: Node) -> Callable[[Mapping[int, int]], Uncertain[Outcome]]:
        """Return what evaluates another tree, which has no rules, for the values of the names that it reads."""
        other = Evaluation(root, self.depth, self.budget)

        def value(names: Mapping[int, int]) -> Uncertain[Outcome]:
            other.context.names.update(names)
            return other.value(root)

        return value

    def settled(self, result: Result) -> Uncertain[Settled]:
        """Replace each pool by its different rolls. For a named pool, that may raise `OpenQuestion`."""

        def rolls(outcome: Outcome | Pool) -> Uncertain[Settled]:
            return self._pools.listed(outcome) if isinstance(outcome, POOL_TYPES) else outcome

        return branch(result, rolls, self.budget)

    def chain(self, node: tree.Let | tree.Given, body: Callable[[Node], Uncertain[Key]]) -> Table[Key]:
        """Find the odds of what `body` makes of the result of a chain. It must give no pool that is not rolled."""
        if isinstance(node, tree.Given):
            return self._given(node, lambda _: body)
        return LetChain(self.context, node, self.value, self.pool).result(body)

    def total(self, result: Result, span: Span) -> Uncertain[Outcome]:
        """Replace each pool by its sum."""
        return self._pools.total(result, span)

    def value(self, node: Node) -> Uncertain[Outcome]:
        """Evaluate a node in the present case, with a pool as its sum."""
        if type(node) is tree.Constant:
            return node.value
        self.budget.count(3)
        context = self.context
        if type(node) is tree.Name and type(whole := context.names[node.slot]) is int:
            return whole
        slots = context.usage.reusable.get(node)
        if slots is None:
            return self._evaluate(node)
        key = node, *map(context.names.__getitem__, slots)
        if not SETTLED_TYPES.issuperset(map(type, key[1:])):
            return self._evaluate(node)
        result = self._reused.get(key)
        if result is None:
            # It holds for other cases too, so it must not see what is known of pools in this one.
            known, context.known[-1] = context.known[-1], None
            try:
                result = self._evaluate(node)
            finally:
                context.known[-1] = known
            if len(self._reused) > _MOST_REUSED:
                self._reused.clear()
            self._reused[key] = result = bare(result)
        return result

    def number(self, node: Node) -> Uncertain[Number]:
        """Evaluate a node as `value` does, and refuse a label or a record."""
        result = self.value(node)
        return result if type(result) is int else arithmetic.numbers(result, node.span, self.budget)

    def pool(self, node: Node) -> Result:
        """Evaluate a node as `value` does, but let a pool stay a pool."""
        if isinstance(node, tree.Name):
            return self.context.names[node.slot]
        if isinstance(node, tree.Call):
            return self._calls.pool(node)
        if isinstance(node, tree.Dice):
            return self.value(node) if node.counts_successes else self._dice.pool(node)
        if isinstance(node, tree.Tagged):
            return self.pool(node.operand)
        if isinstance(node, tree.If):
            return self.choose(node.branches, node.otherwise, self.pool)
        if isinstance(node, tree.Let):
            return LetChain(self.context, node, self.value, self.pool).as_pool()
        if isinstance(node, tree.Group):
            return self._pools.group(node)
        if isinstance(node, Play):
            assert self.plays
            return self.plays.pool(node)
        if isinstance(node, tree.Deck):
            return self._cards.deck(node)
        if isinstance(node, tree.Only):
            return self._cards.only(node)
        if isinstance(node, tree.Each):
            return self._each.pool(node)
        if isinstance(node, tree.Given):
            return self._given(node, lambda chain: chain.listed_pool).map(self._at_this_level, self.budget)
        if isinstance(node, tree.MakeRecord | tree.Field | tree.Power):
            return self.value(node)
        if isinstance(
            node, tree.Constant | tree.Label | tree.Unary | tree.Arithmetic | tree.Compare | tree.Logic | tree.Count
        ):
            return self.value(node)
        assert_never(node)

    def _evaluate(self, node: Node) -> Uncertain[Outcome]:
        # This runs for every node in every case. So the commonest come first, and `match` would be slower.
        if isinstance(node, tree.Name):
            return self._name(node)
        if node in self._shortcuts and (found := self._shortcuts[node]()) is not None:
            return found
        if isinstance(node, tree.Compare):
            left, right = self._plain(node.left), self._plain(node.right)
            if type(left) is int and type(right) is int:
                return 1 if COMPARISONS[node.operator](left, right) else 0
            return arithmetic.compare(node.operator, left, right, node.span, self.budget)
        if isinstance(node, tree.Arithmetic):
            return self._sum(node) if node.is_sum else self._product(node)
        if isinstance(node, tree.Count):
            return self._count(node)
        if isinstance(node, tree.If):
            return self.choose(node.branches, node.otherwise, self.value)
        if isinstance(node, tree.Logic):
            return self._logic(node)
        if isinstance(node, tree.Call):
            if node.name == "tries":
                assert self.plays
                return self.plays.value(node)
            return self._calls.value(node)
        if isinstance(node, tree.Dice):
            return self._dice.total(node)
        if isinstance(node, tree.Label):
            return node.text
        if isinstance(node, tree.Unary):
            return arithmetic.apply(meaning.UNARY[node.operator], self.number(node.operand), self.budget)
        if isinstance(node, tree.Let):
            if (counted := self.counted.result(node, "value", self.value)) is not None:
                return counted
            return LetChain(self.context, node, self.value, self.pool).as_value()
        if isinstance(node, tree.Tagged):
            return self.value(node.operand)
        if isinstance(node, tree.Group):
            return self._pools.total(self._pools.group(node), node.span)
        if isinstance(node, tree.Constant):
            return node.value
        if isinstance(node, Play):
            assert self.plays
            return self.plays.value(node)
        if isinstance(node, tree.MakeRecord):
            return self._record(node)
        if isinstance(node, tree.Field):
            read = partial(meaning.field_of, name=node.name, span=node.span)
            return arithmetic.apply(read, self.value(node.record), self.budget)
        if isinstance(node, tree.Each):
            return self._each.total(node)
        if isinstance(node, tree.Given):
            return self._given(node, lambda _: self.value)
        if isinstance(node, tree.Power):
            return arithmetic.raised(self.number(node.base), self.number(node.exponent), node.span, self.budget)
        if isinstance(node, tree.Deck | tree.Only):
            return self._pools.total(self.pool(node), node.span)
        assert_never(node)

    def _is_plain(self, result: Result) -> TypeGuard[Uncertain[Value]]:
        return not self.context.has_records or is_value(result)

    def _plain(self, node: Node) -> Uncertain[Value]:
        """Evaluate a node as `value` does, and refuse a record."""
        result = self.value(node)
        if type(result) is int or self._is_plain(result):
            return result
        return arithmetic.apply(lambda outcome: meaning.as_value(outcome, node.span), result, self.budget)

    def _count(self, node: tree.Count) -> Uncertain[Number]:
        if isinstance(node.threshold, tree.FaceList) or (self.context.has_labels and not sets_argument(node.pool)):
            return self._cards.count(node)
        return self._pools.count(node, node.threshold)

    def _record(self, node: tree.MakeRecord) -> Uncertain[Outcome]:
        values = together(asked_together(self._plain, node.values), self.budget)
        return arithmetic.apply(lambda fields: StrictRecord(node.names, fields), values, self.budget)

    def _given(self, node: tree.Given, body: Callable[[LetChain], Callable[[Node], Uncertain[Key]]]) -> Table[Key]:
        """Work out a chain with a condition. Where that holds for none of the rolls before the cut, cut deeper."""
        for factor in _DEEPER_FOR_CONDITIONS:
            with self._deeper(factor), self.context.further_level():
                chain = LetChain(self.context, node, self.value, self.pool)
                table, chance = kept_tries(chain, self.number, body(chain))
            if table.weights:
                if node is self.root:
                    self.given = chance
                return table
            if not chance:
                raise refusal("invalid", "meaning.never_true", node.condition.span)
            if node in self.context.unfinished:
                return Table({}, 2)
        digits = (chance.denominator // chance.numerator).bit_length() * 3 // 10
        raise refusal("invalid", "conditions.never_found", node.condition.span, digits=max(0, digits - 1))

    @contextmanager
    def _deeper(self, factor: int) -> Iterator[None]:
        before = self.depth, self._reused, self._dice
        if factor > 1:
            self.depth *= factor
            self._reused, self._dice = {}, DiceOdds(self._pools, self.depth)
        try:
            yield
        finally:
            self.depth, self._reused, self._dice = before

    def _at_this_level(self, outcome: Outcome | Pool) -> Outcome | Pool:
        return at_level(outcome, self.context.level) if isinstance(outcome, POOL_TYPES) else outcome

    def _name(self, node: tree.Name) -> Uncertain[Outcome]:
        result = self.context.names[node.slot]
        if type(result) is int:
            return result
        if type(result) is Fixed and len(result.values) == 1:
            return result.values[0]
        if node.slot not in self.context.usage.as_pool and is_value(result):
            return result
        return self._pools.total(result, node.span)

    def _product(self, node: tree.Arithmetic) -> Uncertain[Number]:
        result = self.number(node.first)
        for symbol, operand in node.rest:
            result = arithmetic.calculate(symbol, result, self.number(operand), operand.span, self.budget)
        return result

    def _sum(self, node: tree.Arithmetic) -> Uncertain[Number]:
        constant: Number = 0
        tables: list[tuple[tree.ArithmeticOperator, Numbers]] = []
        first: tuple[tree.ArithmeticOperator, Node] = "+", node.first
        unanswered = None
        for symbol, operand in (first, *node.rest):
            try:
                term = self.number(operand)
            except OpenQuestion as further:
                unanswered = unanswered or further
                unanswered.take_along(further)
                continue
            if type(term) is Table:
                tables.append((symbol, term))
            else:
                constant = meaning.calculate(symbol, constant, term, operand.span)
        if unanswered:
            raise unanswered
        return arithmetic.total(constant, tables, node.span, self.budget)

    def _logic(self, node: tree.Logic) -> Uncertain[int]:
        if node.operator == "or":
            deciding = True
        elif node.operator == "and":
            deciding = False
        else:
            assert_never(node.operator)
        branches = [(operand, int(deciding)) for operand in node.operands]
        return self.choose(branches, int(not deciding), int, taken_if=deciding)

    def choose(
        self,
        branches: Sequence[tuple[Node, Branch]],
        otherwise: Branch,
        result: Callable[[Branch], Uncertain[Key]],
        *,
        taken_if: bool = True,
    ) -> Uncertain[Key]:
        """Take the first branch whose condition is `taken_if`. A branch is only evaluated if it can be reached."""
        forks: list[tuple[list[tuple[int, Uncertain[Key]]], int, int]] = []
        outcome: Uncertain[Key]
        for condition, then in branches:
            truth = self.number(condition)
            if type(truth) is Table:
                false = truth.weights.get(0, 0)
                taken, passed = (truth.mass - false, false) if taken_if else (false, truth.mass - false)
                parts = [(taken, result(then))] if taken else []
                if not passed:
                    outcome = mix(parts, truth.total, self.budget)
                    break
                forks.append((parts, passed, truth.total))
            elif bool(truth) == taken_if:
                outcome = result(then)
                break
        else:
            outcome = result(otherwise)
        for parts, passed, total in reversed(forks):
            outcome = mix([*parts, (passed, outcome)], total, self.budget)
        return outcome
