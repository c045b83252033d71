"""Finds the table of a state by pushing its chance forwards until it has come to an end.

Each state holds the chance of being in it, by the number that has been added on the way. These are whole multiples of
a tiny unit. Where the table must be cut they are rounded down, so that what is lost in all bounds the error of each
chance. A table that needs no cut is left to `exact_push.py`, or, with large circles, the chances are fractions.
"""

from collections.abc import Container, Iterable, Sequence
from typing import TYPE_CHECKING

from dicewerk import limits
from dicewerk.errors import refusal
from dicewerk.exact.fast_numbers import fmpq, fmpz
from dicewerk.exact.results import Settled
from dicewerk.exact.rules.exact_push import pushed_exactly
from dicewerk.exact.rules.exploring import UnboundedError
from dicewerk.exact.rules.graph import parts_of
from dicewerk.exact.rules.layout import last_parts
from dicewerk.exact.rules.linear import Circle, Rows
from dicewerk.exact.rules.states import State, Step
from dicewerk.exact.rules.table_cost import holds_many_sums
from dicewerk.exact.table import Table
from dicewerk.values import Number, simplest

if TYPE_CHECKING:
    from dicewerk.exact.rules.game import Game

Chance = int | fmpq  # units, or a fraction
Chances = dict[Number, Chance]  # by the number that has been added

SPARE_BITS = 26  # of the unit, for what rounding loses
_LEFT_BITS = 8  # each circle may leave this much less than 2^-depth


class CostlyTableError(Exception):
    """A table is cut or long, and not wanted yet, since the mean of the whole text does not need it."""


