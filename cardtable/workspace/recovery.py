"""Recovery file serialisation. Only the `% CardTable` lines are read back; the PBN is for other programs."""

import json
import re
import zlib
from collections.abc import Callable, Generator, Iterator
from functools import lru_cache
from pathlib import Path
from string import ascii_letters
from typing import Any, BinaryIO

from cardtable.atomic_file import FileSignature
from cardtable.errors import InvalidInputError
from cardtable.formats.diagnostics import MAX_RECORD_SIZE, MEGABYTE, Diagnostic, DiagnosticLog
from cardtable.formats.json_game import JsonTranscript
from cardtable.formats.lin.transcript import LinTranscript
from cardtable.formats.options import ExportOptions
from cardtable.formats.pbn.transcript import PbnTranscript
from cardtable.formats.pbn.write import iter_game_texts
from cardtable.model.auction import AnnotatedCall, Auction
from cardtable.model.board import Board, SourceHeaders, Tag
from cardtable.model.calls import CALL_BY_NAME, Contract, Risk, Strain
from cardtable.model.cards import NEW_DECK, Card, Deck
from cardtable.model.game import EMPTY_GAME, Game, GameDiagnostic, GamePart, Transcript
from cardtable.model.hands import Hands, validate_hands
from cardtable.model.play import AnnotatedCard, IllegalCardError, Play, Position
from cardtable.model.rules import BRIDGE, parse_rules
from cardtable.model.seats import Seat, Vulnerability
from cardtable.workspace.files.file_registry import Boards, SetFile, UnsavedChanges

_FILE_PREFIX = b"% PBN 2.1\n%Content-type: text/x-pbn; charset=UTF-8\n% CardTable recovery 1 "
_RECOVERY_LINE_PATTERN = re.compile(r"^% CardTable .*\n", re.MULTILINE)
_DATA_LINE_PATTERN = re.compile(rb"\n% CardTable (board|part) (.*)")
_MAX_GAME_LENGTH = MAX_RECORD_SIZE // 2
_MAX_PART_LENGTH = MAX_RECORD_SIZE // 4
SCHEMA_ERRORS = (ValueError, TypeError, LookupError, RecursionError)
_encode_json = json.JSONEncoder(separators=(",", ":")).encode

_LETTER_BY_CARD = dict(zip(NEW_DECK, ascii_letters, strict=True))
_CARD_BY_LETTER = dict(zip(ascii_letters, NEW_DECK, strict=True))
_SORTED_DECK_LETTERS = sorted(ascii_letters)


class CorruptRecoveryFileError(InvalidInputError):
    """The recovery file is truncated, modified, or of another version."""


def write_recovery_file(changes: UnsavedChanges) -> Iterator[bytes]:
    checksum = 0
    for chunk in _iter_chunks(changes):
        checksum = zlib.crc32(chunk, checksum)
        yield chunk
    yield _format_trailer(checksum)


def read_recovery_file(data: bytes) -> Generator[float, None, UnsavedChanges]:
    """Parse `data`, yielding the fraction read. Raise CorruptRecoveryFileError on a checksum or schema mismatch."""
    body = memoryview(data)[: -len(_format_trailer(0))]
    checksum = 0
    for start in range(0, len(body), MEGABYTE):
        checksum = zlib.crc32(body[start : start + MEGABYTE], checksum)
        yield 0.0
    if not data.startswith(_FILE_PREFIX) or not data.endswith(_format_trailer(checksum)):
        raise CorruptRecoveryFileError
    try:
        header = json.loads(data[len(_FILE_PREFIX) : data.index(b"\n", len(_FILE_PREFIX))])
        boards = yield from _read_boards(data)
        return _deserialise_changes(header, boards)
    except SCHEMA_ERRORS as error:
        raise CorruptRecoveryFileError from error


def read_source_path(stream: BinaryIO) -> Path | None:
    """Return the set's file path from the header of `stream`, or None. Raise CorruptRecoveryFileError if invalid."""
    if stream.read(len(_FILE_PREFIX)) != _FILE_PREFIX:
        raise CorruptRecoveryFileError
    try:
        file = json.loads(stream.readline())["file"]
        return None if file is None else _deserialise_path(file["path"])
    except SCHEMA_ERRORS as error:
        raise CorruptRecoveryFileError from error


def _format_trailer(checksum: int) -> bytes:
    return b"%% CardTable end %08x\n" % checksum


