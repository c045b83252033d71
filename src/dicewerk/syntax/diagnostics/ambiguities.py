"""Places where dice tools disagree, or where a text cannot mean what it says. Each is recorded with its fixes."""

import re

from dicewerk.core.bounds import constant_of, faces_of, most_kept
from dicewerk.core.faces import Match
from dicewerk.core.tree import (
    Clamp,
    Condition,
    Dice,
    Explode,
    Keep,
    Node,
    Successes,
    is_literal,
    untagged,
)
from dicewerk.errors import Span
from dicewerk.lazy_pattern import lazy_pattern
from dicewerk.syntax.diagnostics.doubts import Rewrite
from dicewerk.syntax.modifiers import Letters
from dicewerk.syntax.scanner import COMPARISON_SPELLINGS, Scanner, unmistakable_decimal

_OPERAND = lazy_pattern(r" *(?:(-? *[0-9]+)(?![0-9.]| *[dw][0-9%({f])|([^\W\d]\w*)(?![\w(]))?")
_TIMES_FACE = lazy_pattern(r"x([0-9]{1,10})(?![0-9.]| *[dw][0-9%({f])")
_NUMBER_TEST = lazy_pattern(r"(?:[<>]=?|=)[0-9]+")
_FAILURES = lazy_pattern(r"f[<>=≤≥]{0,2}-?[0-9]+")
_DECIMAL_COMMA = lazy_pattern(r"([0-9]+)((?:,[0-9]+)+)(?![0-9.]| *[dw][0-9%({f])")
_FACTOR_BEFORE = lazy_pattern(r"(?:[*/]|(?<![^\W\d])x)[ \n+-]*$")
_FACTOR_AFTER = lazy_pattern(r" *(?:[*/]|x(?![a-ce-vx-z]))")


def not_equal(scanner: Scanner) -> bool:
    """Question `2d6!=4`, with the cursor at the `!`. Return whether to parse the rest as a comparison."""
    start = scanner.at
    if scanner.text.startswith("!==", start):
        return False
    rewrites = [_spaced(scanner, (start, start + 2)), _as_condition(scanner, start + 1, start + 2, "")]
    scanner.doubt("ambiguous", "not_equal", (start, start + 2), rewrites)
    return True


def loose_explosion_condition(scanner: Scanner, symbol: re.Match[str]) -> None:
    """Question `d6!>= 5` and `d6!>=n`, where the symbol may belong to the explosion or start a comparison."""
    rewrites = [_spaced(scanner, symbol.span()), _as_condition(scanner, symbol.end(), symbol.end(), symbol[0])]
    scanner.doubt("ambiguous", "loose_condition", symbol.span(), rewrites)


def bare_drop(scanner: Scanner, so_far: Dice, drop: Keep) -> None:
    """Question `1d4d6`, whose second `d` would drop every die."""
    if is_literal(so_far.count) and is_literal(drop.amount) and (constant_of(drop.amount) or 0) >= most_kept(so_far):
        start, end = so_far.span
        rewrites = [[(start, start, "("), (end, end, ")")], [(end, end, "+")]]
        scanner.doubt("ambiguous", "bare_drop", (start, scanner.at), rewrites)


def keep_before_comparison(scanner: Scanner, letters: Letters, so_far: Dice | None) -> None:
    """Question `2d20kh>15`, which lacks a number, and `4d6k>3`, which keeps dice by their value in Avrae."""
    start, end = letters.span
    rewrites = [[(end, end, "1 " if scanner.text[end] == "!" else "1")]]
    if letters.text == "k":
        test = _NUMBER_TEST.match(scanner.text, end)
        first = so_far.span[0] if so_far else start
        rewrites = [[(first, first, "only("), (start, test.end(), f", {test[0]})")]] if test and so_far else []
    scanner.doubt("syntax", "keep_before_comparison", (start, end), rewrites, text=scanner.typed[start:end])