class Flow:
    """One push, from one state."""

    def __init__(self, game: "Game", start: State) -> None:
        self._game = game
        self._budget = game.budget
        self._start = start
        self._steps: dict[State, Step] = {}  # none of which has sums
        self._held: dict[State, Chances] = {}
        self._numbers: Chances = {}  # the results so far
        self._others: dict[Settled, Chances] = {}
        self._units = 0  # in a chance of 1; or 0 while chances are fractions

    def table(self) -> Table[Settled]:
        first = self._step(self._start)
        if not first.states:
            return Table(first.ends, first.total)
        try:
            graph = self._game.explore(self._start, self._following, ())
        except UnboundedError as unbounded:
            if not last_parts(unbounded.state.node):
                raise self._game.endless([unbounded.state], has_no_end=True) from None
            return self._drifted()
        parts = parts_of(graph)
        circles = {part[0]: part for part in parts if len(part) > 1 or part[0] in graph[part[0]]}
        self._refuse_endless(circles.values())
        offsets = {first: self._offsets(part) for first, part in circles.items()}
        adding = None in offsets.values()
        is_lossy = any(step.lost for step in self._steps.values())
        if not is_lossy and self._game.may_wait(self._start) and (adding or holds_many_sums(parts, self._steps)):
            raise CostlyTableError
        if is_lossy or adding:
            self._units = 1 << (self._game.depth + SPARE_BITS)
        elif table := pushed_exactly(parts, self._steps, circles, self._budget):
            return table
        self._held[self._start] = {0: self._units or fmpq(1)}
        for part in reversed(parts):
            if part[0] not in circles:
                self._pass_on(part[0], self._held.pop(part[0], {}))
            elif (own := offsets[part[0]]) is None:
                self._go_round(part)
            else:
                self._solve(part, own)
        return self._result()

    def _step(self, state: State) -> Step:
        step = self._steps.get(state)
        if step is None:
            step = self._steps[state] = self._game.chained(state)
        return step

    def _following(self, state: State) -> Sequence[State]:
        return self._step(state).states

    def _offsets(self, part: list[State]) -> dict[State, Number] | None:
        """Return what is added between a circle's first state and each other, or None if going round adds anything."""
        if not any(self._steps[state].added for state in part):
            return dict.fromkeys(part, 0)
        inside, waiting = set(part), [part[0]]
        offsets: dict[State, Number] = {part[0]: 0}
        while waiting:
            state = waiting.pop()
            for _, added, target in self._steps[state].moves():
                if target in inside:
                    if target not in offsets:
                        waiting.append(target)
                    if offsets.setdefault(target, offset := offsets[state] + added) != offset:
                        return None
        return offsets

    def _refuse_endless(self, parts: Iterable[list[State]]) -> None:
        for part in parts:
            inside, steps = set(part), map(self._steps.__getitem__, part)
            if not any(step.ends or step.lost or not inside.issuperset(step.states) for step in steps):
                raise self._game.endless(part)

    def _pass_on(self, state: State, held: Chances, skipped: Container[State] = ()) -> None:
        """Send what a state holds one step further, but not to the states that are `skipped`."""
        if not held:
            return
        step = self._step(state)
        self._budget.check(steps=len(held) * (len(step.ends) + len(step.states)))
        for weight, added, target in step.moves():
            if target not in skipped:
                self._pour(held, weight, step.total, added, self._held.setdefault(target, {}))
        for value, weight in step.ends.items():
            if isinstance(value, (str, tuple)):  # nothing has been added to it
                self._pour(held, weight, step.total, 0, self._others.setdefault(value, {}))
            else:
                self._pour(held, weight, step.total, value, self._numbers)
        if step.ends:
            self._budget.check_size(len(self._numbers) + len(self._others))

    def _pour(self, held: Chances, weight: int, total: int, shift: Number, into: Chances) -> None:
        """Add a share of each chance to another place."""
        known = into.get
        if self._units:
            for added, chance in held.items():
                assert type(chance) is int
                if share := chance * weight // total:
                    key = added + shift
                    into[key] = known(key, 0) + share
            return
        factor = fmpq(weight, total)
        for added, chance in held.items():
            key = added + shift
            earlier = known(key)
            into[key] = chance * factor if earlier is None else earlier + chance * factor

    def _solve(self, part: list[State], offsets: dict[State, Number]) -> None:
        """Find how often each state of a circle that adds nothing is visited, and pass that much out of it."""
        rows: Rows = {state: {} for state in part}
        for state in part:
            step = self._steps[state]
            for weight, _, target in step.moves():
                if target in rows:
                    rows[target][state] = rows[target].get(state, 0) + fmpq(weight, step.total)
        entering: dict[Number, dict[State, fmpq]] = {}
        for state in part:
            for added, chance in self._held.pop(state, {}).items():
                entering.setdefault(added - offsets[state], {})[state] = fmpq(chance)
        circle, inside = Circle(rows, self._budget), set(part)
        visits = {added: circle.solve(chances) for added, chances in entering.items()}
        for state in part:
            held = {
                added + offsets[state]: int(found[state]) if self._units else found[state]
                for added, found in visits.items()
            }
            self._pass_on(state, held, inside)

    def _go_round(self, part: list[State]) -> None:
        """Push chance round a circle with additions until next to nothing is left in it."""
        enough = 1 << (SPARE_BITS - _LEFT_BITS)
        while sum(sum(self._held.get(state, {}).values()) for state in part) > enough:
            for state in part:
                held, step = self._held.pop(state, {}), self._steps[state]
                loops = [(weight, added) for weight, added, target in step.moves() if target is state]
                if len(part) == 1 and len(loops) == 1:
                    self._pass_on(state, self._looped(held, *loops[0], step.total), part)
                else:
                    self._pass_on(state, held)
        for state in part:
            self._held.pop(state, None)

    def _looped(self, held: Chances, weight: int, added: Number, total: int) -> Chances:
        """Return the visits of a state with one loop onto itself: one pass in the direction of what it adds."""
        visits: Chances = {}
        for key in sorted(held, reverse=added < 0):
            chance, place = 0, key
            while place not in visits and (chance := chance + int(held.get(place, 0))):
                visits[place] = chance
                chance, place = chance * weight // total, place + added
                if not len(visits) & 0xFFF:
                    self._budget.check_size(len(visits))
        return visits

    def _drifted(self) -> Table[Settled]:
        """Follow the chance call by call, so that only states are visited which a unit of it reaches."""
        self._units = 1 << (self._game.depth + SPARE_BITS)
        self._held = {self._start: {0: self._units}}
        calls = 0
        while sum(sum(held.values()) for held in self._held.values()) > 1 << (SPARE_BITS - _LEFT_BITS):
            if not calls & (calls - 1):
                self._refuse_endless(parts_of({state: step.states for state, step in self._steps.items()}))
            calls += 1
            if calls > 2 * limits.DICE_PER_ROLL:
                raise refusal("limit", "rules.too_deep", self._start.node.span, limit=limits.DICE_PER_ROLL)
            waiting, self._held = self._held, {}
            for state, held in waiting.items():
                self._pass_on(state, held)
        return self._result()

    def _result(self) -> Table[Settled]:
        ended: dict[Settled, Chance] = {simplest(number): chance for number, chance in self._numbers.items()}
        ended |= {value: held[0] for value, held in self._others.items() if held}
        if self._units:
            return Table({value: int(chance) for value, chance in ended.items()}, self._units).reduced()
        chances, total = {value: fmpq(chance) for value, chance in ended.items()}, fmpz(1)
        for chance in chances.values():
            self._budget.check_size(len(ended), total.bit_length())
            total *= fmpq(total, chance.denominator).denominator  # their least common multiple
        return Table(
            {value: int(chance.numerator * (total // chance.denominator)) for value, chance in chances.items()},
            int(total),
        )
