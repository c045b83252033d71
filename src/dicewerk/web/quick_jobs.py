"""Rolls and outlines. They stand apart from `jobs`, so that the first roll in a browser waits for few modules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicewerk import limits
from dicewerk.language.catalog import LANGUAGES
from dicewerk.operations.allowance import Allowance
from dicewerk.operations.holding import roll_at_table
from dicewerk.operations.outline import outlines
from dicewerk.operations.roll import roll
from dicewerk.randomness.sources import Stream
from dicewerk.report import roll as roll_report
from dicewerk.report.roll_terms import with_terms
from dicewerk.report.values import Json
from dicewerk.syntax.text_options import TextOptions, text_options
from dicewerk.web import limits as server_limits

if TYPE_CHECKING:
    from dicewerk.web import requests

ALLOWANCE = Allowance(server_limits.TIMES, server_limits.DICE, server_limits.SERIES_ROLLS, limits.SECONDS)


def roll_dice(request: requests.RollRequest, stream: Stream) -> Json:
    rolls = roll(request.expression, text_options_of(request), request.times, lambda: stream, ALLOWANCE)
    return roll_report.as_json(rolls, request.lang)


def roll_view(request: requests.RollView, stream: Stream) -> Json:
    """Answer in both languages, so that changing the language does not roll again."""
    options, held = text_options_of(request), [(die.place, die.value) for die in request.held or ()]
    rolled = roll_at_table(
        request.expression, options, request.times, stream, held=held, reroll=request.reroll, allowance=ALLOWANCE
    )
    return {lang: with_terms(rolled.as_json(lang), rolled.result, lang) for lang in LANGUAGES}


def outline_view(request: requests.OutlineRequest) -> Json:
    return {"outlines": outlines(request.expressions, text_options_of(request), request.lang)}


def text_options_of(request: requests.Options) -> TextOptions:
    given = text_options(request.parameters, request.advantage, request.disadvantage, request.dialect, request.critical)
    return given._replace(game=request.game or None, line_parameters=tuple(request.line_parameters or ()))
