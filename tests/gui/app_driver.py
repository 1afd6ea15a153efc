"""A test driver that operates the real window through its buttons, keys and menu text."""

from contextlib import contextmanager
from unittest.mock import patch

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence, QTextDocumentFragment
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QListWidget, QMenu, QPushButton

from cardtable.gui.app import App
from cardtable.gui.main_window import jobs
from tests.samples import format_dotted_deal, read_boards


def get_visible_text(widget_or_action):
    return widget_or_action.text().replace("&", "").rstrip("…")


def read_numbered_deals(path):
    """Return the number and the deal string of each board in the file at `path`."""
    boards, diagnostics = read_boards(path.read_bytes())
    assert diagnostics == []
    return [(board.number, format_dotted_deal(board)) for board in boards]


def read_board_numbers(path):
    return [number for number, _ in read_numbered_deals(path)]


class AppDriver:
    def __init__(self, qtbot, directory, *paths):
        self.qtbot, self.directory = qtbot, directory
        self._skips_waiting = False
        self.app = App(directory / "recovery")
        self.window, self.workspace, self.table, self.panel = (
            self.app.window, self.app.workspace, self.app.table, self.app.panel
        )  # fmt: skip
        self.animator = self.table.animator
        self.window.resize(1280, 760)
        self.app.start(*paths)
        self.focus(self.table)

    def focus(self, widget):
        widget.window().activateWindow()
        widget.setFocus()
        self.qtbot.waitUntil(lambda: QApplication.focusWidget() is widget)

    @contextmanager
    def without_waiting(self):
        """Make `wait_until_idle` return immediately inside the `with` block."""
        self._skips_waiting = True
        try:
            yield
        finally:
            self._skips_waiting = False

    @contextmanager
    def pause_jobs(self, *kinds):
        """Suspend jobs of `kinds` after their first step, until the `with` block ends."""
        advance = jobs.TaskRunner._advance

        def advance_unless_paused(runner, deadline):
            return runner.job_kind in kinds or advance(runner, deadline)

        with (
            patch.object(jobs.TaskRunner, "_advance", advance_unless_paused),
            patch.object(jobs, "_TIME_SLICE_SECONDS", -1),
            self.without_waiting(),
        ):
            yield
        self.wait_until_idle()

    def wait_until_idle(self):
        if not self._skips_waiting:
            self.qtbot.waitUntil(lambda: not self.app.jobs.is_busy, timeout=60_000)

    def press_keys(self, *sequences):
        for sequence in sequences:
            if not self.window.isActiveWindow():
                self.focus(self.table)
            combination = QKeySequence(sequence)[0]
            QTest.keyClick(QApplication.focusWidget(), combination.key(), combination.keyboardModifiers())
            self.wait_until_idle()

    def type_text(self, text):
        """Type `text` into the main window's focus widget."""
        for character in text:
            key = Qt.Key(ord(character.upper())) if character.isascii() else Qt.Key.Key_unknown
            QTest.sendKeyEvent(QTest.KeyAction.Click, self.window.focusWidget(), key, character, Qt.KeyboardModifier(0))

    def replace_text(self, field, text):
        assert field.isVisible()
        self.focus(field)
        field.selectAll()
        self.type_text(text)

    @property
    def edit_panel(self):
        return self.panel.edit_panel

    def click_call(self, step):
        grid = self.edit_panel.calls_form.grid
        QApplication.processEvents()  # lays the grid out
        QTest.mouseClick(grid, Qt.MouseButton.LeftButton, pos=grid.get_step_rect(step).center())

    def add_question(self, step, question):
        """Open the Edit tab, click the call at `step`, and type `question`."""
        self.press_keys("Ctrl+U")
        self.click_call(step)
        self.press_keys("Alt+Q")
        self.type_text(question)

    def click(self, widget):
        widget = self.app.toolbar.buttons[widget] if isinstance(widget, str) else widget
        self.qtbot.waitUntil(widget.isVisible)
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=QPoint(8, widget.height() // 2))
        self.wait_until_idle()

    def find_action(self, menu_path):
        parent_menu = self.window.menuBar()
        for text in menu_path.split(" > "):
            action = next(
                candidate for candidate in parent_menu.actions() if get_visible_text(candidate).startswith(text)
            )
            parent_menu = next((menu for menu in self.window.findChildren(QMenu) if menu.menuAction() is action), None)
            if parent_menu:
                parent_menu.aboutToShow.emit()
        return action

    def trigger_menu(self, menu_path):
        action = self.find_action(menu_path)
        assert action.isEnabled()
        action.trigger()
        self.wait_until_idle()

    def open_example(self, label_prefix):
        self.trigger_menu("Help > Examples")
        list_widget = self.dialog.findChild(QListWidget)
        list_widget.setCurrentItem(list_widget.findItems(label_prefix, Qt.MatchFlag.MatchStartsWith)[0])
        self.click_dialog_button("Open")

    def set_speed(self, speed):
        self.workspace.view_controller.set_preferences(speed=speed)

    def toggle_four_colours(self):
        self.trigger_menu("Edit > Preferences")
        self.click(self.dialog.four_colours_check_box)
        self.click_dialog_button("Close")

    def select_option(self, combo_box, text):
        combo_box.setCurrentIndex(
            combo_box.findText(text, Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchCaseSensitive)
        )
        assert combo_box.currentIndex() >= 0
        combo_box.activated.emit(combo_box.currentIndex())

    @property
    def dialogs(self):
        return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]

    @property
    def dialog(self):
        return self.dialogs[-1]

    @property
    def dialog_button_labels(self):
        return {get_visible_text(button) for button in self.dialog.findChildren(QPushButton)}

    def click_dialog_button(self, text):
        self.click(next(button for button in self.dialog.findChildren(QPushButton) if get_visible_text(button) == text))

    def start_play(self, option_label):
        self.trigger_menu("Bridge > Play Bridge")
        self.click_dialog_button(option_label)

    def choose_file(self, path):
        dialog = self.dialog
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(self.directory / path))
        dialog.accept()
        self.wait_until_idle()
        return self.directory / path

    def open_text_as_file(self, text, name="deals.pbn"):
        (self.directory / name).write_text(text, "utf-8")
        self.press_keys("Ctrl+O")
        return self.choose_file(name)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press_keys("Ctrl+V")

    def drop_files(self, *paths):
        mime_data = QMimeData()
        mime_data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        button, modifiers = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        self.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime_data, button, modifiers))
        self.wait_until_idle()

    def click_row(self, row, modifiers=Qt.KeyboardModifier.NoModifier):
        view = self.panel.boards_panel.list_view
        assert view.isVisible()
        centre = view.visualRect(view.model().index(row, 0)).center()
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifiers, centre)

    def export(self, format_name, file_name):
        self.press_keys("Ctrl+E")
        self.select_option(self.dialog.format_combo, format_name)
        self.click_dialog_button("Save")
        return self.choose_file(file_name)

    def copy_as(self, format_name):
        self.press_keys("Ctrl+E")
        self.select_option(self.dialog.format_combo, format_name)
        self.click_dialog_button("Copy")

    def rotate(self, rotation_option, scope_option=None):
        self.trigger_menu("Bridge > Rotate")
        self.select_option(self.dialog.rotation_combo, rotation_option)
        if scope_option:
            self.select_option(self.dialog.scope_combo, scope_option)
        self.click_dialog_button("Rotate")

    def print_to_file(self, file_name):
        self.click_dialog_button("Print")
        print_dialog = self.dialog
        assert isinstance(print_dialog, QPrintDialog)
        print_dialog.printer().setOutputFileName(str(self.directory / file_name))
        print_dialog.done(1)
        self.wait_until_idle()

    def get_card_point(self, card):
        frame = self.animator.frame
        pose = next(pose for pose in frame.poses if pose.face is card)
        index_centre = QPointF(*pose.shape.index_rect.centre) * frame.card_width
        return pose.to_table_transform(frame.card_width).map(index_centre).toPoint()

    def drag_card(self, card, target_card):
        start, end = self.get_card_point(card), self.get_card_point(target_card)
        QTest.mousePress(self.table, Qt.MouseButton.LeftButton, pos=start)
        QTest.mouseMove(self.table, end)
        QTest.mouseRelease(self.table, Qt.MouseButton.LeftButton, pos=end)

    @property
    def face_up_cards(self):
        """The face-up cards of the painted frame."""
        return [pose.face for pose in self.animator.frame.poses if pose.face]

    @property
    def deal_string(self):
        return format_dotted_deal(self.workspace.board, self.workspace.rules)

    @property
    def board_numbers(self):
        return [board.number for board in self.workspace.state.boards]

    @property
    def title(self):
        return self.window.windowTitle().removesuffix("Card Table").removesuffix(" – ")

    @property
    def status_text(self):
        return self.app.status_bar.message_label.text()

    @property
    def notice_text(self):
        """The text of the notice by the cards, or "" if it is hidden."""
        notice = self.table.move_notice
        return QTextDocumentFragment.fromHtml(notice.text()).toPlainText() if notice.isVisible() else ""

    @property
    def clipboard_text(self):
        return QApplication.clipboard().text()

    def close_window(self):
        for dialog in self.dialogs:
            dialog.reject()
        self.window.close()
        self.wait_until_idle()
        while self.dialogs:
            self.click_dialog_button("Don't Save")
        self.qtbot.waitUntil(self.window.isHidden)

    def close(self):
        self.close_window()
        self.window.deleteLater()
