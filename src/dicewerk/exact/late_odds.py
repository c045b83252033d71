"""Odds whose mean is known before their table, as for the number of rounds that a fight takes."""

from contextlib import suppress
from fractions import Fraction
from threading import Lock

from dicewerk.exact.advice import fitting_advice
from dicewerk.exact.budget import Budget
from dicewerk.exact.odds import Odds
from dicewerk.exact.rules.exploring import UnboundedError
from dicewerk.exact.rules.flow import CostlyTableError
from dicewerk.exact.rules.game import Game
from dicewerk.exact.rules.states import fraction
from dicewerk.exact.solve import Solution, first_game, is_game, on_the_side, solve
from dicewerk.syntax.expression import Expression


class LateOdds(Odds):
    """Every step of the game has been evaluated, so only a limit can still keep the table from being made."""

    def __init__(self, expression: Expression, game: Game, mean: Fraction) -> None:
        self.expression = expression
        self.fields = {}
        self._table_budget = budget = game.budget
        # Reading what is left counts the time so far. Solving shortens a budget for a while, so this one is apart.
        self._budget = Budget(budget.seconds, spent=budget.seconds - budget.seconds_left)
        self._game: Game | None = game
        self._mean = mean
        self._solution: Solution | None = None
        self._lock = Lock()

    @property
    def solution(self) -> Solution:  # type: ignore[override]
        with self._lock:
            if self._solution is None:
                game, self._game = self._game, None  # one that was interrupted is not used again
                with self._table_budget.resumed():
                    self._solution = solve(self.expression, self._table_budget, game)
            return self._solution

    @property
    def mean(self) -> Fraction:
        return self._mean

    @property
    def mean_fraction(self) -> Fraction:
        return self._mean

    def __reduce__(self) -> tuple[object, ...]:
        """A copy or a pickle holds the table."""
        return Odds, (self.expression, self._budget, self.solution)


def odds_with_late_table(expression: Expression, budget: Budget) -> Odds:
    """Return the odds of an expression. A costly table waits until it is read, if the mean is exact without it."""
    if not is_game(expression.tree):
        return Odds(expression, budget)
    with expression, fitting_advice(expression.tree):
        game = first_game(expression, budget)
        mean = _mean_before_table(game) if game and not game.layout.has_choices else None
    if game is None or mean is None:
        return Odds(expression, budget, solve(expression, budget, game))
    return LateOdds(expression, game, mean)


def _mean_before_table(game: Game) -> Fraction | None:
    game.table_may_wait = True
    try:
        game.outcomes()  # which the game keeps
    except CostlyTableError:
        pass
    else:
        return None
    finally:
        game.table_may_wait = False
    mean = None
    with on_the_side(game.budget, game.budget.seconds_left / 3), suppress(UnboundedError):
        mean = game.means.of(game.start)
    return None if mean is None or mean.error else fraction(mean.value)
