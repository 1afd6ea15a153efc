"""The New Board dialog, in which a deal is entered by typing, pasting or clicking cards."""

from itertools import pairwise

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QFormLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from cardtable.editing.pasted_deal import parse_pasted_text
from cardtable.editing.typed_deal import DIAGRAM_ORDER, FIELD_KEYS, FULL_HAND_SIZE, FieldKey, TypedDeal, format_ranks
from cardtable.errors import CommandRejectedError
from cardtable.gui.editors.board_dialogs import EditDialog
from cardtable.gui.widgets.basics import show_message
from cardtable.gui.widgets.dialogs import create_button_box
from cardtable.gui.widgets.fields import create_seat_combo, create_vulnerability_combo
from cardtable.localization import _, ngettext
from cardtable.model.board import Board
from cardtable.model.cards import ACE, BRIDGE_ORDER, SUITS, Card, Suit
from cardtable.model.hands import get_hand_size, validate_hands
from cardtable.model.seats import SEATS, Seat, Vulnerability
from cardtable.model.shuffling import SeededRandom, generate_seed
from cardtable.text_formatting import format_list
from cardtable.workspace.workspace import Workspace

# The dialog imitates the table, so its colours are the same in every theme.
_STYLE_SHEET = """
#table { border-radius: 8px;
         background: qradialgradient(cx:0.5, cy:0.4, radius:0.8, fx:0.5, fy:0.4, stop:0 #1c7045, stop:1 #0f472b); }
#table QLabel { color: #e9f3ec; }
#table HandFrame { background: #f4efe2; border: 3px solid transparent; border-radius: 7px; }
#table HandFrame[state="current"] { background: #fff6d6; border-color: #f5c542; }
#table HandFrame QLabel { color: #1c1c1c; }
#table HandFrame QLabel[state="red"], #table HandFrame QLabel[state="error"] { color: #b3222f; }
#table HandFrame QLabel[state="inferred"] { color: #1a5a96; }
SuitField { background: white; color: #1c1c1c; placeholder-text-color: #1a5a96;
            border: 1px solid #8c8a74; border-radius: 3px; padding: 1px 3px; }
SuitField:focus { border: 2px solid #1c7045; padding: 0 2px; }
SuitField[state="error"] { background: #ffe1de; border-color: #b3222f; }
#table QToolButton { background: white; color: #1c1c1c; border: 1px solid #123c25; border-radius: 4px; padding: 0; }
#table QToolButton[red="true"] { color: #b3222f; }
#table QToolButton[state="inferred"] { background: #b9d3ea; }
#table QToolButton:hover { background: #fff6d6; }
#table QToolButton:disabled { background: transparent; color: #8fb89f; border-color: #37754f; }
"""
_RED_SUITS = (Suit.HEARTS, Suit.DIAMONDS)
_GRID_CELL_BY_SEAT = {Seat.NORTH: (0, 1), Seat.WEST: (1, 0), Seat.EAST: (1, 2), Seat.SOUTH: (2, 1)}
_MAX_ENLARGED_POINT_SIZE = 13


def _set_style_state(widget: QWidget, style_state: str) -> None:
    if widget.property("state") != style_state:
        widget.setProperty("state", style_state)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def _scale_up_font(widget: QWidget) -> None:
    """Enlarge the font of `widget` by 20%, but not beyond `_MAX_ENLARGED_POINT_SIZE`, so that the dialog fits."""
    font = widget.font()
    size = font.pointSizeF()
    font.setPointSizeF(max(size, min(1.2 * size, _MAX_ENLARGED_POINT_SIZE)))
    widget.setFont(font)


