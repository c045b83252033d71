"""Exact odds."""

_SIMULATE = (
    " Use fewer or smaller dice, or estimate the odds with a series: dicewerk simulate.",
    " Nimm weniger oder kleinere Würfel, oder schätze die Chancen mit einer Serie: dicewerk simulate.",
)

MESSAGES = {
    "too_slow": (
        "The exact odds take more than the limit of {seconds} s (--max-seconds)." + _SIMULATE[0],
        "Die exakten Chancen brauchen länger als die Grenze von {seconds} s (--max-seconds)." + _SIMULATE[1],
    ),
    "too_many_outcomes": (
        "The exact odds need more than the limit of {limit} outcomes." + _SIMULATE[0],
        "Die exakten Chancen brauchen mehr als die Grenze von {limit} Ergebnissen." + _SIMULATE[1],
    ),
    "too_large": (
        "The exact odds need more than the limit of {gigabytes} GB of memory." + _SIMULATE[0],
        "Die exakten Chancen brauchen mehr als die Grenze von {gigabytes} GB Speicher." + _SIMULATE[1],
    ),
}
