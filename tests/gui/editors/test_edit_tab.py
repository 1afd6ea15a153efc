"""Step questions in the Edit tab, and the tab's interaction with shortcuts, Undo, files and games."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cardtable.editing.annotations import get_annotations
from cardtable.gui.main_window.jobs import JobKind
from cardtable.model.questions import list_questions
from cardtable.model.seats import Seat
from tests.gui.app_driver import get_visible_text
from tests.samples import OTHER_DEAL, PLAYED_PBN, build_pbn_game, needs_solver, read_boards

QUESTION_TEXT = "What do you respond?"
DEALERS = "NESWNESW"
EIGHT_BOARDS_PBN = "".join(
    build_pbn_game(number, extra_tags=f'[Dealer "{dealer}"]\n[Auction "{dealer}"]\n1NT Pass 2C Pass 2D AP\n')
    for number, dealer in enumerate(DEALERS, 1)
)


def summarise_questions(boards):
    return [[question[:3] for question in list_questions(board.game)] for board in boards]


def test_one_question_goes_on_eight_boards_each_with_its_responders_hand_alone(driver):
    path = driver.open_text_as_file(EIGHT_BOARDS_PBN)
    driver.add_question(2, QUESTION_TEXT)
    driver.click(driver.edit_panel.annotations_form.copy_question_button)
    assert driver.status_text == "Asked on 8 boards"
    driver.press_keys("Ctrl+S")
    boards = read_boards(path.read_bytes())[0]
    assert summarise_questions(boards) == [[(2, QUESTION_TEXT, "")]] * 8
    assert "".join(seat.letter for board in boards for seat in set(Seat) - board.game.hidden_seats) == "SWNESWNE"


def test_it_goes_to_the_selected_boards_alone_and_one_undo_takes_it_off_them(driver):
    driver.open_text_as_file(EIGHT_BOARDS_PBN)
    driver.workspace.sets.select([0, 3, 4], 0)
    driver.add_question(2, QUESTION_TEXT)
    assert get_visible_text(driver.edit_panel.annotations_form.copy_question_button) == "Ask on 3 Selected Boards"
    driver.click(driver.edit_panel.annotations_form.copy_question_button)
    assert list(map(len, summarise_questions(driver.workspace.state.boards))) == [1, 0, 0, 1, 1, 0, 0, 0]
    driver.press_keys("Ctrl+Z")
    assert list(map(len, summarise_questions(driver.workspace.state.boards))) == [1, 0, 0, 0, 0, 0, 0, 0]


def test_the_next_board_keeps_the_call_and_the_field(driver):
    driver.open_text_as_file(EIGHT_BOARDS_PBN)
    driver.add_question(2, QUESTION_TEXT)
    driver.click(driver.edit_panel.annotations_form.copy_question_button)
    driver.press_keys("Tab")
    for answer, key in (("One.", "PgDown"), ("Two.", "PgDown"), ("Three.", "PgUp"), (" Again.", "PgUp")):
        driver.type_text(answer)
        driver.press_keys(key)
    answers = [get_annotations(board.game, 2).answer for board in driver.workspace.state.boards[:4]]
    assert answers == ["One.", "Two. Again.", "Three.", ""]
    assert driver.edit_panel.position_label.text() == "1 of 8"


def test_the_question_shows_on_the_table_as_it_is_typed(driver):
    driver.open_text_as_file(EIGHT_BOARDS_PBN)
    driver.add_question(2, "What do")
    assert (driver.table.scene.comments, len(driver.face_up_cards)) == ("What do", 13)


def test_a_mouse_edit_leaves_the_focus_in_the_tab(driver):
    driver.open_text_as_file(EIGHT_BOARDS_PBN)
    driver.add_question(2, QUESTION_TEXT)
    driver.click(driver.edit_panel.details_section.toggle_button)
    number = driver.edit_panel.details_form.number_spin_box
    driver.focus(number)
    QTest.mousePress(
        driver.window.windowHandle(), Qt.MouseButton.LeftButton, pos=number.mapTo(driver.window, QPoint(9, 9))
    )
    number.stepUp()
    QTest.mouseRelease(driver.window.windowHandle(), Qt.MouseButton.LeftButton)
    assert driver.workspace.board.number == 2
    assert driver.edit_panel.isAncestorOf(QApplication.focusWidget())


def test_a_question_goes_on_the_card_that_play_has_reached(driver):
    driver.open_text_as_file(PLAYED_PBN)
    driver.press_keys("Ctrl+L", "Ctrl+U")
    driver.focus(driver.table)
    driver.press_keys("End", "Left")
    assert driver.edit_panel.annotations_form.step_combo.currentText() == "Trick 2: North's ♠K"
    driver.replace_text(driver.edit_panel.annotations_form.question_field, "Which card?")
    assert summarise_questions([driver.workspace.board]) == [[(15, "Which card?", "")]]


def test_each_field_is_one_undo_step_and_shows_what_undo_leaves(driver):
    driver.open_text_as_file(EIGHT_BOARDS_PBN)
    driver.add_question(2, QUESTION_TEXT)
    driver.press_keys("Tab")
    driver.type_text("Stayman.")
    form = driver.edit_panel.annotations_form
    field_texts = []
    for key in ("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Y"):
        driver.press_keys(key)
        field_texts.append((form.question_field.toPlainText(), form.answer_field.toPlainText()))
    assert field_texts == [(QUESTION_TEXT, ""), ("", ""), (QUESTION_TEXT, ""), (QUESTION_TEXT, "Stayman.")]


@pytest.mark.parametrize("keys", ["Ctrl+U", "Ctrl+I"])
def test_the_tables_keys_do_nothing_anywhere_in_the_tab(driver, keys):
    driver.open_text_as_file(PLAYED_PBN + build_pbn_game(8))
    driver.press_keys("Ctrl+L", keys)
    for _ in range(4):
        assert driver.edit_panel.isAncestorOf(QApplication.focusWidget())
        driver.press_keys("Del", "Home", "End", "Alt+Down")
        if popup := QApplication.activePopupWidget():
            popup.close()
        driver.press_keys("Tab")
    assert (driver.board_numbers, driver.workspace.replay.step) == ([7, 8], 0)


def test_a_space_in_a_note_does_not_run_the_play(driver):
    driver.open_text_as_file(PLAYED_PBN)
    driver.press_keys("Ctrl+L", "Ctrl+I")
    driver.replace_text(driver.edit_panel.annotations_form.answer_field, "a b")
    assert (driver.workspace.board.game.note, driver.app.play_commands.is_autoplaying) == ("a b", False)


def test_the_last_letter_is_exported(driver):
    driver.open_text_as_file(EIGHT_BOARDS_PBN)
    driver.add_question(2, QUESTION_TEXT)
    assert summarise_questions(read_boards(driver.export("LIN", "out.lin").read_bytes())[0])[0] == [
        (2, QUESTION_TEXT, "")
    ]


@pytest.mark.parametrize("way", ["quit", "open"])
def test_the_last_character_is_saved_on_quit_or_open(driver, way):
    path = driver.open_text_as_file(EIGHT_BOARDS_PBN)
    driver.add_question(2, QUESTION_TEXT)
    if way == "quit":
        driver.press_keys("Ctrl+Q")
    else:
        driver.open_text_as_file(build_pbn_game(9, OTHER_DEAL), "other.pbn")
    driver.click_dialog_button("Save")
    assert summarise_questions(read_boards(path.read_bytes())[0])[0] == [(2, QUESTION_TEXT, "")]


def test_typing_during_a_job_is_kept_when_the_job_ends(driver):
    driver.open_text_as_file(EIGHT_BOARDS_PBN)
    driver.add_question(2, QUESTION_TEXT)
    with driver.pause_jobs(JobKind.EDITING):
        driver.click(driver.edit_panel.annotations_form.copy_question_button)
        driver.replace_text(driver.edit_panel.annotations_form.answer_field, "Stayman.")
    driver.qtbot.waitUntil(lambda: get_annotations(driver.workspace.board.game, 2).answer == "Stayman.")


def test_pending_text_is_displayed_when_the_board_changes_during_a_job(driver):
    driver.open_text_as_file(EIGHT_BOARDS_PBN)
    driver.add_question(2, QUESTION_TEXT)
    with driver.pause_jobs(JobKind.EDITING):
        driver.click(driver.edit_panel.annotations_form.copy_question_button)
        driver.replace_text(driver.edit_panel.annotations_form.answer_field, "Stayman.")
        driver.press_keys("PgDown")
    assert driver.edit_panel.message_label.text() == "Another board came before this could be kept:\nStayman."
    assert summarise_questions(driver.workspace.state.boards) == [[(2, QUESTION_TEXT, "")]] * 8


def test_escape_closes_the_tab_and_hides_a_panel_that_it_opened(driver):
    driver.window.resize(900, 600)
    driver.qtbot.waitUntil(driver.panel.isHidden)
    driver.press_keys("Ctrl+I")
    driver.type_text("Kept")
    driver.press_keys("Esc")
    assert driver.panel.isHidden()
    assert QApplication.focusWidget() is driver.table
    assert driver.workspace.board.game.note == "Kept"


def test_the_tab_stays_when_the_window_narrows_until_the_panel_is_hidden(driver):
    driver.press_keys("Ctrl+U")
    driver.window.resize(900, 600)
    QApplication.processEvents()
    assert driver.edit_panel.isVisible()
    driver.window.set_panel_visible(False)
    assert driver.panel.isHidden()


@pytest.mark.parametrize("before", [(), ("Ctrl+L",)], ids=["from the table", "from Play"])
def test_a_game_closes_the_tab(driver, before):
    driver.open_text_as_file(PLAYED_PBN)
    driver.press_keys(*before, "Ctrl+U", "Ctrl+Shift+L")
    assert driver.panel.tabs.indexOf(driver.edit_panel) == -1
    assert QApplication.focusWidget() is driver.table


@needs_solver
def test_a_practice_closes_the_tab(driver):
    driver.open_text_as_file(PLAYED_PBN)
    driver.press_keys("Ctrl+L", "Ctrl+U")
    next(action for _, action in driver.app.actions.command_actions if get_visible_text(action) == "Declarer").trigger()
    assert driver.panel.tabs.indexOf(driver.edit_panel) == -1


def test_in_a_game_it_has_the_details_and_not_the_note(driver):
    driver.press_keys("Ctrl+Shift+L", "Ctrl+I")
    driver.type_text("Club night")
    assert driver.edit_panel.details_form.fields["Event"].text() == "Club night"
    assert not driver.edit_panel.annotations_form.isVisible()


def test_four_tabs_fit_across_the_narrow_panel(driver):
    driver.window.resize(900, 600)
    driver.open_text_as_file(EIGHT_BOARDS_PBN)
    driver.press_keys("Ctrl+L", "Ctrl+U")
    assert driver.panel.tabs.count() == 4
    assert driver.panel.tabs.tabBar().sizeHint().width() <= driver.panel.width()


def test_full_screen_leaves_the_edit_tab(driver):
    driver.open_text_as_file(EIGHT_BOARDS_PBN)
    driver.press_keys("Ctrl+U", "F11", "F11")
    assert driver.panel.tabs.currentWidget() is driver.panel.boards_panel


@pytest.mark.parametrize("typo", ["zz", "1nq", "8s "])
def test_undo_after_a_mistyped_call_clears_the_field_and_keeps_the_file_open(driver, typo):
    driver.open_text_as_file(build_pbn_game(1) + build_pbn_game(2))
    driver.press_keys("Ctrl+U")
    driver.type_text(typo)
    driver.press_keys("Ctrl+Z")
    assert driver.edit_panel.calls_form.call_field.text() == ""
    assert len(driver.workspace.state.boards) == 2
    driver.type_text("1s ")
    assert driver.workspace.board.game.call_count == 1
    driver.press_keys("Ctrl+Z")
    assert driver.workspace.board.game.call_count == 0


def test_undo_after_a_rejected_question_clears_the_field_and_keeps_the_file_open(driver):
    driver.open_text_as_file(build_pbn_game(1, extra_tags='[Result ""]\n{Question: Plan?}\n[Auction "N"]\n1NT AP\n'))
    driver.add_question(0, "Open?")
    driver.press_keys("Ctrl+Z")
    assert driver.edit_panel.annotations_form.question_field.toPlainText() == ""
    assert driver.workspace.board.game.question == "Plan?"


def test_undo_after_emptying_the_board_number_restores_it(driver):
    driver.open_text_as_file(build_pbn_game(7))
    driver.press_keys("Ctrl+I")
    driver.focus(driver.edit_panel.details_form.number_spin_box)
    driver.edit_panel.details_form.number_spin_box.selectAll()
    driver.press_keys("Backspace", "Ctrl+Z")
    assert driver.edit_panel.details_form.number_spin_box.text() == "7"
    assert driver.board_numbers == [7]


@pytest.mark.parametrize("comment", ["", "{Question: Respond?}"])
def test_a_question_typed_after_keeping_a_line_is_about_its_last_card(driver, comment):
    driver.open_text_as_file(build_pbn_game(1, extra_tags=f'[Auction "N"]\n1NT Pass {comment} 3NT AP\n'))
    driver.press_keys("Ctrl+L", "Ctrl+U")
    playing = driver.workspace.replay_controller
    if comment:
        playing.go_to(2)
        playing.quiz.reveal_answer()
    playing.go_to(6)
    for _ in range(3):
        playing.play(driver.workspace.replay.position.list_legal_cards()[0])
    playing.save_line()
    driver.replace_text(driver.edit_panel.annotations_form.question_field, "Which card?")
    expected = [(2, "Respond?", "")] if comment else []
    assert summarise_questions([driver.workspace.board]) == [[*expected, (8, "Which card?", "")]]
