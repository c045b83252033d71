"""Plays rules, conditions, choices and loops on a stack of its own, so that calls can nest far deeper than Python's.

Each such node is a generator, which yields the nodes that it needs and is sent their results. Any node that holds none
of them is left to the plain roller, which is faster.
"""

import math
from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from functools import lru_cache
from typing import Any

from dicewerk import limits
from dicewerk.core import meaning, tree
from dicewerk.core.choices import AnyChoice, Hand, Held, subsets_of, values_in
from dicewerk.core.never_true import is_never_true, never_true
from dicewerk.core.tree import Node
from dicewerk.errors import DiceError, refusal
from dicewerk.rolling.dice import Die, Pool
from dicewerk.rolling.story import Called, Chosen, Named, Round, Tries, Turn
from dicewerk.rolling.terms import Result, Terms
from dicewerk.values import Value

Play = Generator[Node, Result, Result]

_PLAYED = (tree.RuleCall, tree.Given, tree.Choice, tree.ChoiceOver, tree.Each)
_DOUBTFUL = 10  # tries in vain, after which it pays to ask whether a condition can hold at all
_MANY = 1_000  # calls within each other, or tries: from here on they are taken for the cause of a limit


@lru_cache(maxsize=1024)
def _played_nodes(root: Node) -> tuple[set[Node], set[tree.If]]:
    """Return the nodes that are played here or have such a node below them, and each `if` with plain conditions."""
    found: set[Node] = set()
    for node in reversed(list(tree.walk(root))):
        is_form = isinstance(node, tree.Call) and node.name in ("pick", "tries")
        if is_form or isinstance(node, _PLAYED) or not found.isdisjoint(tree.children(node)):
            found.add(node)
    ifs = (node for node in found if isinstance(node, tree.If))
    return found, {node for node in ifs if found.isdisjoint(condition for condition, _ in node.branches)}


def _parts_of(hand: Hand, choice: AnyChoice) -> tuple[Hand, ...]:
    if math.prod(count + 1 for count in Counter(hand.dice).values()) > limits.DICE_PER_ROLL:
        raise refusal("limit", "roll.too_many_parts", choice.span, limit=limits.DICE_PER_ROLL)
    return subsets_of(hand)


