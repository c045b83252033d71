"""Remarks on a valid text."""

MESSAGES = {
    "strict": (
        "In {text}, < and > are strict. Roll20 takes a modifier's < and > as <= and >=.",
        "In {text} gelten < und > streng. Roll20 liest < und > in einem Zusatz als <= und >=.",
    ),
    "explodes_when": (
        "In {text}, the condition says when the die explodes. To test the total, put spaces around the {symbol}.",
        "In {text} gibt die Bedingung an, wann der Würfel explodiert. Um das Ergebnis zu prüfen, setz Leerzeichen "
        "um das {symbol}.",
    ),
    "keep_after_explosion": (
        "In {text}, each explosion adds a separate die, so no kept die passes {highest}. With !! it can.",
        "In {text} bringt jede Explosion einen eigenen Würfel, keiner kommt also über {highest}. Mit !! schon.",
    ),
    "tens_and_units": (
        "d{sides} gives every number from 1 to {sides}. For one d6 for each digit, write {digits}.",
        "W{sides} ergibt jede Zahl von 1 bis {sides}. Für einen W6 je Ziffer schreib {digits}.",
    ),
    "always_true": (
        "{text} is always true: it compares the total. To count dice, use cs.",
        "{text} ist immer wahr: Verglichen wird das Ergebnis. Würfel zählt cs.",
    ),
    "always_false": (
        "{text} is always false: it compares the total. To count dice, use cs.",
        "{text} ist immer falsch: Verglichen wird das Ergebnis. Würfel zählt cs.",
    ),
    "unused": (
        'The parameter "{name}" does not occur in the text.',
        "Der Parameter „{name}“ kommt im Text nicht vor.",
    ),
}
