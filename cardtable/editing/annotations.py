"""Edits to the questions, answers, comments and explanations of a game. A `step` of None means the whole board."""

from dataclasses import replace
from typing import Any, NamedTuple

from cardtable.editing.edits import EditResult
from cardtable.editing.game_edit_buffer import GameEditBuffer
from cardtable.errors import CommandRejectedError
from cardtable.localization import _
from cardtable.model import questions
from cardtable.model.auction import AnnotatedCall
from cardtable.model.board import Board
from cardtable.model.calls import PASS
from cardtable.model.game import Game
from cardtable.model.lessons import format_note
from cardtable.model.play import Play
from cardtable.model.rules import Rules
from cardtable.model.seats import SEATS, Seat
from cardtable.model.viewpoint import get_hidden_seats

MAX_NOTE_LENGTH = 100_000  # characters, well inside the limit for a record


class StepAnnotations(NamedTuple):
    question: str = ""
    answer: str = ""  # for the whole board, all the rest of its note
    comment: str = ""
    explanation: str = ""
    is_alerted: bool = False


def find_player_at_step(board: Board, step: int, rules: Rules) -> Seat | None:
    """Return the seat that makes the move at `step`, or None if there is no such seat or it is unknown."""
    game = board.game
    if not game.step_count or not 0 <= step <= game.step_count:
        return None
    if game.auction and (step < game.call_count or game.is_awaiting_call):
        return game.auction.get_caller(step)
    if game.leader is None:
        return None
    play = game.play or Play(game.leader, game.trumps)
    position = play.list_positions(board.get_hands(rules))[step - game.call_count]
    return None if position.is_over else position.next_player


def _find_opening_bid_index(game: Game) -> int:
    calls = game.auction.calls if game.auction else ()
    return next((index for index, annotated_call in enumerate(calls) if annotated_call.call is not PASS), 0)


def find_corresponding_step(game: Game, step: int, other_game: Game) -> int | None:
    """Return the step of `other_game` with the same offset from the opening bid or the lead as `step`, or None."""
    if step < game.call_count or game.is_awaiting_call:
        offset = step - _find_opening_bid_index(game)
        if other_game.contract and other_game.contract.is_passed_out and offset > 0:
            return None
        corresponding_step = step if offset < 0 else offset + _find_opening_bid_index(other_game)
        is_awaiting_call = other_game.call_count > 0 and other_game.is_awaiting_call
        return corresponding_step if corresponding_step < other_game.call_count + is_awaiting_call else None
    corresponding_step = step - game.call_count + other_game.call_count
    has_step = other_game.leader is not None and other_game.step_count and corresponding_step <= other_game.step_count
    return corresponding_step if has_step else None


def get_annotations(game: Game, step: int | None) -> StepAnnotations:
    if step is None:
        general_question = next((entry for entry in questions.list_questions(game) if entry.is_general), None)
        return StepAnnotations(general_question.question if general_question else "", game.answer)
    step_question = questions.find_question(game, step)
    annotations = StepAnnotations(step_question.question, step_question.answer) if step_question else StepAnnotations()
    if step >= game.step_count:
        return annotations
    move = game.moves[step]
    parts = questions.parse_step_comments(game)[step]
    comment = parts.remark if step_question else questions.join_lines(parts.remark, parts.answer)
    is_alerted = isinstance(move, AnnotatedCall) and move.is_alerted
    return annotations._replace(comment=comment, explanation=move.explanation, is_alerted=is_alerted)


def _measure_annotation_length(game: Game) -> int:
    return len(game.note) + sum(len(move.comment) + len(move.explanation) for move in game.moves)


def _apply_annotations(board: Board, game: Game, rules: Rules) -> EditResult:
    """Return `board` with `game`, which may differ from its own only in annotations and hidden seats."""
    if _measure_annotation_length(game) > max(MAX_NOTE_LENGTH, _measure_annotation_length(board.game)):
        template = _("That is too long. A board's note and comments can have {limit:,} characters")
        raise CommandRejectedError(template.format(limit=MAX_NOTE_LENGTH))
    edit_buffer = GameEditBuffer.from_board(board.with_game(note=game.note, hidden_seats=game.hidden_seats), rules)
    return replace(edit_buffer, auction=game.auction or edit_buffer.auction, play=game.play).build_edit()


