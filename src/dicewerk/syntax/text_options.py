"""The options that belong to a text, whatever is then done with it.

Every operation passes them on as one value. A new one needs a field here, its check in `text_options` and its effect in
`prepare` or `read_all`. Users reach it through `EXPRESSION_OPTIONS`, `requests.Options` and the library's
signatures.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from dicewerk.errors import refusal
from dicewerk.option_checks import named_values, one_of, switch_option

OURS = "dicewerk"
DIALECTS = (OURS, "roll20", "foundry", "avrae", "anydice")


class TextOptions(NamedTuple):
    parameters: Mapping[str, object] = MappingProxyType({})  # `prepare` reads the values, which may be notation
    d20_keep: str | None = None  # "kh" with advantage, "kl" with disadvantage
    dialect: str | None = None  # one of DIALECTS, or None to let a text that is not ours show whose it is
    critical: bool = False
    game: str | None = None  # the preset that an edited text still belongs to; of several texts, the first
    line_parameters: tuple[Mapping[str, object], ...] = ()  # for each of several texts, laid over `parameters`


NO_OPTIONS = TextOptions()


def text_options(
    parameters: object, advantage: object, disadvantage: object, dialect: object = None, critical: object = False
) -> TextOptions:
    """Check the options as a user gave them, and bundle them."""
    if parameters is None and advantage is False and disadvantage is False and dialect is None and critical is False:
        return NO_OPTIONS
    higher, lower = switch_option("advantage", advantage), switch_option("disadvantage", disadvantage)
    if higher and lower:
        raise refusal("invalid", "options.both_advantages")
    return TextOptions(
        named_values("parameters", parameters, '{"n": 3}'),
        "kh" if higher else "kl" if lower else None,
        None if dialect is None else one_of("dialect", dialect, DIALECTS),
        switch_option("critical", critical),
    )
