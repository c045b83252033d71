"""Turns a text into a tree.

The parser is written by hand, because spaces matter in a dice term and errors must offer rewrites.
"""

from collections.abc import Mapping
from typing import Any, get_args

from dicewerk import limits
from dicewerk.core.faces import Faces
from dicewerk.core.rule_links import link
from dicewerk.core.tree import (
    Arithmetic,
    ArithmeticOperator,
    Compare,
    Constant,
    Dice,
    Group,
    If,
    Keep,
    Logic,
    Name,
    Node,
    Power,
    Tagged,
    Unary,
    is_literal,
)
from dicewerk.errors import DiceError, Span, refusal
from dicewerk.lazy_pattern import lazy_pattern
from dicewerk.syntax import chains, forms
from dicewerk.syntax.diagnostics import ambiguities, other_tools, strays, trailing_text
from dicewerk.syntax.modifiers import KEEP_KINDS, is_dice_word, modifier_at
from dicewerk.syntax.preset_parts import preset_part
from dicewerk.syntax.reader import KEYWORDS, Findings, Reader
from dicewerk.syntax.scanner import COMPARISON_SPELLINGS, name_form
from dicewerk.syntax.terms import TermParser
from dicewerk.values import Number, simplest

_OR, _AND, _NOT, _COMPARE, _SUM, _PRODUCT = range(6)
_RANKS = {"or": _OR, "and": _AND, **dict.fromkeys("+-", _SUM), **dict.fromkeys(("*", "/", "//", "%", "x"), _PRODUCT)}
_ARITHMETIC: dict[str, ArithmeticOperator] = {**{symbol: symbol for symbol in get_args(ArithmeticOperator)}, "x": "*"}
_SYMBOLS = frozenset([*COMPARISON_SPELLINGS, *get_args(ArithmeticOperator)])
_OPERATOR_START = frozenset(symbol[0] for symbol in (*_SYMBOLS, *_RANKS))
_NO_OPERATOR = -1, "", (0, 0)
_WORD_OPERATOR = lazy_pattern(r"(?:and|or)(?!\w)|x(?![^\W\d])|x(?=[dw](?:[0-9%({]|f\b))")
_CHAT_COMMAND = lazy_pattern(r"[/!]r(?:oll)?(?![^\W\d])", first="/!")
_TAG = lazy_pattern(r"\[([^\]\n]*)\]", first="[")
_END_OF_VALUE = lazy_pattern(r"\s*(?:[),;}]|(?:then|else)(?!\w)|\Z)")
_AFTER_OPERAND = ("syntax.closing", "syntax.then", "syntax.else", "syntax.let_semicolon", "syntax.colon")


