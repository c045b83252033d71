"""From what a user typed to a checked tree. This is the way into the notation."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache
from types import TracebackType
from typing import NamedTuple

from dicewerk import limits
from dicewerk.core.bounds import constant_of, faces_of
from dicewerk.core.faces import Match
from dicewerk.core.meaning import check_ends, within_limit
from dicewerk.core.reading import reading_of
from dicewerk.core.tree import Dice, Explode, Node, Reroll, walk
from dicewerk.errors import DiceError, Span, refusal
from dicewerk.language.catalog import Message
from dicewerk.lazy_pattern import lazy_pattern
from dicewerk.option_checks import exact_number, shown
from dicewerk.syntax.chains import check_condition
from dicewerk.syntax.critical import double_dice
from dicewerk.syntax.diagnostics.doubts import error_for, nearest, rewritten
from dicewerk.syntax.diagnostics.foreign_words import with_our_keywords
from dicewerk.syntax.diagnostics.notes import notes_on
from dicewerk.syntax.diagnostics.typed_numbers import readings_of_value
from dicewerk.syntax.parser import Parser
from dicewerk.syntax.presets import Preset, all_presets, unknown_parameter
from dicewerk.syntax.rollable import Rollable
from dicewerk.syntax.scanner import name_form, plain_text
from dicewerk.syntax.text_options import NO_OPTIONS, OURS, TextOptions
from dicewerk.values import Number, Value, sort_key

_PRESET = lazy_pattern(r"[ \n]*@([\w-]*)[ \n]*")
_NAME_AS_COUNT = lazy_pattern(r"(\w+?)([dwDW][0-9]+\w*)")


class Expression:
    """A text with its parameters filled in. As a context, it tells errors which text their places are in."""

    dialect = OURS
    critical = False  # whether its dice are doubled
    game: str | None = None  # the name of the preset that this edited text still belongs to
    distinction = ""  # in a comparison, the settings that its name must show
    field: str | None = None  # where it stands for one field of its text's record
    known_share: Number = 1  # the chance of the rolls that the tree stands for; less where a parameter's table is cut
    # Only another tool's text has these.
    translation: str | None = None
    caption = ""  # chat text or a comment
    name: str | None = None  # of one among several results of a text
    shares_dice = False  # with the other results

    def __init__(self, text: str, preset: Preset | None, tree: Node, parser: Parser) -> None:
        self.text = text
        self.preset = preset
        self.source = preset.expression if preset else text  # what the tree's spans count in
        self.tree = tree
        self._parser_notes = [*{note.text("en"): note for note in parser.notes}.values()] if parser.notes else []
        read: dict[str, Value] = {}
        for name, value in parser.parameters.items():
            if name in parser.free_names or name in parser.preset_defaults:
                read[name] = value
            else:
                self._parser_notes.append(Message("notes.unused", name=name))
        self.parameters: Mapping[str, Value] = read
        self.d20_keep: str | None = parser.d20_keep  # "kh" with advantage, "kl" with disadvantage
        # Every label with its place in the order written.
        self.labels: dict[str, int] = {}
        for label in parser.findings.labels:
            self.labels.setdefault(label, len(self.labels))
        self._german_labels = preset.german_labels if preset else parser.german_labels

    @property
    def settings(self) -> str:
        """What it takes besides the text to repeat a run, in every language the same."""
        mode = {"kh": ["advantage"], "kl": ["disadvantage"]}.get(self.d20_keep or "", [])
        mode += ["critical"] * self.critical
        values = [f"{name}={value}" for name, value in self.parameters.items()]
        dialect = [f"dialect={self.dialect}"] * (self.dialect != OURS)
        return " ".join([*(f'"{value}"' if " " in value else value for value in values), *mode, *dialect])

    @property
    def line(self) -> tuple[str, str | None, str]:
        """What the points of one line of a sweep have in common."""
        return self.text, self.name, self.distinction

    @cached_property
    def notes(self) -> list[Message]:
        if self.preset:
            return self.preset.notes_on({n: v for n, v in self.parameters.items() if not isinstance(v, str)})
        return notes_on(self.tree, self.source) + self._parser_notes

    def with_tree(self, tree: Node) -> "Expression":
        """Return the same text with another tree in its place, such as one of its dice."""
        other = copy(self)
        other.tree = tree
        return other

    def with_notes(self, notes: Sequence[Message]) -> "Expression":
        """Return a copy with these notes in front, since the original is shared by all who read this text."""
        other = copy(self)
        other.notes = [*notes, *self.notes]
        return other

    def order(self, value: Value) -> tuple[int, Number]:
        """The sort key of an outcome: numbers first, then labels as written."""
        return sort_key(value, self.labels)

    def reading(self, lang: str) -> str:
        return reading_of(self.tree, self.source, lang, self.label_text)

    def label_text(self, label: str, lang: str) -> str:
        if lang != "de":
            return label
        game = all_presets().get(self.game) if self.game else None
        return self._german_labels.get(label) or (game.german_labels.get(label, label) if game else label)

    def typed_place(self, span: Span) -> Span:
        """Return the part of the typed text that a span of the tree stands for."""
        return (0, len(self.text)) if self.preset else span

    def rolls_apart(self) -> Sequence["Expression"]:
        """Return each roll by itself if this is the record of a macro's rolls, and else nothing."""
        return ()

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if isinstance(error, DiceError) and error.expression is None:
            error.expression = self.text
            if error.start is not None and error.end is not None:
                error.start, error.end = self.typed_place((error.start, error.end))
            if self.translation:
                error.suggestions = []  # they are in our notation, and the tool would read them otherwise


