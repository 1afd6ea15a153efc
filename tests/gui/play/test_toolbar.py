"""The toolbar's controls in each activity."""

import pytest
from PySide6.QtWidgets import QComboBox, QToolButton

from tests.games import DOUBLED_AND_DOWN as GAME
from tests.gui.app_driver import get_visible_text
from tests.lesson_boards import build_commented_board
from tests.samples import export_to_bytes, needs_solver
from tests.workspace.play.helpers import build_board, patch_computer_player

DEALING_LABELS = ["Shuffle", "Deal", "Step", "Dealer", "Rules", "Play", "Open", "Export", "Side Panel"]
GAME_LABELS = ["Hint", "Take Back", "Claim", "Last Trick", "Leave", "Side Panel"]


def list_control_labels(driver):
    """Return the accessible names of the toolbar's visible buttons and combo boxes, from left to right."""
    toolbar = driver.app.toolbar
    controls = [*toolbar.findChildren(QToolButton), *toolbar.findChildren(QComboBox)]
    visible_controls = sorted((control for control in controls if control.isVisible()), key=lambda control: control.x())
    return [control.accessibleName() for control in visible_controls]


def resize_window(driver, width, height):
    driver.window.resize(width, height)
    driver.qtbot.waitUntil(lambda: driver.app.toolbar.width() == width)


def click_leave(driver):
    driver.click(driver.app.play_toolbar.buttons["leave"])


@pytest.fixture
def board_driver(driver, monkeypatch):
    patch_computer_player(monkeypatch)
    driver.workspace.view_controller.set_preferences(speed="none")
    driver.open_text_as_file(export_to_bytes([build_board(GAME)], "pbn").decode())
    return driver


@pytest.fixture
def lesson_driver(driver):
    driver.workspace.view_controller.set_preferences(speed="none")
    boards = [build_commented_board({1: "Question: Respond?"})._replace(number=number) for number in (1, 2)]
    driver.open_text_as_file(export_to_bytes(boards, "pbn").decode())
    driver.focus(driver.table)
    return driver


@pytest.mark.parametrize("size", [(760, 480), (1280, 760)])
def test_a_game_shows_only_its_own_commands(board_driver, size):
    resize_window(board_driver, *size)
    board_driver.start_play("Bid and Play")
    assert list_control_labels(board_driver) == GAME_LABELS


def test_leave_restores_the_dealing_controls(board_driver):
    board_driver.start_play("Bid and Play")
    click_leave(board_driver)
    assert board_driver.workspace.replay is None
    assert list_control_labels(board_driver) == DEALING_LABELS


@needs_solver
def test_a_practice_has_the_commands_of_a_game_and_the_choice_of_seat(board_driver):
    board_driver.press_keys("Ctrl+L")
    board_driver.trigger_menu("Play > Practise As > Opening Leader")
    assert list_control_labels(board_driver) == [*GAME_LABELS[:4], "Practise", *GAME_LABELS[4:]]


def test_the_table_keeps_its_height_in_a_replay_and_in_a_game(board_driver):
    resize_window(board_driver, 760, 480)
    expected_height = board_driver.table.height()
    board_driver.press_keys("Ctrl+L")
    board_driver.qtbot.wait(10)
    assert board_driver.table.height() == expected_height
    board_driver.start_play("Bid and Play")
    board_driver.qtbot.wait(10)
    assert board_driver.table.height() == expected_height


def test_the_narrowest_toolbar_fits_the_commands_of_a_tried_line(board_driver):
    resize_window(board_driver, 760, 480)
    board_driver.press_keys("Ctrl+L", "Down")
    recorded_lead = board_driver.workspace.replay.line.cards[0]
    legal_cards = board_driver.table.scene.play.legal_cards
    board_driver.table.card_selected.emit(next(card for card in legal_cards if card is not recorded_lead))
    assert {"Back to Record", "Keep This Line", "Leave", "Side Panel"} <= set(list_control_labels(board_driver))


def test_full_screen_shows_the_toolbar_only_in_play_mode(board_driver):
    board_driver.start_play("Bid and Play")
    board_driver.press_keys("F11")
    assert list_control_labels(board_driver) == GAME_LABELS[:-1]
    click_leave(board_driver)
    assert not board_driver.app.toolbar.isVisible()


def test_a_lesson_replaces_the_dealing_controls_with_board_navigation(lesson_driver):
    assert list_control_labels(lesson_driver)[:3] == ["Previous Board", "Next Board", "Play"]
    lesson_driver.click(lesson_driver.app.play_toolbar.buttons["next board"])
    assert lesson_driver.workspace.board.number == 2


def test_next_board_is_not_shown_twice(lesson_driver):
    lesson_driver.press_keys("Shift+Return", "End")
    assert get_visible_text(lesson_driver.table.game_controls.lesson_button) == "Next board"
    assert "Next Board" not in list_control_labels(lesson_driver)


@pytest.mark.parametrize("keys", [(), ("Shift+Return",)], ids=["before an answer", "after an answer"])
def test_one_click_leaves_a_lesson_and_undo_returns_to_it(lesson_driver, keys):
    lesson_driver.press_keys(*keys)
    click_leave(lesson_driver)
    assert list_control_labels(lesson_driver) == DEALING_LABELS
    lesson_driver.press_keys("Ctrl+Z")
    assert lesson_driver.table.scene.comments == "Respond?"
