import pytest

from cardtable.formats import board_tags
from cardtable.formats.pbn.names import MANDATORY_TAGS
from cardtable.formats.pbn.trick_tags import parse_analysis
from cardtable.formats.reading import BoardReader
from cardtable.model.seats import Seat, Vulnerability
from tests.samples import (
    DEAL,
    OTHER_DEAL,
    PLAYED_PBN,
    build_pbn_game,
    export_to_bytes,
    format_dotted_deal,
    parse_cards,
    read_boards,
    read_single_board,
)

GAME = f'[Board "2"]\n[Dealer "W"]\n[Vulnerable "Both"]\n[Deal "{DEAL}"]\n'
OTHER = f'[Deal "{OTHER_DEAL}"]'


@pytest.mark.parametrize(
    "text",
    [
        GAME,
        GAME + "\n\n\n",
        "\ufeff% PBN 2.1\n\n" + GAME,
        GAME.replace("\n", " "),
        GAME.replace("\n", "  \n"),
        GAME.replace(' "', '\n"'),
        GAME.lower(),
        GAME.replace(' "', " “").replace('"]', "”]"),
        GAME.replace("AK4.QJ2", "4KA.2qj").replace("QJT9", "QJ109"),
        GAME.replace("K84 ", "K84\n"),
        GAME.replace(" ", "\u00a0"),
        GAME.replace('"W"', '"West"'),
        "".join(reversed(GAME.splitlines(True))),
        GAME + '[Dealer "N"]',
        f"Hi,\nhere it is:\n\n{GAME}\nRegards",
        GAME + "\nGenerated 8 hands\nTime needed    0.000 sec",
        f"{GAME}{{see\n\n{OTHER} ; and % too\n}}",
        f"{GAME}; {{ {OTHER}\n",
        f"% {OTHER} {{\n{GAME}% {OTHER}\n",
        f'[Event "a {{ ; ] \\"b\\" C:\\dir"]\n{GAME}',
        f'[Site "C:\\"] {GAME}',
        f'[Event "the "big" one"]\n{GAME}',
        f'{GAME}[Auction "W"]\n1Z banana\n[Play "N"]\nS1 ?? HZ',
        "> " + GAME.replace("\n", "\n> "),
    ],
)
def test_a_game_as_people_save_it(text):
    boards, diagnostics = read_boards(f"{text}\n\n{text}")
    assert diagnostics == []
    actual_values = [(board.number, board.dealer, board.vulnerable, format_dotted_deal(board)) for board in boards]
    assert actual_values == [(2, Seat.WEST, Vulnerability.ALL, DEAL)] * 2


@pytest.mark.parametrize("deal_first", [False, True])
def test_games_with_no_blank_line_between_keep_their_own_tags(deal_first):
    games = [
        [f'[Board "{number}"]\n', f'[Deal "{deal}"]\n'] for number, deal in ((4, DEAL), (9, OTHER_DEAL), (1, DEAL))
    ]
    boards, _ = read_boards("".join("".join(game[::-1] if deal_first else game) for game in games) + "\n")
    assert [(board.number, format_dotted_deal(board)) for board in boards] == [(4, DEAL), (9, OTHER_DEAL), (1, DEAL)]


def test_what_is_neither_declared_nor_implied_stays_unknown():
    board = read_single_board(f'[Board "?"]\n[Dealer "?"]\n[Vulnerable ""]\n[Deal "{DEAL}"]')
    assert (board.number, board.dealer, board.vulnerable) == (None, None, None)


def test_values_are_inherited_and_never_written_so():
    first = build_pbn_game(1, extra_tags='[Event "Pairs"]\n[Site "##Hall"]\n[Date "#"]\n')
    boards, _ = read_boards(first + build_pbn_game(2, "#", '[Event "#"]\n'))
    assert [board_tags.get_tag_value(boards[1], name) for name in ("Event", "Site", "Date")] == ["Pairs", "Hall", ""]
    assert format_dotted_deal(boards[1]) == DEAL
    assert b"#" not in export_to_bytes(boards, "pbn")


@pytest.mark.parametrize(
    ("invalid_game", "line", "message"),
    [
        (build_pbn_game(2, DEAL.replace("AK4", "AK5")), 5, "board 2 has the ♠5 twice (North and West) and no ♠4"),
        (build_pbn_game(2, DEAL.replace("AK4.", "AK4")), 5, "needs four suits"),
        (build_pbn_game(2, DEAL[2:]), 5, "needs the first hand's seat"),
        (build_pbn_game(2, DEAL[:35]), 5, "needs four hands and has 2"),
        (build_pbn_game(2, extra_tags='[Dealer "Q"]\n'), 6, 'the dealer "Q"'),
        (build_pbn_game(2, extra_tags='[Vulnerable "Some"]\n'), 6, 'the vulnerability "Some"'),
        (build_pbn_game(2).replace('A32"]', "A32"), 5, "is not of the form"),
        (build_pbn_game(2).replace("[Deal", "Deal"), 4, "not in a tag"),
        (build_pbn_game(2, extra_tags="{" + "x" * 1_100_000 + "}\n"), 4, "over 1 MB"),
    ],
    ids=range(9),
)
def test_an_invalid_game_is_located_and_the_others_are_read(invalid_game, line, message):
    boards, (diagnostic,) = read_boards(build_pbn_game(1) + invalid_game + build_pbn_game(3))
    assert [board.number for board in boards] == [1, 3]
    assert diagnostic.line_number == line
    assert message in diagnostic.message


