"""Where a text has rules, choices and `tries`, and which of its parts can come back to themselves."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import TypeGuard

from dicewerk.core import tree
from dicewerk.core.tree import Node, Rule
from dicewerk.exact.rules.copying import Copying
from dicewerk.exact.rules.graph import parts_of
from dicewerk.exact.tails.sharp_bounds import explodes
from dicewerk.values import magnitude

Family = frozenset[Rule]  # rules that can all call each other


def is_tries(node: Node) -> TypeGuard[tree.Call]:
    return type(node) is tree.Call and node.name == "tries"


def is_play(node: Node) -> bool:
    """Tell whether the node is a call of a rule, a choice or `tries`."""
    return isinstance(node, tree.RuleCall | tree.Choice | tree.ChoiceOver) or is_tries(node)


class Layout:
    """What the tree alone tells about a game."""

    def __init__(self, root: Node) -> None:
        nodes = list(tree.walk(root))
        rules = dict.fromkeys(node.rule for node in nodes if isinstance(node, tree.RuleCall))
        self.rule_of: dict[Node, Rule] = {rule.body: rule for rule in rules}
        self.has_choices = tree.has_choices(root)
        self.playing = _holding(is_play, nodes)
        self.exploding = _holding(explodes, nodes)
        self.family: dict[Node, Family] = {}  # for each node with a call that may lead back to the node's own rule
        own = {rule: list(tree.walk(rule.body, into_rules=False)) for rule in rules}
        called = {rule: [node.rule for node in own[rule] if isinstance(node, tree.RuleCall)] for rule in rules}
        for family in map(frozenset, parts_of(called)):
            within = [node for rule in family for node in own[rule]]
            calls = {node for node in within if isinstance(node, tree.RuleCall) and node.rule in family}
            self.family |= dict.fromkeys(_holding(calls.__contains__, within), family)
        numbers = [magnitude(node.value) for node in nodes if isinstance(node, tree.Constant)]
        self.largest_number = int(max(numbers, default=0))
        self.slot_names = {
            slot: name for rule in rules for slot, name in zip(rule.parameters, rule.parameter_names, strict=True)
        }
        for node in nodes:
            if isinstance(node, tree.Let | tree.Given):
                self.slot_names |= {binding.slot: binding.name for binding in node.bindings}
            elif isinstance(node, tree.Each | tree.ChoiceOver):
                self.slot_names[node.slot] = node.name


def last_parts(root: Node) -> list[Node]:
    """Return the nodes that may give the whole result of this one, through branches, choices and calls."""
    found: list[Node] = []
    seen, waiting = {root}, [root]
    while waiting:
        match node := waiting.pop():
            case tree.If():
                following = [*(result for _, result in node.branches), node.otherwise]
            case tree.Let() | tree.Given() | tree.ChoiceOver():
                following = [node.body]
            case tree.RuleCall():
                following = [node.rule.body]
            case tree.Choice() | tree.Tagged():
                following = tree.children(node)
            case tree.Call() if node.name == "pick":
                following = list(node.arguments[1:])
            case _:
                found.append(node)
                continue
        waiting += [part for part in following if part not in seen]
        seen.update(following)
    return found


def calls_in_place(root: Node) -> tuple[Node, dict[Node, Node]]:
    """Turn `let a = f(); a + 1` into `f() + 1`, whose mean can be proved, where the name is read only there.

    Also return the copy of each choice, if the tree had to be copied.
    """
    nodes = list(tree.walk(root))
    chains = [node for node in nodes if type(node) is tree.Let and any(is_play(it.value) for it in node.bindings)]
    if not chains:
        return root, {}
    reads = Counter(node.slot for node in nodes if type(node) is tree.Name)
    # Within a rule, only a call that may come back gains by it.
    inner = {chain for chain in chains if chain is not root and _in_place(chain, reads, _may_come_back) is not chain}
    choices: dict[Node, Node] = {}
    if inner:
        rewriting = _Rewriting(nodes, inner, reads)
        root, choices = rewriting.whole(), rewriting.choices
    return _in_place(root, reads, is_play), choices


def _may_come_back(node: Node) -> bool:
    return type(node) is tree.RuleCall and node.rule.is_recursive


def _in_place(chain: Node, reads: Counter[int], is_wanted: Callable[[Node], bool]) -> Node:
    """Move the wanted values of a chain to the one place that reads them, if every roll gets to that place."""
    if type(chain) is not tree.Let:
        return chain
    movable = {slot: value for _, slot, value in chain.bindings if reads[slot] == 1 and is_wanted(value)}
    moved: set[int] = set()

    def filled(node: Node) -> Node:
        if isinstance(node, tree.Name) and node.slot in movable:
            moved.add(node.slot)
            return movable[node.slot]
        if isinstance(node, tree.Arithmetic):
            rest = tuple((symbol, filled(operand)) for symbol, operand in node.rest)
            return tree.Arithmetic(node.span, filled(node.first), rest)
        if isinstance(node, tree.Unary):
            return tree.Unary(node.span, node.operator, filled(node.operand))
        return node

    body = filled(chain.body)
    if not moved:
        return chain
    kept = tuple(binding for binding in chain.bindings if binding.slot not in moved)
    if kept:
        return tree.Let(chain.span, kept, body)
    # An option of a choice is shown by its span.
    return replace(body, span=chain.span) if isinstance(body, tree.Arithmetic | tree.Unary | tree.RuleCall) else body


class _Rewriting(Copying):
    def __init__(self, nodes: list[Node], chains: set[tree.Let], reads: Counter[int]) -> None:
        super().__init__(nodes)
        self._chains = chains
        self._reads = reads
        self.choices: dict[Node, Node] = {}

    def _copied(self, node: Node) -> Node:
        own = super()._copied(node)
        if isinstance(node, tree.Choice | tree.ChoiceOver):
            self.choices[node] = own
        return _in_place(own, self._reads, _may_come_back) if node in self._chains else own


def _holding(applies: Callable[[Node], bool], nodes: list[Node]) -> set[Node]:
    """Return the nodes that the test applies to, and those above them. Each node must come before its children."""
    found: set[Node] = set()
    for node in reversed(nodes):
        if applies(node) or not found.isdisjoint(tree.children(node)):
            found.add(node)
    return found
