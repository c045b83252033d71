"""A roll on one line, as plain text or as Markdown for a chat."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from dicewerk.language.numbers import digits, fraction_text
from dicewerk.report.game_words import game_of, game_title
from dicewerk.report.layout import printable
from dicewerk.report.roll import Rolls, natural
from dicewerk.report.roll_game import labelled_settings, result_text
from dicewerk.report.roll_steps import Words
from dicewerk.report.values import settings_of
from dicewerk.rolling.dice import Die
from dicewerk.rolling.roller import Roll
from dicewerk.syntax.expression import Expression
from dicewerk.syntax.scanner import plain_text
from dicewerk.values import Outcome

if TYPE_CHECKING:
    from dicewerk.games.fit import Fit

_COMMENT = re.compile(r'"[^"\n]*"|\[[^\]\n]*\]|#([^\n]*)')
_CHAT_COMMAND = re.compile(r"\s*[/!]r(?:oll)?(?![^\W\d])", re.IGNORECASE)
_MARKUP = re.compile(r"[\\*_~`|\[\]<&]")
# A backslash does not stop a mention or a link, but a space without width does.
_MENTION_OR_LINK = re.compile(r"@|<(?=[#/:]|\w+:)|:(?=//)|\bwww(?=\.)|\.(?=gg/)", re.IGNORECASE)
_BLOCK_START = re.compile(r"^([0-9]+(?=[.)] )|(?=[-+>#]))")
_SPACES = re.compile(r"\s+")


class _Frame(NamedTuple):
    """What stays the same in each line of a text."""

    opening: str
    source: str  # with spaces in place of its comments
    closing: str


def escaped(text: str) -> str:
    """Return users' text on one line, so that Markdown shows it as it is and it mentions nobody."""
    return _MARKUP.sub(r"\\\g<0>", _MENTION_OR_LINK.sub("\\g<0>\u200b", printable(text)))


def as_lines(result: Rolls, lang: str, *, markdown: bool) -> str:
    """Write one line for each roll."""
    parts = result.parts or (result,)
    return "\n".join([_line(roll, part.expression, lang, markdown) for part in parts for roll in part.rolls])


def _line(roll: Roll, expression: Expression, lang: str, markdown: bool) -> str:
    if game := game_of(expression):
        return _game_line(roll, game, Words(expression, lang), markdown)
    by_term: dict[int, list[str]] = {}
    for die in roll.dice:
        by_term.setdefault(die.span[1], []).append(_die_text(die, expression, lang, markdown))
    template = _template(expression, tuple(by_term), lang, markdown)
    return template.format(*map(", ".join, by_term.values()), _value_text(roll.total, expression, lang, markdown))


def _game_line(roll: Roll, game: "Fit", words: Words, markdown: bool) -> str:
    expression, lang, telling = words.expression, words.lang, words.telling(roll)
    assert telling
    safe, bold = escaped if markdown else printable, "**" * markdown

    def die_text(place: int) -> str:
        die, mark = roll.dice[place], telling.marks[place]
        text = (mark.face or _value_text(die.value, expression, lang, markdown)) + "!" * ("exploded" in die.marks)
        around = "~" * (1 + markdown) if not mark.counts else bold * (mark.tone == "good")
        return f"{around}{text}{around}"

    groups = ", ".join(f"{group.title_text} ({', '.join(map(die_text, group.dice))})" for group in telling.groups)
    detail = f", {safe(telling.verdict.detail_text)}" if telling.verdict and telling.verdict.detail_text else ""
    settings = safe(", ".join(labelled_settings(game, expression, lang)))
    result = f"{bold}{safe(result_text(telling, roll, words))}{bold}{detail}{f' ({settings})' * bool(settings)}"
    return f"{game_title(game, lang)}{f' – {groups}' * bool(groups)} = {result}"


def _die_text(die: Die, expression: Expression, lang: str, markdown: bool) -> str:
    text = _value_text(die.value, expression, lang, markdown)
    if "exploded" in die.marks:
        text += "!"
    if not die.kept:
        return f"~~{text}~~" if markdown else f"~{text}~"
    return f"**{text}**" if markdown and (natural(die) or die.success == 1) else text


def _value_text(value: Outcome, expression: Expression, lang: str, markdown: bool) -> str:
    # Numbers get no commas, since those stand between the dice.
    if type(value) is int:
        return digits(value)
    if isinstance(value, Fraction):
        return fraction_text(value)
    text = printable(Words(expression, lang).value(value)).strip() or "–"
    return escaped(text) if markdown else text


@lru_cache(maxsize=256)
def _template(expression: Expression, ends: tuple[int, ...], lang: str, markdown: bool) -> str:
    """Return the line with a field for the dice at each of these ends of terms, and one for the total."""
    fields = sorted(range(len(ends)), key=ends.__getitem__)
    ends = tuple(sorted(ends))
    opening, source, closing = _frame(expression, lang)
    pieces = [source[start:end] for start, end in zip((0, *ends), (*ends, None), strict=True)]
    pieces[0] = opening + pieces[0].strip()
    pieces[-1] = pieces[-1].rstrip()
    pieces = [(escaped if markdown else printable)(_SPACES.sub(" ", piece)) for piece in (*pieces, closing)]
    if markdown:
        pieces[0] = _BLOCK_START.sub(r"\1\\", pieces[0])
    *heads, last, closing = (piece.replace("{", "{{").replace("}", "}}") for piece in pieces)
    terms = "".join(f"{head} ({{{field}}})" for head, field in zip(heads, fields, strict=True))
    bold = "**" * markdown
    return f"{terms}{last} = {bold}{{{len(ends)}}}{bold}{closing}"


def _frame(expression: Expression, lang: str) -> _Frame:
    source = expression.source
    comments = []
    for found in _COMMENT.finditer(plain_text(source)):
        if found[1] is not None:
            comments.append(source[slice(*found.span(1))])
            source = source[: found.start()] + " " * len(found[0]) + source[found.end() :]
    if command := _CHAT_COMMAND.match(source):  # another bot might answer it
        source = " " * command.end() + source[command.end() :]
    titles = [printable(title).strip() for title in (expression.caption, expression.name or "", *comments)]
    settings = ", ".join(settings_of(expression, lang))
    opening = "".join(f"{title.removesuffix(':')}: " for title in titles if title)
    return _Frame(opening, source, f" ({settings})" if settings else "")
