"""The text reader's two invariants: no heading is replaced by a default, and no diagram is read in fragments."""

import pytest

from cardtable.model.seats import Seat, Vulnerability
from tests.formats.test_pasted import LANGUAGES, format_diagram, format_labelled_hands
from tests.samples import DEAL, DECK, OTHER_DEAL, format_dotted_deal, read_boards, read_single_board

NORTH, EAST, SOUTH, WEST = DEAL[2:].split()


def format_hand(label, hand, marks=("♠ ", "♥ ", "♦ ", "♣ ")):
    return "\n".join([label, *map(str.__add__, marks, hand.split("."))]) + "\n"


@pytest.mark.parametrize(
    "body", [format_diagram(), format_labelled_hands(DEAL, LANGUAGES["English"]), DEAL], ids=["diagram", "list", "pbn"]
)
@pytest.mark.parametrize(
    "heading",
    [
        "Vul: favourable",
        "Vulnerability: NS and EW",
        "Vul: NS, Vul: EW",
        "EW not vulnerable",
        "We are vulnerable",
        "Założenia: NS przed",
        "Dealer: Nrth",
        "Dealer: N/A",
        "Dealer North-South vulnerable",
        "Nroth deals",
        "Donneur : moi",
    ],
)
def test_an_unknown_heading_is_an_error_at_its_line(heading, body):
    boards, problems = read_boards(f"Board 4\n{heading}\n{body}\n\nBoard 5\n{OTHER_DEAL}")
    assert [board.number for board in boards] == [5]
    assert [(problem.line_number, f'"{heading}"' in problem.message) for problem in problems] == [(2, True)]


def test_an_unknown_heading_below_the_only_deal_is_an_error():
    boards, problems = read_boards(f"{format_diagram()}\nVul: favourable")
    assert boards == []
    assert [problem.line_number for problem in problems] == [17]


def test_an_unknown_dealer_of_a_deck_is_an_error():
    boards, _ = read_boards("Dealer: the tall one\n" + DECK[2:])
    assert boards == []


def test_an_unknown_vulnerability_in_the_corner_is_an_error():
    boards, problems = read_boards("East " + format_diagram().replace("♠", "Red ♠", 1))
    assert boards == []
    assert ['"Red"' in problem.message for problem in problems] == [True]


@pytest.mark.parametrize("has_labels", [True, False])
def test_the_corner_gives_the_dealer_and_the_vulnerability(has_labels):
    first, second, *others = format_diagram(has_labels=has_labels).splitlines()
    board = read_single_board("\n".join([f"West{first}", f"E-W{second}", *others]))
    assert (format_dotted_deal(board), board.dealer, board.vulnerable) == (DEAL, Seat.WEST, Vulnerability.EW)


def test_headings_directly_below_diagrams_belong_to_them():
    boards, _ = read_boards(f"{format_diagram()}Dealer South\n\n{format_diagram()}Dealer West\n")
    assert [board.dealer for board in boards] == [Seat.SOUTH, Seat.WEST]


def test_commentary_does_not_override_a_heading():
    board = read_single_board(f"Vul: None\n{format_diagram()}\nWith both vulnerable, nobody would bid this way.")
    assert board.vulnerable is Vulnerability.NONE


def test_labels_beat_positions_when_one_label_is_missing():
    text = format_diagram().replace("West", "EAST").replace("East", "WEST").replace("South", "")
    assert format_dotted_deal(read_single_board(text)) == f"N:{NORTH} {WEST} {SOUTH} {EAST}"


@pytest.mark.parametrize("marks", [("♠ ", "♥ ", "♦ ", "♣ "), ("x ", "u ", "v ", "w "), ("♠ ", "", "", "♣ ")])
@pytest.mark.parametrize("interruption", ["Advertisement\nSubscribe\nShare\nPrint\n", "♥ 7 6 5 4 3\n"])
def test_an_interrupted_diagram_gives_no_partial_deal(interruption, marks):
    top = format_hand("North", NORTH, marks) + format_hand("West", WEST, marks)
    bottom = format_hand("East", EAST, marks) + format_hand("South", SOUTH, marks)
    boards, problems = read_boards(top + interruption + bottom)
    assert boards == []
    assert problems


def test_separate_partial_deals_are_both_read():
    text = format_hand("North", NORTH) + format_hand("South", SOUTH)
    boards, _ = read_boards(f"{text}\n{text}")
    assert [format_dotted_deal(board) for board in boards] == [f"N:{NORTH} - {SOUTH} -"] * 2


def test_a_heading_separates_complementary_hands():
    boards, _ = read_boards(f"Board 1\n{format_hand('North', NORTH)}Board 2\n{format_hand('South', SOUTH)}")
    assert [format_dotted_deal(board) for board in boards] == [f"N:{NORTH} - - -", f"N:- - {SOUTH} -"]


@pytest.mark.parametrize("names", [("English", "French", "French"), ("German", "Dutch"), ("Polish", "English")])
def test_each_diagram_may_have_its_own_language(names):
    boards, problems = read_boards("\n".join(format_diagram(language=LANGUAGES[name]) for name in names))
    assert problems == []
    assert [format_dotted_deal(board) for board in boards] == [DEAL] * len(names)
