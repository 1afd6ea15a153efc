"""Rotation by number, and the warning about comments that name a seat."""

import pytest

from cardtable.editing.seat_names import has_seat_reference
from tests.samples import DEAL, build_pbn_game, format_dotted_deal, read_single_board

NORTH_DEALER_TAGS = '[Dealer "N"]\n[Vulnerable "None"]\n'
NORTH_HAND = DEAL[2:].split()[0]


def build_board_pbn(number, note=""):
    return build_pbn_game(number, extra_tags=NORTH_DEALER_TAGS + (f"{{{note}}}\n" if note else ""))


def list_seat_assignments(driver):
    """Return, for each board, the seat that holds North's original hand, the dealer and the vulnerability."""
    return [
        ("NESW"[format_dotted_deal(board)[2:].split().index(NORTH_HAND)], board.dealer.letter, board.vulnerable.value)
        for board in driver.workspace.state.boards
    ]


def test_by_number_rotates_the_whole_set_in_one_step(driver):
    driver.open_text_as_file("".join(map(build_board_pbn, range(1, 6))))
    before = list_seat_assignments(driver)
    driver.rotate("Dealer")
    assert list_seat_assignments(driver) == [
        ("N", "N", "None"),
        ("E", "E", "NS"),
        ("S", "S", "EW"),
        ("W", "W", "All"),
        ("N", "N", "NS"),
    ]
    assert driver.status_text == "Rotated 4 boards"
    driver.press_keys("Ctrl+Z")
    assert list_seat_assignments(driver) == before


def test_by_number_can_rotate_one_board(driver):
    driver.open_text_as_file(build_board_pbn(2) + build_board_pbn(3))
    driver.rotate("Dealer", "This")
    assert list_seat_assignments(driver) == [("E", "E", "NS"), ("N", "N", "None")]
    driver.rotate("Dealer", "This")
    assert driver.status_text == "Board 2 has its number's dealer and vulnerability already"


def test_a_deal_with_no_number_is_not_rotated(driver):
    driver.paste(DEAL)
    driver.rotate("Dealer")
    assert driver.deal_string == DEAL
    assert driver.status_text.startswith("This board has no number")


def test_boards_with_no_number_are_counted(driver):
    driver.open_text_as_file(build_board_pbn(2) + f'[Deal "{DEAL}"]\n')
    driver.rotate("Dealer")
    assert driver.status_text == "Rotated 1 board. Left 1 board with no number alone: Renumber gives numbers"


@pytest.mark.parametrize(("hand", "named"), [("Dealer", "boards 2 and 4"), ("East", "boards 2, 4 and 5")])
def test_the_warning_names_the_boards_whose_hands_moved(driver, hand, named):
    driver.open_text_as_file(
        build_board_pbn(2, "South bids")
        + build_board_pbn(3, "Partner bids")
        + build_board_pbn(4, "West leads")
        + build_board_pbn(5, "North opens")
    )
    driver.rotate(hand, "All")
    assert (
        driver.status_text == f"Rotated 4 boards. Check the notes on {named}: they name a seat, and were not reworded"
    )


def test_one_board_is_warned_of_too(driver):
    driver.open_text_as_file(build_board_pbn(1, "Question: What does South bid?"))
    driver.rotate("East")
    assert driver.status_text == "East's hand now sits South. Check its notes: they name a seat, and were not reworded"


@pytest.mark.parametrize(
    "extra_pbn",
    [
        "{Question: What now? Answer: Finesse against west.}",
        "{N-S have a game}",
        "{E/W are silent}",
        "{Then W leads a heart}",
        "{South’s ace}",
        '[Auction "N"]\n1NT {North is flat} Pass',
        '[Auction "N"]\n1NT =1= Pass\n[Note "1:asks South to pass"]',
        '[Declarer "N"]\n[Contract "1NT"]\n[Play "E"]\nSQ {East has the jack} - - -',
    ],
)
def test_seat_names_in_comments_are_detected(extra_pbn):
    assert has_seat_reference(read_single_board(build_pbn_game(1, extra_tags=extra_pbn)))


@pytest.mark.parametrize(
    "extra_pbn", ['[North "West"]', "{At least the Eastern style}", "{Bid 4S now, or 3 N at once}"]
)
def test_text_without_a_seat_name_is_not_detected(extra_pbn):
    assert not has_seat_reference(read_single_board(build_pbn_game(1, extra_tags=extra_pbn)))
