"""Dealing-machine files: BRI, DGE, DUP and DLM. Their boards are numbered by position, from 1 or a first board."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import chain
from operator import xor

from cardtable.formats.diagnostics import MAX_RECORD_SIZE, Diagnostic, ReadItem, format_deal_name, quote_excerpt
from cardtable.formats.format import choose_first_number
from cardtable.formats.holdings import format_marked_hand, parse_marked_hand
from cardtable.formats.options import ExportError, ExportOptions
from cardtable.formats.source import Source
from cardtable.localization import _, ngettext
from cardtable.model.board import Board
from cardtable.model.cards import BRIDGE_ORDER
from cardtable.model.dealing import is_same_deal
from cardtable.model.hands import Hands, InvalidDealError, is_full_deal, validate_hands
from cardtable.model.seats import SEATS, get_board_dealer, get_board_vulnerability

_CARD_BY_NUMBER = {f"{number:02}": card for number, card in enumerate(BRIDGE_ORDER, start=1)}
_NUMBER_BY_CARD = {card: number for number, card in _CARD_BY_NUMBER.items()}
_SUIT_BYTES = "\x06\x03\x04\x05"
_SUIT_LETTERS = str.maketrans(_SUIT_BYTES, "SHDC")
_DIGITS_LENGTH, _LETTERS_LENGTH = 78, 68
_RECORD_SIZE, _DUP_RECORD_SIZE = 128, 156
MAX_DUP_BOARDS = 999
# A record's last ten bytes start with two Y/N flags, followed by the first board's number in three characters.
_DUP_FIRST_BOARD_PATTERN = re.compile("[YN]{2}([0-9 \0]{3})", re.IGNORECASE)
_DLM_LINE_PATTERN = re.compile(r"^[ \t]*(From board|To board|Board [0-9]{1,3}) ?=(.*)", re.MULTILINE | re.IGNORECASE)


def _is_mostly_digits(data: bytes, start: int) -> bool:
    return sum(map(data[start : start + _DIGITS_LENGTH].count, b"0123456789")) > _DIGITS_LENGTH - 8


def find_reader(data: bytes) -> Callable[[Source], Iterator[ReadItem]] | None:
    """Return the reader for `data` if it is a BRI, DGE or DUP file, otherwise None."""
    if data[:1] == b"\x06" and data[17:18] == b"\x06":
        return lambda source: _read_records(source, _RECORD_SIZE, _LETTERS_LENGTH, _parse_dge_record)
    if not _is_mostly_digits(data, 0) or data[_DIGITS_LENGTH : _DIGITS_LENGTH + 1] not in (b" ", b"\0", b"\x06"):
        return None
    if data[_DIGITS_LENGTH] == 6 or _is_mostly_digits(data, _DUP_RECORD_SIZE) or len(data) == _DUP_RECORD_SIZE:
        return lambda source: _read_records(
            source,
            _DUP_RECORD_SIZE,
            _DIGITS_LENGTH + _LETTERS_LENGTH,
            _parse_dup_record,
            _parse_dup_first_number(source.text),
        )
    return lambda source: _read_records(source, _RECORD_SIZE, _DIGITS_LENGTH, _parse_bri_record)


def _parse_dup_first_number(text: str) -> int:
    """Return the number of a DUP file's first board, or 1 if its control bytes are blank."""
    control = _DUP_FIRST_BOARD_PATTERN.match(text, _DIGITS_LENGTH + _LETTERS_LENGTH)
    digits = control[1].strip(" \0") if control else ""
    return max(1, int(digits)) if digits.isdigit() else 1


def _read_records(
    source: Source, record_size: int, min_length: int, parse_hands: Callable[[str], Hands], first_number: int = 1
) -> Iterator[ReadItem]:
    for position, start in enumerate(range(0, len(source.text), record_size), start=1):
        number = first_number + position - 1
        source.position = start
        record = source.text[start : start + record_size]
        try:
            if not record.strip(" \0\r\n\x1a"):
                if len(record) == record_size:
                    message = _("board {number} is blank, and was passed over").format(number=number)
                    yield Diagnostic(position, message, is_warning=True)
            elif len(record) < min_length:
                raise InvalidDealError(
                    _("{subject} is cut off after {count} of its {size} bytes"), count=len(record), size=record_size
                )
            else:
                yield Board(fixed_hands=parse_hands(record), number=number).with_implied_metadata()
        except InvalidDealError as error:
            yield Diagnostic(position, error.format_message(format_deal_name(number, position)))


def _parse_bri_record(record: str) -> Hands:
    numbers = [record[start : start + 2] for start in range(0, _DIGITS_LENGTH, 2)]
    if invalid_number := next((number for number in numbers if number not in _CARD_BY_NUMBER), None):
        raise InvalidDealError(
            _("{subject} has {text} for a card: cards are 01 to 52"), text=quote_excerpt(invalid_number)
        )
    cards = tuple(_CARD_BY_NUMBER[number] for number in numbers)
    return validate_hands([cards[:13], cards[13:26], cards[26:], None])


