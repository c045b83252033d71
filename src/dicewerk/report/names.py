"""Short names for texts that stand side by side."""

from collections.abc import Sequence

from dicewerk.report.values import bare_title
from dicewerk.syntax.expression import Expression

_LONGEST = 32


def short_names(expressions: Sequence[Expression], lang: str, longest: int = _LONGEST) -> list[str]:
    """Name each expression. Different texts get different names, which show where they differ."""
    titles = [bare_title(each, lang) for each in expressions]
    if len(titles) > 1 and len(set(titles)) == 1 and all(each.preset and each.distinction for each in expressions):
        return [each.distinction for each in expressions]  # one game's long title would only hide the difference
    names = _told_apart(titles, [shortened(each, lang, longest) for each in expressions], longest)
    return [
        f"{name} ({each.distinction})" if each.distinction else name
        for name, each in zip(names, expressions, strict=True)
    ]


def short_texts(texts: Sequence[str], longest: int) -> list[str]:
    """Shorten texts so that different ones stay different."""
    return _told_apart(texts, [text if len(text) <= longest else text[: longest - 1] + "…" for text in texts], longest)


def _told_apart(texts: Sequence[str], shorts: Sequence[str], longest: int) -> list[str]:
    alike: dict[str, dict[str, None]] = {}
    for text, short in zip(texts, shorts, strict=True):
        alike.setdefault(short, {})[text] = None
    names: dict[str, str] = {}
    for name, group in alike.items():
        own = _at_difference(list(group), longest) if len(group) > 1 else [name]
        for text, found in zip(group, own, strict=True):
            names[text] = found
    taken: dict[str, str] = {}
    for place, (text, name) in enumerate(names.items(), 1):
        if taken.setdefault(name, text) != text:
            names[text] = f"{name} ({place})"
    return [names[text] for text in texts]


def shortened(expression: Expression, lang: str, longest: int = _LONGEST) -> str:
    """Name one expression that stands alone."""
    text = bare_title(expression, lang)
    if len(text) <= longest:
        return text
    end = longest // 2 if expression.name else 0  # the names from a loop often differ only at their ends
    return f"{text[: longest - end - 1]}…{text[len(text) - end :]}"


def _at_difference(texts: list[str], longest: int) -> list[str]:
    """Keep the start of each text, and the part around the first difference."""
    head = longest // 3
    room = longest - head - 2
    columns = enumerate(zip(*texts, strict=False))
    shared = next((place for place, letters in columns if len(set(letters)) > 1), min(map(len, texts)))
    start = min(shared - room // 3, max(map(len, texts)) - room)
    start = max(head, start)
    return [f"{text[:head]}…{text[start : start + room]}{'…' * (len(text) > start + room)}" for text in texts]
