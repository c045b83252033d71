"""A few worker processes with a bounded queue before them."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from typing import Any

from dicewerk.errors import DiceError, refusal
from dicewerk.language.audience import AUDIENCE
from dicewerk.language.catalog import Message
from dicewerk.web import limits as server_limits
from dicewerk.web.routes import run_for
from dicewerk.workers import Worker, WorkerLost

# A job whose client has left may go on for this long, since a new worker costs more. Typing leaves many short ones.
_GRACE_SECONDS = 0.3


class Busy(Exception):
    """The queue is full."""


class JobLost(DiceError):
    """A worker ended during its job. Why is not known, so the request is not blamed."""

    def __init__(self) -> None:
        super().__init__("limit", Message("server.worker_lost"))


def _warm_up(niceness: int) -> None:
    """Load what the first request would wait for, and let heavy work give way to rolls."""
    for module in "requests", "jobs":
        import_module(f"dicewerk.web.{module}")
    with suppress(AttributeError, OSError):
        os.nice(niceness)


class WorkerPool:
    """Runs each job in one of `size` processes, and replaces those that end."""

    def __init__(self, size: int, niceness: int, most_waiting: int = server_limits.WAITING_REQUESTS) -> None:
        self._niceness = niceness
        self._room = size + most_waiting
        self._threads = ThreadPoolExecutor(2 * size)
        self._workers: set[Worker] = set()
        # The worker that was last used goes next, as it may remember the odds that are asked for again.
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        self._closed = False
        for _ in range(size):
            self._add_worker()

    @property
    def is_full(self) -> bool:
        return self._room <= 0

    async def run(
        self,
        seconds: float,
        lang: str,
        job: Callable[..., Any],
        *arguments: Any,
        on_report: Callable[[Any], None] | None = None,
    ) -> bytes:
        """Cancelling this ends the job."""
        if self.is_full:
            raise Busy
        self._room -= 1
        try:
            try:
                async with asyncio.timeout(server_limits.WAITING_SECONDS):
                    while not (worker := await self._idle.get()).is_alive:
                        self._replace(worker)
            except TimeoutError:
                raise Busy from None
            worker.start(run_for, AUDIENCE.get(), lang, job, *arguments)
            return await self._result(worker, seconds, on_report)
        finally:
            self._room += 1

    def close(self) -> None:
        self._closed = True
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()

    async def _result(self, worker: Worker, seconds: float, on_report: Callable[[Any], None] | None) -> bytes:
        loop = asyncio.get_running_loop()

        def pass_on(content: Any) -> None:
            if on_report:
                loop.call_soon_threadsafe(on_report, content)

        answer = self._watch(worker, pass_on)
        try:
            async with asyncio.timeout(seconds):
                result: bytes = await asyncio.shield(answer)
        except TimeoutError:
            worker.close()
            raise refusal("limit", "server.timeout", seconds=seconds) from None
        except WorkerLost:
            raise JobLost from None
        except asyncio.CancelledError:
            loop.call_later(_GRACE_SECONDS, lambda: None if answer.done() else worker.close())
            raise
        return result

    def _add_worker(self) -> None:
        worker = Worker()
        self._workers.add(worker)
        worker.start(_warm_up, self._niceness)
        self._watch(worker, None)

    def _replace(self, worker: Worker) -> None:
        worker.close()
        self._workers.discard(worker)
        self._add_worker()

    def _watch(self, worker: Worker, on_report: Callable[[Any], None] | None) -> asyncio.Future[Any]:
        """Once its task is done, the worker is idle again. If it has ended, another takes its place."""

        def release(answer: asyncio.Future[Any]) -> None:
            is_lost = answer.cancelled() or isinstance(answer.exception(), WorkerLost)
            if self._closed:
                return
            if is_lost:
                self._replace(worker)
            else:
                self._idle.put_nowait(worker)

        answer = asyncio.get_running_loop().run_in_executor(self._threads, worker.result, on_report)
        answer.add_done_callback(release)
        return answer
