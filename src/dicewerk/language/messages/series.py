"""Series and their test."""

_HONEST = (
    " About one honest series in a hundred has a p-value below 0.01.",
    " Etwa jede hundertste ehrliche Serie hat einen p-Wert unter 0,01.",
)

MESSAGES = {
    "rolls": ("{rolls} {rolls:roll|rolls}.", "{rolls} {rolls:Wurf|Würfe}."),
    "against": ("Tested against the odds of {other}.", "Geprüft gegen die Chancen von {other}."),
    "observed": ("Observed", "Beobachtet"),
    "expected": ("Expected", "Erwartet"),
    "exact": ("Exact", "Exakt"),
    "statistic": ("Chi-square", "Chi-Quadrat"),
    "df": ("Degrees of freedom", "Freiheitsgrade"),
    "classes": ("Classes", "Klassen"),
    "p_value": ("p-value", "p-Wert"),
    "infinite": ("infinite", "unendlich"),
    "nearly_one": ("> 0.9999", "> 0,9999"),
    "merged": (
        "Merged so that each class expects five rolls: {classes}.",
        "Zusammengelegt, damit jede Klasse fünf Würfe erwartet: {classes}.",
    ),
    "in_share": ("in {share} of all such series", "in {share} aller solchen Serien"),
    "almost_never": ("in fewer than 1 of 10,000 such series", "in weniger als 1 von 10.000 solchen Serien"),
    "meaning": (
        "Fair dice stray at least this far from the expected counts {often}." + _HONEST[0],
        "Faire Würfel weichen {often} mindestens so weit von den erwarteten Anzahlen ab." + _HONEST[1],
    ),
    "meaning_against": (
        "Fair rolls of {other} stray at least this far from the expected counts {often}." + _HONEST[0],
        "Faire Würfe von {other} weichen {often} mindestens so weit von den erwarteten Anzahlen ab." + _HONEST[1],
    ),
    "impossible": (
        "The series gave {totals}, which {other} cannot give. That refutes {other}.",
        "Die Serie ergab {totals}, was {other} nicht ergeben kann. Damit ist {other} widerlegt.",
    ),
    "too_few": (
        "These are too few rolls for a test. It needs at least {needed}, so that two classes expect five rolls each.",
        "Für einen Test sind das zu wenige Würfe. Er braucht mindestens {needed}, damit zwei Klassen je fünf erwarten.",
    ),
    "one_outcome": (
        "There is only one possible total, so no test is possible.",
        "Es gibt nur ein mögliches Ergebnis, daher ist kein Test möglich.",
    ),
    "out_of_reach": (
        "The exact odds are out of reach, so there are no expected counts and no test.",
        "Die exakten Chancen sind außer Reichweite, daher gibt es keine erwarteten Anzahlen und keinen Test.",
    ),
    "no_odds": (
        "There are no exact odds and no test, because some possible roll fails: {cause}",
        "Es gibt keine exakten Chancen und keinen Test, weil ein möglicher Wurf scheitert: {cause}",
    ),
    "too_slow": (
        "Rolling this takes more than the limit of {seconds} s{how_seconds} for {rolls} rolls. Use fewer dice or "
        "turns, or fewer rolls.",
        "Das Würfeln dauert länger als die Grenze von {seconds} s{how_seconds} für {rolls} Würfe. Nimm weniger "
        "Würfel oder Durchgänge, oder weniger Würfe.",
    ),
    "binned": (
        "There are more than 100,000 different totals, so they are counted in ranges.",
        "Es gibt mehr als 100.000 verschiedene Ergebnisse, daher werden sie in Bereichen gezählt.",
    ),
}
