import re
import textwrap

import pytest

from cardtable.checker.answers import check_answer, detect_exercise
from cardtable.checker.verdict import UncheckableAnswerError
from cardtable.model.rules import BLOCKS, BRIDGE, FIVE_CARD
from tests.checker.student_programs import (
    BEST_CARD_TEMPLATE,
    HAND_TEMPLATE,
    NEW_DECK,
    deal_blocks,
    deal_five_card,
    format_bridge_output,
    format_lines,
    generate_decks,
    list_ranks,
)

UNLABELLED_TEMPLATE = "{cards}\n"


def list_messages(text, rules=FIVE_CARD):
    return [f"{mistake.line_number}: {mistake.message}" for mistake in check_answer(text, rules).mistakes]


def format_rows(cards, length):
    return format_lines(UNLABELLED_TEMPLATE, [cards[start : start + length] for start in range(0, len(cards), length)])


def format_interleaved(layout, hands, best):
    return "".join(layout.format(n=n + 1, cards=" ".join(hands[n]), best=best[n]) for n in range(4))


def format_standard_output(hands, best):
    return format_lines(HAND_TEMPLATE, hands) + format_lines(BEST_CARD_TEMPLATE, best)


FIVE_CARD_LAYOUTS = {
    "usual": lambda d, h, b: format_standard_output(h, b),
    "decks": lambda d, h, b: (
        f"Deck: {' '.join(NEW_DECK)}\nShuffled deck:\n{' '.join(d)}\n\n{format_standard_output(h, b)}Press a key"
    ),
    "bare decks": lambda d, h, b: (
        format_rows(NEW_DECK, 13)
        + format_rows(d, 52)
        + format_lines(UNLABELLED_TEMPLATE, h)
        + format_lines(UNLABELLED_TEMPLATE, b)
    ),
    "deck in fives": lambda d, h, b: (
        format_rows(d, 5) + "\n" + format_lines(UNLABELLED_TEMPLATE, h) + format_lines(BEST_CARD_TEMPLATE, b)
    ),
    "deck in a column": lambda d, h, b: format_rows(d, 1) + format_standard_output(h, b),
    "wrapped deck": lambda d, h, b: "\n".join(re.findall(".{1,80}", " ".join(d))) + "\n" + format_standard_output(h, b),
    "one line": lambda d, h, b: (format_rows(d, 52) + format_standard_output(h, b)).replace("\n", " "),
    "lower case": lambda d, h, b: format_standard_output(h, b).lower(),
    "lower case, one line": lambda d, h, b: format_standard_output(h, b).lower().replace("\n", " "),
    "T": lambda d, h, b: format_standard_output(h, b).replace("10", "T"),
    "0": lambda d, h, b: format_standard_output(h, b).replace("10", "0"),
    "#": lambda d, h, b: (
        format_lines("Player #{n}\n  {cards}\n", h, 0) + format_lines("Best for player #{n} is {cards}.\n", b, 0)
    ),
    "columns": lambda d, h, b: (
        format_lines("Player {n}\t", "abcd")
        + "\n"
        + format_lines(UNLABELLED_TEMPLATE, zip(*h, strict=True))
        + format_lines(BEST_CARD_TEMPLATE, b)
    ),
    "card a line": lambda d, h, b: (
        format_lines("Player {n}'s hand:\n{cards}\n", h, gap="\n") + format_lines(BEST_CARD_TEMPLATE, b)
    ),
    "best below": lambda d, h, b: (
        format_lines(HAND_TEMPLATE, h) + format_lines("Player {n}'s best card:\n{cards}\n", b)
    ),
    "best heading": lambda d, h, b: format_lines(HAND_TEMPLATE, h) + "Best cards:\n" + format_lines(HAND_TEMPLATE, b),
    "best in a row": lambda d, h, b: format_lines(HAND_TEMPLATE, h) + "Best cards: " + " ".join(b),
    "best first": lambda d, h, b: (
        format_lines(HAND_TEMPLATE, h) + format_lines("{cards} is the highest card of player {n}\n", b)
    ),
    "best beside": lambda d, h, b: format_interleaved("Player {n}: {cards}  (best: {best})\n", h, b),
    "best after": lambda d, h, b: format_interleaved("Player {n}\nHand: {cards}\nBest card: {best}\n\n", h, b),
    "names": lambda d, h, b: format_interleaved("Someone holds {cards}\nThe best is {best}\n", h, b),
    "trace": lambda d, h, b: format_lines("Dealing {cards} to Player 1\n", d[:20]) + format_standard_output(h, b),
    "chatter": lambda d, h, b: (
        f"Test: 5D AC 10H JH QS\nAh well, as asked\n{format_standard_output(h, b)}Player 1 wins with best card {b[1]}\n"
        f"Remaining: {' '.join(d[20:])}"
    ),
    "lists": lambda d, h, b: format_lines("P{n} = ['{cards}']\n", h, gap="', '") + format_lines(BEST_CARD_TEMPLATE, b),
    "colours": lambda d, h, b: re.sub(r"(?<=\w)H", "\x1b[31m♥\ufe0f\x1b[0m", format_standard_output(h, b)),
    "words": lambda d, h, b: re.sub(r"(?<=\w)S", " of Spades,", format_standard_output(h, b)).replace(
        "K of", "King of"
    ),
    "bare runs": lambda d, h, b: "".join(
        format_lines(UNLABELLED_TEMPLATE, [*run[1], *run[2]])
        for run in (deal_five_card(98), deal_five_card(99), (d, h, b))
    ),
    "bare stock": lambda d, h, b: format_lines(UNLABELLED_TEMPLATE, [*h, d[20:]]) + format_lines(BEST_CARD_TEMPLATE, b),
    "two runs": lambda d, h, b: format_standard_output(*deal_five_card(99)[1:]) + format_standard_output(h, b),
}


