"""The line chart of IMPs per hand over time. The two roles differ in line style and marker, as well as in colour."""

from math import ceil

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from cardtable.gui.widgets.colours import get_theme_colours
from cardtable.localization import _, ngettext
from cardtable.text_formatting import format_signed
from cardtable.workspace.history.progress import Progress, Role, RoleResults

_MAX_MARKER_COUNT = 40
_MAX_POINT_COUNT = 200
_MARKER_RADIUS = 3.5
_LEFT, _RIGHT = (
    Qt.AlignmentFlag.AlignVCenter | side for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)
_CENTRE = Qt.AlignmentFlag.AlignCenter


def _format_legend(role: Role, results: RoleResults) -> str:
    count = results.hand_count
    if not count:
        return _("As declarer: no hands yet") if role is Role.DECLARER else _("As defender: no hands yet")
    if role is Role.DECLARER:
        template = ngettext(
            "As declarer: you made {successes:,} of {count:,} contract",
            "As declarer: you made {successes:,} of {count:,} contracts",
            count,
        )
    else:
        template = ngettext(
            "As defender: you beat {successes:,} of {count:,} contract",
            "As defender: you beat {successes:,} of {count:,} contracts",
            count,
        )
    text = template.format(successes=results.success_count, count=count)
    if results.mean_imps is None:
        return text
    return _("{record}, averaging {imps} IMPs").format(record=text, imps=format_signed(results.mean_imps, 1))


def _paint_series(painter: QPainter, role: Role, points: list[QPointF], markers: list[QPointF]) -> None:
    colours = get_theme_colours()
    is_declarer = role is Role.DECLARER
    colour = QColor(colours.focus if is_declarer else colours.text)
    pen = QPen(colour, 2.5) if is_declarer else QPen(colour, 1.6, Qt.PenStyle.DashLine)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    painter.drawPolyline(points)
    painter.setPen(QPen(colour, 1.6))
    painter.setBrush(colour if is_declarer else QColor(colours.base))
    for point in markers:
        bounds = QRectF(-_MARKER_RADIUS, -_MARKER_RADIUS, 2 * _MARKER_RADIUS, 2 * _MARKER_RADIUS).translated(point)
        (painter.drawEllipse if is_declarer else painter.drawRect)(bounds)


class ProgressChart(QWidget):
    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress
        self._legends = {role: _format_legend(role, results) for role, results in progress.results_by_role.items()}
        self._caption = ngettext(
            "IMPs against the other table, averaged over up to {count:,} hand",
            "IMPs against the other table, averaged over up to {count:,} hands",
            progress.window_size,
        ).format(count=progress.window_size)
        self.setAccessibleName(self._caption)
        self.setAccessibleDescription("\n".join(self._legends.values()))
        self.setMinimumHeight(10 * self.fontMetrics().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, line_height = get_theme_colours(), self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.separator))
            painter.setBrush(QColor(colours.base))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            row = QRectF(12, 6, self.width() - 24, 1.2 * line_height)
            for role, legend in self._legends.items():
                sample = QLineF(0, 0, 2.2 * line_height, 0).translated(row.left(), row.center().y())
                _paint_series(painter, role, [sample.p1(), sample.p2()], [sample.center()])
                painter.setPen(QColor(colours.text))
                painter.drawText(row.adjusted(2.8 * line_height, 0, 0, 0), _LEFT, legend)
                row.translate(0, row.height())
            plot = QRectF(self.rect()).adjusted(12 + 2.2 * line_height, 0, -18, -1.8 * line_height)
            plot.setTop(row.top() + 0.7 * line_height)
            if self._progress.charted_hands:
                self._paint_plot(painter, plot)
            else:
                painter.setPen(QColor(colours.muted_text))
                message = _("The chart starts once the other table has played one of your hands.")
                painter.drawText(plot, _CENTRE | Qt.TextFlag.TextWordWrap, message)

    def _paint_plot(self, painter: QPainter, plot: QRectF) -> None:
        colours, line_height = get_theme_colours(), self.fontMetrics().height()
        hands, window_size, results_by_role = self._progress
        series = {}
        for role, results in results_by_role.items():
            averages = results.moving_averages
            if len(averages) > 2 * window_size:
                averages = averages[window_size // 2 :]  # the noisy averages of a few hands would set the scale
            series[role] = averages[:: -max(1, len(averages) // _MAX_POINT_COUNT)][::-1]
        limit = max(1, *(ceil(abs(imps)) for averages in series.values() for _index, imps in averages))

        def map_to_plot(index: int, imps: float) -> QPointF:
            fraction = index / (len(hands) - 1) if len(hands) > 1 else 0.5
            return QPointF(plot.left() + fraction * plot.width(), plot.center().y() - imps / limit * plot.height() / 2)

        for imps in (-limit, 0, limit):
            y = round(map_to_plot(0, imps).y()) + 0.5
            painter.setPen(QColor(colours.separator if imps else colours.border))
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
            painter.setPen(QColor(colours.muted_text))
            painter.drawText(QRectF(0, y - line_height, plot.left() - 9, 2 * line_height), _RIGHT, format_signed(imps))
        axis = QRectF(plot.left(), plot.bottom() + 0.3 * line_height, plot.width(), 1.2 * line_height)
        first_date, last_date = (hands[index].finished_at.date().isoformat() for index in (0, -1))
        painter.drawText(axis, _LEFT, first_date)
        painter.drawText(axis, _RIGHT, last_date)
        caption_width = int(axis.width()) - 2 * (self.fontMetrics().horizontalAdvance(last_date) + line_height)
        painter.drawText(
            axis, _CENTRE, self.fontMetrics().elidedText(self._caption, Qt.TextElideMode.ElideRight, caption_width)
        )
        for role, averages in series.items():
            points = [map_to_plot(*average) for average in averages]
            _paint_series(painter, role, points, points if len(hands) <= _MAX_MARKER_COUNT else points[-1:])
