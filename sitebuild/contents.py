"""Which files of each package the browser gets. All lists name what is left out, so that new modules are kept."""

import re
from pathlib import PurePosixPath

from sitebuild.tools import Files

# Tools for developers, terminals and servers, and formats that dicewerk does not read.
_UNUSED_STDLIB = re.compile(
    r"""(
        __phello__ | _aix_support | _android_support | _apple_support | _osx_support | _ios_support | _pyrepl | _pyio
        | _pydatetime | _pydecimal | antigravity | bdb | cProfile | cmd | compileall | configparser | dbm | doctest
        | filecmp | fileinput | ftplib | imaplib | mailbox | modulefinder | multiprocessing | netrc | optparse | pdb
        | pickletools | plistlib | poplib | profile | pstats | pty | pyclbr | pydoc | pydoc_data | shelve | smtplib
        | socketserver | sqlite3 | symtable | tabnanny | tarfile | this | timeit | trace | unittest | wave | wsgiref
        | argparse | getopt | getpass | gettext | xmlrpc | zipapp | zoneinfo
        | concurrent/interpreters | email/mime | http/(cookiejar|cookies|server)
        | logging/(config|handlers) | xml/(dom|sax)
    )(/|\.py$)""",
    re.VERBOSE,
)
_UNUSED_IN_WHEELS = re.compile(
    r"""
    (.*/)?tests?/ | [^/]*\.dist-info/ | .*\.(pyi|pxd|pyx|h|c|a|pc|ini|typed)$ | .*_tests\.[^/]*\.so$
    | numpy/(conftest\.py|(_pyinstaller|core|ctypeslib|doc|f2py|fft|testing|random/_examples)/)
    """,
    re.VERBOSE,
)
_NEEDS_SERVER = re.compile(rb"^(from|import) (fastapi|pydantic|starlette|uvicorn)\b", re.MULTILINE)


def of_stdlib(files: Files) -> Files:
    return {name: content for name, content in files.items() if not _UNUSED_STDLIB.match(name)}


def stdlib_level(name: str) -> int:
    """The standard library works without its docstrings. Pyodide's own modules read theirs."""
    return 0 if name.startswith(("pyodide/", "_pyodide/")) else 2


def of_wheel(files: Files) -> Files:
    return {name: content for name, content in files.items() if not _UNUSED_IN_WHEELS.match(name)}


def of_dicewerk(files: Files) -> Files:
    """Take the package's folder, and leave out the command line, the server and the page."""
    return {
        f"dicewerk/{name}": content
        for name, content in files.items()
        if not name.startswith(("__main__.py", "cli/", "web/static/"))
        and PurePosixPath(name).suffix not in (".md", ".typed", ".pyc")
        and not _NEEDS_SERVER.search(content)
    }
