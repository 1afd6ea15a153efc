"""MiniBridge's announced points, which occupy the auction's area of the table."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from cardtable.localization import _
from cardtable.render.style import (
    ALIGN_CENTRE,
    ALIGN_RIGHT,
    GOLD,
    LIGHT_TEXT_COLOUR,
    OVERLAY_COLOUR,
    create_font,
    draw_text,
    fill_rounded_rect,
)
from cardtable.render.table.geometry import TableLayout
from cardtable.workspace.scene import Scene

_LINE_HEIGHT, _WIDTH, _MARGIN = 1.45, 12.4, 0.6  # in text sizes
_HEIGHT = 3 * _LINE_HEIGHT + _MARGIN


def paint_announced_points(painter: QPainter, scene: Scene, layout: TableLayout) -> None:
    """Paint a title and one column per side: in the centre until the contract is chosen, and then in a corner."""
    available_rect = QRectF(*(layout.centre_rect if scene.is_bidding else layout.corners[1]))
    max_text_size = layout.text_size * (1.6 if scene.is_bidding else 1)
    text_size = min(max_text_size, available_rect.width() / _WIDTH, available_rect.height() / _HEIGHT)
    panel = QRectF(0, 0, _WIDTH * text_size, _HEIGHT * text_size)
    if scene.is_bidding:
        panel.moveCenter(available_rect.center())
    else:
        panel.moveTopRight(available_rect.topRight())
    margin, line_height = _MARGIN * text_size, _LINE_HEIGHT * text_size
    fill_rounded_rect(painter, panel, margin, OVERLAY_COLOUR)
    font, bold_font = create_font(text_size), create_font(text_size, bold=True)
    title_rect = QRectF(panel.left(), panel.top() + margin / 2, panel.width(), line_height)
    draw_text(painter, title_rect, _("Points"), bold_font, GOLD, ALIGN_CENTRE)
    for index, seat in enumerate(scene.bottom_seat.list_clockwise()):
        row, column = divmod(index, 2)
        cell = QRectF(0, 0, panel.width() / 2 - 2 * margin, line_height)
        cell.moveTo(panel.left() + column * panel.width() / 2 + margin, title_rect.bottom() + row * line_height)
        draw_text(painter, cell, seat.display_name, font, LIGHT_TEXT_COLOUR)
        draw_text(painter, cell, str(scene.announced_points[seat]), bold_font, LIGHT_TEXT_COLOUR, ALIGN_RIGHT)
