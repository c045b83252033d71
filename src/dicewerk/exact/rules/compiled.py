"""Finds steps by compiled code where a rule has many states. Whatever that code cannot do is left to the walker."""

from collections import Counter

from dicewerk.core import tree
from dicewerk.core.tree import Node
from dicewerk.errors import DiceError
from dicewerk.exact.evaluate import Evaluation
from dicewerk.exact.rules.draws import UnfitError
from dicewerk.exact.rules.layout import Layout
from dicewerk.exact.rules.negatives import Negatives
from dicewerk.exact.rules.states import State, States, Step, Wanted
from dicewerk.exact.rules.step_code import StepCode, StepFunction

_WALKS_BEFORE_COMPILING = 8  # for a node that cannot come back to itself, and so may have few states
_MOST_NODES = 600  # Python's own compiler recurses over long expressions


class CompiledSteps:
    """Holds one function for each node that has been compiled."""

    def __init__(self, evaluation: Evaluation, layout: Layout, states: States, negatives: Negatives) -> None:
        self._evaluation = evaluation
        self._layout = layout
        self._states = states
        self._negatives = negatives
        self._functions: dict[tuple[Node, Wanted], StepFunction | None] = {}
        self._walks: Counter[Node] = Counter()

    def step(self, state: State) -> Step | None:
        """Return the step of a state, or None if it has to be walked."""
        key = state.node, state.wanted
        function = self._functions.get(key)
        if function is None and key not in self._functions:
            self._walks[state.node] += 1
            if state.node not in self._layout.family and self._walks[state.node] <= _WALKS_BEFORE_COMPILING:
                return None
            function = self._functions[key] = self._compiled(*key)
        try:
            return function(*state.names) if function else None
        except UnfitError:
            self._functions[key] = None
        except ZeroDivisionError:
            pass  # The walker knows whether that part is reached, and where it stands in the text.
        except DiceError as error:
            if error.code != "invalid":  # Of several faults, the walker names the first.
                raise
        return None

    def _compiled(self, node: Node, wanted: Wanted) -> StepFunction | None:
        usage = self._evaluation.context.usage
        if wanted == "pool" or not usage.as_pool.isdisjoint(usage.free[node]):
            return None
        size = sum(1 for _ in tree.walk(node, into_rules=False))
        if size > _MOST_NODES:
            return None
        self._evaluation.budget.check(steps=size * 100)
        try:
            return StepCode(self._evaluation, self._layout, self._states, self._negatives).function(node, wanted)
        except (SyntaxError, RecursionError, MemoryError):  # each of which Python raises for code nested too deeply
            return None
