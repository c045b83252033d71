"""One roll, its dice and its parts, as the library hands them out."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from dicewerk.core import tree
from dicewerk.library.json_attributes import attribute_in
from dicewerk.operations.guard import guarded
from dicewerk.report import roll as report
from dicewerk.report.roll_steps import Words
from dicewerk.report.values import Json
from dicewerk.rolling.dice import Die
from dicewerk.rolling.roller import Roll
from dicewerk.values import Number, Outcome, Value

if TYPE_CHECKING:
    from dicewerk.rolling.parts import Part

_KINDS = {
    tree.Constant: "number",
    tree.Label: "label",
    tree.Name: "name",
    tree.Dice: "dice",
    tree.Group: "group",
    tree.Tagged: "tag",
    tree.Unary: "unary",
    tree.Power: "power",
    tree.Compare: "comparison",
    tree.Logic: "logic",
    tree.If: "if",
    tree.Let: "let",
    tree.Given: "let",
    tree.Choice: "choice",
    tree.ChoiceOver: "choice",
    tree.MakeRecord: "record",
    tree.Field: "field",
}


class _DieTuple(NamedTuple):
    sides: int | None
    value: Value
    kept: bool
    marks: list[str]
    tag: str | None


class RolledDie(_DieTuple):
    """A die or a card. Programs may unpack its five fields, so the other keys of its JSON are attributes only."""

    _rolled: tuple[Die, Words, Roll]

    @property
    def shown(self) -> list[Value]:
        """The faces that it showed, before anything was added or changed."""
        return list(self._rolled[0].shown)

    @property
    def label(self) -> bool:
        """Whether its value is a label."""
        return isinstance(self.value, str)

    def __getattr__(self, name: str) -> Any:
        return attribute_in({} if name.startswith("_") else report.die_json(*self._rolled), name, "a die")

    def __reduce__(self) -> tuple[type[_DieTuple], tuple[object, ...]]:
        return _DieTuple, tuple(self)


def _rolled_die(die: Die, words: Words, roll: Roll) -> RolledDie:
    fields = die.faces.sides if die.faces else None, die.value, die.kept, list(die.marks), die.tag
    found = tuple.__new__(RolledDie, fields)  # in half the time of `RolledDie(…)`
    found._rolled = die, words, roll
    return found


class RollPart:
    """A part of the text as it was rolled. `start` and `end` are its place in the typed text."""

    def __init__(self, part: "Part", dice: list[RolledDie], words: Words) -> None:
        self._part, self._dice, self._words = part, dice, words
        node, expression = part.node, words.expression
        self.kind = _KINDS.get(type(node), "call")
        self.operators: list[str] = []
        if isinstance(node, tree.Arithmetic):
            self.kind = "sum" if node.is_sum else "product"
            self.operators = [symbol for symbol, _ in node.rest]
        elif isinstance(node, tree.Unary | tree.Compare | tree.Logic):
            self.operators = [node.operator]
        self.start, self.end = expression.typed_place(node.span)
        self.text = expression.text[self.start : self.end]
        self.value: Outcome | list[Value] = list(part.pool or ()) if part.value is None else part.value
        self.tag = node.tag if isinstance(node, tree.Tagged) else None

    @property
    def dice(self) -> list[RolledDie]:
        """The dice that were rolled for it, with those of its own parts."""
        return self._dice[self._part.start : self._part.stop]

    @cached_property
    def parts(self) -> list["RollPart"]:
        """Its own parts. A branch that was not taken is missing, and a loop has one for each turn."""
        return [RollPart(part, self._dice, self._words) for part in self._part.parts]

    def __repr__(self) -> str:
        return f"<{self.kind} {self.text!r}: {self.value!r}>"


class _RollTuple(NamedTuple):
    total: Outcome
    sum: Number | None
    modifier: Number | None
    highest: Number | None
    lowest: Number | None
    dice: list[RolledDie]
    names: dict[str, Outcome | list[Value]]


class SingleRoll(_RollTuple):
    """One roll. Programs may unpack its seven fields, so all else is an attribute only, worked out when it is read."""

    _roll: Roll
    _words: Words

    @property
    def name(self) -> str | None:
        """The name of this roll of a macro that has more than six."""
        return self._words.expression.name

    @property
    def tags(self) -> dict[str, Number]:
        """What each tag adds to the total."""
        return guarded(self._words.lang, report.tags_of, (self._roll, self._words.expression), {})

    @property
    def parts(self) -> list[RollPart]:
        """The roll as a tree: a list with the one part that is the whole text."""
        from dicewerk.rolling.parts import parts_of

        expression = self._words.expression
        parts = guarded(self._words.lang, parts_of, (expression.tree, self._roll, expression.labels), {})
        return [RollPart(parts[-1], self.dice, self._words)]

    @cached_property
    def _json(self) -> Json:
        return guarded(self._words.lang, report.roll_json, (self._roll, self._words), {})

    def __getattr__(self, name: str) -> Any:
        return attribute_in({} if name.startswith("_") else self._json, name, "a roll")

    def __reduce__(self) -> tuple[type[_RollTuple], tuple[object, ...]]:
        return _RollTuple, tuple(self)


def single_roll(rolled: Roll, words: Words) -> SingleRoll:
    dice = [_rolled_die(die, words, rolled) for die in rolled.dice]
    names = {name: list(pool or ()) if value is None else value for name, value, pool in rolled.names}
    found = SingleRoll(rolled.total, *report.sums_of(rolled, words.expression), dice, names)
    found._roll, found._words = rolled, words
    return found
