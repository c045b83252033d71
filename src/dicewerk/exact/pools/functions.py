"""Fast ways for groups and the functions of pools, which describe or query a pool without listing its rolls."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from dicewerk.core import meaning, tree
from dicewerk.core.faces import Match
from dicewerk.core.tree import Node
from dicewerk.errors import DiceError, Span, refusal
from dicewerk.exact.algebra import arithmetic
from dicewerk.exact.algebra.spreads import rolled_sum
from dicewerk.exact.algebra.sums import power
from dicewerk.exact.context import Context, Route
from dicewerk.exact.pools.queries import Lowest, Query, Scores, SetCount, Sets, SmallestSets, Straight, Total, Wins
from dicewerk.exact.pools.read_ends import ReadEnds, narrowed
from dicewerk.exact.pools.unrolled import (
    POOL_TYPES,
    Fixed,
    Pool,
    Source,
    faces_in,
    fixed,
    leaves_of,
    most_dice,
    union,
    window,
    without,
)
from dicewerk.exact.results import Result, is_number, is_pool, is_value
from dicewerk.exact.table import Table, Uncertain, as_table, branch, branch_both, combine
from dicewerk.values import COMPARISONS, Number, Outcome, Value, simplest

_MOST_PARTS = 2_000


class _Counted(NamedTuple):
    """What a `count` asked last. In most cases of a chain it asks the same again."""

    pool: Pool
    threshold: Value
    query: Query
    route: Route


class PoolFunctions:
    """Works on pools in the present case. `value`, `number` and `pool_or_value` evaluate the arguments."""

    def __init__(
        self,
        context: Context,
        value: Callable[[Node], Uncertain[Value]],
        number: Callable[[Node], Uncertain[Number]],
        pool_or_value: Callable[[Node], Result],
        read_ends: ReadEnds,
    ) -> None:
        self.read_ends = read_ends
        self.context = context
        self.budget = context.budget
        self.value = value
        self.number = number
        self.pool_or_value = pool_or_value
        self._last_count: dict[Node, _Counted] = {}
        self._scored: dict[tuple[Pool, Hashable], tuple[Query, Route]] = {}
        self._labels: dict[Pool, str | None] = {}

    def pools(self, node: Node) -> Uncertain[Pool]:
        """Evaluate an argument that must be a pool."""
        pools = self.pool_or_value(node)
        if not is_pool(pools):
            raise refusal("invalid", "meaning.pool_wanted", node.span)
        return pools

    def ordered(self, node: Node) -> Uncertain[Pool]:
        """Evaluate an argument that must be a pool of numbers."""
        pools = self.pools(node)
        if self.context.has_labels:
            for pool in as_table(pools).weights:
                if (label := self._label_in(pool)) is not None:
                    raise _no_order(label, node.span)
        return pools

    def scored(self, pool: Pool, name: Hashable, scoring: Callable[[], Callable[[Value], Number]]) -> Uncertain[Number]:
        """Sum what the dice are worth. `scoring` makes the function that tells it, and `name` stands for that."""
        if type(pool) is Fixed:
            return simplest(sum(map(scoring(), pool.values)))
        asked = self._scored.get((pool, name))
        if asked is None:
            score = scoring()
            query = Total((pool,), scores=Scores({face: score(face) for face in faces_in(pool)}))
            asked = self._scored[pool, name] = query, self.context.route(query)
        return self.context.number(*asked)

    def amounts(self, node: Node) -> Uncertain[int]:
        """Evaluate an argument that must be a whole number from 0 up."""
        return arithmetic.apply(lambda amount: meaning.whole_amount(amount, node.span), self.value(node), self.budget)

    def total(self, result: Result, span: Span) -> Uncertain[Outcome]:
        """Replace each pool by its sum, and a pool of a single label by that label."""

        def summed(pool: Outcome | Pool) -> Uncertain[Outcome]:
            if not isinstance(pool, POOL_TYPES):
                return pool
            if not self.context.has_labels or (label := self._label_in(pool)) is None:
                return self.context.number(Total((pool,)))
            if type(pool) is Source and pool.size == 1 and not (pool.shared or pool.after):
                return pool.die
            if pool.size not in (None, 1):
                raise _no_order(label, span)
            return arithmetic.apply(lambda roll: meaning.total_of(roll.values, span), self.listed(pool), self.budget)

        totals = branch(result, summed, self.budget)
        arithmetic.check_digits(totals, span)
        return totals

    def listed(self, pools: Uncertain[Pool]) -> Uncertain[Fixed]:
        """Replace each pool by all its different rolls."""

        def rolls(pool: Pool) -> Uncertain[Fixed]:
            return pool if isinstance(pool, Fixed) else self.context.dice(Lowest((pool,)))

        return branch(pools, rolls, self.budget)

    def group(self, node: tree.Group) -> Uncertain[Pool]:
        pools: Uncertain[Pool] = union([self.dice(item, 1, self.number(item)) for item in node.items])
        for kind, amount in node.modifiers:
            pools = branch_both(pools, self.amounts(amount), partial(_kept, kind), self.budget)
        return pools

    def highest(self, pool: Node, amount: Node) -> Uncertain[Pool]:
        def largest_sets(dice: Pool, number: int) -> Uncertain[Pool]:
            return self.context.dice(Sets((dice,), number))

        if inner := sets_argument(pool):
            return branch_both(self.pools(inner), self.amounts(amount), largest_sets, self.budget)
        return branch_both(self.ordered(pool), self.amounts(amount), partial(_kept, "kh"), self.budget)

    def lowest(self, pool: Node, amount: Node) -> Uncertain[Pool]:
        def kept(dice: Pool, number: int) -> Uncertain[Pool]:
            return self.context.dice(Lowest((dice,), number)) if dice.size is None else window(dice, "kl", number)

        def smallest_sets(dice: Pool, number: int) -> Uncertain[Pool]:
            return self.context.dice(SmallestSets((dice,), number))

        if inner := sets_argument(pool):
            return branch_both(self.pools(inner), self.amounts(amount), smallest_sets, self.budget)
        return branch_both(self.ordered(pool), self.amounts(amount), kept, self.budget)

    def sets(self, pool: Node) -> Uncertain[Pool]:
        return branch(self.pools(pool), lambda dice: self.context.dice(Sets((dice,))), self.budget)

    def without(self, node: tree.Call) -> Uncertain[Pool]:
        pools, removers = map(self.pools, node.arguments)
        return branch_both(pools, removers, lambda a, b: self._small(without(a, b), node), self.budget)

    def straight(self, pool: Node) -> Uncertain[Number]:
        def longest(dice: Pool) -> Uncertain[Number]:
            if all(type(face) is int for face in faces_in(dice)):
                return self.context.number(Straight((dice,)))
            return arithmetic.apply(
                lambda roll: meaning.longest_straight(meaning.numbers_in(roll.values, pool.span)),
                self.listed(dice),
                self.budget,
            )

        return branch(self.ordered(pool), longest, self.budget)

    def wins(self, first: Node, second: Node) -> Uncertain[Number]:
        return branch_both(
            self.ordered(first), self.ordered(second), lambda a, b: self.context.number(Wins((a, b))), self.budget
        )

    def count(self, node: tree.Count, compared: Node) -> Uncertain[Number]:
        """Count by one threshold, in a pool of numbers."""
        inner = sets_argument(node.pool)
        pools, thresholds = self.pools(inner or node.pool), self.value(compared)
        if type(pools) is Fixed and type(thresholds) is int and not inner:
            return sum([COMPARISONS[node.operator](value, thresholds) for value in pools.values])
        last = self._last_count.get(node)
        if last and last.pool is pools and last.threshold is thresholds:
            return self.context.number(last.query, last.route)

        def counted(pool: Pool, threshold: Value) -> Uncertain[Number]:
            if isinstance(threshold, str):
                unequal = meaning.compare(node.operator, 0, threshold, compared.span)
                match = Match((("<", 0), (">=", 0)) if unequal else ())
            else:
                match = Match(((node.operator, threshold),))
            query = SetCount((pool,), match) if inner else Total((pool,), match)
            route = self.context.route(query)
            self._last_count[node] = _Counted(pool, threshold, query, route)
            return self.context.number(query, route)

        return branch_both(pools, thresholds, counted, self.budget)

    def repeat(self, node: tree.Call) -> Uncertain[Pool]:
        turns, totals = self._turns(node)
        return arithmetic.apply(lambda count: self.dice(node.arguments[1], count, totals), turns, self.budget)

    def repeated_total(self, node: tree.Call) -> Uncertain[Outcome]:
        """Find the sum of a `repeat` without making a pool of it."""
        turns, totals = self._turns(node)
        if not is_number(totals):
            return self.total(self.repeat(node), node.span)
        each = as_table(totals)
        total = rolled_sum(turns, each, self.budget) if type(turns) is Table else power(each, turns, self.budget)
        arithmetic.check_digits(total, node.span)
        return total

    def joined(self, node: tree.Call) -> Uncertain[Pool]:
        """Evaluate the function `pool`."""
        parts = list(map(self.pool_or_value, node.arguments))
        rolled = [part.values for part in parts if type(part) is Fixed]
        if len(rolled) == len(parts):
            meaning.check_dice_count(sum(map(len, rolled)), node.span)
            return fixed([value for values in rolled for value in values])
        certain_parts: list[Pool] = []
        joined: Table[Pool] | None = None
        for pools in map(self.as_dice, node.arguments, parts):
            if type(pools) is not Table:
                certain_parts.append(pools)
            elif joined is None:
                joined = pools
            else:
                self.budget.count(50 * len(joined) * len(pools))
                joined = combine(
                    joined, pools, lambda a, b: narrowed(union([a, b]), self.read_ends.of(node)), self.budget
                )
        rest = self._small(union(certain_parts), node)
        return rest if joined is None else joined.map(lambda pool: self._small(union([pool, rest]), node), self.budget)

    def as_dice(self, node: Node, result: Result) -> Uncertain[Pool]:
        """Let a number or a label count as a pool of one die."""

        def as_pool(outcome: Outcome | Pool) -> Pool:
            if isinstance(outcome, POOL_TYPES):
                return outcome
            return self.dice(node, 1, meaning.as_value(outcome, node.span))

        return self.dice(node, 1, result) if is_value(result) else arithmetic.apply(as_pool, result, self.budget)

    def dice(self, origin: Hashable, count: int, die: Uncertain[Value]) -> Pool:
        """Make a pool of `count` dice whose faces are these totals."""
        if type(die) is not Table:
            return Fixed((die,) * count)
        return union([Source(origin, count, die, self.context.level)])

    def _label_in(self, pool: Pool) -> str | None:
        """Return one of the pool's labels, if it may show any in the present case."""
        if type(pool) is Fixed:
            return pool.values[0] if pool.values and isinstance(pool.values[0], str) else None
        if pool not in self._labels:
            self._labels[pool] = next((face for face in faces_in(pool) if isinstance(face, str)), None)
        label = self._labels[pool]
        if label is None or (type(pool) is Source and not (pool.shared or pool.after)):
            return label
        counts = self.scored(pool, "labels", lambda: lambda face: int(isinstance(face, str)))
        return label if any(as_table(counts).weights) else None

    def _turns(self, node: tree.Call) -> tuple[Uncertain[int], Uncertain[Value]]:
        """Find how many turns a `repeat` has, and the total of each."""
        turns, body = self.amounts(node.arguments[0]), node.arguments[1]
        most = meaning.check_dice_count(max(as_table(turns).weights, default=0), node.span)
        with self.context.further_level():
            return turns, self.value(body) if most else 0

    def _small(self, pool: Pool, node: Node) -> Pool:
        """Refuse a pool that is too large: a chain of `let` can double it, or its description, with each name."""
        if isinstance(pool, Fixed) or len(leaves_of(pool)) <= _MOST_PARTS:
            meaning.check_dice_count(most_dice(pool), node.span)
            return pool
        raise self.budget.out_of_memory()


def _no_order(label: str, span: Span) -> DiceError:
    return refusal("invalid", "meaning.labels_in_pool", span, label=label)


def _kept(kind: tree.KeepKind, pool: Pool, amount: int) -> Uncertain[Pool]:
    return window(pool, kind, amount)


def sets_argument(node: Node) -> Node | None:
    """Return p for `sets(p)`. Its outer sets, and the number of some, can be had without telling all sets apart."""
    return node.arguments[0] if isinstance(node, tree.Call) and node.name == "sets" else None
