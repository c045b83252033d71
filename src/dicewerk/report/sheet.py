"""How a sheet was read, and the readings to choose from, as JSON and in words."""

import json
import shlex
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from dicewerk.language.audience import AUDIENCE
from dicewerk.language.catalog import LANGUAGES, Message, say
from dicewerk.language.surrogates import without_surrogates
from dicewerk.report.values import Json
from dicewerk.sheets.roles import Alternative, Hints, Role, SheetError, SheetView


class ExplainedSheetError(SheetError):
    """A SheetError that names the options which choose each reading. `given` is what the user has said already."""

    def __init__(self, cause: Message, view: SheetView | None, alternatives: list[Alternative], given: Hints) -> None:
        super().__init__(cause, view, [each._replace(hints=_plain(each.hints)) for each in alternatives])
        self._given = _plain(given)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause, self.view, self.alternatives, self._given), self.__dict__

    @property
    def question(self) -> str:
        return self.cause.text(self.lang)

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Each reading in words, and the flags to add for it."""
        return [(text.text(self.lang), shlex.join(_flags(hints, self._given))) for text, hints in self.alternatives]

    def _message_in(self, lang: str) -> str:
        listed = "; ".join(
            f"{text.text(lang)} ({how})" if (how := self._how_to_choose(hints)) else text.text(lang)
            for text, hints in self.alternatives
        )
        question = self.cause.text(lang)
        if not listed or AUDIENCE.get() == "page":  # the page has a button for each reading
            return question
        return f"{question} {say('check.choose', lang)} {without_surrogates(listed)}."

    def _how_to_choose(self, hints: Hints) -> str:
        if AUDIENCE.get() == "terminal":
            return shlex.join(_flags(hints, self._given))
        options = _options(hints, self._given).items()
        return ", ".join(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in options)

    def to_dict(self) -> Json:
        readings = [
            {"text": text.text(self.lang), "options": _options(hints, self._given)} for text, hints in self.alternatives
        ]
        if AUDIENCE.get() == "page":
            for reading, (text, _) in zip(readings, self.alternatives, strict=True):
                reading["texts"] = {lang: text.text(lang) for lang in LANGUAGES}
        more = {"question": self.question, "sheet": sheet_json(self.view), "readings": readings}
        return {"error": super().to_dict()["error"] | without_surrogates(more)}


def sheet_json(view: SheetView | None) -> Json | None:
    if view is None:
        return None
    return {
        "rows": [{"number": number, "role": role, "cells": list(cells)} for number, role, cells in view.rows],
        "columns": [column._asdict() for column in view.columns],
        "row_count": view.row_count,
        "column_count": view.column_count,
        "fault": view.fault and {"row": view.fault[0], "column": view.fault[1]},
    }


def _plain(hints: Hints) -> Hints:
    """Errors are pickled on their way out of a worker, and a read-only mapping cannot be."""
    return hints._replace(row_roles=dict(hints.row_roles), column_roles=dict(hints.column_roles))


def _options(hints: Hints, given: Hints) -> Json:
    """The keys of a request to replace. Each holds what was given under it too."""
    before = _request_keys(given)
    merged = hints._replace(
        where=list(dict.fromkeys([*given.where, *hints.where])),
        row_roles={**given.row_roles, **hints.row_roles},
        column_roles={**given.column_roles, **hints.column_roles},
    )
    return {key: value for key, value in _request_keys(merged).items() if value and value != before[key]}


def _request_keys(hints: Hints) -> Json:
    where: dict[str, list[str]] = {}
    for column, value in hints.where:
        where.setdefault(column, []).append(value)
    return {
        "layout": hints.layout,
        "column": list(hints.columns),
        "sheet": hints.sheet,
        "by": hints.by,
        "where": {column: values if len(values) > 1 else values[0] for column, values in where.items()},
        "row_roles": {str(number): role for number, role in hints.row_roles.items()},
        "column_roles": {str(number): role for number, role in hints.column_roles.items()},
    }


def _flags(hints: Hints, given: Hints) -> Iterator[str]:
    for name in ("layout", "sheet", "by"):
        if (value := getattr(hints, name)) not in (None, getattr(given, name)):
            yield from (f"--{name}", value)
    for column in hints.columns:
        if column not in given.columns:
            yield from ("--column", column)
    for condition in hints.where:
        if condition not in given.where:
            yield from ("--where", "=".join(condition))
    yield from _role_flags("row", hints.row_roles, given.row_roles)
    yield from _role_flags("column", hints.column_roles, given.column_roles)


def _role_flags(kind: str, roles: Mapping[int, Role], given: Mapping[int, Role]) -> Iterator[str]:
    numbers: dict[Role, list[int]] = {}
    for number, role in sorted(roles.items() - given.items()):
        numbers.setdefault(role, []).append(number)
    for role, some in numbers.items():
        runs = [[number for _, number in run] for _, run in groupby(enumerate(some), lambda pair: pair[1] - pair[0])]
        text = ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
        yield from (f"--skip-{kind}s", text) if role == "skip" else (f"--{kind}-role", f"{text}={role}")
