"""A game as rows, facts and footnotes, for text, lesson sheets and web pages."""

from collections.abc import Container, Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from cardtable.formats import board_tags
from cardtable.localization import N_, _, ngettext
from cardtable.model.auction import AnnotatedCall, Auction, arrange_auction_rows
from cardtable.model.board import Board
from cardtable.model.calls import PASS
from cardtable.model.cards import Card
from cardtable.model.game import Game, GamePart
from cardtable.model.lessons import Question, unescape_labels
from cardtable.model.play import AnnotatedCard, Play
from cardtable.model.questions import (
    StepQuestion,
    list_questions,
    parse_step_comments,
    with_comments,
    with_move_in_answer,
)
from cardtable.model.result_formatting import format_contract, format_result, format_score
from cardtable.model.review import PlayError
from cardtable.model.seats import COLUMN_SEATS, Seat
from cardtable.model.viewpoint import Viewpoint

TRICKS_LEGEND = N_("The lead is underlined, and the winning card is bold.")
# Translators: the opening lead and its player, as in "♠K by West".
LEAD_MESSAGE = N_("{card} by {seat}")


class Fact(Enum):
    """A labelled item of a game's summary. The value is its untranslated label."""

    ROOM = N_("Room")
    CONTRACT = N_("Contract")
    LEAD = N_("Lead")
    RESULT = N_("Result")
    SCORE = N_("Score")


class Cell(NamedTuple):
    """A call or a card in a table, with the number of its footnote."""

    text: str = ""
    footnote: int | None = None
    play_error: PlayError | None = None  # of a card that the fair review has judged
    is_answer: bool = False  # a question asked for this call or card
    is_plain_pass: bool = False  # a pass with no alert


QUESTION_CELL = Cell("?")  # the call or card that an open question asks for


class Footnote(NamedTuple):
    number: int
    subject: str
    text: str


class TrickRow(NamedTuple):
    leader: Seat
    cards: dict[Seat, Cell]  # in the order played
    winner: Seat | None  # None until the trick is complete


class GameSummary:
    def __init__(self, board: Board, answer_steps: Container[int] = ()) -> None:
        game = board.game
        self._answer_steps = answer_steps
        self.players = {seat: game.players[seat] for seat in COLUMN_SEATS if game.players[seat]}
        self.footnotes: list[Footnote] = []
        self.call_cells = self._build_call_cells(game.auction) if game.auction else []
        self.auction: list[list[Cell]] = []
        if game.auction and self.call_cells:
            self.auction = arrange_auction_rows(game.auction.first_seat, self.call_cells, Cell())
        self.auction_footnotes = self.footnotes[:]
        self.judged_errors = [error for error in board.review.play_errors if error.verdict] if board.review else []
        self.tricks = self._build_trick_rows(game.play, game.call_count) if game.play else []
        self.play_footnotes = self.footnotes[len(self.auction_footnotes) :]
        self.facts = _collect_facts(board)
        self.review = _format_review_sentences(board)
        self.note = unescape_labels(game.note.strip())
        self.question, self.answer = game.lesson
        self.asked_leader: Seat | None = None  # set if the open question asks for the opening lead
        self.answered_questions: list[StepQuestion] = []  # about single moves, when the whole game is shown

    def _build_cell(self, text: str, move: AnnotatedCall | AnnotatedCard, step: int) -> Cell:
        cell = Cell(text, is_answer=step in self._answer_steps)
        annotation = "\n".join(filter(None, (move.explanation.strip(), unescape_labels(move.comment.strip()))))
        if not annotation:
            return cell
        number = len(self.footnotes) + 1
        self.footnotes.append(Footnote(number, text, annotation))
        return cell._replace(footnote=number)

    def _build_call_cells(self, auction: Auction) -> list[Cell]:
        cells = []
        for step, move in enumerate(auction.calls):
            cell = self._build_cell(f"{move.call}{'!' if move.is_alerted else ''}", move, step)
            cells.append(cell._replace(is_plain_pass=move.call is PASS and not move.is_alerted))
        return cells

    def _build_trick_rows(self, play: Play, first_step: int) -> list[TrickRow]:
        steps = enumerate(play.cards, start=first_step)
        cells: dict[Card, Cell] = {move.card: self._build_cell(str(move.card), move, step) for step, move in steps}
        for play_error in self.judged_errors:
            cells[play_error.card] = cells[play_error.card]._replace(play_error=play_error)
        rows = []
        for trick in play.list_tricks():
            cards = {trick.get_player(index): cells[card] for index, card in enumerate(trick.cards)}
            winner = trick.find_winner(play.trumps) if len(cards) == 4 else None
            rows.append(TrickRow(trick.leader, cards, winner))
        return rows


