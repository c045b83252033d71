"""The written terms of a roll, each with its dice, so that the page can show which dice belong together."""

from collections import defaultdict

from dicewerk.core import tree
from dicewerk.errors import Span
from dicewerk.language.numbers import format_exact
from dicewerk.report.roll import Rolls
from dicewerk.report.values import Json
from dicewerk.rolling.roller import Roll
from dicewerk.syntax.expression import Expression


def with_terms(answer: Json, result: Rolls, lang: str) -> Json:
    """Add `terms` to each roll of an answer. A macro in several parts is told by their names instead."""
    if not result.parts:
        for told, roll in zip(answer["rolls"], result.rolls, strict=True):
            told["terms"] = _terms_of(roll, result.expression, lang)
    return answer


def _terms_of(roll: Roll, expression: Expression, lang: str) -> list[Json]:
    """List the terms. Only in a plain sum do they have signs, and only there are numbers among them."""
    places: dict[Span, list[int]] = defaultdict(list)
    for place, die in enumerate(roll.dice):
        places[die.span].append(place)

    def dice_term(span: Span, sign: str) -> Json:
        faces = roll.dice[places[span][0]].faces
        text = expression.source[slice(*span)]
        return {"text": text, "sign": sign, "dice": places[span], "faces": faces.size if faces else None}

    summands = _summands(expression.tree)
    spans = [node.span for _, node in summands if not isinstance(node, tree.Constant)]
    if not places or sorted(spans) != sorted(places):
        return [dice_term(span, "") for span in places]
    return [
        {"text": format_exact(node.value, lang), "sign": sign, "dice": [], "faces": None}
        if isinstance(node, tree.Constant)
        else dice_term(node.span, sign)
        for sign, node in summands
    ]


def _summands(root: tree.Node) -> list[tuple[str, tree.Node]]:
    """Return the signs and parts of a sum of dice and numbers, and nothing for any other text."""
    root = tree.untagged(root)
    if not isinstance(root, tree.Arithmetic) or not root.is_sum:
        return []
    summands: list[tuple[str, tree.Node]] = []
    for sign, part in (("+", root.first), *root.rest):
        node = tree.untagged(part)
        if isinstance(node, tree.Constant) and node.value < 0:
            summands.append(("-" if sign == "+" else "+", tree.Constant(node.span, -node.value)))
        elif isinstance(node, tree.Constant | tree.Dice):
            summands.append((sign, node))
        else:
            return []
    return summands
