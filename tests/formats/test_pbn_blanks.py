"""Blank lines in PBN, and underscores for a student's call."""

import pytest

from cardtable.formats.reading import BoardReader
from tests.formats.lin_samples import format_calls
from tests.samples import (
    DEAL,
    OTHER_DEAL,
    PLAYED_PBN,
    build_pbn_game,
    export_to_bytes,
    format_dotted_deal,
    read_boards,
    read_single_board,
)

TWO_GAMES = PLAYED_PBN + "\n" + build_pbn_game(2, OTHER_DEAL, '[Dealer "W"]\n{One\n\nTwo}\n')


@pytest.mark.parametrize("line_end", ["\n\n", "\r\n\r\n", "\n \n"])
def test_a_double_spaced_file_equals_the_original(line_end):
    assert list(BoardReader(TWO_GAMES.replace("\n", line_end))) == list(BoardReader(TWO_GAMES))


def test_an_error_in_a_double_spaced_file_has_the_original_line_number():
    text = "Hello,\nthe boards:\n\n" + (build_pbn_game(1) + build_pbn_game(2, extra_tags='[Dealer "Q"]\n')).replace(
        "\n", "\n\n"
    )
    (diagnostic,) = read_boards(text)[1]
    assert text.split("\n")[diagnostic.line_number - 1] == '[Dealer "Q"]'


def test_double_spaced_games_need_no_longer_gap_between_them():
    text = (build_pbn_game(3) + build_pbn_game(4, OTHER_DEAL)).replace("\n\n", "\n").replace("\n", "\n\n")
    assert [(board.number, format_dotted_deal(board)) for board in BoardReader(text)] == [(3, DEAL), (4, OTHER_DEAL)]


def test_games_of_one_line_stay_separate():
    boards, _ = read_boards(f'[Deal "{DEAL}"]\n\n[Dealer "W"] [Deal "{OTHER_DEAL}"]\n\n')
    assert [board.dealer and board.dealer.letter for board in boards] == [None, "W"]


@pytest.mark.parametrize("board_count", [1, 2])
def test_one_blank_line_follows_each_written_game(board_count):
    output = export_to_bytes([read_single_board(build_pbn_game(1))] * board_count, "pbn")
    assert output.endswith(b'"]\r\n\r\n')
    assert output.count(b"\r\n\r\n") == board_count


def read_game(auction):
    return read_single_board(build_pbn_game(1, extra_tags=f'[Auction "N"]\n{auction}\n')).game


@pytest.mark.parametrize(
    ("auction", "expected_calls"), [("1D Pass ____", "1D Pass"), ("1D __?\n*", "1D"), ("_____", "")]
)
def test_a_placeholder_ends_the_auction_without_an_error(auction, expected_calls):
    game = read_game(auction)
    assert format_calls(game) == expected_calls
    assert game.diagnostics == ()


@pytest.mark.parametrize(("auction", "seat"), [("____ Pass 1H", "North"), ("1D ____ 1H", "East")])
def test_calls_after_a_placeholder_are_an_error(auction, seat):
    assert [diagnostic.message for diagnostic in read_game(auction).diagnostics] == [
        f"{{subject}} does not give one of {seat}'s calls"
    ]


def test_a_comment_on_a_placeholder_joins_the_note():
    assert read_game("1D Pass ____ {Bid the major}").note == "Bid the major"
