"""Evaluates the node of a state once. A call whose result is only passed on, added to or scaled stays a symbol."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TypeGuard

from dicewerk.core import meaning, tree
from dicewerk.core.choices import AnyChoice, Held, values_in
from dicewerk.core.tree import Node
from dicewerk.errors import Span, refusal
from dicewerk.exact.algebra import arithmetic
from dicewerk.exact.evaluate import Evaluation
from dicewerk.exact.pools.unrolled import Fixed
from dicewerk.exact.results import SETTLED_TYPES, Result, Settled, from_held, to_held
from dicewerk.exact.revealing.calls import RevealedCalls
from dicewerk.exact.rules.compiled import CompiledSteps
from dicewerk.exact.rules.hands import Hands
from dicewerk.exact.rules.layout import Layout, is_tries
from dicewerk.exact.rules.negatives import Negatives
from dicewerk.exact.rules.states import Form, State, States, Step, Symbol, Symbolic, Wanted, step_of
from dicewerk.exact.table import Table, Uncertain, as_table, branch, branch_both, mix, together
from dicewerk.values import Number, Outcome, simplest


class Walker:
    """Makes the states of a game, and the step of each."""

    def __init__(self, evaluation: Evaluation, layout: Layout, labels: Mapping[str, int]) -> None:
        self._evaluation = evaluation
        self._context = evaluation.context
        self._budget = evaluation.budget
        self._layout = layout
        self._labels = labels
        self._hands = Hands(evaluation, labels)
        self._revealed = RevealedCalls(evaluation)
        self._as_pool = evaluation.context.usage.as_pool
        self._slots = {node: tuple(sorted(free)) for node, free in evaluation.context.usage.free.items()}
        self._reusable = {
            node
            for node in layout.playing
            if isinstance(node, tree.RuleCall)
            and layout.playing.isdisjoint(node.arguments)
            and self._as_pool.isdisjoint(self._slots[node])
        }
        self._last_calls: dict[Node, tuple[list[Result], Wanted, Symbolic]] = {}
        self.states = States()
        self._negatives = Negatives(layout, self.states)
        self._compiled = CompiledSteps(evaluation, layout, self.states, self._negatives)

    def state(
        self, node: Node, names: tuple[Settled, ...], wanted: Wanted, over: tuple[Settled, ...] | None = None
    ) -> State:
        return self.states[node, wanted, over][names]

    def names_of(self, state: State) -> dict[int, Settled]:
        return dict(zip(self._slots[state.node], state.names, strict=True))

    def step(self, state: State) -> Step:
        """Evaluate a state in which no choice is about to be made."""
        if step := self._compiled.step(state):
            return step
        node, wanted = state.node, "number" if state.wanted == "negative" else state.wanted
        with self._evaluation.within(self.names_of(state)):
            if is_tries(node):
                outcomes = self._try(node, state)
            elif node in self._layout.playing:
                outcomes = self.walk(node, wanted)
            else:
                outcomes = self._result(node, wanted)
        return self._negatives.step(state, step_of(outcomes))

    def walk(self, node: Node, wanted: Wanted) -> Symbolic:
        """Evaluate a node in the present case."""
        if node not in self._layout.playing:
            # What the cut takes from a mean can be bounded only for a state that calls nothing.
            apart = wanted != "pool" and node in self._layout.exploding and self._reads_no_pool(node)
            return self._put_off(node, wanted) if apart else self._result(node, wanted)
        if type(node) is tree.If:
            return self._evaluation.choose(node.branches, node.otherwise, lambda then: self.walk(then, wanted))
        if type(node) is tree.RuleCall:
            return self._reused_call(node, wanted) if node in self._reusable else self._call(node, wanted)
        if type(node) is tree.Let or type(node) is tree.Given:
            return self._chain(node, wanted)
        if type(node) is tree.Arithmetic:
            return self._sum(node) if node.is_sum else self._product(node, wanted)
        if type(node) is tree.Choice or type(node) is tree.ChoiceOver:
            return branch(self._settled(node), partial(self._choice, node, wanted), self._budget)
        if type(node) is tree.Tagged:
            return self.walk(node.operand, wanted)
        if type(node) is tree.Unary and (node.operator != "not" or node in self._negatives.complements):
            term = self._times(self.walk(node.operand, "number"), 1 if node.operator == "+" else -1, node.span)
            return branch(term, partial(_added, node.span, 1), self._budget) if node.operator == "not" else term
        if type(node) is tree.Call and node.name == "pick":
            return self._pick(node, wanted)
        if is_tries(node):
            return self._put_off(node, "number")
        if wanted != "pool" and type(node) is tree.Each and self._adds_up(node.body):
            return self._each(node, wanted)
        if wanted != "pool" and type(node) is tree.Call and node.name == "repeat" and self._adds_up(node.arguments[1]):
            return self._repeat(node, wanted)
        return self._result(node, wanted)

    def options(self, state: State) -> list[State]:
        """Return the states that a choice leads to. Each holds only the names that its own option reads."""
        node, names = state.node, self.names_of(state)
        if isinstance(node, tree.Choice):
            return [self._state_of(option, names, state.wanted) for option in node.options]
        assert isinstance(node, tree.ChoiceOver)
        return [self._state_of(node.body, names | {node.slot: value}, state.wanted) for value in self._values(state)]

    def held_options(self, state: State) -> tuple[Held, ...] | None:
        """Return the values of the name of a choice, as a roll knows them."""
        if isinstance(state.node, tree.Choice):
            return None
        return tuple(to_held(value, self._labels) for value in self._values(state))

    def choice_state(self, choice: AnyChoice, names: Mapping[int, Held], options: tuple[Held, ...] | None) -> State:
        """Return the state in which a roll is that has come to a choice."""
        values = self._certain(choice, {slot: from_held(names[slot]) for slot in self._slots[choice]})
        over = options or ()
        if isinstance(choice, tree.ChoiceOver) and isinstance(choice.over, tree.Subsets):
            over = over[:1]
        return self.state(choice, values, "number", tuple(map(from_held, over)))

    def _values(self, state: State) -> tuple[Settled, ...]:
        assert isinstance(state.node, tree.ChoiceOver)
        assert state.over
        return self._hands.subsets(state.over[0]) if isinstance(state.node.over, tree.Subsets) else state.over

    def _result(self, node: Node, wanted: Wanted) -> Uncertain[Settled]:
        evaluation = self._evaluation
        if wanted == "pool":
            return evaluation.settled(evaluation.pool(node))
        return evaluation.number(node) if wanted == "number" else evaluation.value(node)

    def _reads_no_pool(self, node: Node) -> bool:
        return self._as_pool.isdisjoint(self._slots[node])

    def _adds_up(self, body: Node) -> bool:
        return body in self._layout.playing and (self._reads_no_pool(body) or body in self._layout.family)

    def _kept(self, slot: int, value: Result, span: Span) -> Uncertain[Settled]:
        """Return what a state keeps of a name: the dice of a pool only if they are read one by one."""
        if type(value) is int or (type(value) is Fixed and slot in self._as_pool):
            return value
        return self._hands.settled(value) if slot in self._as_pool else self._evaluation.total(value, span)

    def _settled(self, node: Node, given: Mapping[int, Result] | None = None) -> Uncertain[tuple[Settled, ...]]:
        """Return the values of the names that a node reads. Those that are not `given` are the present case's."""
        names, known = self._context.names, given or {}
        values = [known[slot] if slot in known else names[slot] for slot in self._slots[node]]
        if len(whole := [value for value in values if type(value) is int]) == len(values):
            return tuple(whole)
        kept = [self._kept(slot, value, node.span) for slot, value in zip(self._slots[node], values, strict=True)]
        uncertain = [(place, value) for place, value in enumerate(kept) if type(value) is Table]
        if len(uncertain) != 1:
            return together(kept, self._budget)
        (place, table), certain = uncertain[0], tuple([value for value in kept if type(value) is not Table])
        before, behind = certain[:place], certain[place:]
        self._budget.check_size(len(table))
        return Table({(*before, value, *behind): weight for value, weight in table.weights.items()}, table.total)

    def _put_off(self, node: Node, wanted: Wanted, given: Mapping[int, Result] | None = None) -> Uncertain[State]:
        """Return the state that gives the node's result."""
        names = self._settled(node, given)
        if type(names) is not Table:
            return self.state(node, names, wanted)
        states = self.states[node, wanted, None]
        return Table({states[each]: weight for each, weight in names.weights.items()}, names.total)

    def _state_of(self, node: Node, names: Mapping[int, Settled], wanted: Wanted) -> State:
        return self.state(node, self._certain(node, names), wanted)

    def _certain(self, node: Node, names: Mapping[int, Settled]) -> tuple[Settled, ...]:
        kept = tuple([names[slot] for slot in self._slots[node]])
        if all(type(it) is int or slot in self._as_pool for slot, it in zip(self._slots[node], kept, strict=True)):
            return kept
        values = self._settled(node, names)
        assert type(values) is not Table
        return values

    def _reused_call(self, node: tree.RuleCall, wanted: Wanted) -> Symbolic:
        """Make the call as `_call` does, but only once for the cases of a chain that it does not tell apart."""
        values = [self._context.names[slot] for slot in self._slots[node]]
        if not SETTLED_TYPES.issuperset(map(type, values)):
            return self._call(node, wanted)
        last = self._last_calls.get(node)
        if last is None or last[0] != values or last[1] != wanted:
            last = self._last_calls[node] = values, wanted, self._call(node, wanted)
        return last[2]

    def _call(self, node: tree.RuleCall, wanted: Wanted) -> Symbolic:
        evaluation, rule = self._evaluation, node.rule
        if (counted := evaluation.counted.called(node, wanted)) is not None:
            return counted
        arguments = {
            slot: evaluation.pool(argument) if slot in self._as_pool else evaluation.value(argument)
            for slot, argument in zip(rule.parameters, node.arguments, strict=True)
        }
        if wanted != "pool" and (table := self._revealed.table(node, arguments, as_number=wanted == "number")):
            return table
        called: Symbolic = self._put_off(rule.body, wanted, arguments)
        for slot, argument in zip(rule.parameters, node.arguments, strict=True):
            # An argument may never end, so the chance that it lacks stays lost even if the rule does not read it.
            if argument in self._context.unfinished and slot not in self._slots[rule.body]:
                ended = as_table(arguments[slot])
                called = mix([(ended.mass, called)] if ended.weights else [], ended.total, self._budget)
        return called

    def _chain(self, node: tree.Let | tree.Given, wanted: Wanted) -> Symbolic:
        if type(node) is tree.Let:
            counted = self._evaluation.counted.result(node, wanted, lambda body: self.walk(body, wanted))
            if counted is not None:
                return counted
        if type(node) is tree.Let and len(node.bindings) == 1:
            _, slot, value = node.bindings[0]
            if slot not in self._as_pool and self._context.usage.reads[slot] > 1:
                # The commonest chain in a rule has no cases to merge and no pool to ask about.
                def rest(bound: Outcome) -> Symbolic:
                    self._context.names[slot] = bound
                    return self.walk(node.body, wanted)

                return branch(self._evaluation.value(value), rest, self._budget)
        return self._evaluation.chain(node, lambda body: self.walk(body, wanted))

    def _choice(self, node: AnyChoice, wanted: Wanted, names: tuple[Settled, ...]) -> Symbolic:
        def about_to_choose(over: tuple[Settled, ...]) -> State:
            if not over and isinstance(node, tree.ChoiceOver):
                raise refusal("invalid", "meaning.no_option", node.span)
            return self.state(node, names, "pool" if wanted == "pool" else "number", over)

        if isinstance(node, tree.Choice):
            return about_to_choose(())
        with self._evaluation.within(dict(zip(self._slots[node], names, strict=True))):
            over = self._run_over(node.over, each_once=True)
        return arithmetic.apply(about_to_choose, over, self._budget)

    def _run_over(self, over: Node | tree.Range | tree.Subsets, *, each_once: bool) -> Uncertain[tuple[Settled, ...]]:
        """Return the numbers of a range, the dice of a pool, or the one pool whose subsets are meant."""
        evaluation = self._evaluation
        if isinstance(over, tree.Range):

            def numbers(first: Outcome, last: Outcome) -> tuple[Settled, ...]:
                low, high = meaning.whole_number(first, over.first.span), meaning.whole_number(last, over.last.span)
                meaning.check_dice_count(high - low + 1, (over.first.span[0], over.last.span[1]))
                return tuple(range(low, high + 1))

            return branch_both(evaluation.value(over.first), evaluation.value(over.last), numbers, self._budget)
        pool = over.pool if isinstance(over, tree.Subsets) else over

        def dice(rolled: Settled) -> tuple[Settled, ...]:
            if not isinstance(rolled, Fixed):
                raise refusal("invalid", "meaning.pool_wanted", pool.span)
            if isinstance(over, tree.Subsets):
                return (rolled,)
            return values_in(self._hands.hand(rolled)) if each_once else rolled.values

        return arithmetic.apply(dice, self._result(pool, "pool"), self._budget)

    def _pick(self, node: tree.Call, wanted: Wanted) -> Symbolic:
        place, *options = node.arguments

        def picked(value: Outcome) -> Symbolic:
            return self.walk(options[meaning.picked(value, len(options), place.span)], wanted)

        return branch(self._evaluation.value(place), picked, self._budget)

    def _try(self, node: tree.Call, state: State) -> Symbolic:
        again: Symbol = Form(1, ((1, self.state(node, state.names, "number")),))
        truth = self._evaluation.number(node.arguments[0])
        return arithmetic.apply(lambda holds: 1 if holds else again, truth, self._budget)

    def _each(self, node: tree.Each, wanted: Wanted) -> Symbolic:
        if not all(map(self._reads_no_pool, tree.nodes_of(node.over))) and node not in self._layout.family:
            return self._result(node, wanted)  # which asks less of a named pool than all its dice

        def turns(values: tuple[Settled, ...]) -> Symbolic:
            each: Wanted = wanted if len(values) == 1 else "number"
            states = [self._put_off(node.body, each, {node.slot: value}) for value in values]
            return arithmetic.apply(_all_of, together(states, self._budget), self._budget)

        return branch(self._run_over(node.over, each_once=False), turns, self._budget)

    def _repeat(self, node: tree.Call, wanted: Wanted) -> Symbolic:
        amount, body = node.arguments

        def turns(value: Outcome) -> Symbolic:
            count = meaning.check_dice_count(meaning.whole_amount(value, amount.span), node.span)
            self._budget.check(steps=count * 20)
            if not count:
                return 0
            state = self._put_off(body, wanted if count == 1 else "number")
            return branch(state, lambda each: _all_of((each,) * count), self._budget)

        return branch(self._evaluation.value(amount), turns, self._budget)

    def _sum(self, node: tree.Arithmetic) -> Symbolic:
        operands = [("+", node.first), *node.rest]
        plain: list[tuple[tree.ArithmeticOperator, Table[Number]]] = []
        result: Symbolic = 0
        for sign, operand in operands:
            term = self.walk(operand, "number")
            if type(term) is Table and _are_numbers(term):
                plain.append(("+" if sign == "+" else "-", term))
                continue
            if type(term) is Table and len(term) > 1 and self._can_put_off(operand, node):
                term = self._put_off(operand, "number")  # or else the forms of all operands would multiply
            term = term if sign == "+" else self._times(term, -1, operand.span)
            result = branch_both(result, term, partial(_added, operand.span), self._budget)
        if not plain:
            return result
        rest = arithmetic.total(0, plain, node.span, self._budget)
        self._budget.check_size(len(as_table(result)) * len(as_table(rest)))
        return branch_both(result, rest, partial(_added, node.span), self._budget)

    def _can_put_off(self, operand: Node, total: tree.Arithmetic) -> bool:
        """Tell whether another operand of the sum gives states too, and this one needs no pool listed."""
        others = [other for other in tree.children(total) if other is not operand]
        is_alone = self._layout.playing.isdisjoint(others) and self._layout.exploding.isdisjoint(others)
        return not is_alone and self._reads_no_pool(operand)

    def _product(self, node: tree.Arithmetic, wanted: Wanted) -> Symbolic:
        operands: list[tuple[tree.ArithmeticOperator, Node]] = [("*", node.first), *node.rest]
        playing = [(symbol, operand) for symbol, operand in operands if operand in self._layout.playing]
        if len(playing) > 1 or playing[0][0] != "*" or any(symbol in ("//", "%") for symbol, _ in operands):
            return self._result(node, wanted)
        factor: Uncertain[Number] = 1
        for symbol, operand in operands:
            if operand is not playing[0][1]:
                number = self._evaluation.number(operand)
                factor = arithmetic.calculate(symbol, factor, number, operand.span, self._budget)
        return self._times(self.walk(playing[0][1], "number"), factor, node.span)

    def _times(self, term: Symbolic, factor: Uncertain[Number], span: Span) -> Symbolic:
        def scaled(outcome: Symbol, by: Number) -> Symbol:
            added, terms = _form_of(outcome)
            added = meaning.calculate("*", added, by, span)
            return Form(added, tuple([(simplest(times * by), state) for times, state in terms])) if terms else added

        return branch_both(term, factor, scaled, self._budget)


def _form_of(outcome: Symbol) -> Form:
    if type(outcome) is Form:
        return outcome
    if type(outcome) is State:
        return Form(0, ((1, outcome),))
    assert not isinstance(outcome, (str, tuple))  # it was walked as a number
    return Form(outcome, ())


def _are_numbers(table: Table[Symbol]) -> TypeGuard[Table[Number]]:
    return {State, Form}.isdisjoint(map(type, table.weights))


def _added(span: Span, left: Symbol, right: Symbol) -> Symbol:
    if type(left) is int and type(right) is State:  # as in `1 + f(n)`
        return Form(left, ((1, right),))
    if type(left) is int and not left and type(right) is int:
        return right
    first, second = _form_of(left), _form_of(right)
    added, terms = meaning.calculate("+", first.added, second.added, span), first.terms + second.terms
    return Form(added, terms) if terms else added


def _all_of(states: tuple[State, ...]) -> Symbol:
    if len(states) <= 1:
        return states[0] if states else 0
    return Form(0, tuple([(1, state) for state in states]))
