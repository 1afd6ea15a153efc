"""The Save and Save As commands, and the confirmation before unsaved changes are discarded."""

from enum import StrEnum
from pathlib import Path

from PySide6.QtWidgets import QApplication

from cardtable.atomic_file import Destination
from cardtable.errors import CommandRejectedError, OperationFailedError
from cardtable.formats.options import ExportOptions
from cardtable.gui.deck.panel import DeckPanel
from cardtable.gui.export.export_commands import ExportCommands, suggest_path
from cardtable.gui.main_window.actions import Command
from cardtable.gui.main_window.jobs import CancelledError, Flow, JobKind, JobManager
from cardtable.gui.main_window.settings import Settings
from cardtable.gui.main_window.window import MainWindow
from cardtable.gui.widgets.dialogs import ask_question, confirm_overwrite, prompt_save_path
from cardtable.localization import N_, _, ngettext
from cardtable.tasks import WAITING
from cardtable.workspace.files.saving import SaveSnapshot
from cardtable.workspace.state import UnsavedContent
from cardtable.workspace.workspace import Workspace
lazy from cardtable.export import find_target
lazy from cardtable.gui.export.request import ExportRequest


class _Answer(StrEnum):
    SAVE = N_("&Save")
    SAVE_AS = N_("Save &As…")
    ADD_TO_SET = N_("Add to the Se&t")
    DISCARD = N_("&Don't Save")
    SKIP_LINES = N_("Save &Without It")
    REPLACE = N_("&Replace")
    AS_DECKS = N_("&Keep the Order…")
    AS_PBN = N_("Save as &PBN…")
    CHOOSE_NAME = N_("&Choose a Name…")


