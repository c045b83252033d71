"""The routes for a browser's worker, which has Pyodide and no server. Only texts, numbers and bytes go in and out.

The worker's script keeps the time: it ends a worker whose job takes longer than its route allows.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, cast

from dicewerk.errors import DiceError, refusal
from dicewerk.language.audience import speaking_to
from dicewerk.language.catalog import LANGUAGES, Message
from dicewerk.report.json_file import json_bytes
from dicewerk.web import limits as server_limits
from dicewerk.web.options import read_options
from dicewerk.web.routes import JSON, ROUTES, Route, run_in

if TYPE_CHECKING:
    from dicewerk.report.values import Json
    from dicewerk.web import requests

Answer = tuple[int, str, bytes]  # the status, the media type and the body

# By module, the name of each package that the site loads late.
_PACKAGES = {"flint": "flint", "numpy": "numpy", "python_calamine": "calamine"}
_FIRST_MODULES = {
    "quick": ("dicewerk.web.quick_jobs", "dicewerk.exact.odds", "dicewerk.games.book"),
    "heavy": ("flint", "dicewerk.web.jobs", "dicewerk.sampling.series"),
}


class _NeedsBits(Exception):
    """RANDOM.ORG has to be asked first."""


def answer(route: str, body: str, report: Callable[[float], object] | None = None, bits: str | None = None) -> Answer:
    """Answer as the server does, but tell `report` of the progress, and take what `random_org` found as `bits`.

    The status 424 says what the job `needs` before it is asked again: a package, or "random.org".
    """
    _notice_new_packages()
    lang = "en"
    with speaking_to("page"):
        try:
            given = _read_body(body)
            lang = str(given["lang"]) if given.get("lang") in LANGUAGES else lang
            if route not in ROUTES:
                return _error(404, refusal("invalid", "browser.no_route"), lang)
            if len(body.encode(errors="replace")) > (limit := server_limits.request_bytes(route)):
                return _error(413, refusal("limit", "browser.too_large", megabytes=limit // 10**6), lang)
            return 200, ROUTES[route].media_type, run_in(lang, _run, ROUTES[route], given, report, bits)
        except DiceError as error:
            return _error(400, error, lang)
        except _NeedsBits:
            return 424, JSON, json_bytes({"needs": ["random.org"]})
        except Exception as error:
            if isinstance(error, ModuleNotFoundError) and error.name in _PACKAGES:
                return 424, JSON, json_bytes({"needs": [_PACKAGES[error.name]]})
            sys.excepthook(type(error), error, error.__traceback__)
            return _error(500, refusal("limit", "browser.failed"), lang)


def random_org(state: str) -> str:
    """Take one step in asking RANDOM.ORG. `state` holds the `pause`, the `replies` so far, and whether it is `late`."""
    from dicewerk.randomness.exchange import Reply
    from dicewerk.randomness.relayed import next_step

    given = json.loads(state)
    replies = [each and Reply(each["status"], each["text"], each.get("retry_after")) for each in given["replies"]]
    return json.dumps(next_step(given.get("pause"), replies, is_late=bool(given.get("late"))))


def known() -> str:
    """Return what the page needs to know before Python has started, and to say when it has to end a worker."""
    from dicewerk.web.about import about_json, presets_json

    with speaking_to("page"):
        routes = {
            name: {
                "kind": route.kind,
                "seconds": route.seconds,
                "timeout": refusal("limit", "browser.timeout", seconds=route.seconds).to_dict()["error"],
            }
            for name, route in ROUTES.items()
        }
        out_of_memory = refusal("limit", "meaning.out_of_memory").to_dict()["error"]
        failed = refusal("limit", "browser.failed").to_dict()["error"]
    presets = {lang: presets_json(lang)["presets"] for lang in LANGUAGES}
    document = {"about": about_json("system"), "presets": presets, "routes": routes}
    return json.dumps(document | {"out_of_memory": out_of_memory, "failed": failed}, ensure_ascii=False)


def warm_up(kind: str) -> None:
    """Import what the first job of a kind of worker would wait for, as far as its packages are there."""
    _notice_new_packages()
    with suppress(ModuleNotFoundError):
        for module in _FIRST_MODULES[kind]:
            import_module(module)


def _notice_new_packages() -> None:
    """A package may have come since the last job. `invalidate_caches` would also read every archive's index again."""
    for path in sys.path:
        if not path.endswith(".zip"):
            sys.path_importer_cache.pop(path, None)


def _read_body(body: str) -> Json:
    with suppress(ValueError, RecursionError):
        if isinstance(given := json.loads(body), dict):
            return given
    raise refusal("invalid", "server.not_json")


def _run(route: Route, given: Json, report: Callable[[float], object] | None, bits: str | None) -> Json | bytes:
    def fetch() -> bytes | Message:
        if not bits:
            raise _NeedsBits
        from dicewerk.randomness.relayed import read_bits

        return read_bits(bits)

    if route.kind == "heavy":
        import_module("flint")  # before the engine settles for its slow stand-ins
    options = cast("requests.Seeded", read_options(route.request, given))
    drawn = (route.draw(options, options.source or "system", fetch),) if hasattr(options, "seed") else ()
    return route.run(options, drawn, report)


def _error(status: int, error: DiceError, lang: str) -> Answer:
    error.lang = lang
    return status, JSON, json_bytes(error.to_dict())
