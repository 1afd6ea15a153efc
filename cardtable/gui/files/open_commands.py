"""The commands that load boards: Open, Open Recent, Paste, drop and Append."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QMenu

from cardtable.atomic_file import remove_stale_temp_files
from cardtable.errors import CommandRejectedError
from cardtable.formats.diagnostics import sanitise_text
from cardtable.gui.deck.editor import MAX_DECK_TEXT_LENGTH, read_first_boards
from cardtable.gui.files.save_commands import SaveCommands
from cardtable.gui.main_window.actions import Command, Menu
from cardtable.gui.main_window.jobs import Flow, JobKind, JobManager
from cardtable.gui.main_window.settings import Settings
from cardtable.gui.main_window.window import MainWindow
from cardtable.gui.widgets.dialogs import prompt_open_paths
from cardtable.localization import _
from cardtable.text_formatting import join_sentences
from cardtable.workspace.files.loading import format_rules_changed
from cardtable.workspace.workspace import Workspace
lazy from cardtable.formats.text.exercises import detect_exercise_rules


class OpenCommands:
    def __init__(
        self,
        window: MainWindow,
        workspace: Workspace,
        jobs: JobManager,
        settings: Settings,
        save_commands: SaveCommands,
    ) -> None:
        self._window = window
        self._workspace = workspace
        self._jobs = jobs
        self._settings = settings
        self._save_commands = save_commands

    def build_menu_entries(self) -> list[Command | Menu]:
        return [
            Command(_("&Open…"), self._prompt_and_open, "Ctrl+O", "open"),
            Menu(_("Open &Recent"), [], populate=self._populate_recent_menu),
        ]

    def build_append_entry(self) -> Command:
        return Command(_("Append a &File…"), self._append_files, is_visible=lambda: self._workspace.state.boards)

    def _prompt_and_open(self) -> Flow[None]:
        paths = yield from prompt_open_paths(self._window, _("Open"), self._settings.get_start_directory())
        yield from self.open(paths)

    def _populate_recent_menu(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._settings.load_recent_paths():
            menu.addAction(sanitise_text(path.name).replace("&", "&&"), partial(self._jobs.run, self.open, [path]))
        if menu.isEmpty():
            menu.addAction(_("No recent files")).setEnabled(False)

    def open_mime_data(self, mime_data: QMimeData | None) -> Flow[None]:
        """Open the files or text in `mime_data`, which Qt keeps valid only until the first yield."""
        paths = [Path(url.toLocalFile()) for url in mime_data.urls() if url.isLocalFile()] if mime_data else []
        if paths:
            yield from self.open(paths)
        elif mime_data and mime_data.text().strip():
            yield from self._paste(mime_data.text())
        else:
            raise CommandRejectedError(_("There is no text to paste. Copy a deck or a deal first"))

    def _paste(self, text: str) -> Flow[None]:
        workspace = self._workspace
        if len(text) > MAX_DECK_TEXT_LENGTH:
            yield from self.open([text])
            return
        boards, diagnostics = read_first_boards(text, workspace)
        errors = [diagnostic for diagnostic in diagnostics if not diagnostic.is_warning]
        if len(boards) == 1 and not errors:
            messages = [diagnostic.message for diagnostic in diagnostics[:1]]
            # Apply the rules before pasting, because they determine how a deck is dealt.
            if workspace.table.apply_detected_rules(detect_exercise_rules(text, boards[0])):
                messages.insert(0, format_rules_changed(workspace.rules))
            workspace.table.paste(boards[0])
            if messages:
                workspace.show_status(join_sentences(*messages))
        elif boards or len(errors) > 1:
            yield from self.open([text])
        else:
            self._window.show_in_deck_editor(text)
            message = _("The text is in the Deck box, to be corrected")
            workspace.show_status(f"{message}. {errors[0].message_with_line}")

    def open(self, sources: Sequence[Path | str]) -> Flow[None]:
        workspace = self._workspace
        self._jobs.cancel(JobKind.OPENING)
        workspace.require_idle()
        discardable_changes = yield from self._save_commands.confirm_unsaved_changes()
        previous_file = workspace.state.file_key
        yield JobKind.OPENING
        is_list_visible = False
        with closing(workspace.loader.open(sources, discardable_changes)) as load_task:
            for fraction in load_task:
                if not is_list_visible and workspace.state.file_key is not previous_file and workspace.should_show_list:
                    self._window.show_board_list()
                    is_list_visible = True
                yield fraction
        if not is_list_visible:
            self._window.show_board_list()
        if workspace.file and workspace.file.path:
            self._settings.add_recent_path(workspace.file.path)
            remove_stale_temp_files(workspace.file.path.parent)

    def _append_files(self) -> Flow[None]:
        self._workspace.require_idle()
        paths = yield from prompt_open_paths(self._window, _("Append a File"), self._settings.get_start_directory())
        yield JobKind.APPENDING
        yield from self._workspace.loader.append(paths)
        self._window.show_board_list()
