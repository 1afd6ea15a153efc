"""The auction of a game: in the middle of the table while it lasts, and in a corner afterwards."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from cardtable.model.auction import Auction, arrange_auction_rows
from cardtable.model.seats import COLUMN_SEATS
from cardtable.render import style
from cardtable.render.style import (
    ALIGN_CENTRE,
    DARK_TEXT_COLOUR,
    GOLD,
    LIGHT_TEXT_COLOUR,
    TABLE_SYMBOL_COLOURS,
    create_font,
    draw_text,
    fill_rounded_rect,
)
from cardtable.render.table.geometry import TableLayout
from cardtable.workspace.scene import Scene

_LINE_HEIGHT, _WIDTH, _MARGIN = 1.55, 12.4, 0.35  # in text sizes
_DEFAULT_ROW_COUNT = 5  # reserved during the bidding, so that the panel seldom changes size
_MIN_TEXT_SIZE = 10


class AuctionLayout(NamedTuple):
    panel: QRectF
    text_size: float
    headings: list[QRectF]
    cells: dict[int, QRectF]  # by call index, including the pending call; early rounds are dropped if space is short


def get_scene_auction(scene: Scene) -> Auction:
    """Return the auction of `scene`, or an empty one before the first call."""
    if scene.auction:
        return scene.auction
    return Auction(scene.bottom_seat if scene.dealer is None else scene.dealer)


def compute_auction_layout(scene: Scene, layout: TableLayout) -> AuctionLayout:
    auction = get_scene_auction(scene)
    is_bidding = scene.is_bidding
    available_rect = QRectF(*(layout.centre_rect if is_bidding else layout.corners[1]))
    rounds = arrange_auction_rows(auction.first_seat, range(len(auction.calls) + is_bidding), None)
    row_count = max(1 + len(rounds), _DEFAULT_ROW_COUNT if is_bidding else 0)
    fitting_size = min(
        available_rect.width() / _WIDTH, available_rect.height() / (_LINE_HEIGHT * row_count + 2 * _MARGIN)
    )
    text_size = max(_MIN_TEXT_SIZE, min(layout.text_size * (1.7 if is_bidding else 1.1), fitting_size))
    row_count = max(2, min(row_count, int((available_rect.height() / text_size - 2 * _MARGIN) / _LINE_HEIGHT + 0.01)))
    panel = QRectF(
        0, 0, min(available_rect.width(), 15 * text_size), (_LINE_HEIGHT * row_count + 2 * _MARGIN) * text_size
    )
    if is_bidding:
        panel.moveCenter(available_rect.center())
    else:
        panel.moveTopRight(available_rect.topRight())
    cell_width = (panel.width() - 2 * _MARGIN * text_size) / 4

    def get_cell_rect(row: int, column: int) -> QRectF:
        corner = panel.topLeft() + QPointF(
            _MARGIN * text_size + column * cell_width, (_MARGIN + row * _LINE_HEIGHT) * text_size
        )
        return QRectF(corner.x(), corner.y(), cell_width, _LINE_HEIGHT * text_size)

    cells = {
        call_index: get_cell_rect(row, column)
        for row, call_indices in enumerate(rounds[1 - row_count :], start=1)
        for column, call_index in enumerate(call_indices)
        if call_index is not None
    }
    return AuctionLayout(panel, text_size, [get_cell_rect(0, column) for column in range(4)], cells)


def paint_game_auction(painter: QPainter, scene: Scene, layout: TableLayout) -> None:
    auction = get_scene_auction(scene)
    panel, text_size, headings, cells = compute_auction_layout(scene, layout)
    fill_rounded_rect(painter, panel, 0.6 * text_size, style.OVERLAY_COLOUR)
    if scene.is_bidding:
        painter.setPen(QPen(QColor(226, 200, 120, 150), max(1.0, text_size / 16)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(panel, 0.6 * text_size, 0.6 * text_size)
    inset = 0.08 * text_size
    font, bold_font = create_font(text_size), create_font(text_size, bold=True)
    for seat, heading in zip(COLUMN_SEATS, headings, strict=True):
        is_vulnerable = scene.vulnerable is not None and scene.vulnerable.is_vulnerable(seat)
        if is_vulnerable:
            fill_rounded_rect(
                painter, heading.adjusted(inset, inset, -inset, -inset), 0.3 * text_size, style.VULNERABLE_RED
            )
        draw_text(painter, heading, seat.letter, bold_font, LIGHT_TEXT_COLOUR if is_vulnerable else GOLD, ALIGN_CENTRE)
    for call_index, cell in cells.items():
        if call_index < len(auction.calls):
            annotated_call = auction.calls[call_index]
            text = f"{annotated_call.call}{'*' * annotated_call.is_alerted}"
            draw_text(painter, cell, text, font, LIGHT_TEXT_COLOUR, ALIGN_CENTRE, TABLE_SYMBOL_COLOURS)
        else:
            is_user_turn = bool(scene.play and scene.play.call_options)
            fill_colour = QColor(GOLD) if is_user_turn else QColor(255, 255, 255, 45)
            fill_rounded_rect(painter, cell.adjusted(inset, inset, -inset, -inset), 0.3 * text_size, fill_colour)
            text, colour = ("?", DARK_TEXT_COLOUR) if is_user_turn else ("…", LIGHT_TEXT_COLOUR)
            draw_text(painter, cell, text, bold_font, colour, ALIGN_CENTRE)
