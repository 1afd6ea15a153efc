"""Questions at the steps of a game are read from each format, and outlive being written in any other."""

from random import Random

import pytest

from cardtable.editing.edits import rotate_board
from cardtable.model.questions import StepQuestion, list_questions, with_question
from cardtable.workspace import recovery
from cardtable.workspace.files.file_registry import UnsavedChanges
from tests.sample_boards import CALLS, PLAY, build_played_board
from tests.samples import build_pbn_game, export_to_bytes, needs_solver, read_single_board
from tests.workspace.test_recovery import deserialise_changes

STAYMAN = "1NT Pass {Question: What do you respond?} 2C {Answer: Stayman, with four hearts.} Pass 2D"
TEXTS = [
    "Which ♠?",
    "Two lines,\nthis the second.",
    'A {brace}, a "quote"; 100%',
    "Åse's\n\nparagraph",
    "long " * 60 + "end",
]


def parse_auction_board(calls):
    return read_single_board(build_pbn_game(1, extra_tags=f'[Auction "N"]\n{calls}\n'))


def convert_board(board, conversion):
    if conversion == "rotation":
        return rotate_board(board, 1).board
    if conversion == "recovery":
        return deserialise_changes(
            b"".join(recovery.write_recovery_file(UnsavedChanges((), 0, None, board, "")))
        ).edited_deal
    return read_single_board(export_to_bytes([board], conversion, game=True))


def build_board_with_questions(steps, rng):
    """The board, and the questions that were put on it."""
    board = build_played_board(note="")
    game, questions = board.game, []
    for step in sorted(steps):
        questions.append(StepQuestion(step, rng.choice(TEXTS), rng.choice([*TEXTS, ""])))
        game = with_question(game, *questions[-1][:3])
    return board._replace(record=game), tuple(questions)


def test_a_question_among_the_calls_is_about_the_next_one():
    assert list_questions(parse_auction_board(STAYMAN).game) == (
        StepQuestion(2, "What do you respond?", "Stayman, with four hearts."),
    )


def test_a_question_before_the_calls_is_about_the_first():
    assert list_questions(parse_auction_board("{Question: Open?} 1NT {Answer: 15-17.}").game) == (
        StepQuestion(0, "Open?", "15-17."),
    )


def test_a_changed_auction_has_its_question_on_a_note_line():
    board = parse_auction_board(STAYMAN)
    board = board._replace(record=with_question(board.game, 2, "Respond?", "Stayman."))
    lines = export_to_bytes([board], "pbn").decode().partition('[Auction "N"]')[2].split("\r\n")[1:-1]
    assert lines == [
        "1NT Pass =1= 2C =2= Pass",
        "2D",
        "*",
        '[Note "1:"] {Question: Respond?}',
        '[Note "2:"] {Answer: Stayman.}',
        "",
    ]


@pytest.mark.parametrize("conversion", ["pbn", "lin", "json", "recovery", "rotation"])
@pytest.mark.parametrize(
    ("calls", "expected_question"),
    [
        ("{Question: Q?} {Secret.} {Answer: A.} 1NT", StepQuestion(1, "Q?", "A.\nSecret.", is_general=True)),
        ("{Question: Q,\nand more?} 1NT", StepQuestion(1, "Q,\nand more?", is_general=True)),
        ("1NT {Question: Q?} {Secret.} {Answer: A.} Pass", StepQuestion(1, "Q?", "Secret.\nA.")),
        ("1NT {Question: Q?} {Secret.} Pass {Answer: A.}", StepQuestion(1, "Q?", "Secret.\nA.")),
        ("1NT {Secret.} {He opens. Question: Q?} Pass", StepQuestion(1, "He opens. Q?")),
    ],
)
def test_another_comment_never_becomes_part_of_the_question(calls, expected_question, conversion):
    board = parse_auction_board(calls)
    assert list_questions(board.game) == (expected_question,)
    assert list_questions(convert_board(board, conversion).game) == (expected_question,)


def test_json_leaves_a_note_as_it_is_if_that_asks_the_same():
    board = parse_auction_board("{question: Q?} {solution: Secret.} 1NT")
    assert "question: Q?\\nsolution: Secret." in export_to_bytes([board], "json", game=True).decode()


@pytest.mark.parametrize("count", [1, 3, 10, 61])
@pytest.mark.parametrize("seed", range(5))
def test_questions_are_preserved_by_any_chain_of_formats(seed, count):
    rng = Random(seed)
    board, questions = build_board_with_questions(rng.sample(range(62), count), rng)
    for conversion in rng.sample(["pbn", "lin", "json", "recovery", "rotation"] * 2, 10):
        board = convert_board(board, conversion)
        assert list_questions(board.game) == questions, conversion


@needs_solver
@pytest.mark.parametrize("steps", [[0, 2, 9, 12, 61], range(62)])
def test_endplay_reads_a_game_with_questions(steps):
    from endplay.parsers import pbn

    (board,) = pbn.loads(export_to_bytes([build_board_with_questions(steps, Random(1))[0]], "pbn").decode())
    assert len(board.auction) == len(CALLS)
    assert [card.suit.name[0].upper() + card.rank.abbr for card in board.play] == PLAY
