"""Bar charts. Observed values are bars and expected values are lines, so they differ in greyscale too."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from cardtable.analysis.statistics import odds
from cardtable.analysis.statistics.statistic import Proportion
from cardtable.model.cards import Suit
from cardtable.render.printing.page_style import create_print_font
from cardtable.render.style import ALIGN_CENTRE, DARK_TEXT_COLOUR, SUIT_COLOURS, draw_text

_LINE_HEIGHT = 15  # of small text
_GROUP_GAP = 0.5  # between groups, in columns
_MIN_POINTS_RANGE = 25  # or up to the strongest hand


class ChartColours(NamedTuple):
    """The colours of a chart. The defaults are for paper and the clipboard."""

    background: str = "#ffffff"
    text: str = DARK_TEXT_COLOUR  # also of the expected values
    muted_text: str = "#565d66"
    axis: str = "#c9ced4"
    bar: str = "#6fb890"
    bar_text: str = "#17603a"
    red_suit: str = SUIT_COLOURS[False][Suit.HEARTS]
    normal_tint: str = "#e7f3ec"  # behind the verdict
    anomaly_tint: str = "#fdeccb"


PRINT_COLOURS = ChartColours()


class ColumnGroup(NamedTuple):
    title: str
    columns: dict[str, Proportion]


def paint_expected_marker(painter: QPainter, colours: ChartColours, left: float, right: float, y: float) -> None:
    painter.setPen(QPen(QColor(colours.text), 2, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    painter.drawLine(QLineF(left, y, right, y))


def _paint_axis(painter: QPainter, colours: ChartColours, left: float, right: float, y: float) -> None:
    painter.setPen(QPen(QColor(colours.axis), 1))
    painter.drawLine(QLineF(left, y, right, y))


def _paint_column(
    painter: QPainter, colours: ChartColours, rect: QRectF, label: str, share: Proportion, max_fraction: float
) -> None:
    """Paint a bar that rises from the bottom of `rect`, with `label` below `rect`."""
    scale = (rect.height() - _LINE_HEIGHT) / max_fraction
    bar = rect.adjusted(0.18 * rect.width(), 0, -0.18 * rect.width(), 0)
    bar.setTop(rect.bottom() - share.fraction * scale)
    painter.fillRect(bar, QColor(colours.bar))
    expected_y = rect.bottom() - share.probability * scale
    paint_expected_marker(painter, colours, bar.left() - 2, bar.right() + 2, expected_y)
    # The percentage is drawn on top of the bar, or above the expected marker if they would overlap.
    top = bar.top()
    if top - _LINE_HEIGHT - 2 < expected_y < top:
        top = expected_y
    label_rect = QRectF(rect.left() - 6, top - _LINE_HEIGHT - 1, rect.width() + 12, _LINE_HEIGHT)
    if share.total:
        draw_text(
            painter, label_rect, f"{100 * share.fraction:.0f}", create_print_font(11), colours.bar_text, ALIGN_CENTRE
        )
    label_rect.moveTop(rect.bottom() + 2)
    draw_text(painter, label_rect, label, create_print_font(11), colours.muted_text, ALIGN_CENTRE)


def paint_columns(painter: QPainter, colours: ChartColours, rect: QRectF, groups: Sequence[ColumnGroup]) -> None:
    """Paint `groups` as bars of percentages, all on one scale."""
    shares = [share for group in groups for share in group.columns.values()]
    max_fraction = max(max(share.fraction, share.probability) for share in shares)
    width = rect.width() / (len(shares) + _GROUP_GAP * (len(groups) - 1))
    column = QRectF(rect.left(), rect.top(), width, rect.height() - 2 * _LINE_HEIGHT - 4)
    for group in groups:
        left = column.left()
        right = left + width * len(group.columns)
        _paint_axis(painter, colours, left, right, column.bottom())
        title = QRectF(left - 8, rect.bottom() - _LINE_HEIGHT, right - left + 16, _LINE_HEIGHT)
        draw_text(painter, title, group.title, create_print_font(12), colours.text, ALIGN_CENTRE)
        for label, share in group.columns.items():
            _paint_column(painter, colours, column, label, share, max_fraction)
            column.translate(width, 0)
        column.translate(_GROUP_GAP * width, 0)


def paint_points(
    painter: QPainter, colours: ChartColours, rect: QRectF, hands: Counter[int], all_seats: Sequence[Counter[int]]
) -> None:
    """Paint the histogram `hands` (hand count by points), on a scale that fits every histogram of `all_seats`."""
    max_points = max(_MIN_POINTS_RANGE, *(max(seat) for seat in all_seats))
    max_fraction = max(
        *odds.compute_point_distribution().values(), *(max(seat.values()) / seat.total() for seat in all_seats)
    )
    width = rect.width() / (max_points + 1)
    baseline_y = rect.bottom() - _LINE_HEIGHT - 2
    scale = (baseline_y - rect.top()) / max_fraction
    _paint_axis(painter, colours, rect.left(), rect.right(), baseline_y)
    curve = []
    for points in range(max_points + 1):
        centre_x = rect.left() + (points + 0.5) * width
        height = hands[points] / hands.total() * scale
        painter.fillRect(QRectF(centre_x - 0.4 * width, baseline_y - height, 0.8 * width, height), QColor(colours.bar))
        curve.append(QPointF(centre_x, baseline_y - odds.compute_point_distribution()[points] * scale))
        if points % 5 == 0:
            label_rect = QRectF(centre_x - 15, baseline_y + 2, 30, _LINE_HEIGHT)
            draw_text(painter, label_rect, str(points), create_print_font(11), colours.muted_text, ALIGN_CENTRE)
    painter.setPen(QPen(QColor(colours.text), 1.6))
    painter.drawPolyline(curve)
