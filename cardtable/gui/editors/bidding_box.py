"""Widgets for entering an auction: the bidding box, the call field and the auction grid."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QSizePolicy, QStyle, QStyleOptionButton, QWidget

from cardtable.editing.game_cells import Cell
from cardtable.gui.widgets.colours import get_theme_colours
from cardtable.gui.widgets.text_colours import TextColours, build_text_colours
from cardtable.localization import _
from cardtable.model.calls import CALLS, DOUBLE, PASS, REDOUBLE, Bid, Call, Strain
from cardtable.model.cards import SUITS
from cardtable.model.seats import COLUMN_SEATS

_SUIT_BY_SYMBOL = {suit.symbol: suit for suit in SUITS}
_COLUMN_WIDTHS = (13, 8, 10, 10, 10, 10, 12)  # of Pass, the double, and the five strains
_DISABLED_OPACITY = 0.35
_STEP_OFFSET_BY_KEY = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -4, Qt.Key.Key_Down: 4}


def _draw_centred(painter: QPainter, rect: QRect, text: str, text_colours: TextColours) -> None:
    """Draw `text` centred in `rect`, with each suit symbol in its suit's colour."""
    metrics = QFontMetricsF(painter.font())
    x = rect.x() + (rect.width() - metrics.horizontalAdvance(text)) / 2
    y = rect.y() + (rect.height() + metrics.capHeight()) / 2
    for character in text:
        suit = _SUIT_BY_SYMBOL.get(character)
        painter.setPen(QColor(text_colours.text if suit is None else text_colours.get_suit_colour(suit)))
        painter.drawText(QPointF(x, y), character)
        x += metrics.horizontalAdvance(character)


