"""What a chart says about the texts that it shows, so that an image stands by itself."""

from collections.abc import Container, Sequence

from dicewerk.language.catalog import say
from dicewerk.report.names import short_names
from dicewerk.report.values import title_of
from dicewerk.syntax.expression import Expression
from dicewerk.syntax.text_options import OURS

_LONGEST_TEXT = 200


def full_title(expression: Expression, lang: str, swept: Container[str] = ()) -> str:
    """Return the text with all its settings. Only a long text is shortened, and never a setting."""
    title = title_of(expression, lang, swept, _LONGEST_TEXT)
    return title if expression.dialect == OURS else f"{title} – {say('columns.dialect', lang)}: {expression.dialect}"


def spelled_out(expressions: Sequence[Expression], lang: str, swept: Container[str] = ()) -> list[str]:
    """Return a line for each text, unless the short names of a legend say everything."""
    titles = [full_title(expression, lang, swept) for expression in expressions]
    return [] if titles == short_names(expressions, lang) else list(dict.fromkeys(titles))
