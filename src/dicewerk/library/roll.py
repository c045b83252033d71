"""`roll` and `Roller`."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from dicewerk.library.guard import public
from dicewerk.library.roll_details import RolledDie, RollPart, SingleRoll, single_roll
from dicewerk.library.text_result import TextResult
from dicewerk.operations import roll as operation
from dicewerk.randomness.sources import open_stream
from dicewerk.report import roll as report
from dicewerk.report.layout import PLAIN, printable
from dicewerk.report.roll_line import as_lines
from dicewerk.report.roll_steps import Words
from dicewerk.report.values import Json, describe_all
from dicewerk.rolling.roller import Roll
from dicewerk.stats.roll_figures import common_die, outlook_of
from dicewerk.syntax.expression import Expression
from dicewerk.syntax.text_options import text_options
from dicewerk.values import Number, Outcome, Value


class RollResult(TextResult):
    """One roll, or with `times` several in `rolls`. The figures about the text are worked out when they are read.

    With several rolls, what belongs to a single one raises `AttributeError`. `str()` gives the command line's text.

    >>> dicewerk.roll("4d6kh3 + 2", seed="abc")
    <roll of '4d6kh3 + 2': 17>
    """

    __slots__ = ("_lang", "_rolls")

    def __init__(self, rolls: report.Rolls, lang: str) -> None:
        self._rolls = rolls
        self._lang = lang

    @property
    def total(self) -> Outcome:
        """The result of the roll, which is a number, a label or a record.

        >>> dicewerk.roll("4d6kh3 + 2", seed="abc").total
        17
        """
        return self._only("total").total

    @property
    def dice(self) -> list[RolledDie]:
        """Every die and drawn card in the order rolled, with the keys of its JSON as attributes.

        >>> [die.value for die in dicewerk.roll("4d6kh3 + 2", seed="abc").dice if die.kept]
        [6, 5, 4]
        """
        return self._single(self._only("dice")).dice

    @property
    def names(self) -> dict[str, Outcome | list[Value]]:
        """The value that each name of a `let` had. A pool of labels, which has no total, is the list of its dice.

        >>> dicewerk.roll("let r = d6; r * r", seed="abc").names
        {'r': 6}
        """
        return self._single(self._only("names")).names

    @property
    def tags(self) -> dict[str, Number]:
        """What each tag adds to the total. A tag with no share of its own, as in `d6[a] * d6[b]`, is left out.

        >>> dicewerk.roll("2d6[fire] + 3[fire] - 1[cold]", seed="abc").tags
        {'fire': 14, 'cold': -1}
        """
        return report.tags_of(self._only("tags"), self._rolls.expression)

    @property
    def parts(self) -> list[RollPart]:
        """The roll as a tree: a list with the one part that is the whole text.

        A part has its `kind`, `start`, `end`, `text`, `value`, `operators`, `tag`, `dice` and `parts`.

        >>> dicewerk.roll("2d6 + 3", seed="abc").parts[0].parts
        [<dice '2d6': 11>, <number '3': 3>]
        """
        return self._single(self._only("parts")).parts

    @property
    def branches(self) -> list[Any]:
        """Each `condition` of an `if` that was tested, and whether it `holds`.

        >>> dicewerk.roll("if d6 > 3 then 1 else 0", seed="abc").branches[0].holds
        True
        """
        return list(self._single(self._only("branches")).branches)

    @property
    def sum(self) -> Number | None:
        """The sum of the kept dice, or None if the text is more than dice and an added number.

        >>> dicewerk.roll("4d6kh3 + 2", seed="abc").sum
        15
        """
        return self._single(self._only("sum")).sum

    @property
    def modifier(self) -> Number | None:
        """The number that is added to the dice, or None if the text is more than that.

        >>> dicewerk.roll("4d6kh3 + 2", seed="abc").modifier
        2
        """
        return self._single(self._only("modifier")).modifier

    @property
    def highest(self) -> Number | None:
        """The highest kept die, or None if there is none.

        >>> dicewerk.roll("4d6kh3 + 2", seed="abc").highest
        6
        """
        return self._single(self._only("highest")).highest

    @property
    def lowest(self) -> Number | None:
        """The lowest kept die, or None if there is none.

        >>> dicewerk.roll("4d6kh3 + 2", seed="abc").lowest
        4
        """
        return self._single(self._only("lowest")).lowest

    @property
    def rolls(self) -> list[SingleRoll]:
        """Each roll, with its `total`, `dice`, `parts` and the other keys of its JSON as attributes.

        >>> [each.total for each in dicewerk.roll("d6", times=3, seed="abc").rolls]
        [6, 5, 4]
        """
        if self._rolls.parts:
            return [each for result in self.results for each in result.rolls]
        return [self._single(each) for each in self._rolls.rolls]

    @property
    def results(self) -> list["RollResult"]:
        """One result for each roll of a macro that has more than six. Any other text has only this one.

        >>> len(dicewerk.roll("[[d6]] " * 7, dialect="roll20").results)
        7
        """
        return [RollResult(part, self._lang) for part in self._rolls.parts] or [self]

    @property
    def game(self) -> Json | None:
        """The game of a preset, or None. Each of its `rolls` has a `verdict` and `groups` of dice in that game's words.

        >>> dicewerk.roll("@dsa5", seed="a").game["name"]
        'dsa5'
        """
        return report.game_json(self._expression, self._lang)

    @property
    def reading(self) -> str:
        """The text in words, to see that it was understood as it was meant.

        >>> "highest 3" in dicewerk.roll("4d6kh3").reading
        True
        """
        return str(self._about["reading"])

    @property
    def translation(self) -> str | None:
        """Another tool's text in our notation, with a line for each of several results. It is None for a text of ours.

        >>> dicewerk.roll("/r 4d6d1", dialect="roll20").translation
        '4d6dl1'
        """
        return self._expression.translation and str(self._about["translation"])

    @property
    def _about(self) -> Json:
        return describe_all([part.expression for part in self._rolls.parts or [self._rolls]], self._lang)

    @property
    def expression(self) -> str:
        """The text as it was given.

        >>> dicewerk.roll("2d6").expression
        '2d6'
        """
        return self._rolls.expression.text

    @property
    def name(self) -> str | None:
        """The name of one of the `results` of a macro that has more than six rolls, and else None.

        >>> dicewerk.roll("2d6").name is None
        True
        """
        return None if self._rolls.parts else self._rolls.expression.name

    @property
    def seed(self) -> str | None:
        """The seed as the text that repeats the roll, or None if there was none.

        >>> dicewerk.roll("d6", seed=7).seed
        '7'
        """
        return self._rolls.origin.seed

    @property
    def source(self) -> str:
        """Where the randomness really came from: `system`, `random.org` or `seed`.

        >>> dicewerk.roll("d6", seed=7).source
        'seed'
        """
        return self._rolls.origin.source

    @property
    def generator(self) -> str:
        """The generator that gave the dice: `system`, `sfc32` or `mulberry32`.

        >>> dicewerk.roll("d6", seed=7).generator
        'sfc32'
        """
        return self._rolls.origin.generator

    @property
    def min(self) -> Number | None:
        """The least result that the text can give, or None if there is none or it is too costly to find.

        >>> dicewerk.roll("2d6").min
        2
        """
        return None if self._rolls.parts else outlook_of(self._rolls.expression).min

    @property
    def max(self) -> Number | None:
        """The greatest result that the text can give, or None if there is none or it is too costly to find.

        >>> dicewerk.roll("2d6").max
        12
        """
        return None if self._rolls.parts else outlook_of(self._rolls.expression).max

    @property
    def unbounded(self) -> list[str]:
        """The ends that have no limit, out of `min` and `max`.

        >>> dicewerk.roll("d6!").unbounded
        ['max']
        """
        return [] if self._rolls.parts else list(outlook_of(self._rolls.expression).unbounded)

    @property
    def mean(self) -> Fraction | None:
        """The mean of the text, or None if there is none or it is too costly to find.

        >>> dicewerk.roll("3d6").mean
        Fraction(21, 2)
        """
        return None if self._rolls.parts else outlook_of(self._rolls.expression).mean

    @property
    def die_mean(self) -> Fraction | None:
        """The mean of one die, or None unless all dice of the text are of one kind.

        >>> dicewerk.roll("3d6").die_mean
        Fraction(7, 2)
        """
        faces = common_die(self._rolls.expression)
        return faces.mean if faces and not self._rolls.parts else None

    @property
    def _expression(self) -> Expression:
        return self._rolls.expression

    def _only(self, attribute: str) -> Roll:
        if len(self._rolls.rolls) > 1:
            raise AttributeError(f"there are several rolls: take .{attribute} from each of .rolls")
        return self._rolls.rolls[0]

    def _single(self, rolled: Roll) -> SingleRoll:
        return single_roll(rolled, Words(self._rolls.expression, self._lang))

    def to_line(self) -> str:
        """Return a line of plain text for each roll, with every die. Dropped dice stand between tildes.

        >>> dicewerk.roll("2d6kh1 + 2", seed="abc").to_line()
        '2d6kh1 (6, ~5~) + 2 = 8'
        """
        return as_lines(self._rolls, self._lang, markdown=False)

    def to_markdown(self) -> str:
        """Return a line of Markdown for each roll. Users' text is escaped, and mentions nobody.

        >>> dicewerk.roll("2d6kh1 + 2", seed="abc").to_markdown()
        '2d6kh1 (6, ~~5~~) + 2 = **8**'
        """
        return as_lines(self._rolls, self._lang, markdown=True)

    def to_dict(self) -> Json:
        """Return the JSON that the command line and the server give.

        >>> dicewerk.roll("4d6kh3 + 2", seed="abc").to_dict()["seed"]
        'abc'
        """
        return report.as_json(self._rolls, self._lang)

    def __str__(self) -> str:
        return report.as_text(self._rolls, self._lang, PLAIN)

    def __repr__(self) -> str:
        totals = ", ".join(str(each.total) for each in self._rolls.rolls[:20])
        return f"<roll of {self.expression!r}: {printable(totals)}>"

    def _repr_html_(self) -> str:
        from html import escape

        return f"<pre>{escape(report.as_text(self._rolls, self._lang, PLAIN._replace(max_rows=40)))}</pre>"


class Roller:
    """One stream of randomness: each call goes on where the last one ended.

    `seed`, `generator` and `source` work as in `dicewerk.roll`.

    >>> roller = dicewerk.Roller(seed="abc")
    >>> roller.roll("d6").total, roller.roll("d6").total
    (6, 5)
    """

    @public
    def __init__(self, *, seed: str | int | None = None, generator: str = "sfc32", source: str | None = None) -> None:
        self._origin, self._generator = open_stream(seed, source, generator)

    @public
    def roll(
        self,
        expression: str,
        *,
        times: int = 1,
        parameters: Mapping[str, object] | None = None,
        advantage: bool = False,
        disadvantage: bool = False,
        critical: bool = False,
        dialect: str | None = None,
        lang: str = "en",
    ) -> RollResult:
        """Roll `expression` with the next dice of this stream.

        `times`, `parameters`, `advantage`, `disadvantage`, `critical`, `dialect` and `lang` work as in `dicewerk.roll`.

        >>> dicewerk.Roller(seed="abc").roll("2d6").total
        11
        """
        options = text_options(parameters, advantage, disadvantage, dialect, critical)
        return RollResult(operation.roll(expression, options, times, lambda: (self._origin, self._generator)), lang)


@public
def roll(
    expression: str,
    *,
    times: int = 1,
    seed: str | int | None = None,
    generator: str = "sfc32",
    source: str | None = None,
    parameters: Mapping[str, object] | None = None,
    advantage: bool = False,
    disadvantage: bool = False,
    critical: bool = False,
    dialect: str | None = None,
    lang: str = "en",
) -> RollResult:
    """Roll `expression`, which is dice notation or a preset such as `@pbta`, as many `times` as asked.

    The same `seed`, a text or a number, always gives the same dice. Its `generator` is `sfc32`, or `mulberry32` to
    repeat simple web rollers. Without a seed, the dice come from the `source`: `system`, the system's cryptographic
    generator, or `random.org`.

    `parameters` gives numbers to the names in the text. `advantage` rolls the text's one d20 twice and keeps the
    higher, and `disadvantage` keeps the lower. `critical` doubles the dice that add to the result. `lang` is the
    language of all words, `en` or `de`. Bad input raises `DiceError`.

    `dialect` reads the text as `roll20`, `foundry` or `avrae` does, or as `dicewerk` alone. Without it, a text that is
    not ours is read as another tool's if its meaning is beyond doubt. `parameters` then gives values to its queries and
    attributes, and these may hold dice.

    >>> dicewerk.roll("2d6 + bonus", parameters={"bonus": 3}, seed="abc").total
    14
    """
    options = text_options(parameters, advantage, disadvantage, dialect, critical)
    return RollResult(operation.roll(expression, options, times, lambda: open_stream(seed, source, generator)), lang)
