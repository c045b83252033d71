"""Rolls as JSON, text and CSV."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from dicewerk.core import tree
from dicewerk.core.faces import Faces
from dicewerk.core.in_words import die_name
from dicewerk.language.catalog import say
from dicewerk.language.numbers import format_decimal, format_exact
from dicewerk.randomness.sources import Origin
from dicewerk.report import roll_game
from dicewerk.report.game_words import game_of
from dicewerk.report.layout import Style, display_width, printable, wrapped
from dicewerk.report.origin import origin_fields, origin_line
from dicewerk.report.roll_steps import Line, Words, lines_of
from dicewerk.report.values import (
    Json,
    describe,
    describe_all,
    end_text,
    json_float,
    json_value,
    title_of,
    translation_lines,
    value_fields,
)
from dicewerk.rolling.dice import Die
from dicewerk.rolling.listed import ListedDie
from dicewerk.rolling.roller import Roll
from dicewerk.rolling.story import Chosen, Named, Tries, Turn
from dicewerk.stats.roll_figures import common_die, modifier_of, outlook_of
from dicewerk.syntax.expression import Expression
from dicewerk.values import Number, Outcome, Record, Value, simplest

if TYPE_CHECKING:
    from dicewerk.games.fit import Fit

_PIPS = " ⚀⚁⚂⚃⚄⚅"
_NATURAL_TONES: dict[int | None, str] = {20: "good", 1: "bad"}
_DICE_IN_A_TERMINAL = 400
_CHOICES_IN_JSON = 1_000
_ALIGNED_TEXT = 44  # the dice after texts up to this length start in one column


class Rolls(NamedTuple):
    expression: Expression
    origin: Origin
    rolls: Sequence[Roll]
    # A macro with more rolls than a record holds has a part for each. `rolls` then holds those of all parts.
    parts: Sequence["Rolls"] = ()


class Sums(NamedTuple):
    sum: Number | None
    modifier: Number | None
    highest: Number | None
    lowest: Number | None


def sums_of(roll: Roll, expression: Expression) -> Sums:
    modifier = modifier_of(expression)
    dice_sum = None if modifier is None or isinstance(roll.total, str | Record) else simplest(roll.total - modifier)
    kept = [die.value for die in roll.dice if die.kept and not die.in_amount and not isinstance(die.value, str)]
    return Sums(dice_sum, modifier, max(kept, default=None), min(kept, default=None))


def natural(die: Die) -> int | None:
    """20 or 1, for a d20 that counts and shows one of them."""
    is_d20 = die.faces is not None and die.faces.sides == 20 and die.kept and not die.in_amount
    return int(die.shown[0]) if is_d20 and die.shown[0] in (1, 20) else None


def tags_of(roll: Roll, expression: Expression) -> dict[str, Number]:
    """Return what each tag adds to the total."""
    if tree.Tagged not in tree.types_in(expression.tree):
        return {}
    from dicewerk.rolling.parts import parts_of
    from dicewerk.rolling.tags import tag_totals

    return tag_totals(parts_of(expression.tree, roll, expression.labels))


def as_json(result: Rolls, lang: str) -> Json:
    if result.parts:
        parts = [as_json(part, lang) for part in result.parts]
        return {
            **describe_all([part.expression for part in result.parts], lang),
            **origin_fields(result.origin, lang),
            **dict.fromkeys(("game", "min", "max", "mean", "die_mean")),
            "unbounded": [],
            "rolls": [{"name": part["name"], **roll} for part in parts for roll in part["rolls"]],
            "results": parts,
        }
    expression = result.expression
    outlook, faces = outlook_of(expression), common_die(expression)
    return {
        **describe(expression, lang),
        **origin_fields(result.origin, lang),
        "game": game_json(expression, lang),
        "min": json_value(outlook.min),
        "max": json_value(outlook.max),
        "unbounded": list(outlook.unbounded),
        "mean": json_float(outlook.mean),
        "die_mean": json_float(faces.mean) if faces else None,
        "rolls": [roll_json(roll, Words(expression, lang)) for roll in result.rolls],
    }


def game_json(expression: Expression, lang: str) -> Json | None:
    if not (game := game_of(expression)):
        return None
    return {"name": game.preset.name, "title_text": game.preset.title[lang], "edited": game.edited}


def as_text(result: Rolls, lang: str, style: Style, *, steps: bool = False) -> str:
    """Write the rolls. A game's are told in its words, or with `steps` by the steps of its rule."""
    if not steps and (game := game_of(result.expression)):
        return "\n".join(_game_lines(result, game, lang, style))
    told = "\n\n".join("\n".join(_text_lines(part, lang, style)).rstrip() for part in result.parts or [result])
    closing = [style.paint(line, "dim") for line in wrapped(origin_line(result.origin, lang), style)]
    is_apart = bool(result.parts) or not _outlook_facts(result.expression, lang)
    return "\n".join([told, *[""] * is_apart, *closing])


