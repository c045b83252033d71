"""Reads a sum or a comparison as multiples of its parts, plus a number."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from dicewerk.core import tree
from dicewerk.core.tree import Node
from dicewerk.exact.table import Uncertain
from dicewerk.values import Number, Outcome, simplest

# It finds a node's odds in the present case, or returns None where the node must be evaluated part by part.
Shortcut = Callable[[], Uncertain[Outcome] | None]

_MOST_BITS = 100  # longer numbers are left to the checks of ordinary arithmetic


class Linear(NamedTuple):
    terms: list[tuple[Number, Node]]  # each part with its factor, in the order written
    constant: Number


def is_short(number: Number) -> bool:
    return max(number.numerator.bit_length(), number.denominator.bit_length()) <= _MOST_BITS


def linear(node: Node) -> Linear:
    """Take a node apart as far as it adds, and multiplies or divides by numbers. What is left over is a part."""
    found = _apart(tree.untagged(node))
    if found and is_short(found.constant) and all(is_short(factor) for factor, _ in found.terms):
        return found
    return Linear([(1, tree.untagged(node))], 0)


def difference(node: tree.Compare) -> Linear:
    """Return the left side less the right."""
    return _added([(1, linear(node.left)), (-1, linear(node.right))])


def whole_number(node: Node) -> int | None:
    terms, constant = linear(node)
    return constant if not terms and type(constant) is int else None


def _apart(node: Node) -> Linear | None:
    if isinstance(node, tree.Constant):
        return Linear([], node.value)
    if isinstance(node, tree.Unary) and node.operator != "not":
        return _added([(-1 if node.operator == "-" else 1, linear(node.operand))])
    if isinstance(node, tree.Power):
        base, exponent = whole_number(node.base), whole_number(node.exponent)
        return Linear([], base**exponent) if base and exponent and 0 < exponent <= _MOST_BITS else None
    if not isinstance(node, tree.Arithmetic):
        return None
    found = linear(node.first)
    if node.is_sum:
        return _added([(1, found), *((1 if sign == "+" else -1, linear(part)) for sign, part in node.rest)])
    for symbol, operand in node.rest:
        other = linear(operand)
        if symbol == "*" and not found.terms:
            found, other = other, found
        if other.terms or not other.constant or symbol not in ("*", "/") or not is_short(found.constant):
            return None
        found = _added([(other.constant if symbol == "*" else Fraction(1, other.constant), found)])
    return found


def _added(parts: list[tuple[Number, Linear]]) -> Linear:
    terms = [(simplest(factor * own), node) for factor, part in parts for own, node in part.terms]
    return Linear(terms, simplest(sum(factor * part.constant for factor, part in parts)))
