"""The odds of one dice term, once all of its numbers are known."""

import math
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import TypeVar, assert_never

from dicewerk.core.meaning import clamp, success_score
from dicewerk.exact.algebra.keeps import keep_and_roll
from dicewerk.exact.algebra.spreads import rolled_sum
from dicewerk.exact.algebra.sums import Numbers, add, add_all, compound, power
from dicewerk.exact.budget import Budget
from dicewerk.exact.dice_steps import ClampStep, ExplodeStep, KeepStep, RerollStep, Step, SuccessStep, Term
from dicewerk.exact.explosions import exploded_ends, explosions
from dicewerk.exact.pools.joint import listed, total_of
from dicewerk.exact.pools.queries import Total
from dicewerk.exact.pools.read_ends import Ends, before_keep, narrowed, peeled
from dicewerk.exact.pools.unrolled import Fixed, Pool, Source, Union, Window, leaves_of, union, window, with_leaves
from dicewerk.exact.results import is_number
from dicewerk.exact.table import Table, Uncertain, as_table, branch, certain, combine, mix
from dicewerk.values import Value

Face = TypeVar("Face", bound=Value)

_STEPS_PER_LISTED_ROLL = 600  # to roll it further, at least


class DiceTerm:
    """Dice of one kind with their modifiers. Explosions are cut where less than 2^-depth of the chance is left."""

    def __init__(self, term: Term, depth: int, budget: Budget) -> None:
        self.faces = term.die
        self.has_labels = term.has_labels
        # A die with labels never explodes, and only that needs its faces as numbers.
        self.plain: Numbers = Table({}, 1) if term.has_labels else _as_numbers(term.die)
        self.steps = term.steps
        self.keeps_labels = term.keeps_labels
        self.depth = depth
        self.budget = budget

    def total(self, counts: Table[int]) -> Numbers:
        """Find the odds of the sum or the successes, where `counts` says how many dice are rolled."""
        budget, steps = self.budget, self.steps
        first = steps[0] if steps else None
        if self.has_labels or any(isinstance(step, KeepStep) for step in steps):
            total = self._kept_total(counts)
        elif len(counts) > 1 or counts.total > 1:
            total = rolled_sum(counts, self._worth(self.plain, 0), budget)
        elif isinstance(first, ExplodeStep) and (first.kind == "!" or (first.kind == "!!" and len(steps) == 1)):
            # However many explosions there are, just as many dice as were rolled end on a face that stops.
            (count,), (going, stopping) = counts.weights, _split(self.plain, first.takes)
            total = power(self._worth(stopping, 1), count, budget)
            if going and count:
                total = add(total, compound(self._explosions(count, going), self._worth(going, 1), budget), budget)
        else:
            total = power(self._worth(self.plain, 0), max(counts.weights), budget)
        return self._trimmed(total)

    def pools(self, count: int, origin: Hashable, level: int, ends: Ends | None) -> Table[Pool]:
        """The pools that the term may be. They are more than one only where dice were added or had to be listed.

        With `ends`, they are right only in that many of their highest and lowest dice.
        """
        return self._pools_after(self.steps, Source(origin, count, self.faces, level), ends)

    def _pools_after(self, steps: list[Step], dice: Source, ends: Ends | None) -> Table[Pool]:
        cases: Uncertain[Pool] = union([dice])
        for position, step in enumerate(steps):
            fresh = replace(dice, origin=(dice.origin, position), size=0)
            apply = partial(self._apply, step, fresh, _ends_before(steps[position + 1 :], ends))
            cases = branch(cases, apply, self.budget)
        return as_table(cases)

    def _kept_total(self, counts: Table[int]) -> Numbers:
        """Make pools up to the last keep. If dice are rolled after that, each kept die is worth a roll of its own."""
        budget, steps = self.budget, self.steps
        kept_at = max((after for after, step in enumerate(steps, 1) if isinstance(step, KeepStep)), default=0)
        rolls_on = not self.has_labels and any(isinstance(step, RerollStep | ExplodeStep) for step in steps[kept_at:])
        counting = steps[-1] if steps and isinstance(steps[-1], SuccessStep) else None
        success, failure = (counting.success, counting.failure) if counting else (None, None)

        def pools(count: int) -> Table[Pool]:
            return self._pools_after(steps[:kept_at] if rolls_on else steps, Source(None, count, self.faces, 0), None)

        def summed(pool: Pool) -> Numbers:
            return self._pool_worth(pool, kept_at) if rolls_on else total_of(Total((pool,), success, failure), budget)

        cases: Uncertain[Pool] = branch(counts, pools, budget)
        return as_table(branch(cases, lambda pool: summed(peeled(pool)), budget))

    def _pool_worth(self, pool: Pool, position: int) -> Numbers:
        """What a pool is worth after the steps from `position` on. There is no keep."""
        budget = self.budget
        if isinstance(pool, Union):
            return add_all([self._pool_worth(part, position) for part in pool.parts], budget)
        if not isinstance(pool, Window):
            kinds = _kinds_of_dice(pool)
            return add_all([power(self._worth(_as_numbers(die), position), n, budget) for n, die in kinds], budget)
        if isinstance(dice := pool.pool, Source) and (not pool.start or pool.stop == dice.size):
            best_first = sorted(_as_numbers(dice.die).weights.items(), reverse=not pool.start)
            faces = [(self._worth(certain(face), position), weight) for face, weight in best_first]
            if found := keep_and_roll(faces, dice.die.total, dice.size, pool.stop - pool.start, self.depth, budget):
                return found
        return as_table(branch(self._listed(pool), lambda dice: self._pool_worth(dice, position), budget))

    def _listed(self, pool: Window) -> Table[Fixed]:
        """List the kept dice, unless there are surely too many different rolls of them."""
        if isinstance(pool.pool, Source):
            faces, kept = len(pool.pool.die), pool.stop - pool.start
            rolls = math.comb(kept + faces - 1, min(kept, faces - 1, 30))
            self.budget.check(steps=rolls * _STEPS_PER_LISTED_ROLL)
        return listed(pool, self.budget)

    def _apply(self, step: Step, fresh: Source, ends: Ends | None, pool: Pool) -> Uncertain[Pool]:
        if isinstance(step, SuccessStep) or pool.size == 0:
            return pool
        if isinstance(step, KeepStep):
            return window(pool, step.kind, step.amount)
        if isinstance(step, ClampStep):  # it never changes the order of the dice
            return with_leaves(pool, lambda leaf: self._clamped(step, leaf))
        if isinstance(step, ExplodeStep | RerollStep):
            return self._rolled_further(step, pool, fresh, ends)
        assert_never(step)

    def _rolled_further(
        self, step: ExplodeStep | RerollStep, pool: Pool, fresh: Source, ends: Ends | None
    ) -> Uncertain[Pool]:
        budget = self.budget
        if isinstance(pool, Window):
            return branch(self._listed(pool), partial(self._apply, step, fresh, ends), budget)
        cases: Table[Pool] = certain(union([]))
        for part, (count, die) in enumerate(_kinds_of_dice(pool)):
            source = replace(fresh, origin=(fresh.origin, part), size=count, die=die)
            if isinstance(step, RerollStep):
                changed = certain(_simplified(replace(source, die=self._rerolled(die, step))))
            elif step.adds_dice:
                changed = self._with_added_dice(step, source, ends)
            else:
                changed = certain(_simplified(replace(source, die=self._changed(_as_numbers(die), step))))
            cases = combine(cases, changed, lambda a, b: narrowed(union([a, b]), ends), budget)
        return cases

    def _clamped(self, step: ClampStep, leaf: Source | Fixed) -> Pool:
        if isinstance(leaf, Fixed):
            values = (value if isinstance(value, str) else clamp(step.kind, value, step.bound) for value in leaf.values)
            return Fixed(tuple(values))
        return replace(leaf, die=self._changed(_as_numbers(leaf.die), step))

    def _with_added_dice(self, step: ExplodeStep, source: Source, ends: Ends | None) -> Table[Pool]:
        def dice(part: int, count: int, die: Numbers) -> Pool:
            return _simplified(replace(source, origin=(source.origin, part), size=count, die=die))

        matching, others = _split(_as_numbers(source.die), step.takes)
        if not matching:
            return certain(_simplified(source))
        going, stopping = self._added_faces(step)

        def ending(chains: int, given: list[Pool]) -> Table[Pool]:
            if ends and _never_at(ends, chains, going, stopping):
                return certain(union([*given, dice(1, chains, stopping)]))
            if ends and (shown := exploded_ends(chains, going, self.plain.total, ends, self.budget)):
                return shown.map(lambda rolled: union([*given, rolled, dice(1, chains, stopping)]), self.budget)
            added = self._explosions(chains, going)
            return added.map(
                lambda count: union([*given, dice(0, count, going), dice(1, chains, stopping)]), self.budget
            )

        if source.die == self.plain and step.kind == "!":
            return ending(source.size, [])
        truth = Table({value: part.total for value, part in enumerate((others, matching)) if part}, source.die.total)
        cases: Uncertain[Pool] = branch(
            power(truth, source.size, self.budget).map(int, self.budget),
            lambda chains: ending(chains, [dice(2, chains, matching), dice(3, source.size - chains, others)]),
            self.budget,
        )
        return as_table(cases)

    def _added_faces(self, step: ExplodeStep) -> tuple[Numbers, Numbers]:
        """What an added die is worth if it explodes in turn, and if it does not."""
        going, stopping = _split(self.plain, step.takes)
        if step.kind != "!p":
            return going, stopping
        return going.map(lambda face: face - 1, self.budget), stopping.map(lambda face: face - 1, self.budget)

    def _changed(self, die: Numbers, step: ClampStep | SuccessStep | RerollStep | ExplodeStep) -> Numbers:
        """One die after a step that leaves it one die."""
        budget = self.budget
        if isinstance(step, ClampStep):
            return die.map(lambda value: clamp(step.kind, value, step.bound), budget)
        if isinstance(step, SuccessStep):
            return die.map(lambda value: success_score(value, step.success, step.failure), budget)
        if isinstance(step, RerollStep):
            return _as_numbers(self._rerolled(die, step))
        matching, others = _split(die, step.takes)
        if not matching:
            return die
        going, stopping = _split(self.plain, step.takes)
        instead = add(matching, self._chain(going, going, stopping), budget)
        return mix([(matching.total, instead), (others.total, others)], die.total, budget).reduced()

    def _rerolled(self, die: Table[Value], step: RerollStep) -> Table[Value]:
        matching, others = _split(die, step.takes)
        if not matching:
            return die
        if step.kind == "ro":
            instead = self.faces
        elif step.kind == "rr":
            instead = _split(self.faces, step.takes)[1]
        else:
            assert_never(step.kind)
        return mix([(matching.total, instead), (others.total, others)], die.total, self.budget).reduced()

    def _worth(self, die: Numbers, position: int) -> Numbers:
        """What one die, with all that it adds, is worth after the steps from `position` on. There is no keep."""
        for later, step in enumerate(self.steps[position:], position + 1):
            assert not isinstance(step, KeepStep)
            if not (isinstance(step, ExplodeStep) and step.adds_dice):
                die = self._changed(die, step)
                continue
            matching, others = _split(die, step.takes)
            if matching:
                going, stopping = self._added_faces(step)
                chain = self._chain(going, going and self._worth(going, later), self._worth(stopping, later))
                exploded = add(self._worth(matching, later), chain, self.budget)
                parts = [(matching.total, exploded), (others.total, others and self._worth(others, later))]
                return mix(parts, die.total, self.budget).reduced()
        return die

    def _chain(self, going: Numbers, each: Numbers, last: Numbers) -> Numbers:
        """Added dice: some that show a face of `going` and are worth `each`, then one that is worth `last`."""
        return add(compound(self._explosions(1, going), each, self.budget), last, self.budget) if going else last

    def _explosions(self, chains: int, going: Numbers) -> Table[int]:
        return explosions(chains, going, self.plain.total, self.depth, self.budget)

    def _trimmed(self, total: Numbers) -> Numbers:
        """Drop the far end of a cut table, which is long and below the error anyway."""
        if not any(isinstance(step, ExplodeStep) for step in self.steps) or total.mass == total.total:
            return total
        weights, allowed = dict(total.weights), total.total >> self.depth
        for value in sorted(weights, reverse=True):
            allowed -= weights[value]
            if allowed < 0:
                break
            del weights[value]
        return Table(weights, total.total)


