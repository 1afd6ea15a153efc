import pytest

from cardtable.model.hands import count_points
from cardtable.resources import RESOURCES_DIRECTORY
from tests.gui.app_driver import read_board_numbers
from tests.samples import read_boards

LESSON_PATH = RESOURCES_DIRECTORY / "examples" / "lesson.pbn"


@pytest.mark.parametrize(
    ("entry", "title", "boards", "rules", "cards"),
    [
        ("Bridge", "Three bridge decks", 3, "bridge", 52),
        ("13", "A deck of numbers", 1, "blocks", 52),
        ("Five", "A five-card deal", 1, "five-card", 20),
        ("Six", "Six teaching boards", 6, "bridge", 52),
    ],
)
def test_an_example_opens_whole_under_its_name_and_rules(driver, entry, title, boards, rules, cards):
    driver.workspace.view_controller.set_preferences(rule_set="blocks" if rules == "bridge" else "bridge", aces="low")
    driver.open_example(entry)
    driver.animator.finish()
    workspace = driver.workspace
    assert (driver.title, len(workspace.state.boards), len(driver.face_up_cards)) == (title, boards, cards)
    assert (workspace.rules.name, workspace.rules.aces_high) == (rules, rules == "bridge")
    assert (list(workspace.file.log.diagnostics), workspace.undo_name) == ([], "Open")
    assert not driver.app.settings.load_recent_paths()


def test_saving_an_example_asks_for_a_name(driver):
    original_bytes = LESSON_PATH.read_bytes()
    driver.open_example("Six")
    driver.trigger_menu("Bridge > Delete")
    driver.press_keys("Ctrl+S")
    assert read_board_numbers(driver.choose_file("mine.pbn")) == [2, 3, 4, 5, 6]
    assert LESSON_PATH.read_bytes() == original_bytes


def test_an_example_asks_about_unsaved_changes_and_cancel_changes_nothing(driver):
    driver.open_example("Six")
    driver.trigger_menu("Bridge > Delete")
    with driver.without_waiting():
        driver.open_example("Five")
    driver.click_dialog_button("Cancel")
    assert (driver.title, driver.workspace.rules.name) == ("Six teaching boards*", "bridge")
    with driver.without_waiting():
        driver.open_example("Five")
    driver.click_dialog_button("Don't Save")
    assert (driver.title, driver.workspace.rules.name) == ("A five-card deal", "five-card")


def test_the_teaching_boards_hold_the_points_that_their_notes_count():
    boards, _ = read_boards(LESSON_PATH.read_bytes())
    north_and_south = [(count_points(board.fixed_hands[0]), count_points(board.fixed_hands[2])) for board in boards]
    assert north_and_south == [(8, 13), (12, 15), (11, 15), (5, 17), (8, 9), (13, 20)]
