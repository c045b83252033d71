"""Parses a preset as a part of a text, such as `@dnd-attack(ac = 17)`."""

from dicewerk.core import tree
from dicewerk.core.tree import Node
from dicewerk.errors import DiceError, Span, refusal
from dicewerk.lazy_pattern import lazy_pattern
from dicewerk.syntax.diagnostics.doubts import nearest, rewritten
from dicewerk.syntax.presets import Preset, all_presets, find_preset, unknown_parameter
from dicewerk.syntax.reader import Reader
from dicewerk.syntax.scanner import name_form
from dicewerk.values import Number

_NAME = lazy_pattern(r"@([\w-]*)")


def preset_part(reader: Reader) -> Node:
    """Parse the preset at the cursor. Every place in its tree is that of the whole part."""
    scanner, findings = reader.scanner, reader.findings
    start = scanner.at
    preset = _longest_named(reader)
    arguments = _arguments(reader, preset) if scanner.take("(") else {}
    span = start, scanner.at
    rolled = {name: slot for name, slot in reader.rolled_slots.items() if name in preset.parameters}
    arguments = {name: tree.Name(span, name, slot) for name, slot in rolled.items()} | arguments
    values: dict[str, Number] = {}
    for name, about in preset.parameters.items():
        if name not in arguments:
            values[name] = reader.parameters.get(name, about.default)
            reader.preset_defaults.setdefault(name, set()).add(about.default)
    values |= {name: value.value for name, value in arguments.items() if isinstance(value, tree.Constant)}
    bindings = tuple(reader.binding(name, value) for name, value in arguments.items() if name not in values)
    known_rules = len(findings.rules)
    try:
        body = reader.inner_text(preset.expression, values, {name: slot for name, slot, _ in bindings})
    except DiceError as error:
        raise DiceError(error.code, error.cause, span) from None
    for rule in findings.rules[known_rules:]:
        rule.span = span
        move(rule.body, span)
    move(body, span)
    reader.notes += preset.notes_on(values)
    reader.german_labels |= preset.german_labels
    return tree.Let(span, bindings, body) if bindings else body


def _longest_named(reader: Reader) -> Preset:
    scanner = reader.scanner
    found = scanner.sees(_NAME)
    assert found
    written, presets = found[1], all_presets()
    spelt = written.replace("_", "-")
    fitting = [name for name in presets if spelt.startswith(name) and written[len(name) :][:1] in ("", "-")]
    if name := max(fitting, key=len, default=None):
        end = found.start(1) + len(name)
        rest = scanner.typed[end + 1 : found.end()]
        # In `@risk-battel`, a slip in a longer name is more likely than a name that nothing has bound.
        is_open = rest.isalpha() and rest not in (*reader.scope, *reader.rules, *reader.parameters)
        if not is_open or not (nearest(spelt, list(presets)) or "").startswith(f"{name}-"):
            scanner.at = end
            return presets[name]
    try:
        return find_preset(written, found.span())
    except DiceError as error:
        error.suggestions = [rewritten(scanner.typed, [(*found.span(), each)]) for each in error.suggestions]
        raise


def _arguments(reader: Reader, preset: Preset) -> dict[str, Node]:
    scanner = reader.scanner
    opening = scanner.at - 1
    arguments: dict[str, Node] = {}
    reader.brackets += 1
    while arguments or not scanner.take(")"):
        span = scanner.token_span()
        name = name_form(scanner.typed[slice(*span)])
        unnamed = scanner.expected("preset_argument", all=", ".join(preset.parameters) or "–")
        scanner.at = span[1]
        if not scanner.word_at(span[0]) or not scanner.take("="):
            if scanner.take(":"):
                unnamed.suggestions = [rewritten(scanner.typed, [(span[1], scanner.at, " =")])]
            raise unnamed
        if name not in preset.parameters:
            error = unknown_parameter(preset, name, span)
            close = nearest(name, list(preset.parameters))
            error.suggestions = [rewritten(scanner.typed, [(*span, close)])] if close else []
            raise error
        if name in arguments:
            raise refusal("invalid", "syntax.argument_twice", span, name=name)
        arguments[name] = reader.expression()
        if not scanner.take(","):
            reader.close(")", opening)
            break
    reader.brackets -= 1
    return arguments


def move(root: Node, span: Span) -> None:
    """Give every node this place. The nodes are frozen, but nothing else has seen them yet."""
    for node in tree.walk(root, into_rules=False):
        for part in (node, *(value for value in vars(node).values() if isinstance(value, tree.FaceList))):
            object.__setattr__(part, "span", span)
