"""The state of one calculation: the names in the present case, and what has been worked out already."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import assert_never, final

from dicewerk.core import tree
from dicewerk.core.analysis import Analysis
from dicewerk.core.tree import Node
from dicewerk.exact.budget import Budget
from dicewerk.exact.names.folding import Folding
from dicewerk.exact.names.pool_facts import Facts, OpenQuestion, Questions
from dicewerk.exact.pools.joint import single
from dicewerk.exact.pools.queries import Answer, Lowest, Query, Sets, SmallestSets, Total
from dicewerk.exact.pools.unrolled import Fixed, Source, sources_of, with_leaves
from dicewerk.exact.results import Result, is_listed, is_number
from dicewerk.exact.table import Uncertain, bare
from dicewerk.values import Number, simplest


@final
@dataclass(frozen=True, slots=True)
class Fresh:
    """No die of the query has a name, so its answer is independent of all others."""

    answer: Uncertain[Answer]


@final
@dataclass(frozen=True, slots=True)
class Named:
    """The query is a question about named dice, which the facts of this level of `repeat` answer."""

    level: int
    question: int


@final
@dataclass(frozen=True, slots=True)
class Mixed:
    """The query reads dice of several levels of `repeat`. Those outside this level are listed first."""

    level: int


Route = Fresh | Named | Mixed  # how a query is answered


class Context:
    """Holds the names and facts of the present case, and answers queries by them."""

    def __init__(self, root: Node, budget: Budget) -> None:
        self.budget = budget
        self.usage = Analysis(root)
        types = tree.types_in(root)
        # Most texts have neither, and are spared the checks for them.
        self.has_labels, self.has_records = tree.Label in types, tree.MakeRecord in types
        self.folding = Folding(self.usage, budget)
        self.questions = Questions(budget)
        self.taken_whole: Container[Node] = ()  # the nodes that have a shortcut, which their parts would miss
        self.unfinished: Container[Node] = ()  # the nodes with calls whose tables may still be growing
        self.names: dict[int, Result] = {}
        # One entry for the text, and one for each open level. None where no named pool is live.
        self.known: list[Facts | None] = [None]
        self._routes: dict[Query, Route] = {}

    @property
    def level(self) -> int:
        """How many parts are open that roll their own dice again and again: `repeat`, `each` and `given`."""
        return len(self.known) - 1

    @contextmanager
    def further_level(self) -> Iterator[None]:
        """Keep the facts about the dice that are named within this apart from those about outer dice."""
        self.known.append(None)
        try:
            yield
        finally:
            self.known.pop()

    def number(self, query: Query, route: Route | None = None) -> Uncertain[Number]:
        """Answer a query that asks for a number. A caller that has kept the query's route saves looking it up."""
        if route is None and type(query) is Total and type(pool := query.pools[0]) is Fixed:
            return simplest(sum(map(query.score, pool.values)))
        answer = self._answer(query, route or self.route(query))
        if type(answer) is int:
            return answer
        assert is_number(answer)
        return answer

    def dice(self, query: Lowest | Sets | SmallestSets) -> Uncertain[Fixed]:
        """Answer a query that asks for a list of dice."""
        answer = self._answer(query, self.route(query))
        assert is_listed(answer)
        return answer

    def route(self, query: Query) -> Route:
        route = self._routes.get(query)
        if route is None:
            route = self._routes[query] = self._route(query)
        return route

    def _answer(self, query: Query, route: Route) -> Uncertain[Answer]:
        """Return the answer where the dice have a name, and else a table of the answers."""
        if type(route) is Named:
            known = self.known[route.level]
            assert known is not None
            if route.question not in known.questions:
                raise OpenQuestion(route.level, route.question)
            return known.answers[known.questions.index(route.question)]
        if type(route) is Fresh:
            return route.answer
        if type(route) is Mixed:
            query = self._with_outer_dice_listed(query, route.level)
            if type(query) is Total and type(query.pools[0]) is Fixed:
                return self.number(query)
            return self._answer(query, self.route(query))
        assert_never(route)

    def _route(self, query: Query) -> Route:
        sources = sources_of(*query.pools)
        if not any(source.shared for source in sources):
            return Fresh(bare(single(query, self.budget)))
        levels = {source.level for source in sources}
        if len(levels) > 1:
            return Mixed(max(levels))
        # Unnamed dice beside the named ones are rolled along with them, which is sound as they are read only here.
        return Named(levels.pop(), self.questions.number(query))

    def _with_outer_dice_listed(self, query: Query, level: int) -> Query:
        """Dice from outside a `repeat` stay the same in each turn, while those within it do not."""

        def listed(leaf: Source | Fixed) -> Source | Fixed:
            if isinstance(leaf, Fixed) or leaf.level >= level:
                return leaf
            dice = self.dice(Lowest((leaf,)))
            assert isinstance(dice, Fixed)  # only named dice reach into a `repeat`, and facts settle those
            return dice

        return replace(query, pools=tuple(with_leaves(pool, listed) for pool in query.pools))
