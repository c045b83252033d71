"""What can go wrong while a text is rolled or calculated."""

MESSAGES = {
    "value_digits": (
        "A value grows past the limit of {limit} digits. Use smaller numbers.",
        "Ein Wert wächst über die Grenze von {limit} Stellen. Nimm kleinere Zahlen.",
    ),
    "label_as_number": (
        '"{label}" is a label, not a number. Labels can only be compared with == and !=.',
        "„{label}“ ist ein Etikett, keine Zahl. Etiketten lassen sich nur mit == und != vergleichen.",
    ),
    "division_by_zero": (
        "This divides by zero. Guard the divisor with if, or with max(1, …).",
        "Hier wird durch null geteilt. Sichere den Teiler mit if oder mit max(1, …) ab.",
    ),
    "amount": (
        "A number of dice or turns must be whole and at least 0, but this one comes to {amount}.",
        "Eine Anzahl von Würfeln oder Durchgängen muss ganz und mindestens 0 sein, hier ergibt sich aber {amount}.",
    ),
    "sides": (
        "A die needs a whole number of sides, at least 1, but this one comes to {sides}.",
        "Ein Würfel braucht eine ganze Zahl von Seiten, mindestens 1, hier ergibt sich aber {sides}.",
    ),
    "too_many_dice": (
        "One roll can have at most {limit} dice, counting added and rerolled dice and turns of repeat. Roll fewer.",
        "Ein Wurf darf höchstens {limit} Würfel haben, samt zusätzlichen, neu geworfenen und den Durchgängen von "
        "repeat. Nimm weniger.",
    ),
    "too_many_sides": (
        "A die can have at most {limit} sides. Use a smaller one.",
        "Ein Würfel darf höchstens {limit} Seiten haben. Nimm einen kleineren.",
    ),
    "endless_explosion": (
        "Every face explodes, so the roll would never end. Leave at least one face that does not.",
        "Jede Seite explodiert, der Wurf würde also nie enden. Lass mindestens eine Seite aus.",
    ),
    "endless_reroll": (
        "Every face is rerolled, so the roll would never end. Leave at least one face that stays.",
        "Jede Seite wird neu geworfen, der Wurf würde also nie enden. Lass mindestens eine Seite liegen.",
    ),
    "pool_wanted": (
        "This needs a pool of dice, but gets a number. Operators and cs give numbers; pool(…) joins dice.",
        "Hier wird ein Würfelpool gebraucht, es kommt aber eine Zahl. Rechenzeichen und cs ergeben Zahlen; "
        "pool(…) fasst Würfel zusammen.",
    ),
    "roll_too_slow": (
        "Rolling this takes more than the limit of {seconds} s. Use fewer dice or turns.",
        "Das Würfeln dauert länger als die Grenze von {seconds} s. Nimm weniger Würfel oder Durchgänge.",
    ),
    "too_deep": (
        "The text is nested too deeply: the limit is {limit} levels. Name its parts with let.",
        "Der Text ist zu tief verschachtelt: Die Grenze liegt bei {limit} Ebenen. Benenne Teile mit let.",
    ),
    "out_of_memory": (
        "This needs more memory than there is. Use fewer or smaller dice.",
        "Das braucht mehr Speicher, als vorhanden ist. Nimm weniger oder kleinere Würfel.",
    ),
}
