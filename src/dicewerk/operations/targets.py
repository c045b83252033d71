"""Reading a target: a label, a number or a range, also with the marks between thousands that tables print."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from dicewerk.errors import DiceError, refusal
from dicewerk.language.catalog import Message
from dicewerk.language.numbers import fraction_text, localise
from dicewerk.option_checks import shown
from dicewerk.report.game_words import game_of, number_named
from dicewerk.syntax.expression import Expression, number_from
from dicewerk.syntax.scanner import plain_text
from dicewerk.values import Between, Goal, Number, Value

_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3}){0,100}")
_BETWEEN_ENDS = re.compile(r"\.\.\.?|…| (?:to|bis) ")
_DIFFERENCE = re.compile(r"([0-9]{1,20}) ?- ?([0-9]{1,20})")


class TypedNumber(NamedTuple):
    number: Number
    # A single mark before three digits stands between thousands in one language, and before decimals in the other.
    mark: str = ""

    def doubts(self, totals: Sequence[Sequence[Number]], lang: str) -> list[Message]:
        """Return a note unless both the language and the totals speak for thousands. Refuse if neither does."""
        if not self.mark:
            return []
        decimal = Fraction(self.number, 1_000)
        typed = f"{self.number:,}".replace(",", self.mark)
        readings = {"typed": typed, "whole": str(self.number), "decimal": fraction_text(decimal)}
        may_be_whole, may_be_decimal = (_is_among(number, totals) for number in (self.number, decimal))
        if self.mark == localise(",", lang):
            if may_be_whole or not may_be_decimal:
                return []
        elif may_be_decimal or not may_be_whole:
            raise refusal("invalid", "lesson.unclear", **readings)
        return [Message("lesson.two_readings", **readings)]


class TypedTarget(NamedTuple):
    """A label, one number or the two ends of a range. The totals may cast doubt on how a number was read."""

    typed: object
    label: str | None = None
    ends: Sequence[TypedNumber] = ()

    def settled(self, totals: Sequence[Sequence[Number]], lang: str) -> tuple[Goal, list[Message]]:
        """Return the target and a note if it has another reading. `totals` are each result's numbers, in order."""
        if self.label is not None:
            return self.label, []
        ends = [end.number for end in self.ends]
        notes = [note for end in self.ends for note in end.doubts(totals, lang)]
        read = "..".join(map(fraction_text, ends))
        if ends[0] > ends[-1]:
            raise refusal("invalid", "lesson.backwards", target=read)
        found = _DIFFERENCE.fullmatch(plain_text(self.typed).strip()) if isinstance(self.typed, str) else None
        if found and int(found[1]) < int(found[2]):
            notes = [Message("lesson.difference", typed=found[0], read=read, range=f"{found[1]}..{found[2]}")]
        return Between(*ends) if len(ends) == 2 else ends[0], notes


def typed_target(target: object, expressions: Sequence[Expression]) -> TypedTarget:
    """Read a target. A range is a text such as `6..8`, or from Python a pair of numbers or a `range`."""
    if (label := _label_for(target, expressions)) is not None:
        return TypedTarget(target, label)
    named = _number_named(target, expressions)
    ends: Sequence[object] = [target if named is None else named]
    if isinstance(target, range) and target and target.step == 1:
        ends = target[0], target[-1]
    elif isinstance(target, tuple | list) and len(target) == 2:
        ends = target
    elif isinstance(target, str) and len(parts := _BETWEEN_ENDS.split(target)) == 2:
        ends = parts
    try:
        return TypedTarget(target, ends=[_typed_number(end) for end in ends])
    except DiceError as error:
        if len(ends) == 2 and error.code == "invalid":
            raise refusal("invalid", "lesson.range", target=shown(target)) from None
        raise _unknown_label(target, expressions) or error from None


def target_value(target: object, expressions: Sequence[Expression]) -> Value:
    """Read one value: a label, as it is written or shown in either language, or else a number."""
    if (label := _label_for(target, expressions)) is not None:
        return label
    if (named := _number_named(target, expressions)) is not None:
        return named
    try:
        return number_from("target", target)
    except DiceError as error:
        raise _unknown_label(target, expressions) or error from None


def _number_named(target: object, expressions: Sequence[Expression]) -> Number | None:
    """Return the number that a game's word stands for, if it does so in each of the texts."""
    if not isinstance(target, str) or not any(map(str.isalpha, target)):
        return None
    numbers = {number_named(target.strip().strip('"“”„'), expression) for expression in expressions}
    return numbers.pop() if len(numbers) == 1 else None


def _typed_number(typed: object) -> TypedNumber:
    found = _GROUPED.fullmatch(plain_text(typed).strip()) if isinstance(typed, str) else None
    if not found:
        return TypedNumber(number_from("target", typed))
    text, mark = found[0], found[1]
    return TypedNumber(int(text.replace(mark, "")), mark if text.count(mark) == 1 else "")


def _is_among(number: Number, totals: Sequence[Sequence[Number]]) -> bool:
    return any(own and own[0] <= number <= own[-1] for own in totals)


def _label_for(target: object, expressions: Sequence[Expression]) -> str | None:
    labels = {label: label for expression in expressions for label in expression.labels}
    if not (isinstance(target, str) and labels):
        return None
    some = expressions[:: len(expressions) // 20 + 1]
    labels = {each.label_text(label, "de"): label for each in some for label in each.labels} | labels
    bare = target.strip().strip('"“”„')
    # A verdict writes its label with a capital.
    return labels.get(
        target, labels.get(bare, labels.get(bare[:1].lower() + bare[1:]) if any(map(game_of, some)) else None)
    )


def _unknown_label(target: object, expressions: Sequence[Expression]) -> DiceError | None:
    labels = dict.fromkeys(label or '""' for expression in expressions for label in expression.labels)
    return refusal("invalid", "odds.unknown_label", label=shown(target), labels=", ".join(labels)) if labels else None
