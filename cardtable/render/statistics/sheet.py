"""The statistics sheet: the verdict and the charts, scaled to fit a window, an image, a printout or a PDF."""

from typing import NamedTuple

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPagedPaintDevice, QPageLayout, QPainter

from cardtable.analysis.statistics.report import format_observed
from cardtable.analysis.statistics.statistic import Proportion
from cardtable.analysis.statistics.summary import HAND_CATEGORIES, SIDES, Summary, Verdict
from cardtable.localization import _, ngettext, pgettext
from cardtable.model.cards import Suit
from cardtable.model.seats import Seat
from cardtable.render.printing.page_style import create_print_font
from cardtable.render.printing.pages import create_pdf_writer, get_pdf_bytes, open_painter
from cardtable.render.statistics.charts import (
    PRINT_COLOURS,
    ChartColours,
    ColumnGroup,
    paint_columns,
    paint_expected_marker,
    paint_points,
)
from cardtable.render.style import ALIGN_LEFT, ALIGN_RIGHT, draw_text, fill_rounded_rect
from cardtable.text_formatting import join_sentences

SHEET_SIZE = QSizeF(1200, 612)
_LEFT = 20
_WIDTH = 1160
_GUTTER = 36
_HEADING_HEIGHT = 24
_MAX_SHAPES = 12
_MARGIN_FRACTION = 0.03  # of the paper's width


class StatisticsSheet(NamedTuple):
    name: str  # of the set
    summary: Summary  # of at least one deal
    verdict: Verdict

    @property
    def title(self) -> str:
        return _("Statistics of {name}").format(name=self.name) if self.name else _("Statistics of the set")


def _paint_header(painter: QPainter, colours: ChartColours, sheet: StatisticsSheet) -> None:
    draw_text(painter, QRectF(_LEFT, 10, 820, 28), sheet.title, create_print_font(19, bold=True), colours.text)
    font, deal_count = create_print_font(13), sheet.summary.deal_count
    count_text = ngettext("{count:,} deal", "{count:,} deals", deal_count).format(count=deal_count)
    draw_text(painter, QRectF(850, 10, 130, 28), count_text, font, colours.text, ALIGN_RIGHT)
    painter.fillRect(QRectF(1010, 16, 12, 16), QColor(colours.bar))
    draw_text(painter, QRectF(1028, 10, 50, 28), _("Seen"), font, colours.text)
    paint_expected_marker(painter, colours, 1088, 1108, 24)
    draw_text(painter, QRectF(1116, 10, 75, 28), _("Expected"), font, colours.text)
    banner = QRectF(_LEFT, 44, _WIDTH, 44)
    fill_rounded_rect(painter, banner, 6, colours.anomaly_tint if sheet.verdict.is_significant else colours.normal_tint)
    painter.setPen(QColor(colours.text))
    painter.setFont(create_print_font(15, bold=sheet.verdict.is_significant))
    painter.drawText(
        banner.adjusted(14, 0, -14, 0), ALIGN_LEFT.value | Qt.TextFlag.TextWordWrap.value, sheet.verdict.message
    )


def _paint_heading(painter: QPainter, colours: ChartColours, rect: QRectF, title: str, subtitle: str) -> QRectF:
    """Paint `title` and `subtitle` at the top of `rect`, and return the rest of `rect`."""
    line_rect = QRectF(rect.topLeft(), QSizeF(rect.width(), _HEADING_HEIGHT - 4))
    draw_text(painter, line_rect, title, create_print_font(14, bold=True), colours.text)
    draw_text(painter, line_rect, subtitle, create_print_font(12), colours.muted_text, ALIGN_RIGHT)
    return rect.adjusted(0, _HEADING_HEIGHT, 0, 0)


def _paint_seats(painter: QPainter, colours: ChartColours, summary: Summary) -> None:
    all_seats = [figures.hands_by_points for figures in summary.seats.values()]
    symbol_colours = dict.fromkeys("♥♦", colours.red_suit)
    width = (_WIDTH - 3 * _GUTTER) / 4
    for seat, figures in summary.seats.items():
        rect = QRectF(_LEFT + seat * (width + _GUTTER), 98, width, 126)
        subtitle = _("{points} points, spread {deviation}").format(
            points=format_observed(figures.points), deviation=format_observed(figures.standard_deviation)
        )
        chart_rect = _paint_heading(painter, colours, rect, seat.display_name, subtitle)
        paint_points(painter, colours, chart_rect, figures.hands_by_points, all_seats)
        for suit, length in figures.lengths.items():
            cell = QRectF(rect.left() + suit * width / 4 + 8, rect.bottom(), width / 4, 18)
            text = f"{suit.symbol} {format_observed(length)}"
            draw_text(painter, cell, text, create_print_font(12), colours.text, ALIGN_LEFT, symbol_colours)