class SaveCommands:
    def __init__(
        self,
        window: MainWindow,
        workspace: Workspace,
        jobs: JobManager,
        settings: Settings,
        export_commands: ExportCommands,
        deck_panel: DeckPanel,
    ) -> None:
        self._window = window
        self._workspace = workspace
        self._jobs = jobs
        self._settings = settings
        self._export_commands = export_commands
        self._deck_panel = deck_panel
        # The last deck file saved in this window. One that was only opened may use another notation.
        self._deck_file_path: Path | None = None

    def build_menu_entries(self) -> list[Command]:
        return [Command(_("&Save"), self._save, "Ctrl+S"), Command(_("Save &As…"), self._save_as, "Ctrl+Shift+S")]

    def wait_for_jobs(self, *kinds: JobKind) -> Flow[None]:
        if not self._jobs.is_running(*kinds):
            return
        self._workspace.show_status(_("Waiting for work that is under way"))
        while self._jobs.is_running(*kinds):
            yield WAITING
        if QApplication.activeModalWidget():
            # The dialog may report that the job failed, or hold text that the user is typing.
            raise CommandRejectedError(_("A dialog was open when the wait ended, so nothing was closed or replaced"))

    def _ask_to_save(self, headline: str, question: str) -> Flow[bool]:
        answer = yield from ask_question(
            self._window, headline, question, _Answer.SAVE, destructive_label=_Answer.DISCARD
        )
        return answer is _Answer.SAVE

    def confirm_unsaved_changes(self) -> Flow[UnsavedContent]:
        """Offer to save each unsaved change, and return the content that the user agreed to discard."""
        workspace = self._workspace
        yield from self.wait_for_jobs(JobKind.SAVING)
        if workspace.saver.has_outdated_lines:
            headline = _("You have played on since the game was saved.")
            if (yield from self._ask_to_save(headline, _("Save it first?"))):
                yield from self._save()
        discardable_changes = UnsavedContent()
        while not (unsaved_changes := workspace.unsaved).is_subset_of(discardable_changes):
            if unsaved_changes.deal and unsaved_changes.deal is not discardable_changes.deal:
                if (yield from self._ask_to_save(_("The deal that you edited is not saved."), _("Save it first?"))):
                    yield from self._save()
                else:
                    discardable_changes = discardable_changes._replace(deal=unsaved_changes.deal)
            elif workspace.file:
                headline = _("{file_name} has changes that are not saved.").format(file_name=workspace.file.name)
                snapshot = workspace.saver.capture_set()
                if (yield from self._ask_to_save(headline, _("Save them first?"))):
                    yield from self._write(snapshot)
                else:
                    discardable_changes = discardable_changes._replace(boards=unsaved_changes.boards)
        return discardable_changes

    def _choose_snapshot(self) -> Flow[SaveSnapshot]:
        workspace = self._workspace
        workspace.require_idle()
        if self._jobs.is_running(JobKind.SAVING):
            raise OperationFailedError(_("The last save is still under way."), _("Wait for it, and then save again."))
        if workspace.saver.has_unsaved_lines:
            answer = _Answer.ADD_TO_SET
            if workspace.file and workspace.saver.has_new_lines:
                headline = _("What you have played is not in {file_name}.").format(file_name=workspace.file.name)
                detail = _("Add it to that set as new boards and save the set, or save it in a file of its own?")
                answer = yield from ask_question(
                    self._window, headline, detail, _Answer.ADD_TO_SET, _Answer.SAVE_AS, _Answer.SKIP_LINES
                )
            if answer is _Answer.SAVE_AS:
                return workspace.saver.capture_lines()
            if answer is _Answer.ADD_TO_SET:
                workspace.saver.add_lines()
                return workspace.saver.capture_set()
        if not (workspace.file or workspace.unsaved.deal):
            self._require_valid_deck()
        deal = workspace.state.standalone_deal
        is_deck_candidate = deal and deal.deck and not (workspace.unsaved.boards or workspace.replay)
        if workspace.file and (workspace.unsaved.deal or is_deck_candidate):
            headline = _("The deal on the table is not in {file_name}.").format(file_name=workspace.file.name)
            detail = _("Add it to that set and save the set, or save it in a file of its own?")
            answer = yield from ask_question(self._window, headline, detail, _Answer.ADD_TO_SET, _Answer.SAVE_AS)
            if answer is _Answer.SAVE_AS:
                return workspace.saver.capture_deal()
            workspace.sets.add()
        return workspace.saver.capture_set()

    def _require_valid_deck(self) -> None:
        try:
            self._deck_panel.require_valid_deck()
        except CommandRejectedError:
            raise CommandRejectedError(_("Not saved. Correct the deck in the Deck box, or press Shuffle")) from None

    def _save(self) -> Flow[None]:
        snapshot = yield from self._choose_snapshot()
        yield from self._write(snapshot)

    def _save_as(self) -> Flow[None]:
        snapshot = yield from self._choose_snapshot()
        yield from self._write_to_new_path(snapshot)

    def _write(self, snapshot: SaveSnapshot) -> Flow[None]:
        file = snapshot.file
        as_decks = bool(
            file.path and file.path == self._deck_file_path and not snapshot.standalone_deal and snapshot.has_only_decks
        )
        if not (file.path and (snapshot.default_destination or as_decks)):
            yield from self._write_to_new_path(snapshot)
            return
        destination = Destination.from_path(file.path)
        if destination.signature not in (None, file.signature):
            headline = _("{file_name} has been changed since it was opened or saved here.").format(file_name=file.name)
            detail = _("Replacing it loses those changes.")
            answer = yield from ask_question(
                self._window, headline, detail, _Answer.SAVE_AS, destructive_label=_Answer.REPLACE
            )
            if answer is _Answer.SAVE_AS:
                yield from self._write_to_new_path(snapshot)
                return
        yield from self._write_to_destination(snapshot, destination, as_decks)

    def _ask_to_save_as_decks(self, snapshot: SaveSnapshot) -> Flow[bool]:
        """Show what a PBN file of `snapshot` would omit, and return whether the user chose a deck file instead."""
        if snapshot.has_only_decks:
            headline = ngettext("Keep the order of the deck?", "Keep the order of the decks?", len(snapshot.boards))
            detail = _(
                "A text file keeps the order and the dealer. PBN, for bridge programs, keeps the hands as dealt."
            )
            detail = "\n".join([detail, *snapshot.unread_warnings])
            answer = yield from ask_question(self._window, headline, detail, _Answer.AS_DECKS, _Answer.AS_PBN)
            return answer is _Answer.AS_DECKS
        yield JobKind.SAVING
        losses = yield from self._workspace.saver.list_data_losses(snapshot)
        if losses:
            headline = _("The boards will be saved as PBN, in a new file.")
            yield from ask_question(self._window, headline, "\n".join(losses), _Answer.CHOOSE_NAME)
        return False

    def _write_to_new_path(self, snapshot: SaveSnapshot) -> Flow[None]:
        as_decks = yield from self._ask_to_save_as_decks(snapshot)
        source_path = snapshot.file.path or self._settings.get_start_directory() / ("deck" if as_decks else "hands")
        default_path = suggest_path(source_path, self._settings, ".txt" if as_decks else ".pbn")
        path = yield from prompt_save_path(self._window, _("Save As"), default_path)
        target = find_target(path)
        # A typed extension of another format selects that format.
        as_decks = as_decks and (not target or target.extension == ".txt")
        if target and target.name != "pbn" and not as_decks:
            request = ExportRequest(snapshot.boards, target.name, ExportOptions(snapshot.rules))
            yield from self._export_commands.write(request, path, _("the boards count as saved only in a PBN file"))
            raise CancelledError
        if not (target or as_decks):
            path = Path(f"{path}.pbn")
        destination = yield from confirm_overwrite(self._window, path)
        yield from self._write_to_destination(snapshot, destination, as_decks)

    def _write_to_destination(self, snapshot: SaveSnapshot, destination: Destination, as_decks: bool) -> Flow[None]:
        yield JobKind.SAVING
        if as_decks:
            yield from self._workspace.saver.save_decks(snapshot, destination)
            self._deck_file_path = destination.path.absolute()
        else:
            yield from self._workspace.saver.save(snapshot, destination)
        yield JobKind.NONE
        self._settings.add_recent_path(destination.path)
