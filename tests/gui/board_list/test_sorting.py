"""Player selection, sorting, and links to play errors in the board list."""

import sys

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from cardtable.gui.board_list.table_model import Column
from tests.gui.app_driver import read_board_numbers
from tests.gui.board_list.test_matches import EXAMPLE_PBN
from tests.samples import build_pbn_game, needs_solver
from tests.workspace.boards.test_match import format_table_result

# North-South score 90, −100, nothing and 1,020.
SESSION_PBN = (
    format_table_result(1, "1NT", 7, South="Me", OptimumScore="NS 120")
    + format_table_result(2, "4S", 8, East="Me", OptimumScore="EW -300")
    + format_table_result(3, "2H", "", North="Me")
    + format_table_result(10, "6NT", 13, South="Other", OptimumScore="NS 990")
)
PLAYED_BOARD_PBN = EXAMPLE_PBN.replace('[South ""]', '[South "Me"]').replace('[North ""]', '[North "Dummy"]')


@pytest.fixture
def driver_without_solver(launch_app, monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    driver = launch_app()
    open_and_list_boards(driver, SESSION_PBN)
    return driver


def open_and_list_boards(driver, text):
    driver.open_text_as_file(text)
    driver.window.show_board_list()
    read_column(driver)


def read_column(driver, column=Column.BOARD):
    panel = driver.panel.boards_panel
    scanners = (panel.column_scanner, panel.tricks_lost_scanner, panel.sorter)
    driver.qtbot.waitUntil(lambda: not any(scanner.runner.is_running for scanner in scanners), timeout=60_000)
    return [panel.model.index(row, column).data() for row in range(panel.model.rowCount())]


def click_heading(driver, column):
    header = driver.panel.boards_panel.list_view.horizontalHeader()
    assert not header.isSectionHidden(column)
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(header.sectionPosition(column) + 9, 5))
    return read_column(driver)


def select_player(driver, name):
    driver.select_option(driver.panel.boards_panel.player_selector.combo_box, name)
    read_column(driver)


def test_a_heading_sorts_as_numbers_then_reverses_then_gives_the_files_order(driver):
    open_and_list_boards(driver, SESSION_PBN)
    state = driver.workspace.state
    assert click_heading(driver, Column.SCORE) == ["2", "1", "10", "3"]
    assert click_heading(driver, Column.SCORE) == ["10", "1", "2", "3"]
    assert click_heading(driver, Column.SCORE) == ["1", "2", "3", "10"]
    assert driver.workspace.state is state


def test_contracts_sort_as_in_the_bidding(driver):
    open_and_list_boards(
        driver,
        "".join(
            format_table_result(n, contract, 7)
            for n, contract in enumerate(["2C", "1NT", "1SX", "1S", "1D", "Pass"], 1)
        ),
    )
    assert click_heading(driver, Column.CONTRACT) == ["6", "5", "4", "3", "2", "1"]


def test_the_sort_menu_works_by_keyboard(driver):
    open_and_list_boards(driver, SESSION_PBN)
    menu = driver.panel.boards_panel.sort_menu
    menu.popup(QPoint())
    menu.setActiveAction(next(action for action in menu.actions() if action.text().startswith("Result")))
    QTest.keyClick(menu, Qt.Key.Key_Return)
    assert read_column(driver, Column.RESULT) == ["−2", "=", "+1", ""]


def test_commands_act_on_the_rows_as_they_are_seen(driver):
    open_and_list_boards(driver, SESSION_PBN)
    click_heading(driver, Column.SCORE)
    driver.click_row(0)
    assert driver.workspace.board.number == 2
    driver.press_keys("PgDown", "PgDown")
    assert driver.workspace.board.number == 10
    driver.click_row(1, Qt.KeyboardModifier.ShiftModifier)
    assert read_board_numbers(driver.export("PBN", "two.pbn")) == [1, 10]
    driver.focus(driver.panel.boards_panel.list_view)
    driver.press_keys("Del")
    assert read_column(driver) == ["2", "3"]
    assert driver.workspace.board.number == 3
    driver.press_keys("Ctrl+Z")
    assert read_column(driver) == ["2", "1", "10", "3"]
    driver.panel.boards_panel.go_to_field.setText("2")
    QTest.keyClick(driver.panel.boards_panel.go_to_field, Qt.Key.Key_Return)
    assert driver.panel.boards_panel.list_view.currentIndex().row() == 0
    driver.press_keys("Alt+Down")
    assert read_column(driver) == ["1", "3", "2", "10"]