def _iter_chunks(changes: UnsavedChanges) -> Iterator[bytes]:
    header = {
        "count": len(changes.boards),
        "place": changes.board_index,
        "file": None if changes.file is None else _serialise_file(changes.file, changes.boards),
        "edited": changes.edited_deal is not None,
        "seed": changes.seed,
    }
    if changes.rules:
        header["rules"] = changes.rules.code
    yield _FILE_PREFIX + _encode_json(header).encode() + b"\n"
    boards = changes.boards if changes.edited_deal is None else (*changes.boards, changes.edited_deal)
    headers: dict[object, int] = {}
    for position, board in enumerate(boards, start=1):
        data_lines = _format_data_lines(_encode_json(serialise_board(board, headers)))
        text = _format_pbn(board.with_default_metadata(position)) + data_lines
        yield ("\n" + text).encode("utf-8", "replace")


def _format_pbn(board: Board) -> str:
    board = board._replace(source_headers=SourceHeaders())
    text = "".join(iter_game_texts([board], ExportOptions()))
    if len(text) > _MAX_GAME_LENGTH:
        return _format_pbn(board._replace(tags=(), record=EMPTY_GAME))
    # A board that was opened from a recovery file has such lines among its comments.
    return _RECOVERY_LINE_PATTERN.sub("", text) if "% CardTable " in text else text


def _format_data_lines(text: str) -> str:
    """Return `text` as `% CardTable` lines, split over several PBN records so that none exceeds MAX_RECORD_SIZE."""
    lines = []
    while len(text) > _MAX_PART_LENGTH:
        lines.append(f'% CardTable part {text[:_MAX_PART_LENGTH]}\n\n[CardTable "continued"]\n')
        text = text[_MAX_PART_LENGTH:]
    return "".join([*lines, f"% CardTable board {text}\n"])


def _serialise_file(file: SetFile, boards: Boards) -> dict[str, object]:
    return {
        "name": file.name,
        "path": None if file.path is None else str(file.path),
        "seed": file.seed,
        "saved": file.saved_boards is boards,
        "stamp": file.signature,
        "may_overwrite": file.can_overwrite,
        "problems": [
            [diagnostic.line_number, diagnostic.message, diagnostic.is_warning, diagnostic.columns, diagnostic.is_lossy]
            for diagnostic in file.log.diagnostics
        ],
        "faults": file.log.error_count,
        "notes": file.log.warning_count,
        "has_losing_note": file.log.has_lossy_warning,
    }


def serialise_board(board: Board, headers: dict[object, int]) -> list[object]:
    # All boards of a source share its header, so it is stored once and then referenced by index.
    header = (board.source_headers.pbn_header, board.source_headers.lin_header)
    stored_header = headers.get(header, header)
    headers.setdefault(header, len(headers))
    return [
        _serialise_cards(board.deck),
        None if board.fixed_hands is None else [_serialise_cards(hand) for hand in board.fixed_hands],
        board.dealer,
        board.number,
        None if board.vulnerable is None else board.vulnerable.value,
        board.tags,
        stored_header,
        _serialise_record(board.record, board.fixed_hands),
    ]


def _read_boards(data: bytes) -> Generator[float, None, list[Board]]:
    boards: list[Board] = []
    headers: list[SourceHeaders] = []
    text = b""
    for line in _DATA_LINE_PATTERN.finditer(data):
        text += line[2]
        if line[1] == b"board":
            boards.append(deserialise_board(json.loads(text), headers))
            text = b""
        yield line.end() / len(data)
    return boards


def deserialise_board(fields: Any, headers: list[SourceHeaders]) -> Board:
    deck, fixed_hands, dealer, number, vulnerable, tags, header, record = fields
    if isinstance(header, int):
        source_headers = headers[header]
    else:
        source_headers = SourceHeaders(_deserialise_strings(header[0]), _deserialise_pairs(header[1]))
        headers.append(source_headers)
    if deck is None and fixed_hands is None:
        raise CorruptRecoveryFileError
    hands = None if fixed_hands is None else _deserialise_hands(fixed_hands)
    board = Board(
        deck=_deserialise_deck(deck),
        fixed_hands=hands,
        dealer=_deserialise_seat(dealer),
        number=None if number is None else _require_type(int, number),
        vulnerable=None if vulnerable is None else Vulnerability(vulnerable),
        tags=_deserialise_tags(tags),
        source_headers=source_headers,
        record=_deserialise_record(record, hands),
    )
    return _truncate_illegal_play(board)


def _deserialise_changes(header: Any, all_boards: list[Board]) -> UnsavedChanges:
    edited_deal = all_boards.pop() if header["edited"] else None
    boards = tuple(all_boards)
    if len(boards) != header["count"]:
        raise CorruptRecoveryFileError
    file = None if header["file"] is None else _deserialise_file(header["file"], boards)
    rules = parse_rules(_require_str(header.get("rules", "")))  # earlier releases stored none
    return UnsavedChanges(
        boards, _require_type(int, header["place"]), file, edited_deal, _require_str(header["seed"]), rules
    )


