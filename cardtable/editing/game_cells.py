"""The auction cells and step names that the game editors display."""

from typing import NamedTuple

from cardtable.editing.annotations import find_player_at_step
from cardtable.localization import _
from cardtable.model.auction import AnnotatedCall, Auction, arrange_auction_rows
from cardtable.model.board import Board
from cardtable.model.game import Game
from cardtable.model.questions import list_questions, parse_comment
from cardtable.model.rules import Rules
from cardtable.model.seats import Seat

_ALERT_MARK, _ANNOTATION_MARK, _QUESTION_MARK, _PENDING_MARK = "!", "*", " (?)", "…"


class Cell(NamedTuple):
    row: int
    seat: Seat
    text: str
    has_question: bool  # a question precedes this call


def list_question_steps(game: Game) -> list[int]:
    return [step_question.step for step_question in list_questions(game) if not step_question.is_general]


def _format_call(annotated_call: AnnotatedCall) -> str:
    is_annotated = annotated_call.explanation or parse_comment(annotated_call.comment).remark
    marks = (_ALERT_MARK if annotated_call.is_alerted else "") + (_ANNOTATION_MARK if is_annotated else "")
    return f"{annotated_call.call}{marks}"


def build_call_cells(auction: Auction, question_steps: list[int]) -> list[Cell]:
    """Return a cell for each call of `auction`, and one for the next call unless it is over."""
    texts = [*map(_format_call, auction.calls), *([] if auction.is_over else [_PENDING_MARK])]
    return [
        Cell(row, auction.get_caller(step), texts[step], step in question_steps)
        for row, steps in enumerate(arrange_auction_rows(auction.first_seat, range(len(texts)), None))
        for step in steps
        if step is not None
    ]


def list_step_names(board: Board, rules: Rules) -> list[str]:
    """Return a name for each call and card, and for the next step if a seat is on turn or it has a question."""
    game = board.game
    names = []
    if auction := game.auction:
        names += [
            _("{seat}'s {call}").format(seat=auction.get_caller(step).display_name, call=annotated_call.call)
            for step, annotated_call in enumerate(auction.calls)
        ]
    for number, trick in enumerate(game.play.list_tricks() if game.play else (), 1):
        for index, card in enumerate(trick.cards):
            player = trick.get_player(index).display_name
            names.append(_("Trick {number}: {seat}'s {card}").format(number=number, seat=player, card=card))
    question_steps = list_question_steps(game)
    if (seat := find_player_at_step(board, game.step_count, rules)) is not None:
        card_message = _("{seat}'s next card") if game.step_count > game.call_count else _("{seat}'s lead")
        names.append(
            (_("{seat}'s next call") if game.is_awaiting_call else card_message).format(seat=seat.display_name)
        )
    elif game.step_count in question_steps:
        names.append(_("The end"))
    for step, move in enumerate(game.moves):
        if step not in question_steps and parse_comment(move.comment).remark:
            names[step] += _ANNOTATION_MARK
    for step in question_steps:
        names[step] += _QUESTION_MARK
    return names
