"""Solves x = A x + b exactly, where A holds the chances of moving between the states of a circle."""

from collections.abc import Mapping
from heapq import heapify, heappop, heappush

from dicewerk.exact.budget import Budget
from dicewerk.exact.fast_numbers import fmpq, height_bits
from dicewerk.exact.rules.states import State

Rows = dict[State, dict[State, fmpq]]

_CHEAP_PIVOT = 16  # new entries
_MOST_DENSE = 1_200  # states
_ZERO = fmpq(0)


class Circle:
    """A system that has one solution, since chance leaks out of it from everywhere.

    States with few neighbours are eliminated one by one. What is left after that is dense, and goes to FLINT.
    """

    def __init__(self, rows: Rows, budget: Budget) -> None:
        """The rows are used up."""
        self._budget = budget
        self._pivots: list[tuple[State, fmpq, dict[State, fmpq], list[tuple[State, fmpq]]]] = []
        self._rest = rows
        self._columns: dict[State, dict[State, None]] = {state: {} for state in rows}
        for state, row in rows.items():
            for other in row:
                self._columns[other][state] = None
        waiting = [(self._cost(state), place, state) for place, state in enumerate(rows)]
        heapify(waiting)
        while waiting:
            expected, place, state = heappop(waiting)
            cost = self._cost(state)
            if cost > expected:
                heappush(waiting, (cost, place, state))
            elif cost > _CHEAP_PIVOT and len(rows) <= _MOST_DENSE:
                break
            else:
                budget.check(steps=cost * 5)
                self._eliminate(state)

    def solve(self, constants: Mapping[State, fmpq]) -> dict[State, fmpq]:
        """Return x. A state that `constants` lacks has a b of 0."""
        found = dict(constants)
        for state, factor, _, callers in self._pivots:
            self._budget.check()
            own = found[state] = found.get(state, _ZERO) * factor
            if own:
                for caller, chance in callers:
                    found[caller] = found.get(caller, _ZERO) + chance * own
        if self._rest:
            found |= self._solve_rest([found.get(state, _ZERO) for state in self._rest])
        for state, _, row, _ in reversed(self._pivots):
            self._budget.check()
            for other, chance in row.items():
                found[state] += chance * found[other]
        return found

    def _cost(self, state: State) -> int:
        return len(self._rest[state]) * len(self._columns[state])

    def _eliminate(self, state: State) -> None:
        row, column = self._rest.pop(state), self._columns.pop(state)
        factor = 1 / (1 - row.pop(state, _ZERO))
        column.pop(state, None)
        row = {other: chance * factor for other, chance in row.items()}
        callers = [(caller, self._rest[caller].pop(state)) for caller in column]
        for other, chance in row.items():
            del self._columns[other][state]
            self._columns[other] |= column
            for caller, share in callers:
                self._rest[caller][other] = self._rest[caller].get(other, _ZERO) + share * chance
        self._pivots.append((state, factor, row, callers))

    def _solve_rest(self, constants: list[fmpq]) -> dict[State, fmpq]:
        size = len(constants)
        if not any(constants):
            return dict.fromkeys(self._rest, _ZERO)
        # FLINT cannot be interrupted. It lifts a solution of about this many bits, 60 at a time.
        bits = sum(
            max((chance.denominator.bit_length() for chance in row.values()), default=0) for row in self._rest.values()
        )
        bits += max(map(height_bits, constants))
        self._budget.check(steps=size**3 / 300 + size**2 * bits / 2_000 + size * bits**2 / 2_000_000)
        places = {state: place for place, state in enumerate(self._rest)}
        import flint  # nothing stands in for its matrices

        def own(number: fmpq) -> flint.fmpq:
            return number if isinstance(number, flint.fmpq) else flint.fmpq(number.numerator, number.denominator)

        matrix = flint.fmpq_mat(size, size)
        for state, row in self._rest.items():
            for other, chance in row.items():
                matrix[places[state], places[other]] = -own(chance)
            matrix[places[state], places[state]] += 1
        found = matrix.solve(flint.fmpq_mat(size, 1, list(map(own, constants)))).entries()
        if fmpq is not flint.fmpq:  # FLINT came later than this module
            found = [fmpq(int(each.numerator), int(each.denominator)) for each in found]
        return dict(zip(self._rest, found, strict=True))
