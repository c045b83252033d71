"""The structure of a rule, by which an edited text is compared with its preset."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from dicewerk.core import tree
from dicewerk.core.faces import Faces
from dicewerk.core.tree import Node

WHOLE = ""  # stands for the result where that is no record


class Shapes:
    """Numbers the shapes of nodes, so that equal shapes get one number however they are spaced or spelt.

    A loose shape leaves out written numbers and the kind of each die, which a house rule may change.
    """

    def __init__(self, *, loose: bool) -> None:
        self._loose = loose
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[Node, int] = {}

    def of(self, root: Node) -> int:
        if root not in self._known:
            for node in reversed(list(tree.walk(root, into_rules=False))):
                below = [node.count] if self._loose and isinstance(node, tree.Dice) else tree.children(node)
                shape = self._own(node), tuple(self._known[child] for child in below)
                self._known[node] = self._numbers.setdefault(shape, len(self._numbers))
        return self._known[root]

    def all_in(self, root: Node) -> list[int]:
        return [self.of(node) for node in tree.walk(root)]

    def _own(self, node: Node) -> Hashable:
        own: Hashable = None
        match node:
            case tree.Name(name=name) | tree.Constant(parameter=str(name)):
                return name
            case tree.Constant():
                own = None if self._loose else node.value
            case tree.Dice() if not self._loose:
                own = node.sides.runs if isinstance(node.sides, Faces) else None, tuple(map(_modifier, node.modifiers))
            case tree.Arithmetic():
                own = tuple(symbol for symbol, _ in node.rest)
            case tree.Unary() | tree.Compare() | tree.Logic() | tree.Count() | tree.Only():
                own = node.operator
            case tree.Call() | tree.Field() | tree.Each():
                own = node.name
            case tree.Let() | tree.Given():
                own = tuple(binding.name for binding in node.bindings)
            case tree.Choice() | tree.ChoiceOver():
                own = node.aim
            case tree.Group():
                own = tuple(map(_modifier, node.modifiers))
            case tree.Label():
                own = node.text
            case tree.MakeRecord():
                own = node.names
            case tree.RuleCall():
                own = node.rule.name, node.rule.parameter_names
        return type(node).__name__, own


def _modifier(modifier: tree.Modifier) -> Hashable:
    kind = "cs" if isinstance(modifier, tree.Successes) else modifier.kind
    if isinstance(modifier, tree.Keep | tree.Clamp):
        return kind
    return kind, tuple(condition.operator for condition in modifier.conditions)


def endings(root: Node) -> dict[str, list[Node]]:
    """Return the nodes that can give the result in the end, for each field of a record or for the `WHOLE`."""
    bound = {binding.slot: binding.value for node in tree.walk(root) for binding in _bindings(node)}
    found: dict[str, list[Node]] = defaultdict(list)
    waiting: list[tuple[str, Node]] = [(WHOLE, root)]
    seen = set()
    while waiting:
        field, node = place = waiting.pop()
        if place in seen:
            continue
        seen.add(place)
        if isinstance(node, tree.MakeRecord):
            waiting += zip(node.names, node.values, strict=True)
        elif following := _handed_on(node, bound):
            waiting += [(field, each) for each in following]
        else:
            found[field].append(node)
    return found


def _handed_on(node: Node, bound: dict[int, Node]) -> list[Node]:
    match node:
        case tree.Let() | tree.Given() | tree.ChoiceOver():
            return [node.body]
        case tree.If():
            return [*(result for _, result in node.branches), node.otherwise]
        case tree.Choice():
            return list(node.options)
        case tree.Call(name="pick"):
            return list(node.arguments[1:])
        case tree.RuleCall():
            return [node.rule.body]
        case tree.Tagged():
            return [node.operand]
        case tree.Name() if node.slot in bound:
            return [bound[node.slot]]
    return []


def is_written_number(node: Node) -> bool:
    return tree.is_literal(node.operand if isinstance(node, tree.Unary) else node)


def terms(root: Node) -> dict[Hashable, Node]:
    """Return the terms that roll dice or draw cards, in the order written.

    A term is known by the `let` that it stands in, by the names that it uses, and by its place among the terms that
    share both. If their number changes, none of those is recognised.
    """
    homes: dict[Node, str] = {}
    for node in tree.walk(root):
        for binding in _bindings(node):
            homes |= dict.fromkeys(tree.walk(binding.value, into_rules=False), binding.name)
    found = [node for node in tree.walk(root) if _is_term(node)]
    keys = [(homes.get(node), frozenset(_names(node))) for node in found]
    alike: dict[Hashable, list[Node]] = defaultdict(list)
    for key, node in zip(keys, found, strict=True):
        alike[key].append(node)
    return {(key, alike[key].index(node), len(alike[key])): node for key, node in zip(keys, found, strict=True)}


def _is_term(node: Node) -> bool:
    return isinstance(node, tree.Dice) or (isinstance(node, tree.Call) and node.name == "draw")


def _bindings(node: Node) -> tuple[tree.Binding, ...]:
    return node.bindings if isinstance(node, tree.Let | tree.Given) else ()


def _names(root: Node) -> Iterator[str]:
    for node in tree.walk(root, into_rules=False):
        if isinstance(node, tree.Name):
            yield node.name
        elif isinstance(node, tree.Constant) and node.parameter:
            yield node.parameter
