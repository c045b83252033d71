"""The tables of rules, choices and `tries`. Each state is evaluated once, and no depth of calls uses up the stack."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from typing import TypeGuard

from dicewerk.core.tree import Node
from dicewerk.errors import DiceError, refusal
from dicewerk.exact.algebra import arithmetic
from dicewerk.exact.algebra.sums import add_all
from dicewerk.exact.budget import Budget
from dicewerk.exact.evaluate import Evaluation
from dicewerk.exact.pools.unrolled import Fixed
from dicewerk.exact.results import Settled, is_number
from dicewerk.exact.rules.endless import endless_error
from dicewerk.exact.rules.exploring import Horizon, explore
from dicewerk.exact.rules.flow import Flow
from dicewerk.exact.rules.layout import Family, Layout
from dicewerk.exact.rules.means import Means
from dicewerk.exact.rules.states import Form, State, Step, Symbol, Symbolic, Wanted, move_to, step_of
from dicewerk.exact.rules.unfolding import Unfolding
from dicewerk.exact.rules.walker import Walker
from dicewerk.exact.table import Table, Uncertain, as_table, bare, branch, mix
from dicewerk.language.catalog import Message
from dicewerk.values import Number, Outcome, simplest

_MOST_NESTED = 6  # tables that are worked out within each other on Python's stack
# Memory is counted in moves of about 100 bytes.
_STATE_SIZE = 13
_MOST_SIZE = 3_300_000


def _has_no_pool(result: Uncertain[Settled]) -> TypeGuard[Uncertain[Outcome]]:
    return type(next(iter(result.weights), 0) if type(result) is Table else result) is not Fixed


class _PostponedError(Exception):
    """The stack is deep enough. The last of the open tables is worked out first, and then those before it again."""


class _CircularError(Exception):
    """The table of this state depends on itself, or on ever new ones."""

    def __init__(self, state: State) -> None:
        self.state = state


class Game:
    """One text, with explosions and circles followed until about 2^-depth of the chance is left."""

    def __init__(self, root: Node, labels: Mapping[str, int], depth: int, budget: Budget) -> None:
        self.layout = layout = Layout(root)
        self.labels = labels
        self.depth = depth
        self.budget = budget
        self.evaluation = Evaluation(root, depth, budget, lambda _: self)
        # A result that is used again would hide which choices come up, or stay at a table that is still growing.
        for node in layout.playing if layout.has_choices else layout.family:
            self.evaluation.context.usage.reusable.pop(node, None)
        self.evaluation.context.unfinished = layout.family
        self.walker = Walker(self.evaluation, layout, labels)
        self.means = Means(self)
        self.start = self.walker.state(root, (), "value")
        self.table_may_wait = False  # if so, `outcomes` may raise `CostlyTableError`
        self.needs: dict[State, list[State]] = {}  # the states that each one calls, kept only if there are choices
        self._asked: list[State] = []
        self._steps: dict[State, Step] = {}
        self._tables: dict[State, Table[Settled] | DiceError] = {}
        self._open: dict[State, None] = {}  # each waits for the table of the next
        self._nested = 0
        self._unfoldings: dict[Family, Unfolding] = {}
        self._deeper: dict[int, Game] = {}
        self._moves = 0

    def outcomes(self) -> Table[Outcome]:
        """Return the table of the whole text."""
        table = self.table(self.start)
        assert _has_no_pool(table)
        return as_table(table)

    def may_wait(self, state: State) -> bool:
        """Tell whether a table may be put off: that of the whole text, or of a call that it only adds or scales."""
        first = self._steps.get(self.start) if self.table_may_wait else None
        return first is not None and (state is self.start or (len(self._open) == 2 and state in first.targets()))

    def value(self, node: Node) -> Uncertain[Outcome]:
        result = self._resolved(node, "value")
        assert _has_no_pool(result)
        return result

    def pool(self, node: Node) -> Uncertain[Settled]:
        return self._resolved(node, "pool")

    def step(self, state: State) -> Step:
        """Return the step of a state in which no choice is about to be made."""
        step = self._steps.get(state)
        if step is None:
            step = self._steps[state] = self.fresh_step(state)
            self.hold(len(step.states) + len(step.ends) + 3 * len(step.sums))
        return step

    def fresh_step(self, state: State) -> Step:
        if state.over is not None:
            raise refusal("limit", "rules.choice_in_tangle", state.node.span)
        self.budget.check(steps=100)
        outer, self._asked = self._asked, []
        try:
            step = self.walker.step(state)
            if self.layout.has_choices:
                self.needs[state] = [*self._asked, *step.targets()]
        finally:
            self._asked = outer
        return step

    def chained(self, state: State) -> Step:
        """Return the step under best play, with at most one call in each outcome. The others become their tables."""
        if state in self._tables or (self._unfoldings and self._unfolding(state)):
            table = self.table(state)
            return Step(table.weights, table.total, table.total - table.mass)
        if state.over is not None:
            return move_to(self.means.chosen(state))
        step, family = self.step(state), self.layout.family.get(state.node)
        if not step.sums and (family or not any(added and to is not state for _, added, to in step.moves())):
            return step

        def chained(form: Form) -> Symbolic:
            # The call that may come back stays a symbol.
            for place, (times, target) in reversed(list(enumerate(form.terms))):
                if times == 1 and family and self.layout.family.get(target.node) is family:
                    others = self.table_of(Form(form.added, form.terms[:place] + form.terms[place + 1 :]))
                    return others.map(lambda added: Form(added, (form.terms[place],)), self.budget)  # noqa: B023
            return self.outcome_of(form)

        parts = [(weight, chained(form)) for weight, form in step.forms()]
        ends: Table[Settled] = Table(step.ends, 1)
        return step_of(mix([(1, ends), *parts], step.total, self.budget))

    def outcome_of(self, form: Form) -> Table[Settled]:
        """Return the table of a form, which may be a whole result that is no number."""
        is_whole = not form.added and len(form.terms) == 1 and form.terms[0][0] == 1
        return self.table(form.terms[0][1]) if is_whole else self.table_of(form)

    def table_of(self, form: Form) -> Table[Number]:
        tables: list[Table[Number]] = []
        for times, state in form.terms:
            found = self.table(state)
            assert is_number(found)
            table = as_table(found)
            tables.append(table if times == 1 else table.map(lambda value: simplest(value * times), self.budget))  # noqa: B023
        if not all(table.weights for table in tables):
            return Table({}, 2)
        total = add_all(tables, self.budget)
        return total.map(lambda value: simplest(value + form.added), self.budget) if form.added else total

    def table(self, state: State) -> Table[Settled]:
        unfolding = self._unfolding(state)
        if unfolding and unfolding.is_running:
            return unfolding.so_far(state)
        if state not in self._tables:
            if state in self._open:
                raise _CircularError(state)
            self._open[state] = None
            if self._nested >= _MOST_NESTED:
                raise _PostponedError
            if self._nested:
                self._finish(state)
            else:
                self._finish_all()
        found = self._tables[state]
        if isinstance(found, DiceError):
            raise found.with_traceback(None)
        return found

    def explore(
        self, start: State, following: Callable[[State], Sequence[State]], known: Container[State]
    ) -> dict[State, Sequence[State]]:
        horizon = Horizon(start, self.layout.largest_number)
        return explore(start, following, known, horizon, lambda: self._size() > _MOST_SIZE * 2 / 3, self.budget)

    def hold(self, moves: int) -> None:
        """Go on only if this many more moves fit into memory."""
        self._moves += moves
        if self._size() > _MOST_SIZE:
            advice = Message("odds.advice_rules" if self.layout.family else "odds.advice_choices")
            raise refusal("limit", "rules.too_many", count=self.walker.states.count, advice=advice)

    def endless(self, states: list[State], *, has_no_end: bool = False) -> DiceError:
        return endless_error(states, self.walker, self.layout, has_no_end=has_no_end)

    def _size(self) -> int:
        return self._moves + _STATE_SIZE * self.walker.states.count

    def _unfolding(self, state: State) -> Unfolding | None:
        family = self.layout.family.get(state.node)
        return self._unfoldings.get(family) if family else None

    def _resolved(self, node: Node, wanted: Wanted) -> Uncertain[Settled]:
        def result(state: Symbol) -> Uncertain[Settled]:
            if type(state) is not State:  # the call has been worked out with its pools hidden
                assert type(state) is not Form
                return state
            self._asked.append(state)
            game = self if node in self.layout.family else self._at_depth(self.evaluation.depth)
            return bare(game.table(game.walker.state(state.node, state.names, state.wanted, state.over)))

        return branch(self.walker.walk(node, wanted), result, self.budget)

    def _at_depth(self, depth: int) -> Game:
        """Return the same game with a later cut, which a rare condition asks for."""
        if depth == self.depth:
            return self
        if depth not in self._deeper:
            self._deeper[depth] = Game(self.start.node, self.labels, depth, self.budget)
        return self._deeper[depth]

    def _finish(self, state: State) -> None:
        """Work out the last of the open tables. That it never ends is kept, since a choice may avoid it."""
        self._nested += 1
        try:
            unfolding = self._unfolding(state)
            table = unfolding.table(state) if unfolding else Flow(self, state).table()
            arithmetic.check_digits(
                Table({v: 1 for v in table.weights if not isinstance(v, tuple)}, 1), state.node.span
            )
            self._tables[state] = table
            self.hold(len(table) * (1 + table.total.bit_length() // 800))
        except DiceError as error:
            if error.code != "endless":
                raise
            self._tables[state] = error
        finally:
            self._nested -= 1
        del self._open[state]

    def _finish_all(self) -> None:
        first = next(iter(self._open))
        horizon = Horizon(first, self.layout.largest_number)
        try:
            while self._open:
                state, count = next(reversed(self._open)), len(self._open)
                if count == 2 * _MOST_NESTED + 1:  # by now the first arguments have been given
                    horizon = Horizon(state, self.layout.largest_number)
                try:
                    may_unfold = state.node in self.layout.family and not self._unfolding(state)
                    if may_unfold and horizon.is_passed(state, count):
                        raise _CircularError(state)
                    self._finish(state)
                except _PostponedError:
                    pass
                except RecursionError:
                    if len(self._open) == count:
                        raise
                except _CircularError as circle:
                    self._unfoldings[self.layout.family[circle.state.node]] = Unfolding(self)
                    self._open = {first: None}
        finally:
            self._open = {}
