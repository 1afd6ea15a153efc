"""`makes` in Select Boards That Meet."""

import sys

from tests.samples import OTHER_DEAL, build_pbn_game

BOARDS_PBN = (
    build_pbn_game(1)
    + build_pbn_game(2, OTHER_DEAL)
    + build_pbn_game(3, "N:A... K... Q... J...")
    + build_pbn_game(4, OTHER_DEAL)
)


def enter_conditions(driver, text):
    driver.open_text_as_file(BOARDS_PBN)
    driver.press_keys("Ctrl+F")
    driver.dialog.form.editor.setText(text)


def test_the_boards_that_make_are_selected(driver):
    enter_conditions(driver, "EW: makes 7♥")
    driver.click_dialog_button("Select")
    assert driver.workspace.state.selection == (1, 3)
    assert (
        driver.status_text
        == "2 of 4 boards meet the conditions. Left out 1 board: the solver needs four hands of 13 cards"
    )


def test_without_the_solver_the_dialog_says_so_and_stays(driver, monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    enter_conditions(driver, "EW: makes 7♥")
    driver.click_dialog_button("Select")
    assert "the solver is not installed" in driver.dialog.form.message_label.text()
