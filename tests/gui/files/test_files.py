import sys

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox

from cardtable.tasks import WAITING
from cardtable.workspace.files import loading
from tests.samples import (
    DEAL,
    DECK,
    DECK_DEAL,
    DECK_TEXT,
    OTHER_DEAL,
    PLAYED_LIN,
    PLAYED_PBN,
    build_pbn_game,
    format_dotted_deal,
    parse_cards,
    read_boards,
)

THREE_BOARDS = build_pbn_game(1) + build_pbn_game(2, OTHER_DEAL) + build_pbn_game(30, DECK_DEAL)
PBN_WITH_INVALID_BOARD = build_pbn_game(1) + build_pbn_game(2, DEAL.replace("AK4", "AK5")) + build_pbn_game(3)


def test_open_shows_the_first_board_and_lists_problems_without_a_dialog(driver):
    driver.open_text_as_file(PBN_WITH_INVALID_BOARD)
    boards = driver.panel.boards_panel
    assert (driver.deal_string, driver.animator.is_playing, driver.board_numbers, driver.dialogs) == (
        DEAL,
        False,
        [1, 3],
        [],
    )
    assert boards.diagnostics_list.isVisible()
    assert boards.diagnostics_list.item(0).text().startswith("Line 5: board 2 has the ♠5 twice")


def test_a_file_with_no_deal_leaves_the_table_alone(driver):
    driver.paste(DEAL)
    driver.open_text_as_file("Minutes of the meeting")
    assert ("no deal" in driver.dialog.text(), driver.deal_string) == (True, DEAL)


def test_several_pasted_deals_are_listed_and_the_list_changes_board(driver):
    driver.paste(THREE_BOARDS)
    view = driver.panel.boards_panel.list_view
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(view.model().index(1, 0)).center())
    assert driver.deal_string == OTHER_DEAL
    driver.press_keys("Ctrl+G", "3", "0", "Return")
    assert driver.deal_string == DECK_DEAL


def test_a_dropped_file_opens_and_is_recent_until_it_vanishes(driver):
    path = driver.directory / "a & b.txt"
    path.write_text(DECK)
    driver.drop_files(path)
    assert driver.deal_string == DECK_DEAL
    path.unlink()
    driver.trigger_menu("File > Open Recent > a ")
    assert ("cannot be read" in driver.dialog.text(), driver.deal_string) == (True, DECK_DEAL)


@pytest.mark.skipif(sys.platform == "win32", reason="needs < in a file name")
def test_the_record_is_shown_and_text_from_a_file_stays_text(driver):
    driver.open_text_as_file(PLAYED_PBN, "<i>club.pbn")
    assert driver.table.scene.outcome == ("2♠X by East", "Down 1, 7 tricks")
    assert driver.table.scene.seats[0].title == "North · Nor"
    assert all(
        words in driver.panel.deck_panel.notes.text_view.toPlainText()
        for words in ("<b>night</b>", "1♠: five cards", "Lead a trump")
    )
    driver.workspace.show_status("<b>x</b>")
    assert "&lt;b&gt;" in driver.app.status_bar.message_label.toolTip()
    assert driver.app.status_bar.message_label.textFormat() is Qt.TextFormat.PlainText


def test_a_long_read_shows_its_first_board_and_can_be_cancelled(driver):
    path = driver.directory / "large.txt"
    path.write_text(f"{DEAL}\n" * 60_000)
    driver.app.jobs.run(driver.app.open_commands.open, [path])
    driver.qtbot.waitUntil(driver.app.status_bar.cancel_button.isVisible)
    assert driver.deal_string == DEAL
    driver.drag_card(*parse_cards("SA S2"))
    assert (driver.deal_string, "still being read" in driver.status_text) == (DEAL, True)
    driver.click(driver.app.status_bar.cancel_button)
    assert 0 < len(driver.board_numbers) < 60_000
    assert "cancelled" in driver.panel.boards_panel.diagnostics_list.item(0).text()


def test_boards_past_the_windows_limit_are_rejected(driver, monkeypatch):
    monkeypatch.setattr(loading, "MAX_OPEN_BOARDS", 2)
    driver.open_text_as_file(THREE_BOARDS)
    assert (
        driver.board_numbers,
        "the rest were not read" in driver.panel.boards_panel.diagnostics_list.item(0).text(),
    ) == ([1, 2], True)


