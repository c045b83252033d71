"""The mean of each state under best play, and with it the option to take in each choice."""

from collections.abc import Sequence
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from dicewerk.core import tree
from dicewerk.errors import DiceError, refusal
from dicewerk.exact.fast_numbers import fmpq
from dicewerk.exact.rules.beyond_cut import lost_moments
from dicewerk.exact.rules.exploring import UnboundedError
from dicewerk.exact.rules.graph import parts_of
from dicewerk.exact.rules.linear import Circle, Rows
from dicewerk.exact.rules.states import State, Step, move_to, ratio
from dicewerk.exact.rules.ways import Way, Ways
from dicewerk.values import Number

if TYPE_CHECKING:
    from dicewerk.exact.rules.game import Game

ZERO = fmpq(0)


class Estimate(NamedTuple):
    """A figure that lies within `error` of the true one."""

    value: fmpq
    error: fmpq = ZERO


class Means:
    """Solves the states below a choice part by part, from the last to the first."""

    def __init__(self, game: "Game") -> None:
        self._game = game
        self.found: dict[State, Estimate | None] = {}  # None where the mean is open, or there is none
        self.endless: set[State] = set()
        self.taken: Way = {}
        self._options: dict[State, list[State]] = {}

    def chosen(self, choice: State) -> State:
        """Return the state that best play leads to. If no option ends, that is the first."""
        judged = self.judged(choice)
        return self.options(choice)[self.taken.get(judged, 0)]

    def judged(self, choice: State) -> State:
        """Make a choice, and return the state under which that is noted: a pool is judged by its sum."""
        judged = self._game.walker.state(choice.node, choice.names, "number", choice.over)
        try:
            self.of(judged)
        except UnboundedError:
            raise refusal("limit", "rules.choice_unbounded", choice.node.span) from None
        return judged

    def of(self, start: State) -> Estimate | None:
        if start not in self.found:
            graph = self._game.explore(start, self._following, self.found)
            for part in parts_of(graph):
                state = part[0]
                self._game.budget.check()
                if state in self.found:  # a table that was needed on the way had a choice of its own
                    continue
                if len(part) == 1 and state.over is None and self._solve_plain(state):
                    continue
                if len(part) > 1 or state in graph[state]:
                    self._solve_circle({state: graph[state] for state in reversed(part)})
                elif state.over is not None:
                    self._solve_choice(state)
                elif state in self.endless or not self.endless.isdisjoint(graph[state]):
                    self._never_ends([state])
                else:
                    self.found[state] = self._outside(state, self._game.step(state), {})
        return self.found[start]

    def options(self, choice: State) -> list[State]:
        if choice not in self._options:
            self._options[choice] = self._game.walker.options(choice)
            self._game.hold(len(self._options[choice]) // 4)
        return self._options[choice]

    def step(self, state: State, way: Way | None = None) -> Step:
        """Return the step of any state that has been solved, or that `way` covers."""
        if state.over is None:
            return self._game.step(state)
        if state.wanted == "pool":
            return move_to(self.chosen(state))
        return move_to(self._options[state][(way or self.taken)[state]])

    def _following(self, state: State) -> Sequence[State]:
        if state.over is not None:
            return self.options(state)
        try:
            return self._game.step(state).targets()
        except DiceError as error:
            if error.code != "endless":
                raise
            self.endless.add(state)
            return []

    def _never_ends(self, states: list[State]) -> None:
        self.endless.update(states)
        self.found |= dict.fromkeys(states)

    def _outside(self, state: State, step: Step, inside: Rows) -> Estimate | None:
        """Return what a step adds to the mean, but for the states `inside`. Their chances go into the state's row."""
        if len(numbers := step.numbers()) < len(step.ends):
            return None
        own = sum([weight * end for end, weight in numbers]) + sum(map(mul, step.weights, step.added))
        terms: list[tuple[Number, State]] = list(zip(step.weights, step.states, strict=True))
        for weight, form in step.sums:
            own += weight * form.added
            terms += [(weight * times, target) for times, target in form.terms]
        value, error = ratio(own), ZERO
        for times, target in terms:
            if target in inside:
                inside[state][target] = inside[state].get(target, ZERO) + ratio(times) / step.total
                continue
            if (mean := self.found[target]) is None:
                return None
            value += mean.value * times if isinstance(times, int) else mean.value * ratio(times)
            if mean.error:
                error += mean.error * abs(ratio(times))
        if not step.lost:
            return Estimate(value / step.total, error / step.total if error else ZERO)
        lost = lost_moments(state, step, self._game)
        return lost and Estimate(value / step.total, error / step.total + lost[0])

    def _solve_plain(self, state: State) -> bool:
        """Solve the commonest kind of state, if this is one: it only moves, to itself or to exact means."""
        if state in self.endless:
            return False
        step = self._game.step(state)
        if step.sums or step.lost or len(numbers := step.numbers()) < len(step.ends):
            return False
        own, further, leaving = sum([weight * end for end, weight in numbers]), ZERO, step.total
        for weight, added, target in step.moves():
            own += weight * added
            if target is state:
                leaving -= weight
            elif (mean := self.found[target]) is None or mean.error:
                return False
            else:
                further += mean.value * weight
        if leaving:
            self.found[state] = Estimate((further + ratio(own)) / leaving)
        return bool(leaving)

    def _solve_choice(self, choice: State) -> None:
        options = self._options[choice]
        usable = [place for place, option in enumerate(options) if option not in self.endless]
        if not usable:
            self._never_ends([choice])
            return
        self.taken[choice] = self._best(choice, usable, is_final=True)[0]
        self.found[choice] = self.found[options[self.taken[choice]]]

    def _best(self, choice: State, usable: list[int], *, is_final: bool = False) -> list[int]:
        """Return the options with the best mean. In the end, these must be told from all others with certainty."""
        if len(usable) == 1:
            return usable
        options = self._options[choice]
        means = {place: mean for place in usable if (mean := self.found[options[place]]) is not None}
        if len(means) < len(usable):
            raise refusal("limit", "rules.choice_open", choice.node.span)
        top = (max if _aim(choice) == "best" else min)([mean.value for mean in means.values()])
        best = [place for place, mean in means.items() if mean.value == top]
        error = means[best[0]].error
        for place, mean in means.items() if is_final else ():
            is_other = options[place] is not options[best[0]]
            if is_other and (error or mean.error) and abs(mean.value - top) <= error + mean.error:
                raise refusal("limit", "rules.choice_close", choice.node.span)
        return best

    def _solve_circle(self, following: dict[State, Sequence[State]]) -> None:
        steps = {state: self._game.step(state) for state in following if state.over is None}
        if any(_is_tangled(step, following) for step in steps.values()):
            for choice in following.keys() - steps.keys():
                raise refusal("limit", "rules.choice_in_tangle", choice.node.span)
            self.found |= dict.fromkeys(following)
            return
        # A form that calls nothing in the circle leaves it. One that does stays, whatever else it calls.
        ending = {state for state, step in steps.items() if step.ends or step.lost or _leaves(step, following)}
        if ending and len(steps) == len(following) and all(map(self.endless.isdisjoint, (steps, *following.values()))):
            self._evaluate({}, list(following))  # with no choice, chance is sure to find the way out
            return
        inner = following | {
            state: [target for target in following[state] if target in following or target in self.endless]
            for state in steps
        }
        ways = Ways(inner, ending, self.endless)
        self._never_ends(list(following.keys() - set(ways.states)))
        way = ways.mended({state: usable[0] for state, usable in ways.options.items()}, ways.options)
        assert way is not None
        way = self._improved(way, ways)
        best = {state: self._best(state, usable, is_final=True) for state, usable in ways.options.items()}
        self.taken |= ways.mended({state: places[0] for state, places in best.items()}, best) or way

    def _improved(self, way: Way, ways: Ways) -> Way:
        """Change choices for the better until none can be. `least` answers in full before `best` moves again."""
        tried: set[tuple[int, ...]] = set()
        while True:
            tried.add(tuple(way.values()))
            self._evaluate(way, ways.states)
            better = {
                state: best[0] for state in way if way[state] not in (best := self._best(state, ways.options[state]))
            }
            if not better:
                return way
            aim = "least" if any(_aim(state) == "least" for state in better) else "best"
            changes = {state: place for state, place in better.items() if _aim(state) == aim}
            # If the change gains by going round for ever, only the other side can put an end to it.
            answers = {state: usable for state, usable in ways.options.items() if _aim(state) != aim}
            mended = ways.mended(way | changes, answers)
            if mended is None or tuple(mended.values()) in tried:
                for state in ways.states:
                    del self.found[state]
                raise refusal("endless", "rules.none_best", next(iter(changes)).node.span)
            way = mended

    def _evaluate(self, way: Way, states: list[State]) -> None:
        rows: Rows = {state: {} for state in states}
        own = {state: mean for state in states if (mean := self._outside(state, self.step(state, way), rows))}
        if len(own) < len(states):
            self.found |= dict.fromkeys(states)
        else:
            self.found |= solved(rows, own, self._game)


def solved(rows: Rows, own: dict[State, Estimate], game: "Game") -> dict[State, Estimate]:
    """Solve a circle for a figure, and for its error, which spreads in the same way."""
    circle = Circle(rows, game.budget)
    values = circle.solve({state: figure.value for state, figure in own.items()})
    errors = {state: figure.error for state, figure in own.items() if figure.error}
    errors = circle.solve(errors) if errors else {}
    return {state: Estimate(values[state], errors.get(state, ZERO)) for state in own}


def _aim(choice: State) -> tree.Aim:
    assert isinstance(choice.node, tree.Choice | tree.ChoiceOver)
    return choice.node.aim


def _is_tangled(step: Step, circle: dict[State, Sequence[State]]) -> bool:
    """Tell whether more happens to a call within the circle than that numbers are added to it."""
    return any([times for times, target in form.terms if target in circle] not in ([], [1]) for _, form in step.sums)


def _leaves(step: Step, circle: dict[State, Sequence[State]]) -> bool:
    leaves_by_sum = any(all(target not in circle for _, target in form.terms) for _, form in step.sums)
    return leaves_by_sum or not all(map(circle.__contains__, step.states))
