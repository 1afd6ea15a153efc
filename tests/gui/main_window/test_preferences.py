import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessibilityHints, QGuiApplication
from PySide6.QtWidgets import QApplication

from cardtable.gui.widgets.colours import DARK_COLOURS, LIGHT_COLOURS, get_theme_colours
from tests.gui.main_window.test_theme import get_painted_colour, set_system_scheme
from tests.samples import PLAYED_PBN


def select_theme(driver, label):
    driver.press_keys("Ctrl+Shift+P")
    driver.select_option(driver.dialog.theme_combo, label)
    driver.click_dialog_button("Close")


@pytest.fixture
def set_contrast(monkeypatch):
    """A function that simulates a change of the system's contrast preference."""
    style_hints = QGuiApplication.styleHints()
    accessibility = style_hints.accessibility()

    def set_preference(preference):
        monkeypatch.setattr(QAccessibilityHints, "contrastPreference", lambda _self: preference)
        accessibility.contrastPreferenceChanged.emit(preference)
        QApplication.processEvents()

    return set_preference


def test_changes_apply_while_the_dialog_is_open(driver):
    driver.trigger_menu("Edit > Preferences")
    driver.select_option(driver.dialog.theme_combo, "Dark")
    driver.select_option(driver.dialog.speed_combo, "Fast")
    driver.click(driver.dialog.four_colours_check_box)
    QApplication.processEvents()  # delivers the palette change
    assert get_painted_colour(driver.panel, x=1) == DARK_COLOURS.window
    assert driver.workspace.preferences.speed == "fast"
    assert driver.workspace.preferences.four_colours


def test_changes_persist_across_launches(launch_app):
    first_driver = launch_app()
    first_driver.trigger_menu("Edit > Preferences")
    first_driver.select_option(first_driver.dialog.theme_combo, "Dark")
    first_driver.select_option(first_driver.dialog.speed_combo, "No animation")
    first_driver.click(first_driver.dialog.four_colours_check_box)
    first_driver.dialog.reject()
    driver = launch_app()
    driver.trigger_menu("Edit > Preferences")
    assert driver.dialog.theme_combo.currentText() == "Dark"
    assert driver.dialog.speed_combo.currentText() == "No animation"
    assert driver.dialog.four_colours_check_box.isChecked()
    assert get_painted_colour(driver.panel, x=1) == DARK_COLOURS.window


def test_an_explicit_theme_ignores_the_system_scheme(driver):
    select_theme(driver, "Light")
    set_system_scheme(Qt.ColorScheme.Dark)
    assert get_painted_colour(driver.panel, x=1) == LIGHT_COLOURS.window


def test_the_system_theme_can_be_restored(driver):
    select_theme(driver, "Dark")
    select_theme(driver, "Same as the system")
    assert get_painted_colour(driver.panel, x=1) == LIGHT_COLOURS.window


def test_high_contrast_overrides_the_theme_until_it_is_disabled(driver, set_contrast):
    select_theme(driver, "Dark")
    set_contrast(Qt.ContrastPreference.HighContrast)
    system_colour = QApplication.palette().window().color().name()
    assert system_colour not in (LIGHT_COLOURS.window, DARK_COLOURS.window)
    assert get_painted_colour(driver.panel, x=1) == system_colour
    assert get_painted_colour(driver.window.statusBar(), x=1) == system_colour
    assert get_theme_colours().bar_text == QApplication.palette().windowText().color().name()
    set_contrast(Qt.ContrastPreference.NoPreference)
    assert get_painted_colour(driver.panel, x=1) == DARK_COLOURS.window


def test_high_contrast_redraws_the_toolbar_icons_in_the_text_colour(driver, set_contrast):
    driver.press_keys("Ctrl+Shift+L")
    set_contrast(Qt.ContrastPreference.HighContrast)
    driver.qtbot.wait(10)
    for button in (driver.app.toolbar.buttons["open"], driver.app.play_toolbar.buttons["hint"]):
        image = button.icon().pixmap(button.iconSize()).toImage()
        colours = [image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height())]
        assert {colour.name() for colour in colours if colour.alpha() == 255} == {
            button.palette().windowText().color().name()
        }


def test_a_theme_change_recolours_the_list_of_tricks(driver):
    driver.open_text_as_file(PLAYED_PBN)
    driver.press_keys("Ctrl+L", "End")
    select_theme(driver, "Dark")
    QApplication.processEvents()
    grid = driver.panel.tricks_played_panel.grid
    spade_items = grid.findItems("♠", Qt.MatchFlag.MatchStartsWith)
    assert {item.foreground().color().name() for item in spade_items} == {DARK_COLOURS.text}
