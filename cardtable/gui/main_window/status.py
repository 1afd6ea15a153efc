"""Status messages: the status bar with job progress, and the toast that replaces it in full screen."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QProgressBar, QPushButton, QSizePolicy, QStatusBar, QWidget

from cardtable.gui.main_window.jobs import JobManager
from cardtable.gui.widgets.basics import create_plain_label, format_plain_tooltip
from cardtable.localization import _
from cardtable.text_formatting import to_sentence_case

_TOAST_DURATION_MS = 5000


class StatusBar(QStatusBar):
    def __init__(self, jobs: JobManager) -> None:
        super().__init__()
        self.setSizeGripEnabled(False)
        self.setContentsMargins(6, 0, 4, 0)
        self.message_label = create_plain_label()
        self.message_label.setWordWrap(False)
        self.message_label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.message_label.setFixedHeight(self.fontMetrics().height() + 2)
        self.addPermanentWidget(self.message_label, 1)
        self.progress_bar = QProgressBar()
        self.progress_bar.setFixedWidth(14 * self.message_label.height())
        self.cancel_button = QPushButton(_("Cancel"))
        self.cancel_button.clicked.connect(jobs.cancel_displayed_job)
        for widget in (self.progress_bar, self.cancel_button):
            # Match the label's height, so that the table is not resized when they appear.
            widget.setFixedHeight(self.message_label.height())
            widget.hide()
            self.addPermanentWidget(widget)
        jobs.progressed.connect(self._show_progress)
        jobs.idle.connect(self._hide_progress)

    def show_status(self, message: str) -> None:
        self.message_label.setText(to_sentence_case(message))
        self.message_label.setToolTip(format_plain_tooltip(message))

    def _show_progress(self, title: str, fraction: float) -> None:
        self.progress_bar.setFormat(f"{title} %p%")
        self.progress_bar.setAccessibleName(title)
        self.progress_bar.setValue(int(100 * fraction))
        self.progress_bar.show()
        self.cancel_button.show()

    def _hide_progress(self) -> None:
        self.progress_bar.hide()
        self.progress_bar.setValue(0)
        self.cancel_button.hide()


class Toast(QLabel):
    def __init__(self, table: QWidget) -> None:
        super().__init__(table)
        self._table = table
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True, interval=_TOAST_DURATION_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def show_status(self, message: str) -> None:
        if not (message and self.window().isFullScreen()):
            self.hide()
            return
        font_size = max(14, self._table.fontInfo().pixelSize(), self._table.height() // 48)
        self.setStyleSheet(f"font-size: {font_size}px")
        self.ensurePolished()
        available_width = self._table.width() - 60
        self.setText(
            self.fontMetrics().elidedText(to_sentence_case(message), Qt.TextElideMode.ElideRight, available_width)
        )
        self.adjustSize()
        self.move((self._table.width() - self.width()) // 2, self._table.height() - self.height() - 6)
        self.show()
        self._timer.start()
