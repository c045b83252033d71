"""What the fuzzers do with one input, and the tests with each input that ever failed. Only a DiceError may come out."""

import json
from contextlib import suppress

from dicewerk import DiceError, check, odds, roll, simulate
from dicewerk.report.error import error_text
from dicewerk.report.layout import PLAIN

DICE = ("d6", "d4", "d10", "2d4/2", "@pbta", "dF")
LAYOUTS = (None, None, "list", "tally", "columns")


def show(result):
    json.dumps([result.to_dict(), result.chart()], allow_nan=False)
    str(result), result._report.as_csv(result._lang)


def try_text(text, **options):
    lang = "de" if len(text) % 2 else "en"
    try:
        rolled = roll(text, seed=1, lang=lang, **options)
    except DiceError as error:
        error_text(error, PLAIN)
        assert error.start is None or 0 <= error.start <= error.end <= len(text)
        return
    if sum(len(each.dice) for each in rolled.rolls) > 200:
        return  # nothing new happens with more dice, and it would slow the search
    json.dumps(rolled.to_dict(), allow_nan=False), str(rolled)
    if len(rolled.rolls) > 1:
        return  # a macro with many rolls has no single total
    with suppress(DiceError):
        found = odds(text, target=1, max_seconds=0.05, lang=lang, **options)
        assert found.error_bound or found.exactly(rolled.total) > 0
        if found.outcome_count < 2000:
            show(found)
            series = simulate(text, rolls=20, seed=1, lang=lang, **options)
            assert not series.impossible
            show(series)


def try_log(data, choice):
    options = {"die": DICE[choice % 6], "layout": LAYOUTS[choice % 5], "column": "2" if choice % 11 == 10 else None}
    try:
        result = check(data, **options, lang="de" if choice % 7 > 3 else "en")
    except DiceError as error:
        assert error.code in ("data", "limit")
        error_text(error, PLAIN)
    else:
        show(result)
