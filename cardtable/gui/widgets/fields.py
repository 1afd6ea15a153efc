"""Labels, combo boxes and text edits that several dialogs share."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QTextOption
from PySide6.QtWidgets import QComboBox, QLabel, QPlainTextEdit, QWidget

from cardtable.gui.widgets.basics import LONG_WORD_PATTERN, create_combo_box
from cardtable.localization import _
from cardtable.model.calls import Risk
from cardtable.model.seats import SEATS, Seat, Vulnerability


def create_field_label(field: QWidget, text: str) -> QLabel:
    label = QLabel(text)
    label.setBuddy(field)
    return label


def create_seat_combo(name: str, current_seat: Seat | None) -> QComboBox:
    """Return a combo box of the four seats, whose current index is the seat, or -1 for None."""
    combo_box = create_combo_box(name, {seat.display_name: seat.letter for seat in SEATS})
    combo_box.setCurrentIndex(-1 if current_seat is None else current_seat)
    return combo_box


def create_vulnerability_combo(current_vulnerability: Vulnerability | None) -> QComboBox:
    combo_box = create_combo_box(_("Vulnerable"), {member.display_name: member.value for member in Vulnerability})
    combo_box.setCurrentIndex(-1 if current_vulnerability is None else combo_box.findData(current_vulnerability.value))
    return combo_box


def create_risk_combo() -> QComboBox:
    """Return a combo box whose item data are the values of `Risk`."""
    labels = (_("Undoubled"), _("Doubled"), _("Redoubled"))
    return create_combo_box(_("Doubled"), {label: risk.value for label, risk in zip(labels, Risk, strict=True)})


class WrappingTextEdit(QPlainTextEdit):
    """A text edit that wraps anywhere once it has a very long word, on which word wrapping takes seconds."""

    def __init__(self) -> None:
        super().__init__()
        self.setTabChangesFocus(True)

    def _update_wrap_mode(self, text: str) -> None:
        if LONG_WORD_PATTERN.search(text):
            self.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)

    def setPlainText(self, text: str) -> None:
        self._update_wrap_mode(text)
        super().setPlainText(text)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self._update_wrap_mode(source.text())
        super().insertFromMimeData(source)
