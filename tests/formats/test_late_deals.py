"""Deals that come after many others, or after a long run of unparsed lines."""

import random

import pytest

from cardtable.formats.diagnostics import Diagnostic
from cardtable.formats.reading import BoardReader
from cardtable.model.board import Board

RANKS = {"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack", "T": "Ten", **{rank: rank for rank in "98765432"}}
SUITS = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}
CODES = random.Random(1).sample([suit + rank for suit in SUITS for rank in RANKS], 52)
WORDS = [f"{RANKS[rank]} of {SUITS[suit]}" for suit, rank in CODES]
DECK = f"E\n{''.join(CODES[:26])}\n{''.join(CODES[26:])}\n"
HANDS = ["AKQJ.T98.765.432", "432.AKQJ.T98.765", "765.432.AKQJ.T98", "T98.765.432.AKQJ"]
NORTH, EAST, SOUTH, WEST = (hand.split(".") for hand in HANDS)


def format_compass(marks):
    middle = [f"{mark}{west:20}{mark}{east}" for mark, west, east in zip(marks, WEST, EAST, strict=True)]
    top, bottom = ([f"{'':10}{row}" for row in map(str.__add__, marks, hand)] for hand in (NORTH, SOUTH))
    return "\n".join(top + middle + bottom)


def format_labelled_hands(marks):
    hands = ("".join(map(str.__add__, marks, hand)) for hand in (NORTH, EAST, SOUTH, WEST))
    return "\n".join(map("{}: {}".format, "NESW", hands))


FORMS = {
    "a deck": DECK,
    "a card a line": "S\n" + "\n".join(CODES),
    "numbers": "W\n" + " ".join(map(str, range(52, 0, -1))),
    "words": "N\n" + "\n".join(WORDS),
    "a dotted deal": "Board 7\nN:" + " ".join(HANDS),
    "a link": "https://www.bridgebase.com/tools/handviewer.html?n=SAKQJHT98D765C432",
    "labelled letters": format_labelled_hands("SHDC"),
    "labelled symbols": format_labelled_hands("♠♥♦♣"),
    "hands after a title": "Try this. " + format_labelled_hands("SHDC").replace("\n", " "),
    "a hand with no colon": "West (10 hcp) S T98 H 765 D 432 C AKQJ",
    "cards below labels": "Player 1\nSA\nSK\nPlayer 2\nHA\nHK",
    "rows below labels": "North\nA 2\n-\nK\n-\nSouth\n3\nA\n-\nA",
    "an ending": "N:SA\nS:SK",
    "a diagram of symbols": format_compass("♠♥♦♣"),
    "a diagram of letters": format_compass(["S ", "H ", "D ", "C "]),
    "a diagram in a font": format_compass(["x ", "u ", "v ", "w "]),
    "a diagram with no red marks": format_compass(["♠ ", "", "", "♣ "]),
    "a diagram with no marks": format_compass([""] * 4),
}


def parse_boards(text):
    return [item for item in BoardReader(text) if isinstance(item, Board)]


def collect_messages(text):
    return [item.message for item in BoardReader(text) if isinstance(item, Diagnostic)]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("count", [1271, 1700])
def test_a_deal_after_unparsed_lines_reads_as_it_does_alone(form, count):
    (expected_board,) = parse_boards(FORMS[form])
    assert parse_boards("well then\n" * count + FORMS[form]) == [expected_board]


@pytest.mark.parametrize(
    "form", ["a deck", "a dotted deal", "labelled symbols", "a diagram of symbols", "a diagram with no marks"]
)
@pytest.mark.parametrize("count", [190, 400, 1700])
def test_the_language_is_detected_after_a_long_introduction(form, count):
    french_text = FORMS[form].translate(str.maketrans("KQJ", "RDV"))
    (expected_board,) = parse_boards(FORMS[form])
    assert parse_boards("eh bien\n" * count + french_text) == [expected_board]


def test_a_non_english_hand_is_found_after_a_long_introduction():
    (board,) = parse_boards("eh bien\n" * 400 + "O: ♠R2 ♥A43 ♦V9752 ♣843")
    assert str(board.fixed_hands[3][:2]) == "(♠K, ♠2)"


@pytest.mark.parametrize("unparsed_text", ["x\n", "N\nSA\n", "7\nno\n"])
def test_a_deck_after_many_errors_is_read(unparsed_text):
    (board,) = parse_boards(unparsed_text * 2000 + DECK)
    assert [card.code for card in board.deck] == CODES


def test_every_bad_deck_is_counted():
    assert len(collect_messages(DECK.replace("SA", "S1") * 500)) == 500


def test_a_deck_in_words_after_many_in_letters_is_read():
    boards = parse_boards(DECK * 400 + ", ".join(WORDS))
    assert len(boards) == 401
    assert [card.code for card in boards[-1].deck] == CODES


def test_each_deck_of_a_file_keeps_its_own_dealer():
    boards = parse_boards(DECK + DECK.replace("E", "W") + DECK.removeprefix("E\n"))
    assert [board.dealer.letter for board in boards] == ["E", "W", "N"]


def test_a_card_twice_in_a_later_deck_is_reported():
    (message,) = collect_messages(DECK * 2 + DECK.replace("SK", "SA"))
    assert message.startswith("deal 3 has the ♠A twice")


@pytest.mark.parametrize("gap", ["\n", ", "])
@pytest.mark.parametrize("index", [0, 14, 51])
@pytest.mark.parametrize(("card", "word"), [("Ase of Spades", "Ase"), ("Ace of Spaids", "Spaids")])
def test_a_misspelt_card_is_named(gap, index, card, word):
    cards = [card_name for card_name in WORDS if card_name != "Ace of Spades"]
    cards.insert(index, card)
    (message,) = collect_messages(gap.join(cards))
    assert message.startswith(f'deal 1 has "{word}", which is neither a rank nor a suit')


def test_a_misspelt_card_in_a_hand_is_named():
    (message,) = collect_messages("North: Ase of Spades, Two of Clubs\nSouth: Ten of Clubs, Six of Clubs")
    assert '"Ase"' in message


def test_a_title_with_a_suit_in_it_is_no_card():
    assert collect_messages("Game of Hearts\n" + "\n".join(WORDS)) == []


def test_a_later_line_of_words_that_lacks_one_is_reported():
    (message,) = collect_messages(DECK + ", ".join(WORDS).replace("Ace of Spades", "Spades"))
    assert "looks like part of a deal" in message


@pytest.mark.parametrize("form", ["a dotted deal", "labelled symbols", "a diagram of symbols"])
def test_later_hands_in_another_language_are_read(form):
    boards = parse_boards(DECK * 400 + FORMS[form].translate(str.maketrans("KQJ", "RDV")))
    assert boards[400:] == parse_boards(FORMS[form])


@pytest.mark.parametrize("form", ["a deck", "a card a line"])
def test_a_later_deal_in_another_language_is_reported(form):
    assert collect_messages(DECK * 400 + FORMS[form].translate(str.maketrans("KQJ", "RDV")))


def test_a_remark_after_a_seat_is_no_misspelt_hand():
    assert collect_messages(format_labelled_hands("♠♥♦♣") + "\nNorth: hearts first") == []
