"""The joint odds of several readings of pools, found by going through the faces from the highest down.

At each face, branch on how many dice of each source show it, and carry only the dice left and the readings' states.
See Liu, "Icepool: Efficient Computation of Dice Pool Probabilities", AIIDE 2022.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any

from dicewerk.exact.budget import Budget
from dicewerk.exact.pools import Fixed, Pool, Source, Union, Window, leaves_of, parts_of, sources_of
from dicewerk.exact.readings import Reading, Total
from dicewerk.exact.tallies import Tallies
from dicewerk.exact.table import Table
from dicewerk.notation.faces import Number

Counts = tuple[int, ...]
_FINISHED = -1  # the number of the state in which no further die can change any reading


class _Machine:
    """How the windows and readings move on when dice show a face. Its states are numbered, and its moves remembered."""

    def __init__(self, readings: Sequence[Reading], leaves: Sequence[Pool]) -> None:
        self.readings = readings
        self._places = {leaf: place for place, leaf in enumerate(leaves)}
        self._plan: list[tuple[Any, list[int]]] = []
        self._inputs = [list(map(self._place, reading.pools)) for reading in readings]
        windows = [pool for pool, _ in self._plan if isinstance(pool, Window)]
        self._full = None
        if all(type(reading) is Total and isinstance(reading.pools[0], Window) for reading in readings):
            self._full = [
                (windows.index(pool), pool.stop) for (pool,) in (r.pools for r in readings) if pool in windows
            ]
        self.states: list[tuple[Counts, tuple[Any, ...]]] = [((0,) * len(windows), tuple(r.start for r in readings))]
        self._numbers = {self.states[0]: 0}

    def _place(self, pool: Pool) -> int:
        if pool not in self._places:
            self._plan.append((pool, list(map(self._place, parts_of(pool)))))
            self._places[pool] = len(self._places)
        return self._places[pool]

    def move(self, number: int, shown: Counts, keys: tuple[Any, ...]) -> tuple[int, Counts]:
        """The next state, and how many times each reading wins the face's score."""
        passed, own_states = self.states[number]
        counts, now_passed = list(shown), list[int]()
        for pool, parts in self._plan:
            if type(pool) is Union:
                counts.append(sum([counts[part] for part in parts]))
            elif type(pool) is Window:
                before = passed[len(now_passed)]
                now_passed.append(min(pool.stop, before + counts[parts[0]]))
                counts.append(max(0, now_passed[-1] - max(before, pool.start)))
            else:
                counts.append(max(0, counts[parts[0]] - counts[parts[1]]))
        states, wins = [], []
        for reading, state, key, inputs in zip(self.readings, own_states, keys, self._inputs, strict=True):
            state, won = reading.step(state, key, [counts[place] for place in inputs])
            states.append(state)
            wins.append(won)
        if self._full and all(now_passed[window] == stop for window, stop in self._full):
            return _FINISHED, tuple(wins)
        state = tuple(now_passed), tuple(states)
        if state not in self._numbers:
            self._numbers[state] = len(self.states)
            self.states.append(state)
        return self._numbers[state], tuple(wins)


def walk(readings: Sequence[Reading], budget: Budget) -> Table[tuple[Any, ...]]:
    pools = [pool for reading in readings for pool in reading.pools]
    sources = sources_of(*pools)
    fixed = {leaf: Counter(leaf.values) for pool in pools for leaf in leaves_of(pool) if isinstance(leaf, Fixed)}
    faces = sorted({face for s in sources for face in s.die.weights}.union(*fixed.values()), reverse=True)
    bits = sum(source.size * math.log2(source.die.total) for source in sources)
    budget.check(steps=len(faces) * math.prod(source.size + 1 for source in sources[:8]), bits=bits)
    total = math.prod(source.die.total**source.size for source in sources)
    return _Walk(readings, sources, fixed, faces, total, budget).run()


