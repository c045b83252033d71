"""A series or the lab as frames, which the page shows one after another.

`rolls` has the number of rolls in each frame, and the lists `counts`, `values`, `band` and `texts` have one entry for
each. The last frame is the whole series. Only `verdict` speaks of a test, and it belongs to that frame alone.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from dicewerk.exact.odds import Chance
from dicewerk.language.catalog import say
from dicewerk.language.numbers import format_chance, format_decimal
from dicewerk.report.chances import chance_text, question_text
from dicewerk.report.charts.axis import Axis
from dicewerk.report.charts.counts import drawn_outcomes, middle_of
from dicewerk.report.charts.lab import DensityBars, normal_curve, shared_domain
from dicewerk.report.charts.titles import full_title
from dicewerk.report.game_words import axis_names
from dicewerk.report.odds_text import field_title
from dicewerk.report.series import expected_of, verdict
from dicewerk.report.values import Json, value_text
from dicewerk.stats.growth import Growth, two_errors
from dicewerk.stats.lab import Averages, Lab
from dicewerk.stats.records import Spread
from dicewerk.stats.series import Simulation
from dicewerk.values import Between, Value


class _Question(NamedTuple):
    """What a running share counts."""

    words: str
    is_hit: Callable[[Value], bool]
    hits: int  # in the whole series
    chance: Chance | None


def series_film(result: Simulation, lang: str) -> Json:
    panels, trends = [], []
    for name, part in (result.fields or {"": result}).items():
        growth, question = Growth(part.first, result.rolls), _question(part, lang)
        rolls = [*growth.stops, result.rolls]
        title = field_title(name, lang, [result.expression]) if name else say("chart.count", lang)
        panels.append({"title": title, **_count_bars(part, growth, question, lang)})
        if question:
            trend: Json | None = _share_trend(question, [*growth.hits(question.is_hit), question.hits], rolls, lang)
        else:
            spreads = [*growth.spreads(), part.observed]
            trend = _mean_trend(say("lab.running", lang), spreads, expected_of(part) or Spread(), rolls, lang)
        if trend:
            trends.append(trend | {"title": f"{title} – {trend['title']}"} if name else trend)
    against = [say("series.against", lang, other=full_title(result.against, lang))] if result.against else []
    return {
        "title": " · ".join([full_title(result.expression, lang), *against]),
        "rolls": rolls,
        "panels": panels,
        "trends": trends,
        "verdict": " ".join(text.text for text in verdict(result, lang)),
    }


def lab_film(result: Lab, lang: str) -> Json:
    one_die, domain = Growth(result.first[1], result.rolls), shared_domain(result)
    rolls = [*one_die.stops, result.rolls]
    spreads = [*one_die.spreads(), Spread(result.running_mean[-1].mean)]
    trend = _mean_trend(say("lab.one_die_mean", lang), spreads, result.expected, rolls, lang)
    return {
        "title": full_title(result.die, lang),
        "rolls": rolls,
        "panels": [_density_bars(result, series, domain, lang) for series in result.series],
        "trends": [trend] if trend else [],
        "verdict": None,
    }


def _count_bars(result: Simulation, growth: Growth, question: _Question | None, lang: str) -> Json:
    outcomes = drawn_outcomes(result)
    observed = [(value, float(count)) for value, count, _ in outcomes]
    expected = [(value, count) for value, _, count in outcomes if count is not None]
    words = axis_names((value for value, _ in observed), [result.expression], lang)

    def text_of(total: Value) -> str:
        return (None if isinstance(total, str) else words.get(total)) or value_text(total, result.expression, lang)

    axis = Axis([observed, expected], text_of, lang, named=words)
    indices = {place: index for index, place in enumerate(axis.places)}
    ranges = [cell for cell in result.bins or () if not isinstance(cell.to, str)]
    ends = [cell.to for cell in ranges]

    @cache
    def index_of(total: Value) -> int | None:
        if ranges and not isinstance(total, str):
            total = middle_of(*ranges[bisect_left(ends, total)][:2])
        return indices.get(axis.place_of(total))

    positions = [position for _, position, _ in axis.summed(())]
    # A bar that holds several totals may hold hits and misses, so it is never marked.
    can_mark = question and not (ranges or axis.is_binned)
    return {
        "names": None if axis.is_scale else positions,
        "places": positions if axis.is_scale else list(range(len(positions))),
        "width": float(axis.width) if axis.is_scale else 1,
        "is_whole": axis.is_whole,
        "counts": [*growth.counts(len(indices), index_of), [round(count) for *_, count in axis.summed(observed)]],
        "chances": [count / result.rolls for *_, count in axis.summed(expected)] if expected else None,
        "marked": [question.is_hit(place) for place in axis.places] if question and can_mark else None,
        "landed": [text_of(total) for total in growth.singles],
        "remarks": axis.remarks() + [say("series.binned", lang)] * bool(result.bins),
    }


def _density_bars(result: Lab, series: Averages, domain: tuple[float, float], lang: str) -> Json:
    growth, bars = Growth(result.first[series.dice], result.rolls), DensityBars(series, domain, result.rolls)
    places = {index: place for place, index in enumerate(bars.sums)}
    place_of = {total: places[index] for total, index in bars.index_of.items()}
    theory = _short(series.expected.sd, lang)
    return {
        "title": say("lab.panel", lang, dice=series.dice),
        "places": list(map(bars.middle, places)),
        "width": bars.width,
        "domain": domain,
        "counts": [*growth.counts(len(places), place_of.get), [round(count) for count, _ in bars.sums.values()]],
        "chances": [expected / result.rolls for _, expected in bars.sums.values()],
        "curve": normal_curve(series, domain),
        "landed": [format_decimal(Fraction(total) / series.dice, lang, places=2) for total in growth.singles],
        "texts": [
            say("lab.spreads", lang, observed=_short(spread.sd, lang), theory=theory)
            for spread in (*growth.spreads(series.dice), series.observed)
        ],
        "remarks": bars.remarks(lang),
    }


def _question(result: Simulation, lang: str) -> _Question | None:
    """Return the target, the yes of a question, or a label where there is no mean."""
    odds, target, expression = result.odds, result.target, result.expression
    if target:
        goal = target.value
        name = "between" if isinstance(goal, Between) else "exactly" if isinstance(goal, str) else "at_least"

        def is_hit(total: Value) -> bool:
            if isinstance(goal, str) or isinstance(total, str):
                return total == goal
            return goal.low <= total <= goal.high if isinstance(goal, Between) else total >= goal

        if hits := getattr(target, name):
            chance = odds.chances_of(goal)[name] if odds else None
            return _Question(question_text(name, goal, expression, lang, named=True), is_hit, hits.count, chance)
    counts = {cell[0]: cell.count for cell in result.outcomes or result.bins or ()}
    value: Value | None = 1 if result.yes else next((label for label in expression.labels if label in counts), None)
    if value is None:
        return None
    words = say("lesson.yes", lang) if result.yes else value_text(value, expression, lang)
    return _Question(words, lambda total: total == value, counts.get(value, 0), odds.exactly(value) if odds else None)


def _share_trend(question: _Question, hits: Sequence[int], rolls: Sequence[int], lang: str) -> Json:
    chance = None if question.chance is None else float(question.chance)
    exact = None if question.chance is None else chance_text(question.chance, lang)
    bands = [] if chance is None else [two_errors(chance, math.sqrt(chance * (1 - chance)), n) for n in rolls]
    return {
        "title": say("lab.running_share", lang, question=question.words),
        "is_share": True,
        "values": [count / n for count, n in zip(hits, rolls, strict=True)],
        "exact": chance,
        "band": [(max(0, low), min(1, high)) for low, high in bands],
        "texts": [_beside(format_chance(count, n, lang), exact, lang) for count, n in zip(hits, rolls, strict=True)],
    }


def _mean_trend(title: str, seen: Sequence[Spread], expected: Spread, rolls: Sequence[int], lang: str) -> Json | None:
    """There is none where the totals have no mean that can be drawn."""
    means = [each.mean for each in seen if each.mean is not None and abs(each.mean) < 1e15]
    if len(means) < len(seen):
        return None
    mean, sd = expected
    exact = None if mean is None else format_decimal(mean, lang, places=3)
    return {
        "title": title,
        "is_share": False,
        "values": means,
        "exact": mean,
        "band": [] if mean is None or sd is None else [two_errors(mean, sd, n) for n in rolls],
        "texts": [_beside(format_decimal(each, lang, places=3), exact, lang) for each in means],
    }


def _beside(observed: str, exact: str | None, lang: str) -> str:
    return observed if exact is None else say("lab.beside_exact", lang, observed=observed, exact=exact)


def _short(number: float | None, lang: str) -> str:
    return "–" if number is None else format_decimal(number, lang, places=2)
