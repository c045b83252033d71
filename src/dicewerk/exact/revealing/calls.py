"""The table of a call whose rule rolls nothing, and reads its pools by rank, count and size.

The call is followed question by question, with all that may be known of the pools at once. Cases merge when they
have forgotten what told them apart. Forgetting is a guess: if a forgotten die is read after all, the work starts again
and forgets less.
"""

from collections import defaultdict
from collections.abc import Mapping
from math import comb, prod
from operator import getitem
from typing import Literal

from dicewerk.core import tree
from dicewerk.core.tree import Node, Rule
from dicewerk.exact.budget import Budget
from dicewerk.exact.evaluate import Evaluation
from dicewerk.exact.pools.unrolled import Source, Window
from dicewerk.exact.results import Result, is_number, is_value
from dicewerk.exact.revealing.hidden import ForgottenError, HiddenPool, Question
from dicewerk.exact.revealing.reading import Open, Pending, Place, Ranks, Reader, UnfitError, only_reads, start_of
from dicewerk.exact.table import Table, as_table, together
from dicewerk.values import Value

Cases = dict[tuple[int, ...], int]  # by what is known of each pool, the ways in which the forgotten dice fall
Forgetting = Literal["after each answer", "at each call", "never"]

_ATTEMPTS: tuple[Forgetting, ...] = "after each answer", "at each call", "never"
_FEW_ROLLS = 200  # are listed at less cost
_MOST_FACES = 200
_CASES_PER_ROLL = 20  # with more, listing is cheaper
_SPARE_CALLS = 100


class RevealedCalls:
    def __init__(self, evaluation: Evaluation) -> None:
        self._context = evaluation.context
        self._root = evaluation.root
        self._hidden: dict[tuple[int, Table[Value]], HiddenPool] = {}
        self._fits: dict[Rule, bool] = {}
        self._tables: dict[tuple[object, ...], Table[Value] | None] = {}

    def table(self, node: tree.RuleCall, arguments: Mapping[int, Result], *, as_number: bool) -> Table[Value] | None:
        """Return the table of a call in the present case, or None if its pools must be listed."""
        context, rule = self._context, node.rule
        given = [*arguments.values(), *map(context.names.__getitem__, rule.captured)]
        if {Source, Window}.isdisjoint(map(type, given)):
            return None
        if rule not in self._fits:
            self._fits[rule] = only_reads(rule.body)
        if not self._fits[rule]:
            return None
        sources: list[Source] = []
        values: list[Ranks | Value | Table[Value]] = []
        for each in given:
            source = each.pool if type(each) is Window else each
            if type(source) is Source and self._can_hide(source, node):
                if not (source.shared and source in sources):
                    sources.append(source)
                place = sources.index(source) if source.shared else len(sources) - 1
                values.append(Ranks(place, *((each.start, each.stop) if type(each) is Window else (0, source.size))))
            elif is_value(each) and as_table(each).mass == as_table(each).total:
                values.append(each)
            else:
                return None
        key = rule, as_number, *sources, *values
        if key not in self._tables:
            starts = as_table(together(values, context.budget))
            calls = starts.map(lambda each: Pending(rule, each, 0 if as_number else None), context.budget)
            self._tables[key] = self._revealed(calls, sources)
        return self._tables[key]

    def _can_hide(self, source: Source, call: tree.RuleCall) -> bool:
        die = source.die
        if source.is_drawn or len(die) > _MOST_FACES or die.mass < die.total or not is_number(die):
            return False
        return not source.shared or self._is_only_reader(call)

    def _is_only_reader(self, call: tree.RuleCall) -> bool:
        """Tell whether nothing has been asked of named pools so far, and nothing but this call will read them."""
        known, free = self._context.known, self._context.usage.free
        if not isinstance(self._root, tree.Let) or len(known) > 1 or known[0] is None or known[0].questions:
            return False
        node: Node = self._root.body
        while isinstance(node, tree.Arithmetic | tree.Compare | tree.Unary | tree.Tagged):
            reading = [child for child in tree.children(node) if free[child]]
            if len(reading) != 1:
                return False
            node = reading[0]
        return node is call

    def _revealed(self, calls: Table[Pending], sources: list[Source]) -> Table[Value] | None:
        rolls = prod(comb(source.size + len(source.die) - 1, source.size) for source in sources)
        if rolls <= _FEW_ROLLS:
            return None
        budget = self._context.budget
        for source in sources:
            if (source.size, source.die) not in self._hidden:
                die = {face: weight for face, weight in source.die.weights.items() if not isinstance(face, str)}
                self._hidden[source.size, source.die] = HiddenPool(source.size, die, budget)
        pools = [self._hidden[source.size, source.die] for source in sources]
        reader = Reader(pools, self._context.usage.as_pool, budget)
        for forgetting in _ATTEMPTS:
            try:
                weights = _Attempt(reader, pools, forgetting, rolls * len(calls), budget).weights(calls.weights)
            except ForgottenError:
                continue
            except (UnfitError, RecursionError):
                break
            return Table(weights, calls.total * prod(source.die.total**source.size for source in sources))
        return None


