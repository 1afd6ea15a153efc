"""A recursive-descent parser for conditions. `not` binds tightest, then `or`, then `,`, then `;`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardtable.analysis.conditions.normal_form import MAX_CASES, TooManyCasesError, expand_cases
from cardtable.analysis.conditions.syntax_tree import (
    HOLDERS,
    MULTIPLE_HOLDERS,
    Conditions,
    Makes,
    build_conjunction,
    build_disjunction,
    negate_condition,
)
from cardtable.analysis.conditions.terms import EXAMPLES, TermSyntaxError, parse_term, parse_term_after_makes
from cardtable.errors import InvalidInputError
from cardtable.localization import _
from cardtable.model.seats import SEAT_BY_NAME

MAX_TEXT_LENGTH = 1000
MAX_DEPTH = 10
_OPERATOR_PATTERN = re.compile(r"([;\n,:()]|(?<![a-z])(?:or|not)(?![a-z]))", re.IGNORECASE | re.ASCII)
_TERM_TOKEN, _END_TOKEN = "term", "end"


class ConditionSyntaxError(InvalidInputError):
    def __init__(self, message: str, span: tuple[int, int]) -> None:
        super().__init__(message)
        self.span = span


class _Token(NamedTuple):
    kind: str  # the operator itself, `_TERM_TOKEN` or `_END_TOKEN`
    span: tuple[int, int]


def parse_conditions(text: str) -> Conditions:
    """Return the conditions in `text`, all of which must hold. Raise `ConditionSyntaxError` if it is invalid."""
    if len(text) > MAX_TEXT_LENGTH:
        message = _("conditions can be at most {limit} characters long")
        raise ConditionSyntaxError(message.format(limit=MAX_TEXT_LENGTH), (0, 0))
    conditions = tuple(dict.fromkeys(_Parser(text.replace("\r", "\n")).parse()))
    try:
        expand_cases(conditions)
    except TooManyCasesError:
        message = _("the alternatives between seats multiply out to more than {limit} cases: use fewer")
        raise ConditionSyntaxError(message.format(limit=MAX_CASES), (0, len(text))) from None
    return conditions


def _iter_tokens(text: str) -> Iterator[_Token]:
    end = 0
    for chunk in _OPERATOR_PATTERN.split(text):
        start, end = end, end + len(chunk)
        if chunk == "\n":
            # A line may break on either side of an "or".
            if not re.search(r"\bor\s*\Z", text[:start], re.I) and not re.match(r"\s*or\b", text[end:], re.I):
                yield _Token(";", (start, end))
        elif _OPERATOR_PATTERN.fullmatch(chunk):
            yield _Token(chunk.lower(), (start, end))
        elif chunk.strip():
            yield _Token(_TERM_TOKEN, (end - len(chunk.lstrip()), start + len(chunk.rstrip())))
    yield _Token(_END_TOKEN, (end, end))


class _Parser:
    """Each rule returns a conjunction. `holder` is `MULTIPLE_HOLDERS` until a seat is named."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = list(_iter_tokens(text))
        self._index = 0
        self._makes_index: int | None = None  # the token index just after the latest `makes` term

    @property
    def _next_token(self) -> _Token:
        return self._tokens[self._index]

    def _accept(self, kind: str) -> bool:
        if self._next_token.kind != kind:
            return False
        self._index += 1
        return True

    def _build_error(self, span: tuple[int, int], message: str, **values: object) -> ConditionSyntaxError:
        """Return an error whose `message` is formatted with `values`, and with the source at `span` as {text}."""
        return ConditionSyntaxError(message.format(text=self._text[slice(*span)].strip(), **values), span)

    def parse(self) -> Conditions:
        parts = self._parse_sections(depth=0)
        if self._next_token.kind == ")":
            raise self._build_error(self._next_token.span, _('"{text}" closes no bracket'))
        return parts

    def _parse_sections(self, depth: int) -> Conditions:
        parts: Conditions = ()
        while self._next_token.kind not in (_END_TOKEN, ")"):
            if self._accept(";"):
                continue
            if self._next_token.kind in ("(", "not"):
                parts += self._parse_list(MULTIPLE_HOLDERS, depth)
            else:
                parts += self._parse_seat(depth)
        return parts

    def _parse_seat(self, depth: int) -> Conditions:
        start = end = self._next_token.span[0]
        while self._next_token.kind not in (":", ";", ")", _END_TOKEN):
            end = self._next_token.span[1]
            self._index += 1
        colon = self._next_token
        if not self._accept(":"):
            message = _('"{text}" does not say who holds it: start with N:, E:, S:, W:, NS: or EW:')
            raise self._build_error((start, end), message)
        name = re.sub(r"[\s/-]", "", self._text[start:end].upper())
        for word, seat in SEAT_BY_NAME.items():
            name = name.replace(word, seat.letter)
        holder = next((candidate for candidate in HOLDERS if sorted(candidate) == sorted(name)), None)
        if holder is None:
            message = _('"{text}" is not a seat: start with N:, E:, S:, W:, NS: or EW:')
            raise self._build_error((start, max(end, start + 1)), message)
        if parts := self._parse_list(holder, depth):
            return parts
        message = _("{holder}: needs something to hold, such as {examples}")
        raise self._build_error((start, colon.span[1]), message, holder=holder, examples=EXAMPLES)

    def _parse_list(self, holder: str, depth: int) -> Conditions:
        parts: Conditions = ()
        while self._next_token.kind not in (";", ")", _END_TOKEN):
            if self._accept(","):
                continue
            parts += self._parse_alternatives(holder, depth)
            if self._next_token.kind not in (",", ";", ")", _END_TOKEN):
                raise self._build_error(self._next_token.span, _('"{text}" needs a comma, a ; or an "or" before it'))
        return parts

    def _parse_alternatives(self, holder: str, depth: int) -> Conditions:
        alternatives = [self._parse_operand(holder, depth)]
        while self._accept("or"):
            alternatives.append(self._parse_operand(holder, depth))
        if len(alternatives) == 1:
            return alternatives[0]
        return (build_disjunction(tuple(map(build_conjunction, alternatives))),)

    def _parse_operand(self, holder: str, depth: int) -> Conditions:
        token = self._next_token
        if token.kind in ("not", "(") and depth == MAX_DEPTH:
            message = _('brackets and "not" can be nested at most {limit} deep')
            raise self._build_error(token.span, message, limit=MAX_DEPTH)
        if self._accept("not"):
            return (negate_condition(build_conjunction(self._parse_operand(holder, depth + 1))),)
        if self._accept("("):
            return self._parse_bracketed(holder, depth + 1, token)
        if token.kind in ("or", ":"):
            raise self._build_error(token.span, _('"{text}" needs something before it'))
        if token.kind != _TERM_TOKEN:
            raise self._build_error(self._tokens[self._index - 1].span, _('"{text}" needs a condition after it'))
        return self._parse_term(holder)

    def _parse_bracketed(self, holder: str, depth: int, opening: _Token) -> Conditions:
        parts = self._parse_sections(depth) if holder == MULTIPLE_HOLDERS else self._parse_list(holder, depth)
        closing = self._next_token
        if not self._accept(")"):
            raise self._build_error(opening.span, _('"{text}" is not closed: add a ")"'))
        if not parts:
            raise self._build_error((opening.span[0], closing.span[1]), _('"{text}" has nothing in it'))
        return parts

    def _parse_term(self, holder: str) -> Conditions:
        previous_token = self._tokens[self._index - 1]
        span = self._next_token.span
        self._index += 1
        has_seat_prefix = self._accept(":")
        if has_seat_prefix:
            last_token = self._next_token if self._next_token.kind == _TERM_TOKEN else self._tokens[self._index - 1]
            span = span[0], last_token.span[1]
        if has_seat_prefix and previous_token.kind in (",", ":"):
            raise self._build_error(span, _('"{text}" runs two seats together: put a ; before each new seat'))
        if has_seat_prefix or holder == MULTIPLE_HOLDERS:
            message = _('"{text}" needs brackets around each whole seat, as in (N: 5+ hearts) or (S: 5+ hearts)')
            raise self._build_error(span, message)
        term_text = self._text[slice(*span)].replace("\ufe0f", "")
        try:
            if self._makes_index == self._index - 2 and previous_token.kind in ("or", ","):
                term = parse_term_after_makes(holder, term_text, is_alternative=previous_token.kind == "or")
            else:
                term = parse_term(holder, term_text)
        except TermSyntaxError as error:
            raise self._build_error(span, error.template, **error.values) from None
        if isinstance(term, Makes):
            self._makes_index = self._index
        return (term,)
