"""Which pools a text reads only at their ends, and smaller pools that have the same ends.

`highest(pool(d4!, d6!), 2)` cannot tell a third 4 from a tenth, so all longer chains of explosions are one case.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, assert_never

from dicewerk.core import tree
from dicewerk.core.bounds import constant_of
from dicewerk.core.tree import Node
from dicewerk.exact.pools.unrolled import Fixed, Pool, Source, Union, Window, is_flat, ranks, union
from dicewerk.values import Number

_MOST_STEPS = 50  # from a pool to what reads it, since each takes room on the stack


class Ends(NamedTuple):
    """How many of the highest and of the lowest dice matter. None in place of this stands for all dice."""

    highest: int
    lowest: int


def before_keep(kind: tree.KeepKind, amount: int, ends: Ends | None) -> Ends | None:
    """What matters of the dice before a keep or drop, if these ends matter after it."""
    match kind:
        case "kh":
            return Ends(amount, 0)
        case "kl":
            return Ends(0, amount)
        case "dh" | "dl":
            return ends and Ends(*(end and end + amount for end in ends))
        case _:
            assert_never(kind)


class ReadEnds:
    """Follows each pool of a tree up to all that reads it. It looks at the tree only once it is asked."""

    def __init__(self, root: Node) -> None:
        self._root = root
        self._found: dict[Node, Ends | None] = {}

    def of(self, node: Node) -> Ends | None:
        """Return the ends that matter of the node's pool."""
        return self._read(node, _MOST_STEPS)

    def _read(self, node: Node, steps: int) -> Ends | None:
        if node in self._found:
            return self._found[node]
        parents = self._parents.get(node, ()) if steps else ()
        self._found[node] = ends = _widest(self._read_by(parent, node, steps - 1) for parent in parents)
        return ends

    def _read_by(self, parent: Node, node: Node, steps: int) -> Ends | None:
        if isinstance(parent, tree.Tagged) or (isinstance(parent, tree.Call) and parent.name == "pool"):
            return self._read(parent, steps)
        if isinstance(parent, tree.If) and all(node is not condition for condition, _ in parent.branches):
            return self._read(parent, steps)
        if isinstance(parent, tree.Let | tree.Given):
            slots = [binding.slot for binding in parent.bindings if binding.value is node]
            if len(slots) == 1 and self._names is not None:
                return _widest(self._read(name, steps) for name in self._names.get(slots[0], ()))
        if isinstance(parent, tree.Call) and parent.name in ("highest", "lowest", "rank"):
            pool, *amounts = parent.arguments
            numbers = [number for amount in amounts if type(number := self._constant(amount)) is int and number > 0]
            if pool is node and numbers and len(numbers) == len(amounts):
                return Ends(0, max(numbers)) if parent.name == "lowest" else Ends(max(numbers), 0)
        return None

    def _constant(self, node: Node) -> Number | None:
        while isinstance(node, tree.Name) and len(values := self._values.get(node.slot, [])) == 1:
            node = values[0]
        return constant_of(node)

    @cached_property
    def _parents(self) -> dict[Node, list[Node]]:
        parents: dict[Node, list[Node]] = {}
        for node in self._nodes:
            for child in tree.children(node) + ([node.rule.body] if isinstance(node, tree.RuleCall) else []):
                parents.setdefault(child, []).append(node)
        return parents

    @cached_property
    def _nodes(self) -> list[Node]:
        return list(dict.fromkeys(tree.walk(self._root)))

    @cached_property
    def _has_play(self) -> bool:
        """No name is followed where rules may bind it too, or where a choice shows all of its dice."""
        return any(isinstance(node, tree.RuleCall | tree.Choice | tree.ChoiceOver) for node in self._nodes)

    @cached_property
    def _names(self) -> dict[int, list[Node]] | None:
        names: dict[int, list[Node]] = {}
        for node in self._nodes:
            if isinstance(node, tree.Name):
                names.setdefault(node.slot, []).append(node)
        return None if self._has_play else names

    @cached_property
    def _values(self) -> dict[int, list[Node]]:
        values: dict[int, list[Node]] = {}
        for node in self._nodes:
            if isinstance(node, tree.Let | tree.Given) and not self._has_play:
                for binding in node.bindings:
                    values.setdefault(binding.slot, []).append(binding.value)
        return values


def _widest(readings: Iterable[Ends | None]) -> Ends | None:
    highest = lowest = 0
    for ends in readings:
        if ends is None:
            return None
        highest, lowest = max(highest, ends.highest), max(lowest, ends.lowest)
    return Ends(highest, lowest) if highest or lowest else None


def narrowed(pool: Pool, ends: Ends | None) -> Pool:
    """Leave out the dice that cannot reach the end that matters, so that more cases become equal."""
    if ends is None or all(ends) or not any(ends) or not (apart := _apart(pool)):
        return pool
    rolled, sources = apart
    if len(rolled) < max(ends):
        return pool
    if ends.highest:
        rolled = rolled[: ends.highest]
        rivals = [source for source, _, highest in sources if highest > rolled[-1]]
    else:
        rolled = rolled[-ends.lowest :]
        rivals = [source for source, lowest, _ in sources if lowest < rolled[0]]
    return union([*rivals, Fixed(tuple(rolled))])


def peeled(pool: Pool) -> Pool:
    """Take the rolled dice whose ranks are certain out of a keep, which leaves a keep of fewer kinds of dice."""
    if not (isinstance(pool, Window) and (apart := _apart(pool.pool)) and all(apart)):
        return pool
    rolled, sources = apart
    lowest, highest = min(low for _, low, _ in sources), max(high for _, _, high in sources)
    above = Fixed(tuple(value for value in rolled if value >= highest))
    between = Fixed(tuple(value for value in rolled if lowest < value < highest))
    below = Fixed(tuple(rolled[above.size + between.size :]))
    parts, passed = [], 0
    for part in (above, union([*(source for source, _, _ in sources), between]), below):
        parts.append(ranks(part, max(0, pool.start - passed), max(0, pool.stop - passed)))
        passed += part.size or 0
    return union(parts)


def _apart(pool: Pool) -> tuple[list[Number], list[tuple[Source, Number, Number]]] | None:
    """Return the rolled dice, and the others with their lowest and highest face, for a flat pool of numbers."""
    if not is_flat(pool):
        return None
    rolled: list[Number] = []
    sources = []
    for part in pool.parts if isinstance(pool, Union) else (pool,):
        assert isinstance(part, Source | Fixed)
        faces = part.values if isinstance(part, Fixed) else part.die.weights
        numbers = [face for face in faces if not isinstance(face, str)]
        if len(numbers) < len(faces):
            return None
        if isinstance(part, Fixed):
            rolled = numbers
        elif part.die.mass < part.die.total:  # what its cut has lost may lie anywhere
            return None
        else:
            sources.append((part, min(numbers), max(numbers)))
    return rolled, sources
