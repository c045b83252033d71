"""The odds of a chain of `let`, case by case. Cases that differ only in names no longer read are merged."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from dicewerk.core.tree import Given, Let, Node
from dicewerk.errors import DiceError
from dicewerk.exact.context import Context
from dicewerk.exact.names.columns import odds_by_columns
from dicewerk.exact.names.pool_facts import NO_FACTS, Facts, OpenQuestion
from dicewerk.exact.pools.queries import Lowest
from dicewerk.exact.pools.unrolled import POOL_TYPES, Fixed, Pool, Source, sources_of, with_leaves
from dicewerk.exact.results import Result
from dicewerk.exact.table import Key, Table, Uncertain, as_table, branch, mix
from dicewerk.values import Outcome

Evaluate = Callable[[Node], Uncertain[Key]]
Case = tuple[tuple[Result, ...], Facts]  # the values of the live names, and what is known of their pools

_FEW_FACES = 24


class LetChain:
    """One evaluation of one chain of `let`. A name is live while a later part of the chain reads it.

    The weight of a case leaves out the chance of its facts, which changes with each split. That chance is
    multiplied in once no named pool is live. Only the outermost chain that holds such a pool splits cases.
    """

    def __init__(
        self, context: Context, node: Let | Given, value: Evaluate[Outcome], pool: Evaluate[Outcome | Pool]
    ) -> None:
        self.context = context
        self.node = node
        self.value = value
        self.pool = pool
        self.owner = context.known[-1] is None
        self._case_by_case: set[Node] = set()

    @property
    def condition(self) -> Node:
        """The condition of a `given`, in the form that the cases of `result` can answer."""
        assert isinstance(self.node, Given)
        return self.node.condition

    def as_value(self) -> Table[Outcome]:
        """Find the odds of the chain's result, with a pool as its sum."""
        return self.result(self._last_read_of_pools if self.owner else self.value)

    def as_pool(self) -> Table[Outcome | Pool]:
        """Find the odds of the chain's result, in which a pool stays a pool."""
        return self.result(self.listed_pool)

    def result(self, body: Evaluate[Key]) -> Table[Key]:
        """Find the odds of what `body` makes of the chain's last part."""
        context, usage = self.context, self.context.usage
        live: list[int] = []
        cases: Table[Case] = Table({((), NO_FACTS): 1}, 1)
        if len(self.node.bindings) > 1 and (folded := context.folding.fold(self.node, context.names, self.value)):
            self.node, live = folded.rest, folded.slots
            cases = folded.values.map(lambda values: (values, NO_FACTS), context.budget)
        last_read: dict[int, int] = {}
        for position, part in enumerate([*(binding.value for binding in self.node.bindings), self.node.body]):
            last_read |= dict.fromkeys(usage.free[part], position)
        if isinstance(self.node, Given):
            last_read |= dict.fromkeys(usage.free[self.node.condition], len(self.node.bindings))
        for position, (_, slot, value) in enumerate(self.node.bindings):
            following = [kept for kept in (*live, slot) if last_read.get(kept, 0) > position]
            cases = self._bind(cases, live, slot, value, following)
            live = following
        parts = [(weight, known, result) for weight, _, known, result in self._each(cases, live, body, self.node.body)]
        return self._weighed(parts, cases.total)

    def _bind(self, cases: Table[Case], live: list[int], slot: int, value: Node, following: list[int]) -> Table[Case]:
        context, usage = self.context, self.context.usage
        is_pool = slot in usage.as_pool
        places = [live.index(kept) for kept in following if kept != slot]
        evaluate: Evaluate[Outcome | Pool] = self.pool if is_pool else self.value
        if not is_pool and context.has_labels and usage.kind(value) != "number":
            evaluate, is_pool = self._total_or_labels, True
        if self.owner and not is_pool and not places:
            evaluate = self._last_read_of_pools
        settled: list[tuple[int, Facts, Uncertain[Case]]] = []
        options: tuple[list[tuple[tuple[Result, ...], int]], int]
        for weight, values, known, result in self._each(cases, live, evaluate, value):
            values = tuple([values[place] for place in places])
            stays_whole = slot not in following or usage.reads[slot] == 1
            if stays_whole and value in context.unfinished and type(result) is Table and result.mass < result.total:
                # The call may never end, so the chance that it lacks stays lost even where the name is not read.
                ended = (Table(result.weights, result.mass),) if slot in following else ()
                options = [(ended, result.mass)] if result.weights else [], result.total
            elif slot not in following:
                options = [((), 1)], 1
            elif usage.reads[slot] == 1:
                options = [((result,), 1)], 1  # nothing else must agree with it, so it can stay a table
            else:
                table = as_table(branch(result, self._shared, context.budget) if is_pool else result)
                options = [((option,), share) for option, share in table.weights.items()], table.total
            # The facts go on with a case for as long as the case holds a pool.
            going, ending = {}, {}
            for option, share in options[0]:
                if known.questions and any(map(_holds_pool, values + option)):
                    going[values + option, known] = share
                else:
                    ending[values + option, NO_FACTS] = share
            if going:
                settled.append((weight, NO_FACTS, Table(going, options[1])))
            if ending:
                settled.append((weight, known, Table(ending, options[1])))
        bound = self._weighed(settled, cases.total)
        stays_a_table = slot in following and usage.reads[slot] == 1 and not is_pool
        return self._with_tables_mixed(bound) if stays_a_table and len(bound) > 1 else bound

    def _with_tables_mixed(self, cases: Table[Case]) -> Table[Case]:
        """Merge the cases that differ only in the table of their last name, so that it is worked on once."""
        groups: dict[Case, list[tuple[int, Result]]] = {}
        for (values, known), weight in cases.weights.items():
            groups.setdefault((values[:-1], known), []).append((weight, values[-1]))
        merged: dict[Case, int] = {}
        for (values, known), parts in groups.items():
            if sum(type(last) is Table and len(last) > 1 for _, last in parts) > 1:
                weight = sum(share for share, _ in parts)
                parts = [(weight, mix(parts, weight, self.context.budget).reduced())]
            merged |= {((*values, last), known): share for share, last in parts}
        return Table(merged, cases.total)

    def _last_read_of_pools(self, node: Node) -> Uncertain[Outcome]:
        """No later part must agree with this one, so it need not split the case if it can take all answers at once."""
        if self.context.known[-1] == NO_FACTS and node not in self._case_by_case:
            if found := odds_by_columns(self.context, node, self.value):
                return found
            self._case_by_case.add(node)
        return self.value(node)

    def _total_or_labels(self, node: Node) -> Result:
        """A pool of labels has no total, but it may have a name. That is an error only where the name is read."""
        try:
            return self.value(node)
        except DiceError as error:
            if error.cause.key != "meaning.labels_in_pool":
                raise
            return self.pool(node)

    def _each(
        self, cases: Table[Case], live: list[int], evaluate: Evaluate[Key], node: Node
    ) -> Iterator[tuple[int, tuple[Result, ...], Facts, Uncertain[Key]]]:
        """Yield each case's weight, names, facts and result. A case that leaves a question open is split first."""
        context = self.context
        level = context.level
        count = 0
        try:
            for (values, known), weight in cases.weights.items():
                context.names.update(zip(live, values, strict=True))
                guarding = self.owner and any(map(_holds_pool, values))
                waiting = [known]
                while waiting:
                    known = waiting.pop()
                    count += 1
                    context.budget.count(20)
                    if not count & 0xF:
                        context.budget.check_size(count + len(waiting))
                    if self.owner:
                        context.known[level] = known if guarding else None
                    try:
                        result = evaluate(node)
                    except OpenQuestion as unknown:
                        if not guarding or unknown.level != level:
                            raise
                        waiting += context.questions.split(known, unknown.questions)
                    else:
                        yield weight, values, known, result
        finally:
            if self.owner:
                context.known[level] = None

    def _weighed(self, parts: list[tuple[int, Facts, Uncertain[Key]]], total: int) -> Table[Key]:
        """Mix results, each with its weight times the chance of its facts."""
        chances = [self.context.questions.chance(known) if known.questions else (1, 1) for _, known, _ in parts]
        common = math.lcm(*{out_of for _, out_of in chances})
        weighed = (
            (weight * share * (common // out_of), result)
            for (weight, _, result), (share, out_of) in zip(parts, chances, strict=True)
        )
        return mix(weighed, total * common, self.context.budget)

    def _shared(self, pool: Outcome | Pool) -> Result:
        """The pool as one that several queries must agree on. A single small die is simply rolled."""
        if not isinstance(pool, POOL_TYPES):
            return pool
        if (
            isinstance(pool, Source)
            and not (pool.shared or pool.after)
            and pool.size == 1
            and len(pool.die) <= _FEW_FACES
        ):
            return pool.die.map(lambda face: Fixed((face,)), self.context.budget)
        return with_leaves(pool, lambda leaf: replace(leaf, shared=True) if isinstance(leaf, Source) else leaf)

    def listed_pool(self, node: Node) -> Result:
        """A pool that leaves the chain must not depend on facts that stay behind."""
        context = self.context

        def listed(pool: Outcome | Pool) -> Result:
            if self.owner and isinstance(pool, POOL_TYPES) and _holds_pool(pool):
                return context.dice(Lowest((pool,)))
            return pool

        return branch(self.pool(node), listed, context.budget)


def _holds_pool(value: Result) -> bool:
    """Whether a named pool that is not rolled yet is in it."""
    if type(value) is Table:
        return any(map(_holds_pool, value.weights))
    if type(value) is Fixed or (type(value) is Source and not value.after):
        return type(value) is Source and value.shared
    return isinstance(value, POOL_TYPES) and any(source.shared for source in sources_of(value))
