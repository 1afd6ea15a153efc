"""The Edit tab's form for a board's number, dealer, vulnerability, event and player names."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QSpinBox, QWidget

from cardtable.editing import edits
from cardtable.editing.board_metadata import EVENT_TAGS, PLAYER_TAGS, get_metadata, with_metadata
from cardtable.editing.edits import EditResult
from cardtable.gui.editors.context import EditContext
from cardtable.gui.editors.form_widgets import SPACING, create_caption, create_wide_button
from cardtable.gui.widgets.fields import create_seat_combo, create_vulnerability_combo
from cardtable.localization import N_, _, ngettext, pgettext
from cardtable.model.board import MAX_BOARD_NUMBER, Board
from cardtable.model.seats import SEATS, Seat, Vulnerability
from cardtable.text_formatting import format_list

_MAX_DETAIL_LENGTH = 255  # characters, as in a line of PBN
_UNDO_NAME = N_("Board Details")


class DetailsForm(QWidget):
    copy_details_requested = Signal(object)  # the changed values by tag name

    def __init__(self, context: EditContext) -> None:
        super().__init__()
        self._context = context
        self._editor = context.workspace.editor
        self._changed_names: list[str] = []  # the tags edited on this board, which can be copied to the others
        labels = (_("Event"), _("Site"), _("Date"), *(seat.display_name for seat in SEATS))
        self._label_by_tag = dict(zip((*EVENT_TAGS, *PLAYER_TAGS), labels, strict=True))
        self.number_spin_box = QSpinBox(maximum=MAX_BOARD_NUMBER)
        self.number_spin_box.setSpecialValueText(pgettext("board number", "None"))
        self.dealer_combo = create_seat_combo(_("Dealer"), None)
        self.vulnerability_combo = create_vulnerability_combo(None)
        self.fields = {name: QLineEdit(maxLength=_MAX_DETAIL_LENGTH) for name in self._label_by_tag}
        self.fields["Date"].setPlaceholderText(_("YYYY.MM.DD"))
        self.copy_details_button = create_wide_button("", "")
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setSpacing(SPACING)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for label, field in (
            (_("Number"), self.number_spin_box),
            (_("Dealer"), self.dealer_combo),
            (_("Vulnerable"), self.vulnerability_combo),
            *zip(labels, self.fields.values(), strict=True),
        ):
            field.setMinimumWidth(1)
            form.addRow(create_caption(label, field), field)
        form.addRow(self.copy_details_button)
        self.number_spin_box.valueChanged.connect(self._renumber)
        self.dealer_combo.activated.connect(
            lambda index: self._set_dealer_or_vulnerability(self.dealer_combo, SEATS[index], None)
        )
        self.vulnerability_combo.activated.connect(
            lambda: self._set_dealer_or_vulnerability(
                self.vulnerability_combo, None, Vulnerability(self.vulnerability_combo.currentData())
            )
        )
        for name, line_edit in self.fields.items():
            line_edit.textEdited.connect(partial(self._on_text_edited, name))
        self.copy_details_button.clicked.connect(self._request_copy_details)

    def _renumber(self, number: int) -> None:
        def apply_number(board: Board) -> EditResult:
            return EditResult(board._replace(number=number or None).with_implied_metadata())

        self._context.try_edit(
            self.number_spin_box, lambda: self._editor.change(_(_UNDO_NAME), apply_number, self.number_spin_box)
        )

    def _set_dealer_or_vulnerability(
        self, combo_box: QWidget, dealer: Seat | None, vulnerable: Vulnerability | None
    ) -> None:
        change = partial(edits.with_dealer_and_vulnerability, dealer=dealer, vulnerable=vulnerable)
        self._context.try_edit(combo_box, lambda: self._editor.change(_(_UNDO_NAME), change, combo_box))

    def _on_text_edited(self, name: str, text: str) -> None:
        def apply_text(board: Board) -> EditResult:
            return EditResult(board if text == get_metadata(board)[name] else with_metadata(board, {name: text}))

        if name not in self._changed_names:
            self._changed_names.append(name)
        self._context.try_edit(self.fields[name], lambda: self._editor.change(_(_UNDO_NAME), apply_text, name))

    def _request_copy_details(self) -> None:
        self.copy_details_requested.emit({name: self.fields[name].text() for name in self._changed_names})

    def clear_changed_names(self) -> None:
        self._changed_names = []

    def refresh(self) -> None:
        context, workspace = self._context, self._context.workspace
        board = workspace.board
        if context.source_widget is not self.number_spin_box:
            self.number_spin_box.blockSignals(True)
            self.number_spin_box.setValue(board.number or 0)
            self.number_spin_box.blockSignals(False)
        self.dealer_combo.setCurrentIndex(-1 if board.dealer is None else board.dealer)
        self.vulnerability_combo.setCurrentIndex(
            self.vulnerability_combo.findData(board.vulnerable and board.vulnerable.value)
        )
        for name, text in get_metadata(board).items():
            context.set_field_text(self.fields[name], text)
        target_count = len(self._editor.target_indices)
        if target_count < len(workspace.state.boards):
            label = ngettext("Copy to {count:,} &Selected Board", "Copy to {count:,} &Selected Boards", target_count)
        else:
            label = ngettext("Copy to {count:,} Board", "Copy to All {count:,} Board&s", target_count)
        self.copy_details_button.setText(label.format(count=target_count))
        fields = format_list([self._label_by_tag[name] for name in self._changed_names])
        self.copy_details_button.setToolTip(_("Copies only what you have changed: {fields}").format(fields=fields))
        self.copy_details_button.setVisible(bool(self._changed_names) and target_count > 1)
