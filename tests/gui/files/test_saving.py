"""A save writes the requested content, whatever other jobs are running."""

import pytest
from PySide6.QtWidgets import QFileDialog

from cardtable.gui.main_window import jobs
from cardtable.gui.main_window.jobs import JobKind
from tests.gui.app_driver import read_board_numbers, read_numbered_deals
from tests.samples import DEAL, DECK, DECK_DEAL, OTHER_DEAL, build_pbn_game

CLUB_PBN = build_pbn_game(1) + build_pbn_game(2, OTHER_DEAL) + build_pbn_game(3, DECK_DEAL)
CLUB_DEALS = [(1, DEAL), (2, OTHER_DEAL), (3, DECK_DEAL)]
OTHER_PBN = build_pbn_game(8) + build_pbn_game(9)


@pytest.fixture
def club_path(driver):
    return driver.open_text_as_file(CLUB_PBN, "club.pbn")


@pytest.fixture
def other_path(driver):
    path = driver.directory / "other.pbn"
    path.write_text(OTHER_PBN)
    return path


def start_new_set(driver):
    driver.press_keys("Ctrl+Shift+N")
    driver.click_dialog_button("Deal")


def wait_for_progress_bar(driver, title):
    progress_bar = driver.app.status_bar.progress_bar
    driver.qtbot.waitUntil(lambda: progress_bar.isVisible() and progress_bar.text().startswith(title))


def list_temp_files(driver):
    return list(driver.directory.glob(".*.part"))


def test_save_during_a_new_set_leaves_the_open_file(driver, club_path):
    with driver.pause_jobs(JobKind.DEALING):
        start_new_set(driver)
        driver.press_keys("Ctrl+S")
        assert "still being dealt" in driver.status_text
    assert (club_path.read_text(), driver.title, driver.dialogs) == (CLUB_PBN, "New set*", [])
    driver.press_keys("Ctrl+S")
    assert (read_board_numbers(driver.choose_file("new.pbn")), club_path.read_text()) == (list(range(1, 25)), CLUB_PBN)


@pytest.mark.parametrize("request_", ["open", "undo"])
def test_open_or_undo_and_then_save_during_a_job_write_nothing(driver, club_path, other_path, request_):
    driver.press_keys("Del")
    with driver.pause_jobs(JobKind.EDITING):
        driver.rotate("North", "All")
        if request_ == "open":
            driver.drop_files(other_path)
        else:
            driver.press_keys("Ctrl+Z")
        assert "still being changed" in driver.status_text
        driver.press_keys("Ctrl+S")
    assert (club_path.read_text(), other_path.read_text(), driver.title, driver.board_numbers) == (
        CLUB_PBN,
        OTHER_PBN,
        "club.pbn*",
        [2, 3],
    )


def test_save_during_an_open_writes_neither_file(driver, club_path, other_path):
    with driver.pause_jobs(JobKind.OPENING):
        driver.drop_files(other_path)
        driver.press_keys("Ctrl+S")
        assert "still being read" in driver.status_text
    assert (club_path.read_text(), other_path.read_text(), driver.title) == (CLUB_PBN, OTHER_PBN, "other.pbn")


def test_a_save_writes_the_boards_as_they_were_when_it_was_asked_for(driver, club_path):
    driver.press_keys("Del")
    with driver.pause_jobs(JobKind.SAVING):
        driver.press_keys("Ctrl+S", "Ctrl+Z")
    assert (read_numbered_deals(club_path), driver.board_numbers, driver.title) == (
        CLUB_DEALS[1:],
        [1, 2, 3],
        "club.pbn*",
    )


def test_a_second_save_during_the_first_reports_an_error(driver, club_path):
    driver.press_keys("Del")
    with driver.pause_jobs(JobKind.SAVING):
        driver.press_keys("Ctrl+S", "Del", "Ctrl+S")
        assert "still under way" in driver.dialog.text()
    assert (read_board_numbers(club_path), driver.title) == ([2, 3], "club.pbn*")


def test_open_waits_for_a_save(driver, club_path, other_path):
    driver.press_keys("Del")
    with driver.pause_jobs(JobKind.SAVING):
        driver.press_keys("Ctrl+S")
        driver.drop_files(other_path)
    assert (read_numbered_deals(club_path), other_path.read_text(), driver.board_numbers, driver.dialogs) == (
        CLUB_DEALS[1:],
        OTHER_PBN,
        [8, 9],
        [],
    )


def test_an_open_that_waited_asks_about_the_edits_made_since(driver, club_path, other_path):
    with driver.pause_jobs(JobKind.SAVING):
        driver.press_keys("Ctrl+S")
        driver.drop_files(other_path)
        driver.press_keys("Del")
    assert ("club.pbn has changes" in driver.dialog.text(), read_numbered_deals(club_path)) == (True, CLUB_DEALS)
    driver.click_dialog_button("Save")
    assert (read_numbered_deals(club_path), driver.board_numbers) == (CLUB_DEALS[1:], [8, 9])


