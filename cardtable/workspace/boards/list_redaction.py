"""Redacts results in the board list, so that it does not reveal an answer to a class."""

from cardtable.localization import _
from cardtable.model.board import Board
from cardtable.model.game import EMPTY_GAME
from cardtable.model.seats import SEATS
from cardtable.model.viewpoint import Viewpoint, build_viewpoint
from cardtable.workspace.boards.match import Match
from cardtable.workspace.state import build_deal_key
from cardtable.workspace.workspace import Workspace


def get_table_redaction_reason(view: Viewpoint) -> str:
    """Return why the results of the current deal are redacted in `view`, or "" if they are not."""
    if view.is_result_visible:
        return ""
    if view.hidden_seats:
        return _("Results are held back while a hand is hidden.")
    return _("This deal's results come at the end of the play.")


def get_total_redaction_reason(workspace: Workspace, match: Match) -> str:
    if reason := get_table_redaction_reason(workspace.viewpoint):
        return reason
    state = workspace.state
    visible_indices = (
        set() if state.standalone_deal else {state.board_index, match.other_table_indices.get(state.board_index)}
    )
    if workspace.hidden or not match.hidden_hand_indices <= visible_indices:
        return _("Other deals' results are held back while a hand is hidden.")
    return ""


def can_sort_by_results(workspace: Workspace) -> bool:
    """Return whether the row order may reveal results. In Play mode it may once the review has been requested."""
    is_reviewing = workspace.replay is not None and workspace.replay.is_review_requested
    return not workspace.hidden and (workspace.viewpoint.is_result_visible or is_reviewing)


def build_row_viewpoint(workspace: Workspace, board: Board, other_table: Board | None) -> Viewpoint:
    """Return the viewpoint for the row of `board`. Rows of the current deal reveal no more than the table does."""
    table_viewpoint, rules = workspace.viewpoint, workspace.rules
    is_another_deal = board is not workspace.board and not (
        board.fixed_hands and build_deal_key(board) == build_deal_key(workspace.board)
    )
    replay = workspace.replay
    if replay and replay.is_game and (is_another_deal or replay.is_unfinished_game):  # the user may still play it
        return build_viewpoint(board._replace(record=EMPTY_GAME), rules, frozenset(SEATS))
    if is_another_deal:
        hidden = (
            workspace.hidden | board.game.hidden_seats | (other_table.game.hidden_seats if other_table else frozenset())
        )
        return build_viewpoint(board, rules, hidden)
    if table_viewpoint.is_result_visible:
        return build_viewpoint(board, rules)
    if table_viewpoint.game.contract is None:
        board = board._replace(record=EMPTY_GAME)
    return build_viewpoint(board, rules, frozenset(SEATS))
