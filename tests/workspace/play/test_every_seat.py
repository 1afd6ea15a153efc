"""Play with declarer in each of the four seats. As dealt, North plays 4♠X and East leads."""

import pytest

from cardtable.editing import edits
from cardtable.errors import CommandRejectedError
from cardtable.model.cards import CARD_BY_CODE
from cardtable.model.seats import SEATS, Seat
from cardtable.tasks import run_to_completion
from tests.games import DOUBLED_AND_DOWN as GAME
from tests.workspace.play.helpers import build_board, create_replay_workspace, get_visible_seats

CALL_COUNT = 14


@pytest.fixture(params=range(4), ids=[seat.full_name for seat in SEATS])
def seat_offset(request):
    return request.param


@pytest.fixture
def workspace(seat_offset):
    return create_replay_workspace(edits.rotate_board(build_board(GAME), seat_offset).board)


def rotate_seat_letters(seat_offset, original_letters):
    return "".join(seat.letter for seat in SEATS if seat.offset_by(-seat_offset).letter in original_letters)


def get_displayed_values(workspace, step, values):
    workspace.replay_controller.go_to(step)
    workspace.replay_controller.request_analysis(values=True, review=False)
    workspace.replay_controller.receive_values(
        workspace.replay.position, {CARD_BY_CODE[code]: count for code, count in values.items()}
    )
    return {card.code: tuple(value) for card, value in workspace.scene.play.values.items()}


def test_a_defenders_values_are_declarers_result(workspace):
    # Declarer has seven of nine tricks. Of the last four, the defence takes two or one: nine or ten in all.
    assert get_displayed_values(workspace, CALL_COUNT + 36, {"CA": 2, "H9": 1}) == {
        "CA": ("−1", True),
        "H9": ("=", False),
    }


def test_declarers_values_count_the_tricks_already_won(workspace):
    # Dummy leads to trick 2, with one trick won.
    assert get_displayed_values(workspace, CALL_COUNT + 4, {"SJ": 10, "C4": 7}) == {
        "SJ": ("+1", True),
        "C4": ("−2", False),
    }


@pytest.mark.parametrize(("role", "visible_before", "visible_after"), [(0, "N", "NS"), (1, "E", "ES"), (3, "W", "SW")])
def test_a_practising_player_sees_one_hand_and_then_dummy(workspace, seat_offset, role, visible_before, visible_after):
    workspace.replay_controller.start_practice(role)
    assert get_visible_seats(workspace) == rotate_seat_letters(seat_offset, visible_before)
    if role == 1:
        workspace.replay_controller.play(CARD_BY_CODE["DQ"])
    else:
        workspace.computer_game.apply_move(
            run_to_completion(workspace.computer_game.choose_move(None))
        )  # the recorded lead needs no solver
    assert get_visible_seats(workspace) == rotate_seat_letters(seat_offset, visible_after)
    assert workspace.replay.is_computer_turn == (role != 0)


def test_a_practising_defender_does_not_play_partners_cards(workspace):
    workspace.replay_controller.start_practice(3)
    with pytest.raises(CommandRejectedError, match="the computer plays that hand"):
        workspace.replay_controller.play(CARD_BY_CODE["DQ"])


def test_each_side_is_counted_its_own_tricks(workspace, seat_offset):
    workspace.replay_controller.go_to(CALL_COUNT + 40)
    declarer_tricks, defender_tricks = 7, 3
    is_north_south = Seat.NORTH.offset_by(seat_offset).is_north_south
    assert workspace.scene.play.tricks_won == (
        (declarer_tricks, defender_tricks) if is_north_south else (defender_tricks, declarer_tricks)
    )


def test_the_score_goes_to_the_defenders(workspace, seat_offset):
    workspace.replay_controller.go_to_end()
    assert workspace.scene.comments == f"Down 1, 9 tricks. {'NS' if seat_offset % 2 else 'EW'} 200."
