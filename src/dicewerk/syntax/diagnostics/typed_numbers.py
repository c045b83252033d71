"""Values that people type for a parameter, and that can be read in more than one way."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from dicewerk.language.catalog import Message
from dicewerk.lazy_pattern import lazy_pattern
from dicewerk.syntax.scanner import plain_text

_NUMBER = r"[0-9]{1,30}(?:[.,][0-9]{1,30})?"
_DASHED = lazy_pattern(rf"([+-]?{_NUMBER}) *- *(\+?{_NUMBER})")
_WITH_COMMA = lazy_pattern(r"([+-]?[0-9]{1,30}),([0-9]{1,30})")
_THOUSANDS = lazy_pattern(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_TIGHT_COMMA = lazy_pattern(r"(?<=[0-9]),(?=[0-9])")
_LONGEST = 200


class Readings(NamedTuple):
    """What was typed for a parameter, and a spelling for each of its two readings that leaves no doubt."""

    name: str
    typed: str
    taken: str
    other: str

    @property
    def note(self) -> Message:
        return Message("notes.value_read_as", name=self.name, typed=self.typed, taken=self.taken, other=self.other)


def readings_of_value(name: str, value: object) -> Readings | None:
    """Return the readings of a single number such as `10-20`, `12,15` or `1.000`, and None where there is only one."""
    if not isinstance(value, str):
        return None
    typed = plain_text(value).strip()
    if dashed := _DASHED.fullmatch(typed):
        first, last = (end.replace(",", ".") for end in dashed.groups())
        places = max(len(end.partition(".")[2]) for end in (first, last))
        step = f":{_decimal(Fraction(1, 10**places), places)}" if places else ""
        as_range = "..".join(sorted((first, last), key=Fraction)) + step
        return Readings(name, value.strip(), _decimal(Fraction(first) - Fraction(last), places), as_range)
    if _THOUSANDS.fullmatch(typed):  # the notation refuses it, so only the page shows these readings
        number = str(Fraction(with_decimal_points(typed)))
        return Readings(name, value.strip(), re.sub("[.,]", "", typed), number)
    parts = _WITH_COMMA.fullmatch(typed)
    if not parts or not int(parts[1]) or re.match("0[0-9]", parts[2]):  # 0,5 and 2,05 are plainly decimals
        return None
    decimal = _decimal(Fraction(with_decimal_points(typed)), len(parts[2]))
    return Readings(name, value.strip(), decimal, f"{parts[1]}, {parts[2]}")


def readings_of_list(name: str, value: str) -> Readings | None:
    """Return the readings of a list whose commas may stand inside its numbers, as in `0,1,0,2` or `1,000,2,000`."""
    typed = plain_text(value).strip()
    if ";" in typed or len(typed) > _LONGEST or not _TIGHT_COMMA.search(typed):
        return None
    parts = [part.strip() for part in typed.split(",")]
    taken = ", ".join(dict.fromkeys(re.sub(r"^0+(?=[0-9])", "", part) for part in parts))
    if ".." in typed:
        as_one = with_decimal_points(typed)
        is_one_range = re.fullmatch(r"[^,:]+\.\.[^,:]+:[^,:]+", as_one) and typed.count("..") == 1
        return Readings(name, value.strip(), taken, as_one) if is_one_range else None
    if not all(re.fullmatch("[+-]?[0-9]+", part) for part in parts):
        return None
    numbers = list(map(int, parts))
    is_ordered = all(a < b for a, b in pairwise(numbers)) or all(a > b for a, b in pairwise(numbers))
    is_padded = any(re.match("0[0-9]", part) for part in parts)
    is_spaced = ", " in typed
    if is_ordered and not is_padded and not is_spaced:
        return None
    joined = re.findall(r"[+-]?[0-9]+(?:,[0-9]+)?", typed)
    decimals = [Fraction(with_decimal_points(each)) for each in joined]
    if not (is_padded or is_spaced or len(set(numbers)) < len(numbers) or decimals == sorted(decimals)):
        return None
    is_grouped = all(_THOUSANDS.fullmatch(each) for each in joined if "," in each)
    other = ", ".join(each.replace(",", "" if is_grouped else ".") for each in joined)
    return Readings(name, value.strip(), taken, other)


def with_decimal_points(typed: str) -> str:
    """Read each comma between two digits as a decimal point."""
    return _TIGHT_COMMA.sub(".", typed)


def _decimal(number: Fraction, places: int) -> str:
    whole, rest = divmod(int(abs(number) * 10**places), 10**places)
    return f"{'-' * (number < 0)}{whole}.{rest:0{places}}".rstrip("0").rstrip(".")
