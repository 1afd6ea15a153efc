"""MiniBridge: its rules, the contract choice, and the cards that each player sees."""

from itertools import count

import pytest

from cardtable.engine.card_play.layouts import LayoutSampler
from cardtable.engine.card_play.player_state import PlayerState
from cardtable.errors import CommandRejectedError
from cardtable.model.board import Board
from cardtable.model.calls import CALL_BY_NAME, Contract, Strain
from cardtable.model.dealing import deal_hands
from cardtable.model.hands import count_points
from cardtable.model.minibridge import MINIBRIDGE_TAG, find_declarer
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import Seat, Vulnerability
from cardtable.model.shuffling import SeededRandom
from cardtable.tasks import run_to_completion
from cardtable.workspace.autoplay import build_seat_viewpoint, choose_minibridge_contract, complete_auction
from cardtable.workspace.play.minibridge import deal_minibridge_board
from tests.samples import read_boards
from tests.workspace.play.helpers import create_workspace, get_visible_seats

# Points: North 15, East 5, South 13, West 7. North-South have nine spades.
SPADE_GAME = "AKJ32.K54.A32.32 T9.JT98.QJ98.J98 Q654.A32.K54.A54 87.Q76.T76.KQT76"
# Points: North 13, East 5, South 13, West 9. North-South have no eight-card fit.
EQUAL_PARTNERS = "AK32.K54.K32.432 JT9.JT98.QJ98.97 Q54.AQ2.A654.J65 876.763.T7.AKQT8"


def build_board(deal, first_seat="N", dealer=Seat.NORTH):
    board = read_boards(f'[Deal "{first_seat}:{deal}"]'.encode())[0][0]
    return Board(None, board.fixed_hands, dealer, 2, Vulnerability.NONE, (MINIBRIDGE_TAG,))


def start_game(board):
    workspace = create_workspace(board)
    workspace.computer_game.play_current_board()
    return workspace


def make_computer_move(workspace):
    workspace.computer_game.apply_move(run_to_completion(workspace.computer_game.choose_move(None)))


@pytest.mark.parametrize(("first_seat", "expected"), [("N", Seat.NORTH), ("W", Seat.WEST), ("S", Seat.SOUTH)])
def test_stronger_hand_of_stronger_side_declares(first_seat, expected):
    assert find_declarer(build_board(SPADE_GAME, first_seat)) is expected


@pytest.mark.parametrize(("dealer", "expected"), [(Seat.EAST, Seat.SOUTH), (Seat.WEST, Seat.NORTH)])
def test_first_of_equal_partners_to_announce_declares(dealer, expected):
    assert find_declarer(build_board(EQUAL_PARTNERS, dealer=dealer)) is expected


def test_tied_deal_is_dealt_again():
    def count_north_south_points(hands):
        return count_points(hands[Seat.NORTH] + hands[Seat.SOUTH])

    seeds = map(str, count())
    seed = next(
        seed
        for seed in seeds
        if count_north_south_points(deal_hands(SeededRandom(seed).shuffle_cards(), Seat.NORTH, BRIDGE)) == 20
    )
    assert count_north_south_points(deal_minibridge_board(seed, 1).fixed_hands) != 20


@pytest.mark.parametrize(
    ("deal", "expected"),
    [
        (SPADE_GAME, "4S"),
        (EQUAL_PARTNERS, "3NT"),
        ("AKJ32.K54.432.32 T9.JT98.AQJ9.J98 Q654.A32.K65.A54 87.Q76.T87.KQT76", "1S"),
        ("AK32.K54.432.432 JT9.JT98.KQJ9.97 Q54.AQ2.A865.J65 876.763.T7.AKQT8", "1NT"),
    ],
)
def test_computer_chooses_contract_by_fit_and_points(deal, expected):
    assert choose_minibridge_contract(build_board(deal), Seat.NORTH, BRIDGE)[0].code == expected


@pytest.mark.parametrize(("first_seat", "expected"), [("N", "NS"), ("S", "NS"), ("E", "SW"), ("W", "ES")])
def test_dummy_is_visible_before_contract(first_seat, expected):
    assert get_visible_seats(start_game(build_board(SPADE_GAME, first_seat))) == expected


def test_user_chooses_among_ten_contracts_for_partner():
    workspace = start_game(build_board(SPADE_GAME))
    assert workspace.scene.announced_points == (15, 5, 13, 7)
    assert workspace.scene.seats[Seat.SOUTH].is_in_columns
    assert [seat.points for seat in workspace.scene.seats] == ["declarer", "", "dummy", ""]
    assert " ".join(bid.code for bid in workspace.scene.play.call_options) == "1C 1D 1H 1S 1NT 5C 5D 4H 4S 3NT"
    with pytest.raises(CommandRejectedError):
        workspace.computer_game.call(CALL_BY_NAME["2S"])
    workspace.computer_game.call(CALL_BY_NAME["1H"])
    assert workspace.viewpoint.game.contract == Contract(1, Strain.HEARTS, declarer=Seat.NORTH)
    assert workspace.viewpoint.game.auction is None
    assert workspace.replay.turn is Seat.EAST


def test_hint_preselects_contract():
    workspace = start_game(build_board(SPADE_GAME))
    run_to_completion(workspace.computer_game.show_hint(None))
    assert workspace.scene.play.hinted_move == CALL_BY_NAME["4S"]
    assert "9 spades and 28 points" in workspace.scene.comments


def test_take_back_clears_only_users_contract():
    workspace = start_game(build_board(SPADE_GAME))
    workspace.computer_game.call(CALL_BY_NAME["1H"])
    workspace.computer_game.take_back()
    assert workspace.replay.line.is_awaiting_contract
    workspace = start_game(build_board(SPADE_GAME, "E"))
    assert not workspace.scene.play.call_options
    make_computer_move(workspace)
    workspace.replay_controller.play(workspace.scene.play.legal_cards[0])
    workspace.computer_game.take_back()
    assert workspace.viewpoint.game.contract == Contract(4, Strain.SPADES, declarer=Seat.EAST)


def test_other_table_plays_minibridge():
    entry = start_game(build_board(SPADE_GAME)).computer_game.pending_other_table
    game = run_to_completion(complete_auction(entry.board, BRIDGE)).game
    assert game.auction is None
    assert game.contract == Contract(4, Strain.SPADES, declarer=Seat.NORTH)


def test_opening_leader_sees_dummy_and_samples_announced_points():
    board = run_to_completion(complete_auction(build_board(SPADE_GAME), BRIDGE))
    view = build_seat_viewpoint(Seat.EAST, board, BRIDGE)
    assert view.hidden_seats == {Seat.NORTH, Seat.WEST}
    layouts = run_to_completion(LayoutSampler(PlayerState(view)).deal(50))
    assert sum(count_points(layout[Seat.NORTH]) == 15 for layout in layouts) >= 44
    assert len({frozenset(card for card in layout[Seat.NORTH] if card.rank > 10) for layout in layouts}) > 5


def test_next_hand_is_minibridge_with_nobody_vulnerable():
    workspace = start_game(build_board(SPADE_GAME))
    for _hand_index in range(4):
        workspace.computer_game.start_next_hand()
        assert workspace.replay.line.is_awaiting_contract
        assert workspace.board.vulnerable is Vulnerability.NONE
