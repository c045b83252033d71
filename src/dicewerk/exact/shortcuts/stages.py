"""Rolls in stages, where each die decides about further dice on its own: to hit, to wound and to save, or a push.

Counting dice, picking them by their faces, joining pools, rolling as many dice as were counted, and adding such numbers
all treat one die the same whatever the others show. What a chain makes of a pool by these steps alone is a sum with one
independent share for each die. So the chain is worked out for a single die, and that table is raised to a power.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from operator import mul

from dicewerk.core import tree
from dicewerk.core.analysis import Analysis
from dicewerk.core.tree import Node
from dicewerk.errors import DiceError
from dicewerk.exact.algebra.sums import add_all, power
from dicewerk.exact.budget import Budget
from dicewerk.exact.context import Context
from dicewerk.exact.rules.layout import is_play
from dicewerk.exact.shortcuts.copies import copied, without_aliases
from dicewerk.exact.shortcuts.linear import Shortcut, linear, whole_number
from dicewerk.exact.table import Table, Uncertain, as_table, branch
from dicewerk.exact.tails.sharp_bounds import explodes
from dicewerk.values import Outcome, Record

# It takes a tree of its own, and returns what evaluates that tree for the values of the names that it reads.
Evaluator = Callable[[Node], Callable[[Mapping[int, int]], Uncertain[Outcome]]]
Row = tuple[int, ...]

LEAST_DICE = 7  # fewer are quicker case by case
_MOST_ROWS = 20_000  # for a formula of several sums, which the chain may be able to keep apart as tables
_FORMULAS = tree.Arithmetic | tree.Unary | tree.Compare | tree.Logic | tree.If | tree.Tagged | tree.MakeRecord


class _Unfit(Exception):
    """The chain must be worked out case by case."""


def stages(nodes: Sequence[Node], context: Context, evaluator: Evaluator) -> dict[Node, Shortcut]:
    """Return a shortcut for each chain that reads a pool several times, and rolls as many dice as a name says."""
    usage = context.usage
    return {
        node: partial(_odds, node, evaluator, context.budget)
        for node in nodes
        if isinstance(node, tree.Let)
        and not usage.free[node]
        and any(slot in usage.as_pool and usage.reads[slot] > 1 for _, slot, _ in node.bindings)
        and any((amount := _amount(part)) and usage.free[amount] for part in tree.walk(node))
        and not any(is_play(part) or explodes(part) for part in tree.walk(node))
    }


def _odds(written: tree.Let, evaluator: Evaluator, budget: Budget) -> Uncertain[Outcome] | None:
    chain = without_aliases(written)
    if not isinstance(chain, tree.Let):
        return None
    try:
        shares = _Shares(chain)
        tables = [(_rows(evaluator(shares.of(pool))({})), dice) for pool, dice in (*shares.pools.items(), (None, 1))]
        rows = _added(tables, math.inf if shares.needs_all_rows else _MOST_ROWS, budget)
        result = evaluator(shares.rest)
        return branch(rows, lambda row: result({-2 - place: value for place, value in enumerate(row)}), budget)
    except _Unfit:
        return None
    except DiceError as error:
        if error.code == "limit":
            raise
        return None  # It may be one that only a share has, such as a negative number of dice.


class _Shares:
    """Takes a chain apart into its first pools, the sums that its last part reads, and the rest of that part."""

    def __init__(self, chain: tree.Let) -> None:
        self._chain = chain
        self._usage = Analysis(chain)
        self.pools: dict[int, int] = {}  # the slots of the first pools, and their numbers of dice
        self._origins: dict[int, set[int]] = {}  # for each name, the first pools that it comes from
        for _, slot, value in chain.bindings:
            self._origins[slot] = self._origins_of(value)
            if isinstance(value := tree.untagged(value), tree.Dice) and (dice := whole_number(value.count) or 0) > 1:
                self.pools[slot], self._origins[slot] = dice, {slot}
        if sum(self.pools.values()) < LEAST_DICE:
            raise _Unfit
        self._sums: dict[Node | int, Node] = {}  # a name is there by its slot, so that it is there once
        self.rest = copied(chain.body, self._named_sum)
        if not self._sums:
            raise _Unfit
        fields = self.rest.values if isinstance(self.rest, tree.MakeRecord) else ()
        self.needs_all_rows = len(self._sums) == 1 or {type(field) for field in fields} == {tree.Name}

    def of(self, pool: int | None) -> Node:
        """Return a chain for what one die of a first pool adds to the sums. With None, it is for all that is left."""
        bindings = []
        for name, slot, value in self._chain.bindings:
            if slot in self.pools and isinstance(dice := tree.untagged(value), tree.Dice):
                value = replace(dice, count=tree.Constant(dice.span, int(slot == pool)))
                self._share(dice, pool)  # which refuses a keep
            else:
                value = self._share(value, pool)
            bindings.append(tree.Binding(name, slot, value))
        sums = tuple(self._share(node, pool) for node in self._sums.values())
        names = tuple(f"sum{place}" for place in range(len(sums)))
        return tree.Let(self._chain.span, tuple(bindings), tree.MakeRecord(self._chain.span, names, sums))

    def _named_sum(self, part: object) -> Node | None:
        if not isinstance(part, Node):
            return None
        if not self._usage.free[part]:
            return part
        try:
            self._share(part, None)
        except _Unfit:
            if isinstance(part, _FORMULAS) or (isinstance(part, tree.Call) and part.name in ("min", "max")):
                return None
            raise
        key = part.slot if isinstance(part, tree.Name) else part
        self._sums.setdefault(key, part)
        return tree.Name(part.span, "", -2 - list(self._sums).index(key))

    def _origins_of(self, node: Node) -> set[int]:
        return {pool for slot in self._usage.free[node] for pool in self._origins[slot]}

    def _share(self, node: Node, pool: int | None) -> Node:
        node = tree.untagged(node)
        if isinstance(node, tree.Name):
            return node
        if isinstance(node, tree.Constant | tree.Arithmetic | tree.Unary):
            return self._share_of_sum(node, pool)
        if isinstance(node, tree.Call) and node.name == "pool":
            if any(self._usage.kind(part) != "pool" for part in node.arguments):
                raise _Unfit  # a number is one die, however many shares it has
            return replace(node, arguments=tuple(self._share(part, pool) for part in node.arguments))
        first = self._shared_operand(node)
        share = self._share(first, pool)
        return copied(node, lambda part: share if part is first else None)

    def _shared_operand(self, node: Node) -> Node:
        """Return the dice that a node goes through, or their number, if all else is the same for each of them."""
        first, *others = tree.children(node) or [node]
        if isinstance(node, tree.Each):
            fits = not isinstance(node.over, tree.Range) and self._usage.free[node.body] <= {node.slot}
        elif isinstance(node, tree.Call) and node.name == "repeat":
            fits = not self._usage.free[others[0]]
        else:
            # Anything that is rolled here would be rolled once for all dice.
            fits = all(isinstance(other, tree.Label) or not linear(other).terms for other in others) and (
                isinstance(node, tree.Count | tree.Only)
                or (isinstance(node, tree.Call) and node.name in ("size", "symbols", "binomial"))
                or (isinstance(node, tree.Dice) and tree.Keep not in map(type, node.modifiers))
            )
        if not fits:
            raise _Unfit
        return first

    def _share_of_sum(self, node: Node, pool: int | None) -> Node:
        """The constant may go to any share. In `5 - count(p, 6)`, each of five dice gets 1, so that none is below 0."""
        terms, constant = linear(node)
        if any(part is node for _, part in terms):
            raise _Unfit
        origins = self._origins_of(node)
        owner = min((slot for slot in origins if not constant % self.pools[slot]), default=None)
        own = 0 if pool != owner else constant if owner is None else constant // self.pools[owner]
        rest: list[tuple[tree.ArithmeticOperator, Node]] = []
        for factor, part in terms:
            times = tree.Arithmetic(node.span, tree.Constant(node.span, factor), (("*", self._share(part, pool)),))
            rest.append(("+", times))
        first = tree.Constant(node.span, own)
        return tree.Arithmetic(node.span, first, tuple(rest)) if rest else first


def _amount(node: Node) -> Node | None:
    """Return what says how many dice a node rolls."""
    if isinstance(node, tree.Call) and node.name in ("repeat", "binomial"):
        return node.arguments[0]
    return node.count if isinstance(node, tree.Dice) else None


def _rows(records: Uncertain[Outcome]) -> Table[Row]:
    table = as_table(records).reduced()
    weights: dict[Row, int] = {}
    for record, weight in table.weights.items():
        assert isinstance(record, Record)
        row = tuple(value for value in record if type(value) is int)
        if len(row) < len(record):
            raise _Unfit
        weights[row] = weight
    return Table(weights, table.total)


def _added(tables: list[tuple[Table[Row], int]], most_rows: float, budget: Budget) -> Table[Row]:
    """Add so many rolls of each table. A row is one number meanwhile, with a digit for each of its sums."""
    columns = [list(zip(*table.weights, strict=True)) for table, _ in tables]
    lows, widths = [], []
    for place in range(len(columns[0])):
        low, high = (
            sum(end(own[place]) * dice for own, (_, dice) in zip(columns, tables, strict=True)) for end in (min, max)
        )
        lows.append(low)
        widths.append(high - low + 1)
    *units, size = accumulate(widths, mul, initial=1)
    if size > most_rows:
        raise _Unfit

    def code(row: Sequence[int]) -> int:
        return sum(map(mul, row, units))

    codes = add_all([power(table.map(code, budget), dice, budget) for table, dice in tables], budget)
    least, digits = code(lows), list(zip(lows, units, widths, strict=True))
    return codes.map(lambda it: tuple([low + (it - least) // unit % width for low, unit, width in digits]), budget)
