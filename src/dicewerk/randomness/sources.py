"""Choosing where randomness comes from, and remembering what was really used."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from dicewerk.errors import refusal
from dicewerk.language.catalog import Message
from dicewerk.option_checks import one_of
from dicewerk.randomness.generators import Generator, Mulberry32, Sfc32, clean_seed, seed_digest

SOURCES = ("system", "random.org")
GENERATORS = ("sfc32", "mulberry32")


class Origin(NamedTuple):
    """Where a result's randomness really came from."""

    seed: str | None
    source: str  # "system", "random.org" or "seed"
    generator: str  # "system", "sfc32" or "mulberry32"
    fallback: Message | None = None  # why the source that was asked for was not used


SYSTEM = Origin(None, "system", "system")

Stream = tuple[Origin, Generator | None]  # None stands for the system's generator, which every call makes anew
Fetch = Callable[[], bytes | Message]  # gives 16 bytes from RANDOM.ORG, or why there are none


def default_source() -> str:
    return one_of("DICEWERK_SOURCE", os.environ.get("DICEWERK_SOURCE", "").strip().lower() or "system", SOURCES)


def series_origin(seed: object, source: object, fetch: Fetch | None = None) -> Origin:
    """Check the options, and return the seed of a series: the given one, or a fresh one from the source."""
    source = None if source is None else one_of("source", source, SOURCES)
    if (cleaned := clean_seed(seed)) is not None:
        return Origin(cleaned, "seed", "sfc32")
    bits, used, fallback = _fresh_bits(source or default_source(), fetch)
    return Origin("s" + bits.hex(), used, "sfc32", fallback)


def open_stream(seed: object, source: object, generator: object, fetch: Fetch | None = None) -> Stream:
    """Check the options, and return the generator for single rolls."""
    generator = one_of("generator", generator, GENERATORS)
    source = None if source is None else one_of("source", source, SOURCES)
    cleaned = clean_seed(seed)
    if generator == "mulberry32":
        if cleaned is None or not re.fullmatch(r"[+-]?[0-9]{1,100}", cleaned):
            raise refusal("invalid", "options.mulberry_seed")
        return Origin(cleaned, "seed", generator), Mulberry32(int(cleaned))
    if cleaned is not None:
        return Origin(cleaned, "seed", generator), Sfc32(seed_digest(cleaned)[:16])
    source = source or default_source()
    if source == "system":
        return SYSTEM, None
    bits, used, fallback = _fresh_bits(source, fetch)
    if fallback:
        return SYSTEM._replace(fallback=fallback), None
    return Origin(None, used, generator), Sfc32(bits)


def _fresh_bits(source: str, fetch: Fetch | None) -> tuple[bytes, str, Message | None]:
    if source == "system":
        return os.urandom(16), source, None
    if fetch is None:
        from dicewerk.randomness.random_org import fetch_bits

        fetch = fetch_bits
    answer = fetch()
    return (answer, source, None) if isinstance(answer, bytes) else (os.urandom(16), "system", answer)