def _deserialise_file(fields: Any, boards: Boards) -> SetFile:
    log = DiagnosticLog(
        diagnostics=[_deserialise_diagnostic(*values) for values in fields["problems"]],
        error_count=_require_type(int, fields["faults"]),
        warning_count=_require_type(int, fields["notes"]),
        has_lossy_warning=_require_type(bool, fields["has_losing_note"]),
    )
    return SetFile(
        name=_require_str(fields["name"]),
        path=_deserialise_path(fields["path"]),
        seed=_require_str(fields["seed"]),
        saved_boards=boards if fields["saved"] else None,
        signature=None if fields["stamp"] is None else FileSignature(*fields["stamp"]),
        can_overwrite=_require_type(bool, fields["may_overwrite"]),
        log=log,
    )


def _deserialise_diagnostic(
    line: object, message: object, is_warning: object, columns: Any, is_lossy: object
) -> Diagnostic:
    span = None if columns is None else (_require_type(int, columns[0]), _require_type(int, columns[1]))
    return Diagnostic(
        _require_type(int, line),
        _require_str(message),
        _require_type(bool, is_warning),
        span,
        _require_type(bool, is_lossy),
    )


def _deserialise_path(text: str | None) -> Path | None:
    if text is not None and "\0" in text:
        raise CorruptRecoveryFileError
    return None if text is None else Path(text)


def _parse_game_diagnostic(part: str, message: str) -> GameDiagnostic:
    """Return a stored diagnostic. A `message` that starts with `{subject}` is stored without that placeholder."""
    return GameDiagnostic(GamePart(part), message if "{subject}" in message else "{subject} " + message)


def _require_str(value: object) -> str:
    return _require_type(str, value)


def _serialise_record(record: Game | Transcript, fixed_hands: Hands | None) -> object:
    if isinstance(record, Transcript):
        return _serialise_transcript(record, fixed_hands)  # stored as text, and so never parsed
    return None if record is EMPTY_GAME else serialise_game(record, fixed_hands)


def _deserialise_record(fields: Any, fixed_hands: Hands | None) -> Game | Transcript:
    if isinstance(fields, list):
        return _deserialise_transcript(fields, fixed_hands)
    return EMPTY_GAME if fields is None else deserialise_game(fields, fixed_hands)


def _truncate_illegal_play(board: Board) -> Board:
    """Return `board` with its play truncated at the first illegal card, and a diagnostic for that card."""
    if isinstance(board.record, Transcript) and board.record.hands == board.fixed_hands:
        return board  # the transcript's parser validates the play
    play = board.game.play
    if play is None or not play.cards:
        return board
    hands = board.get_hands(BRIDGE)
    board = board._replace(fixed_hands=hands)  # otherwise another rule set would deal different hands from its deck
    position = Position.from_hands(hands, play.trumps, play.leader)
    for index, annotated_card in enumerate(play.cards):
        try:
            position = position.with_card(annotated_card.card)
        except IllegalCardError as error:
            diagnostics = (*board.game.diagnostics, GameDiagnostic(GamePart.PLAY, str(error)))
            return board.with_game(play=play._replace(cards=play.cards[:index]), diagnostics=diagnostics)
    return board


def _serialise_transcript(transcript: Transcript, fixed_hands: Hands | None) -> list[object]:
    name = _TRANSCRIPT_NAMES[type(transcript)]
    hands = None if transcript.hands == fixed_hands else [_serialise_cards(hand) for hand in transcript.hands]
    extra_fields = [getattr(transcript, field) for field in TRANSCRIPTS[name][1]]
    return [name, hands, transcript.dealer, transcript.line_number, *extra_fields]


def _deserialise_transcript(fields: Any, fixed_hands: Hands | None) -> Transcript:
    name, letters, dealer, line, *values = fields
    transcript_class, readers = TRANSCRIPTS[name]
    extra_fields = {field: read(value) for (field, read), value in zip(readers.items(), values, strict=True)}
    hands = fixed_hands if letters is None and fixed_hands is not None else _deserialise_hands(letters)
    return transcript_class(hands, _deserialise_seat(dealer), _require_type(int, line), **extra_fields)


