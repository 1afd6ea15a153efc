"""Converts games, practices and tried lines to new boards for Save, so that no recorded game is replaced."""

from dataclasses import replace

from cardtable.editing import edits
from cardtable.errors import CommandRejectedError
from cardtable.localization import ngettext
from cardtable.model.board import Board
from cardtable.model.game import EMPTY_GAME, Game
from cardtable.model.rules import Rules
from cardtable.workspace.files.file_registry import Boards
from cardtable.workspace.play.replay import Replay
from cardtable.workspace.state import MAX_OPEN_BOARDS, append_board, build_deal_key
from cardtable.workspace.store import Store


def format_board_limit_message() -> str:
    message = ngettext("The window holds {count:,} board", "The window holds {count:,} boards", MAX_OPEN_BOARDS)
    return message.format(count=MAX_OPEN_BOARDS)


def build_board(replay: Replay) -> Board:
    """Return a board whose record is the line of `replay`. Hidden hands stay hidden in it."""
    line = (replay.session and replay.session.scored_line) or replay.line
    board = edits.drop_stale_data(line.as_board._replace(fixed_hands=line.hands), categories=[edits.OWN_SCORE]).board
    hidden = replay.get_hidden_seats(board.game.hidden_seats)
    return board.with_record(replace(board.game, players=EMPTY_GAME.players, hidden_seats=hidden))


def _get_replay_on_table(store: Store) -> Replay | None:
    """Return the current game or tried line, or None if it adds nothing to the board's record."""
    replay = store.replay or Replay(*store.get_current_line())
    line = replay.line
    is_off_record = line.chosen_contract or line.claimed_tricks is not None or line.shared_card_count < len(line.cards)
    if is_off_record and not replay.is_game:
        return replay
    game = store.games.get(line.deal_key)
    return game if game and (game.line.last_step or store.state.standalone_deal) else None


def _list_moves(game: Game) -> list[object]:
    calls = [move.call for move in game.auction.calls] if game.auction else []
    cards = [move.card for move in game.play.cards] if game.play else []
    contract = [game.contract] if game.contract else []
    result = [] if game.result is None else [game.result]
    return [*calls, *contract, *cards, *result]


def list_unsaved_boards(store: Store) -> list[Board]:
    """Return a board for the current line and for each other game of this set, except those already in the set."""
    current = _get_replay_on_table(store)
    if current is None and store.state.standalone_deal:
        return []  # Save applies to the standalone deal
    replays = [
        game
        for game in store.games.values()
        if (game.last_user_step is not None or not game.is_unfinished_game)
        and not (current and current.is_game and current.line.deal_key == game.line.deal_key)
    ]
    boards = [build_board(replay) for replay in (*replays, current) if replay]
    return [board for board in boards if find_same_line(store.state.boards, board) is None]


def find_same_line(boards: Boards, board: Board) -> Board | None:
    """Return the first of `boards` with the deal and moves of `board`, or None. Skip unparsed records."""
    key, moves = build_deal_key(board), _list_moves(board.game)
    parsed = (other for other in boards if isinstance(other.record, Game) and other.record is not EMPTY_GAME)
    return next((other for other in parsed if build_deal_key(other) == key and _list_moves(other.game) == moves), None)


def find_earlier_version(store: Store, boards: Boards, board: Board) -> int | None:
    """Return the index in `boards` of an unedited board that Save added and whose line `board` continues, or None."""
    moves = _list_moves(board.game)
    earlier_ids = set()
    for saved in store.line_boards:
        saved_moves = _list_moves(saved.game)
        if build_deal_key(saved) == build_deal_key(board) and moves[: len(saved_moves)] == saved_moves:
            earlier_ids.add(id(saved))
    return next((index for index, other in enumerate(boards) if id(other) in earlier_ids), None)


def merge_board(store: Store, boards: Boards, board: Board, rules: Rules) -> tuple[Boards, int]:
    """Return `boards` with `board` replacing its earlier version or else appended, and its index."""
    index = find_earlier_version(store, boards, board)
    if index is not None:
        boards = (*boards[:index], board._replace(number=boards[index].number), *boards[index + 1 :])
    elif len(boards) >= MAX_OPEN_BOARDS:
        raise CommandRejectedError(format_board_limit_message())
    else:
        index = len(boards)
        boards = append_board(boards, board, rules)
    store.line_boards.append(boards[index])
    return boards, index
