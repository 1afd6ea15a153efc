"""The Undo and Redo commands, and the commands that edit the current board."""

from PySide6.QtWidgets import QApplication

from cardtable.gui.main_window.actions import Command
from cardtable.gui.main_window.jobs import Flow, JobKind, open_dialog
from cardtable.gui.main_window.shortcuts import IS_MACOS
from cardtable.gui.main_window.side_panel import SidePanel
from cardtable.gui.main_window.window import MainWindow
from cardtable.localization import _
from cardtable.workspace.workspace import Workspace
lazy from cardtable.gui.editors.board_dialogs import HandDialog
lazy from cardtable.gui.editors.new_board import NewBoardDialog


def _select_all() -> None:
    if select_all := getattr(QApplication.focusWidget(), "selectAll", None):
        select_all()


class EditCommands:
    def __init__(self, window: MainWindow, workspace: Workspace, panel: SidePanel) -> None:
        self._window = window
        self._panel = panel
        self._workspace = workspace
        panel.edit_panel_closed.connect(lambda: window.set_panel_pinned(False))

    def build_undo_entries(self) -> list[Command]:
        workspace = self._workspace
        return [
            Command(
                _("&Undo"),
                workspace.undo,
                "Ctrl+Z",
                is_enabled=lambda: workspace.undo_name,
                get_label=lambda: _("&Undo {action}").format(action=workspace.undo_name).strip(),
            ),
            Command(
                _("&Redo"),
                workspace.redo,
                "Ctrl+Shift+Z Ctrl+Y",
                is_enabled=lambda: workspace.redo_name,
                get_label=lambda: _("&Redo {action}").format(action=workspace.redo_name).strip(),
            ),
        ]

    def build_menu_entries(self) -> list[Command]:
        # On macOS, Ctrl+A reaches a native file dialog only through a menu entry.
        macos_entries = [Command(_("Select All"), _select_all, "Ctrl+A")] if IS_MACOS else []
        return [*macos_entries, Command(_("&Type a Hand…"), self._open_hand_dialog, "Ctrl+Shift+T")]

    def build_board_entries(self) -> list[Command]:
        return [
            Command(_("A&uction and Questions"), self._edit_auction, "Ctrl+U"),
            Command(_("Board Deta&ils and Note"), self._edit_details, "Ctrl+I"),
        ]

    def _open_hand_dialog(self) -> None:
        self._workspace.require_no_game()
        self._workspace.table.deal_if_waiting()
        open_dialog(HandDialog(self._window, self._workspace))

    def build_new_board_entry(self) -> Command:
        return Command(_("New &Board…"), self._open_new_board_dialog, "Ctrl+Shift+B")

    def _open_new_board_dialog(self) -> None:
        open_dialog(NewBoardDialog(self._window, self._workspace))

    def _open_edit_tab(self) -> None:
        self._workspace.table.deal_if_waiting()
        if self._window.isFullScreen():
            self._window.toggle_full_screen()
        self._window.set_panel_pinned(True)
        self._panel.show_edit_tab()

    def _edit_auction(self) -> None:
        self._workspace.require_no_game()
        self._open_edit_tab()
        self._panel.edit_panel.focus_auction()

    def _edit_details(self) -> None:
        self._open_edit_tab()
        self._panel.edit_panel.focus_note()

    def copy_question_to_targets(self) -> Flow[None]:
        yield JobKind.EDITING
        yield from self._workspace.editor.copy_question_to_targets(self._panel.edit_panel.context.step)

    def copy_metadata_to_targets(self, details: dict[str, str]) -> Flow[None]:
        yield JobKind.EDITING
        yield from self._workspace.editor.copy_metadata_to_targets(details)
