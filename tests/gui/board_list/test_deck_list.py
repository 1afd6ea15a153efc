import pytest

from cardtable.gui.board_list.table_model import Column
from tests.checker.student_programs import format_bridge_output, format_input, generate_decks

DEALS = generate_decks("NWS")


@pytest.fixture
def boards_panel(driver):
    driver.open_text_as_file(format_input(DEALS), "decks.txt")
    return driver.panel.boards_panel


def get_visible_cells(panel):
    """Return the headings and then each row, for the visible columns."""
    model = panel.model
    columns = [column for column in Column if not panel.list_view.isColumnHidden(column)]
    rows = [[model.index(row, column).data() for column in columns] for row in range(model.rowCount())]
    return [[model.get_heading(column).text for column in columns], *rows]


def test_decks_are_listed_as_numbered_deals(driver, boards_panel):
    assert get_visible_cells(boards_panel) == [["Deal", "Dealer"], ["1", "North"], ["2", "West"], ["3", "South"]]
    assert driver.panel.tabs.tabText(1) == "Deals (3)"
    assert driver.status_text == "Read 3 deals"


@pytest.mark.parametrize("size", [(760, 480), (1280, 760)])
def test_the_selected_hands_are_fully_visible_under_the_list(driver, boards_panel, size):
    driver.window.resize(*size)
    driver.window.set_panel_visible(True)
    driver.click_row(1)
    view = boards_panel.hands_view
    assert view.isVisible()
    assert view.document().toPlainText().split() == format_bridge_output(DEALS[1:2]).split()
    driver.qtbot.waitUntil(lambda: view.verticalScrollBar().maximum() == 0)


def test_a_hidden_hand_is_not_listed(driver, boards_panel):
    driver.workspace.view_controller.toggle_hidden(driver.workspace.board.effective_dealer)
    assert "N: hidden E:" in " ".join(boards_panel.hands_view.document().toPlainText().split())


def test_bridge_boards_restore_the_bridge_columns(driver, boards_panel):
    driver.open_text_as_file('[Board "2"]\n[Deal "N:A... K... Q... J..."]\n\n[Deal "N:2... K... Q... J..."]\n')
    assert get_visible_cells(boards_panel)[0] == ["Board", "Dealer", "Vul"]
    assert boards_panel.sort_button.isVisible()
    assert not boards_panel.hands_view.isVisible()
