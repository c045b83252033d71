"""Lets a state stand for the negative of a result, so that `1 - f(foe, me)` is a move like `1 + f(n)`.

Rules in which two sides take turns are often written like that. Their circles are then linear equations too.
"""

from dicewerk.core import tree
from dicewerk.core.tree import Node
from dicewerk.exact.results import Settled
from dicewerk.exact.rules.layout import Layout, last_parts
from dicewerk.exact.rules.states import Form, State, States, Step, Symbol, Wanted, step_of
from dicewerk.exact.table import Table


def opposite(wanted: Wanted) -> Wanted:
    return "number" if wanted == "negative" else "negative"


class Negatives:
    """Serves only texts without choices, since a player who takes the best of a negative would take the least."""

    def __init__(self, layout: Layout, states: States) -> None:
        self._family = {} if layout.has_choices else layout.family
        self._states = states
        # In these, `not x` is `1 - x`.
        self.complements = {
            node
            for node in self._family
            if type(node) is tree.Unary and node.operator == "not" and all(map(_is_truth, last_parts(node.operand)))
        }

    def may_subtract(self, node: Node) -> bool:
        """Tell whether the calls in a node that is subtracted may become negative states."""
        return node in self._family

    def step(self, state: State, of_number: Step) -> Step:
        """Return the step of a state, given the step of its node as a number. A call that is subtracted is a move."""
        is_negative, family = state.wanted == "negative", self._family.get(state.node)
        if not (is_negative or (family and of_number.sums)):
            return of_number
        sign = -1 if is_negative else 1
        weights: dict[Symbol, int] = {_negative(end) if is_negative else end: w for end, w in of_number.ends.items()}
        for weight, (added, own) in of_number.forms():
            terms = [(sign * times, target) for times, target in own]
            passed = [at for at, (_, to) in enumerate(own) if len(own) == 1 or self._family.get(to.node) is family]
            if len(passed) == 1 and terms[passed[0]][0] == -1:
                target = terms[passed[0]][1]
                terms[passed[0]] = 1, self._states[target.node, opposite(target.wanted), None][target.names]
            form = Form(sign * added, tuple(terms))
            weights[form] = weights.get(form, 0) + weight
        return step_of(Table(weights, of_number.total))


def _negative(end: Settled) -> Settled:
    assert not isinstance(end, (str, tuple))  # it was walked as a number
    return -end


def _is_truth(node: Node) -> bool:
    if isinstance(node, tree.Constant):
        return node.value in (0, 1)
    return isinstance(node, tree.Compare | tree.Logic) or (isinstance(node, tree.Unary) and node.operator == "not")
