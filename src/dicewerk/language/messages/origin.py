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
}
