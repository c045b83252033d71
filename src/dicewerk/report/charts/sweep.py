"""A sweep: lines over one parameter, and heat maps over two. Each shows a figure that the sweep's table has."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from dicewerk.exact.odds import Odds, Tabulation
from dicewerk.language.catalog import say
from dicewerk.report.chances import chance_text
from dicewerk.report.charts.heat_map import heat_map
from dicewerk.report.charts.style import MOST_LINES, PERCENT, distinct, lines, number, panel, stacked, whole_ticks
from dicewerk.report.game_words import shared_parameter_name
from dicewerk.report.names import short_names
from dicewerk.report.odds_text import measure, measure_is_chance, measure_name, target_for
from dicewerk.report.values import Json, swept_texts, value_text
from dicewerk.values import Value

_MOST_MAPS = 20

Figure = tuple[float | None, str]  # as a number and as the table writes it


class _Curve(NamedTuple):
    """One figure of one text, at each of its points."""

    name: str
    what: str
    is_chance: bool
    points: list[Odds]
    figure: Callable[[Odds], Figure]


def sweep_body(tabulation: Tabulation, lang: str, width: int) -> tuple[Json, list[str]]:
    """Return the chart, and remarks on it."""
    swept, curves = tabulation.swept, list(_curves(tabulation, lang))
    most = _MOST_MAPS if len(swept) == 2 else MOST_LINES
    remarks = [say("chart.first_lines", lang, shown=most, count=len(curves))] * (len(curves) > most)
    curves = [
        each._replace(name=name)
        for each, name in zip(curves[:most], distinct([c.name for c in curves[:most]]), strict=True)
    ]
    expressions = [odds.expression for odds in tabulation.results]
    titles = tuple(shared_parameter_name(name, expressions, lang) for name in swept)
    if len(swept) == 2:
        maps = [_map(curve, swept, titles, lang, width) for curve in curves]
        if len(maps) == 1:
            return maps[0], [": ".join(filter(None, (curves[0].what, curves[0].name)))]
        return stacked([panel(m, c.name, [c.what], width) for m, c in zip(maps, curves, strict=True)]), remarks
    given = (odds.expression.parameters.get(swept[0]) for odds in tabulation.results)
    places = list(dict.fromkeys(value for value in given if value is not None))
    kinds: dict[str, list[_Curve]] = {}  # a chance and a mean cannot share an axis
    for curve in curves:
        kinds.setdefault(curve.what, []).append(curve)
    bodies = []
    for same in kinds.values():
        body = _lines(same, swept[0], titles[0], places, width)
        has_no_legend = len(same) == 1 and same[0].name
        bodies.append(panel(body, same[0].name, [], width) if has_no_legend else body)
    return bodies[0] if len(bodies) == 1 and "title" not in bodies[0] else stacked(bodies), remarks


def _curves(tabulation: Tabulation, lang: str) -> Iterator[_Curve]:
    by_text = groupby(tabulation.results, lambda odds: odds.expression.line)
    groups = [list(points) for _, points in by_text]
    names = short_names([points[0].expression for points in groups], lang) if len(groups) > 1 else [""]
    for name, points in zip(names, groups, strict=True):
        yield from _curves_of(name, tabulation._replace(results=points), tabulation, lang)


def _curves_of(name: str, own: Tabulation, whole: Tabulation, lang: str) -> Iterator[_Curve]:
    points = own.results
    target = target_for(points[0], own.target)
    labels = {label: odds.expression for odds in points for label in odds.labels}
    if target is not None or not labels:
        asked = own._replace(target=target)
        # Lines share an axis only if they have the same words for a number.
        what = measure_name(asked if target is None or isinstance(target, str) else whole, lang)
        yield _Curve(name, what, measure_is_chance(asked), points, lambda odds: measure(odds, target, lang))
        return
    for label, expression in labels.items():

        def figure(odds: Odds, label: str = label) -> Figure:
            return float(odds.exactly(label)), chance_text(odds.exactly(label), lang)

        words = ", ".join(filter(None, (name, value_text(label, expression, lang))))
        yield _Curve(words, say("chart.exactly", lang), True, points, figure)


def _lines(curves: list[_Curve], across: str, title: str, places: list[Value], width: int) -> Json:
    numbers = [max(-1e300, min(x, 1e300)) * 1.0 for x in places if not isinstance(x, str)]
    are_texts = len(numbers) < len(places)  # a macro's choices, or dice
    positions = dict(zip(places, map(str, places) if are_texts else numbers, strict=True))
    rows = []
    for curve in curves:
        for odds in curve.points:
            y, own = curve.figure(odds)[0], odds.expression.parameters.get(across)
            # A text without the parameter is the same at every place.
            rows += [{"series": curve.name, "x": positions[x], "y": y} for x in (places if own is None else [own])]
    if are_texts:
        x = {"field": "x", "type": "ordinal", "title": title, "sort": None, "axis": {"labelAngle": 0}}
    else:
        is_whole = all(each.is_integer() for each in numbers)
        ticks = whole_ticks(min(numbers), max(numbers), width // 40) if is_whole else {}
        x = number("x", title, axis={"grid": False, **ticks}, scale={"zero": False, "nice": False, "padding": 12})
    return {
        "width": width,
        "height": 280,
        "data": {"values": rows},
        "encoding": {"x": x, "y": number("y", curves[0].what, axis=PERCENT if curves[0].is_chance else {})},
        "layer": lines([curve.name for curve in curves], with_points=len(places) <= 50, width=width),
    }


def _map(curve: _Curve, swept: tuple[str, ...], titles: tuple[str, ...], lang: str, width: int) -> Json:
    rows = []
    downs, acrosses = (swept_texts(name, [odds.expression for odds in curve.points], lang) for name in swept)
    for odds, down, across in zip(curve.points, downs, acrosses, strict=True):
        figure, text = curve.figure(odds)
        rows.append({"down": down, "across": across, "z": figure, "text": text})
    return heat_map(rows, titles, width, curve.what, is_chance=curve.is_chance)
