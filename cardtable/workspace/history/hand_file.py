"""Writes and reads a history file: one PBN game with extra tags and a checksum. docs/progress.md has the format."""

import hashlib
import os
import re
import zlib
from collections.abc import Mapping
from datetime import date, datetime, time
from functools import cache
from typing import NamedTuple

from cardtable.errors import InvalidInputError
from cardtable.formats.board_tags import with_tags
from cardtable.formats.diagnostics import Diagnostic, quote_excerpt
from cardtable.formats.holdings import format_dotted_hand
from cardtable.formats.options import ExportOptions
from cardtable.formats.pbn.write import write_pbn
from cardtable.formats.reading import BoardReader
from cardtable.localization import _
from cardtable.model.board import Board, SourceHeaders, Tag
from cardtable.model.calls import BIDS, PASSED_OUT, Contract, Risk
from cardtable.model.game import Game
from cardtable.model.rules import BRIDGE
from cardtable.model.scoring import convert_to_imps
from cardtable.model.seats import SEAT_BY_NAME, Seat, Vulnerability

_CHECKSUM_LINE = b"%% CRC-32 %08x\r\n"
_TERMINATOR_PATTERN = re.compile(rb"\*|\n[ \r]*\n")  # after an incomplete play, or after a game
_TAG_PATTERN = re.compile(r'\n\[(\w+) "([^"]*)"\]')
_OTHER_TABLE_PREFIX = "OtherTable"
_CONTRACT_BY_CODE = {
    contract.code.upper(): contract
    for contract in (PASSED_OUT, *(Contract(*bid, risk) for bid in BIDS for risk in Risk))
}
_TRICK_COUNT_BY_TEXT = {str(count): count for count in range(14)}
_VULNERABILITY_BY_NAME = {vulnerable.value.upper(): vulnerable for vulnerable in Vulnerability}
_BOOLEAN_BY_NAME = {"YES": True, "NO": False}


class CorruptHandFileError(InvalidInputError):
    """The data is not a complete history file."""


class HandSummary(NamedTuple):
    """The result of one finished hand, without its deal and moves."""

    finished_at: datetime  # local time
    file_name: str
    board_index: int  # in the file: 0, unless the user has concatenated files
    seat: Seat
    is_first_try: bool
    game: Game  # only the contract and the result
    score: int  # for the side of `seat`, as is `other_table_score`
    other_table_score: int | None

    @property
    def imps(self) -> int | None:
        return None if self.other_table_score is None else convert_to_imps(self.score - self.other_table_score)


def compute_deal_digest(board: Board) -> str:
    """Return 12 hexadecimal digits that depend only on which seat holds each card of `board`."""
    deal_text = " ".join(map(format_dotted_hand, board.get_hands(BRIDGE)))
    return hashlib.sha256(deal_text.encode()).hexdigest()[:12]


def generate_file_name(board: Board, finished_at: datetime) -> str:
    return f"{finished_at:%Y-%m-%d_%H%M%S_%f}_{compute_deal_digest(board)}_{os.urandom(2).hex()}.pbn"


def with_history_tags(board: Board, seat: Seat, finished_at: datetime, is_first_try: bool) -> Board:
    return with_tags(
        board,
        Tag("Date", f"{finished_at:%Y.%m.%d}"),
        Tag("Time", f"{finished_at:%H:%M:%S}"),
        Tag("UserSeat", seat.letter),
        Tag("FirstTry", "Yes" if is_first_try else "No"),
    )


def with_other_table(board: Board, game: Game) -> Board:
    """Return `board` with the result of `game` as the other table's, unless it already has one."""
    if any(tag.name.startswith(_OTHER_TABLE_PREFIX) for tag in board.tags):
        return board
    values = {"Contract": (game.contract or PASSED_OUT).code}
    if game.declarer is not None:
        values |= {"Declarer": game.declarer.letter, "Result": str(game.result)}
    return with_tags(board, *(Tag(_OTHER_TABLE_PREFIX + name, value) for name, value in values.items()))


def _split_header(data: bytes) -> tuple[bytes, bytes]:
    header, bracket, remainder = data.partition(b"[")
    return header, bracket + remainder


def serialise_hand(board: Board) -> bytes:
    header, body = _split_header(b"".join(write_pbn([board], ExportOptions(game=True))))
    return header + _CHECKSUM_LINE % zlib.crc32(body) + body


def has_valid_checksum(data: bytes) -> bool:
    header, body = _split_header(data)
    return header.endswith(_CHECKSUM_LINE % zlib.crc32(body))


