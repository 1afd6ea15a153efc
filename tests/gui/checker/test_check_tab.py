import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton, QTabBar

from tests.checker.student_programs import (
    BEST_CARD_TEMPLATE,
    HAND_TEMPLATE,
    deal_blocks,
    format_bridge_output,
    format_input,
    format_lines,
    generate_decks,
)

DEALS = generate_decks("NW")
DUPLICATE_CARD_ANSWER = format_lines(
    HAND_TEMPLATE, ["AS 4H KD KC 2S", "3H 9C 7D 6S 5H", "QH 2C 8D 3S 4C", "10D 9H 8S 4H 6H"]
) + format_lines(BEST_CARD_TEMPLATE, ["KD", "9C", "QH", "10D"])


@pytest.fixture
def answer_panel(driver):
    driver.trigger_menu("Table > Check an Answer")
    return driver.panel.answer_panel


def get_marked_cards(driver):
    return {
        (seat.title, seat.faces[index].code) for seat in driver.workspace.scene.seats for index in seat.wrong_indices
    }


def test_a_paste_is_marked_in_the_text_and_on_the_table_until_the_tab_closes(driver, answer_panel):
    driver.select_option(driver.app.toolbar.rules_combo, "Five-card")
    state, scene = driver.workspace.state, driver.workspace.scene
    driver.paste("🂡 " + DUPLICATE_CARD_ANSWER.replace("\n", "\r\n"))
    assert (driver.app.toolbar.rules_combo.currentData(), answer_panel.message_label.text()) == (
        "five-card",
        "✗ Wrong: 1 mistake.",
    )
    marks = answer_panel.editor.extraSelections()
    assert [(mark.cursor.selectedText(), mark.format.fontUnderline()) for mark in marks] == [("4H", True)] * 2
    assert get_marked_cards(driver) == {("Player 1", "H4"), ("Player 4", "H4")}
    assert len(driver.face_up_cards) == 20
    driver.click(driver.panel.tabs.tabBar().tabButton(1, QTabBar.ButtonPosition.RightSide))
    assert driver.workspace.state is state
    assert (driver.workspace.scene, driver.panel.tabs.tabBar().isVisible()) == (scene, False)
    assert not driver.app.check_commands.try_handle_mime_data(QMimeData())


def test_typing_corrects_an_answer(driver, answer_panel):
    driver.paste(DUPLICATE_CARD_ANSWER)
    assert answer_panel.editor.find("4H") and answer_panel.editor.find("4H")
    QTest.keyClicks(answer_panel.editor, "2D")
    driver.qtbot.waitUntil(lambda: answer_panel.message_label.text().startswith("✓ Right"))
    assert get_marked_cards(driver) == set()


def test_the_open_file_is_the_input_and_a_mistake_shows_its_deal(driver, answer_panel):
    driver.open_text_as_file(format_input(DEALS), "decks.txt")
    driver.trigger_menu("Table > Check an Answer")
    driver.focus(answer_panel.editor)
    driver.paste(format_bridge_output(DEALS, first=0))
    assert (answer_panel.source_label.text(), answer_panel.mistake_list.count()) == ("Input: 2 decks in decks.txt.", 2)
    row = answer_panel.mistake_list.visualItemRect(answer_panel.mistake_list.item(1))
    QTest.mouseClick(answer_panel.mistake_list.viewport(), Qt.MouseButton.LeftButton, pos=row.center())
    assert {card.code for card in driver.workspace.scene.seats[3].faces} == set(DEALS[1][1][::4])
    assert (answer_panel.editor.textCursor().blockNumber(), driver.workspace.state.board_index) == (4, 0)


def test_the_verdict_follows_the_deck_on_the_table(driver, answer_panel):
    driver.paste(format_bridge_output(DEALS[:1]))
    assert answer_panel.message_label.text().startswith("✗")
    driver.focus(driver.table)
    driver.paste(format_input(DEALS[:1]))
    assert answer_panel.source_label.text().startswith("Input: the deck on the table, dealt by North")
    assert answer_panel.message_label.text().startswith("✓")


def test_an_invalid_input_file_is_reported(driver, answer_panel):
    driver.open_text_as_file(format_input(DEALS).replace("SA", "SK", 1), "decks.txt")
    driver.trigger_menu("Table > Check an Answer")
    driver.focus(answer_panel.editor)
    driver.paste(format_bridge_output(DEALS))
    assert answer_panel.message_label.text().startswith("Not checked: the input, decks.txt, has faults")


