"""The exact odds of an expression. This is the way into the package."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from dicewerk import limits
from dicewerk.core import tree
from dicewerk.core.bounds import constant_of, faces_of
from dicewerk.core.choices import Decision
from dicewerk.core.meaning import field_of
from dicewerk.errors import DiceError
from dicewerk.exact.advice import fitting_advice
from dicewerk.exact.budget import Budget
from dicewerk.exact.evaluate import Evaluation
from dicewerk.exact.moments import Moments, moments_of, whole_moments
from dicewerk.exact.rules.early_reads import with_early_reads
from dicewerk.exact.rules.game import Game
from dicewerk.exact.rules.late_rolls import with_late_rolls
from dicewerk.exact.rules.layout import calls_in_place, is_play
from dicewerk.exact.rules.proofs import Proofs
from dicewerk.exact.rules.strategy import FIRST_DEPTH, decisions_of
from dicewerk.exact.shortcuts.helper_rules import with_helper_rules_written_out
from dicewerk.exact.shortcuts.pool_names import with_pool_names_written_out
from dicewerk.exact.shortcuts.rank_bounds import with_ranks_counted
from dicewerk.exact.table import Table, as_table, certain
from dicewerk.exact.tails.cut_moments import proven_moments
from dicewerk.exact.tails.extremes import STEPS, Extremes, find_extremes
from dicewerk.exact.tails.growth import growth_of
from dicewerk.exact.tails.rigged import Search
from dicewerk.exact.tails.survey import Survey
from dicewerk.language.catalog import Message
from dicewerk.syntax.expression import Expression
from dicewerk.values import Number, Outcome, Record

_SPARE_DEPTH = 4
# Cutting deeper for the moments alone may take this many times as long as the table did, or else this many seconds.
_DEEPER_FACTOR = 10
_DEEPER_SECONDS = 1.5
_MAY_PLAY = frozenset((tree.RuleCall, tree.Choice, tree.ChoiceOver, tree.Call))
_ROLL_AGAIN = frozenset((tree.RuleCall, tree.Choice, tree.ChoiceOver, tree.Given, tree.Each))


class Solution:
    """A table in order, with numbers ascending and then labels as written, and what is proved about the whole roll.

    `moments` and `extremes` are those of the uncut roll, and are never read off a cut table. Whoever can prove them
    sets them. Where `extremes` stays None, `Odds` looks for them when they are needed. Records are sorted field by
    field, and count as labels.
    """

    def __init__(self, table: Table[Outcome], expression: Expression, budget: Budget) -> None:
        self.table = table
        others: list[Outcome] = [label for label in expression.labels if label in table.weights]
        if records := _records_in(table):
            budget.check(steps=len(records) * len(records[0]) * 10)
            others += sorted(records, key=lambda record: [*map(expression.order, record)])
        self.numbers, self.weights, self.is_whole = _in_order(table, budget)
        self.values: list[Outcome] = [*self.numbers, *others]
        self.weights += [table.weights[other] for other in others]
        self.total = table.total
        self.has_labels = bool(others)
        self.mass = table.mass
        self.is_cut = self.mass < self.total
        self.late_moments: Callable[[], Moments] = Moments
        self.extremes: Extremes | None = None
        self.given: Fraction | None = None  # the chance of the condition that ends the text's own chain
        self.decisions: list[Decision] = []  # how to play, in each situation that can come up
        self.fields: dict[str, Solution] = {}  # for a record, each field's own; `values` then holds the records
        self.notes: list[Message] = []
        self.survey: Survey | None = None  # of the tree, if the proofs have needed one

    @property
    def lost(self) -> Fraction:
        """The chance that was lost by cutting."""
        return Fraction(self.total - self.mass, self.total)

    @property
    def error_bound(self) -> float:
        return math.nextafter((self.total - self.mass) / self.total, 1) if self.is_cut else 0.0

    @cached_property
    def moments(self) -> Moments:
        return self.late_moments()

    @cached_property
    def before(self) -> list[int]:
        """The sum of the weights before each place, up to the place behind the last."""
        return list(accumulate(self.weights, initial=0))


def solve(expression: Expression, budget: Budget, begun: Game | None = None) -> Solution:
    """Return the table of an expression, with the moments that can be proved. `begun` is its `first_game`."""
    depth, seconds_before = FIRST_DEPTH, budget.seconds_left
    with expression, fitting_advice(expression.tree):
        solution, game = _cut_at(depth, expression, budget, begun)
        while solution.is_cut and (excess := solution.lost / Fraction(limits.ERROR_BOUND / 10)) > 1:
            depth += math.ceil(excess).bit_length() + _SPARE_DEPTH
            solution, game = _cut_at(depth, expression, budget)
        decisions = decisions_of(game) if game and game.layout.has_choices else []
        seconds = max(_DEEPER_SECONDS, _DEEPER_FACTOR * (seconds_before - budget.seconds_left))
        if records := _records_in(solution.table):
            solution.extremes = Extremes()
            solution.fields = {name: _field(solution, name, expression, budget, seconds) for name in records[0]._fields}
        elif not solution.is_cut:
            _read_figures(solution, budget)
        elif not (game and _is_proved_by(game, solution)):
            solution = _proved_by_tree(solution, depth, expression, budget, seconds)
        solution.decisions = decisions
        return solution


def first_game(expression: Expression, budget: Budget) -> Game | None:
    """Return the game of a text with rules, choices or `tries`, of which nothing is worked out yet."""
    return _game_of(with_helper_rules_written_out(expression.tree), expression, FIRST_DEPTH, budget)


def _game_of(root: tree.Node, expression: Expression, depth: int, budget: Budget) -> Game | None:
    if not is_game(root):
        return None
    root, _ = calls_in_place(root)
    return Game(with_early_reads(with_late_rolls(root)), expression.labels, depth, budget)


def is_game(root: tree.Node) -> bool:
    """Tell whether a tree has rules, choices or `tries`."""
    return not _MAY_PLAY.isdisjoint(tree.types_in(root)) and any(map(is_play, tree.walk(root)))


def _cut_at(
    depth: int, expression: Expression, budget: Budget, begun: Game | None = None
) -> tuple[Solution, Game | None]:
    root = expression.tree
    written_out = root if begun else with_helper_rules_written_out(root)
    if game := begun or _game_of(written_out, expression, depth, budget):
        evaluation, outcomes = game.evaluation, game.outcomes()
    else:
        evaluation = Evaluation(with_ranks_counted(with_pool_names_written_out(written_out)), depth, budget)
        outcomes = as_table(evaluation.value(evaluation.root))
    table = evaluation.checked(outcomes)
    budget.check_size(len(table), table.total.bit_length())
    solution = Solution(_over_natural_denominator(table, root), expression, budget)
    solution.given = evaluation.given
    return solution, game


def _records_in(table: Table[Outcome]) -> list[Record]:
    is_of_records = isinstance(next(iter(table.weights), None), Record)
    return [value for value in table.weights if isinstance(value, Record)] if is_of_records else []


def _read_figures(solution: Solution, budget: Budget) -> None:
    """Take the ends and moments from a table that is whole."""
    if solution.has_labels:
        solution.extremes = Extremes()
    else:
        solution.extremes = Extremes(solution.numbers[0], solution.numbers[-1])
        if solution.is_whole:  # then nothing can go wrong, and many questions need none
            solution.late_moments = whole_moments(solution.numbers, solution.weights, budget)
        else:
            solution.moments = moments_of(solution.numbers, solution.weights, budget)


def _field(joint: Solution, name: str, expression: Expression, budget: Budget, seconds: float) -> Solution:
    """Return one field's own table. If the records are cut, its figures come from a text that gives it alone."""
    solution = Solution(
        joint.table.map(lambda record: field_of(record, name, expression.tree.span), budget), expression, budget
    )
    if not solution.is_cut:
        _read_figures(solution, budget)
        return solution
    solution.extremes = Extremes()
    root = _only_field(expression.tree, name)
    with on_the_side(budget, seconds):
        alone = solve(expression.with_tree(root), budget)
        solution.moments = alone.moments
        solution.extremes = alone.extremes or find_extremes(Survey(root), alone.numbers, Search(root, STEPS // 6))
    return solution


def _only_field(node: tree.Node, name: str) -> tree.Node:
    match node:
        case tree.MakeRecord():
            return node.values[node.names.index(name)] if name in node.names else node
        case tree.Let() | tree.Given():
            return replace(node, body=_only_field(node.body, name))
        case tree.If():
            branches = tuple((condition, _only_field(result, name)) for condition, result in node.branches)
            return tree.If(node.span, branches, _only_field(node.otherwise, name))
        case _:
            return tree.Field(node.span, node, name)


@contextmanager
def on_the_side(budget: Budget, seconds: float) -> Iterator[None]:
    """Give up work that the table does not need once it has taken `seconds`, or meets another limit."""
    all_seconds, left = budget.seconds, budget.seconds_left
    budget.seconds -= left - min(seconds, left * 3 / 4)  # the rest is kept for writing the table down
    try:
        yield
    except DiceError as error:
        if error.code != "limit":
            raise
    finally:
        budget.seconds = all_seconds


def _is_proved_by(game: Game, solution: Solution) -> bool:
    """Take the figures that the states of a game prove, and tell whether the tree has nothing to add to them."""
    if solution.has_labels:
        return False
    with on_the_side(game.budget, math.inf):
        proofs = Proofs(game)
        solution.moments = proofs.moments(moments_of(solution.numbers, solution.weights, game.budget), solution.lost)
        solution.extremes = proofs.extremes()
    return solution.moments.mean is not None and (solution.moments.is_exact or bool(game.layout.family))


def _proved_by_tree(solution: Solution, depth: int, expression: Expression, budget: Budget, seconds: float) -> Solution:
    survey = Survey(expression.tree)
    if not _is_certain(survey):
        solution = _with_proven_moments(solution, depth, survey, expression, budget, seconds)
        solution.survey = survey
        return solution
    whole = Solution(certain(solution.values[0]), expression, budget)
    _read_figures(whole, budget)
    whole.given = solution.given
    return whole


def _is_certain(survey: Survey) -> bool:
    """Tell whether the lost rolls give the same one result as all others, as in `d6! >= 1`."""
    has_one_result = len(survey.kinds) == 1 if survey.may_give_label else survey.bounds.low == survey.bounds.high
    return has_one_result and not survey.may_fail


def _with_proven_moments(
    solution: Solution, depth: int, survey: Survey, expression: Expression, budget: Budget, seconds: float
) -> Solution:
    """Cut deeper until the moments are proved. If that takes more than `seconds`, the table stays without them."""
    growth = None if survey.may_give_label else growth_of(survey, solution.given)
    if growth is None:
        return solution

    def prove(solution: Solution) -> int:
        of_table = moments_of(solution.numbers, solution.weights, budget)
        solution.moments, halvings = proven_moments(of_table, solution.lost, growth)
        return halvings

    known = solution.moments
    halvings = prove(solution)
    with on_the_side(budget, seconds):
        while halvings:
            depth += min(halvings, 3 * depth) + _SPARE_DEPTH  # a deeper table may show that less will do
            deeper, _ = _cut_at(depth, expression, budget)
            halvings, solution = prove(deeper), deeper
    if solution.moments.mean is None:
        solution.moments = known
    return solution


def _in_order(table: Table[Outcome], budget: Budget) -> tuple[list[Number], list[int], bool]:
    """Return the table's numbers in ascending order, their weights, and whether all these numbers are whole."""
    wholes = [value for value in table.weights if type(value) is int]
    has_others = len(wholes) < len(table)
    numbers: list[Number] = [*wholes]
    if has_others:
        numbers = [value for value in table.weights if not isinstance(value, (str, Record))]
    if len(numbers) == len(wholes):
        budget.check(steps=len(numbers) * 2)
        numbers.sort()
        if numbers == wholes and not has_others:  # as sums and keeps come
            return numbers, list(table.weights.values()), True
        return numbers, list(map(table.weights.__getitem__, numbers)), True
    # Fractions are slow to compare and to hash. With this many binary places, whole numbers tell them all apart.
    places = 2 * max(number.denominator for number in numbers).bit_length()
    budget.check(steps=len(numbers) * (15 + places**2 / 50_000))
    rows = [(value, weight) for value, weight in table.weights.items() if not isinstance(value, (str, Record))]
    rows.sort(key=lambda row: (row[0].numerator << places) // row[0].denominator)
    return [value for value, _ in rows], [weight for _, weight in rows], False


def combinations(root: tree.Node) -> int | None:
    """In how many equally likely ways the dice can fall. None where their number or kind depends on the roll."""
    if not _ROLL_AGAIN.isdisjoint(tree.types_in(root)):
        return None
    count = 1
    waiting = [(root, 1)]
    while waiting:
        node, times = waiting.pop()
        if isinstance(node, tree.Call) and node.name in ("draw", "binomial", "pick", "tries"):
            return None
        if isinstance(node, tree.Dice):
            dice, faces = constant_of(node.count), faces_of(node)
            adds_dice = not {tree.Explode, tree.Reroll}.isdisjoint(map(type, node.modifiers))
            if adds_dice or faces is None or not isinstance(dice, int) or not 0 <= dice * times <= limits.DICE_PER_ROLL:
                return None
            count *= faces.size ** (dice * times)
        elif isinstance(node, tree.Call) and node.name == "repeat":
            turns = constant_of(node.arguments[0])
            if not isinstance(turns, int) or not 0 <= turns * times <= limits.DICE_PER_ROLL:
                return None
            times *= turns
        if count.bit_length() > 4_000_000:
            return None
        waiting += [(child, times) for child in tree.children(node) if type(child) is not tree.Constant]
    return count


def _over_natural_denominator(table: Table[Outcome], root: tree.Node) -> Table[Outcome]:
    """The number of combinations where there is one, and else the least denominator."""
    count = combinations(root)
    if count == table.total or table.mass < table.total:
        return table
    table = table.reduced()
    if count is None or len(table) * (count.bit_length() - table.total.bit_length()) > 10**8:
        return table
    factor, rest = divmod(count, table.total)
    if rest:
        return table
    return Table({value: weight * factor for value, weight in table.weights.items()}, count)
