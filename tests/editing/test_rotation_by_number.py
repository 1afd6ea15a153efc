"""Rotating a board to the dealer of its number."""

import pytest

from cardtable.editing import edits
from cardtable.editing.edits import rotate_to_match_number
from cardtable.formats import board_tags
from cardtable.model.board import Board
from cardtable.model.cards import NEW_DECK
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import Seat, Vulnerability
from tests.samples import DEAL, read_single_board

GAME = '[North "Opener"]\n[Hidden "EW"]\n[Auction "N"]\n1NT Pass Pass Pass\n'
SCORES = '[Score "NS 90"]\n[OptimumScore "NS 120"]\n'


def build_board(number, tags="", dealer="N", vulnerable="None"):
    return read_single_board(
        f'[Board "{number}"]\n[Dealer "{dealer}"]\n[Vulnerable "{vulnerable}"]\n[Deal "{DEAL}"]\n{tags}'
    )


@pytest.mark.parametrize(
    ("number", "dealer", "vulnerable"),
    [(1, "N", "None"), (2, "E", "NS"), (3, "S", "EW"), (4, "W", "All"), (8, "W", "None"), (21, "N", "NS")],
)
def test_the_dealers_hand_goes_to_the_seat_that_the_number_gives(number, dealer, vulnerable):
    original_board = build_board(number, dealer="S", vulnerable="EW")
    rotated_board = rotate_to_match_number(original_board).board
    assert (rotated_board.dealer.letter, rotated_board.vulnerable.value) == (dealer, vulnerable)
    for seat_offset in range(4):
        assert (
            rotated_board.fixed_hands[rotated_board.dealer.offset_by(seat_offset)]
            == original_board.fixed_hands[Seat.SOUTH.offset_by(seat_offset)]
        )


def test_the_game_the_players_and_the_hidden_hands_are_rotated_too():
    game = rotate_to_match_number(build_board(2, GAME)).board.game
    assert (game.auction.first_seat, game.declarer) == (Seat.EAST, Seat.EAST)
    assert game.players == ("", "Opener", "", "")
    assert game.hidden_seats == {Seat.NORTH, Seat.SOUTH}


def test_scores_and_par_stay_while_the_same_hands_are_vulnerable():
    edit = rotate_to_match_number(build_board(2, GAME + SCORES, vulnerable="EW"))
    assert edit.dropped_items == ()
    assert board_tags.get_tag_value(edit.board, "OptimumScore") in ("EW 120", "NS -120")


def test_scores_and_par_go_when_other_hands_become_vulnerable():
    edit = rotate_to_match_number(build_board(2, GAME + SCORES, vulnerable="NS"))
    assert edit.dropped_items == (edits.SCORES, edits.PAR)
    assert edit.board.game.contract.code == "1NT"


@pytest.mark.parametrize("number", [None, 1])
def test_a_board_that_agrees_or_has_no_number_is_left_alone(number):
    board = build_board(1, SCORES)._replace(number=number)
    assert rotate_to_match_number(board).board is board


def test_with_no_dealer_stated_the_first_caller_counts_as_dealer():
    board = build_board(3, GAME)._replace(dealer=None, vulnerable=None)
    rotated_board = rotate_to_match_number(board).board
    assert (rotated_board.dealer, rotated_board.game.declarer, rotated_board.vulnerable) == (
        Seat.SOUTH,
        Seat.SOUTH,
        Vulnerability.EW,
    )


def test_with_no_dealer_and_no_auction_the_hands_stay_in_their_seats():
    board = read_single_board(DEAL)._replace(number=3, dealer=None)
    rotated_board = rotate_to_match_number(board).board
    assert (rotated_board.dealer, rotated_board.fixed_hands) == (Seat.SOUTH, board.fixed_hands)


def test_a_deck_is_dealt_by_its_new_dealer():
    board = Board(NEW_DECK, number=2)
    assert rotate_to_match_number(board).board.get_hands(BRIDGE)[Seat.EAST] == board.get_hands(BRIDGE)[Seat.NORTH]
