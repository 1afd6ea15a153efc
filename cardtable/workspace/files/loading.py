"""Loads boards into the workspace: open, paste, append and recover."""

import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cardtable.atomic_file import FileSignature, describe_read_error, read_file_signature
from cardtable.errors import OperationFailedError
from cardtable.formats.diagnostics import HEARTBEAT, Diagnostic, DiagnosticLog, sanitise_text
from cardtable.localization import N_, _, ngettext
from cardtable.model.board import Board, is_deck_list
from cardtable.model.rules import Rules
from cardtable.model.seats import Seat
from cardtable.tasks import Task, start_eagerly
from cardtable.text_formatting import join_sentences
from cardtable.workspace.files.file_registry import NEW_SET_NAME, FileKey, SetFile, UnsavedChanges
from cardtable.workspace.state import MAX_OPEN_BOARDS, State, UnsavedContent
from cardtable.workspace.store import Store
lazy from cardtable.editing.edits import with_original_hands
lazy from cardtable.formats.data_loss import has_lin_keys
lazy from cardtable.formats.reading import BoardReader, InputFormatError, read_stream
lazy from cardtable.workspace.files.played_lines import format_board_limit_message

_PUBLISH_INTERVAL_SECONDS = 0.25
_MAX_ERRORS_IN_MESSAGE = 5
_READING_BUSY_MESSAGE = N_("The file is still being read")


def format_rules_changed(rules: Rules) -> str:
    return _("The rules are now “{rules}”, to match these hands").format(rules=rules.title)


class NamedText(str):
    """Source text with a display name. It has no path, so Save prompts for one."""

    name: str

    def __new__(cls, text: str, name: str) -> NamedText:
        instance = super().__new__(cls, text)
        instance.name = name
        return instance


class _BoardLoader:
    """Accumulates the boards and diagnostics of files or pasted text."""

    def __init__(self, sources: Sequence[Path | str], dealer: Seat, include_file_names: bool) -> None:
        self._sources = sources
        self._dealer = dealer
        self._include_file_names = include_file_names
        self._reader: BoardReader | None = None
        self.boards: list[Board] = []
        self.log = DiagnosticLog()
        self.signature: FileSignature | None = None
        self.rules: Rules | None = None  # detected if the first board is an exercise's output

    @property
    def name(self) -> str:
        first_source = self._sources[0]
        if isinstance(first_source, NamedText):
            return first_source.name
        if isinstance(first_source, str):
            return _("Pasted deals")
        if len(self._sources) == 1:
            return sanitise_text(first_source.name)
        count = len(self._sources) - 1
        message = ngettext("{file} and {count} more", "{file} and {count} more", count)
        return message.format(file=sanitise_text(first_source.name), count=count)

    @property
    def is_complete_pbn(self) -> bool:
        return self._reader is not None and self._reader.is_pbn and not self.log.has_losses

    def stop(self, reason: str) -> None:
        self.log.add(Diagnostic(self._reader.line_number if self._reader else 1, reason))

    def _open_source(self, source: Path | str) -> BoardReader:
        if isinstance(source, str):
            return BoardReader(source, self._dealer)
        with source.open("rb") as stream:
            self.signature = FileSignature.from_stat(os.fstat(stream.fileno()))
            return BoardReader(read_stream(stream))

    def _add_diagnostic(self, source: Path | str, diagnostic: Diagnostic) -> None:
        if self._include_file_names and isinstance(source, Path):
            # Translators: {message} is a whole sentence about a line of the file.
            message = _("in {file}, {message}").format(file=sanitise_text(source.name), message=diagnostic.message)
            diagnostic = diagnostic._replace(message=message)
        self.log.add(diagnostic)

    def read(self) -> Iterator[float]:
        for source_index, source in enumerate(self._sources):
            try:
                self._reader = self._open_source(source)
            except (OSError, InputFormatError) as error:
                reason = describe_read_error(error) if isinstance(error, OSError) else str(error)
                if len(self._sources) == 1:
                    raise OperationFailedError(_("{file} cannot be read.").format(file=self.name), reason) from None
                self._add_diagnostic(source, Diagnostic(1, _("nothing can be read: {reason}").format(reason=reason)))
                continue
            for item in self._reader.iter_with_heartbeats():
                if item is HEARTBEAT:
                    pass
                elif isinstance(item, Diagnostic):
                    self._add_diagnostic(source, item)
                elif len(self.boards) < MAX_OPEN_BOARDS:
                    if not self.boards:
                        self.rules = self._reader.detect_exercise_rules(item)
                    self.boards.append(item)
                else:
                    message = ngettext(
                        "the window holds {count:,} board; the rest were not read",
                        "the window holds {count:,} boards; the rest were not read",
                        MAX_OPEN_BOARDS,
                    )
                    self.stop(message.format(count=MAX_OPEN_BOARDS))
                    return
                yield (source_index + self._reader.progress) / len(self._sources)
        if not self.boards:
            headline = _("{file} has no deal that can be read.").format(file=self.name)
            raise OperationFailedError(headline, self._format_first_errors())

    def _format_first_errors(self) -> str:
        errors = [diagnostic for diagnostic in self.log.diagnostics if not diagnostic.is_warning]
        lines = [error.message_with_line for error in errors[:_MAX_ERRORS_IN_MESSAGE]]
        if (count := self.log.error_count - len(lines)) > 0:
            lines.append(ngettext("…and {count:,} more.", "…and {count:,} more.", count).format(count=count))
        return "\n".join(lines)

    def format_summary(self, template: str) -> str:
        """Return `template` with the board count as {count}, followed by the error count if it is not 0."""
        count = self.log.error_count
        error_message = ngettext("Found {count:,} problem", "Found {count:,} problems", count).format(count=count)
        return join_sentences(template.format(count=len(self.boards)), error_message if count else "")