def _with_move(game: Game, step: int, **changes: Any) -> Game:
    if game.auction and step < game.call_count:
        calls = list(game.auction.calls)
        calls[step] = calls[step]._replace(**changes)
        return replace(game, auction=game.auction._replace(calls=tuple(calls)))
    assert game.play
    cards = list(game.play.cards)
    cards[step - game.call_count] = cards[step - game.call_count]._replace(**changes)
    return replace(game, play=game.play._replace(cards=tuple(cards)))


def with_alert(board: Board, step: int, is_alerted: bool, rules: Rules) -> EditResult:
    return _apply_annotations(board, _with_move(board.game, step, is_alerted=is_alerted), rules)


def with_explanation(board: Board, step: int, explanation: str, rules: Rules) -> EditResult:
    return _apply_annotations(board, _with_move(board.game, step, explanation=explanation), rules)


def _with_comment(game: Game, step: int, comment: str) -> Game:
    parts = questions.parse_step_comments(game)[step]._replace(remark=comment)
    if not questions.find_question(game, step):
        parts = parts._replace(answer=None)  # an answer to no question was shown as part of the comment
    return _with_move(game, step, comment=parts.text)


def with_comment(board: Board, step: int, comment: str, rules: Rules) -> EditResult:
    return _apply_annotations(board, _with_comment(board.game, step, comment), rules)


def _get_default_hidden_seats(board: Board, rules: Rules) -> frozenset[Seat]:
    """Return the seats hidden from the player of the first step question, or an empty set if there is none."""
    game = board.game
    step = next((entry.step for entry in questions.list_questions(game) if not entry.is_general), None)
    seat = None if step is None else find_player_at_step(board, step, rules)
    if step is None or seat is None:
        return frozenset()
    if step <= game.call_count:
        return frozenset(SEATS) - {seat}
    return frozenset(SEATS) - {game.declarer if seat is game.dummy else seat, game.dummy}


def with_question(board: Board, step: int | None, question: str, rules: Rules) -> EditResult:
    """Set `question` at `step`, keeping the answer. An empty `question` removes it, and its answer becomes a comment.

    Hide the hands that the player of the earliest question cannot see, unless the user has chosen others.
    """
    old_game, old_annotations = board.game, get_annotations(board.game, step)
    game = questions.with_question(old_game, step, question, old_annotations.answer)
    if step is not None and old_annotations.answer and not question:
        if step < game.step_count:
            game = _with_comment(game, step, questions.join_lines(old_annotations.comment, old_annotations.answer))
        else:
            game = replace(game, note=game.build_note([format_note("", old_annotations.answer)]))
    if old_game.hidden_seats == _get_default_hidden_seats(board, rules):
        hidden = _get_default_hidden_seats(board.with_record(game), rules)
        if hidden or not questions.list_questions(game):  # a general question still needs its answer hidden
            game = replace(game, hidden_seats=hidden)
    return _apply_annotations(board, game, rules)


def with_answer(board: Board, step: int | None, answer: str, rules: Rules) -> EditResult:
    game = board.game
    return _apply_annotations(
        board, questions.with_question(game, step, get_annotations(game, step).question, answer), rules
    )


def copy_question(target_board: Board, source_board: Board, step: int | None, rules: Rules) -> EditResult | None:
    """Copy the question at `step` of `source_board` to `target_board`. Return None if it has no corresponding step.

    `target_board` keeps its own answer. If it hides no hand, hide the same ones relative to the player who is asked.
    """
    target_step = None if step is None else find_corresponding_step(source_board.game, step, target_board.game)
    if step is not None and target_step is None:
        return None
    try:
        edit = with_question(target_board, target_step, get_annotations(source_board.game, step).question, rules)
    except CommandRejectedError:
        return None
    if target_board.game.hidden_seats:
        return edit
    seat_offset, hidden = 0, source_board.game.hidden_seats
    if step is not None and target_step is not None:
        hidden = get_hidden_seats(source_board, rules, step)
        source_seat = find_player_at_step(source_board, step, rules)
        target_seat = find_player_at_step(target_board, target_step, rules)
        seat_offset = 0 if source_seat is None or target_seat is None else (target_seat - source_seat) % 4
    return edit._replace(
        board=edit.board.with_game(hidden_seats=frozenset(seat.offset_by(seat_offset) for seat in hidden))
    )
