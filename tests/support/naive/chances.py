"""Results, and how their odds are combined."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from types import SimpleNamespace

CERTAIN = Fraction(1)
# What holds for the expression that is being listed. For `rigged_length`, see `reached`.
listing = SimpleNamespace(steps_left=0, labels=[], rigged_length=None)


@dataclass(frozen=True)
class Record:
    names: tuple
    values: tuple


class Invalid(Exception):
    """Some possible roll has no meaning."""


class TooLarge(Exception):
    """Listing the rolls would take too long."""


def height(die):
    """Labels are higher than numbers, in the order written."""
    return (1, listing.labels.index(die)) if isinstance(die, str) else (0, die)


def as_pool(dice):
    return tuple(sorted(dice, key=height))


def sure(result):
    return {result: CERTAIN}


def _count_in(odds, outcome, chance):
    odds[outcome] = odds[outcome] + chance if outcome in odds else chance
    listing.steps_left -= 1 + (len(outcome) // 20 if isinstance(outcome, tuple) else 0)


def then(odds, follow):
    combined = defaultdict(Fraction)
    for result, chance in odds.items():
        for outcome, share in follow(result).items():
            # Fractions are slow, and most shares are certain.
            _count_in(combined, outcome, chance if share is CERTAIN else share if chance is CERTAIN else chance * share)
        if listing.steps_left < 0:
            raise TooLarge
    return combined


def each(odds, change):
    return then(odds, lambda result: sure(change(result)))


def together(many):
    """Independent odds, as odds of tuples."""
    joint = sure(())
    for odds in many:
        joint = then(joint, lambda before, odds=odds: each(odds, lambda new: (*before, new)))
    return joint


def merged(many):
    """Independent odds of pools, as odds of one pool."""
    joint = sure(())
    for odds in many:
        joint = then(joint, lambda before, odds=odds: each(odds, lambda new: as_pool(before + new)))
    return joint


def total(result):
    if isinstance(result, Record):
        raise Invalid
    if not isinstance(result, tuple):
        return result
    return result[0] if len(result) == 1 else sum(map(number, result))


def number(result):
    if isinstance(total(result), str):
        raise Invalid
    return total(result)


def pool(result):
    if not isinstance(result, tuple):
        raise Invalid
    return result


def whole(result, least=0):
    if number(result) % 1 or number(result) < least:
        raise Invalid
    if number(result) > 12:
        raise TooLarge
    return int(number(result))
