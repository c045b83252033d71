"""The story of a roll as lines in words, each with the dice that were rolled for it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, assert_never

from dicewerk.core import tree
from dicewerk.core.choices import Hand
from dicewerk.core.reading import quoted
from dicewerk.language.catalog import say
from dicewerk.language.numbers import format_exact
from dicewerk.report.game_words import field_name, game_of
from dicewerk.rolling.roller import Roll
from dicewerk.rolling.story import Branch, Called, Chosen, Event, Named, Noted, Round, Step, Tries, Turn
from dicewerk.syntax.expression import Expression
from dicewerk.values import Outcome, Record, Value

if TYPE_CHECKING:
    from dicewerk.games.telling import Telling

_MOST_ROUNDS = 12
_MOST_TURNS = 30
_KEPT_AT_START, _KEPT_AT_END = 6, 3
_LISTED_DICE = 12
_LISTED_KINDS = 50

_KINDS = {
    Named: "name",
    Called: "name",
    Noted: "field",
    Branch: "branch",
    Turn: "turn",
    Round: "round",
    Chosen: "choice",
    Tries: "tries",
}


class Line(NamedTuple):
    kind: str
    text: str
    dice: list[int]  # places in the roll's dice
    level: int  # 1 within a round


class _Gap(NamedTuple):
    kind: str
    hidden: int


class _Part(NamedTuple):
    event: Event | _Gap | None
    dice: list[int]
    in_round: bool


def lines_of(roll: Roll, expression: Expression, lang: str, *, every_turn: bool = False) -> list[Line]:
    """Tell a roll. Each die is in exactly one line, and the middle of a long row of rounds or turns is one gap."""
    parts = _shortened(list(_parts(roll)), Round, _MOST_ROUNDS)
    if not every_turn:
        parts = _shortened(parts, Turn, _MOST_TURNS)
    parts = _shortened(parts, Chosen, _MOST_ROUNDS)
    words, lines = Words(expression, lang), []
    for (event, dice, in_round), following in pairwise([*parts, _Part(None, [], in_round=False)]):
        if event is None:
            lines.append(Line("dice", "", dice, int(in_round)))
        elif isinstance(event, _Gap):
            lines.append(Line("gap", say(f"roll.more_{event.kind}", lang, count=event.hidden), dice, 0))
        elif isinstance(event, Round):
            goes_on = following.in_round and not (isinstance(following.event, Round) and following.event.number == 1)
            key = "roll.round" if dice or goes_on or event.number == 1 else "roll.end"
            call = words.call(event.rule, event.arguments)
            lines.append(Line("round", say(key, lang, number=event.number, call=call), dice, 0))
        else:
            shown = [roll.dice[place].value for place in dice if roll.dice[place].kept]
            lines.append(Line(_KINDS[type(event)], words.event(event, shown), dice, int(in_round)))
    return lines


def _parts(roll: Roll) -> Iterator[_Part]:
    """Give each die to the innermost step that it was rolled in, and put the steps in the order of telling."""
    owned: list[tuple[Step, list[int]]] = []
    free: list[int] = []
    seen = 0
    for step in roll.steps:
        free += range(seen, step.stop)
        seen, first = step.stop, bisect_left(free, step.start)
        if first < len(free) or not _needs_dice(step):
            owned.append((step, free[first:]))
        del free[first:]
    owned.sort(key=lambda pair: pair[0].place)
    loose = [(place, False) for place in (*free, *range(seen, len(roll.dice)))]
    # A round or a choice is told before the steps within it, so it keeps only the dice that came before those.
    for (step, dice), (following, _) in pairwise(owned):
        if isinstance(step.event, Round | Chosen):
            later = bisect_left(dice, following.start)
            loose += [(place, step.in_round) for place in dice[later:]]
            del dice[later:]
    loose.sort(reverse=True)
    for step, dice in owned:
        yield from _loose_before(step.start, loose)
        yield _Part(step.event, dice, step.in_round)
    yield from _loose_before(len(roll.dice), loose)


def _loose_before(end: int, loose: list[tuple[int, bool]]) -> Iterator[_Part]:
    dice, in_round = [], False
    while loose and loose[-1][0] < end:
        place, in_round = loose.pop()
        dice.append(place)
    if dice:
        yield _Part(None, dice, in_round)


def _needs_dice(step: Step) -> bool:
    return isinstance(step.event, Called | Noted)


def _shortened(parts: list[_Part], kind: type[Round | Turn | Chosen], most: int) -> list[_Part]:
    if len(parts) <= most:
        return parts
    rows: list[list[int]] = []
    latest = 0
    for position, (event, _, _) in enumerate(parts):
        if isinstance(event, kind):
            # Choices form a row if they follow each other, and rounds and turns as long as their numbers rise.
            number = position if isinstance(event, Chosen) else event.number
            if not rows or number <= latest or (kind is Chosen and number > latest + 1):
                rows.append([])
            rows[-1].append(position)
            latest = number
    for row in reversed(rows):
        if len(row) > most:
            # A turn is told after the steps within it, and a round before them.
            first, stop = row[_KEPT_AT_START], row[-_KEPT_AT_END]
            if kind is Turn:
                first, stop = row[_KEPT_AT_START - 1] + 1, row[-_KEPT_AT_END - 1] + 1
            gap = _Gap(_KINDS[kind], len(row) - _KEPT_AT_START - _KEPT_AT_END)
            parts[first:stop] = [_Part(gap, sorted(die for part in parts[first:stop] for die in part.dice), True)]
    return parts


class Words:
    """Words the values and events of rolls of one text."""

    _told: "tuple[Roll, Telling] | None" = None  # the latest, since each die of a roll may ask for it

    def __init__(self, expression: Expression, lang: str) -> None:
        self.expression = expression
        self.lang = lang

    def telling(self, roll: Roll) -> "Telling | None":
        """Tell a roll as its game does, if the text is one."""
        if self._told is None or self._told[0] is not roll:
            if not (game := game_of(self.expression)):
                return None
            from dicewerk.games.telling import Telling

            self._told = roll, Telling(game, roll, self.expression.labels, self.lang)
        return self._told[1]

    def value(self, value: Outcome) -> str:
        if isinstance(value, Record):
            return ", ".join(f"{name} {text}" for name, text in self.fields(value))
        if isinstance(value, str):
            return self.expression.label_text(value, self.lang) or "–"
        return format_exact(value, self.lang)

    def fields(self, value: Outcome) -> list[list[str]]:
        if not isinstance(value, Record):
            return []
        return [[field_name(name, self.expression, self.lang), self.value(value[name])] for name in value._fields]

    def call(self, rule: tree.Rule, arguments: list[Named]) -> str:
        return f"{rule.name}({', '.join(f'{named.name} = {self._held(named)}' for named in arguments)})"

    def option(self, chosen: Chosen) -> str:
        choice, taken, option = chosen
        if isinstance(choice, tree.Choice):
            written = choice.options[taken]
            if written.span == choice.span:  # a preset within a text has no places of its own
                return say("reading.option", self.lang, number=taken + 1)
            return quoted(written, self.expression.source)
        assert option is not None
        return f"{choice.name} = {self._pool(option.dice) if isinstance(option, Hand) else self.value(option)}"

    def event(self, event: Named | Noted | Branch | Turn | Called | Chosen | Tries, shown: list[Value]) -> str:
        """Word an event. `shown` has the kept dice that stand beside it, which need no second list."""
        match event:
            case Named():
                return self._named(event, shown)
            case Noted(name, value):
                return f"{name} = {self.value(value)}"
            case Called(rule, arguments, result):
                return self._named(result._replace(name=self.call(rule, arguments)), shown)
            case Branch(span, holds):
                condition = " ".join(self.expression.source[slice(*span)].split())
                return say("roll.yes" if holds else "roll.no", self.lang, condition=condition)
            case Turn(number, value, is_try):
                key = "roll.turn" if not is_try else "roll.try_yes" if value else "roll.try_no"
                return say(key, self.lang, number=number, value=self.value(value))
            case Chosen():
                return say("roll.choice", self.lang, option=self.option(event))
            case Tries(condition, tries):
                return say("roll.tries", self.lang, condition=quoted(condition, self.expression.source), count=tries)
            case _:
                assert_never(event)

    def _named(self, named: Named, shown: list[Value]) -> str:
        name, value, dice = named
        is_shown = bool(dice) and Counter(dice) == Counter(shown)
        if value is None:
            return name if is_shown else f"{name} = {self._held(named)}"
        if isinstance(value, Record):
            return f"{name} = ({self.value(value)})"
        if dice and len(dice) > 1 and not is_shown and len(set(dice)) <= _LISTED_KINDS:
            return f"{name} = {self.value(value)} {self._pool(dice)}"
        return f"{name} = {self.value(value)}"

    def _held(self, named: Named) -> str:
        if named.value is None or (named.dice is not None and len(named.dice) != 1):
            return self._pool(named.dice or ())
        return f"({self.value(named.value)})" if isinstance(named.value, Record) else self.value(named.value)

    def _pool(self, dice: Sequence[Value]) -> str:
        if len(dice) <= _LISTED_DICE:
            return f"({', '.join(map(self.value, dice)) or say('roll.no_dice', self.lang)})"
        kinds = list(Counter(dice).items())
        listed = [f"{count} × {self.value(die)}" if count > 1 else self.value(die) for die, count in kinds]
        return f"({', '.join(listed[:_LISTED_DICE] + ['…'] * (len(kinds) > _LISTED_DICE))})"
