"""Lets a rule roll the dice that all its calls pass to it, so that a state holds their number and not their faces.

`let f(p) = if count(p, 6) then f((size(p) - 1)d6) else 0; f(8d6)` becomes
`let f(n) = let p = (n)d6; if count(p, 6) then f(size((size(p) - 1)d6)) else 0; f(size(8d6))`.
The dice stay in each call, within `size`, so an error in their number keeps its place. Of `pool(highest(p), 4d6)`, the
part that is kept is passed beside that number.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple, TypeGuard

from dicewerk.core import tree
from dicewerk.core.analysis import Analysis
from dicewerk.core.faces import Faces
from dicewerk.core.functions import FUNCTIONS, Counting
from dicewerk.core.tree import Binding, Dice, Node, Rule
from dicewerk.errors import Span
from dicewerk.exact.revealing.reading import only_reads
from dicewerk.exact.rules.copying import Copying

_FEW_DICE = 2  # are listed at less cost beside kept ones


@dataclass(eq=False)
class RollingRule(Rule):
    """A rule whose parameters are not those of the text. The new ones have no name, unless it says what they hold."""

    written_parameters: tuple[int, ...] = ()


class _Argument(NamedTuple):
    new: Dice
    kept: tuple[Node, ...]
    span: Span


class _Late(NamedTuple):
    """The parameters that stand for one whose dice the rule rolls."""

    kinds: dict[Hashable, Dice]  # each with its first term
    size_slot: int
    kind_slot: int | None  # if there are several kinds
    kept_slot: int | None  # if any call passes further dice
    span: Span


def with_late_rolls(root: Node) -> Node:
    """Return a tree with the same odds. That of a text with choices stays, since rolls know these by their nodes."""
    nodes = list(tree.walk(root))
    given: dict[tuple[Rule, int], list[_Argument | None]] = {}
    for node in nodes:
        if type(node) is tree.RuleCall:
            for slot, argument in zip(node.rule.parameters, node.arguments, strict=True):
                given.setdefault((node.rule, slot), []).append(_parted(argument))
    if not any(map(all, given.values())) or tree.has_choices(root):
        return root
    as_pool = Analysis(root).as_pool
    rolled = {
        slot: arguments
        for (rule, slot), own in given.items()
        if slot in as_pool
        and len(arguments := list(filter(None, own))) == len(own)
        and _saves_states(rule, arguments)
        and not _is_better_revealed(rule, len(as_pool.intersection(rule.parameters + rule.captured)))
    }
    return _Rewriting(nodes, rolled).whole() if rolled else root


def _parted(node: Node) -> _Argument | None:
    """Part an argument into new dice and what is kept, or return None if it has no dice that can wait."""
    parts = node.arguments if type(node) is tree.Call and node.name == "pool" else (node,)
    new = next(filter(_can_wait, reversed(parts)), None)
    return new and _Argument(new, tuple(part for part in parts if part is not new), node.span)


def _saves_states(rule: Rule, arguments: list[_Argument]) -> bool:
    """Tell whether what is kept is much less than the whole pool."""
    for new, kept, _ in arguments:
        keeps_all = any(type(part) is tree.Name and part.slot in rule.parameters for part in kept)
        if keeps_all or (kept and type(new.count) is tree.Constant and new.count.value <= _FEW_DICE):
            return False
    return True


def _is_better_revealed(rule: Rule, pools: int) -> bool:
    """Tell whether the rule only reads its pools, and in a way that one joint table of all reads would not serve."""
    return only_reads(rule.body) and (pools > 1 or tree.RuleCall in tree.types_in(rule.body))


def _can_wait(node: Node) -> TypeGuard[Dice]:
    """Tell whether the node is a pool of dice of which all but their number is written out."""
    if type(node) is not Dice or node.counts_successes:
        return False
    return all(isinstance(part, tree.Constant | tree.Label) for part in tree.children(node)[1:])


def _kind_of(dice: Dice) -> Hashable:
    def written(part: object) -> Hashable:
        if isinstance(part, tree.Constant | tree.Label):
            return part.value if isinstance(part, tree.Constant) else part.text
        if isinstance(part, Faces):
            return part.runs, part.sides
        if isinstance(part, tree.FaceList):
            return written(part.entries)
        return (type(part), *map(written, part)) if isinstance(part, tuple) else part

    return written((dice.sides, dice.modifiers))


def _call(name: str, span: Span, *arguments: Node) -> Node:
    function = FUNCTIONS[name]
    assert not isinstance(function, Counting)
    return tree.Call(span, function, arguments)


class _Rewriting(Copying):
    def __init__(self, nodes: list[Node], rolled: dict[int, list[_Argument]]) -> None:
        super().__init__(nodes)
        self._late = {slot: self._late_of(arguments) for slot, arguments in rolled.items()}
        for rule in self._rules:
            if not rolled.keys().isdisjoint(rule.parameters):
                self._rules[rule] = self._rolling(rule)

    def whole(self) -> Node:
        root = super().whole()
        for rule, own in self._rules.items():
            bindings = tuple(
                Binding(name, slot, self._pool_of(self._late[slot]))
                for slot, name in zip(rule.parameters, rule.parameter_names, strict=True)
                if slot in self._late
            )
            if bindings and type(own.body) is tree.Let:
                own.body = tree.Let(own.body.span, bindings + own.body.bindings, own.body.body)
            elif bindings:
                own.body = tree.Let(own.body.span, bindings, own.body)
        return root

    def _late_of(self, arguments: list[_Argument]) -> _Late:
        kinds: dict[Hashable, Dice] = {}
        for argument in arguments:
            kinds.setdefault(_kind_of(argument.new), argument.new)
        keeping = [argument for argument in arguments if argument.kept]
        kind_slot, kept_slot = self._new_slot() if len(kinds) > 1 else None, self._new_slot() if keeping else None
        return _Late(kinds, self._new_slot(), kind_slot, kept_slot, (keeping or arguments)[0].span)

    def _rolling(self, rule: Rule) -> RollingRule:
        names: dict[int, str] = {}
        for slot, name in zip(rule.parameters, rule.parameter_names, strict=True):
            if late := self._late.get(slot):
                is_whole = late.kept_slot is None and not any(dice.modifiers for dice in late.kinds.values())
                names[late.size_slot] = f"size({name})" if is_whole else ""
                names |= {further: "" for further in (late.kind_slot, late.kept_slot) if further is not None}
            else:
                names[slot] = name
        own = tuple(names.values()), tuple(names)
        return RollingRule(rule.span, rule.name, *own, rule.captured, rule.is_recursive, rule.parameters)

    def _pool_of(self, late: _Late) -> Node:
        terms = [
            self._copied(Dice(dice.span, tree.Name(dice.count.span, "", late.size_slot), dice.sides, dice.modifiers))
            for dice in late.kinds.values()
        ]
        span, pool = late.span, terms[0]
        if late.kind_slot is not None:
            pool = _call("pick", span, tree.Name(span, "", late.kind_slot), *terms)
        return pool if late.kept_slot is None else _call("pool", span, tree.Name(span, "", late.kept_slot), pool)

    def _copied(self, node: Node) -> Node:
        if type(node) is not tree.RuleCall:
            return super()._copied(node)
        arguments: list[Node] = []
        for slot, argument in zip(node.rule.parameters, node.arguments, strict=True):
            arguments += self._passed(argument, self._late[slot]) if slot in self._late else [self._copied(argument)]
        return tree.RuleCall(node.span, self._rules[node.rule], tuple(arguments))

    def _passed(self, node: Node, late: _Late) -> list[Node]:
        argument = _parted(node)
        assert argument
        new, kept, span = argument
        passed = [_call("size", new.span, self._copied(Dice(new.span, new.count, new.sides, ())))]
        if late.kind_slot is not None:
            passed.append(tree.Constant(span, list(late.kinds).index(_kind_of(new)) + 1))
        if late.kept_slot is not None:
            nothing = Dice(span, tree.Constant(span, 0), new.sides, ())
            passed.append(_call("pool", span, *map(self._copied, kept or [nothing])))
        return passed