def _merge_logs(first: DiagnosticLog, second: DiagnosticLog) -> DiagnosticLog:
    merged_log = first.copy()
    for diagnostic in second.diagnostics:
        merged_log.add(diagnostic)
    return replace(
        merged_log,
        error_count=first.error_count + second.error_count,
        warning_count=first.warning_count + second.warning_count,
    )


class LoadController:
    def __init__(self, store: Store) -> None:
        self._store = store

    @start_eagerly
    def open(self, sources: Sequence[Path | str], confirmed_discard: UnsavedContent) -> Task[None]:
        """Replace the open set with `sources`: paths or pasted text. The first board shows while the rest load."""
        store = self._store
        store.require_discard_confirmed(confirmed_discard)
        loader = _BoardLoader(sources, store.state.board.effective_dealer, include_file_names=len(sources) > 1)
        path = sources[0].absolute() if len(sources) == 1 and isinstance(sources[0], Path) else None
        undo_name = _("Open") if isinstance(sources[0], Path | NamedText) else _("Paste")
        key = store.file_registry.add(SetFile(loader.name, path))
        last_publish_time = 0.0
        is_complete = False
        with store.mark_busy(_(_READING_BUSY_MESSAGE)):
            try:
                yield 0
                for fraction in loader.read():
                    if loader.boards and time.monotonic() > last_publish_time + _PUBLISH_INTERVAL_SECONDS:
                        self._publish(undo_name, key, loader, can_overwrite=False)
                        last_publish_time = time.monotonic()
                    yield fraction
                is_complete = path is not None and loader.is_complete_pbn
            except GeneratorExit:
                loader.stop(_("reading was cancelled here, so later boards are missing"))
                raise
            finally:
                if loader.boards:
                    self._publish(undo_name, key, loader, can_overwrite=is_complete)
        if is_deck_list(loader.boards):
            template = ngettext("Read {count:,} deal", "Read {count:,} deals", len(loader.boards))
        else:
            template = ngettext("Read {count:,} board", "Read {count:,} boards", len(loader.boards))
        summary = loader.format_summary(template)
        if store.apply_detected_rules(loader.rules):
            summary = join_sentences(summary, format_rules_changed(store.preferences.rules))
        store.show_status(summary)

    def _publish(self, undo_name: str, key: FileKey, loader: _BoardLoader, can_overwrite: bool) -> None:
        store = self._store
        boards = tuple(loader.boards)
        file = store.file_registry[key]._replace(
            saved_boards=boards, signature=loader.signature, can_overwrite=can_overwrite, log=loader.log.copy()
        )
        if file.path and read_file_signature(file.path) not in (None, loader.signature):
            file = file._replace(saved_boards=None)  # it was replaced while it was being read
        store.file_registry[key] = file
        if store.state.file_key is key:
            store.history.rewrite_boards(key, lambda _old_boards: boards)
            store.refresh()
        else:
            store.is_spread = False
            store.commit(undo_name, State(None, boards=boards, file_key=key).with_board_index(0))

    @start_eagerly
    def append(self, paths: Sequence[Path]) -> Task[None]:
        store = self._store
        loader = _BoardLoader(paths, Seat.NORTH, include_file_names=True)
        with store.mark_busy(_(_READING_BUSY_MESSAGE)):
            yield 0
            yield from loader.read()
        state = store.state
        if len(state.boards) + len(loader.boards) > MAX_OPEN_BOARDS:
            headline = _("{file} was not appended.").format(file=loader.name)
            raise OperationFailedError(headline, f"{format_board_limit_message()}.")
        key = store.ensure_set_key()
        file = store.file_registry[key]._replace(log=_merge_logs(store.file_registry[key].log, loader.log))
        if any(map(has_lin_keys, loader.boards)):
            file = file._replace(can_overwrite=False)
        store.file_registry[key] = file
        boards = (*state.boards, *loader.boards)
        if state.edited_deal_key:
            store.commit(_("Append"), state._replace(boards=boards, file_key=key))  # the edited deal stays current
        else:
            store.commit(_("Append"), state._replace(file_key=key).with_boards(boards, len(state.boards)))
        template = ngettext("Appended {count:,} board", "Appended {count:,} boards", len(loader.boards))
        store.show_status(loader.format_summary(template))

    @start_eagerly
    def recover(self, read_task: Task[UnsavedChanges | None]) -> Task[bool]:
        """Restore the result of `read_task` and clear the undo history. Return whether anything was restored."""
        store = self._store
        store.require_discard_confirmed(UnsavedContent())
        with store.mark_busy(_("Unsaved work is still being recovered")):
            yield 0
            changes = yield from read_task
        if changes is None or not (changes.boards or changes.edited_deal):
            return False
        if changes.rules and changes.rules != store.preferences.rules:
            store.preferences = store.preferences.with_rules(changes.rules)
        state = State(None, boards=changes.boards)
        if changes.boards:
            key = store.file_registry.add(changes.file or SetFile(_(NEW_SET_NAME)))
            state = state._replace(file_key=key).with_board_index(changes.board_index)
        if changes.edited_deal:
            deal = with_original_hands(changes.edited_deal, changes.edited_deal, store.preferences.rules)
            key = store.file_registry.add(SetFile(_("New board"), is_new_board=True))
            state = state.with_standalone_deal(deal, seed=changes.seed)._replace(edited_deal_key=key)
        store.history.undo_stack.clear()
        store.history.redo_stack.clear()
        store.is_spread = False
        store.replace_state(state)
        store.show_status(_("Recovered the work that was not saved last time"))
        return True
