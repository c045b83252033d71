"""Finds the odds of a function call: by a fast way where there is one, and else from the function's definition."""

from __future__ import annotations

from collections.abc import Callable
from typing import assert_never

from dicewerk.core import meaning, tree
from dicewerk.core.functions import Argument, NumberFunction, PlainFunction, PoolFunction, SpecialForm, Takes
from dicewerk.core.tree import Node
from dicewerk.exact.algebra import arithmetic
from dicewerk.exact.algebra.sums import power
from dicewerk.exact.names.kept_totals import KeptTotals
from dicewerk.exact.pools.cards import CardFunctions
from dicewerk.exact.pools.functions import PoolFunctions
from dicewerk.exact.pools.unrolled import Fixed, Pool
from dicewerk.exact.results import Result
from dicewerk.exact.table import Key, Table, Uncertain, branch, branch_both, together
from dicewerk.values import Number, Outcome, Value


class Calls:
    """Chooses how each call is worked out. `outcome` evaluates an option of `pick`, with a pool as its sum."""

    def __init__(
        self, pools: PoolFunctions, cards: CardFunctions, outcome: Callable[[Node], Uncertain[Outcome]]
    ) -> None:
        self._pools = pools
        self._cards = cards
        self._outcome = outcome
        self._number = pools.number
        self._budget = pools.budget
        self._kept_totals = KeptTotals(pools, self.pool)

    def value(self, node: tree.Call) -> Uncertain[Outcome]:
        """Evaluate a call, with a pool as its sum."""
        function = node.function
        if isinstance(function, NumberFunction):
            return self._number_function(function, node)
        if function.name == "repeat":
            return self._pools.repeated_total(node)
        if function.name == "pick":
            return self._picked(node, self._outcome)
        if function.name in ("highest", "lowest"):
            return self._kept_totals.total(node)
        return self._pools.total(self.pool(node), node.span)

    def pool(self, node: tree.Call) -> Result:
        """Evaluate a call, and let a pool stay a pool."""
        function = node.function
        if isinstance(function, PoolFunction):
            return self._pool_function(function, node)
        if isinstance(function, SpecialForm):
            return self._special_form(function, node)
        if isinstance(function, NumberFunction):
            return self._pools.value(node)  # which may know the result from another case
        assert_never(function)

    def _special_form(self, form: SpecialForm, node: tree.Call) -> Result:
        match form.name:
            case "repeat":
                return self._pools.repeat(node)
            case "pool":
                return self._pools.joined(node)
            case "draw":
                return self._cards.draw(node)
            case "pick":
                return self._picked(node, self._pools.pool_or_value)
            case "binomial":
                return self._binomial(node)
            case "tries":
                return self._outcome(node)
            case _:
                assert_never(form.name)

    def _picked(self, node: tree.Call, result: Callable[[Node], Uncertain[Key]]) -> Uncertain[Key]:
        index, *options = node.arguments

        def option(number: Number) -> Uncertain[Key]:
            return result(options[meaning.picked(number, len(options), index.span)])

        return branch(self._number(index), option, self._budget)

    def _binomial(self, node: tree.Call) -> Uncertain[Number]:
        def successes(count: int, number: Number) -> Uncertain[Number]:
            meaning.check_dice_count(count, node.span)
            wins, total = meaning.as_chance(number, chance.span).as_integer_ratio()
            return count * wins if total == 1 else power(Table({0: total - wins, 1: wins}, total), count, self._budget)

        amount, chance = node.arguments
        return branch_both(self._pools.amounts(amount), self._number(chance), successes, self._budget)

    def _number_function(self, function: NumberFunction, node: tree.Call) -> Uncertain[Number]:
        match function.name:
            case "min" | "max":
                result, *others = map(self._number, node.arguments)
                for other in others:
                    result = arithmetic.extreme(result, other, self._budget, least=function.name == "min")
                return result
            case "abs" | "floor" | "ceil" | "round":  # these add no digits, so their results need no check
                return arithmetic.apply(function.definition, self._number(node.arguments[0]), self._budget)
            case "straight":
                return self._pools.straight(*node.arguments)
            case "wins":
                return self._pools.wins(*node.arguments)
            case "size":
                return self._cards.size(*node.arguments)
            case "symbols":
                return self._cards.symbols(*node.arguments)

        def defined(values: tuple[Value | Fixed, ...]) -> Number:
            return function.apply(map(_plain, values), node.span)

        return arithmetic.apply(defined, self._listed_arguments(function, node), self._budget)

    def _pool_function(self, function: PoolFunction, node: tree.Call) -> Uncertain[Pool]:
        match function.name:
            case "highest":
                return self._pools.highest(*node.arguments)
            case "lowest":
                return self._pools.lowest(*node.arguments)
            case "sets":
                return self._pools.sets(*node.arguments)
            case "without":
                return self._pools.without(node)
            case "rank":
                return self._cards.rank(*node.arguments)

        def defined(values: tuple[Value | Fixed, ...]) -> Pool:
            dice = function.apply(map(_plain, values), node.span)
            meaning.check_dice_count(len(dice), node.span)
            return Fixed(dice)

        return arithmetic.apply(defined, self._listed_arguments(function, node), self._budget)

    def _listed_arguments(self, function: PlainFunction, node: tree.Call) -> Uncertain[tuple[Value | Fixed, ...]]:
        """List every way in which the arguments can fall.

        They are independent within one case: what two of them share has a name, and the case has settled it.
        """
        listed = (self._listed(function.takes_at(place), argument) for place, argument in enumerate(node.arguments))
        return together(listed, self._budget)

    def _listed(self, takes: Takes, argument: Node) -> Uncertain[Value | Fixed]:
        match takes:
            case "number":
                return self._number(argument)
            case "amount":
                return self._pools.amounts(argument)
            case "value":
                return self._pools.value(argument)
            case "pool":
                return self._pools.listed(self._pools.pools(argument))
            case "pool or number":
                return self._pools.listed(self._pools.as_dice(argument, self._pools.pool_or_value(argument)))
            case _:
                assert_never(takes)


def _plain(value: Value | Fixed) -> Argument:
    return value.values if isinstance(value, Fixed) else value
