"""Naming the source of randomness that was really used."""

from dicewerk.language.catalog import say
from dicewerk.randomness.sources import Origin
from dicewerk.report.layout import printable
from dicewerk.report.values import Json


def origin_fields(origin: Origin, lang: str) -> Json:
    return {
        "seed": origin.seed,
        "source": origin.source,
        "generator": origin.generator,
        "source_text": origin_line(origin, lang),
        "fallback_text": origin.fallback.text(lang) if origin.fallback else None,
    }


def origin_line(origin: Origin, lang: str) -> str:
    key = {"seed": "seed", "system": "system", "random.org": "random_org"}[origin.source]
    if origin.seed is not None and key != "seed":
        key += "_seed"
    line = say(f"origin.{key}", lang, seed=printable(origin.seed or ""), generator=origin.generator)
    return f"{origin.fallback.text(lang)} {line}" if origin.fallback else line