def test_a_hidden_hand_disables_sorting_by_score(driver):
    open_and_list_boards(driver, SESSION_PBN)
    click_heading(driver, Column.SCORE)
    driver.press_keys("Ctrl+2")
    assert read_column(driver) == ["1", "2", "3", "10"]
    driver.press_keys("Ctrl+0")
    assert read_column(driver) == ["2", "1", "10", "3"]


def test_both_tables_of_a_board_with_a_hidden_hand_sort_as_blanks(driver):
    other_deal = EXAMPLE_PBN.replace('[Board "1"]', '[Board "7"]')
    both_tables = format_table_result(2, "4S", 5, Hidden="E") + format_table_result(2, "4S", 6)
    open_and_list_boards(driver, f"{other_deal}\n{both_tables}{format_table_result(3, '1NT', 7)}")
    assert click_heading(driver, Column.SCORE) == ["7", "3", "2", "2"]


def test_the_files_par_needs_no_solver_and_follows_the_players_seat(driver_without_solver):
    select_player(driver_without_solver, "Me")
    assert read_column(driver_without_solver, Column.SEAT) == ["S", "E", "N", ""]
    assert read_column(driver_without_solver, Column.AGAINST_PAR) == ["−30", "+400", "", ""]
    assert "install Card Table again" in driver_without_solver.panel.boards_panel.progress_label.text()
    select_player(driver_without_solver, "Other")
    assert click_heading(driver_without_solver, Column.AGAINST_PAR) == ["10", "1", "2", "3"]
    driver_without_solver.press_keys("Ctrl+2")
    assert read_column(driver_without_solver, Column.AGAINST_PAR) == [""] * 4


def test_the_name_is_remembered_and_offered_only_where_there_are_names(driver_without_solver, launch_app):
    select_player(driver_without_solver, "Me")
    open_and_list_boards(driver_without_solver, build_pbn_game(1) + build_pbn_game(2))
    assert not driver_without_solver.panel.boards_panel.player_selector.isVisible()
    driver = launch_app()
    open_and_list_boards(driver, SESSION_PBN)
    assert driver.panel.boards_panel.player_selector.combo_box.currentText() == "Me"


@needs_solver
@pytest.mark.parametrize("by_mouse", [True, False])
def test_one_click_or_enter_goes_to_the_costliest_card(driver, by_mouse):
    driver.window.resize(900, 600)
    open_and_list_boards(driver, f"{format_table_result(2, '1NT', 7)}{PLAYED_BOARD_PBN}")
    select_player(driver, "Dummy")
    assert read_column(driver, Column.PLAYER_TRICKS_LOST) == ["", "0"]
    select_player(driver, "Me")
    assert click_heading(driver, Column.PLAYER_TRICKS_LOST) == ["1", "2"]
    assert read_column(driver, Column.PLAYER_TRICKS_LOST) == ["1", ""]
    assert read_column(driver, Column.AGAINST_PAR) == ["−450", ""]  # 3NT makes, for 400
    view = driver.panel.boards_panel.list_view
    if by_mouse:
        centre = view.visualRect(view.model().index(0, Column.PLAYER_TRICKS_LOST)).center()
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=centre)
    else:
        driver.focus(view)
        driver.press_keys("PgUp", "Return")
    driver.qtbot.waitUntil(lambda: driver.workspace.review is not None, timeout=60_000)
    assert driver.workspace.replay.played_card_count == 8  # South's ♠A ends the second trick
    assert driver.panel.tabs.currentWidget() is driver.panel.tricks_played_panel
    assert read_column(driver) == ["1", "2"]


def test_match_losses_are_ranked_by_imps_against_the_other_table(driver):
    # Nobody is vulnerable. Board 1 is flat but far below par, and board 4 has no other table.
    open_and_list_boards(
        driver,
        format_table_result(1, "1NT", 7, South="Me", Room="Open", OptimumScore="NS 1520")
        + format_table_result(1, "1NT", 7, Room="Closed")
        + format_table_result(2, "4S", 10, Room="Open")
        + format_table_result(2, "6S", 12, East="Me", Room="Closed", OptimumScore="NS 980")
        + format_table_result(3, "2S", 8, Room="Open")
        + format_table_result(3, "4S", 10, North="Me", Room="Closed", OptimumScore="NS 420")
        + format_table_result(4, "1NT", 7, South="Me", OptimumScore="NS 120"),
    )
    select_player(driver, "Me")
    click_heading(driver, Column.AGAINST_PAR)
    assert read_column(driver, Column.AGAINST_PAR) == ["−11", "(−1)", "0", "+7", "", "", ""]
    assert driver.panel.boards_panel.model.headerData(Column.AGAINST_PAR, Qt.Orientation.Horizontal) == "IMPs"
    driver.press_keys("Ctrl+2")
    assert read_column(driver, Column.AGAINST_PAR) == [""] * 7
