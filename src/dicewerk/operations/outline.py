"""What can be said about texts while they are still being typed."""

from collections.abc import Mapping, Sequence

from dicewerk.errors import DiceError
from dicewerk.operations.lines import fitted
from dicewerk.operations.parameters import is_sweep, options_for_each, readings_of_sweep, sweep_values
from dicewerk.operations.texts import asked_by, read_all
from dicewerk.report.values import Json, describe_all
from dicewerk.syntax.diagnostics.typed_numbers import readings_of_value
from dicewerk.syntax.expression import outline
from dicewerk.syntax.text_options import OURS, TextOptions


def outlines(texts: Sequence[str], options: TextOptions, lang: str) -> list[Json]:
    """Return what each text asks for, with its reading or its error. A range or a list stands for its first value."""
    return [_outline(text, own, lang) for text, own in zip(texts, options_for_each(texts, options), strict=True)]


def _outline(text: str, options: TextOptions, lang: str) -> Json:
    asked = asked_by(text, options)
    typed = {name: options.parameters[name] for name in asked.parameters if name in options.parameters}
    is_ours = asked.dialect == OURS  # a macro takes any text as a value, commas too
    swept = [name for name, value in typed.items() if (is_sweep(value) if is_ours else ".." in str(value))]
    entry: Json = asked._asdict() | {"translation": None, "caption": "", "roll_count": 1, "swept": swept}
    entry["readings"] = _readings(typed, swept) if is_ours else {}
    if asked.dialect == "anydice":
        from dicewerk.operations.programs import program_outline  # loads the exact engine

        return entry | {"is_program": True} | program_outline(text, options, lang)
    try:
        values = typed | {name: sweep_values(name, typed[name])[0] for name in swept}
        expressions = read_all(text, fitted(text, options._replace(parameters=values)).options)
    except DiceError as error:
        error.lang = lang
        return entry | error.to_dict()
    if len(expressions) == 1 and expressions[0].translation:
        entry["takes_advantage"] = outline(expressions[0].translation).takes_advantage
    entry["roll_count"] = len(expressions)
    about = describe_all(expressions, lang)
    return entry | {key: about[key] for key in ("reading", "notes", "translation", "caption")}


def _readings(typed: Mapping[str, object], swept: Sequence[str]) -> Json:
    """Return the spellings to choose from for each value that has two readings."""
    found = [(readings_of_sweep if name in swept else readings_of_value)(name, value) for name, value in typed.items()]
    return {each.name: [each.taken, each.other] for each in found if each}
