"""Exact odds: bars for one expression, lines for several, and lines or a heat map for a sweep.

Records get such a chart for each field, and two fields also get a heat map of how they fall together.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from dicewerk.exact.odds import Odds, Tabulation
from dicewerk.language.catalog import say
from dicewerk.report.charts.axis import Axis, Weighted
from dicewerk.report.charts.heat_map import joint_map
from dicewerk.report.charts.shading import shaded
from dicewerk.report.charts.style import (
    COLOURS,
    MOST_LINES,
    PERCENT,
    WIDTH,
    distinct,
    document,
    dots,
    lines,
    number,
    panel,
    points,
    stacked,
)
from dicewerk.report.charts.sweep import sweep_body
from dicewerk.report.charts.titles import full_title, spelled_out
from dicewerk.report.effort import check_time_to_write
from dicewerk.report.game_words import axis_names
from dicewerk.report.joint import percent_text
from dicewerk.report.names import short_names
from dicewerk.report.odds_text import field_title, target_for
from dicewerk.report.values import Json, value_text

_STEPS = {"at_least": "step-before", "at_most": "step-after"}


def chart(tabulation: Tabulation, lang: str, width: int = WIDTH, view: str = "exactly") -> Json:
    """`view` is `exactly`, `at_least` or `at_most`."""
    results = tabulation.results
    title, about = _title(tabulation, lang)
    if not tabulation.swept:
        drawn = [odds for odds in results if odds.solution.values][:MOST_LINES]
        check_time_to_write(Tabulation(drawn or results), "chart")

    def draw(part: Tabulation) -> tuple[Json, list[str]]:
        return sweep_body(part, lang, width) if part.swept else _chances(part, lang, width, view)

    if not tabulation.has_records:
        body, remarks = draw(tabulation)
        return document(body, title, about + remarks, lang, width)
    names = short_names([odds.expression for odds in results], lang) if len(results) > 1 else [""]
    panels = [
        _joint_panel(odds, name, lang, width)
        for odds, name in zip(results, names, strict=True)
        if len(odds.fields) == 2 and not tabulation.swept
    ]
    for name, own in tabulation.by_field().items():
        body, remarks = draw(own)
        panels.append(panel(body, field_title(name, lang, [odds.expression for odds in own.results]), remarks, width))
    return document(stacked(panels), title, about, lang, width)


def _title(tabulation: Tabulation, lang: str) -> tuple[str, list[str]]:
    """Return the title, and the lines below it that say what was calculated."""
    expressions, swept = [odds.expression for odds in tabulation.results], tabulation.swept
    if swept:
        expressions = list({each.line: each for each in expressions}.values())
    if len(expressions) == 1:
        return full_title(expressions[0], lang, swept), []
    if tabulation.has_outputs:  # a program has no settings, and the legend names its outputs
        return say("programs.title", lang), spelled_out([e for e in expressions if e.dialect != "anydice"], lang)
    return say("chart.odds", lang), spelled_out(expressions[:MOST_LINES], lang, swept)


def _joint_panel(odds: Odds, name: str, lang: str, width: int) -> Json:
    total = odds.solution.total
    body, remarks = joint_map(odds.records, total, lambda w: percent_text(w, total, lang), odds.expression, lang, width)
    title = say("fields.together", lang) + f": {name}" * bool(name)
    return panel(body, title, [say("fields.chances", lang), *remarks], width)


def _chances(tabulation: Tabulation, lang: str, width: int, view: str) -> tuple[Json, list[str]]:
    named = zip(
        distinct(short_names([odds.expression for odds in tabulation.results], lang)), tabulation.results, strict=True
    )
    drawable = [(name, odds) for name, odds in named if odds.values]
    empty = len(tabulation.results) - len(drawable)
    remarks = [say("programs.not_drawn", lang, count=empty)] * (empty > 0)
    remarks += [say("chart.first_lines", lang, shown=MOST_LINES, count=len(drawable))] * (len(drawable) > MOST_LINES)
    if not drawable:
        return {"width": width, "height": 20, "data": {"values": []}, "mark": "point"}, remarks
    names, results = zip(*drawable[:MOST_LINES], strict=True)
    series = [
        [(v, w / odds.solution.total) for v, w in zip(odds.values, odds.solution.weights, strict=True)]
        for odds in results
    ]
    owners = {label: odds.expression for odds in results for label in odds.expression.labels}
    are_bars = len(tabulation.results) == 1
    fill = not are_bars or view != "exactly"
    words = axis_names((v for odds in results for v in odds.values), [odds.expression for odds in results], lang)
    axis = Axis(series, lambda label: value_text(label, owners[label], lang), lang, named=words, fill=fill)
    rows = [
        {"series": name, **row}
        for name, odds, weighted in zip(names, results, series, strict=True)
        for row in (_single(weighted, axis, with_zeros=fill) if view == "exactly" else _cumulated(odds, axis, view))
    ]
    y = number("y", say(f"chart.{view}", lang), axis=PERCENT)
    x_title = say("odds.value", lang)
    body: Json = {"width": width, "height": 380 if len(names) > len(COLOURS) else 280, "data": {"values": rows}}
    if are_bars:
        body |= {"mark": {"type": "bar", "color": COLOURS[0]}, "encoding": {"y": y, **axis.bar_channels(x_title)}}
    else:
        body |= {"encoding": {"x": axis.channel(x_title), "y": y}, "layer": _layers(names, rows, axis, view, width)}
        if len(names) == 1:  # a single line has no legend
            remarks.insert(0, names[0])
    remarks += axis.remarks() + [say("chart.cumulated", lang)] * (axis.is_binned and view != "exactly")
    target = tabulation.target
    owner = owners.get(target, results[0].expression) if isinstance(target, str) else results[0].expression
    body, shading = shaded(body, axis, target, owner, lang, view)
    return body, remarks + shading


def _single(weighted: Weighted, axis: Axis, *, with_zeros: bool) -> list[Json]:
    """Return the chance of each place. A line needs the zeros between its ends, or it would run above them."""
    rows = [{"y": share, **axis.bar(position)} for _, position, share in axis.summed(weighted)]
    possible = [place for place, row in enumerate(rows) if row["y"]]
    if with_zeros and possible and not axis.has_gaps:
        return rows[possible[0] : possible[-1] + 1]
    return [rows[place] for place in possible]


def _cumulated(odds: Odds, axis: Axis, view: str) -> list[Json]:
    """Return the chance of at least or at most each place. Another text's label has none."""
    rows = []
    for place, position, _ in axis.summed(()):
        value = axis.last_in(place) if view == "at_most" and not isinstance(place, str) else place
        chance = None if target_for(odds, value) is None else float(getattr(odds, view)(value))
        rows.append({"y": chance, **axis.bar(position), **({"x": float(value)} if axis.is_scale else {})})
    if axis.has_gaps:  # the chance stays the same up to the next outcome
        for row in rows:
            row["from" if view == "at_most" else "to"] = row["x"]
        for lower, higher in pairwise(rows):
            lower["to"] = higher["from"] = higher["x"] if view == "at_most" else lower["x"]
    return rows


def _layers(names: Sequence[str], rows: list[Json], axis: Axis, view: str, width: int) -> list[Json]:
    """Draw lines. Where they would pass totals that the axis lacks, draw steps or only points."""
    if axis.has_gaps and view == "exactly":
        return [points(names, width)]
    interpolate = _STEPS[view] if axis.has_gaps else "linear"
    layers = lines(names, with_points=len(axis.places) <= 50, interpolate=interpolate, width=width)
    rows_of = Counter(row["series"] for row in rows)
    if len(layers) == 1 and (lone := [name for name in names if rows_of[name] == 1]):
        layers.append(dots(layers[0], lone))
    return layers
