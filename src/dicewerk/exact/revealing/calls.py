"""The table of a call whose rule rolls nothing, and reads its pools by rank, count and size."""

from collections.abc import Mapping
from math import comb, prod
from typing import get_args

from dicewerk.core import tree
from dicewerk.core.tree import Node, Rule
from dicewerk.exact.evaluate import Evaluation
from dicewerk.exact.pools.unrolled import Source, Window
from dicewerk.exact.results import Result, is_number, is_value
from dicewerk.exact.revealing.attempt import Attempt, Forgetting
from dicewerk.exact.revealing.bounded import BoundedPool
from dicewerk.exact.revealing.peeled import PeeledPool
from dicewerk.exact.revealing.pools import ForgottenError, HiddenPool
from dicewerk.exact.revealing.reading import Pending, Ranks, UnfitError, only_reads
from dicewerk.exact.table import Table, as_table, together
from dicewerk.values import Value

_FEW_ROLLS = 200  # are listed at less cost
_MOST_FACES = 200


class RevealedCalls:
    """Forgetting is a guess: if a forgotten die is read after all, the work starts again and forgets in another way."""

    def __init__(self, evaluation: Evaluation) -> None:
        self._context = evaluation.context
        self._root = evaluation.root
        self._hidden: dict[tuple[int, Table[Value], Forgetting], HiddenPool] = {}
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
        for forgetting in get_args(Forgetting):
            pools = [self._hide(source, forgetting) for source in sources]
            try:
                weights = Attempt(self._context, pools, forgetting, rolls * len(calls)).weights(calls.weights)
            except ForgottenError:
                continue
            except (UnfitError, RecursionError):
                break
            return Table(weights, calls.total * prod(source.die.total**source.size for source in sources))
        return None

    def _hide(self, source: Source, forgetting: Forgetting) -> HiddenPool:
        key, budget = (source.size, source.die, forgetting), self._context.budget
        if key not in self._hidden:
            die = {face: weight for face, weight in source.die.weights.items() if not isinstance(face, str)}
            if forgetting in ("downwards", "upwards"):
                self._hidden[key] = PeeledPool(source.size, die, budget, upwards=forgetting == "upwards")
            else:
                self._hidden[key] = BoundedPool(source.size, die, budget)
        return self._hidden[key]