class Game:
    shortens_ifs = True

    def __init__(self, rolling: Terms) -> None:
        self.rolling = rolling
        self.tray = rolling.tray
        self.story = rolling.story
        self.round_number = 0
        self.latest_call: tree.RuleCall | None = None
        self.unmet: list[Tries] = []  # the conditions that are being tried for, the innermost last

    def play(self, root: Node) -> Result:
        played, plain_ifs = _played_nodes(root)
        rolling, stack = self.rolling, [self._start(root)]
        result: Result | None = None
        try:
            while True:
                try:
                    node = next(stack[-1]) if result is None else stack[-1].send(result)
                except StopIteration as end:
                    finished: Result = end.value
                    stack.pop()
                    if not stack:
                        return finished
                    result = finished
                    rolling.check_clock(root.span)
                    continue
                while type(node) is tree.If and node in plain_ifs and self.shortens_ifs:  # to spare the stack
                    node = rolling.branch_taken(node)
                if node in played:
                    stack.append(self._start(node))
                    result = None
                else:
                    result = rolling.result(node)
        except DiceError as error:
            raise self._with_cause(error) from None

    def _with_cause(self, error: DiceError) -> DiceError:
        """Name the condition or the rule that made a roll run into a limit."""
        if error.cause.key not in ("meaning.too_many_dice", "meaning.roll_too_slow"):
            return error
        for condition, tries in reversed(self.unmet):
            if tries >= _MANY:
                return refusal("limit", "roll.never_held", condition.span, count=tries)
        call = self.latest_call
        if call and self.story.rounds and self.round_number >= _MANY and self.tray.used > limits.DICE_PER_ROLL:
            return refusal("limit", "roll.rule_goes_on", call.span, name=call.rule.name, limit=limits.DICE_PER_ROLL)
        return error

    def _start(self, node: Node) -> Play:
        if type(node) is tree.RuleCall:
            return self._call(node)
        if type(node) is tree.If:
            return self._branch(node)
        if type(node) is tree.Let:
            return self._chain(node.bindings, node.body)
        if type(node) is tree.Arithmetic:
            return self._arithmetic(node)
        if type(node) is tree.Call and node.name not in ("repeat", "pick", "tries"):
            return self._plain(node)
        match node:
            case tree.Given():
                return self._given(node)
            case tree.Choice() | tree.ChoiceOver():
                return self._choice(node)
            case tree.Each():
                return self._each(node)
            case tree.Logic():
                return self._logic(node)
            case tree.Dice():
                return self._dice(node)
            case tree.Call(name="repeat"):
                return self._repeat(node)
            case tree.Call(name="pick"):
                return self._pick(node)
            case tree.Call(name="tries"):
                return self._tries(node)
        return self._plain(node)

    def _prepare(self, nodes: Iterable[Node]) -> Generator[Node, Result, None]:
        """Roll nodes from the left, and leave their results where the plain roller will find them."""
        ready: dict[Node, tuple[Result, Iterable[Die]]] = {}
        for node in nodes:
            if type(node) is not tree.Constant and type(node) is not tree.Name:
                start = len(self.tray.dice)
                ready[node] = (yield node), self.tray.since(start)
        self.rolling.ready = ready

    def _plain(self, node: Node) -> Play:
        """Play a node that rolls each node below it once, from the left."""
        yield from self._prepare(node.arguments if type(node) is tree.Call else tree.children(node))
        result = self.rolling.result(node)
        self.rolling.ready = {}
        return result

    def _dice(self, node: tree.Dice) -> Play:
        rolling, amounts = self.rolling, [tree.amounts_of(modifier) for modifier in node.modifiers]
        yield from self._prepare(tree.children(node)[: -sum(map(len, amounts)) or None])
        pool, faces = rolling.throw(node)
        for modifier, nodes in zip(node.modifiers, amounts, strict=True):
            rolling.ready = {}
            yield from self._prepare(nodes)
            pool = rolling.modified(pool, modifier, faces, node.span)
        rolling.ready = {}
        return sum(die.success or 0 for die in pool) if node.counts_successes else pool

    def _arithmetic(self, node: tree.Arithmetic) -> Play:
        """This is only faster than `_plain`."""
        as_number = self.rolling.as_number
        result = as_number((yield node.first), node.first.span)
        for symbol, operand in node.rest:
            result = meaning.calculate(symbol, result, as_number((yield operand), operand.span), operand.span)
        return result

    def _logic(self, node: tree.Logic) -> Play:
        deciding = node.operator == "or"
        for operand in node.operands:
            if self._holds((yield operand), operand) == deciding:
                return int(deciding)
        return int(not deciding)

    def _holds(self, result: Result, node: Node) -> bool:
        return bool(self.rolling.as_number(result, node.span))

    def _branch(self, node: tree.If) -> Play:
        for condition, result in node.branches:
            start = len(self.tray.dice)
            holds = self._holds((yield condition), condition)
            self.rolling.note_branch(condition.span, holds, start)
            if holds:
                return (yield result)
        return (yield node.otherwise)

    def _chain(self, bindings: Sequence[tree.Binding], last: Node) -> Play:
        for binding in bindings:
            start = len(self.tray.dice)
            self.rolling.bind(binding, (yield binding.value), start)
        return (yield last)

    def _pick(self, node: tree.Call) -> Play:
        first, *options = node.arguments
        yield from self._prepare([first])
        number = self.rolling.amount(first)
        self.rolling.ready = {}
        return (yield options[meaning.picked(number, len(options), first.span)])

    def _call(self, node: tree.RuleCall) -> Play:
        rolling, story, rule = self.rolling, self.story, node.rule
        arguments = []
        for name, argument in zip(rule.parameter_names, node.arguments, strict=True):
            arguments.append(rolling.named(name, (yield argument), argument.span))
        start, place = len(self.tray.dice), story.next_place()
        if rule.is_recursive:
            self.latest_call = node
            self.round_number = self.round_number + 1 if story.rounds else 1
        number = self.round_number
        self.tray.use(1, node.span)
        rolling.check_clock(node.span, len(rule.captured))
        outer = rolling.bound
        rolling.bound = dict(zip(rule.parameters, arguments, strict=True))
        for slot in rule.captured:
            rolling.bound[slot] = outer[slot]
        story.calls += 1
        rolling.deepest = max(rolling.deepest, story.calls)
        story.rounds += rule.is_recursive
        result = yield rule.body
        if rule.is_recursive and not story.loops:
            story.tell(Round(number, rule, arguments), start, len(self.tray.dice), place)
        elif start < len(self.tray.dice) and not story.loops:
            story.tell(Called(rule, arguments, rolling.named("", result, node.span)), start, len(self.tray.dice))
        story.calls -= 1
        story.rounds -= rule.is_recursive
        rolling.bound = outer
        return result

    def _given(self, node: tree.Given) -> Play:
        rolling, tray = self.rolling, self.tray
        records: list[list[Any]] = [tray.dice, tray.further, self.story.steps, rolling.names, rolling.branches]
        lengths, used, round_number = list(map(len, records)), tray.used, self.round_number
        tries = 1
        self.unmet.append(Tries(node.condition, 0))
        while not self._holds((yield from self._chain(node.bindings, node.condition)), node.condition):
            # A try that is thrown away leaves nothing behind, so only the clock limits how many there are.
            for record, length in zip(records, lengths, strict=True):
                del record[length:]
            self.unmet[-1] = Tries(node.condition, tries)
            if tries == _DOUBTFUL and is_never_true(node):
                raise never_true(node)
            rolling.check_clock(node.span, tray.used - used)
            tray.used, self.round_number = used, round_number
            tries += 1
        self.unmet.pop()
        if not self.story.loops:
            self.story.tell(Tries(node.condition, tries), lengths[0], len(tray.dice))
        return (yield node.body)

    def _tries(self, node: tree.Call) -> Play:
        (condition,) = node.arguments
        tries, holds = 0, False
        self.unmet.append(Tries(condition, 0))
        while not holds:
            self.unmet[-1] = Tries(condition, tries)
            start, used = len(self.tray.dice), self.tray.used
            self.story.loops += 1
            holds = self._holds((yield condition), condition)
            self.story.loops -= 1
            self.tray.use(int(self.tray.used == used), node.span)  # a try without dice counts as one
            self.rolling.check_clock(node.span)
            tries += 1
            if not self.story.loops and len(self.tray.dice) - start > 1:
                self.story.tell(Turn(tries, int(holds), is_try=True), start, len(self.tray.dice))
        self.unmet.pop()
        return tries

    def _repeat(self, node: tree.Call) -> Play:
        first, body = node.arguments
        yield from self._prepare([first])
        turns = self.rolling.whole(first)
        self.rolling.ready = {}
        self.tray.use(turns, node.span)
        pool: Pool = []
        for _ in range(turns):
            start = self.rolling.begin_turn(node.span)
            self.rolling.end_turn(pool, (yield body), body, start)
        return pool

    def _each(self, node: tree.Each) -> Play:
        values = yield from self._values(node.over)
        self.tray.use(len(values), node.span)
        pool: Pool = []
        for value in values:
            self.rolling.bound[node.slot] = Named(node.name, value, None)
            start = self.rolling.begin_turn(node.span)
            self.rolling.end_turn(pool, (yield node.body), node.body, start)
        return pool

    def _values(self, over: Node | tree.Range) -> Generator[Node, Result, Sequence[Value]]:
        if not isinstance(over, tree.Range):
            return [die.value for die in self.rolling.as_pool((yield over), over.span)]
        first = meaning.whole_number(self.rolling.as_value((yield over.first), over.first.span), over.first.span)
        last = meaning.whole_number(self.rolling.as_value((yield over.last), over.last.span), over.last.span)
        meaning.check_dice_count(last - first + 1, (over.first.span[0], over.last.span[1]))
        return range(first, last + 1)

    def _choice(self, node: AnyChoice) -> Play:
        rolling, player = self.rolling, self.rolling.player
        if player is None:
            raise refusal("limit", "roll.no_chooser", node.span)
        options: tuple[Held, ...] | None = None
        if isinstance(node, tree.ChoiceOver):
            values = yield from self._values(node.over.pool if isinstance(node.over, tree.Subsets) else node.over)
            hand = player.hand(values)
            options = _parts_of(hand, node) if isinstance(node.over, tree.Subsets) else values_in(hand)
            if not options:
                raise refusal("invalid", "meaning.no_option", node.span)
        taken = player.taken(node, rolling.bound, options)
        option = options[taken] if options else None
        start, place = len(self.tray.dice), self.story.next_place()
        if isinstance(node, tree.Choice):
            result = yield node.options[taken]
        else:
            assert option is not None
            held = list(map(Die, option.dice)) if isinstance(option, Hand) else option
            rolling.bound[node.slot] = rolling.named(node.name, held, node.span)
            result = yield node.body
        # Within a loop, the dice stay with their turn.
        stop = len(self.tray.dice)
        self.story.tell(Chosen(node, taken, option), stop if self.story.loops else start, stop, place)
        return result
