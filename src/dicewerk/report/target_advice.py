"""Whether a target suits some odds, and which targets would."""

from collections.abc import Iterator
from typing import Literal

from dicewerk.exact.odds import Odds, Tabulation
from dicewerk.report.game_words import game_of, named_number
from dicewerk.report.values import Json, json_value
from dicewerk.values import Between, Goal, Value

_MOST_OFFERED = 16

# A total in a gap or below all others still has a chance of at least that much. One out of reach has none.
Fit = Literal["occurs", "never", "out_of_reach"]


def target_fit(tabulation: Tabulation) -> Fit | None:
    """Return the best fit with any result, at any point of a sweep."""
    if tabulation.target is None:
        return None
    fits = {_fit(odds, tabulation.target) for odds in _parts(tabulation)}
    return "occurs" if "occurs" in fits else "never" if "never" in fits else "out_of_reach"


def offered_targets(tabulation: Tabulation, lang: str) -> list[Json]:
    """Return the labels that come up, and a game's totals if they are few: each as it is typed, and as it is shown."""
    labels: dict[Value, Odds] = {}
    totals: dict[Value, Odds] = {}
    for odds in _parts(tabulation):
        labels |= {label: odds for label in odds.labels if label.strip()}
        if game_of(odds.expression) and not tabulation.has_records:
            totals |= dict.fromkeys(odds.solution.numbers[: _MOST_OFFERED + 1], odds)
    few = dict(sorted(totals.items())) if len(totals) <= _MOST_OFFERED else {}
    return [_offer(value, odds, lang) for value, odds in [*few.items(), *labels.items()][: 2 * _MOST_OFFERED]]


def _offer(value: Value, odds: Odds, lang: str) -> Json:
    if isinstance(value, str):
        typed = text = odds.expression.label_text(value, lang)
    else:
        typed, text = str(json_value(value)), named_number(value, odds.expression, lang)
    return {"typed": typed, "value": json_value(value), "text": text}


def _parts(tabulation: Tabulation) -> Iterator[Odds]:
    for odds in tabulation.results:
        yield from odds.fields.values() or [odds]


def _fit(odds: Odds, target: Goal) -> Fit:
    if odds.solution.is_cut and isinstance(target, str):  # it may lie in the part that the table leaves out
        return "occurs" if target in odds.expression.labels else "out_of_reach"
    if isinstance(target, str):
        return "occurs" if target in odds.labels else "out_of_reach"
    numbers = odds.solution.numbers
    if not numbers:
        return "out_of_reach"
    low, high = target if isinstance(target, Between) else (target, target)
    if odds.solution.is_cut:
        highest = odds.extremes.max
        return "out_of_reach" if highest is not None and highest < low else "occurs"
    if any(low <= number <= high for number in numbers):
        return "occurs"
    return "out_of_reach" if isinstance(target, Between) or numbers[-1] < low else "never"
