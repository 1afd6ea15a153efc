"""The LIN writer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardtable.formats import board_tags
from cardtable.formats.holdings import format_marked_hand
from cardtable.formats.lin.capacity import extract_representable_game, get_unmodified_transcript
from cardtable.formats.lin.header import BoardLabel, build_header_pairs, format_result_entry, normalise_labels
from cardtable.formats.lin.no_auction import build_contract_pairs, parse_contract_statement
from cardtable.formats.lin.syntax import (
    GAME_KEYS,
    NO_RESULT_CLAIM,
    SEAT_ORDER,
    VULNERABLE_CODES,
    Pair,
    build_remark_pairs,
    encode_claim,
    encode_explanation,
    encode_name,
    encode_remark,
    format_pairs,
)
from cardtable.formats.lin.transcript import LinTranscript
from cardtable.formats.options import ExportOptions
from cardtable.model.auction import AnnotatedCall
from cardtable.model.board import Board
from cardtable.model.calls import DOUBLE, PASS, REDOUBLE, Call
from cardtable.model.game import EMPTY_GAME, Game
from cardtable.model.hands import Hands
from cardtable.model.seats import SEATS

_SHORT_CALLS: dict[Call, str] = {PASS: "p", DOUBLE: "d", REDOUBLE: "r"}
_CODE_BY_VULNERABILITY = {vulnerable: code for code, vulnerable in VULNERABLE_CODES.items()}
_MAX_BOARDS_PER_HEADER = 5_000  # so that its results stay far below the limit for a record


class EncodedBoard(NamedTuple):
    """A board encoded as LIN. `text` excludes the label, which may change once the other boards are known."""

    label: BoardLabel
    text: str
    record: Game | LinTranscript

    @property
    def game(self) -> Game:
        return self.record if isinstance(self.record, Game) else self.record.game

    @property
    def result(self) -> str:
        return format_result_entry(self.game.contract, self.game.result)

    @property
    def needs_results(self) -> bool:
        """Whether the contract has no complete auction, so that the header's results must declare it."""
        if isinstance(self.record, LinTranscript) and not _has_declared_contract(self.record):
            return False
        game = self.game
        return bool(self.result) and not (game.auction and game.auction.is_over)


def _has_declared_contract(transcript: LinTranscript) -> bool:
    return bool(transcript.result_entry) or any(parse_contract_statement(*pair) for pair in transcript.pairs)


def _iter_annotation_pairs(explanation: str, comment: str) -> Iterator[Pair]:
    if explanation:
        yield "an", encode_explanation(explanation)
    yield from build_remark_pairs(encode_remark(comment))


def _format_call(annotated_call: AnnotatedCall) -> str:
    word = _SHORT_CALLS.get(annotated_call.call, annotated_call.call.code[:2])
    return f"{word}!" if annotated_call.is_alerted else word


def _iter_game_pairs(game: Game, hands: Hands) -> Iterator[Pair]:
    yield from build_contract_pairs(game)
    if game.hidden_seats:
        yield from (("sk", seat.letter.lower()) for seat in SEATS if seat not in game.hidden_seats)
    yield from build_remark_pairs(encode_remark(game.build_note()))
    for annotated_call in game.auction.calls if game.auction else ():
        yield "mb", _format_call(annotated_call)
        yield from _iter_annotation_pairs(annotated_call.explanation, annotated_call.comment)
    for annotated_card in game.play.cards if game.play else ():
        yield "pc", annotated_card.card.code
        yield from _iter_annotation_pairs(annotated_card.explanation, annotated_card.comment)
    if game.result is not None and game.result != replace(game, result=None).with_derived_fields(hands).result:
        yield "mc", encode_claim(game.result)


def _list_uninterpreted_pairs(board: Board) -> list[Pair]:
    """Return the transcript's uninterpreted pairs, except pg pauses, whose positions an edit has invalidated."""
    if not isinstance(board.transcript, LinTranscript):
        return []
    other_pairs = (pair for pair in board.transcript.pairs if not parse_contract_statement(*pair))
    return [(key, text) for key, text in other_pairs if key not in GAME_KEYS and key != "pg"]


def _convert_for_endplay(pairs: Iterable[Pair]) -> Iterator[Pair]:
    """Yield `pairs` with the keys "nt" and "an" changed to "at" before the first call, where endplay fails on them."""
    has_call = False
    for key, text in pairs:
        if key == "mb":
            has_call = True
        yield ("at" if key in ("nt", "an") and not has_call else key), text