def serialise_game(game: Game, fixed_hands: Hands | None) -> dict[str, object]:
    fields: dict[str, object] = {
        "players": game.players,
        "result": game.result,
        "note": game.note,
        "hidden": sorted(game.hidden_seats),
        "faults": [[part.value, message.removeprefix("{subject} ")] for part, message in game.diagnostics],
    }
    if auction := game.auction:
        calls = [[move.call.code, move.is_alerted, move.explanation, move.comment] for move in auction.calls]
        fields["auction"] = [auction.first_seat, calls]
    if contract := game.contract:
        fields["contract"] = [contract.level, contract.strain, contract.risk.value, contract.declarer]
    if play := game.play:
        cards = [[_LETTER_BY_CARD[move.card], move.explanation, move.comment] for move in play.cards]
        fields["play"] = [play.leader, Strain.from_trumps(play.trumps), cards]
    if game.transcript:
        fields["source"] = _serialise_transcript(game.transcript, fixed_hands)
    return fields


def deserialise_game(fields: Any, fixed_hands: Hands | None) -> Game:
    return Game(
        players=_deserialise_players(fields["players"]),
        auction=_deserialise_auction(*fields["auction"]) if "auction" in fields else None,
        contract=_deserialise_contract(*fields["contract"]) if "contract" in fields else None,
        play=_deserialise_play(*fields["play"]) if "play" in fields else None,
        result=None if fields["result"] is None else _require_type(int, fields["result"]),
        note=_require_str(fields["note"]),
        hidden_seats=frozenset(map(Seat, fields["hidden"])),
        diagnostics=tuple(_parse_game_diagnostic(part, _require_str(message)) for part, message in fields["faults"]),
        transcript=_deserialise_transcript(fields["source"], fixed_hands) if "source" in fields else None,
    )


def _deserialise_auction(first_seat: int, calls: Any) -> Auction:
    annotated_calls = (
        AnnotatedCall(
            CALL_BY_NAME[_require_str(code).upper()],
            _require_type(bool, is_alerted),
            _require_str(explanation),
            _require_str(comment),
        )
        for code, is_alerted, explanation, comment in calls
    )
    return Auction(Seat(first_seat), tuple(annotated_calls))


def _deserialise_contract(level: object, strain: int | None, risk: str, declarer: object) -> Contract:
    return Contract(
        _require_type(int, level), None if strain is None else Strain(strain), Risk(risk), _deserialise_seat(declarer)
    )


def _deserialise_play(leader: int, strain: int, cards: Any) -> Play:
    annotated_cards = (
        AnnotatedCard(_CARD_BY_LETTER[letter], _require_str(explanation), _require_str(comment))
        for letter, explanation, comment in cards
    )
    return Play(Seat(leader), Strain(strain).trumps, tuple(annotated_cards))


def _serialise_cards(cards: tuple[Card, ...] | None) -> str | None:
    return None if cards is None else "".join(map(_LETTER_BY_CARD.__getitem__, cards))


def _deserialise_cards(letters: str | None) -> tuple[Card, ...] | None:
    return None if letters is None else tuple(map(_CARD_BY_LETTER.__getitem__, letters))


def _deserialise_hands(values: Any) -> Hands:
    north, east, south, west = map(_deserialise_cards, values)
    return validate_hands((north, east, south, west))


def _deserialise_deck(letters: str | None) -> Deck | None:
    if letters is not None and sorted(letters) != _SORTED_DECK_LETTERS:
        raise CorruptRecoveryFileError
    return _deserialise_cards(letters)


def _deserialise_players(values: Any) -> tuple[str, ...]:
    north, east, south, west = _deserialise_strings(values)
    return north, east, south, west


def _deserialise_seat(number: Any) -> Seat | None:
    return None if number is None else Seat(number)


def _deserialise_tags(values: Any) -> tuple[Tag, ...]:
    return tuple(_deserialise_tag(*texts) for texts in values)


@lru_cache(maxsize=4096)  # interns the repeated tags of a large set
def _deserialise_tag(*texts: str) -> Tag:
    return Tag(*_deserialise_strings(texts))


def _deserialise_strings(values: Any) -> tuple[str, ...]:
    return tuple(map(_require_str, values))


def _deserialise_pairs(values: Any) -> tuple[tuple[str, str], ...]:
    return tuple((_require_str(key), _require_str(text)) for key, text in values)


def _require_type[Value](expected_type: type[Value], value: object) -> Value:
    if not isinstance(value, expected_type):
        raise CorruptRecoveryFileError
    return value


# Maps a stored transcript name to its class and the deserialiser of each extra field.
TRANSCRIPTS: dict[str, tuple[type[Transcript], dict[str, Callable[[Any], Any]]]] = {
    "pbn": (PbnTranscript, {"tags": _deserialise_tags}),
    "lin": (
        LinTranscript,
        {"pairs": _deserialise_pairs, "players": _deserialise_players, "result_entry": _require_str},
    ),
    "json": (JsonTranscript, {"text": _require_str}),
}
_TRANSCRIPT_NAMES = {transcript_class: name for name, (transcript_class, _readers) in TRANSCRIPTS.items()}
