"""A handout in a data format holds no more than a printed one."""

import pytest

from cardtable.formats.options import VISIBLE_SEATS, ExportError
from cardtable.model.board import Tag
from cardtable.model.seats import Seat
from tests.lesson_boards import build_commented_board
from tests.sample_boards import HANDS
from tests.samples import export_to_bytes, read_single_board

TARGET_NAMES = ["text", "diagram", "json", "pbn", "lin", "link"]
ALL_ADDITIONS = {"game": True, "show_best_card": True, "show_deck": True, "tricks": True}


def build_lesson(secret, **changes):
    comments = {1: secret, 3: "Question: And now?", 4: f"Answer: {secret}", 20: secret}
    return build_commented_board(comments, note=secret, **changes)._replace(tags=(Tag("Annotator", secret),))


@pytest.mark.parametrize("target", TARGET_NAMES)
@pytest.mark.parametrize("source_format", ["pbn", "lin", "json"])
@pytest.mark.parametrize("seats", [VISIBLE_SEATS, (Seat.SOUTH,)])
def test_the_output_is_independent_of_hidden_data(target, source_format, seats):
    north, east, south, west = HANDS
    other_board = build_lesson("Another secret", cards_played=0)._replace(fixed_hands=(west, north, south, east))
    outputs = [
        export_to_bytes(
            [read_single_board(export_to_bytes([board], source_format, game=True))],
            target,
            seats=seats,
            **ALL_ADDITIONS,
        )
        for board in (build_lesson("Secret"), other_board)
    ]
    assert outputs[0] == outputs[1]


@pytest.mark.parametrize("target", TARGET_NAMES)
def test_the_other_hands_read_back_as_unknown(target):
    board = read_single_board(export_to_bytes([build_lesson("Secret")], target, seats=(Seat.SOUTH,), **ALL_ADDITIONS))
    assert [hand and set(hand) for hand in board.fixed_hands] == [None, None, set(HANDS[Seat.SOUTH]), None]


@pytest.mark.parametrize("target", ["json", "pbn", "lin", "link"])
@pytest.mark.parametrize(("comment_index", "step_count"), [(3, 4), (11, 12)])
def test_the_game_reads_back_as_far_as_the_question(target, comment_index, step_count):
    board = build_commented_board({comment_index: "Question: And now?", comment_index + 1: "Answer: Secret"})
    game = read_single_board(export_to_bytes([board], target, seats=VISIBLE_SEATS, game=True)).game
    assert game.diagnostics == ()
    assert game.step_count == step_count
    assert game.lesson == ("And now?", "")


def test_a_text_handout_ends_with_its_question_and_gets_no_note():
    notes = []
    text = export_to_bytes(
        [build_commented_board({3: "Question: And now?"})], "text", notes, seats=VISIBLE_SEATS, game=True
    ).decode()
    assert text.endswith("\n:: Question: And now?\n")
    assert notes == []


def test_a_chosen_seat_is_not_marked_hidden():
    board = read_single_board(export_to_bytes([build_commented_board({})], "pbn", seats=(Seat.NORTH,)))
    assert board.game.hidden_seats == {Seat.EAST, Seat.WEST}


@pytest.mark.parametrize("target", ["deck", "dup", "bri"])
def test_a_format_without_unknown_hands_rejects_a_handout(target):
    with pytest.raises(ExportError, match="holds all four hands"):
        export_to_bytes([build_commented_board({})], target, seats=(Seat.SOUTH,))
