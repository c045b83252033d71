"""A series' answer to a target or to a yes-or-no question."""

from dicewerk.exact.odds import QUESTIONS, Chance
from dicewerk.language.catalog import say
from dicewerk.language.numbers import format_chance, format_exact
from dicewerk.report.blocks import Block, Text, grid_of
from dicewerk.report.chances import chance_text, question_text, target_fields
from dicewerk.report.values import Json
from dicewerk.stats.hits import Hits
from dicewerk.stats.series import Simulation
from dicewerk.values import Between


def hits_json(result: Simulation, lang: str) -> Json:
    """Return the keys `target` and `yes` of a series."""
    found: Json = {"target": None, "yes": result.yes and result.yes._asdict()}
    if target := result.target:
        answers = {name: hits and hits._asdict() for name, hits in zip(target._fields[1:], target[1:], strict=True)}
        found["target"] = target_fields(target.value, result.expression, lang) | answers
    return found


def hits_blocks(result: Simulation, lang: str) -> list[Block]:
    odds, target = result.odds, result.target
    answers: list[tuple[str, Hits | None, Chance | None]] = []
    if result.yes:
        answers.append((say("lesson.yes", lang), result.yes, odds.exactly(1) if odds else None))
    if target:
        chances = odds.chances_of(target.value) if odds else {}
        for name in ("between",) if isinstance(target.value, Between) else QUESTIONS:
            words = question_text(name, target.value, result.expression, lang, named=True)
            answers.append((words, getattr(target, name), chances.get(name)))
    if not answers:
        return []
    header = ["", *(say(key, lang) for key in ("series.observed", "lesson.share", "lesson.interval"))]
    header += [say("series.exact", lang)] * bool(odds)
    rows = [
        [words, *_cells(hits, result.rolls, lang), *([chance_text(chance, lang)] if chance else [])]
        for words, hits, chance in answers
    ]
    notes = [Text(say("lesson.split_range", lang), "note")] * any(hits is None for _, hits, _ in answers)
    return [grid_of(header, rows, "<".ljust(len(header), ">")), *notes]


def _cells(hits: Hits | None, rolls: int, lang: str) -> list[str]:
    if hits is None:
        return ["–"] * 3
    low, high = (format_chance(*end.as_integer_ratio(), lang) for end in (hits.low, hits.high))
    interval = say("table.range", lang, low=low, high=high)
    return [format_exact(hits.count, lang), format_chance(hits.count, rolls, lang), interval]
