"""The conditions and figures in the games' data, which are written in our own notation."""

import math
import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from dicewerk.core import tree
from dicewerk.errors import DiceError
from dicewerk.language.numbers import format_exact
from dicewerk.randomness.generators import SystemGenerator
from dicewerk.rolling.dice import Tray
from dicewerk.rolling.roller import Rolling
from dicewerk.rolling.story import Named
from dicewerk.syntax.parser import Parser
from dicewerk.values import Record, Value

Scope = Mapping[str, Named]

_NAME = re.compile(r'"[^"]*"|\b(?:if|then|else|and|or|not)\b|\b([a-z]+)\b(?![({])')
_FIGURE = re.compile(r"\{([^{}:]+)(?::([^{}|]*)\|([^{}]*))?\}")


class Formula(NamedTuple):
    body: tree.Node
    slots: dict[str, int]


@cache
def formula(text: str) -> Formula:
    """Parse a formula once. Each of its names is bound to a die, since a die can stand for a number or a pool."""
    names = dict.fromkeys(filter(None, _NAME.findall(text)))
    root = Parser("".join(f"let {name} = d6; " for name in names) + text, {}).parse()
    if isinstance(root, tree.Let):
        return Formula(root.body, {binding.name: binding.slot for binding in root.bindings})
    return Formula(root, {})


def scope_of(values: Mapping[str, Value]) -> dict[str, Named]:
    return {name: Named(name, value, None) for name, value in values.items()}


def value_of(text: str, scope: Scope) -> Value | None:
    """Work a formula out. It has no value if an edited rule lacks one of its names or gives it another kind."""
    body, slots = formula(text)
    if not all(name in scope for name in slots):
        return None
    rolling = Rolling(Tray(SystemGenerator()), math.inf, None)
    rolling.bound = {slot: scope[name] for name, slot in slots.items()}
    try:
        value = rolling.outcome(body)
    except DiceError:
        return None
    return None if isinstance(value, Record) else value


def filled(template: str, scope: Scope, lang: str, labels: Mapping[str, str]) -> str | None:
    """Fill in each `{formula}` and `{formula:singular|plural}`, or return None if one of them has no value."""
    values = {found[1]: value_of(found[1], scope) for found in _FIGURE.finditer(template)}
    known = {text: value for text, value in values.items() if value is not None}
    if len(known) < len(values):
        return None

    def words(found: re.Match[str]) -> str:
        value = known[found[1]]
        if found[2] is not None:
            return found[2] if value == 1 else found[3]
        return labels.get(value, value) if isinstance(value, str) else format_exact(value, lang)

    return _FIGURE.sub(words, template)