def test_export_deals_a_waiting_deck_and_writes_what_it_previews(driver):
    driver.click("export")
    assert len(driver.face_up_cards) == 52
    driver.click(driver.dialog.best_check_box)
    driver.click(driver.dialog.deck_check_box)
    preview = driver.dialog.preview.toPlainText()
    assert (preview[:6], len(preview.splitlines())) == ("Deck: ", 9)
    QTest.keyClick(driver.dialog, Qt.Key.Key_Return)
    driver.choose_file("hands")
    assert (driver.directory / "hands.txt").read_text() == preview


@pytest.mark.parametrize(("scope", "numbers"), [("This", [1]), ("The 2 selected", [1, 30]), ("All", [1, 2, 30])])
def test_export_this_deal_the_selected_ones_or_all(driver, scope, numbers):
    driver.open_text_as_file(THREE_BOARDS)
    driver.workspace.sets.select([0, 2], 0)
    driver.press_keys("Ctrl+E")
    driver.select_option(driver.dialog.scope_combo, scope)
    driver.select_option(driver.dialog.format_combo, "LIN")
    driver.click_dialog_button("Copy")
    assert [board.number for board in read_boards(driver.clipboard_text)[0]] == numbers


def test_export_says_what_is_left_out_and_refuses_what_cannot_be_held(driver):
    driver.paste(PLAYED_PBN.replace(DEAL, "N:A... K... Q... J..."))
    driver.press_keys("Ctrl+E")
    assert "leaves out players' names" in driver.dialog.message_label.text()
    driver.select_option(driver.dialog.format_combo, "DUP")
    assert ("four hands of 13" in driver.dialog.message_label.text(), driver.dialog.save_button.isEnabled()) == (
        True,
        False,
    )


def test_a_failed_write_says_why_and_leaves_the_old_file(driver, monkeypatch):
    path = driver.open_text_as_file(THREE_BOARDS)
    driver.drag_card(*parse_cards("SA S2"))

    def raise_disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", raise_disk_full)
    driver.press_keys("Ctrl+S")
    assert ("No space left" in driver.dialog.text(), path.read_text()) == (True, THREE_BOARDS)
    assert driver.workspace.unsaved.boards is not None


@pytest.mark.parametrize("name", ["Hands as text", "Compass diagram", "Diagram with auction", "PBN", "Hand-viewer"])
def test_copy_as(driver, name):
    driver.paste(DECK)
    driver.copy_as(name)
    assert [format_dotted_deal(board) for board in read_boards(driver.clipboard_text)[0]] == [DECK_DEAL]
    assert (driver.clipboard_text == DECK_TEXT) is (name == "Hands as text")


def test_save_overwrites_a_clean_pbn_file_and_undo_makes_it_unsaved_again(driver):
    path = driver.open_text_as_file(THREE_BOARDS)
    driver.drag_card(*parse_cards("SA S2"))
    driver.press_keys("Ctrl+S")
    assert (driver.dialogs, driver.window.windowTitle()) == ([], "deals.pbn – Card Table")
    assert format_dotted_deal(read_boards(path.read_bytes())[0][0]) == driver.deal_string
    driver.press_keys("Ctrl+Z")
    assert driver.window.windowTitle() == "deals.pbn* – Card Table"


@pytest.mark.parametrize(
    ("text", "name", "warning"),
    [(PBN_WITH_INVALID_BOARD, "a.pbn", "could not be read"), (PLAYED_LIN, "a.lin", "LIN's own keys")],
    ids=range(2),
)
def test_save_asks_for_a_name_for_any_other_file_and_first_says_what_is_left_out(driver, text, name, warning):
    path = driver.open_text_as_file(text, name)
    driver.press_keys("Ctrl+S")
    assert warning in driver.dialog.text()
    driver.click_dialog_button("Choose a Name")
    assert driver.dialog.selectedFiles() != [str(path)]
    saved = read_boards(driver.choose_file("new.pbn").read_bytes())[0][0]
    assert (path.read_text(), format_dotted_deal(saved), bool(saved.game.auction)) == (text, DEAL, name == "a.lin")


