"""Copies a tree with its rules, so that a subclass can change some parts on the way."""

from copy import copy
from dataclasses import replace

from dicewerk.core import tree
from dicewerk.core.tree import Node, Rule


class Copying:
    """Makes one copy of a tree, given as the list of all its nodes."""

    def __init__(self, nodes: list[Node]) -> None:
        self._root = nodes[0]
        self._rules = {node.rule: copy(node.rule) for node in nodes if type(node) is tree.RuleCall}
        self._last_slot = max(slot for node in nodes for slot in (0, *_slots_of(node)))

    def whole(self) -> Node:
        for rule, own in self._rules.items():
            own.body = self._copied(rule.body)
        return self._copied(self._root)

    def _new_slot(self) -> int:
        self._last_slot += 1
        return self._last_slot

    def _copied(self, node: Node) -> Node:
        """Return the copy of a node. This is what a subclass overrides."""
        own = self._with_copied_fields(node)
        assert isinstance(own, Node)
        return own

    def _with_copied_fields(self, part: Node | tree.FaceList) -> Node | tree.FaceList:
        fields: dict[str, object] = {name: self._field(getattr(part, name)) for name in part.__match_args__}
        return replace(part, **fields)  # type: ignore[arg-type]  # each copy has its field's type

    def _field(self, part: object) -> object:
        if isinstance(part, Rule):
            return self._rules[part]
        if isinstance(part, tuple):
            items = list(map(self._field, part))
            return part._make(items) if hasattr(part, "_make") else tuple(items)
        if isinstance(part, tree.FaceList):
            return self._with_copied_fields(part)
        return self._copied(part) if isinstance(part, Node) else part


def _slots_of(node: Node) -> list[int]:
    if isinstance(node, tree.Let | tree.Given):
        return [binding.slot for binding in node.bindings]
    if isinstance(node, tree.RuleCall):
        return list(node.rule.parameters)
    return [node.slot] if isinstance(node, tree.Each | tree.ChoiceOver) else []
