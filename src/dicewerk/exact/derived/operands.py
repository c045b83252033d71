"""What is known of any odds, for those that are derived from them."""

import math

from dicewerk.core import tree
from dicewerk.core.intervals import Bounds
from dicewerk.exact.derived.estimates import estimates_of
from dicewerk.exact.derived.odds import Beyond, DerivedOdds
from dicewerk.exact.odds import Odds
from dicewerk.exact.tails.survey import Survey
from dicewerk.syntax.expression import Expression
from dicewerk.syntax.recipes import Listed, Recipe, Written


def beyond_of(odds: Odds) -> Beyond:
    """Return what is proved about all rolls."""
    solution = odds.solution
    if solution.is_cut and isinstance(odds, DerivedOdds):
        return odds.beyond._replace(extremes=odds.extremes)
    if solution.is_cut:
        survey = Survey(odds.expression.tree)
        bounds, may_be_invalid = survey.bounds, survey.may_be_invalid or survey.may_give_label
    else:
        bounds, may_be_invalid = Bounds(-math.inf, math.inf, all(type(n) is int for n in solution.numbers)), False
    low, high, _ = odds.extremes
    bounds = Bounds(bounds.low if low is None else low, bounds.high if high is None else high, bounds.whole)
    estimates = estimates_of(solution.moments, is_cut=solution.is_cut)
    return Beyond(bounds, odds.extremes, estimates, may_be_invalid, recipe_of(odds))


def recipe_of(odds: Odds) -> Recipe | None:
    """Return how to roll these odds inside another text, or None if only a cut table is left of them."""
    solution, text = odds.solution, odds.expression
    if not solution.is_cut:
        return Listed(solution.values, solution.weights)
    if isinstance(odds, DerivedOdds):
        return odds.beyond.recipe
    # Inside another text, a choice would be made for the sake of that text's result. And the source of a
    # translation, a critical hit or a record's field is not the text of its odds.
    has_choices = tree.has_choices(text.tree)
    if has_choices or text.critical or text.field or type(text) is not Expression:
        return None
    numbers = {name: value for name, value in text.parameters.items() if not isinstance(value, str)}
    return Written(text.source, numbers, text.d20_keep)