def unclear_reroll(scanner: Scanner, letters: Span) -> None:
    """Question `d6r1`. The cursor stands behind the condition. In Roll20, `r<2` rerolls twos as well."""
    start, end = letters
    rewrites = [[(start, end, clear)] for clear in ("ro", "rr")]
    if scanner.text[end] in "<>" and scanner.text[end + 1 : end + 2] != "=":
        rewrites.append([(start, end + 1, f"rr{scanner.text[end]}=")])
    scanner.doubt("ambiguous", "reroll", (start, scanner.at), rewrites)


def critical_mark(scanner: Scanner, so_far: Dice, successes: Successes) -> None:
    """Question `1d20cs>19`, which marks a critical hit in other tools and counts successes here."""
    faces = faces_of(so_far)
    if not (faces and faces.sides == 20 and is_literal(so_far.count) and most_kept(so_far) == 1):
        return
    start, end = so_far.span
    symbol, amount = successes.success
    rewrites: list[Rewrite] = [[(end, scanner.at, "")]]
    if amount and not successes.failure:
        rewrites.append([(start, start, "("), (end, scanner.at, f" {symbol} {_as_amount(scanner, amount)})")])
    scanner.doubt("ambiguous", "critical_mark", (end, scanner.at), rewrites)


def unmatched_condition(scanner: Scanner, so_far: Dice, condition: Condition, start: int, *, explodes: bool) -> None:
    """Question `d6!>=8` and `d6ro<1`, which no face meets. The condition runs from `start` to the cursor."""
    faces = faces_of(so_far)
    symbol, amount = condition
    if faces is None or amount is None or not is_literal(amount):
        return
    # These leave dice with values that are no faces.
    if any(isinstance(m, Clamp) or (isinstance(m, Explode) and m.kind != "!") for m in so_far.modifiers):
        return
    if Match(((symbol, amount.value),)).how_many(faces):
        return
    span = start, scanner.at
    number = _as_amount(scanner, amount)
    rewrites = [[(*span, f" {symbol} {number}")]] if explodes and symbol != "==" else []
    if symbol in ("<", ">") and amount.value in faces:
        rewrites.append([(*span, f"{symbol}={number}")])
    scanner.doubt(
        "invalid",
        "no_such_face" if symbol == "==" else "unmatched",
        span,
        rewrites,
        text=scanner.typed[start : scanner.at],
    )


def sum_or_successes(scanner: Scanner, term: Node, symbol: Span, number: Node) -> None:
    """Question `10d10>=8`, which may compare the sum or count successes.

    `term` ends where the symbol starts, and `number` is the first operand behind it.
    """
    dice = untagged(term)
    written = scanner.text[slice(*symbol)]
    if not isinstance(dice, Dice) or dice.counts_successes or written in ("==", "!=", "≠"):
        return
    if scanner.doubts and scanner.doubts[-1].span == symbol:
        return  # it may be the condition of an explosion, which has been said
    faces, value = faces_of(dice), constant_of(number)
    if faces is None or value is None or most_kept(dice) <= 1 or not faces.lowest <= value <= faces.highest:
        return
    amount = _as_amount(scanner, number)
    if failures := scanner.read(_FAILURES):
        amount += failures[0]
    tag = scanner.typed[dice.span[1] : symbol[0]]
    counted = (
        [written, written + "="]
        if written in ("<", ">")
        else [COMPARISON_SPELLINGS[written] if written in "≤≥" else written]
    )
    rewrites = [[(dice.span[1], scanner.at, f"cs{comparison}{amount}{tag}")] for comparison in counted]
    scanner.doubt("ambiguous", "successes", (dice.span[0], scanner.at), [_spaced(scanner, symbol), *rewrites])


