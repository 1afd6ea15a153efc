"""A lesson's questions, answered in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from cardtable.gui.table.accessibility import describe_table
from cardtable.model.calls import CALL_BY_NAME
from cardtable.model.cards import CARD_BY_NOTATION
from tests.lesson_boards import build_commented_board
from tests.samples import export_to_bytes

QUESTIONS = {3: "Question: Rebid?", 4: "Answer: Game.", 11: "Question: Which card?", 12: "Answer: Low."}


@pytest.fixture
def lesson_driver(driver):
    driver.set_speed("none")
    second = build_commented_board({1: "Question: Respond?"})._replace(number=8)
    driver.open_text_as_file(export_to_bytes([build_commented_board(QUESTIONS), second], "pbn").decode())
    driver.focus(driver.table)
    return driver


def get_verdict_and_comments(driver):
    return driver.table.scene.lesson.verdict, driver.table.scene.comments


def test_a_lesson_by_mouse(lesson_driver):
    driver, controls = lesson_driver, lesson_driver.table.game_controls
    assert not controls.bidding_box.auto_bid_button.isVisible()
    driver.click(controls.bidding_box.buttons[CALL_BY_NAME["3S"]])
    assert get_verdict_and_comments(driver) == ("The lesson's choice is 4♠, not 3♠", "Game.")
    driver.click(controls.lesson_button)
    QTest.mouseClick(driver.table, Qt.MouseButton.LeftButton, pos=driver.get_card_point(CARD_BY_NOTATION["D2"]))
    assert get_verdict_and_comments(driver) == ("Yes, ♦2 is the lesson's choice", "Low.")
    driver.click(controls.lesson_button)
    assert controls.lesson_button.text() == "Next board"
    driver.click(controls.lesson_button)
    assert (driver.workspace.board.number, get_verdict_and_comments(driver)) == (8, ("", "Respond?"))
    assert driver.title == "deals.pbn"


def test_a_lesson_by_keyboard(lesson_driver):
    lesson_driver.press_keys("4", "S", "Return")
    assert get_verdict_and_comments(lesson_driver) == ("Yes, 4♠ is the lesson's choice", "Game.")
    lesson_driver.press_keys("Return", "Tab", "Return")
    assert get_verdict_and_comments(lesson_driver) == ("The lesson's choice is ♦2, not ♦6", "Low.")
    lesson_driver.press_keys("Return", "Return")
    assert get_verdict_and_comments(lesson_driver) == ("", "Respond?")


def test_enter_alone_never_reveals_the_answer(lesson_driver):
    lesson_driver.press_keys("Return", "Return")
    assert get_verdict_and_comments(lesson_driver) == ("", "Rebid?")
    lesson_driver.press_keys("Shift+Return")
    assert get_verdict_and_comments(lesson_driver) == ("The lesson's choice is 4♠", "Game.")


def test_the_slider_and_the_keys_stop_at_the_question(lesson_driver):
    lesson_driver.press_keys("Ctrl+L", "End", "Right", "Down", "Space")
    assert (lesson_driver.workspace.replay.step, lesson_driver.app.play_toolbar.slider.maximum()) == (4, 4)
    assert lesson_driver.status_text == "Answer the question first, or press Show answer"


def test_a_screen_reader_hears_the_verdict(lesson_driver):
    lesson_driver.press_keys("P", "Return")
    assert describe_table(lesson_driver.table.scene).endswith("The lesson's choice is 4♠, not Pass\nGame.")