class SuitField(QLineEdit):
    focused = Signal(object)  # holding_key
    pasted = Signal(object, str)  # holding_key, clipboard text

    def __init__(self, holding_key: FieldKey) -> None:
        super().__init__(maxLength=60)
        self.holding_key = holding_key
        seat, suit = holding_key
        self.setAccessibleName(_("{seat}'s {suit}").format(seat=seat.display_name, suit=suit.display_name))
        _scale_up_font(self)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("AKQJ1098765432") + 36)
        self.inferred_cards_label = QLabel()
        _set_style_state(self.inferred_cards_label, "inferred")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 5, 0)
        layout.addWidget(self.inferred_cards_label, alignment=Qt.AlignmentFlag.AlignRight)

    def show_deal(self, deal: TypedDeal) -> None:
        text = deal.texts[self.holding_key]
        if text != self.text():
            with QSignalBlocker(self):
                self.setText(text)
        inferred_cards = deal.list_inferred_cards(self.holding_key)
        placeholder = ""
        label_text = ""
        if self.holding_key[0] is deal.derived_seat and not text:
            placeholder = format_ranks(inferred_cards) or "-"
        elif inferred_cards:
            label_text = format_ranks(inferred_cards)
        self.setPlaceholderText(placeholder)
        self.inferred_cards_label.setText(label_text)
        self.setTextMargins(0, 0, self.inferred_cards_label.sizeHint().width(), 0)
        _set_style_state(self, "error" if self.holding_key in deal.field_errors else "")

    def _paste(self) -> None:
        self.pasted.emit(self.holding_key, QGuiApplication.clipboard().text())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit(self.holding_key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for action in menu.actions():
            if action.objectName() == "edit-paste":
                action.triggered.disconnect()
                action.triggered.connect(self._paste)
        menu.popup(event.globalPos())


class HandFrame(QFrame):
    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self.seat = seat
        self.fields = {suit: SuitField((seat, suit)) for suit in SUITS}
        self.name_label = QLabel(seat.display_name)
        self.name_label.setStyleSheet("font-weight: bold")
        self.count_label = QLabel()
        title_row = QHBoxLayout()
        title_row.addWidget(self.name_label, 1)
        title_row.addWidget(self.count_label)
        grid = QGridLayout(self)
        grid.setContentsMargins(6, 1, 6, 4)
        grid.setVerticalSpacing(2)
        grid.addLayout(title_row, 0, 0, 1, 2)
        for suit, field in self.fields.items():
            symbol_label = QLabel(suit.symbol)
            _scale_up_font(symbol_label)
            if suit in _RED_SUITS:
                _set_style_state(symbol_label, "red")
            grid.addWidget(symbol_label, suit + 1, 0)
            grid.addWidget(field, suit + 1, 1)

    def show_deal(self, deal: TypedDeal, current_seat: Seat) -> None:
        for field in self.fields.values():
            field.show_deal(deal)
        card_count = deal.count_cards(self.seat)
        if self.seat is deal.derived_seat:
            template = ngettext("The other {count} card", "The other {count} cards", card_count)
            style_state = "inferred"
        else:
            template = ngettext("{count} card", "{count} cards", card_count)
            style_state = "error" if card_count > FULL_HAND_SIZE else ""
        self.count_label.setText(template.format(count=card_count))
        _set_style_state(self.count_label, style_state)
        _set_style_state(self, "current" if self.seat is current_seat else "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.fields[Suit.SPADES].setFocus()


class CardPicker(QWidget):
    """A grid of 52 card buttons. The button of an assigned card shows its seat's letter."""

    card_picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.title_label = QLabel()
        self.buttons: dict[Card, QToolButton] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 4, 0, 0)
        grid.setSpacing(3)
        grid.addWidget(self.title_label, 0, 0, 1, FULL_HAND_SIZE)
        for card in BRIDGE_ORDER:
            button = self.buttons[card] = QToolButton()
            _scale_up_font(button)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the focused field determines which seat gets the card
            button.setProperty("red", card.suit in _RED_SUITS)
            button.setAccessibleName(_("{rank} of {suit}").format(rank=card.rank_label, suit=card.suit.display_name))
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.setFixedHeight(button.fontMetrics().height() + 6)
            button.clicked.connect(self._on_button_clicked)
            grid.addWidget(button, card.suit + 1, ACE - card.rank)

    def _on_button_clicked(self) -> None:
        self.card_picked.emit(next(card for card, button in self.buttons.items() if button is self.sender()))

    def show_deal(self, deal: TypedDeal, current_seat: Seat) -> None:
        title = _("No cards remain.")
        if card_count := len(deal.remaining_cards):
            title = ngettext(
                "{count} card left. Click one to give it to {seat}.",
                "{count} cards left. Click one to give it to {seat}.",
                card_count,
            ).format(count=card_count, seat=current_seat.display_name)
        self.title_label.setText(title)
        holders = deal.named_cards | deal.derived_cards
        for card, button in self.buttons.items():
            text = str(card)
            tooltip = ""
            if card in holders:
                text = holders[card].letter
                tooltip = _("{seat} has the {card}").format(seat=holders[card].display_name, card=card)
            elif card in deal.small_cards:
                seat_name = deal.small_cards[card].display_name
                tooltip = _("The {card} stands for {seat}'s x until it is named").format(card=card, seat=seat_name)
            button.setText(text)
            button.setToolTip(tooltip)
            button.setEnabled(card not in holders)
            _set_style_state(button, "inferred" if card in deal.small_cards else "")


class NewBoardDialog(EditDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, workspace)
        self.setWindowTitle(_("New Board"))
        self._deal = TypedDeal()
        self._current_seat = Seat.NORTH  # the hand that last had the focus
        self.hand_frames = {seat: HandFrame(seat) for seat in DIAGRAM_ORDER}
        self.fields = {(seat, suit): self.hand_frames[seat].fields[suit] for seat, suit in FIELD_KEYS}
        self.card_picker = CardPicker()
        self.dealer_combo = create_seat_combo(_("Dealer"), Seat.NORTH)
        self.vulnerability_combo = create_vulnerability_combo(Vulnerability.NONE)
        self.deal_rest_button = QPushButton(_("Deal the &Rest"), autoDefault=False)
        self.deal_rest_button.setToolTip(_("Makes every hand up to 13 cards, at random"))
        buttons, self.ok_button = create_button_box(self, _("OK"))
        self._build_layout(buttons)
        for field in self.fields.values():
            field.textChanged.connect(self._read_fields)
            field.focused.connect(self._on_field_focused)
            field.pasted.connect(self._paste)
        self.card_picker.card_picked.connect(self._assign_card)
        self.deal_rest_button.clicked.connect(self._deal_remaining_cards)
        self._show_deal(self._deal)
        self.fields[FIELD_KEYS[0]].setFocus()

    def _build_layout(self, buttons: QWidget) -> None:
        table_frame = QFrame()
        table_frame.setObjectName("table")
        table_frame.setStyleSheet(_STYLE_SHEET)
        corner_widget = QWidget()
        corner_form = QFormLayout(corner_widget)
        corner_form.setContentsMargins(0, 0, 0, 0)
        corner_form.setVerticalSpacing(3)
        corner_form.addRow(_("&Dealer"), self.dealer_combo)
        corner_form.addRow(_("&Vulnerable"), self.vulnerability_combo)
        # Each hand spans two rows, and West and East overlap North's and South's, so that a small screen fits all four.
        grid = QGridLayout(table_frame)
        grid.setVerticalSpacing(4)
        hint_label = QLabel(
            _("Type a suit as AQ10xx, then Tab.\nAn x is a small card, a dash a void.\nYou can paste a hand or a deal.")
        )
        grid.addWidget(hint_label, 0, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(corner_widget, 0, 2, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        for seat, hand_frame in self.hand_frames.items():
            grid.addWidget(hand_frame, *_GRID_CELL_BY_SEAT[seat], 2, 1)
        grid.addWidget(self.card_picker, 4, 0, 1, 3)
        for column in range(3):
            grid.setColumnStretch(column, 1)
            grid.setColumnMinimumWidth(column, hint_label.sizeHint().width() + 8)
        for row in range(4):
            grid.setRowStretch(row, 1)
            grid.setRowMinimumHeight(row, self.hand_frames[Seat.NORTH].minimumSizeHint().height() // 2)
        self.message_label.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        footer_row = QHBoxLayout()
        footer_row.addWidget(self.message_label, 1)
        footer_row.addWidget(self.deal_rest_button)
        footer_row.addWidget(buttons)
        layout = QVBoxLayout(self)
        layout.addWidget(table_frame, 1)
        layout.addLayout(footer_row)
        for first, second in pairwise(
            [*self.fields.values(), self.dealer_combo, self.vulnerability_combo, self.deal_rest_button, self.ok_button]
        ):
            self.setTabOrder(first, second)

    def _show_deal(self, deal: TypedDeal) -> None:
        self._deal = deal
        for hand_frame in self.hand_frames.values():
            hand_frame.show_deal(deal, self._current_seat)
        self.card_picker.show_deal(deal, self._current_seat)
        self.ok_button.setEnabled(not deal.invalid_reason)
        self.deal_rest_button.setEnabled(bool(deal.remaining_cards) and not deal.error_message)
        show_message(self.message_label, deal.invalid_reason or _describe_deal(deal), is_error=bool(deal.error_message))

    def _read_fields(self) -> None:
        changed_texts = {
            key: text for key, field in self.fields.items() if (text := field.text()) != self._deal.texts[key]
        }
        self._show_deal(self._deal.with_texts(changed_texts))

    def _on_field_focused(self, holding_key: FieldKey) -> None:
        if holding_key[0] is not self._current_seat:
            self._current_seat = holding_key[0]
            self._show_deal(self._deal)

    def _assign_card(self, card: Card) -> None:
        with self._report_rejection():
            self._show_deal(self._deal.with_card(self._current_seat, card))

    def _paste(self, holding_key: FieldKey, text: str) -> None:
        with self._report_rejection():
            pasted_deal = parse_pasted_text(text, holding_key[0])
            if pasted_deal is None:
                self.fields[holding_key].insert(" ".join(text.split()))
                return
            if pasted_deal.dealer is not None:
                self.dealer_combo.setCurrentIndex(pasted_deal.dealer)
            if pasted_deal.vulnerable:
                self.vulnerability_combo.setCurrentIndex(
                    self.vulnerability_combo.findData(pasted_deal.vulnerable.value)
                )
            self._show_deal(self._deal.with_texts(pasted_deal.texts))

    def _deal_remaining_cards(self) -> None:
        with self._report_rejection():
            self._show_deal(self._deal.with_remaining_cards_dealt(SeededRandom(generate_seed())))
            self.ok_button.setFocus()

    def _apply(self) -> None:
        if self._deal.invalid_reason:
            raise CommandRejectedError(self._deal.invalid_reason.removesuffix("."))
        board = Board(
            fixed_hands=validate_hands(self._deal.hands),
            dealer=SEATS[self.dealer_combo.currentIndex()],
            vulnerable=Vulnerability(self.vulnerability_combo.currentData()),
        )
        self._workspace.table.set_new_board(board)


def _describe_deal(deal: TypedDeal) -> str:
    """Return a sentence that says whether `deal` is partial, an ending or complete."""
    if unknown_seats := [seat.display_name for seat in DIAGRAM_ORDER if not deal.count_cards(seat)]:
        return _("OK leaves {seats} unknown. Deal the Rest fills every hand.").format(seats=format_list(unknown_seats))
    size = get_hand_size(deal.hands)
    if size < FULL_HAND_SIZE:
        return ngettext(
            "This is an ending, with {count} card in each hand.",
            "This is an ending, with {count} cards in each hand.",
            size,
        ).format(count=size)
    return _("The deal is complete.")