class _CallButton(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self.call: Call = PASS
        self._text_colours = build_text_colours(self.palette(), four_colours=False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the focus stays in the call field
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(self.fontMetrics().height() + 10)

    def set_call(self, call: Call, is_legal: bool, text_colours: TextColours) -> None:
        self.call = call
        self._text_colours = text_colours
        self.setText(str(call))
        self.setEnabled(is_legal)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        with QPainter(self) as painter:
            if not self.isEnabled():
                painter.setOpacity(_DISABLED_OPACITY)
            self.style().drawControl(QStyle.ControlElement.CE_PushButtonBevel, option, painter, self)
            _draw_centred(painter, self.rect(), self.text(), self._text_colours)


class BiddingBox(QWidget):
    """A row of level buttons and a row of call buttons. With no level selected, each strain has its cheapest bid."""

    call_selected = Signal(int)  # an index into CALLS, since Qt would convert a Bid to a plain tuple

    def __init__(self) -> None:
        super().__init__()
        self._legal_calls: list[Call] = []
        self._text_colours = build_text_colours(self.palette(), four_colours=False)
        self.level_buttons = {level: QPushButton(str(level)) for level in range(1, 8)}
        self.call_buttons = [_CallButton() for _level in self.level_buttons]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        for column, ((level, level_button), button) in enumerate(
            zip(self.level_buttons.items(), self.call_buttons, strict=True)
        ):
            level_button.setCheckable(True)
            level_button.setObjectName("level")
            level_button.setAccessibleName(_("Level {level}").format(level=level))
            level_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            level_button.setSizePolicy(button.sizePolicy())
            level_button.setFixedHeight(button.height() - 6)
            level_button.clicked.connect(
                lambda is_checked, level=level: self._show_level(level if is_checked else None)
            )
            button.clicked.connect(lambda *_args, button=button: self.call_selected.emit(CALLS.index(button.call)))
            grid.addWidget(level_button, 0, column)
            grid.addWidget(button, 1, column)
            grid.setColumnStretch(column, _COLUMN_WIDTHS[column])

    def set_legal_calls(self, legal_calls: list[Call], text_colours: TextColours) -> None:
        self._legal_calls = legal_calls
        self._text_colours = text_colours
        self._show_level(None)

    def _show_level(self, selected_level: int | None) -> None:
        bids = [call for call in self._legal_calls if isinstance(call, Bid)]
        for level, level_button in self.level_buttons.items():
            level_button.setChecked(level == selected_level)
            level_button.setEnabled(any(bid.level == level for bid in bids))
        calls: list[Call] = [PASS, REDOUBLE if REDOUBLE in self._legal_calls else DOUBLE]
        for strain in Strain:
            cheapest_bid = next((bid for bid in bids if bid.strain is strain), Bid(7, strain))
            calls.append(Bid(selected_level, strain) if selected_level else cheapest_bid)
        for button, call in zip(self.call_buttons, calls, strict=True):
            button.set_call(call, call in self._legal_calls, self._text_colours)


class CallField(QLineEdit):
    """A line edit for calls. While it is empty, Backspace takes back a call and the arrow keys move the selection."""

    submitted = Signal()
    take_back_requested = Signal()
    move_requested = Signal(int)  # the step offset

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submitted.emit()
        elif key is Qt.Key.Key_Backspace and not self.text():
            if not event.isAutoRepeat():  # holding Backspace to clear the field must not take back calls
                self.take_back_requested.emit()
        elif key in _STEP_OFFSET_BY_KEY and not self.text():
            self.move_requested.emit(_STEP_OFFSET_BY_KEY[key])
        else:
            super().keyPressEvent(event)


class AuctionGrid(QWidget):
    """A grid of calls with one column per seat, and a marker on each step that has a question."""

    step_selected = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[Cell] = []
        self._selected_step: int | None = None
        self._is_replacing = False
        self._text_colours = build_text_colours(self.palette(), four_colours=False)
        self.setAccessibleName(_("Auction"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_cells(
        self, cells: list[Cell], selected_step: int | None, is_replacing: bool, text_colours: TextColours
    ) -> None:
        """Show `cells`. If `is_replacing`, fade the calls after `selected_step`, which a replacement would delete."""
        self.cells = cells
        self._selected_step = selected_step
        self._is_replacing = is_replacing
        self._text_colours = text_colours
        self.setAccessibleDescription(", ".join(f"{cell.seat.display_name} {cell.text}" for cell in cells))
        self.updateGeometry()
        self.update()

    @property
    def _row_height(self) -> int:
        return self.fontMetrics().height() + 7

    def sizeHint(self) -> QSize:
        row_count = self.cells[-1].row + 1 if self.cells else 0
        return QSize(0, (1 + max(2, row_count)) * self._row_height + 4)

    def _get_cell_rect(self, row: int, column: int) -> QRect:
        """Return the rectangle of the cell at `row` and `column`. Row 0 is the header."""
        width = (self.width() - 4) // len(COLUMN_SEATS)
        return QRect(2 + column * width, 1 + row * self._row_height + bool(row), width, self._row_height)

    def get_step_rect(self, step: int) -> QRect:
        return self._get_cell_rect(self.cells[step].row + 1, COLUMN_SEATS.index(self.cells[step].seat))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for step in range(len(self.cells)):
            if self.get_step_rect(step).contains(event.position().toPoint()):
                self.step_selected.emit(step)
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = get_theme_colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.separator))
            painter.setBrush(QColor(colours.base))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.fillRect(1, self._row_height, self.width() - 2, 1, QColor(colours.separator))
            painter.setPen(QColor(colours.muted_text))
            for column, seat in enumerate(COLUMN_SEATS):
                painter.drawText(self._get_cell_rect(0, column), Qt.AlignmentFlag.AlignCenter, seat.display_name)
            for step in range(len(self.cells)):
                self._paint_cell(painter, step)

    def _paint_cell(self, painter: QPainter, step: int) -> None:
        colours, cell, rect = get_theme_colours(), self.cells[step], self.get_step_rect(step)
        painter.save()
        if step == self._selected_step:
            painter.setPen(QColor(colours.focus))
            painter.setBrush(QColor(colours.hover))
            painter.drawRoundedRect(QRectF(rect).adjusted(1.5, 1.5, -1.5, -1.5), 4, 4)
        elif self._is_replacing and self._selected_step is not None and step > self._selected_step:
            painter.setOpacity(0.55)
        _draw_centred(painter, rect, cell.text, self._text_colours)
        if cell.has_question:
            diameter = 0.6 * self._row_height
            marker_rect = QRectF(rect.x() - 1, rect.center().y() - diameter / 2 + 1, diameter, diameter)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.accent))
            painter.drawEllipse(marker_rect)
            font = painter.font()
            font.setBold(True)
            font.setPixelSize(round(0.8 * diameter))
            painter.setFont(font)
            painter.setPen(QColor(colours.accent_text))
            painter.drawText(marker_rect, Qt.AlignmentFlag.AlignCenter, "?")
        painter.restore()
