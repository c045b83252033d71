"""Writes a part of a text as formulas over counts: `each` is unrolled, and rules are put in place of their calls."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import NamedTuple, final

from dicewerk.core import listed_faces, meaning, tree
from dicewerk.core.tree import Node
from dicewerk.errors import Span
from dicewerk.exact.context import Context
from dicewerk.exact.counts.rolls import Rolls
from dicewerk.exact.counts.tallies import Tallies, Tally, tally
from dicewerk.exact.counts.terms import Formula, Term, Terms, UnsuitedError, ends, is_whole
from dicewerk.exact.pools.unrolled import Fixed, fixed
from dicewerk.values import Value

_MOST_NESTED = 100
_MOST_WORK = 200_000
_MOST_TURNS = 500
_HIGHEST_EXPONENT = 8


@final
class Labelled(NamedTuple):
    """What may be a label: the one at `place` of the reader's labels, counted from 1, or `number` where that is 0."""

    place: Formula
    number: Formula


Scalar = Formula | str | Labelled
Meaning = Scalar | Tally


class Reader:
    """Reads the nodes of one chain. Whatever it cannot prove equal raises `UnsuitedError` or a `DiceError`."""

    def __init__(self, context: Context, terms: Terms, rolls: Rolls) -> None:
        self.terms = terms
        self.names: dict[int, Meaning] = {}
        self.labels: list[str] = []
        self.failure: Formula = 0  # 1 for the rolls in which what has been read is an error
        self.asked: set[Term] = set()  # the different counts of known faces that the text has asked for
        self._context = context
        self._rolls = rolls
        self._tallies = Tallies(terms)
        self._found: dict[Hashable, tuple[Meaning, Formula]] = {}  # each with its failure
        self._is_repeated = False  # within `each` or a rule, where one node of dice would stand for several rolls
        self._nested = 0

    def bound(self, slot: int, node: Node) -> Meaning:
        """Read the value of a name or of an argument."""
        return self._read(node, as_pool=slot in self._context.usage.as_pool)

    def value(self, node: Node) -> Scalar:
        value = self._read(node, as_pool=False)
        assert not isinstance(value, Tally)
        return value

    def labelled(self, value: Scalar) -> Labelled:
        if not isinstance(value, str):
            return value if isinstance(value, Labelled) else Labelled(0, value)
        if value not in self.labels:
            self.labels.append(value)
        return Labelled(self.labels.index(value) + 1, 0)

    def _number(self, node: Node) -> Formula:
        if isinstance(value := self.value(node), str | Labelled):
            raise UnsuitedError
        return value

    def _known(self, node: Node) -> Value:
        if isinstance(value := self.value(node), Term | Labelled):
            raise UnsuitedError
        return value

    def _pool(self, node: Node) -> Tally:
        if not isinstance(pool := self._read(node, as_pool=True), Tally):
            raise UnsuitedError
        return pool

    def _read(self, node: Node, *, as_pool: bool) -> Meaning:
        if type(node) is tree.Constant:
            return node.value
        self.terms.work += 1
        if self._nested > _MOST_NESTED or self.terms.work > _MOST_WORK:
            raise UnsuitedError
        self._nested += 1
        try:
            is_plain = self._is_repeated or type(node) is tree.Name
            found = self._meaning(node, as_pool=as_pool) if is_plain else self._once(node, as_pool=as_pool)
        finally:
            self._nested -= 1
        if not isinstance(found, Tally):
            return found
        self.terms.work += len(found.members)
        return found if as_pool else self._tallies.total(found)

    def _once(self, node: Node, *, as_pool: bool) -> Meaning:
        """Read a node that a roll reaches at most once. Without dice, it means the same wherever its names do."""
        names = {slot: self._name(slot) for slot in self._context.usage.free[node]}
        has_dice, has_game = self._rolls.contents(node)
        if has_dice:
            known = {slot: settled for slot, value in names.items() if (settled := _settled(value)) is not None}
            if has_game or len(known) < len(names):
                return self._meaning(node, as_pool=as_pool)
            return self._rolls.rolled(node, known, as_pool=as_pool)
        if (key := (node, as_pool, *names.values())) not in self._found:
            outer, self.failure = self.failure, 0
            self._found[key] = self._meaning(node, as_pool=as_pool), self.failure
            self.failure = outer
        result, failure = self._found[key]
        self._fails(failure)
        return result

    def _meaning(self, node: Node, *, as_pool: bool) -> Meaning:
        terms = self.terms
        match node:
            case tree.Name():
                return self._name(node.slot)
            case tree.Count():
                members = self._matching(node)
                count = self._tallies.size(members)
                if isinstance(count, Term) and count.depth <= 1:
                    self.asked.add(count)
                return count
            case tree.Arithmetic():
                result = self._number(node.first)
                for symbol, operand in node.rest:
                    result = self._calculated(symbol, result, self._number(operand), operand.span)
                return result
            case tree.Compare():
                return self._compared(node.operator, self.value(node.left), self.value(node.right))
            case tree.If():
                return self._first_of(node.branches, node.otherwise, as_pool=as_pool)
            case tree.Logic():
                return self._logic(node)
            case tree.Call():
                return self._function(node, as_pool=as_pool)
            case tree.RuleCall():
                return self._call(node, as_pool=as_pool)
            case tree.Each():
                return self._each(node)
            case tree.Label():
                return node.text
            case tree.Tagged():
                return self._read(node.operand, as_pool=as_pool)
            case tree.Unary(_, "not", operand):
                return terms.compare("==", self._number(operand), 0)
            case tree.Unary(_, sign, operand):
                return terms.product(-1 if sign == "-" else 1, self._number(operand))
            case tree.Let():
                for _, slot, value in node.bindings:
                    self.names[slot] = self.bound(slot, value)
                return self._read(node.body, as_pool=as_pool)
            case tree.Only():
                return self._matching(node)
            case tree.Deck():
                return tally(listed_faces.deck_cards(node.cards, map(self._known, node.cards.parts)))
            case tree.Power():
                return self._power(self._number(node.base), self._number(node.exponent), node.span)
        raise UnsuitedError

    def _name(self, slot: int) -> Meaning:
        if slot in self.names:
            return self.names[slot]
        outer = self._context.names[slot]
        if isinstance(outer, Fixed):
            return tally(Counter(outer.values).items())
        if isinstance(outer, int | Fraction | str):
            return outer
        raise UnsuitedError

    def _calculated(self, symbol: tree.ArithmeticOperator, left: Formula, right: Formula, span: Span) -> Formula:
        terms = self.terms
        if not isinstance(left, Term) and not isinstance(right, Term):
            return meaning.calculate(symbol, left, right, span)
        if symbol in ("+", "-"):
            return terms.sum([(left, 1), (right, 1 if symbol == "+" else -1)])
        if symbol == "*":
            return terms.product(left, right)
        if isinstance(right, Term) and not is_whole(right):
            raise UnsuitedError
        self._fails(terms.compare("==", right, 0))
        return terms.apply(symbol, left, right)

    def _power(self, base: Formula, exponent: Formula, span: Span) -> Formula:
        if not isinstance(base, Term):
            if not isinstance(exponent, Term):
                return meaning.power(base, exponent, span)
            if base > 0 and is_whole(exponent):
                for end in ends(exponent):
                    meaning.power(base, int(end), span)  # which refuses what is too large
                return self.terms.apply("^", base, exponent)
        if not isinstance(exponent, int) or not 0 <= exponent <= _HIGHEST_EXPONENT:
            raise UnsuitedError
        result: Formula = 1
        for _ in range(exponent):
            result = self.terms.product(result, base)
        return result

    def _compared(self, operator: str, left: Scalar, right: Scalar) -> Formula:
        terms = self.terms
        if not isinstance(left, str | Labelled) and not isinstance(right, str | Labelled):
            return terms.compare(operator, left, right)
        if operator not in ("==", "!="):
            raise UnsuitedError
        pairs = zip(self.labelled(left), self.labelled(right), strict=True)
        return terms.extreme("min" if operator == "==" else "max", [terms.compare(operator, a, b) for a, b in pairs])

    def _matching(self, node: tree.Count | tree.Only) -> Tally:
        members = self._pool(node.pool).members
        if isinstance(node.threshold, tree.FaceList):
            wanted = listed_faces.Wanted(node.threshold, map(self._known, node.threshold.parts))
            known = [(face, times) for face, times in members if not isinstance(face, Term)]
            if len(known) < len(members):
                raise UnsuitedError
            return tally((face, times) for face, times in known if (face in wanted) == (node.operator == "=="))
        threshold = self.value(node.threshold)
        if node.operator != "==" or isinstance(threshold, Term | Labelled):
            self._compared(node.operator, 0, threshold)  # a label has no order, even beside an empty pool
        else:
            members = tuple([member for member in members if member[0] == threshold or isinstance(member[0], Term)])
        return tally(
            (face, self.terms.product(self._compared(node.operator, face, threshold), times)) for face, times in members
        )

    def _fails(self, failure: Formula) -> None:
        if failure != 0:
            self.failure = self.terms.extreme("max", [self.failure, failure])

    def _apart(self, node: Node, *, as_pool: bool) -> tuple[Meaning, Formula]:
        """Read a node that not every roll reaches. Return its meaning, and when it fails."""
        outer, self.failure = self.failure, 0
        try:
            return self._read(node, as_pool=as_pool), self.failure
        finally:
            self.failure = outer

    def _repeated(self, node: Node, *, as_pool: bool) -> tuple[Meaning, Formula]:
        """Read, as `_apart` does, a node that one roll may reach several times."""
        outer, self._is_repeated = self._is_repeated, True
        try:
            return self._apart(node, as_pool=as_pool)
        finally:
            self._is_repeated = outer

    def _first_of(self, branches: Sequence[tuple[Node, Node]], otherwise: Node, *, as_pool: bool) -> Meaning:
        forks = []
        for test, then in branches:
            condition, failure = self._apart(test, as_pool=False)
            if isinstance(condition, str | Labelled | Tally):
                raise UnsuitedError
            forks.append((failure, condition, self._apart(then, as_pool=as_pool) if condition != 0 else None))
            if not isinstance(condition, Term) and condition:
                last = forks[-1][2]
                break
        else:
            last = self._apart(otherwise, as_pool=as_pool)
        assert last
        result, failing = last
        for failure, condition, taken in reversed(forks):
            if taken and isinstance(condition, Term):
                result = self._either(condition, taken[0], result)
                failing = self.terms.choice(condition, taken[1], failing)
            failing = self.terms.choice(failure, 1, failing)
        self._fails(failing)
        return result

    def _either(self, condition: Formula, then: Meaning, otherwise: Meaning) -> Meaning:
        choice = self.terms.choice
        if isinstance(then, Tally) and isinstance(otherwise, Tally):
            members = [(face, choice(condition, times, 0)) for face, times in then.members]
            return tally(members + [(face, choice(condition, 0, times)) for face, times in otherwise.members])
        if isinstance(then, Tally) or isinstance(otherwise, Tally):
            raise UnsuitedError
        first, second = self.labelled(then), self.labelled(otherwise)
        place, number = choice(condition, first.place, second.place), choice(condition, first.number, second.number)
        return number if place == 0 else Labelled(place, number)

    def _logic(self, node: tree.Logic) -> Formula:
        terms = self.terms
        undecided = int(node.operator == "and")
        result: Formula = undecided
        for operand in node.operands:
            value, failure = self._apart(operand, as_pool=False)
            if isinstance(value, str | Labelled | Tally):
                raise UnsuitedError
            self._fails(terms.choice(result, failure, 0) if undecided else terms.choice(result, 0, failure))
            result = terms.extreme("min" if undecided else "max", [result, terms.truth(value)])
            if result == 1 - undecided:
                break
        return result

    def _pick(self, index: Node, options: Sequence[Node], *, as_pool: bool) -> Meaning:
        terms, place = self.terms, self._number(index)
        if not isinstance(place, Term):
            return self._read(options[meaning.picked(place, len(options), index.span)], as_pool=as_pool)
        result: Meaning | None = None
        failing = terms.extreme("max", [terms.compare("<", place, 1), terms.compare(">", place, len(options))])
        for number, option in enumerate(options, 1):
            if (is_taken := terms.compare("==", place, number)) != 0:
                value, failure = self._apart(option, as_pool=as_pool)
                result = value if result is None else self._either(is_taken, value, result)
                self._fails(terms.choice(is_taken, failure, 0))
        if result is None or not is_whole(place):
            raise UnsuitedError
        self._fails(failing)
        return result

    def _call(self, node: tree.RuleCall, *, as_pool: bool) -> Meaning:
        rule = node.rule
        names = {slot: self.bound(slot, value) for slot, value in zip(rule.parameters, node.arguments, strict=True)}
        names |= {slot: self._name(slot) for slot in rule.captured}
        key = rule, as_pool, *names.values()
        if key not in self._found:
            outer, self.names = self.names, names
            try:
                self._found[key] = self._repeated(rule.body, as_pool=as_pool)
            finally:
                self.names = outer
        result, failure = self._found[key]
        self._fails(failure)
        return result

    def _each(self, node: tree.Each) -> Tally:
        if isinstance(node.over, tree.Range):
            first, last = (meaning.whole_number(self._known(end), end.span) for end in node.over)
            if last - first > _MOST_TURNS:
                raise UnsuitedError
            over = tally((number, 1) for number in range(first, last + 1))
        else:
            over = self._pool(node.over)
            if isinstance(node.body, tree.Count) and any(isinstance(times, Term) for _, times in over.members):
                raise UnsuitedError  # two pools are compared faster by their equal pairs
        members = []
        for face, times in over.members:
            self.names[node.slot] = face
            value, failure = self._repeated(node.body, as_pool=False)
            if isinstance(value, Labelled | Tally):
                raise UnsuitedError
            self._fails(self.terms.choice(times, failure, 0))
            members.append((value, times))
        return tally(members)

    def _function(self, node: tree.Call, *, as_pool: bool) -> Meaning:
        terms, tallies, name, arguments = self.terms, self._tallies, node.name, node.arguments
        of_pools: dict[str, Callable[..., Meaning]] = {
            "size": tallies.size,
            "sets": tallies.sets,
            "straight": tallies.straight,
            "without": tallies.without,
        }
        if name in of_pools:
            return of_pools[name](*map(self._pool, arguments))
        match name:
            case "min" | "max":
                return terms.extreme(name, [self._number(argument) for argument in arguments])
            case "abs":
                number = self._number(arguments[0])
                return terms.extreme("max", [0, number, terms.product(-1, number)])
            case "floor" | "ceil" | "round":
                return terms.apply(name, self._number(arguments[0]))
            case "pick":
                return self._pick(arguments[0], arguments[1:], as_pool=as_pool)
            case "highest" | "lowest":
                amount = meaning.whole_amount(self._known(arguments[1]), node.span)
                return tallies.kept(self._pool(arguments[0]), amount, highest=name == "highest")
            case "pool":
                return tallies.joined(map(self._as_dice, arguments))
        raise UnsuitedError

    def _as_dice(self, node: Node) -> Tally:
        part = self._read(node, as_pool=True)
        if isinstance(part, Labelled):
            raise UnsuitedError
        return part if isinstance(part, Tally) else tally([(part, 1)])


def _settled(value: Meaning) -> Value | Fixed | None:
    """Return a meaning as the rest of the engine holds it, or None if it depends on an unknown."""
    if not isinstance(value, Tally):
        return None if isinstance(value, Term | Labelled) else value
    dice: list[Value] = []
    for face, times in value.members:
        if isinstance(face, Term) or not isinstance(times, int):
            return None
        dice += [face] * times
    return fixed(dice)
