"""Finds how much of a game's words a text can truthfully use. A preset can use all, and an edited rule some."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from dicewerk.core import tree
from dicewerk.core.tree import Node
from dicewerk.errors import DiceError
from dicewerk.games import shapes
from dicewerk.games.book import Entry, Phrase, Role, Tone, entry_of
from dicewerk.games.formulas import Scope, filled, formula, scope_of, value_of
from dicewerk.syntax.expression import prepare
from dicewerk.syntax.presets import Preset, all_presets
from dicewerk.syntax.text_options import TextOptions
from dicewerk.values import Outcome, Record, Value


class Said(NamedTuple):
    text: str
    tone: Tone | None
    has_value: bool = False  # whether the result stands in the text as it is


class Fit:
    """A text as the game that it comes from."""

    def __init__(self, preset: Preset, root: Node, original: Node) -> None:
        self.preset, self.root = preset, root
        self.entry: Entry = entry_of(preset.name)
        self._exact = shapes.Shapes(loose=False)
        own = self._exact.all_in(root)
        self._parts = set(own)
        self.edited = own != self._exact.all_in(original)
        constants = [node for node in tree.walk(root) if isinstance(node, tree.Constant)]
        self.parameters = scope_of({node.parameter: node.value for node in constants if node.parameter})

        endings, known = shapes.endings(root), shapes.endings(original)
        loose = shapes.Shapes(loose=True)
        self.counted: set[str] = set()  # the fields whose numbers count what they count in the game
        self.is_game = not self.edited
        for field in endings.keys() & known.keys():
            theirs = {loose.of(node) for node in known[field]}
            ours = [node for node in endings[field] if not shapes.is_written_number(node)]
            if any(loose.of(node) in theirs for node in ours):
                self.is_game = True
                if all(isinstance(node, tree.Label) or loose.of(node) in theirs for node in ours):
                    self.counted.add(field)

        terms, originals = shapes.terms(root), shapes.terms(original)
        by_number = {number: role for role in self.entry.roles for number in role.terms}
        pairs = [(by_number[n], terms[key], term) for n, (key, term) in enumerate(originals.items(), 1) if key in terms]
        self.has_dice = 2 * len(pairs) > len(originals)
        self.roles: dict[Node, Role] = {term: role for role, term, _ in pairs}
        self.changed_terms = {term for _, term, was in pairs if self._exact.of(term) != self._exact.of(was)}

    def has(self, needs: Sequence[str] | None) -> bool:
        """Tell whether the text still has these parts of the rule. None stands for the whole rule."""
        if not self.edited or needs is None:
            return not self.edited
        return all(self._exact.of(formula(part).body) in self._parts for part in needs)

    def said(self, phrases: Sequence[Phrase], scope: Scope, lang: str) -> Iterator[Said]:
        """Word each of the phrases that holds."""
        labels = self.preset.german_labels if lang == "de" else {}
        for words, when, tone, needs in phrases:
            holds = self.has(needs or ()) and (when is None or value_of(when, scope))
            if holds and (text := filled(words[lang], scope, lang, labels)) is not None:
                yield Said(text, tone, "{result}" in words[lang])

    def result_scope(self, result: Outcome) -> Scope:
        """Name the parameters, and those parts of a result that still mean what they mean in the game."""
        parts: dict[str, Value] = (
            dict(zip(result._fields, result, strict=True)) if isinstance(result, Record) else {shapes.WHOLE: result}
        )
        meant = {
            field or "result": value
            for field, value in parts.items()
            if (value in self.entry.tones if isinstance(value, str) else field in self.counted and not value % 1)
        }
        return self.parameters | scope_of(meant)

    def field_name(self, field: str, lang: str) -> str:
        """A field is what its name says, whatever an edited rule puts into it."""
        return self.entry.fields[field][lang] if field in self.entry.fields else field

    def words_for(self, result: Outcome, lang: str) -> Said | None:
        """Say what a result is in the game, or return None if the game has no word for it."""
        scope = self.result_scope(result)
        values = result if isinstance(result, Record) else [result]
        tones = [self.entry.tones.get(value) for value in values if isinstance(value, str)]
        if isinstance(result, str):
            word = self.preset.german_labels.get(result, result) if lang == "de" else result
            said = Said(word, None, has_value=True) if tones[0] else None
        else:
            said = next(self.said(self.entry.results, scope, lang), None)
        if said is None:
            return None
        tone = said.tone or next(filter(None, tones), "neutral")
        return said._replace(text=said.text[:1].upper() + said.text[1:], tone=tone)


@lru_cache(maxsize=256)
def fit_of(name: str, root: Node, d20_keep: str | None, *, quotes_preset: bool) -> Fit | None:
    """Return None for a text that has become something else, such as a sum with the preset in it."""
    if name not in all_presets():
        return None
    try:
        original = prepare(f"@{name}", TextOptions(d20_keep=d20_keep)).tree
    except DiceError:  # only the edited rule can take advantage
        original = prepare(f"@{name}").tree
    fit = Fit(all_presets()[name], root, original)
    return fit if fit.is_game or (fit.has_dice and not quotes_preset) else None
