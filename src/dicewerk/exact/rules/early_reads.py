"""Names what a rule reads of a pool that it rolls, right after the roll.

`let p = 5d6; if highest(p) > n then f(lowest(p)) else 0` becomes `let p = 5d6; let a = highest(p); let b = lowest(p);
if a > n then f(b) else 0`. The joint table of the new names is then found once, and not in each state.
"""

from collections.abc import Hashable
from copy import copy
from dataclasses import replace

from dicewerk.core import tree
from dicewerk.core.tree import Binding, Node, Rule
from dicewerk.exact.tails.sharp_bounds import explodes

_MOST_READS = 4  # of one pool. More are better asked only where they are needed.


def with_early_reads(root: Node) -> Node:
    """Return a tree with the same odds. That of a text with choices stays, since rolls know these by their nodes."""
    nodes = list(tree.walk(root))
    rules = dict.fromkeys(node.rule for node in nodes if type(node) is tree.RuleCall)
    within = [node for rule in rules if rule.is_recursive for node in tree.walk(rule.body, into_rules=False)]
    pools = {it.slot for node in within if type(node) is tree.Let for it in node.bindings if _is_plain_pool(it.value)}
    pools.difference_update(*(rule.captured for rule in rules))
    if not pools or any(isinstance(node, tree.Choice | tree.ChoiceOver) for node in nodes):
        return root
    reads: dict[int, dict[Hashable, list[Node]]] = {slot: {} for slot in pools}
    for node in nodes:
        for child in tree.children(node):
            if type(child) is not tree.Name or child.slot not in reads:
                continue
            if isinstance(node, tree.Arithmetic | tree.Compare):
                reads[child.slot].setdefault("sum", []).append(child)
            elif kind := _kind_of_read(node):
                reads[child.slot].setdefault(kind, []).append(node)
            else:
                del reads[child.slot]
    reads = {slot: own for slot, own in reads.items() if own.keys() - {"sum"} and len(own) <= _MOST_READS}
    return _Rewriting(reads, _free_slot(nodes)).whole(root, list(rules)) if reads else root


def _is_plain_pool(node: Node) -> bool:
    """Tell whether the node surely gives a pool of numbers whose table is whole, so that no read of it can fail."""
    if type(node) is tree.Call and node.name == "repeat":
        node = node.arguments[1]
    is_dice = type(node) is tree.Dice and not (isinstance(node.sides, tree.FaceList) or node.counts_successes)
    return is_dice and not any(map(explodes, tree.walk(node)))


def _kind_of_read(node: Node) -> Hashable:
    """Return what tells a read with fixed arguments from others of the same pool, or None for any other node."""
    if type(node) is tree.Count and type(node.threshold) is tree.Constant:
        return node.operator, node.threshold.value
    if type(node) is tree.Call and node.name in ("highest", "lowest", "rank", "size"):
        amounts = [each.value if type(each) is tree.Constant else None for each in node.arguments[1:]]
        if all(type(amount) is int and amount > 0 for amount in amounts):
            return node.name, *amounts
    return None


def _written(read: Node) -> str:
    if isinstance(read, tree.Count):
        return f"count({_written(read.pool)}, {read.operator} {_written(tree.children(read)[1])})"
    if isinstance(read, tree.Call):
        return f"{read.name}({', '.join(map(_written, read.arguments))})"
    assert isinstance(read, tree.Name | tree.Constant)
    return read.name if isinstance(read, tree.Name) else str(read.value)


def _free_slot(nodes: list[Node]) -> int:
    slots = [0]
    for node in nodes:
        if isinstance(node, tree.Let | tree.Given):
            slots += [binding.slot for binding in node.bindings]
        elif isinstance(node, tree.RuleCall):
            slots += node.rule.parameters
        elif isinstance(node, tree.Each):
            slots.append(node.slot)
    return max(slots) + 1


class _Rewriting:
    def __init__(self, reads: dict[int, dict[Hashable, list[Node]]], free_slot: int) -> None:
        self._names: dict[Node, tree.Name] = {}
        self._following: dict[int, list[Binding]] = {}
        self._rules: dict[Rule, Rule] = {}
        for slot, own in reads.items():
            for same in own.values():
                first = same[0]
                value = tree.Unary(first.span, "+", first) if type(first) is tree.Name else first
                name = _written(first)  # for the error that names a call without an end
                self._following.setdefault(slot, []).append(Binding(name, free_slot, value))
                self._names |= {node: tree.Name(node.span, name, free_slot) for node in same}
                free_slot += 1

    def whole(self, root: Node, rules: list[Rule]) -> Node:
        self._rules = {rule: copy(rule) for rule in rules}
        for rule, own in self._rules.items():
            own.body = self._copied(rule.body)
        return self._copied(root)

    def _copied(self, node: Node) -> Node:
        own = self._copy(node)
        assert isinstance(own, Node)
        return own

    def _copy(self, part: object) -> object:
        if isinstance(part, Rule):
            return self._rules[part]
        if isinstance(part, tuple):
            items = list(map(self._copy, part))
            return part._make(items) if hasattr(part, "_make") else tuple(items)
        if not isinstance(part, Node | tree.FaceList):
            return part
        if not isinstance(part, tree.FaceList) and part in self._names:
            return self._names[part]
        if isinstance(part, tree.Let):
            bindings = [
                [it._replace(value=self._copied(it.value)), *self._following.get(it.slot, ())] for it in part.bindings
            ]
            return tree.Let(part.span, tuple(it for own in bindings for it in own), self._copied(part.body))
        fields: dict[str, object] = {name: self._copy(getattr(part, name)) for name in part.__match_args__}
        return replace(part, **fields)  # type: ignore[arg-type]  # each copy has its field's type
