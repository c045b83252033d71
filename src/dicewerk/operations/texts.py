"""Reading a text in its dialect. Every operation starts here, and a plain text of ours loads nothing of the others."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicewerk import limits
from dicewerk.errors import DiceError, refusal
from dicewerk.lazy_pattern import lazy_pattern
from dicewerk.syntax.expression import Expression, outline, prepare
from dicewerk.syntax.text_options import OURS, TextOptions
from dicewerk.values import Value

_SETTING = lazy_pattern(r"set *\"")


class Asked(NamedTuple):
    """What a text asks for, known before its parameters have values."""

    dialect: str
    parameters: Mapping[str, Value | None]  # with their defaults
    choices: Mapping[str, Sequence[tuple[str, str]]]  # label and value
    takes_advantage: bool = False


def read_all(text: object, options: TextOptions) -> Sequence[Expression]:
    """Read a text. A macro with more rolls than a record holds gives one expression for each, and all else one."""
    if options.dialect in (None, OURS) or not isinstance(text, str):
        try:
            expression = prepare(text, options)
        except DiceError as error:
            if options.dialect or not isinstance(text, str):
                raise
            own_error = error
        else:
            if not expression.text.lstrip().startswith(("/", "!", "[")):
                return (expression,)
            from dicewerk.operations.recognition import with_note_on_wrapping

            return (with_note_on_wrapping(expression),)
    if is_program(text, options):
        refused = refusal("invalid", "dialects.odds_only")
        refused.expression = text
        raise refused
    if options.dialect:
        from dicewerk.syntax.translated import translate

        return translate(text, options.dialect, options)
    from dicewerk.operations.recognition import recognised

    return recognised(text, options, own_error)


def read(text: object, options: TextOptions) -> Expression:
    """Read a text for an operation that needs a single result."""
    first, *others = read_all(text, options)
    if others:
        with first:
            raise refusal("invalid", "dialects.several_results", count=1 + len(others), limit=limits.FIELDS)
    return first


def is_program(text: object, options: TextOptions) -> bool:
    """Tell whether a text is to be run as an AnyDice program."""
    if not isinstance(text, str) or options.dialect:
        return isinstance(text, str) and options.dialect == "anydice"
    if not ("output" in text or "function" in text or ("set" in text and '"' in text and _SETTING.search(text))):
        return False
    from dicewerk.dialects.detection import looks_like_anydice, origins_of

    if not looks_like_anydice(text) or origins_of(text, is_our_question=False).is_certain:
        return False
    try:
        prepare(text, options._replace(d20_keep=None, critical=False))
    except DiceError:
        return True
    return False


def asked_by(text: str, options: TextOptions) -> Asked:
    """A text that cannot be read asks for what can be seen in it."""
    if is_program(text, options):
        return Asked("anydice", {}, {})
    dialect = options.dialect
    if dialect is None:
        try:
            prepare(text)
            dialect = OURS
        except DiceError as error:
            from dicewerk.operations.recognition import likely_dialect

            dialect = likely_dialect(text, options, error)
    if dialect == OURS:
        parameters, takes_advantage = outline(text)
        return Asked(OURS, parameters, {}, takes_advantage)
    from dicewerk.syntax.translated import queries_of

    queries = queries_of(text, dialect, options.parameters)
    choices = {query.name: query.choices for query in queries if query.choices}
    return Asked(dialect, {query.name: query.default for query in queries}, choices)
