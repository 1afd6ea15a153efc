from collections import Counter

import pytest
from hypothesis import given

from cardtable.editing import edits
from cardtable.editing.edits import DataCategory, DroppedItem
from cardtable.formats import board_tags
from cardtable.formats.holdings import parse_hand
from cardtable.formats.pbn.trick_tags import parse_analysis
from cardtable.model.cards import NEW_DECK
from cardtable.model.hands import InvalidDealError
from cardtable.model.result_formatting import format_contract
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import Seat, Vulnerability
from cardtable.workspace.boards import sets
from tests import samples
from tests.samples import (
    DEAL,
    DECK,
    PLAYED_LIN,
    PLAYED_PBN,
    export_to_bytes,
    format_dotted_deal,
    parse_cards,
    read_single_board,
)


def test_a_swap_keeps_the_auction_and_the_legal_play_and_drops_the_old_cards_analysis():
    edit = edits.swap_cards(read_single_board(PLAYED_PBN), *parse_cards("SA S2"), BRIDGE)
    assert format_dotted_deal(edit.board).startswith("N:K42.")
    assert edit.dropped_items == (
        DroppedItem(DataCategory.LATER_TRICKS, "2"),
        edits.RESULT,
        edits.SCORES,
        edits.TRICK_TABLE,
    )
    assert edit.board.game.auction == read_single_board(PLAYED_PBN).game.auction
    assert parse_analysis(edit.board) is None
    assert (edit.board.game.note, board_tags.get_tag_value(edit.board, "Zebra")) == ("Lead a trump", "kept")


def test_a_swap_within_a_hand_drops_nothing():
    assert edits.swap_cards(read_single_board(PLAYED_PBN), *parse_cards("SA SK"), BRIDGE).dropped_items == ()


def test_a_swap_in_a_deck_keeps_it_a_deck():
    board = edits.swap_cards(read_single_board(DECK), *parse_cards("SA S2"), BRIDGE).board
    assert (board.fixed_hands, board.deck[:3]) == (None, parse_cards("S2 SA S3"))


@pytest.mark.parametrize("source", [PLAYED_PBN, PLAYED_LIN], ids=["pbn", "lin"])
def test_a_new_dealer_drops_the_auction_from_every_format(source):
    edit = edits.with_dealer(read_single_board(source), Seat.WEST)
    assert edit.dropped_items == (edits.AUCTION, edits.PLAY)
    assert b"mb|" not in export_to_bytes([edit.board], "lin")
    assert b"Auction" not in export_to_bytes([edit.board], "pbn")


def test_a_new_vulnerability_drops_only_the_scores():
    assert edits.with_dealer_and_vulnerability(
        read_single_board(PLAYED_PBN), None, Vulnerability.ALL
    ).dropped_items == (edits.SCORES,)


def test_a_rotation_moves_every_seat_field():
    original_board = read_single_board(PLAYED_PBN + '[Hidden "NE"]')
    edit = edits.rotate_board(original_board, 1)
    board = read_single_board(export_to_bytes([edit.board], "pbn"))
    assert edit.dropped_items == ()
    assert set(board.fixed_hands[Seat.EAST]) == set(original_board.fixed_hands[Seat.NORTH])
    assert (board.dealer, board.vulnerable) == (Seat.EAST, Vulnerability.EW)
    assert board.game.players == ("Wes", "Nor", "Eas", "Sou")
    assert board.game.auction == original_board.game.auction._replace(first_seat=Seat.EAST)
    assert (format_contract(board.game.contract), board.game.play.cards) == (
        "2♠X by South",
        original_board.game.play.cards,
    )
    assert (board_tags.get_tag_value(board, "Score"), board.game.hidden_seats) == ("EW 100", {Seat.EAST, Seat.SOUTH})
    assert parse_analysis(board).table[Seat.SOUTH, "S"] == 7


def test_rotating_a_deck_rotates_its_hands():
    board = read_single_board(DECK)
    assert edits.rotate_board(board, 2).board.get_hands(BRIDGE)[Seat.SOUTH] == board.get_hands(BRIDGE)[Seat.NORTH]


