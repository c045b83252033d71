"""What a release has promised. Lines may be added to promises.txt, and never changed or removed."""

from pathlib import Path

import pytest
from support.promises import promises

import dicewerk

HERE = Path(__file__).parent


def test_every_promise_is_kept_and_every_public_thing_is_promised():
    pinned, present = set((HERE / "promises.txt").read_text("utf-8").splitlines()), set(promises())
    assert pinned - present == set(), "programs rely on these"
    assert present - pinned == set(), "make these private, or add them to promises.txt for good"


@pytest.mark.parametrize("name", ["rolls", "series", "lab", "check"])
def test_exports_of_format_1_are_read(name):
    assert dicewerk.check(HERE / "stored-1" / f"{name}.csv", die="2d6").results[0].rolls == 12


def test_an_export_of_a_later_format_is_not_guessed_at():
    later = (HERE / "stored-1" / "series.csv").read_bytes().replace(b"dicewerk-1", b"dicewerk-2")
    with pytest.raises(dicewerk.DiceError, match="later release"):
        dicewerk.check(later, die="2d6")
