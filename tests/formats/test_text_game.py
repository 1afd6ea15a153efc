import pytest

from cardtable.formats.options import ExportOptions
from cardtable.formats.text.write import format_game, write_diagrams
from cardtable.model.game import EMPTY_GAME
from tests.sample_boards import build_ending_board, build_played_board
from tests.samples import DEAL, export_to_bytes, format_dotted_deal, read_boards

SHORT_GAME = """::
:: West      西
:: North     Nord
:: East      Øst
:: South     Юг
::
:: West      North     East      South
::                               1♠
:: Pass      2NT! [1]  Pass      4♠
:: X [2]     Pass      Pass      Pass
:: [1] 2NT!: Four-card ♠ support
:: [2] X: A bold double.
::
:: Contract  4♠X by South
:: Lead      ♦K by West
:: Result    Made, 10 tricks
:: Score     NS 790
::
:: Trick  Leader  Lead      Second    Third     Fourth    Won by
::     1  West    ♦K [3]    ♦A        ♦5        ♦2        North
::     2  North   ♠K [4]    ♠3
:: [3] ♦K: Top of a sequence
:: [4] ♠K: Draw trumps first.
::
:: Count your losers.
:: There are four.
"""


def export_as_text(boards):
    return export_to_bytes(boards, "text", game=True)


def export_as_diagrams(boards):
    return "".join(write_diagrams(boards, ExportOptions(game=True))).encode()


def test_the_layout():
    assert format_game(build_played_board(6, result=10)) == SHORT_GAME
    assert format_game(build_played_board()._replace(record=EMPTY_GAME)) == ""


@pytest.mark.parametrize("target", ["text", "diagram"])
def test_the_game_follows_the_hands_only_when_asked_for(target):
    board = build_played_board(6, result=10)
    hands_only_output = export_to_bytes([board._replace(record=EMPTY_GAME)], target)
    assert export_to_bytes([board], target) == hands_only_output
    assert export_to_bytes([board], target, game=True) == hands_only_output + SHORT_GAME.encode()


@pytest.mark.parametrize("target", ["text", "diagram", "json"])
def test_exported_fields_are_not_reported_as_omitted(target):
    warnings = []
    export_to_bytes([build_played_board()], target, warnings, game=True)
    assert warnings == []


def test_a_note_is_wrapped_and_has_no_control_characters():
    lines = format_game(build_played_board(note="\x1b[2J" + "word " * 100 + "\r#\u2028end")).splitlines()
    assert all(line.startswith("::") and line.isprintable() and len(line) < 80 for line in lines)
    assert "".join(lines).count("word") == 100


@pytest.mark.parametrize("write", [export_as_text, export_as_diagrams])
@pytest.mark.parametrize(
    "note",
    ["Plan the play.", "As on board 3, dealer West, none vul", DEAL, "♠A ♠K ♥2 ♥3 ♦4 ♦5 ♣6 ♣7 ♣8 ♣9", 'md|1| [Deal "'],
)
def test_the_reader_skips_the_game(write, note):
    boards = [build_played_board(note=note), build_ending_board(), build_played_board(note=note)]
    for board_subset in (boards, boards[:1]):
        expected = read_boards(write([board._replace(record=EMPTY_GAME) for board in board_subset]))
        assert [format_dotted_deal(board) for board in expected[0]] == [
            format_dotted_deal(board) for board in board_subset
        ]
        assert read_boards(write(board_subset)) == expected
