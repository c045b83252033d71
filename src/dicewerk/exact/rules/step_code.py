"""Writes the step of a node as one Python function of its names: a loop for each roll, and a line for each outcome.

In that code, the outcomes are collected as weights over the denominator `u0`. The case within n loops has the weight
`wn * un`, and is one of about `cn` cases. Where a roll's total does not divide that weight, all weights are widened.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from dicewerk.core import tree
from dicewerk.core.tree import Node
from dicewerk.exact.evaluate import Evaluation
from dicewerk.exact.results import Settled
from dicewerk.exact.rules.draws import MOST_CASES, Draw, UnfitError, are_small, is_small
from dicewerk.exact.rules.layout import Layout
from dicewerk.exact.rules.negatives import Negatives, opposite
from dicewerk.exact.rules.plain_code import SMALL_BITS, Code, is_operation, operation, plain, tuple_of, variable, views
from dicewerk.exact.rules.states import State, States, Step, Wanted, adding_step, plain_step
from dicewerk.values import Outcome

StepFunction = Callable[..., Step | None]
_Terms = list[tuple[tree.ArithmeticOperator, Node]]
_Ends = dict[Settled, int]
_Move = TypeVar("_Move", State, tuple[int, State])  # with what it adds, if the node adds to any call

_MOST_KEPT_TOTAL = 1 << 30


class _UnsupportedError(Exception):
    """There is no code for this part, so the states that reach it are walked."""


class _Place(NamedTuple):
    """Where the next line is written."""

    indent: int
    loops: int

    def inner(self) -> _Place:
        return _Place(self.indent + 1, self.loops)


class StepCode:
    """Writes one function."""

    def __init__(self, evaluation: Evaluation, layout: Layout, states: States, negatives: Negatives) -> None:
        self._evaluation = evaluation
        self._usage = evaluation.context.usage
        self._free = self._usage.free
        self._layout = layout
        self._states = states
        self._negatives = negatives
        self._lines: list[str] = []
        self._scope: dict[int, int] = {}
        self._globals: dict[str, object] = {"widened": _widened, "UnfitError": UnfitError, "kept": 1}
        self._adds = False

    def function(self, node: Node, wanted: Wanted) -> StepFunction:
        """Return the function, which takes a state's names and gives its step or None."""
        self._scope = dict.fromkeys(sorted(self._free[node]), SMALL_BITS)
        names, place = list(map(variable, self._scope)), _Place(1, 0)
        own = self._layout.playing.intersection(tree.walk(node, into_rules=False))
        self._adds = any(isinstance(part, tree.Arithmetic | tree.Unary) for part in own)
        self._lines += [f"def step({', '.join(names)}):", " global kept"]
        for name in names:
            self._write(place, f"if type({name}) is not int or {name}.bit_length() > {SMALL_BITS}: return None")
        self._write(place, "ends = {}; moves = {}; w0 = c0 = 1; u0 = kept")
        self._outcome(node, wanted, None, place)
        self._write(place, f"{self._constant(self._evaluation.budget.count)}(3 * (len(ends) + len(moves)))")
        # The next state most likely needs the same denominator, and then has nothing to widen.
        self._write(place, f"if u0 < {_MOST_KEPT_TOTAL}: kept = u0")
        self._write(place, f"return {self._constant(adding_step if self._adds else plain_step)}(ends, moves, u0)")
        defined: dict[str, StepFunction] = {}
        exec("\n".join(self._lines), self._globals, defined)
        return defined["step"]

    def _write(self, place: _Place, line: str) -> None:
        self._lines.append(" " * place.indent + line)

    def _constant(self, value: object) -> str:
        name = f"g{len(self._globals)}"
        self._globals[name] = value
        return name

    def _assigned(self, code: Code, place: _Place) -> Code:
        """Work the code out at this place, whether or not it is read later."""
        name = f"a{len(self._lines)}"
        self._write(place, f"{name} = {code.text}")
        return Code(name, code.bits)

    def _outcome(self, node: Node, wanted: Wanted, added: Code | None, place: _Place) -> None:
        """Write the code that collects the node's outcomes, with `added` added to each."""
        start, node = len(self._lines), tree.untagged(node)
        try:
            if node not in self._layout.playing:
                self._end(node, wanted, added, place)
            elif isinstance(node, tree.If):
                self._branches(node, wanted, added, place)
            elif isinstance(node, tree.Let):
                self._outcome(node.body, wanted, added, self._bound(node, place))
            elif isinstance(node, tree.RuleCall):
                self._call(node, wanted, added, place)
            elif isinstance(node, tree.Choice):
                self._move((node, "number", ()), {}, added, place)
            elif isinstance(node, tree.Arithmetic) and node.is_sum:
                self._sum(node, _terms(node), wanted, added, place)
            elif isinstance(node, tree.Unary) and (node.operator == "-" or node in self._negatives.complements):
                start_value = tree.Constant(node.span, int(node.operator == "not"))
                self._sum(node, [("+", start_value), ("-", node.operand)], wanted, added, place)
            else:
                raise _UnsupportedError
        except _UnsupportedError:
            del self._lines[start:]
            self._write(place, "return None")

    def _collect(self, into: str, key: str, place: _Place) -> None:
        weight = f"w{place.loops} * u{place.loops}"
        self._write(place, f"key = {key}; {into}[key] = {into}[key] + {weight} if key in {into} else {weight}")

    def _end(self, node: Node, wanted: Wanted, added: Code | None, place: _Place) -> None:
        if node in self._layout.exploding:  # which has to become a state of its own
            raise _UnsupportedError
        if wanted == "value" and isinstance(node, tree.Label):
            text = self._constant(node.text)
        elif wanted == "value" and not self._is_split(node) and not plain(node, self._scope):
            text = f"a{len(self._lines)}"
            place = self._loop(node, text, place, lambda _: True)
        else:
            code, place = self._number(node, place)
            text = f"{added.text if added else ''} {'-' if wanted == 'negative' else '+'} {code.text}"
        self._collect("ends", text, place)

    def _branches(self, node: tree.If, wanted: Wanted, added: Code | None, place: _Place) -> None:
        for index, (condition, then) in enumerate(node.branches):
            if code := plain(condition, self._scope):
                self._write(place, f"{'elif' if index else 'if'} {code.text}:")
            else:
                if index:
                    self._write(place, "else:")
                    place = place.inner()
                place = self._loop(condition, "holds", place, is_small, "bool")
                self._write(place, "if holds:")
            self._outcome(then, wanted, added, place.inner())
        self._write(place, "else:")
        self._outcome(node.otherwise, wanted, added, place.inner())

    def _call(self, node: tree.RuleCall, wanted: Wanted, added: Code | None, place: _Place) -> None:
        arguments = {}
        for slot, argument in zip(node.rule.parameters, node.arguments, strict=True):
            is_read = slot in self._free[node.rule.body]
            if slot in self._usage.as_pool or not (is_read or plain(argument, self._scope)):
                raise _UnsupportedError
            code, place = self._number(argument, place)
            arguments[slot] = self._assigned(code, place).text
        self._move((node.rule.body, wanted, None), arguments, added, place)

    def _move(
        self, kind: tuple[Node, Wanted, tuple[()] | None], given: dict[int, str], added: Code | None, place: _Place
    ) -> None:
        names = tuple_of(given.get(slot) or variable(slot) for slot in sorted(self._free[kind[0]]))
        state = f"{self._constant(self._states[kind])}[{names}]"
        self._collect("moves", f"{added.text if added else 0}, {state}" if self._adds else state, place)

    def _sum(self, node: Node, terms: _Terms, wanted: Wanted, added: Code | None, place: _Place) -> None:
        (sign, playing), *further = [term for term in terms if term[1] in self._layout.playing]
        others = [term for term in terms if term[1] is not playing]
        is_possible = sign == "+" or self._negatives.may_subtract(playing)
        if further or not is_possible or any(operand in self._layout.exploding for _, operand in others):
            raise _UnsupportedError
        if wanted == "negative":
            others = [("-" if symbol == "+" else "+", operand) for symbol, operand in others]
        else:
            wanted = "number"
        code, place = self._total(node, others, added or Code("0", 1), place)
        self._outcome(playing, wanted if sign == "+" else opposite(wanted), self._assigned(code, place), place)

    def _bound(self, node: tree.Let, place: _Place) -> _Place:
        """Give the names of a chain their variables. Those from its first roll to its last are drawn together."""
        bindings = list(node.bindings)
        while bindings:
            _, slot, value = bindings[0]
            if slot not in self._usage.as_pool and (code := plain(value, self._scope)):
                self._bind(slot, code, place)
                del bindings[0]
                continue
            small = self._scope | {it.slot: SMALL_BITS for it in bindings if it.slot not in self._usage.as_pool}
            rolled = [at for at, it in enumerate(bindings) if it.slot not in small or not plain(it.value, small)]
            count = max(rolled, default=0) + 1
            later = [*(binding.value for binding in bindings[count:]), node.body]
            place = self._rolled(bindings[:count], later, place)
            del bindings[:count]
        return place

    def _bind(self, slot: int, code: Code, place: _Place) -> None:
        self._write(place, f"{variable(slot)} = {code.text}")
        self._scope[slot] = code.bits

    def _rolled(self, bindings: list[tree.Binding], later: list[Node], place: _Place) -> _Place:
        live = [binding for binding in bindings if any(binding.slot in self._free[part] for part in later)]
        scope = {binding.slot: SMALL_BITS for binding in live}
        # In the walker, a name that is read once stays a table. Such tables are added up without listing their
        # combinations, and what a cut takes from one is lost only in the branch that reads it.
        once = [value for _, slot, value in live if self._usage.reads[slot] == 1]
        may_be_cut = any(it.value in self._layout.exploding or it.value in self._layout.playing for it in bindings)
        has_tables = (once and may_be_cut) or sum(map(_has_own_dice, once)) > 1
        if not live or has_tables or not self._usage.as_pool.isdisjoint(scope):
            raise _UnsupportedError
        names, seen = list(map(variable, scope)), views(later, scope, self._free)
        is_seen_whole = set(names) <= set(seen)
        if len(bindings) > 1:
            kind_of = None if is_seen_whole else f"lambda row: (lambda {', '.join(names)}: {tuple_of(seen)})(*row)"
            place = self._loop(self._record_of(bindings, live), tuple_of(names), place, are_small, kind_of)
        elif is_seen_whole:
            code, place = self._number(live[0].value, place)
            self._bind(live[0].slot, code, place)
            return place
        else:
            place = self._loop(live[0].value, names[0], place, is_small, f"lambda {names[0]}: {tuple_of(seen)}")
        self._scope |= scope
        return place

    def _record_of(self, bindings: list[tree.Binding], live: list[tree.Binding]) -> Node:
        """Return a chain of these bindings that gives the values of the `live` ones."""
        span = bindings[0].value.span
        names = tuple(tree.Name(value.span, name, slot) for name, slot, value in live)
        record = tree.MakeRecord(span, tuple(variable(name.slot) for name in names), names)
        chain = tree.Let(span, tuple(bindings), record)
        self._free |= {name: frozenset((name.slot,)) for name in names}
        self._free[record] = frozenset(name.slot for name in names)
        self._free[chain] = self._read_by([it.value for it in bindings]) - {it.slot for it in bindings}
        return chain

    def _read_by(self, nodes: Sequence[Node]) -> frozenset[int]:
        return frozenset(slot for node in nodes for slot in self._free[node])

    def _is_split(self, node: Node) -> bool:
        """Tell whether the node's rolls are drawn apart from its names, as in `max(0, hp - d6)`."""
        if not self._free[node] or not isinstance(node, tree.Arithmetic | tree.Call) or not is_operation(node):
            return False
        rolled = [child for child in tree.children(node) if not plain(child, self._scope)]
        return len(rolled) == 1 or (isinstance(node, tree.Arithmetic) and node.is_sum)

    def _number(self, node: Node, place: _Place) -> tuple[Code, _Place]:
        """Open the loops over a node's rolls, and return the code for its value within them."""
        if code := plain(node, self._scope):
            return code, place
        if not self._is_split(node):
            return self._drawn(node, place)
        if isinstance(node, tree.Arithmetic) and node.is_sum:
            return self._total(node, _terms(node), Code("0", 1), place)
        parts = []
        for child in tree.children(node):
            part, place = self._number(child, place)
            parts.append(part)
        if code := operation(node, parts):
            return code, place
        raise _UnsupportedError

    def _total(self, node: Node, terms: _Terms, start: Code, place: _Place) -> tuple[Code, _Place]:
        """Do as `_number` does for terms of a sum. Those that roll are added up as tables, and drawn as one."""
        parts = [(sign, code) for sign, term in terms if (code := plain(term, self._scope))]
        rolled = [(sign, term) for sign, term in terms if not plain(term, self._scope)]
        if len(rolled) == 1:
            code, place = self._number(rolled[0][1], place)
            parts.append((rolled[0][0], code))
        elif rolled:
            zero = tree.Constant(node.span, 0)
            together = tree.Arithmetic(node.span, zero, tuple(rolled))
            self._free |= {zero: frozenset(), together: self._read_by([term for _, term in rolled])}
            code, place = self._drawn(together, place)
            parts.append(("+", code))
        text = start.text + "".join(f" {sign} {code.text}" for sign, code in parts)
        return Code(f"({text})", max(start.bits, *(code.bits for _, code in parts)) + len(parts)), place

    def _drawn(self, node: Node, place: _Place) -> tuple[Code, _Place]:
        name = f"a{len(self._lines)}"
        return Code(name, SMALL_BITS), self._loop(node, name, place, is_small)

    def _loop(
        self, node: Node, target: str, place: _Place, fits: Callable[[Outcome], bool], kind_of: str | None = None
    ) -> _Place:
        """Open a loop that gives the target each outcome of the node, or one of each kind."""
        # A result that is used again would hide which choices come up, or stay at a table that is still growing.
        changing = self._layout.playing if self._layout.has_choices else self._layout.family
        if any(part in changing for part in tree.walk(node, into_rules=False)):
            raise _UnsupportedError
        draw = Draw(self._evaluation, node, fits, eval(kind_of, {}) if kind_of else None)
        names = ", ".join(f"{slot}: {variable(slot)}" for slot in self._free[node])
        known, work_out = self._constant(draw.known.get), self._constant(draw.work_out)
        outer, own = place.loops, place.loops + 1
        self._write(place, f"key = {tuple_of(views([node], self._scope, self._free))}")
        self._write(place, f"cases, total, c{own} = {known}(key) or {work_out}(key, {{{names}}})")
        self._write(place, f"u{own} = w{outer} * u{outer}; c{own} *= c{outer}")
        self._write(place, f"if c{own} > {MOST_CASES}: raise UnfitError")
        scaled = "".join(f"; u{level} *= factor" for level in range(own + 1))
        self._write(place, f"if u{own} % total: factor = widened(ends, moves, u{own}, total){scaled}")
        self._write(place, f"u{own} //= total")
        self._write(place, f"for {target}, w{own} in cases:")
        return _Place(place.indent + 1, own)


def _has_own_dice(node: Node) -> bool:
    return any(isinstance(part, tree.Dice | tree.Deck) for part in tree.walk(node))


def _terms(node: tree.Arithmetic) -> _Terms:
    return [("+", node.first), *node.rest]


def _widened(ends: _Ends, moves: dict[_Move, int], weight: int, total: int) -> int:
    """Multiply what has been collected by the least factor that lets the total divide the weight, and return that."""
    factor = total // math.gcd(weight, total)
    for end in ends:
        ends[end] *= factor
    for move in moves:
        moves[move] *= factor
    return factor
