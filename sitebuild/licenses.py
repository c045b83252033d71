"""The folder licenses/: what the site is made of, and on which terms it may be passed on."""

import json
from pathlib import Path

from sitebuild.downloads import PINS, PYTHON, WHEELS, fetch, npm_files
from sitebuild.packages import unzipped
from sitebuild.tools import Files

_TEXTS = ("Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "ISC", "MIT", "MPL-2.0", "Python-2.0.1", "Zlib", "bzip2-1.0.6")
_NOTICE = """\
This site is dicewerk (MIT, see dicewerk.txt). It includes the following work of others.

Pyodide {pyodide}, by the Pyodide contributors: texts/MPL-2.0.txt
    Source: https://github.com/pyodide/pyodide
    Its files are renamed or compressed, its list of packages is emptied, and its Python files are compiled.
    It holds CPython {python}, Copyright (c) 2001 Python Software Foundation, All Rights Reserved
    (texts/Python-2.0.1.txt), of whose standard library unused parts are left out. It is built with Emscripten
    and musl (MIT), and with libraries that CPython uses, such as zlib, bzip2, Expat, libffi and mpdecimal.
    Their terms: https://docs.python.org/{python}/license.html and texts/.

python-flint {flint} (MIT), with FLINT, GMP and MPFR (GNU LGPL, version 3 or later): python-flint/
    Source: https://github.com/flintlib/python-flint, https://flintlib.org, https://gmplib.org, https://www.mpfr.org
    The folders in python-flint/ name the versions. The three libraries are unchanged, separate files in
    files/flint-*.zip. To use other builds of them, pin another wheel in dicewerk's sitebuild/lock.toml.

NumPy {numpy} (BSD-3-Clause and others): numpy/
    Source: https://github.com/numpy/numpy

python-calamine {calamine} (MIT): python-calamine/, where sboms/ lists its Rust crates and their licences
    Source: https://github.com/dimastbk/python-calamine

Vega, Vega-Lite and Vega-Embed, Copyright (c) University of Washington Interactive Data Lab: texts/BSD-3-Clause.txt
    Source: https://github.com/vega
    They are bundled in vega.js with their dependencies, chiefly D3, Copyright (c) Mike Bostock: texts/ISC.txt
"""


def files(checkout: Path) -> Files:
    notice = _NOTICE.format(python=PYTHON, **{key: pin.version for key, pin in PINS.items()})
    found = {"README.txt": notice.encode(), "dicewerk.txt": (checkout / "LICENSE").read_bytes()}
    standard = npm_files(PINS["licenses"], {f"licenses/{name}.json" for name in _TEXTS})
    for name in _TEXTS:
        found[f"texts/{name}.txt"] = json.loads(standard[f"licenses/{name}.json"])["licenseText"].encode()
    for pin in WHEELS.values():
        for path, content in unzipped(fetch(pin), (".dist-info/licenses/", ".dist-info/sboms/")).items():
            found[f"{pin.name}/{path.split('/', 1)[1].removeprefix('licenses/')}"] = content
    return {f"licenses/{path}": content for path, content in found.items()}
