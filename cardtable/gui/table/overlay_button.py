"""Custom-painted buttons that overlay the table and scale with it."""

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from cardtable.render.style import (
    ALIGN_CENTRE,
    DARK_TEXT_COLOUR,
    GOLD,
    LIGHT_TEXT_COLOUR,
    PANEL_COLOUR,
    create_font,
    draw_text,
    fill_rounded_rect,
    measure_text_width,
)

GREEN = "#27734b"
DARK_GREEN = "#0b3320"


class OverlayButton(QAbstractButton):
    """A text button that Space clicks while it has the focus, and Enter never clicks."""

    hover_changed = Signal()

    def __init__(self, parent: QWidget, text: str, fill_colour: str = PANEL_COLOUR) -> None:
        super().__init__(parent)
        self.setText(text)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.fill_colour = fill_colour
        self.symbol_colours: dict[str, str] = {}
        self.text_size = 12.0
        self.is_selected = False
        self.is_hovered = False

    def event(self, event: QEvent) -> bool:
        event_type = event.type()
        if event_type in (QEvent.Type.Enter, QEvent.Type.Leave, QEvent.Type.Hide):
            self.is_hovered = event_type is QEvent.Type.Enter
            self.update()
            self.hover_changed.emit()
        elif (
            event_type is QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() == Qt.Key.Key_Space
        ):
            event.accept()
            return True
        return super().event(event)

    def paintEvent(self, _event: QPaintEvent) -> None:
        rect = QRectF(self.rect())
        fill_colour = QColor(GOLD if self.is_selected else self.fill_colour)
        is_light = fill_colour.lightness() > 128
        if self.is_hovered:
            fill_colour = QColor("#ffe49a") if is_light else fill_colour.lighter(130)
        radius = 0.3 * self.text_size
        text_width = measure_text_width(self.text(), create_font(self.text_size, bold=True))
        font = create_font(min(self.text_size, int(self.text_size * 0.85 * rect.width() / text_width)), bold=True)
        text_colour = DARK_TEXT_COLOUR if is_light else LIGHT_TEXT_COLOUR
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            fill_rounded_rect(painter, rect, radius, fill_colour)
            if self.is_selected or self.hasFocus():
                border = 1.5 * max(1.0, self.text_size / 14)
                painter.setPen(QPen(QColor(text_colour), border))
                painter.drawRoundedRect(rect.adjusted(border, border, -border, -border), radius, radius)
            draw_text(painter, rect, self.text(), font, text_colour, ALIGN_CENTRE, self.symbol_colours)


class SeatLabelButton(QAbstractButton):
    """The input and accessibility target over a seat label's dealer or visibility icon, which the table paints."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def configure(self, rect: QRectF, name: str, is_visible: bool) -> None:
        self.setGeometry(rect.toRect())
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setVisible(is_visible)

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.underMouse() or self.hasFocus():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setBrush(QColor(255, 255, 255, 45))
                painter.setPen(QPen(QColor(LIGHT_TEXT_COLOUR), 2) if self.hasFocus() else Qt.PenStyle.NoPen)
                painter.drawEllipse(QRectF(self.rect()).adjusted(1, 1, -1, -1))
