"""The joint odds of several queries of pools, found by going through the faces from the highest down.

At each face, branch on how many dice of each source show it, and carry only the dice left and the queries' states.
Where dice have `weight^k` ways to show a face k times, cards have `comb(cards of that face still in the deck, k)`.
See Liu, "Icepool: Efficient Computation of Dice Pool Probabilities", AIIDE 2022.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import takewhile

from dicewerk.exact.algebra.packed_sums import Packed, PackedWeights, steps_to_move
from dicewerk.exact.budget import Budget
from dicewerk.exact.pools.alike import merges
from dicewerk.exact.pools.pace import Pace
from dicewerk.exact.pools.queries import Answer, Lowest, Query, Total
from dicewerk.exact.pools.unrolled import Fixed, Source, fixed, leaves_of, sources_of
from dicewerk.exact.pools.walk_states import FINISHED, WalkStates
from dicewerk.exact.table import Table
from dicewerk.values import Number, Value

# A number of dice for each source is held as the digits of one integer, so that taking dice away is a subtraction.
Choice = tuple[int, int]  # the dice that show a face, and the ways in which they can
Kinds = tuple[tuple[int, bool], ...]  # for each source: a face's weight, and whether it is the source's last
Group = defaultdict[int, Packed]  # weights by the dice left, with the sums' code as a further digit above them
States = defaultdict[int, Group]  # by the state's number
Step = tuple[Group, int, int]  # its target, the shift of the packed weights, and what the key gains

_MOST_KEPT_CHOICES = 500_000
_STEPS_PER_MOVE = 20
_STEPS_WORTH_A_LOOK = 100_000
_COUNTLESS = 10**100  # a float can still hold a multiple of it


def walk(queries: Sequence[Query], budget: Budget) -> Table[tuple[Answer, ...]]:
    return _Walk(queries, budget).run()


class _Walk:
    def __init__(self, queries: Sequence[Query], budget: Budget) -> None:
        pools = [pool for query in queries for pool in query.pools]
        self.queries, self.budget = queries, budget
        self.sources = sources = sources_of(*pools)
        self.fixed = {leaf: Counter(leaf.values) for pool in pools for leaf in leaves_of(pool) if type(leaf) is Fixed}
        self.faces = fixed({face for s in sources for face in s.die.weights}.union(*self.fixed.values())).values
        # For each source of cards, the places of the draws that have left its deck before.
        self.earlier = [None if s.after is None else list(map(sources.index, s.after)) for s in sources]
        bits = sum(source.size * math.log2(source.die.total) for source in sources)
        self.merges = merges(sources, pools, self.faces) if len(sources) > 1 else []
        self.sizes = [source.size for source in sources]  # with room for the dice that each takes over
        apart = self.sizes.copy()
        for _, place, heir in self.merges:
            self.sizes[heir] += self.sizes[place]
            apart[place] = 0
        budget.check(steps=len(self.faces) * math.prod(size + 1 for size in apart[:8]), bits=bits)
        budget.check_size(max(map(_fewest_answers, queries)))
        self.total = self._ways([source.die.total for source in sources], [source.size for source in sources])
        self.units = [1]
        for size in self.sizes:
            self.units.append(self.units[-1] * (size + 1))
        self.walk_states = WalkStates(queries, [*sources, *self.fixed])
        self.packing = PackedWeights(
            queries,
            self.faces,
            self.total,
            few_states=len(sources) == 1 and len(queries) == 2 and all(type(query) is Total for query in queries),
        )
        self.span = self.units[-1]  # what 1 in the sums' code adds to a key
        self.finished: Group = defaultdict(int)
        self._moves: dict[tuple[object, ...], dict[int, dict[int, tuple[int, tuple[int, ...]]]]] = {}
        self._explored = 0  # from this number on, no move of a state is known yet
        self._choices: dict[Kinds, dict[int, list[Choice]]] = {}
        self._steps_between_checks = 1_000 / self.packing.steps_each
        self._room_for_choices = _MOST_KEPT_CHOICES * 200 // (200 + self.total.bit_length())

    def run(self) -> Table[tuple[Answer, ...]]:
        dice = sum(source.size * unit for source, unit in zip(self.sources, self.units, strict=False))
        states = _no_states()
        states[0][dice] = self.packing.start
        below = [source.die.mass for source in self.sources]
        previous = None
        pace = Pace(self.budget)
        for place_of_face, face in enumerate(self.faces):
            for first_face, place, heir in self.merges:
                if first_face == face:
                    states = self._merged(states, place, heir)
            weights = [source.die.weights.get(face, 0) for source in self.sources]
            below = [left - weight for left, weight in zip(below, weights, strict=True)]
            kinds = tuple([(weight, not left) for weight, left in zip(weights, below, strict=True)])
            self._check_work(states, kinds, place_of_face)
            states = self._next_face(states, face, previous, kinds)
            self._finish(states.pop(FINISHED, {}), below)
            self.budget.check_size(sum(map(len, states.values())), self.packing.bits_each / 2)
            pace.refuse_if_too_slow(partial(self._faces_like, place_of_face))
            previous = face if isinstance(face, int) else previous
        joint: dict[tuple[Answer, ...], int] = {}
        for number, group in [(0, self.finished), *states.items()]:
            answers = self.walk_states.answers(number)
            for key, packed in group.items():
                self.budget.check_size(len(joint), self.total.bit_length())
                for outcome, weight in self.packing.unpack(answers, key // self.span, packed):
                    joint[outcome] = joint.get(outcome, 0) + weight
        return Table(joint, self.total)

    def _faces_like(self, place: int) -> int:
        """Count the next faces that take at least as much work as this one, since no state goes away before them."""
        here = self.faces[place]
        # Dice have as many choices on any face that they can show. Cards have fewer where the deck holds fewer.
        needs = [
            (s.die.weights, s.die.weights[here] if s.is_drawn else 1) for s in self.sources if here in s.die.weights
        ]
        merging = {face for face, _, _ in self.merges}
        alike = takewhile(
            lambda face: face not in merging and all(die.get(face, 0) >= least for die, least in needs),
            self.faces[place + 1 :],
        )
        return max(0, len(list(alike)) - 1)  # on its last face, a source has no choice

    def _merged(self, states: States, place: int, heir: int) -> States:
        """Hand the dice that one source has left to another, which falls alike from here on."""
        merged, unit, room = _no_states(), self.units[place], self.sizes[place] + 1
        for number, group in states.items():
            self.budget.check(steps=len(group))
            target = merged[number]
            for key, packed in group.items():
                target[key + key // unit % room * (self.units[heir] - unit)] += packed
        return merged

    def _next_face(self, states: States, face: Value, previous: Number | None, kinds: Kinds) -> States:
        keys = tuple([query.key(face, previous) for query in self.queries])
        certain = [counts[face] for counts in self.fixed.values()]
        selected = self.walk_states.selected(face)
        moves, offsets = self._moves.setdefault((keys, selected, *certain), {}), self.packing.offsets(face)
        self.budget.count(100)
        self._explored = len(self.walk_states.states)
        following, span, choices = _no_states(), self.span, self._choices.setdefault(kinds, {})
        unchecked = 0
        for number, group in states.items():
            known = moves.setdefault(number, {})
            steps: dict[int, Step] = {}
            for key, packed in group.items():
                options = choices.get(key % span) or self._choose(key % span, kinds)
                for shown, ways in options:
                    if (step := steps.get(shown)) is None:
                        if (move := known.get(shown)) is None:
                            self.budget.count(_STEPS_PER_MOVE)
                            counts = self._counts(shown) + certain
                            move = known[shown] = self.walk_states.move(number, counts, keys, selected)
                        shift, added = offsets[move[1]]
                        step = steps[shown] = following[move[0]], shift, added * span - shown
                    target, shift, gain = step
                    target[key + gain] += packed * ways << shift if shift >= 0 else (packed >> -shift) * ways
                if (unchecked := unchecked + len(options)) > self._steps_between_checks:
                    unchecked = 0
                    self.budget.check_size(len(self.walk_states.states))
        return following

    def _finish(self, group: Mapping[int, Packed], below: list[int]) -> None:
        """No further die can change these cases, so the dice left may show anything lower."""
        lower: dict[int, int] = {}
        for turn, (key, packed) in enumerate(group.items()):
            if not turn & 7:
                self.budget.check_size(len(self.finished))
            if (left := key % self.span) not in lower:
                lower[left] = self._ways(below, self._counts(left))
            self.finished[key - left] += packed * lower[left]

    def _ways(self, weights: list[int], counts: list[int]) -> int:
        """In how many ways so many dice of each source can all show faces that have this weight together."""
        ways = 1
        for weight, count, earlier in zip(weights, counts, self.earlier, strict=True):
            ways *= weight**count if earlier is None else _hands(weight - sum([counts[p] for p in earlier]), count)
        return ways

    def _counts(self, dice: int) -> list[int]:
        return [dice // unit % (size + 1) for size, unit in zip(self.sizes, self.units, strict=False)]

    def _check_work(self, states: States, kinds: Kinds, place_of_face: int) -> None:
        """Refuse at once if this face and those like it cannot be done in time."""
        branching = [place for place, (weight, is_last) in enumerate(kinds) if weight and not is_last]
        most = [kind[0] if s.is_drawn else n for s, n, kind in zip(self.sources, self.sizes, kinds, strict=True)]

        def choices(counts: list[int]) -> int:
            return min(math.prod(min(counts[place], most[place]) + 1 for place in branching), _COUNTLESS)

        steps = sum(map(len, states.values())) * choices(self.sizes) * self.packing.steps_each
        if steps > _STEPS_WORTH_A_LOOK:
            each: defaultdict[int, float] = defaultdict(float)
            for group in states.values():
                for key, packed in group.items():
                    each[key % self.span] += steps_to_move(packed.bit_length())
            steps = sum(own * choices(self._counts(left)) for left, own in each.items())
            if branching:
                new = [next(iter(group)) for number, group in states.items() if number >= self._explored]
                moves = sum(choices(self._counts(key % self.span)) for key in new)
                self.budget.foresee(steps * (1 + self._faces_like(place_of_face)) + moves * _STEPS_PER_MOVE)
        self.budget.check(steps=steps)

    def _choose(self, left: int, kinds: Kinds) -> list[Choice]:
        choices = [(0, 1)]
        for size, unit, (weight, is_last), earlier in zip(
            self._counts(left), self.units, kinds, self.earlier, strict=False
        ):
            if earlier is not None:
                choices = self._with_cards(
                    choices, [size] if is_last else range(min(size, weight) + 1), unit, weight, earlier
                )
                continue
            own = self._shown_by(size, unit, weight, is_last=is_last)
            self.budget.check_size(len(choices) * len(own), size * weight.bit_length())
            choices = [(shown + more, ways * times) for shown, ways in choices for more, times in own]
        if len(choices) < self._room_for_choices:
            self._room_for_choices -= len(choices)
            self._choices[kinds][left] = choices
        return choices

    def _shown_by(self, size: int, unit: int, weight: int, *, is_last: bool) -> list[Choice]:
        """The choices of one source of dice."""
        if is_last or not weight:
            return [(size * unit, weight**size)] if is_last else [(0, 1)]
        self.budget.count(size * (1 + size / 100))
        self.budget.check_size(size, size * weight.bit_length())
        own = [(0, 1)]
        for count in range(1, size + 1):
            own.append((count * unit, own[-1][1] * (weight * (size - count + 1)) // count))
        return own

    def _with_cards(
        self, choices: list[Choice], counts: Sequence[int], unit: int, cards: int, earlier: list[int]
    ) -> list[Choice]:
        """Extend each choice by how many of a face's `cards` a further draw takes."""
        self.budget.check_size(len(choices) * len(counts), counts[-1] * cards.bit_length())
        extended = []
        for shown, ways in choices:
            taken = self._counts(shown)
            left = cards - sum([taken[place] for place in earlier])
            for count in counts:
                self.budget.check()
                if hands := _hands(left, count):
                    extended.append((shown + count * unit, ways * hands))
        return extended


def _no_states() -> States:
    return defaultdict(lambda: defaultdict(int))


def _hands(cards: int, count: int) -> int:
    return math.comb(cards, count) if cards >= count else 0


def _fewest_answers(query: Query) -> int:
    """A list of equal dice has as many answers as there are multisets of faces. Far too many need no exact count."""
    dice = query.pools[0]
    if not (isinstance(query, Lowest) and isinstance(dice, Source) and dice.die) or dice.is_drawn:
        return 0
    listed = dice.size if query.amount is None else min(dice.size, query.amount)
    return math.comb(listed + len(dice.die) - 1, min(listed, len(dice.die) - 1, 20))
