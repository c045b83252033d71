"""The attributes that every result has about its text."""

from dicewerk.library.guard import Guarded
from dicewerk.syntax.expression import Expression
from dicewerk.values import Value


class TextResult(Guarded):
    __slots__ = ()

    @property
    def _expression(self) -> Expression:
        raise NotImplementedError

    @property
    def reading(self) -> str:
        """The text in words, to see that it was understood as it was meant.

        >>> "highest 3" in dicewerk.roll("4d6kh3").reading
        True
        """
        return self._expression.reading(self._lang)

    @property
    def notes(self) -> list[str]:
        """Remarks on parts of the text that may not do what was meant, such as a parameter that it does not use.

        >>> len(dicewerk.roll("d6", parameters={"bonus": 2}).notes)
        1
        """
        return [note.text(self._lang) for note in self._expression.notes]

    @property
    def parameters(self) -> dict[str, Value]:
        """The value of each parameter that the text uses, with a preset's defaults. A macro's values may be texts.

        >>> dicewerk.roll("d20 + bonus", parameters={"bonus": 2}).parameters
        {'bonus': 2}
        """
        return dict(self._expression.parameters)

    @property
    def advantage(self) -> bool:
        """Whether the text's d20 is rolled with advantage. In a comparison, only lines that can take it have it.

        >>> [each.advantage for each in dicewerk.compare("d20", "2d10", advantage=True).results]
        [True, False]
        """
        return self._expression.d20_keep == "kh"

    @property
    def disadvantage(self) -> bool:
        """Whether the text's d20 is rolled with disadvantage.

        >>> dicewerk.roll("d20", disadvantage=True).disadvantage
        True
        """
        return self._expression.d20_keep == "kl"

    @property
    def critical(self) -> bool:
        """Whether the text's dice are doubled for a critical hit.

        >>> dicewerk.roll("2d6", critical=True).critical
        True
        """
        return self._expression.critical

    @property
    def dialect(self) -> str:
        """The dialect in which the text was read.

        >>> dicewerk.roll("!rr 2 d6").dialect
        'avrae'
        """
        return self._expression.dialect

    @property
    def translation(self) -> str | None:
        """Another tool's text in our notation, with the same odds. It is None for a text of ours.

        >>> dicewerk.roll("/r 4d6d1", dialect="roll20").translation
        '4d6dl1'
        """
        return self._expression.translation

    @property
    def caption(self) -> str:
        """The chat text or comment of another tool's text.

        >>> dicewerk.roll("/r 2d6 # Damage", dialect="foundry").caption
        'Damage'
        """
        return self._expression.caption
