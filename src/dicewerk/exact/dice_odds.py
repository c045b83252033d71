"""The odds of a dice term whose count, faces and amounts may themselves be rolled."""

from __future__ import annotations

from collections.abc import Callable

from dicewerk.core import meaning, tree
from dicewerk.core.faces import Faces
from dicewerk.exact.algebra import arithmetic
from dicewerk.exact.dice_steps import ExplodeStep, term_of
from dicewerk.exact.dice_terms import DiceTerm
from dicewerk.exact.pools.functions import PoolFunctions
from dicewerk.exact.pools.unrolled import Pool
from dicewerk.exact.table import Key, Table, Uncertain, as_table, bare, branch, together
from dicewerk.values import Outcome, Value

TermKey = tuple[tree.Dice, int, Uncertain[int], tuple[Value, ...]]  # a term, its level, count and amounts


class DiceOdds:
    """Evaluates dice terms in the present case. Explosions are followed until about 2^-depth of the chance is left."""

    def __init__(self, pools: PoolFunctions, depth: int) -> None:
        self._pools = pools
        self._budget = pools.budget
        self._depth = depth
        self._totals: dict[TermKey, Uncertain[Outcome]] = {}
        self._described: dict[TermKey, Uncertain[Pool]] = {}

    def total(self, node: tree.Dice) -> Uncertain[Outcome]:
        def total(term: DiceTerm, counts: Uncertain[int]) -> Uncertain[Outcome]:
            if term.keeps_labels:
                return self._pools.total(self.pool(node), node.span)
            return term.total(as_table(counts))

        return self._found(node, self._totals, total)

    def pool(self, node: tree.Dice) -> Uncertain[Pool]:
        def pools(term: DiceTerm, counts: Uncertain[int]) -> Uncertain[Pool]:
            explodes = any(isinstance(step, ExplodeStep) for step in term.steps)
            level, ends = self._pools.context.level, self._pools.read_ends.of(node) if explodes else None
            return branch(counts, lambda count: term.pools(count, node, level, ends), self._budget)

        return self._found(node, self._described, pools)

    def _found(
        self,
        node: tree.Dice,
        found: dict[TermKey, Uncertain[Key]],
        work_out: Callable[[DiceTerm, Uncertain[int]], Uncertain[Key]],
    ) -> Uncertain[Key]:
        """Roll a term's count and amounts, and work the term out once for each set of amounts."""

        def checked(count: Outcome) -> int:
            return meaning.check_dice_count(meaning.whole_amount(count, node.count.span), node.span)

        counts = arithmetic.apply(checked, self._pools.value(node.count), self._budget)
        amounts = [] if isinstance(node.sides, Faces) else tree.nodes_of(node.sides)
        amounts += [amount for modifier in node.modifiers for amount in tree.amounts_of(modifier)]

        if type(counts) is Table and not counts.weights:  # they come from a call of which nothing is known yet
            return Table({}, 2)

        def with_amounts(values: tuple[Value, ...]) -> Uncertain[Key]:
            key = node, self._pools.context.level, counts, values
            if key not in found:
                depth = self._depth + max(as_table(counts).weights).bit_length()
                found[key] = bare(
                    work_out(DiceTerm(term_of(node, iter(values), self._budget), depth, self._budget), counts)
                )
            return found[key]

        return branch(together(map(self._pools.value, amounts), self._budget), with_amounts, self._budget)
