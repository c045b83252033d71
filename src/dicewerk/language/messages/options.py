"""Options that the library, the command line and the page refuse."""

MESSAGES = {
    "choice": (
        '{option} cannot be "{value}". Choose one of: {choices}.',
        "{option} kann nicht „{value}“ sein. Zur Wahl stehen: {choices}.",
    ),
    "whole": (
        '{option} must be a whole number, not "{value}".',
        "{option} muss eine ganze Zahl sein, nicht „{value}“.",
    ),
    "number": (
        '{option} must be a number, not "{value}".',
        "{option} muss eine Zahl sein, nicht „{value}“.",
    ),
    "range": (
        "{option} must be from {least} to {most}, not {value}.",
        "{option} muss zwischen {least} und {most} liegen, nicht bei {value}.",
    ),
    "seconds": (
        'The time limit must be a number of seconds above 0, not "{value}".',
        "Die Zeitgrenze muss eine Sekundenzahl über 0 sein, nicht „{value}“.",
    ),
    "mulberry_seed": (
        "The generator mulberry32 needs a whole number as its seed, such as 7.",
        "Der Generator mulberry32 braucht als Startwert eine ganze Zahl, etwa 7.",
    ),
}
