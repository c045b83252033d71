"""Reads the games' data files."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple

Tone = Literal["great", "good", "neutral", "bad", "awful"]
Words = Mapping[str, str]  # by language


class Phrase(NamedTuple):
    words: Words
    when: str | None
    tone: Tone | None
    needs: Sequence[str] | None  # the parts that an edited rule must still have


class Role(NamedTuple):
    """The dice of some terms of a rule, such as the attacker's."""

    title: Words
    name: str | None  # of their pool in formulas
    terms: Sequence[int]  # counted from 1 in the order written
    needs: Sequence[str] | None
    counts: str | None
    face: str | None
    colour: str | None
    apart: bool  # whether each throw of the term is a group of its own
    marks: Sequence[Phrase]
    notes: Sequence[Phrase]


class Entry(NamedTuple):
    parameters: Mapping[str, Words]
    fields: Mapping[str, Words]
    tones: Mapping[str, Tone]  # of labels
    results: Sequence[Phrase]
    details: Sequence[Phrase]
    roles: Sequence[Role]
    by_round: bool


@cache
def entry_of(name: str) -> Entry:
    tables = _tables()
    table = tables.get(tables[name].get("like"), {}) | tables[name]
    return Entry(
        _pairs(table.get("parameters", {})),
        _pairs(table.get("fields", {})),
        table.get("tones", {}),
        _phrases(table.get("results", ())),
        _phrases(table.get("details", ())),
        [_role(role) for role in table["dice"]],
        table.get("by_round", False),
    )


@cache
def _tables() -> dict[str, Any]:
    paths = [path for path in files(__package__).joinpath("data").iterdir() if path.name.endswith(".toml")]
    return {name: table for path in paths for name, table in tomllib.loads(path.read_text("utf-8")).items()}


def _words(table: Mapping[str, Any]) -> Words:
    return {lang: table.get(lang, "") for lang in ("en", "de")}


def _pairs(table: Mapping[str, Sequence[str]]) -> dict[str, Words]:
    return {name: {"en": english, "de": german} for name, (english, german) in table.items()}


def _phrases(tables: Sequence[Mapping[str, Any]]) -> list[Phrase]:
    return [Phrase(_words(table), table.get("when"), table.get("tone"), table.get("needs")) for table in tables]


def _role(table: Mapping[str, Any]) -> Role:
    return Role(
        _words(table),
        table.get("name"),
        table["terms"],
        table.get("needs"),
        table.get("counts"),
        table.get("face"),
        table.get("colour"),
        table.get("apart", False),
        _phrases(table.get("marks", ())),
        _phrases(table.get("notes", ())),
    )
