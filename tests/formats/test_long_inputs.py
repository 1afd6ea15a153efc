"""Inputs near the limit for a record. Each would take minutes if time grew with the square of the size."""

import pytest

from cardtable.formats import board_tags
from tests.samples import (
    DEAL,
    PLAYED_LIN,
    build_pbn_game,
    export_to_bytes,
    format_dotted_deal,
    read_boards,
    read_single_board,
)

SIZE = 900_000
LINK = "https://www.bridgebase.com/tools/handviewer.html?"
LINKED_DEAL = f"{LINK}lin=md|3S876HKT98DQJTC765,S532H7654D864CA32,SAK4HQJ2D9753CK84,|"
LINKED_HANDS = f"{LINK}s=S876HKT98DQJTC765&w=S532H7654D864CA32&n=SAK4HQJ2D9753CK84&d=n"


def repeat_to_size(unit):
    return unit * (SIZE // len(unit))


@pytest.mark.parametrize(
    ("start", "unit", "end"),
    [
        (f"{LINKED_DEAL}\n", "%7Cpc%7CS2", " and more"),
        (f"{LINKED_DEAL}\n", "zz|a|\n", ""),
        (f"{LINKED_DEAL} ", "http://", ""),
        (f"{LINKED_HANDS}&a=", "p(", ""),
        (f"{DEAL}\n", "w", ""),
        (f"{DEAL}\n", " ", "."),
        (f"{PLAYED_LIN}nt|", "{", "|"),
        ("% PBN 2.1\n", "words\n\n", build_pbn_game(1)),
        (build_pbn_game(1).rstrip(), '\n[Note "1:a"]', ""),
        (build_pbn_game(1).rstrip(), "\n{a}", ""),
    ],
    ids=range(10),
)
def test_a_deal_beside_a_long_repetition_is_read(start, unit, end):
    assert format_dotted_deal(read_single_board(start + repeat_to_size(unit) + end)) == DEAL


@pytest.mark.parametrize("unit", ["? ", "N: ", "north ", "2 -", ".a"])
def test_a_deal_after_a_long_unparsed_line_is_read(unit):
    boards, _ = read_boards("well then\n" * 1100 + repeat_to_size(unit) + f"\n{DEAL}")
    assert format_dotted_deal(boards[-1]) == DEAL


def test_each_of_many_unclosed_comments_is_an_error():
    boards, diagnostics = read_boards(build_pbn_game(1, extra_tags="{\n[]" * 200_000))
    assert (len(boards), len(diagnostics), diagnostics[-1].line_number) == (1, 200_000, 200_002)


def test_each_of_many_broken_tags_is_an_error():
    boards, diagnostics = read_boards(build_pbn_game(1, extra_tags='[a"b' * 100_000))
    assert (len(boards), len(diagnostics)) == (1, 100_000)


def test_a_good_json_deal_is_found_after_many_bad_ones():
    boards, diagnostics = read_boards(
        '{"board": oops\n' * 60_000 + export_to_bytes([read_single_board(DEAL)], "json").decode()
    )
    assert ([format_dotted_deal(board) for board in boards], len(diagnostics), diagnostics[-1].line_number) == (
        [DEAL],
        60_000,
        60_000,
    )


def test_a_long_match_header_serves_many_boards():
    boards, _ = read_boards("vg|Cup,Final|" + "rs|a|" * 150_000 + "md|3SA,SK,SQ,SJ|\n" * 10_000)
    assert (len(boards), board_tags.get_tag_value(boards[-1], "Event")) == (10_000, "Cup, Final")


def test_a_board_may_have_thousands_of_everything():
    numbers = range(10_000)
    extra_tags = [
        *(f'[T{number} "a"] {{remark {number}}}\n' for number in numbers),
        '[Contract "1C"]\n[Auction "N"]\n',
        *(f"Pass ={number}=\n" for number in numbers),
        *(f'[Note "{number}:note {number}"]\n' for number in numbers),
        '[Play "E"]\n',
        "S2 S3 S4 S5\n" * 10_000,
    ]
    board = read_single_board(
        export_to_bytes([read_single_board(build_pbn_game(1, extra_tags="".join(extra_tags)))], "pbn")
    )
    assert [annotated_call.explanation for annotated_call in board.game.auction.calls] == [
        f"note {number}" for number in range(4)
    ]
    remarks = [line for line in board.game.note.splitlines() if line.startswith("remark")]
    assert sorted(remarks) == sorted(f"remark {number}" for number in numbers)


@pytest.mark.parametrize(
    ("start", "unit", "end"),
    [("", "mb|p!|nt|a|ub||", ""), ("mb|", "p!", "z|"), ("pc|", "s2", "|"), ("nt|", "!sa", "|"), ("nt|!s", "a", "b|")],
    ids=range(5),
)
def test_the_contract_of_a_lin_game_with_a_long_repetition_is_read(start, unit, end):
    game = read_single_board(PLAYED_LIN + start + repeat_to_size(unit) + end).game
    assert (game.contract.code, game.result) == ("2SX", 7)


def test_braces_in_a_skipped_line_are_no_comment():
    board = read_single_board(build_pbn_game(1, extra_tags=f'[Site "Club"]\n\ufeff%{repeat_to_size("{")}\n{{real}}'))
    assert board.game.note == "real"


def test_a_long_board_range_in_a_dlm_file_is_an_error():
    _, (diagnostic,) = read_boards(f"[Document]\nFrom board=1\nTo board=000000001{repeat_to_size('1')}")
    assert '"From board" and "To board"' in diagnostic.message
