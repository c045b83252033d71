"""Decks and draws, and the functions that pick dice from a pool by their faces or places."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from dicewerk.core import listed_faces, meaning, tree
from dicewerk.core.faces import Match
from dicewerk.errors import Span, refusal
from dicewerk.exact.algebra import arithmetic
from dicewerk.exact.pools.decks import stock_of
from dicewerk.exact.pools.functions import PoolFunctions, sets_argument
from dicewerk.exact.pools.queries import SetCount
from dicewerk.exact.pools.unrolled import EMPTY, Fixed, Pool, Source, faces_in, fixed, ranks, selection, union
from dicewerk.exact.table import Uncertain, branch, branch_both, together
from dicewerk.values import COMPARISONS, Number, Value

Test = Callable[[Value], int]


class CardFunctions:
    """Works on pools in the present case."""

    def __init__(self, pools: PoolFunctions) -> None:
        self._pools = pools
        self._context = pools.context
        self._budget = pools.budget
        self._decks: dict[tuple[tree.Deck, tuple[Value, ...]], Fixed] = {}

    def deck(self, node: tree.Deck) -> Uncertain[Pool]:
        def cards(parts: tuple[Value, ...]) -> Pool:
            if (node, parts) not in self._decks:
                self._decks[node, parts] = fixed(Counter(dict(listed_faces.deck_cards(node.cards, parts))).elements())
            return self._decks[node, parts]

        return arithmetic.apply(cards, self._parts(node.cards), self._budget)

    def draw(self, node: tree.Call) -> Uncertain[Pool]:
        level = self._context.level

        def hand(count: int, pool: Pool) -> Uncertain[Pool]:
            if stock := stock_of(pool, level):
                meaning.check_draw(count, stock.size, node.span)
                return stock.draw(count, node, level)
            if isinstance(pool, Source) and not pool.shared:  # some of them fall as fewer would have
                meaning.check_draw(count, pool.size, node.span)
                return replace(pool, size=count) if count else EMPTY
            return branch(self._pools.listed(pool), lambda cards: hand(count, cards), self._budget)

        amount, pool = node.arguments
        return branch_both(self._pools.amounts(amount), self._pools.pools(pool), hand, self._budget)

    def count(self, node: tree.Count) -> Uncertain[Number]:
        """Count by a list of faces, or in a text whose pools may hold labels."""

        def counted(pool: Pool, threshold: tuple[Value, ...]) -> Uncertain[Number]:
            return self._pools.scored(pool, (node, threshold), lambda: self._test(node, threshold))

        return branch_both(self._tested(node), self._threshold(node), counted, self._budget)

    def only(self, node: tree.Only) -> Uncertain[Pool]:
        def selected(pool: Pool, threshold: tuple[Value, ...]) -> Pool:
            return selection(pool, frozenset(filter(self._test(node, threshold), faces_in(pool))))

        return branch_both(self._tested(node), self._threshold(node), selected, self._budget)

    def size(self, pool: tree.Node) -> Uncertain[Number]:
        def size(dice: Pool) -> Uncertain[Number]:
            return self._pools.scored(dice, "size", lambda: lambda _: 1) if dice.size is None else dice.size

        def different_faces(dice: Pool) -> Uncertain[Number]:
            return self._context.number(SetCount((dice,), Match(((">=", 1),))))

        if inner := sets_argument(pool):
            return branch(self._pools.pools(inner), different_faces, self._budget)
        return branch(self._pools.pools(pool), size, self._budget)

    def symbols(self, pool: tree.Node, word: tree.Node) -> Uncertain[Number]:
        def counted(dice: Pool, wanted: Value) -> Uncertain[Number]:
            meaning.symbols_on("", wanted, word.span)  # the word is checked even for an empty pool
            return self._pools.scored(dice, ("symbols", wanted), lambda: lambda face: meaning.symbols_on(face, wanted))

        return branch_both(self._pools.pools(pool), self._pools.value(word), counted, self._budget)

    def rank(self, pool: tree.Node, *places: tree.Node) -> Uncertain[Pool]:
        def ranked(dice: Pool, numbers: tuple[Number, ...]) -> Pool:
            wanted = sorted(_place(number, node.span) for number, node in zip(numbers, places, strict=True))
            runs: list[list[int]] = []  # neighbouring places make one window
            for place in wanted:
                if runs and runs[-1][1] == place - 1:
                    runs[-1][1] = place
                else:
                    runs.append([place - 1, place])
            return union(ranks(dice, start, stop) for start, stop in runs)

        dice = self._pools.ordered(pool)
        return branch_both(dice, together(map(self._pools.number, places), self._budget), ranked, self._budget)

    def _parts(self, faces: tree.FaceList) -> Uncertain[tuple[Value, ...]]:
        return together(map(self._pools.value, faces.parts), self._budget)

    def _tested(self, node: tree.Count | tree.Only) -> Uncertain[Pool]:
        return self._pools.pools(node.pool) if node.operator in ("==", "!=") else self._pools.ordered(node.pool)

    def _threshold(self, node: tree.Count | tree.Only) -> Uncertain[tuple[Value, ...]]:
        return together(map(self._pools.value, tree.nodes_of(node.threshold)), self._budget)

    def _test(self, node: tree.Count | tree.Only, threshold: tuple[Value, ...]) -> Test:
        if isinstance(node.threshold, tree.FaceList):
            listed = listed_faces.Wanted(node.threshold, threshold)
            return lambda face: int((face in listed) == (node.operator == "=="))
        holds, (value,) = COMPARISONS[node.operator], threshold
        if node.operator in ("==", "!="):
            return lambda face: int(holds(face, value))
        number = meaning.as_number(value, node.threshold.span)
        return lambda face: int(not isinstance(face, str) and holds(face, number))


def _place(number: Number, span: Span) -> int:
    if not isinstance(number, int) or number < 1:
        raise refusal("invalid", "meaning.place", span, place=number)
    return number
