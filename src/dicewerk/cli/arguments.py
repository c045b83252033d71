"""Reading a command line.

This is not argparse or Click, because an expression may look like an option (`-1d4`), every message must exist in
German too, and a single roll should start at once.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from dicewerk import limits
from dicewerk.cli.streams import read_input
from dicewerk.errors import refusal
from dicewerk.language.catalog import LANGUAGES
from dicewerk.option_checks import one_of
from dicewerk.syntax.presets import find_preset
from dicewerk.syntax.text_options import TextOptions, text_options


class Option(NamedTuple):
    name: str  # without the dashes
    value: str | None  # what the help calls its value, choices joined by |, or None for a switch
    help: str  # the key of a message


LANG = Option("lang", "|".join(LANGUAGES), "cli.option_lang")
OUTPUT_OPTIONS = (
    Option("format", "text|json|csv", "cli.option_format"),
    Option("output", "FILE", "cli.option_output"),
)
SET = Option("set", "NAME=VALUE", "cli.option_set")
EXPRESSION_OPTIONS = (
    SET,
    Option("advantage", None, "cli.option_advantage"),
    Option("disadvantage", None, "cli.option_disadvantage"),
    Option("critical", None, "cli.option_critical"),
    Option("dialect", "NAME", "cli.option_dialect"),
    Option("game", "NAME", "games.option_game"),
)
SEED = Option("seed", "TEXT", "cli.option_seed")
SOURCE = Option("source", "system|random.org", "cli.option_source")
PLOT = Option("plot", "FILE", "cli.option_plot")


class Arguments:
    """What was typed behind a command."""

    def __init__(self, words: list[str], options: dict[str, list[str]], lang: str) -> None:
        self.words = words
        self.lang = lang
        self._options = options

    def every(self, name: str) -> list[str]:
        return self._options.get(name, [])

    def text(self, name: str) -> str | None:
        return self.every(name)[-1] if name in self._options else None

    def switch(self, name: str) -> bool:
        return name in self._options

    def whole(self, name: str, default: int) -> int:
        """A count as people type it: `1000000`, `1_000_000`, `1,000,000`, `1.000.000` or `1e6`."""
        text = self.text(name)
        if text is None:
            return default
        text = text.strip()
        if re.fullmatch(r"[+-]?([0-9]{1,30}|[1-9][0-9]{0,2}([.,_' ][0-9]{3}){1,9})", text):
            return int(re.sub(r"[.,_' ]", "", text))
        if power := re.fullmatch(r"([0-9]{1,30})[eE]\+?([0-9]{1,2})", text):
            return int(power[1] + "0" * int(power[2]))
        raise refusal("invalid", "options.whole", option=f"--{name}", value=text)

    def decimal(self, name: str, default: float) -> float:
        text = self.text(name)
        try:
            return default if text is None else float(text.replace(",", "."))
        except ValueError:
            raise refusal("invalid", "options.number", option=f"--{name}", value=text) from None

    def assignments(self, name: str) -> dict[str, str]:
        return dict(self.pairs(name))

    def pairs(self, name: str) -> list[tuple[str, str]]:
        found = []
        for assignment in self.every(name):
            key, equals, value = assignment.partition("=")
            if not equals or not key.strip():
                raise refusal("invalid", "cli.assignment", option=f"--{name}", value=assignment)
            found.append((key.strip(), value.strip()))
        return found

    def refuse_words(self, allowed: int = 0) -> None:
        if len(self.words) > allowed:
            raise refusal("invalid", "cli.extra_word", word=self.words[allowed])

    def expression(self) -> str:
        """All the words as one text, so that `roll 2d6 + 3` needs no quotes."""
        return expression_text(" ".join(self.words))

    def text_options(self) -> TextOptions:
        """Return what was given for EXPRESSION_OPTIONS."""
        advantages = self.switch("advantage"), self.switch("disadvantage")
        dialect = self.text("dialect")
        options = text_options(
            self.assignments("set"), *advantages, dialect and dialect.lower(), self.switch("critical")
        )
        game = self.text("game")
        return options if game is None else options._replace(game=find_preset(game.removeprefix("@")).name)


class Command(NamedTuple):
    """Each command's module has one of these as `COMMAND`."""

    run: Callable[[Arguments], None]
    words: str  # what the usage line shows behind the command's name
    options: tuple[Option, ...]  # --lang and --help need not be listed
    examples: tuple[str, ...]


def expression_text(word: str) -> str:
    """The word itself, or standard input for `-`."""
    if word != "-":
        return word
    # Read no more than it takes to see that the text is too long.
    data = read_input(4 * limits.PROGRAM_LENGTH + 8)
    try:
        return data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def read_arguments(typed: Sequence[str], options: Iterable[Option], lang: str) -> Arguments:
    known = {option.name: option for option in (*options, LANG)}
    words: list[str] = []
    given: dict[str, list[str]] = {}
    rest = iter(typed)
    for word in rest:
        if word == "--":
            words += rest
        elif re.match(r"--[^\W\d]", word):
            name, equals, value = word[2:].partition("=")
            if name not in known:
                raise refusal("invalid", "cli.unknown_option", option=f"--{name}", hint=_nearest(name, known))
            given.setdefault(name, []).append(_value(known[name], value if equals else None, rest))
        else:
            words.append(word)
    return Arguments(words, given, lang)


def peek(typed: Sequence[str], name: str) -> str | None:
    """An option's value, before the line is known to be right: errors need the language and the format too."""
    found = None
    for word, following in zip(typed, [*typed[1:], None], strict=False):
        if word == f"--{name}":
            found = following
        elif word.startswith(f"--{name}="):
            found = word.partition("=")[2]
    return found


def _value(option: Option, attached: str | None, rest: Iterable[str]) -> str:
    flag = f"--{option.name}"
    if option.value is None:
        if attached is not None:
            raise refusal("invalid", "cli.switch_with_value", option=flag)
        return ""
    value = next(iter(rest), None) if attached is None else attached
    if value is None or (attached is None and re.match(r"--[a-z]", value)):
        raise refusal("invalid", "cli.missing_value", option=flag, value=option.value)
    if "|" in option.value:
        return one_of(flag, value.lower(), tuple(option.value.split("|")))
    return value


def _nearest(name: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    return ", ".join(f"--{option}" for option in get_close_matches(name, known, 1) or known)
