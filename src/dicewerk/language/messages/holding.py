"""Holding dice."""

MESSAGES = {
    "not_fixed": (
        "No dice can be held in this roll, since its dice change one another or decide which others are rolled.",
        "In diesem Wurf lassen sich keine Würfel halten, weil seine Würfel einander verändern oder entscheiden, "
        "welche anderen geworfen werden.",
    ),
    "one_roll": (
        "Dice can be held in a single roll, but not in several at once.",
        "Würfel lassen sich in einem einzelnen Wurf halten, aber nicht in mehreren zugleich.",
    ),
    "twice": ("The same die is held twice.", "Derselbe Würfel wird zweimal gehalten."),
    "no_place": (
        "There is no die to hold at place {place}. This roll has {count} {count:die|dice}, counted from 0.",
        "An Platz {place} liegt kein Würfel zum Halten. Dieser Wurf hat {count} Würfel, gezählt ab 0.",
    ),
    "no_face": (
        "The die at place {place} cannot be held on {value}, since it has no such face.",
        "Der Würfel an Platz {place} lässt sich nicht auf {value} halten, weil er diese Seite nicht hat.",
    ),
}
