"""FLINT's fractions and polynomials, or slower ones that give the same results where FLINT is missing.

It is missing in the browser's worker for rolls, which needs the engine only for a roll's mean and range.
"""

from typing import TYPE_CHECKING

__all__ = ["fmpq", "fmpz", "fmpz_poly", "height_bits"]

if TYPE_CHECKING:
    from flint import fmpq, fmpz, fmpz_poly
else:
    try:
        from flint import fmpq, fmpz, fmpz_poly
    except ModuleNotFoundError:
        from fractions import Fraction as fmpq

        from dicewerk.exact.plain_polynomial import PlainPolynomial as fmpz_poly

        fmpz = int


def height_bits(number: fmpq) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())