def times_or_explode(scanner: Scanner, dice: Dice) -> None:
    """Question `2d6x3`, which may multiply or explode. The cursor stands behind the dice."""
    found, faces = scanner.sees(_TIMES_FACE), faces_of(dice)
    if found and faces and int(found[1]) in faces and not dice.counts_successes:
        if capped := _NUMBER_TEST.match(scanner.text, found.end()):
            span = found.start(), capped.end()
            scanner.doubt("ambiguous", "capped_explosion", span, [], text=scanner.typed[slice(*span)])
            return
        rewrites = [[(scanner.at, scanner.at + 1, meant)] for meant in "*!"]
        scanner.doubt("ambiguous", "times_or_explode", found.span(), rewrites)


def times_or_repeat(scanner: Scanner, left: Node, symbol: Span, right: Node) -> None:
    """Question `3xW20`, which may multiply one roll or ask for three."""
    if is_literal(left) and isinstance(untagged(right), Dice) and scanner.at == right.span[1]:
        start, end = left.span[0], right.span[1]
        repeated = [(start, start, "repeat("), (left.span[1], right.span[0], ", "), (end, end, ")")]
        scanner.doubt("ambiguous", "times_or_repeat", (start, end), [[(*symbol, "*")], repeated])


def decimal_comma(scanner: Scanner, *, in_brackets: bool) -> bool:
    """Question `2d6*1,5`, and return whether the number was consumed.

    In brackets a comma may also part arguments, so there only the usual factors count.
    """
    comma = scanner.behind("0123456789", scanner.at)
    is_between_digits = scanner.text.startswith(",", comma) and scanner.text[comma + 1 : comma + 2].isdigit()
    is_usual_factor = scanner.text.startswith(("5", "25", "75"), comma + 1)
    may_be_decimal = not in_brackets or (is_usual_factor and scanner.text[scanner.at : comma] in ("0", "1"))
    found = scanner.sees(_DECIMAL_COMMA) if is_between_digits and may_be_decimal else None
    if not found or len(found[0]) > 100:
        return False
    whole, groups = found[1], found[2].split(",")[1:]
    start, end = found.start(), found.start(2) + 1 + len(groups[0])
    rewrites = [[(start, end, unmistakable_decimal(whole, groups[0]))]]
    if in_brackets:
        is_factor = _FACTOR_BEFORE.search(scanner.text[:start][-20:]) or _FACTOR_AFTER.match(scanner.text, end)
        if not is_factor or groups[0] not in ("5", "25", "75", "50"):
            return False
        if not _FACTOR_BEFORE.search(scanner.text[:start][-20:]):
            rewrites.append([(found.start(2) + 1, found.start(2) + 1, " ")])
    elif int(whole) and all(len(group) == 3 for group in groups):
        end = found.end()
        rewrites.insert(0, [(start, end, whole + "".join(groups))])
    scanner.at = end
    scanner.doubt("syntax", "decimal_comma", (start, end), rewrites, text=scanner.typed[start:end])
    return True


def _spaced(scanner: Scanner, symbol: Span) -> Rewrite:
    start, end = symbol
    return [(start, end, f" {scanner.typed[start:end]}" + ("" if scanner.text.startswith(" ", end) else " "))]


def _as_condition(scanner: Scanner, start: int, behind_symbol: int, symbol: str) -> Rewrite:
    """Turn the operand behind a comparison into a modifier's amount. No edit at all where that cannot be done."""
    operand = _OPERAND.match(scanner.text, behind_symbol)
    if not operand or not operand.lastindex:
        return [(start, behind_symbol, "")] if scanner.text.startswith("(", behind_symbol) else []
    written = scanner.typed[slice(*operand.span(operand.lastindex))].replace(" ", "")
    bare = operand[1] and (symbol or not operand[1].startswith("-"))
    return [(start, operand.end(), written if bare else f"({written})")]


def _as_amount(scanner: Scanner, node: Node) -> str:
    written = scanner.typed[slice(*node.span)]
    if is_literal(node) and node.value.denominator == 1:
        return str(node.value)
    return f"({written})"
