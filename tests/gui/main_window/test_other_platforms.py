import pytest
from PySide6.QtCore import QCoreApplication, QObject
from PySide6.QtGui import QAction, QFileOpenEvent

from cardtable.gui.editors import commands
from cardtable.gui.export import printer
from cardtable.gui.main_window import actions
from cardtable.gui.main_window.system_events import FileOpenEventFilter
from tests.gui.app_driver import get_visible_text
from tests.samples import OTHER_DEAL, build_pbn_game


@pytest.mark.parametrize("entry", ["File > Print", "Bridge > Statistics"])
def test_with_no_printer_it_says_so(driver, monkeypatch, entry):
    monkeypatch.setattr(printer, "_DIALOG_REQUIRES_PRINTER", True)
    monkeypatch.setattr(printer.QPrinterInfo, "availablePrinterNames", list)
    driver.open_text_as_file(build_pbn_game(1) + build_pbn_game(2, OTHER_DEAL))
    driver.trigger_menu(entry)
    driver.click_dialog_button("Print")
    assert driver.dialog.text().startswith("This computer has no printer.")
    driver.click_dialog_button("OK")
    assert "Save PDF" in " ".join(driver.dialog_button_labels)


def test_macos_is_told_which_entries_are_quit_about_and_preferences(driver):
    assert driver.find_action("Edit > Preferences").menuRole() is QAction.MenuRole.PreferencesRole
    assert driver.find_action("File > Quit").menuRole() is QAction.MenuRole.QuitRole
    assert driver.find_action("Help > About").menuRole() is QAction.MenuRole.AboutRole


@pytest.mark.parametrize(("is_macos", "named"), [(True, ["Copy", "Paste", "Select All"]), (False, ["Copy"])])
def test_only_macos_has_the_entries_that_qt_knows_by_name(launch_app, monkeypatch, is_macos, named):
    monkeypatch.setattr(actions, "IS_MACOS", is_macos)
    monkeypatch.setattr(commands, "IS_MACOS", is_macos)
    texts = [get_visible_text(action) for _, action in launch_app().app.actions.command_actions]
    assert [text for text in texts if text in ("Copy", "Paste", "Select All")] == named


def test_select_all_on_macos_selects_the_deck(launch_app, monkeypatch):
    monkeypatch.setattr(commands, "IS_MACOS", True)
    driver = launch_app()
    editor = driver.panel.deck_panel.editor
    driver.focus(editor)
    driver.trigger_menu("Edit > Select All")
    assert editor.textCursor().selectedText().split() == editor.toPlainText().split() != []


def test_macos_takes_no_other_entry_for_preferences(driver):
    """On macOS, Qt moves an action whose text has one of these prefixes to the application menu."""
    starts = ("config", "preference", "options", "setting", "setup")
    assert [
        action.text()
        for _, action in driver.app.actions.command_actions
        if get_visible_text(action).lower().startswith(starts)
    ] == ["Pre&ferences…"]


def test_files_from_the_finder_open_as_one_set(driver, qtbot):
    application = QObject()
    FileOpenEventFilter(application, driver.app.open)
    for name, text in {"one.pbn": build_pbn_game(1), "two.pbn": build_pbn_game(2, OTHER_DEAL)}.items():
        (driver.directory / name).write_text(text)
        QCoreApplication.sendEvent(application, QFileOpenEvent(str(driver.directory / name)))
    qtbot.waitUntil(lambda: driver.board_numbers == [1, 2])
