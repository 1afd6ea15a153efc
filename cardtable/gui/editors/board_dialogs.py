"""The base class of dialogs that edit a board, and the Type a Hand and Renumber dialogs."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLineEdit, QSpinBox, QWidget

from cardtable.editing import edits
from cardtable.errors import CommandRejectedError
from cardtable.formats.holdings import group_ranks_by_suit, parse_hand
from cardtable.gui.widgets.basics import create_plain_label, show_message
from cardtable.gui.widgets.dialogs import create_button_box
from cardtable.gui.widgets.fields import create_seat_combo
from cardtable.localization import _
from cardtable.model.board import MAX_BOARD_NUMBER
from cardtable.model.cards import SUITS
from cardtable.model.hands import InvalidDealError
from cardtable.model.seats import SEATS, Seat
from cardtable.workspace.state import MAX_OPEN_BOARDS
from cardtable.workspace.workspace import Workspace


class EditDialog(QDialog):
    """A dialog that edits the board that was current when it opened. It stays open if `_apply` is rejected."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        workspace.require_idle()
        super().__init__(parent)
        self._workspace = workspace
        self._board = workspace.board
        self.message_label = create_plain_label()

    def _apply(self) -> None:
        raise NotImplementedError

    @contextmanager
    def _report_rejection(self) -> Iterator[None]:
        try:
            yield
        except CommandRejectedError as error:
            show_message(self.message_label, f"{error}.", is_error=True)

    def accept(self) -> None:
        with self._report_rejection():
            self._apply()
            super().accept()


class HandDialog(EditDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, workspace)
        self._scene = workspace.scene
        self._rules = workspace.rules
        self._edit: edits.EditResult | None = None
        self.setWindowTitle(_("Type a Hand"))
        self.seat_combo = create_seat_combo(_("Seat"), Seat.SOUTH)
        self.cards_field = QLineEdit(placeholderText="SAK4 HQJ2 D9753 CK84", maxLength=200)
        self.cards_field.setMinimumWidth(320)
        self.message_label.setMinimumHeight(3 * self.fontMetrics().height())
        buttons, self.ok_button = create_button_box(self, _("OK"))
        form = QFormLayout(self)
        form.addRow(_("&Seat"), self.seat_combo)
        form.addRow(_("&Hand"), self.cards_field)
        form.addRow(self.message_label)
        form.addRow(buttons)
        self.seat_combo.currentIndexChanged.connect(self._load_hand)
        self.cards_field.textChanged.connect(self._validate)
        self._load_hand()
        self.cards_field.setFocus()

    def _load_hand(self) -> None:
        hand = tuple(filter(None, self._scene.seats[self.seat_combo.currentIndex()].faces))
        suits = (suit.letter + ranks for suit, ranks in zip(SUITS, group_ranks_by_suit(hand), strict=True))
        self.cards_field.setText(" ".join(suits) if hand else "")
        self.cards_field.selectAll()
        self._validate()

    def _validate(self) -> None:
        seat = SEATS[self.seat_combo.currentIndex()]
        try:
            self._edit = edits.with_hand(self._board, seat, parse_hand(self.cards_field.text()) or (), self._rules)
            show_message(
                self.message_label, _("Whoever holds one of these cards now gets one of the old ones in its place.")
            )
        except InvalidDealError as error:
            self._edit = None
            show_message(
                self.message_label, f"{error.format_message(_('This hand'))}.", is_error=bool(self.cards_field.text())
            )
        self.ok_button.setEnabled(self._edit is not None)

    def _apply(self) -> None:
        if self._edit:
            self._workspace.table.edit(_("Type a Hand"), self._board, self._edit, _("Changed the hand"))


class RenumberDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Renumber"))
        self.first_number_spin_box = QSpinBox(minimum=1, maximum=MAX_BOARD_NUMBER - MAX_OPEN_BOARDS)
        self.cycle_check_box = QCheckBox(_("Give each board its number's &dealer and vulnerability"))
        form = QFormLayout(self)
        form.addRow(_("&First number"), self.first_number_spin_box)
        form.addRow(self.cycle_check_box)
        form.addRow(create_button_box(self, _("Renumber"))[0])
        self.first_number_spin_box.selectAll()  # so that a typed number replaces the 1
