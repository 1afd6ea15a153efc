"""Rotating PBN tags clockwise: with an offset of 1, North's data becomes East's."""

import pytest

from cardtable.formats.pbn.rotation import rotate_tags
from cardtable.formats.pbn.trick_tags import parse_analysis
from cardtable.model.board import Tag
from cardtable.model.seats import Seat
from tests.samples import DEAL, build_pbn_game, read_single_board

BOARD = read_single_board(DEAL)
TRICKS = r"Declarer;Denomination\2R;Result\2R"


def rotate_tag(tag, seat_offset=1):
    board, dropped = rotate_tags(BOARD._replace(tags=(tag,)), seat_offset)
    assert dropped == ()
    return board.tags[0]


def assert_rotation(tag, expected):
    rotated_tag = rotate_tag(tag)
    assert rotated_tag == expected
    assert rotate_tag(rotated_tag) == rotate_tag(tag, 2)
    assert rotate_tag(rotate_tag(rotate_tag(rotated_tag))) == rotate_tag(rotated_tag, -1) == tag


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("DoubleDummyTricks", "1111a2222b3333c4444f", "4444f3333c1111a2222b"),
        ("Ability", "N:11111 E:22222 S:33333 W:44444", "N:44444 E:11111 S:22222 W:33333"),
        ("OptimumScore", "NS 420", "EW 420"),
        ("OptimumScore", "EW -100", "NS -100"),
        ("OptimumScore", "420", "-420"),
        ("OptimumScore", "0", "0"),
        ("OptimumScore", "420 NS", "420 EW"),
        ("OptimumScore", "NS 4S+1;+450", "EW 4S+1;-450"),
        ("OptimumScore", "W 4SX-1; +100", "N 4SX-1; -100"),
        ("OptimumScore", "3NT by S; NS 400", "3NT by W; EW 400"),
        ("ParContract", "NS 3NT+1; N 4S=", "EW 3NT+1; E 4S="),
        ("ParContract", "S 3N=", "W 3N="),
        ("ParContract", "Pass", "Pass"),
        ("Minimax", "3NS460", "3NW-460"),
        ("Minimax", "4HDE100", "4HDS-100"),
        ("Score", "NS 100 EW -100", "EW 100 NS -100"),
        ("Score", "-50", "-50"),
        ("ScoreRubber", "EW 30/0", "NS 30/0"),
        ("Leader", "West", "North"),
        ("Winners", "NS", "EW"),
        ("Section", "E", "E"),
        ("Event", "North v South, NS 100", "North v South, NS 100"),
        ("Scorer", "N. West Jones", "N. West Jones"),
    ],
)
def test_a_value_is_rotated(name, value, expected):
    assert_rotation(Tag(name, value, " {North errs}"), Tag(name, expected, " {North errs}"))


def test_a_par_score_that_is_plainly_declarers_gains_its_side():
    assert rotate_tag(Tag("OptimumScore", "EW 4S; 420")).value == "NS 4S; NS 420"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("WestNA", "NorthNA"),
        ("NorthType", "EastType"),
        ("PairNS", "PairEW"),
        ("BidSystemEW", "BidSystemNS"),
        ("NSScore", "EWScore"),
        ("PlayerSouth", "PlayerWest"),
        ("Eastern", "Eastern"),
        ("NEWS", "NEWS"),
    ],
)
def test_a_name_is_rotated(name, expected):
    assert_rotation(Tag(name, "12"), Tag(expected, "12"))


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "ScoreTable",
            (r"+PairId_NS\2R;Names_EW;Contract;Declarer\1R;Score_NS", '\n1 "N; {S}" 4S N 420\n2 "W" Pass - - {by N}'),
            (r"+PairId_EW\2R;Names_NS;Contract;Declarer\1R;Score_EW", '\n1 "N; {S}" 4S E 420\n2 "W" Pass - - {by N}'),
        ),
        ("ScoreTable", ("Contract;Lead", "\n4SXN-1 S2\n3NT SA"), ("Contract;Lead", "\n4SXE-1 S2\n3NT SA")),
        ("TotalScoreTable", ("Rank;Direction", '\n1 "N-S"\n2 E-W'), ("Rank;Direction", '\n1 "E-W"\n2 N-S')),
        ("PlayTimeTable", ("W;N;E;S", "\n1 2 3 4"), ("N;E;S;W", "\n1 2 3 4")),
        ("OptimumPlayTable", ("S;H;D;C", "\n1 2 3 4"), ("S;H;D;C", "\n1 2 3 4")),
        (
            "OptimumResultTable",
            ("Denomination;Declarer;Result", "\nS S 9"),
            ("Denomination;Declarer;Result", "\nS W 9"),
        ),
        (
            "OptimumResultTable",
            (TRICKS, "\nN  S  1\nS  S  2\nE  S  3\nW  S  4"),
            (TRICKS, "\nN  S  4\nS  S  3\nE  S  1\nW  S  2"),
        ),
    ],
)
def test_a_table_is_rotated(name, before, after):
    assert_rotation(Tag(name, *before), Tag(name, *after))


def test_dealmasters_unknown_cells_stay_unknown():
    board, _ = rotate_tags(
        read_single_board(build_pbn_game(1, extra_tags='[DoubleDummyTricks "18111111111111111119"]')), 1
    )
    assert parse_analysis(board).table == {(Seat.EAST, "S"): 8, (Seat.NORTH, "C"): 9}


@pytest.mark.parametrize(
    "tag",
    [
        Tag("DoubleDummyTricks", "123"),
        Tag("OptimumScore", "game for North"),
        Tag("Score", "NS win by a mile"),
        Tag("Key", "S"),
        Tag("ScoreTable", "Declarer;Score", "\nN 420\n50"),
        Tag("ScoreTable", "Declarer;Score", "\nO 420"),
    ],
)
def test_what_cannot_be_rotated_is_dropped_and_reported(tag):
    tags = (tag._replace(trailing_text=tag.trailing_text + " {a \\S lead}"), Tag("PairNS", "3"))
    board, dropped = rotate_tags(BOARD._replace(tags=tags), 1)
    assert (dropped, board.tags, board.game.note) == ((tag.name,), (Tag("PairEW", "3"),), "a ♠ lead")
