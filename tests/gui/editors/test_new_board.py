import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from cardtable.model.cards import CARD_BY_CODE, SUITS
from cardtable.model.seats import SEATS, Vulnerability

N, E, S, W = SEATS
SPADES, HEARTS, DIAMONDS, CLUBS = SUITS


@pytest.fixture
def dialog(driver):
    driver.press_keys("Ctrl+Shift+B")
    driver.focus(driver.dialog.fields[N, SPADES])
    return driver.dialog


def type_suits(text):
    for suit in text.split("."):
        QTest.keyClicks(QApplication.focusWidget(), suit)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)


def paste_text(text):
    QApplication.clipboard().setText(text)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)


def test_three_hands_in_a_diagrams_order(driver, dialog):
    assert not dialog.ok_button.isEnabled()
    type_suits("akqj.AKQ.AKQ.AKQ.xxx.xxx.xxx.xxxx.10 9 8.JT98.JT9.JT9")
    assert [dialog.fields[S, suit].placeholderText() for suit in SUITS] == ["765", "765", "8765", "876"]
    driver.select_option(dialog.dealer_combo, "West")
    driver.select_option(dialog.vulnerability_combo, "NS")
    driver.click_dialog_button("OK")
    assert driver.deal_string == "N:AKQJ.AKQ.AKQ.AKQ T98.JT98.JT9.JT9 765.765.8765.876 432.432.432.5432"
    assert (driver.workspace.board.dealer, driver.workspace.board.vulnerable) == (W, Vulnerability.NS)


def test_a_taken_card_names_its_holder(dialog):
    type_suits("A....A")
    assert dialog.message_label.text() == "North already has the ♠A."
    assert not dialog.ok_button.isEnabled()
    assert not dialog.deal_rest_button.isEnabled()


def test_an_ending_by_clicks(driver, dialog):
    for seat, code in zip(SEATS, ("SA", "HT", "D2", "CK"), strict=True):
        assert not dialog.ok_button.isEnabled()
        driver.focus(dialog.fields[seat, HEARTS])
        driver.click(dialog.card_picker.buttons[CARD_BY_CODE[code]])
        assert dialog.card_picker.buttons[CARD_BY_CODE[code]].text() == seat.letter
    driver.click_dialog_button("OK")
    assert driver.deal_string == "N:A... .T.. ..2. ...K"


def test_a_pasted_hand_and_any_others(driver, dialog):
    driver.focus(dialog.fields[S, CLUBS])
    paste_text("♠AKxxx ♥Q10x ♦- ♣J9876")
    assert dialog.message_label.text().startswith("OK leaves North, West and East unknown.")
    driver.click_dialog_button("Deal the Rest")
    driver.click_dialog_button("OK")
    assert driver.deal_string.split()[2] == "AK432.QT2..J9876"
    assert [len(hand) for hand in driver.workspace.board.fixed_hands] == [13] * 4


def test_the_context_menu_pastes_a_deal_too(dialog):
    field = dialog.fields[N, SPADES]
    QApplication.clipboard().setText("W:A... K... Q... J...")
    QApplication.sendEvent(field, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QPoint()))
    menu = field.findChild(QMenu)
    next(action for action in menu.actions() if "Paste" in action.text()).trigger()
    menu.close()
    assert [dialog.fields[seat, SPADES].text() for seat in SEATS] == ["K", "Q", "J", "A"]


def test_a_paste_that_is_no_deal_changes_nothing(dialog):
    paste_text("AK")
    paste_text("<b>Dear Sir</b>")
    assert dialog.fields[N, SPADES].text() == "AK"
    assert dialog.message_label.text().startswith("Nothing was pasted")


def test_it_fits_a_small_screen(dialog):
    assert dialog.width() <= 1366
    assert dialog.height() <= 690  # leaves space for a title bar and a task bar
