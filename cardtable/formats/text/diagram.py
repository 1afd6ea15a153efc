"""Parses compass diagrams, and the four columns of the dealer program's printall."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from cardtable.formats.diagnostics import ReadItem, quote_excerpt
from cardtable.formats.holdings import InvalidRankError, parse_holding
from cardtable.formats.languages import find_seat
from cardtable.formats.source import LineReader
from cardtable.formats.text.auction_rows import is_auction_row
from cardtable.formats.text.deck_rows import split_words
from cardtable.formats.text.headings import Heading, parse_metadata
from cardtable.formats.text.labels import is_hand_line
from cardtable.formats.text.seat_labels import resolve_labels, split_labels
from cardtable.localization import _
from cardtable.model.cards import CARD_BY_NOTATION, SUITS, Suit
from cardtable.model.hands import InvalidDealError, validate_hands
from cardtable.model.seats import SEATS, Seat

_RANKS_REGEX = r"(?: ?[:=][ \t]{0,4}|[ \t:]{0,3})((?:(?:10|[AKQJTXakqjtx2-9]){1,26}+(?!\w) ?){0,26}+)"
_SUIT_MARK_REGEXES = [
    rf"(?=[{suit.symbol}?�{suit.letter}{suit.letter.lower()}])"
    rf"(?:{suit.symbol}|(?<![\w?�])[?�]{{1,3}}|(?<![\w/-]){suit.letter}(?:(?![b-zA-Z/])|(?=[AKQJT]))"
    rf"|(?<!\S){suit.letter.lower()}(?![^\s:])|\b(?i:{suit.name}?)(?= ?:))"
    for suit in SUITS
]
_SUIT_CELL_PATTERNS = [re.compile(mark + _RANKS_REGEX) for mark in _SUIT_MARK_REGEXES]
_INLINE_HAND_PATTERN = re.compile(r"[\s,-]{0,9}".join(suit.symbol + _RANKS_REGEX for suit in SUITS))
_COLUMN_PATTERN = re.compile("-|(?=[AKQJT2-9])" + "".join(f"(?:{rank}(?: |$))?" for rank in "AKQJT98765432"))
_FULL_COLUMN_PATTERN = re.compile(r"(?<![^ ])(?:[AKQJT2-9] ){10}(?=[^ ])")
_SEAT_LABEL_PATTERN = re.compile(r"(?<![-/])\b(north|east|south|west)\b(?![-/])", re.I | re.A)
# A word right after a suit's ranks that is more ranks, in some other language or mistyped.
_INVALID_RANKS_PATTERN = re.compile(
    r"(?<!\s\s)(?![1-7](?:NT|[SHDC])\b|[0-9]+\b)(?:(?:Kn|[AKQJTRDVBHFEWＫＱＪ0-9])++|[0-9AKQJT]*[A-Z][0-9AKQJT]*)(?![\w/-])"
)
_SEPARATOR_LINE_PATTERN = re.compile(r"\s*+[-=_*#]{5,}+\s*+")
# The four suits one below another, a hand in a line, or the columns of printall.
DETECTION_REGEX = (
    r"\n"
    + r".*+\s++".join(f"(?>.*?{mark})" for mark in _SUIT_MARK_REGEXES)
    + "|♠.{0,40}♥|[AKQJT2-9](?: ++[AKQJT2-9]){6} "
)
_LOOKAHEAD_LINES = 9
_N, _E, _S, _W = SEATS
_SEATS_BY_LAYOUT = {(1, 2, 1): (_N, _W, _E, _S), (1, 1): (_N, _S), (2,): (_W, _E)}


class _DiagramRow(NamedTuple):
    """One horizontal strip of a diagram, which holds one hand or two side by side."""

    suit_rows: list[list[str]]  # for each suit, each hand's ranks
    column: int
    end_offset: int  # in lines, from the reader's current line
    labels: tuple[str, ...] = ()  # seat names or initials
    invalid_word: str = ""  # a word among the ranks that is not a rank
    has_label_line: bool = False  # the labels are alone on their line, and not part of a sentence


def _iter_nonblank_lines(lines: LineReader, start: int) -> Iterator[tuple[int, str]]:
    for offset in range(start, start + _LOOKAHEAD_LINES):
        if (line := lines.peek(offset)) and line.strip():
            yield offset, line


def has_one_suit_per_line(lines: LineReader, start: int = 0) -> bool:
    """Return whether four lines from `start` each hold one suit, so that "S: A Q 7 3" is spades, not South."""
    if not _SUIT_CELL_PATTERNS[Suit.SPADES].search(lines.peek(start) or ""):
        return False
    block = [text for _index, text in islice(_iter_nonblank_lines(lines, start), 4)]
    if (
        len(block) < 4
        or is_hand_line(block[1])
        or any(_SUIT_CELL_PATTERNS[Suit.HEARTS].findall(block[0].replace("?", " ")))
    ):
        return False
    return all(cell.search(text) for cell, text in zip(_SUIT_CELL_PATTERNS, block, strict=True))


def can_start_diagram(line: str) -> bool:
    """Return whether `line` names a seat, or contains spades or a row of printall."""
    return bool(
        _SUIT_CELL_PATTERNS[Suit.SPADES].search(line)
        or _SEAT_LABEL_PATTERN.search(line)
        or split_labels(line)
        or _split_columns(line)
    )


def _parse_row(lines: LineReader, start: int) -> _DiagramRow | None:
    first_match = _SUIT_CELL_PATTERNS[0].search(line := lines.peek(start) or "")
    if not first_match or is_auction_row(line) or (is_hand_line(line) and not has_one_suit_per_line(lines, start)):
        return None
    if hands := _INLINE_HAND_PATTERN.findall(line):
        is_deck = all(len(ranks.strip().replace("10", "T")) < 2 for hand in hands for ranks in hand)
        rows = [list(row) for row in zip(*hands, strict=True)]
        return (
            None if is_deck else _DiagramRow(rows, first_match.start(), start + 1, (), _find_invalid_word([line] * 4))
        )
    block = list(islice(_iter_nonblank_lines(lines, start), 4))
    rows = list(
        takewhile(bool, (cell.findall(text) for cell, (_index, text) in zip(_SUIT_CELL_PATTERNS, block, strict=False)))
    )
    if len(rows) < 4 or not any(map(any, rows)):
        return None
    texts = [text for _index, text in block]
    return (
        None
        if _is_deck(texts)
        else _DiagramRow(rows, first_match.start(), block[-1][0] + 1, (), _find_invalid_word(texts))
    )


def _find_invalid_word(rows: list[str]) -> str:
    """Return the first word in `rows` that follows a suit's ranks and is not a rank, or ""."""
    for cell, row in zip(_SUIT_CELL_PATTERNS, rows, strict=True):
        row = parse_metadata(row).remaining_text
        cells = list(cell.finditer(row))
        for match in cells:
            word = _INVALID_RANKS_PATTERN.match(row, match.end())
            is_compass_letter = word and word[0] in "NESWOZV" and len(cells) > 1 and match is cells[0]
            if word and not is_compass_letter and not cell.match(row, match.end()):
                return word[0]
    return ""


