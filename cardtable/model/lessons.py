"""Parses and formats a board's question and answer, which are plain text in its note so that every format keeps them.

The labels "Question:" and "Answer:" are stored in files, so they are never translated.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, NewType

Question = NewType("Question", str)  # may be shown while hands are hidden
Answer = NewType("Answer", str)  # may reveal any hand

_ANSWER_WORDS = "answer|solution|r[ée]ponse|antwoord|oplossing|antwort|l(?:ö|oe)sung"
_SENTENCE_START = r"(?:^|[.!?…])[^\w\n.!?…]*+"
_COLON = r"[^\S\n]?:(?!:)"  # French puts a space before it, and a doubled colon is an escape
_FLAGS = re.IGNORECASE | re.MULTILINE

# In each label pattern, the last group that matches is the label itself.
QUESTION_LABEL = re.compile(rf"{_SENTENCE_START}(question{_COLON})", _FLAGS)
SENTENCE_ANSWER_LABEL = re.compile(rf"{_SENTENCE_START}((?:{_ANSWER_WORDS}){_COLON})", _FLAGS)
ANSWER_LABEL = re.compile(rf"{SENTENCE_ANSWER_LABEL.pattern}|\b(answer{_COLON})", _FLAGS)
INLINE_ANSWER_LABEL = re.compile(rf"\b((?:{_ANSWER_WORDS}){_COLON})", _FLAGS)
_ESCAPED_LABEL = re.compile(rf"(\b(?:question|{_ANSWER_WORDS})[^\S\n]?:):", _FLAGS)
BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")


class Lesson(NamedTuple):
    """A note split into its question and all its other text. A note with no question is entirely `answer`."""

    question: Question = Question("")
    answer: Answer = Answer("")


def has_question(text: str) -> bool:
    return QUESTION_LABEL.search(text) is not None


def escape_labels(text: str, *labels: re.Pattern[str]) -> str:
    """Double the colon of each match of `labels`, so that it is parsed as text. `unescape_labels` is the inverse."""
    text = _ESCAPED_LABEL.sub(r"\1::", text)
    for label in labels:
        text = label.sub(r"\g<0>:", text)
    return text


def unescape_labels(text: str) -> str:
    return _ESCAPED_LABEL.sub(r"\1", text) if "::" in text else text


def split_at_label(text: str, label: re.Pattern[str]) -> tuple[str, str | None]:
    """Return the text before and after the first match of `label`, or (`text`, None) if there is no match."""
    match = label.search(text)
    if match is None:
        return text, None
    return text[: match.start(match.lastindex or 0)], text[match.end() :].lstrip(" \t")


def split_question(text: str, has_later_answer: bool) -> tuple[str, str]:
    """Split `text`, which follows a question label, into the question and the start of its answer.

    `has_later_answer` is whether a later comment has the answer label, in which case a blank line ends nothing.
    """
    if has_later_answer or SENTENCE_ANSWER_LABEL.search(text):
        question, answer = split_at_label(text, ANSWER_LABEL)
        return question, answer or ""
    # A label word within a sentence may be prose, so it can shorten the question but never extend it.
    blank_line = BLANK_LINE.search(text, len(text) - len(text.lstrip()))
    end = blank_line.start() if blank_line else len(text)
    question, answer = split_at_label(text[:end], INLINE_ANSWER_LABEL)
    return question, (answer or "") + text[end:]


def _join_stripped_lines(*texts: str) -> str:
    return "\n".join(filter(None, map(str.strip, texts)))


def parse_lesson(comments: Sequence[str]) -> Lesson:
    """Parse `comments`. The question is the first comment that has a question label, up to its answer."""
    for index, comment in enumerate(comments):
        prefix, suffix = split_at_label(comment, QUESTION_LABEL)
        if suffix is None:
            continue
        earlier, later = _join_stripped_lines(*comments[:index]), _join_stripped_lines(*comments[index + 1 :])
        if ANSWER_LABEL.search(prefix):
            prefix, earlier = "", _join_stripped_lines(prefix, earlier)
        question, answer = split_question(suffix, ANSWER_LABEL.search(later) is not None)
        remaining_text = _join_stripped_lines(earlier, later)
        if not ANSWER_LABEL.search(suffix):
            unlabelled, labelled = split_at_label(remaining_text, ANSWER_LABEL)
            remaining_text = _join_stripped_lines(labelled or "", unlabelled)
        question = (prefix + question).strip()
        answer = _join_stripped_lines(answer, remaining_text)
        return Lesson(Question(unescape_labels(question)), Answer(unescape_labels(answer)))
    return Lesson(answer=Answer(unescape_labels(_join_stripped_lines(*comments))))


def split_note(note: str) -> list[str]:
    """Split `note` before the line that has its question label, if it has one."""
    prefix, suffix = split_at_label(note, QUESTION_LABEL)
    if suffix is None:
        return [note]
    start = prefix.rfind("\n") + 1
    return [note[:start], note[start:]]


def format_note(question: str, answer: str) -> str:
    if not question.strip():
        return escape_labels(answer.strip(), QUESTION_LABEL)
    question = escape_labels(question.strip(), INLINE_ANSWER_LABEL)
    return f"Question: {question}\nAnswer: {escape_labels(answer.strip())}".strip()


def normalise_note(lesson: Lesson, note: str) -> str:
    """Return `note`, or `lesson` with new labels if some format would parse a different question from `note`."""
    if parse_lesson([note]).question == parse_lesson(split_note(note)).question == lesson.question:
        return note
    return format_note(*lesson)
