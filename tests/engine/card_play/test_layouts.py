from statistics import mean

from cardtable.engine.card_play.layouts import LayoutSampler
from cardtable.engine.card_play.player_state import PlayerState
from cardtable.engine.card_play.stratified_sampling import StratifiedLayoutSampler
from cardtable.model.board import Board
from cardtable.model.cards import CARD_BY_CODE, NEW_DECK, Suit
from cardtable.model.game import Game
from cardtable.model.play import Play
from cardtable.model.rules import FIVE_CARD
from cardtable.model.seats import Seat
from cardtable.model.viewpoint import build_viewpoint
from cardtable.tasks import run_to_completion
from tests.engine.card_play.viewpoint_helpers import build_viewpoint_after

DEAL = "N:A72.K84.9653.Q72 T65.QT52.J84.J93 K83.A96.AK2.KT64 QJ94.J73.QT7.A85"


def sample_layouts(*args, count=60, **kwargs):
    return run_to_completion(LayoutSampler(PlayerState(build_viewpoint_after(*args, **kwargs))).deal(count))


def count_points(hand):
    return sum({"A": 4, "K": 3, "Q": 2, "J": 1}.get(card.code[1], 0) for card in hand)


def count_suit_length(hand, suit):
    return sum(card.suit is suit for card in hand)


def compute_holding_frequency(layouts, seat, code):
    return mean(CARD_BY_CODE[code] in hands[seat] for hands in layouts)


def test_a_layout_holds_every_unplayed_card_once():
    for hands in sample_layouts(DEAL, "3NT", "SQ S2"):
        assert [len(hand) for hand in hands] == [12, 13, 13, 12]
        assert {card.code for hand in hands for card in hand} == set(CARD_BY_CODE) - {"SQ", "S2"}


def test_an_endings_layouts_hold_only_the_cards_that_are_still_out():
    for hands in sample_layouts("N:AQ.2.. 76.4.. 32.A.. K4.5..", "NT", "S2 S4", leader=Seat.SOUTH):
        assert {card.code for card in hands[Seat.EAST] + hands[Seat.WEST]} == {"SK", "S7", "S6", "H5", "H4"}


def test_without_evidence_a_card_is_equally_likely_in_either_hand():
    layouts = sample_layouts("N:AQ.2.. 76.4.. 32.A.. K4.5..", "NT", "HA H5 H2 H4", leader=Seat.SOUTH, count=400)
    assert 0.42 < compute_holding_frequency(layouts, Seat.EAST, "SK") < 0.58


def test_a_hand_that_has_shown_out_is_dealt_none_of_the_suit():
    layouts = sample_layouts("N:AQ..32. K4.AK.. 32..54. .5432..", "NT", "S2 H2", leader=Seat.SOUTH)
    assert {count_suit_length(hands[Seat.WEST], Suit.SPADES) for hands in layouts} == {0}


def test_layouts_are_dealt_after_a_revoke():
    # Both defenders discard on a spade, although one of them must have the king.
    layouts = sample_layouts("N:AQ.2.. K.43.. 32.A.. .765..", "NT", "S2 H5 SA H3", leader=Seat.SOUTH)
    assert {tuple(map(len, hands)) for hands in layouts} == {(2, 2, 2, 2)}


def test_a_no_trump_opener_is_dealt_15_to_17_points():
    layouts = sample_layouts(DEAL, "3NT", calls="1NT P 3NT P P P")
    assert mean(15 <= count_points(hands[Seat.SOUTH]) <= 17 for hands in layouts) > 0.6


def test_an_auction_that_cannot_be_true_is_fitted_as_nearly_as_it_can_be():
    # West can see all but 12 of the points, of which South would have 4 by chance.
    layouts = sample_layouts("N:- - - AKQJ.AKQ.AKQ.432", "2NT", calls="2NT P P P")
    assert mean(count_points(hands[Seat.SOUTH]) for hands in layouts) > 7


def test_with_no_auction_the_declaring_side_is_dealt_a_fit():
    layouts = sample_layouts(DEAL, "4H")
    assert mean(count_suit_length(hands[Seat.NORTH] + hands[Seat.SOUTH], Suit.HEARTS) >= 8 for hands in layouts) > 0.85


def test_the_lead_of_a_queen_promises_the_jack():
    assert compute_holding_frequency(sample_layouts(DEAL, "3NT", "SQ"), Seat.WEST, "SJ") > 0.75


def test_a_small_lead_against_a_suit_denies_the_ace():
    assert compute_holding_frequency(sample_layouts(DEAL, "2D", "C5", count=120), Seat.WEST, "CA") < 0.25


def test_a_short_deal_from_a_deck_does_not_tell_which_cards_were_dealt():
    board = Board(NEW_DECK, record=Game(play=Play(Seat.WEST, None)))
    player_state = PlayerState(build_viewpoint(board, FIVE_CARD, frozenset(Seat) - {Seat.WEST}, 0))
    layouts = run_to_completion(LayoutSampler(player_state).deal(60))
    assert {tuple(map(len, hands)) for hands in layouts} == {(5, 5, 5, 5)}
    assert len({card for hands in layouts for hand in hands for card in hand}) == 52


def test_a_leader_who_chose_another_suit_is_seldom_dealt_an_ace_and_king():
    # North and South lack both top diamonds, which chance alone would give West about one time in four.
    layouts = sample_layouts(
        "N:A72.K84.9653.Q72 T65.QT2.AK8.J943 K83.AJ965.QJ.AK6 QJ94.73.T742.T85", "4H", "SQ", count=200
    )
    assert mean({CARD_BY_CODE["DA"], CARD_BY_CODE["DK"]} <= set(hands[Seat.WEST]) for hands in layouts) < 0.1


def test_a_no_trump_opener_is_dealt_a_balanced_hand():
    # The limits for each suit alone would allow 5-4-2-2, which is one in six of the hands within them.
    layouts = sample_layouts(DEAL, "3NT", calls="1NT P 3NT P P P", count=300)
    shapes = [sorted(count_suit_length(hands[Seat.SOUTH], suit) for suit in Suit) for hands in layouts]
    assert shapes.count([2, 2, 4, 5]) / len(shapes) < 0.1


def test_stratified_layouts_put_each_finesse_onside_half_the_time():
    player_state = PlayerState(
        build_viewpoint_after("N:AQ.AQ.AQ.2 K4.K4.K4.3 32.32.32.A 65.65.65.4", "NT", leader=Seat.SOUTH)
    )
    sampler = StratifiedLayoutSampler(player_state)
    samples = [run_to_completion(sampler.deal(12)) for _ in range(10)]
    # Twelve layouts taken as they come are further than this from a half about four times in ten.
    frequencies = [
        compute_holding_frequency(layouts, Seat.WEST, king) for layouts in samples for king in ("SK", "HK", "DK")
    ]
    assert mean(0.4 < frequency < 0.6 for frequency in frequencies) > 0.8
