"""Text that has lost its line breaks, and suits that are written like seats."""

import re

import pytest
from hypothesis import given

from cardtable.formats.reading import BoardReader
from cardtable.formats.text.exercises import detect_exercise_rules
from cardtable.model.board import Board
from cardtable.model.cards import NEW_DECK
from cardtable.model.rules import FIVE_CARD
from cardtable.model.seats import Seat
from tests.samples import (
    CODES,
    DEAL,
    DECK,
    DECK_DEAL,
    DECK_TEXT,
    decks,
    format_dotted_deal,
    read_boards,
    read_single_board,
    seats,
)

SPACED = " ".join(CODES)
TERMINATED_TEXTS = [
    f"W {SPACED} #",
    f"W{''.join(CODES)}#",
    f'"W,{",".join(CODES)},#",,',
    DECK.replace("\n", " ") + "# ",
    DECK.rstrip() + "#",
    "W\n" + "\n".join(CODES) + " #",
    "Dealer: West " + " ".join(map(str, range(1, 53))) + " #",
    "W " + " ".join(card.rank_label + card.suit.symbol for card in NEW_DECK) + "\t#",
    DECK_TEXT.rstrip() + " #",
]


@pytest.mark.parametrize("text", TERMINATED_TEXTS, ids=range(len(TERMINATED_TEXTS)))
def test_the_terminator_may_follow_the_last_card(text):
    (board,) = BoardReader(text + "\n\n")
    assert format_dotted_deal(board) == DECK_DEAL
    _, _, warning = BoardReader(f"{DECK}{text}\n{DECK}")
    assert warning.message == "the text after the closing # was not read"
    assert warning.line_number == 5 + text.count("\n")


@pytest.mark.parametrize("mark", [" #", "\n#"])
def test_a_deck_does_not_continue_past_the_terminator(mark):
    boards, diagnostics = read_boards(f"W\n{' '.join(CODES[:26])}{mark}\n{' '.join(CODES[26:])}")
    assert (boards, [diagnostic.message for diagnostic in diagnostics]) == ([], ["deal 1 has only 26 of its 52 cards"])


def test_a_hash_elsewhere_is_not_a_terminator():
    boards, diagnostics = read_boards(f"# Lesson #\n{DECK}Deck #2\n{DECK}W {SPACED.replace('HA', '# HA')}\n{DECK}")
    assert (len(boards), [diagnostic.line_number for diagnostic in diagnostics]) == (3, [9])


@given(decks, seats)
def test_a_dealer_and_two_lines_of_26_cards_are_that_deck(deck, dealer):
    codes = "".join(card.code for card in deck)
    assert list(BoardReader(f"{dealer.letter}\n{codes[:52]}\n{codes[52:]}\n")) == [Board(deck, None, dealer)]


VOIDS = "N:.AKQ32.T987.K654 AKQ2..AKQ2.AQJT9 JT98.JT98.J65.87 76543.7654.43.32"
COLONS = """\
            North
            S:
            H: A K Q 3 2
            D: 10 9 8 7
            C: K 6 5 4
West                    East
S: 7 6 5 4 3            S: A K Q 2
H: 7 6 5 4              H: -
D: 4 3                  D: A K Q 2
C: 3 2                  C: A Q J 10 9
            South
            S: J 10 9 8
            H: J 10 9 8
            D: J 6 5
            C: 8 7
"""
SUIT_WORDS = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}
STACKED = "".join(
    f"{seat.full_name}: S: {{}}\n  H: {{}}\n  D: {{}}\n  C: {{}}\n".format(*hand.split("."))
    for seat, hand in zip(Seat, VOIDS[2:].split(), strict=True)
)
DIAGRAMS = {
    "labelled": COLONS,
    "unlabelled": re.sub(".*(North|West|South).*\n", "", COLONS),
    "tight": re.sub(r"(?<=[\w:]) (?=\w)", "", COLONS),
    "lower case": COLONS.lower(),
    "spaced colons": COLONS.replace(":", " :"),
    "wide": COLONS.replace(": ", ":   "),
    "equals": COLONS.replace(":", " ="),
    "double spaced": COLONS.replace("\n", "\n\n"),
    "symbols": COLONS.replace("S:", "♠:").replace("H:", "♥:").replace("D:", "♦:").replace("C:", "♣:"),
    "words": re.sub("([SHDC]):", lambda match: SUIT_WORDS[match[1]] + ":", COLONS),
    "stacked": STACKED,
    "stacked below labels": STACKED.replace(": S:", ":\n  S:"),
}


