"""Parses a list of faces: of a die, of a deck, or of the values that `count` looks for."""

from fractions import Fraction

from dicewerk import limits
from dicewerk.core.faces import Faces
from dicewerk.core.tree import Constant, FaceEntry, FaceList, Node, is_literal
from dicewerk.errors import DiceError, refusal
from dicewerk.lazy_pattern import lazy_pattern
from dicewerk.syntax.diagnostics.doubts import rewritten
from dicewerk.syntax.reader import Reader
from dicewerk.syntax.scanner import NUMBER, Scanner, unmistakable_decimal
from dicewerk.values import Number, simplest

_SIGN = lazy_pattern(r"[+-]? *")
_INTEGER = lazy_pattern(r"[0-9]+(?:(?:\.[0-9]{3}){2,})?")
# `1:0,5, 2` has a comma without a space and then one with a space, so the first may be a decimal comma.
_DECIMAL_COMMA = lazy_pattern(r"([0-9]{1,9}),([0-9]{1,9})(?=, )")
_LAST_DECIMAL_COMMA = lazy_pattern(r"([0-9]{1,9}),([0-9]{1,9})(?= *[})])")
_BARE_PART = lazy_pattern(r'[^,:;{}()"\n]*[^,:;{}()"\n ]')


def die_faces(reader: Reader) -> Faces | FaceList:
    """Parse the faces of a die, with the cursor behind the brace. Plain whole numbers become `Faces`."""
    listed = face_list(reader, "}")
    runs = []
    for first, last, weight in listed.entries:
        ends = [end.value for end in (first, last or first) if is_literal(end) and isinstance(end.value, int)]
        if weight or len(ends) < 2:
            return listed
        runs.append(range(min(ends), max(ends) + 1))
    faces = Faces(tuple(runs))
    if faces.size > limits.SIDES:
        raise refusal("limit", "meaning.too_many_sides", listed.span, limit=limits.SIDES)
    return faces


def face_list(reader: Reader, closing: str) -> FaceList:
    """Parse the entries and the closing bracket. The cursor stands behind the opening one."""
    scanner = reader.scanner
    opening = scanner.at - 1
    entries = []
    while True:
        start = scanner.skip()
        first = _face(reader)
        last = _face(reader) if scanner.take_range_dots() else None
        if last and is_literal(first) and is_literal(last) and last.value < first.value:
            span = start, scanner.at
            scanner.doubt("invalid", "descending", span, [[(*span, f"{last.value}..{first.value}")]])
        entries.append(FaceEntry(first, last, _weight(reader, opening) if scanner.take(":") else None))
        if scanner.take(closing):
            return FaceList((opening, scanner.at), tuple(entries))
        if not scanner.take(","):
            raise _not_listable(scanner, "face_list", (entries[-1].weight or last or first).span[0])


def _face(reader: Reader) -> Node:
    scanner = reader.scanner
    start = scanner.skip()
    if scanner.text.startswith("(", start):
        return reader.bracketed()
    if label := reader.label():
        return label
    sign, written = scanner.read(_SIGN), scanner.read(_INTEGER)
    if not (sign and written):
        raise _not_listable(scanner, "face_list", start)
    digits = written[0].replace(".", "").lstrip("0") or "0"
    if len(digits) > limits.WRITTEN_DIGITS:
        raise refusal("limit", "syntax.number_digits", written.span(), limit=limits.WRITTEN_DIGITS)
    return Constant((start, scanner.at), -int(digits) if "-" in sign[0] else int(digits))


def _weight(reader: Reader, opening: int) -> Node:
    scanner = reader.scanner
    start = scanner.skip()
    if scanner.text.startswith("(", start):
        return reader.bracketed()
    is_spaced = ", " in scanner.text[opening:start]
    if found := scanner.read(_DECIMAL_COMMA) or (scanner.read(_LAST_DECIMAL_COMMA) if is_spaced else None):
        meanings = unmistakable_decimal(found[1], found[2]), f"{found[1]}, {found[2]}"
        rewrites = [[(*found.span(), meaning)] for meaning in meanings]
        scanner.doubt("ambiguous", "weight_comma", found.span(), rewrites, text=found[0])
        return Constant(found.span(), 1)
    sign = -1 if scanner.take("-") else 1
    parts: list[Number] = []
    while not parts or (len(parts) == 1 and scanner.take("/")):
        scanner.skip()
        if not scanner.sees(NUMBER):
            raise _not_listable(scanner, "weight", start)
        parts.append(scanner.number())
    span = start, scanner.at
    if parts[1:] == [0]:
        raise refusal("invalid", "meaning.division_by_zero", span)
    weight = sign * simplest(Fraction(parts[0], parts[1] if parts[1:] else 1))
    if weight < 0:
        raise refusal("invalid", "meaning.weight", span, weight=weight)
    return Constant(span, weight)


def _not_listable(scanner: Scanner, key: str, start: int) -> DiceError:
    """Return the error for a face or weight at `start` that lacks its brackets or quotes."""
    error = scanner.expected(key)
    part = _BARE_PART.match(scanner.text, start)
    if part and part.end() > scanner.next_start():
        written = scanner.typed[start : part.end()]
        fixes = [f"({written})"] + ([f'"{written}"'] if key == "face_list" and written.isalpha() else [])
        error.suggestions = [rewritten(scanner.typed, [(start, part.end(), fix)]) for fix in fixes]
    return error
