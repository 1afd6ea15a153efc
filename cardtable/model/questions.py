"""Questions at the steps of a game. They are plain text in its comments, so that every format and program keeps them.

A question is stored in the comment on one move, and is about the next move, whose comment holds the answer. The
question about the first move is stored in the note. The labels are stored in files, so they are never translated.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cardtable.errors import CommandRejectedError
from cardtable.localization import _
from cardtable.model.game import Game
from cardtable.model.lessons import (
    ANSWER_LABEL,
    BLANK_LINE,
    INLINE_ANSWER_LABEL,
    QUESTION_LABEL,
    SENTENCE_ANSWER_LABEL,
    Answer,
    Question,
    escape_labels,
    format_note,
    has_question,
    split_at_label,
    split_question,
    unescape_labels,
)
from cardtable.model.seats import SEATS

_LEADING_PARAGRAPHS_PATTERN = re.compile(r".*\n[^\S\n]*\n", re.DOTALL)


class StepQuestion(NamedTuple):
    step: int  # the number of calls and cards before the question
    question: Question
    answer: Answer = Answer("")
    is_general: bool = False  # the note's question about the whole board, which no single move answers


class CommentParts(NamedTuple):
    """The comment on a call or a card, without its labels."""

    remark: str = ""  # all that is neither a question nor an answer
    answer: str | None = None  # to the question that this call or card answers; None with no label
    question: str = ""  # about the next call or card
    inline_answer: str = ""  # to that question, where it follows in the same comment

    @property
    def text(self) -> str:
        lines = [escape_labels(self.remark, QUESTION_LABEL, ANSWER_LABEL)] if self.remark else []
        if self.answer is not None:
            lines.append(f"Answer: {escape_labels(self.answer, QUESTION_LABEL)}".strip())
        elif self.remark and self.question:
            lines.append("")  # otherwise the remark would be parsed as the start of the question
        if self.question:
            lines.append(f"Question: {escape_labels(self.question, INLINE_ANSWER_LABEL)}")
        if self.inline_answer or BLANK_LINE.search(self.question):  # without a label, a blank line ends the question
            lines.append(f"Answer: {escape_labels(self.inline_answer)}".strip())
        return "\n".join(lines)


def parse_comment(comment: str, has_later_answer: bool = False) -> CommentParts:
    """Parse `comment`. Its question is all the text up to its answer, except a preceding answer or paragraph.

    `has_later_answer` is whether the comment on the next call or card has an answer label.
    """
    prefix, question_text = split_at_label(comment, QUESTION_LABEL)
    remark, answer = split_at_label(prefix, ANSWER_LABEL)
    question, inline_answer = split_question(question_text or "", has_later_answer)
    if question_text is not None and answer is None:
        paragraphs = _LEADING_PARAGRAPHS_PATTERN.match(remark)
        start = paragraphs.end() if paragraphs else 0
        remark, question = remark[:start], remark[start:] + question
    remark, question, inline_answer = (unescape_labels(text.strip()) for text in (remark, question, inline_answer))
    return CommentParts(remark, answer and unescape_labels(answer.strip()), question, inline_answer)


def join_lines(*texts: str | None) -> str:
    """Join the non-empty `texts` with newlines."""
    return "\n".join(filter(None, texts))


def merge_comments(comments: Sequence[str]) -> str:
    """Merge the `comments` on one move into one string that parses to the same question.

    The comments after the question become part of its answer, as in the note.
    """
    text = "\n".join(comments)
    index = next((index for index, comment in enumerate(comments) if has_question(comment)), None)
    if index is None or parse_comment(comments[index], True).question == parse_comment(text, True).question:
        return text
    unlabelled, labelled = split_at_label("\n".join(comments[index + 1 :]), ANSWER_LABEL)
    preceding_parts = parse_comment("\n".join(comments[:index]))
    question_parts = parse_comment(comments[index], labelled is not None)
    following_text = unescape_labels(unlabelled + (labelled or ""))
    answers = preceding_parts.answer, question_parts.answer
    return CommentParts(
        join_lines(preceding_parts.remark, question_parts.remark),
        None if answers == (None, None) else join_lines(*answers),
        question_parts.question,
        join_lines(question_parts.inline_answer, following_text),
    ).text


def _list_comments(game: Game) -> list[str]:
    return [move.comment for move in game.moves]


def with_comments(game: Game, comments: list[str]) -> Game:
    """Return `game` with `comments`, one for each of its calls and then its cards."""
    auction, play = game.auction, game.play
    comment_iterator = iter(comments)
    if auction:
        auction = auction._replace(calls=tuple(move._replace(comment=next(comment_iterator)) for move in auction.calls))
    if play:
        play = play._replace(cards=tuple(move._replace(comment=next(comment_iterator)) for move in play.cards))
    return replace(game, auction=auction, play=play)


def parse_step_comments(game: Game) -> list[CommentParts]:
    """Return the parsed comment of each move of `game`, indexed by step."""
    parts = [CommentParts()]
    for comment in reversed(_list_comments(game)):
        parts.append(parse_comment(comment, parts[-1].answer is not None) if comment else CommentParts())
    return parts[:0:-1]


def _find_note_question_step(game: Game, parts: list[CommentParts]) -> int | None:
    """Return the step of the first call or the lead if its answer belongs to no other question, or else None."""
    for step in (0, game.call_count):
        if step < len(parts) and parts[step].answer is not None and not (step and parts[step - 1].question):
            return step
    return None


def list_questions(game: Game) -> tuple[StepQuestion, ...]:
    """Return the questions of `game`, including the note's, in the order that they are asked."""
    if not game.note and not any(game.iter_comments()):
        return ()
    parts = parse_step_comments(game)
    questions = []
    for step, (current_parts, next_parts) in enumerate(zip(parts, [*parts[1:], CommentParts()], strict=False), start=1):
        if current_parts.question:
            answer = join_lines(current_parts.inline_answer, next_parts.answer)
            questions.append(StepQuestion(step, Question(current_parts.question), Answer(answer)))
    lesson = game.lesson
    if lesson.question:
        answer_step = _find_note_question_step(game, parts)
        if answer_step is None:
            questions.append(StepQuestion(min(game.call_count + 1, game.step_count), *lesson, is_general=True))
        else:
            questions.append(StepQuestion(answer_step, lesson.question, Answer(parts[answer_step].answer or "")))
    return tuple(sorted(questions, key=lambda step_question: (step_question.step, step_question.is_general)))


