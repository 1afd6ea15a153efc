from PySide6.QtTest import QTest

from cardtable import shuffle
from cardtable.analysis.conditions import matches_conditions, parse_conditions
from cardtable.model.seats import Seat, Vulnerability
from tests.samples import DEAL, DECK, DECK_DEAL, OTHER_DEAL, PLAYED_PBN, build_pbn_game, format_dotted_deal, parse_cards

THREE_BOARDS = build_pbn_game(1) + build_pbn_game(2, OTHER_DEAL) + build_pbn_game(3)
LESSON_CONDITIONS = "N: 15-17 hcp, balanced; S: 5+ hearts"


def summarise_boards(driver):
    return [
        (format_dotted_deal(board), board.number, board.dealer, board.vulnerable)
        for board in driver.workspace.state.boards
    ]


def test_a_teacher_makes_edits_saves_and_reopens_a_set(driver):
    driver.trigger_menu("Bridge > New Set")
    dialog = driver.dialog
    dialog.count_spin_box.setValue(12)
    dialog.seed_field.setText("lesson")
    dialog.form.editor.setText(LESSON_CONDITIONS)
    driver.qtbot.waitUntil(dialog.deal_button.isEnabled, timeout=30_000)
    assert "1 deal in 122" in dialog.form.message_label.text()
    driver.click_dialog_button("Deal")
    boards = driver.workspace.state.boards
    assert all(matches_conditions(board.fixed_hands, parse_conditions(LESSON_CONDITIONS)) for board in boards)
    assert {card.code for card in boards[11].fixed_hands[0]} == set(
        shuffle(12, seed="lesson", where=LESSON_CONDITIONS)[11]["hands"]["N"]
    )
    assert driver.window.windowTitle() == "New set* – Card Table"
    north, south = driver.face_up_cards[0], driver.face_up_cards[30]
    driver.drag_card(north, south)
    driver.rotate("North")
    assert south in driver.workspace.board.fixed_hands[Seat.SOUTH]
    driver.press_keys("PgDown", "Del", "Ctrl+S")
    path, before = driver.choose_file("lesson.pbn"), summarise_boards(driver)
    driver.open_text_as_file(path.read_text(), "again.pbn")
    assert (summarise_boards(driver), driver.board_numbers) == (before, [1, *range(3, 13)])


def test_controls_and_text_stay_in_sync(driver):
    driver.trigger_menu("Bridge > New Set")
    form = driver.dialog.form
    QTest.keyClicks(form.editor, "s: 5+ spades; ns: has sa")
    assert (form.cells["S", "spades"].currentText(), form.cells["NS", "has"].currentText()) == ("5+", "SA")
    QTest.keyClicks(form.cells["N", "hcp"].lineEdit(), "12")
    assert form.editor.text() == "N: 12 hcp; S: 5+ spades; NS: has SA"


def test_a_mistyped_or_impossible_condition_cannot_be_dealt(driver):
    driver.trigger_menu("Bridge > New Set")
    dialog = driver.dialog
    for text, message in (("N: 5 harts", '"5 harts"'), ("N: 38+ hcp", "impossible")):
        dialog.form.editor.setText(text)
        driver.qtbot.waitUntil(lambda message=message: message in dialog.form.message_label.text())
        assert not dialog.deal_button.isEnabled()


def test_a_swap_by_keyboard_says_what_it_dropped_and_can_be_undone_and_redone(driver):
    driver.open_text_as_file(PLAYED_PBN)
    driver.press_keys("Right", "Space", "Down", "Space")
    swapped = driver.deal_string
    assert swapped.startswith("N:KQ4.QJ2.9753.K84 AJT9")
    assert driver.status_text.startswith("Swapped ♠A and ♠Q. Dropped the play from trick 2, result")
    driver.press_keys("Ctrl+Z")
    assert (driver.deal_string, bool(driver.table.scene.auction)) == (DEAL, True)
    driver.press_keys("Ctrl+Shift+Z")
    assert driver.deal_string == swapped


def test_a_click_or_a_drag_to_nowhere_changes_nothing(driver):
    driver.paste(DEAL)
    driver.drag_card(*parse_cards("SA SA"))
    assert (driver.deal_string, driver.find_action("Edit > Undo").text()) == (DEAL, "&Undo Paste")


def test_typing_a_hand(driver):
    driver.paste(DEAL)
    driver.trigger_menu("Edit > Type a Hand")
    QTest.keyClicks(driver.dialog.cards_field, "AKQJT98765432..")
    assert not driver.dialog.ok_button.isEnabled()
    QTest.keyClicks(driver.dialog.cards_field, ".")
    driver.click_dialog_button("OK")
    assert driver.deal_string.split()[2] == "AKQJT98765432..."


def test_board_details_and_note(driver):
    driver.open_text_as_file(THREE_BOARDS)
    driver.trigger_menu("Bridge > Board Details")
    driver.type_text("Count your winners")
    driver.replace_text(driver.edit_panel.details_form.number_spin_box, "17")
    driver.select_option(driver.edit_panel.details_form.dealer_combo, "West")
    driver.select_option(driver.edit_panel.details_form.vulnerability_combo, "All")
    assert summarise_boards(driver)[0] == (DEAL, 17, Seat.WEST, Vulnerability.ALL)
    assert driver.table.scene.comments == driver.workspace.board.game.note == "Count your winners"


def test_add_append_move_renumber_rotate_and_delete_can_all_be_undone(driver):
    driver.open_text_as_file(THREE_BOARDS)
    original = summarise_boards(driver)
    driver.paste(DECK)
    driver.trigger_menu("Bridge > Add This Deal")
    (driver.directory / "more.txt").write_text(f"Board 9\n{DEAL}")
    driver.trigger_menu("Bridge > Append a File")
    driver.choose_file("more.txt")
    driver.press_keys("Alt+Up")
    assert driver.board_numbers == [1, 2, 3, 9, 4]
    driver.trigger_menu("Bridge > Renumber")
    driver.dialog.first_number_spin_box.setValue(11)
    driver.click(driver.dialog.cycle_check_box)
    driver.click_dialog_button("Renumber")
    assert summarise_boards(driver)[4] == (DECK_DEAL, 15, Seat.SOUTH, Vulnerability.NS)
    driver.rotate("East", "All")
    assert [board.dealer.letter for board in driver.workspace.state.boards] == list("WNESW")
    driver.panel.boards_panel.list_view.selectAll()
    driver.press_keys("Del")
    assert (driver.board_numbers, len(driver.face_up_cards)) == ([], 52)
    driver.press_keys(*["Ctrl+Z"] * 7)
    assert (summarise_boards(driver), driver.workspace.unsaved.boards is not None) == (original, False)


def test_selecting_the_boards_that_meet_conditions(driver):
    driver.open_text_as_file(THREE_BOARDS)
    driver.trigger_menu("Bridge > Select Boards")
    driver.dialog.form.editor.setText("N: balanced")
    driver.click_dialog_button("Select")
    assert (driver.workspace.state.selection, driver.status_text) == ((0, 2), "2 of 3 boards meet the conditions")


def test_points_and_shape_on_the_seat_labels(driver):
    driver.paste(DEAL)
    driver.trigger_menu("Bridge > Points and Shape")
    assert driver.table.scene.seats[Seat.EAST].points == "17 HCP · 4=2=3=4"