@pytest.mark.parametrize("later", ["", "{a closed one}\n"])
def test_an_unclosed_comment_hides_no_later_game(later):
    boards, (diagnostic,) = read_boards(
        build_pbn_game(1, extra_tags="{oops\n") + build_pbn_game(2) + build_pbn_game(3, extra_tags=later)
    )
    assert ([board.number for board in boards], diagnostic.line_number) == ([1, 2, 3], 3)
    assert len(read_boards(export_to_bytes(boards, "pbn"))[0]) == 3


def test_a_record_with_no_deal_is_a_note():
    warning, board = BoardReader('[Board "1"]\n[Deal ""]\n\n' + build_pbn_game(2))
    assert (warning.is_warning, board.number) == (True, 2)


def test_the_game_is_parsed():
    board = read_single_board(PLAYED_PBN)
    game = board.game
    assert game.players == ("Nor", "Eas", "Sou", "Wes")
    assert " ".join(move.call.code for move in game.auction.calls) == "1D 1S Pass 2S X Pass Pass Pass"
    assert game.auction.calls[1].explanation == "five cards"
    assert (game.contract.code, game.contract.declarer, game.result) == ("2SX", Seat.EAST, 7)
    assert tuple(move.card for move in game.play.cards) == parse_cards("DQ D4 D3 DA SQ S6 S2 SK HQ")
    assert (game.note, game.diagnostics) == ("Lead a trump", ())
    assert [tag.name for tag in board.tags] == ["Event", "Score", "Zebra", "DoubleDummyTricks"]
    assert [parse_analysis(board).table[seat, "S"] for seat in Seat] == [5, 7, 5, 7]


def test_a_table_of_results_may_have_its_columns_in_any_order_and_gaps():
    extra_tags = '[OptimumResultTable "Result\\2R;Declarer;Denomination\\2R"]\n 9 W NT\n10 N  S\n'
    assert parse_analysis(read_single_board(build_pbn_game(1, extra_tags=extra_tags))).table == {
        (Seat.WEST, "NT"): 9,
        (Seat.NORTH, "S"): 10,
    }


def test_a_one_that_stands_for_any_failure_is_not_shown_as_one_trick():
    table = parse_analysis(
        read_single_board(build_pbn_game(1, extra_tags='[DoubleDummyTricks "1811118111819a8819a8"]'))
    ).table
    assert (Seat.NORTH, "NT") not in table
    assert table[Seat.NORTH, "S"] == 8


def test_export_has_the_standards_order_and_keeps_everything():
    lines = (
        export_to_bytes([read_single_board(PLAYED_PBN.replace('[Dealer "N"]', '[Dealer "E"]'))], "pbn")
        .decode()
        .split("\r\n")
    )
    assert lines[:3] == ["% PBN 2.1", "%BoardsPerPage 6", '[Event "Club <b>night</b>"]']
    names = [line[1:].split()[0] for line in lines if line.startswith("[")]
    assert names == [*MANDATORY_TAGS, "DoubleDummyTricks", "Score", "Zebra", "Auction", "Note", "Play"]
    assert lines[12].startswith('[Deal "E:QJT9.A3')
    assert lines[16:18] == ['[Result "7"]', "{Lead a trump}"]
    assert set(PLAYED_PBN.splitlines()) - set(lines) == {'[Dealer "N"]', f'[Deal "{DEAL}"]'}


@pytest.mark.parametrize(("name", "is_utf8"), [("Zoë", False), ("Łoś ♠", True)])
def test_names_outside_latin_1_state_their_charset(name, is_utf8):
    boards, _ = read_boards(build_pbn_game(1) + build_pbn_game(2, extra_tags=f'[North "{name}"]'))
    output = export_to_bytes(boards, "pbn")
    assert (b"charset=UTF-8" in output) is is_utf8
    assert name.encode("utf-8" if is_utf8 else "latin-1") in output
    assert read_boards(output)[0][1].game.players[0] == name


@pytest.mark.parametrize("text", ['a"] [Deal "x', "back\\", "#", "##x", "{ ; %", "?", "-", "Ã©"])
def test_special_characters_in_a_name_round_trip(text):
    board = read_single_board(DEAL).with_game(players=(text, "", "", ""))
    assert read_single_board(export_to_bytes([board], "pbn")).game.players[0] == text


@pytest.mark.parametrize("text", [f"one\n\n% two\n{OTHER}", "a } b", f"{{\n{OTHER}"])
def test_special_characters_in_a_note_round_trip(text):
    assert read_single_board(export_to_bytes([read_single_board(DEAL).with_game(note=text)], "pbn")).game.note == text