def find_question(game: Game, step: int) -> StepQuestion | None:
    """Return the question about the move at `step`, or None."""
    return next((entry for entry in list_questions(game) if entry.step == step and not entry.is_general), None)


def get_note_question_step(game: Game) -> int | None:
    """Return the step that the note's question is about, or None if the note has none or only a general one."""
    return _find_note_question_step(game, parse_step_comments(game)) if game.question else None


def has_answer_label(game: Game) -> bool:
    """Return whether the note or a comment has a labelled answer, even one whose question has been detached."""
    return any(SENTENCE_ANSWER_LABEL.search(text) for text in (game.note, *game.iter_comments()))


def format_detached_comment(parts: CommentParts) -> str:
    """Format a removed move's comment for the note: its question loses its label, and its answers keep theirs."""
    answer, early_answer = (text and f"Answer: {text}" for text in (parts.answer, parts.inline_answer))
    return format_note("", join_lines(parts.remark, answer, parts.question, early_answer))


def detach_note_question(game: Game) -> Game:
    """Return `game` with the note's question as plain text at the end of the note."""
    return replace(game, note=format_note("", join_lines(game.answer, game.question)))


def detach_comments(game: Game, steps: range) -> Game:
    """Move the comments at `steps` to the note, so that those calls or cards can be removed.

    The question about the first of `steps` stays with its answer on the preceding move, if there is one. The others
    become plain text: as a general question, one would let a handout show the call or card that answers it.
    """
    note_step = get_note_question_step(game)
    if note_step is not None and note_step in steps:
        game = _move_question_from_note(game, None) if 0 < note_step == steps.start else detach_note_question(game)
    parts, comments = parse_step_comments(game), _list_comments(game)
    detached = []
    for step in steps:
        if 0 < step == steps.start and parts[step - 1].question and parts[step].answer is not None:
            answer = join_lines(parts[step - 1].inline_answer, parts[step].answer)
            comments[step - 1] = parts[step - 1]._replace(inline_answer=answer).text
            parts[step] = parts[step]._replace(answer=None)
        if text := format_detached_comment(parts[step]):
            detached.append(text)
        comments[step] = ""
    return replace(with_comments(game, comments), note=game.build_note(detached) if detached else game.note)


