"""The state of one roll, the forms in which a node's result can be asked for, and dice terms."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, assert_never

from dicewerk import host, limits
from dicewerk.core import meaning, tree
from dicewerk.core.faces import Faces, Match
from dicewerk.core.tree import Clamp, Condition, Explode, Keep, Node, Reroll, Successes
from dicewerk.errors import Span, refusal
from dicewerk.rolling.dice import AnyFaces, Die, Pool, Tray, keep, numbers, total
from dicewerk.rolling.listed import listed_die
from dicewerk.rolling.story import Branch, Named, Story, Turn
from dicewerk.values import Number, Outcome, Value

if TYPE_CHECKING:
    from dicewerk.rolling.player import Player

Result = Outcome | Pool

# Work is counted in dice looked at.
_STEP_WORK = 50
_WORK_BETWEEN_CHECKS = 1_000
# Open calls slow the garbage collector down. With this extra time, a slow machine too gets as deep as is promised.
_SECONDS_PER_DEPTH = 4e-5


class Terms(ABC):
    def __init__(self, tray: Tray, deadline: float | None, player: "Player | None") -> None:
        self.tray = tray
        self.deadline = deadline
        self.player = player
        self.bound: dict[int, Named] = {}
        self.names: list[Named] = []
        self.branches: list[Branch] = []
        self.story = Story()
        self.ready: dict[Node, tuple[Result, Iterable[Die]]] = {}  # what a game has rolled ahead, with its dice
        self.unchecked_work = 0
        self.deepest = 0  # the most calls that were open at once

    @abstractmethod
    def result(self, node: Node) -> Result:
        """Roll a node."""

    def outcome(self, node: Node) -> Outcome:
        if type(node) is tree.Constant:
            return node.value
        result = self._total_or_result(node) if type(node) is tree.Name else self.result(node)
        return total(result, node.span) if isinstance(result, list) else result

    def number(self, node: Node) -> Number:
        # This does not go through `outcome`, which would cost deep texts one more frame of the stack for each level.
        if type(node) is tree.Constant:
            return node.value
        result = self._total_or_result(node) if type(node) is tree.Name else self.result(node)
        return result if type(result) is int else self.as_number(result, node.span)

    def pool(self, node: Node) -> Pool:
        return self.as_pool(self.result(node), node.span)

    def amount(self, node: Node) -> Value:
        """Roll a node whose dice only decide how others are rolled."""
        if type(node) is tree.Constant:
            return node.value
        start = len(self.tray.dice)
        value = meaning.as_value(self.outcome(node), node.span)
        for die in self.dice_of(node, start):
            die.in_amount = True
        return value

    def whole(self, node: Node) -> int:
        return meaning.whole_amount(self.amount(node), node.span)

    def dice_of(self, node: Node, start: int) -> Iterable[Die]:
        """Return the dice of the node that has just been rolled, when the tray held `start` dice."""
        return self.ready[node][1] if node in self.ready else self.tray.since(start)

    def _total_or_result(self, name: tree.Name) -> Result:
        value = self.bound[name.slot].value
        return self.result(name) if value is None else value

    def as_value(self, result: Result, span: Span) -> Value:
        return total(result, span) if isinstance(result, list) else meaning.as_value(result, span)

    def as_number(self, result: Result, span: Span) -> Number:
        value = total(result, span) if isinstance(result, list) else result
        return value if type(value) is int else meaning.as_number(value, span)

    def as_pool(self, result: Result, span: Span) -> Pool:
        if not isinstance(result, list):
            raise refusal("invalid", "meaning.pool_wanted", span)
        self.check_clock(span, len(result))
        return result

    def check_clock(self, span: Span, dice: int = 0) -> None:
        """Count one step over so many dice. Asking the clock is slow, so it is asked only after some work."""
        self.unchecked_work += _STEP_WORK + dice
        if self.unchecked_work > _WORK_BETWEEN_CHECKS:
            self.unchecked_work = 0
            now = host.work_seconds() - (self.player.seconds if self.player else 0) - self.deepest * _SECONDS_PER_DEPTH
            if self.deadline is None:
                self.deadline = now + limits.ROLLING_SECONDS
            elif now > self.deadline:
                raise refusal("limit", "meaning.roll_too_slow", span, seconds=limits.ROLLING_SECONDS)

    def named(self, name: str, result: Result, span: Span) -> Named:
        if not isinstance(result, list):
            return Named(name, result, None)
        self.check_clock(span, len(result))
        dice = [die.value for die in result]
        return Named(name, None if len(dice) > 1 and str in map(type, dice) else total(result, span), dice)

    def bind(self, binding: tree.Binding, result: Result, start: int) -> None:
        self.bound[binding.slot] = named = self.named(binding.name, result, binding.value.span)
        story, stop = self.story, len(self.tray.dice)
        if story.loops:
            return
        if not story.calls:
            self.names.append(named)
        if not story.calls or start < stop:
            story.tell(named, start, stop)

    def branch_taken(self, node: tree.If) -> Node:
        for condition, result in node.branches:
            start = len(self.tray.dice)
            holds = bool(self.number(condition))
            self.note_branch(condition.span, holds, start)
            if holds:
                return result
        return node.otherwise

    def note_branch(self, condition: Span, holds: bool, start: int) -> None:
        if not (self.story.loops or self.story.calls):
            self.branches.append(branch := Branch(condition, holds))
            self.story.tell(branch, start, len(self.tray.dice))

    def begin_turn(self, span: Span) -> int:
        self.check_clock(span)
        self.story.loops += 1
        return len(self.tray.dice)

    def end_turn(self, pool: Pool, result: Result, body: Node, start: int) -> None:
        """Add the total of a turn of `repeat` or `each` to its pool."""
        value, dice = self.as_value(result, body.span), self.tray.dice
        pool.append(Die(value, parts=self.tray.since(start)))
        self.story.loops -= 1
        is_one_die = start + 1 == len(dice) and type(body) is tree.Dice and not body.modifiers
        if start < len(dice) and not (self.story.loops or is_one_die):
            self.story.tell(Turn(len(pool), value), start, len(dice))

    def dice(self, node: tree.Dice) -> Result:
        pool, faces = self.throw(node)
        if not node.modifiers:
            return pool
        for modifier in node.modifiers:
            pool = self.modified(pool, modifier, faces, node.span)
        return sum(die.success or 0 for die in pool) if node.counts_successes else pool

    def throw(self, node: tree.Dice) -> tuple[Pool, AnyFaces]:
        count, sides = self.whole(node.count), node.sides
        faces: AnyFaces
        if isinstance(sides, Faces):
            faces = sides
        elif isinstance(sides, tree.FaceList):
            faces = listed_die(sides, self.listed(sides))
        else:
            faces = meaning.faces_for(self.amount(sides), sides.span)
        return self.tray.throw(count, faces, node.span), faces

    def listed(self, faces: tree.FaceList) -> tuple[Value, ...]:
        """Roll the faces and weights of a list."""
        parts = faces.parts
        self.check_clock(faces.span, len(parts))
        return tuple(map(self.amount, parts))

    def modified(self, pool: Pool, modifier: tree.Modifier, faces: AnyFaces, span: Span) -> Pool:
        self.check_clock(span, len(pool))
        if not isinstance(faces, Faces) and not isinstance(modifier, Reroll):
            numbers(pool, span)
        match modifier:
            case Keep():
                return keep(pool, modifier.kind, self.whole(modifier.amount))
            case Explode():
                return self.tray.explode(pool, modifier.kind, self._trigger(modifier, faces, span), faces, span)
            case Reroll():
                return self.tray.reroll(pool, modifier.kind, self._trigger(modifier, faces, span), faces, span)
            case Successes():
                success = self._match((modifier.success,), faces, span)
                failure = self._match((modifier.failure,), faces, span) if modifier.failure else None
                for die, value in zip(pool, numbers(pool, span), strict=True):
                    die.success = meaning.success_score(value, success, failure)
            case Clamp():
                bound = meaning.as_number(self.amount(modifier.amount), modifier.amount.span)
                for die, value in zip(pool, numbers(pool, span), strict=True):
                    die.value = meaning.clamp(modifier.kind, value, bound)
            case _:
                assert_never(modifier)
        return pool

    def _match(
        self, conditions: tuple[Condition, ...], faces: AnyFaces, span: Span, labels: list[str] | None = None
    ) -> Match:
        """Roll the numbers of conditions. If `labels` is given, a condition may name a label, which is put there."""
        found = []
        for symbol, amount in conditions:
            if not amount:
                found.append((symbol, faces.highest if isinstance(faces, Faces) else faces.highest_number(span)))
            elif isinstance(value := self.amount(amount), str) and labels is not None and symbol == "==":
                labels.append(value)
            else:
                found.append((symbol, meaning.as_number(value, amount.span)))
        return Match(tuple(found))

    def _trigger(self, modifier: Explode | Reroll, faces: AnyFaces, span: Span) -> Match:
        labels: list[str] | None = [] if isinstance(modifier, Reroll) else None
        match = self._match(modifier.conditions, faces, span, labels)
        if isinstance(faces, Faces):
            meaning.check_ends(modifier.kind, match, faces, span)
            return match
        return faces.trigger(modifier.kind, match, labels, span)
