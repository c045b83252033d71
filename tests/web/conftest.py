import os
import shutil
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import Error, expect, sync_playwright
from support.firefox import launch_firefox
from support.random_org import StandIn
from support.server import running_server

NO_CHROMIUM = (
    "These tests need Chromium: install it (apt install chromium), or run .venv/bin/playwright install chromium"
)
NO_FIREFOX = "These tests need Firefox (apt install firefox-esr), and the Playwright that pyproject.toml names"
# The first is the same engine without a window to draw, and loads a page with less work.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# For each window, Chromium would load its own toolbar as web pages, and start a spare process that no test uses.
UNUSED_FEATURES = (
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxPopup,"
    "WebUIReloadButton"
)
# The flag replaces Playwright's own, so those of its features are repeated that ask other hosts or hold back a page.
RESTLESS_FEATURES = (
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-gpu",
    f"--disable-features={UNUSED_FEATURES},{RESTLESS_FEATURES}",
]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def servers_random_org():
    with closing(StandIn()) as stand_in:
        yield stand_in


@pytest.fixture(scope="session")
def address(servers_random_org):
    with running_server(random_org=servers_random_org.address) as (_, address):
        yield address


@pytest.fixture
def http(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        yield client


def pytest_generate_tests(metafunc):
    """A test marked `both_browsers` runs in Firefox too. With ALL_IN_FIREFOX=1, every test of the page runs there."""
    if "browser" not in metafunc.fixturenames:
        return
    if os.environ.get("ALL_IN_FIREFOX"):
        metafunc.parametrize("browser", ["firefox"], indirect=True)
    elif metafunc.definition.get_closest_marker("both_browsers"):
        metafunc.parametrize("browser", ["chromium", "firefox"], indirect=True)


def running(launch, advice):
    try:
        launched = launch()
    except Error as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{advice} ({error.message.splitlines()[0]})")
    yield launched
    launched.close()


@pytest.fixture(scope="session")
def driver():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(driver):
    found = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    yield from running(lambda: driver.chromium.launch(executable_path=found, args=CHROMIUM_FLAGS), NO_CHROMIUM)


@pytest.fixture(scope="session")
def firefox(driver):
    yield from running(lambda: launch_firefox(driver), NO_FIREFOX)


@pytest.fixture
def browser(request):
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture
def visit(browser, address):
    """Open the page. In the end, no script has failed, no policy was broken, and nothing went to another host."""
    contexts, complaints = [], []

    def open_page(fragment="", *, before=None, **options):
        contexts.append(browser.new_context(**{"locale": "en-GB", "reduced_motion": "reduce", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: "Content Security" in message.text and complaints.append(message.text))
        page.on("request", lambda request: request.url.startswith((address, "blob:")) or complaints.append(request.url))
        if before:
            page.add_init_script(f"if (location.host) {{ {before} }}")  # Firefox would run it in about:blank too
        page.goto(address + fragment)
        page.wait_for_selector("main form")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []
