"""Copies of trees in which some parts are replaced."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from itertools import count

from dicewerk.core import tree
from dicewerk.core.tree import Node

_KEPT = ("span", "function")  # the fields of nodes that hold no nodes, though they may be tuples


def copied(root: Node, instead: Callable[[object], object | None] = lambda _: None) -> Node:
    """Copy a tree in the order written. Where `instead` returns something for a node or a binding, that is taken."""

    def copy(part: object) -> object:
        if (other := instead(part)) is not None:
            return other
        if isinstance(part, tuple):
            return tuple.__new__(type(part), [copy(each) for each in part])  # which keeps a named tuple's class
        if type(part).__module__ == tree.__name__ and is_dataclass(part) and not isinstance(part, type):
            names = [field.name for field in fields(part) if field.name not in _KEPT]
            return replace(part, **{name: copy(getattr(part, name)) for name in names})
        return part

    found = copy(root)
    assert isinstance(found, Node)
    return found


def without_aliases(root: Node) -> Node:
    """Copy a tree that has no rules or choices, and write out each name that stands for a constant or another name.

    The other names get new slots, which rise as the parser's do: a name comes after all that its value holds.
    """
    meant: dict[int, tree.Name | tree.Constant] = {}
    slots = count()

    def renamed(node: Node, name: str, slot: int) -> int:
        meant[slot] = new = tree.Name(node.span, name, next(slots))
        return new.slot

    def instead(part: object) -> Node | None:
        if isinstance(part, tree.Name):
            return replace(meant[part.slot], span=part.span)
        if isinstance(part, tree.Each):
            return copied_each(part)
        return copied_chain(part) if isinstance(part, tree.Let | tree.Given) else None

    def copied_each(node: tree.Each) -> Node:
        parts = [copied(part, instead) for part in tree.nodes_of(node.over)]
        over = tree.Range(*parts) if isinstance(node.over, tree.Range) else parts[0]
        return replace(node, over=over, slot=renamed(node, node.name, node.slot), body=copied(node.body, instead))

    def copied_chain(node: tree.Let | tree.Given) -> Node:
        bindings = []
        for name, slot, written in node.bindings:
            value = copied(written, instead)
            if isinstance(node, tree.Let) and isinstance(value, tree.Name | tree.Constant):
                meant[slot] = value
            else:
                bindings.append(tree.Binding(name, renamed(node, name, slot), value))
        body = copied(node.body, instead)
        if isinstance(node, tree.Given):
            return tree.Given(node.span, tuple(bindings), copied(node.condition, instead), body)
        # An error in the result is shown at the whole chain, and one in its last part at that part. Both places stay.
        return tree.Let(node.span, tuple(bindings), body) if bindings else tree.Tagged(node.span, body, "")

    return copied(root, instead)
