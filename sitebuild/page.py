"""The page's side of the site: the server's static files, and what the server would answer or send as headers."""

import re
from html import escape
from pathlib import Path

from dicewerk.web import chart_library, in_browser
from sitebuild.tools import BuildError, Files, read_folder

_ADDRESS = re.compile(r"(https?://[a-z0-9.-]+(:\d{1,5})?)(/[\w./~-]*)?", re.ASCII | re.IGNORECASE)
_CHARSET = '<meta charset="utf-8">'


def files(static: Path) -> Files:
    page = read_folder(static)
    del page["index.html"]
    return page | {"vega.js": chart_library.script(), "known.json": in_browser.known().encode()}


def policy(random_org: str) -> str:
    """Return the content security policy, which lets the page reach its own host and RANDOM.ORG."""
    address = _ADDRESS.fullmatch(random_org)
    if not address:
        raise BuildError(f"--random-org needs an address such as http://127.0.0.1:8001, not {random_org!r}.")
    return (
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'; "
        f"img-src 'self'; manifest-src 'self'; connect-src 'self' {address[1]}; base-uri 'none'; form-action 'none'"
    )


def index(html: str, page_folder: str, description_path: str, security_policy: str) -> bytes:
    """Turn the server's index.html into the site's."""
    if _CHARSET not in html:
        raise BuildError(f"index.html needs {_CHARSET}, after which the site's own tags go.")
    tags = [
        _CHARSET,
        f'<meta http-equiv="Content-Security-Policy" content="{security_policy}">',
        '<meta name="referrer" content="same-origin">',
        '<link rel="license" href="licenses/README.txt">',
        f'<meta name="dicewerk-site" content="{escape(description_path)}">',
    ]
    return html.replace(_CHARSET, "\n  ".join(tags), 1).replace('="static/', f'="{page_folder}').encode()
