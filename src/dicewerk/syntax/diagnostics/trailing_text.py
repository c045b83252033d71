"""Text that the grammar has no place for, and what its author may have meant."""

import re
from collections.abc import Container, Sequence

from dicewerk.core.tree import Constant, Dice, Keep, Name, Node, is_literal, walk
from dicewerk.errors import DiceError, Span, refusal
from dicewerk.language.catalog import Message
from dicewerk.lazy_pattern import lazy_pattern
from dicewerk.syntax.diagnostics import other_tools, rules_in_words, strays
from dicewerk.syntax.diagnostics.doubts import Doubt, Rewrite, advice, rewritten
from dicewerk.syntax.diagnostics.prose import end_of_phrase, is_prose
from dicewerk.syntax.modifiers import is_dice_word
from dicewerk.syntax.scanner import COMPARISON, Scanner

_SIDES_MISSING = lazy_pattern(r"[dw](?:([^\W\d]\w*)|\b)")
_OPERAND = lazy_pattern(r"[0-9(]|[dw](?:[0-9%]|f\b)")
_DEFINITION = lazy_pattern(r"\w+ *(?:\([\w, ]*\) *)?=(?!=)")
_NO_OPERAND = lazy_pattern(r"[ \n]*$|[<>=≤≥]")
_SHOWN_LENGTH = 60


def explain(scanner: Scanner, tree: Node, term: Node | None, names: Container[str]) -> DiceError:
    """Return the error for what follows a whole expression. Its suggestions are still to be checked.

    `term` is the last operand, and `names` are those that have a value.
    """
    if error := strays.behind_operand(scanner, term) or rules_in_words.target(scanner, tree):
        return error
    if isinstance(tree, Name) and tree.slot < 0 and (error := _leading_words(scanner, tree.span[0])):
        return error
    span = scanner.token_span()
    if scanner.text[slice(*span)] == "given":
        key, rewrites = "syntax.given_without_chain", _with_a_name(scanner, tree, span)
    elif scanner.text[span[0]].isalnum() or scanner.text[span[0]] == "(":
        key, rewrites = _word_or_operand(scanner, tree, term, names)
    else:
        key, rewrites = _sign(scanner, tree, names)
    if key == "advice.unknown_rule":
        span = _whole_phrase(scanner)
    return advice(scanner.typed, Message(key, text=scanner.typed[slice(*span)][:_SHOWN_LENGTH]), span, rewrites)


def _sign(scanner: Scanner, tree: Node, names: Container[str]) -> tuple[str, list[Rewrite]]:
    text, start = scanner.text, scanner.next_start()
    first, rest = tree.span[0], scanner.typed[start + 1 :].strip()
    match text[start]:
        case "#" if is_literal(tree):
            return "syntax.several_times", _repeated(scanner, tree, start + 1)
        case "#":
            return "syntax.comment_space", [[(start, start, " ")]] if is_prose(rest, names) else []
        case ")" | "}" | "]":
            # Before the end of the text, it matters where the bracket was meant to open.
            return "syntax.unopened", [] if rest or "[[" in text else [[(start, start + 1, "")]]
        case ";" if not rest:
            return "syntax.leftover", [[(start, start + 1, "")]]
        case ";" if _DEFINITION.match(text, first):
            return "syntax.let_missing", [[(first, first, "let ")]]
        case ";" | "," if _OPERAND.match(rest.lower()):
            return "advice.several_rolls", []
        case ":" if (word := scanner.word_at(first)) == text[first : scanner.at] and not is_dice_word(word):
            stop = len(text.rstrip())
            return "syntax.record_brackets", [[(first, first, "("), (stop, stop, ")")]]
        case "[":
            return "syntax.tag", []
    return "syntax.leftover", []


def _word_or_operand(
    scanner: Scanner, tree: Node, term: Node | None, names: Container[str]
) -> tuple[str, list[Rewrite]]:
    text, end, start = scanner.text, scanner.at, scanner.next_start()
    behind_number = isinstance(term, Constant) and term.span[1] == end
    if start > end and is_literal(tree) and re.compile("[0-9]+[dw][0-9]").match(text, start):
        return "syntax.several_times", _repeated(scanner, tree, start)
    if text[end] == "(" and not isinstance(term, Dice) and (behind_number or text[end - 1] == ")"):
        return "syntax.operator_missing", [[(end, end, "*")]]
    if _OPERAND.match(text, start) and (start > end or not text[start].isalpha()):
        # A lost plus, a target and a second roll look alike, so nothing is suggested.
        return "advice.operator_or_rolls", []
    if behind_number and (die := scanner.sees(_SIDES_MISSING)):
        name = scanner.typed[slice(*die.span(1))] if die[1] else ""
        is_name = name in names or len(name) == 1
        return "syntax.sides_missing", [[(*die.span(1), f"({name})")]] if is_name else []
    if start > end and is_prose(scanner.typed[slice(*_whole_phrase(scanner))], names):
        return "syntax.words", [[(start, start, "# ")]]
    return "advice.unknown_rule", []