def test_a_dropped_file_and_a_chosen_exercise(driver, answer_panel, tmp_path):
    (tmp_path / "out.txt").write_text(format_lines(HAND_TEMPLATE, deal_blocks()), "utf-16")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "out.txt")])
    assert driver.app.check_commands.try_handle_mime_data(data)
    assert answer_panel.message_label.text().startswith("✓ Right: four sorted hands of 13")
    driver.select_option(driver.app.toolbar.rules_combo, "Five-card")
    assert (
        answer_panel.mistake_list.item(0).text()
        == "Line 1. Player 1 has 13 cards, not 5 (and 3 more like it, on lines 2 to 4)"
    )


def test_a_huge_paste_is_not_judged(driver, answer_panel):
    driver.paste(DUPLICATE_CARD_ANSWER * 5000)
    assert answer_panel.message_label.text().startswith("Not checked: this output is too long")


def test_no_break_spaces_are_as_wrong_as_on_the_command_line(driver, answer_panel):
    driver.open_text_as_file(format_input(DEALS), "decks.txt")
    driver.trigger_menu("Table > Check an Answer")
    driver.paste(format_bridge_output(DEALS).replace(" ", "\u00a0"))
    assert answer_panel.message_label.text().startswith("✗ Wrong")
    assert "no-break spaces" in answer_panel.mistake_list.item(0).text()


def test_an_answer_sets_the_toolbars_rules(driver, answer_panel):
    driver.paste(DUPLICATE_CARD_ANSWER)
    assert driver.app.toolbar.rules_combo.currentText() == "Five-card hands"


def test_an_answer_that_starts_with_a_prompt_shows_the_students_own_hands(driver, answer_panel):
    driver.paste("Enter the deck:\n" + format_bridge_output(DEALS[:1]))
    assert answer_panel.mistake_list.item(0).text().startswith('Line 1. "Enter the deck:" is not a hand')
    assert driver.workspace.scene.event.startswith("Your answer")
    assert {card.code for card in driver.workspace.scene.seats[1].faces} == set(DEALS[0][1][::4])


def test_an_answer_with_no_hands_shows_no_cards(driver, answer_panel):
    driver.press_keys("Ctrl+D", "Esc")
    driver.paste("Segmentation fault")
    driver.qtbot.waitUntil(lambda: answer_panel.message_label.text().startswith("✗"))
    assert driver.face_up_cards == []


def find_check_buttons(driver):
    buttons = driver.window.findChildren(QPushButton)
    return [button for button in buttons if button.isVisible() and button.text() == "Check an Answer…"]


def test_the_first_window_has_no_check_button(driver):
    assert find_check_buttons(driver) == []
    driver.click("shuffle")
    assert find_check_buttons(driver) == []


@pytest.mark.parametrize(
    "start_exercise",
    [
        lambda driver: driver.select_option(driver.app.toolbar.rules_combo, "Five-card"),
        lambda driver: driver.paste(format_input(DEALS[:1])),
        lambda driver: driver.open_text_as_file(format_input(DEALS[:1]), "decks.txt"),
        lambda driver: driver.open_text_as_file(format_input(DEALS), "decks.txt"),
    ],
    ids=["rules", "pasted deck", "file of one deck", "file of two decks"],
)
def test_an_exercise_shows_a_button_that_opens_the_tab(driver, start_exercise):
    start_exercise(driver)
    (button,) = find_check_buttons(driver)
    driver.click(button)
    assert driver.panel.is_checking
    assert driver.panel.answer_panel.editor.text() == ""


def test_a_right_answer_is_green_and_a_wrong_one_is_red(driver, answer_panel):
    def get_banner_hue(answer):
        driver.paste(answer)
        image = answer_panel.message_label.grab().toImage()
        return image.pixelColor(2, image.height() // 2).hue()

    assert get_banner_hue(DUPLICATE_CARD_ANSWER.replace("8S 4H", "8S 4D")) in range(100, 160)
    assert get_banner_hue(DUPLICATE_CARD_ANSWER) in range(10)


def test_the_advice_on_hand_size_names_the_rules_box(driver, answer_panel):
    driver.paste(format_lines(HAND_TEMPLATE, ["AS 4H KD", "3H 9C 7D", "QH 2C 8D", "10D 9H 8S"]))
    assert answer_panel.message_label.text().endswith("deals 3 cards each, choose Custom in the Rules box.")
