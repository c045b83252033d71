import gc
import io
import json
import sys
import uuid
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from support.random_org import StandIn

from dicewerk.cli.main import main

pytest_plugins = ["support.browsers"]

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")
# Hypothesis mixes in the constants of whatever modules are loaded, so the examples would depend on the order of tests.
if hasattr(providers, "_get_local_constants") and hasattr(providers, "_local_constants"):
    providers._get_local_constants = lambda: providers._local_constants


def pytest_sessionstart():
    gc.set_threshold(20_000)  # by default, looking for garbage takes up to a third of a generated test's time


def pytest_collection_finish():
    gc.freeze()  # the tests and their libraries stay to the end


@pytest.fixture(autouse=True)
def neutral_environment(monkeypatch):
    """English, the system's source, and no way to reach the real RANDOM.ORG."""
    for name in ("LC_ALL", "LC_MESSAGES", "DICEWERK_SOURCE", "DICEWERK_CONTACT", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("DICEWERK_RANDOM_ORG_URL", "no-stand-in-was-started")


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command line in this process."""

    def run(*words, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main([str(word) for word in words])
        return Finished(status, *capsys.readouterr())

    return run


@pytest.fixture
def random_org(monkeypatch, tmp_path):
    stand_in = StandIn()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))  # where a pause is remembered
    # Its own path, so that a port that is used again does not inherit another test's back-off.
    monkeypatch.setenv("DICEWERK_RANDOM_ORG_URL", f"{stand_in.address}/{uuid.uuid4().hex}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield stand_in
    stand_in.close()
