"""The totals of `highest` and `lowest`. Of a named pool, they ask the same question in case after case."""

from collections.abc import Callable
from typing import NamedTuple

from dicewerk.core import tree
from dicewerk.exact.algebra.arithmetic import check_digits
from dicewerk.exact.context import Route
from dicewerk.exact.pools.functions import PoolFunctions
from dicewerk.exact.pools.queries import Total
from dicewerk.exact.pools.unrolled import POOL_TYPES, Fixed
from dicewerk.exact.results import Result
from dicewerk.exact.table import Uncertain
from dicewerk.values import Outcome


class _Asked(NamedTuple):
    slot: int
    pool: Result  # what the name stood for
    query: Total
    route: Route


class KeptTotals:
    """Remembers what each call asked last. `kept` evaluates a call, and lets its pool stay a pool."""

    def __init__(self, pools: PoolFunctions, kept: Callable[[tree.Call], Result]) -> None:
        self._pools = pools
        self._context = pools.context
        self._kept = kept
        self._asked: dict[tree.Call, _Asked] = {}

    def total(self, node: tree.Call) -> Uncertain[Outcome]:
        """Return the sum of the dice that the call keeps."""
        context = self._context
        asked = self._asked.get(node)
        if asked is None or context.names[asked.slot] is not asked.pool:
            kept = self._kept(node)
            name, amount = node.arguments
            is_plain = isinstance(name, tree.Name) and isinstance(amount, tree.Constant) and not context.has_labels
            # Dice that are listed may have come from the facts of this one case.
            if not (is_plain and isinstance(kept, POOL_TYPES)) or isinstance(kept, Fixed):
                return self._pools.total(kept, node.span)
            assert isinstance(name, tree.Name)
            query = Total((kept,))
            asked = self._asked[node] = _Asked(name.slot, context.names[name.slot], query, context.route(query))
        total = context.number(asked.query, asked.route)
        check_digits(total, node.span)
        return total
