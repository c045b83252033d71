"""Finds the parts of a tree that are formulas over named numbers, and puts new names in their places."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from fractions import Fraction
from itertools import groupby

from dicewerk.core import meaning, tree
from dicewerk.core.analysis import Analysis
from dicewerk.core.tree import Node
from dicewerk.exact.names.terms import Operation, Term, Terms

_MOST_BITS = 2_000  # far enough below the limit on digits that no formula can break it
_MOST_DICE = 200
_DIVISIONS: dict[str, Operation] = {"/": Fraction, "//": operator.floordiv, "%": operator.mod}


class DiceNeeded(Exception):
    """The single dice of a name are read by something that is no formula."""

    def __init__(self, slot: int) -> None:
        self.slot = slot


class Formulas:
    """Translates nodes into terms. What may fail, roll a die or give a label has no term."""

    def __init__(self, usage: Analysis) -> None:
        self.usage = usage
        self.terms = Terms()
        self.named: dict[int, Term] = {}  # the names that formulas may read
        self.folded: set[int] = set()  # those of them that the rewritten text must do without
        self.pools: dict[int, list[Term]] = {}  # those of them that are pools, with each of their dice
        self.slots: dict[Term, int] = {}  # the new names
        self._found: dict[Node, Term | None] = {}

    def term(self, node: Node) -> Term | None:
        """Return the term for a node's value, with a pool as its sum."""
        if node not in self._found:
            term = self._translated(node)
            self._found[node] = term if term and term.bits <= _MOST_BITS else None
        return self._found[node]

    def rewritten(self, node: Node) -> Node:
        """Replace the largest formulas that read folded names."""
        if self.folded.isdisjoint(self.usage.free[node]):
            return node
        term = self.term(node)
        if term and (node not in self.usage.wanted_as_pool or self.usage.kind(node) == "number"):
            return self._name(term, node)
        if isinstance(node, tree.Name):
            raise DiceNeeded(node.slot)
        if isinstance(node, tree.Arithmetic) and node.is_sum:
            return self._rewritten_sum(node)
        if isinstance(node, tree.Call) and node.name in ("min", "max"):
            return replace(node, arguments=self._runs(node.arguments, lambda run: replace(node, arguments=run)))
        if isinstance(node, tree.Logic):
            return replace(node, operands=self._runs(node.operands, lambda run: replace(node, operands=run)))
        make: Callable[..., Node] = type(node)
        return make(*self._parts(node))

    def dice(self, node: Node) -> list[Term]:
        """Return the term of each die of a pool that lists single dice and numbers. For any other, return none."""
        if isinstance(node, tree.Name):
            return self.pools.get(node.slot, [])
        if not isinstance(node, tree.Call) or node.name != "pool":
            return []
        parts = [self._all([part]) if self.usage.kind(part) == "number" else self.dice(part) for part in node.arguments]
        is_listed = all(parts) and sum(map(len, parts)) <= _MOST_DICE
        return self._whole([die for part in parts for die in part]) if is_listed else []

    def _name(self, term: Term, place: Node) -> Node:
        if term not in self.slots:
            self.slots[term] = self.usage.new_number()
        return tree.Name(place.span, "", self.slots[term])

    def _rewritten_sum(self, node: tree.Arithmetic) -> Node:
        """Gather the operands that are formulas into one."""
        gathered: list[tuple[int, Term]] = []
        rest: list[tuple[tree.ArithmeticOperator, Node]] = []
        first: tuple[tree.ArithmeticOperator, Node] = "+", node.first
        for symbol, operand in (first, *node.rest):
            if (term := self.term(operand)) and term.is_whole:
                gathered.append((1 if symbol == "+" else -1, term))
            else:
                rest.append((symbol, self.rewritten(operand)))
        total = self._name(self.terms.sum(gathered), node)
        return tree.Arithmetic(node.span, total, tuple(rest)) if rest else total

    def _runs(self, operands: Sequence[Node], joined: Callable[[tuple[Node, ...]], Node]) -> tuple[Node, ...]:
        """Gather neighbours that are formulas. The others keep their turn, which decides whether they are reached."""
        parts: list[Node] = []
        for is_formula, neighbours in groupby(operands, lambda operand: self.term(operand) is not None):
            run = tuple(neighbours)
            if is_formula and 1 < len(run) < len(operands) and (term := self.term(joined(run))):
                parts.append(self._name(term, run[0]))
            else:
                parts += map(self.rewritten, run)
        return tuple(parts)

    def _parts(self, whole: Node | tree.FaceList) -> list[object]:
        return [self._part(getattr(whole, field.name)) for field in fields(whole)]

    def _part(self, part: object) -> object:
        if isinstance(part, Node):
            return self.rewritten(part)
        if isinstance(part, tree.FaceList):
            make: Callable[..., object] = tree.FaceList
            return make(*self._parts(part))
        if not isinstance(part, tuple):
            return part
        items = [self._part(item) for item in part]
        return part if all(map(operator.is_, items, part)) else tuple.__new__(type(part), items)

    def _all(self, nodes: Iterable[Node]) -> list[Term]:
        """Return the term of each node, or an empty list if one has none or they are too long together."""
        found = list(map(self.term, nodes))
        terms = [term for term in found if term]
        is_short = sum(term.bits for term in terms if not term.is_whole) <= _MOST_BITS // 2
        return terms if is_short and len(terms) == len(found) else []

    def _translated(self, node: Node) -> Term | None:
        terms = self.terms
        match node:
            case tree.Constant():
                return terms.constant(node.value)
            case tree.Name():
                return self.named.get(node.slot)
            case tree.Tagged():
                return self.term(node.operand)
            case tree.Unary() if operand := self.term(node.operand):
                if node.operator == "not":
                    return terms.comparison("==", operand, terms.constant(0))
                return terms.sum([(1 if node.operator == "+" else -1, operand)])
            case tree.Arithmetic() if parts := self._all(tree.children(node)):
                if node.is_sum:
                    signs = [1, *(1 if symbol == "+" else -1 for symbol, _ in node.rest)]
                    return terms.sum(zip(signs, parts, strict=True))
                return self._product([symbol for symbol, _ in node.rest], parts)
            case tree.Power() if parts := self._all(tree.children(node)):
                exponent = parts[1].constant
                if type(exponent) is int and 1 <= exponent <= 8:
                    return terms.joined(operator.mul, [parts[0]] * exponent)
            case tree.Compare() if parts := self._all(tree.children(node)):
                return terms.comparison(node.operator, *parts)
            case tree.Logic() if parts := self._all(node.operands):
                return terms.joined(operator.or_ if node.operator == "or" else operator.and_, map(terms.truth, parts))
            case tree.If() if parts := self._all(tree.children(node)):
                result = parts.pop()
                while parts:
                    then, condition = parts.pop(), parts.pop()
                    result = terms.applied(_chosen, terms.truth(condition), then, result)
                return result
            case tree.Count() if not isinstance(node.threshold, tree.FaceList):
                if (dice := self.dice(node.pool)) and (threshold := self.term(node.threshold)):
                    return terms.sum((1, terms.comparison(node.operator, die, threshold)) for die in dice)
            case tree.Group() if dice := self._whole(self._all(node.items)):
                return self._kept(dice, *node.modifiers[0]) if len(node.modifiers) == 1 else None
            case tree.Call():
                return self._call(node)
        return None

    def _product(self, symbols: Sequence[str], parts: Sequence[Term]) -> Term | None:
        result = parts[0]
        for symbol, part in zip(symbols, parts[1:], strict=True):
            if symbol == "*":
                result = self.terms.product(result, part)
            elif part.constant:
                whole = None if symbol == "%" else symbol == "//"
                result = self.terms.applied(_DIVISIONS[symbol], result, part, whole=whole)
            else:
                return None
            if result.bits > _MOST_BITS:
                return None
        return result

    def _call(self, node: tree.Call) -> Term | None:
        name, arguments = node.name, node.arguments
        if name in ("min", "max") and (parts := self._all(arguments)):
            return self.terms.joined(min if name == "min" else max, parts)
        if name in ("abs", "floor", "ceil", "round") and (operand := self.term(arguments[0])):
            return self.terms.applied(meaning.UNARY[name], operand, whole=None if name == "abs" else True)
        if name == "pool" and (parts := self._all(arguments)):
            return self.terms.sum((1, part) for part in parts)
        if name in ("highest", "lowest") and (dice := self.dice(arguments[0])):
            return self._kept(dice, "kh" if name == "highest" else "kl", arguments[1])
        if name == "rank" and len(arguments) == 2 and (dice := self.dice(arguments[0])):
            place = self._amount(arguments[1])
            return self.terms.ranked(dice, place) if place and place <= len(dice) else None
        return None

    def _kept(self, dice: Sequence[Term], kind: tree.KeepKind, written: Node) -> Term | None:
        if (amount := self._amount(written)) is None:
            return None
        start, stop = meaning.kept_ranks(kind, amount, len(dice))
        return self.terms.best_total(dice, stop - start, highest=start == 0)

    def _amount(self, node: Node) -> int | None:
        term = self.term(node)
        return term.constant if term and type(term.constant) is int and term.constant >= 0 else None

    @staticmethod
    def _whole(dice: list[Term]) -> list[Term]:
        return dice if all(die.is_whole for die in dice) else []


def _chosen(condition: int, then: int, otherwise: int) -> int:
    return then if condition else otherwise
