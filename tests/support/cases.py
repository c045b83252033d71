"""The known answers in tests/cases."""

import json
from pathlib import Path


def cases(name):
    return json.loads((Path(__file__).parents[1] / "cases" / f"{name}.json").read_text("utf-8"))["cases"]
