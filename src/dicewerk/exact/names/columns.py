"""A formula about a named pool, worked out for all answers to its questions at once.

`highest(p) - lowest(p)` has half a million cases for dice with 1,000 sides, but each operand has only 1,000. So the
operands are evaluated once for each of their own answers, and the operators run over columns with a row for each case.
A sum of multiples of the answers may need no cases at all, since the pool can be asked for that sum alone.
Whatever does not fit this, an error included, is left to the chain, which goes case by case.
"""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from dicewerk.core import meaning, tree
from dicewerk.core.tree import Node
from dicewerk.errors import DiceError
from dicewerk.exact.algebra import arithmetic
from dicewerk.exact.algebra.sums import Numbers
from dicewerk.exact.context import Context
from dicewerk.exact.names.pool_facts import NO_FACTS, Facts, OpenQuestion
from dicewerk.exact.pools.queries import Answer
from dicewerk.exact.pools.unrolled import POOL_TYPES, Fixed, faces_in
from dicewerk.exact.results import is_number
from dicewerk.exact.shortcuts.linear import difference, linear, whole_number
from dicewerk.exact.table import Table, Uncertain, as_table
from dicewerk.values import COMPARISONS, Number, Outcome, Value, simplest

Column = Sequence[Number]

_ON_INTEGERS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
}
_SMALL = 1 << 1_000  # the product of two such numbers has fewer digits than a value may have
_FEW_QUESTIONS = 2  # more are not asked together if a condition might spare some


class _Unfit(Exception):
    """The formula must be evaluated case by case."""


def odds_by_columns(context: Context, node: Node, value: Callable[[Node], Uncertain[Outcome]]) -> Numbers | None:
    """Find the odds of a formula in a case that knows nothing of its pools yet, or return None."""
    if not _operands(node, context) or any(map(_may_play, tree.walk(node))):
        return None
    try:
        return _Columns(context, value).odds(node)
    except _Unfit:
        return None
    except DiceError as error:
        # Unless a condition spares the chain some questions, it would only meet the same limit a second time.
        if error.code == "limit" and not any(isinstance(part, tree.If | tree.Logic) for part in tree.walk(node)):
            raise
        return None
    finally:
        context.known[-1] = NO_FACTS


def _may_play(node: Node) -> bool:
    return isinstance(node, tree.RuleCall | tree.Choice | tree.ChoiceOver) or (
        isinstance(node, tree.Call) and node.name == "tries"
    )


def _operands(node: Node, context: Context) -> list[Node]:
    """Return the operands of a node that can run over columns, and of any other node none."""
    if node in context.taken_whole:
        return []
    if isinstance(node, tree.Call):
        return list(node.arguments) if node.name in ("min", "max", "abs", "floor", "ceil", "round") else []
    if isinstance(node, tree.If):
        return [*(part for branch in node.branches for part in branch), node.otherwise]
    if isinstance(node, tree.Arithmetic):
        return [node.first, *(operand for _, operand in node.rest)]
    if isinstance(node, tree.Compare):
        return [node.left, node.right]
    if isinstance(node, tree.Logic):
        return list(node.operands)
    return [node.operand] if isinstance(node, tree.Unary) else []


