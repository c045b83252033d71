"""Presets as games. The words of each game are in its data."""

MESSAGES = {
    "other_dice": ("Other dice", "Weitere Würfel"),
    "value": ("value {value}", "Wert {value}"),
    "edited": ("{title} (edited rule)", "{title} (geänderte Regel)"),
    "not_counted": ("Dice in [brackets] do not count.", "Würfel in [Klammern] zählen nicht."),
    "more_groups": ("… {count} more lines …", "… {count} weitere Zeilen …"),
    "option_steps": (
        "show a preset's rule and each of its steps",
        "Regel und Rechenschritte einer Vorlage zeigen",
    ),
    "option_game": (
        "use this preset's words for an edited rule",
        "Wörter dieser Vorlage für eine geänderte Regel",
    ),
}