def test_an_open_that_waited_asks_about_a_note_that_was_typed_meanwhile(driver, club_path, other_path):
    with driver.pause_jobs(JobKind.SAVING):
        driver.press_keys("Ctrl+S")
        driver.drop_files(other_path)
        driver.press_keys("Ctrl+I")
        driver.type_text("Duck twice")
    driver.click_dialog_button("Save")
    assert ("Duck twice" in club_path.read_text(), other_path.read_text()) == (True, OTHER_PBN)


def test_a_pending_open_is_cancelled_with_a_message_if_a_dialog_is_open(driver, club_path, other_path):
    with driver.pause_jobs(JobKind.SAVING):
        driver.press_keys("Ctrl+S")
        driver.drop_files(other_path)
        driver.press_keys("Ctrl+Shift+T")
    assert "nothing was closed or replaced" in driver.status_text


def test_an_export_outlives_an_open(driver, club_path, other_path):
    with driver.pause_jobs(JobKind.EXPORTING):
        path = driver.export("LIN", "out.lin")
        driver.drop_files(other_path)
        driver.qtbot.waitUntil(lambda: driver.board_numbers == [8, 9])
    assert read_numbered_deals(path) == CLUB_DEALS


def test_quit_waits_for_a_save(driver, club_path):
    with driver.pause_jobs(JobKind.SAVING):
        driver.press_keys("Del", "Ctrl+S", "Ctrl+Q")
        assert (driver.window.isVisible(), driver.dialogs) == (True, [])
    driver.qtbot.waitUntil(driver.window.isHidden)
    assert read_numbered_deals(club_path) == CLUB_DEALS[1:]


def test_quit_waits_for_an_export(driver, club_path):
    with driver.pause_jobs(JobKind.EXPORTING):
        path = driver.export("LIN", "out.lin")
        driver.press_keys("Ctrl+Q", "Ctrl+Q")
        assert (driver.window.isVisible(), "Waiting" in driver.status_text, path.exists()) == (True, True, False)
    driver.qtbot.waitUntil(driver.window.isHidden)
    assert (read_numbered_deals(path), list_temp_files(driver)) == (CLUB_DEALS, [])


def test_quit_is_cancelled_when_the_pending_export_fails(driver, club_path):
    with driver.pause_jobs(JobKind.EXPORTING):
        path = driver.export("PBN", "out.pbn")
        driver.press_keys("Ctrl+Q")
        path.write_text(OTHER_PBN)
    driver.qtbot.wait(20)
    assert (driver.window.isVisible(), "not written" in driver.dialog.text(), path.read_text()) == (
        True,
        True,
        OTHER_PBN,
    )


def test_cancel_stops_the_newer_of_two_jobs_and_the_export_goes_on(driver, club_path, monkeypatch):
    monkeypatch.setattr(jobs, "_PROGRESS_DELAY_SECONDS", 0)
    with driver.pause_jobs(JobKind.EXPORTING, JobKind.DEALING):
        path = driver.export("LIN", "out.lin")
        start_new_set(driver)
        driver.press_keys("Ctrl+S")
        assert "press Cancel" in driver.status_text
        wait_for_progress_bar(driver, "Dealing")
        driver.click(driver.app.status_bar.cancel_button)
        assert driver.status_text == "Dealing was cancelled"
    assert (read_numbered_deals(path), driver.title, club_path.read_text()) == (CLUB_DEALS, "club.pbn", CLUB_PBN)


def test_a_double_click_on_cancel_stops_only_one_job(driver, club_path, monkeypatch):
    monkeypatch.setattr(jobs, "_PROGRESS_DELAY_SECONDS", 0.1)
    with driver.pause_jobs(JobKind.EXPORTING, JobKind.DEALING):
        path = driver.export("LIN", "out.lin")
        start_new_set(driver)
        wait_for_progress_bar(driver, "Dealing")
        driver.click(driver.app.status_bar.cancel_button)
        assert not driver.app.status_bar.cancel_button.isVisible()
        wait_for_progress_bar(driver, "Exporting")
    assert read_numbered_deals(path) == CLUB_DEALS


def test_a_cancelled_save_is_reported_and_leaves_the_file_and_the_modified_marker(driver, club_path, monkeypatch):
    monkeypatch.setattr(jobs, "_PROGRESS_DELAY_SECONDS", 0)
    with driver.pause_jobs(JobKind.SAVING):
        driver.press_keys("Del", "Ctrl+S")
        driver.click(driver.app.status_bar.cancel_button)
    assert (driver.status_text, driver.title, club_path.read_text(), list_temp_files(driver)) == (
        "Saving was cancelled",
        "club.pbn*",
        CLUB_PBN,
        [],
    )


