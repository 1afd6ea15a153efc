import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QPlainTextEdit, QTextBrowser

from cardtable.gui.table.deal_clip import build_deal_clip
from cardtable.model.cards import NEW_DECK
from cardtable.model.seats import Seat
from cardtable.model.shuffling import SeededRandom
from tests.samples import DEAL, DECK, DECK_DEAL, DECK_TEXT, OTHER_DEAL, build_pbn_game, parse_cards

THREE_BOARDS = build_pbn_game(1) + build_pbn_game(2, OTHER_DEAL) + build_pbn_game(3, DECK_DEAL)


def test_it_opens_with_a_deck_waiting_and_the_focus_on_the_table(launch_app):
    driver = launch_app()
    assert (driver.window.windowTitle(), driver.face_up_cards, driver.workspace.state.is_waiting) == (
        "Card Table",
        [],
        True,
    )
    assert "Press Deal" in driver.table.accessibleDescription()
    assert not driver.panel.tabs.tabBar().isVisible()


def test_shuffle_then_deal_by_the_buttons(driver):
    sample = driver.workspace.board.deck
    driver.set_speed("fast")
    driver.click("shuffle")
    assert driver.animator.is_playing
    driver.qtbot.waitUntil(lambda: not driver.animator.is_playing)
    assert (driver.face_up_cards, driver.workspace.board.deck != sample) == ([], True)
    driver.click("deal")
    assert driver.app.toolbar.buttons["deal"].text() == "Pause"
    driver.qtbot.waitUntil(lambda: not driver.animator.is_playing)
    assert set(driver.face_up_cards) == set(NEW_DECK)
    assert driver.app.toolbar.buttons["deal"].text() == "Deal"


def test_a_deal_takes_about_five_seconds_and_ends_where_the_cards_rest(driver):
    driver.press_keys("Ctrl+D", "Esc")
    clip = build_deal_clip(driver.table.scene, driver.animator.table_painter.layout, 0, 52)
    assert 4700 < clip.duration_ms < 5400
    assert clip.get_frame(clip.duration_ms).poses == driver.animator.frame.poses


def test_partial_repaints_leave_no_stale_pixels(driver):
    driver.press_keys("Ctrl+D", "Esc")
    table = driver.table
    clip = build_deal_clip(table.scene, driver.animator.table_painter.layout, 0, 52)
    for time_ms in range(0, int(clip.duration_ms), 110):
        driver.animator.show_frame(clip.get_frame(time_ms))
        QApplication.processEvents()
        if sum(1 for pose in driver.animator.frame.poses if pose.spin) > 18:
            continue  # unsmoothed, a clipped card samples other pixels; a trail would show in the frames after
        on_screen = driver.window.screen().grabWindow(driver.window.winId()).toImage()
        on_table = on_screen.copy(QRect(table.mapTo(driver.window, QPoint()), table.size()))
        with QPainter(on_table) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
            painter.drawPixmap(0, 0, table.grab())
        pixels = bytes(on_table.constBits())
        # Scaling may round another way where a card is clipped.
        assert max(pixels[1::4]) < 16, time_ms


def test_no_svg_is_drawn_in_mid_deal(driver, monkeypatch):
    driver.window.resize(1203, 701)
    driver.press_keys("Ctrl+D")
    drawn = []
    monkeypatch.setattr(QSvgRenderer, "render", lambda *arguments: drawn.append(arguments))
    clip = build_deal_clip(driver.table.scene, driver.animator.table_painter.layout, 0, 52)
    for time_ms in range(0, int(clip.duration_ms), 100):
        driver.animator.show_frame(clip.get_frame(time_ms))
        driver.table.repaint()
    assert drawn == []


def test_a_pasted_deck_takes_its_dealer_and_is_dealt(driver):
    driver.paste(DECK)
    assert driver.animator.is_dealing
    driver.press_keys("Esc", "Ctrl+Shift+C")
    assert (driver.clipboard_text, driver.app.toolbar.dealer_combo.currentText()) == (DECK_TEXT, "West")
    assert " ".join(card.code for card in driver.face_up_cards[:13]) == DECK_TEXT.splitlines()[2][3:]
    assert {pose.face for pose in driver.animator.frame.poses if pose.glow_opacity} == set(parse_cards("SA HA DA CA"))


def test_a_pasted_deck_with_no_dealer_keeps_the_chosen_one(driver):
    driver.select_option(driver.app.toolbar.dealer_combo, "West")
    driver.paste(DECK[2:])
    assert driver.deal_string == DECK_DEAL


def test_pasted_hands_are_shown_as_bridge_players_read_them(driver):
    driver.paste(DEAL)
    assert (driver.animator.is_playing, driver.face_up_cards[:4]) == (False, list(parse_cards("SA SK S4 HQ")))
    driver.trigger_menu("View > Order > Sorted by the Rules")
    assert driver.face_up_cards[:4] == list(parse_cards("C4 C8 CK D3"))


