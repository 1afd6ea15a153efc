"""The button that opens the Check tab, shown beside an exercise's input or output."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton

from cardtable.localization import _


def create_check_button(on_click: Callable[[], object]) -> QPushButton:
    button = QPushButton(_("Check an Answer…"))
    button.setToolTip(_("Lists every mistake in a program's output, and shows it on the table"))
    button.clicked.connect(lambda _checked=False: on_click())
    return button
