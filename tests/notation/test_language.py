"""Both languages are complete, and numbers read right in each."""

import pkgutil
import re
import string
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import pytest

import dicewerk
from dicewerk.language import messages
from dicewerk.language.numbers import format_chance, format_decimal

SOURCE = Path(dicewerk.__file__).parent
MESSAGES = {
    f"{area.name}.{name}": pair
    for area in pkgutil.iter_modules(messages.__path__)
    for name, pair in import_module(f"{messages.__name__}.{area.name}").MESSAGES.items()
}


def test_both_languages_take_the_same_values():
    for key, pair in MESSAGES.items():
        english, german = ({field for _, field, _, _ in string.Formatter().parse(text) if field} for text in pair)
        assert english == german, key


def test_every_key_in_the_source_has_its_words():
    areas = "|".join({key.partition(".")[0] for key in MESSAGES})
    used = {
        key for file in SOURCE.rglob("*.py") for key in re.findall(rf'"((?:{areas})\.\w+)"', file.read_text("utf-8"))
    }
    assert len(used) > 200
    assert used - {"presets.toml"} <= set(MESSAGES)  # a file, whose name looks like a key


def test_the_page_has_each_word_once_and_in_both_languages():
    files = [path for path in (SOURCE / "web/static/words").glob("*.js") if not path.name.startswith("help")]
    text = "".join(path.read_text("utf-8") for path in files)
    phrase = r'"(?:[^"\\]|\\.)+"'
    pairs = re.findall(rf"^  (\S+): \[\s*({phrase}),\s*({phrase}),?\s*\],$", text, re.M)
    keys = [key for key, _, _ in pairs]
    assert keys == re.findall(r"^  (\S+):", text, re.M)
    assert len(set(keys)) == len(keys) > 0
    for key, english, german in pairs:
        assert set(re.findall(r"\{\w+\}", english)) == set(re.findall(r"\{\w+\}", german)), key


@pytest.mark.parametrize(
    ("weight", "total", "english", "german"),
    [
        (1, 36, "2.78 %", "2,78 %"),
        (9, 20, "45 %", "45 %"),
        (1, 400, "0.25 %", "0,25 %"),
        (0, 5, "0 %", "0 %"),
        (5, 5, "100 %", "100 %"),
        (10**30 - 1, 10**30, "> 99.99 %", "> 99,99 %"),
        (1, 6**10, "1.65e-8", "1,65e-8"),
        (1, 10**400, "1e-400", "1e-400"),
        (1, 6**1000, "7.06e-779", "7,06e-779"),
    ],
    ids=range(9),
)
def test_chances(weight, total, english, german):
    assert (format_chance(weight, total, "en"), format_chance(weight, total, "de")) == (english, german)


def test_decimals():
    assert [format_decimal(Fraction(553, 40), lang) for lang in ("en", "de")] == ["13.825", "13,825"]
    assert [format_decimal(13825.5, lang) for lang in ("en", "de")] == ["13,825.5", "13.825,5"]
