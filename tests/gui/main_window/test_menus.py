"""The menus stay short, and every released shortcut keeps its command."""

import re

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QTextBrowser

from cardtable.gui.editors import commands as edit_commands
from tests.gui.app_driver import get_visible_text, read_numbered_deals
from tests.samples import DEAL, PLAYED_PBN, build_pbn_game, format_dotted_deal

MAX_COMMANDS, MAX_INITIAL_COMMANDS = 70, 47
SET_COMMANDS = {"Select Boards That Meet", "Delete Selected Boards", "Append a File", "Renumber", "Statistics"}
RELEASED_KEYS = {
    "Ctrl+O": "Open", "Ctrl+S": "Save", "Ctrl+Shift+S": "Save As", "Ctrl+E": "Export", "Ctrl+Q": "Quit",
    "Ctrl+P": "Print Hand Records", "Ctrl+Shift+B": "New Board", "Ctrl+Shift+N": "New Set",
    "Ctrl+Z": "Undo", "Ctrl+Shift+Z": "Redo", "Ctrl+Y": "Redo", "Ctrl+C": "Copy",
    "Ctrl+Shift+C": "Copy All Four Hands", "Ctrl+V": "Paste a Deck or Deal", "Ctrl+Shift+T": "Type a Hand",
    "Ctrl+U": "Auction and Questions", "Ctrl+I": "Board Details and Note",
    "Ctrl+R": "Shuffle", "Ctrl+D": "Deal", "Ctrl+N": "Shuffle and Deal", "Ctrl+.": "Step", "Ctrl+,": "Step Back",
    "Esc": "Finish the Animation, or Go Back", "Ctrl+L": "Play", "Space": "Run", "Backspace": "Back to the Record",
    "Home": "Beginning of the Game", "End": "End of the Game", "Ctrl+H": "Card Values", "Ctrl+J": "Review",
    "Right": "Next Board, in Full Screen|Next Call or Card",
    "Left": "Previous Board, in Full Screen|Previous Call or Card",
    "Down": "Next Board, in Full Screen|End of the Trick", "Up": "Previous Board, in Full Screen|Start of the Trick",
    "PgUp": "Previous Board", "PgDown": "Next Board", "Ctrl+G": "Go to Board", "Ctrl+F": "Select Boards That Meet",
    "Ctrl+B": "Add This Deal to the Set", "Del": "Delete Selected Boards",
    "Alt+Up": "Move Boards Earlier", "Alt+Down": "Move Boards Later",
    "Ctrl+0": "Show All Hands", "Ctrl+1": "Hide North", "Ctrl+2": "Hide East", "Ctrl+3": "Hide South",
    "Ctrl+4": "Hide West", "Ctrl+5": "Show Only North and South", "Ctrl+6": "Show Only East and West",
    "Ctrl+K": "The Whole Deck", "Ctrl+T": "Double-Dummy Tricks", "F9": "Side Panel", "F11": "Full Screen",
    "F1": "Keys and Decks",
}  # fmt: skip


def list_entries(menu):
    return [action for action in menu.actions() if not action.isSeparator()]


def list_commands(menu, with_hidden=False):
    """Return the command texts of `menu` and its submenus. A submenu that has not been populated counts as one."""
    submenus = {submenu.menuAction(): submenu for submenu in menu.findChildren(QMenu)}
    texts = []
    for action in list_entries(menu):
        if with_hidden or action.isVisible():
            submenu_texts = list_commands(submenus[action], with_hidden) if action in submenus else []
            texts += submenu_texts or [get_visible_text(action)]
    return texts


def list_menu_titles(driver):
    return [get_visible_text(action) for action in driver.window.menuBar().actions() if action.isVisible()]


@pytest.mark.parametrize("is_macos", [False, True])
def test_the_menus_hold_at_most_70_commands_in_any_state(launch_app, monkeypatch, is_macos):
    monkeypatch.setattr(edit_commands, "IS_MACOS", is_macos)
    driver = launch_app()
    for index in range(20):
        driver.app.settings.add_recent_path(driver.directory / f"{index}.pbn")
    for menu in driver.window.menuBar().findChildren(QMenu):
        menu.aboutToShow.emit()
    command_texts = list_commands(driver.window.menuBar(), with_hidden=True)
    assert "19.pbn" in command_texts
    assert len(command_texts) <= MAX_COMMANDS


