"""The routes under /ui, which only the page uses. They are no promise."""

import asyncio

from fastapi import APIRouter, Request, Response

from dicewerk.errors import DiceError
from dicewerk.web import requests
from dicewerk.web.chart_library import script as script_for_charts
from dicewerk.web.routes import ROUTES, Route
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


def _add(path: str, route: Route) -> None:
    async def endpoint(options: requests.Options, request: Request) -> Response:
        return await service_of(request).answer(request, route, options)

    endpoint.__annotations__["options"] = getattr(requests, route.request)  # FastAPI reads the body by this
    router.post(path)(endpoint)


for _name, _route in ROUTES.items():
    if _name.startswith("ui/"):
        _add(_name.removeprefix("ui"), _route)
