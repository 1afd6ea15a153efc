"""The immutable workspace state (current board and open set) and its undo history."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from cardtable.model.board import MAX_BOARD_NUMBER, Board
from cardtable.model.cards import Card
from cardtable.model.rules import Rules
from cardtable.workspace.files.file_registry import Boards, FileKey

type DealKey = tuple[frozenset[Card], ...]
MAX_OPEN_BOARDS = 250_000
_MAX_UNDO_STEPS = 200


def find_highest_number(boards: Boards) -> int:
    return max((board.number or position for position, board in enumerate(boards, 1)), default=0)


def append_board(boards: Boards, board: Board, rules: Rules) -> Boards:
    """Return `boards` plus `board`, with the next board number and its hands fixed under `rules`."""
    number = min(MAX_BOARD_NUMBER, find_highest_number(boards) + 1)
    return (*boards, board._replace(fixed_hands=board.get_hands(rules), number=number).with_implied_metadata())


class State(NamedTuple):
    standalone_deal: Board | None  # the current board, if it is not in the set
    is_waiting: bool = False  # for the Deal command
    seed: str = ""  # of the standalone deal
    edited_deal_key: FileKey | None = None  # of the standalone deal, once it has been typed or edited
    boards: Boards = ()
    board_index: int = 0
    selection: tuple[int, ...] = ()  # board indices, ascending
    file_key: FileKey | None = None

    @property
    def board(self) -> Board:
        return self.standalone_deal or self.boards[self.board_index]

    def with_standalone_deal(self, board: Board, is_waiting: bool = False, seed: str = "") -> State:
        return self._replace(
            standalone_deal=board, is_waiting=is_waiting, seed=seed, edited_deal_key=None, selection=()
        )

    def with_board_index(self, index: int) -> State:
        index = max(0, min(index, len(self.boards) - 1))
        return State(None, boards=self.boards, board_index=index, selection=(index,), file_key=self.file_key)

    def with_board(self, board: Board) -> State:
        """Return a copy with the current board, standalone or in the set, replaced by `board`."""
        if not self.standalone_deal:
            return self._replace(boards=(*self.boards[: self.board_index], board, *self.boards[self.board_index + 1 :]))
        if board.deck == self.standalone_deal.deck:
            return self._replace(standalone_deal=board)
        return self._replace(standalone_deal=board, seed="")

    def with_boards(self, boards: Boards, index: int) -> State:
        if not boards:
            return self._replace(standalone_deal=self.board, boards=(), board_index=0, selection=())
        return self._replace(boards=boards).with_board_index(index)


class UnsavedContent(NamedTuple):
    """The content that replacing the state would lose."""

    boards: Boards | None = None
    deal: Board | None = None

    def is_subset_of(self, confirmed_discard: UnsavedContent) -> bool:
        can_discard_boards = self.boards is None or self.boards is confirmed_discard.boards
        can_discard_deal = self.deal is None or self.deal is confirmed_discard.deal
        return can_discard_boards and can_discard_deal


class UndoStep(NamedTuple):
    name: str
    state: State
    is_new_hand: bool = False  # the step dealt a hand for a game against the computer


class UndoHistory:
    def __init__(self, state: State) -> None:
        self.state = state
        self.undo_stack: deque[UndoStep] = deque(maxlen=_MAX_UNDO_STEPS)
        self.redo_stack: deque[UndoStep] = deque()

    def push(self, name: str, state: State) -> None:
        self.undo_stack.append(UndoStep(name, self.state))
        self.redo_stack.clear()
        self.state = state

    def mark_last_as_new_hand(self) -> None:
        self.undo_stack[-1] = self.undo_stack[-1]._replace(is_new_hand=True)

    def merge_into_last(self, state: State) -> None:
        """Merge `state` into the last undo step, or remove that step if `state` restores its current board."""
        self.redo_stack.clear()
        self.state = self.undo_stack.pop().state if state.board == self.undo_stack[-1].state.board else state

    def undo(self) -> str:
        return self._move_step(self.undo_stack, self.redo_stack)

    def redo(self) -> str:
        return self._move_step(self.redo_stack, self.undo_stack)

    def _move_step(self, source: deque[UndoStep], target: deque[UndoStep]) -> str:
        step = source.pop()
        target.append(step._replace(state=self.state))
        self.state = step.state
        return step.name

    def list_states(self) -> list[State]:
        return [self.state, *(step.state for step in (*self.undo_stack, *self.redo_stack))]

    def rewrite_boards(self, file_key: FileKey, transform: Callable[[Boards], Boards]) -> None:
        """Apply `transform` to the boards of every state with `file_key`, so that Undo cannot revert it."""

        def transform_state(state: State) -> State:
            if state.file_key is not file_key:
                return state
            return state._replace(boards=transform(state.boards))

        self._rewrite_states(transform_state)

    def rewrite_edited_deal(self, edited_deal_key: FileKey, transform: Callable[[Board], Board]) -> None:
        """Apply `transform` to the deal of every state with `edited_deal_key`, so that Undo cannot revert it."""

        def transform_state(state: State) -> State:
            if state.edited_deal_key is not edited_deal_key:
                return state
            return state._replace(standalone_deal=transform(state.board))

        self._rewrite_states(transform_state)

    def _rewrite_states(self, transform_state: Callable[[State], State]) -> None:
        self.state = transform_state(self.state)
        for steps in (self.undo_stack, self.redo_stack):
            for index, step in enumerate(list(steps)):
                steps[index] = step._replace(state=transform_state(step.state))


def build_deal_key(board: Board) -> DealKey:
    """Return a key that is equal for equal fixed hands, regardless of card order."""
    return tuple(frozenset(hand or ()) for hand in board.fixed_hands or ())
