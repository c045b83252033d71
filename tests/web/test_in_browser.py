"""The routes as a browser's worker answers them, in a Python that lacks what a browser lacks."""

import base64
import io
import json
import subprocess
import sys
import zipfile
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from dicewerk import host
from dicewerk.syntax.presets import all_presets
from dicewerk.web import in_browser, options, requests
from dicewerk.web.routes import ROUTES

NO_SERVER = ["fastapi", "pydantic", "psutil"]
LATE = ["flint", "numpy", "python_calamine"]
WORKER = """
import json, sys
missing, asked = json.load(sys.stdin)
sys.modules.update(dict.fromkeys(missing))
from dicewerk import host
from dicewerk.web import in_browser
host.has_processes = lambda: False
answers = [in_browser.answer(route, json.dumps(body)) for route, body in asked]
json.dump([(status, kind, body.decode()) for status, kind, body in answers], sys.stdout)
"""
BEST_PLAY = ["@kniffel-best", "@pig"]
# Each takes another way through the fractions and polynomials that stand in for FLINT's.
TEXTS = ["2d6+3", "4d6kh3", "10d6!", "3d6!kh2", "(d6)d6", "9d6ro1", "5d{1,1,2,4}kl3", "d6/d6", "8d6>=5", "d6r1"]


def in_worker(missing, asked):
    ran = subprocess.run(
        [sys.executable, "-c", WORKER], input=json.dumps([missing, asked]).encode(), capture_output=True
    )
    assert ran.stderr == b""
    return [tuple(each) for each in json.loads(ran.stdout)]


def fetched(request):
    try:
        return urlopen(request)
    except HTTPError as error:
        return error


def on_server(address, route, body):
    headers = {"Content-Type": "application/json", "Dicewerk-Audience": "page"}
    with fetched(Request(f"{address}{route}", json.dumps(body).encode(), headers)) as reply:
        kind, text = reply.headers.get_content_type(), reply.read().decode()
    if kind == "application/x-ndjson":
        return reply.status, "application/json", text.split("\n")[-2] + "\n"
    return reply.status, kind, text


def here(route, bits=None, **body):
    status, _, content = in_browser.answer(route, json.dumps(body), None, bits)
    return status, json.loads(content)


def test_rolls_and_outlines_are_the_servers_with_no_late_package(address):
    texts = [text for text in [*TEXTS, *(f"@{name}" for name in all_presets())] if text not in BEST_PLAY]
    asked = [("ui/roll", {"expression": text, "seed": "x", "lang": "de"}) for text in texts]
    asked += [("ui/outline", {"expressions": [text]}) for text in [*texts, *BEST_PLAY, "output 3d6"]]
    asked += [
        (
            "ui/roll",
            {"expression": "(n)d6", "set": {"n": 3}, "seed": 1, "held": [{"place": 0, "value": 6}], "reroll": 1},
        ),
        ("ui/roll", {"expression": "1d20+2d6kh1", "dialect": "roll20", "seed": 1, "times": 3}),
        ("ui/roll", {"expression": "d6", "times": 1_001}),
        ("ui/roll", {"expression": "d6*10^900", "seed": 1}),
        ("ui/roll", {}),
    ]
    for request, found in zip(asked, in_worker(NO_SERVER + LATE, asked), strict=True):
        assert found == on_server(address, *request), request


def test_heavy_jobs_are_the_servers(address):
    odds = {"expression": ["2d6", "d12"], "target": 7}
    asked = [(route, odds) for route in ("ui/odds", "ui/figures", "ui/odds.txt", "ui/odds.csv", "api/odds")]
    asked += [
        ("ui/points", {"expression": "(n)d6", "for": {"n": "1..3"}}),
        ("ui/roll", {"expression": "@pig", "seed": 1}),
        ("ui/check", {"die": "d6", "data": "1 2 3 4 5 6 6 " * 9}),
        ("ui/lab", {"sides": 6, "seed": 1, "rolls": 100}),
        ("ui/simulate", {"expression": "3d6", "seed": 1, "rolls": 100}),
        ("api/odds", {"expression": "d6+", "lang": "de"}),
    ]
    for request, found in zip(asked, in_worker(NO_SERVER, asked), strict=True):
        assert found == on_server(address, *request), request


def test_a_job_names_the_package_that_it_lacks_but_a_roll_does_without_its_mean():
    *lacking, roll = in_worker(
        LATE,
        [
            ("ui/roll", {"expression": "@pig"}),
            ("api/odds", {"expression": "d6"}),
            ("ui/roll", {"expression": "200d20ro1"}),
        ],
    )
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("xl/workbook.xml", "")
    check = {"die": "d6", "is_file": True, "data": base64.b64encode(workbook.getvalue()).decode()}
    lacking += in_worker(["numpy"], [("ui/simulate", {"expression": "d6"})])
    lacking += in_worker(["python_calamine"], [("ui/check", check)])
    assert [(status, json.loads(body)) for status, _, body in lacking] == [
        (424, {"needs": [name]}) for name in ("flint", "flint", "numpy", "calamine")
    ]
    shown = json.loads(roll[2])["en"]
    assert (shown["min"], shown["max"], shown["mean"]) == (200, 4_000, None)