def test_the_initial_menus_are_short(driver):
    assert len(list_commands(driver.window.menuBar())) <= MAX_INITIAL_COMMANDS


def test_file_starts_with_open(driver):
    assert list_commands(driver.window.menuBar())[0] == "Open"


def test_what_needs_a_set_appears_with_one(driver):
    at_first = set(list_commands(driver.window.menuBar()))
    driver.press_keys("Ctrl+B")
    assert set(list_commands(driver.window.menuBar())) - at_first == {
        *SET_COMMANDS,
        "Undo Add Deal",
    }


def test_the_play_menu_appears_only_in_play(driver):
    driver.open_text_as_file(PLAYED_PBN)
    assert list_menu_titles(driver) == ["File", "Edit", "Table", "View", "Bridge", "Help"]
    driver.press_keys("Ctrl+L")
    assert "Play" in list_menu_titles(driver)


def test_each_entry_has_a_mnemonic_of_its_own(driver):
    bar = driver.window.menuBar()
    for menu in (bar, *bar.findChildren(QMenu)):
        letters = [re.search("&(.)", action.text())[1].lower() for action in list_entries(menu)]
        assert sorted(letters) == sorted(set(letters))


def test_every_released_key_keeps_its_command(driver):
    for keys, command_names in RELEASED_KEYS.items():
        actions = [action for action in driver.window.actions() if QKeySequence(keys) in action.shortcuts()]
        assert [get_visible_text(action).partition(" (")[0] for action in actions] == command_names.split("|")


def test_f1_lists_every_released_key(driver):
    driver.press_keys("F1")
    page = driver.dialog.findChild(QTextBrowser).toPlainText()
    rows = re.findall(r"(.+)\s\n(.+)", page)
    listed = {
        (keys, command_name.partition(" (")[0]) for all_keys, command_name in rows for keys in all_keys.split(" or ")
    }
    for keys, command_names in RELEASED_KEYS.items():
        native_keys = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
        assert {(native_keys, command_name) for command_name in command_names.split("|")} <= listed


def test_a_command_that_is_in_no_menu_has_a_key(driver):
    assert [
        command.text
        for command, _ in driver.app.actions.command_actions
        if not (command.is_in_menu or command.shortcuts)
    ] == []


def test_tab_reaches_the_dealer_and_the_rules(driver):
    reached = set()
    for _ in range(30):
        driver.press_keys("Tab")
        reached.add(QApplication.focusWidget())
    assert {driver.app.toolbar.dealer_combo, driver.app.toolbar.rules_combo} <= reached


@pytest.mark.parametrize(
    ("selected", "boards", "turned"), [((1,), None, [2]), ((0, 2), None, [1, 3]), ((0, 2), "All", [1, 2, 3])]
)
def test_rotate_applies_to_the_chosen_scope(driver, selected, boards, turned):
    driver.open_text_as_file(build_pbn_game(1) + build_pbn_game(2) + build_pbn_game(3))
    driver.workspace.sets.select(selected, selected[0])
    driver.rotate("North", boards)
    north, east, south, west = DEAL[2:].split()
    rotated_deal = f"N:{south} {west} {north} {east}"
    assert [
        board.number for board in driver.workspace.state.boards if format_dotted_deal(board) == rotated_deal
    ] == turned


def test_diagrams_with_auctions_are_saved_for_a_whole_set(driver):
    source = driver.open_text_as_file(PLAYED_PBN + "\n" + build_pbn_game(9))
    path = driver.export("Diagram with auction", "mail.txt")
    assert "Pass" in path.read_text("utf-8")
    assert read_numbered_deals(path) == read_numbered_deals(source)


def test_about_shows_the_icon_of_the_window(driver):
    driver.trigger_menu("Help > About")
    pixmap = driver.dialog.iconPixmap()
    assert pixmap.toImage() == driver.window.windowIcon().pixmap(pixmap.size()).toImage()
