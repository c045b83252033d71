"""Holding some dice of a roll, and rolling the others again.

A die is held by its place in the tray. That means something only if every roll of the text lays the same kinds of dice
in the same places. So a text cannot hold if it explodes, rerolls or draws, or if one die decides whether another is
rolled.
"""

from collections.abc import Mapping
from functools import lru_cache

from dicewerk.core import tree
from dicewerk.core.bounds import is_random_call
from dicewerk.core.faces import Faces
from dicewerk.core.tree import Node
from dicewerk.errors import Span, refusal
from dicewerk.option_checks import shown
from dicewerk.randomness.generators import Generator
from dicewerk.rolling.dice import AnyFaces, Die, Pool, Tray
from dicewerk.values import Value


class HoldingTray(Tray):
    """Lays down the held faces at their places, and rolls all other dice."""

    def __init__(self, generator: Generator, held: Mapping[int, int | str]) -> None:
        super().__init__(generator)
        self._held = held

    def throw(self, count: int, faces: AnyFaces, span: Span) -> Pool:
        self.use(count, span)
        start = len(self.dice)
        thrown = [Die(self._face_at(place, faces), faces, None, span) for place in range(start, start + count)]
        self.dice += thrown
        return thrown

    def _face_at(self, place: int, faces: AnyFaces) -> Value:
        if place not in self._held:
            return self.face(faces)
        wanted = self._held[place]
        for run in faces.runs if isinstance(faces, Faces) else [run for run, _ in faces.runs]:
            if isinstance(wanted, int) and wanted in run:
                return wanted
            if isinstance(run, tuple) and str(run[0]) == wanted:  # a label, or a fraction as JSON writes it
                return run[0]
        raise refusal("invalid", "holding.no_face", place=place, value=shown(wanted))


@lru_cache(maxsize=256)
def has_fixed_places(root: Node) -> bool:
    """Tell whether every roll lays the same kinds of dice in the same places, each with the face that it showed."""
    nodes = list(tree.walk(root))
    if any(isinstance(node, tree.Given | tree.Choice | tree.ChoiceOver) or is_random_call(node) for node in nodes):
        return False
    known: set[int] = set()  # the slots of names that no die decides

    def is_known(part: Node) -> bool:
        return not any(
            isinstance(node, tree.Dice) or (isinstance(node, tree.Name) and node.slot not in known)
            for node in tree.walk(part)
        )

    def has_dice(parts: list[Node]) -> bool:
        return any(isinstance(node, tree.Dice) for part in parts for node in tree.walk(part))

    for node in nodes:
        if isinstance(node, tree.Let):
            for binding in node.bindings:
                if is_known(binding.value):
                    known.add(binding.slot)
        elif isinstance(node, tree.Dice):
            sizes = [node.count, *(() if isinstance(node.sides, Faces) else tree.nodes_of(node.sides))]
            changes_faces = any(not isinstance(each, tree.Keep | tree.Successes) for each in node.modifiers)
            if changes_faces or not all(map(is_known, sizes)):
                return False
        elif isinstance(node, tree.RuleCall):
            if has_dice([node.rule.body]):
                return False
        else:
            deciding, dependent = _decisions(node)
            if has_dice(dependent) and not all(map(is_known, deciding)):
                return False
    return True


def _decisions(node: Node) -> tuple[list[Node], list[Node]]:
    """Return the parts that decide whether or how often others are rolled, and those others."""
    parts = tree.children(node)
    match node:
        case tree.If():
            return [condition for condition, _ in node.branches], parts[1:]
        case tree.Logic():
            return parts[:-1], parts[1:]
        case tree.Each():
            return parts[:-1], parts[-1:]
        case tree.Call() if node.name in ("repeat", "pick"):
            return parts[:1], parts[1:]
        case _:
            return [], []
