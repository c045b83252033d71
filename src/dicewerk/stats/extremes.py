"""The least and the greatest result where no whole table shows them.

The tree's bounds say what cannot be passed. A bound is the extreme once some roll reaches it, so rigged rolls look for
one. What they do not settle stays unknown.
"""

import math
import random
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from dicewerk.errors import DiceError, Span
from dicewerk.notation import tree
from dicewerk.notation.bounds import bounds_of
from dicewerk.notation.faces import Faces, Match, Number, magnitude
from dicewerk.randomness.generators import SystemGenerator
from dicewerk.rolling.dice import Pool, Tray
from dicewerk.rolling.roller import roll_tree

_ATTEMPTS = 40
_CHAINS = (300, 3_000)  # how many explosions one term gets: short first, since that is mostly enough
_SECONDS = 0.5


class Extremes(NamedTuple):
    min: Number | None = None
    max: Number | None = None
    unbounded: tuple[str, ...] = ()


class _Rigged(Tray):
    """Each term rolls its lowest faces, its highest or any, and its explosions go on for `chain` dice."""

    def __init__(self, attempt: int, chain: int) -> None:
        super().__init__(SystemGenerator())
        self._attempt, self._chain = attempt, chain
        self._random = random.Random(attempt)
        self._aims: dict[Span, int] = {}
        self._aim = 0
        self._script: list[int] = []

    def throw(self, count: int, faces: Faces, span: Span) -> Pool:
        if span not in self._aims:
            # All low, all high, the first term against the others both ways, and then any mix.
            aims = (-1, 1, -1 if self._aims else 1, 1 if self._aims else -1)
            self._aims[span] = aims[self._attempt] if self._attempt < 4 else self._random.choice((-1, 0, 1))
        self._aim = self._aims[span]
        return super().throw(count, faces, span)

    def face(self, faces: Faces) -> int:
        return self._script.pop() if self._script else self._pick(faces.runs)

    def reroll(self, pool: Pool, kind: str, match: Match, faces: Faces, span: Span) -> Pool:
        if kind == "rr":
            self._script = [self._pick(match.other_runs(faces))] * len(pool)
        rerolled = super().reroll(pool, kind, match, faces, span)
        self._script = []
        return rerolled

    def explode(self, pool: Pool, kind: str, match: Match, faces: Faces, span: Span) -> Pool:
        self._aim, going = self._aims[span], match.runs(faces)
        if going and (chains := sum(match(die.value) for die in pool)):
            going_on = self._pick(going)
            length = max(2, self._chain // chains) if going_on * self._aim >= 0 else 0
            self._script = [self._pick(match.other_runs(faces)), *[going_on] * length] * chains
        return super().explode(pool, kind, match, faces, span)

    def _pick(self, runs: Sequence[range]) -> int:
        if self._aim:
            return max(run[-1] for run in runs) if self._aim > 0 else min(run[0] for run in runs)
        return self._random.choice(self._random.choice(runs))


def extremes_of(root: tree.Node, seen: Sequence[Number] = (), seconds: float = _SECONDS) -> Extremes:
    """`seen` are results that are known to be possible."""
    deadline = time.monotonic() + seconds
    bounds = dict(zip(("min", "max"), bounds_of(root), strict=False))
    reached = {end: bound for end, bound in bounds.items() if bound in seen}
    unbounded: set[str] = set()
    for chain in _CHAINS:
        for attempt in range(_ATTEMPTS):
            if len(reached) + len(unbounded) == 2 or time.monotonic() > deadline:
                break
            total = _rigged_total(root, attempt, chain, deadline)
            reached |= {end: total for end, bound in bounds.items() if total == bound}
            if total is not None and chain > 2 * _largest_threshold(root):
                longer = _rigged_total(root, attempt, 2 * chain, deadline)
                if longer is not None and longer != total:
                    end = "max" if longer > total else "min"
                    is_beyond = all((longer > value) == (end == "max") for value in seen)
                    unbounded |= {end} if is_beyond and abs(bounds[end]) == math.inf else set()
    return Extremes(reached.get("min"), reached.get("max"), tuple(end for end in bounds if end in unbounded))


def _rigged_total(root: tree.Node, attempt: int, chain: int, deadline: float) -> Number | None:
    try:
        total = roll_tree(root, _Rigged(attempt, chain), deadline).total
    except DiceError:
        return None
    return None if isinstance(total, str) else total


def _largest_threshold(root: tree.Node) -> Any:
    """A total that grows with longer chains has no limit, unless a condition may still stop it further out."""
    stoppers = (tree.If, tree.Logic, tree.Let, tree.Compare)
    if not any(isinstance(node, stoppers) for node in tree.walk(root)):
        return 0
    return max((magnitude(node.value) for node in tree.walk(root) if isinstance(node, tree.Constant)), default=0)