class Parser(Reader):
    def __init__(
        self, typed: str, parameters: Mapping[str, Number], d20_keep: Any = None, findings: Findings | None = None
    ) -> None:
        """`d20_keep` is `kh` for advantage and `kl` for disadvantage."""
        super().__init__(typed, parameters, findings or Findings())
        self.d20_keep = d20_keep
        self._depth = -1
        self._last_term: Node | None = None
        self._open_comparison: tuple[Node, Span] | None = None

    def parse(self) -> Node:
        scanner = self.scanner
        inline = scanner.text.startswith(("/", "!", "["), scanner.skip()) and self._skip_wrapping()
        start = scanner.skip()
        if start == len(scanner.text):
            raise refusal("syntax", "syntax.empty", (0, len(scanner.text)))
        try:
            tree = self.expression()
            if inline and not scanner.take("]]"):
                raise scanner.expected("closing", bracket="]]")
            if scanner.next_start() < len(scanner.text):
                raise trailing_text.explain(scanner, tree, self._last_term, {*self.bound_names, *self.parameters})
        except DiceError as error:
            stray = strays.behind_operand(scanner, self._last_term) if error.cause.key in _AFTER_OPERAND else None
            raise other_tools.opening_at(scanner, start) or stray or error from None
        if self.findings.rules:
            link(self.findings.rules)
        unknown = [places[0] for name, places in self.free_names.items() if name not in self.parameters]
        if unknown and (foreign := other_tools.opening_at(scanner, start) or strays.in_names(scanner, unknown)):
            foreign.code = "unknown_name"
            raise foreign
        return tree

    def _skip_wrapping(self) -> bool:
        """Move behind a chat's command, and tell whether the text opens with `[[`."""
        scanner = self.scanner
        scanner.read(_CHAT_COMMAND)
        inline = scanner.take("[[")
        scanner.skip()
        scanner.read(_CHAT_COMMAND)
        return inline

    def inner_text(self, text: str, parameters: Mapping[str, Number], names: Mapping[str, int]) -> Node:
        inner = Parser(text, parameters, self.d20_keep, self.findings)
        inner.scope, inner._depth = dict(names), self._depth
        tree = inner.expression()
        for doubt in inner.scanner.doubts:
            raise DiceError(doubt.code, doubt.cause)
        return tree

    def expression(self) -> Node:
        scanner = self.scanner
        start = scanner.skip()
        self._descend()
        if not scanner.text.startswith(("let", "if"), start):
            node = self._operators(_OR)
        elif scanner.take_keyword("let"):
            node = chains.chain(self, start)
        else:
            node = self._if(start) if scanner.take_keyword("if") else self._operators(_OR)
        self._depth -= 1
        return node

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise refusal("limit", "meaning.too_deep", self.scanner.token_span(), limit=limits.NESTING)

    def _if(self, start: int) -> Node:
        scanner = self.scanner
        branches = []
        while True:
            condition = self.expression()
            if not scanner.take_keyword("then"):
                raise scanner.expected("then")
            branches.append((condition, self.expression()))
            if not scanner.take_keyword("else"):
                raise scanner.expected("else")
            if not scanner.take_keyword("if"):
                otherwise = self.expression()
                return If((start, scanner.at), tuple(branches), otherwise)

    def _next_operator(self) -> tuple[int, str, Span]:
        text, start = self.scanner.text, self.scanner.next_start()
        if text[start : start + 1] not in _OPERATOR_START:
            return _NO_OPERATOR
        for symbol in (text[start : start + 2], text[start : start + 1]):
            if symbol in _SYMBOLS:
                return _RANKS.get(symbol, _COMPARE), symbol, (start, start + len(symbol))
        for word in ("and", "or"):  # as they are usually written, which needs no pattern
            if text.startswith(word + " ", start):
                return _RANKS[word], word, (start, start + len(word))
        found = _WORD_OPERATOR.match(text, start)
        return (_RANKS[found[0]], found[0], found.span()) if found else _NO_OPERATOR

    def _operators(self, least: int) -> Node:
        """Parse operands that are joined by operators of at least this rank."""
        scanner = self.scanner
        start = scanner.skip()
        left = self._negated() if least <= _NOT and scanner.text.startswith("not", start) else self._signed()
        rank, symbol, span = self._next_operator()
        while rank >= least:
            joining_rank = rank
            rest: list[tuple[str, Node]] = []
            while rank == joining_rank:
                if rank == _COMPARE and rest:
                    raise refusal("syntax", "syntax.chained_comparison", span)
                if rank == _COMPARE and self._last_term and self._last_term.span[1] == span[0]:
                    self._open_comparison = self._last_term, span
                if symbol == "%" and _END_OF_VALUE.match(scanner.text, span[1]):
                    raise refusal("syntax", "syntax.percent", span)
                scanner.at = span[1]
                if symbol == "x":
                    trailing_text.refuse_bare_x(scanner, self._last_term)
                right = self._operators(rank + 1)
                if symbol == "x":
                    ambiguities.times_or_repeat(scanner, rest[-1][1] if rest else left, span, right)
                rest.append((symbol, right))
                rank, symbol, span = self._next_operator()
            left = _joined((start, scanner.at), joining_rank, left, rest)
        return left

    def _negated(self) -> Node:
        """Parse an operand with any number of `not` before it, of which two at most are kept."""
        scanner = self.scanner
        start, negations = scanner.at, 0
        while scanner.take_keyword("not"):
            negations += 1
        node = self._operators(_COMPARE) if negations else self._signed()
        for _ in range(negations and 2 - negations % 2):
            node = Unary((start, scanner.at), "not", node)
        return node

    def _signed(self) -> Node:
        scanner = self.scanner
        comparison, self._open_comparison = self._open_comparison, None
        start = atom_start = scanner.skip()
        signs = ""
        while (sign := scanner.text[atom_start : atom_start + 1]) in ("+", "-"):
            signs += sign
            scanner.at += 1
            atom_start = scanner.skip()
        node = self._atom()
        if scanner.text.startswith((".", "[", "^", "**"), scanner.next_start()):
            node = self._with_suffixes(atom_start, node)
        # Brackets around dice make them no longer the last thing before an operator.
        self._last_term = node if node.span[1] == scanner.at else None
        if signs:
            node = _with_sign((start, scanner.at), node, negative=signs.count("-") % 2 == 1)
        if comparison:
            ambiguities.sum_or_successes(scanner, *comparison, node)
        return node

    def _with_suffixes(self, start: int, atom: Node) -> Node:
        """Parse the field, the tag and the exponent behind an atom."""
        scanner = self.scanner
        node = forms.with_field(scanner, start, atom)
        if tag := _TAG.match(scanner.text, scanner.behind(" ", scanner.at)):
            scanner.at = tag.end()
            node = Tagged((start, scanner.at), node, scanner.typed[slice(*tag.span(1))])
        if scanner.take("^") or scanner.take("**"):
            self._descend()
            exponent = self._signed()
            self._depth -= 1
            node = Power((start, scanner.at), node, exponent)
        return node

    def _atom(self) -> Node:
        scanner = self.scanner
        start = scanner.at
        symbol = scanner.text[start : start + 1]
        if scanner.sees_number():
            if "," in scanner.text and ambiguities.decimal_comma(scanner, in_brackets=self.brackets > 0):
                return Constant((start, scanner.at), 1)
            value = scanner.number()
            count = Constant((start, scanner.at), simplest(value))
            if not scanner.take_die_letter():
                return count
            if not isinstance(value, int):
                raise refusal("syntax", "syntax.whole_amount", count.span)
            return self._dice(start, count)
        if symbol in ("(", "{"):
            scanner.at += 1
            if symbol == "(" and (record := forms.record(self, start)):
                return record
            items = self.items(")" if symbol == "(" else "}", start)
            if symbol == "(" and len(items) == 1 and scanner.take_die_letter():
                return self._dice(start, items[0])
            if symbol == "(" and len(items) == 1 and not modifier_at(scanner.text, scanner.at, KEEP_KINDS):
                return items[0]
            end = scanner.at
            keeps = TermParser(self).keeps()
            trailing_text.check_group(scanner, (start, end), items, keeps)
            return Group((start, scanner.at), tuple(items), keeps)
        if symbol == '"' and (label := self.label()):
            return label
        if symbol == "@":
            return preset_part(self)
        word = scanner.word_at(start)
        name = name_form(scanner.typed[start : start + len(word)])
        is_rule = name in self.rules and scanner.text.startswith("(", start + len(word))
        is_known = (name in self.scope or name in self.parameters or is_rule) and not is_dice_word(word)
        if not is_known and len(word) < 200 and is_dice_word(word, unfinished=True):
            if not scanner.take_die_letter():
                raise refusal("syntax", "syntax.sides_missing", (start, start + 1))
            return self._dice(start, Constant((start, start), 1))
        if not word or word in KEYWORDS:
            raise scanner.expected("keyword_operand" if word in ("if", "let", "not") else "operand")
        scanner.at = end = start + len(word)
        return forms.call(self, name, (start, end)) if scanner.take("(") else self._name(name, (start, end))

    def _name(self, name: str, span: Span) -> Node:
        if name in self.scope:
            return Name(span, name, self.scope[name])
        self.free_names.setdefault(name, []).append(span)
        return Constant(span, self.parameters[name], name) if name in self.parameters else Name(span, name, -1)

    def _dice(self, start: int, count: Node) -> Dice:
        """Parse a dice term from behind its letter, and give a plain d20 its advantage or disadvantage."""
        scanner = self.scanner
        dice = TermParser(self).dice(start, count)
        if scanner.text.startswith("x", scanner.at):
            ambiguities.times_or_explode(scanner, dice)
        faces = dice.sides
        is_d20 = not dice.modifiers and isinstance(faces, Faces) and faces.sides == 20
        if not (is_d20 and is_literal(count) and count.value == 1):
            return dice
        self.findings.plain_d20s += 1
        return Dice(dice.span, Constant(count.span, 2), faces, (Keep(self.d20_keep, count),)) if self.d20_keep else dice


def _with_sign(span: Span, node: Node, *, negative: bool) -> Node:
    if is_literal(node):
        return Constant(span, -node.value if negative else node.value)
    return Unary(span, "-" if negative else "+", node)


def _joined(span: Span, rank: int, first: Node, rest: list[tuple[str, Node]]) -> Node:
    if rank == _COMPARE:
        return Compare(span, COMPARISON_SPELLINGS[rest[0][0]], first, rest[0][1])
    if rank in (_OR, _AND):
        return Logic(span, "or" if rank == _OR else "and", (first, *(operand for _, operand in rest)))
    return Arithmetic(span, first, tuple([(_ARITHMETIC[symbol], operand) for symbol, operand in rest]))
