"""From a part of a tree to a flat program. Whatever holds no nested call stays a tree, and is rolled in one step."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from dicewerk.core import tree
from dicewerk.core.never_true import is_never_true, never_true
from dicewerk.core.tree import Node
from dicewerk.errors import Span
from dicewerk.sampling import pools
from dicewerk.sampling.frame import Frame
from dicewerk.sampling.lanes import Array
from dicewerk.sampling.layout import fixed_value
from dicewerk.sampling.loops.blocks import (
    ADDED,
    ANSWER,
    FIRST_SPARE,
    Block,
    Branch,
    Descend,
    Jump,
    Step,
    find_needs,
)
from dicewerk.sampling.numbers import Numbers
from dicewerk.sampling.reading import calls_further, has_nested_call, slots_read
from dicewerk.sampling.results import Result

if TYPE_CHECKING:
    from dicewerk.sampling.evaluate import Evaluation

_TAKE_TOTALS = tree.Arithmetic, tree.Compare, tree.Power, tree.Unary, tree.MakeRecord, tree.Dice, tree.Group


class _End(NamedTuple):
    """The goal of a node whose result ends the call that it is in."""

    is_added: bool  # whether `ADDED` has to be added to it


_Goal = int | _End  # an int is the slot that the result goes to


def flattened(root: Node, evaluation: "Evaluation") -> list[Block]:
    """Return the program for a call, a condition or `tries`, with all rules that it may call."""
    return _Flattening(evaluation).program(root)


class _Flattening:
    """Writes blocks one after the other. New steps always go to the last one."""

    def __init__(self, evaluation: "Evaluation") -> None:
        self.evaluation = evaluation
        self.blocks = [Block()]
        self._spare = count(FIRST_SPARE, -1)
        self._calls: list[tuple[Block, tree.Rule, _End]] = []

    def program(self, root: Node) -> list[Block]:
        self._take_apart(root, _End(is_added=False))
        entries: dict[tuple[tree.Rule, _End], int] = {}
        for block, rule, end in self._calls:  # which grows on the way
            if (rule, end) not in entries:
                entries[rule, end] = self._new_block()
                self._roll(rule.body, end)
            entry = entries[rule, end]
            block.exit = block.exit._replace(entry=entry) if isinstance(block.exit, Descend) else Jump(entry)
        find_needs(self.blocks)
        return self.blocks

    def _roll(self, node: Node, goal: _Goal) -> None:
        if has_nested_call(node):
            self._take_apart(node, goal)
        else:
            self._in_one_step(node, goal)

    def _in_one_step(self, node: Node, goal: _Goal) -> None:
        if isinstance(goal, _End) and goal.is_added:
            node = tree.Arithmetic(node.span, _name(ADDED, node.span), (("+", node),))
        self._step(ANSWER if isinstance(goal, _End) else goal, slots_read(node), partial(self.evaluation.result, node))

    def _take_apart(self, node: Node, goal: _Goal) -> None:
        match node:
            case tree.Tagged():
                self._roll(node.operand, goal)
            case tree.Let():
                for binding in node.bindings:
                    self._roll(binding.value, binding.slot)
                self._roll(node.body, goal)
            case tree.If():
                self._if(node.branches, node.otherwise, goal)
            case tree.Logic(span, "or", operands):
                self._if([(each, tree.Constant(span, 1)) for each in operands], tree.Constant(span, 0), goal)
            case tree.Logic(span, "and", operands):
                fails = [(tree.Unary(each.span, "not", each), tree.Constant(span, 0)) for each in operands]
                self._if(fails, tree.Constant(span, 1), goal)
            case tree.Given():
                self._given(node, goal)
            case tree.RuleCall() if calls_further(node.rule):
                self._call(node, goal)
            case tree.Choice():
                self._one_of(node.options, slots_read(node), partial(self.evaluation.choices.taken, node), goal)
            case tree.ChoiceOver():
                over = self._with_calls_done(node.over, tree.nodes_of(node.over))
                reads = slots_read(node).union(*map(slots_read, tree.nodes_of(over)))
                self._step(node.slot, reads, partial(self.evaluation.chosen_value, node, over))
                self._roll(node.body, goal)
            case tree.Call(name="pick", arguments=(place, *options)):
                place = self._ready(place)
                self._one_of(options, slots_read(place), partial(self.evaluation.picked, place, len(options)), goal)
            case tree.Call(name="tries"):
                self._tries(node, goal)
            case tree.Call(name="repeat", arguments=(amount, body)):
                amount = self._ready(amount)
                items = partial(self.evaluation.turn_items, amount, node.span)
                self._each(slots_read(amount), items, next(self._spare), body, goal)
            case tree.Each():
                over = self._with_calls_done(node.over, tree.nodes_of(node.over))
                reads = frozenset[int]().union(*map(slots_read, tree.nodes_of(over)))
                items = partial(self.evaluation.each_items, over, node.span)
                self._each(reads, items, node.slot, node.body, goal)
            case tree.Arithmetic() if isinstance(goal, _End) and (parts := _call_and_rest(node)):
                call, rest = parts
                first = _name(ADDED, node.span) if goal.is_added else tree.Constant(node.span, 0)
                self._roll(tree.Arithmetic(node.span, first, rest), ADDED)
                self._roll(call, _End(is_added=True))
            case _:  # all other nodes roll each of their parts once, from the left
                self._in_one_step(self._with_calls_done(node, tree.children(node)), goal)

    def _if(self, branches: Sequence[tuple[Node, Node]], otherwise: Node, goal: _Goal) -> None:
        ends = []
        for condition, result in branches:
            asking, reads, holds = self._ask(condition)
            then = self._new_block()
            self._roll(result, goal)
            ends.append(self.blocks[-1])
            asking.exit = Branch(reads, holds, (self._new_block(), then))
        self._roll(otherwise, goal)
        self._meet([*ends, self.blocks[-1]], goal)

    def _one_of(
        self, options: Sequence[Node], reads: frozenset[int], way: Callable[[Frame], Array], goal: _Goal
    ) -> None:
        asking, starts, ends = self.blocks[-1], [], []
        for option in options:
            starts.append(self._new_block())
            self._roll(option, goal)
            ends.append(self.blocks[-1])
        asking.exit = Branch(reads, way, tuple(starts))
        self._meet(ends, goal)

    def _given(self, node: tree.Given, goal: _Goal) -> None:
        def refuse(_: Frame) -> Result:
            raise never_true(node)

        start = self._loop_start()
        for binding in node.bindings:
            self._roll(binding.value, binding.slot)
        if is_never_true(node):  # only the lanes that get here make it an error
            self._step(next(self._spare), frozenset(), refuse)
        self._until(node.condition, start)
        self._roll(node.body, goal)

    def _tries(self, node: tree.Call, goal: _Goal) -> None:
        tried = _name(next(self._spare), node.span)
        self._roll(tree.Constant(node.span, 0), tried.slot)
        start = self._loop_start()
        self._roll(tree.Arithmetic(node.span, tried, (("+", tree.Constant(node.span, 1)),)), tried.slot)
        self._until(node.arguments[0], start)
        self._in_one_step(tried, goal)

    def _until(self, condition: Node, start: int) -> None:
        """End a loop. Going round again counts as a die, so that a loop without dice ends too."""
        asking, reads, holds = self._ask(condition)
        again = self._new_block()
        self._count_a_die(condition.span)
        self.blocks[again].exit = Jump(start)
        asking.exit = Branch(reads, holds, (again, self._new_block()))

    def _each(
        self, reads: frozenset[int], roll_items: Callable[[Frame], Result], slot: int, body: Node, goal: _Goal
    ) -> None:
        items, done, total = (_name(next(self._spare), body.span) for _ in range(3))
        pool, both = self.evaluation.pool, frozenset({items.slot, done.slot})
        self._step(items.slot, reads, roll_items)
        self._step(done.slot, frozenset(), lambda frame: pools.empty(frame.size))
        start = self._loop_start()
        turn = self._new_block()
        self._step(slot, both, lambda frame: pool(items, frame).die_at(pool(done, frame).sizes))
        self._roll(body, total.slot)

        def with_total(frame: Frame) -> Result:
            return pools.joined([pool(done, frame), pools.one_die(self.evaluation.value(total, frame), frame.size)])

        def has_more(frame: Frame) -> Array:
            return pool(done, frame).sizes < pool(items, frame).sizes

        self._step(done.slot, frozenset({done.slot, total.slot}), with_total)
        self.blocks[-1].exit = Jump(start)
        self.blocks[start].exit = Branch(both, has_more, (self._new_block(), turn))
        self._in_one_step(done, goal)

    def _call(self, node: tree.RuleCall, goal: _Goal) -> None:
        # An argument may read a parameter that an earlier one is about to replace, so each waits in a spare slot.
        arguments = {}
        for parameter, argument in zip(node.rule.parameters, node.arguments, strict=True):
            if not (isinstance(argument, tree.Name) and argument.slot == parameter):
                arguments[parameter] = next(self._spare)
                self._roll(argument, arguments[parameter])
        self._count_a_die(node.span)
        block = self.blocks[-1]
        if isinstance(goal, _End):
            for parameter, slot in arguments.items():
                self._step(parameter, frozenset({slot}), partial(Frame.name, slot=slot))
            self._calls.append((block, node.rule, goal))
        else:
            block.exit = Descend(0, arguments, self._new_block())
            self._calls.append((block, node.rule, _End(is_added=False)))
            self._in_one_step(_name(ANSWER, node.span), goal)

    def _with_calls_done(self, whole: Any, parts: Sequence[Node]) -> Any:
        """Roll the parts up to the last nested call ahead. Return `whole` with names in their places."""
        last = max((place for place, part in enumerate(parts) if has_nested_call(part)), default=-1)
        names: dict[Node, Node] = {}
        for part in parts[: last + 1]:
            if isinstance(part, tree.Name | tree.Label) or fixed_value(part) is not None:
                continue
            names[part] = name = _name(next(self._spare), part.span)
            if isinstance(whole, _TAKE_TOTALS) and not has_nested_call(part):
                self._step(name.slot, slots_read(part), partial(self.evaluation.value, part))
            else:
                self._roll(part, name.slot)
        return _replaced(whole, names, is_top=True)

    def _ready(self, node: Node) -> Node:
        """Return the node, or if it holds a nested call, a name for its result."""
        if not has_nested_call(node):
            return node
        name = _name(next(self._spare), node.span)
        self._roll(node, name.slot)
        return name

    def _ask(self, condition: Node) -> tuple[Block, frozenset[int], Callable[[Frame], Array | int]]:
        condition = self._ready(condition)
        return self.blocks[-1], slots_read(condition), partial(self.evaluation.holds, condition)

    def _count_a_die(self, span: Span) -> None:
        def work(frame: Frame) -> Result:
            frame.use(1, span)
            return Numbers(0, 0)

        self._step(next(self._spare), frozenset(), work)

    def _step(self, writes: int, reads: frozenset[int], work: Callable[[Frame], Result]) -> None:
        self.blocks[-1].steps.append(Step(reads, writes, work))

    def _new_block(self) -> int:
        self.blocks.append(Block())
        return len(self.blocks) - 1

    def _loop_start(self) -> int:
        self.blocks[-1].exit = Jump(len(self.blocks))
        return self._new_block()

    def _meet(self, ends: Sequence[Block], goal: _Goal) -> None:
        if not isinstance(goal, _End):
            meeting = self._new_block()
            for end in ends:
                end.exit = Jump(meeting)


def _name(slot: int, span: Span) -> tree.Name:
    return tree.Name(span, "", slot)


def _call_and_rest(node: tree.Arithmetic) -> tuple[Node, tuple[tuple[tree.ArithmeticOperator, Node], ...]] | None:
    """Split a sum into the last part with a nested call and all others, if that is added and no dice follow it."""
    terms: tuple[tuple[tree.ArithmeticOperator, Node], ...] = (("+", node.first), *node.rest)
    last = max(place for place, (_, term) in enumerate(terms) if has_nested_call(term))
    sign, call = terms[last]
    if (
        node.is_sum
        and sign == "+"
        and all(isinstance(term, tree.Constant | tree.Name) for _, term in terms[last + 1 :])
    ):
        return call, terms[:last] + terms[last + 1 :]
    return None


def _replaced(part: Any, names: Mapping[Node, Node], *, is_top: bool = False) -> Any:
    """Return a node, or a piece of one, with other nodes in the places directly below it."""
    if isinstance(part, Node) and (part in names or not is_top):
        return names.get(part, part)
    if isinstance(part, Node | tree.FaceList):
        fields = {field.name: _replaced(getattr(part, field.name), names) for field in dataclasses.fields(part)}
        return dataclasses.replace(part, **fields)
    if isinstance(part, tuple):
        items = [_replaced(item, names) for item in part]
        return type(part)(*items) if hasattr(part, "_fields") else tuple(items)
    return part