def test_a_typed_hand_does_not_replace_a_board_that_came_later(driver, club_path):
    driver.press_keys("Ctrl+Shift+T")
    dialog = driver.dialog
    dialog.cards_field.setText("SAKQJT98765432")
    driver.workspace.sets.go_to(1)
    driver.click_dialog_button("OK")
    assert ("Another board" in dialog.message_label.text(), dialog.cards_field.text()) == (True, "SAKQJT98765432")
    driver.click_dialog_button("Cancel")
    driver.press_keys("Ctrl+S")
    assert read_numbered_deals(club_path) == CLUB_DEALS


def test_no_hand_can_be_typed_during_a_load(driver, club_path, other_path):
    with driver.pause_jobs(JobKind.OPENING):
        driver.drop_files(other_path)
        driver.press_keys("Ctrl+Shift+T")
        assert (driver.dialogs, "still being read" in driver.status_text) == ([], True)


def test_a_note_that_is_typed_during_a_load_goes_to_the_board_that_was_showing(driver, club_path, other_path):
    driver.press_keys("Ctrl+I")
    with driver.pause_jobs(JobKind.OPENING):
        driver.drop_files(other_path)
        driver.press_keys("Ctrl+I")
        assert driver.workspace.board.number == 8
        driver.type_text("Duck twice")
        assert driver.edit_panel.message_label.text().startswith("The file is still being read")
    driver.qtbot.waitUntil(lambda: [board.game.note for board in driver.workspace.state.boards] == ["Duck twice", ""])


def test_decks_that_are_saved_as_hands_keep_them_under_other_rules(driver):
    driver.open_text_as_file(DECK * 2, "decks.txt")
    driver.press_keys("Ctrl+S")
    driver.click_dialog_button("Save as PBN")
    path = driver.choose_file("decks.pbn")
    driver.select_option(driver.app.toolbar.rules_combo, "Five")
    driver.press_keys("Ctrl+S")
    assert ([deal for _, deal in read_numbered_deals(path)], driver.deal_string, driver.dialogs) == (
        [DECK_DEAL] * 2,
        DECK_DEAL,
        [],
    )


@pytest.mark.parametrize(("answer", "numbers"), [("Cancel", [8, 9]), ("Save As", [8, 9]), ("Replace", [2, 3])])
def test_save_asks_about_a_file_that_another_program_changed(driver, club_path, answer, numbers):
    club_path.write_text(OTHER_PBN)
    driver.press_keys("Del", "Ctrl+S")
    assert ("has been changed" in driver.dialog.text(), club_path.read_text()) == (True, OTHER_PBN)
    driver.click_dialog_button(answer)
    if answer == "Save As":
        assert read_board_numbers(driver.choose_file("mine.pbn")) == [2, 3]
    assert (read_board_numbers(club_path), driver.title.endswith("*")) == (numbers, answer == "Cancel")


def test_a_change_from_outside_during_the_save_is_kept(driver, club_path):
    with driver.pause_jobs(JobKind.SAVING):
        driver.press_keys("Del", "Ctrl+S")
        club_path.write_text(OTHER_PBN)
    assert ("Another program" in driver.dialog.text(), club_path.read_text(), driver.title) == (
        True,
        OTHER_PBN,
        "club.pbn*",
    )


def test_export_over_the_open_file_leaves_the_set_unsaved(driver, club_path):
    driver.press_keys("Ctrl+E")
    driver.select_option(driver.dialog.format_combo, "PBN")
    driver.click_dialog_button("Save")
    driver.choose_file("club.pbn")
    driver.click_dialog_button("Replace")
    assert (read_numbered_deals(club_path), driver.title) == (CLUB_DEALS, "club.pbn*")
    driver.press_keys("Ctrl+Q")
    driver.click_dialog_button("Save")
    driver.click_dialog_button("Replace")
    assert read_numbered_deals(club_path) == CLUB_DEALS


def test_save_as_writes_the_format_that_the_name_says(driver, club_path):
    driver.press_keys("Del", "Ctrl+Shift+S")
    path = driver.choose_file("x.lin")
    assert ("md|" in path.read_text(), "[Deal" in path.read_text(), read_numbered_deals(path)) == (
        True,
        False,
        CLUB_DEALS[1:],
    )
    assert (driver.title, "only in a PBN file" in driver.status_text, club_path.read_text()) == (
        "club.pbn*",
        True,
        CLUB_PBN,
    )


@pytest.mark.parametrize("how", ["save as", "export"])
def test_a_name_without_its_suffix_replaces_a_file_only_after_a_question(driver, club_path, other_path, how):
    for answer, numbers in (("Cancel", [8, 9]), ("Replace", [1, 2, 3])):
        if how == "export":
            driver.export("PBN", "other")
        else:
            driver.press_keys("Ctrl+Shift+S")
            # So the overwrite prompt below is the application's, independent of the native file dialog.
            assert driver.dialog.testOption(QFileDialog.Option.DontConfirmOverwrite)
            driver.choose_file("other")
        assert "other.pbn is already there" in driver.dialog.text()
        driver.click_dialog_button(answer)
        assert read_board_numbers(other_path) == numbers
