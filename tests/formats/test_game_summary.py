import pytest

from cardtable.formats.game_summary import Fact, summarise_game
from cardtable.formats.options import ExportOptions
from cardtable.model.questions import with_question
from cardtable.model.seats import Seat
from tests.lesson_boards import build_commented_board
from tests.sample_boards import build_played_board


def summarise_with_question_at(step):
    board = build_played_board()
    board = board.with_record(with_question(board.game, step, "What now?", "This."))
    return summarise_game(ExportOptions(seats=(Seat.SOUTH,)).build_viewpoint(board))


@pytest.mark.parametrize(
    ("steps", "rows"),
    [
        (0, [["", "", "", "?"]]),
        (1, [["", "", "", "1♠"], ["?"]]),
        (3, [["", "", "", "1♠"], ["Pass", "2NT!", "?"]]),
    ],
)
def test_a_question_mark_stands_under_the_seat_that_is_to_call(steps, rows):
    assert [[cell.text for cell in row] for row in summarise_with_question_at(steps).auction] == rows


@pytest.mark.parametrize(("cards", "tricks"), [(2, ["W♦K N♦A E?"]), (4, ["W♦K N♦A E♦5 S♦2", "N?"])])
def test_a_question_mark_stands_for_the_card_that_is_to_be_played(cards, tricks):
    rows = summarise_with_question_at(9 + cards).tricks
    assert [" ".join(seat.letter + cell.text for seat, cell in row.cards.items()) for row in rows] == tricks


def test_a_question_about_the_lead_needs_no_table_of_tricks():
    summary = summarise_with_question_at(9)
    assert summary.facts == {Fact.CONTRACT: "4♠X by South", Fact.LEAD: "? by West"}
    assert summary.tricks == []


def summarise_full_game(comments, note=""):
    return summarise_game(ExportOptions().build_viewpoint(build_commented_board(comments, note=note)))


@pytest.mark.parametrize(
    ("answer_text", "expected"), [("A minimum.", "4♠. A minimum."), ("Bid 4♠.", "Bid 4♠."), ("", "4♠.")]
)
def test_the_teachers_answer_names_its_call_once(answer_text, expected):
    [step_question] = summarise_full_game({3: "Question: And now?", 4: f"Answer: {answer_text}"}).answered_questions
    assert (step_question.question, step_question.answer) == ("And now?", expected)


def test_the_calls_and_cards_that_were_asked_for_are_marked():
    summary = summarise_full_game({3: "Question: And now?", 11: "Question: Which card?"})
    cells = [
        *(cell for row in summary.auction for cell in row),
        *(card_cell for trick_row in summary.tricks for card_cell in trick_row.cards.values()),
    ]
    assert [cell.text for cell in cells if cell.is_answer] == ["4♠", "♦2"]


def test_all_that_is_no_question_or_answer_stays_in_the_footnotes():
    summary = summarise_full_game(
        {3: "Slowly.\n\nQuestion: And now?", 4: "Fast. Answer: Game.", 6: "Answer: to nothing"}
    )
    assert [footnote.text for footnote in summary.auction_footnotes] == [
        "Four-card ♠ support", "Slowly.", "Fast.", "Answer: to nothing"
    ]  # fmt: skip


def test_the_notes_question_about_the_first_call_is_given_once():
    summary = summarise_full_game({0: "Answer: Five spades."}, note="Question: What do you open?")
    assert [step_question.question for step_question in summary.answered_questions] == ["What do you open?"]
    assert summary.question == ""
