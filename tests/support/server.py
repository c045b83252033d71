"""The real server, in a process of its own."""

import atexit
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path


@cache
def _cache_folder():
    """The servers of a test run share it, so that they need not each bundle the chart script.

    A script that this machine has bundled already is copied in. A fresh machine, as in CI, still tests the bundling.
    """
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    own_cache = Path(folder, "dicewerk")
    own_cache.mkdir()
    for script in Path.home().glob(".cache/dicewerk/vega-*.js"):
        shutil.copy(script, own_cache)
    return folder


@contextmanager
def running_server(*options, random_org="no-stand-in-was-started"):
    """Gives the process and its address."""
    command = [sys.executable, "-m", "dicewerk", "serve", "--port", "0", "--no-browser", "--lang", "en", *options]
    environment = os.environ | {"DICEWERK_RANDOM_ORG_URL": random_org, "DICEWERK_SOURCE": "", "no_proxy": "127.0.0.1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment | {"XDG_CACHE_HOME": _cache_folder()}, **pipes) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
            errors = process.stderr.read()
    assert "Traceback" not in errors, errors
