"""Seat titles, the goal and the turn text. North plays 4♠X, and the trick winners are SSNSSNNEWWENN."""

import pytest

from cardtable.errors import MoveRejectedError
from cardtable.model.calls import Contract, Strain
from cardtable.model.cards import CARD_BY_CODE
from cardtable.model.seats import SEATS
from tests.games import DOUBLED_AND_DOWN as GAME
from tests.workspace.play.helpers import CALLS, build_board, create_replay_workspace, patch_computer_player
from tests.workspace.play.test_games import play_until, start_game

NORTH, EAST, SOUTH, WEST = SEATS


@pytest.fixture(autouse=True)
def _patch_computer_player(monkeypatch):
    patch_computer_player(monkeypatch)


def play_cards(seat, card_count):
    return play_until(start_game(seat), end_step=len(CALLS) + card_count)


def test_seat_titles_are_relative_to_the_user():
    assert [seat.title for seat in start_game(WEST).scene.seats] == ["North", "Partner · East", "South", "You · West"]


def test_only_the_users_points_are_shown_during_the_auction():
    assert [seat.points for seat in start_game(SOUTH).scene.seats] == ["", "", "14 points", ""]


@pytest.mark.parametrize(
    ("seat", "card_count", "expected"),
    [
        (NORTH, 0, "You need 10 tricks to make it."),
        (SOUTH, 3, "You need 10 tricks to make it."),
        (SOUTH, 4, "You need 9 more tricks to make it."),
        (NORTH, 40, "You need 3 more tricks to make it."),
        (NORTH, 44, "You can no longer make it. Take what you can."),
        (EAST, 28, "You need 4 tricks to beat it."),
        (WEST, 40, "You need 1 more trick to beat it."),
        (WEST, 44, "You have beaten it. Try for extra tricks."),
    ],
)
def test_the_goal_follows_the_tricks_won(seat, card_count, expected):
    assert play_cards(seat, card_count).scene.goal_lines == ("Spades are trumps.", expected)


def test_there_is_no_goal_during_the_auction_or_after_the_hand():
    workspace = start_game(SOUTH)
    assert workspace.scene.goal_lines == ()
    assert play_until(workspace).scene.goal_lines == ()


@pytest.mark.parametrize(
    ("level", "seat_offset", "expected"),
    [
        (3, 0, "You need 9 tricks to make it."),
        (7, 1, "You need 1 trick to beat it."),
        (0, 0, "Take as many tricks as you can."),
    ],
)
def test_a_practice_with_no_auction_has_a_goal(level, seat_offset, expected):
    workspace = create_replay_workspace(build_board(GAME, auction=None, play=None))
    workspace.replay_controller.choose_contract(Contract(level, Strain.NO_TRUMPS, declarer=SOUTH))
    workspace.replay_controller.start_practice(seat_offset)
    assert workspace.scene.goal_lines == ("There are no trumps.", expected)


@pytest.mark.parametrize(
    ("seat", "card_count", "expected"),
    [
        (EAST, 0, "Your lead"),
        (WEST, 0, "East to lead"),
        (WEST, 2, "Your turn"),
        (NORTH, 1, "Your turn, from dummy"),
        (NORTH, 3, "Your turn, from your hand"),
        (NORTH, 4, "Your lead, from dummy"),
        (SOUTH, 3, "Your turn, from partner's hand"),
    ],
)
def test_the_turn_text_names_the_hand_to_play_from(seat, card_count, expected):
    assert play_cards(seat, card_count).scene.play.turn_text == expected


def test_a_card_from_the_wrong_hand_is_rejected_with_the_turn_text():
    with pytest.raises(MoveRejectedError, match="Your turn, from dummy"):
        play_cards(NORTH, 1).replay_controller.play(CARD_BY_CODE["DK"])
