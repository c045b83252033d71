"""Where a result's randomness came from."""

MESSAGES = {
    "system": (
        "Source: the system's cryptographic generator.",
        "Quelle: der kryptografische Generator des Systems.",
    ),
    "system_seed": (
        "Source: a fresh seed from the system ({generator}). Seed: {seed}",
        "Quelle: ein frischer Startwert vom System ({generator}). Startwert: {seed}",
    ),
    "random_org": (
        "Source: {generator}, seeded by RANDOM.ORG.",
        "Quelle: {generator}, mit Startwert von RANDOM.ORG.",
    ),
    "random_org_seed": (
        "Source: a fresh seed from RANDOM.ORG ({generator}). Seed: {seed}",
        "Quelle: ein frischer Startwert von RANDOM.ORG ({generator}). Startwert: {seed}",
    ),
    "seed": (
        'Source: the seed "{seed}" ({generator}).',
        "Quelle: der Startwert „{seed}“ ({generator}).",
    ),
    "slow": (
        "RANDOM.ORG did not answer within {seconds} s.",
        "RANDOM.ORG hat nicht binnen {seconds} s geantwortet.",
    ),
    "down": ("RANDOM.ORG could not be reached.", "RANDOM.ORG war nicht erreichbar."),
    "quota": ("The daily quota of RANDOM.ORG is used up.", "Das Tageskontingent von RANDOM.ORG ist aufgebraucht."),
    "refused": ("RANDOM.ORG answered with an error.", "RANDOM.ORG hat mit einem Fehler geantwortet."),
    "unexpected": (
        "RANDOM.ORG gave an unexpected answer (status {status}).",
        "RANDOM.ORG hat unerwartet geantwortet (Status {status}).",
    ),
}