def _without_questions(game: Game, answer_steps: Container[int]) -> Game:
    """Return `game` with its questions, and the answers at `answer_steps`, removed from its comments."""
    comments = []
    for step, parts in enumerate(parse_step_comments(game)):
        if step in answer_steps:
            parts = parts._replace(answer=None)
        if parts.question:
            parts = parts._replace(question="", inline_answer="")
        comments.append(parts.text)
    return with_comments(game, comments)


def _summarise_with_questions(board: Board, questions: Sequence[StepQuestion]) -> GameSummary:
    steps = {step_question.step for step_question in questions}
    summary = GameSummary(board._replace(record=_without_questions(board.game, steps)), steps)
    summary.answered_questions = [with_move_in_answer(step_question, board.game) for step_question in questions]
    if not any(step_question.is_general for step_question in list_questions(board.game)):
        summary.question = Question("")  # a question in the note is already in `answered_questions`
    return summary


def summarise_game(viewpoint: Viewpoint, answer_steps: Container[int] = ()) -> GameSummary:
    """Summarise the game that `viewpoint` sees, with `QUESTION_CELL` for the move that an open question asks for.

    For a whole game, questions about single moves go in `answered_questions` instead of the footnotes.
    """
    if viewpoint.is_result_visible:
        questions = [step_question for step_question in list_questions(viewpoint.game) if not step_question.is_general]
        return _summarise_with_questions(viewpoint.board, questions) if questions else GameSummary(viewpoint.board)
    summary = GameSummary(viewpoint.board, answer_steps)
    step_question = viewpoint.open_question
    if step_question is None:
        summary.tricks = []  # only the lead is visible, and it is among the facts
    if step_question is None or step_question.seat is None:
        return summary
    if step_question.awaited_part is GamePart.AUCTION:
        first_seat = step_question.seat.offset_by(-len(summary.call_cells))
        summary.auction = arrange_auction_rows(first_seat, [*summary.call_cells, QUESTION_CELL], Cell())
    elif not summary.tricks:
        summary.asked_leader = step_question.seat
        summary.facts[Fact.LEAD] = _(LEAD_MESSAGE).format(card=QUESTION_CELL.text, seat=step_question.seat.display_name)
    else:
        if len(summary.tricks[-1].cards) == 4:
            summary.tricks.append(TrickRow(step_question.seat, {}, None))
        summary.tricks[-1].cards[step_question.seat] = QUESTION_CELL
    return summary


def _format_lead(game: Game) -> str:
    if game.play and game.play.cards:
        return _(LEAD_MESSAGE).format(card=game.play.cards[0].card, seat=game.play.leader.display_name)
    return ""


def _collect_facts(board: Board) -> dict[Fact, str]:
    game = board.game
    facts = {
        Fact.ROOM: board_tags.get_tag_value(board, "Room"),
        Fact.CONTRACT: format_contract(game.contract),
        Fact.LEAD: _format_lead(game),
        Fact.RESULT: format_result(game),
        Fact.SCORE: format_score(game.compute_score(board.vulnerable)),
    }
    return {fact: text for fact, text in facts.items() if text}


def _format_review_sentences(board: Board) -> list[str]:
    review = board.review
    if review is None:
        return []
    count = review.optimal_tricks[0]
    message = ngettext(
        "At best play, declarer takes {count} trick.", "At best play, declarer takes {count} tricks.", count
    )
    sentences = [message.format(count=count), *(f"{error.labelled_description}." for error in review.play_errors)]
    if len(review.optimal_tricks) > 1 and not review.play_errors:
        sentences.append(_("No card gave away a trick."))
    return sentences


def has_any_game(boards: Iterable[Board]) -> bool:
    """Return whether any of `boards` has an auction, a contract, a play or a note."""
    games = (board.game for board in boards)
    return any(game.auction or game.contract or game.play or game.note for game in games)
