"""How the fields of a record fall together, for odds and series alike."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import NamedTuple

from dicewerk.language.catalog import say
from dicewerk.report.blocks import Block, Text, grid_of
from dicewerk.report.game_words import field_name
from dicewerk.report.layout import Style
from dicewerk.report.values import value_text
from dicewerk.syntax.expression import Expression
from dicewerk.values import Record, Value

_MOST_ROWS = 40
_MOST_COLUMNS = 25
_COLUMN_WIDTH = 7
_RARE = 2_000  # where there is no room, the values at each end that together are rarer than 1 in this many are joined


class Crossed(NamedTuple):
    """The weights of two fields' values, of which neighbours may be joined."""

    names: tuple[str, str]  # down and across
    down: list[str]
    across: list[str]
    cells: list[list[int]]
    is_grouped: bool


def crossed(weights: Mapping[Record, int], expression: Expression, lang: str, most_columns: int) -> Crossed:
    """Cross two fields. The first runs down, unless the second has too many values to run across."""
    names = [field_name(name, expression, lang) for name in next(iter(weights))._fields]
    margins = [Counter[Value](), Counter[Value]()]
    for (first, second), weight in weights.items():
        margins[0][first] += weight
        margins[1][second] += weight
    down, across = (1, 0) if len(margins[1]) > max(most_columns, len(margins[0])) else (0, 1)
    rows, columns = _groups(margins[down], _MOST_ROWS, expression), _groups(margins[across], most_columns, expression)
    row_of, column_of = ({v: place for place, group in enumerate(side) for v in group} for side in (rows, columns))
    cells = [[0] * len(columns) for _ in rows]
    for record, weight in weights.items():
        cells[row_of[record[down]]][column_of[record[across]]] += weight
    texts = ([_group_text(group, expression, lang) for group in side] for side in (rows, columns))
    is_grouped = len(rows) + len(columns) < sum(map(len, margins))
    return Crossed((names[down], names[across]), next(texts), next(texts), cells, is_grouped)


def cross_table(
    weights: Mapping[Record, int],
    what: str,
    text: Callable[[int], str],
    expression: Expression,
    lang: str,
    style: Style,
) -> list[Block]:
    """Return the grid of two fields with its margins. `text` writes a weight, and `what` says what that is."""
    room = _MOST_COLUMNS if style.max_rows is None else (style.width - 20) // _COLUMN_WIDTH
    (down, across), row_names, column_names, cells, is_grouped = crossed(
        weights, expression, lang, max(6, min(_MOST_COLUMNS, room))
    )
    total = say("fields.sum", lang)
    lines = zip([*row_names, total], [*cells, [sum(column) for column in zip(*cells, strict=True)]], strict=True)
    rows = [[name, *(text(weight) if weight else "–" for weight in (*line, sum(line)))] for name, line in lines]
    return [
        Text(say("odds.grid", lang, what=what, down=down, across=across)),
        grid_of([f"{down} \\ {across}", *column_names, total], rows)._replace(has_margins=True),
        *[Text(say("fields.grouped", lang), "dim")] * is_grouped,
    ]


def percent_text(weight: int, total: int, lang: str) -> str:
    """Write a chance in percent with two places and no unit. Only what is certain reads as 100."""
    if weight == total:
        return "100"
    hundredths = (20_000 * weight + total) // (2 * total)
    text = "<0.01" if not hundredths else ">99.99" if hundredths == 10_000 else f"{hundredths / 100:.2f}"
    return text.replace(".", ",") if lang == "de" else text


def _groups(margin: Mapping[Value, int], most: int, expression: Expression) -> list[list[Value]]:
    """Join neighbouring numbers until about `most` groups are left. Labels are only joined if they alone are more."""
    values = sorted(margin, key=expression.order)
    numbers: list[Value] = [value for value in values if not isinstance(value, str)]
    labels = _chunks(values[len(numbers) :], most)
    room = max(3, most - len(labels))
    if len(numbers) <= room:
        return [*_chunks(numbers, room), *labels]
    rare = sum(margin[value] for value in numbers) // _RARE
    low, high = (sum(mass <= rare for mass in accumulate(margin[v] for v in way)) for way in (numbers, numbers[::-1]))
    start, middle, end = numbers[:low], numbers[low : len(numbers) - high], numbers[len(numbers) - high :]
    return [group for group in (start, *_chunks(middle, room - bool(low) - bool(high)), end, *labels) if group]


def _chunks(values: list[Value], most: int) -> list[list[Value]]:
    size = max(1, -(-len(values) // most))
    return [values[start : start + size] for start in range(0, len(values), size)]


def _group_text(group: list[Value], expression: Expression, lang: str) -> str:
    first, last = (value_text(value, expression, lang) for value in (group[0], group[-1]))
    return first if len(group) == 1 else f"{first}…{last}"
