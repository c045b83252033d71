"""What is known about named pools in one case of a calculation.

A named pool is not rolled when it gets its name. When the text asks something new of it, `Unknown` is raised, the case
is split by the possible answers, and each part is tried again. So a pool is only ever told apart as far as it is read.
"""

import math
from typing import Any, NamedTuple

from dicewerk.exact.budget import Budget
from dicewerk.exact.joint import joint
from dicewerk.exact.pools import Source, sources_of
from dicewerk.exact.readings import Reading
from dicewerk.exact.table import Table, certain


class Unknown(Exception):
    def __init__(self, level: int, question: int) -> None:
        self.level = level
        self.question = question


class Knowledge(NamedTuple):
    questions: tuple[int, ...]  # readings, by their numbers
    answers: tuple[Any, ...]


NOTHING = Knowledge((), ())


class Questions:
    """Numbers the readings that have been asked, and knows the odds of their answers."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._numbers: dict[Reading, int] = {}
        self._readings: list[Reading] = []
        self._sources: list[set[Source]] = []
        self._groups: dict[tuple[int, ...], list[list[int]]] = {}
        self._joints: dict[tuple[int, ...], Table[tuple[Any, ...]]] = {(): certain(())}
        self._next_answers: dict[tuple[int, ...], dict[tuple[Any, ...], list[Any]]] = {}

    def number(self, reading: Reading) -> int:
        number = self._numbers.setdefault(reading, len(self._readings))
        if number == len(self._readings):
            self._readings.append(reading)
            self._sources.append(set(sources_of(*reading.pools)))
        return number

    def split(self, known: Knowledge, question: int) -> list[Knowledge]:
        """The knowledge after each answer that is still possible."""
        questions = (*known.questions, question)
        (places,) = (group for group in self._related(questions) if group[-1] == len(known.questions))
        asked = tuple(questions[place] for place in places)
        if asked not in self._next_answers:
            following = self._next_answers[asked] = {}
            for outcome in self._joint(asked).weights:
                following.setdefault(outcome[:-1], []).append(outcome[-1])
        earlier = tuple(known.answers[place] for place in places[:-1])
        return [Knowledge(questions, (*known.answers, answer)) for answer in self._next_answers[asked].get(earlier, ())]

    def chance(self, known: Knowledge) -> tuple[int, int]:
        """The weight of these answers, and the total that it is out of."""
        weights, totals = [], []
        for places in self._related(known.questions):
            table = self._joint(tuple([known.questions[place] for place in places]))
            weights.append(table.weights[tuple([known.answers[place] for place in places])])
            totals.append(table.total)
        return math.prod(weights), math.prod(totals)

    def _joint(self, questions: tuple[int, ...]) -> Table[tuple[Any, ...]]:
        if questions not in self._joints:
            self._joints[questions] = joint([self._readings[question] for question in questions], self._budget)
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
