"""File metadata for each set and edited deal: path, signature and saved state."""

from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cardtable.atomic_file import FileSignature, is_same_file
from cardtable.formats.diagnostics import DiagnosticLog
from cardtable.localization import N_
from cardtable.model.board import Board
from cardtable.model.rules import Rules

type Boards = tuple[Board, ...]
NEW_SET_NAME, EDITED_DEAL_NAME = N_("New set"), N_("Edited deal")  # display names for content that has no file yet


class FileKey:
    """The identity of one set or edited deal across all its undo states."""


class SetFile(NamedTuple):
    name: str
    path: Path | None = None
    seed: str = ""  # of a generated set
    saved_boards: Boards | None = None  # the file's content; None if it matches no known state of the set
    signature: FileSignature | None = None  # of the file, when it was last read or written
    can_overwrite: bool = False  # it is PBN, and all of it was read
    log: DiagnosticLog = DiagnosticLog()  # shared default: replace it, never mutate it
    is_new_board: bool = False  # an edited deal that was entered card by card, or recovered


class UnsavedChanges(NamedTuple):
    """The content of a recovery file."""

    boards: Boards
    board_index: int
    file: SetFile | None  # of `boards`, which are saved if `file.saved_boards is boards`
    edited_deal: Board | None = None  # a standalone deal
    seed: str = ""  # of that deal
    rules: Rules | None = None  # which decide the hands of every deck


class FileRegistry:
    """Maps each FileKey to its SetFile. It is outside the undo states, so that Undo cannot revert a Save."""

    def __init__(self) -> None:
        self._files: WeakKeyDictionary[FileKey, SetFile] = WeakKeyDictionary()

    def __getitem__(self, key: FileKey) -> SetFile:
        return self._files[key]

    def __setitem__(self, key: FileKey, file: SetFile) -> None:
        self._files[key] = file

    def add(self, file: SetFile) -> FileKey:
        key = FileKey()
        self._files[key] = file
        return key

    def mark_overwritten(self, path: Path) -> None:
        """Mark every set at `path` as unsaved. Each keeps its old signature, so its next Save prompts first."""
        for key, file in list(self._files.items()):
            if file.path and is_same_file(file.path, path):
                self._files[key] = file._replace(saved_boards=None)