def _game_lines(result: Rolls, game: "Fit", lang: str, style: Style) -> list[str]:
    expression, words = result.expression, Words(result.expression, lang)
    lines = roll_game.heading_lines(game, expression, lang, style) + _note_lines(expression, lang, style)
    has_brackets = False
    for number, roll in enumerate(result.rolls, 1):
        telling = words.telling(roll)
        assert telling
        has_brackets |= not all(mark.counts for mark in telling.marks)
        lines += ["", *roll_game.group_lines(telling, roll, words, style)]
        lines += roll_game.verdict_lines(telling, roll, _total_name(result, number, lang), words, style)
    closing = [say("games.not_counted", lang)] * has_brackets + [origin_line(result.origin, lang)]
    return [*lines, "", *(style.paint(line, "dim") for told in closing for line in wrapped(told, style))]


def _note_lines(expression: Expression, lang: str, style: Style) -> list[str]:
    notes = (printable(say("table.note", lang, note=note)) for note in expression.notes)
    return [style.paint(line, "note") for note in notes for line in wrapped(note, style)]


def _total_name(result: Rolls, number: int, lang: str) -> str:
    return say("roll.total" if len(result.rolls) == 1 else "roll.numbered", lang, number=number)


def _text_lines(result: Rolls, lang: str, style: Style) -> list[str]:
    expression = result.expression
    lines = [style.paint(line, "bold") for line in wrapped(printable(title_of(expression, lang)), style)]
    lines += [line for told in translation_lines(expression, lang) for line in wrapped(printable(told), style)]
    for told in expression.reading(lang).split("\n"):
        indent = " " * (len(told) - len(told.lstrip()))
        narrower = style._replace(width=max(20, style.width - len(indent)))
        lines += [style.paint(indent + line, "dim") for line in wrapped(printable(told.lstrip()), narrower)]
    lines += _note_lines(expression, lang, style)
    words = Words(expression, lang)
    for number, roll in enumerate(result.rolls, 1):
        story = lines_of(roll, expression, lang, every_turn=not style.max_rows)
        lines += ["", *_story_lines(story, roll, words, style)]
        telling = words.telling(roll)
        value = roll_game.result_text(telling, roll, words) if telling else words.value(roll.total)
        total = style.paint(f"{_total_name(result, number, lang)}: {printable(value)}", "bold")
        details = ", ".join(f"{name} {text}" for name, text in _sum_facts(roll, story, expression, lang))
        lines.append(f"{total}  ({details})" if details else total)
    outlook = " ".join(f"{name}: {text}." for name, text in _outlook_facts(expression, lang))
    return [*lines, "", *(style.paint(line, "dim") for line in (wrapped(outlook, style) if outlook else ()))]


def as_csv(result: Rolls, lang: str) -> str:
    from dicewerk.report.spreadsheet import csv_text, header_of

    expression, origin = result.expression, result.origin
    columns = (
        "roll",
        "total",
        "sum",
        "modifier",
        "highest",
        "lowest",
        "dice",
        "expression",
        "parameters",
        "seed",
        "source",
    )
    settings = expression.text, expression.settings, origin.seed, origin.source
    rows = (
        (
            number,
            _total_cell(roll.total),
            *sums_of(roll, part.expression),
            " ".join(map(_die_cell, roll.dice)),
            *settings,
            *[part.expression.name] * bool(result.parts),
        )
        for part in result.parts or [result]
        for number, roll in enumerate(part.rolls, 1)
    )
    return csv_text(header_of(columns, lang), rows, lang, header_of(["result"] * bool(result.parts), lang))


def _total_cell(total: Outcome) -> Value:
    if isinstance(total, Record):
        return " ".join(f"{name}={value}" for name, value in zip(total._fields, total, strict=True))
    return total


