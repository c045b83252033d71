"""The odds of a table that no text gives, in the form that the reports of odds read."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from dicewerk import limits
from dicewerk.core import tree
from dicewerk.core.intervals import ANYTHING, Bounds
from dicewerk.core.meaning import field_of
from dicewerk.errors import refusal
from dicewerk.exact.budget import Budget
from dicewerk.exact.derived.estimates import Estimates
from dicewerk.exact.moments import moments_of
from dicewerk.exact.odds import Odds
from dicewerk.exact.solve import Solution
from dicewerk.exact.table import Table
from dicewerk.exact.tails.extremes import Extremes
from dicewerk.exact.tails.survey import Survey
from dicewerk.language.catalog import Message
from dicewerk.syntax.expression import Expression
from dicewerk.syntax.recipes import Recipe
from dicewerk.values import Outcome, Record

NOWHERE = (0, 0)
_LONGEST_TITLE = 200
_MOST_LOST = Fraction(1, 10**6)  # any more could show in the digits of a printed percentage


class DerivedText(Expression):
    """The name of a derived table. Its tree is a stand-in."""

    def __init__(
        self, title: str, reading: Message, labels: Iterable[str] = (), like: Expression | None = None
    ) -> None:
        """The labels keep the German words that they have in the text `like`."""
        half = _LONGEST_TITLE // 2
        self.text = self.source = title if len(title) <= _LONGEST_TITLE else f"{title[:half]} … {title[-half:]}"
        self.notes = []
        self.tree = tree.Constant(NOWHERE, 0)
        self.preset = self.d20_keep = None
        self.parameters = {}
        self.labels = {label: place for place, label in enumerate(dict.fromkeys(labels))}
        self._german_labels = {label: like.label_text(label, "de") for label in self.labels} if like else {}
        self._reading = reading

    def reading(self, lang: str) -> str:
        return self._reading.text(lang)


class Beyond(NamedTuple):
    """What is proved about all rolls, including those that a cut table has lost."""

    bounds: Bounds = ANYTHING
    extremes: Extremes = Extremes()
    estimates: Estimates = Estimates()
    may_be_invalid: bool = False
    recipe: Recipe | None = None


NOTHING_KNOWN = Beyond()


class DerivedOdds(Odds):
    """A whole table gives its own figures. A cut one has only those that `beyond` proves."""

    def __init__(self, text: Expression, table: Table[Outcome], budget: Budget, beyond: Beyond = NOTHING_KNOWN) -> None:
        budget.check_size(len(table), table.total.bit_length())
        solution = Solution(table, text, budget)
        if solution.lost > _MOST_LOST:
            raise refusal("limit", "derived.too_rough", title=text.text)
        solution.extremes = Extremes()
        if not solution.has_labels:
            low, high = solution.numbers[0], solution.numbers[-1]
            if solution.is_cut:
                solution.moments = beyond.estimates.moments()
                solution.extremes = beyond.extremes._replace(
                    min=low if low == beyond.bounds.low else beyond.extremes.min,
                    max=high if high == beyond.bounds.high else beyond.extremes.max,
                )
            else:
                solution.extremes = Extremes(low, high)
                solution.moments = moments_of(solution.numbers, solution.weights, budget)
        super().__init__(text, budget, solution)
        self.beyond = beyond
        if isinstance(first := solution.values[0], Record):
            self.fields = {name: _field(text, table, name, budget) for name in first._fields}
            solution.fields = {name: odds.solution for name, odds in self.fields.items()}

    @cached_property
    def labels(self) -> list[str]:
        return [value for value in self.values if isinstance(value, str)]

    @property
    def notes(self) -> list[Message]:
        solution, (low, high, unbounded) = self.solution, self.extremes
        lacks_figures = self.mean is None or self.sd is None or (low, high).count(None) > len(unbounded)
        applying = {
            "odds.error_beyond_cut": solution.is_cut and self.beyond.may_be_invalid,
            "derived.unproved": solution.is_cut and not solution.has_labels and lacks_figures,
            "odds.no_fraction": not (solution.is_cut or solution.has_labels) and self.mean_fraction is None,
        }
        notes = [Message(key) for key, applies in applying.items() if applies]
        return [*notes, Message("derived.rough", bound=bound)] if (bound := self.wider_bound) else notes

    @property
    def wider_bound(self) -> str | None:
        error = self.solution.error_bound
        return f"1e{math.floor(math.log10(error)) + 1}" if error >= limits.ERROR_BOUND else None

    @property
    def combinations(self) -> int | None:
        return None

    @cached_property
    def _is_game(self) -> bool:
        """As in a game, the lost rolls can end anywhere."""
        return True

    @cached_property
    def _survey(self) -> Survey:
        """The survey of the stand-in, filled with what is known of the table."""
        survey = Survey(self.expression.tree)
        survey.bounds = self.beyond.bounds
        survey.kinds = frozenset((None, *self.expression.labels))
        survey.may_give_label = self.solution.has_labels
        survey.may_be_invalid = survey.may_fail = self.beyond.may_be_invalid
        return survey

    @cached_property
    def _lost_bounds(self) -> Bounds:
        return self.beyond.bounds


def _field(text: Expression, records: Table[Outcome], name: str, budget: Budget) -> Odds:
    own = text.with_tree(tree.Constant(NOWHERE, 0))
    own.field = name
    return DerivedOdds(own, records.map(lambda record: field_of(record, name, NOWHERE), budget), budget)


def with_lost_share(odds: Odds, budget: Budget) -> Odds:
    """Return odds that hold for a share of all rolls as those of a cut table, whose other rolls are lost."""
    if (known_share := odds.expression.known_share) == 1:
        return odds
    table = odds.solution.table
    weights = {value: weight * known_share.numerator for value, weight in table.weights.items()}
    cut = DerivedOdds(odds.expression, Table(weights, table.total * known_share.denominator), budget)
    cut.solution.decisions = odds.solution.decisions
    return cut
