"""The part of FLINT's `fmpz_poly` that the engine uses, for small polynomials with no negative coefficient."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import zip_longest

_MOST_BITS = 400_000  # of a product; Python would take noticeably long for more


class PlainPolynomial:
    def __init__(self, coefficients: Iterable[int] = ()) -> None:
        self._coefficients = list(coefficients)
        while self._coefficients and not self._coefficients[-1]:
            self._coefficients.pop()

    def coeffs(self) -> list[int]:
        return self._coefficients.copy()

    def length(self) -> int:
        return len(self._coefficients)

    def height_bits(self) -> int:
        return max(self._coefficients, default=0).bit_length()

    def __floordiv__(self, constant: PlainPolynomial) -> PlainPolynomial:
        (divisor,) = constant._coefficients
        return PlainPolynomial(each // divisor for each in self._coefficients)

    def __getitem__(self, place: int) -> int:
        return self._coefficients[place] if place < len(self._coefficients) else 0

    def __setitem__(self, place: int, value: int) -> None:
        self._coefficients += [0] * (place + 1 - len(self._coefficients))
        self._coefficients[place] = value

    def left_shift(self, places: int) -> PlainPolynomial:
        return PlainPolynomial([0] * places + self._coefficients)

    def right_shift(self, places: int) -> PlainPolynomial:
        return PlainPolynomial(self._coefficients[places:])

    def __add__(self, other: PlainPolynomial) -> PlainPolynomial:
        return PlainPolynomial(map(sum, zip_longest(self._coefficients, other._coefficients, fillvalue=0)))

    def __mul__(self, other: PlainPolynomial | int) -> PlainPolynomial:
        if isinstance(other, int):
            return PlainPolynomial(each * other for each in self._coefficients)
        return self.mul_low(other, None)

    def __pow__(self, exponent: int) -> PlainPolynomial:
        return self.pow_trunc(exponent, None)

    def mul_low(self, other: PlainPolynomial, length: int | None) -> PlainPolynomial:
        """Return the first `length` coefficients of the product."""
        return PlainPolynomial(_product(self._coefficients[:length], other._coefficients[:length])[:length])

    def pow_trunc(self, exponent: int, length: int | None) -> PlainPolynomial:
        power = PlainPolynomial([1])
        for bit in f"{exponent:b}":
            power = power.mul_low(power, length)
            if bit == "1":
                power = power.mul_low(self, length)
        return power

    def __call__(self, inner: PlainPolynomial | int) -> PlainPolynomial | int:
        if isinstance(inner, int):
            value = 0
            for each in reversed(self._coefficients):
                value = value * inner + each
            return value
        if len(self._coefficients) <= 1:
            return PlainPolynomial(self._coefficients)
        # Halves need far fewer long products than Horner's rule does.
        half = len(self._coefficients) // 2
        low, high = PlainPolynomial(self._coefficients[:half])(inner), self.right_shift(half)(inner)
        assert isinstance(low, PlainPolynomial)
        return low + inner**half * high


def _product(left: list[int], right: list[int]) -> list[int]:
    """Multiply two numbers that hold the coefficients so far apart that no sum of products carries over."""
    if not left or not right:
        return []
    size = len(left) + len(right) - 1
    width = (max(left) * max(right) * min(len(left), len(right))).bit_length() // 8 + 1
    if size * width * 8 > _MOST_BITS:
        from flint import fmpz_poly  # the caller learns from the failure that it has to do without

        return list(map(int, (fmpz_poly(left) * fmpz_poly(right)).coeffs()))
    a, b = (int.from_bytes(b"".join(c.to_bytes(width, "little") for c in each), "little") for each in (left, right))
    packed = (a * b).to_bytes(size * width, "little")
    return [int.from_bytes(packed[start : start + width], "little") for start in range(0, len(packed), width)]