def _build_shape_groups(summary: Summary) -> list[ColumnGroup]:
    shapes = list(summary.shapes.items())
    rare_shapes = [share for _shape, share in shapes[_MAX_SHAPES:]]
    other_shapes = Proportion(
        "",
        sum(share.observed for share in rare_shapes),
        rare_shapes[0].total,
        sum(share.probability for share in rare_shapes),
    )
    columns = {**dict(shapes[:_MAX_SHAPES]), pgettext("hand shapes", "other"): other_shapes}
    return [ColumnGroup(_("Suit lengths, longest first"), columns)]


def _build_category_groups(summary: Summary) -> list[ColumnGroup]:
    seats = summary.seats.items()
    return [
        ColumnGroup(category.title, {seat.letter: figures.categories[category] for seat, figures in seats})
        for category in HAND_CATEGORIES
    ]


def _paint_shares(painter: QPainter, colours: ChartColours, summary: Summary) -> None:
    fits = [ColumnGroup(_(SIDES[side]), shares) for side, shares in summary.best_fits.items()]
    breaks = [
        ColumnGroup(ngettext("{count} card", "{count} cards", fit).format(count=fit), shares)
        for fit, shares in summary.breaks.items()
    ]
    size = QSizeF((_WIDTH - _GUTTER) / 2, 158)
    right = _LEFT + size.width() + _GUTTER
    for corner, title, subtitle, groups in (
        (QPointF(_LEFT, 254), _("Shapes"), _("% of all hands"), _build_shape_groups(summary)),
        (QPointF(right, 254), _("Short and long suits"), _("% of each seat's hands"), _build_category_groups(summary)),
        (QPointF(_LEFT, 422), _("Cards in each side's best fit"), _("% of deals"), fits),
        (QPointF(right, 422), _("How the fits break"), _("% of the fits of that length"), breaks),
    ):
        paint_columns(painter, colours, _paint_heading(painter, colours, QRectF(corner, size), title, subtitle), groups)


def _paint_footer(painter: QPainter, colours: ChartColours, summary: Summary) -> None:
    seat = summary.seats[Seat.NORTH]
    expected = _(
        "A seat expects {points:.0f} points, a spread of {deviation:.2f}, and {length:.2f} cards a suit"
    ).format(
        points=seat.points.expected,
        deviation=seat.standard_deviation.expected,
        length=seat.lengths[Suit.SPADES].expected,
    )
    text = f"{join_sentences(expected, *summary.notes)}."
    draw_text(painter, QRectF(_LEFT, 588, _WIDTH, 18), text, create_print_font(11), colours.muted_text)


def paint_sheet(painter: QPainter, colours: ChartColours, size: QSizeF, sheet: StatisticsSheet) -> None:
    painter.save()
    painter.fillRect(QRectF(QPointF(), size), QColor(colours.background))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    scale = min(size.width() / SHEET_SIZE.width(), size.height() / SHEET_SIZE.height())
    unused_size = size - SHEET_SIZE * scale
    painter.translate(unused_size.width() / 2, unused_size.height() / 2)
    painter.scale(scale, scale)
    _paint_header(painter, colours, sheet)
    _paint_seats(painter, colours, sheet.summary)
    _paint_shares(painter, colours, sheet.summary)
    _paint_footer(painter, colours, sheet.summary)
    painter.restore()


def render_image(sheet: StatisticsSheet) -> QImage:
    image = QImage((SHEET_SIZE * 2).toSize(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_sheet(painter, PRINT_COLOURS, QSizeF(image.size()), sheet)
    return image


def print_sheet(device: QPagedPaintDevice, sheet: StatisticsSheet) -> None:
    with open_painter(device) as painter:
        margin = _MARGIN_FRACTION * device.width()
        painter.translate(margin, margin)
        paint_sheet(painter, PRINT_COLOURS, QSizeF(device.width() - 2 * margin, device.height() - 2 * margin), sheet)


def render_pdf(sheet: StatisticsSheet, paper: str) -> bytes:
    buffer = QBuffer()
    writer = create_pdf_writer(buffer, paper, sheet.title)
    writer.setPageOrientation(QPageLayout.Orientation.Landscape)
    print_sheet(writer, sheet)
    return get_pdf_bytes(buffer)
