"""A copy of a tree in which each call of a rule is a `let` of its arguments around the rule's body.

What is proved about a node has to hold each time that it is rolled. With a copy for each call, a proof can use what
that call hands over. Rules that call themselves stay as they are.
"""

from dataclasses import fields, replace
from itertools import count
from typing import Any  # noqa: TID251 (the copier walks the fields of any node)

from dicewerk.core import tree

_MOST_NODES = 5_000
_MOST_DEPTH = 150  # of nodes and their tuples, which keeps every walk over the copy within Python's stack


class _TooLargeError(Exception):
    pass


def written_out(root: tree.Node) -> tree.Node:
    """Return the copy, or the tree itself if it has no such call or the copy would be too large.

    A rule that stays does not follow the names to their new slots, so a copy that still has one is only for proofs.
    """
    calls = [node.rule for node in tree.walk(root) if isinstance(node, tree.RuleCall)]
    if all(rule.is_recursive for rule in calls):
        return root
    try:
        copy: tree.Node = _Copier().copy(root, None, 0)
    except _TooLargeError:
        return root
    return copy


class _Copier:
    def __init__(self) -> None:
        self._nodes = count()
        self._fresh_slots = count(-2, -1)

    def copy(self, part: Any, slots: dict[int, int] | None, depth: int) -> Any:
        """Copy any part of a node. `slots` has the new slots within a rule's body, and is None outside all rules."""
        if depth > _MOST_DEPTH:
            raise _TooLargeError
        if isinstance(part, tree.Binding):
            return tree.Binding(part.name, self._bind(part.slot, slots), self.copy(part.value, slots, depth + 1))
        if isinstance(part, tuple):
            items = [self.copy(item, slots, depth + 1) for item in part]
            return tuple(items) if type(part) is tuple else type(part)(*items)
        if not isinstance(part, tree.Node | tree.FaceList):
            return part
        if next(self._nodes) > _MOST_NODES:
            raise _TooLargeError
        if isinstance(part, tree.Name):
            return replace(part, slot=(slots or {}).get(part.slot, part.slot))
        if isinstance(part, tree.RuleCall) and not part.rule.is_recursive:
            return self._as_let(part, slots, depth + 1)
        changes: dict[str, Any] = {}
        for name in (field.name for field in fields(part) if field.name != "span"):
            old = getattr(part, name)
            changes[name] = self._bind(old, slots) if name == "slot" else self.copy(old, slots, depth + 1)
        return replace(part, **changes)

    def _as_let(self, call: tree.RuleCall, slots: dict[int, int] | None, depth: int) -> tree.Let:
        inner = dict(slots or {})
        bindings = tuple(
            tree.Binding(name, self._bind(slot, inner), self.copy(argument, slots, depth))
            for name, slot, argument in zip(
                call.rule.parameter_names, call.rule.parameters, call.arguments, strict=True
            )
        )
        return tree.Let(call.span, bindings, self.copy(call.rule.body, inner, depth))

    def _bind(self, slot: int, slots: dict[int, int] | None) -> int:
        if slots is None:
            return slot
        slots[slot] = next(self._fresh_slots)
        return slots[slot]
