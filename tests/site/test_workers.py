"""Python in the browser's workers: its start, jobs that go wrong, broken downloads, and RANDOM.ORG."""

import json
import threading

import pytest
from playwright.sync_api import expect
from support.random_org import NUMBERS

import dicewerk

PHONE = {"viewport": {"width": 375, "height": 667}, "service_workers": "block"}
ENDLESS_LAB = {"die": "d6", "dice": "1000", "rolls": 100_000_000, "seed": "x"}
ASK = """async ([route, options]) => {
    const { ask } = await import(document.querySelector("script[src$='/main.js']").src.replace("main.js", "server.js"));
    return ask(route, options).catch((error) => ({ error: { ...error, message: error.message } }));
}"""


def ask(page, route, **options):
    return page.evaluate(ASK, [route, options])


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def roll(page):
    entries = page.locator(".history code")
    before = entries.count()
    press(page, "Roll")
    expect(entries).to_have_count(before + 1)


def test_an_early_roll_waits_and_rolls_once_without_the_large_packages(visit, web_space, servers_random_org):
    python, packages = threading.Event(), threading.Event()
    held = {".wasm": python, "files/flint": packages, "files/numpy": packages}
    web_space.before_answer = lambda path: [event.wait(100) for part, event in held.items() if part in path]
    asked = len(servers_random_org.requests)
    page = visit(**PHONE)
    expect(page.locator("#loading")).to_contain_text("Loading Python")
    assert page.get_by_label("Preset", exact=True).locator("option").count() > 10
    place = page.locator(".roll-button").bounding_box()
    for _ in range(3):
        page.locator(".roll-button").click()
    python.set()
    expect(page.locator("li.die")).to_have_count(2)
    expect(page.locator("#loading")).to_contain_text("Loading exact odds")
    expect(page.locator(".history code")).to_have_count(1)
    roll(page)
    packages.set()
    expect(page.locator("#loading")).to_be_hidden()
    assert page.locator(".roll-button").bounding_box() == place
    assert len(servers_random_org.requests) == asked

    page.get_by_label("Use RANDOM.ORG").check()
    try:
        check_random_org(page, servers_random_org)
    finally:
        servers_random_org.answer = 200, NUMBERS
        servers_random_org.may_answer.set()


def check_random_org(page, service):
    asked = len(service.requests)
    roll(page)
    expect(page.locator(".badge")).to_have_text("RANDOM.ORG")
    service.may_answer.clear()
    for _ in range(2):  # the second roll waits for the same request
        roll(page)
        expect(page.locator(".fallback-reason")).to_contain_text("2 s")
    service.may_answer.set()
    roll(page)  # with the answer that came late
    expect(page.locator(".badge")).to_have_text("RANDOM.ORG")
    assert len(service.requests) == asked + 2
    service.answer = 500, b""
    for _ in range(2):  # the second roll keeps the pause
        roll(page)
        expect(page.locator(".badge.fallback")).to_have_text("System randomness")
    assert len(service.requests) == asked + 3
    assert json.loads(page.evaluate("localStorage['dicewerk.randomOrg']"))["data"]["pause"]


def test_jobs_that_are_stopped_or_go_wrong_cost_only_their_worker(visit):
    page = visit("#lab?e=d6&dice=1000&rolls=100000000&seed=x", **PHONE)
    page.wait_for_selector("progress[value]:not(#loading *)")
    quick, heavy = page.workers
    rolled = ask(page, "ui/roll", expression="5d20", seed="a")["en"]["rolls"][0]["total"]
    assert rolled == dicewerk.roll("5d20", seed="a").total
    with heavy.expect_event("close"), page.expect_worker() as replaced:
        press(page, "Stop")
    assert page.workers == [quick, replaced.value]

    # The browser refuses more memory, and then the worker reports a large heap.
    assert ask(page, "api/odds", expression="2d6")["results"][0]["outcome_count"] == 11
    replaced.value.evaluate("""() => {
        WebAssembly.Memory.prototype.grow = () => { throw new RangeError("No memory"); };
        const post = postMessage;
        self.postMessage = (message) => post({ ...message, heapBytes: 2 ** 30 });
    }""")
    with page.expect_worker():
        error = ask(page, "api/odds", expression="2000d100")["error"]
    assert (error["code"], "Speicher" in error["messages"]["de"]) == ("limit", True)

    page.clock.install()
    page.evaluate(f"""new Promise((resolve) => {{
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message) {{
            post.call(this, message);
            if (message.route === "ui/lab") resolve();
        }};
        window.running = ({ASK})({json.dumps(["ui/lab", ENDLESS_LAB])});
    }})""")
    page.clock.fast_forward(61_000)
    error = page.evaluate("running")["error"]
    assert (error["code"], "60 s" in error["message"], "Verlang" in error["messages"]["de"]) == ("limit", True, True)
    assert ask(page, "ui/roll", expression="5d20", seed="a")["en"]["rolls"][0]["total"] == rolled
    assert page.workers[0] is quick


def test_a_download_that_fails_gets_a_message_and_another_try(visit, web_space):
    web_space.breaks_off = lambda path: ".wasm" in path
    page = visit(**PHONE)
    notice = page.locator("#loading")
    expect(notice).to_contain_text("could not be loaded")
    press(page, "Deutsch")
    expect(notice).to_contain_text("ließ sich nicht laden")
    press(page, "English")

    web_space.breaks_off = lambda path: False
    for answer, words in ({"body": "cut short"}, "could not be loaded"), ({"status": 404}, "is missing"):
        page.route("**/*.wasm*", lambda route, _, answer=answer: route.fulfill(**answer), times=1)
        with page.expect_response("**/*.wasm*"):
            press(page, "Try again")
        expect(notice).to_contain_text(words)

    stalled = threading.Event()
    web_space.before_answer = lambda path: ".wasm" in path and stalled.wait(100)
    page.clock.install()
    with page.expect_navigation():
        press(page, "Try again")
    expect(notice).to_contain_text("Loading Python")
    for _ in range(50):  # other files may still be arriving
        page.clock.fast_forward(31_000)
        if "could not be loaded" in notice.inner_text():
            break
    stalled.set()

    web_space.breaks_off = lambda path: path.startswith("files/flint")
    press(page, "Try again")
    roll(page)
    page.get_by_role("link", name="Odds").click()
    expect(page.locator(".results")).to_contain_text("could not be loaded")
    web_space.breaks_off = lambda path: False
    press(page, "Try again")
    expect(page.locator(".results .chart svg")).to_be_visible()


@pytest.mark.parametrize("missing", ["WebAssembly", "Worker"])
def test_a_browser_that_cannot_run_python_is_told_so(visit, missing):
    page = visit(before=f"delete window.{missing}", locale="de-DE", **PHONE)
    expect(page.locator("#loading")).to_contain_text("Dieser Browser kann dicewerk nicht ausführen")


def test_a_page_whose_modules_do_not_run_says_why(browser, web_space, site_folder):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site_folder / "index.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("from a file")
        web_space.breaks_off = lambda path: path.endswith("/editor.js")
        page.goto(web_space.address)
        expect(page.get_by_role("alert")).to_contain_text("nicht vollständig geladen")
        page.add_init_script("delete Array.prototype.findLast")
        page.get_by_role("button").click()
        expect(page.get_by_role("alert")).to_contain_text("too old")
