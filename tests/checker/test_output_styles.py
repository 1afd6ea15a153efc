"""Right and wrong answers in the many styles that students print."""

import pytest

from cardtable.model.rules import BLOCKS
from tests.checker.student_programs import (
    BEST_CARD_TEMPLATE,
    HAND_TEMPLATE,
    NEW_DECK,
    deal_blocks,
    deal_five_card,
    format_lines,
    list_ranks,
)
from tests.checker.test_random_deal_checker import (
    UNLABELLED_TEMPLATE,
    format_interleaved,
    format_rows,
    format_standard_output,
    list_messages,
)

RANK_WORDS = "Ace Deuce Trey Four Five Six Seven Eight Nine Ten Jack Queen King"
WORDS = dict(zip(list_ranks(), RANK_WORDS.split(), strict=True))
ENGLISH = {"♠": "Spades", "♥": "Hearts", "♦": "Diamonds", "♣": "Clubs"}
CHINESE = {"♠": "黑桃", "♥": "红桃", "♦": "方块", "♣": "梅花"}
FRENCH_RANKS = {"A": "As", "K": "Roi", "Q": "Dame", "J": "Valet"}
FRENCH_SUITS = {"♠": "pique", "♥": "cœur", "♦": "carreau", "♣": "trèfle"}
GERMAN = {"♠": "Pik", "♥": "Herz", "♦": "Karo", "♣": "Kreuz"}


def make_card_formatter(format_card, layout=HAND_TEMPLATE, gap=" "):
    return lambda hands: format_lines(
        layout, [[format_card(card[0], card[1:]) for card in hand] for hand in hands], gap=gap
    )


def make_suit_formatter(name, gap, suit_separator):
    def format_holding(hand, suit):
        return name(suit) + (gap.join(card[1:] for card in hand if card[0] == suit) or "-")

    return lambda hands: format_lines(
        "Player {n}\n{cards}\n", [[format_holding(h, s) for s in "♠♥♦♣"] for h in hands], gap=suit_separator
    )


def to_unicode_card(suit, rank):
    index = list_ranks().index(rank)
    return chr(0x1F0A1 + 16 * "♠♥♦♣".index(suit) + index + (index > 10))


STYLES = {
    "words": make_card_formatter(lambda s, r: f"{WORDS[r]} of {ENGLISH[s]}", "Player {n}\n{cards}\n", "\n"),
    "enum names": make_card_formatter(lambda s, r: f"{WORDS[r]}_OF_{ENGLISH[s]}".upper(), gap=", "),
    "suit word first": make_card_formatter(lambda s, r: f"{ENGLISH[s][:-1]} {r}", "Player {n} {cards}\n"),
    "one-character suits": make_card_formatter(lambda s, r: CHINESE[s][0] + r, "牌手 {n}:{cards}\n", "\t"),
    "French words": make_card_formatter(lambda s, r: f"{FRENCH_RANKS.get(r, r)} de {FRENCH_SUITS[s]}", gap=", "),
    "no of": make_card_formatter(lambda s, r: f"{r} {ENGLISH[s]}", gap=", "),
    "pairs": make_card_formatter(lambda s, r: repr((r, ENGLISH[s])), "Hand {n}: [{cards}]\n", ", "),
    "pairs, suit first": make_card_formatter(lambda s, r: repr((s, r)), "[{cards}]\n", ", "),
    "spaced letters": make_card_formatter(lambda s, r: f"{r} {ENGLISH[s][0]}", "Player {n} {cards}\n", "  "),
    "spaced symbols": make_card_formatter(lambda s, r: f"{s} {r}", "{n} {cards}\n"),
    "Chinese": make_card_formatter(lambda s, r: CHINESE[s] + r, "玩家{n}的牌：{cards}\n", "、"),
    "Chinese, run together": make_card_formatter(lambda s, r: CHINESE[s] + r, "第{n}组：{cards}\n", ""),
    "German": make_card_formatter(lambda s, r: f"{GERMAN[s]} {r}", "Spieler {n}: {cards}\n", ", "),
    "pictures": make_card_formatter(to_unicode_card),
    "a suit a line": make_suit_formatter(lambda s: f"  {ENGLISH[s]}: ", " ", "\n"),
    "suits in a line": make_suit_formatter(lambda s: f"{s} ", " ", " | "),
    "bridge style": make_suit_formatter(str, "", " "),
}


