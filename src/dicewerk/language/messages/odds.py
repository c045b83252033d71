"""Exact odds."""

_SERIES = "or estimate the odds with a series{how_series}."
_SERIE = "oder schätze die Chancen mit einer Serie{how_series}."

MESSAGES = {
    "too_slow": (
        "The exact odds take more than the limit of {seconds} s{how_seconds}. {advice}",
        "Die exakten Chancen brauchen länger als die Grenze von {seconds} s{how_seconds}. {advice}",
    ),
    "too_many_outcomes": (
        "The exact odds need more than the limit of {limit} outcomes. {advice}",
        "Die exakten Chancen brauchen mehr als die Grenze von {limit} Ergebnissen. {advice}",
    ),
    "too_large": (
        "The exact odds need more than the limit of {gigabytes} GB of memory. {advice}",
        "Die exakten Chancen brauchen mehr als die Grenze von {gigabytes} GB Speicher. {advice}",
    ),
    "advice_dice": ("Use fewer or smaller dice, " + _SERIES, "Nimm weniger oder kleinere Würfel " + _SERIE),
    "advice_explosions": (
        "Exploding dice have no highest result, so even a few need large tables. Give them a bound, as in "
        "min(d6!, 30), use fewer dice, " + _SERIES,
        "Explodierende Würfel haben kein höchstes Ergebnis, deshalb brauchen schon wenige große Tabellen. Gib ihnen "
        "eine Grenze wie in min(W6!, 30), nimm weniger Würfel " + _SERIE,
    ),
    "advice_names": (
        "Each combination of the names' values is a case of its own. Use fewer names or smaller dice, " + _SERIES,
        "Jede Kombination der Werte der Namen ist ein eigener Fall. Nimm weniger Namen oder kleinere Würfel " + _SERIE,
    ),
    "advice_tries": (
        "A rare condition makes tries long. Use a likelier one or fewer dice, " + _SERIES,
        "Eine seltene Bedingung macht tries lang. Nimm eine wahrscheinlichere oder weniger Würfel " + _SERIE,
    ),
    "advice_rules": (
        "Each different set of a rule's arguments is a situation of its own. Check that the rule ends soon, give it "
        "fewer or smaller arguments, " + _SERIES,
        "Jede Kombination der Argumente einer Regel ist eine eigene Situation. Prüfe, ob die Regel bald endet, gib ihr "
        "weniger oder kleinere Argumente " + _SERIE,
    ),
    "advice_choices": (
        "A choice needs the mean of each option in each situation, also in rolls and series. Use fewer options, "
        "fewer dice or smaller arguments.",
        "Eine Wahl braucht den Erwartungswert jeder Option in jeder Situation, auch in Würfen und Serien. Nimm weniger "
        "Optionen, weniger Würfel oder kleinere Argumente.",
    ),
    "output": (
        "The whole table would be larger than the limit of {megabytes} MB. Use smaller dice.{how_part}",
        "Die ganze Tabelle wäre größer als die Grenze von {megabytes} MB. Nimm kleinere Würfel.{how_part}",
    ),
    "slow_output": (
        "Writing down all outcomes would pass the limit of {seconds} s. Use smaller dice.{how_more_time}"
        "{how_shortened}",
        "Alle Ergebnisse auszugeben dauert länger als die Grenze von {seconds} s. Nimm kleinere Würfel."
        "{how_more_time}{how_shortened}",
    ),
    "expressions": ("Give 1 to {limit} expressions.", "Gib 1 bis {limit} Ausdrücke an."),
    "unknown_label": (
        'The target "{label}" is neither a number nor one of the labels: {labels}.',
        "Der Zielwert „{label}“ ist weder eine Zahl noch eins der Etiketten: {labels}.",
    ),
    "sweep_names": (
        "At most two parameters can run over a range at once.",
        "Höchstens zwei Parameter können zugleich einen Bereich durchlaufen.",
    ),
    "sweep_points": (
        "A sweep can have at most {limit} points. Use shorter ranges.",
        "Ein Durchlauf darf höchstens {limit} Punkte haben. Nimm kürzere Bereiche.",
    ),
    "sweep_range": (
        '{name} needs an ascending range such as 1..12 or a list such as 4,6,8, not "{value}".',
        "{name} braucht einen aufsteigenden Bereich wie 1..12 oder eine Liste wie 4,6,8, nicht „{value}“.",
    ),
    "sweep_unused": (
        'There is no parameter "{name}" to run over. Write it into the text, as in ({name})d6.',
        "Es gibt keinen Parameter „{name}“ zum Durchlaufen. Schreib ihn in den Text wie in ({name})W6.",
    ),
    "at_point": ("With {point}: {cause}", "Bei {point}: {cause}"),
    "value": ("Total", "Ergebnis"),
    "exactly": ("Exactly", "Genau"),
    "at_least": ("At least", "Mindestens"),
    "at_most": ("At most", "Höchstens"),
    "exactly_target": ("Exactly {value}", "Genau {value}"),
    "at_least_target": ("At least {value}", "Mindestens {value}"),
    "at_most_target": ("At most {value}", "Höchstens {value}"),
    "min": ("Minimum", "Minimum"),
    "max": ("Maximum", "Maximum"),
    "mean": ("Mean", "Erwartungswert"),
    "sd": ("Standard deviation", "Standardabweichung"),
    "sd_short": ("Std. dev.", "Std.-Abw."),
    "median": ("Median", "Median"),
    "middle": ("Middle 90 %", "Mittlere 90 %"),
    "combinations": ("Combinations", "Kombinationen"),
    "denominator": ("Common denominator", "Gemeinsamer Nenner"),
    "cut": ("Table is cut", "Tabelle abgeschnitten"),
    "cut_error": ("error < 1e-12", "Fehler < 1e-12"),
    "error_beyond_cut": (
        "The table is cut, and an error in the rolls beyond it, such as a division by zero, was not ruled out. "
        "The figures assume that there is none.",
        "Die Tabelle ist abgeschnitten, und ein Fehler in den Würfen dahinter, etwa eine Division durch null, ist "
        "nicht ausgeschlossen. Die Kennzahlen setzen voraus, dass es keinen gibt.",
    ),
    "label_beyond_cut": (
        "The table is cut, and the rolls beyond it may give a label. So there is no mean, median, minimum or maximum.",
        "Die Tabelle ist abgeschnitten, und die Würfe dahinter können ein Etikett ergeben. Deshalb fehlen "
        "Erwartungswert, Median, Minimum und Maximum.",
    ),
    "no_moments": (
        "The mean or the standard deviation is left out: the rolls beyond the cut could change its first nine digits.",
        "Erwartungswert oder Standardabweichung fehlen: Die abgeschnittenen Würfe könnten die ersten neun Stellen "
        "ändern.",
    ),
    "no_mean": (
        "The mean is left out: the table is cut, and the rolls beyond it may change it, or even make it infinite.",
        "Der Erwartungswert fehlt: Die Tabelle ist abgeschnitten, und die Würfe dahinter können ihn verändern oder "
        "sogar unendlich machen.",
    ),
    "no_sd": (
        "The standard deviation is left out: the rolls beyond the cut may change it, or even make it infinite.",
        "Die Standardabweichung fehlt: Die abgeschnittenen Würfe können sie verändern oder sogar unendlich machen.",
    ),
    "given": ("Chance of the condition", "Chance der Bedingung"),
    "no_fraction": (
        "The mean is not given as an exact fraction, since that would have too many digits.",
        "Der Erwartungswert wird nicht als exakter Bruch angegeben, weil dieser zu viele Stellen hätte.",
    ),
    "no_end": (
        "The minimum or the maximum is unknown: the table is cut, and that end could not be proved from the text.",
        "Minimum oder Maximum sind unbekannt: Die Tabelle ist abgeschnitten, und aus dem Text ließ sich dieses Ende "
        "nicht beweisen.",
    ),
    "no_quantile": (
        "The median or an end of the middle 90 % is left out: the rolls beyond the cut decide between two results.",
        "Der Median oder eine Grenze der mittleren 90 % fehlt: Die abgeschnittenen Würfe entscheiden zwischen zwei "
        "Ergebnissen.",
    ),
    "higher": ("{first} is higher than {second}", "{first} ist höher als {second}"),
    "equal": ("Both are equal", "Beide sind gleich"),
    "lower": ("{first} is lower than {second}", "{first} ist niedriger als {second}"),
    "grid": (
        "{what}, with {down} down and {across} across:",
        "{what}, mit {down} nach unten und {across} nach rechts:",
    ),
}
