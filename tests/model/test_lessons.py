"""Parsing a note into its question and its answer."""

import pytest

from cardtable.formats import board_tags
from cardtable.model.game import Game
from tests.samples import build_pbn_game, export_to_bytes, read_single_board

NOTES = {
    "Question: Why?\nAnswer: Because.": ("Why?", "Because."),
    "Question: Why?\n    Answer: Because.": ("Why?", "Because."),
    "QUESTION: Why?\nanswer: Because.": ("Why?", "Because."),
    "question: Why? Answer: Because.": ("Why?", "Because."),
    "Question: Why?\nAnd how?\nAnswer: So.\nMore.": ("Why?\nAnd how?", "So.\nMore."),
    "Question: Why?\nAnd how?\n \nEast has the king.": ("Why?\nAnd how?", "East has the king."),
    "Question:\n\nWhy?\n\nEast has the king.": ("Why?", "East has the king."),
    "Question: Why?\n\nEast has it, so one answer: duck.": ("Why?", "East has it, so one answer: duck."),
    "Question: Why? The best solution: duck.": ("Why? The best", "duck."),
    "Question: One.\n\nTwo?\nAnswer:": ("One.\n\nTwo?", ""),
    "Question: Find the solution: duck or win?\nAnswer: Duck.": ("Find the solution: duck or win?", "Duck."),
    "Question: Why?\nAnswer: Ask one question: who has it?": ("Why?", "Ask one question: who has it?"),
    "There is one real question: who has it? East does.": ("", "There is one real question: who has it? East does."),
    'He said "Duck!" Question: Why?': ('He said "Duck!" Why?', ""),
    "East has the king.\nYou are South. Question: Why?\nAnswer: So.": (
        "You are South. Why?",
        "So.\nEast has the king.",
    ),
    "Answer: So. Question: Why?": ("Why?", "So."),
    "A questionable lead.\nAnswer: none.": ("", "A questionable lead.\nAnswer: none."),
}


@pytest.mark.parametrize(("note", "lesson"), NOTES.items())
def test_a_note_that_is_one_text(note, lesson):
    assert Game(note=note).lesson == lesson


@pytest.mark.parametrize("separator", [" ", "\n"])
@pytest.mark.parametrize(
    "label",
    ["Solution:", "SOLUTION :", "Réponse :", "RÉPONSE\u00a0:", "Antwoord:", "oplossing:", "Antwort:", "LÖSUNG:"],
)
def test_each_language_has_answer_labels(label, separator):
    assert Game(note=f"Question : Why?{separator}{label} Duck.").lesson == ("Why?", "Duck.")


def test_comments_after_a_lin_fault_do_not_extend_the_question():
    lin = export_to_bytes([read_single_board(build_pbn_game(1))], "lin").decode().strip()
    game = read_single_board(f"{lin}nt|Question: Why?|mb|1S|mb|1C|nt|East has the king.|").game
    assert game.lesson == ("Why?", "East has the king.")


QUESTION_TAGS = '[Result ""]\n{Question: Why?\nAnd how?}\n'
COMMENTS = {
    QUESTION_TAGS: "",
    QUESTION_TAGS + '[Contract "2S"]\n{East has the king.}': "East has the king.",
    QUESTION_TAGS + "{East has the king.}\n{Answer: So.}": "So.\nEast has the king.",
}


@pytest.mark.parametrize(("tags", "answer"), COMMENTS.items())
def test_in_pbn_the_question_is_the_comment_that_asks(tags, answer):
    assert read_single_board(build_pbn_game(1, extra_tags=tags)).game.lesson == ("Why?\nAnd how?", answer)


@pytest.mark.parametrize("target", ["pbn", "lin"])
@pytest.mark.parametrize(("tags", "answer"), COMMENTS.items())
def test_the_question_survives_an_edit_and_a_save(tags, answer, target):
    board = board_tags.with_appended_note(read_single_board(build_pbn_game(1, extra_tags=tags)), ["West ducks."])
    saved = read_single_board(export_to_bytes([board], target))
    assert saved.game.lesson == ("Why?\nAnd how?", f"{answer}\nWest ducks.".strip())


def test_a_question_of_one_line_does_not_grow_when_it_is_written_as_pbn():
    board = read_single_board(build_pbn_game(1)).with_game(note="Question: Why?\n\nEast has the king.")
    assert read_single_board(export_to_bytes([board], "pbn")).game.lesson == ("Why?", "East has the king.")
