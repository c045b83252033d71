"""What the parts of the parser share: the cursor, the names in sight, and what has been found so far."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import count

from dicewerk.core.kinds import Kinds
from dicewerk.core.tree import Binding, Given, Label, Node, Rule
from dicewerk.errors import Span, refusal
from dicewerk.language.catalog import Message
from dicewerk.syntax.modifiers import is_dice_word
from dicewerk.syntax.scanner import Scanner, name_form
from dicewerk.values import Number

KEYWORDS = ("let", "if", "then", "else", "and", "or", "not")


class Findings:
    """What is gathered from a text and from the presets in it."""

    def __init__(self) -> None:
        self.slots = count()
        self.kinds = Kinds()
        self.rules: list[Rule] = []
        self.givens: list[Given] = []
        self.labels: list[str] = []
        self.plain_d20s = 0


class Reader(ABC):
    def __init__(self, typed: str, parameters: Mapping[str, Number], findings: Findings) -> None:
        self.scanner = Scanner(typed)
        self.parameters = parameters
        self.findings = findings
        self.free_names: dict[str, list[Span]] = {}  # every name that no let binds, with a value or not
        self.bound_names: list[str] = []
        self.preset_defaults: dict[str, set[int]] = {}  # of the parameters that presets in the text leave open
        self.german_labels: dict[str, str] = {}
        self.notes: list[Message] = []
        self.scope: dict[str, int] = {}
        self.rolled_slots: dict[str, int] = {}  # of the parameters that are distributions
        self.rules: dict[str, Rule] = {}
        self.chains = 0  # how many chains of `let` are around the cursor
        self.brackets = 0

    @abstractmethod
    def expression(self) -> Node:
        """Parse a whole expression at the cursor."""

    @abstractmethod
    def inner_text(self, text: str, parameters: Mapping[str, Number], names: Mapping[str, int]) -> Node:
        """Parse another text as a part of this one. It sees only these parameters and names."""

    def has_value(self, name: str) -> bool:
        return name_form(name) in (*self.scope, *self.parameters)

    def new_name(self) -> tuple[str, Span]:
        """Read the name of a value, a rule or an argument."""
        scanner = self.scanner
        span = scanner.token_span()
        word = scanner.word_at(span[0])
        if not word:
            raise scanner.expected("let_name")
        if word in KEYWORDS or is_dice_word(word):
            key = "syntax.reserved_name" if word in KEYWORDS else "syntax.dice_name"
            raise refusal("syntax", key, span, name=scanner.typed[slice(*span)])
        scanner.at = span[1]
        return name_form(scanner.typed[slice(*span)]), span

    def new_slot(self, name: str) -> int:
        self.bound_names.append(name)
        return next(self.findings.slots)

    def binding(self, name: str, value: Node) -> Binding:
        binding = Binding(name, self.new_slot(name), value)
        self.findings.kinds.bind(binding)
        return binding

    def label(self) -> Label | None:
        """Read the label at the cursor, if there is one."""
        scanner = self.scanner
        start = scanner.at
        if not scanner.text.startswith('"', start):
            return None
        closing = scanner.text.find('"', start + 1)
        if closing < 0 or "\n" in scanner.text[start:closing]:
            raise refusal("syntax", "syntax.label", (start, start + 1))
        scanner.at = closing + 1
        self.findings.labels.append(scanner.typed[start + 1 : closing])
        return Label((start, scanner.at), self.findings.labels[-1])

    def bracketed(self) -> Node:
        """Parse the expression in the round brackets at the cursor."""
        opening = self.scanner.at
        self.scanner.at += 1
        amount = self.expression()
        self.close(")", opening)
        return amount

    def items(self, closing: str, opening: int) -> list[Node]:
        """Parse one or more expressions with commas between them, and the closing bracket."""
        self.brackets += 1
        items = [self.expression()]
        while self.scanner.take(","):
            items.append(self.expression())
        self.brackets -= 1
        self.close(closing, opening)
        return items

    def close(self, bracket: str, opening: int) -> None:
        scanner = self.scanner
        if scanner.take(bracket):
            return
        error = scanner.expected("closing", bracket=bracket)
        if scanner.next_start() == len(scanner.text):
            error.start, error.end = opening, opening + 1
            error.suggestions = [scanner.typed[: scanner.at] + bracket + scanner.typed[scanner.at :]]
        raise error
