import pytest

from cardtable.analysis.natural_play import choose_natural_card
from cardtable.formats.holdings import parse_dotted_deal
from cardtable.model.cards import CARD_BY_CODE, Suit
from cardtable.model.seats import Seat
from tests.games import build_play

# North leads, and hearts are trumps.
CASES = {
    "the top of a sequence": ("N:KQJ2... A543... 9876... .AKQJ..", "", "SK"),
    "a side suit's sequence before one in trumps": ("N:QJ.AK.. AK.32.. 98.54.. 76.76..", "", "SQ"),
    "low from length with no sequence": ("N:K74..2. AQ98... JT65... ..AKQJ.", "", "S4"),
    "no gap where the queen has gone": ("N:AKJ3... Q542... 9876... T.432..", "SA SQ S6 ST", "SK"),
    "second hand low": ("N:765... AQ2... 843... KJ9...", "S5", "S2"),
    "third hand's cheapest card that holds": ("N:765... 432... AQ9... JT8...", "S5 S2", "SQ"),
    "third hand low when nothing holds": ("N:765... 432... QJ8... AK9...", "S5 S2", "S8"),
    "third hand low under partner's winner": ("N:Q65... 432... AK7... JT8...", "SQ S2", "S7"),
    "fourth hand's cheapest winner": ("N:765... 843... JT9... AQ2...", "S5 S3 S9", "SQ"),
    "fourth hand low under partner's winner": ("N:765... K43... JT9... AQ2...", "S5 SK S9", "S2"),
    "a low discard on partner's winner": ("N:765... K43... JT9... .2.K4.", "S5 SK S9", "D4"),
    "the lowest ruff of an opponent's winner": ("N:765... 843... JT9... .K3.2.", "S5 S3 S9", "H3"),
    "the cheapest overruff": ("N:765... JT9... .8.65. .A93..", "S5 S9 H8", "H9"),
    "a discard before an underruff": ("N:765... 843... .A.65. .32.9.", "S5 S3 HA", "D9"),
}


def build_position(deal, cards):
    return build_play(Seat.NORTH, Suit.HEARTS, cards).list_positions(parse_dotted_deal(deal))[-1]


@pytest.mark.parametrize(("deal", "cards", "expected"), CASES.values(), ids=CASES)
def test_among_equal_cards(deal, cards, expected):
    position = build_position(deal, cards)
    assert choose_natural_card(position, dict.fromkeys(position.list_legal_cards(), 1)).code == expected


@pytest.mark.parametrize(("deal", "cards"), [choice[:2] for choice in CASES.values()], ids=CASES)
def test_a_better_card_overrides_every_heuristic(deal, cards):
    position = build_position(deal, cards)
    for card in position.list_legal_cards():
        assert choose_natural_card(position, dict.fromkeys(position.list_legal_cards(), 1) | {card: 2}) is card


def test_a_winner_that_costs_a_trick_is_held_up():
    position = build_position("N:K65... 843... JT9... A72...", "SK S3 S9")
    values = {CARD_BY_CODE["SA"]: 0, CARD_BY_CODE["S7"]: 1, CARD_BY_CODE["S2"]: 1}
    assert choose_natural_card(position, values).code == "S2"
