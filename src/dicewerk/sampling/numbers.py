"""Exact numbers in lanes.

NumPy wraps around in silence, so each array carries a bound. What might not fit into 62 bits is calculated with
Python's own numbers instead, by the functions that single rolls use.

Counts, sums and places that NumPy makes by itself have only 32 bits in a browser. They go through `wide`, or get a
`dtype`, before they become numbers.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple, assert_never

import numpy as np

from dicewerk.core import meaning
from dicewerk.core.tree import ArithmeticOperator, UnaryOperator
from dicewerk.errors import Span
from dicewerk.sampling.lanes import Array
from dicewerk.values import COMPARISONS, Number, Value, magnitude, simplest

FITS = 1 << 62
_FEW_DIVISORS = 40


class Numbers(NamedTuple):
    """The values `data / scale`."""

    data: Any  # an array of integers, one int for all lanes, or an array of Python's numbers with the scale 1
    bound: int  # no integer in it is further from 0; at least FITS for Python's numbers
    scale: int = 1
    labels: Array | None = None  # shaped like the lanes or dice: 0, or a label's number from 1, where the data is 0

    @property
    def is_python(self) -> bool:
        return self.bound >= FITS

    @property
    def is_constant(self) -> bool:
        return isinstance(self.data, int)

    def spread(self, lanes: int) -> Array:
        return np.full(lanes, self.data, np.int64) if self.is_constant else self.data

    def take(self, lanes: Array) -> "Numbers":
        data = self.data if self.is_constant else self.data.take(lanes, axis=-1)
        return Numbers(data, self.bound, self.scale, None if self.labels is None else self.labels.take(lanes, axis=-1))

    def as_python(self) -> Array:
        """Return an array of Python's numbers. That of a constant has no dimensions."""
        data = np.asarray(self.data, object)
        if self.scale == 1:
            return data
        return np.asarray(_elementwise(lambda n: simplest(Fraction(n, self.scale)), data), object)

    def values(self, lanes: int) -> list[Number]:
        """Return the number of each lane."""
        found: list[Number] = np.broadcast_to(self.as_python(), lanes).tolist()
        return found

    def outcomes(self, lanes: int, labels: Sequence[str]) -> list[Value]:
        """Return the number or label of each lane."""
        own = [0] * lanes if self.labels is None else self.labels.tolist()
        return [labels[label - 1] if label else number for number, label in zip(self.values(lanes), own, strict=True)]


def constant(value: Number, lanes: int) -> Numbers:
    if abs(value.numerator) < FITS and value.denominator < FITS:
        return Numbers(value.numerator, abs(value.numerator), value.denominator)
    return Numbers(np.full(lanes, value, object), FITS)


def truths(data: Any) -> Numbers:
    return Numbers(data.astype(np.int64) if isinstance(data, np.ndarray) and data.ndim else int(data), 1)


