"""The builder's own checks. Nothing here needs a network, npm or Node."""

import hashlib
import io
import os
import re
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from sitebuild import build, bytecode, contents, downloads, packages, page
from sitebuild.downloads import Pin, fetch
from sitebuild.tools import BuildError, read_folder, write_folder

PIN = Pin("npm", "example", "1.2.3", hashlib.sha256(b"genuine").hexdigest())


@pytest.fixture(autouse=True)
def own_folders(monkeypatch, tmp_path):
    """An empty cache, and a PATH with no programs."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))


@pytest.fixture
def npm(tmp_path):
    """Put a stand-in for npm on the PATH, which runs one line of Python."""
    if os.name != "posix":
        pytest.skip("the stand-in is a script")

    def install(line):
        (tmp_path / "bin/npm").write_text(f"#!{sys.executable}\n{line}\n")
        (tmp_path / "bin/npm").chmod(0o755)

    return install


def packing(text):
    return f"open('example.tgz', 'w').write({text!r})"


def test_missing_npm_is_named():
    with pytest.raises(BuildError, match=r"npm is needed to fetch example 1\.2\.3.*Install Node"):
        fetch(PIN)


def test_a_failed_download_tells_what_npm_said(npm):
    npm("raise SystemExit('no such version')")
    with pytest.raises(BuildError, match=r"could not fetch example 1\.2\.3:\nno such version"):
        fetch(PIN)


def test_a_wrong_hash_stops_the_build_and_is_not_cached(npm, tmp_path):
    npm(packing("other"))
    with pytest.raises(BuildError, match=f"(?s){PIN.sha256}.*{hashlib.sha256(b'other').hexdigest()}"):
        fetch(PIN)
    assert not (tmp_path / "cache").exists()


def test_downloads_are_cached_and_a_damaged_one_is_fetched_again(npm, tmp_path):
    npm(packing("genuine"))
    assert fetch(PIN) == b"genuine"
    npm("raise SystemExit('offline')")
    assert fetch(PIN) == b"genuine"
    (kept,) = (tmp_path / "cache").rglob("example-*")
    kept.write_bytes(kept.read_bytes()[:-1])
    npm(packing("genuine"))
    assert fetch(PIN) == b"genuine"


def test_the_lock_has_exact_versions_and_hashes_but_no_address():
    assert "//" not in (build.CHECKOUT / "sitebuild/lock.toml").read_text()
    for pin in downloads.PINS.values():
        assert re.fullmatch(r"\d+\.\d+\.\d+(rc\d+)?", pin.version)
        assert re.fullmatch(r"[0-9a-f]{64}", pin.sha256)


def test_only_changed_sources_are_compiled_again(monkeypatch):
    asked = []

    def compiler(sources, optimize):
        asked.append(list(sources))
        return {name: source.upper() for name, source in sources.items()}

    monkeypatch.setattr(bytecode, "_compile", compiler)
    files = {"a.py": b"a", "b.py": b"b", "games.toml": b"data"}
    bytecode.compiled(files)
    assert bytecode.compiled(files | {"b.py": b"c"}) == {"a.pyc": b"A", "b.pyc": b"C", "games.toml": b"data"}
    bytecode.compiled(files)
    bytecode.compiled(files, lambda name: 2 * (name == "a.py"))
    assert asked == [["a.py", "b.py"], ["b.py"], ["a.py"]]


def test_archives_depend_on_neither_order_nor_clock():
    archive = packages.zipped({"b": b"2", "a/c": b"1"})
    assert archive == packages.zipped({"a/c": b"1", "b": b"2"})
    assert {entry.date_time[0] for entry in zipfile.ZipFile(io.BytesIO(archive)).infolist()} == {1980}
    assert packages.unzipped(archive) == {"b": b"2", "a/c": b"1"}


@pytest.mark.parametrize(
    ("choose", "kept", "dropped"),
    [
        (contents.of_stdlib, "traceback.py cmath.py xml/etree/cElementTree.py", "trace.py cmd.py xml/dom/minidom.py"),
        (
            contents.of_wheel,
            "numpy/_core/numeric.py numpy/_pytesttester.py python_flint.libs/libgmp.so",
            "numpy/lib/tests/a.py flint/test/a.py flint/a.pyi numpy/_core/_umath_tests.cpython-314.so",
        ),
    ],
)
def test_what_is_left_out(choose, kept, dropped):
    assert list(choose(dict.fromkeys(f"{kept} {dropped}".split(), b""))) == kept.split()


def test_the_browser_gets_the_package_and_its_data_without_the_server():
    names = contents.of_dicewerk(read_folder(build.CHECKOUT / "src/dicewerk")).keys()
    assert {"dicewerk/web/in_browser.py", "dicewerk/syntax/presets.toml", "dicewerk/games/data/d20.toml"} <= names
    assert not {"dicewerk/web/app.py", "dicewerk/cli/main.py", "dicewerk/web/static/main.js"} & names


def test_the_index_has_relative_paths_and_its_policy_before_any_script():
    html = (build.CHECKOUT / "src/dicewerk/web/static/index.html").read_text(encoding="utf-8")
    policy = page.policy("http://127.0.0.1:8001/stand-in")
    index = page.index(html, "files/page-1/", "files/site-2.json", policy).decode()
    assert index.index("connect-src 'self' http://127.0.0.1:8001;") < index.index('src="files/page-1/main.js"')
    assert '<meta name="dicewerk-site" content="files/site-2.json">' in index
    assert not re.search(r'(src|href)="(/|static/|http)', index)


@pytest.mark.parametrize("address", ["", "127.0.0.1:8001", "http://127.0.0.1; script-src *", 'http://127.0.0.1/"'])
def test_a_bad_stand_in_address_is_refused(address, tmp_path):
    with pytest.raises(BuildError, match="--random-org needs an address"):
        build.build(tmp_path / "site", address)


def test_a_failed_build_leaves_the_earlier_one(tmp_path):
    write_folder(tmp_path / "site", site("old"))
    with pytest.raises(BuildError, match="npm is needed"):
        build.build(tmp_path / "site")
    assert read_folder(tmp_path / "site") == site("old")


def site(version):
    return {"index.html": version.encode(), f"files/site-{version}.json": b"{}"}


@pytest.mark.parametrize("own", [{"index.html": b"my home page"}, site("old") | {"CNAME": b"example.org"}])
def test_other_files_in_the_folder_are_never_lost(own, tmp_path):
    write_folder(tmp_path / "site", own)
    write_folder(tmp_path / "work/draft", site("new"))
    with pytest.raises(BuildError, match="would be lost"):
        build.put_in_place(tmp_path / "work/draft", tmp_path / "site")
    assert read_folder(tmp_path / "site") == own


def test_builds_at_the_same_time_leave_one_whole_site(tmp_path):
    write_folder(tmp_path / "site", site("old"))
    for version in "abcd":
        write_folder(tmp_path / version / "draft", site(version))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda version: build.put_in_place(tmp_path / version / "draft", tmp_path / "site"), "abcd"))
    assert read_folder(tmp_path / "site") in map(site, "abcd")
