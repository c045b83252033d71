"""The lines of a comparison."""

MESSAGES = {
    "no_kh": (
        "Advantage does not apply to this line, since it needs exactly one plain d20.",
        "Für diese Zeile gilt kein Vorteil, denn er braucht genau einen einfachen W20.",
    ),
    "no_kl": (
        "Disadvantage does not apply to this line, since it needs exactly one plain d20.",
        "Für diese Zeile gilt kein Nachteil, denn er braucht genau einen einfachen W20.",
    ),
    "no_critical": (
        "The dice of this line are not doubled. {reason}",
        "Die Würfel dieser Zeile sind nicht verdoppelt. {reason}",
    ),
    "parameters": (
        "line_parameters needs one entry for each of the {count} texts, but has {given}.",
        "line_parameters braucht einen Eintrag für jeden der {count} Texte, hat aber {given}.",
    ),
}
