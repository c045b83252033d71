import os
import shutil
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import Error, expect, sync_playwright
from support.random_org import StandIn
from support.server import running_server

NO_BROWSER = (
    "These tests need Chromium: install it (apt install chromium), or run .venv/bin/playwright install chromium"
)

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


@pytest.fixture(scope="session")
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(executable_path=found, args=["--disable-background-networking"])
        except Error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
        yield launched
        launched.close()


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
            page.add_init_script(before)
        page.goto(address + fragment)
        page.wait_for_selector("main form")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []
