"""The immutable tree that a text becomes. Nodes compare by identity: two `d6` in a text are two different dice.

Sums, `let` and `else if` are flat lists, so that long ones do not become deep trees.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, TypeGuard, assert_never, final

from dicewerk.core.faces import Faces
from dicewerk.core.frozen import Frozen
from dicewerk.core.functions import Function
from dicewerk.errors import Span
from dicewerk.values import Comparison, Number

ArithmeticOperator = Literal["+", "-", "*", "/", "//", "%"]
UnaryOperator = Literal["+", "-", "not"]
LogicOperator = Literal["and", "or"]
KeepKind = Literal["kh", "kl", "dh", "dl"]
ExplodeKind = Literal["!", "!!", "!p"]
RerollKind = Literal["ro", "rr"]
ClampKind = Literal["min", "max"]
Aim = Literal["best", "least"]


class _Written(Frozen):
    span: Span


class Condition(NamedTuple):
    operator: Comparison  # never "!=" in a modifier
    amount: Node | None  # None: the die's highest face


class Keep(NamedTuple):
    kind: KeepKind
    amount: Node


class Explode(NamedTuple):
    kind: ExplodeKind
    conditions: tuple[Condition, ...]


class Reroll(NamedTuple):
    kind: RerollKind
    conditions: tuple[Condition, ...]


class Clamp(NamedTuple):
    kind: ClampKind
    amount: Node


class Successes(NamedTuple):
    """The modifier `cs`, which is always the last one."""

    success: Condition
    failure: Condition | None

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return (self.success, self.failure) if self.failure else (self.success,)


Modifier = Keep | Explode | Reroll | Clamp | Successes


@final
class Constant(_Written):
    value: Number
    parameter: str | None = None  # the name that this value was filled in for


@final
class Label(_Written):
    text: str


@final
class Name(_Written):
    name: str
    slot: int  # the slot of its binding


@final
class FaceEntry(NamedTuple):
    """One entry of a list of faces: `3`, `"hit"`, `(x)`, `2..5`, and any of them with a weight, as in `2..5:2`."""

    first: Node
    last: Node | None  # the end of a range
    weight: Node | None  # None stands for 1


class FaceList(_Written):
    """Faces with weights, labels or expressions. A plain list of whole numbers is held as `Faces` in a die."""

    entries: tuple[FaceEntry, ...]

    @property
    def parts(self) -> list[Node]:
        """Return its faces and weights, in the order in which they are written and rolled."""
        return [part for entry in self.entries for part in entry if part is not None]


@final
class Dice(_Written):
    count: Node
    sides: Node | Faces | FaceList
    modifiers: tuple[Modifier, ...]

    @property
    def counts_successes(self) -> bool:
        """Tell whether the term ends in `cs`, and so gives a number and no pool."""
        return bool(self.modifiers) and isinstance(self.modifiers[-1], Successes)


@final
class Group(_Written):
    items: tuple[Node, ...]
    modifiers: tuple[Keep, ...]


@final
class Tagged(_Written):
    operand: Node
    tag: str


@final
class Unary(_Written):
    operator: UnaryOperator
    operand: Node


@final
class Arithmetic(_Written):
    """Operators of one rank, from left to right: either `+` and `-`, or `*`, `/`, `//` and `%`."""

    first: Node
    rest: tuple[tuple[ArithmeticOperator, Node], ...]

    @property
    def is_sum(self) -> bool:
        return self.rest[0][0] in "+-"


@final
class Compare(_Written):
    operator: Comparison
    left: Node
    right: Node


@final
class Logic(_Written):
    operator: LogicOperator
    operands: tuple[Node, ...]


@final
class If(_Written):
    branches: tuple[tuple[Node, Node], ...]  # condition and result
    otherwise: Node


class Binding(NamedTuple):
    name: str
    slot: int  # unique in the tree, so that engines need not care which `let` hides which
    value: Node


@final
class Let(_Written):
    bindings: tuple[Binding, ...]
    body: Node


@final
class Call(_Written):
    """Any function but `count`. Arguments that were left out are filled in with their defaults."""

    function: Function
    arguments: tuple[Node, ...]

    @property
    def name(self) -> str:
        return self.function.name


@final
class Count(_Written):
    pool: Node
    operator: Comparison
    threshold: Node | FaceList  # with a list, the operator is `==` for any of them, or `!=` for none


class Only(_Written):
    """The pool of the dice that `Count` would count."""

    pool: Node
    operator: Comparison
    threshold: Node | FaceList


class Deck(_Written):
    cards: FaceList


class Power(_Written):
    base: Node
    exponent: Node


class Range(NamedTuple):
    first: Node
    last: Node


class Subsets(NamedTuple):
    pool: Node


class Each(_Written):
    name: str
    slot: int
    over: Node | Range
    body: Node


class Choice(_Written):
    """`best(a, b)` or `least(a, b)`."""

    aim: Aim
    options: tuple[Node, ...]


class ChoiceOver(_Written):
    """`best(x in …: body)`, which has one option for each value of the name."""

    aim: Aim
    name: str
    slot: int
    over: Node | Range | Subsets
    body: Node


class MakeRecord(_Written):
    names: tuple[str, ...]
    values: tuple[Node, ...]


class Field(_Written):
    record: Node
    name: str


class Given(_Written):
    """A chain of `let` that is rolled again until its condition holds. The condition comes before the body."""

    bindings: tuple[Binding, ...]
    condition: Node
    body: Node


@dataclass(eq=False)
class Rule:
    """A rule stands beside the tree, and is reached through its calls. It is complete once the text is parsed.

    A rule is no value, so a call can simply hand over the outer names that the rule reads. `parameters` and `captured`
    are therefore all that its body needs.
    """

    span: Span
    name: str
    parameter_names: tuple[str, ...]
    parameters: tuple[int, ...]  # their slots
    body: Node = field(init=False, repr=False)
    captured: tuple[int, ...] = ()  # the slots of the outer names that it reads, also through other rules
    is_recursive: bool = False  # whether a call of it may lead to another


class RuleCall(_Written):
    rule: Rule
    arguments: tuple[Node, ...]


Node = (
    Constant | Label | Name | Dice | Group | Tagged | Unary | Arithmetic | Compare | Logic | If | Let | Call | Count
    | Only | Deck | Power | Each | Choice | ChoiceOver | MakeRecord | Field | Given | RuleCall
)  # fmt: skip


def amounts_of(modifier: Modifier) -> list[Node]:
    """Return the numbers of a modifier, in the order in which they are rolled."""
    match modifier:
        case Keep() | Clamp():
            return [modifier.amount]
        case Explode() | Reroll() | Successes():
            return [condition.amount for condition in modifier.conditions if condition.amount]
        case _:
            assert_never(modifier)


def nodes_of(part: Node | FaceList | Range | Subsets) -> list[Node]:
    """Return the nodes that a part of a node consists of."""
    if isinstance(part, FaceList):
        return part.parts
    return list(part) if isinstance(part, Range | Subsets) else [part]


def children(node: Node) -> list[Node]:
    """Return the nodes directly below this one, in the order written. The body of a called rule is not among them."""
    match node:
        case Constant() | Label() | Name():
            return []
        case Dice():
            found = [node.count] if isinstance(node.sides, Faces) else [node.count, *nodes_of(node.sides)]
            for modifier in node.modifiers:
                found += amounts_of(modifier)
            return found
        case Arithmetic():
            return [node.first] + [operand for _, operand in node.rest]
        case Call() | RuleCall():
            return list(node.arguments)
        case Group(_, items, keeps):
            return [*items, *(keep.amount for keep in keeps)]
        case Tagged(_, operand) | Unary(_, _, operand) | Field(_, operand):
            return [operand]
        case Compare(_, _, left, right) | Power(_, left, right):
            return [left, right]
        case Count(_, pool, _, threshold) | Only(_, pool, _, threshold):
            return [pool, *nodes_of(threshold)]
        case Deck(_, cards):
            return cards.parts
        case Each() | ChoiceOver():
            return [*nodes_of(node.over), node.body]
        case Given(_, bindings, condition, body):
            return [*(binding.value for binding in bindings), body, condition]
        case Logic(_, _, operands) | Choice(_, _, operands) | MakeRecord(_, _, operands):
            return list(operands)
        case If(_, branches, otherwise):
            return [*(part for branch in branches for part in branch), otherwise]
        case Let(_, bindings, body):
            return [*(binding.value for binding in bindings), body]
        case _:
            assert_never(node)


def walk(root: Node, *, into_rules: bool = True) -> Iterator[Node]:
    """Yield every node, each before those below it, in the order written. A rule's body follows its first call."""
    nodes, types = _own_nodes(root)
    return _walked(root, into_rules=True) if into_rules and RuleCall in types else iter(nodes)


