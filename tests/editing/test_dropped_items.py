"""Each edit keeps what is still true of a board, and names what it drops."""

import pytest

from cardtable.editing import edits
from cardtable.editing.edits import DataCategory, DroppedItem
from cardtable.formats.holdings import parse_hand
from cardtable.model.game import GamePart
from cardtable.model.hands import InvalidDealError
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import Seat, Vulnerability
from cardtable.workspace.boards import sets
from cardtable.workspace.state import append_board
from tests.sample_boards import build_played_board
from tests.samples import DEAL, DECK, format_dotted_deal, read_single_board

HEAD = f'[Board "1"]\n[Deal "{DEAL}"]\n'
BAD_AUCTION = '[Auction "N"]\n1S 1C\n'
BAD_RESULT = '[Result "many"]\n'


@pytest.mark.parametrize(
    ("dropped", "expected_message"),
    [
        ([], "Done"),
        ([edits.PAR, edits.PAR], "Done. Dropped the par, which no longer fits"),
        (
            [DroppedItem(DataCategory.TAG, "X"), edits.PAR, edits.AUCTION],
            "Done. Dropped the auction, par and X tag, which no longer fit",
        ),
    ],
)
def test_the_message_lists_the_dropped_items(dropped, expected_message):
    assert edits.format_edit_message("Done", dropped) == expected_message


def test_other_cards_leave_no_contract_or_result():
    game = edits.drop_stale_data(build_played_board(), GamePart).board.game
    assert (game.auction, game.play, game.contract, game.result) == (None, None, None, None)


def test_another_dealer_drops_par():
    edit = edits.with_dealer(read_single_board(HEAD + '[OptimumScore "EW 430"]'), Seat.EAST)
    assert (edit.board.dealer, edit.board.tags, edit.dropped_items) == (Seat.EAST, (), (edits.PAR,))


def test_the_dealer_who_called_first_keeps_the_game():
    edit = edits.with_dealer(build_played_board()._replace(dealer=Seat.NORTH), Seat.SOUTH)
    assert edit == (build_played_board(), ())


@pytest.mark.parametrize(("tags", "dropped"), [('[Auction "N"]\nwhat\n', (edits.AUCTION,)), (BAD_RESULT, ())])
def test_another_dealer_drops_only_an_auction_error(tags, dropped):
    assert edits.with_dealer(read_single_board(HEAD + tags), Seat.EAST).dropped_items == dropped


def test_renumbering_follows_the_cycle():
    board = sets.renumber_board(read_single_board(HEAD), 12, True, BRIDGE).board
    assert (board.number, board.dealer, board.vulnerable) == (12, Seat.WEST, Vulnerability.NS)


@pytest.mark.parametrize(("numbers", "number"), [([], 1), ([None, None], 3), ([9, 2], 10)])
def test_an_added_board_takes_the_next_number(numbers, number):
    board = read_single_board(DEAL)
    boards = tuple(board._replace(number=board_number) for board_number in numbers)
    assert append_board(boards, board, BRIDGE)[-1].number == number


def test_a_typed_hand_gives_back_cards_of_the_same_suit_first():
    board = read_single_board("N:A.A.A. K.K.K. Q.Q.Q. J.J..J")
    edit = edits.with_hand(board, Seat.NORTH, parse_hand("CJ HK SQ"), BRIDGE)
    assert format_dotted_deal(edit.board) == "N:Q.K..J K.A.K. A.Q.Q. J.J.A."


def test_a_typed_hand_leaves_no_deck_that_deals_other_hands():
    board = edits.with_hand(read_single_board(DECK), Seat.NORTH, parse_hand("AKQJT98765432..."), BRIDGE).board
    assert board.deck is None
    assert format_dotted_deal(board).startswith("N:AKQJT98765432... ")


@pytest.mark.parametrize(
    ("hand", "expected_message"), [("S2 S2", "♠2 twice"), ("S2 HA", "the ♥A, which another seat holds")]
)
def test_an_unknown_hand_takes_only_free_cards(hand, expected_message):
    board = read_single_board("N:A.A.. - Q.Q.. -")
    with pytest.raises(InvalidDealError, match=expected_message):
        edits.with_hand(board, Seat.EAST, parse_hand(hand), BRIDGE)
    assert (
        format_dotted_deal(edits.with_hand(board, Seat.EAST, parse_hand("S2 H2"), BRIDGE).board)
        == "N:A.A.. 2.2.. Q.Q.. -"
    )


@pytest.mark.parametrize(
    ("tags", "dropped"), [(BAD_AUCTION, (DroppedItem(DataCategory.FAULTY_AUCTION),)), (BAD_RESULT, ())]
)
def test_rotation_drops_what_could_not_be_read(tags, dropped):
    edit = edits.rotate_board(read_single_board(HEAD + tags), 1)
    assert (edit.dropped_items, edit.board.game.diagnostics) == (dropped, ())


def test_rotation_does_not_add_a_dealer():
    assert edits.rotate_board(read_single_board(DEAL), 1).board.dealer is None
