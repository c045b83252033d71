"""Targets, spread, yes-or-no questions, and who beats whom."""

MESSAGES = {
    "between": ("From {low} to {high}", "Von {low} bis {high}"),
    "range": (
        'A range as a target needs a number at each end, as in 6..8, not "{target}".',
        "Ein Bereich als Zielwert braucht an jedem Ende eine Zahl wie in 6..8, nicht „{target}“.",
    ),
    "backwards": (
        "The target {target} runs backwards. Put the lower number first.",
        "Der Zielbereich {target} läuft rückwärts. Schreib die kleinere Zahl zuerst.",
    ),
    "two_readings": (
        'The target "{typed}" is read as {whole}. If you mean a decimal, write {decimal}.',
        "Der Zielwert „{typed}“ wird als {whole} gelesen. Falls du eine Kommazahl meinst, schreib {decimal}.",
    ),
    "unclear": (
        'The target "{typed}" has two readings. Write {whole} for the whole number, or {decimal} for the decimal.',
        "Der Zielwert „{typed}“ hat zwei Lesarten. Schreib {whole} für die ganze Zahl oder {decimal} für die "
        "Kommazahl.",
    ),
    "difference": (
        'The target "{typed}" is a difference, which is {read}. For a range, write {range}.',
        "Der Zielwert „{typed}“ ist eine Differenz, also {read}. Für einen Bereich schreib {range}.",
    ),
    "variance": ("Variance", "Varianz"),
    "within": ("Within {count} std. dev.", "{count}-Sigma-Umgebung"),
    "yes": ("Yes", "Ja"),
    "chance_of_yes": ("Chance of yes", "Chance auf Ja"),
    "share": ("Share", "Anteil"),
    "interval": ("95 % interval", "95-%-Intervall"),
    "split_range": (
        "The totals are counted in ranges, and the target splits one. So its rolls cannot be counted. Put the "
        "comparison into the text instead, as in d1000000 >= 123456.",
        "Die Ergebnisse werden in Bereichen gezählt, und der Zielwert teilt einen davon. Seine Würfe lassen sich daher "
        "nicht zählen. Schreib den Vergleich stattdessen in den Text wie in W1000000 >= 123456.",
    ),
    "observed_mean": ("Mean", "Mittel"),
    "both_means": ("Mean", "Mittel / Erwartungswert"),
    "pairs": ("Who beats whom", "Wer schlägt wen"),
    "pairs_meaning": (
        "The chance that the row rolls higher than the column. A tie counts for neither.",
        "Die Chance, dass die Zeile höher würfelt als die Spalte. Ein Gleichstand zählt für keine von beiden.",
    ),
    "too_many_pairs": (
        "The table of who beats whom is left out, since there are more than {limit} results.",
        "Die Tabelle, wer wen schlägt, fehlt, weil es mehr als {limit} Verteilungen sind.",
    ),
    "wide_pairs": (
        "The table of who beats whom would have more than {limit} columns. The JSON has all pairs.",
        "Die Tabelle, wer wen schlägt, hätte mehr als {limit} Spalten. Im JSON stehen alle Paare.",
    ),
    "slow_pairs": (
        "The table of who beats whom is left out, since it would take too long. Compare fewer results.{how_more_time}",
        "Die Tabelle, wer wen schlägt, fehlt, weil sie zu lange dauern würde. Vergleich weniger Verteilungen."
        "{how_more_time}",
    ),
}
