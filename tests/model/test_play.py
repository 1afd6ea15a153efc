import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.formats.holdings import format_dotted_hand
from cardtable.model.cards import CARD_BY_CODE, NEW_DECK, Suit
from cardtable.model.play import IllegalCardError, Play, Position, Trick
from cardtable.model.seats import Seat
from tests.games import DOUBLED_AND_DOWN, SAMPLE_GAMES, build_play, full_hands, plays
from tests.samples import needs_solver, parse_cards, seats

N, E, S, W = Seat
ENDING = (parse_cards("SA H2"), parse_cards("S3 S4"), parse_cards("HK D5"), parse_cards("SK C9"))


def build_position(played_cards, hands=ENDING):
    return build_play(N, Suit.HEARTS, played_cards).list_positions(hands)[-1]


@pytest.mark.parametrize(
    ("played_cards", "trumps", "winner"),
    [
        ("D5 D9 DA DK", None, E),
        ("D5 D4 D3 DT", None, S),
        ("D5 D9 D7 D6", None, N),
        ("D2 SA HA CA", None, W),
        ("D2 SA HA D3", Suit.CLUBS, S),
        ("DA S2 DK DQ", Suit.SPADES, N),
        ("D2 S2 DA HA", Suit.SPADES, N),
        ("DA H5 H6 H4", Suit.HEARTS, E),
        ("C3 SA C2 HA", Suit.CLUBS, W),
        ("C3", Suit.HEARTS, W),
        ("C3 H2", Suit.HEARTS, N),
    ],
)
def test_who_wins_a_trick_that_west_leads_to(played_cards, trumps, winner):
    assert Trick(W, parse_cards(played_cards)).find_winner(trumps) is winner


@pytest.mark.parametrize("sample", SAMPLE_GAMES, ids=lambda sample: sample.contract)
def test_a_whole_play(sample):
    positions = sample.play.list_positions(sample.hands)
    end = positions[-1]
    assert [position.is_over for position in positions] == [False] * 52 + [True]
    assert [position.next_player for position in positions[4::4]] == sample.winning_seats
    assert end.played_cards == parse_cards(" ".join(sample.tricks))
    assert all(card in position.list_legal_cards() for card, position in zip(end.played_cards, positions, strict=False))
    assert (end.count_tricks_won(sample.declarer), end.count_tricks_won(sample.leader)) == (
        sample.result,
        13 - sample.result,
    )
    assert (end.hands, end.list_legal_cards()) == (((),) * 4, ())
    leaders = [sample.leader, *sample.winning_seats[:-1]]
    assert sample.play.list_tricks() == list(end.tricks) == list(map(Trick, leaders, map(parse_cards, sample.tricks)))


def test_a_trick_that_is_not_complete_is_listed_and_not_counted():
    play = build_play(E, Suit.SPADES, "DQ DA D2 D4 SJ S3")
    position = play.list_positions(DOUBLED_AND_DOWN.hands)[-1]
    assert play.list_tricks() == [Trick(E, parse_cards("DQ DA D2 D4")), Trick(S, parse_cards("SJ S3"))]
    assert (position.next_player, position.count_tricks_won(N), position.count_tricks_won(E)) == (N, 1, 0)
    assert position.played_cards == parse_cards("DQ DA D2 D4 SJ S3")
    assert Play(E, None).list_tricks() == []


@pytest.mark.parametrize(
    ("played_cards", "expected_cards"),
    [("", "SA H2"), ("SA", "S3 S4"), ("SA S3", "HK D5"), ("SA S3 HK", "SK"), ("SA S3 HK SK", "D5")],
)
def test_a_player_follows_suit_if_able(played_cards, expected_cards):
    assert build_position(played_cards).list_legal_cards() == parse_cards(expected_cards)


def test_the_suit_to_follow_is_the_one_led():
    assert build_position("H2 S3").list_legal_cards() == parse_cards("HK")


def test_a_revoke_is_detected_and_allowed():
    position = build_position("SA S3 D5")
    assert [position.is_revoke(card) for card in parse_cards("C9 SK C2")] == [True, False, False]
    assert position.with_card(CARD_BY_CODE["C9"]).hands == (
        parse_cards("H2"),
        parse_cards("S4"),
        parse_cards("HK"),
        parse_cards("SK"),
    )


def test_an_ending_is_over_when_its_cards_are():
    position = build_position("SA S3 HK SK D5 C9 H2 S4")
    assert (position.is_over, position.count_tricks_won(S), position.count_tricks_won(W)) == (True, 2, 0)


@pytest.mark.parametrize(
    ("played_cards", "message"),
    [
        ("SA SK", "has East play the ♠K without holding it"),
        ("SA S3 SA", "has South play the ♠A, which has been played already"),
        ("SA S3 HK SK D5 C9 H2 S4 C2", "has the ♣2 played after the last trick"),
    ],
)
def test_an_impossible_card_is_named(played_cards, message):
    with pytest.raises(IllegalCardError) as exc_info:
        build_position(played_cards)
    assert str(exc_info.value) == "{subject} " + message


def test_an_unknown_hand_may_play_any_card_that_is_nowhere_else():
    hands = (ENDING[0], None, ENDING[2], None)
    position = build_position("SA", hands)
    assert set(NEW_DECK) - set(position.list_legal_cards()) == set(parse_cards("SA H2 HK D5"))
    assert position.with_card(CARD_BY_CODE["C2"]).hands == (parse_cards("H2"), None, ENDING[2], None)
    assert build_position("SA H9 D5 C3 C4 HK C5 H2", hands).list_playable_cards() == ()


def test_rotation_moves_every_winner_clockwise():
    rotated_play = DOUBLED_AND_DOWN.play.rotate(1)
    assert "".join(trick.find_winner(Suit.SPADES).letter for trick in rotated_play.list_tricks()) == "WWEWWEESNNSEE"


@needs_solver
@given(full_hands(), st.sampled_from([*Suit, None]), seats, st.data())
def test_endplay_allows_the_same_cards_and_gives_the_same_winners(hands, trumps, leader, data):
    from endplay.types import Deal, Denom, Player

    endplay_deal = Deal("N:" + " ".join(map(format_dotted_hand, hands)))
    endplay_deal.first = Player.find(leader.letter)
    endplay_deal.trump = Denom.nt if trumps is None else Denom.find(trumps.letter)
    position = Position.from_hands(hands, trumps, leader)
    for annotated_card in data.draw(plays(hands, trumps, leader)).cards:
        expected_codes = {"SHDC"[card.suit] + card.rank.abbr for card in endplay_deal.legal_moves()}
        assert {card.code for card in position.list_legal_cards()} == expected_codes
        endplay_deal.play(annotated_card.card.code)
        position = position.with_card(annotated_card.card)
        assert position.next_player.letter == endplay_deal.curplayer.abbr
