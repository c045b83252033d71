"""Sharper bounds than those that define constants: they know how chains of explosions end."""

import math
from collections.abc import Mapping, Sequence
from typing import TypeGuard

from dicewerk.core import tree
from dicewerk.core.bounds import Bounder, Shape, constant_of, either
from dicewerk.core.faces import Faces, Match
from dicewerk.core.intervals import Bounds, End, calculate_bounds, compare_bounds, hull, sum_of
from dicewerk.core.tree import Dice, Explode, Keep, Node, Reroll
from dicewerk.exact.tails.known_faces import possible_faces


def explodes(node: Node) -> TypeGuard[Dice]:
    """Tell whether the node is a term with an explosion."""
    return isinstance(node, Dice) and any(isinstance(modifier, Explode) for modifier in node.modifiers)


def known_match(modifier: Explode | Reroll, faces: Faces) -> Match | None:
    """Return the modifier's conditions, unless one of their numbers is rolled."""
    conditions = []
    for symbol, amount in modifier.conditions:
        number = faces.highest if amount is None else constant_of(amount)
        if number is None:
            return None
        conditions.append((symbol, number))
    return Match(tuple(conditions))


class SharpBounder(Bounder):
    """Branches that cannot be taken are left out of `shapes`."""

    def __init__(self, root: Node, least_totals: Mapping[Node, int]) -> None:
        super().__init__()
        nodes = list(tree.walk(root))
        self.shapes: dict[Node, Shape] = {}  # each node comes after the nodes that it reads, but for calls of rules
        self.most_words = max((len(node.text.split()) for node in nodes if isinstance(node, tree.Label)), default=0)
        chains = (node for node in nodes if isinstance(node, tree.Let | tree.Given))
        self._bindings = {binding.slot: binding.value for chain in chains for binding in chain.bindings}
        self._least_totals = least_totals

    def shape(self, node: Node) -> Shape:
        shape = self.shapes[node] = super().shape(node)
        return shape

    def _if(self, node: tree.If) -> Shape:
        outer, self.names = self.names, dict(self.names)
        results = []
        for condition, result in node.branches:
            truth = self.total(condition)
            if truth.low or truth.high:
                untouched = dict(self.names)
                self._assume(condition, holds=True)
                results.append(self.shape(result))
                self.names = untouched
            if not truth.low <= 0 <= truth.high:
                break
            self._assume(condition, holds=False)
        else:
            results.append(self.shape(node.otherwise))
        self.names = outer
        return either(results)

    def _dice(self, node: Dice) -> Shape:
        shape = self._with_ends_of_chains(node, super()._dice(node))
        if node.modifiers and isinstance(counting := node.modifiers[-1], tree.Successes):
            successes, failures = (self._most_matches(node, node.modifiers[:-1], each) for each in counting)
            total = Bounds(max(shape.total.low, -failures), min(shape.total.high, successes))
            shape = Shape(total, total, shape.size)
        if node in self._least_totals:
            return shape._replace(total=shape.total._replace(low=self._least_totals[node]))
        return shape

    def _of_node(self, node: Node) -> Shape | Bounds:
        found = super()._of_node(node)
        if isinstance(found, Bounds):
            return found._replace(high=min(found.high, self._most_of(node)))
        if isinstance(node, tree.Call) and node.name in ("highest", "lowest"):
            term = self._behind_names(node.arguments[0])
            if isinstance(term, Dice) and len(term.modifiers) == 1 and term in self.shapes:
                die = self._kept_die(term, "kh" if node.name == "highest" else "kl", node.arguments[-1], found.die)
                return Shape(calculate_bounds("*", die, found.size), die, found.size)
        return found

    def _most_of(self, node: Node) -> End:
        if isinstance(node, tree.Count) and not isinstance(node.threshold, tree.FaceList):
            if isinstance(term := self._behind_names(node.pool), Dice) and term in self.shapes:
                return self._most_matches(term, term.modifiers, tree.Condition(node.operator, node.threshold))
        elif (
            isinstance(node, tree.Call)
            and node.name == "straight"
            and (die := self.shapes[node.arguments[0]].die).whole
        ):
            return calculate_bounds("-", die, die).high + 1
        return math.inf

    def _behind_names(self, node: Node) -> Node:
        while isinstance(node, tree.Name) and node.slot in self._bindings:
            node = self._bindings[node.slot]
        return node

    def _kept_die(self, node: Dice, kind: tree.KeepKind, amount: Node, die: Bounds) -> Bounds:
        """Narrow the dice kept right after an explosion that adds dice. Each chain has a first die and a last one."""
        faces, explode = possible_faces(node), node.modifiers[0]
        if not (faces and isinstance(explode, Explode) and explode.kind != "!!"):
            return die
        match = known_match(explode, faces)
        if not (match and (stopping := match.other_runs(faces))) or self.seen[amount].high > self.seen[node.count].low:
            return die
        if kind == "kh":
            return die._replace(low=min(run[0] for run in stopping) if explode.kind == "!" else faces.lowest)
        return die._replace(high=max(run[-1] for run in stopping)) if kind == "kl" else die

    def _most_matches(self, node: Dice, modifiers: Sequence[tree.Modifier], condition: tree.Condition | None) -> End:
        """Each chain has one die that stops. So it has at most one match, if no face that explodes matches."""
        if condition is None:
            return 0
        faces, (symbol, amount) = possible_faces(node), condition
        if not (faces and len(modifiers) == 1 and isinstance(explode := modifiers[0], Explode) and explode.kind == "!"):
            return math.inf
        match = known_match(explode, faces)
        if not (match and amount):
            return math.inf
        going = (Bounds(run[0], run[-1]) for run in match.runs(faces))
        if any(compare_bounds(symbol, run, self.seen[amount]).high for run in going):
            return math.inf
        return max(0, self.seen[node.count].high)

    def _with_ends_of_chains(self, node: Dice, shape: Shape) -> Shape:
        """Use that each chain of explosions ends on a face that stops, where the term explodes and then only keeps."""
        faces = possible_faces(node)
        explode, *keeps = node.modifiers or (None,)
        if not (faces and isinstance(explode, Explode) and all(isinstance(keep, Keep) for keep in keeps)):
            return shape
        match = known_match(explode, faces)
        if not (match and all(parted := (match.runs(faces), match.other_runs(faces)))):
            return shape
        going, stopping = (hull([Bounds(run[0], run[-1]) for run in runs]) for runs in parted)
        less = Bounds(-1, -1) if explode.kind == "!p" else Bounds(0, 0)
        further = calculate_bounds("*", sum_of([going, less]), Bounds(0, math.inf))
        chain = hull([stopping, sum_of([going, further, stopping, less])])
        count, die = self.seen[node.count], shape.die
        if not keeps:
            total = calculate_bounds("*", chain, Bounds(max(0, count.low), max(0, count.high)))
            return Shape(total, chain if explode.kind == "!!" else die, shape.size)
        if explode.kind == "!!":
            die = chain
        elif isinstance(keep := keeps[0], Keep):
            die = self._kept_die(node, keep.kind, keep.amount, die)
        return Shape(calculate_bounds("*", die, shape.size), die, shape.size)
