"""A page of hand records: a grid of diagrams."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from cardtable.formats.board_summary import get_page_title
from cardtable.formats.options import ExportOptions
from cardtable.model.board import Board
from cardtable.render.printing.diagram import paint_diagram
from cardtable.render.printing.page_style import BLACK, PAGE_WIDTH, compute_page_height, paint_heading, use_page_units

_MARGIN = 280
_HEADING_HEIGHT = 260
_GRIDS = {18: (3, 6), 6: (2, 3), 1: (1, 1)}  # columns and rows, by boards per page


def paint_page(
    painter: QPainter, paper_size: QSizeF, boards: Sequence[Board], page_index: int, options: ExportOptions
) -> None:
    """Paint one page of diagrams. `page_index` is zero-based."""
    frame = QRectF(_MARGIN, _MARGIN, PAGE_WIDTH - 2 * _MARGIN, compute_page_height(paper_size) - 2 * _MARGIN)
    body = frame.adjusted(0, _HEADING_HEIGHT, 0, 0)
    column_count, row_count = _GRIDS[options.boards_per_page]
    width = body.width() / column_count
    height = min(body.height() / row_count, width)
    with use_page_units(painter, paper_size):
        paint_heading(painter, frame, get_page_title(options), page_index, options)
        for index, board in enumerate(boards):
            row, column = divmod(index, column_count)
            rect = QRectF(body.left() + column * width, body.top() + row * height, width, height)
            painter.setPen(QPen(QColor(BLACK), 5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect)
            position = page_index * options.boards_per_page + index + 1
            paint_diagram(painter, rect, options.build_viewpoint(board), position, options)
