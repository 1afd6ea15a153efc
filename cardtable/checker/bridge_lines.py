"""Parses the first exercise's output leniently, and finds its departures from the exact format."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cardtable.checker.card_tokenizer import tokenise_line
from cardtable.checker.verdict import CardToken, Mistake
from cardtable.formats.diagnostics import quote_excerpt
from cardtable.localization import N_, _
from cardtable.model.seats import SEAT_BY_NAME, Seat

PRINTED_ORDER = Seat.SOUTH.list_clockwise()
_LABEL_PATTERN = re.compile(r"(?<![^\W_])(north|east|south|west|[nesw])\W{0,9}$", re.I)
_MAX_CARDS_PER_HAND = 25


class HandRow(NamedTuple):
    """One printed hand."""

    label: Seat | None
    line_number: int
    text: str  # the whole line
    cards: tuple[CardToken, ...]
    shares_line: bool = False


class _Violation(NamedTuple):
    """A violation of the output format. `msgid` stays untranslated, so that equal violations can be grouped."""

    msgid: str
    text: str = ""
    seat_letter: str = ""


def _parse_label(leading_text: str) -> Seat | None:
    match = _LABEL_PATTERN.search(leading_text[-20:])
    return SEAT_BY_NAME.get(match[1].upper()) if match else None


def parse_rows(text: str, line_number: int, hand_size: int) -> list[HandRow]:
    rows: list[HandRow] = []
    for sequence in tokenise_line(text, line_number):
        label = _parse_label(sequence.leading_text)
        if label is None and rows:
            rows[-1] = rows[-1]._replace(cards=rows[-1].cards + sequence.cards)
        elif label is not None or len(sequence.cards) > 1 or hand_size == 1:
            rows.append(HandRow(label, line_number, text, sequence.cards))
    rows = [row for row in rows if row.label is not None or hand_size / 2 < len(row.cards) <= _MAX_CARDS_PER_HAND]
    if not rows and re.fullmatch("[NESW]:", text):
        return [HandRow(SEAT_BY_NAME[text[0]], line_number, text, ())]
    return [row._replace(shares_line=len(rows) > 1) for row in rows]


def group_rows(rows: list[HandRow]) -> list[list[HandRow]]:
    """Group `rows` into deals of four. If rows are missing, a repeated seat starts a new deal."""
    fixed_size_groups = [rows[start : start + 4] for start in range(0, len(rows), 4)]
    if len(rows) == 4:
        return fixed_size_groups
    row_groups: list[list[HandRow]] = []
    for row in rows:
        if (
            not row_groups
            or len(row_groups[-1]) == 4
            or (row.label is not None and row.label in (grouped_row.label for grouped_row in row_groups[-1]))
        ):
            row_groups.append([])
        row_groups[-1].append(row)
    if len(rows) % 4 == 0 and len(row_groups) > 2 * len(fixed_size_groups):
        return fixed_size_groups  # the labels are wrong
    return row_groups


def _find_notation_violations(token: CardToken) -> Iterator[_Violation]:
    text = token.text
    if token.card is None or text == token.card.code:
        return
    if "10" in text:
        yield _Violation(N_("ten is written 10, but should be T"))
    elif "0" in text:
        yield _Violation(N_("ten is written 0, but should be T"))
    if text != text.upper():
        yield _Violation(N_("cards are in lower case, but should be in capitals"))
    if token.card.suit.symbol in text:
        yield _Violation(N_("suits are symbols, but should be the letters C, D, S and H"))
    if text[0].upper() not in (token.card.suit.letter, token.card.suit.symbol):
        yield _Violation(N_("the rank comes before the suit, but should follow it, as in C3"))


def _find_layout_violation(row: HandRow) -> _Violation | None:
    if row.shares_line:
        return _Violation(N_("several hands are on one line, but each should have its own"))
    if row.label is None:
        return _Violation(N_('the seat is not named: each line starts with "S: ", "W: ", "N: " or "E: "'))
    if not row.cards:
        return None
    if "\u00a0" in row.text:
        msgid = N_("the line has no-break spaces, as text copied from a web page may: they should be plain spaces")
        return _Violation(msgid)
    prefix, suffix = row.text[: row.cards[0].start], row.text[row.cards[-1].end :]
    if prefix != f"{row.label.letter}: ":
        msgid = N_('the line starts with {text}, but should start with "{seat_letter}: "')
        return _Violation(msgid, quote_excerpt(prefix), row.label.letter)
    if suffix:
        return _Violation(N_("{text} follows the last card, where the line should end"), quote_excerpt(suffix))
    for previous_token, next_token in pairwise(row.cards):
        gap = row.text[previous_token.end : next_token.start]
        if gap.strip():
            return _Violation(N_("cards are separated by {text}, not by one space"), quote_excerpt(gap))
        if gap != " ":
            return _Violation(N_("cards are separated by other spacing, not by one space"))
    return None


def find_formatting_mistakes(rows: Sequence[HandRow]) -> Iterator[Mistake]:
    """Yield each distinct format violation in `rows` once, at its first line."""
    first_lines: dict[_Violation, int] = {}
    tokens: dict[_Violation, list[CardToken]] = {}
    for row in rows:
        if violation := _find_layout_violation(row):
            first_lines.setdefault(violation, row.line_number)
        for token in row.cards:
            for violation in _find_notation_violations(token):
                first_lines.setdefault(violation, row.line_number)
                tokens.setdefault(violation, []).append(token)
    for violation, line_number in first_lines.items():
        message = _(violation.msgid).format(text=violation.text, seat_letter=violation.seat_letter)
        yield Mistake(line_number, message, tuple(tokens.get(violation, ())), kind=violation)
    labels = [row.label for row in rows if row.label is not None]
    if labels != sorted(labels, key=PRINTED_ORDER.index):
        template = _("the seats are printed in the wrong order: {actual}, where it should be S W N E")
        message = template.format(actual=" ".join(label.letter for label in labels))
        yield Mistake(rows[0].line_number, message, kind=("seat_order", *labels))