def types_in(root: Node) -> frozenset[type[Node]]:
    """Return the types of all nodes, also of those in rules. With them, a search that would find nothing is spared."""
    _, types = _own_nodes(root)
    return frozenset(map(type, walk(root))) if RuleCall in types else types


def has_choices(root: Node) -> bool:
    return not types_in(root).isdisjoint((Choice, ChoiceOver))


@lru_cache(maxsize=256)
def _own_nodes(root: Node) -> tuple[tuple[Node, ...], frozenset[type[Node]]]:
    """Many passes go over one tree. The bodies of rules are left out, since they change while a text is parsed."""
    nodes = tuple(_walked(root, into_rules=False))
    return nodes, frozenset(map(type, nodes))


def _walked(root: Node, *, into_rules: bool) -> Iterator[Node]:
    waiting, rules = [root], set[Rule]()
    while waiting:
        node = waiting.pop()
        yield node
        if type(node) is Constant:
            continue
        if into_rules and type(node) is RuleCall and node.rule not in rules:
            rules.add(node.rule)
            waiting.append(node.rule.body)
        waiting += reversed(children(node))


def is_literal(node: Node) -> TypeGuard[Constant]:
    """Tell whether the node is a number that is written out, and not filled in for a parameter."""
    return isinstance(node, Constant) and node.parameter is None


def untagged(node: Node) -> Node:
    while isinstance(node, Tagged):
        node = node.operand
    return node
