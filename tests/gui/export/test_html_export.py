import re

from tests.lesson_boards import build_commented_board
from tests.samples import export_to_bytes


def open_lesson_export_dialog(driver):
    board = build_commented_board({3: "Question: And now?", 4: "Answer: A minimum."})
    driver.open_text_as_file(export_to_bytes([board, board._replace(number=8)], "pbn").decode("utf-8"))
    driver.press_keys("Ctrl+E")
    driver.select_option(driver.dialog.format_combo, "Web page")
    return driver.dialog


def save_and_read_page(driver):
    driver.click_dialog_button("Save")
    return driver.choose_file("lesson.html").read_text("utf-8")


def list_page_seats(page):
    return "".join(re.findall('class="hand (.)"', page))


def test_a_lesson_becomes_a_page_with_its_answers_behind_a_click(driver):
    dialog = open_lesson_export_dialog(driver)
    dialog.title_field.setText("Raises")
    assert "a click shows the answer" in dialog.contents_label.text()
    page = save_and_read_page(driver)
    assert "<h1>Raises</h1>" in page
    assert list_page_seats(page) == "NESWNESW"
    assert len(re.findall("<details.*?A minimum.*?</details>", page, re.DOTALL)) == 2
    driver.press_keys("Ctrl+P")
    assert driver.dialog.title_field.text() == "Raises"


def test_a_page_of_the_shown_hands_has_the_questions_and_no_answers(driver):
    dialog = open_lesson_export_dialog(driver)
    driver.select_option(dialog.hands_combo, "Those that each board shows")
    assert not dialog.tricks_check_box.isVisible()
    driver.click(dialog.points_check_box)
    page = save_and_read_page(driver)
    assert list_page_seats(page) == "SS"
    assert [page.count(text) for text in ("And now?", "A minimum", "HCP")] == [2, 0, 0]


def test_the_chosen_hands_apply_to_text_too(driver):
    dialog = open_lesson_export_dialog(driver)
    driver.select_option(dialog.hands_combo, "South's only")
    assert not dialog.tricks_check_box.isVisible()
    driver.select_option(dialog.format_combo, "Hands as text")
    assert [each.isVisible() for each in (dialog.title_field, dialog.hands_combo, dialog.points_check_box)] == [
        False,
        True,
        False,
    ]
    assert dialog.preview.toPlainText().endswith("W: ?\nN: ?\nE: ?\n")
    driver.click_dialog_button("Copy")
    assert driver.clipboard_text == "S: C3 C7 CA D2 D6 S5 S8 ST SJ SA H2 H7 HA\nW: ?\nN: ?\nE: ?\n" * 2


def test_a_handout_saved_with_another_extension_stays_a_handout(driver):
    dialog = open_lesson_export_dialog(driver)
    driver.select_option(dialog.hands_combo, "South's only")
    driver.click_dialog_button("Save")
    assert '[Deal "S:AJT85.A72.62.A73 - - -"]' in driver.choose_file("class.pbn").read_text("utf-8")


def test_the_game_stays_off_once_the_user_has_turned_it_off(driver):
    dialog = open_lesson_export_dialog(driver)
    driver.click(dialog.game_check_box)
    driver.select_option(dialog.format_combo, "PBN")
    driver.select_option(dialog.format_combo, "Web page")
    assert not dialog.game_check_box.isChecked()
    assert "And now?" in save_and_read_page(driver)
