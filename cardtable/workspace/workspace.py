"""The facade over the application state: boards, selection, hidden hands, undo history and file metadata."""

from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

from cardtable.localization import _
from cardtable.model.board import Board
from cardtable.model.cards import CARD_BY_CODE
from cardtable.model.review import Review
from cardtable.model.rules import Rules
from cardtable.model.seats import SEAT_BY_NAME, Seat
from cardtable.model.viewpoint import Viewpoint
from cardtable.workspace.boards.batches import BatchController
from cardtable.workspace.boards.sets import SetController
from cardtable.workspace.editor import Editor
from cardtable.workspace.files.file_registry import EDITED_DEAL_NAME, SetFile, UnsavedChanges
from cardtable.workspace.files.loading import LoadController
from cardtable.workspace.files.saving import SaveController
from cardtable.workspace.play.replay import Replay
from cardtable.workspace.play.replay_controller import ReplayController
from cardtable.workspace.play.saved_games import GameStorage
from cardtable.workspace.preferences import Preferences
from cardtable.workspace.scene import Motion, Scene
from cardtable.workspace.state import State, UnsavedContent, build_deal_key
from cardtable.workspace.store import Store
from cardtable.workspace.table import TableController
from cardtable.workspace.view_controller import ViewController
lazy from cardtable.workspace.boards.generation_parameters import find_board_seed
lazy from cardtable.workspace.history.controller import HistoryController
lazy from cardtable.workspace.play.computer_game_controller import ComputerGameController

_SAMPLE_DECK = """H9 S8 S4 SA D6 C6 H5 S7 D5 C3 CJ C7 C9 D7 H2 SJ S6 DJ D8 C2 S5 HK H4 H6 HJ DQ
CQ C8 D2 H7 D9 HA DA D4 HQ DT S9 HT S3 D3 C4 SK ST DK H3 C5 CK CT CA S2 SQ H8"""
_SAMPLE_SEED = "sample"  # which shuffles to that deck


