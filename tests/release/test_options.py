"""Whatever is given as an option, and wherever a result is read, only a DiceError comes out."""

import inspect
import io
import json
import random
import subprocess
import sys
import time
from decimal import Decimal
from fractions import Fraction
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from support.checks import error_of
from support.promises import public_names

import dicewerk
from dicewerk.web import jobs, requests, routes

HALF = "\ud800"


class Unwritable:
    def __str__(self):
        raise TypeError


def odd_values():
    closed = io.StringIO()
    closed.close()
    plain = [None, True, -1, 1.5, float("nan"), float("inf"), 10**400, 10**5000, 1j, Fraction(1, 10**5000), "", "no"]
    plain += [HALF, "\0", b"x", Decimal("sNaN"), Decimal("1e999999999"), np.array(1.5), np.array([1, 2]), np.True_]
    plain += [object(), Unwritable(), int, dict, lambda: 1, closed, [], {1}, range(10**30, 10**31)[:2000]]
    inner = [1, None, HALF, 10**5000, Unwritable(), (1,)]
    holders = [held for value in inner for held in ([value], {value: 1}, {"n": value}, {"n": [value]})]
    return [*plain, *holders, [np.array([1, 2])]]


TWO_DICE = dicewerk.odds("2d6")
CALLS = {
    "roll": (dicewerk.roll, {"expression": "d20"}),
    "Roller": (dicewerk.Roller, {}),
    "Roller.roll": (dicewerk.Roller().roll, {"expression": "d20"}),
    "odds": (dicewerk.odds, {"expression": "d20"}),
    "compare": (partial(dicewerk.compare, "d20", "d20+1"), {}),
    "sweep": (partial(dicewerk.sweep, "d20+n"), {"over": {"n": [1, 2]}}),
    "simulate": (dicewerk.simulate, {"expression": "d2", "rolls": 20}),
    "lab": (dicewerk.lab, {"rolls": 20, "dice": [1]}),
    "check": (dicewerk.check, {"data": "face,n\n1,30\n2,20", "die": "d2"}),
    **{name: (getattr(TWO_DICE, name), {}) for name in ("exactly", "at_least", "at_most", "quantile")},
}


def assert_writable(thing):
    """An error must also suit readers of JSON that refuse the escape of a lone surrogate."""
    f"{thing} {thing!r}".encode()
    if hasattr(thing, "to_dict"):
        json.dumps(thing.to_dict(), allow_nan=False, ensure_ascii=not isinstance(thing, Exception)).encode()


@pytest.mark.parametrize(
    ("name", "argument"),
    [(name, each) for name, (call, _) in CALLS.items() for each in inspect.signature(call).parameters],
)
def test_odd_values_give_a_result_or_a_dice_error(name, argument):
    call, usual = CALLS[name]
    refused = 0
    for value in odd_values():
        try:
            found = call(value, **usual) if argument == "expressions" else call(**usual | {argument: value})
        except dicewerk.DiceError as error:
            found, refused = error, refused + 1
        assert_writable(found)
    assert refused


@pytest.mark.parametrize(
    ("option", "value"),
    [("parameters", [1]), ("advantage", "no"), ("disadvantage", 2), ("max_seconds", 10**400), ("progress", "yes")],
    ids=lambda value: str(value)[:12],
)
def test_an_option_of_the_wrong_type_is_invalid(option, value):
    assert error_of(partial(dicewerk.simulate, **{option: value}), "d20").code == "invalid"


@pytest.mark.parametrize(
    "seed",
    [np.random.default_rng(1), np.random.RandomState(1), random.Random(1), random, time.time, [object()], {"a", "b"}],
    ids=lambda seed: type(seed).__name__,
)
def test_a_seed_needs_a_stable_text(seed):
    for call in (dicewerk.roll, dicewerk.simulate):
        assert "cannot be a seed" in error_of(partial(call, seed=seed), "d6").message


@pytest.mark.parametrize(
    "seed", [1.5, b"x", True, (1, "a"), Decimal("1.50"), np.int64(7), Fraction(1, 3), HALF], ids=ascii
)
def test_other_seeds_roll_as_their_text(seed):
    assert dicewerk.roll("d1000000000", seed=seed).total == dicewerk.roll("d1000000000", seed=str(seed)).total


def test_switches_take_numbers_and_none():
    chances = [dicewerk.odds("d20", advantage=given).exactly(20) for given in (1, np.True_, 0, None)]
    assert chances == [Fraction(39, 400), Fraction(39, 400), Fraction(1, 20), Fraction(1, 20)]


def test_a_decimal_is_a_number():
    odds = dicewerk.odds("d2 + x", parameters={"x": Decimal("0.1")}, target=Decimal("1.1"), max_seconds=Decimal(5))
    assert (odds.target.exactly, odds.quantile(Decimal("0.5"))) == (Fraction(1, 2), Fraction(11, 10))
    assert len(dicewerk.roll("d6", times=Decimal(3)).rolls) == 3
    assert dicewerk.check({1: 9, 2: 9}, die="d2", alpha=Decimal("0.01")).alpha == 0.01


def test_lone_surrogates_in_labels_and_seeds_can_be_shown():
    text = f'if d2 == 1 then "{HALF}" else "b" # {HALF}'
    rolled, series = dicewerk.roll(text, times=9, seed=HALF), dicewerk.simulate(text, rolls=20, seed=HALF)
    for result in (rolled, series, dicewerk.odds(text), dicewerk.check([HALF, "b"], die=text)):
        assert_writable(result)
    (rolled._repr_html_() + series._repr_html_()).encode()


def with_room_for(frames, read):
    def descend(levels):
        return descend(levels - 1) if levels else read()

    return descend(sys.getrecursionlimit() - len(inspect.stack(0)) - frames)


@pytest.mark.parametrize("call", [dicewerk.roll, dicewerk.odds, partial(dicewerk.simulate, rolls=20)])
def test_results_are_read_from_a_deep_stack(call):
    result = call("abs(" * 40 + "d6!" + ")" * 40)
    readers = [partial(getattr, result, name) for name in public_names(result)]
    refused = []
    for read in (partial(str, result), result.to_dict, *readers):
        try:
            with_room_for(25, read)
        except dicewerk.DiceError as error:
            refused.append(error.code)
    assert set(refused) == {"limit"}


def test_remembered_odds_do_not_skip_the_checks():
    assert jobs.odds(requests.OddsRequest(expression="2d6"))["results"][0]["mean"] == 7
    with pytest.raises(dicewerk.DiceError, match="time limit"):
        jobs.odds(requests.OddsRequest(expression="2d6", max_seconds=-1))


def test_a_job_takes_a_lone_surrogate():
    fields = dict(requests.OddsRequest(expression="")) | {"expression": f'"{HALF}"'}
    for job, *more in ((jobs.odds,), (jobs.odds_file, "csv"), (jobs.odds_file, "txt")):
        assert routes.run_in("en", job, SimpleNamespace(**fields), *more).decode()


def test_jobs_need_no_web_framework():
    script = f"""
import sys, types
sys.modules.update(fastapi=None, pydantic=None, starlette=None)
from dicewerk.web import jobs
print(jobs.odds(types.SimpleNamespace(**{dict(requests.OddsRequest(expression="2d6"))}))["results"][0]["max"])
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "12\n"
