"""The best way to play: as a list for odds, and on demand for rolls and series."""

import math
from collections.abc import Mapping

from dicewerk.core import tree
from dicewerk.core.choices import AnyChoice, Chooser, Decision, Hand, Held
from dicewerk.exact.advice import fitting_advice
from dicewerk.exact.budget import Budget
from dicewerk.exact.results import to_held
from dicewerk.exact.rules.game import Game
from dicewerk.exact.rules.layout import calls_in_place
from dicewerk.exact.rules.means import Estimate
from dicewerk.exact.rules.states import State
from dicewerk.syntax.expression import Expression
from dicewerk.values import Record, sort_key

FIRST_DEPTH = 50
_LARGEST_FLOAT_BITS = 1_000


def chooser_for(expression: Expression, budget: Budget) -> Chooser:
    """Return what knows the best option of each choice. It works situations out on demand, within the budget.

    It can be pickled along with the tree whose choices it is asked about, and then starts afresh.
    """
    return _Player(expression.tree, expression.labels, budget)


class _Player:
    def __init__(self, root: tree.Node, labels: Mapping[str, int], budget: Budget) -> None:
        self._root = root
        self._labels = labels
        self._budget = budget
        self._game: Game | None = None
        self._copies: dict[tree.Node, tree.Node] = {}  # of the choices, where the game has a tree of its own

    def __reduce__(self) -> tuple[object, ...]:
        return _new_player, (self._root, self._labels, self._budget.seconds)

    def taken(self, choice: AnyChoice, names: Mapping[int, Held], options: tuple[Held, ...] | None) -> int:
        if self._game is None:
            root, self._copies = calls_in_place(self._root)
            self._game = Game(root, self._labels, FIRST_DEPTH, self._budget)
        game, own = self._game, self._copies.get(choice, choice)
        assert isinstance(own, tree.Choice | tree.ChoiceOver)
        with self._budget.resumed(), fitting_advice(self._root):
            state = game.walker.choice_state(own, names, options)
            if state not in game.means.taken and game.means.judged(state) in game.means.endless:
                game.table(state)  # which names the call that never ends
        return game.means.taken[state]


def _new_player(root: tree.Node, labels: Mapping[str, int], seconds: float) -> Chooser:
    return _Player(root, labels, Budget(seconds))


def decisions_of(game: Game) -> list[Decision]:
    """Return the situations that can come up under best play, by choice and then by their names' values."""
    means, seen, waiting = game.means, {game.start}, [game.start]
    choices: dict[State, None] = {}
    while waiting:
        state = waiting.pop()
        if state.over is None:
            following = game.needs.get(state, [])
        else:
            choices[means.judged(state)] = None
            following = [means.chosen(state)]
        waiting += [target for target in dict.fromkeys(following) if target not in seen]
        seen.update(following)
    decisions = [_decision(game, choice) for choice in choices]

    def order(held: Held) -> tuple[object, ...]:
        values = held.dice if isinstance(held, Hand) else held if isinstance(held, Record) else (held,)
        return tuple(sort_key(value, game.labels) for value in values)

    return sorted(decisions, key=lambda each: (each.choice.span, [*map(order, each.situation.values())]))


def _decision(game: Game, state: State) -> Decision:
    assert isinstance(state.node, tree.Choice | tree.ChoiceOver)
    game.budget.check()
    names = game.walker.names_of(state)
    situation = {game.layout.slot_names[slot]: to_held(value, game.labels) for slot, value in names.items()}
    means = tuple(_as_float(game.means.found[option]) for option in game.means.options(state))
    return Decision(state.node, situation, game.walker.held_options(state), means, game.means.taken[state])


def _as_float(mean: Estimate | None) -> float | None:
    if mean is None:
        return None
    if mean.value.numerator.bit_length() - mean.value.denominator.bit_length() > _LARGEST_FLOAT_BITS:
        return math.inf if mean.value > 0 else -math.inf
    return int(mean.value.numerator) / int(mean.value.denominator)
