"""Play's overlays: the trick tally, the ring under the trick, and the solver's card values."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from cardtable.localization import _
from cardtable.render.style import (
    ALIGN_CENTRE,
    ALIGN_LEFT,
    ALIGN_RIGHT,
    DARK_TEXT_COLOUR,
    GOLD,
    LIGHT_TEXT_COLOUR,
    MUTED_TEXT_COLOUR,
    OVERLAY_COLOUR,
    TABLE_SYMBOL_COLOURS,
    create_font,
    draw_text,
    fill_rounded_rect,
    measure_text_width,
)
from cardtable.render.table.frames import (
    Frame,
    compute_last_trick_rects,
    compute_tally_line_rect,
    compute_tally_text_size,
)
from cardtable.render.table.geometry import TableLayout
from cardtable.workspace.scene import PlayScene, Scene

_SUBOPTIMAL_COLOUR = "#5b6470"
_TICK_POINTS = ((-0.06, 0.0), (-0.02, 0.045), (0.06, -0.05))  # in card widths


def _paint_panel(painter: QPainter, content: QRectF, text_size: float) -> None:
    panel = content.adjusted(-0.7 * text_size, -0.3 * text_size, 0.7 * text_size, 0.3 * text_size)
    fill_rounded_rect(painter, panel, 0.6 * text_size, OVERLAY_COLOUR)


def _fit_line(text: str, line: QRectF, max_size: float) -> int:
    """Return the largest size up to `max_size` at which `text` fits in `line` in bold."""
    sizes = range(round(max_size), 1, -1)
    return next((size for size in sizes if measure_text_width(text, create_font(size, bold=True)) <= line.width()), 1)


def paint_tally(painter: QPainter, scene: Scene, play: PlayScene, layout: TableLayout) -> None:
    text_size = compute_tally_text_size(layout)
    lines = [QRectF(*compute_tally_line_rect(layout, line)) for line in range(4)]
    contract = scene.outcome[0]
    if play.score_card or scene.is_bidding:
        return  # the score card or the bidding box has this corner
    if not play.is_trick_count_visible:
        text = play.turn_text or contract
        if text:
            _paint_panel(painter, lines[3], text_size)
            font = create_font(text_size * 1.1, bold=True)
            draw_text(painter, lines[3], text, font, LIGHT_TEXT_COLOUR, ALIGN_CENTRE, TABLE_SYMBOL_COLOURS)
        return
    _paint_panel(painter, lines[0].united(lines[3]), text_size)
    if last_trick := play.visible_last_trick:
        for index, rect in enumerate(compute_last_trick_rects(layout)):
            label_rect = QRectF(rect.left, lines[0].top(), rect.width, rect.top - lines[0].top())
            letter = last_trick[0].get_player(index).letter
            draw_text(painter, label_rect, letter, create_font(text_size, bold=True), GOLD, ALIGN_CENTRE)
        return
    font = create_font(_fit_line(contract, lines[0], 1.25 * text_size), bold=True)
    draw_text(
        painter, lines[0], contract or _("No contract"), font, LIGHT_TEXT_COLOUR, ALIGN_LEFT, TABLE_SYMBOL_COLOURS
    )
    sides = _("NS"), _("EW")
    if scene.is_game:
        sides = (_("We"), _("They")) if scene.bottom_seat.is_north_south else (_("They"), _("We"))
    for line, side, trick_count in zip(lines[1:3], sides, play.tricks_won, strict=True):
        line.setWidth(3.9 * text_size)
        draw_text(painter, line, side, create_font(text_size), MUTED_TEXT_COLOUR)
        draw_text(
            painter, line, str(trick_count), create_font(text_size * 1.15, bold=True), LIGHT_TEXT_COLOUR, ALIGN_RIGHT
        )
    turn_text = play.turn_text or _("All played")
    font = create_font(_fit_line(turn_text, lines[3], text_size), bold=play.is_user_turn)
    draw_text(
        painter, lines[3], turn_text, font, MUTED_TEXT_COLOUR if scene.is_game and not play.is_user_turn else GOLD
    )


def paint_trick_background(painter: QPainter, layout: TableLayout) -> None:
    """Paint the ring that replaces the compass under a trick."""
    radius = layout.compass_diameter / 2 - 1
    painter.setPen(QPen(QColor(226, 200, 120, 90), max(1.0, radius / 120)))
    painter.setBrush(QColor(3, 30, 17, 60))
    painter.drawEllipse(QPointF(*layout.centre), radius, radius)


def paint_card_values(painter: QPainter, play: PlayScene, frame: Frame) -> None:
    """Draw each legal card's value by its index. The best have a tick as well as a colour."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    card_width = frame.card_width
    for pose in frame.poses:
        if pose.face is None or pose.face not in play.values:
            continue
        text, is_best = play.values[pose.face]
        painter.setTransform(pose.to_table_transform(card_width))
        rect, tick_rect = (
            QRectF(*(length * card_width for length in pose.shape.get_mark_rect(mark_index))) for mark_index in (0, 1)
        )
        if is_best:
            fill_rounded_rect(painter, rect.united(tick_rect), 0.05 * card_width, GOLD)
            painter.setPen(QPen(QColor(DARK_TEXT_COLOUR), 0.03 * card_width, c=Qt.PenCapStyle.RoundCap))
            painter.drawPolyline([tick_rect.center() + QPointF(x, y) * card_width for x, y in _TICK_POINTS])
        else:
            fill_rounded_rect(painter, rect, 0.05 * card_width, _SUBOPTIMAL_COLOUR)
        text_size = 0.16 * card_width
        text_size *= min(1, 0.94 * rect.width() / measure_text_width(text, create_font(text_size, bold=True)))
        colour = DARK_TEXT_COLOUR if is_best else "white"
        draw_text(painter, rect.adjusted(-9, 0, 9, 0), text, create_font(text_size, bold=True), colour, ALIGN_CENTRE)
    painter.resetTransform()
