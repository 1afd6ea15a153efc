"""Unsaved changes are never discarded without confirmation."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from cardtable.export import TARGETS
from cardtable.model.rules import FIVE_CARD
from cardtable.model.seats import Seat
from tests.gui.app_driver import read_board_numbers, read_numbered_deals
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
    read_single_board,
)

CLUB_PBN = build_pbn_game(1) + build_pbn_game(2, OTHER_DEAL)
SWAPPED_DEAL = "N:K42.QJ2.9753.K84 QJT9.A3.AK2.QJT9 876.KT98.QJT.765 A53.7654.864.A32"  # DEAL, with ♠A for ♠2
SIX_BOARDS = "".join(map(build_pbn_game, range(1, 7)))
OUT_OF_ORDER_PBN = build_pbn_game(2, OTHER_DEAL) + build_pbn_game(1)
CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def edit_standalone_deal(driver):
    driver.paste(DEAL)
    driver.drag_card(*parse_cards("SA S2"))


def type_in_deck_editor(driver, text):
    editor = driver.panel.deck_panel.editor
    editor.selectAll()
    QTest.keyClicks(editor, text)


@pytest.mark.parametrize("how", ["drag", "type a hand", "deck box"])
def test_an_edited_deal_shows_in_the_title_and_quit_offers_to_save_it(driver, how):
    driver.paste(DEAL)
    assert driver.title == ""
    if how == "drag":
        driver.drag_card(*parse_cards("SA S2"))
    elif how == "deck box":
        type_in_deck_editor(driver, SWAPPED_DEAL)
    else:
        driver.press_keys("Ctrl+Shift+T")
        driver.select_option(driver.dialog.seat_combo, "North")
        driver.dialog.cards_field.setText("SK42 HQJ2 D9753 CK84")
        driver.click_dialog_button("OK")
    assert driver.title == "Edited deal*"
    driver.press_keys("Ctrl+Q")
    driver.click_dialog_button("Cancel")
    assert (driver.window.isVisible(), driver.deal_string) == (True, SWAPPED_DEAL)
    driver.press_keys("Ctrl+Q")
    driver.click_dialog_button("Save")
    path = driver.choose_file("mine.pbn")
    driver.qtbot.waitUntil(driver.window.isHidden)
    assert read_numbered_deals(path) == [(1, SWAPPED_DEAL)]


def test_a_deck_is_not_an_unsaved_change(driver):
    driver.press_keys("Ctrl+N")
    type_in_deck_editor(driver, DECK.replace("\n", " "))
    assert (driver.deal_string, driver.title) == (DECK_DEAL, "")
    driver.press_keys("Ctrl+Q")
    assert driver.window.isHidden()


def test_save_can_add_an_edited_deal_to_the_open_set(driver):
    club_path = driver.open_text_as_file(CLUB_PBN, "club.pbn")
    edit_standalone_deal(driver)
    assert driver.title == "Edited deal* – club.pbn"
    driver.press_keys("Ctrl+S")
    driver.click_dialog_button("Add to the Set")
    assert (read_numbered_deals(club_path), driver.title) == (
        [(1, DEAL), (2, OTHER_DEAL), (3, SWAPPED_DEAL)],
        "club.pbn",
    )


def test_save_can_give_an_edited_deal_a_file_of_its_own(driver):
    club_path = driver.open_text_as_file(CLUB_PBN, "club.pbn")
    edit_standalone_deal(driver)
    driver.press_keys("Ctrl+S")
    driver.click_dialog_button("Save As")
    assert (read_numbered_deals(driver.choose_file("mine.pbn")), club_path.read_text(), driver.title) == (
        [(1, SWAPPED_DEAL)],
        CLUB_PBN,
        "club.pbn",
    )


def test_quit_asks_about_the_deal_and_about_the_set(driver):
    club_path = driver.open_text_as_file(CLUB_PBN, "club.pbn")
    driver.press_keys("Del")
    edit_standalone_deal(driver)
    driver.press_keys("Ctrl+Q")
    driver.click_dialog_button("Don't Save")
    assert "club.pbn has changes" in driver.dialog.text()
    driver.click_dialog_button("Save")
    driver.qtbot.waitUntil(driver.window.isHidden)
    assert read_numbered_deals(club_path) == [(2, OTHER_DEAL)]


def test_cancelling_the_name_cancels_the_quit(driver):
    edit_standalone_deal(driver)
    driver.press_keys("Ctrl+Q")
    driver.click_dialog_button("Save")
    driver.click_dialog_button("Cancel")
    driver.qtbot.wait(20)
    assert (driver.window.isVisible(), driver.dialogs, driver.title) == (True, [], "Edited deal*")


def test_shuffle_never_asks_and_undo_brings_the_deal_back(driver):
    edit_standalone_deal(driver)
    driver.press_keys("Ctrl+R")
    assert (driver.dialogs, driver.title, "Undo brings back" in driver.status_text) == ([], "", True)
    driver.press_keys("Ctrl+Z")
    assert (driver.deal_string, driver.title) == (SWAPPED_DEAL, "Edited deal*")


def test_two_typed_deals_are_two_undo_steps(driver):
    for deal in (DEAL, OTHER_DEAL):
        type_in_deck_editor(driver, deal)
    assert driver.deal_string == OTHER_DEAL
    driver.trigger_menu("Edit > Undo")
    assert driver.deal_string == DEAL


@pytest.mark.parametrize(
    "data",
    [
        build_pbn_game(1, extra_tags='[Event "A"]\n[Event "B"]\n{Worth keeping}\n').encode(),
        (build_pbn_game(1) + "Worth keeping\n\n" + build_pbn_game(2)).encode(),
        (build_pbn_game(1) + "Worth keeping\n").encode(),
    ],
    ids=["repeated tag", "free text", "last lines"],
)
def test_save_does_not_overwrite_content_that_the_reader_skipped(driver, data):
    path = driver.directory / "club.pbn"
    path.write_bytes(data)
    driver.drop_files(path)
    driver.drag_card(*parse_cards("SA S2"))
    assert driver.panel.boards_panel.diagnostics_list.count() > 0
    driver.press_keys("Ctrl+S")
    assert "left out" in driver.dialog.text()
    driver.click_dialog_button("Choose a Name")
    assert driver.dialog.selectedFiles() != [str(path)]
    assert (read_numbered_deals(driver.choose_file("new.pbn"))[0], path.read_bytes()) == ((1, SWAPPED_DEAL), data)


def test_save_says_what_pbn_leaves_out_of_an_appended_lin_file(driver):
    club_path = driver.open_text_as_file(CLUB_PBN, "club.pbn")
    (driver.directory / "match.lin").write_text(PLAYED_LIN)
    driver.trigger_menu("Bridge > Append")
    driver.choose_file("match.lin")
    driver.press_keys("Ctrl+S")
    assert "LIN's own keys" in driver.dialog.text()
    driver.click_dialog_button("Choose a Name")
    assert isinstance(driver.dialog, QFileDialog)
    assert (read_board_numbers(driver.choose_file("both.pbn")), club_path.read_text()) == ([1, 2, 7], CLUB_PBN)


@pytest.mark.parametrize("gesture", ["drag", "dealer"])
def test_an_accidental_edit_in_full_screen_is_rejected_with_a_reason(driver, gesture):
    path = driver.open_text_as_file(PLAYED_PBN)
    driver.press_keys("F11")
    driver.qtbot.waitUntil(driver.window.isFullScreen)
    if gesture == "drag":
        driver.drag_card(*parse_cards("SA S2"))
    else:
        driver.click(driver.table.dealer_buttons[Seat.EAST])
    assert driver.app.toast.isVisible()
    assert f"would drop the {'play' if gesture == 'drag' else 'auction'}" in driver.app.toast.text()
    driver.press_keys("Ctrl+S")
    assert (read_numbered_deals(path), '[Auction "N"]' in path.read_text()) == ([(7, DEAL)], True)


def test_several_dropped_files_open_as_one_set_that_is_saved_over_none_of_them(driver):
    first, second = driver.directory / "a.pbn", driver.directory / "b.pbn"
    first.write_text(CLUB_PBN)
    second.write_text(build_pbn_game(3, DECK_DEAL))
    driver.drop_files(first, second)
    driver.press_keys("Ctrl+S")
    assert read_numbered_deals(driver.choose_file("all.pbn")) == [(1, DEAL), (2, OTHER_DEAL), (3, DECK_DEAL)]
    assert (first.read_text(), second.read_text()) == (CLUB_PBN, build_pbn_game(3, DECK_DEAL))


def test_export_offers_the_whole_list_first_every_time(driver):
    driver.open_text_as_file(DECK * 3, "decks.txt")
    driver.press_keys("Ctrl+E")
    driver.select_option(driver.dialog.scope_combo, "This")
    driver.click_dialog_button("Copy")
    lines = driver.export(TARGETS["text"].title, "hands.txt").read_text().splitlines()
    assert [line for line in lines if line[1:2] == ":"] == DECK_TEXT.splitlines() * 3
    assert [deal for _, deal in read_numbered_deals(driver.export("DUP", "hands.dup"))] == [DECK_DEAL] * 3


def test_export_offers_a_standalone_deal_before_the_list(driver):
    driver.open_text_as_file(CLUB_PBN)
    edit_standalone_deal(driver)
    assert [deal for _, deal in read_numbered_deals(driver.export("PBN", "one.pbn"))] == [SWAPPED_DEAL]


@pytest.mark.parametrize("kind", ["DUP", "BRI"])
@pytest.mark.parametrize(
    ("answer", "deals", "numbers"),
    [
        ("Sort Them", [DEAL, OTHER_DEAL], [2, 1]),
        ("Renumber Them", [OTHER_DEAL, DEAL], [1, 2]),
        ("Write As They Are", [OTHER_DEAL, DEAL], [2, 1]),
    ],
)
def test_boards_out_of_order_are_not_written_by_position_unasked(driver, kind, answer, deals, numbers):
    driver.open_text_as_file(OUT_OF_ORDER_PBN)
    path = driver.export(kind, f"machine.{kind.lower()}")
    assert ("by position" in driver.dialog.text(), path.exists()) == (True, False)
    driver.click_dialog_button(answer)
    assert ([deal for _, deal in read_numbered_deals(path)], driver.board_numbers) == (deals, numbers)


def test_sorting_is_not_offered_where_it_would_not_help_and_renumbering_says_what_it_changes(driver):
    driver.open_text_as_file(build_pbn_game(5) + build_pbn_game(1))
    path = driver.export("DUP", "machine.dup")
    assert driver.dialog_button_labels == {"Renumber Them", "Write As They Are", "Cancel"}
    assert "dealers and vulnerability" in driver.dialog.text()
    driver.click_dialog_button("Cancel")
    assert (path.exists(), driver.board_numbers) == (False, [5, 1])


@pytest.mark.parametrize(
    ("clicks", "left"),
    [
        ([(2, CTRL), (4, CTRL)], [2, 4, 6]),
        ([(2, CTRL), (0, CTRL)], [1, 2, 4, 5, 6]),
        ([(2, SHIFT)], [4, 5, 6]),
        ([(4,), (2, SHIFT)], [1, 2, 6]),
        ([(1,), (4, SHIFT), (2, SHIFT)], [1, 4, 5, 6]),
        ([(1,), (3, SHIFT), (2, CTRL), (5, CTRL)], [1, 3, 5]),
    ],
)
def test_delete_takes_the_rows_that_were_clicked(driver, clicks, left):
    path = driver.open_text_as_file(SIX_BOARDS)
    for click in clicks:
        driver.click_row(*click)
    driver.press_keys("Del", "Ctrl+S")
    assert read_board_numbers(path) == left


def test_a_shift_click_extends_from_the_board_that_a_key_turned_to(driver):
    driver.open_text_as_file(SIX_BOARDS)
    driver.click_row(0)
    driver.press_keys("PgDown", "PgDown")
    driver.click_row(4, SHIFT)
    assert read_board_numbers(driver.export("PBN", "some.pbn")) == [3, 4, 5]


def test_the_list_shows_the_selection_after_a_move_and_an_undo(driver):
    def get_selected_rows():
        return sorted(index.row() for index in driver.panel.boards_panel.list_view.selectionModel().selectedRows())

    driver.open_text_as_file(SIX_BOARDS)
    driver.click_row(2, CTRL)
    driver.press_keys("Alt+Down")
    assert (driver.board_numbers, get_selected_rows()) == ([2, 1, 4, 3, 5, 6], [1, 3])
    driver.press_keys("Ctrl+Z")
    assert (driver.board_numbers, get_selected_rows()) == ([1, 2, 3, 4, 5, 6], [0, 2])


@pytest.mark.parametrize(("row", "deal"), [(0, DEAL), (1, OTHER_DEAL)], ids=["the row it left", "another"])
def test_a_click_on_a_row_puts_an_edited_deal_aside_for_one_undo(driver, row, deal):
    driver.open_text_as_file(CLUB_PBN)
    edit_standalone_deal(driver)
    driver.focus(driver.panel.boards_panel.list_view)
    driver.press_keys("Del")
    assert (driver.deal_string, driver.board_numbers) == (SWAPPED_DEAL, [1, 2])
    driver.click_row(row)
    assert (driver.deal_string, "Undo brings back" in driver.status_text) == (deal, True)
    driver.press_keys("Ctrl+Z")
    assert (driver.deal_string, driver.panel.boards_panel.list_view.selectionModel().hasSelection()) == (
        SWAPPED_DEAL,
        False,
    )


def create_lesson_board(driver):
    driver.workspace.table.set_new_board(read_single_board(OTHER_DEAL))
    driver.press_keys("Ctrl+I")
    driver.edit_panel.annotations_form.question_field.setPlainText("What now?")
    driver.panel.leave_edit_tab()
    driver.focus(driver.table)


def select_all_boards(driver):
    driver.press_keys("Ctrl+F")
    driver.dialog.form.editor.setPlainText("N: 0+ hcp")
    driver.click_dialog_button("Select")


BOARD_CHANGE_ACTIONS = {
    "another new board": lambda driver: driver.workspace.table.set_new_board(read_single_board(DEAL)),
    "select": select_all_boards,
    "next board": lambda driver: driver.press_keys("PgDown"),
    "a click in the list": lambda driver: driver.click_row(1),
    "shuffle": lambda driver: driver.press_keys("Ctrl+R"),
    "typing": lambda driver: type_in_deck_editor(driver, DEAL),
}


@pytest.mark.parametrize("leave", BOARD_CHANGE_ACTIONS.values(), ids=BOARD_CHANGE_ACTIONS)
def test_an_annotated_board_is_added_to_the_set_when_it_leaves_the_table(driver, leave):
    club_path = driver.open_text_as_file(CLUB_PBN, "club.pbn")
    create_lesson_board(driver)
    leave(driver)
    assert driver.workspace.state.boards[2].game.question == "What now?"
    assert driver.panel.boards_panel.model.rowCount() == 3
    driver.press_keys("Ctrl+Q")
    while "club.pbn has changes" not in driver.dialog.text():
        driver.click_dialog_button("Don't Save")
    driver.click_dialog_button("Save")
    assert read_numbered_deals(club_path)[2] == (3, OTHER_DEAL)


def test_it_says_where_the_board_went_and_undo_takes_it_out_again(driver):
    create_lesson_board(driver)
    driver.press_keys("Ctrl+R")
    assert (driver.status_text, driver.title) == ("Your unsaved board is kept in the set, as board 1", "New set*")
    driver.press_keys("Ctrl+Z")
    assert (driver.board_numbers, driver.deal_string, driver.title) == ([], OTHER_DEAL, "Edited deal*")


@pytest.mark.parametrize("dealer_in_the_tab", [False, True])
def test_a_shuffled_deal_keeps_its_hands_once_it_has_a_question(driver, dealer_in_the_tab):
    driver.paste(DECK)
    driver.press_keys("Ctrl+I")
    driver.edit_panel.annotations_form.question_field.setPlainText("What now?")
    if dealer_in_the_tab:
        driver.select_option(driver.edit_panel.details_form.dealer_combo, "East")
    driver.workspace.table.set_dealer(Seat.SOUTH)
    driver.workspace.view_controller.set_preferences(rule_set="five-card")
    assert driver.deal_string == DECK_DEAL
    assert format_dotted_deal(driver.workspace.get_unsaved_changes().edited_deal, FIVE_CARD) == DECK_DEAL
