from collections import Counter

import pytest
from hypothesis import given

from cardtable.model.cards import NEW_DECK
from cardtable.model.dealing import deal_hands, derive_deck, list_deal_steps
from cardtable.model.rules import BLOCKS, BRIDGE, FIVE_CARD, explain_best_card, find_best_card
from cardtable.model.seats import Seat, get_board_dealer, get_board_vulnerability
from cardtable.model.shuffling import SeededRandom, generate_seed
from tests.samples import decks, parse_cards, rule_sets, seats


def test_first_card_goes_to_the_dealers_left():
    deal_steps = list_deal_steps(deal_hands(NEW_DECK, Seat.WEST, BRIDGE), Seat.WEST, BRIDGE)
    assert [step.seat for step in deal_steps[:5]] == [Seat.NORTH, Seat.EAST, Seat.SOUTH, Seat.WEST, Seat.NORTH]


def test_blocks_gives_each_player_a_suit_of_a_new_deck():
    east = deal_hands(NEW_DECK, Seat.NORTH, BLOCKS)[Seat.EAST]
    assert BLOCKS.format_sorted_hand(east) == "♠A ♠2 ♠3 ♠4 ♠5 ♠6 ♠7 ♠8 ♠9 ♠10 ♠J ♠Q ♠K"


def test_cards_are_numbered_from_the_ace_of_spades():
    assert [card.number for card in parse_cards("SA SK HA DA CK")] == [1, 13, 14, 27, 52]


@given(decks, seats, rule_sets)
def test_no_card_is_lost_or_duplicated(deck, dealer, rules):
    hands = deal_hands(deck, dealer, rules)
    assert [len(hand) for hand in hands] == [rules.hand_size] * 4
    assert Counter(sum(hands, ())) == Counter(deck[: 4 * rules.hand_size])
    assert tuple(step.card for step in list_deal_steps(hands, dealer, rules)) == deck[: 4 * rules.hand_size]


@given(decks, seats, seats, rule_sets)
def test_a_deck_can_be_rebuilt_for_any_dealer(deck, dealer, other_dealer, rules):
    hands = deal_hands(deck, dealer, rules)
    rebuilt = derive_deck(hands, other_dealer, rules)
    assert Counter(rebuilt) == Counter(NEW_DECK)
    assert deal_hands(rebuilt, other_dealer, rules) == hands


@given(decks, rule_sets)
def test_format_sorted_hand_matches_sorting_then_formatting(deck, rules):
    for size in (1, 2, 13):
        assert rules.format_sorted_hand(deck[:size]) == rules.format_cards(rules.sort(deck[:size]))


@pytest.mark.parametrize(
    ("hand", "best"),
    [("5D 10H QS 8C JH", "QS"), ("JC 2H 8D AS 9C", "JC"), ("7H 6H 9H 10S 8H", "10S"), ("QD JD QC KH JC", "KH")],
)
def test_best_cards_of_the_third_exercise(hand, best):
    assert FIVE_CARD.notation(find_best_card(parse_cards(hand), FIVE_CARD)) == best


@pytest.mark.parametrize(
    ("rules", "best"), [(BRIDGE, "HK"), (BLOCKS, "CK"), (FIVE_CARD, "CK"), (BLOCKS.with_aces_high(True), "DA")]
)
def test_a_tie_goes_to_the_last_in_the_sort_order(rules, best):
    hand = parse_cards("SK HK CK") + parse_cards("DA") * (rules is not BRIDGE)
    assert find_best_card(hand, rules).code == best


def test_a_tie_is_explained():
    assert "ties with ♣K and ♠K, and wins as the last in the order ♣ ♦ ♠ ♥" in explain_best_card(
        parse_cards("SK HK CK"), BRIDGE
    )


def test_the_duplicate_cycle():
    assert "".join(get_board_dealer(number).letter for number in range(1, 7)) == "NESWNE"
    cycle = " ".join(get_board_vulnerability(number).value for number in range(1, 18))
    assert cycle == "None NS EW All NS EW All None EW All None NS All None NS EW None"


@pytest.mark.parametrize(
    ("seed", "deck"),
    [
        (
            "1",
            "CQ HJ SQ H4 H5 SJ C6 C2 D9 S2 S8 D5 HQ DT S4 CA C4 CJ H6 CT HT D2 C9 S9 DK S6 "
            "H2 DA CK S7 S3 C8 C3 H3 D7 D4 SK DQ DJ C7 HK D3 ST D6 SA D8 HA S5 H7 H8 H9 C5",
        ),
        (
            "sample",
            "H9 S8 S4 SA D6 C6 H5 S7 D5 C3 CJ C7 C9 D7 H2 SJ S6 DJ D8 C2 S5 HK H4 H6 HJ DQ "
            "CQ C8 D2 H7 D9 HA DA D4 HQ DT S9 HT S3 D3 C4 SK ST DK H3 C5 CK CT CA S2 SQ H8",
        ),
        (
            "café ♠",
            "S6 C4 C5 S9 C6 H9 D6 S5 ST HT H2 D4 C3 S2 HK HJ C2 D3 DK D2 DJ H6 H8 S3 HA C7 "
            "C8 SA CA D9 SQ S8 SJ D8 S7 S4 CQ CT CJ DQ HQ H3 H4 D5 SK H5 H7 C9 CK DT D7 DA",
        ),
    ],
)
def test_a_seed_always_gives_the_same_deck(seed, deck):
    assert BRIDGE.format_cards(SeededRandom(seed).shuffle_cards()) == deck


def test_a_seed_is_the_same_however_its_accents_are_typed():
    assert SeededRandom("caf\u00e9").shuffle_cards() == SeededRandom(" cafe\u0301 ").shuffle_cards()


def test_a_new_seed_has_128_bits():
    assert len(bytes.fromhex(generate_seed())) == 16
    assert generate_seed() != generate_seed()


def test_every_card_is_equally_likely_at_every_index():
    rng, shuffle_count = SeededRandom("fair"), 5200
    counts = Counter(pair for _ in range(shuffle_count) for pair in enumerate(rng.shuffle_cards()))
    chi_square = sum((counts[index, card] - 100) ** 2 / 100 for index in range(52) for card in NEW_DECK)
    assert 2400 < chi_square < 2900  # its mean is 2652, and its deviation 73
