"""Parses a chain of `let`: its names, its rules and the condition that may end it."""

from dicewerk.core.rule_links import names_read
from dicewerk.core.tree import Binding, Given, Let, Name, Node, Rule
from dicewerk.errors import refusal
from dicewerk.language.catalog import Message
from dicewerk.syntax.lookahead import behind_match
from dicewerk.syntax.reader import Reader
from dicewerk.syntax.scanner import Scanner


def chain(reader: Reader, start: int) -> Node:
    """Parse a chain. The cursor stands behind its first `let`."""
    scanner = reader.scanner
    outer = reader.scope, reader.rules
    reader.scope, reader.rules = dict(reader.scope), dict(reader.rules)
    reader.chains += 1
    bindings: list[Binding] = []
    waiting: list[tuple[Rule, int]] = []
    while True:
        waiting = waiting or _declare_run(reader)
        if waiting:
            rule, scanner.at = waiting.pop(0)
            around = reader.scope
            reader.scope = around | dict(zip(rule.parameter_names, rule.parameters, strict=True))
            rule.body = _value(reader)
            rule.span = rule.span[0], scanner.at - 1
            reader.scope = around
        else:
            name, _ = reader.new_name()
            bindings.append(reader.binding(name, _value(reader)))
            reader.scope[name] = bindings[-1].slot
        if not scanner.take_keyword("let"):
            break
    node = reader.expression()
    if scanner.take_keyword("given"):
        condition = reader.expression()
        node = Given((start, scanner.at), tuple(bindings), condition, node)
        reader.findings.givens.append(node)
        if reader.chains > 1:
            reader.notes.append(Message("notes.inner_given", names=", ".join(each.name for each in bindings)))
    elif bindings:
        node = Let((start, scanner.at), tuple(bindings), node)
    reader.chains -= 1
    reader.scope, reader.rules = outer
    return node


def check_condition(given: Given) -> None:
    """Refuse a condition that rolling its chain again cannot change. The rules have to be linked."""
    if names_read(given.condition).isdisjoint(binding.slot for binding in given.bindings):
        names = ", ".join(binding.name for binding in given.bindings)
        key = "syntax.given_reads_nothing" if names else "syntax.given_without_names"
        raise refusal("invalid", key, given.condition.span, names=names)


def _value(reader: Reader) -> Node:
    scanner = reader.scanner
    if not scanner.take("="):
        raise scanner.expected("let_equals")
    value = reader.expression()
    if not scanner.take(";"):
        raise scanner.expected("let_semicolon")
    return value


def _declare_run(reader: Reader) -> list[tuple[Rule, int]]:
    """Bring the rules of the run at the cursor into sight, so that they can call each other.

    Return each with the place behind its head. The cursor stays where it is.
    """
    scanner = reader.scanner
    back = scanner.at
    run: dict[str, tuple[Rule, int]] = {}
    while _is_head(scanner, scanner.at):
        rule = _head(reader)
        if rule.name in run:
            raise refusal("invalid", "syntax.rule_twice", rule.span, name=rule.name)
        run[rule.name] = rule, scanner.at
        reader.rules[rule.name] = rule
        reader.findings.rules.append(rule)
        if not _may_have_further_rule(scanner):
            break
        scanner.at = behind_match(scanner.text, scanner.at, "let", ";") or len(scanner.text)
        if not scanner.take_keyword("let"):
            break
    scanner.at = back
    return list(run.values())


def _is_head(scanner: Scanner, place: int) -> bool:
    """Tell whether a word and an opening bracket follow this place."""
    back, scanner.at = scanner.at, place
    word = scanner.word_at(scanner.skip())
    scanner.at += len(word)
    is_head = bool(word) and scanner.take("(")
    scanner.at = back
    return is_head


def _may_have_further_rule(scanner: Scanner) -> bool:
    """Look roughly, since finding the end of a rule takes a pattern that is slow to compile."""
    place = scanner.text.find("let", scanner.at)
    while place >= 0 and not _is_head(scanner, place + len("let")):
        place = scanner.text.find("let", place + 1)
    return place >= 0


def _head(reader: Reader) -> Rule:
    scanner = reader.scanner
    name, span = reader.new_name()
    scanner.take("(")
    opening = scanner.at - 1
    arguments: list[str] = []
    while arguments or not scanner.take(")"):
        if not scanner.word_at(scanner.next_start()):
            raise scanner.expected("argument_name")
        argument, place = reader.new_name()
        if argument in arguments:
            raise refusal("invalid", "syntax.argument_twice", place, name=argument)
        arguments.append(argument)
        if not scanner.take(","):
            reader.close(")", opening)
            break
    rule = Rule(span, name, tuple(arguments), tuple(map(reader.new_slot, arguments)))
    rule.body = Name(span, name, -1)  # stands for any value until the body is parsed
    return rule
