"""The Progress dialog. Accepting it requests a replay of `selected_hand`, or a new hand if that is None."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QTableView, QVBoxLayout, QWidget

from cardtable.gui.progress.chart import ProgressChart
from cardtable.gui.progress.hand_list import HandListModel, list_longest_texts
from cardtable.gui.widgets.basics import create_plain_label, truncate_for_display
from cardtable.gui.widgets.dialogs import fit_to_screen
from cardtable.localization import _
from cardtable.workspace.history.controller import HandHistory
from cardtable.workspace.history.hand_file import HandSummary
from cardtable.workspace.history.progress import compute_progress


class _HandListView(QTableView):
    def resizeEvent(self, event: QResizeEvent) -> None:
        """Share the viewport's width among the columns, in proportion to the widths of their longest texts."""
        super().resizeEvent(event)
        widths = [self.fontMetrics().horizontalAdvance(text) + 12 for text in list_longest_texts()]
        scale = max(1.0, self.viewport().width() / sum(widths))
        for column, width in enumerate(widths):
            self.setColumnWidth(column, int(width * scale))


def _create_list_view(model: HandListModel) -> QTableView:
    view = _HandListView(showGrid=False, wordWrap=False)
    view.setAlternatingRowColors(True)
    view.setTabKeyNavigation(False)
    view.setAccessibleName(_("Finished hands"))
    view.setModel(model)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    view.verticalHeader().hide()
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 7)
    header = view.horizontalHeader()
    header.setHighlightSections(False)
    header.setSectionsClickable(False)
    view.setMinimumHeight(6 * view.fontMetrics().height())
    view.selectRow(0)
    return view


class ProgressDialog(QDialog):
    def __init__(self, parent: QWidget, history: HandHistory) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Progress"))
        self._model = HandListModel(self, history.hands)
        self._list_view: QTableView | None = None
        layout = QVBoxLayout(self)
        if history.hands:
            self._list_view = _create_list_view(self._model)
            self._list_view.doubleClicked.connect(self.accept)
            layout.addWidget(ProgressChart(compute_progress(history.hands)), 1)
            layout.addWidget(self._list_view, 1)
            self._list_view.setFocus()
        else:
            self._add_empty_state(layout)
        if history.error_messages:
            error_view = QPlainTextEdit(truncate_for_display("\n".join(history.error_messages)), readOnly=True)
            error_view.setAccessibleName(_("Problems"))
            error_view.setTabChangesFocus(True)
            error_view.setFixedHeight(3 * error_view.fontMetrics().lineSpacing() + 16)
            layout.addWidget(error_view)
        buttons = QDialogButtonBox()
        accept_label = _("&Replay") if history.hands else _("&Play a Hand")
        accept_button = buttons.addButton(accept_label, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton(_("Close"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout.addWidget(buttons)
        accept_button.setDefault(True)
        if history.hands:
            fit_to_screen(self, max(740, parent.width() * 3 // 4), max(440, parent.height() * 4 // 5))
        else:
            fit_to_screen(self, 480, 240)

    def _add_empty_state(self, layout: QVBoxLayout) -> None:
        heading = create_plain_label(_("No finished hands yet"))
        font = heading.font()
        font.setBold(True)
        font.setPointSizeF(1.3 * font.pointSizeF())
        heading.setFont(font)
        explanation = _(
            "Each hand that you finish against the computer is kept here. "
            "You can replay it, and see how you improve as declarer and as defender."
        )
        layout.addStretch()
        for label in (heading, create_plain_label(explanation)):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            layout.addWidget(label)
        layout.addStretch()

    @property
    def selected_hand(self) -> HandSummary | None:
        return self._model.hands[self._list_view.currentIndex().row()] if self._list_view else None
