"""Words that several reports share."""

MESSAGES = {
    "note": ("Note: {note}", "Hinweis: {note}"),
    "range": ("{low} to {high}", "{low} bis {high}"),
    "unbounded": ("unbounded", "unbegrenzt"),
    "unknown": ("unknown", "unbekannt"),
    "empty_label": ("(empty)", "(leer)"),
    "kh": ("with advantage", "mit Vorteil"),
    "kl": ("with disadvantage", "mit Nachteil"),
    "shortened": (
        "Shortened to {shown} of {rows} rows.{how_all}",
        "Gekürzt auf {shown} von {rows} Zeilen.{how_all}",
    ),
    "too_long": (
        "Shortened to {shown} of {rows} rows.{how_all_in_time}",
        "Gekürzt auf {shown} von {rows} Zeilen.{how_all_in_time}",
    ),
    "cut": (
        "Shortened to {shown} of {rows} rows. An export has all of them.",
        "Gekürzt auf {shown} von {rows} Zeilen. Ein Export enthält alle.",
    ),
}
