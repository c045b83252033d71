"""Names what a rule reads of a pool that it rolls, right after the roll.

`let p = 5d6; if highest(p) > n then f(lowest(p)) else 0` becomes `let p = 5d6; let a = highest(p); let b = lowest(p);
if a > n then f(b) else 0`. The joint table of the new names is then found once, and not in each state.
"""

from collections.abc import Hashable

from dicewerk.core import tree
from dicewerk.core.tree import Binding, Node
from dicewerk.exact.rules.copying import Copying
from dicewerk.exact.tails.sharp_bounds import explodes

_MOST_READS = 4  # of one pool. More are better asked only where they are needed.


def with_early_reads(root: Node) -> Node:
    """Return a tree with the same odds. That of a text with choices stays, since rolls know these by their nodes."""
    nodes = list(tree.walk(root))
    rules = dict.fromkeys(node.rule for node in nodes if type(node) is tree.RuleCall)
    within = [node for rule in rules if rule.is_recursive for node in tree.walk(rule.body, into_rules=False)]
    pools = {it.slot for node in within if type(node) is tree.Let for it in node.bindings if _is_plain_pool(it.value)}
    pools.difference_update(*(rule.captured for rule in rules))
    if not pools or tree.has_choices(root):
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
    return _Rewriting(nodes, reads).whole() if reads else root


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


class _Rewriting(Copying):
    def __init__(self, nodes: list[Node], reads: dict[int, dict[Hashable, list[Node]]]) -> None:
        super().__init__(nodes)
        self._names: dict[Node, tree.Name] = {}
        self._following: dict[int, list[Binding]] = {}
        for pool, own in reads.items():
            for same in own.values():
                first, slot = same[0], self._new_slot()
                value = tree.Unary(first.span, "+", first) if type(first) is tree.Name else first
                name = _written(first)  # for the error that names a call without an end
                self._following.setdefault(pool, []).append(Binding(name, slot, value))
                self._names |= {node: tree.Name(node.span, name, slot) for node in same}

    def _copied(self, node: Node) -> Node:
        if type(node) is not tree.Let:
            return self._names.get(node) or super()._copied(node)
        bindings = [
            [it._replace(value=self._copied(it.value)), *self._following.get(it.slot, ())] for it in node.bindings
        ]
        return tree.Let(node.span, tuple(it for own in bindings for it in own), self._copied(node.body))
