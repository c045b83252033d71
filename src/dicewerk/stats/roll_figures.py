"""What a roll can give and gives on average, as far as that takes little work.

The work is counted and not timed, so a text shows the same figures on every machine and under any load.
"""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from dicewerk.core import tree
from dicewerk.core.bounds import bounds_of, constant_of, faces_of, is_random_call
from dicewerk.core.faces import Faces
from dicewerk.errors import DiceError
from dicewerk.syntax.expression import Expression
from dicewerk.values import Number, simplest

_SECONDS = 0.35  # of counted work


class Outlook(NamedTuple):
    min: Number | None = None
    max: Number | None = None
    unbounded: tuple[str, ...] = ()
    mean: Fraction | None = None


def outlook_of(expression: Expression) -> Outlook:
    try:
        return _worked_out(expression)
    except ModuleNotFoundError as error:
        if error.name != "flint":
            raise
    return _ends_only(expression)  # in a browser, a roll does not wait for FLINT


@lru_cache(maxsize=256)
def _worked_out(expression: Expression) -> Outlook:
    mean = _plain_mean(expression.tree)
    low, high, _ = bounds_of(expression.tree)
    if mean is not None and not isinstance(low, float) and not isinstance(high, float):
        return Outlook(simplest(low), simplest(high), (), mean)
    # Imported late, since plain dice need no engine.
    from dicewerk.exact.tails.sources import Sources

    origins = Sources(list(tree.walk(expression.tree))).origins(expression.tree)
    if origins and all(isinstance(node, tree.MakeRecord | tree.Label) for node in origins):
        return Outlook()
    from dicewerk.exact.budget import CountedBudget
    from dicewerk.exact.odds import Odds

    try:
        odds = Odds(expression, CountedBudget(_SECONDS))
        return Outlook(*odds.extremes, odds.mean)
    except DiceError as error:
        if error.code != "limit":
            return Outlook()
    except RecursionError:
        return Outlook()
    return _ends_only(expression)


def _ends_only(expression: Expression) -> Outlook:
    from dicewerk.exact.tails.extremes import extremes_of

    with suppress(RecursionError):
        if not expression.labels:
            return Outlook(*extremes_of(expression.tree))
    return Outlook()


@lru_cache(maxsize=256)
def common_die(expression: Expression) -> Faces | None:
    """The faces of the text's dice, if they are all of one kind."""
    nodes = list(tree.walk(expression.tree))
    if any(map(is_random_call, nodes)):
        return None
    kinds = [faces_of(node) for node in nodes if isinstance(node, tree.Dice)]
    first = kinds[0] if kinds else None
    return first if first and all(faces and faces.runs == first.runs for faces in kinds) else None


@lru_cache(maxsize=256)
def modifier_of(expression: Expression) -> Number | None:
    """The number that is added to the dice, if the text is no more than that."""
    modifier: Number = 0
    has_dice = False
    waiting = [(1, expression.tree)]
    while waiting:
        sign, node = waiting.pop()
        node = tree.untagged(node)
        if isinstance(node, tree.Arithmetic) and node.is_sum:
            waiting += [(sign if symbol == "+" else -sign, part) for symbol, part in (("+", node.first), *node.rest)]
        elif isinstance(node, tree.Dice) and sign > 0 and not node.counts_successes:
            has_dice = True
        elif (number := constant_of(node)) is not None:
            modifier += sign * number
        else:  # whatever else a node may be, it is no plain number that is added
            return None
    return simplest(modifier) if has_dice else None


def _plain_mean(node: tree.Node) -> Fraction | None:
    """Return the mean of sums and products of plain dice and numbers, whose bounds are reached too.

    This is only a short cut. For every other node the answer is None, and the exact engine is asked.
    """
    match tree.untagged(node):
        case tree.Constant(_, value):
            return Fraction(value)
        case tree.Dice(_, count, _, ()) as dice:
            number, faces = constant_of(count), faces_of(dice)
            return number * faces.mean if faces and isinstance(number, int) and number >= 0 else None
        case tree.Unary(_, "+" | "-" as sign, operand):
            mean = _plain_mean(operand)
            return mean if mean is None or sign == "+" else -mean
        case tree.Arithmetic(_, first, rest):
            mean = _plain_mean(first)
            for symbol, operand in rest:
                other = _plain_mean(operand)
                if (
                    mean is None
                    or other is None
                    or symbol in ("//", "%")
                    or (symbol == "/" and not constant_of(operand))
                ):
                    return None
                if symbol in ("+", "-"):
                    mean = mean + other if symbol == "+" else mean - other
                else:
                    mean = mean * other if symbol == "*" else mean / other
            return mean
        case _:
            return None
