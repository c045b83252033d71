"""Errors and notes about texts for Foundry and Avrae."""

MESSAGES = {
    "too_long": (
        "The text and its translation may each have at most {limit} characters.",
        "Der Text und seine Übersetzung dürfen je höchstens {limit} Zeichen haben.",
    ),
    "too_deep": (
        "Brackets may be nested at most {limit} deep.",
        "Klammern dürfen höchstens {limit} Ebenen tief verschachtelt sein.",
    ),
    "operand": (
        "{tool} needs a number, dice or a bracket here, but I found {found}.",
        "{tool} braucht hier eine Zahl, Würfel oder eine Klammer. Gefunden: {found}.",
    ),
    "closing": (
        '{tool} needs "{bracket}" here, but I found {found}.',
        "{tool} braucht hier „{bracket}“. Gefunden: {found}.",
    ),
    "unreadable": (
        "{tool} cannot read {found} here. A comment starts with #.",
        "{tool} kann {found} hier nicht lesen. Ein Kommentar beginnt mit #.",
    ),
    "command": (
        "The command {command} cannot be translated. These commands of {tool} can: {known}.",
        "Der Befehl {command} lässt sich nicht übersetzen. Bei diesen Befehlen von {tool} geht es: {known}.",
    ),
    "dice": ("{tool} rolls at most {limit} dice at once.", "{tool} wirft höchstens {limit} Würfel auf einmal."),
    "plain_number": (
        "{modifier} takes a plain number, as in {modifier}2.",
        "{modifier} braucht eine einfache Zahl, etwa {modifier}2.",
    ),
    # Avrae
    "avrae_sides": (
        "In Avrae, a whole number or % follows the d. It has no Fate dice and no computed sides.",
        "In Avrae folgt auf das d eine ganze Zahl oder %. Fate-Würfel und berechnete Seiten gibt es dort nicht.",
    ),
    "selector": (
        "In Avrae, {modifier} needs a selector with a number: 3, <3, >3, h3 or l3. There is no >=, <= or =.",
        "In Avrae braucht {modifier} eine Auswahl mit Zahl: 3, <3, >3, h3 oder l3. >=, <= und = gibt es dort nicht.",
    ),
    "endless_reroll": (
        "There is always a highest and a lowest die, so rr would never end. ro rerolls once.",
        "Es gibt immer einen höchsten und einen niedrigsten Würfel, daher würde rr nie enden. ro wirft einmal neu.",
    ),
    "times_missing": (
        "{command} needs the number of rolls and then the dice, as in {command} 3 1d20.",
        "{command} braucht die Anzahl der Würfe und dann die Würfel, etwa {command} 3 1d20.",
    ),
    "times": ("Avrae repeats a roll from 1 to {limit} times.", "Avrae wiederholt einen Wurf 1- bis {limit}-mal."),
    "one_line": (
        "Avrae reads one command, with a comment of one line. Give this line on its own.",
        "Avrae liest einen Befehl mit einem einzeiligen Kommentar. Gib diese Zeile einzeln ein.",
    ),
    "idle_advantage": (
        'In Avrae, "{word}" acts only if the leftmost term is 1d20, so it changes nothing here.',
        "In Avrae wirkt „{word}“ nur, wenn ganz links 1d20 steht. Hier ändert es daher nichts.",
    ),
    "comment": (
        'Avrae takes "{text}" for a comment, so it does not count.',
        "Avrae hält „{text}“ für einen Kommentar, daher zählt es nicht mit.",
    ),
    "floating_point": (
        "Avrae computes fractions in floating point, and dicewerk exactly. Where a value is just whole, or two are "
        "just equal, Avrae's rounding may give another total.",
        "Avrae rechnet Brüche mit Gleitkommazahlen, dicewerk exakt. Wo ein Wert genau ganz ist oder zwei genau gleich "
        "sind, kann Avraes Rundung ein anderes Ergebnis liefern.",
    ),
    # Foundry
    "no_value": (
        "@{name} has no value. Give it one as a parameter{how_set}. Foundry itself would take 0.",
        "@{name} hat keinen Wert. Gib ihn als Parameter an{how_set}. Foundry selbst würde 0 einsetzen.",
    ),
    "unclosed_roll": (
        "This inline roll is not closed with ]].",
        "Dieser eingebettete Wurf wird nicht mit ]] geschlossen.",
    ),
    "no_comparison": (
        "Foundry has no comparison of totals. Count dice with cs, as in 4d6cs>3, or test a total with {{4d6}}cs>3.",
        "Foundry kann Summen nicht vergleichen. Zähle Würfel mit cs, etwa 4d6cs>3, oder prüfe eine Summe mit "
        "{{4d6}}cs>3.",
    ),
    "foundry_sides": (
        "In Foundry, a whole number, a bracket, f or c follows the d. Other dice belong to a game system and cannot "
        "be translated.",
        "In Foundry folgt auf das d eine ganze Zahl, eine Klammer, f oder c. Andere Würfel gehören zu einem "
        "Spielsystem und lassen sich nicht übersetzen.",
    ),
    "modifier": (
        'Foundry has no modifier "{text}" for this term. It would ignore it, unless a game system adds it.',
        "Foundry kennt für diesen Term keinen Modifikator „{text}“. Es würde ihn übergehen, sofern kein Spielsystem "
        "ihn ergänzt.",
    ),
    "modifier_form": (
        'Foundry would ignore a part of "{text}", or miss a number in it. Conditions look like 3, =3, <3, <=3, >3 or '
        ">=3, and k, d, min and max take a plain number.",
        "Foundry würde einen Teil von „{text}“ übergehen oder darin eine Zahl vermissen. Bedingungen sehen aus wie 3, "
        "=3, <3, <=3, >3 oder >=3, und k, d, min und max nehmen eine einfache Zahl.",
    ),
    "negative_amount": (
        'The number of dice in "{text}" must not be negative.',
        "Die Anzahl der Würfel in „{text}“ darf nicht negativ sein.",
    ),
    "rolling_order": (
        'Which dice "{text}" rerolls depends on the order that earlier modifiers leave. That cannot be translated.',
        "Welche Würfel „{text}“ neu wirft, hängt von der Reihenfolge ab, die frühere Modifikatoren hinterlassen. Das "
        "lässt sich nicht übersetzen.",
    ),
    "function": (
        "The function {name} cannot be translated. These can: {known}.",
        "Die Funktion {name} lässt sich nicht übersetzen. Bei diesen geht es: {known}.",
    ),
    "arguments": (
        "{name} takes {count} {count:argument|arguments}.",
        "{name} braucht {count} {count:Argument|Argumente}.",
    ),
    "lost_number": (
        'In "{text}", no number parts the modifiers. Foundry runs each with its default, and loses what follows them.',
        "In „{text}“ trennt keine Zahl die Modifikatoren. Foundry führt jeden mit seiner Vorgabe aus, und was danach "
        "steht, geht verloren.",
    ),
    "no_target": (
        "With no target, {modifier} counts no die in Foundry, whatever its manual says.",
        "Ohne Zielwert zählt {modifier} in Foundry keinen Würfel, auch wenn das Handbuch etwas anderes sagt.",
    ),
    "no_failures": (
        "{modifier} has no target and nothing before it marks failures, so it changes nothing in Foundry.",
        "{modifier} hat keinen Zielwert, und nichts davor markiert Fehlschläge. In Foundry ändert es daher nichts.",
    ),
    "drops_none": (
        '"{text}" would drop all dice, and then Foundry drops none.',
        "„{text}“ würde alle Würfel streichen, und dann streicht Foundry keinen.",
    ),
    "unsure_division": (
        "This assumes that Foundry does not round a division. That was not checked against Foundry itself.",
        "Angenommen ist, dass Foundry eine Division nicht rundet. Das wurde nicht an Foundry selbst geprüft.",
    ),
    "unsure_remainder": (
        "This assumes that % takes the sign of its left side in Foundry. That was not checked against Foundry itself.",
        "Angenommen ist, dass % in Foundry das Vorzeichen der linken Seite hat. Das wurde nicht an Foundry selbst "
        "geprüft.",
    ),
    "unsure_percentile": (
        "This assumes that d% is 1 to 100 in Foundry. That was not checked against Foundry itself.",
        "Angenommen ist, dass d% in Foundry 1 bis 100 ergibt. Das wurde nicht an Foundry selbst geprüft.",
    ),
}
