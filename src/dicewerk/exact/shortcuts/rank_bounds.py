"""Turns bounds on the ranks of a named pool into counts, as in the question whether an array beats the standard one.

The third highest die is 13 or more just if three dice are. Among few dice, counts have fewer joint outcomes.
"""

from collections import Counter

from dicewerk.core import tree
from dicewerk.core.tree import Node
from dicewerk.exact.shortcuts.copies import copied
from dicewerk.exact.shortcuts.linear import whole_number

_LEAST_BOUNDS = 3  # two ranks have a closed form
_MOST_DICE = 12


def with_ranks_counted(root: Node) -> Node:
    """Rewrite a tree that has no rules, for each pool whose ranks are read only through several bounds."""
    if tree.Name not in tree.types_in(root):
        return root
    nodes = list(tree.walk(root))
    ranks = Counter(name.slot for node in nodes if (name := _ranked_name(node)))
    counts = {node: found for node in nodes if isinstance(node, tree.Compare) and (found := _as_count(node))}
    bounded = Counter(slot for slot, _ in counts.values())
    bindings = [binding for node in nodes if isinstance(node, tree.Let | tree.Given) for binding in node.bindings]
    pools = {slot for _, slot, value in bindings if bounded[slot] == ranks[slot] >= _LEAST_BOUNDS and _is_few(value)}
    chosen = {node: count for node, (slot, count) in counts.items() if slot in pools}
    if not chosen:
        return root
    return copied(root, lambda part: chosen.get(part) if isinstance(part, tree.Compare) else None)


def _is_few(pool: Node) -> bool:
    if isinstance(pool, tree.Call) and pool.name in ("highest", "lowest"):
        return _is_few(pool.arguments[0])
    if isinstance(pool, tree.Dice):
        is_sized = not any(isinstance(step, tree.Explode) and step.kind != "!!" for step in pool.modifiers)
    else:
        is_sized = isinstance(pool, tree.Call) and pool.name in ("repeat", "draw")
    return is_sized and 0 < (whole_number(tree.children(pool)[0]) or 0) <= _MOST_DICE


def _ranked_name(node: Node) -> tree.Name | None:
    is_rank = isinstance(node, tree.Call) and node.name == "rank"
    return name if is_rank and isinstance(name := tree.children(node)[0], tree.Name) else None


def _as_count(node: tree.Compare) -> tuple[int, Node] | None:
    """Return the slot of the pool, and the same comparison by a count."""
    name, bound = _ranked_name(node.left), whole_number(node.right)
    places = [whole_number(place) for place in tree.children(node.left)[1:]] if name else []
    # A place past the end gives 0, which passes no positive bound, just as too few dice do not.
    if not (name and len(places) == 1 and (place := places[0] or 0) > 0 and bound and bound > 0):
        return None
    if node.operator in ("==", "!="):
        return None
    passing = tree.Count(node.left.span, name, ">=" if node.operator in (">=", "<") else ">", node.right)
    enough = tree.Constant(node.right.span, place)
    return name.slot, tree.Compare(node.span, ">=" if node.operator in (">=", ">") else "<", passing, enough)
