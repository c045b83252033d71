"""Comparisons of plain dice that have too many faces for a table. The faces that pass are counted."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from dicewerk import limits
from dicewerk.core import meaning, tree
from dicewerk.core.faces import Faces, Match, numbered_faces
from dicewerk.core.tree import Node
from dicewerk.exact.algebra import arithmetic
from dicewerk.exact.algebra.sums import Numbers, power
from dicewerk.exact.budget import Budget
from dicewerk.exact.context import Context
from dicewerk.exact.results import is_number
from dicewerk.exact.shortcuts.linear import Linear, Shortcut, difference, is_short, whole_number
from dicewerk.exact.table import Table, Uncertain, as_table, branch
from dicewerk.values import COMPARISONS, Comparison, Number, Outcome

MOST_LISTED_FACES = 10_000
_MOST_DICE = 100  # in one comparison
_FACES_PER_COUNT = 5  # listing this many takes about as long as counting those that pass one number

Evaluate = Callable[[Node], Uncertain[Outcome]]


class _Huge(NamedTuple):
    dice: int
    faces: Faces


def huge_dice(nodes: Sequence[Node], context: Context, value: Evaluate) -> dict[Node, Shortcut]:
    """Find the nodes that need no table of their huge dice."""
    huge = {node: term for node in nodes if isinstance(node, tree.Dice) and (term := _huge(node))}
    if not huge:
        return {}
    budget = context.budget
    plain: dict[Node, _Huge] = {node: dice for node, dice in huge.items() if not node.modifiers}
    compared = {node: difference(node) for node in nodes if isinstance(node, tree.Compare)}
    found: dict[Node, Shortcut] = {}
    for comparison, form in compared.items():
        if any(part in plain for _, part in form.terms):
            found[comparison] = partial(_compared, comparison, form, plain, value, budget)
    for node in nodes:
        if isinstance(node, tree.Dice) and node in huge and node not in plain:
            found[node] = partial(_successes, node, huge[node], budget)
        elif isinstance(node, tree.Count) and (dice := plain.get(tree.untagged(node.pool))):
            found[node] = partial(_counted, node, dice, value, budget)
    if not any(isinstance(node, tree.Choice | tree.ChoiceOver) for node in nodes):  # a strategy shows names' values
        found |= _only_compared(nodes, plain, compared)
    return found


def _huge(node: tree.Dice) -> _Huge | None:
    if node.modifiers and not (len(node.modifiers) == 1 and node.counts_successes):
        return None
    faces = node.sides
    if isinstance(faces, tree.FaceList):
        return None
    if not isinstance(faces, Faces):
        sides = whole_number(faces)
        if sides is None or not MOST_LISTED_FACES < sides <= limits.SIDES:
            return None
        faces = numbered_faces(sides)
    if faces.size <= MOST_LISTED_FACES or len(faces.runs) > 1:
        return None
    count = whole_number(node.count)
    return _Huge(count, faces) if count and 0 < count <= limits.DICE_PER_ROLL else None


def _in_runs(faces: Faces, edges: list[Number]) -> Numbers:
    """Let one face stand for each run of faces that all compare alike with these numbers."""
    match = Match(tuple(("==", edge) for edge in edges))
    return Table({run.start: len(run) for run in (*match.runs(faces), *match.other_runs(faces))}, faces.size)


def _scored(dice: _Huge, success: Match, failure: Match | None, budget: Budget) -> Numbers:
    edges = [number for match in (success, failure) if match for _, number in match.conditions]
    die: Numbers = _in_runs(dice.faces, edges).map(lambda face: meaning.success_score(face, success, failure), budget)
    return power(die.reduced(), dice.dice, budget)


def _successes(node: tree.Dice, dice: _Huge, budget: Budget) -> Numbers | None:
    (modifier,) = node.modifiers
    assert isinstance(modifier, tree.Successes)
    matches = []
    for operator, amount in modifier.conditions:
        number = whole_number(amount) if amount else dice.faces.highest
        if number is None:
            return None
        matches.append(Match(((operator, number),)))
    return _scored(dice, matches[0], matches[1] if modifier.failure else None, budget)


def _counted(node: tree.Count, dice: _Huge, value: Evaluate, budget: Budget) -> Uncertain[Number] | None:
    if isinstance(node.threshold, tree.FaceList) or not is_number(thresholds := value(node.threshold)):
        return None
    return branch(thresholds, lambda number: _scored(dice, Match(((node.operator, number),)), None, budget), budget)


def _only_compared(
    nodes: Sequence[Node], plain: dict[Node, _Huge], compared: dict[tree.Compare, Linear]
) -> dict[Node, Shortcut]:
    """A named die that is only compared with numbers is told apart only at those numbers."""
    other_reads = Counter(node.slot for node in nodes if isinstance(node, tree.Name))
    edges: dict[int, list[Number]] = {}
    for terms, constant in compared.values():
        slots = {part.slot if isinstance(part, tree.Name) else None for _, part in terms}
        if len(slots) == 1 and (slot := slots.pop()) is not None:
            other_reads[slot] -= len(terms)
            if factor := sum(factor for factor, _ in terms):
                edges.setdefault(slot, []).append(Fraction(-constant, factor))
    found: dict[Node, Shortcut] = {}
    for node in nodes:
        for _, slot, bound in node.bindings if isinstance(node, tree.Let | tree.Given) else ():
            dice = plain.get(tree.untagged(bound))
            if dice and dice.dice == 1 and not other_reads[slot]:
                found[tree.untagged(bound)] = partial(_in_runs, dice.faces, edges.get(slot, []))
    return found


def _compared(
    node: tree.Compare, form: Linear, plain: dict[Node, _Huge], value: Evaluate, budget: Budget
) -> Uncertain[int] | None:
    """Compare the huge dice with each value of all the rest."""
    dice = [(factor, plain[part]) for factor, part in form.terms if part in plain]
    count = sum(each.dice for _, each in dice)
    if count > _MOST_DICE or (count > 2 and len({abs(factor) for factor, _ in dice}) > 1):
        return None
    others: list[tuple[tree.ArithmeticOperator, Numbers]] = []
    for factor, part in form.terms:
        if part not in plain:
            result = value(part)
            if not is_number(result) or not all(map(is_short, as_table(result).weights)):
                return None
            others.append(("+", as_table(arithmetic.calculate("*", result, factor, part.span, budget))))
    rolls = _Rolls([(factor, each.faces) for factor, each in dice for _ in range(each.dice)], budget)
    rest = arithmetic.total(form.constant, others, node.span, budget)
    if count == 1 and rolls.total <= min(_FACES_PER_COUNT * len(as_table(rest)), limits.OUTCOMES):
        return None  # the die's table is cheaper than a count for each value
    return branch(rest, lambda number: rolls.compared(node.operator, -number), budget)


class _Rolls:
    """The sum of multiples of dice, as `least` plus whole steps of `1 / scale`. It has two dice, or steps all alike."""

    def __init__(self, dice: list[tuple[Number, Faces]], budget: Budget) -> None:
        self.budget = budget
        self.least = sum(min(factor * faces.lowest, factor * faces.highest) for factor, faces in dice)
        self.scale = math.lcm(*(factor.denominator for factor, _ in dice))
        self.steps = [abs(int(factor * self.scale)) for factor, _ in dice]
        self.total = math.prod(faces.size for _, faces in dice)
        # Inclusion and exclusion: dice without a highest face, less those that have gone beyond theirs.
        self.beyond = {0: 1}
        for step, (_, faces) in zip(self.steps, dice, strict=True):
            budget.check_size(2 * len(self.beyond))
            for start, sign in list(self.beyond.items()):
                self.beyond[start + step * faces.size] = self.beyond.get(start + step * faces.size, 0) - sign

    def compared(self, operator: Comparison, number: Number) -> Table[int]:
        place, holds = (number - self.least) * self.scale, COMPARISONS[operator]
        lower, at_most = self._up_to(math.ceil(place) - 1), self._up_to(math.floor(place))
        true = lower * holds(0, 1) + (at_most - lower) * holds(0, 0) + (self.total - at_most) * holds(1, 0)
        return Table({value: weight for value, weight in enumerate((self.total - true, true)) if weight}, self.total)

    def _up_to(self, most: int) -> int:
        self.budget.check(steps=len(self.beyond) * 10 * len(self.steps))
        return sum(sign * self._endless(most - start) for start, sign in self.beyond.items() if start <= most)

    def _endless(self, most: int) -> int:
        """Count the rolls up to `most` of dice that have no highest face."""
        first, last = self.steps[0], self.steps[-1]
        rows = most // first + 1
        if first == last:
            return math.comb(rows - 1 + len(self.steps), len(self.steps))
        return rows + _floor_sum(rows, first, most % first, last)


def _floor_sum(count: int, slope: int, start: int, divisor: int) -> int:
    """Sum `(slope * i + start) // divisor` for i below `count`, by swapping the axes as Euclid's algorithm does."""
    found = 0
    while count:
        found += slope // divisor * (count * (count - 1) // 2) + start // divisor * count
        slope %= divisor
        count, start = divmod(slope * count + start % divisor, divisor)
        slope, divisor = divisor, slope
    return found
