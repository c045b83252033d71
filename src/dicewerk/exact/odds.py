"""Questions to the exact odds of one expression."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from dicewerk.core.intervals import ANYTHING, Bounds
from dicewerk.errors import refusal
from dicewerk.exact.algebra.arithmetic import lower_and_equal
from dicewerk.exact.budget import Budget
from dicewerk.exact.parts import asks_yes_or_no, field_of, outcome_order, result_labels
from dicewerk.exact.roots import square_root
from dicewerk.exact.solve import Solution, combinations, is_game, solve
from dicewerk.exact.table import Table
from dicewerk.exact.tails.extremes import STEPS, Extremes, find_extremes
from dicewerk.exact.tails.growth import growth_of
from dicewerk.exact.tails.lost_rolls import lost_bounds
from dicewerk.exact.tails.rigged import Search
from dicewerk.exact.tails.survey import Survey
from dicewerk.exact.within import DEVIATIONS, places_within
from dicewerk.language.catalog import Message
from dicewerk.syntax.expression import Expression
from dicewerk.values import Between, Goal, Number, Outcome, Record, Value

QUESTIONS = ("exactly", "at_least", "at_most")  # about one value
_SECONDS_PER_STEP = 2e-6  # of the search for ends, by estimate and not by the clock
_LEAST_STEPS = 1_000  # enough for the ends of an ordinary text


class Chance(NamedTuple):
    weight: int
    total: int
    approximate: bool = False  # it comes from a cut table

    @property
    def fraction(self) -> Fraction:
        return Fraction(self.weight, self.total)

    def __float__(self) -> float:
        return self.weight / self.total


class Comparison(NamedTuple):
    higher: Chance
    equal: Chance
    lower: Chance


class Pair(NamedTuple):
    first: int  # the places of two results
    second: int
    chances: Comparison


class Odds:
    def __init__(self, expression: Expression, budget: Budget, solution: Solution | None = None) -> None:
        self.expression = expression
        self.solution = solution or solve(expression, budget)
        self._budget = budget
        # For a record, the odds of each field. They are empty for any other result.
        self.fields: dict[str, Odds] = {
            name: Odds(field_of(expression, name), budget, own) for name, own in self.solution.fields.items()
        }

    @property
    def max_seconds(self) -> float:
        """The time that these odds were allowed, which also holds for each step that derives others from them."""
        return self._budget.seconds

    @property
    def wider_bound(self) -> str | None:
        """A power of ten above the error, where that exceeds the usual bound. Only derived odds can have one."""
        return None

    def need_one_value(self, message: str) -> None:
        """Refuse a record, with the message that says what needs a single value."""
        if self.fields:
            with self.expression:
                raise refusal("invalid", message, fields=", ".join(self.fields), first=next(iter(self.fields)))

    @cached_property
    def values(self) -> list[Value]:
        """The numbers and labels of the table, in its order. A table of records has none."""
        solution = self.solution
        return [*solution.numbers, *(v for v in solution.values[len(solution.numbers) :] if isinstance(v, str))]

    @cached_property
    def records(self) -> dict[Record, int]:
        """The records of the table with their weights, in its order."""
        rows = zip(self.solution.values, self.solution.weights, strict=True) if self.fields else ()
        # The engine's own records do not equal plain tuples, as those that users get must.
        return {Record(record._fields, record): weight for record, weight in rows if isinstance(record, Record)}

    @cached_property
    def labels(self) -> list[str]:
        """The labels that the text may give as its result."""
        return result_labels(self.expression)

    @property
    def given(self) -> Chance | None:
        """The chance of the condition that ends the text's own chain."""
        given = self.solution.given
        return None if given is None else Chance(given.numerator, given.denominator, self.solution.is_cut)

    @cached_property
    def extremes(self) -> Extremes:
        if self.solution.extremes is not None:
            return self.solution.extremes
        # The points of a sweep share one allowance.
        steps = max(_LEAST_STEPS, min(STEPS, int(self._budget.seconds_for_ends / _SECONDS_PER_STEP)))
        search, numbers = Search(self.expression.tree, steps), self.solution.numbers
        found = find_extremes(self._survey, numbers[:1] + numbers[-1:], search)
        self._budget.seconds_for_ends -= (steps - max(0, search.steps_left)) * _SECONDS_PER_STEP
        return found

    @property
    def mean(self) -> Fraction | None:
        """The mean, to nine digits or more. None with labels, and where it is not proved."""
        return self.solution.moments.mean

    @property
    def mean_fraction(self) -> Fraction | None:
        """The mean, if it is exact."""
        return self.mean if self.solution.moments.is_exact else None

    @property
    def variance_fraction(self) -> Fraction | None:
        moments = self.solution.moments
        return moments.variance if moments.has_exact_variance else None

    @property
    def sd(self) -> float | None:
        variance = self.solution.moments.variance
        return None if variance is None else square_root(variance)

    @cached_property
    def within(self) -> dict[int, Chance]:
        """The chance of a total at most 1, 2 and 3 standard deviations from the mean, each where it is proved."""
        solution = self.solution
        found = {count: places_within(solution.numbers, solution.moments, count) for count in DEVIATIONS}
        return {
            count: self.between(solution.numbers[places[0]], solution.numbers[places[-1]])
            for count, places in found.items()
            if places
        }

    @cached_property
    def is_yes_or_no(self) -> bool:
        """Whether the text is a question, whose results 1 and 0 stand for yes and no."""
        return self._gives_only_0_or_1 and asks_yes_or_no(self.expression)

    @property
    def _gives_only_0_or_1(self) -> bool:
        return self.solution.values in ([0], [1], [0, 1])

    @property
    def notes(self) -> list[Message]:
        """Why figures are left out, and what may lie beyond the cut."""
        solution = self.solution
        is_open = solution.is_cut and not solution.moments.is_exact
        notes = [Message("odds.error_beyond_cut")] if is_open and self._survey.may_be_invalid else []
        notes += solution.notes
        if solution.has_labels:
            return notes
        if solution.is_cut and self._survey.may_give_label:
            return [*notes, Message("odds.label_beyond_cut")]
        low, high, unbounded = self.extremes
        lacks_moments = solution.is_cut and (self.mean is None or self.sd is None)
        may_be_infinite = lacks_moments and growth_of(self._survey, solution.given) is None
        missing = {
            "odds.no_moments": lacks_moments and not may_be_infinite,
            "odds.no_mean" if self.mean is None else "odds.no_sd": may_be_infinite,
            "odds.no_fraction": not solution.is_cut and self.mean_fraction is None,
            "odds.no_end": (low, high).count(None) > len(unbounded),
            "odds.no_quantile": any(self.quantile(Fraction(share, 20)) is None for share in (1, 10, 19)),
        }
        return notes + [Message(key) for key, applies in missing.items() if applies]

    @property
    def combinations(self) -> int | None:
        count = None if self.solution.is_cut else combinations(self.expression.tree)
        return count if count == self.solution.total else None

    def quantile(self, share: Fraction) -> Number | None:
        """The least value whose chance of at most reaches `share`. None where the lost chance could change it."""
        solution = self.solution
        if solution.has_labels or (solution.is_cut and self._survey.may_give_label):
            return None
        if share in (0, 1):
            return self.extremes.max if share else self.extremes.min
        needed, lost = math.ceil(share * solution.total), solution.total - solution.mass
        # The earliest place takes all lost chance to lie below it, and the latest takes it to lie above.
        earliest, latest = (bisect_left(solution.before, weight) - 1 for weight in (needed - lost, needed))
        if earliest == latest:
            return solution.numbers[latest]
        if earliest >= 0 and self._lost_bounds.high <= solution.numbers[earliest]:
            return solution.numbers[earliest]
        if latest < len(solution.numbers) and self._lost_bounds.low >= solution.numbers[latest]:
            return solution.numbers[latest]
        return None

    def place(self, value: Outcome) -> int:
        """Where the value stands in the table, or would."""
        expression = self.expression
        if isinstance(value, str) and value not in expression.labels:
            return len(self.solution.values)
        wanted = outcome_order(value, expression)
        return bisect_left(self.solution.values, wanted, key=lambda outcome: outcome_order(outcome, expression))

    def exactly(self, value: Outcome) -> Chance:
        if not isinstance(value, str | Record) and not self._bounds[0] <= value <= self._bounds[1]:
            return Chance(0, 1)
        return self._chance(self.solution.table.weights.get(value, 0))

    def at_least(self, value: Value) -> Chance:
        """For a number, only numbers count. For a label, so do the labels written after it."""
        solution = self.solution
        if isinstance(value, str):
            if solution.is_cut and all(self._order(kind) >= self._order(value) for kind in self._survey.kinds):
                return Chance(1, 1)
            return self._chance(solution.mass - solution.before[self.place(value)])
        if value > self._bounds[1] or (value <= self._bounds[0] and not self._survey.may_give_label):
            return Chance(int(value <= self._bounds[0]), 1)
        return self._chance(
            solution.before[len(solution.numbers)] - solution.before[bisect_left(solution.numbers, value)]
        )

    def at_most(self, value: Value) -> Chance:
        solution = self.solution
        if isinstance(value, str):
            if solution.is_cut and all(self._order(kind) <= self._order(value) for kind in self._survey.kinds):
                return Chance(1, 1)
            return self._chance(solution.before[self.place(value)] + solution.table.weights.get(value, 0))
        if value < self._bounds[0] or (value >= self._bounds[1] and not self._survey.may_give_label):
            return Chance(int(value >= self._bounds[1]), 1)
        return self._chance(solution.before[bisect_right(solution.numbers, value)])

    def between(self, low: Number, high: Number) -> Chance:
        """The chance of a number from `low` to `high`, with both ends."""
        solution, bounds = self.solution, self._bounds
        if max(low, bounds.low) > min(high, bounds.high):
            return Chance(0, 1)
        if low <= bounds.low and bounds.high <= high and not self._survey.may_give_label:
            return Chance(1, 1)
        start, stop = bisect_left(solution.numbers, low), bisect_right(solution.numbers, high)
        return self._chance(solution.before[stop] - solution.before[start])

    def chances_of(self, target: Goal) -> dict[str, Chance]:
        """Answer each question about a target: `between` for a range, and else the three `QUESTIONS`."""
        if isinstance(target, Between):
            return {"between": self.between(*target)}
        return {question: getattr(self, question)(target) for question in QUESTIONS}

    def can_give(self, value: Outcome) -> bool:
        """False only where that is sure. A cut table says nothing about what lies beyond its ends."""
        solution = self.solution
        if value in solution.table.weights or not solution.is_cut:
            return value in solution.table.weights
        if isinstance(value, Record):
            return all(odds.can_give(value[name]) for name, odds in self.fields.items())
        if isinstance(value, str) or not solution.numbers:
            return value in self.expression.labels
        is_beyond = not solution.numbers[0] < value < solution.numbers[-1]
        low, high, is_whole = self._bounds
        may_be_lost = is_beyond or (self._is_game and not (is_whole and value % 1))
        return may_be_lost and low <= value <= high

    @cached_property
    def _is_game(self) -> bool:
        """The rare games that a cut leaves out can end anywhere, so a gap in their table proves nothing."""
        return is_game(self.expression.tree)

    @cached_property
    def _survey(self) -> Survey:
        return self.solution.survey or Survey(self.expression.tree)

    @cached_property
    def _bounds(self) -> Bounds:
        """What a cut table cannot tell, the tree may."""
        return self._survey.bounds if self.solution.is_cut else ANYTHING

    @cached_property
    def _lost_bounds(self) -> Bounds:
        return lost_bounds(self._survey)

    def _order(self, label: str | None) -> int:
        """The place of a label among those written. None stands for the numbers, which come first."""
        return -1 if label is None else self.expression.labels.get(label, -1)

    def _chance(self, weight: int) -> Chance:
        return Chance(weight, self.solution.total, self.solution.is_cut)


