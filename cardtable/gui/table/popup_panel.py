"""A rich-text popup over the table, for a call's meaning and for the score."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from cardtable.render.style import DARK_TEXT_COLOUR, GOLD, PANEL_COLOUR


class PopupPanel(QLabel):
    def __init__(self, table: QWidget) -> None:
        super().__init__(table)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setIndent(0)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def set_html(self, html: str, text_size: float, width: float) -> None:
        """Show `html` at `width` pixels, and resize to the height that it needs."""
        size = round(text_size)
        style_sheet = (
            f"background: {PANEL_COLOUR}; color: {DARK_TEXT_COLOUR}; font-size: {size}px;"
            f"border: {max(1, size // 9)}px solid {GOLD};"
            f"border-radius: {size // 2}px; padding: {size // 3}px {size // 2}px"
        )
        if style_sheet != self.styleSheet():
            self.setStyleSheet(style_sheet)
        self.setText(html)
        self.ensurePolished()
        self.resize(int(width), self.heightForWidth(int(width)))