@pytest.mark.parametrize("text", DIAGRAMS.values(), ids=DIAGRAMS)
def test_a_diagram_may_have_a_colon_after_each_suit(text):
    boards, diagnostics = read_boards(f"Board 3\n{text}\nBoard 4\n{text}")
    assert diagnostics == []
    assert [(board.number, format_dotted_deal(board)) for board in boards] == [(3, VOIDS), (4, VOIDS)]


def test_s_with_a_colon_is_still_south_among_seats():
    hands = [hand.replace(".", " ") for hand in DEAL[2:].split()]
    assert format_dotted_deal(read_single_board("S: {2}\nW: {3}\nN: {0}\nE: {1}".format(*hands))) == DEAL


PLAYERS = [
    "Player 1: AS 2H 3D 4C 10S",
    "Player 2: KS KH 5D 6D 7C",
    "Player 3: 2S 3S QH JD AC",
    "Player 4: 9H 8H 7H 2D KC",
]
PLAYERS_DEAL = "N:.987.2.K AT.2.3.4 K.K.65.7 32.Q.J.A"
BEST_CARDS_TEXT = " Player 1's best card: 10S Player 2's best card: KS"


@pytest.mark.parametrize(
    "text",
    [
        *(gap.join(PLAYERS) for gap in (" ", ", ", "; ", " | ", "\t", " / ", ". ")),
        " ".join(PLAYERS).lower(),
        " ".join(PLAYERS).replace(":", ""),
        " ".join(PLAYERS) + BEST_CARDS_TEXT,
        "My program printed this: " + " ".join(PLAYERS),
        "{} {}\n{} {}".format(*PLAYERS),
        "{} {} {}\n{}".format(*PLAYERS),
    ],
)
def test_players_may_share_a_line(text):
    boards, diagnostics = read_boards(f"{text}\n{text}")
    assert (diagnostics, list(map(format_dotted_deal, boards))) == ([], [PLAYERS_DEAL] * 2)
    assert detect_exercise_rules(text, boards[0]) is FIVE_CARD


@pytest.mark.parametrize(
    "hand",
    ["{0}: ♠{2} ♥{3} ♦{4} ♣{5}", "{1} S{2} H{3} D{4} C{5}", "{0}: S: {2} H: {3} D: {4} C: {5}", "{0}: {2} {3} {4} {5}"],
)
def test_seats_may_share_a_line(hand):
    hands = [
        hand.format(seat.letter, seat.full_name, *dotted_hand.split("."))
        for seat, dotted_hand in zip(Seat, DEAL[2:].split(), strict=True)
    ]
    assert format_dotted_deal(read_single_board(" ".join(hands))) == DEAL


def test_facts_and_a_deck_may_come_before_the_hands_on_their_line():
    board = read_single_board("Board 9 Dealer: South " + " ".join(PLAYERS))
    assert (board.number, board.dealer) == (9, Seat.SOUTH)
    assert format_dotted_deal(board) == "N:K.K.65.7 32.Q.J.A .987.2.K AT.2.3.4"
    board = read_single_board(f"Deck: {SPACED} " + DECK_TEXT.replace("\n", " "))
    assert (board.deck, board.dealer, format_dotted_deal(board)) == (NEW_DECK, Seat.WEST, DECK_DEAL)


@pytest.mark.parametrize(
    ("valid_text", "invalid_text", "message"),
    [
        ("Player 3", "Player 2", "deal 1 gives Player 2 two hands"),
        ("QH", "1H", 'deal 1 has "1H", which is not a card'),
        ("QH", "KH", "deal 1 has the ♥K twice (Player 2 and Player 3)"),
        ("2S 3S QH JD AC", "nothing of value", 'deal 1 has "Player 3: nothing of value", which is not a hand'),
    ],
)
def test_an_error_among_hands_on_one_line_is_reported(valid_text, invalid_text, message):
    boards, (diagnostic,) = read_boards(" ".join(PLAYERS).replace(valid_text, invalid_text))
    assert (boards, diagnostic.line_number, diagnostic.message) == ([], 1, message)


@pytest.mark.parametrize("title", ["HCP North: 12 East: 10 South: 8 West: 10", "Makeable N: 4S E: 3H", "North v South"])
def test_other_lists_by_seat_are_titles(title):
    assert format_dotted_deal(read_single_board(f"{title}\n{DEAL}")) == DEAL