class Outline(NamedTuple):
    """What a text asks for, known before its parameters have values."""

    parameters: dict[str, Number | None]  # with a preset's defaults
    takes_advantage: bool


def prepare(text: object, options: TextOptions = NO_OPTIONS) -> Expression:
    """Read a text with its options, or raise the `DiceError` that says what is wrong with it."""
    if not isinstance(text, str):
        raise refusal("invalid", "options.text", value=type(text).__name__)
    if options.parameters and any(isinstance(value, Rollable) for value in options.parameters.values()):
        from dicewerk.syntax.rolled_parameters import prepare_rolled

        return prepare_rolled(text, options)
    given = tuple([(name_form(name), number_from(name, value)) for name, value in options.parameters.items()])
    try:
        expression = _prepared(text, given, options.d20_keep, options.critical, options.game)
    except DiceError as error:
        error.expression = text
        raise
    for name, value in options.parameters.items():
        if (readings := readings_of_value(name, value)) and name_form(name) in expression.parameters:
            expression = expression.with_notes([readings.note])
    return expression


def outline(text: str) -> Outline:
    """A text that cannot be read asks for what was seen up to its error."""
    parser, preset = Parser("", {}), None
    try:
        preset = preset_in(text)
        parser = Parser(preset.expression if preset else text, {})
        parser.parse()
    except DiceError:
        pass
    asked: dict[str, Number | None] = dict.fromkeys(parser.free_names)
    if preset and preset.parameters:
        asked = {name: about.default for name, about in preset.parameters.items()}
    for name, defaults in parser.preset_defaults.items():
        if len(defaults) == 1:  # where two presets differ, one field would change the meaning of the text
            asked.setdefault(name, *defaults)
    return Outline(asked, parser.findings.plain_d20s == 1)


def number_from(name: str, value: object) -> Number:
    """A parameter or a target, from Python or as typed: `7`, `-2`, `7/2`, `1.5` or `1,5`."""
    if isinstance(value, str) and len(value) <= 2 * limits.VALUE_DIGITS + 2:
        typed = plain_text(value).strip()
        if re.fullmatch(r"[+-]?[0-9]{1,600}", typed):
            return int(typed)
        try:
            number = constant_of(_parsed(re.sub(r"(?<=[0-9]),(?=[0-9]+$)", ".", typed, count=1), {}, None)[1])
        except DiceError:
            number = None
        if number is not None:
            return number
    elif (exact := exact_number(value)) is not None:
        return within_limit(exact, None)
    raise refusal("invalid", "options.number", option=name, value=shown(value))