def _parse_dge_record(record: str) -> Hands:
    letters = record.translate(_SUIT_LETTERS)
    return validate_hands([parse_marked_hand(letters[start : start + 17]) for start in range(0, _LETTERS_LENGTH, 17)])


def _parse_dup_record(record: str) -> Hands:
    hands = _parse_bri_record(record)
    letters = record[_DIGITS_LENGTH : _DIGITS_LENGTH + _LETTERS_LENGTH]
    if letters.strip(" \0" + _SUIT_BYTES) and not is_same_deal(hands, _parse_dge_record(letters)):
        raise InvalidDealError(_("{subject} is written twice in its record, and the two differ"))
    return hands


def read_dlm(source: Source) -> Iterator[ReadItem]:
    if len(source.text) > MAX_RECORD_SIZE:
        yield Diagnostic(1, _("this DLM file is over 1 MB long, which is the limit for one record"))
        return
    entries = {re.sub(" 0+", " ", match[1].lower()): match for match in _DLM_LINE_PATTERN.finditer(source.text)}
    limits = [entries[key][2].strip() for key in ("from board", "to board") if key in entries]
    if len(limits) < 2 or not all(re.fullmatch("0{0,8}[1-9][0-9]{0,2}", limit) for limit in limits):
        yield Diagnostic(1, _('a DLM file needs "From board" and "To board" to tell its deals from filler'))
        return
    for number in range(int(limits[0]), int(limits[1]) + 1):
        entry = entries.get(f"board {number}")
        try:
            hands = _parse_dlm_hands(entry[2].strip() if entry else "", number)
            yield Board(fixed_hands=hands, number=number).with_implied_metadata()
        except InvalidDealError as error:
            line_number = source.get_line_number((entry or entries["to board"]).start())
            yield Diagnostic(line_number, error.format_message(format_deal_name(number, number)))


def _parse_dlm_hands(text: str, number: int) -> Hands:
    if not re.fullmatch("[a-p]{26}[0-9]{3}", text):
        raise InvalidDealError(
            _("{subject} needs 26 letters from a to p and a 3-digit checksum") if text else _("{subject} is missing")
        )
    letters = text[:26].encode()
    if reduce(xor, letters, number) != int(text[26:]):
        raise InvalidDealError(_("{subject} fails its checksum, so its cards cannot be trusted"))
    holders = [holder for letter in letters for holder in divmod(letter - ord("a"), 4)]
    card_holders = list(zip(BRIDGE_ORDER, holders, strict=True))
    return validate_hands([tuple(card for card, holder in card_holders if holder == seat) for seat in SEATS])


def describe_board_mismatch(board: Board) -> str:
    """Describe how the dealer or vulnerability of `board` differs from the standard for its number, or return ""."""
    number = board.number
    if not number:
        return ""
    dealer, vulnerable = get_board_dealer(number), get_board_vulnerability(number)
    if board.dealer is not None and board.dealer is not dealer:
        template = _("{dealer} deals board {number}, but {standard_dealer} deals a real board {number}")
        return template.format(number=number, dealer=board.dealer.display_name, standard_dealer=dealer.display_name)
    if board.vulnerable and board.vulnerable is not vulnerable:
        # Translators: {actual} and {standard} are vulnerabilities: None, NS, EW or All.
        template = _("board {number} is {actual} vul, but a real board {number} is {standard} vul")
        return template.format(number=number, actual=board.vulnerable.display_name, standard=vulnerable.display_name)
    return ""


def _iter_full_deals(boards: Iterable[Board], options: ExportOptions) -> Iterator[Hands]:
    for position, board in enumerate(boards, start=1):
        hands = board.get_hands(options.rules)
        if not is_full_deal(hands):
            name = format_deal_name(board.number, position)
            raise ExportError(_("a dealing machine needs four hands of 13, which {deal} lacks").format(deal=name))
        yield hands


def _encode_digits(hands: Hands) -> str:
    return "".join(number for hand in hands[:3] for number in sorted(_NUMBER_BY_CARD[card] for card in hand or ()))


def write_bri(boards: Iterable[Board], options: ExportOptions) -> Iterator[str]:
    for hands in _iter_full_deals(boards, options):
        yield _encode_digits(hands) + " " * 32 + "\0" * 18


def write_dup(boards: Iterable[Board], options: ExportOptions) -> Iterator[str]:
    boards = iter(boards)
    first_board = next(boards, None)
    if first_board is None:
        return
    records: list[str] = []
    for hands in _iter_full_deals(chain([first_board], boards), options):
        if len(records) == MAX_DUP_BOARDS:
            template = ngettext(
                "a DUP file holds at most {count} board", "a DUP file holds at most {count} boards", MAX_DUP_BOARDS
            )
            raise ExportError(template.format(count=MAX_DUP_BOARDS))
        records.append(_encode_digits(hands) + "".join(format_marked_hand(hand, _SUIT_BYTES) for hand in hands))
    # As BigDeal writes them: random hands, not counted backwards, the first board, no copies, and the count.
    count = f"{len(records):02}"
    first_number = choose_first_number(first_board, MAX_DUP_BOARDS)
    control = f"YN{first_number:<3}0 {count:<3}"
    yield "".join(record + control for record in records)
