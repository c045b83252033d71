"""The site as an app: installing, offline use and updates.

Starting Python is dear, so the service worker's hard cases use a small site: the real page's modules, with no Python.
"""

import json
import re
import shutil
import threading
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.chromium import chromium_options
from support.site import WebSpace

import dicewerk
from sitebuild import app

STATIC = Path(dicewerk.__file__).parent / "web" / "static"
WORKBOOK = Path(__file__).parents[1] / "cases" / "sheets" / "merged-header.xlsx"
VERSIONS = "async () => (await caches.keys()).map((name) => name.split(' ').at(-1))"
READ = "async (path) => (await fetch(path)).text()"
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing;
    while (!["activated", "redundant"].includes(worker.state))
        await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    return worker.state;
}"""


def expect_status(page, words):
    expect(page.locator("footer.app")).to_contain_text(words, timeout=90_000)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def version_of(page):
    return page.locator("meta[name=dicewerk-app]").get_attribute("content")


def expect_caches(page, versions):
    for _ in range(100):
        if (found := page.evaluate(VERSIONS)) == versions:
            return
        page.wait_for_timeout(100)
    assert found == versions


def next_build(site, folder):
    """A copy of the built site in which the page has changed, and the runtime has not."""
    shutil.copytree(site, folder)
    (old_description,) = folder.glob("files/site-*.json")
    old_page = json.loads(old_description.read_text())["page"].rstrip("/")
    (folder / old_page).rename(folder / "files/page-next")
    description = old_description.read_text().replace(old_page, "files/page-next")
    old_description.unlink()
    (folder / "files/site-next.json").write_text(description)
    index = re.sub(r'(?s)<meta name="dicewerk-app".*(?=</head>)', "", (folder / "index.html").read_text())
    index = index.replace(old_page, "files/page-next").replace(old_description.name, "site-next.json")
    (folder / "index.html").write_text(index)
    app.add(folder, json.loads(description))
    return folder


@pytest.fixture
def profile(driver, chromium, tmp_path):
    """A whole browser with a profile on disk: a private window installs nothing, and has a small HTTP cache."""
    options = chromium_options()
    options["executable_path"] = shutil.which("chromium") or options["executable_path"]
    context = driver.chromium.launch_persistent_context(
        tmp_path / "profile", locale="en-GB", reduced_motion="reduce", **options
    )
    context.set_default_timeout(90_000)
    expect.set_options(timeout=90_000)
    yield context
    context.close()


def test_one_visit_makes_an_app_that_takes_an_update_and_needs_no_server(profile, site_folder, tmp_path):
    with closing(WebSpace(site_folder)) as space:
        space.headers = {"Cache-Control": "max-age=600"}  # as on GitHub Pages; it makes index.html stale below
        page = profile.new_page()
        page.goto(space.address + "#roll?e=3d6")
        press(page, "Roll")
        press(page, "Save as a favourite")
        page.get_by_label("Name", exact=True).fill("Axe")
        press(page, "Save")
        expect(page.locator(".history li")).to_have_count(1)
        expect_status(page, "Ready for offline use")
        large = Counter(request.path for request in space.requests if request.size > 500_000)
        assert set(large.values()) == {1}, large

        tools = profile.new_cdp_session(page)
        assert tools.send("Page.getAppManifest")["errors"] == []
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        assert tools.send("Page.getAppId")["appId"] == space.address

        old = version_of(page)
        space.folder = next_build(site_folder, tmp_path / "next")
        space.requests.clear()
        assert page.evaluate(UPDATE) == "activated"
        expect(page.locator(".toast")).to_contain_text("A new version is ready")
        fetched = {request.path for request in space.requests}
        assert {path for path in fetched if not path.startswith("files/page-next/")} == {
            "sw.js",
            "files/site-next.json",
        }
    tools.send("Network.clearBrowserCache")

    page.get_by_role("link", name="Check", exact=True).click()  # the old version, with neither server nor HTTP cache
    page.get_by_label("File", exact=True).check()
    page.set_input_files("input[type=file]", WORKBOOK)
    page.wait_for_selector(".sheet table")

    press(page, "Reload")
    expect_status(page, "Ready for offline use")
    assert version_of(page) != old
    expect_caches(page, [version_of(page)])
    page.goto(space.address + "#roll?e=3d6")
    press(page, "Roll")
    expect(page.locator(".history li")).to_have_count(2)
    expect(page.locator(".favourites .chips")).to_contain_text("Axe")
    page.goto(space.address + "#odds?e=2d6&target=7")
    expect(page.locator("#view-odds .headline")).to_contain_text("1/6")
    page.wait_for_selector("#view-odds .chart svg")


def small_site(folder, name):
    page = folder / "files" / f"page-{name}"
    shutil.copytree(STATIC / "words", page / "words")
    for file in ("app.js", "app.css", "dom.js", "language.js", "storage.js", "icon.svg"):
        shutil.copy(STATIC / file, page)
    (page / "server.js").write_text("export const started = globalThis.firstRoll;")
    (page / "late.txt").write_text(f"late {name}")
    (folder / "files/runtime.txt").write_text("runtime")
    (folder / "index.html").write_text(f'<!doctype html><head><title>{name}</title></head><p id="announcer"></p>')
    app.add(folder, {"page": f"files/page-{name}"})
    return folder


@pytest.fixture
def small_space(tmp_path):
    with closing(WebSpace(small_site(tmp_path / "a", "a"))) as space:
        yield space


@pytest.fixture
def tab(browser, small_space):
    """Opens a tab of the small site. All share one profile, and in the end no script has failed."""
    context, failures = browser.new_context(locale="en-GB"), []

    def open_tab(path="", status="Ready for offline use", before=""):
        page = context.new_page()
        page.on("pageerror", lambda error: failures.append(error))
        page.add_init_script(before)
        page.goto(small_space.address + path)
        expect_status(page, status)
        return page

    yield open_tab
    context.close()
    assert failures == []


def test_saving_waits_for_the_first_roll_and_goes_on_after_a_break(tab, small_space):
    released = threading.Event()
    small_space.before_answer = lambda path: path == "files/runtime.txt" and released.wait(60)
    small_space.breaks_off = lambda path: path == "files/runtime.txt"
    page = tab(status="", before="window.firstRoll = new Promise((resolve) => (window.allowRolls = resolve))")
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert "sw.js" not in [request.path for request in small_space.requests]
    page.evaluate("allowRolls()")
    expect_status(page, "Saving dicewerk")
    released.set()
    expect_status(page, "Not ready for offline use")

    small_space.breaks_off = lambda path: False
    small_space.requests.clear()
    press(page, "Go on saving")
    expect_status(page, "Ready for offline use")
    assert {request.path for request in small_space.requests} == {"sw.js", "files/runtime.txt"}

    page.evaluate("caches.keys().then(([name]) => caches.delete(name))")  # as a careless site on the same host does
    tab()
    small_space.is_offline = True
    assert tab("index.html?from=chat#odds").evaluate(READ, "files/page-a/late.txt") == "late a"


@pytest.mark.both_browsers
def test_a_broken_update_is_not_used_and_an_old_tab_keeps_its_files(tab, small_space, tmp_path):
    old_tab = tab()
    small_space.headers = {"Cache-Control": "max-age=600"}
    small_space.folder = small_site(tmp_path / "b", "b")
    late = small_space.folder / "files/page-b/late.txt"
    late.unlink()
    assert old_tab.evaluate(UPDATE) == "redundant"
    late.write_text("late")  # half uploaded, and from here on in the HTTP cache
    old_tab.evaluate(READ, "files/page-b/late.txt")
    assert old_tab.evaluate(UPDATE) == "redundant"
    assert old_tab.reload() and old_tab.title() == "a"
    expect_status(old_tab, "Ready for offline use")

    late.write_text("late b")
    expect_offer_of_update(old_tab)
    assert [request.path for request in small_space.requests].count("files/page-b/dom.js") == 1
    small_space.is_offline = True
    new_tab = tab()
    assert new_tab.title() == "b"
    assert new_tab.evaluate(READ, "files/page-b/late.txt") == "late b"
    assert old_tab.evaluate(READ, "files/page-a/late.txt") == "late a"
    assert new_tab.evaluate(VERSIONS) == [version_of(old_tab), version_of(new_tab)]
    press(old_tab, "Later")
    expect(old_tab.locator(".toast")).to_have_count(0)
    old_tab.close()
    expect_caches(tab(), [version_of(new_tab)])


def expect_offer_of_update(page):
    """The page looks for an update when the network is back. A try that began earlier may still fail."""
    for _ in range(100):
        page.evaluate("dispatchEvent(new Event('online'))")
        page.wait_for_timeout(300)
        if page.locator(".toast").count():
            break
    expect_status(page, "A new version is ready")


def test_a_site_in_another_folder_is_left_alone(tab, small_space, tmp_path):
    small_site(small_space.folder / "beta", "beta")
    outer, inner = tab(), tab("beta/index.html")
    assert inner.title() == "beta"
    inner_version = version_of(inner)
    inner.close()
    small_space.folder = small_site(tmp_path / "b", "b")
    assert outer.evaluate(UPDATE) == "activated"
    small_space.is_offline = True
    press(outer, "Reload")
    expect(outer).to_have_title("b")
    expect_caches(outer, [inner_version, version_of(outer)])
    assert tab("beta/index.html").evaluate(READ, "files/page-beta/late.txt") == "late beta"


def test_without_service_workers_the_page_says_that_it_needs_a_network(tab):
    tab(status="Here dicewerk needs a network", before="delete Navigator.prototype.serviceWorker")


def test_the_browsers_offer_to_install_becomes_a_button(tab):
    page = tab()
    page.evaluate("""dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
        prompt: () => (window.prompted = true) }))""")
    press(page, "Install as an app")
    assert page.evaluate("window.prompted")
    expect(page.locator("footer button")).to_have_count(0)


def test_the_servers_page_is_no_app(browser, address):
    with closing(browser.new_page()) as page:
        page.goto(address)
        page.wait_for_selector("main form")
        assert page.locator("link[rel=manifest], footer.app").count() == 0
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
