"""Texts of other tools: telling whose they are, and showing their translations."""

MESSAGES = {
    "translation": ("In dicewerk's notation: {translation}", "In der Schreibweise von dicewerk: {translation}"),
    "translation_at": (
        "In dicewerk's notation, for {point}: {translation}",
        "In der Schreibweise von dicewerk, für {point}: {translation}",
    ),
    "caption": ("Caption: {caption}", "Begleittext: {caption}"),
    "read_as": (
        "This is not dicewerk's notation, and was read as {tool} reads it.",
        "Das ist nicht die Schreibweise von dicewerk. Der Text wurde so gelesen, wie {tool} ihn liest.",
    ),
    "read_as_any": (
        "This is not dicewerk's notation, and was read as {tool} reads it. {others} would give the same odds.",
        "Das ist nicht die Schreibweise von dicewerk. Der Text wurde so gelesen, wie {tool} ihn liest. "
        "Mit {others} wären die Wahrscheinlichkeiten dieselben.",
    ),
    "other_odds": (
        "{tool} gives this text other odds: there it means {translation}. For those, choose the dialect "
        "{dialect}{how_dialect}.",
        "In {tool} hat dieser Text andere Wahrscheinlichkeiten: Dort bedeutet er {translation}. Dafür gibt es den "
        "Dialekt {dialect}{how_dialect}.",
    ),
    "may_differ": (
        "{tool} may give this text other odds: there it means {translation}. For those, choose the dialect "
        "{dialect}{how_dialect}.",
        "In {tool} kann dieser Text andere Wahrscheinlichkeiten haben: Dort bedeutet er {translation}. Dafür gibt es "
        "den Dialekt {dialect}{how_dialect}.",
    ),
    "tools_differ": (
        "{tools} and {last} read this text differently. Name the dialect{how_any_dialect}, or take its translation.",
        "{tools} und {last} lesen diesen Text verschieden. Gib den Dialekt an{how_any_dialect}, oder nimm die passende "
        "Übersetzung.",
    ),
    "trailing_words": (
        '{tool} takes "{words}" for a comment that does not change the roll. If that is meant, choose the dialect '
        "{dialect}{how_dialect}.",
        "{tool} hält „{words}“ für einen Kommentar, der den Wurf nicht ändert. Wenn das gemeint ist, wähle den Dialekt "
        "{dialect}{how_dialect}.",
    ),
    "as_tool": ("Read as a text for {tool}: {cause}", "Als Text für {tool} gelesen: {cause}"),
    "in_translation": (
        "{cause} In dicewerk's notation, the text is: {translation}",
        "{cause} In der Schreibweise von dicewerk lautet der Text: {translation}",
    ),
    "odds_only": (
        "An AnyDice program gives odds only. Ask for its odds{how_odds}, or write the roll in dicewerk's notation.",
        "Ein AnyDice-Programm liefert nur Wahrscheinlichkeiten. Lass sie berechnen{how_odds}, oder schreib den "
        "Wurf in der Schreibweise von dicewerk.",
    ),
    "several_results": (
        "This macro has {count} rolls. With more than {limit}, it can only be rolled or asked for its odds. Take the "
        "rolls that you need out of it.",
        "Dieses Makro hat {count} Würfe. Bei mehr als {limit} lässt es sich nur würfeln oder berechnen. Nimm die "
        "Würfe heraus, die du brauchst.",
    ),
    "shared_dice": (
        "This macro has more than {limit} rolls, and some of them read the same dice. It has odds, but cannot be "
        "rolled. Split it up.",
        "Dieses Makro hat mehr als {limit} Würfe, und einige davon lesen dieselben Würfel. Es lässt sich berechnen, "
        "aber nicht würfeln. Teile es auf.",
    ),
    "apart": (
        "Together, these rolls have more than {limit} outcomes, so each is shown by itself.",
        "Zusammen haben diese Würfe mehr als {limit} Ergebnisse, deshalb steht jeder für sich.",
    ),
    "several_odds": (
        "This macro gives {count} results, one for each of its rolls. dicewerk.compare() returns them all.",
        "Dieses Makro liefert {count} Ergebnisse, eines für jeden Wurf. dicewerk.compare() gibt alle zurück.",
    ),
    "most_rolls": ("A macro may have at most {limit} rolls.", "Ein Makro darf höchstens {limit} Würfe haben."),
    "value": (
        "{name} must be a number or a text such as 2d6, not {value}.",
        "{name} muss eine Zahl oder ein Text wie 2d6 sein, nicht {value}.",
    ),
    "long_value": (
        "The value of {name} may have at most {limit} characters.",
        "Der Wert von {name} darf höchstens {limit} Zeichen haben.",
    ),
}
