"""Puts the site together. Everything in files/ has a hash of its content in its path, so versions cannot mix."""

import fnmatch
import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from dicewerk.version import __version__
from sitebuild import app, licenses, packages, page
from sitebuild.downloads import WHEELS
from sitebuild.tools import BuildError, Files, digest, sha256, write_folder

CHECKOUT = Path(__file__).resolve().parents[1]
RANDOM_ORG = "https://www.random.org"
_SOURCE = CHECKOUT / "src/dicewerk"
_STATIC = _SOURCE / "web/static"
_HASH_LENGTH = 12


def build(out: Path, random_org: str = RANDOM_ORG) -> dict[str, Any]:
    """Write the site to the folder, and return its description. A build that fails leaves the folder as it was."""
    out, random_org = Path(out).resolve(), random_org.rstrip("/")
    policy = page.policy(random_org)
    files, description = _hashed_files(random_org)
    described = json.dumps(description, separators=(",", ":")).encode()
    description_path = f"files/site-{sha256(described)[:_HASH_LENGTH]}.json"
    html = (_STATIC / "index.html").read_text(encoding="utf-8")
    files[description_path] = described
    files["index.html"] = page.index(html, description["page"], description_path, policy)
    files[".nojekyll"] = b""  # or GitHub Pages would run Jekyll on a branch that holds the site
    files |= licenses.files(CHECKOUT)
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=".site-") as temporary:
        draft = Path(temporary, "draft")
        write_folder(draft, files)
        app.add(draft, description)
        put_in_place(draft, out)
    return description


def _hashed_files(random_org: str) -> tuple[Files, dict[str, Any]]:
    files: Files = {}

    def add_folder(name: str, contents: Files) -> str:
        folder = f"files/{name}-{digest(contents)[:_HASH_LENGTH]}/"
        files.update({folder + path: content for path, content in contents.items()})
        return folder

    def add_zip(name: str, content: bytes) -> dict[str, str | int]:
        path = f"files/{name}-{sha256(content)[:_HASH_LENGTH]}.zip"
        files[path] = content
        return {"path": path, "bytes": len(content)}

    description: dict[str, Any] = {
        "pyodide": add_folder("pyodide", packages.runtime()),
        "page": add_folder("page", page.files(_STATIC)),
        "packages": {"dicewerk": add_zip("dicewerk", packages.dicewerk(_SOURCE))}
        | {name: add_zip(name, packages.wheel(pin)) for name, pin in WHEELS.items()},
        "version": __version__,
        "random_org": random_org,
        "files": [{"path": path, "bytes": len(files[path]), "sha256": sha256(files[path])} for path in sorted(files)],
    }
    return files, description


def _check_replaceable(out: Path, draft: Path) -> None:
    """The folder is replaced whole, so it may hold nothing but an earlier build."""
    if out.is_file():
        raise BuildError(f"{out} is a file. Name a folder.")
    with suppress(FileNotFoundError):  # it is new, or another build is replacing it
        foreign = set(os.listdir(out))
        if "files" in foreign and fnmatch.filter(os.listdir(out / "files"), "site-*.json"):
            foreign -= set(os.listdir(draft))
        if foreign:
            raise BuildError(f"{out} holds {min(foreign)}, which would be lost. Name a new or empty folder.")


def put_in_place(draft: Path, out: Path) -> None:
    """Swap whole folders. Another build may get in between the two moves, and then the last one wins."""
    _check_replaceable(out, draft)
    for attempt in range(10, -1, -1):
        with suppress(FileNotFoundError):
            out.rename(draft.with_name(f"earlier-{attempt}"))
        try:
            draft.rename(out)
        except OSError:
            if not attempt:
                raise
        else:
            return
