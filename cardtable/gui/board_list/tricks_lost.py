"""Computes, in a background task, the tricks that each side or one player lost on each board of a set."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from cardtable.analysis.review import review_play
from cardtable.analysis.solver import Solver, SolverCrashedError, SolverError, SolverNotInstalledError, is_installed
from cardtable.gui.main_window.jobs import TaskRunner
from cardtable.localization import _
from cardtable.model.board import Board
from cardtable.model.game import Game
from cardtable.model.review import PlayError
from cardtable.model.rules import Rules
from cardtable.tasks import Task
from cardtable.text_formatting import to_sentence_case
from cardtable.workspace.boards.losses import (
    PlayerLoss,
    compute_par_difference,
    compute_player_loss,
    find_player_seats,
    parse_north_south_par,
    read_declared_par,
)
from cardtable.workspace.boards.match import parse_game_uncached

_NOTIFY_INTERVAL_MS = 150  # throttles repaints: results that need no solver arrive far faster than the list paints


class TricksLost(NamedTuple):
    north_south: int
    east_west: int


class TricksLostScanner(QObject):
    changed = Signal()

    def __init__(self, solver: Solver, parent: QObject) -> None:
        super().__init__(parent)
        self._solver = solver
        # Keyed by `id(board)`, because a board is slow to hash. `_boards` holds references so that no id is reused.
        self._boards: dict[int, Board] = {}
        self._play_errors: dict[int, tuple[PlayError, ...] | None] = {}
        self._par_scores: dict[int, int | None] = {}
        self._losses: dict[int, PlayerLoss] = {}
        self._notify_timer = QTimer(self, singleShot=True, interval=_NOTIFY_INTERVAL_MS)
        self._notify_timer.timeout.connect(self.changed)
        self._has_solver = True
        self.runner = TaskRunner(self)
        self.player_name = ""
        self.status_text = ""

    def get_tricks_lost(self, board: Board) -> TricksLost | None:
        play_errors = self._play_errors.get(id(board))
        if play_errors is None:
            return None
        north_south = sum(play_error.cost for play_error in play_errors if play_error.seat.is_north_south)
        return TricksLost(north_south, sum(play_error.cost for play_error in play_errors) - north_south)

    def get_player_loss(self, board: Board) -> PlayerLoss:
        return self._losses.get(id(board), PlayerLoss())

    def start(
        self, boards: Sequence[Board], get_visible_indices: Callable[[], Iterable[int]], rules: Rules, player_name: str
    ) -> None:
        """Review the `boards` that `player_name` played, or all of them if it is empty. Visible rows come first."""
        self.stop()
        if player_name != self.player_name:
            self._losses = {}
        self.player_name = player_name
        self.runner.start(self._review_all(boards, get_visible_indices, rules))

    def stop(self) -> None:
        self.runner.stop()
        self.status_text = ""

    def _prune_caches(self, boards: Sequence[Board]) -> None:
        for stale_key in self._boards.keys() - map(id, boards):
            for cache in (self._boards, self._play_errors, self._par_scores, self._losses):
                cache.pop(stale_key, None)

    def _review_all(
        self, boards: Sequence[Board], get_visible_indices: Callable[[], Iterable[int]], rules: Rules
    ) -> Task[None]:
        self._prune_caches(boards)
        self._has_solver = is_installed()
        try:
            if self._has_solver or self.player_name:  # a par declared in the file needs no solver
                yield from self._review_matching_boards(boards, get_visible_indices, rules)
            if not self._has_solver:
                raise SolverNotInstalledError
            self.status_text = ""
        except (SolverNotInstalledError, SolverCrashedError) as error:
            self.status_text = f"{to_sentence_case(str(error))}."
        self._notify_timer.stop()
        self.changed.emit()

    def _review_matching_boards(
        self, boards: Sequence[Board], get_visible_indices: Callable[[], Iterable[int]], rules: Rules
    ) -> Task[None]:
        matching_indices = []
        for board_index, board in enumerate(boards):
            if not self.player_name or find_player_seats(self.player_name, board):
                matching_indices.append(board_index)
            yield None
        pending_indices = set(matching_indices)
        for board_index in matching_indices:
            while board_index in pending_indices:
                next_index = next((index for index in get_visible_indices() if index in pending_indices), board_index)
                self.status_text = _("Reviewed {count:,} of {total:,}…").format(
                    count=len(matching_indices) - len(pending_indices), total=len(matching_indices)
                )
                if not self._notify_timer.isActive():
                    self._notify_timer.start()
                yield from self._review_board(boards[next_index], rules)
                pending_indices.remove(next_index)
                yield None

    def _review_board(self, board: Board, rules: Rules) -> Task[None]:
        key = id(board)
        if key in self._play_errors and (key in self._losses or not self.player_name):
            return
        self._boards[key] = board
        game = parse_game_uncached(board)
        if self._has_solver and key not in self._play_errors:
            self._play_errors[key] = yield from self._find_play_errors(board, game)
        if self.player_name:
            seats = find_player_seats(self.player_name, board)
            score = game.compute_score(board.vulnerable)
            par = None if score is None else (yield from self._compute_par_score(board, rules))
            par_difference = compute_par_difference(score, par, seats)
            self._losses[key] = compute_player_loss(seats, game, par_difference, self._play_errors.get(key))

    def _compute_par_score(self, board: Board, rules: Rules) -> Task[int | None]:
        par_score = self._par_scores.get(id(board), read_declared_par(board))
        if par_score is None and self._has_solver:
            try:
                analysis = yield from self._solver.solve(board, rules)
            except SolverNotInstalledError, SolverCrashedError:
                raise
            except SolverError:
                return None  # for example, the board has an unknown hand
            par_score = self._par_scores[id(board)] = parse_north_south_par(analysis.par_score)
        return par_score

    def _find_play_errors(self, board: Board, game: Game) -> Task[tuple[PlayError, ...] | None]:
        if not (game.play and game.play.cards and board.fixed_hands) or game.declarer is None:
            return None
        try:
            review = yield from review_play(game.play, board.fixed_hands, game.declarer, self._solver)
        except SolverNotInstalledError, SolverCrashedError:
            raise
        except SolverError:
            return None
        return review.play_errors
