"""The double-dummy table as an overlay on the table view, for full screen, which has no side panel."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from cardtable.gui.double_dummy.panel import DoubleDummyPanel
from cardtable.gui.table.view import TableView
from cardtable.localization import _
from cardtable.model.calls import BOOK_TRICKS, STRAIN_BY_NAME
from cardtable.model.double_dummy import DECLARERS, STRAINS, DoubleDummyAnalysis
from cardtable.render.style import (
    ALIGN_CENTRE,
    GOLD,
    LIGHT_TEXT_COLOUR,
    MUTED_TEXT_COLOUR,
    TABLE_SYMBOL_COLOURS,
    create_font,
    draw_text,
    fill_rounded_rect,
)
from cardtable.render.table.corners import format_heading, get_left_corners
from cardtable.workspace.scene import Stage

# Multiples of the text size.
_PADDING, _ROW_HEIGHT, _COLUMN_WIDTH = 0.5, 1.35, 2.3
_WIDTH = 6 * _COLUMN_WIDTH + 2 * _PADDING
_HEIGHT = 6 * _ROW_HEIGHT + 2 * _PADDING
_MIN_TEXT_SIZE_BELOW_HEADING = 13  # pixels
_BACKGROUND_COLOUR = "#0b2e1d"
_MAKEABLE_TINT = QColor(255, 255, 255, 30)


class DoubleDummyOverlay(QWidget):
    def __init__(self, table: TableView, panel: DoubleDummyPanel) -> None:
        super().__init__(table)
        self._table = table
        self._panel = panel
        self.setAccessibleName(_("Tricks, double dummy"))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        panel.changed.connect(self.refresh)
        table.animator.state_changed.connect(self.refresh)
        table.installEventFilter(self)
        self.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The table view updates its layout after this filter sees the resize event, so check on the paint event.
        if event.type() is QEvent.Type.Paint and self.isVisible() and self._compute_rect().toRect() != self.geometry():
            self.refresh()
        return False

    def refresh(self) -> None:
        scene = self._table.scene
        has_free_corner = scene.stage is Stage.DEALT and not self._table.animator.is_dealing
        self.setVisible(self.window().isFullScreen() and not self._panel.isHidden() and has_free_corner)
        if not self.isHidden():
            self.setGeometry(self._compute_rect().toRect())
            self.setAccessibleDescription(self._panel.message_label.text())
            self.update()

    def _compute_rect(self) -> QRectF:
        """Return the overlay's geometry: beside the corner's heading if it fits there, or else the whole corner."""
        layout = self._table.animator.table_painter.layout
        scene = self._table.scene
        corner = QRectF(*get_left_corners(scene, layout)[0])
        if text := format_heading(scene, scene.follows_deck):
            available_rect = corner.adjusted(0, 0, -1.4 * layout.text_size, 0)
            metrics = QFontMetricsF(create_font(1.1 * layout.text_size))
            heading_height = (
                metrics.boundingRect(available_rect, Qt.TextFlag.TextWordWrap, text[:500]).height()
                + 1.1 * layout.text_size
            )
            is_top_corner = corner.top() < layout.centre[1]
            free_rect = (
                corner.adjusted(0, heading_height, 0, 0) if is_top_corner else corner.adjusted(0, 0, 0, -heading_height)
            )
            if free_rect.height() < _MIN_TEXT_SIZE_BELOW_HEADING * _HEIGHT:
                return corner
            corner = free_rect
        text_size = min(1.15 * layout.text_size, corner.width() / _WIDTH, corner.height() / _HEIGHT)
        return QRectF(corner.left(), corner.top(), text_size * _WIDTH, text_size * _HEIGHT)

    def paintEvent(self, _event: QPaintEvent) -> None:
        text_size = min(self.width() / _WIDTH, self.height() / _HEIGHT)
        padding = _PADDING * text_size
        content_rect = QRectF(self.rect()).adjusted(padding, padding, -padding, -padding)
        message = self._panel.message_label.text()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            fill_rounded_rect(painter, QRectF(self.rect()), 0.6 * text_size, _BACKGROUND_COLOUR)
            if self._panel.analysis:
                _paint_grid(painter, content_rect, self._panel.analysis, text_size)
                content_rect.setTop(content_rect.bottom() - content_rect.height() / 6)
                draw_text(painter, content_rect, message, create_font(0.8 * text_size), MUTED_TEXT_COLOUR, ALIGN_CENTRE)
            else:
                painter.setFont(create_font(0.9 * text_size))
                painter.setPen(MUTED_TEXT_COLOUR)
                painter.drawText(content_rect, ALIGN_CENTRE | Qt.TextFlag.TextWordWrap, message)


def _paint_grid(painter: QPainter, grid_rect: QRectF, analysis: DoubleDummyAnalysis, text_size: float) -> None:
    width, height = grid_rect.width() / 6, grid_rect.height() / 6

    def get_cell_rect(row: int, column: int) -> QRectF:
        return QRectF(grid_rect.left() + column * width, grid_rect.top() + row * height, width, height)

    bold_font = create_font(text_size, bold=True)
    for column, strain in enumerate(STRAINS, start=1):
        cell_rect, symbol = get_cell_rect(0, column), STRAIN_BY_NAME[strain].symbol
        draw_text(painter, cell_rect, symbol, bold_font, LIGHT_TEXT_COLOUR, ALIGN_CENTRE, TABLE_SYMBOL_COLOURS)
    for row, seat in enumerate(DECLARERS, start=1):
        draw_text(painter, get_cell_rect(row, 0), seat.letter, bold_font, GOLD, ALIGN_CENTRE)
        for column, strain in enumerate(STRAINS, start=1):
            cell_rect = get_cell_rect(row, column)
            trick_count = analysis.table.get((seat, strain))
            if trick_count is not None and trick_count > BOOK_TRICKS:
                fill_rounded_rect(painter, cell_rect.adjusted(2, 1, -2, -1), 0.25 * text_size, _MAKEABLE_TINT)
                draw_text(painter, cell_rect, str(trick_count), bold_font, LIGHT_TEXT_COLOUR, ALIGN_CENTRE)
            else:
                text = "–" if trick_count is None else str(trick_count)
                draw_text(painter, cell_rect, text, create_font(text_size), MUTED_TEXT_COLOUR, ALIGN_CENTRE)