@pytest.mark.parametrize("name", STYLES)
@pytest.mark.parametrize("seed", range(8))
def test_thirteen_cards_in_any_style(name, seed):
    hands = deal_blocks(seed)
    assert list_messages(STYLES[name](hands), BLOCKS) == []
    hands[1].pop()
    assert "Player 2 has 12 cards" in list_messages(STYLES[name](hands), BLOCKS)[0]
    hands[1].append(hands[0][-1])
    assert any("dealt twice" in message for message in list_messages(STYLES[name](hands), BLOCKS))


@pytest.mark.parametrize("label", ["Player {n}: ", "", "Ann: "])
@pytest.mark.parametrize(
    "line",
    [
        *("{cards} " + sign + " {best}" for sign in ("->", "=>", "→", "|", "-", "=", "   ", "top:", "最大：")),
        "{cards} ({best})",
        "[{cards}] {best}",
    ],
)
def test_a_best_card_set_off_from_its_hand(label, line):
    _, hands, best = deal_five_card(3)
    assert list_messages(format_interleaved(f"{label}{line}\n", hands, best)) == []
    best[2] = min(hands[2], key=lambda card: list_ranks().index(card[:-1]))
    (message,) = list_messages(format_interleaved(f"{label}{line}\n", hands, best))
    assert message.startswith("3: Player 3's best card is")


def test_a_card_after_an_arrow_must_be_held():
    _, hands, best = deal_five_card(3)
    (message,) = list_messages(format_interleaved("Player {n}: {cards} -> {best}\n", hands, [best[1], *best[1:]]))
    assert "not in that hand" in message


@pytest.mark.parametrize("layout", [UNLABELLED_TEMPLATE, HAND_TEMPLATE])
@pytest.mark.parametrize("seed", [1, 2])
def test_a_fifth_hand(layout, seed):
    assert "5: there should be 4 hands, not 5" in list_messages(
        format_lines(layout, [*deal_blocks(1), deal_blocks(seed)[0]]), BLOCKS
    )


def test_each_bare_hand_before_and_after_sorting():
    assert (
        list_messages(
            format_lines(UNLABELLED_TEMPLATE, [cards for hand in deal_blocks() for cards in (hand[::-1], hand)]), BLOCKS
        )
        == []
    )


def test_the_winners_hand_may_be_shown_again():
    _, hands, best = deal_five_card()
    assert list_messages(f"{format_standard_output(hands, best)}The winner is Player 2: {' '.join(hands[1])}") == []


SHUFFLED, OTHER = deal_five_card(5)[0], deal_five_card(6)[0]
DEALINGS = {
    "in fives": lambda deck: [deck[start : start + 5] for start in range(0, 20, 5)],
    "singly": lambda deck: [deck[start:20:4] for start in range(4)],
    "popped": lambda deck: [deck[::-1][start:20:4] for start in range(4)],
}


@pytest.mark.parametrize("dealing", DEALINGS)
@pytest.mark.parametrize(
    ("printed", "dealt_from", "is_shuffled"),
    [
        ([NEW_DECK, NEW_DECK], NEW_DECK, False),
        ([OTHER, OTHER], OTHER, False),
        ([NEW_DECK], NEW_DECK, False),
        ([NEW_DECK, SHUFFLED], NEW_DECK, False),
        ([NEW_DECK, SHUFFLED], SHUFFLED, True),
        ([NEW_DECK, SHUFFLED, SHUFFLED], SHUFFLED, True),
        ([NEW_DECK, NEW_DECK], SHUFFLED, True),
        ([SHUFFLED], SHUFFLED, True),
    ],
)
def test_dealing_from_a_deck_that_was_not_shuffled(printed, dealt_from, is_shuffled, dealing):
    hands = DEALINGS[dealing](dealt_from)
    best = [max(hand, key=lambda card: list_ranks().index(card[:-1])) for hand in hands]
    text = (
        "".join(f"Deck:\n{format_rows(deck, 13)}" for deck in printed)
        + format_lines(HAND_TEMPLATE, hands)
        + format_lines(BEST_CARD_TEMPLATE, best)
    )
    assert ["not shuffled" in message for message in list_messages(text)] == ([] if is_shuffled else [True])
    assert bool(list_messages(text * 2)) != is_shuffled


@pytest.mark.parametrize(
    "unrelated_text", ["TEST DATA", "PLAYER 1'S TURN", "Dealing 4 hands of 5 cards", "Program 2 C++"]
)
@pytest.mark.parametrize("layout", [UNLABELLED_TEMPLATE, HAND_TEMPLATE])
def test_unrelated_text_is_not_parsed_as_cards(unrelated_text, layout):
    _, hands, best = deal_five_card()
    assert (
        list_messages(
            f"{unrelated_text}\n{format_lines(layout, hands)}{format_lines(BEST_CARD_TEMPLATE, best)}{unrelated_text}\n"
        )
        == []
    )
