"""The routes and the server's processes."""

import asyncio
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import httpx
import psutil
import pytest
from support.server import running_server

import dicewerk
from dicewerk.web import answers, limits
from dicewerk.web.server import addresses
from dicewerk.web.worker_pool import Busy, WorkerPool

ENDLESS = {"expression": "10000d6", "rolls": 100_000_000}


def until(condition):
    """Wait for something that must happen. The time only keeps a failure from hanging."""
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def has_ended(worker):
    """Its parent can only tell once the last thread has gone too."""
    try:
        return worker.status() == psutil.STATUS_ZOMBIE and worker.num_threads() == 1
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("route", "options", "shape", "same"),
    [
        ("roll", {"expression": "4d6!kh3", "seed": 7, "times": 2}, answers.Rolls, lambda o: dicewerk.roll(**o)),
        (
            "odds",
            {"expression": "@pbta", "target": "miss"},
            answers.Odds,
            lambda o: dicewerk.compare(o.pop("expression"), **o),
        ),
        (
            "odds",
            {"expression": ["2d6", "d6!"], "target": 7},
            answers.Odds,
            lambda o: dicewerk.compare(*o.pop("expression"), **o),
        ),
        (
            "odds",
            {"expression": "(n)d6", "for": "n=1..3"},
            answers.Odds,
            lambda o: dicewerk.sweep("(n)d6", over={"n": [1, 2, 3]}, lang="de"),
        ),
        (
            "simulate",
            {"expression": "d7", "against": "d6", "seed": "x"},
            answers.Series,
            lambda o: dicewerk.simulate(**o),
        ),
        ("lab", {"sides": 4, "dice": [1, 3], "seed": "x"}, answers.Lab, lambda o: dicewerk.lab(**o)),
        ("check", {"die": "d4", "data": "A,B\n1,2\n3,4"}, answers.Check, lambda o: dicewerk.check(**o)),
        ("check", {"die": "d2", "data": {"1": 40, "2": 60}}, answers.Check, lambda o: dicewerk.check(**o)),
    ],
    ids=range(8),
)
def test_a_route_gives_the_json_of_the_library(http, route, options, shape, same):
    answer = http.post(f"/api/{route}", json=options | {"lang": "de"}).json()
    assert answer == same(options | {"lang": "de"}).to_dict()
    shape.model_validate(answer)


@pytest.mark.parametrize("route", ["/api/check", "/ui/check"])
def test_a_question_about_a_sheet_comes_with_its_readings(http, route):
    request = {"die": "d6", "data": "1,3\n2,4\n3,1\n4,2\n5,6\n6,6\nend", "skip_rows": "7"}
    error = answers.Error.model_validate(http.post(route, json=request).json()).error
    assert error.sheet.rows[0].cells == ["1", "3"]
    assert len(error.readings) > 1
    for reading in error.readings:
        answer = http.post(route, json=request | reading.options).json()
        shown, expected = answer.get("en", answer), dicewerk.check(**request, **reading.options).to_dict()
        assert (shown["sheet"], shown["summary_text"]) == (expected["sheet"], expected["summary_text"])
        assert shown["sheet"]["rows"][-1]["role"] == "skip"


def test_parts_of_a_table(http):
    def values(**options):
        return [
            each["value"]
            for each in http.post("/api/odds", json={"expression": "d1000", **options}).json()["results"][0]["outcomes"]
        ]

    assert values(offset=10, limit=3) == [11, 12, 13]
    assert values(offset="target", limit=50, target=777) == list(range(751, 801))
    assert (len(values()), values(offset=5000)) == (1000, [])
    error = http.post("/api/odds", json={"expression": "d1000000"}).json()["error"]
    assert error["code"] == "limit"
    assert "offset and limit" in error["message"]


@pytest.mark.parametrize(
    ("route", "request_options", "status", "code", "cause"),
    [
        ("roll", {"json": {"expression": "2d6+", "lang": "de"}}, 400, "syntax", "Ende des Textes"),
        ("roll", {"json": {"expression": "d6", "sead": 1}}, 400, "invalid", "sead"),
        ("roll", {"json": {}}, 400, "invalid", "expression"),
        ("roll", {"json": [1]}, 400, "invalid", "JSON object"),
        ("roll", {"content": b"{", "headers": {"Content-Type": "application/json"}}, 400, "invalid", "JSON object"),
        ("roll", {"json": {"expression": "d6", "times": limits.TIMES + 1}}, 400, "limit", "1,000"),
        ("roll", {"json": {"expression": "1" * limits.REQUEST_BYTES}}, 413, "limit", "1 MB"),
        ("odds", {"json": {"expression": "100000d1000kh50000", "max_seconds": 1e6}}, 400, "limit", "simulate"),
        ("odds", {"json": {"expression": "2d6", "plot": "chart.svg"}}, 400, "invalid", "plot"),
        ("simulate", {"json": {"expression": "d6", "rolls": limits.SERIES_ROLLS + 1}}, 400, "limit", "100,000,000"),
        ("check", {"json": {"die": "d6", "data": __file__}}, 400, "data", ""),
        ("nothing", {"json": {}}, 404, "invalid", "route"),
    ],
    ids=range(12),
)
def test_refusals(http, route, request_options, status, code, cause):
    answer = http.post(f"/api/{route}", **request_options)
    error = answers.Error.model_validate(answer.json()).error
    assert (answer.status_code, error.code) == (status, code)
    assert cause in error.message