@lru_cache(maxsize=256)
def _prepared(
    text: str, given: tuple[tuple[str, Number], ...], d20_keep: str | None, critical: bool, game: str | None
) -> Expression:
    if game and game not in all_presets():
        raise refusal("unknown_name", "doubts.preset", name=game, hint="")
    preset = preset_in(text)
    values = dict(given)
    if preset:
        for name in values.keys() - preset.parameters.keys():
            raise unknown_parameter(preset, name)
        values = {name: about.default for name, about in preset.parameters.items()} | values
    source = preset.expression if preset else text
    try:
        parser, tree = _parsed(source, values, d20_keep, suggest=not preset)
    except DiceError as error:
        if preset:
            error.start, error.end = 0, len(text)
        raise
    if d20_keep and parser.findings.plain_d20s != 1:
        raise refusal("invalid", "options.advantage", count=parser.findings.plain_d20s)
    if critical and preset:
        raise refusal("ambiguous", "critical.preset", (0, len(text)))
    if critical:
        double_dice(tree, source)
    expression = Expression(text, preset, tree, parser)
    expression.critical, expression.game = critical, game
    return expression


def preset_in(text: str) -> Preset | None:
    if len(text) > limits.TEXT_LENGTH:
        raise refusal("limit", "syntax.too_long", (limits.TEXT_LENGTH, len(text)), limit=limits.TEXT_LENGTH)
    found = _PRESET.fullmatch(plain) if "@" in (plain := plain_text(text)) else None
    return all_presets().get(found[1].replace("_", "-")) if found else None


def _parsed(
    text: str, values: Mapping[str, Number], d20_keep: str | None, *, suggest: bool = False
) -> tuple[Parser, Node]:
    def is_sound(suggestion: str) -> bool:
        if not suggest:
            return False
        try:
            _parsed(suggestion, values, None)
        except DiceError as error:
            return error.cause.key == "doubts.name"
        return True

    parser = Parser(text, values, d20_keep)
    try:
        return parser, checked_tree(parser, is_sound)
    except DiceError as error:
        foreign = with_our_keywords(text) if suggest and error.code in ("syntax", "unknown_name") else None
        if foreign and error.cause.key != "doubts.name" and is_sound(foreign.suggestions[0]):
            raise foreign from None
        raise


def checked_tree(parser: Parser, is_sound: Callable[[str], bool]) -> Node:
    try:
        tree = parser.parse()
    except DiceError as error:
        error.suggestions = list(filter(is_sound, error.suggestions))
        raise
    except RecursionError:
        raise refusal("limit", "meaning.too_deep", parser.scanner.token_span(), limit=limits.NESTING) from None
    if parser.scanner.doubts:
        raise error_for(parser.scanner.doubts, parser.scanner.typed, is_sound)
    for name in parser.free_names:
        if name not in parser.parameters:
            raise _unknown_name(parser, name)
    for given in parser.findings.givens:
        check_condition(given)
    for node in walk(tree):
        if type(node) is Dice:
            for modifier in node.modifiers:
                if isinstance(modifier, (Explode, Reroll)):
                    _refuse_endless(node, modifier)
    return tree


def _unknown_name(parser: Parser, name: str) -> DiceError:
    places = parser.free_names[name]
    for rule in parser.findings.rules:
        if rule.name == name:
            cause = Message("doubts.rule_as_value", name=name, head=f"{name}({', '.join(rule.parameter_names)})")
            called = rewritten(parser.scanner.typed, [(end, end, "()") for _, end in places])
            return DiceError("unknown_name", cause, places[0], [] if rule.parameters else [called])
    close = nearest(name, [known for known in (*parser.bound_names, *parser.parameters) if known != name])
    if not close and (count := _NAME_AS_COUNT.fullmatch(name)):
        close = f"({count[1]}){count[2]}"
    cause = Message("doubts.name", name=name, hint=Message("doubts.nearest", name=close) if close else "")
    suggestions = [rewritten(parser.scanner.typed, [(*place, close) for place in places])] if close else []
    return DiceError("unknown_name", cause, places[0], suggestions)


def _refuse_endless(dice: Dice, modifier: Explode | Reroll) -> None:
    """Dice whose sides or conditions are rolled are checked once those are known."""
    if faces := faces_of(dice):
        numbers = [(symbol, constant_of(amount) if amount else faces.highest) for symbol, amount in modifier.conditions]
        known = tuple([(symbol, number) for symbol, number in numbers if number is not None])
        check_ends(modifier.kind, Match(known), faces, dice.span)
