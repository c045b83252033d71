"""How time and memory grow at ten times the size."""

from bench.measure import heading, measure, row

SETUP = "from dicewerk import odds, simulate"

# What grows, a text with N in its place, and the smaller N.
GAMES = [
    ("A rule: hit points", "let f(hp) = if hp <= 0 then 0 else 1 + f(hp - d8); f(N)", 100),
    ("A rule that can return: the goal", "let f(n) = if n == 0 or n == 2*N then n > 0 else f(n + d{-1, 1}); f(N)", 50),
    (
        "A rule of two numbers: both",
        "let f(a, b) = if a <= 0 or b <= 0 then a > 0 else if d2 == 1 then f(a - d4, b) else f(a, b - d4); f(N, N)",
        10,
    ),
    ("A draw: the cards drawn", "draw(N, deck(1..100))", 5),
    ("A draw: the deck", "highest(draw(5, deck(1..N)), 2)", 50),
    ("A choice: the rerolls", "let f(n) = let r = d20; if n == 0 then r else best(r, f(n - 1)); f(N)", 20),
    (
        "A choice: the goal",
        "let f(t) = if t >= N then t else best(t, let r = d20; if r == 1 then 0 else f(t + r)); f(0)",
        50,
    ),
]


def cell(work):
    found = measure(SETUP, work, repeats=2)
    return f"{found.time}, {found.memory}"


def main():
    heading("Growth", "Work", "As it is", "10× the dice", "10× the sides", "10× the rolls")
    for texts in (
        ("100d20", "1000d20", "100d200"),
        ("20d20kh10", "200d20kh100", "20d200kh10"),
        ("10d6!", "100d6!", "10d60!"),
    ):
        row(f"odds of `{texts[0]}`", *(cell(f"odds({text!r}).at_least(100)") for text in texts), "")
    runs = (("10d6", 10**7), ("100d6", 10**7), ("10d60", 10**7), ("10d6", 10**8))
    row("10 million rolls of `10d6`", *(cell(f"simulate({text!r}, rolls={rolls}, cores=1)") for text, rolls in runs))

    heading("Growth of rules, draws and choices, to the mean", "What grows", "Text", "N", "As it is", "10× N")
    for name, text, size in GAMES:
        row(name, f"`{text}`", size, *(cell(f"odds({text.replace('N', str(n))!r}).mean") for n in (size, 10 * size)))