class _Walk:
    def __init__(
        self,
        readings: Sequence[Reading],
        sources: Sequence[Source],
        fixed: dict[Fixed, Counter[Number]],
        faces: Sequence[Number],
        total: int,
        budget: Budget,
    ) -> None:
        self.readings, self.sources, self.fixed, self.faces = readings, sources, fixed, faces
        self.total, self.budget = total, budget
        self.machine = _Machine(readings, [*sources, *fixed])
        self.tallies = Tallies(readings, faces, total)
        self.finished: dict[int, int] = {}
        self._moves: dict[Any, dict[int, dict[Counts, tuple[int, Counts]]]] = {}
        self._choices: dict[Any, list[tuple[Counts, Counts, int]]] = {}

    def run(self) -> Table[tuple[Any, ...]]:
        # By the dice left, then by the machine's state and the sums that are not packed: the packed weights.
        states = {tuple(source.size for source in self.sources): {(0, 0): self.tallies.start}}
        below = [source.die.mass for source in self.sources]
        previous = None
        for face in self.faces:
            weights = tuple(source.die.weights.get(face, 0) for source in self.sources)
            below = [left - weight for left, weight in zip(below, weights, strict=True)]
            states = self._next_face(states, face, previous, weights, below)
            previous = face if isinstance(face, int) else previous
        endings = [((0, sums), packed) for sums, packed in self.finished.items()]
        endings += [ending for group in states.values() for ending in group.items()]
        joint: dict[tuple[Any, ...], int] = {}
        for (number, sums), packed in endings:
            self.budget.check_size(len(joint), self.total.bit_length())
            answers = [r.answer(state) for r, state in zip(self.readings, self.machine.states[number][1], strict=True)]
            for outcome, weight in self.tallies.unpack(answers, sums, packed):
                joint[outcome] = joint.get(outcome, 0) + weight
        return Table(joint, self.total)

    def _next_face(self, states: Any, face: Number, previous: Number | None, weights: Counts, below: list[int]) -> Any:
        keys = tuple(reading.key(face, previous) for reading in self.readings)
        certain = tuple(counts[face] for counts in self.fixed.values())
        moves = self._moves.setdefault((keys, certain), {})
        offsets = self.tallies.offsets(face)
        kinds = tuple((weight, not left) for weight, left in zip(weights, below, strict=True))
        branching = [place for place, (weight, is_last) in enumerate(kinds) if weight and not is_last]
        work = sum(len(group) * math.prod(left[place] + 1 for place in branching) for left, group in states.items())
        self.budget.check(steps=work * self.tallies.steps_each)
        following: dict[Counts, dict[tuple[int, int], int]] = {}
        finished, held = self.finished, 0
        for left, group in states.items():
            choices = [
                (shown, following.setdefault(rest, {}), rest, ways) for shown, rest, ways in self._choose(left, kinds)
            ]
            for (number, sums), packed in group.items():
                self.budget.check()
                known = moves.setdefault(number, {})
                for shown, target, rest, ways in choices:
                    move = known.get(shown)
                    if move is None:
                        move = known[shown] = self.machine.move(number, shown + certain, keys)
                    shift, added = offsets[move[1]]
                    moved = (packed << shift if shift >= 0 else packed >> -shift) * ways
                    if move[0] == _FINISHED:
                        moved *= math.prod(map(pow, below, rest))
                        finished[sums + added] = finished.get(sums + added, 0) + moved
                    else:
                        state = move[0], sums + added
                        target[state] = target.get(state, 0) + moved
            held = max(held, len(self.machine.states))
            self.budget.check_size(held)
        following = {left: group for left, group in following.items() if group}
        self.budget.check_size(sum(map(len, following.values())), self.tallies.bits_each / 2)
        return following

    def _choose(self, left: Counts, kinds: tuple[tuple[int, bool], ...]) -> list[tuple[Counts, Counts, int]]:
        """How many dice of each source may show the face, how many are left then, and in how many ways."""
        choices = self._choices.get((left, kinds))
        if choices is None:
            options = []
            for size, (weight, is_last) in zip(left, kinds, strict=True):
                counts = [size] if is_last else range(size + 1) if weight else [0]
                options.append([(count, size - count, math.comb(size, count) * weight**count) for count in counts])
            choices = []
            for choice in product(*options):
                shown, rest, ways = zip(*choice, strict=True) if choice else ((), (), ())
                choices.append((shown, rest, math.prod(ways)))
            if len(self._choices) < 20_000 and self.total.bit_length() < 2_000:
                self._choices[left, kinds] = choices
        return choices
