"""A Hypothesis strategy for small texts over the whole language, each with its odds from the naive enumerator.

New syntax needs its meaning and spelling in `naive/`, and an entry in a list below or in `generated_games.py`.
Hypothesis shrinks each choice towards its first option, so every list starts with the simplest.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from hypothesis import assume
from hypothesis import strategies as st

from support import naive

COMPARISONS = [">", "==", "!=", "<", "<=", ">="]
FACES = [[1, 2], [1, 2, 3], [1, 2, 3], [1, 2, 3, 4], [-1, 0, 1], [0, 0, 2, 5], [1, 40, 1000]]
# These do not fit into 64 bits, or only just, or not once they share a denominator.
AWKWARD = [
    2,
    Fraction(1, 3),
    2**62 - 1,
    -(2**61),
    2**63,
    -(10**30),
    Fraction(1, 2**61 - 1),
    Fraction(10**17 + 1, 10**16),
]
AWKWARD_FACES = [[1, 2, 3], [-128, 0, 127], [1, 2**61, 2**61 + 1], [-(2**63), 1, 10**30]]
NAMES = ["a", "b", "Stärke"]


@cache  # Hypothesis is slow to look up a strategy, and each text takes a hundred draws
def _below(count):
    return st.integers(0, count - 1)


class Case(NamedTuple):
    text: str
    odds: dict | None  # None if some roll is invalid
    expression: tuple

    @property
    def has_several_outcomes(self):
        return self.odds is not None and len(self.odds) > 1

    @property
    def is_cut(self):
        return self.odds is not None and sum(self.odds.values()) < 1

    def __repr__(self):
        return f"Case({self.text!r})"


class Writer(NamedTuple):
    """Writes the parts of an expression, which may be nested `depth` deep."""

    draw: object
    explosions: bool
    awkward: bool  # whether numbers are huge or finely divided
    depth: int
    names: dict  # whether each is a pool

    def one(self, *options):
        return options[self.draw(_below(len(options)))]

    def chance(self, percent):
        return self.draw(_below(20)) >= 20 - percent // 5

    @property
    def below(self):
        return self._replace(depth=max(0, self.depth - 1))

    @property
    def plain_names(self):
        """The names of numbers and pools."""
        return [name for name in self.names if isinstance(name, str)]

    def number(self):
        if self.plain_names and self.chance(25):
            return ("name", self.one(*self.plain_names))
        if self.awkward and self.chance(25):
            return self.constant()
        if self.depth:
            return self.one(*NUMBERS)(self.below)
        return self.one(self.constant, self.pool, self.pool, self.pool, self.successes)()

    def pool(self):
        named = [name for name in self.plain_names if self.names[name]]
        if named and self.chance(55):
            return ("name", self.one(*named))
        return self.one(*POOLS)(self.below) if self.depth and self.chance(70) else self.dice()

    def outcome(self):
        """A number, or sometimes a label."""
        if not self.chance(15):
            return self.number()
        branch = ("if", self.below.condition(), ("label", "hit"), self.one(("label", "miss"), ("number", 1)))
        return self.one(branch, ("operator", "==", branch, ("label", "hit")))

    def constant(self):
        return ("number", self.one(*AWKWARD) if self.awkward else self.one(1, 2, 3, 0, -1, Fraction(3, 2)))

    def condition(self):
        """Most numbers are never 0, so a comparison is likelier to go both ways."""
        if self.chance(25):
            return self.number()
        return ("operator", self.one(*COMPARISONS), self.number(), ("number", self.one(2, 1, 3)))

    def amount(self, *usual):
        """A whole number up to 3, which is sometimes rolled."""
        if self.depth and self.chance(15):
            rolled = ("dice", ("number", 1), ("number", 2), []) if self.chance(50) else self.below.number()
            return ("call", "max", ("number", 0), ("call", "min", ("number", 3), ("call", "floor", rolled)))
        return ("number", 0 if self.chance(5) else self.one(*(usual or (1, 1, 2, 2, 3))))

    def test(self, faces):
        """A condition on a die that some face fails."""
        face = self.one(*faces)
        if self.chance(10):
            return ("=", ("call", "max", ("number", 1), self.amount()))
        below, above = face > min(faces), face < max(faces)
        symbol = self.one("=", "=", "<=" if above else "=", ">=" if below else "=", "<" if below else ">")
        return (symbol, ("number", face))

    def dice(self, ending=None):
        faces = self.one(*AWKWARD_FACES if self.awkward else FACES)
        sides = ("number", len(faces)) if faces[-1] == len(faces) else faces
        if self.depth and self.chance(5):
            sides, faces = ("operator", "+", ("number", 2), self.amount()), [1, 2]
        kinds = [kind for kind in MODIFIERS if self.explosions or kind not in EXPLOSIONS]
        modifiers = []
        for _ in range(self.one(0, 0, 1, 1, 1, 2, 3)):
            kind = self.one(*kinds, *EXPLOSIONS * self.explosions)
            before = modifiers[-1][0] if modifiers else None
            if kind != before and not (kind in EXPLOSIONS and before in EXPLOSIONS):  # such neighbours would join
                modifiers.append((kind, MODIFIERS[kind](self, faces)))
        if ending:
            modifiers.append(ending(faces))
        drops = any(kind in ("dh", "dl") for kind, _ in modifiers)
        return ("dice", self.amount(2, 3, 3) if drops else self.amount(), sides, modifiers)

    def successes(self):
        return self.dice(lambda faces: ("cs", [self.test(faces) for _ in range(self.one(1, 2))]))

    def let(self, body):
        name, is_pool = self.one(*NAMES), self.one(True, True, False)
        value = self.pool() if is_pool else self.number()
        inner = self._replace(depth=self.one(self.depth, min(self.depth + 1, 2)), names={**self.names, name: is_pool})
        return ("let", name, value, body(inner))


# Each entry gets a Writer for its parts.
NUMBERS = [
    lambda w: w.pool(),
    lambda w: w._replace(depth=w.depth + 1).pool(),
    lambda w: ("operator", w.one("+", "-", "*"), w.number(), w.number()),
    lambda w: ("operator", w.one("+", "-", "/", "//", "%"), w.number(), w.number()),
    lambda w: ("operator", w.one(*COMPARISONS), w.number(), w.number()),
    lambda w: ("not", w.condition()) if w.chance(50) else ("negative", w.number()),
    lambda w: (w.one("and", "or"), w.condition(), w.condition()),
    lambda w: ("call", w.one("min", "max"), w.number(), w.number()),
    lambda w: ("call", w.one("abs", "floor", "ceil", "round"), ("operator", "/", w.number(), ("number", 2))),
    lambda w: ("count", w.pool(), w.one(*COMPARISONS), w.number()),
    lambda w: ("call", "straight", w.pool()),
    lambda w: ("call", "wins", w.pool(), w.pool()),
    lambda w: ("if", w.condition(), w.number(), w.number()),
    lambda w: w.let(type(w).number),
]

POOLS = [
    lambda w: ("call", w.one("highest", "lowest"), w.pool()),
    lambda w: ("call", w.one("highest", "lowest"), w.pool(), w.amount()),
    lambda w: ("call", "sets", w.pool()),
    lambda w: ("call", "highest", ("call", "sets", w.pool())),
    lambda w: ("call", "pool", w.pool(), w.one(w.pool, w.number)()),
    lambda w: ("call", "without", w.pool(), w.pool()),
    lambda w: ("repeat", w.amount(), w.number()),
    lambda w: ("group", [w.number(), w.number()], w.one("kh", "kl", "dh", "dl"), w.amount(1, 1, 1, 2)),
    lambda w: ("if", w.condition(), w.pool(), w.pool()),
    lambda w: w.let(type(w).pool),
]

EXPLOSIONS = ("!", "!!", "!p")

# Each entry gets a Writer and the die's faces, and gives the modifier's conditions.
MODIFIERS = {
    **dict.fromkeys(("kh", "kl"), lambda w, faces: [("=", w.amount())]),
    **dict.fromkeys(("min", "max"), lambda w, faces: [("=", w.constant() if w.awkward else w.amount())]),
    **dict.fromkeys(("dh", "dl"), lambda w, faces: [("=", w.amount(1, 1, 2))]),
    "ro": lambda w, faces: [w.test(faces) for _ in range(w.one(1, 1, 2))],
    "rr": lambda w, faces: [w.test(faces)],
    **dict.fromkeys(EXPLOSIONS, lambda w, faces: [w.test(faces) for _ in range(w.one(0, 1, 1))]),
}


@st.composite
def expressions(draw, explosions=False, awkward=False):
    writer = Writer(draw, explosions, awkward, 0, {})
    writer = writer._replace(depth=writer.one(1, 2, 2, 3))
    return writer.below.let(Writer.outcome) if writer.chance(45) else writer.outcome()


@st.composite
def texts(draw, explosions=False, awkward=False):
    """A `Case`. Most texts with only one outcome are passed over, unless a failure shrinks to one."""
    expression = draw(expressions(explosions, awkward))
    try:
        odds = naive.odds(expression)
    except naive.Invalid:
        odds = None
    except naive.TooLarge:
        assume(False)
    assume(odds is None or len(odds) > 1 or draw(st.integers(0, 11)) == 0)
    return Case(naive.text(expression), odds, expression)
