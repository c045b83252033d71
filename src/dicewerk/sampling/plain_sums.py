"""Series of texts that only add and subtract plain dice and whole numbers, such as `2d6 + d4 - 1`.

They give the same rolls as `Evaluation` does. Their time is that of passes over memory and of the calls that start
them. So the lanes are 16 bits wide wherever they can be, every array is used again, and several chunks are rolled side
by side. Sums on the way may wrap around, since each result fits.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dicewerk.core import tree
from dicewerk.sampling.lanes import Array, aligned_array, draw_words
from dicewerk.sampling.layout import fixed_parts, packing

_MOST_SPREAD = 20_000  # between the least and the greatest total
_LARGEST_NUMBER = 10**9
_NARROW = 1 << 16
_SIDE_BY_SIDE = 4  # chunks
_MOST_DICE_SIDE_BY_SIDE = 40  # with more, one chunk is work enough for a core of its own


class _Term(NamedTuple):
    dice: int
    size: int
    is_added: bool


class PlainSum(NamedTuple):
    terms: list[_Term]
    low: int
    high: int

    @property
    def chunks_at_once(self) -> int:
        return _SIDE_BY_SIDE if sum(term.dice for term in self.terms) <= _MOST_DICE_SIDE_BY_SIDE else 1


def plain_sum(root: tree.Node) -> PlainSum | None:
    """Return the text as a plain sum, or None if it is anything else, or too large."""
    terms, low, high = [], 0, 0
    for node, is_added in _summands(root, is_added=True):
        if isinstance(node, tree.Constant) and isinstance(node.value, int):
            least = most = node.value
        elif isinstance(node, tree.Dice) and isinstance(node.count, tree.Constant) and not node.modifiers:
            dice, (_, faces) = node.count.value, fixed_parts(node)
            is_written_out = faces and (node.sides is faces or isinstance(node.sides, tree.Constant))
            if not (faces and is_written_out and len(faces.runs) == 1 and faces.size > 1):
                return None
            if not isinstance(dice, int) or dice < 1:
                return None
            terms.append(_Term(dice, faces.size, is_added))
            least, most = dice * faces.lowest, dice * faces.highest
        else:
            return None
        if max(-least, most) > _LARGEST_NUMBER:
            return None
        low, high = (low + least, high + most) if is_added else (low - most, high - least)
    # Terms that save digits each hold arrays of their own, so there must be few.
    return PlainSum(terms, low, high) if 0 < len(terms) <= 20 and high - low <= _MOST_SPREAD else None


def _summands(node: tree.Node, *, is_added: bool) -> Iterator[tuple[tree.Node, bool]]:
    if isinstance(node, tree.Tagged):
        yield from _summands(node.operand, is_added=is_added)
    elif isinstance(node, tree.Unary) and node.operator in ("+", "-"):
        yield from _summands(node.operand, is_added=is_added == (node.operator == "+"))
    elif isinstance(node, tree.Arithmetic) and all(symbol in ("+", "-") for symbol, _ in node.rest):
        for symbol, operand in (("+", node.first), *node.rest):
            yield from _summands(operand, is_added=is_added == (symbol == "+"))
    else:
        yield node, is_added


class SumRoller:
    """Rolls a plain sum in each lane of `state`, turn after turn."""

    def __init__(self, plain: PlainSum, state: Array) -> None:
        self._scratch = scratch = _Scratch(state)
        self._first, *self._others = (_TermRoller(term, scratch) for term in plain.terms)
        self._taken_away = sum(term.dice * (term.size - 1) for term in plain.terms if not term.is_added)
        self._totals, self._more = scratch.narrow(), scratch.narrow()

    def roll(self, lanes: int) -> Array:
        """Return the totals less `low`, which the next turn overwrites. `lanes` may only fall from turn to turn."""
        if lanes < len(self._totals):
            self._totals, self._more = self._totals[:lanes], self._more[:lanes]
            self._scratch.shorten(lanes)
            for term in (self._first, *self._others):
                term.shorten(lanes)
        totals, more = self._totals, self._more
        self._first.roll(totals)
        if not self._first.is_added:
            np.negative(totals, totals)
        for term in self._others:
            term.roll(more)
            (np.add if term.is_added else np.subtract)(totals, more, totals)
        if self._taken_away:
            totals += self._taken_away
        return totals


class _Scratch:
    """The generators, and the arrays that all terms share."""

    def __init__(self, state: Array) -> None:
        self.state = list(state)
        self.spare = self.wide()
        self.piece, self.quotient, self.quotients = self.narrow(), self.narrow(), self.narrow()

    def wide(self) -> Array:
        return aligned_array(len(self.state[0]), np.uint32)

    def narrow(self) -> Array:
        return aligned_array(len(self.state[0]), np.uint16)

    def shorten(self, lanes: int) -> None:
        self.state, self.spare = [row[:lanes] for row in self.state], self.spare[:lanes]
        self.piece, self.quotient, self.quotients = self.piece[:lanes], self.quotient[:lanes], self.quotients[:lanes]


class _TermRoller:
    """Cuts words into pieces of as many digits as 16 bits hold, and sums the digits of those.

    The digits of a piece add up to the piece less `size - 1` times its quotients by `size`, `size ** 2` and so on.
    """

    def __init__(self, term: _Term, scratch: _Scratch) -> None:
        self._dice, self.is_added, self._scratch = term.dice, term.is_added, scratch
        self._per_word, self._largest = packing(term.size)
        self._per_piece = max(digits for digits in range(1, 17) if term.size**digits <= _NARROW)
        powers = [term.size**digits for digits in range(self._per_piece + 1)]
        self._wide_powers = [np.array(power, np.uint32) for power in powers]
        self._narrow_powers = [np.array(power % _NARROW, np.uint16) for power in powers]
        self._top_digit = np.array(term.size - 1, np.uint16)
        self._words, self._low_halves = scratch.wide(), scratch.narrow()
        self._left = 0  # digits in the words

    def shorten(self, lanes: int) -> None:
        self._words, self._low_halves = self._words[:lanes], self._low_halves[:lanes]

    def roll(self, sums: Array) -> None:
        """Write the sum of the term's dice, numbered from 0, into `sums`."""
        scratch, powers = self._scratch, self._narrow_powers
        quotients, has_quotients = scratch.quotients, False
        if self._left < self._dice:  # digits that are too few for a whole roll are thrown away
            self._left = 0
        wanted = self._dice
        while wanted:
            piece = sums if wanted == self._dice else scratch.piece
            digits = self._cut(wanted, piece)
            wanted -= digits
            if piece is not sums:
                sums += piece
            for power in powers[1:digits]:
                np.floor_divide(piece, power, scratch.quotient if has_quotients else quotients)
                if has_quotients:
                    quotients += scratch.quotient
                has_quotients = True
        if has_quotients:
            quotients *= self._top_digit
            sums -= quotients

    def _cut(self, wanted: int, piece: Array) -> int:
        """Take the lowest digits out of the words and into `piece`, and return how many they are."""
        scratch, words, low_halves = self._scratch, self._words, self._low_halves
        if not self._left:
            draw_words(scratch.state, self._largest, words, scratch.spare)
            low_halves[...] = words
            self._left = self._per_word
        digits = min(wanted, self._left, self._per_piece)
        self._left -= digits
        rest = scratch.quotient
        np.floor_divide(words, self._wide_powers[digits], words)
        rest[...] = words
        np.multiply(rest, self._narrow_powers[digits], piece)
        np.subtract(low_halves, piece, piece)
        self._low_halves, scratch.quotient = rest, low_halves
        return digits
