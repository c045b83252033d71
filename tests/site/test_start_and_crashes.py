"""What is downloaded before the first roll, where the licences are, and how a worker's crash is explained."""

from playwright.sync_api import expect
from support.site import STORED

SLOW_ROLLS = """const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
    setTimeout(() => post.call(this, message), message.action === "answer" ? 1200 : 0);
};"""
ERROR_OF_A_ROLL = """async () => {
    const { ask } = await import(document.querySelector("script[src$='/main.js']").src.replace("main.js", "server.js"));
    return ask("ui/roll", { expression: "d6" }).catch((error) => error.message);
}"""


def test_a_slow_first_roll_has_the_network_to_itself(visit, web_space):
    asked = []
    web_space.before_answer = asked.append
    page = visit(before=SLOW_ROLLS)
    page.locator(".roll-button").click()
    page.wait_for_selector("li.die")
    assert not [path for path in asked if path.startswith(("sw.js", "files/flint", "files/numpy"))]
    page.evaluate(STORED)


def test_the_foot_of_the_page_leads_to_the_licences(visit):
    page = visit(service_workers="block")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Licences").click()
    expect(opened.value.locator("body")).to_contain_text("Pyodide")


def test_a_crash_is_blamed_on_memory_only_if_memory_was_refused(visit):
    page = visit(service_workers="block")
    for cause, words in ("", "a fault in dicewerk"), ("new WebAssembly.Memory({initial: 1}).grow(1e5)", "memory"):
        page.evaluate(ERROR_OF_A_ROLL)  # by now the worker for rolls has started
        page.workers[0].evaluate(f"""() => {{
            const post = postMessage;
            self.postMessage = (message) => {{
                if (!message.result?.status) return post(message);
                try {{ {cause} }} catch {{}}
                throw new WebAssembly.RuntimeError("unreachable");
            }};
        }}""")
        assert words in page.evaluate(ERROR_OF_A_ROLL)
        page.reload()
