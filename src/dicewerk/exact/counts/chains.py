"""Decides which chains of `let` are worked out by the counts of faces, and keeps their odds for other cases."""

from collections.abc import Callable, Hashable
from typing import Protocol

from dicewerk.core import tree
from dicewerk.core.tree import Node
from dicewerk.exact.context import Context
from dicewerk.exact.counts.rolls import Evaluate, plays, rolls_dice
from dicewerk.exact.counts.scoring import FEWEST_COUNTS, Scored, Scoring
from dicewerk.exact.counts.terms import UnsuitedError
from dicewerk.exact.results import StrictRecord
from dicewerk.exact.table import Key, Table, Uncertain, branch
from dicewerk.values import Outcome, Value


class _Chain(Protocol):
    def __call__(self, node: tree.Let, body: Callable[[Node], Uncertain[Key]]) -> Uncertain[Key]:
        """Work out a chain in the general way."""


class CountedChains:
    """Offers the odds of a chain in the present case. Where it gives None, the general way has to find them."""

    def __init__(self, context: Context, value: Evaluate, pool: Evaluate, chain: _Chain) -> None:
        self._context = context
        self._value = value
        self._pool = pool
        self._chain = chain
        self._parts: dict[tree.Let, int] = {}  # how many parts of each chain are worth trying
        self._rests: dict[tuple[tree.Let, int], tree.Let] = {}
        self._calls: dict[tree.RuleCall, tree.Let] = {}  # each as a chain with no names
        self._scorings: dict[tree.Let, Scoring] = {}
        self._found: dict[Hashable, Scored] = {}

    def result(
        self, node: tree.Let, wanted: str, body: Callable[[Node], Uncertain[Key]]
    ) -> Uncertain[Key] | Table[Outcome] | None:
        """`wanted` is "number", "value" or "pool", and `body` evaluates the chain's last part as that."""
        if not (most := self._most_parts(node)):
            return None
        scored = self._scored(node, min(most, len(node.bindings)) if wanted == "pool" else most)
        if scored is None:
            return None
        if scored.done > len(node.bindings):
            return self._outcomes(node.body, scored, wanted)
        later = node.bindings[scored.done :]
        rest = self._rests.setdefault((node, scored.done), tree.Let(node.span, later, node.body))

        def finished(values: tuple[Value, ...]) -> Uncertain[Key]:
            self._context.names.update(zip(scored.slots, values, strict=True))
            return self._chain(rest, body) if later else body(node.body)

        return branch(scored.values, finished, self._context.budget)

    def called(self, node: tree.RuleCall, wanted: str) -> Table[Outcome] | None:
        """Offer the odds of a call that rolls a pool for its rule, as `score(6d6)` does."""
        if (chain := self._calls.get(node)) is None:
            chain = self._calls[node] = tree.Let(node.span, (), node)
        scored = self._scored(chain, 1) if wanted != "pool" and self._most_parts(chain) else None
        return self._outcomes(node, scored, wanted) if scored else None

    def _most_parts(self, node: tree.Let) -> int:
        most = self._parts.get(node)
        if most is None:
            most = self._parts[node] = len(node.bindings) + 1 if self._is_promising(node) else 0
        return most

    def _outcomes(self, body: Node, scored: Scored, wanted: str) -> Table[Outcome] | None:
        budget = self._context.budget
        if isinstance(body, tree.MakeRecord):
            return scored.values.map(lambda row: StrictRecord(body.names, row), budget) if wanted == "value" else None
        if wanted == "number" and any(isinstance(value, str) for (value,) in scored.values.weights):
            return None
        return scored.values.map(lambda row: row[0], budget)

    def _scored(self, node: tree.Let, most: int) -> Scored | None:
        scored = self._found.get(self._key(node, most))
        if scored is None:
            scoring = self._scorings.pop(node, None) or Scoring(self._context, node, self._value, self._pool)
            try:
                scored = scoring.result(most)
            except (UnsuitedError, RecursionError):
                self._parts[node] = 0
                return None
            if not scoring.is_full:
                self._scorings[node] = scoring
            if scored.done < most:
                self._parts[node] = scored.done
            self._found[self._key(node, scored.done)] = scored
        return scored

    def _key(self, node: tree.Let, done: int) -> Hashable:
        """The odds of the first parts depend only on the outer names that these read."""
        parts = [*(binding.value for binding in node.bindings), node.body][:done]
        slots = {slot for part in parts for slot in self._context.usage.free[part]}
        slots.difference_update(binding.slot for binding in node.bindings)
        return node, done, *[self._context.names[slot] for slot in sorted(slots)]

    def _is_promising(self, node: tree.Let) -> bool:
        """Tell whether the chain names dice, none of which come from a game, and may ask for many counts."""
        named = [(slot, value) for _, slot, value in node.bindings]
        if isinstance(call := node.body, tree.RuleCall) and not call.rule.is_recursive:
            named += zip(call.rule.parameters, call.arguments, strict=True)
        rolled = False
        for slot, value in named:
            parts = list(tree.walk(value, into_rules=False)) if slot in self._context.usage.as_pool else []
            if any(map(rolls_dice, parts)):
                rolled = True
                if any(map(plays, parts)):
                    return False
        kinds = list(map(type, tree.walk(node))) if rolled else []
        return kinds.count(tree.Count) >= (1 if tree.Each in kinds or tree.RuleCall in kinds else FEWEST_COUNTS)