def _outlook_facts(expression: Expression, lang: str) -> list[list[str]]:
    outlook, faces = outlook_of(expression), common_die(expression)
    low, high = (end_text(getattr(outlook, end), end in outlook.unbounded, lang) for end in ("min", "max"))
    facts = []
    if outlook.min is not None or outlook.max is not None or outlook.unbounded:
        facts.append([say("roll.possible", lang), say("table.range", lang, low=low, high=high)])
    if outlook.mean is not None:
        facts.append([say("roll.expected", lang), format_decimal(outlook.mean, lang)])
    if faces:
        facts.append([say("roll.die_mean", lang, die=_short_name(faces, lang)), format_decimal(faces.mean, lang)])
    return facts


def _sum_facts(roll: Roll, story: list[Line], expression: Expression, lang: str) -> list[list[str]]:
    if (added := _sum_of_counted_rolls(roll, expression)) is not None:
        return [[say("roll.sum_of_rolls", lang), format_exact(added, lang)]]
    sums = sums_of(roll, expression)
    if sums.modifier is None and _mixes_dice(roll, story, expression):
        sums = sums._replace(highest=None, lowest=None)
    return [
        [say(f"roll.{name}", lang), "+" * (name == "modifier" and value >= 0) + format_exact(value, lang)]
        for name, value in sums._asdict().items()
        if value is not None
    ]


def _sum_of_counted_rolls(roll: Roll, expression: Expression) -> Number | None:
    """Avrae's `!rrr` counts the rolls that reach a difficulty, and shows their sum too."""
    root = expression.tree
    if expression.dialect != "avrae" or not isinstance(root, tree.Count) or not roll.dice:
        return None
    if not isinstance(root.pool, tree.Call) or root.pool.name != "repeat":
        return None
    # The story has no turns if each roll is one plain die.
    totals = [step.event.value for step in roll.steps if isinstance(step.event, Turn)] or [d.value for d in roll.dice]
    return sum(total for total in totals if not isinstance(total, str))


def _mixes_dice(roll: Roll, story: list[Line], expression: Expression) -> bool:
    """Tell whether the dice served different ends, such as an attack and its damage, so that none is the highest."""
    lines = [line for line in story if any(not roll.dice[place].in_amount for place in line.dice)]
    return len(lines) > 1 or isinstance(roll.total, Record) or _has_several_ends(expression)


@lru_cache(maxsize=256)
def _has_several_ends(expression: Expression) -> bool:
    nodes = list(tree.walk(expression.tree))
    terms = {node for node in nodes if isinstance(node, tree.Dice)}
    terms -= {part for term in terms for amount in tree.children(term) for part in tree.walk(amount)}
    has_tries = any(isinstance(node, tree.Call) and node.name == "tries" for node in nodes)
    return len(terms) != 1 or has_tries or any(isinstance(node, tree.RuleCall | tree.Deck) for node in nodes)


def roll_json(roll: Roll, words: Words) -> Json:
    expression, lang = words.expression, words.lang
    story, events = lines_of(roll, expression, lang), [step.event for step in roll.steps]
    choices = sorted((step.place, step.event) for step in roll.steps if isinstance(step.event, Chosen))
    telling = words.telling(roll)
    return {
        **value_fields(roll.total, expression, lang, "total"),
        **{name: json_value(value) for name, value in sums_of(roll, expression)._asdict().items()},
        "dice": [die_json(die, words, roll) for die in roll.dice],
        "verdict": telling.verdict._asdict() if telling and telling.verdict else None,
        "groups": [group._asdict() for group in telling.groups] if telling else [],
        "names": [_name_json(named, words) for named in roll.names],
        "branches": [{"condition": expression.source[slice(*span)], "holds": holds} for span, holds in roll.branches],
        "tags": {tag: json_value(total) for tag, total in tags_of(roll, expression).items()},
        "total_text": words.value(roll.total),
        "fields": words.fields(roll.total),
        "facts": _sum_facts(roll, story, expression, lang),
        "steps": [line._asdict() for line in story],
        "tries": next((event.tries for event in reversed(events) if isinstance(event, Tries)), None),
        "choices": [_choice_json(chosen, words) for _, chosen in choices[:_CHOICES_IN_JSON]],
    }


def _name_json(named: Named, words: Words) -> Json:
    if named.value is None:
        return {"name": named.name, "value": [json_value(die) for die in named.dice or ()]}
    return {"name": named.name, **value_fields(named.value, words.expression, words.lang)}


def _choice_json(chosen: Chosen, words: Words) -> Json:
    start, end = chosen.choice.span
    return {"start": start, "end": end, "taken": chosen.taken, "text": words.option(chosen)}