@pytest.mark.parametrize("name", FIVE_CARD_LAYOUTS)
def test_five_cards_in_any_layout(name):
    layout = FIVE_CARD_LAYOUTS[name]
    for seed in range(25):
        deck, hands, best = deal_five_card(seed)
        assert list_messages(layout(deck, hands, best)) == [], seed
        worst = min(hands[2], key=lambda card: list_ranks().index(card[:-1]))
        (message,) = list_messages(layout(deck, hands, [*best[:2], worst, best[3]]))
        assert "best card is" in message
        other_index = next(index for index, card in enumerate(hands[3]) if card != best[3])
        hands[3][other_index] = hands[0][0]
        assert any("dealt twice" in message for message in list_messages(layout(deck, hands, best))), seed


HANDS = ["AS 4H KD KC 2S", "3H 9C 7D 6S 5H", "QH 2C 8D 3S 4C", "10D 9H 8S 7C 6H"]
BEST_CARDS = ["KD", "9C", "QH", "10D"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (format_standard_output(HANDS, BEST_CARDS), []),
        (format_standard_output(HANDS, ["KC", *BEST_CARDS[1:]]), []),
        (
            format_standard_output(HANDS, ["AS", *BEST_CARDS[1:]]),
            ["5: Player 1's best card is KD or KC, not AS: aces are low"],
        ),
        (
            format_standard_output(HANDS, ["KS", *BEST_CARDS[1:]]),
            ["5: Player 1's best card is given as KS, which is not in that hand: it should be KD or KC"],
        ),
        (format_standard_output(HANDS, BEST_CARDS[:3]), ["4: Player 4's best card is missing"]),
        (
            format_standard_output(HANDS, []),
            ['4: the best cards are missing: print lines like "Player 1\'s best card: QS"'],
        ),
        (format_standard_output(HANDS[:3], BEST_CARDS[:3]), ["3: there should be 4 hands, not 3"]),
        (
            format_standard_output([*HANDS, "JS JH JD JC 2D"], [*BEST_CARDS, "JS"]),
            ["5: there should be 4 hands, not 5"],
        ),
        (format_standard_output(HANDS, BEST_CARDS).replace(" 5H", ""), ["2: Player 2 has 4 cards, not 5"]),
        (format_standard_output(HANDS, BEST_CARDS).replace(" 5H", " 5H 2D"), ["2: Player 2 has 6 cards, not 5"]),
        (format_standard_output(HANDS, BEST_CARDS).replace("5H", "3H"), ["2: Player 2 has 3H twice"]),
        (
            format_standard_output(HANDS, BEST_CARDS).replace("6H", "3H"),
            ["4: 3H is dealt twice: to Player 2 (line 2) and to Player 4"],
        ),
        (
            format_standard_output(HANDS, BEST_CARDS).replace("AS", "1S"),
            ['1: Player 1 has "1S", which is not a card: write cards like AS 10H QD'],
        ),
        (
            format_rows(["2H", *NEW_DECK[1:]], 52) + format_standard_output(HANDS, BEST_CARDS),
            ["1: the deck has 2H more than once, and no AH"],
        ),
        (" \n", ["1: the answer is empty"]),
    ],
)
def test_five_card_mistakes(text, expected):
    assert list_messages(text) == expected


