"""The presets as JSON, text and CSV."""

from collections.abc import Sequence

from dicewerk.games.book import entry_of
from dicewerk.language.catalog import say
from dicewerk.report.layout import Style, table, wrapped
from dicewerk.report.spreadsheet import csv_text, header_of
from dicewerk.report.values import Json
from dicewerk.syntax.presets import Preset


def as_json(presets: Sequence[Preset], lang: str) -> Json:
    return {
        "presets": [
            {
                "name": preset.name,
                "group": preset.group,
                "title_text": preset.title[lang],
                "rule_text": preset.rule[lang],
                "expression": preset.expression,
                "parameters": [
                    {
                        "name": name,
                        "default": default,
                        "min": lowest,
                        "max": highest,
                        "meaning_text": meaning[lang],
                        "label_text": entry_of(preset.name).parameters[name][lang],
                    }
                    for name, (default, lowest, highest, meaning) in preset.parameters.items()
                ],
                "fields_text": {name: words[lang] for name, words in entry_of(preset.name).fields.items()},
                "labels_text": {label: word if lang == "de" else label for label, word in preset.german_labels.items()},
            }
            for preset in presets
        ]
    }


def as_text(presets: Sequence[Preset], lang: str, style: Style) -> str:
    if len(presets) > 1:
        rows = [[f"@{preset.name}", preset.title[lang]] for preset in presets]
        return "\n".join([*table(rows, "<<"), "", say("cli.presets_hint", lang)])
    (preset,) = presets
    lines = [style.paint(f"@{preset.name} – {preset.title[lang]}", "bold"), *wrapped(preset.rule[lang], style), ""]
    lines += [f"  {line}" for line in preset.expression.splitlines()]
    if preset.parameters:
        rows = [
            [f"  --set {name}={default}", meaning[lang], say("presets.range", lang, low=lowest, high=highest)]
            for name, (default, lowest, highest, meaning) in preset.parameters.items()
        ]
        lines += "", say("cli.presets_defaults", lang), *table(rows, "<<<")
    return "\n".join(lines)


def as_csv(presets: Sequence[Preset], lang: str) -> str:
    rows = (
        (
            p.name,
            p.title[lang],
            p.rule[lang],
            p.expression,
            " ".join(f"{k}={v.default}" for k, v in p.parameters.items()),
        )
        for p in presets
    )
    return csv_text(header_of(("name", "title", "rule", "expression", "parameters"), lang), rows, lang)
