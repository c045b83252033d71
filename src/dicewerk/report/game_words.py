"""A game's words for results, fields and parameters. A text that is no game loads nothing of the games."""

import re
from typing import TYPE_CHECKING

from dicewerk.core import tree
from dicewerk.language.catalog import say
from dicewerk.language.numbers import format_exact
from dicewerk.rolling.roller import Roll
from dicewerk.syntax.expression import Expression
from dicewerk.values import Number

if TYPE_CHECKING:
    from dicewerk.games.fit import Fit
    from dicewerk.games.telling import Telling

_WITH_ARGUMENTS = re.compile(r"\s*@([a-z0-9_-]+)\(")


def game_of(expression: Expression) -> "Fit | None":
    """Return the game of a preset, of a preset with arguments, or of an edited rule that says where it comes from."""
    text = expression.text
    if not (expression.preset or expression.game or "@" in text):
        return None
    called = _WITH_ARGUMENTS.match(text)
    name = expression.preset.name if expression.preset else called[1].replace("_", "-") if called else expression.game
    if not name or expression.translation:
        return None
    from dicewerk.games.fit import fit_of

    root = expression.tree
    if expression.field and isinstance(root, tree.Field):
        root = root.record
    return fit_of(name, root, expression.d20_keep, quotes_preset="@" in text)


def telling_of(roll: Roll, expression: Expression, lang: str) -> "Telling | None":
    if not (game := game_of(expression)):
        return None
    from dicewerk.games.telling import Telling

    return Telling(game, roll, expression.labels, lang)


def game_title(game: "Fit", lang: str) -> str:
    title = game.preset.title[lang]
    return say("games.edited", lang, title=title) if game.edited else title


def number_name(number: Number, expression: Expression, lang: str) -> str | None:
    """Return the game's word for a number as the result of this text, such as "Botch" or "3 hits"."""
    game = None if expression.field else game_of(expression)
    said = game and game.words_for(number, lang)
    return said.text if said else None


def named_number(number: Number, expression: Expression, lang: str) -> str:
    """Write a result with the game's word for it, so that the number is always to be seen."""
    game = None if expression.field else game_of(expression)
    if not game or not (said := game.words_for(number, lang)):
        return format_exact(number, lang)
    return said.text if said.has_value else f"{format_exact(number, lang)} ({said.text})"


def field_name(name: str, expression: Expression, lang: str) -> str:
    game = game_of(expression)
    return game.field_name(name, lang) if game else name


def parameter_label(name: str, game: "Fit", lang: str) -> str:
    return game.entry.parameters[name][lang] if name in game.entry.parameters else name