@given(samples.boards(full=True), samples.decks, samples.seats)
def test_typing_a_hand_loses_no_card(board, deck, seat):
    hands = edits.with_hand(board, seat, deck[:13], BRIDGE).board.fixed_hands
    assert hands[seat] == deck[:13]
    assert Counter(sum(hands, ())) == Counter(NEW_DECK)


def test_a_typed_hand_exchanges_each_card_within_its_suit():
    board = edits.with_hand(read_single_board(DEAL), Seat.NORTH, parse_hand("SAKQ HAJ2 D9753 CK84"), BRIDGE).board
    assert format_dotted_deal(board).split()[1] == "JT94.Q3.AK2.QJT9"


@pytest.mark.parametrize(
    ("hand_text", "expected_message"), [("SAK", "has 2 cards"), ("SAAK HQJ2 D9753 CK84", "♠A twice")]
)
def test_an_invalid_typed_hand_is_rejected(hand_text, expected_message):
    with pytest.raises(InvalidDealError, match=expected_message):
        edits.with_hand(read_single_board(DEAL), Seat.NORTH, parse_hand(hand_text), BRIDGE)


@pytest.mark.parametrize("source", [PLAYED_PBN, PLAYED_LIN], ids=["pbn", "lin"])
@pytest.mark.parametrize("target", ["pbn", "lin"])
def test_an_edit_reaches_every_format_whichever_the_board_came_from(source, target):
    edited = edits.rotate_board(edits.with_note(read_single_board(source), "Count to 13"), 1).board
    game = read_single_board(export_to_bytes([edited], target)).game
    assert (game.note, game.auction.first_seat, game.play.leader) == ("Count to 13", Seat.EAST, Seat.WEST)
    assert (format_contract(game.contract), game.result) == ("2♠X by South", 7)


@pytest.mark.parametrize("source", [PLAYED_PBN, PLAYED_LIN], ids=["pbn", "lin"])
def test_four_rotations_restore_the_game(source):
    board = original_board = read_single_board(source)
    for _ in range(4):
        board = edits.rotate_board(board, 1).board
    assert (board.game, board.fixed_hands, board.dealer) == (
        original_board.game,
        original_board.fixed_hands,
        original_board.dealer,
    )
    assert (board.vulnerable, parse_analysis(board)) == (original_board.vulnerable, parse_analysis(original_board))


@pytest.mark.parametrize(("result_text", "expected_tricks"), [("NS 6", 7), ("EW 7", 7), ("NS 6 EW 7", 7)])
def test_a_result_given_by_side_stays_declarers(result_text, expected_tricks):
    board = edits.rotate_board(read_single_board(PLAYED_PBN.replace('Result "7"', f'Result "{result_text}"')), 1).board
    assert read_single_board(export_to_bytes([board], "pbn")).game.result == expected_tricks


def test_the_comments_on_a_dropped_auction_join_the_note():
    board = edits.with_dealer(read_single_board(PLAYED_PBN.replace("2S\nX", "2S {Timid} X")), Seat.WEST).board
    assert read_single_board(export_to_bytes([board], "pbn")).game.note == "Lead a trump\nTimid"


def test_a_swap_keeps_the_calls_before_a_fault_and_reports_the_rest():
    board = read_single_board(samples.build_pbn_game(1, extra_tags='[Auction "N"]\n1S Pass 1C'))
    edit = edits.swap_cards(board, *parse_cards("SA S2"), BRIDGE)
    assert edit.dropped_items == (DroppedItem(DataCategory.FAULTY_AUCTION),)
    assert read_single_board(export_to_bytes([edit.board], "pbn")).game.call_count == 2


def test_boards_move_together():
    assert sets.move_boards(tuple("abcd"), [1, 2], 1) == tuple("adbc")
    assert sets.move_boards(tuple("abcd"), [1, 3], -1) == tuple("badc")


def test_renumbering_a_deck_keeps_its_hands():
    board = sets.renumber_board(read_single_board(DECK), 2, True, BRIDGE).board
    assert (board.dealer, format_dotted_deal(board)) == (Seat.EAST, samples.DECK_DEAL)
