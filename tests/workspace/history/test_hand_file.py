"""The format of a history file, which users keep for years."""

from datetime import datetime

import pytest

from cardtable.errors import InvalidInputError
from cardtable.model.auction import AnnotatedCall, Auction
from cardtable.model.calls import PASS, PASSED_OUT
from cardtable.model.game import Game
from cardtable.model.seats import Seat
from cardtable.workspace.history import hand_file
from tests.games import DOUBLED_AND_DOWN as GAME
from tests.workspace.history.hands import PINNED_FILE, PINNED_FILE_NAME
from tests.workspace.play.helpers import build_board

FINISHED_AT = datetime(2026, 3, 1, 18, 5, 9, 42)


def serialise_board(board, other_table, seat=Seat.SOUTH):
    board = hand_file.with_history_tags(board, seat, FINISHED_AT, is_first_try=True)
    return hand_file.serialise_hand(hand_file.with_other_table(board, other_table))


def test_the_written_bytes_are_pinned():
    assert serialise_board(build_board(GAME), build_board(GAME, result=10).game) == PINNED_FILE


def test_the_file_name_is_pinned_and_ignores_card_order():
    board = build_board(GAME)
    board = board._replace(fixed_hands=tuple(hand[::-1] for hand in board.fixed_hands))
    assert hand_file.generate_file_name(board, FINISHED_AT)[:-8] == PINNED_FILE_NAME[:-8]


@pytest.mark.parametrize(
    "data",
    [
        PINNED_FILE,
        PINNED_FILE.replace(b"\r\n", b"\n").rstrip(),
        PINNED_FILE.decode().encode("utf-16"),
        PINNED_FILE.replace(b"[Time", b'[FutureTag "1"]\r\n{My note}\r\n[Time'),
    ],
    ids=["as written", "LF", "UTF-16", "edited"],
)
def test_the_pinned_file_is_read(data):
    (hand,) = hand_file.read_summaries(data, "hand.pbn")
    expected_values = (datetime(2026, 3, 1, 18, 5, 9), Seat.SOUTH, True, -200, 790, -14)
    assert (hand.finished_at, hand.seat, hand.is_first_try, hand.score, hand.other_table_score, hand.imps) == (
        expected_values
    )


def test_scores_are_for_the_side_of_the_user():
    (hand,) = hand_file.read_summaries(PINNED_FILE.replace(b'UserSeat "S"', b'UserSeat "W"'), "hand.pbn")
    assert (hand.score, hand.other_table_score, hand.imps) == (200, -790, 14)


@pytest.mark.parametrize("newline", [b"\r\n", b"\n"])
@pytest.mark.parametrize("card_count", [0, 6])
def test_a_claim_without_an_auction_is_read(newline, card_count):
    play = GAME.play._replace(cards=GAME.play.cards[:card_count])
    data = serialise_board(build_board(GAME, auction=None, play=play, result=10), Game(contract=PASSED_OUT))
    (hand,) = hand_file.read_summaries(data.replace(b"\r\n", newline), "hand.pbn")
    assert (hand.score, hand.other_table_score) == (790, 0)


@pytest.mark.parametrize("newline", [b"\r\n", b"\n"])
def test_a_passed_out_hand_is_read(newline):
    game = Game(auction=Auction(Seat.EAST, 4 * (AnnotatedCall(PASS),)), contract=PASSED_OUT)
    data = serialise_board(build_board(GAME).with_record(game), build_board(GAME).game)
    (hand,) = hand_file.read_summaries(data.replace(b"\r\n", newline), "hand.pbn")
    assert (hand.score, hand.imps) == (0, 5)


def test_every_truncation_is_detected():
    for length in range(PINNED_FILE.index(b"DJ ST CJ SK")):
        with pytest.raises(InvalidInputError):
            hand_file.read_summaries(PINNED_FILE[:length], "hand.pbn")


@pytest.mark.parametrize(
    ("old", "new", "expected_message"),
    [
        (b"2026.03.01", b"2026.13.01", 'Its Date tag has the invalid value "2026.13.01"'),
        (b'[UserSeat "S"]\r\n', b"", "Its UserSeat tag is missing"),
        (b'Result "10"', b'Result "14"', 'Its OtherTableResult tag has the invalid value "14"'),
        (b"DT D7", b"DQ D7", "Its calls, cards or result are invalid"),
        (b"95.QJT6", b"A5.QJT6", "Line 14"),
    ],
)
def test_corruption_is_described(old, new, expected_message):
    with pytest.raises(InvalidInputError, match=expected_message):
        hand_file.read_summaries(PINNED_FILE.replace(old, new), "hand.pbn")
