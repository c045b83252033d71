"""The one table of routes, for the server and the browser: each route's job, its kind of worker and its time."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from dicewerk import host
from dicewerk.language.audience import Audience, speaking_to
from dicewerk.operations.guard import guarded
from dicewerk.randomness.sources import Fetch, Origin, Stream, open_stream, series_origin
from dicewerk.report.json_file import json_bytes
from dicewerk.web.limits import ODDS_SECONDS, ROLL_SECONDS, SERIES_SECONDS

if TYPE_CHECKING:
    from dicewerk.report.values import Json
    from dicewerk.web import requests

JSON = "application/json"
_SECONDS_BETWEEN_REPORTS = 0.15


class Route(NamedTuple):
    kind: Literal["quick", "heavy"]
    job: str  # a function of `quick_jobs` or `jobs`, by the kind
    request: str  # a class of `requests`
    seconds: float
    reports_progress: bool = False
    file: Literal["txt", "csv"] | None = None

    @property
    def media_type(self) -> str:
        return {"txt": "text/plain", "csv": "text/csv", None: JSON}[self.file]

    def draw(self, options: requests.Seeded, source: str, fetch: Fetch | None = None) -> Stream | Origin:
        """Return the randomness for a request that takes a seed: a stream for rolls, or the seed of a series."""
        if self.kind == "quick":
            return open_stream(options.seed, source, cast("requests.RollRequest", options).generator, fetch)
        return series_origin(options.seed, source, fetch)

    def run(
        self, options: requests.Options, drawn: tuple[object, ...], report: Callable[[float], object] | None
    ) -> Json | bytes:
        """Do the job. `drawn` holds what `draw` gave, if it takes that. `report` is told the share that is done."""
        jobs = import_module("dicewerk.web.quick_jobs" if self.kind == "quick" else "dicewerk.web.jobs")
        job: Callable[..., Json | bytes] = getattr(jobs, self.job)
        if self.reports_progress:
            return job(options, *drawn, _now_and_then(report))
        return job(options, self.file) if self.file else job(options, *drawn)


ROUTES = {
    "api/roll": Route("quick", "roll_dice", "RollRequest", ROLL_SECONDS),
    "api/odds": Route("heavy", "odds", "OddsRequest", ODDS_SECONDS),
    "api/simulate": Route("heavy", "simulate", "SimulateRequest", SERIES_SECONDS),
    "api/lab": Route("heavy", "lab", "LabRequest", SERIES_SECONDS),
    "api/check": Route("heavy", "check_rolls", "CheckRequest", SERIES_SECONDS),
    "ui/outline": Route("quick", "outline_view", "OutlineRequest", ROLL_SECONDS),
    "ui/roll": Route("quick", "roll_view", "RollView", ROLL_SECONDS),
    "ui/odds": Route("heavy", "odds_view", "OddsView", ODDS_SECONDS),
    "ui/figures": Route("heavy", "odds_figures", "OddsRequest", ODDS_SECONDS),
    "ui/points": Route("heavy", "sweep_points", "OddsRequest", ODDS_SECONDS),
    "ui/odds.txt": Route("heavy", "odds_file", "OddsRequest", ODDS_SECONDS, file="txt"),
    "ui/odds.csv": Route("heavy", "odds_file", "OddsRequest", ODDS_SECONDS, file="csv"),
    "ui/simulate": Route("heavy", "simulate_view", "SimulateView", SERIES_SECONDS, reports_progress=True),
    "ui/lab": Route("heavy", "lab_view", "LabView", SERIES_SECONDS, reports_progress=True),
    "ui/check": Route("heavy", "check_view", "CheckView", SERIES_SECONDS),
}


def run_for(audience: Audience, lang: str, job: Callable[..., Json | bytes], *arguments: object) -> bytes:
    """Run a job with its messages worded for `audience`."""
    with speaking_to(audience):
        return run_in(lang, job, *arguments)


def run_in(lang: str, job: Callable[..., Json | bytes], *arguments: object) -> bytes:
    """Run a job, with its errors in the language `lang`."""

    def answer() -> bytes:
        found = job(*arguments)
        return found if isinstance(found, bytes) else json_bytes(found)

    return guarded(lang, answer, (), {})


def _now_and_then(report: Callable[[float], object] | None) -> Callable[[int, int], None]:
    due = 0.0

    def progress(done: int, rolls: int) -> None:
        nonlocal due
        if report and host.wall_seconds() > due:
            due = host.wall_seconds() + _SECONDS_BETWEEN_REPORTS
            report(done / rolls)

    return progress
