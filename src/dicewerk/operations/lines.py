"""The lines of a comparison: which of them take advantage or a critical hit, and what tells them apart."""

from collections.abc import Container, Sequence
from copy import copy
from typing import NamedTuple

from dicewerk.errors import DiceError
from dicewerk.language.catalog import Message
from dicewerk.operations.texts import read, read_all
from dicewerk.report.values import settings_of
from dicewerk.syntax.expression import Expression
from dicewerk.syntax.text_options import TextOptions


class Fitted(NamedTuple):
    """The options that a text can take, and why it cannot take the others."""

    options: TextOptions
    no_advantage: DiceError | None = None
    no_critical: DiceError | None = None

    def noted(self, expression: Expression, asked: TextOptions) -> Expression:
        """Let a line say what does not apply to it."""
        notes = [Message(f"lines.no_{asked.d20_keep}")] if self.no_advantage else []
        notes += [Message("lines.no_critical", reason=self.no_critical.cause)] if self.no_critical else []
        return expression.with_notes(notes) if notes else expression


def fitted(text: object, options: TextOptions) -> Fitted:
    """Leave out the advantage or the critical hit if the text cannot take it. Any other fault of the text is raised."""
    if not (options.d20_keep or options.critical) or not (whole := _refusal(text, options)):
        return Fitted(options)
    plain = options._replace(d20_keep=None, critical=False)
    read_all(text, plain)
    no_advantage = _refusal(text, options._replace(critical=False))
    no_critical = _refusal(text, options._replace(d20_keep=None))
    if not (no_advantage or no_critical):
        raise whole
    kept = plain._replace(
        d20_keep=None if no_advantage else options.d20_keep, critical=options.critical and not no_critical
    )
    return Fitted(kept, no_advantage, no_critical)


def check_taken(lines: Sequence[Fitted]) -> None:
    """Refuse an advantage or a critical hit that no line can take."""
    for refusals in ([line.no_advantage for line in lines], [line.no_critical for line in lines]):
        if refusals and refusals[0] and all(refusals):
            raise refusals[0]


def read_against(text: object, against: object, own: TextOptions, theirs: TextOptions) -> tuple[Expression, Expression]:
    """Read a text to roll and one to test it against, which gets only what the first cannot take."""
    rolled = fitted(text, own)
    left = theirs._replace(d20_keep=own.d20_keep if rolled.no_advantage else None, critical=bool(rolled.no_critical))
    other = fitted(against, left)
    check_taken([rolled, other])
    return rolled.noted(read(text, rolled.options), own), read(against, other.options)


def told_apart(expressions: Sequence[Expression], swept: Container[str], lang: str) -> list[Expression]:
    """Give each line its advantage or critical hit, and the parameters in which it differs from the same text."""
    values: dict[tuple[str, str], set[object]] = {}
    for each in expressions:
        for name, value in each.parameters.items():
            values.setdefault((each.text, name), set()).add(value)
    lines = []
    for each in expressions:
        alike = {name for name in each.parameters if name in swept or len(values[each.text, name]) == 1}
        if settings := settings_of(each, lang, alike):
            each = copy(each)  # the original is shared by all who read this text
            each.distinction = ", ".join(settings)
        lines.append(each)
    return lines


def _refusal(text: object, options: TextOptions) -> DiceError | None:
    try:
        read_all(text, options)
    except DiceError as error:
        return error
    return None