def with_move_in_answer(step_question: StepQuestion, game: Game) -> StepQuestion:
    """Return `step_question` with its move in `game` prefixed to the answer, unless the answer already names it."""
    move = game.get_call_or_card(step_question.step)
    if move is None or str(move).lower() in step_question.answer.lower():
        return step_question
    return step_question._replace(answer=Answer(f"{move!s}. {step_question.answer}".strip()))


def _remove_label(text: str, label: str) -> str:
    """Return `text` without a leading `label`, which would otherwise be shown twice."""
    text = text.strip()
    return text[len(label) :].lstrip() if text[: len(label)].lower() == label else text


def with_question(game: Game, step: int | None, question: str, answer: str = "") -> Game:
    """Return `game` with `question` and `answer` about the move at `step`, keeping all other comment text.

    An empty `question` removes the existing one and its answer. If `step` is None or `game` has no steps, set the
    note's general question, for which `answer` is the rest of the note. Raise CommandRejectedError if the note would
    have to hold two questions.
    """
    question = _remove_label(question, "question:")
    answer = _remove_label(answer, "answer:") if question else answer.strip()
    if step is None or not game.step_count:
        return _with_general_question(game, question, answer)
    if not 0 <= step <= game.step_count:
        raise ValueError(f"step must be from 0 to {game.step_count}, not {step}")
    existing_question = find_question(game, step)
    if (question, answer) == (
        (existing_question.question, existing_question.answer) if existing_question else ("", answer)
    ):
        return game
    parts, comments = parse_step_comments(game), _list_comments(game)
    is_in_note = step == 0 or (existing_question is not None and not parts[step - 1].question)
    if is_in_note:
        game = _move_question_from_note(game, step)
        if question != game.question:
            game = replace(game, note=format_note(question, game.answer))
        parts, comments = parse_step_comments(game), _list_comments(game)
    else:
        inline_answer = answer if question and step == game.step_count else ""
        comments[step - 1] = parts[step - 1]._replace(question=question, inline_answer=inline_answer).text
    if step < game.step_count:
        merged_answer = answer if existing_question else join_lines(answer, parts[step].answer)
        is_labelled = question and (merged_answer or is_in_note)
        answered_parts = parts[step]._replace(answer=merged_answer if is_labelled else None)
        if answered_parts != parts[step]:
            comments[step] = answered_parts.text
    return with_comments(game, comments)


def anchor_bidding_question(game: Game) -> Game:
    """Move a bidding problem's general question to the awaited call, so that a handout stops before added calls.

    A bidding problem has an unfinished auction, and hides either no hand or all but that of the player to call.
    """
    auction = game.auction
    if not (auction and auction.calls and game.is_awaiting_call and game.question):
        return game
    if get_note_question_step(game) is not None or find_question(game, game.step_count):
        return game
    if game.hidden_seats and game.hidden_seats != frozenset(SEATS) - {auction.next_caller}:
        return game
    return with_question(replace(game, note=""), game.step_count, *game.lesson)


def _move_question_from_note(game: Game, step: int | None) -> Game:
    """Return `game` with no note question except one about `step`. One about the lead moves to the last call."""
    if not game.question:
        return game
    parts, comments = parse_step_comments(game), _list_comments(game)
    note_question_step = _find_note_question_step(game, parts)
    if note_question_step == step:
        return game
    if not note_question_step:
        raise CommandRejectedError(
            _("The note holds one question: either one before the first step, or one about the whole board")
        )
    comments[note_question_step - 1] = parts[note_question_step - 1]._replace(question=game.question).text
    return replace(with_comments(game, comments), note=format_note("", game.answer))


def _with_general_question(game: Game, question: str, answer: str) -> Game:
    if question:
        game = _move_question_from_note(game, None)
        parts, comments = parse_step_comments(game), _list_comments(game)
        # An answer that is left over from another question would claim this one.
        while (step := _find_note_question_step(game, parts)) is not None:
            remark = join_lines(parts[step].remark, parts[step].answer)
            parts[step] = parts[step]._replace(remark=remark, answer=None)
            comments[step] = parts[step].text
        game = with_comments(game, comments)
    elif _find_note_question_step(game, parse_step_comments(game)) is not None:
        question = game.question  # it belongs to a step, and stays
    return game if (question, answer) == game.lesson else replace(game, note=format_note(question, answer))
