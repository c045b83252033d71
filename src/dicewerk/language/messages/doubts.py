"""Text that can be read in several ways, or that has a known cure."""

MESSAGES = {
    "thousands": (
        "In {text}, the dot may mark thousands or decimals.",
        "In {text} kann der Punkt Tausender oder Nachkommastellen abtrennen.",
    ),
    "decimal_comma": (
        "Numbers such as {text} are written without a comma. Decimals take a point.",
        "Zahlen wie {text} stehen hier ohne Komma. Nachkommastellen trennt ein Punkt ab.",
    ),
    "descending": ("A range of faces must ascend.", "Ein Bereich von Seiten muss aufsteigen."),
    "reroll": (
        "Some tools reroll once with r, others until the die no longer matches. Choose ro (once) or rr (repeatedly).",
        "Mit r werfen manche Programme einmal neu, andere so lange wie nötig. Wähle ro (einmal) oder rr (wiederholt).",
    ),
    "keep_before_comparison": (
        '"{text}" keeps or drops a number of dice and takes no condition. Give it its number. To keep dice by '
        "their value, use only; to count them, cs.",
        "„{text}“ behält oder streicht eine Anzahl von Würfeln und kennt keine Bedingung. Nenne die Anzahl. "
        "Nach ihrem Wert behält only Würfel, und cs zählt sie.",
    ),
    "modifier_number": (
        '"{text}" needs its number directly behind it. A name or a calculation goes in brackets.',
        "„{text}“ braucht seine Zahl direkt dahinter. Ein Name oder eine Rechnung gehört in Klammern.",
    ),
    "not_equal": (
        'Directly behind dice, != may mean "is not" or "explode on".',
        "Direkt hinter Würfeln kann != „ist nicht“ oder „explodiert bei“ bedeuten.",
    ),
    "loose_condition": (
        "This may compare the total, or say when the dice explode.",
        "Das kann das Ergebnis vergleichen oder angeben, wann die Würfel explodieren.",
    ),
    "bare_drop": (
        "Read as a drop, this would leave no die. It may mean a rolled number of dice, or a sum.",
        "Als Streichen gelesen, bliebe kein Würfel übrig. Gemeint sein kann eine gewürfelte Anzahl oder eine Summe.",
    ),
    "critical_mark": (
        "On a single d20, Roll20 only marks criticals with cs, while here it would count 0 or 1.",
        "Bei einem einzelnen W20 markiert cs in Roll20 nur kritische Treffer, hier würde es 0 oder 1 zählen.",
    ),
    "no_such_face": (
        'No face of this die matches "{text}".',
        "Keine Seite dieses Würfels passt zu „{text}“.",
    ),
    "unmatched": (
        'No face of this die matches "{text}". < and > are strict, and a space before them compares the total.',
        "Keine Seite dieses Würfels passt zu „{text}“. < und > gelten streng, und ein Leerzeichen davor vergleicht "
        "das Ergebnis.",
    ),
    "successes": (
        "Some tools compare the sum here, others count the dice that match. Add spaces for the sum, or cs to count.",
        "Manche Programme vergleichen hier die Summe, andere zählen passende Würfel. Setz Leerzeichen für die Summe "
        "oder cs zum Zählen.",
    ),
    "times_or_explode": (
        'Directly behind dice, x may mean "times" or "explode on".',
        "Direkt hinter Würfeln kann x „mal“ oder „explodiert bei“ bedeuten.",
    ),
    "capped_explosion": (
        'In Foundry, "{text}" explodes a limited number of dice{how_foundry}. To compare a product, write * for x.',
        "In Foundry lässt „{text}“ eine begrenzte Zahl von Würfeln explodieren{how_foundry}. Um ein Produkt zu "
        "vergleichen, schreib * statt x.",
    ),
    "times_or_repeat": (
        "This may multiply one roll, or add up several. For separate rolls, {how_times}.",
        "Das kann einen Wurf vervielfachen oder mehrere addieren. Für getrennte Würfe {how_times}.",
    ),
    "dice_as_amount": (
        "The second argument of {function} is how many dice to take. To choose between two rolls, use {other}.",
        "Das zweite Argument von {function} ist die Anzahl der Würfel. Zwischen zwei Würfen wählt {other}.",
    ),
    "group_of_one": (
        "A group needs two or more totals. To keep or drop dice, write that directly behind them, as in 4d6kh3.",
        "Eine Gruppe braucht mindestens zwei Ergebnisse. Behalten und Streichen steht direkt hinter den Würfeln wie "
        "in 4W6kh3.",
    ),
    "group_without_keep": (
        "A group needs a keep or drop, as in {{d8, d6}}kh1. For the sum, use + or pool. If the comma marks decimals, "
        "write a point.",
        "Eine Gruppe braucht ein Behalten oder Streichen wie in {{W8, W6}}kh1. Für die Summe nimm + oder pool. "
        "Als Dezimalzeichen dient der Punkt.",
    ),
    "arguments": (
        "{function} has the wrong number of arguments. It is used like this: {example}.",
        "{function} hat die falsche Zahl von Argumenten. So wird es verwendet: {example}.",
    ),
    "one_total": (
        "{function} chooses among two or more totals. For one die of a pool, use {other}.",
        "{function} wählt unter mindestens zwei Ergebnissen. Für einen Würfel aus einem Pool nimm {other}.",
    ),
    "pool_wanted": (
        "{function} needs a pool of dice, but gets a number. Operators and cs give numbers; pool(…) joins dice.",
        "{function} braucht einen Würfelpool, bekommt aber eine Zahl. Rechenzeichen und cs ergeben Zahlen; pool(…) "
        "fasst Würfel zusammen.",
    ),
    "nearest": (" Did you mean {name}?", " Meinst du {name}?"),
    "functions": (" The functions are: {all}.", " Es gibt: {all}."),
    "function": ('There is no function "{name}".{hint}', "Es gibt keine Funktion „{name}“.{hint}"),
    "name": (
        '"{name}" has no value.{hint} Give it one as a parameter{how_set} or with let {name} = 3; before it.',
        "„{name}“ hat keinen Wert.{hint} Gib ihn als Parameter an{how_set} oder davor mit let {name} = 3;",
    ),
    "preset": (
        'There is no preset "{name}".{hint}{how_presets}',
        "Es gibt keine Vorlage „{name}“.{hint}{how_presets}",
    ),
    "preset_parameter": (
        '{preset} has no parameter "{name}".{hint} Its parameters: {all}',
        "{preset} hat keinen Parameter „{name}“.{hint} Die Parameter: {all}",
    ),
    "rule_arguments": (
        "The number of arguments is wrong: {head} takes {wanted}, and this call has {got}.",
        "Die Zahl der Argumente stimmt nicht: {head} nimmt {wanted}, dieser Aufruf hat {got}.",
    ),
    "rule_out_of_sight": (
        "The rule {name} is not known here. Define it earlier, or next to the rule that calls it, with no other "
        "let between them.",
        "Die Regel {name} ist hier nicht bekannt. Lege sie früher fest oder direkt neben der Regel, die sie "
        "aufruft, ohne ein anderes let dazwischen.",
    ),
    "rule_as_value": (
        "{name} is a rule, not a value. Call it with brackets: {head}.",
        "{name} ist eine Regel, kein Wert. Ruf sie mit Klammern auf: {head}.",
    ),
    "weight_comma": (
        "{text} may be one weight with a decimal comma, or a weight and the next face. Write a point, or a space "
        "after the comma.",
        "{text} kann ein Gewicht mit Dezimalkomma sein oder ein Gewicht und die nächste Seite. Schreib einen Punkt"
        " oder ein Leerzeichen nach dem Komma.",
    ),
    "list_after_in": (
        "After in comes a range or a pool. For a list of values, write deck(1, 3, 5).",
        "Nach in steht ein Bereich oder ein Pool. Für eine Liste von Werten schreib deck(1, 3, 5).",
    ),
}
