"""Turns what a chain rolls into unknowns: a count for each face of a pool, and one for each other number."""

import math
from collections.abc import Callable, Hashable, Mapping

from dicewerk.core import tree
from dicewerk.core.tree import Node
from dicewerk.exact.context import Context
from dicewerk.exact.counts.joint import Unknowns
from dicewerk.exact.counts.packing import Face, Roll, Supply
from dicewerk.exact.counts.tallies import Tally, tally
from dicewerk.exact.counts.terms import Formula, Term, Terms, UnsuitedError
from dicewerk.exact.pools.unrolled import POOL_TYPES, Fixed, Source, Union, descending
from dicewerk.exact.results import Result, is_number
from dicewerk.exact.table import as_table
from dicewerk.values import Value

_MOST_FACES = 200
_MOST_ROLLED = 400  # combinations of the numbers that are rolled beside the pools
_PLAYS = tree.RuleCall, tree.Choice, tree.ChoiceOver

Evaluate = Callable[[Node], Result]


class Rolls:
    """A node is rolled at most once in a case, and keeps its unknowns from case to case while they fit."""

    def __init__(self, context: Context, terms: Terms, value: Evaluate, pool: Evaluate) -> None:
        self._context = context
        self._terms = terms
        self._value = value
        self._pool = pool
        self._unknowns: dict[Hashable, list[Term]] = {}
        self._contents: dict[Node, tuple[bool, bool]] = {}
        self.start_case()

    def start_case(self) -> None:
        self._supplies: list[Supply] = []
        self._faces: list[tuple[tuple[bool, Value], Face]] = []
        self._rolls: list[Roll] = []
        self._rolled: set[Node] = set()
        self._sizes_vary = False

    def unknowns(self) -> Unknowns:
        faces = [face for _, face in sorted(self._faces, key=lambda entry: entry[0])]
        return Unknowns([*self._supplies], faces, [*self._rolls], self._sizes_vary)

    def contents(self, node: Node) -> tuple[bool, bool]:
        """Tell whether the node rolls dice itself, and whether it holds a part of a game."""
        found = self._contents.get(node)
        if found is None:
            below = [*map(self.contents, tree.children(node))]
            has_dice = rolls_dice(node) or any(dice for dice, _ in below)
            found = self._contents[node] = has_dice, plays(node) or any(game for _, game in below)
        return found

    def rolled(self, node: Node, names: Mapping[int, Value | Fixed], *, as_pool: bool) -> Formula | Tally:
        """Roll a node that is no part of a game, and reads only these names."""
        if node in self._rolled:
            raise UnsuitedError  # a rewritten tree may hold one node in two places
        self._rolled.add(node)
        self._context.names.update(names)
        with self._context.further_level():  # the odds are kept, so they must not rest on the facts of this case
            result = self._pool(node) if as_pool else self._value(node)
        if not as_pool:
            return self._number(node, result)
        if not isinstance(result, POOL_TYPES):
            raise UnsuitedError
        self._sizes_vary |= bool(names)
        members: list[tuple[Formula | str, Formula]] = []
        for place, leaf in enumerate(result.parts if isinstance(result, Union) else (result,)):
            if isinstance(leaf, Fixed):
                members += [(face, 1) for face in leaf.values]
            elif isinstance(leaf, Source) and not leaf.shared and not leaf.after:
                members += self._counts((node, place), leaf)
            else:
                raise UnsuitedError
        return tally(members)

    def _counts(self, origin: Hashable, dice: Source) -> list[tuple[Value, Term]]:
        die = dice.die
        if die.mass < die.total or len(die) > _MOST_FACES:
            raise UnsuitedError
        faces = descending(die.weights)
        counts = self._unknowns.get(key := (origin, die, dice.is_drawn))
        if not counts or counts[0].high < dice.size:
            counts = self._unknowns[key] = [self._terms.unknown(0, dice.size) for _ in faces]
        members = [*zip(faces, counts, strict=True)]
        for face, count in members:
            self._faces.append(((isinstance(face, str), face), Face(count, len(self._supplies), die.weights[face])))
        self._supplies.append(Supply(dice.size, die.total, dice.is_drawn))
        return members

    def _number(self, node: Node, result: Result) -> Formula:
        if not is_number(result):
            raise UnsuitedError
        table = as_table(result)
        if table.mass < table.total or len(table) * math.prod(len(roll.weights) for roll in self._rolls) > _MOST_ROLLED:
            raise UnsuitedError
        if len(table) == 1:
            return next(iter(table.weights))
        if (key := (node, table)) not in self._unknowns:
            values = table.weights
            denominator = max(value.denominator for value in values)
            self._unknowns[key] = [self._terms.unknown(min(values), max(values), denominator)]
        (unknown,) = self._unknowns[key]
        self._rolls.append(Roll(unknown, tuple(table.weights.items())))
        return unknown


def rolls_dice(node: Node) -> bool:
    """Tell whether the node is a dice term or a draw."""
    return isinstance(node, tree.Dice) or (isinstance(node, tree.Call) and node.name == "draw")


def plays(node: Node) -> bool:
    """Tell whether the node is a call of a rule, a choice or `tries`."""
    return isinstance(node, _PLAYS) or (isinstance(node, tree.Call) and node.name == "tries")