def test_a_bad_paste_is_marked_and_the_table_keeps_its_deck(driver):
    before = driver.workspace.board
    driver.paste(DECK.replace("H8", "H7"))
    deck = driver.panel.deck_panel
    assert driver.workspace.board == before
    assert "♥7 twice" in deck.message_label.text()
    assert [mark.cursor.selectedText() for mark in deck.editor.extraSelections()] == ["H7", "H7"]


def test_the_mark_finds_its_card_among_invisible_characters(driver):
    text = " ".join(f"{card.suit.symbol}\ufe0f{card.rank_label}" for card in NEW_DECK).replace("♥\ufe0f8", "♥\ufe0f7")
    driver.paste(text)
    assert driver.panel.deck_panel.editor.extraSelections()[0].cursor.selectedText() == "♥\ufe0f7"


def test_typing_a_deck_updates_the_hands_with_no_animation(driver):
    before, editor = driver.workspace.board, driver.panel.deck_panel.editor
    driver.focus(editor)
    editor.selectAll()
    QTest.keyClicks(editor, " ".join(DECK.split())[:-1])
    assert (driver.workspace.board, "51 of 52" in driver.panel.deck_panel.message_label.text()) == (before, True)
    QTest.keyClicks(editor, "K")
    assert (driver.deal_string, driver.animator.is_playing, editor.toPlainText()) == (
        DECK_DEAL,
        False,
        " ".join(DECK.split()),
    )
    assert driver.panel.deck_panel.hands_view.toPlainText().startswith(DECK_TEXT)


def test_a_deck_pasted_into_the_editor_replaces_its_text_and_other_keys_pass_through(driver):
    driver.focus(driver.panel.deck_panel.editor)
    driver.paste(DECK)
    assert (driver.panel.deck_panel.editor.toPlainText(), driver.deal_string) == (DECK, DECK_DEAL)
    driver.press_keys("Ctrl+D")
    assert driver.animator.is_dealing
    driver.press_keys("Ctrl+E")
    assert driver.dialog.windowTitle() == "Export"


def test_pause_and_step(driver):
    driver.paste(DECK)
    driver.click("deal")
    dealt = driver.animator.frame.cards_dealt
    assert driver.animator.is_paused
    for _ in range(17 - dealt):
        driver.click("step")
    driver.qtbot.waitUntil(lambda: len(driver.face_up_cards) == 17)
    assert driver.status_text == "Card 17 of 52: ♥4 to North"
    driver.click("deal")
    driver.qtbot.waitUntil(lambda: driver.animator.frame.cards_dealt > 20)


def test_stepping_to_the_last_card_ends_the_deal(driver):
    driver.select_option(driver.app.toolbar.rules_combo, "Five")
    driver.press_keys(*["Ctrl+."] * 20)
    driver.qtbot.waitUntil(lambda: not driver.animator.is_playing)
    assert len(driver.face_up_cards) == 20


def test_deal_on_a_dealt_table_replays_it_with_a_hint(driver):
    driver.paste(DEAL)
    driver.press_keys("Ctrl+D")
    assert (driver.animator.is_dealing, "Shuffle for new hands" in driver.status_text) == (True, True)
    driver.press_keys("Esc")
    assert (driver.deal_string, "Shuffle for new hands" in driver.status_text) == (DEAL, True)


@pytest.mark.parametrize("keys", ["Ctrl+Shift+C", "Ctrl+K", "Ctrl+1", "Ctrl+Z", "Ctrl+O", "Ctrl+Q"])
def test_any_other_command_first_finishes_the_animation(driver, keys):
    driver.press_keys("Ctrl+N", keys)
    assert not driver.animator.is_playing


def test_a_resize_in_mid_deal_carries_on(driver):
    driver.paste(DECK)
    driver.window.resize(900, 600)
    driver.qtbot.waitUntil(lambda: driver.animator.table_painter.layout.width == 900)
    assert (driver.animator.is_dealing, driver.panel.isVisible()) == (True, False)
    driver.press_keys("Esc")
    assert driver.animator.table_painter.layout.card_width >= 70


def test_dealer_and_rules_deal_the_same_deck_again_at_once(driver):
    driver.paste(DECK)
    driver.click(driver.table.dealer_buttons[Seat.NORTH])
    assert (driver.animator.is_playing, driver.workspace.board.deck) == (False, NEW_DECK)
    driver.select_option(driver.app.toolbar.rules_combo, "Four piles")
    east = driver.table.scene.seats[Seat.EAST]
    assert (east.title, east.faces) == ("East · Player 1", NEW_DECK[:13])


