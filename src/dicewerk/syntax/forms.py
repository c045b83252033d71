"""Parses what stands in round brackets behind a name, and records."""

from dicewerk import limits
from dicewerk.core import tree
from dicewerk.core.tree import Node
from dicewerk.errors import Span, refusal
from dicewerk.lazy_pattern import lazy_pattern
from dicewerk.syntax import calls
from dicewerk.syntax.face_lists import face_list
from dicewerk.syntax.lookahead import behind_match
from dicewerk.syntax.modifiers import KEEP_KINDS, modifier_at
from dicewerk.syntax.reader import Reader
from dicewerk.syntax.scanner import Scanner, name_form
from dicewerk.values import Comparison

_DOT = lazy_pattern(r"\.(?=[^\W\d_])", first=".")
_AIMS: dict[str, tree.Aim] = {"best": "best", "least": "least"}


def call(reader: Reader, name: str, name_span: Span) -> Node:
    """Parse the call of a rule or a function. The cursor stands behind the opening bracket."""
    scanner = reader.scanner
    start, opening = name_span[0], scanner.at - 1
    function = scanner.text[slice(*name_span)]
    if rule := reader.rules.get(name):
        return calls.rule_call(scanner, start, rule, _arguments(reader, opening))
    if function == "deck":
        cards = face_list(reader, ")")
        return tree.Deck((start, scanner.at), cards)
    if function == "subsets":
        raise refusal("invalid", "syntax.subsets", name_span)
    if function == "each" or (function in _AIMS and _word_before(scanner, "in")):
        return _over(reader, function, start)
    if function in _AIMS:
        if not (options := _arguments(reader, opening)):
            raise refusal("invalid", "doubts.arguments", (start, scanner.at), function=function, example="best(4, d6)")
        return tree.Choice((start, scanner.at), _AIMS[function], tuple(options))
    if function in ("count", "only"):
        return _counting(reader, name_span)
    return calls.build(reader, name_span, _arguments(reader, opening))


def record(reader: Reader, start: int) -> Node | None:
    """Parse a record, if the bracket before the cursor opens one."""
    scanner = reader.scanner
    if not _word_before(scanner, ":"):
        return None
    fields: dict[str, Node] = {}
    reader.brackets += 1
    while not fields or scanner.take(","):
        if not _word_before(scanner, ":"):
            raise scanner.expected("field_name")
        span = scanner.token_span()
        name = name_form(scanner.typed[slice(*span)])
        if name in fields:
            raise refusal("invalid", "syntax.field_twice", span, name=name)
        if len(fields) == limits.FIELDS:
            raise refusal("invalid", "syntax.too_many_fields", span, limit=limits.FIELDS)
        scanner.at = span[1]
        scanner.take(":")
        fields[name] = reader.expression()
    reader.brackets -= 1
    reader.close(")", start)
    return tree.MakeRecord((start, scanner.at), tuple(fields), tuple(fields.values()))


def with_field(scanner: Scanner, start: int, node: Node) -> Node:
    """Read `.name` behind something that may be a record. A field is never a record itself."""
    if tree.is_literal(node) or isinstance(node, tree.Dice) or not scanner.sees(_DOT):
        return node
    if not (word := scanner.word_at(scanner.at + 1)):
        return node
    scanner.at += 1 + len(word)
    return tree.Field((start, scanner.at), node, name_form(scanner.typed[scanner.at - len(word) : scanner.at]))


def _word_before(scanner: Scanner, follower: str) -> bool:
    """Tell whether the next token is a word, and this sign or keyword comes behind it."""
    back, start = scanner.at, scanner.next_start()
    scanner.at = start + len(scanner.word_at(start))
    found = scanner.at > start and (scanner.take_keyword if follower.isalpha() else scanner.take)(follower)
    scanner.at = back
    return found


def _arguments(reader: Reader, opening: int) -> list[Node]:
    return [] if reader.scanner.take(")") else reader.items(")", opening)


def _counting(reader: Reader, name_span: Span) -> Node:
    scanner = reader.scanner
    opening = scanner.at - 1
    arguments: list[Node] = []
    symbol: Comparison = "=="
    listed = None
    reader.brackets += 1
    while arguments or not scanner.take(")"):
        scanner.skip()
        if len(arguments) == 1 and (written := scanner.read_comparison()):
            symbol = written
        if len(arguments) == 1 and _opens_list(scanner):
            listed = face_list(reader, "}")
            if symbol not in ("==", "!="):
                raise refusal("invalid", "syntax.list_compared", listed.span, symbol=symbol)
        arguments.append(listed.entries[0].first if listed and len(arguments) == 1 else reader.expression())
        if not scanner.take(","):
            reader.close(")", opening)
            break
    reader.brackets -= 1
    return calls.build(reader, name_span, arguments, symbol, listed)


def _opens_list(scanner: Scanner) -> bool:
    """Move behind a brace, unless it opens a group, which has a keep or drop behind it."""
    start = scanner.next_start()
    if not scanner.text.startswith("{", start):
        return False
    end = behind_match(scanner.text, start + 1, "{", "}")
    return not (end and modifier_at(scanner.text, end, KEEP_KINDS)) and scanner.take("{")


def _over(reader: Reader, function: str, start: int) -> Node:
    """Parse `x in …: body)` for `each`, `best` and `least`."""
    scanner = reader.scanner
    opening = scanner.at - 1
    if not _word_before(scanner, "in"):
        raise scanner.expected("each")
    name, _ = reader.new_name()
    scanner.take_keyword("in")
    reader.brackets += 1
    subsets = None if function == "each" else _subsets(reader)
    over = subsets.pool if subsets else _range_or_pool(reader, function)
    if not scanner.take(":"):
        error = scanner.expected("colon", function=function)
        if scanner.take(",") or scanner.take(";"):
            error.suggestions = [f"{scanner.typed[: scanner.at - 1]}:{scanner.typed[scanner.at :]}"]
        raise error
    slot, outer = reader.new_slot(name), reader.scope
    reader.findings.kinds.declare(slot, "pool" if subsets else "number")
    reader.scope = outer | {name: slot}
    body = reader.expression()
    reader.scope = outer
    reader.brackets -= 1
    reader.close(")", opening)
    if function == "each":
        return tree.Each((start, scanner.at), name, slot, over, body)
    return tree.ChoiceOver((start, scanner.at), _AIMS[function], name, slot, subsets or over, body)


def _subsets(reader: Reader) -> tree.Subsets | None:
    scanner = reader.scanner
    span = scanner.token_span()
    is_hidden = name_form(scanner.typed[slice(*span)]) in reader.rules
    if is_hidden or not _word_before(scanner, "(") or not scanner.take_keyword("subsets"):
        return None
    scanner.take("(")
    arguments = _arguments(reader, scanner.at - 1)
    if len(arguments) != 1:
        raise refusal("invalid", "syntax.subsets", (span[0], scanner.at))
    calls.check_pool(reader, "subsets", arguments[0])
    return tree.Subsets(arguments[0])


def _range_or_pool(reader: Reader, function: str) -> Node | tree.Range:
    scanner = reader.scanner
    start = scanner.next_start()
    if _opens_list(scanner):
        face_list(reader, "}")
        rewrite = [(start, start + 1, "deck("), (scanner.at - 1, scanner.at, ")")]
        scanner.doubt("syntax", "list_after_in", (start, scanner.at), [rewrite])
        return tree.Name((start, scanner.at), "", -1)
    first = reader.expression()
    if scanner.take_range_dots():
        return tree.Range(first, reader.expression())
    calls.check_pool(reader, function, first)
    return first
