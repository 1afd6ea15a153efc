"""Uncommon PBN notations for a game, and the output for them."""

from dataclasses import replace

import pytest

from cardtable.editing.edits import DataCategory, DroppedItem, rotate_board, with_note
from cardtable.model.auction import Auction
from cardtable.model.game import GamePart
from cardtable.model.seats import Seat
from tests.sample_boards import build_played_board
from tests.samples import DEAL, export_to_bytes, read_single_board

HEAD = f'[Board "2"]\n[Deal "{DEAL}"]\n'  # East deals
ENDING = '[Deal "N:A.2.. K..2. Q...2 J.3.."]\n'
CALLS = "\n1NT Pass Pass Pass\n"


def parse_game(tags):
    return read_single_board(HEAD + tags).game


def export_as_text(*boards, **options):
    return export_to_bytes(boards, "pbn", **options).decode().replace("\r\n", "\n")


def test_sections_that_name_no_seat_start_with_the_dealer_and_declarers_left():
    board = read_single_board(f'{HEAD}[Auction ""]{CALLS}[Play "?"]\nS8 S2 SA S9\n')
    game = board.game
    assert (game.auction.first_seat, game.contract.declarer, game.play.leader) == (Seat.EAST, Seat.EAST, Seat.SOUTH)
    for text in ('[Auction "E"]', '[Play "S"]', '[Declarer "E"]', '[Contract "1NT"]'):
        assert text in export_as_text(board)


def test_the_auctions_own_seat_overrides_the_dealer():
    assert parse_game(f'[Auction "W"]{CALLS}').contract.declarer is Seat.WEST


def test_the_lead_shows_who_declares_and_so_whose_tricks_count():
    game = parse_game('[Contract "1NT"]\n[Result "NS 4"]\n[Play "S"]\nS8 S2 SA S9\n')
    assert (game.contract.declarer, game.result) == (Seat.EAST, 9)


@pytest.mark.parametrize("tag_value", ["4SXW", "4s* w"])
def test_a_contract_may_name_its_declarer(tag_value):
    contract = parse_game(f'[Contract "{tag_value}"]').contract
    assert (contract.code, contract.declarer) == ("4SX", Seat.WEST)


def test_a_declarer_that_is_no_seat_is_named():
    [diagnostic] = parse_game('[Contract "4S"]\n[Declarer "Q"]').diagnostics
    assert diagnostic.part is GamePart.RESULT
    assert diagnostic.message.startswith('{subject} has the declarer "Q"')


def test_dummy_may_declare_instead_of_partner():
    board = read_single_board(f'{HEAD}[Declarer "^W"]\n[Contract "1NT"]\n[Auction "E"]{CALLS}')
    assert (board.game.contract.declarer, board.game.diagnostics) == (Seat.WEST, ())
    assert '[Declarer "^N"]' in export_as_text(rotate_board(board, 1).board)


@pytest.mark.parametrize(
    ("tag_value", "tricks"),
    [("-10", 0), ("+3", 13), ("+4", None), ("-11", None), ("NS 13", 0), ("NS 3 EW 9", 9), ("EW 9 NS 3", 9)],
)
def test_results_at_their_limits(tag_value, tricks):
    game = parse_game(f'[Contract "4S"]\n[Declarer "W"]\n[Result "{tag_value}"]')
    assert game.result == tricks
    assert bool(game.diagnostics) == (tricks is None)


@pytest.mark.parametrize(("contract", "tag_value", "tricks"), [("S", "NS 2", 0), ("4S", "NS 2", 11), ("S", "+1", None)])
def test_an_endings_result_counts_earlier_tricks_only_with_a_level(contract, tag_value, tricks):
    board = read_single_board(f'{ENDING}[Contract "{contract}"]\n[Declarer "W"]\n[Result "{tag_value}"]')
    assert board.game.result == tricks


@pytest.mark.parametrize("tag_value", ["NS 4", "+1"])
def test_a_result_that_needs_a_contract_is_unknown_without_one(tag_value):
    assert parse_game(f'[Result "{tag_value}"]').result is None


