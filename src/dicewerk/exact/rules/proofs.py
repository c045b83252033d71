"""The mean, variance and ends of a game whose table is cut. They come from its states, and never from that table."""

import math
from fractions import Fraction

from dicewerk.core.intervals import End
from dicewerk.exact.fast_numbers import fmpq, height_bits
from dicewerk.exact.moments import Moments
from dicewerk.exact.rules.beyond_cut import largest_result, lost_moments
from dicewerk.exact.rules.exploring import UnboundedError
from dicewerk.exact.rules.game import Game
from dicewerk.exact.rules.graph import parts_of
from dicewerk.exact.rules.linear import Rows
from dicewerk.exact.rules.means import ZERO, Estimate, solved
from dicewerk.exact.rules.states import Form, State, Step, fraction, ratio
from dicewerk.exact.tails.cut_moments import proven_moments
from dicewerk.exact.tails.extremes import Extremes
from dicewerk.exact.tails.growth import Growth, log2
from dicewerk.values import Number, magnitude, simplest

_SHARE = fmpq(1, 10**10)  # of a figure that its error may have
_GRAIN_BITS = 120

Ends = dict[State, End]


class Proofs:
    """What can be proved about a game whose results are numbers."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._steps: dict[State, Step] = {}
        self._parts: list[list[State]] = []
        try:
            self._mean = game.means.of(game.start)
        except UnboundedError:
            self._mean = None
        if self._mean:
            waiting = [game.start]
            while waiting:
                if (state := waiting.pop()) not in self._steps:
                    self._steps[state] = game.means.step(state)
                    waiting += self._steps[state].targets()
            self._parts = parts_of({state: step.targets() for state, step in self._steps.items()})

    def moments(self, of_table: Moments, lost: Fraction) -> Moments:
        """Return the proven moments. Those of the cut table count only if the results have a bound."""
        mean = self._mean
        if mean is None:
            largest = largest_result(self._game.start.node)
            return Moments() if largest is None else proven_moments(of_table, lost, Growth(log2(max(1, largest))))[0]
        variance = self._variance()
        proven = fraction(variance.value) if variance.error <= variance.value * _SHARE else None
        if not mean.error:
            return Moments(fraction(mean.value), proven, is_exact=True, has_exact_variance=not variance.error)
        if mean.error > _SHARE / 10 * max(abs(mean.value), min(variance.value, fmpq(1))):
            return Moments(None, proven)
        digits = math.floor(-log2(fraction(mean.error)) * math.log10(2) - 0.5)
        return Moments(round(fraction(mean.value), digits), proven)

    def extremes(self) -> Extremes | None:
        if not self._steps or any(step.lost for step in self._steps.values()):
            return None
        ends: dict[int, Ends] = {1: {}, -1: {}}  # the greatest result, and the greatest of its negative
        for part in self._parts:
            for sign in ends:
                self._find_greatest(part, sign, ends)
        found = {"min": -ends[-1][self._game.start], "max": ends[1][self._game.start]}
        low, high = (None if isinstance(end, float) else simplest(end) for end in found.values())
        return Extremes(low, high, tuple(name for name, end in found.items() if isinstance(end, float)))

    def _variance(self) -> Estimate:
        """Each step adds the variance of the means that it leads to."""
        found: dict[State, Estimate] = {}
        for part in self._parts:
            rows: Rows = {state: {} for state in part}
            own = {state: self._spread(state, rows, found) for state in part}
            if any(rows.values()):
                own = solved(rows, own, self._game)
            found |= own
        return found[self._game.start]

    def _spread(self, state: State, rows: Rows, found: dict[State, Estimate]) -> Estimate:
        self._game.budget.check()
        step, mean = self._steps[state], self._mean_of(state)
        value = error = ZERO
        for weight, form in [*((weight, Form(end, ())) for end, weight in step.numbers()), *step.forms()]:
            apart, doubt = ratio(form.added) - mean.value, mean.error
            for times, target in form.terms:
                factor, other = ratio(times), self._mean_of(target)
                apart, doubt = apart + factor * other.value, doubt + abs(factor) * other.error
                if target in rows:
                    rows[state][target] = rows[state].get(target, ZERO) + fmpq(weight, step.total)
                else:
                    value += found[target].value * factor**2 * weight
                    error += found[target].error * factor**2 * weight
            apart, doubt = _rounded(apart, doubt)
            value += apart**2 * weight
            if doubt:
                error += (2 * abs(apart) + doubt) * doubt * weight
        error /= step.total
        if step.lost:
            lost = lost_moments(state, step, self._game)
            assert lost  # or the mean would be open
            error += 2 * lost[1] + 2 * (abs(mean.value) + mean.error) ** 2 * fmpq(step.lost, step.total)
        return _rounded(value / step.total, error)

    def _mean_of(self, state: State) -> Estimate:
        mean = self._game.means.found[state]
        assert mean
        return mean

    def _find_greatest(self, part: list[State], sign: int, ends: dict[int, Ends]) -> None:
        """Find the longest way out of a part. If going round gains anything, there is no greatest result."""
        inside, greatest = set(part), ends[sign]
        moves: list[tuple[State, End, State]] = []
        for state in part:
            step = self._steps[state]
            results: list[End] = [sign * end for end, _ in step.numbers()]
            for _, form in step.forms():
                outside = [(times, target) for times, target in form.terms if times and target not in inside]
                gain = _total([sign * form.added, *(_scaled(ends, sign * times, to) for times, to in outside)])
                staying = [target for _, target in form.terms if target in inside]
                moves += [(state, gain, target) for target in staying]
                results += [] if staying else [gain]
            greatest[state] = max(results, default=-math.inf)
        gains = [gain for _, gain, _ in moves]
        for _ in range(0 if gains and min(gains) >= 0 and max(gains) > 0 else len(part) + 1):
            self._game.budget.check(steps=len(moves) * 5)
            has_changed = False
            for state, gain, target in reversed(moves):
                if greatest[target] != -math.inf and (result := _total([gain, greatest[target]])) > greatest[state]:
                    greatest[state], has_changed = result, True
            if not has_changed:
                return
        greatest |= dict.fromkeys(part, math.inf)


def _scaled(ends: dict[int, Ends], times: Number, state: State) -> End:
    end = ends[1 if times > 0 else -1][state]
    return end if isinstance(end, float) else magnitude(times) * end


def _total(numbers: list[End]) -> End:
    return math.inf if math.inf in numbers else sum(numbers)


def _rounded(value: fmpq, error: fmpq) -> Estimate:
    """Shorten long fractions, which a variance does not need, and widen the error by as much."""
    if height_bits(value) > 2 * _GRAIN_BITS:
        grain = _grain_of(value)
        value, error = math.floor(value / grain) * grain, error + grain
    if height_bits(error) > 2 * _GRAIN_BITS:
        error = math.ceil(error / _grain_of(error)) * _grain_of(error)
    return Estimate(value, error)


def _grain_of(number: fmpq) -> fmpq:
    return fmpq(2) ** (number.numerator.bit_length() - number.denominator.bit_length() - _GRAIN_BITS)