class _Attempt:
    def __init__(
        self, reader: Reader, pools: list[HiddenPool], forgetting: Forgetting, rolls: int, budget: Budget
    ) -> None:
        self._reader = reader
        self._pools = pools
        self._ways = [pool.ways for pool in pools]
        self._shorter = [pool.shortened for pool in pools]
        self._forgetting = forgetting
        self._budget = budget
        self._cases_left = _CASES_PER_ROLL * rolls
        self._weights: dict[Value, int] = {}
        self._next: dict[Pending, Cases] = {}

    def weights(self, calls: Mapping[Pending, int]) -> dict[Value, int]:
        self._next = {call: {(0,) * len(self._pools): weight} for call, weight in calls.items()}
        # A rule that goes on for longer may never end, and the states of a game know how to tell.
        for _ in range(_SPARE_CALLS + 2 * sum(pool.size + len(pool.faces) for pool in self._pools)):
            waiting, self._next = self._next, {}
            for call, cases in waiting.items():
                self._follow(call, cases)
            if not self._next:
                return self._weights
        raise UnfitError

    def _follow(self, call: Pending, start: Cases) -> None:
        waiting: list[tuple[Place, dict[Question, int], Cases]] = [(start_of(call), {}, start)]
        while waiting:
            place, answers, cases = waiting.pop()
            self._cases_left -= len(cases)
            if self._cases_left < 0:
                raise UnfitError
            self._budget.check(steps=100 + 10 * len(cases))
            outcome = self._reader.outcome(place, answers)
            if type(outcome) is Open:
                question, place = outcome
                parts = self._split(self._shortened(cases) if self._forgetting == _ATTEMPTS[0] else cases, question)
                waiting += [(place, answers | {question: value}, part) for value, part in parts.items()]
            elif type(outcome) is Pending:
                following = self._next.setdefault(outcome, {})
                for known, weight in (cases if self._forgetting == "never" else self._shortened(cases)).items():
                    following[known] = following.get(known, 0) + weight
            else:
                total = sum([prod(map(getitem, self._ways, known), start=w) for known, w in cases.items()])
                self._weights[outcome] = self._weights.get(outcome, 0) + total

    def _split(self, cases: Cases, question: Question) -> dict[int, Cases]:
        parts: defaultdict[int, Cases] = defaultdict(dict)
        place, count = question.pool, 0
        for known, weight in cases.items():
            before, behind = known[:place], known[place + 1 :]
            answers = self._pools[place].answers(known[place], question)
            for value, own in answers:
                part, key = parts[value], (*before, own, *behind)
                part[key] = part.get(key, 0) + weight
            count += len(answers)
        self._budget.check_size(count)
        return parts

    def _shortened(self, cases: Cases) -> Cases:
        merged: Cases = {}
        for known, weight in cases.items():
            kept, factors = zip(*map(getitem, self._shorter, known), strict=True)
            merged[kept] = merged.get(kept, 0) + prod(factors, start=weight)
        return merged
