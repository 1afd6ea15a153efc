"""The comments after any tag are part of the board's note."""

import pytest

from cardtable.editing.edits import with_note
from cardtable.formats import board_tags
from cardtable.formats.pbn.score_table import parse_score_table
from cardtable.model.board import Tag
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import Seat
from cardtable.model.viewpoint import build_viewpoint
from tests.samples import DEAL, export_to_bytes, read_single_board

TAGS = ['[Student "S"]', '[Event "Class"]', '[Scoring "?"]', '[Vulnerable "NS"]', '[ScoreTable "Pair;Score"]\n1 "a;b"']


def parse_board(tags):
    return read_single_board(f'[Deal "{DEAL}"]\n{tags}\n')


def export_as_text(board):
    return export_to_bytes([board], "pbn").decode().replace("\r\n", "\n")


@pytest.mark.parametrize("tag", TAGS)
class TestAfterAnyTag:
    def test_it_is_the_note(self, tag):
        assert parse_board(tag + "\n{Duck a \\S.}").game.note == "Duck a ♠."

    def test_it_is_not_shown_with_the_tag_as_well(self, tag):
        assert board_tags.list_tag_comments(parse_board(tag + "\n{Duck.}")) == []

    def test_it_is_saved_once_with_its_tag(self, tag):
        text = export_as_text(parse_board(tag + "\n{Duck.}"))
        assert text.count("Duck.") == 1
        assert tag + "\n{Duck.}" in text

    def test_an_edit_replaces_it(self, tag):
        text = export_as_text(with_note(parse_board(tag + "\n{Duck.}"), "Win."))
        assert read_single_board(text).game.note == "Win."
        assert tag in text

    def test_a_handout_has_only_its_question(self, tag):
        board = parse_board(tag + "\n{Question: Which suit? Answer: Clubs.}")
        assert build_viewpoint(board, BRIDGE, frozenset({Seat.EAST})).lesson == ("Which suit?", "")


def test_comments_keep_their_order_when_saving_sorts_the_tags():
    board = parse_board('[Student "S"] {One.}\n[Result "9"] {Two.}\n[Level "1"] {Three.}')
    assert board.game.note == "One.\nTwo.\nThree."
    assert read_single_board(export_as_text(board)).game.note == "One.\nTwo.\nThree."


def test_the_comment_is_preserved_when_its_tag_is_removed():
    text = export_as_text(board_tags.without_tags(parse_board('[OptimumScore "NS 420"] {Bid game.}'), {"OptimumScore"}))
    assert "OptimumScore" not in text
    assert read_single_board(text).game.note == "Bid game."


def test_a_comment_among_a_tables_rows_stays_there():
    board = parse_board('[ScoreTable "Pair;Score"]\n1 420 {late}\n2 450\n{Bid game.}')
    assert board.game.note == "Bid game."
    assert parse_score_table(board).rows == (("1", "420"), ("2", "450"))
    assert "1 420 {late}\n2 450\n{Bid game.}" in export_as_text(board)


def test_a_recovered_board_that_holds_the_text_on_its_tag_still_saves_it_once():
    board = parse_board('[North "A"]')._replace(tags=(Tag("Student", "S", "\n{Duck.}"),))
    assert export_as_text(board).count("{Duck.}") == 1
