"""The fixtures that open the page in a browser, from the server or from the built site. This is a pytest plugin.

`--site` runs the tests of the built site in place of all others: those in tests/site, and those marked `also_on_site`.
"""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from support.chromium import chromium_options
from support.firefox import launch_firefox
from support.random_org import StandIn
from support.server import running_server
from support.site import STORED, WebSpace, build_site

NO_CHROMIUM = (
    "These tests need Chromium: install it (apt install chromium), or run .venv/bin/playwright install chromium"
)
NO_FIREFOX = "These tests need Firefox (apt install firefox-esr), and the Playwright that pyproject.toml names"
NO_NPM = "Building the site needs Node.js and npm (apt install npm)"
SITE_TESTS = Path(__file__).parents[1] / "site"


def pytest_addoption(parser):
    parser.addoption("--site", action="store_true", help="test the built site, and nothing else")


def pytest_configure(config):
    config.addinivalue_line(
        "markers",
        "also_on_site(*ways): with --site, the test runs against the built site, once for each way: "
        "online (the default), offline or firefox",
    )


def pytest_ignore_collect(collection_path, config):
    return True if collection_path == SITE_TESTS and not config.getoption("site") else None


def pytest_collection_modifyitems(config, items):
    if config.getoption("site"):
        items[:] = [
            item for item in items if SITE_TESTS in item.path.parents or item.get_closest_marker("also_on_site")
        ]


def pytest_generate_tests(metafunc):
    """A test marked `both_browsers` runs in Firefox too. With ALL_IN_FIREFOX=1, every test of the page runs there."""
    if "browser" not in metafunc.fixturenames:
        return
    on_site = metafunc.definition.get_closest_marker("also_on_site")
    if on_site and (metafunc.config.getoption("site") or SITE_TESTS in metafunc.definition.path.parents):
        ways = on_site.args or ["online"]
        pairs = [("firefox", "online") if way == "firefox" else ("chromium", way) for way in ways]
        metafunc.parametrize(("browser", "served"), pairs, indirect=True)
    elif os.environ.get("ALL_IN_FIREFOX"):
        metafunc.parametrize("browser", ["firefox"], indirect=True)
    elif metafunc.definition.get_closest_marker("both_browsers"):
        metafunc.parametrize("browser", ["chromium", "firefox"], indirect=True)


def do_without(advice):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)


def running(launch, advice):
    from playwright.sync_api import Error

    try:
        launched = launch()
    except Error as error:
        do_without(f"{advice} ({error.message.splitlines()[0]})")
    yield launched
    launched.close()


@pytest.fixture(scope="session")
def driver():
    from playwright.sync_api import expect, sync_playwright  # late, since most tests need no browser

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(driver):
    yield from running(lambda: driver.chromium.launch(**chromium_options()), NO_CHROMIUM)


@pytest.fixture(scope="session")
def firefox(driver):
    yield from running(lambda: launch_firefox(driver), NO_FIREFOX)


@pytest.fixture
def browser(request):
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture(scope="session")
def servers_random_org():
    """The stand-in that both the server and the built site ask."""
    with closing(StandIn()) as stand_in:
        yield stand_in


@pytest.fixture(scope="session")
def address(servers_random_org):
    with running_server(random_org=servers_random_org.address) as (_, address):
        yield address


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory, servers_random_org):
    """The built site. A test that changes it needs a copy."""
    if not (shutil.which("npm") and shutil.which("node")):
        do_without(NO_NPM)
    return build_site(tmp_path_factory.mktemp("built") / "site", servers_random_org.address)


@pytest.fixture
def web_space(site_folder):
    with closing(WebSpace(site_folder)) as space:
        yield space
    assert [request.path for request in space.requests if request.path.startswith("/")] == []  # outside the subfolder


@pytest.fixture
def served(request):
    """Where the page comes from: the `server`, or the built site, `online` or `offline` after one visit."""
    return getattr(request, "param", "online" if SITE_TESTS in request.path.parents else "server")


@pytest.fixture
def visit(request, browser, served, servers_random_org):
    """Open the page. In the end, no script has failed, no policy was broken, and nothing went to another host."""
    from playwright.sync_api import expect

    space = None if served == "server" else request.getfixturevalue("web_space")
    address = space.address if space else request.getfixturevalue("address")
    allowed = (address, "blob:", f"{servers_random_org.address}/") if space else (address, "blob:")
    patience = 90_000 if space else 20_000  # on the site, an answer may have to wait for Python to start
    expect.set_options(timeout=patience)
    contexts, complaints = [], []

    def new_page(context):
        page = context.new_page()
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: "Content Security" in message.text and complaints.append(message.text))
        return page

    def open_page(fragment="", *, before=None, **options):
        context = browser.new_context(**{"locale": "en-GB", "reduced_motion": "reduce", **options})
        contexts.append(context)
        context.set_default_timeout(max(patience, 30_000))
        context.on("request", lambda request: request.url.startswith(allowed) or complaints.append(request.url))
        if served == "offline":
            space.is_offline = False
            with closing(new_page(context)) as first:
                first.goto(address)
                first.evaluate(STORED)
            space.is_offline = True
        page = new_page(context)
        if before:
            page.add_init_script(f"if (location.host) {{ {before} }}")  # Firefox would run it in about:blank too
        page.goto(address + fragment)
        page.wait_for_selector("main form", timeout=30_000)  # it does not wait for Python
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []
