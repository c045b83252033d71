"""RANDOM.ORG, against a stand-in on loopback."""

import struct

import pytest
from support.random_org import NUMBERS
from support.sfc32 import words

import dicewerk
from dicewerk.randomness import random_org as client

SEED = "s0001000200030004000500060007ffff"


def rolled():
    return dicewerk.roll("3d6", source="random.org").to_dict()


def test_its_bits_seed_rolls_and_series(random_org, monkeypatch):
    monkeypatch.setenv("DICEWERK_CONTACT", "someone@example.org\r\nX: y")
    stream = words(*struct.unpack("<4I", bytes.fromhex(SEED[1:])))
    expected = [next(stream) % 6 + 1 for _ in range(18)][15:]
    result = rolled()
    assert (result["source"], [die["value"] for die in result["rolls"][0]["dice"]]) == ("random.org", expected)
    ((path, agent),) = random_org.requests
    assert path.endswith("/integers/?num=8&min=0&max=65535&col=1&base=10&format=plain&rnd=new")
    assert agent == f"dicewerk/{dicewerk.__version__} (someone@example.orgX:y)"
    series = dicewerk.simulate("d6", source="random.org")
    assert (series.source, series.seed) == ("random.org", SEED)


def test_it_is_asked_only_when_chosen(random_org, monkeypatch):
    dicewerk.roll("d6"), dicewerk.simulate("d6"), dicewerk.roll("d6", seed="x", source="random.org")
    with pytest.raises(dicewerk.DiceError):
        dicewerk.simulate("d6", rolls=0, source="random.org")
    assert random_org.requests == []
    monkeypatch.setenv("DICEWERK_SOURCE", "random.org")
    assert dicewerk.lab(rolls=10).source == "random.org"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((503, b"Error: something broke"), "answered with an error"),
        ((500, NUMBERS), "unexpected"),
        ((302, b""), "unexpected"),
        ((200, b"<html>Just a moment</html>"), "unexpected"),
        ((200, b"1\n2\n3\n"), "unexpected"),
        ((200, NUMBERS.replace(b"65535", b"65536")), "unexpected"),
        ((200, b"\xff" * 5000), "unexpected"),
    ],
    ids=range(7),
)
def test_a_bad_answer_falls_back_and_says_why(random_org, answer, cause):
    random_org.answer = answer
    result = rolled()
    assert result["source"] == "system"
    assert cause in result["fallback_text"]
    assert not any(path == "/moved" for path, _ in random_org.requests)


def test_when_it_is_down(random_org, cli):
    random_org.close()
    finished = cli("simulate", "d6", "--source", "random.org", "--format", "json")
    assert (finished.status, finished.json["source"]) == (0, "system")
    assert "could not be reached" in finished.err


def test_it_backs_off_while_the_quota_is_negative(random_org, monkeypatch):
    random_org.answer, random_org.quota = (503, b"Error: no"), b"-120\n"
    assert "quota" in rolled()["fallback_text"]
    asked = len(random_org.requests)
    assert "quota" in rolled()["fallback_text"]
    assert len(random_org.requests) == asked
    monkeypatch.setattr(client, "_BACK_OFF_SECONDS", 0)
    assert "quota" in rolled()["fallback_text"]
    assert ["/quota/" in path for path, _ in random_org.requests[asked:]] == [True]
    random_org.answer, random_org.quota = (200, NUMBERS), b"200000\n"
    assert rolled()["source"] == "random.org"


def test_a_slow_request_runs_on_and_is_the_only_one(random_org, monkeypatch):
    random_org.may_answer.clear()
    with monkeypatch.context() as short:
        short.setattr(client, "WAIT_SECONDS", 0.05)
        assert ["did not answer" in rolled()["fallback_text"] for _ in range(3)] == [True] * 3
    random_org.may_answer.set()
    assert rolled()["source"] == "random.org"
    assert len(random_org.requests) == 1
