"""The bidding box on the table, with call selection by pointer or keyboard."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from cardtable.gui.table.accessibility import describe_call, post_announcement
from cardtable.gui.table.overlay_button import DARK_GREEN, GREEN, OverlayButton
from cardtable.localization import _
from cardtable.model.auction import Auction
from cardtable.model.calls import BIDS, BOOK_TRICKS, CALL_BY_NAME, CALLS, DOUBLE, PASS, REDOUBLE, Bid, Call, Strain
from cardtable.model.minibridge import CONTRACT_BIDS, GAME_BIDS, PART_SCORE_BIDS
from cardtable.render.style import (
    ALIGN_CENTRE,
    GOLD,
    PANEL_COLOUR,
    VULNERABLE_RED,
    create_font,
    draw_text,
    fill_rounded_rect,
    get_symbol_colours,
)
from cardtable.render.table.game_auction import get_scene_auction
from cardtable.render.table.geometry import TableLayout
from cardtable.workspace.scene import Scene

_FILL_COLOURS: dict[Call, str] = {PASS: GREEN, DOUBLE: VULNERABLE_RED, REDOUBLE: "#1d4fa8"}
_DIRECTION_BY_KEY = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_CONFIRM_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_MAX_TYPED_LENGTH = 4
_MAX_MINIBRIDGE_CELL_WIDTH = 9  # a multiple of the text size
_MAX_CELL_WIDTH, _MIN_CELL_HEIGHT, _MAX_CELL_HEIGHT = 3.5, 1.2, 2.2  # multiples of the text size
_COMPACT_CELL_HEIGHT = 1.4  # in text sizes; below it, the gaps and margins shrink so that the text need not


def _get_illegal_reason(auction: Auction, call: Call) -> str:
    if call is DOUBLE:
        return _("You can double only an opponent's bid that is the last and is not yet doubled.")
    if call is REDOUBLE:
        return _("You can redouble only when an opponent has just doubled.")
    return _("A bid must be higher than {bid}.").format(bid=auction.highest_bid)


def _compute_cells(is_wide: bool) -> tuple[dict[Call, QRectF], QRectF]:
    """Return the grid cells of the calls and of the auto-bid button. If `is_wide`, each level is a column."""
    cells: dict[Call, QRectF] = {}
    for bid in BIDS:
        column, row = (bid.level - 1, bid.strain) if is_wide else (bid.strain, bid.level - 1)
        cells[bid] = QRectF(column, row, 1, 1)
    row, span = (5, 2) if is_wide else (7, 3)
    cells |= {PASS: QRectF(0, row, span, 1), DOUBLE: QRectF(span, row, 1, 1), REDOUBLE: QRectF(span + 1, row, 1, 1)}
    return cells, QRectF(4, 5, 3, 1) if is_wide else QRectF(0, 8, 5, 1)


def _compute_minibridge_cells() -> dict[Call, QRectF]:
    """Return the grid cells of the MiniBridge contracts: part-scores and games in two columns, under a heading row."""
    return {bid: QRectF(bid.level > 1, len(Strain) - bid.strain, 1, 1) for bid in CONTRACT_BIDS}


def _format_minibridge_label(bid: Bid) -> str:
    # Translators: {strain} is a suit symbol or NT, and {count} is 7 or more.
    return _("{strain}  {count} tricks").format(strain=bid.strain.symbol, count=BOOK_TRICKS + bid.level)


class BiddingBoxOverlay(QWidget):
    """A grid of calls at fixed positions, in which an illegal call leaves a gap."""

    call_made = Signal(object)
    changed = Signal()  # the hovered, selected or typed call changed

    def __init__(self, table: QWidget) -> None:
        super().__init__(table)
        self.setAccessibleName(_("Bidding box"))
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.buttons = {call: OverlayButton(self, str(call), _FILL_COLOURS.get(call, PANEL_COLOUR)) for call in CALLS}
        self.auto_bid_button = OverlayButton(self, _("Bid for me"), "#3d5248")
        self.selected_call: Call | None = None
        self.typed_text = ""
        self._available_calls: Mapping[Call, str] = {}
        self._hinted_move: object = None
        self._auction: Auction | None = None
        self._is_last_input_pointer = True
        self._is_lesson = self._is_minibridge = False
        for call, button in self.buttons.items():
            button.setAccessibleName(describe_call(call))
            button.clicked.connect(partial(self._make_call, call))
            button.hover_changed.connect(self._on_hover_changed)

    def show_scene(self, scene: Scene, layout: TableLayout) -> None:
        assert scene.play
        available_calls, hinted_move = scene.play.call_options, scene.play.hinted_move
        auction = get_scene_auction(scene)
        previous_state = (self._auction, self._hinted_move, bool(self._available_calls))
        has_changed = (auction, hinted_move, bool(available_calls)) != previous_state
        self._available_calls, self._hinted_move, self._auction = available_calls, hinted_move, auction
        self._is_minibridge = bool(scene.announced_points)
        self._is_lesson = scene.lesson is not None and not self._is_minibridge
        self.auto_bid_button.setVisible(not (self._is_lesson or self._is_minibridge))
        if available_calls:
            self._layout_buttons(layout)
            for call, button in self.buttons.items():
                button.setText(self._format_label(call))
                button.symbol_colours = get_symbol_colours(scene.four_colours)
                button.setAccessibleDescription(available_calls.get(call, ""))
                button.setVisible(call in available_calls)
        self.setVisible(bool(available_calls))
        if has_changed:
            self._select_call(next((call for call in available_calls if call == hinted_move), None))

    def _format_label(self, call: Call) -> str:
        return _format_minibridge_label(call) if self._is_minibridge and isinstance(call, Bid) else str(call)

    def _layout_buttons(self, layout: TableLayout) -> None:
        """Fill the corner beside the user's hand. If the corner is too short, overlap the next seat's label."""
        corner, text_size = layout.corners[3], layout.text_size
        is_wide = corner.width > max(16 * text_size, 1.15 * corner.height)
        column_count, row_count = (7, 6) if is_wide else (5, 9)
        cells, auto_bid_cell = _compute_cells(is_wide)
        max_cell_width = _MAX_CELL_WIDTH
        if self._is_minibridge:
            cells, max_cell_width = _compute_minibridge_cells(), _MAX_MINIBRIDGE_CELL_WIDTH
            column_count, row_count = 2, 1 + len(Strain)
        margin, gap = round(0.3 * text_size), max(2, round(text_size / 7))
        if corner.height < row_count * _COMPACT_CELL_HEIGHT * text_size:
            margin, gap = 2, 1
        cell_width = int(min(max_cell_width * text_size, (corner.width - 2 * margin + gap) / column_count))
        available_cell_height = (corner.height - 2 * margin + gap) / row_count
        cell_height = int(min(_MAX_CELL_HEIGHT * text_size, max(_MIN_CELL_HEIGHT * text_size, available_cell_height)))
        width, height = column_count * cell_width + 2 * margin - gap, row_count * cell_height + 2 * margin - gap
        left = corner.left + min(text_size, corner.width - width)
        self.setGeometry(round(left), round(corner.bottom) - height, width, height)
        cell_by_button = {self.buttons[call]: cell for call, cell in cells.items()}
        for button, cell in (cell_by_button | {self.auto_bid_button: auto_bid_cell}).items():
            x, y, column_span = int(cell.x()), int(cell.y()), int(cell.width())
            button.setGeometry(
                margin + x * cell_width, margin + y * cell_height, column_span * cell_width - gap, cell_height - gap
            )
            button.text_size = min(1.15 * text_size, max(0.7 * cell_height, min(0.92 * text_size, 0.8 * cell_height)))

    def paintEvent(self, _event: QPaintEvent) -> None:
        radius = 0.3 * self.auto_bid_button.text_size
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            fill_rounded_rect(painter, QRectF(self.rect()), 1.8 * radius, DARK_GREEN)
            for call in CONTRACT_BIDS if self._is_minibridge else CALLS:
                fill_rounded_rect(painter, QRectF(self.buttons[call].geometry()), radius, QColor(255, 255, 255, 14))
            if self._is_minibridge:
                for bids, heading in ((PART_SCORE_BIDS, _("Part-score")), (GAME_BIDS, _("Game"))):
                    button = self.buttons[bids[Strain.NO_TRUMPS]]
                    rect = QRectF(button.x(), 0, button.width(), button.y())
                    draw_text(
                        painter, rect, heading, create_font(0.9 * button.text_size, bold=True), GOLD, ALIGN_CENTRE
                    )

    def _make_call(self, call: Call) -> None:
        self._select_call(None)
        self.call_made.emit(call)

    def _on_hover_changed(self) -> None:
        self._is_last_input_pointer = True
        self.changed.emit()

    def _select_call(self, call: Call | None, typed_text: str = "") -> None:
        self.selected_call, self.typed_text = call, typed_text
        self._is_last_input_pointer = not (call or typed_text)
        for button_call, button in self.buttons.items():
            button.is_selected = button_call == call
        self.update()
        self.changed.emit()
        if call or typed_text:
            heading, text = self.get_caption()
            post_announcement(self, f"{describe_call(call) if call else heading}. {text}")

    def get_caption(self) -> tuple[str, str]:
        """Return a heading and a text for the hovered, selected or typed call; both are "" if there is none."""
        hovered_call = next((call for call in self._available_calls if self.buttons[call].is_hovered), None)
        is_hover_active = self._is_last_input_pointer and hovered_call != self.selected_call
        if hovered_call and is_hover_active and self._available_calls[hovered_call]:
            return self._format_label(hovered_call), self._available_calls[hovered_call]
        if self.selected_call and self.selected_call in self._available_calls:
            # A hint already shows its own explanation.
            meaning = "" if self.selected_call == self._hinted_move else self._available_calls[self.selected_call]
            return _("{call}  ·  Enter makes it").format(call=self._format_label(self.selected_call)), meaning
        if not (self.typed_text and self._auction):
            return "", ""
        if self._is_minibridge:
            return f"{self.typed_text}…", _("Choose a contract with the arrow keys, or click it.")
        if call := CALL_BY_NAME.get(self.typed_text):
            return _("{call} is not legal").format(call=call), _get_illegal_reason(self._auction, call)
        if self.typed_text in "1234567":
            return f"{self.typed_text}…", _("Now type C, D, H, S or N.")
        if any(name.startswith(self.typed_text) for name in CALL_BY_NAME):
            return f"{self.typed_text}…", _("Type the rest, or press Backspace.")
        heading = _("{text} is not a call").format(text=self.typed_text)
        return heading, _("Type a call such as 1N, 2C, P, X or XX. Backspace mends it.")

    def select_next(self, forwards: bool) -> None:
        calls = [call for call in CALLS if call in self._available_calls]
        if self.selected_call in calls:
            self._select_call(calls[(calls.index(self.selected_call) + (1 if forwards else -1)) % len(calls)])
        else:
            self._select_call(calls[0 if forwards else -1])

    def _select_in_direction(self, dx: int, dy: int) -> None:
        if self.selected_call is None:
            self.select_next(forwards=True)
            return
        start_rect = self.buttons[self.selected_call].geometry()
        distances = {}
        for call in self._available_calls:
            offset = self.buttons[call].pos() - start_rect.topLeft()
            forward_distance, lateral_distance = offset.x() * dx + offset.y() * dy, offset.x() * dy + offset.y() * dx
            if forward_distance > 0:
                distances[call] = forward_distance + 4 * abs(lateral_distance)
        self._select_call(min(distances, key=distances.__getitem__, default=self.selected_call))

    def _set_typed_text(self, typed_text: str) -> None:
        call = CALL_BY_NAME.get(typed_text)
        self._select_call(call if call in self._available_calls else None, typed_text)

    def _append_character(self, character: str) -> None:
        """Append `character` to the typed call. A digit, "P", or an "X" after a complete call starts a new one."""
        typed_text = self.typed_text + character
        is_call_complete = self.typed_text in CALL_BY_NAME and not any(
            name.startswith(typed_text) for name in CALL_BY_NAME
        )
        starts_new_call = character.isdigit() or character == "P" or (is_call_complete and character == "X")
        self._set_typed_text(character if starts_new_call else typed_text[:_MAX_TYPED_LENGTH])

    def can_handle_key(self, event: QKeyEvent) -> bool:
        """Return whether the bidding box handles `event`, overriding the window's shortcuts."""
        modifiers = event.modifiers() & ~(Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier)
        if modifiers or not self._available_calls:
            return False
        if event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Escape):
            # Consume auto-repeat, so that holding the key to clear the text does not also take back a call.
            return bool(self.typed_text or self.selected_call) or event.isAutoRepeat()
        is_show_answer_key = event.key() in _CONFIRM_KEYS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if self._is_lesson and (is_show_answer_key or not self.selected_call):
            return event.text().isalnum()  # the arrows still step through the game, or change the board
        return event.key() in _DIRECTION_BY_KEY or event.key() in _CONFIRM_KEYS or event.text().isalnum()

    def handle_key(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _DIRECTION_BY_KEY:
            self._select_in_direction(*_DIRECTION_BY_KEY[key])
        elif key in _CONFIRM_KEYS:
            if self.selected_call:
                self._make_call(self.selected_call)
        elif key is Qt.Key.Key_Backspace:
            self._set_typed_text(self.typed_text[:-1])
        elif key is Qt.Key.Key_Escape:
            self._select_call(None)
        else:
            self._append_character(event.text().upper())
