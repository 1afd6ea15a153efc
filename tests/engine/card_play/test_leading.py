import pytest

from cardtable.engine.card_play.leading import score_lead
from cardtable.engine.card_play.player_state import PlayerState
from cardtable.model.cards import Suit
from tests.engine.card_play.viewpoint_helpers import build_viewpoint_after


def choose_lead(hand, contract, calls="", suit=None):
    player_state = PlayerState(build_viewpoint_after(f"N:- - - {hand}", contract, calls=calls))
    cards = [card for card in player_state.legal_cards if suit in (None, card.suit)]
    return max(cards, key=lambda card: score_lead(player_state, card).score).code


@pytest.mark.parametrize(
    ("spades", "against_no_trumps", "against_hearts"),
    [
        ("KQJ4", "K", "K"),
        ("QJ94", "Q", "Q"),
        ("KQ752", "5", "K"),
        ("AK752", "5", "A"),
        ("A9752", "5", "A"),
        ("KJT4", "J", "J"),
        ("K9752", "5", "5"),
        ("Q73", "3", "3"),
        ("83", "8", "8"),
    ],
)
def test_the_standard_card_of_a_suit(spades, against_no_trumps, against_hearts):
    hand = f"{spades}.5432.5432.{'65432'[: 5 - len(spades)]}"
    assert choose_lead(hand, "3NT", suit=Suit.SPADES)[1] == against_no_trumps
    assert choose_lead(hand, "4H", suit=Suit.SPADES)[1] == against_hearts


def test_the_longest_suit_is_led_against_no_trumps():
    assert choose_lead("K73.Q9752.J84.62", "3NT") == "H5"


def test_a_singleton_is_led_against_a_suit():
    assert choose_lead("K9732.752.Q843.6", "4H") == "C6"


def test_partners_suit_comes_before_ones_own():
    assert choose_lead("83.Q9752.J84.762", "1NT", "P P P 1S 1NT P P P") == "S8"


def test_against_a_no_trump_slam_it_does_not_lead_away_from_an_honour():
    assert choose_lead("K9752.Q84.753.J2", "6NT") == "D3"
