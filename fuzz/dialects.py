"""Any text as Roll20, Foundry or Avrae would read it, or with its tool left to be found. The first byte chooses."""

import json
from pathlib import Path

import atheris

from fuzz.engine import fuzz

with atheris.instrument_imports(include=["dicewerk"]):
    import dicewerk.operations.recognition
    import dicewerk.syntax.translated  # noqa: F401 (they are loaded late, and would not be instrumented then)
    from tests.support.attempts import try_text

DIALECTS = ("roll20", "foundry", "avrae", None)
WORDS = (
    "/r /roll /gmroll !r !rr !roll [[ ]] ?{ ?{a|1} |a,1 @{ @{str} @abilities.str.mod &{template:default} {{ }} {{a= "
    "$[[0]] d6 dF dc d% ! !! !p r ro rr ra e x xo k kh kl p ph pl dh dl mi ma min max cs cf df sf ms even odd m mt s "
    "sd f > < >= <= = h1 l1 adv dis { } , ( ) [fire] # floor( ceil( round( abs( ** % &#125; 9999999999"
)
CASES = json.loads((Path(__file__).parents[1] / "tests/cases/dialects.json").read_bytes())["cases"]


def attempt(data):
    if data:
        try_text(data[1:].decode("utf-8", "surrogateescape"), dialect=DIALECTS[data[0] % len(DIALECTS)])


fuzz(
    "dialects",
    attempt,
    [
        bytes([DIALECTS.index(dialect)]) + case["text"].encode()
        for case in CASES
        if case.get("dialect") in DIALECTS
        for dialect in (case.get("dialect"), None)
    ],
    [*WORDS.split(), "\n"],
)