def read_boards(data: bytes) -> list[Board]:
    """Parse `data` with the general reader. Raise InvalidInputError if it has an error or is truncated."""
    boards = []
    for item in BoardReader(data):
        if isinstance(item, Diagnostic):
            if not item.is_warning:
                raise CorruptHandFileError(item.message_with_line)
        elif item.game.diagnostics:
            raise CorruptHandFileError(_("Its calls, cards or result are invalid"))
        else:
            boards.append(item._replace(source_headers=SourceHeaders()))
    if not _has_all_moves(boards[-1]) and not _TERMINATOR_PATTERN.search(data, len(data.rstrip()) - 1):
        raise CorruptHandFileError(_("It ends in the middle of the hand"))
    return boards


def _has_all_moves(board: Board) -> bool:
    game = board.game
    is_passed_out = game.contract == PASSED_OUT and game.auction is not None and game.auction.is_over
    return is_passed_out or game.is_played_out(board.get_hands(BRIDGE))


def read_summaries(data: bytes, file_name: str) -> list[HandSummary]:
    """Return a summary of each game in `data`. Raise InvalidInputError if it is corrupt.

    A valid checksum proves that the deal and the moves are as written, so only the tags are parsed.
    """
    if has_valid_checksum(data):
        return [_parse_summary(dict(_TAG_PATTERN.findall(data.decode("latin-1"))), file_name, 0)]
    return [_parse_summary(_collect_tags(board), file_name, index) for index, board in enumerate(read_boards(data))]


def _collect_tags(board: Board) -> dict[str, str]:
    """Return the values of the tags of `board`, including those that the reader has converted to fields."""
    game = board.game
    return {tag.name: tag.value for tag in board.tags} | {
        "Vulnerable": board.vulnerable.value if board.vulnerable else "",
        "Contract": game.contract.code if game.contract else "",
        "Declarer": "" if game.declarer is None else game.declarer.letter,
        "Result": "" if game.result is None else str(game.result),
    }


def _build_tag_error(tags: Mapping[str, str], name: str) -> CorruptHandFileError:
    if not tags.get(name):
        return CorruptHandFileError(_("Its {tag} tag is missing").format(tag=name))
    template = _("Its {tag} tag has the invalid value {value}")
    return CorruptHandFileError(template.format(tag=name, value=quote_excerpt(tags[name])))


def _parse_tag[Value](tags: Mapping[str, str], name: str, value_by_text: Mapping[str, Value]) -> Value:
    try:
        return value_by_text[tags[name].strip().upper()]
    except KeyError:
        raise _build_tag_error(tags, name) from None


@cache
def _build_result(
    contract: Contract, declarer: Seat | None, trick_count: int | None, vulnerable: Vulnerability
) -> tuple[Game, int]:
    game = Game(contract=contract._replace(declarer=declarer), result=trick_count)
    return game, game.compute_score(vulnerable) or 0


def _parse_result(tags: Mapping[str, str], prefix: str, vulnerable: Vulnerability) -> tuple[Game, int]:
    """Return the game in the tags whose names start with `prefix`, and North-South's score."""
    contract = _parse_tag(tags, f"{prefix}Contract", _CONTRACT_BY_CODE)
    if contract.is_passed_out:
        return _build_result(contract, None, None, vulnerable)
    declarer = _parse_tag(tags, f"{prefix}Declarer", SEAT_BY_NAME)
    return _build_result(contract, declarer, _parse_tag(tags, f"{prefix}Result", _TRICK_COUNT_BY_TEXT), vulnerable)


def _parse_timestamp(tags: Mapping[str, str]) -> datetime:
    try:
        day = date.fromisoformat(tags["Date"].replace(".", "-"))
    except KeyError, ValueError:
        raise _build_tag_error(tags, "Date") from None
    try:
        return datetime.combine(day, time.fromisoformat(tags["Time"]), tzinfo=None)
    except KeyError, ValueError:
        raise _build_tag_error(tags, "Time") from None


def _parse_summary(tags: Mapping[str, str], file_name: str, board_index: int) -> HandSummary:
    seat = _parse_tag(tags, "UserSeat", SEAT_BY_NAME)
    is_first_try = _parse_tag(tags, "FirstTry", _BOOLEAN_BY_NAME)
    vulnerable = _parse_tag(tags, "Vulnerable", _VULNERABILITY_BY_NAME)
    game, north_south_score = _parse_result(tags, "", vulnerable)
    sign = 1 if seat.is_north_south else -1
    other_table_score = None
    if f"{_OTHER_TABLE_PREFIX}Contract" in tags:
        other_table_score = sign * _parse_result(tags, _OTHER_TABLE_PREFIX, vulnerable)[1]
    finished_at, score = _parse_timestamp(tags), sign * north_south_score
    return HandSummary(finished_at, file_name, board_index, seat, is_first_try, game, score, other_table_score)
