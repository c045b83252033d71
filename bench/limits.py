"""Texts that try to pass the budget. Under a cap of 3 GB, each must end in an answer or in `limit`.

A text that is proved never to end may be refused as `endless`. `python -m bench.limits WORD ...` runs only the kinds
whose names hold one of the words.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from itertools import cycle

from bench.measure import heading, row, verdict

CAP = 3 * 2**30
SECONDS = 15  # the budget of 10 s, with time to start and to write the answer


def chain(first, step, length):
    return (
        f"let a0 = {first}; "
        + "".join(f"let a{n + 1} = {step.format(f'a{n}')}; " for n in range(length))
        + f"a{length}"
    )


TEXTS = {
    "huge keeps": ["100000d1000kh50000", "1000d1000kh500", "5000d6dh1000dl1000", "100000d1000000kh1", "2d1000000kh1"],
    "products of large dice": [
        "d1000000*d1000000",
        "d3000*d3000",
        "d1400/d1400",
        "d100*d100*d100*d100*d100",
        "1/d1000000",
        "1/(d200000+1000000000)",
        f"1/(d6000+{'7' * 100})",
    ],
    "rolled amounts of rolled amounts": [
        "((d100)d100)d100",
        "(((d20)d20)d20)d20",
        "d(d(d100000))",
        "(d1000)d(d1000)kh(d1000)",
    ],
    "near-endless dice": [
        "d1000000!>1",
        "d1000!>1",
        "100d100!!>1kh5",
        "d1000000000rr>1",
        "1000d6!>1!p>1!!>1",
        "d6!!/d6!!",
    ],
    "nested repeat": [
        "repeat(100000, repeat(100000, d6))",
        "repeat(300, repeat(300, d6))",
        "highest(repeat(1000, highest(repeat(90, d100), 45)), 500)",
        "let p = 50000d6; repeat(40000, highest(p))",
    ],
    "squares through let": [
        chain("d6+1", "{0}*{0}", 60),
        chain("1/(d6+1)", "{0}*{0}", 60),
        chain("2d6", "pool({0}, {0})", 60),
    ],
    "deep nesting": [
        "(" * 4000 + "d6" + ")" * 4000,
        "(" * 99 + "d2" + ")d2" * 99,
        "-" * 9000 + "d6",
        "highest(" * 99 + "9d6" + ", 8)" * 99,
    ],
    "large pools": [
        "let p = 100d100; sets(p) + straight(p) + highest(p, 9)",
        "wins(300d300, 300d300)",
        "lowest(sets(200d50))",
        "".join(f"let a{n} = d20; " for n in range(30)) + "+".join(f"a{n}*a{n}" for n in range(30)),
        "{" + ",".join(["d6"] * 2000) + "}kh1000",
    ],
    "long sums": [
        "+".join(["d20"] * 2400),
        "+".join(f"d{n}" for n in range(1000, 2500)),
        "100000d6",
        "100000d1000000000",
    ],
    "rules that go on": [
        "let f(n) = f(n + d6); f(0)",
        "let f(n) = if d1000000 == 1 then n else f(n + 1); f(0)",
        "let f(n) = if n == 0 then d6 else f(n - 1) + f(n - 1); f(60)",
        "let f(n) = if d2 == 1 then 1 else f(n) + f(n) + f(n); f(0)",
        "let f(n) = if d20 == 1 then n else f(n * n + d2); f(2)",
        "let f(p) = if d6 == 1 then p else f(pool(p, p)); f(2d6)",
        "let f(n) = if n == 0 or n == 1000000 then n else f(n + d{-1, 1}); f(500000)",
        "let f(a, b, c) = if min(a, b, c) <= 0 then a else f(a - d20, b - d20, c - d20); f(900, 900, 900)",
    ],
    "rare conditions": [
        "let a = 100d6; a given a == 600",
        "let a = 20d6; let b = 20d6; a given a * b == 14400",
        "let a = d1000000; let b = d1000000; a given a == b",
        "tries(100d6 == 600)",
        "tries(tries(d1000 == 1) > 20000)",
    ],
    "large choices": [
        "let p = 30d100; best(k in subsets(p): k + (30 - size(k))d100)",
        "best(n in 1..100000: (n)d6 % 7)",
        "best(a in 1..300: best(b in 1..300: best(c in 1..300: (a * d6 + b * d6 + c) % 11)))",
        "let f(n) = best(n, if d1000 == 1 then 0 else f(n + d100)); f(0)",
    ],
    "cards and symbols": [
        "draw(50000, deck(1..100000))",
        "highest(sets(draw(500, deck(1..1000, 1..1000))))",
        "straight(draw(100, draw(200, draw(300, deck(1..400)))))",
        'let p = 2000d{"a", "b", "a b", "c c"}; symbols(p, "a") * symbols(p, "b") - symbols(p, "c")',
    ],
    "loops, powers and records": [
        "each(a in 1..1000: each(b in 1..1000: d(a + b)))",
        "each(a in 1..1000000000: a)",
        "d1000^d1000^d1000",
        "binomial(100000, 1/d1000)",
        "(a: d1000, b: d1000, c: d1000, e: d1000)",
    ],
    "large output": ["10000d6", "d2000000", "1000d1000", "d1000000*" + "*".join(["9" * 99] * 9), "300d1000", "d900000"],
}


def outcome(*words, form="json"):
    """What a command ends in, with its seconds and its peak memory in MB."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        command = [sys.executable, "-m", "dicewerk", *words, "--format", form]
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL, preexec_fn=cap)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        output.seek(0)
        ending = f"exit {process.returncode}"
        if process.returncode == 2:  # only JSON names the code, and each text is tried as JSON too
            ending = json.load(output)["error"]["code"] if form == "json" else "limit"
    return ending.replace("exit 0", "answer"), seconds, usage.ru_maxrss / 1e3


def main(kinds=TEXTS):
    heading("Limits", "Kind", "Texts", "Answered", "Slowest odds", "Slowest roll", "Most memory")
    failures = []
    for kind in kinds:
        texts = TEXTS[kind]
        odds, rolls = ([outcome(command, text) for text in texts] for command in ("odds", "roll"))
        forms = ("text", "csv") if kind == "large output" else ()
        written = [outcome("odds", text, form=form) for form in forms for text in texts]
        for text, (ending, seconds, megabytes) in zip(cycle(texts), odds + rolls + written):
            if ending not in ("answer", "limit", "endless") or seconds > SECONDS:
                failures.append(f"{text[:50]}: {ending} after {seconds:.1f} s with {megabytes:.0f} MB")
        slowest = [f"{max(seconds for _, seconds, _ in found):.1f} s" for found in (odds + written, rolls)]
        answered = sum(ending == "answer" for ending, _, _ in odds)
        row(kind, len(texts), answered, *slowest, f"{max(megabytes for _, _, megabytes in odds + rolls):.0f} MB")
    verdict(
        f"an answer or `limit` within {SECONDS} s under 3 GB" + "".join(f"\n  {line}" for line in failures),
        not failures,
    )


if __name__ == "__main__":
    main([kind for kind in TEXTS if any(word in kind for word in sys.argv[1:] or [""])])
