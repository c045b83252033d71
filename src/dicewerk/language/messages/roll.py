"""Single rolls."""

MESSAGES = {
    "total": ("Total", "Ergebnis"),
    "numbered": ("Total {number}", "Ergebnis {number}"),
    "sum": ("sum", "Summe"),
    "sum_of_rolls": ("sum of the rolls", "Summe der Würfe"),
    "modifier": ("modifier", "Modifikator"),
    "highest": ("highest", "höchster"),
    "lowest": ("lowest", "niedrigster"),
    "possible": ("Possible", "Möglich"),
    "expected": ("Expected total", "Erwartungswert"),
    "die_mean": ("Expected of one {die}", "Erwartungswert eines {die}"),
    "dropped": ("dropped", "gestrichen"),
    "rerolled": ("rerolled", "neu geworfen"),
    "exploded": ("exploded", "explodiert"),
    "shown": ("showed {faces}", "zeigte {faces}"),
    "success": ("success", "Erfolg"),
    "failure": ("failure", "Fehlschlag"),
    "natural": ("natural {face}!", "natürliche {face}!"),
    "yes": ("if {condition}: yes", "wenn {condition}: ja"),
    "no": ("if {condition}: no", "wenn {condition}: nein"),
    "more_dice": (
        "… and {count} more dice.{how_all}",
        "… und {count} weitere Würfel.{how_all}",
    ),
    "card": ("card", "Karte"),
    "cards": ("drawn", "gezogen"),
    "no_dice": ("none", "keine"),
    "turn": ("Roll {number} = {value}", "Wurf {number} = {value}"),
    "try_yes": ("Try {number}: yes", "Versuch {number}: ja"),
    "try_no": ("Try {number}: no", "Versuch {number}: nein"),
    "round": ("Round {number}: {call}", "Runde {number}: {call}"),
    "end": ("End: {call}", "Ende: {call}"),
    "choice": ("Choice: {option}", "Wahl: {option}"),
    "tries": (
        "It took {count} {count:try|tries} to get {condition}.",
        "Es brauchte {count} {count:Versuch|Versuche}, bis {condition} galt.",
    ),
    "more_round": ("… {count} more rounds …", "… {count} weitere Runden …"),
    "more_turn": ("… {count} more rolls …", "… {count} weitere Würfe …"),
    "more_choice": ("… {count} more choices …", "… {count} weitere Entscheidungen …"),
    "rule_goes_on": (
        "The rule {name} has not ended after {limit} dice and calls, which is the limit of one roll. "
        "Check that it can always reach an end, or start it with smaller numbers.",
        "Die Regel {name} ist nach {limit} Würfeln und Aufrufen nicht zu Ende, und mehr darf ein Wurf nicht haben. "
        "Prüf, ob sie immer ein Ende erreichen kann, oder beginn mit kleineren Zahlen.",
    ),
    "never_held": (
        "This condition was not true in any of {count} tries. Check that it can be true, or make it more likely.",
        "Diese Bedingung war in keinem von {count} Versuchen wahr. "
        "Prüf, ob sie wahr sein kann, oder mach sie wahrscheinlicher.",
    ),
    "too_many_parts": (
        "This pool has more than {limit} different parts to choose from. Choose among fewer dice.",
        "Dieser Pool hat mehr als {limit} verschiedene Teile zur Wahl. Wähl unter weniger Würfeln.",
    ),
    "no_chooser": (
        "This choice cannot be made without the best way to play.",
        "Diese Wahl lässt sich ohne die beste Spielweise nicht treffen.",
    ),
}