SORTED_DECK = [suit + face for suit in "♠♥♦♣" for face in list_ranks()]
BLOCKS_LAYOUTS = {
    "bare": lambda h: format_lines(UNLABELLED_TEMPLATE, h),
    "run together": lambda h: format_lines(UNLABELLED_TEMPLATE, h, gap=""),
    "0": lambda h: format_lines(UNLABELLED_TEMPLATE, h, gap=",").replace("10", "0"),
    "numbered": lambda h: "Dealing from the deck\n" + format_lines("{n}. {cards}\n\n", h),
    "labelled": lambda h: format_lines(HAND_TEMPLATE, h),
    "wrapped": lambda h: format_lines("Player {n}:\n{cards}\n", [textwrap.fill(" ".join(hand), 20) for hand in h]),
    "nested list": lambda h: str(h),
    "deck first": lambda h: format_rows(SORTED_DECK, 52) + format_lines(UNLABELLED_TEMPLATE, h),
    "deck in rows": lambda h: (
        "Deck\n" + format_rows(SORTED_DECK[::-1], 13) + "Hands\n" + format_lines(UNLABELLED_TEMPLATE, h)
    ),
    "before and after": lambda h: (
        format_lines(HAND_TEMPLATE, [hand[::-1] for hand in h]) + "Sorted:\n" + format_lines(HAND_TEMPLATE, h)
    ),
    "bare, before and after": lambda h: (
        format_lines(UNLABELLED_TEMPLATE, [hand[::-1] for hand in h]) + format_lines(UNLABELLED_TEMPLATE, h)
    ),
}


@pytest.mark.parametrize("name", BLOCKS_LAYOUTS)
def test_blocks_in_any_layout(name):
    layout = BLOCKS_LAYOUTS[name]
    for seed in range(15):
        hands = deal_blocks(seed)
        assert list_messages(layout(hands), BLOCKS) == []
        hands[1].insert(7, hands[1].pop(0))
        (message,) = list_messages(layout(hands), BLOCKS)
        assert "Player 2's hand is not sorted" in message
        hands[3][0] = hands[0][0]
        assert any("dealt twice" in message for message in list_messages(layout(hands), BLOCKS))


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        (lambda n: (n // 13, (n - 1) % 13), "aces are sorted high"),
        (lambda n: (-(n // 13), n % 13), "the suits are in the wrong order: ♣ ♦ ♥ ♠, where it should be ♠ ♥ ♦ ♣"),
        (lambda n: n % 13, "sorted by rank alone"),
    ],
)
def test_blocks_sorted_wrongly(key, cause):
    (message,) = list_messages(format_lines(UNLABELLED_TEMPLATE, deal_blocks(key=key)), BLOCKS)
    assert cause in message


def test_blocks_of_wrong_sizes():
    hands = deal_blocks()
    hands[0].pop()
    assert list_messages(format_lines(UNLABELLED_TEMPLATE, hands), BLOCKS) == ["1: Player 1 has 12 cards, not 13"]
    assert list_messages(format_lines(UNLABELLED_TEMPLATE, hands[1:]), BLOCKS) == ["3: there should be 4 hands, not 3"]


@pytest.mark.parametrize("rules", [BLOCKS, FIVE_CARD])
@pytest.mark.parametrize("text", ["Segmentation fault", format_rows(SORTED_DECK, 52)])
def test_no_hands(text, rules):
    assert list_messages(text, rules)[0].startswith("1: no hands were found")


def test_an_oversized_answer_is_not_checked():
    with pytest.raises(UncheckableAnswerError, match="over 1 MB"):
        list_messages("5D\n" * 400_000)


def test_the_exercise_is_recognised():
    texts = [
        format_bridge_output(generate_decks("N"), ten="10"),
        format_lines(UNLABELLED_TEMPLATE, deal_blocks()),
        FIVE_CARD_LAYOUTS["bare decks"](*deal_five_card()),
        "Hi",
    ]
    assert [detect_exercise(text) for text in texts] == [BRIDGE, BLOCKS, FIVE_CARD, None]
