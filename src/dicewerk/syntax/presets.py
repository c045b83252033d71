"""Games' rules, written in the notation. They are data: see presets.toml."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from dicewerk.errors import DiceError, Span
from dicewerk.language.catalog import Message
from dicewerk.syntax.diagnostics.doubts import nearest
from dicewerk.values import Number

Words = Mapping[str, str]  # by language


class Parameter(NamedTuple):
    default: int
    lowest: int
    highest: int
    meaning: Words


class Preset(NamedTuple):
    name: str
    title: Words
    rule: Words
    expression: str
    parameters: Mapping[str, Parameter]
    german_labels: Mapping[str, str]
    group: str

    def notes_on(self, values: Mapping[str, Number]) -> list[Message]:
        """Return a note for each of these values that the game does not have."""
        return [
            Message("presets.outside", preset=self.name, name=name, value=value, low=about.lowest, high=about.highest)
            for name, value in values.items()
            if (about := self.parameters.get(name)) and (value % 1 or not about.lowest <= value <= about.highest)
        ]


@cache
def all_presets() -> Mapping[str, Preset]:
    import tomllib
    from importlib.resources import files

    return {
        name: Preset(
            name,
            entry["title"],
            entry["rule"],
            entry["expression"].strip(),
            {
                key: Parameter(about["default"], about["min"], about["max"], about)
                for key, about in entry.get("parameters", {}).items()
            },
            entry.get("german_labels", {}),
            entry["group"],
        )
        for name, entry in tomllib.loads(files(__package__).joinpath("presets.toml").read_text("utf-8")).items()
    }


def find_preset(name: str, span: Span | None = None) -> Preset:
    presets = all_presets()
    if found := presets.get(name.lower().replace("_", "-")):
        return found
    starting = [known for known in presets if name and known.startswith(name.lower())]
    close = starting or list(filter(None, [nearest(name, list(presets))]))
    hint = Message("doubts.nearest", name=f"@{close[0]}") if close else ""
    cause = Message("doubts.preset", name=name, hint=hint)
    raise DiceError("unknown_name", cause, span, [f"@{known}" for known in close])


def unknown_parameter(preset: Preset, name: str, span: Span | None = None) -> DiceError:
    close = nearest(name, list(preset.parameters))
    hint = Message("doubts.nearest", name=close) if close else ""
    known = ", ".join(preset.parameters) or "–"
    cause = Message("doubts.preset_parameter", name=name, preset=f"@{preset.name}", all=known, hint=hint)
    return DiceError("unknown_name", cause, span)
