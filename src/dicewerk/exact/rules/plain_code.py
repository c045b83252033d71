"""Writes the parts of a text that roll nothing and stay among whole numbers as Python expressions.

The code holds only numbers, operators and variables that are named after slots. No word of the text gets into it.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from dicewerk.core import tree
from dicewerk.core.tree import Node

SMALL_BITS = 64  # what a state or a roll hands to the code has at most this many
_MOST_BITS = 2_000  # well within the limit on digits, which the code therefore need not check

Scope = Mapping[int, int]  # the slots that have a variable, each with the most bits that its value may have
Free = Mapping[Node, frozenset[int]]


class Code(NamedTuple):
    """An expression that gives an int of at most `bits` bits, or raises `ZeroDivisionError`."""

    text: str
    bits: int


def variable(slot: int) -> str:
    return f"v{slot}".replace("-", "_")


def tuple_of(texts: Iterable[str]) -> str:
    return f"({''.join(f'{text}, ' for text in texts)})"


def plain(node: Node, scope: Scope) -> Code | None:
    """Return the code for a node, or None if the node is not that simple."""
    if isinstance(node, tree.Constant):
        is_small = type(node.value) is int and node.value.bit_length() <= SMALL_BITS
        return Code(f"({node.value})", node.value.numerator.bit_length()) if is_small else None
    if isinstance(node, tree.Name):
        return Code(variable(node.slot), scope[node.slot]) if node.slot in scope else None
    if not is_operation(node):
        return None
    parts = []
    for child in tree.children(node):
        if (part := plain(child, scope)) is None:
            return None
        parts.append(part)
    return operation(node, parts)


def is_operation(node: Node) -> bool:
    """Tell whether the node makes a whole number of whole numbers."""
    if isinstance(node, tree.Arithmetic):
        return all(symbol != "/" for symbol, _ in node.rest)
    if isinstance(node, tree.Call):
        return node.name in ("min", "max", "abs")
    return isinstance(node, tree.Tagged | tree.Unary | tree.Compare | tree.Logic | tree.If)


def operation(node: Node, parts: list[Code]) -> Code | None:
    """Return the code for an operation, given that for its children. It is None if the result may be huge."""
    texts, bits = [part.text for part in parts], max(part.bits for part in parts)
    match node:
        case tree.Arithmetic():
            bits = bits + len(parts).bit_length() if node.is_sum else sum(part.bits for part in parts)
            text = texts[0] + "".join(f" {symbol} {it}" for (symbol, _), it in zip(node.rest, texts[1:], strict=True))
        case tree.Compare():
            text = f"1 if {texts[0]} {node.operator} {texts[1]} else 0"
        case tree.Logic():
            text = f"1 if {f' {node.operator} '.join(texts)} else 0"
        case tree.Unary():
            text = f"0 if {texts[0]} else 1" if node.operator == "not" else node.operator + texts[0]
        case tree.If():
            pairs = zip(texts[:-1:2], texts[1::2], strict=True)
            text = "".join(f"{then} if {condition} else " for condition, then in pairs) + texts[-1]
        case tree.Call() if node.name == "abs" or len(parts) > 1:
            text = f"{node.name}({', '.join(texts)})"
        case _:  # a tag, or the least or the greatest of one number
            text = texts[0]
    return Code(f"({text})", max(bits, 1)) if bits <= _MOST_BITS else None


def views(nodes: Iterable[Node], scope: Scope, free: Free) -> list[str]:
    """Return the expressions through which the nodes see the names of the scope.

    Values of these names on which all the expressions agree give the same odds. `r + 7 >= 15` sees two kinds of `r`.
    """
    found: list[str] = []
    waiting = list(nodes)
    while waiting:
        node = waiting.pop()
        if free[node].isdisjoint(scope):
            continue
        if code := plain(node, scope):
            found.append(code.text)
        elif isinstance(node, tree.Choice | tree.ChoiceOver):  # the player is shown the names themselves
            found += [variable(slot) for slot in free[node] if slot in scope]
        else:
            if isinstance(node, tree.RuleCall):
                found += [variable(slot) for slot in node.rule.captured if slot in scope]
            waiting += tree.children(node)
    return sorted(set(found))
