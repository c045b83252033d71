"""What is known about named pools in one case of a calculation.

A named pool is not rolled when it gets its name. When the text asks something new of it, `OpenQuestion` is raised,
the case is split by the possible answers, and each part is tried again. So a pool is told apart only as far as it
is read.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from dicewerk.exact.algebra.sums import Numbers
from dicewerk.exact.budget import Budget
from dicewerk.exact.pools.answer_columns import AnswerColumns, Joint, as_columns, as_joint
from dicewerk.exact.pools.joint import joint, sum_of_multiples
from dicewerk.exact.pools.queries import Answer, Query, Total
from dicewerk.exact.pools.unrolled import Source, sources_of
from dicewerk.exact.table import certain
from dicewerk.values import Number

Answers = tuple[Answer, ...]
Part = TypeVar("Part")
Found = TypeVar("Found")


class OpenQuestion(Exception):
    """The present case does not settle these questions yet. `level` is the number of `repeat`s around their dice."""

    def __init__(self, level: int, question: int) -> None:
        self.level = level
        self.questions = [question]

    def take_along(self, other: "OpenQuestion") -> None:
        """Questions that are sure to come are best asked together: each new one costs a walk."""
        if other.level == self.level:
            self.questions += [question for question in other.questions if question not in self.questions]


def asked_together(evaluate: Callable[[Part], Found], parts: Iterable[Part]) -> list[Found]:
    """Evaluate parts that are all needed, and raise the questions that they leave open at once."""
    found, unanswered = [], None
    for part in parts:
        try:
            found.append(evaluate(part))
        except OpenQuestion as further:
            unanswered = unanswered or further
            unanswered.take_along(further)
    if unanswered:
        raise unanswered
    return found


class Facts(NamedTuple):
    """What has been asked about named pools in one case, and the answers in that case."""

    questions: tuple[int, ...]  # queries, by their numbers
    answers: Answers


NO_FACTS = Facts((), ())


class Questions:
    """Numbers the queries that have been asked, and knows the odds of their answers."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._numbers: dict[Query, int] = {}
        self._queries: list[Query] = []
        self._sources: list[set[Source]] = []
        self._groups: dict[tuple[int, ...], list[list[int]]] = {}
        self._joints: dict[tuple[int, ...], Joint | AnswerColumns] = {(): certain(())}
        self._sums: dict[tuple[tuple[Number, int], ...], Numbers | None] = {}
        self._next_answers: dict[tuple[tuple[int, ...], int], dict[Answers, list[Answers]]] = {}

    def number(self, query: Query) -> int:
        number = self._numbers.setdefault(query, len(self._queries))
        if number == len(self._queries):
            self._queries.append(query)
            self._sources.append(set(sources_of(*query.pools)))
        return number

    def split(self, known: Facts, new: list[int]) -> list[Facts]:
        """Return the facts after each answer that is still possible."""
        old = len(known.questions)
        asked = (*known.questions, *new)
        questions, cases = known.questions, [known.answers]
        for places in self._related(asked):
            if places[-1] >= old:
                group, earlier = (
                    tuple([asked[place] for place in places]),
                    [known.answers[p] for p in places if p < old],
                )
                following = self._following(group, len(earlier)).get(tuple(earlier), [])
                self._budget.check_size(len(cases) * len(following))
                questions += group[len(earlier) :]
                cases = [answers + more for answers in cases for more in following]
        return [Facts(questions, answers) for answers in cases]

    def chance(self, known: Facts) -> tuple[int, int]:
        """The weight of these answers, and the total that it is out of."""
        weights, totals = [], []
        for places in self._related(known.questions):
            table = self._joint(tuple([known.questions[place] for place in places]))
            weights.append(table.weights[tuple([known.answers[place] for place in places])])
            totals.append(table.total)
        return math.prod(weights), math.prod(totals)

    def columns_if_related(self, questions: tuple[int, ...]) -> AnswerColumns | None:
        """Return the joint odds of the answers, unless some of the questions are independent of the others."""
        return as_columns(self._found(questions)) if len(self._related(questions)) == 1 else None

    def sum_of_multiples(self, multiples: tuple[tuple[Number, int], ...]) -> Numbers | None:
        """Return the odds of a sum of factors times answers, if that is cheaper than their joint odds."""
        if multiples not in self._sums:
            terms = [(factor, self._queries[question]) for factor, question in multiples]
            self._sums[multiples] = sum_of_multiples(terms, self._budget)
        return self._sums[multiples]

    def is_total(self, question: int) -> bool:
        return isinstance(self._queries[question], Total)

    def _following(self, questions: tuple[int, ...], answered: int) -> dict[Answers, list[Answers]]:
        """By the answers to the first questions, the possible answers to the others."""
        if (questions, answered) not in self._next_answers:
            following = self._next_answers[questions, answered] = {}
            for outcome in self._joint(questions).weights:
                following.setdefault(outcome[:answered], []).append(outcome[answered:])
        return self._next_answers[questions, answered]

    def _joint(self, questions: tuple[int, ...]) -> Joint:
        table = self._joints[questions] = as_joint(self._found(questions))
        return table

    def _found(self, questions: tuple[int, ...]) -> Joint | AnswerColumns:
        if questions not in self._joints:
            self._joints[questions] = joint([self._queries[question] for question in questions], self._budget)
        return self._joints[questions]

    def _related(self, questions: tuple[int, ...]) -> list[list[int]]:
        """The places of the questions, in groups that share no dice and so are independent."""
        if questions not in self._groups:
            groups: list[tuple[set[Source], list[int]]] = []
            for place, question in enumerate(questions):
                sources, places = set(self._sources[question]), [place]
                for group in [group for group in groups if group[0] & sources]:
                    groups.remove(group)
                    sources |= group[0]
                    places += group[1]
                groups.append((sources, sorted(places)))
            self._groups[questions] = [places for _, places in groups]
        return self._groups[questions]
