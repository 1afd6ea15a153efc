"""Finding the questions in a game's comments, and changing them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.errors import CommandRejectedError
from cardtable.model.game import Game
from cardtable.model.questions import StepQuestion, find_question, list_questions, parse_comment, with_question
from tests.lesson_boards import build_commented_board


def build_game(comments, note="", cards_played=52):
    return build_commented_board(comments, cards_played, note).game


@pytest.mark.parametrize(
    ("comment", "parts"),
    {
        "A bold double.": ("A bold double.", None, "", ""),
        "question: Why?": ("", None, "Why?", ""),
        "1NT.\nYou are South. Question: Why?\nAnd how?": ("", None, "1NT.\nYou are South. Why?\nAnd how?", ""),
        "Natural.\n\nQuestion: Why? ANSWER: So.": ("Natural.", None, "Why?", "So."),
        "Forcing. Answer: So.\nMore. Question: Why?": ("Forcing.", "So.\nMore.", "Why?", ""),
        "Answer:": ("", "", "", ""),
    }.items(),
)  # fmt: skip
def test_the_parts_of_a_comment(comment, parts):
    assert parse_comment(comment) == parts
    assert parse_comment(parse_comment(comment).text) == parts


@pytest.mark.parametrize(
    ("comments", "note", "questions"),
    [
        ({}, "Count your losers.", []),
        ({3: "Question: Rebid?", 4: "Answer: Game."}, "", [(4, "Rebid?", "Game.", False)]),
        ({3: "Question: Rebid? Answer: Game.", 4: "A jump."}, "", [(4, "Rebid?", "Game.", False)]),
        ({8: "Question: Lead?", 9: "Answer: Top."}, "", [(9, "Lead?", "Top.", False)]),
        ({60: "Question: Well? Answer: No."}, "", [(61, "Well?", "No.", False)]),
        ({}, "Question: Plan?\nAnswer: Ruff.", [(10, "Plan?", "Ruff.", True)]),
        ({0: "Answer: Five."}, "Question: Open?\n\nEast has it.", [(0, "Open?", "Five.", False)]),
        ({3: "One real question: who has the jack? East does."}, "", []),
        (
            {3: "Question: Rebid?", 4: "Answer: One question: how high?"},
            "",
            [(4, "Rebid?", "One question: how high?", False)],
        ),
        ({3: "Question: Rebid?", 4: "Lösung: Game."}, "", [(4, "Rebid?", "Game.", False)]),
        ({3: "Question: Rebid?\n\nGame."}, "", [(4, "Rebid?", "Game.", False)]),
        ({3: "Question: One.\n\nTwo?", 4: "Answer: Game."}, "", [(4, "One.\n\nTwo?", "Game.", False)]),
        ({3: "Question: My solution: pass?", 4: "Answer: No."}, "", [(4, "My solution: pass?", "No.", False)]),
        ({9: "A neat solution: lead high."}, "Question: Plan?", [(10, "Plan?", "", True)]),
        ({9: "Answer: Top."}, "Question: Lead?", [(9, "Lead?", "Top.", False)]),
        (
            {8: "Question: Lead?", 9: "Answer: Top. Question: Cover?"},
            "Question: Plan?",
            [(9, "Lead?", "Top.", False), (10, "Cover?", "", False), (10, "Plan?", "", True)],
        ),
    ],
)
def test_the_questions_of_a_game(comments, note, questions):
    assert list(list_questions(build_game(comments, note))) == questions


def test_with_no_lead_the_notes_question_follows_the_auction():
    assert list_questions(build_game({}, "Question: Lead?", cards_played=0))[0].step == 9


def test_a_question_joins_the_comments_and_leaves_them_as_they_were():
    game = build_game({3: "Timid.", 4: "A jump."})
    game_with_question = with_question(game, 4, "Rebid?", "Game.")
    assert list(game_with_question.iter_comments()) == ["Timid.\n\nQuestion: Rebid?", "A jump.\nAnswer: Game."]
    assert with_question(game_with_question, 4, "") == game


def test_a_question_before_the_first_call_joins_the_note():
    game = build_game({}, "Count your losers.")
    game_with_question = with_question(game, 0, "Open?")
    assert list_questions(game_with_question) == (StepQuestion(0, "Open?"),)
    assert with_question(game_with_question, 0, "") == game


def test_the_note_never_loses_one_question_to_another():
    with pytest.raises(CommandRejectedError, match="one question"):
        with_question(build_game({}, "Question: Plan?"), 0, "Open?")
    with pytest.raises(CommandRejectedError, match="one question"):
        with_question(build_game({0: "Answer: Five."}, "Question: Open?"), None, "Plan?")


def test_a_lead_question_moves_out_of_the_note():
    game = with_question(build_game({9: "Answer: Top."}, "Question: Lead?"), 0, "Open?", "Five.")
    assert list_questions(game) == (StepQuestion(0, "Open?", "Five."), StepQuestion(9, "Lead?", "Top."))


def test_an_orphaned_answer_is_not_attached_to_a_general_question():
    game = with_question(build_game({0: "Answer: Five."}), None, "Plan?", "Ruff.")
    assert list_questions(game) == (StepQuestion(10, "Plan?", "Ruff.", is_general=True),)
    assert list(game.iter_comments()) == ["Five."]


def test_a_game_with_no_steps_asks_in_its_note():
    assert with_question(Game(), 0, "Open?", "Pass.").note == "Question: Open?\nAnswer: Pass."


def test_typed_labels_make_no_second_question():
    game = with_question(build_game({}), 4, "Question: Your answer: what?", "Ask this question: who has it?")
    assert list_questions(game) == (StepQuestion(4, "Your answer: what?", "Ask this question: who has it?"),)


TEXTS = st.sampled_from(["", "Why?", "One.\nTwo.", "One.\n\nTwo."])


@settings(derandomize=True, max_examples=150)
@given(st.lists(st.tuples(st.sampled_from([0, 1, 2, 9, 10, 12, 13]), TEXTS, TEXTS), max_size=8))
def test_each_edit_changes_its_own_question_and_no_other_text(edits):
    original_game = game = build_game({0: "First.", 1: "Two\n\nparagraphs.", 9: "Led.", 12: "Last."}, "A note.", 4)
    expected = {}
    for step, question, answer in edits:
        game = with_question(game, step, question, answer)
        expected[step] = StepQuestion(step, question, answer) if question else None
        assert {step: find_question(game, step) for step in expected} == expected
    for step in expected:
        game = with_question(game, step, "")
    assert game == original_game
