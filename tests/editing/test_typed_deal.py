from collections import Counter

import pytest

from cardtable.editing.pasted_deal import parse_pasted_text
from cardtable.editing.typed_deal import TypedDeal, deal_at_random
from cardtable.errors import CommandRejectedError
from cardtable.formats.holdings import format_dotted_hand
from cardtable.model.cards import CARD_BY_CODE, SUITS
from cardtable.model.seats import SEATS, Vulnerability
from cardtable.model.shuffling import SeededRandom

N, E, S, W = SEATS
SPADES, HEARTS, DIAMONDS, CLUBS = SUITS
THREE_HANDS = {"N": "AKQJ.AKQ.AKQ.AKQ", "E": "T98.JT98.JT9.JT9", "S": "765.765.8765.876"}


def build_typed_deal(**hands):
    typed_deal = TypedDeal()
    for letter, hand in hands.items():
        seat = SEATS["NESW".index(letter)]
        typed_deal = typed_deal.with_texts(
            {(seat, suit): text for suit, text in zip(SUITS, hand.split("."), strict=True)}
        )
    return typed_deal


def format_dotted_hands(typed_deal):
    return " ".join(map(format_dotted_hand, typed_deal.hands))


def test_tens_case_spaces_and_dashes():
    assert format_dotted_hands(build_typed_deal(N="a 10 4.—.kt.-")) == "AT4..KT. - - -"


@pytest.mark.parametrize(
    ("hands", "reason"),
    [
        ({}, "No hand has a card yet."),
        ({"S": "A...", "N": "KA..."}, "South already has the ♠A."),
        ({"N": ".77.."}, "North already has the ♥7."),
        ({"W": "..A1."}, "West's diamonds have"),
        ({"W": "A-..."}, "West's spades have"),
        ({"N": "AKQJT98...", "S": "xxxxxxx..."}, "No spades are left for South's x"),
        ({"E": "AKQJT98.AKQJT98.."}, "East has 14 cards, and"),
        ({"N": "AK..."}, "North has 2 cards."),
        ({"N": "A...", "E": "K...", "S": "Q...", "W": "JT..."}, "North has 1 card, West has 2 cards"),
        (THREE_HANDS | {"W": "-..."}, "West has a void, but no other hand has room for the ♠4."),
    ],
)
def test_why_it_is_not_a_deal(hands, reason):
    assert build_typed_deal(**hands).invalid_reason.startswith(reason)


def test_endings_and_unknown_hands_are_deals():
    assert build_typed_deal(N="A...", E="K...", S=".x..", W="...2").invalid_reason == ""
    assert build_typed_deal(N=THREE_HANDS["N"], S=THREE_HANDS["S"]).invalid_reason == ""


def test_an_x_is_the_lowest_card_that_no_field_names():
    typed_deal = build_typed_deal(N="Axx...")
    assert format_dotted_hands(typed_deal) == "A32... - - -"
    assert format_dotted_hands(typed_deal.with_texts({(E, SPADES): "3"})) == "A42... 3... - -"
    assert format_dotted_hands(typed_deal.with_card(S, CARD_BY_CODE["S2"])) == "A43... - 2... -"
    assert typed_deal.with_card(N, CARD_BY_CODE["S2"]).texts[N, SPADES] == "A2x"
    assert format_dotted_hands(build_typed_deal(N="xx...", E="8765432...")) == "T9... 8765432... - -"


def test_the_fourth_hand_fills_and_empties():
    typed_deal = build_typed_deal(**THREE_HANDS)
    assert (format_dotted_hand(typed_deal.get_hand(W)), typed_deal.invalid_reason) == ("432.432.432.5432", "")
    assert typed_deal.with_texts({(N, SPADES): "AKQ"}).get_hand(W) == ()


def test_a_full_hand_takes_no_more():
    with pytest.raises(CommandRejectedError, match="North has 13 cards already"):
        build_typed_deal(N=THREE_HANDS["N"]).with_card(N, CARD_BY_CODE["S2"])


@pytest.mark.parametrize("seed", "abc")
def test_dealing_the_rest_keeps_what_was_typed(seed):
    typed_deal = build_typed_deal(S="AKxxx.Qxx.xx.Jxx", W="Q.-..").with_remaining_cards_dealt(SeededRandom(seed))
    assert format_dotted_hand(typed_deal.get_hand(S)) == "AK432.Q32.32.J32"
    assert [len(hand) for hand in typed_deal.hands] == [13] * 4
    assert CARD_BY_CODE["SQ"] in typed_deal.get_hand(W)
    assert HEARTS not in {card.suit for card in typed_deal.get_hand(W)}


def test_each_layout_has_exactly_one_draw():
    class Draw(int):
        def draw_below(self, limit):
            assert limit == 6  # North takes one of two spades, and East one of the other three cards
            return int(self)

    cards = tuple(CARD_BY_CODE[code] for code in ("SA", "SK", "HA", "HK"))
    layout_counts = Counter(
        tuple(deal_at_random(cards, (1, 1, 2, 0), {(N, HEARTS)}, Draw(draw)).values()) for draw in range(6)
    )
    assert layout_counts == Counter(
        [(N, E, S, S), (N, S, E, S), (N, S, S, E), (E, N, S, S), (S, N, E, S), (S, N, S, E)]
    )


def test_voids_that_cannot_be_kept():
    with pytest.raises(CommandRejectedError, match="with these voids"):
        build_typed_deal(N="-.-..", E="-.-..", S="-.-..").with_remaining_cards_dealt(SeededRandom("a"))


@pytest.mark.parametrize(
    "text",
    ["AKx.Q10..J", "♠ A K x ♥ Q 10 ♦ — ♣ J", "sakx hqt cj", "AKx QT - J", "A K x\nQ 10\nvoid\nJ", "SA SK S2 HQ HT CJ"],
)
def test_a_pasted_hand(text):
    assert (
        format_dotted_hands(build_typed_deal(E="..A.").with_texts(parse_pasted_text(text, E).texts))
        == "- AK2.QT..J - -"
    )


def test_a_pasted_deal():
    assert (
        format_dotted_hands(TypedDeal().with_texts(parse_pasted_text("E:Ax... - .K.x. ...QJ", N).texts))
        == "...QJ A2... - .K.2."
    )
    pasted = parse_pasted_text('[Dealer "W"]\n[Vulnerable "EW"]\n[Deal "N:A... K... Q... J..."]', S)
    assert format_dotted_hands(TypedDeal().with_texts(pasted.texts)) == "A... K... Q... J..."
    assert (pasted.dealer, pasted.vulnerable) == (W, Vulnerability.EW)


def test_other_pasted_text():
    assert parse_pasted_text("A K 10 2", N) is None
    with pytest.raises(CommandRejectedError, match="Nothing was pasted"):
        parse_pasted_text("Dear Sir", N)


def test_a_pasted_diagram_with_small_cards():
    text = "North\n♠ Ax\n♥ -\n♦ -\n♣ -\nWest  East\n♠ K  ♠ -\n♥ x  ♥ Q\n♦ -  ♦ 10\n♣ -  ♣ -\nSouth\n♠ -\n♥ -\n♦ x\n♣ J"
    assert format_dotted_hands(TypedDeal().with_texts(parse_pasted_text(text, E).texts)) == "A2... .Q.T. ..2.J K.2.."
