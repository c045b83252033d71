"""Writes out the names that stand for the sets of a pool or for a count in it, where the pool is then asked less.

With `let s = sets(p); highest(s)`, all patterns of sets would be listed, and with `let a = count(p, 6)` and
`let b = count(p, 1); a > b` all pairs of counts. A named pool gives the same answer each time, so no odds change.
"""

from collections import Counter
from dataclasses import replace

from dicewerk.core import tree
from dicewerk.core.tree import Node
from dicewerk.exact.pools.functions import sets_argument
from dicewerk.exact.shortcuts.copies import copied
from dicewerk.exact.shortcuts.linear import whole_number
from dicewerk.exact.shortcuts.net_counts import count_in, net_forms

MOST_DICE_WITH_LISTED_SETS = 15


def with_pool_names_written_out(root: Node) -> Node:
    """Rewrite a tree that has no rules."""
    if tree.Name not in tree.types_in(root):
        return root
    nodes = list(tree.walk(root))
    bound = {b.slot: b for node in nodes if isinstance(node, tree.Let | tree.Given) for b in node.bindings}
    sets, counts = _names_of_sets(nodes, bound), _names_of_counts(nodes, bound)
    if counts:
        forms = net_forms(list(tree.walk(_written_out(root, counts, {}))))
        netted = {net.slot for nets, _ in forms.values() for net in nets}
        counts = {slot: value for slot, value in counts.items() if (found := count_in(value)) and found[0] in netted}
    return _written_out(root, counts, sets) if counts or sets else root


def _source(node: Node, bound: dict[int, tree.Binding]) -> Node:
    while isinstance(node := tree.untagged(node), tree.Name) and node.slot in bound:
        node = bound[node.slot].value
    return node


def _is_pool(node: Node) -> bool:
    if isinstance(node, tree.Dice):
        return not node.counts_successes
    return isinstance(node, tree.Call) and node.name in ("pool", "draw", "repeat")


def _names_of_sets(nodes: list[Node], bound: dict[int, tree.Binding]) -> dict[int, tree.Call]:
    """Find the names for the sets of a large pool, of which only the outer ones or their number are read."""
    found = {}
    for _, slot, value in bound.values():
        if (pool := sets_argument(value)) and _is_pool(source := _source(pool, bound)):
            assert isinstance(value, tree.Call)
            size = whole_number(tree.children(source)[0])
            if size and size > MOST_DICE_WITH_LISTED_SETS:
                found[slot] = value
    if not found:
        return found
    other_reads = Counter(node.slot for node in nodes if isinstance(node, tree.Name))
    for node in nodes:
        is_count = isinstance(node, tree.Count) and not isinstance(node.threshold, tree.FaceList)
        is_asking = is_count or (isinstance(node, tree.Call) and node.name in ("highest", "lowest", "size"))
        if is_asking and isinstance(name := tree.children(node)[0], tree.Name):
            other_reads[name.slot] -= 1
    return {slot: value for slot, value in found.items() if not other_reads[slot]}


def _names_of_counts(nodes: list[Node], bound: dict[int, tree.Binding]) -> dict[int, Node]:
    """Find the names for counts that cannot fail, since an error must not depend on whether the name is read."""
    has_labels = any(isinstance(node, tree.Label) for node in nodes)
    found = {}
    for _, slot, value in bound.values():
        count = count_in(value)
        if count and not (has_labels and count[1].needs_order) and _is_pool(_source(tree.children(value)[0], bound)):
            found[slot] = value
    return found


def _written_out(root: Node, counts: dict[int, Node], sets: dict[int, tree.Call]) -> Node:
    """A name of sets becomes a name of their pool. A name of a count stays behind as a 0 that nothing reads."""

    def instead(part: object) -> object | None:
        if isinstance(part, tree.Name) and part.slot in counts:
            return replace(copied(counts[part.slot]), span=part.span)
        if isinstance(part, tree.Name) and part.slot in sets:
            return replace(sets[part.slot], span=part.span, arguments=(part,))
        if isinstance(part, tree.Binding) and part.slot in counts:
            return part._replace(value=tree.Constant(part.value.span, 0))
        if isinstance(part, tree.Binding) and part.slot in sets:
            return part._replace(value=copied(tree.children(part.value)[0], instead))
        return None

    return copied(root, instead)
