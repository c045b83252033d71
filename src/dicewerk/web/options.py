"""The defaults, names and bounds of the routes' options, and how a request is read where there is no pydantic.

The models in `requests` are built on these tables. The operations check the values themselves, so `read_options`
checks only what they take on trust.
"""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from dicewerk.defaults import DEFAULT_ALPHA, DEFAULT_DICE, DEFAULT_ROLLS
from dicewerk.errors import refusal
from dicewerk.language.catalog import LANGUAGES

# Any other option is None unless it is required.
DEFAULTS: Mapping[str, Any] = {
    "advantage": False,
    "disadvantage": False,
    "critical": False,
    "lang": "en",
    "times": 1,
    "generator": "sfc32",
    "offset": 0,
    "rolls": DEFAULT_ROLLS,
    "dice": list(DEFAULT_DICE),
    "alpha": DEFAULT_ALPHA,
    "view": "exactly",
    "width": 640,
    "is_file": False,
}
NAMES = {
    "parameters": ("parameters", "set"),
    "expression": ("expression", "expressions"),
    "over": ("for",),
    "die": ("die", "expression"),
    "data": ("data", "rolls", "counts", "text"),
}
LONGEST = {"parameters": 2_000, "game": 100, "line_parameters": 20, "seed": 10_000, "expressions": 20, "lines": 1_000}
RANGES = {"width": (150, 2_000), "reroll": (1, 10**9)}

_COMMON = "parameters advantage disadvantage critical dialect lang game line_parameters"
_ROLL = "expression! seed source times generator"
_ODDS = "expression! target over max_seconds offset limit"
_SIMULATE = "expression! seed source rolls against target max_seconds"
_LAB = "seed source die sides dice rolls"
_CHECK = "die! data! layout column by where skip_rows skip_columns row_roles column_roles alpha"
# The options of each class in `requests`. Those with "!" are required.
FIELDS = {
    request: f"{_COMMON} {own}".split()
    for request, own in {
        "RollRequest": _ROLL,
        "RollView": f"{_ROLL} held reroll",
        "OutlineRequest": "expressions!",
        "OddsRequest": _ODDS,
        "OddsView": f"{_ODDS} view lines width",
        "SimulateRequest": _SIMULATE,
        "SimulateView": f"{_SIMULATE} width",
        "LabRequest": _LAB,
        "LabView": f"{_LAB} width",
        "CheckRequest": _CHECK,
        "CheckView": f"{_CHECK} is_file sheet width",
    }.items()
}


def read_options(request: str, body: Mapping[str, object]) -> SimpleNamespace:
    """Return an object with the fields of the class in `requests` that has this name."""
    unread, options = dict(body), SimpleNamespace()
    for field in FIELDS[request]:
        name = field.removesuffix("!")
        given = next((each for each in NAMES.get(name, (name,)) if each in unread), None)
        if given is None and name != field:
            raise refusal("invalid", "server.missing_option", option=name)
        value = DEFAULTS.get(name) if given is None else unread.pop(given)
        if not (name == field and name not in DEFAULTS if value is None else _is_acceptable(name, value)):
            raise refusal("invalid", "browser.bad_option", option=given)
        if name == "held" and isinstance(value, list):
            value = [SimpleNamespace(**die) for die in value]
        setattr(options, name, value)
    if unread:
        raise refusal("invalid", "browser.unknown_option", option=next(iter(unread))[:100])
    return options


def _is_acceptable(name: str, value: object) -> bool:
    if name in LONGEST and isinstance(value, str | list | dict) and len(value) > LONGEST[name]:
        return False
    match name:
        case "width" | "reroll":
            return type(value) is int and RANGES[name][0] <= value <= RANGES[name][1]
        case "offset" | "limit":
            return (type(value) is int and value >= 0) or (name, value) == ("offset", "target")
        case "lang":
            return value in LANGUAGES
        case "view":
            return value in ("exactly", "at_least", "at_most")
        case "game":
            return isinstance(value, str)
        case "seed":
            return type(value) in (str, int)
        case "expression":
            return isinstance(value, str | list)
        case "expressions" | "lines" | "line_parameters":
            kind = {"expressions": str, "lines": int, "line_parameters": dict}[name]
            return isinstance(value, list) and all(type(each) is kind for each in value)
        case "held":
            return isinstance(value, list) and all(map(_is_held_die, value))
        case _:
            return True


def _is_held_die(die: object) -> bool:
    if not isinstance(die, dict) or die.keys() != {"place", "value"}:
        return False
    return type(die["place"]) is int and type(die["value"]) in (int, str)
