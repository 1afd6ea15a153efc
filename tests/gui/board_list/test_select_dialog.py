import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.samples import DEAL, OTHER_DEAL, build_pbn_game


@pytest.fixture
def dialog(driver):
    driver.open_text_as_file(build_pbn_game(1, OTHER_DEAL) + build_pbn_game(2, DEAL))
    driver.press_keys("Ctrl+F")
    driver.qtbot.waitUntil(driver.dialog.isActiveWindow)
    return driver.dialog


def test_a_condition_typed_on_opening_selects_the_matching_boards(driver, dialog):
    QTest.keyClicks(dialog.focusWidget(), "N: has SA SK S4 HQ HJ H2")
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    driver.wait_until_idle()
    assert driver.workspace.state.selection == (1,)


@pytest.mark.parametrize("text", ["", " ; "])
def test_an_empty_condition_is_not_accepted(driver, dialog, text):
    QTest.keyClicks(dialog.form.editor, text)
    QTest.keyClick(dialog.form.editor, Qt.Key.Key_Return)
    driver.wait_until_idle()
    assert driver.workspace.state.selection == (0,)