def _whole_phrase(scanner: Scanner) -> Span:
    """Return the place of the word at the cursor, with the rest of its line up to a comment."""
    start = scanner.next_start()
    if letters := re.search(r"[^\W\d]+$", scanner.text[:start][-20:]):
        start -= len(letters[0])  # the parser has taken the e of `2d6energy` for a modifier
    return start, end_of_phrase(scanner.text, start)


def _repeated(scanner: Scanner, times: Node, start: int) -> list[Rewrite]:
    stop = end_of_phrase(scanner.text, start)
    return [[(times.span[0], start, f"repeat({scanner.typed[slice(*times.span)]}, "), (stop, stop, ")")]]


def _leading_words(scanner: Scanner, start: int) -> DiceError | None:
    """Explain `adv d20+5` and `Attack d20+5`, whose first word the parser has taken for a name."""
    words = re.compile(r"([^\W\d]+(?: +[^\W\d]+)*?) +(?=[0-9]*[dw][0-9%])").match(scanner.text, start)
    if not words:
        return None
    if (error := rules_in_words.advantage(scanner, start)) and error.start == start:
        return error
    typed, stop = scanner.typed[slice(*words.span(1))], len(scanner.text.rstrip())
    rewrites = [[(*words.span(), ""), (stop, stop, f" # {typed}")]] if is_prose(typed) else []
    return advice(scanner.typed, Message("advice.leading_words", text=typed[:_SHOWN_LENGTH]), words.span(1), rewrites)


def _with_a_name(scanner: Scanner, tree: Node, keyword: Span) -> list[Rewrite]:
    """Suggest `let r = 2d6; r given r >= 7` for `2d6 given 2d6 >= 7`."""
    text = scanner.text
    start = tree.span[0]
    name = next((name for name in ("r", "roll") if not re.search(rf"\b{name}\b", text)), "rolled")
    dice = [node.span for node in walk(tree) if isinstance(node, Dice)]
    for first, last in [(start, scanner.at), *dice[:20]]:
        same = re.compile(rf"(?<![\w)]){re.escape(text[first:last])}(?![\w!])")
        if again := [(*found.span(), name) for found in same.finditer(text, keyword[1])]:
            return [[(start, start, f"let {name} = {scanner.typed[first:last]}; "), (first, last, name), *again]]
    if COMPARISON.match(text, len(text) - len(text[keyword[1] :].lstrip())):
        return [[(start, start, f"let {name} = "), (scanner.at, keyword[1], f"; {name} given {name}")]]
    return []


def refuse_bare_x(scanner: Scanner, term: Node | None) -> None:
    """Refuse `2d6x` and `2d6x>=5`, which explode in Foundry. The cursor stands behind the `x`."""
    start = scanner.at - 1
    if isinstance(term, Dice) and term.span[1] == start and scanner.sees(_NO_OPERAND):
        suggestion = rewritten(scanner.typed, [(start, start + 1, "!")])
        raise DiceError("syntax", Message("syntax.x_alone"), (start, start + 1), [suggestion])


def check_group(scanner: Scanner, brackets: Span, items: Sequence[Node], keeps: Sequence[Keep]) -> None:
    """Check that a group has two or more totals, and a keep or drop."""
    start, end = brackets
    if scanner.text[start] == "{" and not keeps and (test := COMPARISON.match(scanner.text, scanner.next_start())):
        # Roll20 counts the dice or totals that pass, so neither a sum nor a keep may be suggested.
        span = start, test.end()
        cause = other_tools.in_dialect("Roll20", "{…}" + test[0])
        scanner.doubts.append(Doubt("syntax", cause, span, []))
    elif len(items) == 1:
        if keeps and not isinstance(items[0], Dice):
            raise refusal("syntax", "doubts.group_of_one", (start, scanner.at))
        unwrapped = [(start, items[0].span[0], ""), (items[0].span[1], end, "")]
        rounded = [(start, start + 1, "("), (end - 1, end, ")")]
        rewrite = unwrapped if isinstance(items[0], Dice) else rounded
        scanner.doubt("syntax", "group_of_one", (start, scanner.at), [rewrite])
    elif not keeps:
        pooled = [(start, start + 1, "pool("), (end - 1, end, ")")]
        scanner.doubt("syntax", "group_without_keep", brackets, [pooled])
