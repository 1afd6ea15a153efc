import pytest

from cardtable.formats import board_tags
from cardtable.model.seats import Seat, Vulnerability
from tests.samples import (
    DEAL,
    PLAYED_LIN,
    PLAYED_PBN,
    export_to_bytes,
    format_dotted_deal,
    read_boards,
    read_single_board,
)

HANDS = "S876HKT98DQJTC765,S532H7654D864CA32,SAK4HQJ2D9753CK84"
BOARD = f"md|2{HANDS}|ah|Board 7|sv|e|pg||"


@pytest.mark.parametrize(
    "text",
    [
        BOARD,
        f"qx|o1|ah|Board 7|sv|e|md|2{HANDS},|",
        f"qx|o7|md|2{HANDS},SQJT9HA3DAK2CQJT9|sv|E|",
        f"pn|a,b,c,d|zz|new|{BOARD}",
        BOARD.replace("KT98", "KT\n98").replace("sv", "s\nv"),
        BOARD.lower(),
        f"Here you are: {BOARD}",
        f"{BOARD}nt|a | stray bar|",
        f"{BOARD}mb|what|",
    ],
)
def test_board_syntax_variants(text):
    boards, diagnostics = read_boards(f"{text}\n{text}")
    assert diagnostics == []
    actual_values = [(board.number, board.dealer, board.vulnerable, format_dotted_deal(board)) for board in boards]
    assert actual_values == [(7, Seat.WEST, Vulnerability.EW, DEAL)] * 2


@pytest.mark.parametrize("separator", ["\n", "pg||"])
def test_a_number_before_a_deal_is_not_taken_for_the_board_above(separator):
    boards, _ = read_boards(f"md|2{HANDS}|{separator}ah|Board 9|sv|b|md|2{HANDS}|")
    assert [(board.number, board.vulnerable) for board in boards] == [(None, None), (9, Vulnerability.ALL)]


def test_a_second_heading_does_not_cut_off_the_auction():
    assert read_single_board("ah|Lesson|" + PLAYED_LIN).game.contract.code == "2SX"


def test_a_match_has_two_rooms_and_eight_names():
    boards, _ = read_boards(f"vg|Cup,Final|rs|,|pn|a,b,c,d,e,f,g,h|pg||qx|o7|{BOARD}qx|c7|{BOARD}qx|o8|md|2{HANDS}|")
    assert [board_tags.get_tag_value(board, "Room") for board in boards] == ["Open", "Closed", "Open"]
    assert ["".join(board.game.players) for board in boards] == ["cdab", "ghef", "cdab"]
    assert export_to_bytes(boards, "lin").startswith(b"vg|Cup,Final,I,7,8,,0,,0|rs|,,,|\nqx|o7|pn|a,b,c,d|md|2")


def test_outside_a_match_no_room_is_meant():
    assert board_tags.get_tag_value(read_single_board(export_to_bytes([read_single_board(DEAL)], "lin")), "Room") == ""


def test_an_invalid_board_does_not_affect_the_others():
    boards, (diagnostic,) = read_boards("\n".join([BOARD, BOARD.replace("AK4", "AK5"), BOARD]))
    assert (len(boards), diagnostic.line_number) == (2, 2)
    assert "board 7 has the ♠5 twice" in diagnostic.message


@pytest.mark.parametrize(
    ("word", "expected"),
    [("0", "None"), ("o", "None"), ("None", "None"), ("NS", "NS"), ("ew", "EW"), ("w", "EW"), ("Both", "All")],
)
def test_vulnerability_in_words(word, expected):
    assert read_single_board(f"md|2{HANDS}|sv|{word}|").vulnerable.value == expected


def test_a_hand_or_the_dealer_may_be_0():
    board = read_single_board("md|0S876HKT98DQJTC765,0,SAK4HQJ2D9753CK84,0|")
    assert (board.dealer, format_dotted_deal(board)) == (None, "N:AK4.QJ2.9753.K84 - 876.KT98.QJT.765 -")


def test_names_may_come_before_the_label():
    text = f"pn|a,b,c,d|qx|o7|md|2{HANDS}|at|Hello|pg||\npn|,,,|qx|c7|md|2{HANDS}|mb|1S|pg||\n"
    first, second = (board.game for board in read_boards(text)[0])
    assert (first.players, first.note, first.auction) == (("c", "d", "a", "b"), "Hello", None)
    assert (second.players, second.note, len(second.auction.calls)) == (("", "", "", ""), "", 1)


def test_lin_to_lin_keeps_what_is_not_interpreted():
    warnings = []
    output = export_to_bytes([read_single_board(PLAYED_LIN)], "lin", warnings).decode()
    assert output.endswith(PLAYED_LIN[PLAYED_LIN.index("mb|") :])
    assert warnings == []


@pytest.mark.parametrize(
    ("source", "target"), [(PLAYED_LIN, "pbn"), (PLAYED_PBN, "lin"), (PLAYED_PBN, "link")], ids=range(3)
)
def test_the_game_is_preserved_between_formats(source, target):
    game, expected = (
        read_single_board(export_to_bytes([read_single_board(source)], target)).game,
        read_single_board(source).game,
    )
    assert game == expected
    assert (game.contract.code, len(game.play.cards), game.result) == ("2SX", 9, 7)


def test_a_name_cannot_become_a_key():
    board = read_single_board(
        export_to_bytes([read_single_board(DEAL).with_game(players=("", "", "a,b|sv|b|", ""))], "lin")
    )
    assert (board.vulnerable, board.game.players) == (Vulnerability.NONE, ("", "", "a b/sv/b/", ""))
