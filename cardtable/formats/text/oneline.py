"""Parses one-line deals: a bare PBN deal, the dealer program's printoneline, or a GIB library line."""

import re

from cardtable.formats.diagnostics import ReadItem
from cardtable.formats.holdings import assign_seats, parse_dotted_deal, parse_dotted_hand, strip_suit_marks
from cardtable.formats.pbn.trick_tags import with_analysis
from cardtable.formats.source import LineReader
from cardtable.formats.text.headings import SEAT_REGEX, Heading
from cardtable.localization import _
from cardtable.model.board import Board
from cardtable.model.double_dummy import STRAINS, DoubleDummyAnalysis
from cardtable.model.hands import InvalidDealError, validate_hands
from cardtable.model.seats import SEAT_BY_NAME, SEATS, Seat

_RANKS_REGEX = r"[\w-]{0,20}+"
_HAND_REGEX = rf"{_RANKS_REGEX}(?:\.{_RANKS_REGEX}){{3}}"
DOTTED_HAND_PATTERN = re.compile(
    r"(?<![\w.])(?=\.{0,3}[AKQJT0-9])(?:[AKQJTX0-9-]{0,20}+\.){3}[AKQJTX0-9-]{0,20}+", re.I
)
_WORD_REGEX = r"(?:[\w-]{0,20}+\.[\w.-]{0,60}+|-(?!\w))"
_PBN_DEAL_PATTERN = re.compile(
    rf"\b{SEAT_REGEX} ?: ?{_WORD_REGEX}(?:[\s,]{{1,9}}{_WORD_REGEX}){{1,8}}", re.IGNORECASE | re.ASCII
)
_LABELLED_HAND_PATTERN = re.compile(rf"\b({SEAT_REGEX})[ :]{{1,3}}({_HAND_REGEX})", re.IGNORECASE | re.ASCII)
_GIB_PATTERN = re.compile(rf"({_HAND_REGEX}) ({_HAND_REGEX}) ({_HAND_REGEX}) ({_HAND_REGEX}) ?:([0-9A-Fa-f-]{{20}})")
DETECTION_REGEX = r"\.[\w♥-]*+\.[\w♦-]*+\.|…"
_GIB_DECLARERS = (Seat.EAST, Seat.NORTH, Seat.WEST, Seat.SOUTH)


def _normalise_line(line: str) -> str:
    return strip_suit_marks(line.replace("…", "..."))


def contains_deal(line: str) -> bool:
    if line.count(".") < 3 and "…" not in line:
        return False
    line = _normalise_line(line)
    hand_count = len(DOTTED_HAND_PATTERN.findall(line))
    return hand_count > 1 or (hand_count == 1 and bool(_PBN_DEAL_PATTERN.search(line)))


def read_oneline_deals(lines: LineReader, line: str, heading: Heading) -> list[ReadItem]:
    """Read the deals in `line`, the current line, for which `contains_deal` is true."""
    line = _normalise_line(line)
    pbn_deals = _PBN_DEAL_PATTERN.findall(line)
    line_number = lines.line_number
    lines.line_number += 1
    heading.consume_metadata(line, line_number)
    next_line = strip_suit_marks(lines.peek() or "").strip()
    if len(pbn_deals) == 1 and len(pbn_deals[0].split()) < 4 and DOTTED_HAND_PATTERN.match(next_line):
        # Mail programs wrap the line at a space.
        pbn_deals = _PBN_DEAL_PATTERN.findall(f"{line.rstrip()} {next_line}")
        lines.line_number += 1
    return [_parse_deal(text, heading, line_number) for text in pbn_deals or [line]]


def _parse_deal(text: str, heading: Heading, line_number: int) -> ReadItem:
    try:
        if not _PBN_DEAL_PATTERN.match(text):
            return _parse_gib_or_labelled_deal(text, heading)
        has_full_stop = text.split()[-1].count(".") == 4
        return heading.build_board(parse_dotted_deal(text.removesuffix(".") if has_full_stop else text))
    except InvalidDealError as error:
        return heading.build_error(line_number, error)


def _parse_gib_or_labelled_deal(line: str, heading: Heading) -> Board:
    if gib := _GIB_PATTERN.search(line):
        board = heading.build_board(assign_seats(Seat.WEST, [parse_dotted_hand(hand) for hand in gib.groups()[:4]]))
        # Each digit is North-South's tricks, whoever declares.
        cells = [(seat, strain) for strain in STRAINS for seat in _GIB_DECLARERS]
        table = {
            (seat, strain): int(digit, 16) if seat.is_north_south else 13 - int(digit, 16)
            for (seat, strain), digit in zip(cells, gib[5].upper(), strict=True)
            if digit not in "-EF"
        }
        return with_analysis(board, DoubleDummyAnalysis(table)) if table else board
    labelled_hands = _LABELLED_HAND_PATTERN.findall(line)
    hands = {SEAT_BY_NAME[seat.upper()]: parse_dotted_hand(hand) for seat, hand in labelled_hands}
    if len(hands) < max(len(labelled_hands), len(DOTTED_HAND_PATTERN.findall(line))):
        raise InvalidDealError(
            _("{subject} does not say whose each hand is: start it with the first hand's seat, such as N:")
        )
    return heading.build_board(validate_hands([hands.get(seat) for seat in SEATS]))
