import sys
from unittest.mock import patch

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication

from cardtable.model.seats import Seat

MENU_PATH = "Bridge > Statistics"


def build_boards_pbn(count):
    """North holds twelve spades, and the missing spade differs on each board."""
    games = []
    for number, rank in enumerate("23456789TJQKA"[:count], start=1):
        rest = "AKQJT98765432".replace(rank, "")
        deal = f"N:{rest}.{rank}.. {rank}.{rest}.. ..AKQJT98765432. ...AKQJT98765432"
        games.append(f'[Board "{number}"]\n[Deal "{deal}"]\n')
    return "\n".join(games)


def test_it_needs_a_set_with_a_whole_deal(driver):
    assert not driver.find_action(MENU_PATH).isEnabled()
    driver.open_text_as_file('[Deal "N:A... K... Q... J..."]\n\n[Deal "N:2... K... Q... J..."]\n')
    driver.trigger_menu(MENU_PATH)
    assert not driver.dialogs
    assert "four hands of 13 cards" in driver.status_text


@pytest.mark.parametrize("count", [1, 8])
def test_copy_and_save(driver, count):
    driver.open_text_as_file(build_boards_pbn(count))
    driver.trigger_menu(MENU_PATH)
    driver.click_dialog_button("Copy")
    picture = QApplication.clipboard().image()
    assert picture.size() == QSize(2400, 1224)
    assert picture.pixelColor(50, 130).name() == "#fdeccb"  # the banner of an odd set
    driver.click_dialog_button("Copy as Text")
    assert driver.clipboard_text.startswith("A fair shuffle would give a set this odd")
    assert f"Counted {count} deal" in driver.clipboard_text
    driver.click_dialog_button("Save PDF")
    assert driver.choose_file("charts.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Qt's own printer chooser")
def test_print(driver):
    driver.open_text_as_file(build_boards_pbn(2))
    driver.trigger_menu(MENU_PATH)
    driver.print_to_file("printed.pdf")
    assert driver.status_text == "Sent to the printer"
    assert (driver.directory / "printed.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("text", "is_shown"),
    [(build_boards_pbn(7), False), ("\n".join([build_boards_pbn(1)] * 9), False), (build_boards_pbn(8), True)],
)
def test_statistics_are_rejected_if_few_deals_would_reveal_a_hidden_hand(driver, text, is_shown):
    driver.open_text_as_file(text)
    driver.workspace.view_controller.toggle_hidden(Seat.EAST)
    driver.trigger_menu(MENU_PATH)
    assert bool(driver.dialogs) == is_shown
    assert ("hidden hand" in driver.status_text) != is_shown


@pytest.mark.parametrize("screen_size", [QSize(1366, 728), QSize(960, 500)])
def test_it_fits_a_small_screen(driver, screen_size):
    driver.open_text_as_file(build_boards_pbn(2))
    with patch.object(QScreen, "availableSize", lambda _: screen_size):
        driver.trigger_menu(MENU_PATH)
    assert driver.dialog.width() <= screen_size.width()
    assert driver.dialog.height() + 30 <= screen_size.height()


@pytest.mark.parametrize(("base", "text"), [("#101814", "#ece9dc"), ("#fffdf7", "#1d2a22")])
def test_charts_follow_the_theme_and_the_copy_stays_white(driver, base, text):
    driver.open_text_as_file(build_boards_pbn(8))
    driver.trigger_menu(MENU_PATH)
    hints = QApplication.styleHints()
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark if base == "#101814" else Qt.ColorScheme.Light)
    image = driver.dialog.layout().itemAt(0).widget().grab().toImage()
    driver.click_dialog_button("Copy")
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Light)
    assert image.pixelColor(1, 1).name() == base
    assert text in {image.pixelColor(x, y).name() for x in range(image.width() // 4) for y in range(image.height())}
    assert QApplication.clipboard().image().pixelColor(1, 1).name() == "#ffffff"
