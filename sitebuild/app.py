"""Makes the built site an app that can be installed and used offline: icons, a manifest and a service worker."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

import vl_convert

_WORKER_SOURCE = Path(__file__).with_name("service-worker.js")
# The colours are those of page.css and icon.svg.
_PAPER, _DARK_PAPER, _GREEN = "#f5f2ea", "#141815", "#1d6b52"
# There is no "id": a relative one counts from the host's root, so all sites of a host would be one app.
# Without it, the app is known by its start address.
_MANIFEST = {
    "name": "dicewerk",
    "short_name": "dicewerk",
    "description": "Roll dice, get exact odds, and test real dice.",
    "lang": "en",
    "start_url": "./",
    "scope": "./",
    "display": "standalone",
    "theme_color": _PAPER,
    "background_color": _PAPER,
    "icons": [
        {"src": "icon-192.png", "sizes": "192x192", "type": "image/png"},
        {"src": "icon-512.png", "sizes": "512x512", "type": "image/png"},
        {"src": "icon-maskable.png", "sizes": "512x512", "type": "image/png", "purpose": "maskable"},
    ],
}
_TAGS = """\
  <meta name="dicewerk-app" content="{version}">
  <meta name="theme-color" content="{light}" media="(prefers-color-scheme: light)">
  <meta name="theme-color" content="{dark}" media="(prefers-color-scheme: dark)">
  <link rel="manifest" href="manifest.webmanifest">
  <link rel="apple-touch-icon" href="apple-touch-icon.png">
  <link rel="stylesheet" href="{folder}/app.css">
  <script type="module" src="{folder}/app.js"></script>
"""


def add(out: Path, description: Mapping[str, object]) -> None:
    """Add the app's files to the finished site in `out`, and name them in its index.html."""
    folder = str(description["page"]).rstrip("/")
    top_files = _icons((out / folder / "icon.svg").read_text(encoding="utf-8"))
    top_files["manifest.webmanifest"] = json.dumps(_MANIFEST, indent=2).encode()
    for name, content in top_files.items():
        (out / name).write_bytes(content)

    paths = [*(out / name for name in top_files), *filter(Path.is_file, sorted((out / "files").rglob("*")))]
    files = {path.relative_to(out).as_posix(): _sha256(path.read_bytes()) for path in paths}
    page = (out / "index.html").read_text(encoding="utf-8")
    worker = _WORKER_SOURCE.read_text(encoding="utf-8")
    version = _sha256(json.dumps([files, page, worker, _TAGS, _DARK_PAPER]).encode())[:16]

    tags = _TAGS.format(version=version, folder=folder, light=_PAPER, dark=_DARK_PAPER)
    page = page.replace("</head>", f"{tags}</head>")
    site = json.dumps({"version": version, "page": page, "files": files}, indent=1)
    (out / "index.html").write_bytes(page.encode())
    (out / "sw.js").write_bytes(f"const SITE = {site};\n\n{worker}".encode())


def _icons(svg: str) -> dict[str, bytes]:
    return {
        "icon-192.png": _png(svg, 192),
        "icon-512.png": _png(svg, 512),
        # Phones cut their own shape out of these two, so the die's colour goes to the edges.
        "icon-maskable.png": _png(svg, 512, background=_GREEN),
        "apple-touch-icon.png": _png(svg, 180, background=_GREEN),
    }


def _png(svg: str, pixels: int, background: str = "none") -> bytes:
    return vl_convert.svg_to_png(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{pixels}">'
        f'<rect width="100%" height="100%" fill="{background}"/>{svg}</svg>'
    )


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
