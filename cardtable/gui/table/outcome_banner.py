"""The banner that states the result of a hand or a match, with an icon and colours for each outcome."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPen
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from cardtable.render.style import ALIGN_CENTRE, DARK_TEXT_COLOUR, GOLD, LIGHT_TEXT_COLOUR, create_font
from cardtable.workspace.scene import Outcome

_MIN_TEXT_SIZE = 9
_TEXT_FLAGS = ALIGN_CENTRE | Qt.TextFlag.TextWordWrap


class _Style(NamedTuple):
    top_colour: str
    bottom_colour: str
    text_colour: str
    icon_path: str  # SVG path data for a stroke in a 24 by 24 box


_TROPHY_PATH = "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3v1a5 5 0 0 0 4.4 5M17 5h4v1a5 5 0 0 1-4.4 5M12 14v5M8 21h8v-2H8z"
_STYLES = {
    Outcome.WIN: _Style("#fff0b3", GOLD, DARK_TEXT_COLOUR, _TROPHY_PATH),
    Outcome.LOSS: _Style("#454d59", "#2b313a", LIGHT_TEXT_COLOUR, "M12 4v16M5 13l7 7 7-7"),
    Outcome.DRAW: _Style("#2f5690", "#1c3a66", LIGHT_TEXT_COLOUR, "M5 9h14M5 15h14"),
    None: _Style("#0b3320", "#0b3320", LIGHT_TEXT_COLOUR, ""),
}


class OutcomeBanner(QWidget):
    def __init__(self, table: QWidget) -> None:
        super().__init__(table)
        self.headline = ""
        self.outcome: Outcome | None = None

    def configure(self, rect: QRectF, headline: str, outcome: Outcome | None) -> None:
        self.headline, self.outcome = headline, outcome
        self.setGeometry(rect.toRect())
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        style, rect = _STYLES[self.outcome], QRectF(self.rect()).adjusted(1, 1, -1, -1)
        height = rect.height()
        gradient = QLinearGradient(rect.topLeft(), rect.bottomLeft())
        gradient.setColorAt(0, QColor(style.top_colour))
        gradient.setColorAt(1, QColor(style.bottom_colour))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(255, 255, 255, 150), 1.5))
            painter.setBrush(gradient)
            painter.drawRoundedRect(rect, height / 7, height / 7)
            if style.icon_path:
                icon_size = min(0.72 * height, 0.2 * rect.width())
                icon_rect = QRectF(0.25 * icon_size, rect.center().y() - icon_size / 2, icon_size, icon_size)
                svg = (
                    f'<svg viewBox="0 0 24 24"><path d="{style.icon_path}" fill="none" stroke="{style.text_colour}"'
                    ' stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/></svg>'
                )
                QSvgRenderer(svg.encode()).render(painter, icon_rect)
                rect.setLeft(icon_rect.right())
            rect.adjust(0.1 * height, 0.05 * height, -0.1 * height, -0.05 * height)
            for text_size in range(max(_MIN_TEXT_SIZE, int(0.46 * height)), _MIN_TEXT_SIZE - 1, -1):
                painter.setFont(create_font(text_size, bold=True))
                if rect.contains(painter.boundingRect(rect, _TEXT_FLAGS, self.headline)):
                    break
            painter.setPen(style.text_colour)
            painter.drawText(rect, _TEXT_FLAGS, self.headline)
