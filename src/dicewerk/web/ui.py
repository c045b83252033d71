"""The routes under /ui, which only the page uses. They are no promise."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Request, Response

from dicewerk.errors import DiceError
from dicewerk.web import jobs, requests
from dicewerk.web import limits as server_limits
from dicewerk.web.api import heavy, rolled
from dicewerk.web.chart_library import script as script_for_charts
from dicewerk.web.service import Service, busy_response, service_of
from dicewerk.web.worker_pool import Busy

router = APIRouter(prefix="/ui")


class ChartLibrary:
    """Vega for the browser. It may have to be bundled, so it is fetched once, as the server starts."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self.bundling = self._start()

    def _start(self) -> asyncio.Future[bytes]:
        return asyncio.ensure_future(self._service.heavy.run(120, "en", script_for_charts))

    async def script(self) -> bytes:
        if self.bundling.done() and self.bundling.exception():
            self.bundling = self._start()
        return await asyncio.shield(self.bundling)


@router.get("/vega.js")
async def chart_library(request: Request) -> Response:
    try:
        script = await request.app.state.chart_library.script()
    except (Busy, DiceError):
        return busy_response("en")
    return Response(script, media_type="text/javascript", headers={"Cache-Control": "max-age=86400"})


@router.post("/outline")
async def outline(options: requests.OutlineRequest, request: Request) -> Response:
    service = service_of(request)
    return await service.answer(
        request, options, service.quick.run(server_limits.ROLL_SECONDS, options.lang, jobs.outline_view, options)
    )


@router.post("/roll")
async def roll(options: requests.RollView, request: Request) -> Response:
    return await rolled(request, options, jobs.roll_view)


@router.post("/odds")
async def odds(options: requests.OddsView, request: Request) -> Response:
    return await heavy(request, options, server_limits.ODDS_SECONDS, jobs.odds_view)


@router.post("/figures")
async def odds_figures(options: requests.OddsRequest, request: Request) -> Response:
    return await heavy(request, options, server_limits.ODDS_SECONDS, jobs.odds_figures)


@router.post("/points")
async def sweep_points(options: requests.OddsRequest, request: Request) -> Response:
    return await heavy(request, options, server_limits.ODDS_SECONDS, jobs.sweep_points)


@router.post("/odds.{kind}")
async def odds_file(kind: Literal["txt", "csv"], options: requests.OddsRequest, request: Request) -> Response:
    media = "text/csv" if kind == "csv" else "text/plain"
    return await heavy(request, options, server_limits.ODDS_SECONDS, jobs.odds_file, kind, kind=media)


@router.post("/simulate")
async def simulate(options: requests.SimulateView, request: Request) -> Response:
    return service_of(request).answer_with_progress(options, jobs.simulate_view)


@router.post("/lab")
async def lab(options: requests.LabView, request: Request) -> Response:
    return service_of(request).answer_with_progress(options, jobs.lab_view)


@router.post("/check")
async def check(options: requests.CheckView, request: Request) -> Response:
    return await heavy(request, options, server_limits.SERIES_SECONDS, jobs.check_view)