def _restore_original_pairs(transcript: LinTranscript) -> Sequence[Pair]:
    """Return the original pairs, with the contract and result declared inline so that they need no match header."""
    if not _has_declared_contract(transcript):
        return transcript.pairs
    game = transcript.game
    pairs = list(transcript.pairs)
    if contract_pairs := build_contract_pairs(game):
        pairs = [
            *contract_pairs,
            *((key, text) for key, text in pairs if key != "dt" and not parse_contract_statement(key, text)),
        ]
    has_claim = dict(pairs).get("mc", "").strip() not in ("", NO_RESULT_CLAIM)
    if game.result is not None and not game.is_played_out(transcript.hands) and not has_claim:
        pairs = [(key, text) for key, text in pairs if key != "mc"]
        pairs.insert(len(pairs) - (pairs[-1:] == [("pg", "")]), ("mc", encode_claim(game.result)))
    return pairs


def _build_body(board: Board, hands: Hands) -> tuple[Game | LinTranscript, Sequence[Pair]]:
    if transcript := get_unmodified_transcript(board):
        return transcript, _restore_original_pairs(transcript)
    comments = board_tags.list_tag_comments(board)
    if board.record is EMPTY_GAME and not comments:
        return EMPTY_GAME, ()
    game = extract_representable_game(board, hands)
    game = replace(game, note=game.build_note(comments))
    return game, [*_list_uninterpreted_pairs(board), *_iter_game_pairs(game, hands)]


def encode_board(board: Board, position: int, options: ExportOptions) -> EncodedBoard:
    original_board = board
    if board.dealer is None and board.game.auction:
        board = board._replace(dealer=board.game.auction.first_seat)
    board = board.with_default_metadata(position)
    hands = board.get_hands(options.rules)
    record, body = _build_body(original_board, hands)
    marked_hands = ",".join(format_marked_hand(hands[seat]) for seat in SEAT_ORDER)
    pairs = [
        ("pn", ",".join(encode_name(record.players[seat]) for seat in SEAT_ORDER)),
        ("md", f"{SEAT_ORDER.index(board.effective_dealer) + 1}{marked_hands}"),
        ("ah", f"Board {board.number}"),
        ("sv", _CODE_BY_VULNERABILITY[board.vulnerable] if board.vulnerable else "o"),
        *_convert_for_endplay(body),
    ]
    if pairs[-1][0] != "pg":
        pairs.append(("pg", ""))
    is_closed = board_tags.get_tag_value(board, "Room").lower() == "closed"
    return EncodedBoard(BoardLabel(board.number or position, is_closed), format_pairs(pairs), record)


def iter_lines(boards: Sequence[EncodedBoard], header: Sequence[Pair] | None) -> Iterator[str]:
    """Yield a line for each of `boards`. Unless `header` is None, their results are listed in a header first."""
    labels: Sequence[BoardLabel] = [encoded_board.label for encoded_board in boards]
    if header is not None:
        labels = normalise_labels(labels)
        results = {}
        for label, encoded_board in zip(labels, boards, strict=True):
            results[label] = encoded_board.result
            yield ""
        yield format_pairs(build_header_pairs(header, results)) + "\n"
    for label, encoded_board in zip(labels, boards, strict=True):
        yield f"qx|{label}|{encoded_board.text}\n"


def write_lin(boards: Iterable[Board], options: ExportOptions) -> Iterator[str]:
    """Yield `boards` as LIN. They are buffered in batches, since a match's results precede its boards."""
    pending_boards: list[EncodedBoard] = []
    header: Sequence[Pair] | None = None  # once set, every later batch needs a header, or it would inherit this one
    for position, board in enumerate(boards, start=1):
        board_header = board.source_headers.lin_header
        is_match_start = bool(board_header) and board_header is not header and board_header != header
        if pending_boards and (
            is_match_start or options.has_no_free_text or len(pending_boards) == _MAX_BOARDS_PER_HEADER
        ):
            yield from iter_lines(pending_boards, header)
            pending_boards = []
        if is_match_start:
            header = board_header
        encoded_board = encode_board(board, position, options)
        pending_boards.append(encoded_board)
        if header is None and (encoded_board.needs_results or (encoded_board.label.is_closed and encoded_board.result)):
            header = ()
        yield ""
    if pending_boards:
        yield from iter_lines(pending_boards, header)
