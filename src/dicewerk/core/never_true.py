"""Conditions after `given` that no try can meet, as far as intervals prove it. A roll refuses those early."""

from functools import lru_cache

from dicewerk.core import tree
from dicewerk.core.bounds import Bounder
from dicewerk.errors import DiceError, refusal


def never_true(given: tree.Given) -> DiceError:
    return refusal("invalid", "meaning.never_true", given.condition.span)


@lru_cache(maxsize=256)
def is_never_true(given: tree.Given) -> bool:
    """Names from outside the chain may have any value. False means only that there is no proof."""
    bounder = Bounder()
    for binding in given.bindings:
        bounder.names[binding.slot] = bounder.shape(binding.value)
    return _is_false(given.condition, bounder)


def _is_false(condition: tree.Node, bounder: Bounder) -> bool:
    if isinstance(condition, tree.Logic):
        enough = any if condition.operator == "and" else all
        return enough(_is_false(operand, bounder) for operand in condition.operands)
    low, high, _ = bounder.total(condition)
    return low == high == 0
