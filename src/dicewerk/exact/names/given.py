"""The odds of a chain of `let` that is rolled again until its condition holds."""

from fractions import Fraction
from typing import NamedTuple, final

from dicewerk.core.tree import Node
from dicewerk.exact.names.let_chain import Evaluate, LetChain
from dicewerk.exact.table import Key, Table, Uncertain, mix
from dicewerk.values import Number


@final
class _ThrownAway(NamedTuple):
    """The outcome of a try whose condition is false."""

    mark: object  # which makes it equal to no other tuple


_THROWN_AWAY = _ThrownAway(object())


def kept_tries(chain: LetChain, number: Evaluate[Number], body: Evaluate[Key]) -> tuple[Table[Key], Fraction]:
    """Return the odds among the tries that are kept, and the chance of the condition. The table may be empty.

    Only what is known to be thrown away leaves the denominator. What was lost by cutting stays lost, so it still
    bounds the error, however rare the condition is.
    """

    def one_try(result: Node) -> Uncertain[Key | _ThrownAway]:
        holds = number(chain.condition)
        if type(holds) is not Table:
            return body(result) if holds else _THROWN_AWAY
        false = holds.weights.get(0, 0)
        parts: list[tuple[int, Uncertain[Key | _ThrownAway]]] = [(false, _THROWN_AWAY)] if false else []
        if true := holds.mass - false:
            parts.append((true, body(result)))
        return mix(parts, holds.total, chain.context.budget)

    tries = chain.result(one_try)
    weights = {key: weight for key, weight in tries.weights.items() if not isinstance(key, _ThrownAway)}
    kept = tries.total - tries.weights.get(_THROWN_AWAY, 0)
    return Table(weights, kept), Fraction(kept, tries.total)