class Workspace:
    """Read-only properties for the state, and controllers with a method for each command."""

    def __init__(
        self, preferences: Preferences, on_change: Callable[[Motion], object], show_status: Callable[[str], object]
    ) -> None:
        sample_board = Board(
            tuple(CARD_BY_CODE[code] for code in _SAMPLE_DECK.split()), dealer=SEAT_BY_NAME[preferences.dealer]
        )
        self._store = Store(
            State(sample_board, is_waiting=True, seed=_SAMPLE_SEED), preferences, on_change, show_status
        )
        self.table = TableController(self._store)
        self.sets = SetController(self._store)
        self.batches = BatchController(self._store)
        self.loader = LoadController(self._store)
        self.saver = SaveController(self._store)
        self.view_controller = ViewController(self._store)
        self.editor = Editor(self._store, self.table, self.sets)
        self.replay_controller = ReplayController(self._store, self.table)
        self.history_directory: Path | None = None  # None disables recording

    @cached_property
    def hand_history(self) -> HistoryController:
        return HistoryController(self._store, self.history_directory)

    @cached_property
    def computer_game(self) -> ComputerGameController:
        return ComputerGameController(self._store, self.sets, self.hand_history)

    def set_game_storage(self, storage: GameStorage) -> None:
        self._store.saved_games.storage = storage

    def describe_waiting_game(self) -> str:
        """Return one line on the hand or match that `computer_game.resume` would continue, or "" if there is none."""
        game = next(self._store.saved_games.iter_waiting(self.replay), None)
        return game.describe() if game else ""

    @property
    def state(self) -> State:
        return self._store.state

    @property
    def board(self) -> Board:
        return self.state.board

    def get_board_to_export(self) -> Board:
        """Return the current board; during a game on a new hand, with the calls and cards so far."""
        game = self._store.find_unfinished_game()
        return game.line.as_board if game and game.session and game.session.is_new_hand else self.board

    @property
    def scene(self) -> Scene:
        return self._store.scene

    @property
    def replay(self) -> Replay | None:
        """The state of Play mode, or None outside it."""
        return self._store.replay

    @property
    def preferences(self) -> Preferences:
        return self._store.preferences

    @property
    def rules(self) -> Rules:
        return self.preferences.rules

    @property
    def hidden(self) -> frozenset[Seat]:
        return self._store.hidden

    @property
    def viewpoint(self) -> Viewpoint:
        return self._store.viewpoint

    @property
    def review(self) -> Review | None:
        """The review of the current line, or None unless it is requested and complete and no hand is hidden."""
        return self.replay.review if self.replay and not self.hidden else None

    def get_hidden_seats(self, boards: Iterable[Board]) -> frozenset[Seat]:
        """Return the seats that a preview of `boards` must hide, because the table hides them."""
        if self._store.is_in_game:
            return frozenset(Seat)  # the set's other boards are still to be played
        current_deal_key = build_deal_key(self.board)
        if any(
            board is self.board or (current_deal_key and build_deal_key(board) == current_deal_key) for board in boards
        ):
            return self.hidden
        return self._store.hidden_by_user

    @property
    def file(self) -> SetFile | None:
        """The open set's file metadata, or None if no set is open."""
        if self.state.file_key and self.state.boards:
            return self._store.file_registry[self.state.file_key]
        return None

    @property
    def seed(self) -> str:
        """The seed that generates the current deal, or "" if there is none."""
        if self._store.find_unfinished_game():
            return ""
        if self.file and not self.state.standalone_deal:
            return find_board_seed(self.board) or self.file.seed
        return self.state.seed

    @property
    def should_show_list(self) -> bool:
        """Whether to show the board list. A single saved board with no diagnostics does not need it."""
        if not self.file:
            return False
        state = self.state
        return bool(len(state.boards) > 1 or state.standalone_deal or self.file.log.diagnostics or self.unsaved.boards)

    @property
    def unsaved(self) -> UnsavedContent:
        return self._store.unsaved

    def get_unsaved_changes(self) -> UnsavedChanges | None:
        state, unsaved = self.state, self.unsaved
        if not (unsaved.boards or unsaved.deal):
            return None
        return UnsavedChanges(state.boards, state.board_index, self.file, unsaved.deal, state.seed, self.rules)

    @property
    def title_names(self) -> list[str]:
        """The names for the title bar, with an asterisk on each unsaved one."""
        names = []
        if self.unsaved.deal:
            names.append(_(EDITED_DEAL_NAME) + "*")
        if self.file:
            names.append(f"{self.file.name}*" if self.unsaved.boards else self.file.name)
        return names

    @property
    def _is_undo_take_back(self) -> bool:
        """Whether Undo means Take Back, as it does in a new hand until something else has been changed."""
        undo_stack, replay = self._store.history.undo_stack, self.replay
        is_new_hand = bool(undo_stack) and undo_stack[-1].is_new_hand
        return is_new_hand and replay is not None and replay.is_game and replay.last_user_step is not None

    @property
    def undo_name(self) -> str:
        if self._is_undo_take_back:
            return _("Your Last Turn")
        undo_stack = self._store.history.undo_stack
        return undo_stack[-1].name if undo_stack else ""

    @property
    def redo_name(self) -> str:
        redo_stack = self._store.history.redo_stack
        return redo_stack[-1].name if redo_stack else ""

    def undo(self) -> None:
        if self._is_undo_take_back:
            self.computer_game.take_back()
        else:
            # Translators: {command} is the name of an undo step, such as "Shuffle".
            self._step_history(_("Undid {command}"), self._store.history.undo)

    def redo(self) -> None:
        self._step_history(_("Redid {command}"), self._store.history.redo)

    def _step_history(self, template: str, move: Callable[[], str]) -> None:
        self.require_idle()
        name = move()
        self._store.revealed = frozenset()
        self._store.refresh()
        self.show_status(template.format(command=name))

    def require_idle(self) -> None:
        """Raise CommandRejectedError while a job is modifying the set."""
        self._store.require_idle()

    def require_no_game(self) -> None:
        """Raise CommandRejectedError during a game. Call it before a command that could reveal a hidden card."""
        self._store.require_no_game()

    def show_status(self, message: str) -> None:
        self._store.show_status(message)
