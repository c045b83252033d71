"""Install dicewerk into a fresh environment outside the checkout, and use every command and the page there.

`check_install.py [--git] [PYTHON]` installs a wheel built here, or with --git the last commit by its git URL.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

CHECKOUT = Path(__file__).resolve().parents[1]
COMMANDS = {
    "roll @dsa5 --seed 1 --lang de": "Das Schwarze Auge",
    "odds 2d6 --target 7 --plot odds.png": "(1/6)",
    "simulate 3d6 --seed 1 --plot series.pdf --output series.csv": "",
    "lab --plot lab.svg --lang de": "Grenzwertsatz",
    "check series.csv --die 3d6 --plot check.svg": "10,000 rolls",
    "presets": "@kniffel",
}


def install(folder):
    python = next((word for word in sys.argv[1:] if word != "--git"), sys.executable)
    subprocess.run([python, "-m", "venv", folder / "venv"], check=True)
    if "--git" in sys.argv:
        package = f"git+{CHECKOUT.as_uri()}"
    else:
        subprocess.run([sys.executable, "-m", "build", "--outdir", folder, CHECKOUT], check=True, capture_output=True)
        (package,) = folder.glob("*.whl")
    subprocess.run([folder / "venv/bin/pip", "install", "--quiet", package], check=True)
    return folder / "venv/bin/dicewerk"


def use_page(address):
    def fetch(path, options=None):
        request = Request(
            address + path, options and json.dumps(options).encode(), {"Content-Type": "application/json"}
        )
        return build_opener(ProxyHandler({})).open(request).read()

    static = CHECKOUT / "src/dicewerk/web/static"
    assert b"main.js" in fetch("")
    for file in filter(Path.is_file, static.rglob("*")):
        assert fetch(f"static/{file.relative_to(static)}"), file
    assert b"vegaEmbed" in fetch("ui/vega.js")
    assert b"Teilerfolg" in fetch("ui/odds", {"expression": "@pbta", "lang": "de"})
    assert json.loads(fetch("api/roll", {"expression": "10d6", "seed": "abc"}))["rolls"][0]["total"] == 36


with tempfile.TemporaryDirectory() as name:
    dicewerk = install(Path(name))
    place = {
        "cwd": name,
        "text": True,
        "env": os.environ | {"LC_ALL": "C.UTF-8", "DICEWERK_SOURCE": "system", "PYTHONPATH": ""},
    }
    for command, expected in COMMANDS.items():
        assert expected in subprocess.check_output([dicewerk, *command.split()], **place), command
    assert all(Path(name, chart).stat().st_size for chart in ("odds.png", "series.pdf", "lab.svg", "check.svg"))
    with subprocess.Popen(
        [dicewerk, "serve", "--port", "0", "--no-browser"], stdout=subprocess.PIPE, **place
    ) as server:
        try:
            use_page(re.search(r"http://\S+", server.stdout.readline())[0])
        finally:
            server.terminate()
print("Every command and the page work in a fresh environment.")
