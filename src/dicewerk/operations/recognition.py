"""What to do with a text that may be another tool's, when no dialect was named."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from dicewerk.dialects.detection import Origins, origins_of, wrapped_by
from dicewerk.dialects.front_ends import TOOL_NAMES
from dicewerk.errors import DiceError
from dicewerk.language.catalog import Message
from dicewerk.operations.same_odds import have_same_odds
from dicewerk.syntax.diagnostics.prose import is_prose
from dicewerk.syntax.expression import Expression, outline, prepare
from dicewerk.syntax.text_options import NO_OPTIONS, OURS, TextOptions
from dicewerk.syntax.translated import Translated, queries_of, translate

_REPEATED_INLINE = re.compile(r"\[\[ *[0-9]+ *# *[0-9]*[dD][0-9]")
_ROLL_AND_WORDS = re.compile(r"\s*\[\[(?:(?!\[\[)[^\]])*\]\]\s*(\w[^\[]*)")


@lru_cache(maxsize=256)
def with_note_on_wrapping(ours: Expression) -> Expression:
    """Add a note for each tool that the text's wrapping points to, if it would give other odds."""
    notes, dialects = [], wrapped_by(ours.text)
    for dialect in dialects:
        with suppress(DiceError):
            theirs, *others = translate(ours.text, dialect, TextOptions(d20_keep=ours.d20_keep, critical=ours.critical))
            same = False if others else have_same_odds(ours, theirs)
            if not same and not theirs.has_trailing_words:
                key = "dialects.may_differ" if same is None else "dialects.other_odds"
                notes.append(Message(key, tool=TOOL_NAMES[dialect], dialect=dialect, translation=theirs.source))
    noted = ours.with_notes(notes)
    if dialects and "roll20" not in dialects:
        noted.notes = [note for note in noted.notes if note.key != "notes.strict"]  # it warns of Roll20 alone
    return noted


def recognised(text: str, options: TextOptions, own_error: DiceError) -> Sequence[Expression]:
    """Read a text that is not valid as ours, if the tools that it may come from agree on it. Else raise an error."""
    origins = _origins(text, own_error)
    readings, errors = [], []
    for dialect in origins.dialects:
        try:
            readings.append(translate(text, dialect, options))
        except DiceError as error:
            errors.append((dialect, error))
    whole = [reading for reading in readings if not reading[0].has_trailing_words]
    if whole:
        return _agreed(text, whole)
    if readings and origins.is_certain:
        dialect = readings[0][0].dialect
        cause = Message(
            "dialects.trailing_words", tool=TOOL_NAMES[dialect], dialect=dialect, words=readings[0][0].caption
        )
        raise _about(text, DiceError("syntax", cause, _place_of(readings[0][0].caption, text)))
    for dialect, failure in errors:
        if origins.is_certain or (failure.code == "unknown_name" and _names_attributes(text, dialect, own_error)):
            failure.cause = Message("dialects.as_tool", tool=TOOL_NAMES[dialect], cause=failure.cause)
            raise failure
    if not own_error.suggestions:
        own_error.suggestions = _translation_for(text, options, own_error)
    raise own_error


def _translation_for(text: str, options: TextOptions, own_error: DiceError) -> list[str]:
    """Offer what the text means in the tool that our error names, if that tool reads all of it as one formula."""
    cause = own_error.cause
    dialect = {"advice.dialect": cause.values.get("dialect"), "doubts.capped_explosion": "foundry"}.get(cause.key)
    if dialect not in TOOL_NAMES or len(str(cause.values["text"])) == 1:  # a single letter may be a typo
        return []
    with suppress(DiceError):
        theirs, *others = translate(text, str(dialect), options._replace(d20_keep=None))
        if not (others or theirs.caption or theirs.has_trailing_words or theirs.parameters):
            return [theirs.source]
    return []


def likely_dialect(text: str, options: TextOptions, own_error: DiceError) -> str:
    """Return the dialect of a text that is not valid as ours, even if its attributes have no values yet."""
    origins = _origins(text, own_error)
    if origins.is_certain:
        return origins.dialects[0]
    with suppress(DiceError):
        return recognised(text, options._replace(d20_keep=None, critical=False), own_error)[0].dialect
    return next((dialect for dialect in origins.dialects if _names_attributes(text, dialect, own_error)), OURS)


def _origins(text: str, own_error: DiceError) -> Origins:
    """A text that lacks only the right options is ours."""
    origins = origins_of(text, is_our_question=own_error.code == "ambiguous")
    if not origins.dialects:
        return origins
    if not origins.is_certain and (own_error.cause.key == "syntax.several_times" or _REPEATED_INLINE.search(text)):
        return Origins()  # `!r 6#4d6`: the tools would take the dice for a comment
    if not origins.is_certain and (roll := _ROLL_AND_WORDS.fullmatch(text)) and not is_prose(roll[1]):
        return Origins()  # `[[d20]] adv`: the tools would show the word as chat text, and roll without it
    try:
        prepare(text, NO_OPTIONS._replace(parameters=dict.fromkeys(outline(text).parameters, 1)))
    except DiceError as error:
        return origins_of(text, is_our_question=error.code == "ambiguous")
    return Origins()


def _names_attributes(text: str, dialect: str, own_error: DiceError) -> bool:
    """Tell an attribute such as `@abilities.str.mod` from a misspelt preset."""
    names = [query.name for query in queries_of(text, dialect, {})]
    if (own_error.suggestions or text.lstrip().startswith("@")) and not wrapped_by(text):
        return any(name.count(".") > 1 for name in names)
    return bool(names) and (bool(wrapped_by(text)) or any("." in name for name in names))


def _agreed(text: str, readings: Sequence[Sequence[Translated]]) -> Sequence[Expression]:
    first, *others = readings
    tools = [TOOL_NAMES[reading[0].dialect] for reading in readings]
    if all(len(other) == len(first) and all(map(have_same_odds, first, other)) for other in others):
        key = "dialects.read_as_any" if others else "dialects.read_as"
        note = Message(key, tool=tools[0], others=", ".join(tools[1:]))
        return [first[0].with_notes([note]), *first[1:]]
    cause = Message("dialects.tools_differ", tools=", ".join(tools[:-1]), last=tools[-1])
    suggestions = dict.fromkeys(reading[0].source for reading in readings if len(reading) == 1)
    raise _about(text, DiceError("ambiguous", cause, (0, len(text)), suggestions))


def _place_of(words: str, text: str) -> tuple[int, int]:
    start = text.rfind(words) if words else -1
    return (start, start + len(words)) if start >= 0 else (0, len(text))


def _about(text: str, error: DiceError) -> DiceError:
    error.expression = text
    return error
