"""Inputs at the edges go through what the fuzzers run. Any input that a fuzzer finds belongs here too."""

import pytest
from support.attempts import try_log, try_text

LONG = "9" * 99
HUGE = "*".join([LONG] * 5)  # past the range of a float


@pytest.mark.parametrize(
    "text",
    [
        *(
            template.replace("H", HUGE)
            for template in ("d6*H", "d6/(H)", "d6+H", "d6!*H", "d6+1/(H)", "4d6kh(H)", "d6min(H)")
        ),
        *(f"3d{{-{LONG},{LONG}}}kh2", f'if d2 == 1 then "a" else d100*{HUGE}', f"repeat({HUGE}, 1)", f"({HUGE})d6"),
        *("0d6kh1!ro1cs>1", "sets(0d6)", "wins(0d6, 0d6)", 'repeat(0, "a")', 'count(3d6, != "a")', 'pool("a")', '"a"'),
        *("d{0,1}!0", "d{-5..-1}!", "2d6min(7/2)!!", "straight(pool(1/2, 3/2, d4))", "d(d6!)", "let a = d6!; a - a"),
        'let p = if d2 == 1 then "a" else 3d6; if p == "a" then 0 else highest(p)',
        *("[[", "[[]]", "/r", "@", "#", "6#", "1.2.3", "1.", "d{1..}", "let a", "d6!(", "d6!=n", "max()", '"\ud800"'),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_texts(text):
    try_text(text)


@pytest.mark.parametrize(
    "data", [b'"', b";;\n;;", b"Total\nTotal", b"|", b"1/0", b"1e400", b"\xff", b"PK\x03\x04", b"a:\n1"]
)
def test_logs(data):
    for choice in range(11):
        try_log(data, choice)
