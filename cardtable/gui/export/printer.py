"""Opens the system's print dialog."""

import sys
from collections.abc import Callable

from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QWidget

from cardtable.gui.main_window.jobs import open_dialog
from cardtable.gui.widgets.dialogs import show_message_box
from cardtable.localization import _
from cardtable.render.printing.pages import PAGE_SIZES

# With no printer, these platforms' native dialogs close at once with no message. Qt's own offers to print to a file.
_DIALOG_REQUIRES_PRINTER = sys.platform in ("win32", "darwin")


def choose_printer(
    parent: QWidget,
    on_selected: Callable[[QPrinter], None],
    paper: str,
    orientation: QPageLayout.Orientation = QPageLayout.Orientation.Portrait,
) -> None:
    if _DIALOG_REQUIRES_PRINTER and not QPrinterInfo.availablePrinterNames():
        show_message_box(
            parent, _("This computer has no printer."), _("Add one in the system's settings, or choose Save PDF.")
        )
        return
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(QPageSize(PAGE_SIZES[paper]))
    printer.setPageOrientation(orientation)
    printer.setFullPage(True)
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    dialog.finished.connect(lambda result: on_selected(printer) if result else None)
    open_dialog(dialog)
