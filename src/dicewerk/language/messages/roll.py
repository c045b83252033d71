"""Single rolls."""

MESSAGES = {
    "total": ("Total", "Ergebnis"),
    "numbered": ("Total {number}", "Ergebnis {number}"),
    "sum": ("sum", "Summe"),
    "modifier": ("modifier", "Modifikator"),
    "highest": ("highest", "höchster"),
    "lowest": ("lowest", "niedrigster"),
    "possible": ("Possible", "Möglich"),
    "expected": ("Expected total", "Erwartungswert"),
    "die_mean": ("Expected of one {die}", "Erwartungswert eines {die}"),
    "dropped": ("dropped", "gestrichen"),
    "rerolled": ("rerolled", "neu geworfen"),
    "exploded": ("exploded", "explodiert"),
    "shown": ("showed {faces}", "zeigte {faces}"),
    "success": ("success", "Erfolg"),
    "failure": ("failure", "Fehlschlag"),
    "natural": ("natural {face}!", "natürliche {face}!"),
    "yes": ("if {condition}: yes", "wenn {condition}: ja"),
    "no": ("if {condition}: no", "wenn {condition}: nein"),
    "more_dice": (
        "… and {count} more dice. A pipe or --output gets all of them.",
        "… und {count} weitere Würfel. Eine Pipe oder --output bekommt alle.",
    ),
}