class _Columns:
    def __init__(self, context: Context, value: Callable[[Node], Uncertain[Outcome]]) -> None:
        self._context = context
        self._budget = context.budget
        self._value = value
        self._asked: dict[Node, tuple[int, ...]] = {}
        self._apart: dict[Node, Uncertain[Number]] = {}  # the parts that ask nothing
        self._answers: dict[int, Sequence[Answer]] = {}  # a column for each question
        self._summed: dict[Node, Column] = {}  # or only one, for the part that holds all questions
        self._weights: Sequence[int] = []

    def odds(self, node: Node) -> Numbers:
        """Dice of their own are independent of the pool, so they may be added to its formula or compared with it."""
        if not self._questions(node):
            return as_table(self._alone(node))
        if node in self._context.taken_whole:
            return self._tallied(node)
        if isinstance(node, tree.Compare) and not (self._questions(node.left) and self._questions(node.right)):
            left, right = self.odds(node.left), self.odds(node.right)
            return as_table(arithmetic.compare(node.operator, left, right, node.span, self._budget))
        if isinstance(node, tree.Arithmetic) and node.is_sum:
            first: tuple[tree.ArithmeticOperator, Node] = "+", node.first
            if apart := [(sign, self.odds(term)) for sign, term in (first, *node.rest) if not self._questions(term)]:
                asking = tuple(term for term in (first, *node.rest) if self._questions(term[1]))
                own = self._tallied(tree.Arithmetic(node.span, tree.Constant(node.span, 0), asking))
                return as_table(arithmetic.total(0, [("+", own), *apart], node.span, self._budget))
        return self._tallied(node)

    def _tallied(self, node: Node) -> Numbers:
        total = self._ask_for_sum(node) or self._ask_for_answers(node)
        weights: dict[Number, int] = {}
        for result, weight in zip(self._column(node), self._weights, strict=True):
            weights[result] = weights.get(result, 0) + weight
        return Table(weights, total)

    def _ask_for_answers(self, node: Node) -> int:
        """Make a row for each case of the node's questions, and return the total of their weights."""
        questions = self._questions(node)
        joint = self._context.questions.columns_if_related(questions)
        if not joint or not joint.weights:
            raise _Unfit
        self._answers, self._weights = dict(zip(questions, joint.answers, strict=True)), joint.weights
        return joint.total

    def _ask_for_sum(self, node: Node) -> int | None:
        """Do so for each value of one sum or difference, if the node reads the answers only through that."""
        while len(asking := list(filter(self._questions, _operands(node, self._context)))) == 1:
            (node,) = asking
        if not (asking and isinstance(node, tree.Arithmetic | tree.Compare)):
            return None
        terms, constant = difference(node) if isinstance(node, tree.Compare) else linear(node)
        if not all(self._is_an_answer(part) for _, part in terms):
            return None
        multiples = tuple((factor, self._questions(part)[0]) for factor, part in terms)
        if not (found := self._context.questions.sum_of_multiples(multiples)):
            return None
        sums = [simplest(value + constant) for value in found.weights]
        if isinstance(node, tree.Compare):
            sums = [int(COMPARISONS[node.operator](value, 0)) for value in sums]
        self._summed[node], self._weights = sums, list(found.weights.values())
        return found.total

    def _is_an_answer(self, node: Node) -> bool:
        """Tell whether the node is just the answer to one question, and far from having too many digits."""
        pool, amounts = node, []
        if isinstance(node, tree.Count) and not isinstance(node.threshold, tree.FaceList):
            pool, amounts = node.pool, [node.threshold]
        elif isinstance(node, tree.Call) and node.name in ("highest", "lowest", "rank"):
            pool, *amounts = node.arguments
        if self._context.has_labels or not isinstance(pool, tree.Name) or None in map(whole_number, amounts):
            return False
        dice = self._context.names[pool.slot]
        if not (isinstance(dice, POOL_TYPES) and _is_small(faces_in(dice))):
            return False
        return len(asked := self._questions(node)) == 1 and self._context.questions.is_total(asked[0])

    def _questions(self, node: Node) -> tuple[int, ...]:
        if node not in self._asked:
            self._asked[node] = self._first_questions(node)
        return self._asked[node]

    def _first_questions(self, node: Node) -> tuple[int, ...]:
        if not (operands := _operands(node, self._context)):
            self._context.known[-1] = NO_FACTS
            try:
                result = self._value(node)
            except OpenQuestion as unknown:
                if unknown.level != self._context.level:
                    raise _Unfit from None
                return tuple(unknown.questions)
            if not is_number(result):
                raise _Unfit
            self._apart[node] = result
            return ()
        is_conditional = isinstance(node, tree.If | tree.Logic)
        if is_conditional and (not self._questions(operands[0]) or any(type(n) is tree.Dice for n in tree.walk(node))):
            raise _Unfit  # a part that is never reached must cost nothing
        questions = tuple(dict.fromkeys(question for operand in operands for question in self._questions(operand)))
        if is_conditional and len(questions) > _FEW_QUESTIONS:
            raise _Unfit
        return questions

    def _alone(self, node: Node) -> Uncertain[Number]:
        result = self._apart[node] if node in self._apart else self._value(node)
        if not is_number(result):
            raise _Unfit
        return result

    def _column(self, node: Node) -> Column:
        self._budget.check(steps=len(self._weights))
        if node in self._summed:
            return self._summed[node]
        questions = self._questions(node)
        if not questions:
            if isinstance(constant := self._alone(node), Table):
                raise _Unfit
            return [constant] * len(self._weights)
        if node in self._context.taken_whole:
            return self._by_own_answers(node, questions)
        columns = map(self._column, _operands(node, self._context))
        if isinstance(node, tree.Arithmetic):
            result = next(columns)
            for (symbol, operand), column in zip(node.rest, columns, strict=True):
                if (
                    symbol in _ON_INTEGERS
                    and _is_small(result)
                    and _is_small(column)
                    and (symbol in "+-*" or all(column))
                ):
                    result = list(map(_ON_INTEGERS[symbol], result, column))
                else:
                    self._budget.check(steps=12 * len(column))
                    result = list(map(partial(meaning.calculate, symbol, span=operand.span), result, column))
            return result
        if isinstance(node, tree.Compare):
            return list(map(int, map(COMPARISONS[node.operator], next(columns), next(columns))))
        if isinstance(node, tree.Logic):
            return list(map(int, map(any if node.operator == "or" else all, zip(*columns, strict=True))))
        if isinstance(node, tree.If):
            *parts, result = columns
            while parts:
                then, truth = parts.pop(), parts.pop()
                result = [yes if holds else no for holds, yes, no in zip(truth, then, result, strict=True)]
            return result
        if isinstance(node, tree.Unary):
            return list(map(meaning.UNARY[node.operator], next(columns)))
        if isinstance(node, tree.Call) and _operands(node, self._context):
            if node.name in ("min", "max"):
                return list(map(min if node.name == "min" else max, zip(*columns, strict=True)))
            return list(map(meaning.UNARY[node.name], next(columns)))
        return self._by_own_answers(node, questions)

    def _by_own_answers(self, node: Node, questions: tuple[int, ...]) -> Column:
        if self._is_an_answer(node):
            return [answer for answer in self._answers[questions[0]] if type(answer) is not Fixed]
        if len(questions) == 1:
            answers = self._answers[questions[0]]
            found = {answer: self._given(node, Facts(questions, (answer,))) for answer in set(answers)}
            return list(map(found.__getitem__, answers))
        rows = list(zip(*map(self._answers.__getitem__, questions), strict=True))
        by_row = {row: self._given(node, Facts(questions, row)) for row in set(rows)}
        return list(map(by_row.__getitem__, rows))

    def _given(self, node: Node, known: Facts) -> Number:
        self._budget.check()
        self._context.known[-1] = known
        try:
            result = self._value(node)
        except OpenQuestion:
            raise _Unfit from None
        if not isinstance(result, int | Fraction):
            raise _Unfit
        return result


def _is_small(column: Sequence[Value]) -> bool:
    distinct = set(column)
    return all(type(number) is int and -_SMALL < number < _SMALL for number in distinct)