def _ends_before(steps: list[Step], ends: Ends | None) -> Ends | None:
    """What matters of the dice before these steps, if these ends matter after them."""
    for step in reversed(steps):
        if isinstance(step, KeepStep):
            ends = before_keep(step.kind, step.amount, ends)
        elif not isinstance(step, ClampStep):
            ends = None
    return ends


def _never_at(ends: Ends, chains: int, going: Numbers, stopping: Numbers) -> bool:
    """Tell whether the last dice of the chains always fill the ends, whichever dice explode."""
    if not going or max(ends) > chains:
        return False
    below = not ends.highest or max(going.weights) <= min(stopping.weights)
    return below and (not ends.lowest or min(going.weights) >= max(stopping.weights))


def _as_numbers(die: Table[Value]) -> Numbers:
    """Only rerolls meet labels. `term_of` has made sure of that."""
    assert is_number(die)
    return as_table(die)


def _split(die: Table[Face], match: Callable[[Face], bool]) -> tuple[Table[Face], Table[Face]]:
    """Return the faces that match and the others, each given that it comes up. Either may be empty."""
    parts: tuple[dict[Face, int], dict[Face, int]] = ({}, {})
    for face, weight in die.weights.items():
        parts[not match(face)][face] = weight
    return Table(parts[0], sum(parts[0].values())), Table(parts[1], sum(parts[1].values()))


def _kinds_of_dice(pool: Pool) -> list[tuple[int, Table[Value]]]:
    kinds = []
    for leaf in leaves_of(pool):
        if isinstance(leaf, Source):
            kinds.append((leaf.size, leaf.die))
        else:
            kinds += [(len(list(equal)), certain(value)) for value, equal in groupby(leaf.values)]
    return kinds


def _simplified(source: Source) -> Pool:
    """Dice that can show only one face need no rolling."""
    if source.size and (len(source.die) > 1 or source.die.mass < source.die.total):
        return source
    return Fixed(tuple(source.die.weights)[:1] * source.size)
