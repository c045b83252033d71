"""Text that the grammar cannot read."""

MESSAGES = {
    "found": ('"{text}"', "„{text}“"),
    "found_end": ("the end of the text", "das Ende des Textes"),
    "empty": ("There is nothing to roll. Try 2d6+3.", "Hier steht nichts zum Würfeln. Versuch es mit 2W6+3."),
    "too_long": (
        "The text is longer than the limit of {limit} characters. Shorten it, for example with repeat.",
        "Der Text ist länger als die Grenze von {limit} Zeichen. Kürze ihn, zum Beispiel mit repeat.",
    ),
    "number_digits": (
        "A number can have at most {limit} digits. Use a shorter one.",
        "Eine Zahl darf höchstens {limit} Stellen haben. Nimm eine kürzere.",
    ),
    "bad_number": (
        '"{text}" is no number. Write 1.5 or 1.000.000.',
        "„{text}“ ist keine Zahl. Schreib 1.5 oder 1.000.000.",
    ),
    "operand": (
        "Dice, a number or a name must come here, but I find {found}.",
        "Hier müssen Würfel, eine Zahl oder ein Name stehen, es folgt aber {found}.",
    ),
    "keyword_operand": (
        "Within a calculation, put the part that starts with {found} in brackets.",
        "Setz in einer Rechnung den Teil, der mit {found} beginnt, in Klammern.",
    ),
    "closing": (
        'A closing "{bracket}" is missing before {found}.',
        "Es fehlt eine schließende Klammer „{bracket}“, stattdessen folgt {found}.",
    ),
    "whole_amount": (
        "Numbers of dice and of sides, and a modifier's number, are written as whole numbers.",
        "Die Zahl der Würfel, der Seiten und die Zahl eines Zusatzes werden als ganze Zahlen geschrieben.",
    ),
    "face_list": (
        "Faces are whole numbers, ranges, labels in quotes or expressions in brackets, each with a weight if you like, "
        'as in d{{0:3, 2..5, "hit", (n)}}, but I find {found}.',
        "Seiten sind ganze Zahlen, Bereiche, Etiketten in Anführungszeichen oder Ausdrücke in Klammern, auf Wunsch "
        'mit Gewicht, wie in W{{0:3, 2..5, "Treffer", (n)}}, es folgt aber {found}.',
    ),
    "sides_missing": (
        "The die needs its number of sides, as in 2d6. A name goes in brackets: 2d(n).",
        "Dem Würfel fehlt die Seitenzahl wie in 2W6. Ein Name gehört in Klammern: 2W(n).",
    ),
    "let_name": (
        "let needs a name, as in let r = d20; r + 5, but I find {found}.",
        "let braucht einen Namen wie in let r = W20; r + 5, es folgt aber {found}.",
    ),
    "reserved_name": (
        '"{name}" cannot be a name, because it is a keyword. Choose another word.',
        "„{name}“ kann kein Name sein, denn das ist ein Schlüsselwort. Nimm ein anderes Wort.",
    ),
    "dice_name": (
        '"{name}" cannot be a name, because it reads as dice: d and w both stand for a die, as in 2d6 and 2w6. '
        "Choose a whole word.",
        "„{name}“ kann kein Name sein, denn so heißen Würfel: W und d stehen für einen Würfel, wie in 2W6 und 2d6. "
        "Nimm ein ganzes Wort.",
    ),
    "percent": (
        "% is the remainder of a division, and needs a number after it. Write a chance such as 30 % as 0.3 or 30/100.",
        "% ist der Rest einer Division und braucht danach eine Zahl. Schreib eine Chance wie 30 % als 0.3 oder 30/100.",
    ),
    "let_equals": (
        'An "=" must follow the name, but I find {found}.',
        "Auf den Namen muss ein „=“ folgen, es folgt aber {found}.",
    ),
    "let_semicolon": (
        'let ends with ";" and then the result, as in let r = d20; r + 5, but I find {found}.',
        "let endet mit „;“ und dem Ergebnis wie in let r = W20; r + 5, es folgt aber {found}.",
    ),
    "then": (
        '"then" must follow the condition, but I find {found}.',
        "Auf die Bedingung muss „then“ folgen, es folgt aber {found}.",
    ),
    "else": (
        'Every "if" needs an "else", but I find {found}.',
        "Jedes „if“ braucht ein „else“, es folgt aber {found}.",
    ),
    "chained_comparison": (
        "Comparisons cannot be chained. Join two with and: let r = d20; 5 < r and r < 15.",
        "Vergleiche lassen sich nicht verketten. Verbinde zwei mit and: let r = W20; 5 < r and r < 15.",
    ),
    "label": (
        'A label is some text between two quotation marks on one line, as in "hit".',
        'Ein Etikett ist ein Text zwischen zwei Anführungszeichen in einer Zeile, etwa "Treffer".',
    ),
    "leftover": ('I cannot read "{text}" here.', "„{text}“ kann ich hier nicht lesen."),
    "words": (
        'I cannot read "{text}" here. A comment starts with #.',
        "„{text}“ kann ich hier nicht lesen. Ein Kommentar beginnt mit #.",
    ),
    "several_times": (
        "To roll several times, {how_times}, or write repeat for a pool of the totals.",
        "Um mehrmals zu würfeln, {how_times}, oder schreib repeat für einen Pool der Ergebnisse.",
    ),
    "comment_space": ("A comment needs a space before its #.", "Ein Kommentar braucht ein Leerzeichen vor dem #."),
    "unopened": ('This "{text}" closes no bracket.', "Zu dieser Klammer „{text}“ fehlt die öffnende."),
    "tag": (
        "A tag stands once behind its dice and is closed on the same line, as in 8d6[fire].",
        "Ein Vermerk steht einmal hinter seinen Würfeln und endet in derselben Zeile, etwa 8W6[Feuer].",
    ),
    "modifier_space": (
        "A modifier stands directly behind its dice, with no space.",
        "Ein Zusatz steht direkt hinter seinen Würfeln, ohne Leerzeichen.",
    ),
    "operator_missing": (
        'An operator such as + is missing before "{text}".',
        "Vor „{text}“ fehlt ein Rechenzeichen wie +.",
    ),
    "x_alone": (
        "Here x multiplies and needs a factor. Dice explode with !.",
        "Hier multipliziert x und braucht einen Faktor. Würfel explodieren mit !.",
    ),
    "given_without_chain": (
        "given needs a chain of let before it, whose names it rolls again: let r = 2d6; r given r >= 7. A chain "
        "has one given; join conditions with and. In brackets, an argument or a then branch, the chain has to "
        "start there too.",
        "Vor given muss eine Kette von let stehen, deren Namen neu gewürfelt werden: let r = 2d6; r given r >= 7. "
        "Eine Kette hat nur ein given; verbinde Bedingungen mit and. In Klammern, einem Argument oder einem then-"
        "Zweig muss auch die Kette dort beginnen.",
    ),
    "given_reads_nothing": (
        "This condition reads none of the names of its chain ({names}), so rolling them again cannot change it. "
        "Use one of them, or put the inner chain in brackets if the condition belongs to an outer one.",
        "Diese Bedingung liest keinen der Namen ihrer Kette ({names}), neues Würfeln ändert also nichts an ihr. "
        "Verwende einen davon, oder klammere die innere Kette ein, wenn die Bedingung zu einer äußeren gehört.",
    ),
    "given_without_names": (
        "This chain has only rules, and each call rolls afresh. Give the roll a name first, as in let r = hit(); r"
        " given r > 3.",
        "Diese Kette hat nur Regeln, und jeder Aufruf würfelt neu. Gib dem Wurf erst einen Namen, etwa let r = "
        "hit(); r given r > 3.",
    ),
    "rule_twice": (
        "There are two rules called {name} here. Give one of them another name.",
        "Hier heißen zwei Regeln {name}. Gib einer davon einen anderen Namen.",
    ),
    "argument_name": (
        "The arguments of a rule are names, as in let hit(bonus) = d8 + bonus, but I find {found}.",
        "Die Argumente einer Regel sind Namen, wie in let treffer(bonus) = d8 + bonus, es folgt aber {found}.",
    ),
    "argument_twice": (
        "The argument {name} is there twice. Each name may stand only once.",
        "Das Argument {name} kommt zweimal vor. Jeder Name darf nur einmal dastehen.",
    ),
    "weight": (
        "A weight is a number such as 3, 0.25 or 1/6, or an expression in brackets, but I find {found}.",
        "Ein Gewicht ist eine Zahl wie 3, 0.25 oder 1/6 oder ein Ausdruck in Klammern, es folgt aber {found}.",
    ),
    "subsets": (
        "subsets takes one pool, and stands only after the in of a choice: best(k in subsets(p): k).",
        "subsets nimmt einen Pool und steht nur nach dem in einer Wahl: best(k in subsets(p): k).",
    ),
    "field_name": (
        "Each field of a record has a name and a colon, as in (attack: d20, damage: d8), but I find {found}.",
        "Jedes Feld eines Verbunds hat einen Namen mit Doppelpunkt, wie in (angriff: d20, schaden: d8), "
        "es folgt aber {found}.",
    ),
    "field_twice": (
        "This record has two fields called {name}. Give one of them another name.",
        "In diesem Verbund heißen zwei Felder {name}. Gib einem davon einen anderen Namen.",
    ),
    "too_many_fields": (
        "A record can have at most {limit} fields.",
        "Ein Verbund darf höchstens {limit} Felder haben.",
    ),
    "record_brackets": (
        "Named results stand in round brackets, as in (attack: d20, damage: d8).",
        "Benannte Ergebnisse stehen in runden Klammern, wie in (angriff: d20, schaden: d8).",
    ),
    "let_missing": (
        "A name or a rule is defined with let, as in let a = d6; a + a.",
        "Namen und Regeln werden mit let festgelegt, wie in let a = d6; a + a.",
    ),
    "list_compared": (
        "A list of values goes with == or !=, not with {symbol}. Compare with a single value.",
        "Eine Liste von Werten passt zu == oder !=, nicht zu {symbol}. Vergleiche mit einem einzelnen Wert.",
    ),
    "each": (
        "each starts with a name and in, as in each(x in 3d6: x + 1), but I find {found}.",
        "each beginnt mit einem Namen und in, wie in each(x in 3d6: x + 1), es folgt aber {found}.",
    ),
    "colon": (
        "A colon belongs here, as in {function}(n in 1..3: n + d6), but I find {found}.",
        "Hier gehört ein Doppelpunkt hin, wie in {function}(n in 1..3: n + d6), es folgt aber {found}.",
    ),
    "preset_argument": (
        "A preset takes its arguments as name = value (its names: {all}), but I find {found}.",
        "Eine Vorlage nimmt ihre Argumente als Name = Wert (ihre Namen: {all}), es folgt aber {found}.",
    ),
    "foreign_keyword": (
        "The notation writes {keyword} for “{text}”. Its keywords are let, if, then, else, and, or, not and given.",
        "Die Notation schreibt {keyword} statt „{text}“. Ihre Schlüsselwörter sind englisch: let, if, then, else, "
        "and, or, not und given.",
    ),
}
