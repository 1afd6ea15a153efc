import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.formats.pbn.trick_tags import parse_analysis
from cardtable.model.board import Board
from cardtable.model.rules import BRIDGE
from tests import samples
from tests.samples import (
    DEAL,
    PLAYED_LIN,
    PLAYED_PBN,
    export_to_bytes,
    format_dotted_deal,
    needs_solver,
    read_boards,
    read_single_board,
)


def get_deal_fields(board):
    return format_dotted_deal(board), board.number, board.dealer, board.vulnerable


def run_round_trip(boards, target, **options):
    reloaded_boards, diagnostics = read_boards(export_to_bytes(boards, target, **options))
    assert diagnostics == []
    return reloaded_boards


@pytest.mark.parametrize("target", ["pbn", "lin", "link", "diagram", "json"])
@given(st.lists(samples.boards(), min_size=1, max_size=3))
def test_boards_round_trip(target, boards):
    assert list(map(get_deal_fields, run_round_trip(boards, target))) == list(map(get_deal_fields, boards))


@pytest.mark.parametrize("target", ["dup", "bri", "deck"])
@given(st.lists(samples.boards(full=True), min_size=1, max_size=3))
def test_full_deals_round_trip(target, boards):
    assert list(map(format_dotted_deal, run_round_trip(boards, target))) == list(map(format_dotted_deal, boards))


@given(st.lists(samples.boards(), min_size=1, max_size=3), st.booleans(), st.booleans(), st.booleans())
def test_hands_as_text_round_trip(boards, best, show_deck, unsorted):
    reloaded_boards = run_round_trip(boards, "text", show_best_card=best, show_deck=show_deck, unsorted=unsorted)
    assert list(map(format_dotted_deal, reloaded_boards)) == list(map(format_dotted_deal, boards))


@given(st.lists(samples.decks, min_size=1, max_size=3), samples.seats, samples.rule_sets, st.booleans(), st.booleans())
def test_text_under_any_rules_is_written_again_the_same(decks, dealer, rules, best, show_deck):
    boards, options = (
        [Board(deck, dealer=dealer) for deck in decks],
        {"rules": rules, "show_best_card": best, "show_deck": show_deck},
    )
    assert export_to_bytes(run_round_trip(boards, "text", **options), "text", **options) == export_to_bytes(
        boards, "text", **options
    )


@pytest.mark.parametrize("target", ["text", "json", "pbn"])
def test_a_trick_table_round_trips(target):
    board = read_single_board(PLAYED_PBN)
    assert parse_analysis(*run_round_trip([board], target, tricks=True)).table == parse_analysis(board).table


@pytest.mark.parametrize(
    ("source", "target", "expected_warning"),
    [
        (PLAYED_PBN, "pbn", None),
        (DEAL, "diagram", None),
        (PLAYED_PBN, "lin", "LIN leaves out trick tables and par; other tags"),
        (PLAYED_LIN, "pbn", "PBN leaves out LIN's own keys"),
        (PLAYED_PBN, "diagram", "players' names; auctions; contracts and results; the play; comments"),
        (PLAYED_PBN.replace("X AP", "7Z"), "lin", "auctions that LIN cannot spell"),
        (samples.build_pbn_game(1, extra_tags='[Contract "3NT"]'), "link", None),
        (
            samples.build_pbn_game(1, extra_tags='[Contract "NT"]'),
            "link",
            "contracts and results that LIN cannot spell",
        ),
        (PLAYED_PBN.replace("DQ D4", "D4 DQ"), "lin", "play that does not fit"),
    ],
    ids=range(9),
)
def test_a_note_says_what_is_left_out(source, target, expected_warning):
    warnings = []
    export_to_bytes([read_single_board(source)], target, warnings)
    assert expected_warning in warnings[0] if expected_warning else warnings == []


def test_a_note_says_when_no_deck_can_be_shown():
    warnings = []
    assert b"Deck" not in export_to_bytes(
        [read_single_board("N:A... K... Q... J...")], "text", warnings, show_deck=True
    )
    assert "none deals such hands" in warnings[0]


@needs_solver
@pytest.mark.parametrize("target", ["pbn", "lin"])
@given(st.lists(samples.boards(full=True), min_size=1, max_size=3))
def test_endplay_reads_the_same_deals(target, boards):
    from endplay.parsers import lin, pbn

    boards += [
        read_single_board(PLAYED_PBN),
        read_single_board(PLAYED_LIN),
        read_single_board(DEAL).with_game(note="A note").with_default_metadata(9),
    ]
    text = io.StringIO(export_to_bytes(boards, target).decode("latin-1"), newline=None)
    endplay_boards = {"pbn": pbn, "lin": lin}[target].load(text)
    assert [(endplay_board.deal.to_pbn(), endplay_board.board_num) for endplay_board in endplay_boards] == [
        (format_dotted_deal(original_board, BRIDGE), original_board.number) for original_board in boards
    ]
    assert [endplay_board.dealer.abbr for endplay_board in endplay_boards] == [board.dealer.letter for board in boards]
    assert [endplay_board.vul.name for endplay_board in endplay_boards] == [
        board.vulnerable.name.lower().replace("all", "both") for board in boards
    ]
    assert [len(endplay_board.auction) for endplay_board in endplay_boards[-3:]] == [8, 8, 0]
