"""The Check an Answer command, and the routing of pastes and drops to the Check tab."""

from PySide6.QtCore import QMimeData

from cardtable.gui.main_window.actions import Command
from cardtable.gui.main_window.side_panel import SidePanel
from cardtable.gui.main_window.window import MainWindow
from cardtable.localization import _


class CheckCommands:
    def __init__(self, window: MainWindow, panel: SidePanel) -> None:
        self._window = window
        self._panel = panel
        panel.deck_panel.check_requested.connect(self._check_answer)

    def build_menu_entries(self) -> list[Command]:
        return [Command(_("Check an Ans&wer…"), self._show_tab)]

    def try_handle_mime_data(self, mime_data: QMimeData | None) -> bool:
        """Pass `mime_data` to the Check tab if it is active, and return whether it was consumed. A deck never is."""
        if mime_data is None or not self._panel.is_checking:
            return False
        return self._panel.answer_panel.try_load_mime_data(mime_data, ignore_decks=True)

    def _show_tab(self) -> None:
        self._window.set_panel_visible(True)
        self._panel.show_check_tab()

    def _check_answer(self, text: str) -> None:
        self._show_tab()
        if text:
            self._panel.answer_panel.set_answer(text)
