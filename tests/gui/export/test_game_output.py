from pypdf import PdfReader

from tests.sample_boards import build_played_board
from tests.samples import build_pbn_game, export_to_bytes, needs_solver


def open_games(driver, count=1):
    driver.open_text_as_file(export_to_bytes([build_played_board()] * count, "json", game=True).decode(), "games.json")


def test_neither_dialog_offers_a_game_that_is_not_there(driver):
    driver.open_text_as_file(build_pbn_game(1))
    driver.press_keys("Ctrl+E")
    assert not driver.dialog.game_check_box.isVisible()
    driver.click_dialog_button("Cancel")
    driver.press_keys("Ctrl+P")
    assert not driver.dialog.layout_combo.isVisible()
    driver.click_dialog_button("Cancel")


def test_export_adds_the_game(driver):
    open_games(driver)
    driver.press_keys("Ctrl+E")
    dialog = driver.dialog
    driver.select_option(dialog.format_combo, "Deck")
    assert not dialog.game_check_box.isVisible()
    driver.select_option(dialog.format_combo, "Hands as text")
    assert "EW 200" not in dialog.preview.toPlainText()
    dialog.game_check_box.click()
    assert "EW 200" in dialog.preview.toPlainText()
    driver.click_dialog_button("Copy")
    assert "EW 200" in driver.clipboard_text


def test_lesson_sheets_are_previewed_and_saved(driver):
    open_games(driver, 3)
    driver.press_keys("Ctrl+P")
    dialog = driver.dialog
    assert dialog.page_spin_box.maximum() == 1
    driver.select_option(dialog.layout_combo, "Lesson sheets")
    page_count = dialog.page_spin_box.maximum()
    dialog.page_spin_box.setValue(page_count)
    assert dialog.preview.fragments[-1].position == 3
    assert not dialog.preview.grab().isNull()
    driver.click_dialog_button("Save PDF")
    saved_pages = PdfReader(driver.choose_file("sheets.pdf")).pages
    assert len(saved_pages) == page_count > 1
    assert "EW200" in "".join(saved_pages[-1].extract_text().split())


MISPLAYED_ENDING_PBN = build_pbn_game(
    1, "N:K2... 65... A3... 87...", '[Declarer "S"]\n[Contract "NT"]\n[Play "S"]\nSA S7 SK S5'
)


def test_the_review_is_offered_only_on_lesson_sheets_with_all_four_hands(driver):
    driver.open_text_as_file(MISPLAYED_ENDING_PBN)
    driver.press_keys("Ctrl+P")
    dialog = driver.dialog
    assert not dialog.review_check_box.isVisible()
    driver.select_option(dialog.layout_combo, "Lesson sheets")
    assert dialog.review_check_box.isVisible()
    dialog.review_check_box.click()
    driver.select_option(dialog.hands_combo, "South's only")
    assert not dialog.review_check_box.isVisible()
    assert not dialog.build_request().options.fair
    driver.click_dialog_button("Cancel")


def test_the_review_is_not_offered_where_no_card_was_played(driver):
    driver.open_text_as_file(build_pbn_game(1, extra_tags='[Declarer "S"]\n[Contract "3NT"]'))
    driver.press_keys("Ctrl+P")
    driver.select_option(driver.dialog.layout_combo, "Lesson sheets")
    assert not driver.dialog.review_check_box.isVisible()
    driver.click_dialog_button("Cancel")


@needs_solver
def test_the_fair_review_is_previewed_and_saved(driver):
    driver.open_text_as_file(MISPLAYED_ENDING_PBN)
    driver.press_keys("Ctrl+P")
    dialog = driver.dialog
    driver.select_option(dialog.layout_combo, "Lesson sheets")
    dialog.review_check_box.click()
    driver.qtbot.waitUntil(
        lambda: "♠K\N{NO-BREAK SPACE}✗" in dialog.preview.fragments[0].document.toRawText(), timeout=60_000
    )
    driver.click_dialog_button("Save PDF")
    [page] = PdfReader(driver.choose_file("sheets.pdf")).pages
    assert "✗Mistake" in "".join(page.extract_text().split())
