"""The whole table of states whose circles are small and add nothing.

Chance is counted in a unit that every division on the way leaves whole, so no fraction has to be reduced.
"""

import math
from collections import defaultdict
from collections.abc import Container, Mapping

from dicewerk.exact.budget import Budget
from dicewerk.exact.results import Settled
from dicewerk.exact.rules.states import State, Step, adding_step
from dicewerk.exact.table import Table
from dicewerk.values import Number, simplest

_MOST_UNIT_BITS = 20_000  # beyond them, fractions may be shorter
_MOST_WASTE = 8  # how many times longer than the longest way's denominator the unit may be
_LARGEST_CIRCLE = 6  # states
_WIDE_STEP = 100  # outcomes
_STEPS_BETWEEN_CHECKS = 100

_Totals = dict[State, int]  # the weight with which each state is left. Each comes after all that it leads to.


def pushed_exactly(
    parts: list[list[State]], given: Mapping[State, Step], circles: Container[State], budget: Budget
) -> Table[Settled] | None:
    """Return the table of the last part's first state, or None if a circle is too large or the unit too long.

    Each part must come after all that it leads to. `circles` holds the first state of each that is a circle.
    """
    if max(map(len, parts)) > _LARGEST_CIRCLE:
        return None
    steps, totals = dict(given), _Totals()
    for part in parts:
        if part[0] in circles:
            totals |= _opened(part, steps, budget)
        else:
            totals[part[0]] = steps[part[0]].total
    units = _units(totals, steps)
    if not units:
        return None
    push = _with_additions if any(step.added for step in steps.values()) else _without_additions
    return Table(push(totals, steps, units, budget), units).reduced()


def _opened(circle: list[State], steps: dict[State, Step], budget: Budget) -> _Totals:
    """Change the steps so that each state of a circle leads only to itself and to later ones."""
    totals = _Totals()
    for state in circle:
        for earlier, total in totals.items():
            if earlier in steps[state].states:
                budget.check(steps=5 * len(steps[state].states) + 5 * len(steps[earlier].states))
                steps[state] = _with_step_taken(steps[state], earlier, steps[earlier], total)
        step = steps[state]
        # To come back is to roll again.
        totals[state] = step.total - sum([weight for weight, _, target in step.moves() if target is state])
    return dict(reversed(totals.items()))


def _with_step_taken(step: Step, state: State, further: Step, leaving: int) -> Step:
    """Return a step in which each move to the state goes on by that state's step, which leaves it with this weight."""
    ends = {end: weight * leaving for end, weight in step.ends.items()}
    moves = {(added, target): weight * leaving for weight, added, target in step.moves() if target is not state}
    for share, before in [(weight, added) for weight, added, target in step.moves() if target is state]:
        for weight, added, target in further.moves():
            if target is not state:
                key = before + added, target
                moves[key] = moves.get(key, 0) + share * weight
        for value, weight in further.ends.items():
            end = value if isinstance(value, (str, tuple)) else simplest(before + value)
            ends[end] = ends.get(end, 0) + share * weight
    return adding_step(ends, moves, step.total * leaving)


def _units(totals: _Totals, steps: Mapping[State, Step]) -> int:
    """Return a multiple of the product of the totals along each way, or 0 if the one that is found is too long.

    A state's layer is the length of the longest way on from it, so no way passes a layer twice.
    """
    layer_of = dict.fromkeys(totals, 0)
    layers: defaultdict[int, set[int]] = defaultdict(set)
    for state, total in totals.items():
        layer = 0
        for target in steps[state].states:
            if layer_of[target] > layer:
                layer = layer_of[target]
        layer_of[state] = layer + 1
        layers[layer].add(total)
    units, needed = 1, 0
    for own in layers.values():
        units *= math.lcm(*own)
        needed += max(own).bit_length()
        if units.bit_length() > min(_MOST_UNIT_BITS, _MOST_WASTE * needed + 1_000):
            return 0
    return units


def _without_additions(totals: _Totals, steps: Mapping[State, Step], units: int, budget: Budget) -> dict[Settled, int]:
    """Return the units of each result, where a state holds just one chance."""
    held = dict.fromkeys(totals, 0)
    held[next(reversed(totals))] = units
    ended: dict[Settled, int] = {}
    bits, unchecked = units.bit_length(), 0
    for state, total in reversed(totals.items()):
        step, share = steps[state], held[state] // total
        unchecked += len(step.ends) + len(step.states)
        if unchecked > _STEPS_BETWEEN_CHECKS:
            budget.check(steps=unchecked)
            budget.check_size(len(ended), bits)
            unchecked = 0
        for weight, target in zip(step.weights, step.states):  # noqa: B905  # a keyword costs more than a move
            held[target] += share * weight
        for end, weight in step.ends.items():
            ended[end] = ended.get(end, 0) + share * weight
        del held[state]
    return ended


def _with_additions(totals: _Totals, steps: Mapping[State, Step], units: int, budget: Budget) -> dict[Settled, int]:
    """Return the units of each result, where a state holds a chance for each number that has been added."""
    holding: defaultdict[State, dict[Number, int]] = defaultdict(dict)
    holding[next(reversed(totals))][0] = units
    ended: dict[Settled, int] = {}
    bits = units.bit_length()
    for state, total in reversed(totals.items()):
        step, held = steps[state], holding[state]
        width = len(step.ends) + len(step.states)
        budget.check(steps=len(held) * width)
        moves = [(weight, added, holding[target]) for weight, added, target in step.moves() if target is not state]
        for before, chance in held.items():
            if width > _WIDE_STEP:  # its weights may be far longer than the count of steps assumes
                budget.check()
            share = chance // total
            for weight, added, into in moves:
                key = before + added
                into[key] = into[key] + share * weight if key in into else share * weight
            for value, weight in step.ends.items():
                end = value if isinstance(value, (str, tuple)) else simplest(before + value)
                ended[end] = ended.get(end, 0) + share * weight
        del holding[state]
        if step.ends:
            budget.check_size(len(ended), bits)
    return ended
