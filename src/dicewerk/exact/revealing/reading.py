"""Follows the body of a rule that rolls nothing, up to the first question about a pool that has no answer yet."""

from collections.abc import Container, Sequence
from typing import NamedTuple, final

from dicewerk.core import meaning, tree
from dicewerk.core.functions import NumberFunction
from dicewerk.core.tree import Node, Rule
from dicewerk.exact.budget import Budget
from dicewerk.exact.revealing.pools import HiddenPool, Question
from dicewerk.values import COMPARISONS, Number, Value

_OF_NUMBERS = frozenset(("min", "max", "abs", "floor", "ceil", "round"))
_OF_POOLS = frozenset(("size", "rank", "highest", "lowest", "without"))
_PLAIN = (
    tree.Constant | tree.Label | tree.Name | tree.Tagged | tree.Unary | tree.Arithmetic | tree.Compare | tree.Logic
    | tree.If | tree.Let | tree.RuleCall
)  # fmt: skip
_DEEPEST = 20  # calls whose results are needed at once


class UnfitError(Exception):
    """The call must be worked out with its pools listed."""


class _UnansweredError(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


@final
class Ranks(NamedTuple):
    """The dice of a hidden pool from rank `start` to before `stop`, counted from the highest."""

    pool: int
    start: int
    stop: int


Names = dict[int, Value | Ranks]
Answers = dict[tuple[int, bool, int], int]  # by question


@final
class Pending(NamedTuple):
    """A call whose result is the whole result, once a number is added to it."""

    rule: Rule
    arguments: tuple[Value | Ranks, ...]  # for its parameters, and then for the names that it captures
    added: Number | None  # None where the result may be a label


class Place(NamedTuple):
    """How far a call has been followed."""

    node: Node
    names: Names
    added: Number | None


@final
class Open(NamedTuple):
    question: Question
    place: Place  # from which to go on with each answer


def start_of(call: Pending) -> Place:
    names = dict(zip(call.rule.parameters + call.rule.captured, call.arguments, strict=True))
    return Place(call.rule.body, names, call.added)


def only_reads(body: Node) -> bool:
    """Tell whether a `Reader` knows every part of a body, and of the rules that it calls."""

    def is_known(node: Node) -> bool:
        if isinstance(node, tree.Call):
            is_one_place = node.name != "rank" or len(node.arguments) == 2
            return node.name in _OF_NUMBERS or (node.name in _OF_POOLS and is_one_place)
        return isinstance(node, _PLAIN) or (type(node) is tree.Count and not isinstance(node.threshold, tree.FaceList))

    return all(map(is_known, tree.walk(body)))


class Reader:
    """`as_pool` are the names whose single dice matter."""

    def __init__(self, pools: Sequence[HiddenPool], as_pool: Container[int], budget: Budget) -> None:
        self._pools = pools
        self._as_pool = as_pool
        self._budget = budget
        self._answers: Answers = {}
        self._depth = 0

    def outcome(self, place: Place, answers: Answers) -> Value | Pending | Open:
        """Return the result of a call, or the next call, or the question that has to be answered first."""
        self._answers, self._depth = answers, 0
        node, names, added = place
        try:
            while (inner := self._inner(node, names)) is not node:
                node = inner
            return self._last(node, names, added)
        except _UnansweredError as unanswered:
            # Once the branch is known its names are too, and no other answer may change them.
            return Open(unanswered.question, place if node is place.node else Place(node, dict(names), added))

    def _last(self, node: Node, names: Names, added: Number | None) -> Value | Pending:
        if type(node) is tree.RuleCall:
            return self._pending(node, names, added)
        if type(node) is tree.Arithmetic and node.is_sum:
            terms: list[tuple[tree.ArithmeticOperator, Node]] = [("+", node.first), *node.rest]
            calls = [term for sign, term in terms if sign == "+" and type(term) is tree.RuleCall]
            if len(calls) == 1:
                added = added or 0
                for sign, term in terms:
                    if term is not calls[0]:
                        added = meaning.calculate(sign, added, self._number(term, names), term.span)
                return self._pending(calls[0], names, added)
        if added is None:
            return self._value(node, names)
        return meaning.calculate("+", added, self._number(node, names), node.span)

    def _inner(self, node: Node, names: Names) -> Node:
        """Bind names or take a branch, and return the part that gives the result. Any other node gives its own."""
        if type(node) is tree.If:
            for condition, result in node.branches:
                if self._number(condition, names):
                    return result
            return node.otherwise
        if type(node) is tree.Let:
            for _, slot, value in node.bindings:
                names[slot] = self._bound(slot, value, names)
            return node.body
        return node.operand if type(node) is tree.Tagged else node

    def _bound(self, slot: int, node: Node, names: Names) -> Value | Ranks:
        return self._result(node, names) if slot in self._as_pool else self._value(node, names)

    def _pending(self, node: tree.RuleCall, names: Names, added: Number | None) -> Pending:
        rule = node.rule
        own = [self._bound(slot, each, names) for slot, each in zip(rule.parameters, node.arguments, strict=True)]
        return Pending(rule, (*own, *map(names.__getitem__, rule.captured)), added)

    def _value(self, node: Node, names: Names) -> Value:
        result = names[node.slot] if type(node) is tree.Name else self._result(node, names)
        if type(result) is not Ranks:
            return result
        pool, start, stop = result
        hidden = self._pools[pool]
        if stop - start == hidden.size > 1:  # which reveals every die
            raise UnfitError
        if stop - start == 1:
            return hidden.faces[self._ask(pool, True, start)]
        total: Number = 0
        for rank in range(start, stop)[:: -1 if hidden.is_read_upwards else 1]:
            total = meaning.calculate("+", total, hidden.faces[self._ask(pool, True, rank)], node.span)
        return total

    def _number(self, node: Node, names: Names) -> Number:
        value = self._value(node, names)
        return value if type(value) is int else meaning.as_number(value, node.span)

    def _ranks(self, node: Node, names: Names) -> Ranks:
        result = names[node.slot] if type(node) is tree.Name else self._result(node, names)
        if type(result) is not Ranks:
            raise UnfitError
        return result

    def _result(self, node: Node, names: Names) -> Value | Ranks:
        if type(node) is tree.Name:
            return names[node.slot]
        if type(node) is tree.Constant:
            return node.value
        if type(node) is tree.Compare:
            left, right = self._value(node.left, names), self._value(node.right, names)
            if type(left) is int and type(right) is int:
                return 1 if COMPARISONS[node.operator](left, right) else 0
            return meaning.compare(node.operator, left, right, node.span)
        if type(node) is tree.Call:
            return self._function(node, names)
        if type(node) is tree.Count:
            return self._count(node, names)
        if type(node) is tree.Arithmetic:
            result = self._number(node.first, names)
            for symbol, operand in node.rest:
                result = meaning.calculate(symbol, result, self._number(operand, names), operand.span)
            return result
        if type(node) is tree.Unary:
            return meaning.UNARY[node.operator](self._number(node.operand, names))
        if type(node) is tree.Logic:
            return int((any if node.operator == "or" else all)(self._number(each, names) for each in node.operands))
        if type(node) is tree.Label:
            return node.text
        if type(node) is tree.RuleCall:
            return self._called(self._pending(node, names, None))
        assert isinstance(node, tree.If | tree.Let | tree.Tagged)
        return self._result(self._inner(node, names), names)

    def _called(self, call: Pending) -> Value | Ranks:
        self._budget.check(steps=50)
        self._depth += 1
        if self._depth > _DEEPEST:
            raise UnfitError
        result = self._result(call.rule.body, start_of(call).names)
        self._depth -= 1
        return result

    def _function(self, node: tree.Call, names: Names) -> Value | Ranks:
        name, arguments = node.name, node.arguments
        if name in _OF_NUMBERS:
            assert isinstance(node.function, NumberFunction)
            return node.function.apply([self._number(each, names) for each in arguments], node.span)
        pool, start, stop = self._ranks(arguments[0], names)
        if name == "size":
            return stop - start
        if name == "without":
            other = self._ranks(arguments[1], names)
            if other.start == other.stop:
                return Ranks(pool, start, stop)
            if other.pool == pool and other.start == start and other.stop <= stop:
                return Ranks(pool, other.stop, stop)
            if other.pool == pool and other.start >= start and other.stop == stop:
                return Ranks(pool, start, other.start)
            raise UnfitError
        amount = self._value(arguments[1], names)
        if type(amount) is not int or amount < (name == "rank"):
            raise UnfitError
        if name == "lowest":
            return Ranks(pool, max(start, stop - amount), stop)
        return Ranks(pool, min(start + amount - 1, stop) if name == "rank" else start, min(start + amount, stop))

    def _count(self, node: tree.Count, names: Names) -> int:
        assert not isinstance(node.threshold, tree.FaceList)
        dice, threshold = self._ranks(node.pool, names), self._value(node.threshold, names)
        if isinstance(threshold, str):
            raise UnfitError
        hidden, operator = self._pools[dice.pool], node.operator
        higher, reached = hidden.borders[threshold]
        if operator not in ("==", "!="):
            count = self._above(dice, higher if operator in (">", "<=") else reached)
        elif higher == reached:
            count = 0
        elif hidden.is_read_upwards:
            count = self._above(dice, reached) - self._above(dice, higher)
        else:
            count = -self._above(dice, higher) + self._above(dice, reached)
        return count if operator in ("==", ">", ">=") else dice.stop - dice.start - count

    def _above(self, dice: Ranks, border: int) -> int:
        pool, start, stop = dice
        count = self._ask(pool, False, border)
        return 0 if count < start else stop - start if count > stop else count - start

    def _ask(self, pool: int, is_rank: bool, place: int) -> int:
        answer = self._answers.get((pool, is_rank, place))
        if answer is None:
            raise _UnansweredError(Question(pool, is_rank, place))
        return answer
