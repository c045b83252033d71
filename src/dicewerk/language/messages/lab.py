"""The lab."""

MESSAGES = {
    "labels": (
        "The lab averages faces, so its die cannot give labels.",
        "Das Labor mittelt Augenzahlen, sein Würfel darf also keine Etiketten ergeben.",
    ),
    "no_moments": (
        "The lab needs the die's mean and standard deviation, which could not be proved. Try a simpler die.",
        "Das Labor braucht Erwartungswert und Standardabweichung des Würfels, und die ließen sich nicht beweisen. Nimm "
        "einen einfacheren Würfel.",
    ),
    "one_face": (
        "The lab needs a die with at least two different faces.",
        "Das Labor braucht einen Würfel mit mindestens zwei verschiedenen Seiten.",
    ),
    "too_many_totals": (
        "{dice} of these dice have more than the lab's limit of {limit} totals. Use fewer dice or a smaller die.",
        "{dice} solche Würfel haben mehr als die {limit} Ergebnisse, die das Labor erlaubt. Nimm weniger.",
    ),
    "scale": (
        "The lab needs faces of at most {limit} that are not too close together. Scale the die.",
        "Das Labor braucht Augenzahlen bis {limit}, die nicht zu dicht beieinander liegen. Skaliere den Würfel.",
    ),
    "die_and_sides": ("Give either the sides or a die, not both.", "Gib entweder die Seiten oder einen Würfel an."),
    "series": (
        "Give 1 to {limit} numbers of dice, as in 1,2,5,10.",
        "Gib 1 bis {limit} Würfelzahlen an, etwa 1,2,5,10.",
    ),
    "central": ("Central limit theorem", "Zentraler Grenzwertsatz"),
    "central_text": (
        "The average face of n dice, rolled {rolls} {rolls:time|times}. One die has the mean {mean} and the "
        "standard deviation σ = {sd}. With more dice, the average forms a bell that narrows as σ/√n.",
        "Die mittlere Augenzahl von n Würfeln, {rolls}-mal geworfen. Ein Würfel hat den Erwartungswert {mean} und die "
        "Standardabweichung σ = {sd}. Mit mehr Würfeln entsteht eine Glocke, die wie σ/√n schmaler wird.",
    ),
    "panel": ("{dice} {dice:die|dice}", "{dice} Würfel"),
    "spreads": ("Spread {observed}\nσ/√n = {theory}", "Streuung {observed}\nσ/√n = {theory}"),
    "running_share": ("Share: {question}", "Anteil: {question}"),
    "beside_exact": ("{observed} (exact: {exact})", "{observed} (exakt: {exact})"),
    "one_die_mean": ("Running mean of one die", "Laufendes Mittel eines Würfels"),
    "dice": ("Dice", "Würfel"),
    "mean": ("Mean", "Mittel"),
    "sd": ("Spread", "Streuung"),
    "theory": ("σ/√n", "σ/√n"),
    "shape": ("Shape from {low} to {high}", "Form von {low} bis {high}"),
    "large": ("Law of large numbers", "Gesetz der großen Zahlen"),
    "large_text": (
        "The running mean of one die settles on its expected value of {mean}.",
        "Das laufende Mittel eines Würfels pendelt sich bei seinem Erwartungswert {mean} ein.",
    ),
    "rolls": ("Rolls", "Würfe"),
    "running": ("Running mean", "Laufendes Mittel"),
    "band": ("Two standard errors", "Zwei Standardfehler"),
    "band_caption": (
        "The band of two standard errors holds about 95 % of fair runs at each single point. Most fair runs leave it "
        "somewhere.",
        "Das Band von zwei Standardfehlern enthält an jeder einzelnen Stelle etwa 95 % der fairen Serien. Die meisten "
        "fairen Serien verlassen es irgendwo.",
    ),
}
