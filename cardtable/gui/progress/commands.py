"""The Progress command, which loads the history, shows it, and opens the selected hand."""

from PySide6.QtWidgets import QWidget

from cardtable.gui.main_window.actions import Command
from cardtable.gui.main_window.jobs import Flow, JobKind
from cardtable.gui.widgets.dialogs import wait_for_acceptance
from cardtable.localization import _
from cardtable.workspace.workspace import Workspace
lazy from cardtable.gui.progress.dialog import ProgressDialog


class ProgressCommands:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window = window
        self._workspace = workspace
        self._is_loading = False

    def build_menu_entry(self) -> Command:
        return Command(_("Pro&gress…"), self._show_progress, name="progress")

    def _show_progress(self) -> Flow[None]:
        if self._is_loading:
            return
        workspace = self._workspace
        self._is_loading = True
        try:
            yield JobKind.COUNTING
            history = yield from workspace.hand_history.load()
        finally:
            self._is_loading = False
        dialog = ProgressDialog(self._window, history)
        yield from wait_for_acceptance(dialog)
        if hand := dialog.selected_hand:
            workspace.hand_history.open_hand(hand)
        elif not (workspace.replay and workspace.replay.is_unfinished_game):
            workspace.computer_game.resume_or_start_new_hand()
