"""Parsing dice and their modifiers, the part of the notation where spaces matter."""

from typing import assert_never

from dicewerk import limits
from dicewerk.core.faces import FATE_FACES, Faces, numbered_faces
from dicewerk.core.tree import (
    Clamp,
    Condition,
    Constant,
    Dice,
    Explode,
    FaceList,
    Keep,
    Modifier,
    Node,
    Reroll,
    Successes,
    is_literal,
)
from dicewerk.errors import refusal
from dicewerk.lazy_pattern import lazy_pattern
from dicewerk.syntax.diagnostics import ambiguities, other_tools
from dicewerk.syntax.face_lists import die_faces
from dicewerk.syntax.modifiers import KEEP_KINDS, SPELLINGS, Letters, modifier_at
from dicewerk.syntax.reader import Reader
from dicewerk.syntax.scanner import COMPARISON, NUMBER

_CONDITION = lazy_pattern(r"<=|>=|=(?!=)|[<>≤≥]", first="=<>≤≥")
_BEFORE_LABEL = lazy_pattern(r'=?(?=")', first='="')


class TermParser:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.scanner = reader.scanner

    def dice(self, start: int, count: Node) -> Dice:
        """Parse the sides and the modifiers. The cursor stands behind the die's letter."""
        scanner = self.scanner
        sides = self._sides()
        modifiers: list[Modifier] = []
        while found := modifier_at(scanner.text, scanner.at):
            so_far = Dice((start, scanner.at), count, sides, tuple(modifiers))
            if found.text == "!" and scanner.text.startswith("!=", scanner.at) and ambiguities.not_equal(scanner):
                break
            scanner.at = found.end
            _add(modifiers, self._modifier(found, so_far))
            if isinstance(modifiers[-1], Successes):
                break
        return Dice((start, scanner.at), count, sides, tuple(modifiers))

    def keeps(self) -> tuple[Keep, ...]:
        found = []
        while letters := modifier_at(self.scanner.text, self.scanner.at, KEEP_KINDS):
            self.scanner.at = letters.end
            found.append(self._keep(letters))
        return tuple(found)

    def _sides(self) -> Node | Faces | FaceList:
        scanner = self.scanner
        symbol = scanner.text[scanner.at]
        if symbol in "%f{":
            scanner.at += 1
            return die_faces(self.reader) if symbol == "{" else FATE_FACES if symbol == "f" else numbered_faces(100)
        sides = self._amount()
        assert sides
        if is_literal(sides) and isinstance(sides.value, int) and 0 < sides.value <= limits.SIDES:
            return numbered_faces(sides.value)
        return sides

    def _amount(self) -> Node | None:
        scanner = self.scanner
        start = scanner.at
        if scanner.text.startswith("(", start):
            return self.reader.bracketed()
        if not scanner.sees_digit():
            return None
        value = scanner.number()
        if not isinstance(value, int):
            raise refusal("syntax", "syntax.whole_amount", (start, scanner.at))
        return Constant((start, scanner.at), value)

    def _modifier(self, letters: Letters, so_far: Dice) -> Modifier:
        scanner = self.scanner
        match kind := SPELLINGS[letters.text].kind:
            case "kh" | "kl" | "dh" | "dl":
                keep = self._keep(letters, so_far)
                if letters.text == "d":
                    ambiguities.bare_drop(scanner, so_far, keep)
                return keep
            case "min" | "max":
                return Clamp(kind, self._amount() or self._missing_number(letters))
            case "cs":
                success = self._condition(letters)
                successes = Successes(success, self._failure())
                ambiguities.critical_mark(scanner, so_far, successes)
                return successes
            case "unclear reroll":
                condition = self._label_condition() or self._condition(letters)
                ambiguities.unclear_reroll(scanner, letters.span)
                return Reroll("ro", (condition,))
            case "ro" | "rr":
                condition = self._label_condition() or self._condition(letters)
                ambiguities.unmatched_condition(scanner, so_far, condition, letters.end, explodes=False)
                return Reroll(kind, (condition,))
            case "!" | "!!" | "!p":
                return Explode(kind, (self._explosion_condition(so_far),))
            case _:
                assert_never(kind)

    def _keep(self, letters: Letters, so_far: Dice | None = None) -> Keep:
        scanner = self.scanner
        kind = KEEP_KINDS[letters.text]
        if amount := self._amount():
            return Keep(kind, amount)
        if scanner.sees(COMPARISON):
            ambiguities.keep_before_comparison(scanner, letters, so_far)
        return Keep(kind, Constant(letters.span, 1))

    def _written_condition(self) -> Condition | None:
        scanner = self.scanner
        start = scanner.at
        symbol = None if scanner.text.startswith(("==", "!", "≠"), start) else scanner.read_comparison()
        sign = scanner.at
        is_negative = bool(symbol) and scanner.text.startswith("-", sign)
        scanner.at += is_negative
        amount = self._amount() if not is_negative or scanner.sees_digit() else None
        if amount is None:
            scanner.at = start
            return None
        if is_negative and isinstance(amount, Constant):
            amount = Constant((sign, scanner.at), -amount.value)
        return Condition(symbol or "==", amount)

    def _failure(self) -> Condition | None:
        scanner = self.scanner
        if not scanner.text.startswith("f", scanner.at):
            return None
        scanner.at += 1
        return self._condition(Letters("f", scanner.at - 1, scanner.at))

    def _label_condition(self) -> Condition | None:
        return Condition("==", self.reader.label()) if self.scanner.read(_BEFORE_LABEL) else None

    def _condition(self, letters: Letters) -> Condition:
        if condition := self._written_condition():
            return condition
        self.scanner.read(_CONDITION)
        return Condition("==", self._missing_number(letters))

    def _explosion_condition(self, so_far: Dice) -> Condition:
        scanner = self.scanner
        start = scanner.at
        if condition := self._written_condition():
            ambiguities.unmatched_condition(scanner, so_far, condition, start, explodes=True)
            return condition
        if symbol := scanner.sees(_CONDITION):
            ambiguities.loose_explosion_condition(scanner, symbol)
        return Condition("==", None)

    def _missing_number(self, letters: Letters) -> Node:
        """Report a modifier without its number, with a suggestion if a space or a bare name stands there."""
        scanner = self.scanner
        gap, start = scanner.at, scanner.next_start()
        number = NUMBER.match(scanner.text, start)
        name = scanner.word_at(start) if start == gap or gap > letters.end else ""
        text = scanner.typed[slice(*letters.span)]
        # With no sign between them, letters are more likely the rest of a word, as in `10d6ra6` and `1d8radiant`.
        if name and gap == letters.end and not self.reader.has_value(scanner.typed[start : start + len(name)]):
            span = letters.start, start + len(name)
            unknown = refusal("syntax", "advice.unknown_rule", span, text=scanner.typed[slice(*span)])
            raise other_tools.modifier_at(scanner, letters.start) or unknown
        if not (number or name) or (number and scanner.sides_start(number.end())):
            raise refusal("syntax", "doubts.modifier_number", (letters.start, gap), text=text)
        scanner.at = end = number.end() if number else start + len(name)
        written = scanner.typed[start:end]
        rewrite = [(gap, end, written if number else f"({written})")]
        scanner.doubt("syntax", "modifier_number", (letters.start, end), [rewrite], text=text)
        return Constant((start, end), 1)


def _add(modifiers: list[Modifier], new: Modifier) -> None:
    """Append a modifier. Neighbouring explosions or rerolls of one kind become one, with all their conditions."""
    last = modifiers[-1] if modifiers else None
    if isinstance(new, Explode | Reroll) and isinstance(last, Explode | Reroll) and last.kind == new.kind:
        modifiers[-1] = last._replace(conditions=last.conditions + new.conditions)
    else:
        modifiers.append(new)
