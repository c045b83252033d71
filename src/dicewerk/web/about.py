"""What a client is told once: the version, algorithms, limits and defaults, and the presets."""

from dicewerk import limits
from dicewerk.defaults import DEFAULT_ALPHA, DEFAULT_DICE, DEFAULT_ROLLS
from dicewerk.language.catalog import LANGUAGES
from dicewerk.report import presets as presets_report
from dicewerk.report.values import Json
from dicewerk.syntax.presets import all_presets
from dicewerk.version import __version__
from dicewerk.web import limits as server_limits


def presets_json(lang: str) -> Json:
    return presets_report.as_json(list(all_presets().values()), lang)


def about_json(source: str) -> Json:
    return {
        "version": __version__,
        "languages": LANGUAGES,
        "algorithms": {
            "roll": "the system's cryptographic generator, or sfc32 seeded by SHA-256; rejection sampling",
            "series": "sfc32 in 32768 lanes, seeded by SHAKE-128; rejection sampling",
            "odds": "integer weights; polynomials for sums and keeps, a walk through the faces for pools",
            "test": "Pearson's chi-square with classes of five expected rolls; Monte Carlo for few rolls; "
            "the exact binomial test for real dice with two outcomes",
        },
        "limits": {
            "text_length": limits.TEXT_LENGTH,
            "nesting": limits.NESTING,
            "dice": limits.DICE_PER_ROLL,
            "sides": limits.SIDES,
            "outcomes": limits.OUTCOMES,
            "sweep_points": limits.SWEEP_POINTS,
            "odds_seconds": limits.SECONDS,
            "times": server_limits.TIMES,
            "rolls": server_limits.SERIES_ROLLS,
            "series_seconds": server_limits.SERIES_SECONDS,
            "request_bytes": server_limits.REQUEST_BYTES,
            "check_request_bytes": server_limits.CHECK_REQUEST_BYTES,
            "upload_bytes": server_limits.UPLOAD_BYTES,
            "answer_bytes": server_limits.ANSWER_BYTES,
            "waiting_requests": server_limits.WAITING_REQUESTS,
        },
        "defaults": {
            "source": source,
            "rolls": DEFAULT_ROLLS,
            "dice": DEFAULT_DICE,
            "alpha": DEFAULT_ALPHA,
        },
    }
