"""Small expressions over the whole language, in the form of the naive enumerator."""

from fractions import Fraction

from hypothesis import assume
from hypothesis import strategies as st

from support import naive

COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]


class Writer:
    def __init__(self, random, explosions):
        self.random = random
        self.explosions = explosions

    def one(self, *options):
        return self.random.choice(options)

    def amount(self, depth, names, least=0):
        if depth and self.random.random() < 0.15:
            rolled = self.one(("dice", ("number", 1), ("number", 2), []), self.number(depth - 1, names))
            return ("call", "max", ("number", least), ("call", "min", ("number", 3), ("call", "floor", rolled)))
        return ("number", self.one(least, 1, 1, 2, 2, 3, 3))

    def dice(self, depth, names, counted=False):
        faces = self.one([1, 2], [1, 2, 3], [1, 2, 3], [1, 2, 3, 4], [-1, 0, 1], [0, 0, 2, 5], [1, 40, 1000])
        sides = ("number", len(faces)) if faces[-1] == len(faces) else faces
        if depth and self.random.random() < 0.05:
            sides, faces = ("operator", "+", ("number", 2), self.amount(depth, names)), [1, 2]

        def condition():
            face = self.one(*faces)
            symbol = self.one("=", "=", "<=" if face < max(faces) else "=", ">=" if face > min(faces) else "=")
            symbol = self.one(symbol, symbol, "<" if face > min(faces) else ">")
            rolled = ("call", "max", ("number", 1), self.amount(depth, names))
            return (symbol, ("number", face)) if self.random.random() < 0.9 else ("=", rolled)

        modifiers = []
        kinds = ["kh", "kl", "dh", "dl", "kh", "ro", "rr", "min", "max"] + ["!", "!!", "!p"] * self.explosions
        for _ in range(self.one(0, 0, 0, 1, 1, 2, 3)):
            kind = self.one(*kinds)
            if modifiers and (kind == modifiers[-1][0] or kind[0] == modifiers[-1][0][0] == "!"):
                continue
            if kind[0] in "kdm":
                modifiers.append((kind, [("=", self.amount(depth, names))]))
            else:
                most = 2 if kind == "ro" else 1
                modifiers.append((kind, [condition() for _ in range(self.one(kind[0] == "r", 1, 1, most))]))
        if counted:
            modifiers.append(("cs", [condition() for _ in range(self.one(1, 2))]))
        return ("dice", self.amount(depth, names), sides, modifiers)

    def pool(self, depth, names):
        pools = [name for name, is_pool in names.items() if is_pool]
        if pools and self.random.random() < 0.55:
            return ("name", self.one(*pools))
        if not depth or self.random.random() < 0.3:
            return self.dice(depth, names)
        pool, number = lambda: self.pool(depth - 1, names), lambda: self.number(depth - 1, names)
        return self.one(
            lambda: ("call", self.one("highest", "lowest"), pool(), self.amount(depth - 1, names)),
            lambda: ("call", self.one("highest", "lowest"), pool()),
            lambda: ("call", "sets", pool()),
            lambda: ("call", "pool", pool(), self.one(pool, number)()),
            lambda: ("call", "without", pool(), pool()),
            lambda: ("repeat", self.amount(depth - 1, names), number()),
            lambda: ("group", [number(), number()], self.one("kh", "kl", "dh", "dl"), self.amount(0, names)),
            lambda: ("if", number(), pool(), pool()),
            lambda: self.let(depth, names, self.pool),
        )()

    def number(self, depth, names):
        if names and self.random.random() < 0.2:
            return ("name", self.one(*names))
        if not depth:
            constant = ("number", self.one(0, 1, 2, 3, -1, Fraction(3, 2)))
            return self.one(lambda: constant, lambda: self.pool(0, names), lambda: self.dice(0, names, True))()
        pool, number = lambda: self.pool(depth - 1, names), lambda: self.number(depth - 1, names)
        return self.one(
            lambda: self.pool(depth, names),
            lambda: ("operator", self.one("+", "-", "*"), number(), number()),
            lambda: ("operator", self.one("+", "-", "/", "//", "%"), number(), number()),
            lambda: ("operator", self.one(*COMPARISONS), number(), number()),
            lambda: (self.one("negative", "not"), number()),
            lambda: (self.one("and", "or"), number(), number()),
            lambda: ("call", self.one("min", "max"), number(), number()),
            lambda: ("call", self.one("abs", "floor", "ceil", "round"), ("operator", "/", number(), ("number", 2))),
            lambda: ("count", pool(), self.one(*COMPARISONS), number()),
            lambda: ("call", "straight", pool()),
            lambda: ("call", "wins", pool(), pool()),
            lambda: ("if", number(), number(), number()),
            lambda: self.let(depth, names, self.number),
        )()

    def let(self, depth, names, body):
        name, is_pool = self.one("a", "b", "Stärke"), self.random.random() < 0.7
        value = (self.pool if is_pool else self.number)(depth - 1, names)
        return ("let", name, value, body(self.one(depth - 1, min(depth, 2)), {**names, name: is_pool}))

    def outcome(self, depth, names):
        if self.random.random() < 0.85:
            return self.number(depth, names)
        branch = ("if", self.number(depth - 1, names), ("label", "hit"), self.one(("label", "miss"), ("number", 1)))
        return self.one(branch, ("operator", "==", branch, ("label", "hit")))

    def expression(self):
        return (
            self.let(self.one(2, 3), {}, self.outcome)
            if self.random.random() < 0.5
            else self.outcome(self.one(1, 2, 3), {})
        )


@st.composite
def expressions(draw, explosions=False):
    """A text with its odds, or with None if some roll of it is invalid."""
    expression = Writer(draw(st.randoms(use_true_random=True)), explosions).expression()
    try:
        return naive.text(expression), naive.odds(expression)
    except naive.Invalid:
        return naive.text(expression), None
    except naive.TooLarge:
        assume(False)
