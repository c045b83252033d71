"""The script for charts is bundled once, and a bad cache does no harm."""

from dicewerk.web import chart_library


def test_the_script_is_kept_and_a_damaged_or_closed_cache_is_passed_over(monkeypatch, tmp_path):
    bundles = iter([b"first\nscript", b"second", b"third"])
    monkeypatch.setattr(chart_library, "_bundle", lambda: next(bundles))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert [chart_library.script(), chart_library.script()] == [b"first\nscript"] * 2
    (kept,) = (tmp_path / "dicewerk").iterdir()
    kept.write_bytes(kept.read_bytes()[:-1])
    assert chart_library.script() == b"second"
    monkeypatch.setenv("XDG_CACHE_HOME", str(kept))  # a file, so nothing can be written below it
    assert chart_library.script() == b"third"
