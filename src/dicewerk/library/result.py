"""What all results with a table and a chart have in common."""

from typing import Any, NoReturn

from dicewerk.randomness.sources import Origin
from dicewerk.report.blocks import Block, as_html, as_text
from dicewerk.report.layout import PLAIN, Style
from dicewerk.report.values import Json

_NOTEBOOK = Style(unicode=False, max_rows=1)  # it shortens tables itself, and needs no sketches in block characters


class Result:
    """Immutable. `str()` gives the command line's text, and a notebook shows the table and the chart."""

    _lang: str

    def _hold(self, **fields: Any) -> None:
        self.__dict__.update(fields)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def _hold_origin(self, origin: Origin) -> None:
        self._hold(seed=origin.seed, source=origin.source, generator=origin.generator)

    def to_dict(self) -> Json:
        """The JSON of the command line and the server."""
        raise NotImplementedError

    def chart(self) -> Json:
        """A Vega-Lite specification."""
        raise NotImplementedError

    def _blocks(self, style: Style) -> list[Block]:
        raise NotImplementedError

    def _csv(self) -> str:
        raise NotImplementedError

    def _text(self, style: Style) -> str:
        return as_text(self._blocks(style), self._lang, style)

    def __str__(self) -> str:
        return self._text(PLAIN)

    def _repr_html_(self) -> str:
        from dicewerk.report.charts.render import render

        return as_html(self._blocks(_NOTEBOOK), self._lang) + render(self.chart(), "svg").decode()
