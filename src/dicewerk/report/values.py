"""Values and moments as JSON and as text."""

from collections.abc import Container, Sequence
from fractions import Fraction
from typing import Any

from dicewerk.language.catalog import say
from dicewerk.language.numbers import format_decimal, format_exact, fraction_text
from dicewerk.report.game_words import named_number, parameter_name
from dicewerk.syntax.expression import Expression
from dicewerk.values import Number, Outcome, Record, Value, magnitude

Json = dict[str, Any]

_JAVASCRIPT_ROUNDS = 2**53


def json_value(value: Outcome | None) -> int | str | Json | None:
    """An integer where JavaScript reads it exactly, else a string. A record is an object."""
    if isinstance(value, Record):
        return {name: json_value(value[name]) for name in value._fields}
    if value is None or isinstance(value, str):
        return value
    if value.denominator == 1 and magnitude(value) < _JAVASCRIPT_ROUNDS:
        return value.numerator
    return fraction_text(value)


def value_fields(value: Outcome, expression: Expression, lang: str, key: str = "value") -> Json:
    """A value under `key`, with what stands beside it if it is a label."""
    fields: Json = {key: json_value(value)}
    if isinstance(value, str):
        fields["label"] = True
        if (text := value_text(value, expression, lang)) != value or expression.preset:
            fields["value_text"] = text
    return fields


def json_float(number: float | Fraction | None) -> float | None:
    """None also for what is too large for a float, since JSON has no infinity."""
    if number is None or not magnitude(number) < 1e308:
        return None
    return float(number)


def value_text(value: Outcome, expression: Expression, lang: str) -> str:
    if isinstance(value, Record):
        return f"({', '.join(f'{name}: {value_text(value[name], expression, lang)}' for name in value._fields)})"
    if not isinstance(value, str):
        return format_exact(value, lang)
    if value.strip():
        return expression.label_text(value, lang)
    return f'"{value}"' if value else say("table.empty_label", lang)


def result_name(value: Outcome, expression: Expression, lang: str) -> str:
    """Write a result of the text, and a number with its game's word."""
    return (
        value_text(value, expression, lang)
        if isinstance(value, str | Record)
        else named_number(value, expression, lang)
    )


def swept_texts(name: str, expressions: Sequence[Expression], lang: str) -> list[str]:
    """Word each expression's value of a parameter: as decimals if that is exact for all, as in `0.1..0.5:0.1`."""
    values: list[Value] = [each.parameters.get(name, "–") for each in expressions]
    are_decimals = all(isinstance(v, str) or (10_000 % v.denominator == 0 and magnitude(v) < 10**9) for v in values)
    return [
        format_decimal(value, lang) if are_decimals and not isinstance(value, str) else value_text(value, each, lang)
        for value, each in zip(values, expressions, strict=True)
    ]


def end_text(end: Number | None, is_unbounded: bool, lang: str) -> str:
    """A minimum or a maximum."""
    return (
        format_exact(end, lang)
        if end is not None
        else say("table.unbounded" if is_unbounded else "table.unknown", lang)
    )


def bare_title(expression: Expression, lang: str) -> str:
    """The text on one line, or a preset's title in its place."""
    text = expression.preset.title[lang] if expression.preset else expression.text
    return " ".join((expression.name or text).split())


def title_of(expression: Expression, lang: str, leave_out: Container[str] = (), longest: int | None = None) -> str:
    """The text on one line, with its parameters and any advantage."""
    title = bare_title(expression, lang)
    if longest and len(title) > longest:
        title = f"{title[: longest // 2]} … {title[-longest // 2 :]}"
    settings = settings_of(expression, lang, leave_out)
    return title + (f" ({', '.join(settings)})" if settings else "")


def settings_of(expression: Expression, lang: str, leave_out: Container[str] = ()) -> list[str]:
    """Word each parameter, any advantage and a critical hit."""
    settings = [
        f"{parameter_name(name, expression, lang)} = {swept_texts(name, [expression], lang)[0]}"
        for name in expression.parameters
        if name not in leave_out
    ]
    if expression.d20_keep:
        settings.append(say(f"table.{expression.d20_keep}", lang))
    if expression.critical:
        settings.append(say("critical.title", lang))
    return settings


def describe(expression: Expression, lang: str) -> Json:
    """The keys that every result has about its text."""
    return {
        "expression": expression.text,
        "reading": expression.reading(lang),
        "notes": [note.text(lang) for note in expression.notes],
        "parameters": {name: json_value(value) for name, value in expression.parameters.items()},
        "advantage": expression.d20_keep == "kh",
        "disadvantage": expression.d20_keep == "kl",
        "critical": expression.critical,
        "distinction_text": expression.distinction,
        "dialect": expression.dialect,
        "translation": expression.translation,
        "caption": expression.caption,
        **({"name": expression.name} if expression.name is not None else {}),
    }


def describe_all(expressions: Sequence[Expression], lang: str) -> Json:
    """Describe the several results of one text together, with a line for each."""
    about = describe(expressions[0], lang)
    if about.pop("name", None):
        about["reading"] = "\n".join(f"{each.name}: {each.reading(lang)}" for each in expressions)
        about["translation"] = "\n".join(f"{each.name}: {each.translation}" for each in expressions)
        about["notes"] = list(dict.fromkeys(note.text(lang) for each in expressions for note in each.notes))
    return about


def translation_lines(expression: Expression, lang: str) -> list[str]:
    """Return the caption and the translation of another tool's text, and nothing for ours."""
    lines = []
    if expression.caption:
        lines.append(say("dialects.caption", lang, caption=" ".join(expression.caption.split())))
    if expression.translation:
        lines += say("dialects.translation", lang, translation=expression.translation).split("\n")
    return lines
