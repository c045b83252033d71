"""Counts of one named pool that are only set against each other, as successes less failures are.

The pool is asked for the difference alone, which has far fewer joint outcomes than the counts have.
"""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import NamedTuple

from dicewerk.core import tree
from dicewerk.core.meaning import symbols_on
from dicewerk.core.tree import Node
from dicewerk.exact.algebra import arithmetic
from dicewerk.exact.names.pool_facts import asked_together
from dicewerk.exact.pools.functions import PoolFunctions
from dicewerk.exact.pools.unrolled import POOL_TYPES, Pool, faces_in
from dicewerk.exact.shortcuts.linear import Linear, Shortcut, difference, linear, whole_number
from dicewerk.exact.table import Uncertain
from dicewerk.values import COMPARISONS, Number, Value

_LARGEST_FACTOR = 10  # with larger ones, hardly any cases fall together


class _Counted(NamedTuple):
    """What is counted on each face: a word, or whether the face passes a comparison."""

    operator: str  # or "symbols"
    value: int | str

    @property
    def needs_order(self) -> bool:
        return self.operator[0] in "<>"

    def on(self, face: Value) -> int:
        if self.operator == "symbols":
            return symbols_on(face, self.value)
        return int(COMPARISONS[self.operator](face, self.value))


class _Net(NamedTuple):
    """`sign` times a sum of counts of the pool with this slot. Its first factor is positive, so a - b serves b - a."""

    slot: int
    sign: int
    counts: tuple[tuple[_Counted, int], ...]

    def on(self, face: Value) -> int:
        return sum([factor * counted.on(face) for counted, factor in self.counts])


def net_counts(nodes: Sequence[Node], pools: PoolFunctions) -> dict[Node, Shortcut]:
    """Return a shortcut for each node that `net_forms` finds."""
    return {node: partial(_value, node, *form, pools) for node, form in net_forms(nodes).items()}


def net_forms(nodes: Sequence[Node]) -> dict[Node, tuple[list[_Net], Number]]:
    """Find the sums and comparisons of counts, for each pool of which they ask fewer questions than the counts do."""
    counts = {node: found for node in nodes if (found := count_in(node))}
    if len(counts) < 2:
        return {}
    forms: dict[Node, tuple[list[_Net], Number]] = {}
    covered: set[Node] = set()
    for node in nodes:
        if node not in covered and isinstance(node, tree.Compare | tree.Arithmetic):
            form = difference(node) if isinstance(node, tree.Compare) else linear(node)
            if nets := _nets(form, counts):
                forms[node] = nets, form.constant
                covered.update(tree.walk(node))
    asked: dict[int, set[Hashable]] = {}
    apart: dict[int, set[Hashable]] = {}
    for node, (slot, counted) in counts.items():
        apart.setdefault(slot, set()).add(counted)
        if node not in covered:
            asked.setdefault(slot, set()).add(((counted, 1),))
    for nets, _ in forms.values():
        for net in nets:
            asked.setdefault(net.slot, set()).add(net.counts)
    return {
        node: (nets, constant)
        for node, (nets, constant) in forms.items()
        if all(len(asked[net.slot]) < len(apart[net.slot]) for net in nets)
    }


def count_in(node: Node) -> tuple[int, _Counted] | None:
    """Return the slot of the pool, and what is counted, if the node counts something fixed in a named pool."""
    if isinstance(node, tree.Call) and node.name == "symbols":
        pool, word = node.arguments
        if isinstance(pool, tree.Name) and isinstance(word, tree.Label) and word.text.split() == [word.text]:
            return pool.slot, _Counted("symbols", word.text)
    elif isinstance(node, tree.Count) and isinstance(node.pool, tree.Name):
        if isinstance(node.threshold, tree.Label) and node.operator in ("==", "!="):
            return node.pool.slot, _Counted(node.operator, node.threshold.text)
        if not isinstance(node.threshold, tree.FaceList) and (number := whole_number(node.threshold)) is not None:
            return node.pool.slot, _Counted(node.operator, number)
    return None


def _nets(form: Linear, counts: dict[Node, tuple[int, _Counted]]) -> list[_Net]:
    """Gather the counts by their pools. Return nothing if there are other parts."""
    factors: dict[int, dict[_Counted, int]] = {}
    for factor, part in form.terms:
        if part not in counts or type(factor) is not int or abs(factor) > _LARGEST_FACTOR:
            return []
        slot, counted = counts[part]
        own = factors.setdefault(slot, {})
        own[counted] = own.get(counted, 0) + factor
    nets = []
    for slot, own in factors.items():
        ordered = sorted(own, key=repr)
        sign = -1 if own[ordered[0]] < 0 else 1
        nets.append(_Net(slot, sign, tuple((counted, own[counted] * sign) for counted in ordered)))
    return nets


def _value(node: Node, nets: list[_Net], constant: Number, pools: PoolFunctions) -> Uncertain[Number] | None:
    context, budget = pools.context, pools.budget
    asked = []
    for net in nets:
        pool = context.names[net.slot]
        if not isinstance(pool, POOL_TYPES):
            return None
        needs_order = context.has_labels and any(counted.needs_order for counted, _ in net.counts)
        if needs_order and str in map(type, faces_in(pool)):
            return None
        asked.append((net, pool))

    def count_of(question: tuple[_Net, Pool]) -> Uncertain[Number]:
        net, pool = question
        return pools.scored(pool, net.counts, lambda: net.on)

    total: Uncertain[Number] = constant
    for net, count in zip(nets, asked_together(count_of, asked), strict=True):
        total = arithmetic.calculate("+" if net.sign > 0 else "-", total, count, node.span, budget)
    return arithmetic.compare(node.operator, total, 0, node.span, budget) if isinstance(node, tree.Compare) else total