@pytest.mark.parametrize("how", ["quit", "open", "paste", "new set"])
def test_nothing_replaces_unsaved_boards_without_asking(driver, how):
    driver.open_text_as_file(THREE_BOARDS)
    driver.press_keys("Del")
    {
        "quit": lambda: driver.press_keys("Ctrl+Q"),
        "open": lambda: driver.open_text_as_file(DECK, "other.txt"),
        "paste": lambda: driver.paste(DECK * 2),
        "new set": lambda: (driver.press_keys("Ctrl+Shift+N"), driver.click_dialog_button("Deal")),
    }[how]()
    assert "not saved" in driver.dialog.text()
    driver.click_dialog_button("Cancel")
    assert (driver.board_numbers, driver.window.isVisible()) == ([2, 30], True)


def test_quit_can_save_first(driver):
    path = driver.open_text_as_file(THREE_BOARDS)
    driver.press_keys("Del", "Ctrl+Q")
    driver.click_dialog_button("Save")
    driver.qtbot.waitUntil(driver.window.isHidden)
    assert len(read_boards(path.read_bytes())[0]) == 2


def test_a_handout_of_one_seat(driver):
    driver.open_text_as_file(build_pbn_game(1) + build_pbn_game(2))
    driver.press_keys("Ctrl+P")
    driver.select_option(driver.dialog.hands_combo, "North")
    driver.select_option(driver.dialog.per_page_combo, "6")
    assert (len(driver.dialog.preview.boards), driver.dialog.preview.grab().isNull()) == (2, False)
    driver.click_dialog_button("Save PDF")
    text = "".join(PdfReader(driver.choose_file("handout.pdf")).pages[0].extract_text().split())
    assert (text.count("AK4"), "QJ109" in text, "North'shands" in text) == (2, False, True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Qt's own printer chooser")
def test_print_goes_to_the_chosen_printer(driver):
    driver.open_text_as_file(THREE_BOARDS)
    driver.press_keys("Ctrl+P")
    driver.print_to_file("printed.pdf")
    assert "Board30" in "".join(PdfReader(driver.directory / "printed.pdf").pages[0].extract_text().split())


def test_the_table_as_a_picture(driver):
    driver.copy_as("Picture")
    saved = QImage(driver.export("Picture", "table.png"))
    assert (saved.width(), saved) == (1920, QApplication.clipboard().image())


def test_preferences_and_size_persist_but_hidden_hands_do_not(launch_app):
    driver = launch_app()
    driver.select_option(driver.app.toolbar.rules_combo, "Five")
    driver.select_option(driver.app.toolbar.dealer_combo, "East")
    driver.toggle_four_colours()
    driver.press_keys("Ctrl+1")
    driver.window.resize(770, 500)
    driver.press_keys("Ctrl+Q")
    restarted_app = type(driver.app)(driver.directory)
    workspace = restarted_app.workspace
    assert (workspace.rules.name, workspace.board.dealer.full_name, workspace.preferences.four_colours) == (
        "five-card",
        "East",
        True,
    )
    assert (workspace.hidden, restarted_app.window.size().toTuple()) == (set(), (770, 500))
    restarted_app.window.deleteLater()


@pytest.mark.parametrize(
    "damage",
    [
        b"\xff\x00[[[=",
        b"[choices]\nrule_set=poker\nper_page=a,b\nspeed=@Variant(x)\nexport_format=?\n[window]\ngeometry=zz01",
    ],
)
def test_corrupt_settings_are_ignored(launch_app, tmp_path, damage):
    path = tmp_path / "settings" / "cardtable" / "cardtable.ini"
    path.parent.mkdir(parents=True)
    path.write_bytes(damage)
    driver = launch_app()
    driver.press_keys("Ctrl+E")
    assert driver.dialog.preview.toPlainText().startswith("S: ")


def test_an_unexpected_error_shows_one_message_and_keeps_the_set(driver):
    driver.open_text_as_file(THREE_BOARDS)

    def raise_after_yield():
        yield WAITING
        raise RuntimeError("<b>boom</b>")

    with driver.qtbot.captureExceptions() as exceptions:
        driver.app.jobs.run(raise_after_yield)
        driver.wait_until_idle()
    for _ in range(2):
        driver.app.report_unhandled_exception(*exceptions[0])
    (message_box,) = driver.dialogs
    assert isinstance(message_box, QMessageBox)
    assert any("still open" in label.text() for label in message_box.findChildren(QLabel))
    assert ("boom" in message_box.detailedText(), driver.board_numbers) == (True, [1, 2, 30])
