"""Running a route's job: in which pool of workers, for how long, and only while the client waits."""

import asyncio
from collections.abc import AsyncIterator, Callable

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from dicewerk import host, workers
from dicewerk.errors import DiceError, refusal
from dicewerk.randomness.generators import clean_seed
from dicewerk.report.json_file import json_bytes
from dicewerk.web import limits as server_limits
from dicewerk.web.requests import Options, Seeded
from dicewerk.web.routes import JSON, Route
from dicewerk.web.worker_pool import Busy, JobLost, WorkerPool

_CLIENT_LEFT = 499


def error_response(error: DiceError, lang: str, status: int = 400) -> Response:
    error.lang = lang
    return Response(json_bytes(error.to_dict()), status, {"Retry-After": "2"} if status == 503 else None, JSON)


def busy_response(lang: str) -> Response:
    return error_response(refusal("limit", "server.busy"), lang, 503)


class Service:
    """Rolls have workers of their own, so that they never wait behind heavy work."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.quick = WorkerPool(2, niceness=0, most_waiting=8 * server_limits.WAITING_REQUESTS)
        self.heavy = WorkerPool(min(8, max(3, host.cores())), niceness=15)

    def close(self) -> None:
        self.quick.close()
        self.heavy.close()

    async def answer(self, request: Request, route: Route, options: Options) -> Response:
        if route.reports_progress:
            return self._answer_with_progress(route, options)
        work = self._run(route, options)
        task, leaving = asyncio.ensure_future(work), asyncio.ensure_future(_until_client_leaves(request))
        try:
            await asyncio.wait((task, leaving), return_when=asyncio.FIRST_COMPLETED)
            if not task.done():
                return Response(status_code=_CLIENT_LEFT)
            return Response(task.result(), media_type=route.media_type)
        except DiceError as error:
            return error_response(error, options.lang, 500 if isinstance(error, JobLost) else 400)
        except Busy:
            return busy_response(options.lang)
        finally:
            task.cancel()
            leaving.cancel()

    async def _run(self, route: Route, options: Options, on_report: Callable[[float], None] | None = None) -> bytes:
        drawn = await self._drawn(route, options) if isinstance(options, Seeded) else ()
        pool = self.quick if route.kind == "quick" else self.heavy
        report = workers.report if on_report else None
        return await pool.run(route.seconds, options.lang, route.run, options, drawn, report, on_report=on_report)

    async def _drawn(self, route: Route, options: Seeded) -> tuple[object, ...]:
        """RANDOM.ORG is asked from this one process, so that there is one request at a time."""
        source = options.source or self.source
        if source != "system" and clean_seed(options.seed) is None:
            return (await asyncio.to_thread(route.draw, options, source),)
        return (route.draw(options, source),)

    def _answer_with_progress(self, route: Route, options: Options) -> Response:
        """One JSON document a line: any number of `progress`, and then the result or an error."""
        if self.heavy.is_full:
            return busy_response(options.lang)
        lines: asyncio.Queue[bytes | None] = asyncio.Queue()

        def on_report(share: float) -> None:
            lines.put_nowait(json_bytes({"progress": share}))

        async def work() -> None:
            try:
                lines.put_nowait(await self._run(route, options, on_report))
            except (DiceError, Busy) as error:
                found = (
                    error_response(error, options.lang) if isinstance(error, DiceError) else busy_response(options.lang)
                )
                lines.put_nowait(bytes(found.body))
            finally:
                lines.put_nowait(None)

        async def stream() -> AsyncIterator[bytes]:
            task = asyncio.ensure_future(work())
            try:
                while line := await lines.get():
                    yield line
            finally:
                task.cancel()

        return StreamingResponse(stream(), media_type="application/x-ndjson")


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _until_client_leaves(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
