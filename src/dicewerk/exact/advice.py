"""Fits the advice of a limit to what makes the text costly."""

from collections.abc import Iterator
from contextlib import contextmanager

from dicewerk.core import tree
from dicewerk.errors import DiceError
from dicewerk.exact.tails.sharp_bounds import explodes
from dicewerk.language.catalog import Message


@contextmanager
def fitting_advice(root: tree.Node) -> Iterator[None]:
    try:
        yield
    except DiceError as error:
        if "advice" in error.cause.values:
            error.cause.values["advice"] = Message(f"odds.advice_{_costly_part(root)}")
        raise


def _costly_part(root: tree.Node) -> str:
    nodes = list(tree.walk(root))
    if tree.has_choices(root):
        return "choices"  # a series is no way out, as it needs the same means
    if any(isinstance(node, tree.RuleCall) and node.rule.is_recursive for node in nodes):
        return "rules"
    if any(isinstance(node, tree.Call) and node.name == "tries" for node in nodes):
        return "tries"
    if any(map(explodes, nodes)):
        return "explosions"
    names = sum(len(node.bindings) for node in nodes if isinstance(node, tree.Let | tree.Given))
    return "names" if names > 2 else "dice"