def _is_deck(block: list[str]) -> bool:
    """Return whether `block`, four lines that contain the four suits in order, is part of a deck."""
    if all(word in CARD_BY_NOTATION for text in block for word in split_words(text)):
        return True
    misplaced_holdings = [
        ranks
        for row, text in enumerate(block)
        for suit, cell in enumerate(_SUIT_CELL_PATTERNS)
        if suit != row
        for ranks in cell.findall(re.sub("[?�]", " ", text))
        if ranks
    ]
    return len(misplaced_holdings) > 3


def _parse_labelled_row(lines: LineReader, start: int, allows_initials: bool = True) -> _DiagramRow | None:
    line = lines.peek(start) or ""
    bare_labels = [label for label in split_labels(line) if allows_initials or len(label) > 1]
    labels = tuple(bare_labels or _SEAT_LABEL_PATTERN.findall(parse_metadata(line).remaining_text))
    diagram_row = _parse_row(lines, start)
    if diagram_row and not bare_labels:
        return diagram_row._replace(labels=labels) if is_hand_line(line) else diagram_row
    next_line = next(_iter_nonblank_lines(lines, start + 1), None) if labels else None
    labelled_row = _parse_row(lines, next_line[0]) if next_line else None
    return labelled_row._replace(labels=labels, has_label_line=bool(bare_labels)) if labelled_row else diagram_row


def is_separator(line: str) -> bool:
    """Return whether `line` is a heading or a horizontal rule, either of which ends the diagram above it."""
    return bool(_SEPARATOR_LINE_PATTERN.fullmatch(line)) or parse_metadata(line).remaining_text != line


def _find_next_row(lines: LineReader, start: int, allows_initials: bool) -> _DiagramRow | None:
    """Return the next diagram row, skipping names or a drawn compass, or None if a separator precedes it."""
    for offset, line in islice(_iter_nonblank_lines(lines, start), 4):
        if diagram_row := _parse_labelled_row(lines, offset, allows_initials):
            return diagram_row
        if is_separator(line) or _SUIT_CELL_PATTERNS[1].search(line):
            break
    return None


def _infer_seats(diagram_rows: list[_DiagramRow]) -> tuple[Seat, ...]:
    layout = tuple(len(diagram_row.suit_rows[0]) for diagram_row in diagram_rows)
    if invalid_word := next((diagram_row.invalid_word for diagram_row in diagram_rows if diagram_row.invalid_word), ""):
        raise InvalidRankError(
            _("{subject} has {text} among its cards: ranks are A K Q J T 9 to 2"), text=quote_excerpt(invalid_word)
        )
    if any(len(row) != len(diagram_row.suit_rows[0]) for diagram_row in diagram_rows for row in diagram_row.suit_rows):
        raise InvalidDealError(
            _("{subject} lacks a suit in West's or East's hand: write a void as its suit and a dash")
        )
    all_labels = [label for diagram_row in diagram_rows for label in diagram_row.labels]
    labelled_seats = [resolve_labels(list(diagram_row.labels), all_labels) for diagram_row in diagram_rows]
    if layout != tuple(map(len, labelled_seats)):
        # Each unlabelled hand takes its compass position, provided that the labels of the others agree with theirs.
        positions = iter(_get_compass_seats(diagram_rows, layout))
        for index, (diagram_row, hand_count) in enumerate(zip(diagram_rows, layout, strict=True)):
            compass_seats: list[Seat | None] = list(islice(positions, hand_count))
            if not diagram_row.has_label_line or len(diagram_row.labels) > 2:
                labelled_seats[index] = compass_seats
    seats = tuple(seat for row_seats in labelled_seats for seat in row_seats if seat is not None)
    if layout != tuple(map(len, labelled_seats)) or len(set(seats)) != sum(layout):
        raise InvalidDealError(
            _("{subject} does not show whose each hand is: put North, East, South or West above each")
        )
    return seats


