"""A roll at the table, of which some dice may be held while the others are rolled again."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from dicewerk.errors import refusal
from dicewerk.operations.allowance import FULL, Allowance
from dicewerk.operations.roll import roll
from dicewerk.operations.texts import read_all
from dicewerk.randomness.generators import Sfc32, SystemGenerator, seed_digest
from dicewerk.randomness.sources import SYSTEM, Stream
from dicewerk.report import roll as report
from dicewerk.report.roll import Rolls
from dicewerk.report.values import Json
from dicewerk.rolling.holding import HoldingTray, has_fixed_places
from dicewerk.rolling.roller import roll_tree
from dicewerk.syntax.text_options import TextOptions


class TableRoll(NamedTuple):
    result: Rolls
    held: Collection[int] = ()  # places in the tray
    reroll: int = 0

    @property
    def can_hold(self) -> bool:
        rolls = self.result.rolls
        return len(rolls) == 1 and len(rolls[0].dice) > 1 and has_fixed_places(self.result.expression.tree)

    def as_json(self, lang: str) -> Json:
        about: Json = report.as_json(self.result, lang) | {"can_hold": self.can_hold, "reroll": self.reroll}
        for each in about["rolls"]:
            for place, die in enumerate(each["dice"]):
                die["held"] = place in self.held
        if self.held:  # these figures are those of a roll of all dice
            about |= {"min": None, "max": None, "mean": None, "unbounded": []}
        return about


def roll_at_table(
    text: object,
    options: TextOptions,
    times: object,
    stream: Stream,
    *,
    held: Sequence[tuple[int, int | str]] = (),
    reroll: int | None = None,
    allowance: Allowance = FULL,
) -> TableRoll:
    """Roll a text but for the `held` dice, each a place and its face. `reroll` counts the throws after the first."""
    if not held:
        return TableRoll(roll(text, options, times, lambda: stream, allowance))
    expression, *others = read_all(text, options)
    if others or times != 1:
        raise refusal("invalid", "holding.one_roll")
    if not has_fixed_places(expression.tree):
        raise refusal("invalid", "holding.not_fixed")
    faces = dict(held)
    if len(faces) < len(held):
        raise refusal("invalid", "holding.twice")
    origin, generator = _stream_of_reroll(stream, reroll)
    with expression:
        rolled = roll_tree(expression.tree, HoldingTray(generator or SystemGenerator(), faces))
    for place in faces:
        if not 0 <= place < len(rolled.dice):
            raise refusal("invalid", "holding.no_place", place=place, count=len(rolled.dice))
    return TableRoll(Rolls(expression, origin, [rolled]), faces.keys(), reroll or 1)


def _stream_of_reroll(stream: Stream, reroll: int | None) -> Stream:
    """Give each reroll of a seed its own stream, since the seed's own would show the first throw again."""
    origin = stream[0]
    if origin.seed is None:
        return stream
    if reroll is None:  # nothing tells this reroll from the last one
        return SYSTEM, None
    return origin._replace(generator="sfc32"), Sfc32(seed_digest(f"{origin.seed}\0reroll {reroll}")[:16])
