"""A game's words for results, fields and parameters. A text that is no game loads nothing of the games."""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from dicewerk.core import tree
from dicewerk.language.catalog import LANGUAGES, say
from dicewerk.language.numbers import format_exact
from dicewerk.lazy_pattern import lazy_pattern
from dicewerk.syntax.expression import Expression
from dicewerk.values import Number, Outcome

if TYPE_CHECKING:
    from dicewerk.games.fit import Fit

_MOST_NAMED = 12  # numbers on an axis
_WITH_ARGUMENTS = lazy_pattern(r"\s*@([a-z0-9_-]+)\(")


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


def name_keys(expression: Expression, lang: str) -> Callable[[Outcome], dict[str, str]]:
    """Return a function that gives the JSON key with the game's word for a result, if there is one."""
    game = None if expression.field else game_of(expression)
    return lambda result: {"name_text": said.text} if game and (said := game.words_for(result, lang)) else {}


def shared_name(number: Number, expressions: Sequence[Expression], lang: str) -> str:
    """Write a result of several texts, with its word only if that is the same in all of them."""
    texts = {named_number(number, expression, lang) for expression in expressions}
    return texts.pop() if len(texts) == 1 else format_exact(number, lang)


def axis_names(values: Iterable[Outcome], expressions: Sequence[Expression], lang: str) -> dict[Number, str]:
    """Return the words for the numbers on a chart's axis, if they are few and a game has words for them."""
    if not all(map(game_of, expressions)):
        return {}
    numbers = {value for value in values if isinstance(value, int | Fraction)}
    names = {number: shared_name(number, expressions, lang) for number in numbers if len(numbers) <= _MOST_NAMED}
    return {number: name for number, name in names.items() if name != format_exact(number, lang)}


def number_named(words: str, expression: Expression) -> Number | None:
    """Return the result that these words stand for in either language, such as -1 for "botch"."""
    if not game_of(expression):
        return None
    wanted = " ".join(words.casefold().split())
    for number in (-1, 0, *map(int, re.findall(r"-?[0-9]{1,9}", wanted)[:2])):
        if any((number_name(number, expression, lang) or "").casefold() == wanted != "" for lang in LANGUAGES):
            return number
    return None


def field_name(name: str, expression: Expression, lang: str) -> str:
    game = game_of(expression)
    return game.field_name(name, lang) if game else name


def parameter_name(name: str, expression: Expression, lang: str) -> str:
    game = game_of(expression)
    return parameter_label(name, game, lang) if game else name


def shared_parameter_name(name: str, expressions: Iterable[Expression], lang: str) -> str:
    """Name a parameter as a game does, if all the texts that have it agree on that."""
    owners = {each.text: each for each in expressions if name in each.parameters}
    labels = {parameter_name(name, each, lang) for each in owners.values()}
    return labels.pop() if len(labels) == 1 else name


def parameter_label(name: str, game: "Fit", lang: str) -> str:
    return game.entry.parameters[name][lang] if name in game.entry.parameters else name