def compare_odds(first: Odds, second: Odds, budget: Budget) -> Comparison | None:
    """How an independent roll of the first stands to one of the second. None with labels or with no outcomes."""
    ours, theirs = first.solution, second.solution
    if ours.has_labels or theirs.has_labels or not (ours.mass and theirs.mass):
        return None
    left, right = (Table(dict(zip(each.numbers, each.weights, strict=True)), each.total) for each in (ours, theirs))
    lower, equal = lower_and_equal(left, right, budget)
    weights = ours.mass * theirs.mass - lower - equal, equal, lower
    return Comparison(*(Chance(weight, ours.total * theirs.total, ours.is_cut or theirs.is_cut) for weight in weights))


class Tabulation(NamedTuple):
    """The odds of one or more expressions, each at every point of a sweep if there is one."""

    results: list[Odds]
    target: Goal | None = None
    swept: tuple[str, ...] = ()  # the first name changes slowest, and only the expression slower still
    comparison: Comparison | None = None
    field_comparisons: Mapping[str, Comparison] = {}  # of two records, for each field of numbers that both have
    pairs: Mapping[str, Sequence[Pair]] = {}  # of three or more results under "", and of each field under its name
    no_pairs: Message | None = None  # why they are left out

    @property
    def has_records(self) -> bool:
        return any(odds.fields for odds in self.results)

    @property
    def has_outputs(self) -> bool:
        """Whether any result comes from an AnyDice program. Such results may be many, so each has its own table."""
        return any(odds.expression.dialect == "anydice" for odds in self.results)

    def by_field(self) -> "dict[str, Tabulation]":
        """Return the odds of each field side by side. Results that are no records stand under the name ""."""
        groups: dict[str, list[Odds]] = {}
        for odds in self.results:
            for name, own in (odds.fields or {"": odds}).items():
                groups.setdefault(name, []).append(own)
        return {
            name: Tabulation(
                results,
                self.target if any(self.target in odds.expression.labels for odds in results) else None,
                self.swept,
                self.field_comparisons.get(name),
            )
            for name, results in groups.items()
        }
