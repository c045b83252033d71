"""Parameters that several texts share, and those that run over a range."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import islice

from dicewerk import limits
from dicewerk.errors import DiceError, refusal
from dicewerk.lazy_pattern import lazy_pattern
from dicewerk.operations.texts import asked_by
from dicewerk.option_checks import items_of, named_values, shown
from dicewerk.syntax.diagnostics.typed_numbers import Readings, readings_of_list, readings_of_value, with_decimal_points
from dicewerk.syntax.expression import Expression, number_from
from dicewerk.syntax.scanner import name_form, plain_text
from dicewerk.syntax.text_options import TextOptions
from dicewerk.values import Number, Value, simplest

_NUMBER = r" *([+-]?[0-9]{1,100}(?:[./][0-9]{1,100})?) *"
_RANGE = lazy_pattern(rf"{_NUMBER}(?:\.\.\.?|…){_NUMBER}(?::{_NUMBER})?")


def options_for_each(texts: Sequence[object], options: TextOptions) -> list[TextOptions]:
    """Give each text its share of the common parameters, and lay its own over them. The game is the first text's."""
    if options.line_parameters and len(options.line_parameters) != len(texts):
        raise refusal("invalid", "lines.parameters", count=len(texts), given=len(options.line_parameters))
    lines = []
    for place, share in enumerate(_shares(texts, options)):
        own = options.line_parameters[place] if options.line_parameters else {}
        replaced = set(map(name_form, own))
        common = {name: value for name, value in share.parameters.items() if name_form(name) not in replaced}
        game = None if place else options.game
        lines.append(share._replace(parameters={**common, **own}, line_parameters=(), game=game))
    return lines


def _shares(texts: Sequence[object], options: TextOptions) -> list[TextOptions]:
    """Give each text the parameters that it has, and those that none has, so that it can object to them."""
    if len(texts) == 1 or not options.parameters:
        return [options] * len(texts)
    asked = [
        set(map(name_form, asked_by(text, options).parameters)) if isinstance(text, str) else set() for text in texts
    ]
    known = {name for names in asked for name in names}
    given = [(name, name_form(name), value) for name, value in options.parameters.items()]
    return [
        options._replace(parameters={name: value for name, form, value in given if form in names or form not in known})
        for names in asked
    ]


def sweep_ranges(over: object) -> dict[str, list[Value]]:
    """Check the option `over`, and return the values of each of its names."""
    given = named_values("over", over, '{"n": range(1, 13)}')
    if len(given) > 2:
        raise refusal("invalid", "odds.sweep_names")
    ranges = {name_form(name): sweep_values(name, values) for name, values in given.items()}
    if math.prod(map(len, ranges.values())) > limits.SWEEP_POINTS:
        raise refusal("limit", "odds.sweep_points", limit=limits.SWEEP_POINTS)
    return ranges


def sweep_values(name: str, given: object) -> list[Value]:
    """Read `1..12`, `0..1:0.1`, `4,6,8` or Python's numbers, and stop once they are too many."""
    each = _typed_values(name, given) if isinstance(given, str) else items_of(given, limits.SWEEP_POINTS)
    values = [_point(name, value) for value in islice(each, limits.SWEEP_POINTS + 1)]
    if not values:
        raise refusal("invalid", "odds.sweep_range", name=name, value=shown(given))
    return values if len(values) > limits.SWEEP_POINTS else list(dict.fromkeys(values))


def _point(name: str, value: object) -> Value:
    """A text that is no number stays a text. A macro takes it as a choice or as dice, and our notation refuses it."""
    try:
        return number_from(name, value)
    except DiceError:
        if isinstance(value, str):
            return value.strip()
        raise


def is_sweep(value: object) -> bool:
    """Tell whether a field holds a range or a list. `1,5` is one number, and so is `max(1, 5)`."""
    if not isinstance(value, str) or readings_of_value("", value):
        return False
    return ".." in value or (bool(re.search("[,;…]", value)) and isinstance(_point("", value), str))


def readings_of_sweep(name: str, given: object) -> Readings | None:
    """Return what else the values of a sweep may have been meant as."""
    if isinstance(given, str):
        try:
            _listed_values(name, given, ",")
        except DiceError:
            return None  # so its commas can only be decimal
        return readings_of_list(name, given)
    items = given if isinstance(given, list | tuple) else ()
    return next(filter(None, (readings_of_value(name, item) for item in items)), None)


def with_notes_on_sweep(expressions: list[Expression], over: object) -> list[Expression]:
    """Add a note to each result whose parameter runs over a list that may have been meant otherwise."""
    for name, given in named_values("over", over, "").items():
        if readings := readings_of_sweep(name, given):
            notes = [readings.note]
            expressions = [e.with_notes(notes) if name_form(name) in e.parameters else e for e in expressions]
    return expressions


def _typed_values(name: str, typed: str) -> list[object]:
    """Commas part the values, unless semicolons do, or the text makes sense only as one range with decimal commas."""
    if ";" in typed:
        return _listed_values(name, typed, ";")
    try:
        return _listed_values(name, typed, ",")
    except DiceError:
        if typed.count("..") != 1 or "," in with_decimal_points(typed):
            raise
        return _listed_values(name, typed, ";")


def _listed_values(name: str, typed: str, separator: str) -> list[object]:
    values: list[object] = []
    start = 0
    for part in plain_text(typed).split(separator):
        as_typed, start = typed[start : start + len(part)], start + len(part) + 1
        if found := _RANGE.fullmatch(with_decimal_points(part)):
            each: Iterable[object] = _range_values(name, typed, found)
        elif re.search(r"\.\.|[0-9] *[-:]|^ *$", part):
            raise refusal("invalid", "odds.sweep_range", name=name, value=typed)
        else:
            each = [as_typed]
        values += islice(each, limits.SWEEP_POINTS + 1 - len(values))
    return values


def _range_values(name: str, typed: str, found: re.Match[str]) -> Iterable[Number]:
    """Steps are exact fractions, so 0.1..0.3:0.1 ends at 0.3."""
    first, last, step = (number_from(name, part or "1") for part in found.groups())
    if first > last:
        raise refusal("invalid", "odds.sweep_range", name=name, value=typed)
    if step <= 0 or (not found[3] and (first.denominator, last.denominator) != (1, 1)):
        raise refusal("invalid", "options.sweep_step", name=name, value=typed)
    return (simplest(first + place * step) for place in range((last - first) // step + 1))