def die_json(die: Die, words: Words, roll: Roll) -> Json:
    telling = words.telling(roll)
    mark = telling.mark_of(die) if telling else None
    return {
        "sides": die.faces and die.faces.sides,
        "value": json_value(die.value),
        "kept": die.kept,
        "marks": list(die.marks),
        "tag": die.tag,
        "shown": list(map(json_value, die.shown)),
        "natural": natural(die),
        "success": die.success,
        "tone": mark.tone if mark else _NATURAL_TONES.get(natural(die)),
        "counts": mark.counts if mark else die.kept,
        "note_text": mark.note if mark else "",
        "text": mark.face if mark and mark.face else words.value(die.value),
        "die": _die_kind(die, words.lang),
        "card": die.faces is None,
        **({"label": True} if isinstance(die.value, str) else {}),
    }


def _die_cell(die: Die) -> str:
    """In brackets, since a spreadsheet would take `3 5 6` for a number or a date."""
    return f"[{die.value}]" if die.kept else f"({die.value})"


def _die_kind(die: Die, lang: str) -> str:
    return _short_name(die.faces, lang) if die.faces else say("roll.card", lang)


@lru_cache(maxsize=256)
def _short_name(faces: Faces | ListedDie, lang: str) -> str:
    name = die_name(faces, lang) if isinstance(faces, Faces) else say("reading.letter", lang) + faces.written()
    return name if len(name) <= 30 else name[:28] + "…}"


def _story_lines(story: list[Line], roll: Roll, words: Words, style: Style) -> Iterator[str]:
    """Write each line of the story with its dice. Dice with no text before them get one line for each kind."""
    texts = ["  " * line.level + printable(line.text) for line in story]
    widths = [display_width(text) for text, line in zip(texts, story, strict=True) if line.kind != "gap" and line.dice]
    column = max((width for width in widths if width <= _ALIGNED_TEXT), default=0)
    room, hidden = _DICE_IN_A_TERMINAL if style.max_rows else len(roll.dice), 0
    for text, line in zip(texts, story, strict=True):
        dice = [] if line.kind == "gap" else [roll.dice[place] for place in line.dice[:room]]
        room -= len(dice)
        hidden += 0 if line.kind == "gap" else len(line.dice) - len(dice)
        runs = [list(run) for _, run in groupby(dice, lambda die: (_die_kind(die, words.lang), die.tag))]
        if line.text:
            yield from _dice_lines(text + " " * (column - display_width(text)), runs, words, style)
        else:
            for run in runs:
                yield from _dice_lines(text, [run], words, style)
    if hidden:
        yield say("roll.more_dice", words.lang, count=hidden)


def _dice_lines(line: str, runs: list[list[Die]], words: Words, style: Style) -> Iterator[str]:
    """Go on from the start of a line with runs of dice of one kind, and break it where a terminal ends."""
    length = display_width(line)
    for run in runs:
        first = run[0]
        kind = _die_kind(first, words.lang) if first.faces else say("roll.cards", words.lang)
        heading = "   " * bool(line.strip()) + printable(kind + (f" [{first.tag}]" if first.tag else "")) + ":"
        for text, role in (_die_text(die, words, style) for die in run):
            if style.max_rows and line.strip() and length + len(heading) + len(text) + 2 >= style.width:
                yield line.rstrip()
                line, length = "  ", 2
            line += f"{heading}  {style.paint(text, role) if role else text}"
            length += len(heading) + len(text) + 2
            heading = ""
    yield line.rstrip()


def _die_text(die: Die, wording: Words, style: Style) -> tuple[str, str]:
    text, first, lang = printable(wording.value(die.value)), die.shown[0], wording.lang
    if isinstance(die.value, str) and " " in text:
        text = say("reading.label", lang, text=text)
    if style.unicode and die.faces and die.faces.sides == 6:
        text = f"{_PIPS[int(first)]} {text}"
    words = [say(f"roll.{mark}", lang) for mark in die.marks]
    if len(die.shown) > 1 or first != die.value:
        words.append(say("roll.shown", lang, faces="+".join(map(str, die.shown[:20])) + "+…" * (len(die.shown) > 20)))
    if not die.kept and "rerolled" not in die.marks:
        words.append(say("roll.dropped", lang))
    if die.success:
        words.append(say("roll.success" if die.success > 0 else "roll.failure", lang))
    if face := natural(die):
        words.append(say("roll.natural", lang, face=face))
    role = "dim" if not die.kept else {20: "good", 1: "bad", None: ""}[face]
    if not words:
        return text, role
    return f"{text} ({', '.join(words)})" if die.kept else f"[{text} {', '.join(words)}]", role
