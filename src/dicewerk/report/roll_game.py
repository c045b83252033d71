"""A roll of a game as text: its dice by their roles, and its verdict."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from dicewerk.language.catalog import say
from dicewerk.report.game_words import game_title, parameter_label
from dicewerk.report.layout import Style, display_width, printable, wrapped
from dicewerk.report.roll_steps import Words
from dicewerk.report.values import settings_of, value_text
from dicewerk.rolling.dice import Die
from dicewerk.rolling.roller import Roll
from dicewerk.syntax.expression import Expression
from dicewerk.values import Record

if TYPE_CHECKING:
    from dicewerk.games.fit import Fit
    from dicewerk.games.telling import Mark, Telling

_MOST_GROUPS = 30  # in a terminal
_AT_EACH_END = 12
_ROLES = {"great": "good", "good": "good", "bad": "bad", "awful": "bad"}


def labelled_settings(game: "Fit", expression: Expression, lang: str) -> list[str]:
    """Word each parameter under its label, and any advantage."""
    values = {name: named.value for name, named in game.parameters.items()} | dict(expression.parameters)
    names = [name for name in dict.fromkeys([*game.preset.parameters, *values]) if name in values]
    return [
        f"{parameter_label(name, game, lang)}: {value_text(value, expression, lang)}"
        for name in names
        if (value := values[name]) is not None
    ] + settings_of(expression, lang, leave_out=values)


def heading_lines(game: "Fit", expression: Expression, lang: str, style: Style) -> list[str]:
    settings = [printable(setting) for setting in labelled_settings(game, expression, lang)]
    pieces = [f"{setting}," for setting in settings[:-1]] + settings[-1:]
    lines = _flowed("", [(piece, "") for piece in pieces], " ", style) if pieces else ()
    return [style.paint(game_title(game, lang), "bold"), *(style.paint(line, "dim") for line in lines)]


def group_lines(telling: "Telling", roll: Roll, words: Words, style: Style) -> list[str]:
    """Write one line for each group, with the dice in one column."""
    heads = [f"{group.title_text}{f' ({group.note_text})' * bool(group.note_text)}:" for group in telling.groups]
    column = max(map(display_width, heads), default=0)
    rows = []
    for head, group in zip(heads, telling.groups, strict=True):
        dice = [_die_text(roll.dice[place], telling.marks[place], words) for place in group.dice]
        rows.append(list(_flowed(head + " " * (column - display_width(head)), dice, "  ", style)))
    if style.max_rows and len(rows) > _MOST_GROUPS:
        rows[_AT_EACH_END:-_AT_EACH_END] = [[say("games.more_groups", words.lang, count=len(rows) - 2 * _AT_EACH_END)]]
    return [line for row in rows for line in row]


def verdict_lines(telling: "Telling", roll: Roll, name: str, words: Words, style: Style) -> list[str]:
    verdict = telling.verdict
    text = f"{name}: {printable(result_text(telling, roll, words))}"
    role = _ROLES.get(verdict.tone, "bold") if verdict else "bold"
    lines = [style.paint(line, role) for line in wrapped(text, style)]
    return lines + (list(wrapped(verdict.detail_text, style)) if verdict and verdict.detail_text else [])


def result_text(telling: "Telling", roll: Roll, words: Words) -> str:
    """Return the verdict, with the number that it stands for if it does not show that itself."""
    if not telling.verdict:
        return words.value(roll.total)
    if telling.shows_value or (isinstance(roll.total, Record) and not telling.is_edited):
        return telling.verdict.text
    value = words.value(roll.total)
    shown = value if isinstance(roll.total, Record) else say("games.value", words.lang, value=value)
    return f"{telling.verdict.text} ({shown})"


def _die_text(die: Die, mark: "Mark", words: Words) -> tuple[str, str]:
    text = printable(mark.face or words.value(die.value))
    if isinstance(die.value, str) and " " in text:
        text = say("reading.label", words.lang, text=text)
    notes = ["+".join(map(str, die.shown))] * (len(die.shown) > 1)
    notes += [say(f"roll.{each}", words.lang) for each in die.marks if len(die.shown) == 1]
    notes += [mark.note] * bool(mark.note)
    text += f" ({', '.join(notes)})" * bool(notes)
    return (text, mark.tone or "") if mark.counts else (f"[{text}]", "dim")


def _flowed(line: str, pieces: list[tuple[str, str]], gap: str, style: Style) -> Iterator[str]:
    """Go on from the start of a line with pieces and their colours, and break it only between two pieces."""
    length = indent = display_width(line)
    for text, role in pieces:
        if length > indent and length + len(gap) + display_width(text) > style.width:
            yield line
            length = indent = indent if 2 * indent < style.width else 0
            line = " " * indent
        before = gap * bool(line)
        line += before + style.paint(text, role)
        length += len(before) + display_width(text)
    yield line
