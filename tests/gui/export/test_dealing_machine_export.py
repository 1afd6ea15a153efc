from tests.gui.app_driver import read_numbered_deals
from tests.samples import build_pbn_game, format_dotted_deal, read_boards

SINGLE_SUIT_HANDS = ["AKQJT98765432...", ".AKQJT98765432..", "..AKQJT98765432.", "...AKQJT98765432"]
SPADES_SOUTH, SPADES_NORTH, SPADES_EAST = (
    "N:" + " ".join(SINGLE_SUIT_HANDS[(seat - holder) % 4] for seat in range(4)) for holder in (2, 0, 1)
)


def build_south_opening_pbn(*numbers):
    tags = '[Dealer "S"]\n[Vulnerable "None"]\n[Auction "S"]\n7S Pass Pass Pass\n'
    return "".join(build_pbn_game(number, SPADES_SOUTH, tags) for number in numbers)


def read_board_numbers(path):
    boards, _ = read_boards(path.read_bytes())
    return [board.number for board in boards]


def test_a_later_first_number_prompts_for_bri_but_not_for_dup(driver):
    driver.open_text_as_file(build_pbn_game(13) + build_pbn_game(14))
    assert read_board_numbers(driver.export("DUP", "machine.dup")) == [13, 14]
    driver.export("BRI", "machine.bri")
    assert "BRI numbers boards by position, from 1." in driver.dialog.text()
    driver.click_dialog_button("Cancel")


def test_sorting_fixes_a_dup_that_starts_later(driver):
    driver.open_text_as_file(build_pbn_game(14) + build_pbn_game(13))
    path = driver.export("DUP", "machine.dup")
    driver.click_dialog_button("Sort Them")
    assert read_board_numbers(path) == [13, 14]


def test_rotation_gives_the_machine_and_the_open_set_the_same_boards(driver):
    driver.open_text_as_file(build_south_opening_pbn(1, 2, 3))
    path = driver.export("DUP", "machine.dup")
    assert "South deals board 1, but North deals a real board 1. In all, 3 boards differ." in driver.dialog.text()
    assert not path.exists()
    driver.click_dialog_button("Turn Them")
    boards = driver.workspace.state.boards
    assert read_numbered_deals(path) == [(1, SPADES_NORTH), (2, SPADES_EAST), (3, SPADES_SOUTH)]
    assert [format_dotted_deal(board) for board in boards] == [SPADES_NORTH, SPADES_EAST, SPADES_SOUTH]
    assert [board.game.declarer.letter for board in boards] == ["N", "E", "S"]
    assert [board.vulnerable.value for board in boards] == ["None", "NS", "EW"]
    assert "handouts no longer match" in driver.status_text
    driver.press_keys("Ctrl+Z")
    assert [format_dotted_deal(board) for board in driver.workspace.state.boards] == [SPADES_SOUTH] * 3


def test_boards_can_be_written_unrotated(driver):
    driver.open_text_as_file(build_south_opening_pbn(1, 2))
    path = driver.export("BRI", "machine.bri")
    driver.click_dialog_button("Write As They Are")
    assert read_numbered_deals(path) == [(1, SPADES_SOUTH), (2, SPADES_SOUTH)]
    assert [board.dealer.letter for board in driver.workspace.state.boards] == ["S", "S"]


def test_sorted_boards_stay_sorted_when_they_are_rotated(driver):
    driver.open_text_as_file(build_south_opening_pbn(2, 1))
    path = driver.export("DUP", "machine.dup")
    driver.click_dialog_button("Sort Them")
    driver.click_dialog_button("Turn Them")
    assert read_numbered_deals(path) == [(1, SPADES_NORTH), (2, SPADES_EAST)]


def test_renumbering_a_lesson_keeps_its_auctions(driver):
    driver.open_text_as_file(build_south_opening_pbn(3, 7))
    path = driver.export("DUP", "machine.dup")
    driver.click_dialog_button("Renumber Them")
    driver.click_dialog_button("Turn Them")
    assert read_numbered_deals(path) == [(1, SPADES_NORTH), (2, SPADES_EAST)]
    assert [board.game.auction.first_seat.letter for board in driver.workspace.state.boards] == ["N", "E"]


def test_a_standalone_deal_is_rotated_too(driver):
    driver.paste(build_south_opening_pbn(2))
    path = driver.export("DUP", "machine.dup")
    driver.click_dialog_button("Turn Them")
    assert read_numbered_deals(path) == [(2, SPADES_EAST)]
    assert driver.deal_string == SPADES_EAST
