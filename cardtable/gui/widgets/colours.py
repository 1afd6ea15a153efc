"""The theme's colours for the light, dark and high-contrast schemes."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPalette


class ThemeColours(NamedTuple):
    window: str  # behind panels and dialogs
    base: str  # behind lists, fields and menus
    alternate_base: str
    button: str
    hover: str  # under the pointer
    separator: str
    border: str  # of a control
    text: str
    muted_text: str
    disabled_text: str
    error: str
    focus: str
    bar: str  # behind the menu bar, the toolbar and the status bar
    bar_raised: str
    bar_hover: str
    bar_text: str = "#f6f1e1"
    bar_muted_text: str = "#c3d6c8"
    bar_disabled_text: str = "#6f9580"
    highlight: str = "#1c7045"
    highlighted_text: str = "#ffffff"
    accent: str = "#f5c542"
    accent_hover: str = "#ffd966"
    accent_text: str = "#1d2a1f"
    accent_border: str = "#a98f45"


LIGHT_COLOURS = ThemeColours(
    window="#f4efe2",
    base="#fffdf7",
    alternate_base="#f8f4e9",
    button="#fbf8ee",
    hover="#e6eddc",
    separator="#ddd5bf",
    border="#8c8a74",
    text="#1d2a22",
    muted_text="#55635a",
    disabled_text="#9a9c8c",
    error="#b3261e",
    focus="#1c7045",
    bar="#0c2f1e",
    bar_raised="#1a4630",
    bar_hover="#265a3f",
)
DARK_COLOURS = ThemeColours(
    window="#18221d",
    base="#101814",
    alternate_base="#16201b",
    button="#25332b",
    hover="#2d4236",
    separator="#304037",
    border="#64796c",
    text="#ece9dc",
    muted_text="#a5b5aa",
    disabled_text="#66756c",
    error="#ff9d94",
    focus="#f5c542",
    bar="#0a1d14",
    bar_raised="#173526",
    bar_hover="#224a35",
)


def is_high_contrast_preferred() -> bool:
    # PySide deletes an intermediate object in a call chain, so each needs a reference.
    style_hints = QGuiApplication.styleHints()
    accessibility = style_hints.accessibility()
    return accessibility.contrastPreference() is Qt.ContrastPreference.HighContrast


def _with_system_colours(colours: ThemeColours, palette: QPalette) -> ThemeColours:
    """Return `colours` with every surface, outline and text colour but `error` taken from `palette`."""
    disabled_text = palette.color(QPalette.ColorGroup.Disabled, QPalette.ColorRole.WindowText)
    field_names_and_colours = (
        ("window button hover bar bar_raised bar_hover accent accent_hover", palette.window().color()),
        ("base alternate_base", palette.base().color()),
        ("text muted_text bar_text bar_muted_text accent_text", palette.windowText().color()),
        ("separator border accent_border", palette.windowText().color()),
        ("disabled_text bar_disabled_text", disabled_text),
        ("highlight focus", palette.highlight().color()),
        ("highlighted_text", palette.highlightedText().color()),
    )
    return colours._replace(
        **{name: colour.name() for field_names, colour in field_names_and_colours for name in field_names.split()}
    )


def get_theme_colours() -> ThemeColours:
    palette = QGuiApplication.palette()
    colours = DARK_COLOURS if palette.window().color().lightness() < 128 else LIGHT_COLOURS
    return _with_system_colours(colours, palette) if is_high_contrast_preferred() else colours
