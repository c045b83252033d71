"""A chart as a picture."""

import os

from dicewerk.errors import refusal
from dicewerk.report.values import Json

KINDS = ("svg", "png", "pdf")


def kind_of(path: str) -> str:
    kind = os.path.splitext(path)[1].lower().lstrip(".")
    if kind not in KINDS:
        raise refusal("invalid", "cli.plot_kind", path=path)
    return kind


def render(specification: Json, kind: str) -> bytes:
    import vl_convert

    # No base address is allowed, so the renderer loads nothing.
    if kind == "svg":
        return vl_convert.vegalite_to_svg(specification, allowed_base_urls=[]).encode()
    if kind == "png":
        return vl_convert.vegalite_to_png(specification, scale=2, allowed_base_urls=[])
    return vl_convert.vegalite_to_pdf(specification, allowed_base_urls=[])
