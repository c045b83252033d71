"""Plain functions in lanes. One that has no fast path here runs from its definition in the table of functions."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, assert_never

import numpy as np

from dicewerk.core import meaning
from dicewerk.core.functions import Argument, NumberFunction, PlainFunction, PoolFunction
from dicewerk.core.tree import Call, KeepKind, Power
from dicewerk.sampling import checks, numbers, pools
from dicewerk.sampling.frame import Frame
from dicewerk.sampling.grouping import equal_lanes
from dicewerk.sampling.numbers import Numbers
from dicewerk.sampling.pools import Pool, check_room

if TYPE_CHECKING:
    from dicewerk.sampling.evaluate import Evaluation


class Application(NamedTuple):
    """A call that is about to be rolled. Each of its arguments must be asked for once, from the left."""

    function: PlainFunction
    node: Call
    frame: Frame
    evaluation: "Evaluation"

    def result(self) -> Numbers | Pool:
        if fast_path := _FAST_PATHS.get(self.function.name):
            return fast_path(self)
        arguments, rows = [], 0
        for position in range(len(self.node.arguments)):
            arguments.append(argument := self._argument(position))
            rows += argument.shape[0] if isinstance(argument, Pool) else 1
            check_room(rows, self.frame.size)
        return self.by_definition(arguments)

    def number(self, position: int) -> Numbers:
        return self.evaluation.number(self.node.arguments[position], self.frame)

    def pool(self, position: int) -> Pool:
        pool = self.evaluation.pool(self.node.arguments[position], self.frame)
        return pool if self.function.takes_labels else checks.without_labels(pool, self.node.span, self.frame)

    def by_definition(self, arguments: Sequence[Numbers | Pool]) -> Numbers | Pool:
        """Run the definition once for each different set of arguments, and hand the results out to the lanes."""
        lanes, span = self.frame.size, self.node.span
        firsts, groups = equal_lanes(arguments, lanes)
        cases = self._cases([each.take(firsts) for each in arguments], len(firsts))
        match function := self.function:
            case NumberFunction():
                totals = np.array([function.apply(case, span) for case in cases], object)
                return numbers.from_python(totals, len(firsts)).take(groups)
            case PoolFunction():
                results = []
                for case in cases:
                    results.append(dice := function.apply(case, span))
                    check_room(len(dice), lanes)
                return pools.from_lists(results, self.frame.labels).take(groups)
            case _:
                assert_never(function)

    def _argument(self, position: int) -> Numbers | Pool:
        match takes := self.function.takes_at(position):
            case "pool":
                return self.pool(position)
            case "number":
                return self.number(position)
            case "value":
                return self.evaluation.value(self.node.arguments[position], self.frame)
            case "amount":
                amounts = self.number(position)
                checks.whole_amounts(amounts, self.node.arguments[position].span)  # which refuses what is no amount
                return amounts
            case "pool or number":
                raise TypeError("only a special form takes either a pool or a number")
            case _:
                assert_never(takes)

    def _cases(self, arguments: Sequence[Numbers | Pool], lanes: int) -> Iterator[list[Argument]]:
        labels = self.frame.labels
        columns = [each.lists(labels) if isinstance(each, Pool) else each.outcomes(lanes, labels) for each in arguments]
        for lane in range(lanes):
            if not lane % 64:
                self.frame.check_clock()
            yield [column[lane] for column in columns]


def power(base: Numbers, exponent: Numbers, node: Power, frame: Frame) -> Numbers:
    firsts, groups = equal_lanes([base, exponent], frame.size)
    cases = zip(base.take(firsts).values(len(firsts)), exponent.take(firsts).values(len(firsts)), strict=True)
    return numbers.from_outcomes([meaning.power(*case, node.span) for case in cases], ()).take(groups)


def _symbols(call: Application) -> Numbers:
    pool, frame = call.pool(0), call.frame
    words = call.evaluation.value(call.node.arguments[1], frame)
    firsts, groups = equal_lanes([words], frame.size)
    different = words.take(firsts).outcomes(len(firsts), frame.labels)
    on_faces = np.array(
        [[meaning.symbols_on(face, word, call.node.span) for face in ("", *frame.labels)] for word in different]
    )
    check_room(*pool.shape)
    found = (on_faces[groups, pools.labels_of(pool)] * pool.mask).sum(axis=0, dtype=np.int64)
    return Numbers(found, int(found.max()))


def _rank(call: Application) -> Numbers | Pool:
    pool = call.pool(0).descending()
    places = [call.number(position) for position in range(1, len(call.node.arguments))]
    if not all(place.is_constant and place.scale == 1 and place.data > 0 for place in places):
        return call.by_definition([pool, *places])
    rows = [place.data - 1 for place in places if place.data <= pool.shape[0]]
    check_room(len(rows), call.frame.size)
    return Pool(pool.dice._replace(data=pool.dice.data[rows]), None if pool.kept is None else pool.kept[rows])


def _size(call: Application) -> Numbers:
    pool = call.pool(0)
    return Numbers(numbers.wide(pool.sizes), pool.shape[0])


def _extreme(call: Application) -> Numbers:
    result = call.number(0)
    for position in range(1, len(call.node.arguments)):
        result = numbers.extreme(call.function.name, result, call.number(position), call.frame.size)
    return result


def _keep(call: Application, kind: KeepKind) -> Pool:
    return pools.keep(call.pool(0), kind, checks.whole_amounts(call.number(1), call.node.arguments[1].span))


def _straight(call: Application) -> Numbers | Pool:
    pool = call.pool(0)
    return call.by_definition([pool]) if pool.dice.scale > 1 or pool.dice.is_python else pools.straight(pool)


_FAST_PATHS: dict[str, Callable[[Application], Numbers | Pool]] = {
    **dict.fromkeys(("min", "max"), _extreme),
    "abs": lambda call: numbers.unary("abs", call.number(0), call.frame.size),
    "floor": lambda call: numbers.unary("floor", call.number(0), call.frame.size),
    "ceil": lambda call: numbers.unary("ceil", call.number(0), call.frame.size),
    "round": lambda call: numbers.unary("round", call.number(0), call.frame.size),
    "highest": lambda call: _keep(call, "kh"),
    "lowest": lambda call: _keep(call, "kl"),
    "sets": lambda call: pools.sets(call.pool(0)),
    "size": _size,
    "rank": _rank,
    "symbols": _symbols,
    "straight": _straight,
    "wins": lambda call: pools.wins(call.pool(0), call.pool(1)),
    "without": lambda call: pools.without(call.pool(0), call.pool(1)),
}
