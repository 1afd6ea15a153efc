import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from cardtable.gui.widgets.colours import DARK_COLOURS, LIGHT_COLOURS

SURFACES = ["window", "base", "alternate_base", "button", "hover"]
TEXT_ON_SURFACE = [
    *((text_colour, surface) for text_colour in ("text", "muted_text", "error") for surface in SURFACES),
    *(
        (text_colour, surface)
        for text_colour in ("bar_text", "bar_muted_text")
        for surface in ("bar", "bar_raised", "bar_hover")
    ),
    ("highlighted_text", "highlight"),
    ("bar_text", "highlight"),
    ("accent_text", "accent"),
    ("accent_text", "accent_hover"),
]
parametrize_schemes = pytest.mark.parametrize("colours", [LIGHT_COLOURS, DARK_COLOURS], ids=["light", "dark"])


def compute_luminance(colour):
    channels = [
        channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
        for channel in QColor(colour).getRgbF()[:3]
    ]
    return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2]


def compute_contrast(first_colour, second_colour):
    darker, lighter = sorted(map(compute_luminance, (first_colour, second_colour)))
    return (lighter + 0.05) / (darker + 0.05)


def get_painted_colour(widget, x=4):
    """Return the rendered colour of `widget` at `x`, halfway down."""
    point = widget.mapTo(widget.window(), widget.rect().topLeft())
    image = widget.window().grab().toImage()
    return image.pixelColor(point.x() + x, point.y() + widget.height() // 2).name()


def set_system_scheme(scheme):
    QApplication.styleHints().colorSchemeChanged.emit(scheme)
    QApplication.processEvents()


def test_contrast_is_measured_as_wcag_does():
    assert compute_contrast("#767676", "white") == pytest.approx(4.54, abs=0.01)


@parametrize_schemes
def test_all_text_meets_wcag_aa(colours):
    colour_by_name = colours._asdict()
    assert [
        pair for pair in TEXT_ON_SURFACE if compute_contrast(colour_by_name[pair[0]], colour_by_name[pair[1]]) < 4.5
    ] == []


@parametrize_schemes
@pytest.mark.parametrize("outline", ["focus", "border"])
def test_focus_rings_and_the_edges_of_controls_meet_wcag_aa(colours, outline):
    assert min(compute_contrast(getattr(colours, outline), surface) for surface in (colours.window, colours.base)) >= 3


def test_deal_is_the_only_gold_button(driver):
    buttons = driver.app.toolbar.buttons
    assert [name for name, button in buttons.items() if get_painted_colour(button) == LIGHT_COLOURS.accent] == ["deal"]


def test_the_window_follows_the_system_colour_scheme(driver):
    set_system_scheme(Qt.ColorScheme.Dark)
    assert get_painted_colour(driver.panel, x=1) == DARK_COLOURS.window
    assert driver.panel.deck_panel.palette().text().color().name() == DARK_COLOURS.text
    set_system_scheme(Qt.ColorScheme.Light)
    assert get_painted_colour(driver.panel, x=1) == LIGHT_COLOURS.window


def test_the_edit_tabs_calls_are_light_in_the_dark_scheme(driver):
    driver.press_keys("Ctrl+U")
    driver.type_text("1n ")
    set_system_scheme(Qt.ColorScheme.Dark)
    grid = driver.edit_panel.calls_form.grid
    cell = grid.grab(grid.get_step_rect(0).adjusted(6, 4, -6, -4)).toImage()
    lightest = max(cell.pixelColor(x, y).lightness() for x in range(cell.width()) for y in range(cell.height()))
    set_system_scheme(Qt.ColorScheme.Light)
    assert lightest > 180


def test_an_error_is_red_in_either_scheme_until_it_is_corrected(driver):
    driver.press_keys("Ctrl+Shift+N")
    form = driver.dialog.form

    def get_text_colour():
        return form.message_label.palette().windowText().color().name()

    form.editor.setText("N: 5 harts")
    assert get_text_colour() == LIGHT_COLOURS.error
    set_system_scheme(Qt.ColorScheme.Dark)
    assert get_text_colour() == DARK_COLOURS.error
    form.editor.setText("")
    assert get_text_colour() == DARK_COLOURS.text


@pytest.mark.parametrize("name", ["shuffle", "deal", "export"])
def test_the_three_main_buttons_keep_their_labels_in_the_smallest_window(driver, name):
    driver.window.resize(760, 480)
    driver.qtbot.waitUntil(lambda: driver.app.toolbar.width() == 760)
    assert driver.app.toolbar.buttons[name].toolButtonStyle() is Qt.ToolButtonStyle.ToolButtonTextBesideIcon
