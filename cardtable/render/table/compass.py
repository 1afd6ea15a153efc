"""The compass in the middle of the table: dealer, vulnerability and board number."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QTransform

from cardtable.localization import _
from cardtable.model.seats import SEATS, Seat, Vulnerability
from cardtable.render.style import (
    ALIGN_CENTRE,
    DARK_TEXT_COLOUR,
    GOLD,
    LIGHT_TEXT_COLOUR,
    MUTED_TEXT_COLOUR,
    VULNERABLE_RED,
    create_font,
    draw_text,
    measure_text_width,
)
from cardtable.render.table.geometry import DIRECTIONS, TableLayout, get_table_side

# Compass coordinates: the diameter is 1000, and the origin is the centre.
_OUTER_RADIUS, _INNER_RADIUS = 494, 356
_LABEL_RADIUS = (_OUTER_RADIUS + _INNER_RADIUS) / 2
_ARROW_RADIUS = 545


def _build_circle_rect(radius: float, x: float = 0, y: float = 0) -> QRectF:
    return QRectF(x - radius, y - radius, 2 * radius, 2 * radius)


def _build_quadrant_path(side: int) -> QPainterPath:
    start_angle = 45 - 90 * side
    path = QPainterPath()
    path.arcMoveTo(_build_circle_rect(_OUTER_RADIUS), start_angle)
    path.arcTo(_build_circle_rect(_OUTER_RADIUS), start_angle, 90)
    path.arcTo(_build_circle_rect(_INNER_RADIUS), start_angle + 90, -90)
    path.closeSubpath()
    return path


def _build_table_transform(layout: TableLayout) -> QTransform:
    return QTransform().translate(*layout.centre).scale(layout.compass_diameter / 1000, layout.compass_diameter / 1000)


def find_seat_at(layout: TableLayout, point: QPointF) -> Seat | None:
    """Return the seat whose quadrant contains `point`, in table coordinates, or None."""
    compass_point = _build_table_transform(layout).inverted()[0].map(point)
    quadrants = {seat: _build_quadrant_path(get_table_side(seat, layout.bottom_seat)) for seat in SEATS}
    return next((seat for seat, path in quadrants.items() if path.contains(compass_point)), None)


def highlight_quadrant(painter: QPainter, layout: TableLayout, seat: Seat) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setTransform(_build_table_transform(layout), combine=True)
    painter.setPen(QPen(QColor(LIGHT_TEXT_COLOUR), 10))
    painter.setBrush(QColor(255, 255, 255, 70))
    painter.drawPath(_build_quadrant_path(get_table_side(seat, layout.bottom_seat)))
    painter.restore()


def paint_arrow(painter: QPainter, layout: TableLayout, dealer: Seat) -> None:
    """Paint an arrow around the compass, from `dealer` to the seat that receives the first card."""
    painter.save()
    painter.setTransform(_build_table_transform(layout), combine=True)
    painter.rotate(90 * get_table_side(dealer, layout.bottom_seat))
    painter.setPen(QPen(QColor(GOLD), 17, c=Qt.PenCapStyle.RoundCap))
    painter.drawArc(_build_circle_rect(_ARROW_RADIUS), 16 * 72, -16 * 52)
    painter.rotate(69)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(GOLD))
    painter.drawPolygon(
        [QPointF(0, -_ARROW_RADIUS - 36), QPointF(84, -_ARROW_RADIUS + 7), QPointF(-4, -_ARROW_RADIUS + 36)]
    )
    painter.restore()


def _paint_rose(painter: QPainter) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for first_angle, length in ((45, 200), (0, 315)):
        for angle in range(first_angle, 360, 90):
            painter.rotate(angle)
            for half_width, colour in ((44, "#e9dcae"), (-44, "#a98f45")):
                painter.setBrush(QColor(colour))
                painter.drawPolygon(QPolygonF([QPointF(0, 0), QPointF(0, -length), QPointF(half_width, -44)]))
            painter.rotate(-angle)


def _paint_board_info(painter: QPainter, number: int | None, heading: str, caption: str, is_small: bool) -> None:
    if not number:
        font = create_font(120, bold=True)
        draw_text(painter, _build_circle_rect(300), caption, font, LIGHT_TEXT_COLOUR, ALIGN_CENTRE)
        return
    font = create_font(min(270, 270 * 520 / measure_text_width(str(number), create_font(270, bold=True))), bold=True)
    if is_small:
        draw_text(painter, _build_circle_rect(300, y=-70), str(number), font, LIGHT_TEXT_COLOUR, ALIGN_CENTRE)
        draw_text(painter, QRectF(-290, 70, 580, 130), caption, create_font(118), MUTED_TEXT_COLOUR, ALIGN_CENTRE)
        return
    draw_text(painter, QRectF(-250, -240, 500, 110), heading, create_font(96), MUTED_TEXT_COLOUR, ALIGN_CENTRE)
    draw_text(painter, _build_circle_rect(300), str(number), font, LIGHT_TEXT_COLOUR, ALIGN_CENTRE)
    draw_text(painter, QRectF(-250, 125, 500, 110), caption, create_font(92), MUTED_TEXT_COLOUR, ALIGN_CENTRE)


def render_compass(
    diameter: int,
    pixel_ratio: float,
    dealer: Seat | None,
    vulnerable: Vulnerability | None,
    number: int | None,
    bottom: Seat,
) -> QPixmap:
    # The translated texts are part of the cache key.
    caption = _("{vulnerability} vul").format(vulnerability=vulnerable.display_name) if vulnerable else ""
    return _render_cached_compass(diameter, pixel_ratio, dealer, vulnerable, number, bottom, _("Board"), caption)


@lru_cache(maxsize=4)
def _render_cached_compass(
    diameter: int,
    pixel_ratio: float,
    dealer: Seat | None,
    vulnerable: Vulnerability | None,
    number: int | None,
    bottom: Seat,
    heading: str,
    caption: str,
) -> QPixmap:
    pixel_size = round(diameter * pixel_ratio)
    image = QPixmap(pixel_size, pixel_size)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixel_size / 1000, pixel_size / 1000)
        painter.translate(500, 500)
        outline_pen = QPen(QColor(226, 200, 120, 170), max(4.0, 1100 / diameter))
        painter.setPen(outline_pen)
        painter.setBrush(QColor(3, 30, 17, 120))
        painter.drawEllipse(_build_circle_rect(_OUTER_RADIUS))
        for seat in SEATS:
            side = get_table_side(seat, bottom)
            dx, dy = DIRECTIONS[side]
            painter.setPen(outline_pen)
            if vulnerable and vulnerable.is_vulnerable(seat):
                painter.setBrush(QColor(VULNERABLE_RED))
            else:
                painter.setBrush(QColor(0, 0, 0, 50))
            painter.drawPath(_build_quadrant_path(side))
            label_rect = _build_circle_rect(64, dx * _LABEL_RADIUS, dy * _LABEL_RADIUS)
            if seat is dealer:
                painter.setBrush(QColor(GOLD))
                painter.drawEllipse(label_rect)
            text_colour = DARK_TEXT_COLOUR if seat is dealer else LIGHT_TEXT_COLOUR
            font = create_font(94, bold=True)
            draw_text(painter, label_rect.adjusted(-20, 0, 20, 0), seat.letter, font, text_colour, ALIGN_CENTRE)
        if number or vulnerable:
            _paint_board_info(painter, number, heading, caption, is_small=diameter < 130)
        else:
            _paint_rose(painter)
    image.setDevicePixelRatio(pixel_ratio)
    return image
