"""Opens Card Table's window or an empty one, and exits after its first paint."""

import os
import sys

lazy from PySide6.QtCore import QTimer
lazy from PySide6.QtWidgets import QApplication, QMainWindow

lazy from cardtable.__main__ import main
lazy from cardtable.gui import launch
lazy from cardtable.gui.table.view import TableView


def exit_after_first_paint(widget_class: type) -> None:
    paint = widget_class.paintEvent  # type: ignore[attr-defined]

    def paint_and_exit(widget: object, event: object) -> None:
        paint(widget, event)
        QTimer.singleShot(0, lambda: os._exit(0))

    widget_class.paintEvent = paint_and_exit  # type: ignore[attr-defined]


def run_empty_window() -> None:
    class Empty(QMainWindow):
        pass

    exit_after_first_paint(Empty)
    application = QApplication([])
    window = Empty()
    window.resize(1440, 820)
    window.show()
    application.exec()


def run_card_table() -> None:
    """Start Card Table, hooking its window late so that the import order is unchanged."""
    open_window = launch.open_window

    def open_and_watch(*arguments):  # type: ignore[no-untyped-def]
        exit_after_first_paint(TableView)
        return open_window(*arguments)

    launch.open_window = open_and_watch
    main()


if sys.argv.pop() == "empty":
    run_empty_window()
else:
    run_card_table()
