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
        "Faces are whole numbers and ranges between braces, as in d{{0,0,1,2..5}}, but I find {found}.",
        "Seiten sind ganze Zahlen und Bereiche in geschweiften Klammern wie W{{0,0,1,2..5}}, es folgt aber {found}.",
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
        '"{name}" cannot be a name, because it reads as dice or is a keyword.',
        "„{name}“ kann kein Name sein, denn so heißen Würfel oder ein Schlüsselwort.",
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
        "To roll several times, use --times, or repeat for a pool of the totals.",
        "Um mehrmals zu würfeln, nimm --times, oder repeat für einen Pool der Ergebnisse.",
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
}
