import json

import pytest

import cardtable
from cardtable.formats.json_deals import serialise_board
from cardtable.formats.options import ExportOptions
from cardtable.formats.reading import BoardReader
from cardtable.model.game import EMPTY_GAME
from tests.sample_boards import CALLS, PLAY, build_ending_board, build_played_board

WITH_GAME = ExportOptions(game=True)
DOCUMENTED_KEYS = ("auction", "contract", "declarer", "play", "result", "score")


def get_documented_values(deal):
    return [deal["game"][key] for key in DOCUMENTED_KEYS]


def build_json(**fields):
    return json.dumps(serialise_board(build_played_board(), ExportOptions()) | {"game": fields})


def test_a_whole_game():
    deal = serialise_board(build_played_board(), WITH_GAME)
    assert get_documented_values(deal) == [CALLS, "4SX", "S", PLAY, 9, -200]
    assert deal["game"]["players"] == {"N": "Nord", "E": "Øst", "S": "Юг", "W": "西"}
    assert [(int(step), *remark.values()) for step, remark in deal["game"]["remarks"].items()] == [
        (3, True, "Four-card ♠ support", ""),
        (6, False, "", "A bold double."),
        (10, False, "Top of a sequence", ""),
        (14, False, "", "Draw trumps first."),
    ]


def test_the_game_is_written_only_when_asked_for():
    assert list(serialise_board(build_played_board(), ExportOptions())) == [
        "board",
        "dealer",
        "vulnerable",
        "hands",
        "best",
    ]


def test_no_game_and_an_ending():
    assert get_documented_values(serialise_board(build_played_board()._replace(record=EMPTY_GAME), WITH_GAME)) == [
        [],
        None,
        None,
        [],
        None,
        None,
    ]
    assert get_documented_values(serialise_board(build_ending_board(), WITH_GAME)) == [
        [],
        None,
        "S",
        ["D2", "SK", "HK"],
        1,
        None,
    ]


@pytest.mark.parametrize(
    "board", [build_played_board(), build_played_board(6, result=10), build_played_board(0), build_ending_board()]
)
def test_a_game_is_read_back(board):
    [reloaded_board] = BoardReader(json.dumps([serialise_board(board, WITH_GAME)]))
    assert reloaded_board.game == board.game


def test_derived_fields_are_computed_and_a_declared_score_is_ignored():
    [deal] = cardtable.deal(build_json(auction=CALLS, play=PLAY, score=1), game=True)
    assert get_documented_values(deal) == [CALLS, "4SX", "S", PLAY, 9, -200]
    [deal] = cardtable.deal(build_json(auction=["Pass"] * 4), game=True)
    assert get_documented_values(deal) == [["Pass"] * 4, "Pass", None, [], None, 0]


@pytest.mark.parametrize(
    ("fields", "message", "expected_moves"),
    [
        ({"auction": ["1S", "1C", "2S"]}, "has West bid 1♣, which is not higher than 1♠", (["1S"], [])),
        ({"auction": ["1S", 8]}, 'has "8" in its auction, which is not a call', (["1S"], [])),
        ({"auction": "1S"}, 'needs a list for its "auction"', ([], [])),
        ({"auction": CALLS, "play": ["DK", "SA"]}, "has North play the ♠A without holding it", (CALLS, ["DK"])),
        ({"auction": CALLS, "play": [None]}, 'has "None" in its play, which is not a card', (CALLS, [])),
        ({"play": ["DK"]}, "has play without a contract and a declarer", ([], [])),
        ({"contract": "8S"}, 'has the contract "8S": write it like 4S, 3NTX or Pass', ([], [])),
        ({"contract": "4S", "declarer": "Q"}, 'has "Q" for its "declarer": use N, E, S or W', ([], [])),
        (
            {"auction": CALLS, "contract": "4S"},
            "has a contract or declarer that its auction does not reach",
            (CALLS, []),
        ),
        ({"result": 14}, """has the result "14": give declarer's tricks, from 0 to 13""", ([], [])),
        (
            {"auction": CALLS, "play": PLAY, "result": 10},
            "has the result 10, though its play gives declarer 9",
            (CALLS, PLAY),
        ),
    ],
)
def test_an_error_keeps_the_deal_and_the_earlier_moves(fields, message, expected_moves):
    [board] = BoardReader(build_json(**fields))
    assert [diagnostic.message for diagnostic in board.game.diagnostics] == ["{subject} " + message]
    game = serialise_board(board, WITH_GAME)["game"]
    assert (game["auction"], game["play"]) == expected_moves
