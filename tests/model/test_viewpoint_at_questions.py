"""What is known at a question: all that came before it, and nothing after."""

import pytest

from cardtable.model.game import GamePart
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import SEATS, Seat
from cardtable.model.viewpoint import build_viewpoint
from tests.games import build_auction
from tests.lesson_boards import ALL_BUT_SOUTH, build_commented_board
from tests.sample_boards import parse_cards

REBID = {1: "East is weak.", 3: "Question: Rebid?", 4: "Answer: Game."}
TRICK_ONE = {9: "West has the queen.", 11: "Question: Which card? Answer: Low."}


def build_test_viewpoint(board, step=None, answered=(), hidden=ALL_BUT_SOUTH):
    return build_viewpoint(board, BRIDGE, hidden, step, answered)


def test_a_handout_stops_at_the_first_of_its_questions():
    viewpoint = build_test_viewpoint(build_commented_board(REBID | TRICK_ONE, note="Question: How do you play 4♠?"))
    assert viewpoint.open_question == (4, "Rebid?", GamePart.AUCTION, Seat.SOUTH)
    assert viewpoint.lesson == ("Rebid?", "")
    assert [annotated_call.call.code for annotated_call in viewpoint.game.auction.calls] == [
        "1S",
        "Pass",
        "2NT",
        "Pass",
    ]
    assert viewpoint.game.auction.calls[2].explanation == "Four-card ♠ support"
    assert (viewpoint.game.contract, viewpoint.game.dummy, viewpoint.game.play, viewpoint.game.result) == (None,) * 4
    assert list(viewpoint.game.iter_comments()) == []
    assert viewpoint.hidden_seats == ALL_BUT_SOUTH


def test_a_question_at_a_card_shows_the_play_so_far_and_dummy():
    viewpoint = build_test_viewpoint(build_commented_board(TRICK_ONE))
    assert viewpoint.open_question == (12, "Which card?", GamePart.PLAY, Seat.SOUTH)
    assert viewpoint.position.played_cards == parse_cards("DK DA D5")
    assert viewpoint.hidden_seats == {Seat.EAST, Seat.WEST}
    assert not any(secret in repr(viewpoint) for secret in ("Low", "queen", "sequence"))


def test_a_question_at_the_lead_shows_the_contract_and_no_dummy():
    viewpoint = build_test_viewpoint(build_commented_board({9: "Answer: Top."}, note="Question: Lead?"))
    assert viewpoint.open_question == (9, "Lead?", GamePart.PLAY, Seat.WEST)
    assert viewpoint.game.contract.code == "4SX"
    assert viewpoint.hidden_seats == ALL_BUT_SOUTH


def test_a_handout_for_another_seat_stops_there_too():
    viewpoint = build_test_viewpoint(build_commented_board(REBID), hidden=frozenset(SEATS) - {Seat.EAST})
    assert viewpoint.open_question.seat is Seat.SOUTH
    assert viewpoint.game.step_count == 4


def test_the_notes_general_question_may_come_first():
    viewpoint = build_test_viewpoint(build_commented_board(TRICK_ONE, note="Question: Plan?"))
    assert (viewpoint.open_question, viewpoint.lesson.question, viewpoint.game.step_count) == (None, "Plan?", 10)


def test_the_notes_question_waits_for_the_earlier_ones():
    board = build_commented_board(REBID, note="Question: How do you play 4♠?")
    assert build_test_viewpoint(board, 2).lesson.question == ""
    assert build_test_viewpoint(board, 5, answered={4}).lesson.question == "How do you play 4♠?"


def test_a_stated_outcome_does_not_answer_a_question_on_the_last_call():
    full_game = build_commented_board({}).game
    board = build_commented_board({1: "Question: Respond?"}, auction=build_auction(Seat.SOUTH, "1S Pass"), play=None)
    board = board.with_game(contract=full_game.contract, result=9)
    for viewpoint in build_test_viewpoint(board), build_test_viewpoint(board, 2):
        assert viewpoint.open_question == (2, "Respond?", GamePart.AUCTION, Seat.NORTH)
        assert (viewpoint.game.contract, viewpoint.game.result, viewpoint.is_result_visible) == (None, None, False)


@pytest.mark.parametrize(("cards_played", "awaited_part"), [(1, GamePart.PLAY), (52, None)])
def test_the_result_waits_for_a_question_on_the_last_card(cards_played, awaited_part):
    last_step = 9 + cards_played
    board = build_commented_board({last_step - 1: "Question: Well? Answer: No."}, cards_played, result=9)
    assert build_test_viewpoint(board).open_question.awaited_part is awaited_part
    assert build_test_viewpoint(board).hidden_seats == {Seat.EAST, Seat.WEST}
    assert build_test_viewpoint(board, last_step).game.result is None
    assert build_test_viewpoint(board, last_step, answered={last_step}).game.result == 9
    assert build_test_viewpoint(board, last_step, answered={last_step}).answered_question.answer == "No."


def test_an_answer_comes_with_its_card_and_only_to_one_who_has_answered():
    board = build_commented_board(TRICK_ONE)
    assert build_test_viewpoint(board, 12, answered={12}).open_question is None
    assert build_test_viewpoint(board, 13, answered={12}).answered_question.answer == "Low."
    assert "Low" not in repr(build_test_viewpoint(board, 13))


def test_with_every_hand_in_view_only_play_stops():
    board = build_commented_board(REBID)
    assert build_test_viewpoint(board, hidden=frozenset()).board == board
    assert build_test_viewpoint(board, 4, hidden=frozenset()).open_question.question == "Rebid?"
