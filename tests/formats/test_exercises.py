import pytest

from cardtable.formats.text.exercises import detect_exercise_rules
from cardtable.formats.text.typed_decks import parse_partial_deck
from cardtable.model.hands import is_exercise_output
from cardtable.model.rules import BLOCKS, BRIDGE, FIVE_CARD
from tests.samples import DEAL, DECK, DECK_TEXT, parse_cards, read_boards

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
SUIT_ROWS = [" ".join(suit + rank for rank in RANKS) for suit in "♥♠♦♣"]
FIVE_CARD_OUTPUT = (
    "Player 1: AS 5S 9S KS 4H\nPlayer 2: 2S 6S 10S AH 5H\nPlayer 3: 3S 7S JS 2H 6H\nPlayer 4: 4S 8S QS 3H 7H\n"
)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (DECK_TEXT, BRIDGE),
        (FIVE_CARD_OUTPUT, FIVE_CARD),
        ("\n".join(f"Player {n}: {row}" for n, row in enumerate(SUIT_ROWS, 1)), BLOCKS),
        ("\n".join(SUIT_ROWS), BLOCKS),
        (" ".join(SUIT_ROWS), None),
        (DECK, None),
        (DEAL, None),
        ("N:AKQJT... .AKQJT.. ..AKQJT. ...AKQJT", None),
    ],
)
def test_the_rules_are_detected_from_the_output(text, rules):
    assert detect_exercise_rules(text, read_boards(text)[0][0]) is rules


@pytest.mark.parametrize(
    ("text", "rules", "expected"),
    [
        (DECK_TEXT, BRIDGE, True),
        (FIVE_CARD_OUTPUT, FIVE_CARD, True),
        (FIVE_CARD_OUTPUT, BRIDGE, False),
        (DEAL, BLOCKS, False),
    ],
)
def test_exercise_output_is_distinguished_from_players_hands(text, rules, expected):
    assert is_exercise_output(read_boards(text)[0][0].fixed_hands, rules) is expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            FIVE_CARD_OUTPUT.replace("7H", "5H"),
            "deal 1 has the ♥5 twice (Player 2 and Player 4); the other is on line 2",
        ),
        (
            FIVE_CARD_OUTPUT.replace(" 5H", ""),
            "deal 1 has hands of different sizes (Player 1 has 5, Player 2 has 4, Player 3 has 5, Player 4 has 5)",
        ),
        (FIVE_CARD_OUTPUT.replace("Player 4", "Player 2"), "deal 1 gives Player 2 two hands"),
        ("N: SA\nE: SK\nS: SQ\nW: SA", "deal 1 has the ♠A twice (North and West); the other is on line 1"),
    ],
)
def test_an_error_uses_the_labels_of_the_input(text, message):
    assert [diagnostic.message for diagnostic in read_boards(text)[1]] == [message]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nor", ""),
        ("North\n", ""),
        ("sa", "SA"),
        ("W SA HK D", "SA HK"),
        ("Dealer: West\nSAHK\nD1", "SA HK"),
        ("♠A 10", "SA"),
        ("1 2 1", "SA S2"),
        ("SA SA", None),
        ("SA ZZ HK", None),
        ("SA D ", None),
        ("hello", None),
    ],
)
def test_a_partial_deck_is_distinguished_from_an_invalid_one(text, expected):
    assert parse_partial_deck(text) == (None if expected is None else list(parse_cards(expected)))
