"""Rolling a text once or several times."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from dicewerk import host, limits
from dicewerk.core import tree
from dicewerk.core.meaning import check_same_fields
from dicewerk.errors import refusal
from dicewerk.operations.allowance import FULL, Allowance
from dicewerk.operations.texts import read_all
from dicewerk.option_checks import whole_option
from dicewerk.randomness.generators import Generator, SystemGenerator
from dicewerk.randomness.sources import Origin, Stream
from dicewerk.report.roll import Rolls
from dicewerk.rolling.dice import Tray
from dicewerk.rolling.roller import Roll, roll_tree
from dicewerk.syntax.expression import Expression
from dicewerk.syntax.text_options import TextOptions

if TYPE_CHECKING:
    from dicewerk.rolling.player import Player


def roll(
    text: object, options: TextOptions, times: object, stream: Callable[[], Stream], allowance: Allowance = FULL
) -> Rolls:
    """Roll a text. `stream` is called once all else is in order, so that bad input costs no request to RANDOM.ORG."""
    expressions = read_all(text, options)
    first = expressions[0]
    count = whole_option("times", times, 1, allowance.times // len(expressions))
    if first.shares_dice:
        with first:
            raise refusal("invalid", "dialects.shared_dice", limit=limits.FIELDS)
    origin, generator = stream()
    generator = generator or SystemGenerator()
    if len(expressions) == 1:
        return _rolled(first, count, origin, generator, allowance)
    deadline = host.work_seconds() + limits.ROLLING_SECONDS
    parts: list[Rolls] = []
    for expression in expressions:
        parts.append(_rolled(expression, count, origin, generator, allowance))
        if sum(each.dice_used for part in parts for each in part.rolls) > allowance.dice:
            raise refusal("limit", "options.dice_per_call", limit=allowance.dice)
        if host.work_seconds() > deadline:
            raise refusal("limit", "meaning.roll_too_slow", seconds=limits.ROLLING_SECONDS)
    return Rolls(first, origin, [each for part in parts for each in part.rolls], parts)


def _rolled(expression: Expression, count: int, origin: Origin, generator: Generator, allowance: Allowance) -> Rolls:
    with expression:
        if not tree.has_choices(expression.tree):
            return Rolls(expression, origin, _rolls(expression, count, generator, allowance, None))
        import_module("flint")  # without it, finding the best play would take many times as long
        from dicewerk.operations.best_play import player_for

        with player_for(expression, min(limits.SECONDS, allowance.seconds)) as player:
            return Rolls(expression, origin, _rolls(expression, count, generator, allowance, player))


def _rolls(
    expression: Expression, count: int, generator: Generator, allowance: Allowance, player: "Player | None"
) -> list[Roll]:
    if count == 1:  # it reads the clock only once it has run for a while, since that is a call to the system
        return [roll_tree(expression.tree, Tray(generator), None, player)]
    deadline = host.work_seconds() + limits.ROLLING_SECONDS
    rolls, dice = [], 0
    for _ in range(count):
        rolls.append(roll_tree(expression.tree, Tray(generator), deadline, player))
        check_same_fields(rolls[0].total, rolls[-1].total, expression.tree.span)
        # Names and branches are written down like dice.
        dice += rolls[-1].dice_used + len(rolls[-1].names) + len(rolls[-1].branches)
        if dice > allowance.dice:
            raise refusal("limit", "options.dice_per_call", limit=allowance.dice)
        if host.work_seconds() > deadline + (player.seconds if player else 0):
            raise refusal("limit", "meaning.roll_too_slow", seconds=limits.ROLLING_SECONDS)
    return rolls
