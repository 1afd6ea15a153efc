"""The application's palette and style sheet, which follow the theme preference and the system's settings."""

from string import Template

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

from cardtable.gui.widgets.colours import DARK_COLOURS, LIGHT_COLOURS, ThemeColours, is_high_contrast_preferred
from cardtable.resources import RESOURCES_DIRECTORY

_SCHEME_BY_THEME = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
# The platform's style draws every other widget, with the system's palette.
_HIGH_CONTRAST_STYLE_SHEET = "Toast { background: palette(window); border: 2px solid palette(text); padding: 8px; }"


def _build_palette(colours: ThemeColours) -> QPalette:
    palette = QPalette(QColor(colours.button), QColor(colours.window))
    roles = QPalette.ColorRole
    for role, colour in {
        roles.Base: colours.base,
        roles.AlternateBase: colours.alternate_base,
        roles.Mid: colours.border,
        roles.PlaceholderText: colours.muted_text,
        roles.Highlight: colours.highlight,
        roles.Accent: colours.highlight,
        roles.HighlightedText: colours.highlighted_text,
        roles.Link: colours.focus,
        roles.LinkVisited: colours.focus,
    }.items():
        palette.setColor(role, QColor(colour))
    for role in (roles.WindowText, roles.Text, roles.ButtonText):
        palette.setColor(role, QColor(colours.text))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours.disabled_text))
    return palette


def _build_style_sheet(colours: ThemeColours) -> str:
    line_height = QFontMetrics(QApplication.font()).height()
    return Template((RESOURCES_DIRECTORY / "theme.qss").read_text("utf-8")).substitute(
        colours._asdict(),
        icons=(RESOURCES_DIRECTORY / "icons").as_posix(),
        indicator_size=line_height,
        spin_arrow_height=line_height * 4 // 5,
        indicator_radius=line_height // 2,
        arrow_button_width=line_height + 6,
        button_width=3 * line_height,
    )


class Theme(QObject):
    """The theme, reapplied whenever the system's colour scheme or contrast changes. High contrast overrides it.

    Construct it after the first window's widgets, since Qt restyles a widget each time that it is reparented.
    """

    def __init__(self, parent: QObject, theme_name: str) -> None:
        super().__init__(parent)
        # Without this, a style sheet stops a widget's font and palette from reaching its children.
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
        self._theme_name = theme_name
        self._style_hints = QApplication.styleHints()
        self._accessibility_hints = self._style_hints.accessibility()
        self._request_scheme()
        self._style_hints.colorSchemeChanged.connect(self._apply_scheme)
        self._accessibility_hints.contrastPreferenceChanged.connect(self._request_scheme)

    def select_theme(self, theme_name: str) -> None:
        if theme_name != self._theme_name:
            self._theme_name = theme_name
            self._request_scheme()

    def _request_scheme(self) -> None:
        """Request the theme's scheme for title bars and native dialogs, and apply it. Some platforms ignore it."""
        self._style_hints.setColorScheme(
            _SCHEME_BY_THEME["system" if is_high_contrast_preferred() else self._theme_name]
        )
        self._apply_scheme(self._style_hints.colorScheme())

    def _apply_scheme(self, system_scheme: Qt.ColorScheme) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        if is_high_contrast_preferred():
            palette, style_sheet = QPalette(), _HIGH_CONTRAST_STYLE_SHEET  # an empty palette inherits the system's
        else:
            scheme = system_scheme if self._theme_name == "system" else _SCHEME_BY_THEME[self._theme_name]
            colours = DARK_COLOURS if scheme is Qt.ColorScheme.Dark else LIGHT_COLOURS
            palette, style_sheet = _build_palette(colours), _build_style_sheet(colours)
        if style_sheet != application.styleSheet():
            application.setPalette(palette)
            application.setStyleSheet(style_sheet)