def aligned(parts: Sequence[Numbers], room: int = 1) -> tuple[list[Any], int, int]:
    """The data of all parts on one scale, with room to multiply them by `room`; their bound; and that scale."""
    if len(parts) == 2 and parts[0].scale == 1 == parts[1].scale:  # the usual case, which loops meet in each round
        left, right = parts
        if max(left.bound, right.bound, 1) * room < FITS:
            return [left.data, right.data], max(left.bound, right.bound), 1
    scale = math.lcm(*(part.scale for part in parts))
    bound = max(part.bound * (scale // part.scale) for part in parts)
    if max(bound, scale) * room >= FITS:
        return [part.as_python() for part in parts], FITS, 1
    return [p.data if p.scale == scale else wide(p.data) * (scale // p.scale) for p in parts], bound, scale


def coded(parts: Sequence[Numbers]) -> tuple[list[Any], Callable[[Array], Numbers]]:
    """Return the data of all parts on one scale, with labels as numbers above all others; and the way back."""
    values, bound, scale = aligned(parts, room=2)
    if all(part.labels is None for part in parts):
        return values, lambda data: Numbers(data, bound, scale)
    top = bound if bound < FITS else math.ceil(max(np.max(data, initial=0) for data in values))
    most = top + max(int(part.labels.max(initial=0)) for part in parts if part.labels is not None)
    kind = np.min_scalar_type(-most - 2) if bound < FITS else np.dtype(object)

    def decoded(data: Array) -> Numbers:
        is_label = data > top
        return Numbers(np.where(is_label, 0, data), bound, scale, ((np.maximum(data, top) - top).astype(np.int16)))

    return [
        data if part.labels is None else np.where(part.labels, part.labels.astype(kind) + top, data)
        for data, part in zip(values, parts, strict=True)
    ], decoded


def wide(data: Any) -> Any:
    return data if isinstance(data, int) or data.dtype == object else data.astype(np.int64, copy=False)


def calculate(symbol: ArithmeticOperator, left: Numbers, right: Numbers, span: Span, lanes: int) -> Numbers:
    if symbol in ("/", "//", "%") and not np.all(right.data):
        meaning.calculate(symbol, 1, 0, span)
    if symbol == "/" and (inverse := _inverse(right)):
        symbol, right = "*", inverse
    if symbol == "*" and max(left.bound * right.bound, left.bound, right.bound, left.scale * right.scale) < FITS:
        return Numbers(left.data * right.data, left.bound * right.bound, left.scale * right.scale)
    (a, b), bound, scale = aligned((left, right), room=2)
    if bound >= FITS or symbol in ("*", "/"):
        result = _elementwise(lambda x, y: meaning.calculate(symbol, x, y, span), left.as_python(), right.as_python())
        return from_python(result, lanes)
    if symbol in ("+", "-"):
        bound = left.bound * (scale // left.scale) + right.bound * (scale // right.scale)
        return Numbers(a + b if symbol == "+" else a - b, bound, scale)
    if symbol == "//":
        return Numbers(a // b, bound)
    if symbol == "%":
        return Numbers(a % b, bound, scale)
    assert_never(symbol)


def compare(symbol: str, left: Numbers, right: Numbers) -> Any:
    (a, b), _, _ = aligned((left, right))
    if left.labels is None and right.labels is None:
        return COMPARISONS[symbol](a, b)
    ours, theirs = (0 if side.labels is None else side.labels for side in (left, right))
    return ((ours == theirs) & ((ours > 0) | (a == b))) == (symbol == "==")


def extreme(function: str, left: Numbers, right: Numbers, lanes: int) -> Numbers:
    (a, b), bound, scale = aligned((left, right))
    if isinstance(a, int) and isinstance(b, int):
        return Numbers(min(a, b) if function == "min" else max(a, b), bound, scale)
    result = {"min": np.minimum, "max": np.maximum}[function](wide(a), wide(b))
    if bound >= FITS:
        return from_python(result, lanes)
    return Numbers(result, bound, scale)


def unary(function: UnaryOperator | Literal["abs", "floor", "ceil", "round"], operand: Numbers, lanes: int) -> Numbers:
    data, bound, scale, _ = operand
    if function == "not":
        return truths(data == 0)
    if max(bound, scale) * 4 >= FITS:
        return from_python(_elementwise(meaning.UNARY[function], operand.as_python()), lanes)
    match function:
        case "+" | "-" | "abs":
            return Numbers(meaning.UNARY[function](data), bound, scale)
        case "round":
            whole = (2 * abs(data) + scale) // (2 * scale) * (1 - 2 * (data < 0))
        case "floor":
            whole = data // scale
        case "ceil":
            whole = -(-data // scale)
        case _:
            assert_never(function)
    return Numbers(whole, bound // scale + 1)


def from_python(values: Any, lanes: int) -> Numbers:
    """Back to machine integers, if the values allow it."""
    if not np.ndim(values):
        return constant(values.item() if isinstance(values, np.ndarray) else values, lanes)
    if all(type(value) is int for value in values) and (bound := max(map(abs, values), default=0)) < FITS:
        return Numbers(values.astype(np.int64), bound)
    return Numbers(values, FITS)


def from_outcomes(values: Sequence[Value], labels: Sequence[str]) -> Numbers:
    """Return Python's numbers and labels as one row, on a common scale if a small one will do."""
    places = {label: place for place, label in enumerate(labels, 1)}
    own = np.array([places[value] if isinstance(value, str) else 0 for value in values], np.int16)
    plain = [0 if isinstance(value, str) else value for value in values]
    scale = 1
    for denominator in {number.denominator for number in plain}:
        scale = min(math.lcm(scale, denominator), FITS)
    bound = int(max(map(magnitude, plain), default=0) * scale)
    if max(bound, scale) >= FITS:
        return Numbers(np.array(plain, object), FITS, 1, own if own.any() else None)
    data = np.array([int(number * scale) for number in plain], np.int64)
    return Numbers(data, bound, scale, own if own.any() else None)


def _inverse(divisor: Numbers) -> Numbers | None:
    """One over the divisor, if its values have a small common multiple."""
    if divisor.is_python:
        return None
    different = np.unique(divisor.data).tolist()
    if len(different) > _FEW_DIVISORS or (common := math.lcm(*different)) * divisor.scale >= 1 << 40:
        return None
    return Numbers(common * divisor.scale // divisor.data, common * divisor.scale // min(map(abs, different)), common)


def _elementwise(function: Callable[..., Any], *arrays: Any) -> Any:
    return np.frompyfunc(function, len(arrays), 1)(*arrays)