def _get_compass_seats(diagram_rows: list[_DiagramRow], layout: tuple[int, ...]) -> tuple[Seat, ...]:
    """Return the seats that the hands' positions imply, or (). `layout` is the hand count of each row."""
    if layout == (1, 1, 1) and abs(offset := diagram_rows[1].column - diagram_rows[0].column) > 3:
        return _N, _E if offset > 0 else _W, _S
    if layout == (1, 1) and abs(diagram_rows[1].column - diagram_rows[0].column) > 3:
        return ()
    return _SEATS_BY_LAYOUT.get(layout, ())


def read_diagram(lines: LineReader, heading: Heading) -> ReadItem | None:
    """Read the diagram that starts at the current line. Return None if there is none."""
    diagram_rows = _parse_compass(lines) or _parse_printall(lines)
    if not diagram_rows:
        return None
    start = lines.line_number
    heading.consume_lines(lines, diagram_rows[-1].end_offset)
    try:
        holdings = (hand for diagram_row in diagram_rows for hand in zip(*diagram_row.suit_rows, strict=True))
        hands = {
            seat: sum(map(parse_holding, SUITS, suits), ())
            for seat, suits in zip(_infer_seats(diagram_rows), holdings, strict=True)
        }
        return heading.build_board(validate_hands([hands.get(seat) for seat in SEATS]))
    except InvalidDealError as error:
        return heading.build_error(start, error)


def _parse_compass(lines: LineReader) -> list[_DiagramRow]:
    diagram_rows: list[_DiagramRow] = []
    seen_labels: set[Seat | None] = set()
    diagram_row = _parse_labelled_row(lines, 0)
    while diagram_row and seen_labels.isdisjoint(map(find_seat, diagram_row.labels)):
        seen_labels.update(map(find_seat, diagram_row.labels))
        if diagram_rows and not diagram_row.labels and _has_stacked_pair(diagram_rows[-1]):
            first_label, second_label = diagram_rows[-1].labels
            diagram_rows[-1] = diagram_rows[-1]._replace(labels=(first_label,))
            diagram_row = diagram_row._replace(labels=(second_label,), has_label_line=True)
        diagram_rows.append(diagram_row)
        is_complete = sum(len(parsed_row.suit_rows[0]) for parsed_row in diagram_rows) >= 4
        # Initials between unlabelled hands are a drawn compass.
        diagram_row = (
            None if is_complete else _find_next_row(lines, diagram_row.end_offset, diagram_rows[0].has_label_line)
        )
    if (
        len(diagram_rows) == 3
        and _is_dealer_line(diagram_rows[0])
        and len(diagram_rows[1].suit_rows[0]) == 2
        and not diagram_rows[2].labels
    ):
        return []
    return diagram_rows


def _has_stacked_pair(diagram_row: _DiagramRow) -> bool:
    """Return whether two labels are above one hand, as when copying puts East's column below West's."""
    return diagram_row.has_label_line and len(diagram_row.labels) == 2 and len(diagram_row.suit_rows[0]) == 1


def _is_dealer_line(top_row: _DiagramRow) -> bool:
    """Return whether the line above an unlabelled compass's top hand names one seat that is not North."""
    return top_row.has_label_line and len(top_row.labels) == 1 and find_seat(top_row.labels[0]) is not _N


def _parse_printall(lines: LineReader) -> list[_DiagramRow]:
    rows = list(takewhile(bool, map(_split_columns, lines.peek_lines(4))))
    return [_DiagramRow(rows, 0, 4, tuple("NESW"))] if len(rows) == 4 else []


def _split_columns(line: str) -> list[str]:
    """Return the four holdings in a row of printall, or []. A ten-card suit fills its column, with no gap."""
    if line.count(" ") < 20 or _COLUMN_PATTERN.sub("", line).strip():
        return []
    splits = (_COLUMN_PATTERN.findall(text) for text in (line, _FULL_COLUMN_PATTERN.sub(r"\g<0> ", line)))
    return next((columns for columns in splits if len(columns) == 4), [])


def is_probable_row(line: str) -> bool:
    cells = [cell.match(line.strip()) for cell in _SUIT_CELL_PATTERNS]
    return bool(_split_columns(line)) or any(cell and len(cell[1].strip()) > 1 for cell in cells)
