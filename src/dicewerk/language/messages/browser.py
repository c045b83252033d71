"""The page where it runs with no server."""

MESSAGES = {
    "timeout": (
        "This takes more than the limit of {seconds} s. Ask for less.",
        "Das dauert länger als die erlaubten {seconds} s. Verlang weniger.",
    ),
    "too_large": (
        "The input is larger than the limit of {megabytes} MB.",
        "Die Eingabe ist größer als die Grenze von {megabytes} MB.",
    ),
    "failed": (
        "This failed because of a fault in dicewerk. The browser's console has the details.",
        "Das ist an einem Fehler in dicewerk gescheitert. Näheres zeigt die Konsole des Browsers.",
    ),
    "unknown_option": ('There is no option "{option}".', "Die Option „{option}“ gibt es nicht."),
    "bad_option": (
        'The option "{option}" cannot have this value.',
        "Die Option „{option}“ kann diesen Wert nicht haben.",
    ),
    "no_route": ("There is no such route.", "Diese Route gibt es nicht."),
}
