"""Text that is another tool's notation, or a rule put in words."""

MESSAGES = {
    "dialect": (
        '"{text}" is {tool}\'s notation. The dialect {dialect} reads such texts{how_dialect}.',
        "„{text}“ ist die Schreibweise von {tool}. Solche Texte liest der Dialekt {dialect}{how_dialect}.",
    ),
    "other_tool": (
        '"{text}" looks like {tool}\'s notation, which dicewerk does not know.{hint}',
        "„{text}“ sieht nach der Schreibweise von {tool} aus, die dicewerk nicht kennt.{hint}",
    ),
    "hint_target": (
        " Here 6d10cs>=7 counts the dice that reach 7, 6d10cs>=7f1 takes off the ones, and d12+2 >= 9 tests a total.",
        " Hier zählt 6W10cs>=7 die Würfel ab 7, 6W10cs>=7f1 zieht die Einsen ab, und W12+2 >= 9 prüft eine Summe.",
    ),
    "hint_explode": (
        " Here dice explode with ! directly behind them, as in 3d6! and 3d6!>=5.",
        " Hier explodieren Würfel mit ! direkt dahinter, wie in 3W6! und 3W6!>=5.",
    ),
    "hint_explode_once": (
        " There it explodes only once: let p = 3d6; p + (count(p, 6))d6. Here 3d6! explodes again and again.",
        " Dort explodiert es nur einmal: let p = 3W6; p + (count(p, 6))W6. Hier explodiert 3W6! immer weiter.",
    ),
    "hint_reroll": (
        " There the number is a bound. Here 4d6ro<=2 rerolls ones and twos once, and 4d6rr<=2 as often as needed.",
        " Dort ist die Zahl eine Grenze. Hier wirft 4W6ro<=2 Einsen und Zweien einmal neu, 4W6rr<=2 so oft wie nötig.",
    ),
    "hint_drop": (" Here 4d6dl1 drops the lowest die.", " Hier streicht 4W6dl1 den niedrigsten Würfel."),
    "hint_brackets": (" Here a roll has no square brackets around it.", " Hier steht ein Wurf ohne eckige Klammern."),
    "hint_table": (
        ' Write a table as a die with labels: d{{"gold": 3, "sword": 1}}.',
        ' Schreib eine Tabelle als Würfel mit Etiketten: W{{"Gold": 3, "Schwert": 1}}.',
    ),
    "critical_failure": (
        '"{text}" marks fumbles in Roll20 and counts failures in Foundry. Choose one of these '
        "dialects{how_any_dialect}.",
        "„{text}“ markiert in Roll20 Patzer und zählt in Foundry Fehlschläge. Wähle einen dieser "
        "Dialekte{how_any_dialect}.",
    ),
    "bang_comment": (
        "Behind a space, ! starts a comment in Dice Maiden. Here # does, and ! directly behind dice explodes them.",
        "Nach einem Leerzeichen beginnt ! in Dice Maiden einen Kommentar. Hier tut das #, und ! direkt hinter "
        "Würfeln lässt sie explodieren.",
    ),
    "advantage": (
        '"{text}" is no part of the notation. Advantage on a d20 is 2d20kh1 and disadvantage 2d20kl1. For other '
        "rolls, write max(2d6, 2d6) or min(2d6, 2d6).",
        "„{text}“ gehört nicht zur Notation. Vorteil auf einen W20 ist 2W20kh1, Nachteil 2W20kl1. Für andere Würfe "
        "schreib max(2W6, 2W6) oder min(2W6, 2W6).",
    ),
    "target": (
        '"{text}" is no part of the notation. Compare the total with >= or <=, or count dice as in 6d10cs>=7.',
        "„{text}“ gehört nicht zur Notation. Vergleiche die Summe mit >= oder <=, oder zähle Würfel wie in 6W10cs>=7.",
    ),
    "spelt_out": ('The notation writes {ours} for "{text}".', "Die Notation schreibt {ours} statt „{text}“."),
    "modifier_place": (
        '"{text}" is a modifier, and modifiers stand directly behind dice, as in 5d6ro1+2. A name, a bracket or a '
        "number takes none. For a named pool there are highest, lowest, count and each.",
        "„{text}“ ist ein Zusatz, und Zusätze stehen direkt hinter Würfeln, wie in 5W6ro1+2. Ein Name, eine Klammer "
        "oder eine Zahl nimmt keinen. Für einen benannten Pool gibt es highest, lowest, count und each.",
    ),
    "behind_count": (
        'Counting with cs ends the dice, so "{text}" has to come before it, as in 5d10!cs>=8.',
        "Das Zählen mit cs schließt die Würfel ab, „{text}“ muss also davor stehen, wie in 5W10!cs>=8.",
    ),
    "bound": (
        'To bound each die, "{text}" stands directly behind the dice, as in 2d6min3. For the total, write max(3, 2d6) '
        "or min(10, 2d6).",
        "Als Grenze für jeden Würfel steht „{text}“ direkt hinter den Würfeln, wie in 2W6min3. Für die Summe schreib "
        "max(3, 2W6) oder min(10, 2W6).",
    ),
    "unknown_rule": (
        'dicewerk does not know "{text}". It may be a rule or another tool\'s notation, so leaving it out could change '
        "the roll. Write rules in the notation, and put # before mere remarks.",
        "dicewerk kennt „{text}“ nicht. Es kann eine Regel oder die Schreibweise eines anderen Programms sein und "
        "den Wurf ändern. Schreib Regeln in der Notation, und setz # vor bloße Bemerkungen.",
    ),
    "leading_words": (
        'I cannot read "{text}" before the dice. A comment comes last and starts with #, and functions need brackets.',
        "„{text}“ vor den Würfeln kann ich nicht lesen. Ein Kommentar steht am Ende und beginnt mit #, und eine "
        "Funktion braucht Klammern.",
    ),
    "operator_or_rolls": (
        'An operator such as + is missing before "{text}". Separate rolls make a record: (attack: d20, damage: d8).',
        "Vor „{text}“ fehlt ein Rechenzeichen wie +. Getrennte Würfe bilden einen Verbund: "
        "(angriff: W20, schaden: W8).",
    ),
    "several_rolls": (
        "Several rolls in one text make a record, as in (attack: d20+5, damage: d8+3).",
        "Mehrere Würfe in einem Text bilden einen Verbund, wie in (angriff: W20+5, schaden: W8+3).",
    ),
    "repeat_order": (
        "In {text}, the dice say how often the number is taken. Sidekick has it the other way round; here the number "
        "of rolls comes first, as in repeat(6, 4d6kh3).",
        "In {text} geben die Würfel an, wie oft die Zahl genommen wird. Bei Sidekick ist es umgekehrt; hier steht die "
        "Zahl der Würfe vorn, wie in repeat(6, 4W6kh3).",
    ),
}
