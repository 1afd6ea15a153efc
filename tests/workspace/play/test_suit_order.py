import pytest

from cardtable.model.cards import SUITS
from cardtable.model.seats import Seat
from cardtable.workspace.play.suit_order import order_suits
from tests.games import DOUBLED_AND_DOWN as GAME
from tests.workspace.play.helpers import CALLS, build_board, create_replay_workspace

SUIT_BY_LETTER = {suit.letter: suit for suit in SUITS}


@pytest.mark.parametrize(
    ("letters", "trumps", "expected_order"),
    [
        ("SHDC", None, "SHCD"),
        ("SHDC", "H", "HCDS"),
        ("SHDC", "D", "DSHC"),
        ("SHDC", "C", "CDSH"),
        ("SDC", None, "SDC"),
        ("SHD", None, "HSD"),
        ("SDC", "H", "CDS"),
        ("SDC", "C", "CDS"),
        ("SHC", "H", "HCS"),  # trumps first takes precedence over alternation
        ("", "S", ""),
    ],
)
def test_trumps_come_first_and_colours_alternate(letters, trumps, expected_order):
    suits = order_suits(frozenset(map(SUIT_BY_LETTER.get, letters)), SUIT_BY_LETTER.get(trumps))
    assert "".join(suit.letter for suit in suits) == expected_order


def build_replay_scene(played_card_count):
    workspace = create_replay_workspace(build_board(GAME))
    workspace.replay_controller.go_to(len(CALLS) + played_card_count)
    return workspace.scene


def test_the_legal_cards_of_a_lead_are_in_display_order():
    codes = " ".join(card.code for card in build_replay_scene(0).play.legal_cards)
    assert codes == "S9 S5 HQ HJ HT H6 CK C8 C3 DQ DJ DT D9"


def test_colours_still_alternate_after_a_suit_is_exhausted():
    faces = build_replay_scene(20).seats[Seat.NORTH].faces
    assert " ".join(card.code for card in faces) == "SK SQ S7 DK D6 C9 C5 C2"


@pytest.mark.parametrize(("played_card_count", "expected_seats"), [(0, []), (1, [Seat.SOUTH]), (4, [Seat.SOUTH])])
def test_dummy_is_in_columns_after_the_opening_lead(played_card_count, expected_seats):
    assert [seat.seat for seat in build_replay_scene(played_card_count).seats if seat.is_in_columns] == expected_seats