def test_an_edited_note_replaces_the_old_one_and_nothing_else():
    board = read_single_board(f'{HEAD}[Note "7:elsewhere"]\n[Auction "E"]{CALLS}[Note "2:stray"]\n')
    assert board.game.note == "stray"
    text = export_as_text(with_note(board, "new"))
    assert ("stray" in text, "elsewhere" in text) == (False, True)
    assert read_single_board(text).game.note == "new"


def test_the_plays_notes_are_numbered_on_from_the_auctions():
    assert '[Note "3:Top of a sequence"]' in export_as_text(build_played_board())
    assert '[Note "1:Top of a sequence"]' in export_as_text(build_played_board(auction=None))


def test_an_auction_that_is_not_over_has_an_unknown_contract():
    game = build_played_board(0).game
    unfinished_game = replace(game, auction=Auction(Seat.SOUTH, game.auction.calls[:2]), contract=None, play=None)
    assert '[Contract "?"]' in export_as_text(build_played_board().with_record(unfinished_game))


def test_a_play_with_no_contract_keeps_its_trumps():
    assert '[Contract "S"]' in export_as_text(build_played_board(8, auction=None))


def test_other_tags_come_first_then_sections_then_tables():
    board = read_single_board(f'{HEAD}[ATable "x"]\n1\n[Auction "E"]{CALLS}[Zed "z"] {{why}}\n[Table "3"]\n')
    names = [line[1:].split()[0] for line in export_as_text(board).splitlines() if line.startswith("[")]
    assert names[-4:] == ["Table", "Zed", "Auction", "ATable"]


def test_boards_with_no_text_are_written_the_same_by_the_fast_path():
    boards = [read_single_board(DEAL)] * 2
    assert export_as_text(*boards, has_no_free_text=True) == export_as_text(*boards)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ('[XTable "Declarer;Rank;"]\nN 1\nW 2', '[XTable "Declarer;Rank;"]\nE 1\nN 2'),
        ('[XTable "Declarer;Rank"]\n"N" 1\nPass 2', '[XTable "Declarer;Rank"]\n"E" 1\nPass 2'),
        ('[XTable "N;E;S;W;Score_NS"]\n1 2 3 4 5', '[XTable "E;S;W;N;Score_EW"]\n1 2 3 4 5'),
        ('[XTable "Vulnerable"]\nNS\nNone\nLove\nAll\nBoth', '[XTable "Vulnerable"]\nEW\nNone\nLove\nAll\nBoth'),
        ('[XTable "Rank;Score"]\n1 2\n3', '[XTable "Rank;Score"]\n1 2\n3'),
        ('[Score_NS "?"]', '[Score_EW "?"]'),
    ],
)
def test_a_table_is_rotated(table, expected):
    edit = rotate_board(read_single_board(HEAD + table), 1)
    assert edit.dropped_items == ()
    assert expected in export_as_text(edit.board)


@pytest.mark.parametrize("table", ['[XTable "Declarer;Rank"]\n- 1\n-', '[XTable "Contract;Rank"]\n4SN 1\n3HE'])
def test_a_table_of_seats_with_a_short_row_is_dropped(table):
    assert rotate_board(read_single_board(HEAD + table), 1).dropped_items == (DroppedItem(DataCategory.TAG, "XTable"),)


@pytest.mark.parametrize(
    ("tags", "part", "message"),
    [
        ('[Auction "Q"]\n1NT {kept}\n', GamePart.AUCTION, "has an auction that does not say who calls first"),
        ('[Play "?"]\nS8 {kept}\n', GamePart.PLAY, "has a play that does not say who leads"),
        ('[Contract "Pass"]\n[Play "S"]\nS8 {kept}\n', GamePart.PLAY, "has a play, though it was passed out"),
    ],
)
def test_a_section_that_cannot_start_is_named_and_keeps_its_comments(tags, part, message):
    game = parse_game(tags)
    assert (game.diagnostics, game.note) == (((part, "{subject} " + message),), "kept")


def test_a_call_may_have_two_notes_and_their_numbers_leading_zeros():
    game = parse_game('[Auction "E"]\n1NT =01= =10=\n[Note "1:weak"]\n[Note "010:no major"]\n')
    assert (game.auction.calls[0].explanation.split(), game.note) == (["weak", "no", "major"], "")
