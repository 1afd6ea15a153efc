import pytest

from cardtable.model.cards import CARD_BY_CODE
from cardtable.model.review import PlayError
from cardtable.model.seats import Seat
from cardtable.tasks import run_to_completion
from cardtable.workspace.boards.losses import (
    PlayerLoss,
    compute_par_difference,
    compute_player_loss,
    find_player_seats,
    list_player_names,
    parse_north_south_par,
)
from cardtable.workspace.boards.order import sort_by_keys
from tests.samples import read_boards
from tests.workspace.boards.test_match import format_table_result

N, E, S, W = Seat
PLAY_ERRORS = [
    PlayError(card_index, seat, CARD_BY_CODE["S2"], cost, ())
    for card_index, seat, cost in [(0, W, 1), (5, S, 1), (9, N, 2), (20, S, 2)]
]


def parse_board_texts(*texts):
    return read_boards("".join(texts).encode())[0]


@pytest.mark.parametrize(
    ("text", "par"),
    [("NS 140", 140), ("NS +90", 90), ("EW 430", -430), ("EW -100", 100), ("-620", -620), ("4S", None), ("", None)],
)
def test_a_files_par_is_read_as_north_souths(text, par):
    assert parse_north_south_par(text) == par


@pytest.mark.parametrize(
    ("seats", "par_difference"), [([S], -450), ([E], 450), ([N, S], -450), ([N, E], None), ([], None)]
)
def test_one_down_in_a_game_that_makes_costs_one_side_what_the_other_gains(seats, par_difference):
    assert compute_par_difference(-50, 400, seats) == par_difference


@pytest.mark.parametrize(
    ("seat", "tricks_lost", "costliest_error"),
    [(S, 5, PLAY_ERRORS[2]), (N, 0, None), (W, 1, PLAY_ERRORS[0]), (E, 0, None)],
)
def test_declarer_is_charged_for_dummy_and_a_defender_only_for_one_hand(seat, tricks_lost, costliest_error):
    game = parse_board_texts(format_table_result(1, "3NT", 8))[0].game
    assert compute_player_loss([seat], game, -450, PLAY_ERRORS) == PlayerLoss(-450, tricks_lost, costliest_error)


def test_a_name_matches_in_any_seat_case_insensitively():
    boards = parse_board_texts(
        format_table_result(1, "3NT", 8, North="Two", South="One"),
        format_table_result(2, "3NT", 8, East="ONE"),
        format_table_result(3, "3NT", 8),
    )
    assert run_to_completion(list_player_names(boards)) == ["One", "Two"]
    assert [find_player_seats("one", board) for board in boards] == [(S,), (E,), ()]


def test_lin_names_start_with_south():
    (board,) = parse_board_texts("pn|a,b,c,d|md|1SAKQJT98765432,HAKQJT98765432,DAKQJT98765432,|mb|p|")
    assert find_player_seats("b", board) == (W,)


@pytest.mark.parametrize(("is_descending", "expected_indices"), [(False, [3, 1, 4, 2, 0]), (True, [2, 1, 4, 3, 0])])
def test_sort_is_stable_and_puts_blanks_last_in_both_directions(is_descending, expected_indices):
    assert sort_by_keys([None, 90, 1000, -50, 90], is_descending).indices == expected_indices