def test_given_hands_stay_under_any_rules_and_a_new_dealer_can_be_undone(driver):
    driver.open_text_as_file(THREE_BOARDS)
    driver.select_option(driver.app.toolbar.rules_combo, "Five-card")
    driver.select_option(driver.app.toolbar.dealer_combo, "South")
    assert (driver.deal_string, driver.workspace.board.dealer, "*" in driver.window.windowTitle()) == (
        DEAL,
        Seat.SOUTH,
        True,
    )
    driver.press_keys("Ctrl+Z")
    assert (driver.workspace.board.dealer, "*" in driver.window.windowTitle()) == (Seat.NORTH, False)


def test_shuffle_and_paste_leave_an_open_file_alone_and_undo_brings_each_back(driver):
    driver.open_text_as_file(THREE_BOARDS)
    driver.press_keys("Ctrl+R")
    shuffled = driver.deal_string
    driver.paste(DECK)
    assert (driver.board_numbers, driver.workspace.unsaved.boards is not None) == ([1, 2, 3], False)
    for deal in (shuffled, DEAL):
        driver.press_keys("Ctrl+Z")
        assert driver.deal_string == deal
    driver.press_keys("Ctrl+Z")
    assert driver.board_numbers == []


def test_page_keys_change_board_and_stop_at_the_ends(driver):
    driver.open_text_as_file(THREE_BOARDS)
    observations = []
    for key in ("PgUp", "PgDown", "PgDown", "PgDown", "PgUp"):
        driver.press_keys(key)
        observations.append(
            (driver.workspace.board.number, *driver.workspace.state.selection, driver.animator.is_playing)
        )
    assert observations == [(number, number - 1, False) for number in (1, 2, 3, 3, 2)]


def test_a_seed_can_be_copied_and_typed(driver):
    driver.trigger_menu("Table > Deck > Shuffle from a Seed")
    QTest.keyClicks(driver.dialog.findChild(QLineEdit), "club night")
    driver.click_dialog_button("Shuffle")
    driver.trigger_menu("Table > Deck > Copy the Seed")
    assert (driver.workspace.board.deck, driver.clipboard_text) == (
        SeededRandom("club night").shuffle_cards(),
        "club night",
    )


def test_the_sample_deck_has_a_seed_that_deals_it_again(driver):
    driver.trigger_menu("Table > Deck > Copy the Seed")
    assert driver.workspace.board.deck == SeededRandom(driver.clipboard_text).shuffle_cards()


def test_a_new_deck_lies_face_up_in_order(driver):
    driver.trigger_menu("Table > Deck > New Deck in Order")
    assert driver.face_up_cards == list(NEW_DECK)
    assert driver.table.get_tooltip_at(QPointF(driver.get_card_point(NEW_DECK[13]))) == "♥A is card number 14"
    driver.press_keys("Ctrl+D")
    assert driver.animator.is_dealing


def test_order_and_aces(driver):
    driver.paste(DECK)
    driver.trigger_menu("View > Order > As Dealt")
    assert driver.face_up_cards[:3] == list(parse_cards("SA S5 S9"))
    driver.select_option(driver.app.toolbar.rules_combo, "Custom")
    driver.select_option(driver.dialog.aces_combo, "Low")
    driver.dialog.accept()
    driver.wait_until_idle()
    assert "aces are low" in driver.table.get_tooltip_at(QPointF(driver.get_card_point(*parse_cards("SK"))))


def test_no_animation_is_a_speed(driver):
    driver.set_speed("none")
    driver.press_keys("Ctrl+N")
    assert (driver.animator.is_playing, len(driver.face_up_cards)) == (False, 52)


def test_every_control_has_a_name_and_tab_reaches_the_seat_labels(driver):
    controls = [*driver.table.findChildren(QAbstractButton), *driver.app.toolbar.buttons.values()]
    controls += [*driver.window.findChildren(QComboBox), *driver.window.findChildren(QPlainTextEdit)]
    assert all(control.accessibleName() for control in controls)
    driver.press_keys("Tab", "Space")
    assert driver.window.focusWidget() in driver.table.dealer_buttons + driver.table.visibility_buttons
    assert driver.window.focusWidget().focusPolicy() & Qt.FocusPolicy.TabFocus


def test_help_lists_the_keys_and_its_deck_can_be_pasted(driver):
    driver.press_keys("F1")
    text = driver.dialog.findChild(QTextBrowser).toPlainText()
    assert "Shuffle and Deal" in text
    driver.click_dialog_button("Close")
    driver.paste(text[text.index("North") : text.index("Cards can")])
    assert driver.animator.is_dealing


def test_the_open_list_of_rules_says_what_each_does(driver):
    combo_box = driver.app.toolbar.rules_combo
    combo_box.showPopup()
    assert combo_box.itemData(2, Qt.ItemDataRole.AccessibleDescriptionRole) == "Five-card hands: 5 cards each, aces low"
    combo_box.hidePopup()
    assert combo_box.currentText() == "Bridge"