def test_a_client_cannot_raise_its_budget(http):
    error = http.post("/api/odds", json={"expression": "d100000*d100000", "max_seconds": 1e6}).json()["error"]
    assert "limit of 10 s" in error["message"]


def test_descriptions(http):
    assert http.get("/api/about").json()["version"] == dicewerk.__version__
    assert "Risiko" in http.get("/api/presets?lang=de").text
    assert "script-src 'self';" in http.get("/").headers["content-security-policy"]


def test_a_port_in_use(address, cli):
    port = httpx.URL(address).port
    finished = cli("serve", "--port", port, "--no-browser")
    assert finished.status == 2
    assert f"Port {port} is already in use" in finished.err


def test_the_addresses_for_phones_come_from_the_interfaces(monkeypatch):
    def interface(address):
        return [type("Address", (), {"family": socket.AF_INET, "address": address})]

    found = {"lo": interface("127.0.0.1"), "wlan": interface("192.0.2.7"), "down": interface("192.0.2.9")}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: type("Stats", (), {"isup": name != "down"}) for name in found}
    )
    listener = type("Listener", (), {"family": socket.AF_INET, "getsockname": lambda _: ("0.0.0.0", 8000)})()
    assert addresses(listener) == ["http://127.0.0.1:8000/", "http://192.0.2.7:8000/"]


def test_the_queue_is_bounded_and_a_job_is_ended_on_time():
    async def scenario():
        pool = WorkerPool(1, niceness=0, most_waiting=1)
        try:
            running = asyncio.ensure_future(pool.run(0.5, "en", time.sleep, 600))
            waiting = asyncio.ensure_future(pool.run(60, "en", bytes, 3))
            await asyncio.sleep(0)
            with pytest.raises(Busy):
                await pool.run(60, "en", bytes, 3)
            with pytest.raises(dicewerk.DiceError, match="server's limit"):
                await running
            assert await waiting == bytes(3)
        finally:
            pool.close()

    with ThreadPoolExecutor(1) as thread:  # Playwright may have an event loop in this one
        thread.submit(asyncio.run, scenario()).result()


def test_a_full_queue_answers_503_rolls_go_on_and_jobs_end_when_clients_leave():
    with running_server() as (process, address), httpx.Client(base_url=address, timeout=60, trust_env=False) as http:
        http.get("/ui/vega.js")
        server = psutil.Process(process.pid)
        workers = server.children()

        def all_heavy_workers_are(status):
            heavy = [worker for worker in workers if worker.nice() > server.nice()]
            return [worker.status() for worker in heavy] == [status] * (len(workers) - 2)

        # A worker that is still starting when the clients leave gets no job, and so has no reason to end.
        until(lambda: all_heavy_workers_are(psutil.STATUS_SLEEPING))
        request = http.build_request("POST", "/api/simulate", json=ENDLESS)
        headers = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
        head = f"POST /api/simulate HTTP/1.1\r\n{headers}\r\n"
        clients = [
            socket.create_connection(("127.0.0.1", request.url.port)) for _ in range(limits.WAITING_REQUESTS + 8)
        ]
        for client in clients:
            client.sendall(head.encode() + request.content)
        until(lambda: all_heavy_workers_are(psutil.STATUS_RUNNING))
        assert http.post("/api/roll", json={"expression": "d6"}).status_code == 200
        busy = http.post("/api/odds", json={"expression": "d6"})
        assert (busy.status_code, busy.json()["error"]["code"]) == (503, "limit")
        for client in reversed(clients):
            client.close()
        until(lambda: sum(worker.is_running() for worker in workers) == 2)  # those for rolls
        assert http.post("/api/odds", json={"expression": "d6"}).status_code == 200


def test_a_killed_worker_is_not_blamed_on_the_request_and_is_replaced():
    with (
        running_server() as (process, address),
        httpx.Client(base_url=address, timeout=60, trust_env=False) as http,
        ThreadPoolExecutor(1) as thread,
    ):
        http.post("/api/odds", json={"expression": "d6"})  # after this, a worker is ready
        waiting = thread.submit(http.post, "/api/simulate", json=ENDLESS)

        def kill_workers_until_one_had_the_job():
            wait([waiting], timeout=1)
            workers = psutil.Process(process.pid).children()
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
            until(lambda: all(map(has_ended, workers)))  # one that is still dying could be given the next request
            return wait([waiting], timeout=5).done

        until(kill_workers_until_one_had_the_job)
        assert waiting.result().status_code == 500
        assert "ended before it could answer" in waiting.result().json()["error"]["message"]
        assert [http.post(f"/api/{r}", json={"expression": "d6"}).status_code for r in ("odds", "roll")] == [200, 200]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_stopping_leaves_no_process(stop):
    with (
        running_server() as (process, address),
        httpx.stream("POST", f"{address}ui/simulate", json=ENDLESS, timeout=60, trust_env=False) as answer,
    ):
        lines = answer.iter_lines()
        assert "progress" in next(lines)
        workers = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(stop)
        process.wait()

        assert len(workers) >= 5
        until(lambda: all(map(has_ended, workers)))
