"""The Statistics dialog. Accepting it requests a printout if `printer` is set, else a PDF."""

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QGuiApplication, QPageLayout, QPainter, QPaintEvent
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from cardtable.analysis.statistics.report import format_text_report
from cardtable.gui.export.printer import choose_printer
from cardtable.gui.statistics.chart_colours import build_chart_colours
from cardtable.gui.widgets.dialogs import fit_to_screen
from cardtable.localization import _
from cardtable.render.statistics.sheet import StatisticsSheet, paint_sheet, render_image


class _ChartsView(QWidget):
    def __init__(self, sheet: StatisticsSheet) -> None:
        super().__init__()
        self._sheet = sheet
        self.setMinimumSize(600, 310)
        self.setAccessibleName(sheet.verdict.message)
        self.setAccessibleDescription(format_text_report(sheet.summary, sheet.verdict))

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_sheet(painter, build_chart_colours(), QSizeF(self.size()), self._sheet)


class StatisticsDialog(QDialog):
    def __init__(self, parent: QWidget, sheet: StatisticsSheet, paper: str) -> None:
        super().__init__(parent)
        self.sheet = sheet
        self.printer: QPrinter | None = None
        self._paper = paper
        self.setWindowTitle(_("Statistics"))
        self._status_label = QLabel()
        buttons = QDialogButtonBox()
        roles = QDialogButtonBox.ButtonRole
        buttons.addButton(_("&Copy"), roles.ActionRole).clicked.connect(self._copy_image)
        buttons.addButton(_("Copy as &Text"), roles.ActionRole).clicked.connect(self._copy_text)
        buttons.addButton(_("&Print…"), roles.ActionRole).clicked.connect(self._choose_printer)
        buttons.addButton(_("&Save PDF…"), roles.ActionRole).clicked.connect(self.accept)
        close_button = buttons.addButton(_("Close"), roles.RejectRole)
        buttons.rejected.connect(self.reject)
        footer_row = QHBoxLayout()
        footer_row.addWidget(self._status_label, 1)
        footer_row.addWidget(buttons)
        layout = QVBoxLayout(self)
        layout.addWidget(_ChartsView(sheet), 1)
        layout.addLayout(footer_row)
        close_button.setDefault(True)
        close_button.setFocus()
        fit_to_screen(self, 1222, 668)

    def _copy_image(self) -> None:
        QGuiApplication.clipboard().setImage(render_image(self.sheet))
        self._status_label.setText(_("Copied a picture of the charts"))

    def _copy_text(self) -> None:
        QGuiApplication.clipboard().setText(format_text_report(self.sheet.summary, self.sheet.verdict))
        self._status_label.setText(_("Copied the figures"))

    def _choose_printer(self) -> None:
        choose_printer(self, self._accept_printer, self._paper, QPageLayout.Orientation.Landscape)

    def _accept_printer(self, printer: QPrinter) -> None:
        self.printer = printer
        self.accept()
