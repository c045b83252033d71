"""What can be told about a tree without rolling it: which nodes are pools, and how names are used."""

from collections import Counter
from collections.abc import Iterable
from typing import assert_never

from dicewerk.core import tree
from dicewerk.core.kinds import Kind, Kinds
from dicewerk.core.tree import Node

_Input = tuple[Node, bool]  # a node below another, and whether its single dice matter
_NO_NAMES: frozenset[int] = frozenset()


class Analysis:
    """The facts about a whole tree and its rules. Names are given as the slots of their bindings."""

    def __init__(self, root: Node) -> None:
        self.free: dict[Node, frozenset[int]] = {}  # the names that each node reads from outside, also through rules
        self.as_pool: set[int] = set()  # the names whose dice matter, and not only their total
        self.wanted_as_pool: set[Node] = set()  # the nodes whose dice matter
        self.pool_rules: set[tree.Rule] = set()  # the rules whose results' dice matter
        # A read counts as several where it may be repeated, and where a choice or a condition depends on it.
        self.reads: Counter[int] = Counter()
        # Nodes that read fewer names than the one above them, and so give the same in many cases; with those names.
        self.reusable: dict[Node, tuple[int, ...]] = {}
        self._root = root
        self._found_kinds: Kinds | None = None
        self._last_new_slot = -1
        rules = list(dict.fromkeys([node.rule for node in tree.walk(root) if type(node) is tree.RuleCall]))
        while True:
            before = len(self.as_pool), len(self.pool_rules)
            self.reads.clear()
            self._visit(root, as_pool=False)
            for rule in rules:
                self._visit(rule.body, as_pool=rule in self.pool_rules)
            if not rules or before == (len(self.as_pool), len(self.pool_rules)):
                break
            rules.reverse()  # The need for dice travels down through results, and up through arguments.

    @property
    def _kinds(self) -> Kinds:
        if self._found_kinds is None:  # most texts never ask
            self._found_kinds = Kinds()
            self._found_kinds.follow_rules(tree.walk(self._root))
        return self._found_kinds

    def kind(self, node: Node) -> Kind:
        """Return whether a node of this tree gives a number or a pool."""
        return self._kinds.of(node)

    def new_number(self) -> int:
        """Return the slot of a new name for a number. It is negative, unlike those of the text."""
        self._last_new_slot -= 1
        self._kinds.declare(self._last_new_slot, "number")
        return self._last_new_slot

    def adopt(self, node: Node, original: Node) -> None:
        """Find the facts about a node that is evaluated in place of another."""
        reads, self.reads = self.reads, Counter()
        self._visit(node, as_pool=original in self.wanted_as_pool)
        self.reads = Counter({**self.reads, **reads})
        if original in self.reusable and not isinstance(node, tree.Name):
            self.reusable[node] = tuple(self.free[node])

    def _visit(self, node: Node, *, as_pool: bool) -> frozenset[int]:
        """Return the node's free names. `as_pool` says whether the node above it looks at single dice."""
        if as_pool:
            self.wanted_as_pool.add(node)
        if type(node) is tree.Constant:
            self.free[node] = _NO_NAMES
            return _NO_NAMES
        free: set[int] = set()
        children = tree.children(node)
        for child, wants_pool in self._inputs(node, children, as_pool=as_pool):
            free |= self._visit(child, as_pool=wants_pool)
        match node:
            case tree.Name(_, _, slot):
                free.add(slot)
                self.reads[slot] += 1
                if as_pool:
                    self.as_pool.add(slot)
            case tree.Let() | tree.Given():
                # Backwards, since what follows a name decides whether its dice matter.
                for _, slot, value in reversed(node.bindings):
                    free.discard(slot)
                    free |= self._visit(value, as_pool=slot in self.as_pool)
                if isinstance(node, tree.Given):
                    self._count_reads([*free, *self.free[node.condition]])
            case tree.Each() | tree.ChoiceOver():
                self._count_reads(self.free[node.body] if isinstance(node, tree.Each) else free)
                free.discard(node.slot)
            case tree.Choice():
                self._count_reads(free)
            case tree.Call() if node.name in ("repeat", "tries"):
                self._count_reads(self.free[node.arguments[-1]])
            case tree.RuleCall(_, rule):
                free.update(rule.captured)
                self._count_reads(rule.captured)
                if as_pool:
                    self.pool_rules.add(rule)
        for child in children:
            own = self.free[child]
            if not isinstance(child, tree.Name) and (not own or own < free):
                self.reusable[child] = tuple(own)
        self.free[node] = found = frozenset(free)
        return found

    def _count_reads(self, slots: Iterable[int]) -> None:
        for slot in slots:
            self.reads[slot] += 1

    def _inputs(self, node: Node, children: list[Node], *, as_pool: bool) -> list[_Input]:
        """Return the nodes below this one, but for the values of its bindings."""
        match node:
            case tree.Dice() | tree.Group() | tree.Unary() | tree.Arithmetic() | tree.Compare() | tree.Logic():
                return [(child, False) for child in children]
            case tree.Let(_, _, operand) | tree.Tagged(_, operand):
                return [(operand, as_pool)]
            case tree.Given(_, _, condition, body):
                return [(condition, False), (body, as_pool)]
            case tree.Call(_, _, arguments) if node.name == "pick":
                return [(each, as_pool and i > 0) for i, each in enumerate(arguments)]
            case tree.Call(_, function, arguments):
                return [(each, function.takes_at(i) in ("pool", "pool or number")) for i, each in enumerate(arguments)]
            case tree.RuleCall(_, rule, arguments):
                return [(each, slot in self.as_pool) for slot, each in zip(rule.parameters, arguments, strict=True)]
            case tree.If(_, branches, otherwise):
                parts = [part for condition, result in branches for part in ((condition, False), (result, as_pool))]
                return [*parts, (otherwise, as_pool)]
            case tree.Count(_, pool, _, threshold) | tree.Only(_, pool, _, threshold):
                return [(pool, True), *((part, False) for part in tree.nodes_of(threshold))]
            case tree.Choice(_, _, options):
                return [(option, as_pool) for option in options]
            case tree.Each() | tree.ChoiceOver():
                over = [(part, not isinstance(node.over, tree.Range)) for part in tree.nodes_of(node.over)]
                return [*over, (node.body, as_pool and isinstance(node, tree.ChoiceOver))]
            case tree.Deck() | tree.Power() | tree.MakeRecord() | tree.Field():
                return [(child, False) for child in children]
            case tree.Constant() | tree.Label() | tree.Name():
                return []
            case _:
                assert_never(node)