@pytest.mark.parametrize("name", sorted({route.request for route in ROUTES.values()}))
def test_options_have_the_fields_and_defaults_of_the_servers_models(name):
    model = getattr(requests, name)
    required = [field for field, about in model.model_fields.items() if about.is_required()]
    assert sorted(field[:-1] for field in options.FIELDS[name] if field.endswith("!")) == sorted(required)
    body = {field: ["d6"] if field == "expressions" else "d6" for field in required}
    assert vars(options.read_options(name, body)) == dict(model(**body))


@pytest.mark.parametrize(
    "bad",
    [{"width": 9}, {"width": None}, {"view": "x"}, {"offset": -1}, {"lines": "a"}, {"dialect": "x"}, {"colour": 1},
     {"parameters": 3}, {"for": 3}, {"game": 3}, {"advantage": "x"}, {"max_seconds": "x"}, {"target": [[]]}],
)  # fmt: skip
def test_a_bad_option_is_refused_with_no_word_of_a_server(bad):
    status, answer = here("ui/odds", expression="d6", **bad)
    assert status == 400
    assert not any(word in json.dumps(answer).lower() for word in ("server", "openapi"))


def test_a_series_reports_its_progress():
    shares = []
    assert in_browser.answer("ui/simulate", '{"expression": "d6"}', shares.append)[0] == 200
    assert shares
    assert all(0 <= share <= 1 for share in shares)


def test_what_is_known_beforehand_is_what_the_server_tells(address):
    known = json.loads(in_browser.known())
    assert known["about"] == json.load(urlopen(f"{address}api/about"))
    assert known["presets"]["de"] == json.load(urlopen(f"{address}api/presets?lang=de"))["presets"]
    assert known["routes"]["ui/odds"]["timeout"]["can_simulate"]


def test_odds_are_refused_once_a_full_heap_grows(monkeypatch):
    from dicewerk import DiceError
    from dicewerk.exact.budget import Budget

    budget, clock, heap = Budget(), iter(range(10**9, 2 * 10**9)), [1_500_000_000]
    monkeypatch.setattr(host, "wall_seconds", lambda: next(clock))
    monkeypatch.setattr(host, "memory_use", lambda: host.MemoryUse(heap[0], 0, 0, 0, is_heap=True))
    for _ in range(3):
        budget.check()  # an earlier job has left the heap large
    heap[0] += 65_536
    with pytest.raises(DiceError, match="limit of 2 GB of memory"):
        budget.check()


def step(pause=None, replies=(), late=False):
    return json.loads(in_browser.random_org(json.dumps({"pause": pause, "replies": replies, "late": late})))


def relayed(stand_in, pause=None):
    """Do what the page does, and return the last step with the roll that its bits give."""
    replies = []
    while "get" in (found := step(pause, replies)):
        with fetched(stand_in.address + found["get"]) as reply:
            replies.append(
                {"status": reply.status, "text": reply.read().decode(), "retry_after": reply.headers["Retry-After"]}
            )
    return found, rolled_with(found)


def rolled_with(found):
    return here("ui/roll", found["bits"], expression="9d100", source="random.org")[1]["en"]


def test_bits_from_random_org_give_the_roll_that_the_library_gets(random_org):
    import dicewerk

    assert here("ui/roll", expression="d6", source="random.org") == (424, {"needs": ["random.org"]})
    assert here("ui/roll", expression="d6", source="random.org", seed=1)[0] == 200
    found, roll = relayed(random_org)
    assert (found["pause"], found["is_failure"], roll["source"]) == (None, False, "random.org")
    assert [die["value"] for die in roll["rolls"][0]["dice"]] == [
        die.value for die in dicewerk.roll("9d100", source="random.org").dice
    ]


def test_a_used_quota_pauses_and_is_then_asked_for_first(random_org, monkeypatch):
    random_org.answer, random_org.quota = (503, b"Error: no"), b"-120\n"
    found, roll = relayed(random_org)
    assert roll["source"] == "system"
    assert "daily quota" in json.dumps(roll)
    assert "about 10 minutes" in json.dumps(relayed(random_org, found["pause"])[1])
    assert len(random_org.requests) == 2
    later = host.calendar_seconds() + 700
    monkeypatch.setattr(host, "calendar_seconds", lambda: later)
    relayed(random_org, found["pause"])
    assert ["/quota/" in path for path, _ in random_org.requests] == [False, True, True]


def test_a_slow_or_unreachable_service_falls_back_and_a_damaged_pause_is_none():
    assert "within 2 s" in json.dumps(rolled_with(step(late=True)))
    assert "could not be reached" in json.dumps(rolled_with(step(replies=[None])))
    assert "not be asked again" in json.dumps(rolled_with(step(step(late=True)["pause"])))
    assert "get" in step("{broken")
