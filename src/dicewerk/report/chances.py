"""Chances and targets in words."""

from collections.abc import Sequence

from dicewerk.exact.odds import Chance, Odds
from dicewerk.language.catalog import say
from dicewerk.language.numbers import format_chance, format_exact, fraction_text
from dicewerk.report.game_words import name_keys
from dicewerk.report.values import Json, json_value, result_name, value_fields, value_text
from dicewerk.syntax.expression import Expression
from dicewerk.values import Between, Goal

_SHORT_FRACTION = 10**7


def chance_text(chance: Chance, lang: str, *, with_fraction: bool = False) -> str:
    text = format_chance(chance.weight, chance.total, lang, approximate=chance.approximate)
    if with_fraction and not chance.approximate and 1 < chance.fraction.denominator < _SHORT_FRACTION:
        return f"{text} ({fraction_text(chance.fraction)})"
    return text


def question_text(question: str, target: Goal, expression: Expression, lang: str, *, named: bool = False) -> str:
    """Return words such as "At least 7", if `named` with a game's word. A range has only one question."""
    if isinstance(target, Between):
        return say("lesson.between", lang, low=format_exact(target.low, lang), high=format_exact(target.high, lang))
    value = (result_name if named else value_text)(target, expression, lang)
    return say(f"odds.{question}_target", lang, value=value)


def share_a_name(target: Goal | None, results: Sequence[Odds], lang: str) -> bool:
    """Whether a game's word for the target is true of all these results."""
    if target is None or isinstance(target, Between | str):
        return False
    return len({result_name(target, odds.expression, lang) for odds in results}) == 1


def target_facts(odds: Odds, target: Goal | None, lang: str, *, named: bool = True) -> list[list[str]]:
    if target is None:
        return []
    return [
        [
            question_text(question, target, odds.expression, lang, named=named),
            chance_text(chance, lang, with_fraction=True),
        ]
        for question, chance in odds.chances_of(target).items()
    ]


def range_as_typed(target: Between) -> str:
    return "..".join(map(fraction_text, target))


def target_fields(target: Goal, expression: Expression, lang: str) -> Json:
    """Return the JSON keys that say what the target is."""
    if isinstance(target, Between):
        return {"value": range_as_typed(target), "from": json_value(target.low), "to": json_value(target.high)}
    return value_fields(target, expression, lang) | name_keys(expression, lang)(target)
