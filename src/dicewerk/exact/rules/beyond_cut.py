"""Proven bounds on what the rolls that a step has lost would add to its moments."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from dicewerk.core import tree
from dicewerk.core.functions import FUNCTIONS, SpecialForm
from dicewerk.core.tree import Node
from dicewerk.errors import Span
from dicewerk.exact.fast_numbers import fmpq
from dicewerk.exact.pools.unrolled import Fixed
from dicewerk.exact.results import Settled
from dicewerk.exact.rules.layout import is_play, is_tries, last_parts
from dicewerk.exact.rules.states import State, Step, ratio
from dicewerk.exact.tails.growth import growth_of, log2
from dicewerk.exact.tails.survey import Survey
from dicewerk.values import Number, Record, magnitude

if TYPE_CHECKING:
    from dicewerk.exact.rules.game import Game


def lost_moments(state: State, step: Step, game: "Game") -> tuple[fmpq, fmpq] | None:
    """Return bounds on the means of |X| and X^2 over the lost rolls, or None where there are none."""
    lost, node = fmpq(step.lost, step.total), state.node
    if is_tries(node):
        if not step.ends:
            return None
        longest = 1 + fmpq(step.total, sum(step.ends.values()))  # one try, and the longest mean of a wait
        return lost * longest, lost * 2 * longest**2
    if (largest := largest_result(node)) is not None:
        return lost * ratio(largest), lost * ratio(largest) ** 2
    if node in game.layout.playing:
        return None
    bindings = [
        tree.Binding("", slot, _node_for(value, node.span)) for slot, value in game.walker.names_of(state).items()
    ]
    survey = Survey(tree.Let(node.span, tuple(bindings), node) if bindings else node)
    growth = None if survey.may_give_label else growth_of(survey)
    if growth is None:
        return None
    bits = log2(Fraction(step.lost, step.total))
    first, second = (fmpq(2) ** math.ceil(growth.lost_bits(power, bits)) for power in (1, 2))
    return first, second


@lru_cache(maxsize=64)
def largest_result(node: Node) -> Number | None:
    """Return a bound on the magnitude of the result, if each branch ends in a truth, or in plain dice and numbers."""
    sizes: list[Number] = []
    for part in last_parts(node):
        number = part.operand if isinstance(part, tree.Unary) else part
        if isinstance(part, tree.Compare | tree.Logic) or (isinstance(part, tree.Unary) and part.operator == "not"):
            sizes.append(1)
        elif isinstance(number, tree.Constant):
            sizes.append(magnitude(number.value))
        elif not any(is_play(each) or isinstance(each, tree.Name) for each in tree.walk(part)):
            survey = Survey(part)
            low, high = survey.bounds.low, survey.bounds.high
            if survey.may_give_label or isinstance(low, float) or isinstance(high, float):
                return None
            sizes += magnitude(low), magnitude(high)
        else:
            return None
    return max(sizes, default=None)


def _node_for(value: Settled, span: Span) -> Node:
    if isinstance(value, Fixed):
        joined = FUNCTIONS["pool"]
        assert isinstance(joined, SpecialForm)
        dice = tuple(_node_for(die, span) for die in value.values)
        return (
            tree.Call(span, joined, dice)
            if dice
            else tree.Dice(span, tree.Constant(span, 0), tree.Constant(span, 1), ())
        )
    if isinstance(value, Record):
        return tree.MakeRecord(span, value._fields, tuple(_node_for(field, span) for field in value))
    return tree.Label(span, value) if isinstance(value, str) else tree.Constant(span, value)
