"""Observed counts as bars, with what the exact odds expect drawn over them."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

from dicewerk.language.catalog import say
from dicewerk.language.numbers import format_exact
from dicewerk.report.charts.axis import Axis
from dicewerk.report.charts.heat_map import joint_map
from dicewerk.report.charts.shading import shaded
from dicewerk.report.charts.style import BARS, INK, WIDTH, document, keyed, number, panel, stacked, whole_ticks
from dicewerk.report.charts.titles import full_title
from dicewerk.report.game_words import axis_names
from dicewerk.report.odds_text import field_title
from dicewerk.report.origin import origin_line
from dicewerk.report.values import Json, value_text
from dicewerk.stats.records import Outcome
from dicewerk.stats.series import Simulation
from dicewerk.syntax.expression import Expression
from dicewerk.values import Goal, Value, simplest


def series_chart(result: Simulation, lang: str, width: int = WIDTH) -> Json:
    body, remarks = (stacked(_panels(result, lang, width)), []) if result.fields else _series_body(result, lang, width)
    about = [say("series.rolls", lang, rolls=result.rolls)]
    about += [say("series.against", lang, other=full_title(result.against, lang))] if result.against else []
    remarks = [" ".join(about), origin_line(result.origin, lang), *remarks]
    return document(body, full_title(result.expression, lang), remarks, lang, width)


def _panels(result: Simulation, lang: str, width: int) -> list[Json]:
    """Draw how two fields fall together, and then each field."""
    drawn = {
        field_title(name, lang, [result.expression]): _series_body(field, lang, width)
        for name, field in result.fields.items()
    }
    if len(result.fields) == 2 and result.records:
        counts = {record: count for record, count, _ in result.records if count}
        joint = joint_map(counts, result.rolls, lambda count: format_exact(count, lang), result.expression, lang, width)
        drawn = {say("fields.together", lang): joint} | drawn
    return [panel(body, title, remarks, width) for title, (body, remarks) in drawn.items()]


def middle_of(first: Value, last: Value) -> Value:
    """Return where a range of totals is drawn."""
    return first if isinstance(first, str) else simplest((Fraction(first) + Fraction(last)) / 2)


def drawn_outcomes(result: Simulation) -> list[Outcome]:
    outcomes = result.outcomes or [
        Outcome(middle_of(first, last), count, expected)
        for first, last, count, expected in result.bins or ()
        if count or (expected or 0) > 1 or isinstance(first, str) or result.odds is None
    ]
    if result.odds and not result.bins and len(outcomes) < len(result.odds.solution.values):
        # The outcomes leave out what did not come up, but a bin must expect those too.
        counts, solution = {value: count for value, count, _ in outcomes}, result.odds.solution
        outcomes = [
            Outcome(v, counts.get(v, 0), w * result.rolls / solution.total)
            for v, w in zip(result.odds.values, solution.weights, strict=True)
        ]
        outcomes += [cell for cell in result.outcomes or () if cell.value in result.impossible]
    return outcomes


def _series_body(result: Simulation, lang: str, width: int) -> tuple[Json, list[str]]:
    target = result.target and result.target.value
    body, remarks = counts_body(drawn_outcomes(result), result.expression, lang, width, target=target)
    return body, remarks + [say("series.binned", lang)] * bool(result.bins)


def counts_body(
    outcomes: Sequence[Outcome],
    expression: Expression,
    lang: str,
    width: int,
    intervals: Mapping[Value, tuple[int, int]] | None = None,
    target: Goal | None = None,
) -> tuple[Json, list[str]]:
    """The chart, and remarks on how it was drawn. `intervals` are the counts that each outcome may well have."""
    observed = [(value, float(count)) for value, count, _ in outcomes]
    expected = [(value, expected) for value, _, expected in outcomes if expected is not None]
    words = axis_names((value for value, _ in observed), [expression], lang)
    axis = Axis([observed, expected], lambda label: value_text(label, expression, lang), lang, named=words)
    names = [say("series.observed", lang), say("series.expected", lang)][: 2 if expected else 1]
    colour = keyed("series", names, [BARS, INK])
    bars = [{"series": names[0], "y": count, **axis.bar(position)} for _, position, count in axis.summed(observed)]
    tops = [*(bar["y"] for bar in bars), *(n for _, n in expected), *(top for _, top in (intervals or {}).values())]
    ticks = whole_ticks(0, math.ceil(max(tops)), 10) if max(tops, default=11) <= 10 else {}
    x_title, y = say("odds.value", lang), number("y", say("chart.count", lang), axis=ticks)
    layers = [
        {"data": {"values": bars}, "mark": "bar", "encoding": {"y": y, "color": colour, **axis.bar_channels(x_title)}}
    ]
    if expected:
        rows = [{"series": names[1], "x": position, "y": count} for _, position, count in axis.summed(expected)]
        point = {"type": "point", "filled": True, "size": 45, "opacity": 1}
        is_line = len(rows) > 60 and axis.is_scale and not axis.has_gaps
        mark = {"type": "line", "strokeWidth": 2} if is_line else point | {"size": 45 if len(rows) <= 60 else 12}
        layers.append(
            {"data": {"values": rows}, "mark": mark, "encoding": {"x": axis.channel(x_title), "y": y, "color": colour}}
        )
    remarks = axis.remarks()
    if intervals and not axis.is_binned:
        rows = [
            {"x": x, "y": intervals[place][0], "top": intervals[place][1]}
            for place, x, _ in axis.summed(())
            if place in intervals
        ]
        encoding = {"x": axis.channel(x_title), "y": y, "y2": {"field": "top"}}
        layers.append(
            {"data": {"values": rows}, "mark": {"type": "rule", "color": INK, "strokeWidth": 2}, "encoding": encoding}
        )
        remarks.append(say("chart.intervals", lang))
    body, shading = shaded({"width": width, "height": 280, "layer": layers}, axis, target, expression, lang)
    return body, remarks + shading
