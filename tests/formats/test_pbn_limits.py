"""PBN is written within the standard's limits, and reads back whole."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.formats import board_tags
from cardtable.model.board import Tag
from cardtable.model.seats import Seat
from tests.formats.lin_samples import BIDDING, MD, WHOLE_PLAY
from tests.samples import DEAL, export_to_bytes, read_single_board

PLAYED_BOARD = read_single_board(MD + BIDDING + WHOLE_PLAY)
FRAGMENTS = ["word ", "x" * 70, " " * 9, "\\", '"', "%", "&amp;", "{", "}", ";", "♠", "y" * 199]
long_lines = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map(lambda fragments: f"a{''.join(fragments)}z")


def with_remarks(explanation, comment, is_alerted=False):
    game = PLAYED_BOARD.game
    calls = tuple(move._replace(explanation=explanation, comment=comment) for move in game.auction.calls)
    calls = tuple(move._replace(is_alerted=is_alerted) for move in calls)
    cards = tuple(move._replace(explanation=explanation, comment=comment) for move in game.play.cards)
    game = replace(game, auction=game.auction._replace(calls=calls), play=game.play._replace(cards=cards))
    return PLAYED_BOARD.with_record(game)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(long_lines, long_lines)
def test_long_text_anywhere_fits_the_line_and_reads_back(first_text, second_text):
    board = with_remarks(first_text, f"{second_text} \n{first_text}", True).with_game(
        note=f"{first_text} \n{second_text}", players=(second_text, "", "", "")
    )
    data = export_to_bytes([board._replace(tags=(Tag("Event", first_text),))], "pbn")
    assert max(map(len, data.decode().split("\r\n"))) <= 253
    assert read_single_board(data).game == board.game
    assert board_tags.get_tag_value(read_single_board(data), "Event") == first_text


def test_text_is_wrapped_between_words():
    text = export_to_bytes([PLAYED_BOARD.with_game(note=" ".join(["finesse"] * 100))], "pbn").decode()
    assert text.count("finesse") == 100


def test_an_auction_on_one_long_line_is_wrapped():
    calls = " ".join(f"{level}{suit} Pass Pass X Pass Pass" for level in range(1, 8) for suit in "CDHS")
    board = read_single_board(f'[Deal "{DEAL}"]\n[Auction "N"]\n{calls} Pass\n')
    data = export_to_bytes([board], "pbn")
    assert max(map(len, data.splitlines())) <= 253
    assert read_single_board(data).game.auction == board.game.auction


@pytest.mark.parametrize("remarks", [("five", ""), ("", "Why?"), ("", "", True), ("a {b}", "c\n%d", True)])
def test_remarks_past_the_32nd_note_stay_with_their_cards(remarks):
    board = with_remarks(*remarks)
    data = export_to_bytes([board], "pbn")
    assert max(map(int, re.findall(rb'\[Note "([0-9]+):', data))) <= 32
    assert read_single_board(data).game == board.game


def test_a_file_with_too_many_notes_is_renumbered():
    board = read_single_board(f'[Deal "{DEAL}"]\n[Auction "N"]\n1C =40= Pass\n*\n[Note "40:short"]\n')
    assert b'[Note "1:short"]' in export_to_bytes([board], "pbn")


def test_endplay_reads_long_text_and_many_remarks():
    pbn = pytest.importorskip("endplay.parsers.pbn")
    (board,) = pbn.loads(export_to_bytes([with_remarks("five " * 99 + "cards", "why " * 99 + "not")], "pbn").decode())
    assert (len(board.auction), len(board.play)) == (14, 52)


def test_what_is_not_known_is_a_question_mark():
    unknown = re.findall(r'\[(\w+) "\?"\]', export_to_bytes([read_single_board(DEAL)], "pbn").decode())
    assert " ".join(unknown) == "Event Site Date West North East South Scoring Declarer Result"


def test_a_passed_out_board_has_no_declarer_and_no_result():
    assert b'[Declarer ""]\r\n[Contract "Pass"]\r\n[Result ""]' in export_to_bytes(
        [read_single_board(MD + "mb|pppp|")], "pbn"
    )


@pytest.mark.parametrize(("word", "seat"), [("sud", "S"), ("Oost", "E"), ("Ouest", "W"), ("Z", "S"), ("Øst", "E")])
def test_a_seat_in_another_language_is_read_in_every_tag_and_written_in_english(word, seat):
    tags = "".join(f'[{name} "{word}"]\n' for name in ("Dealer", "Declarer", "Hidden", "Auction"))
    board = read_single_board(f'[Deal "{word}:{DEAL[2:]}"]\n{tags}1C AP\n')
    seats = {board.dealer, board.game.contract.declarer, board.game.auction.first_seat, *board.game.hidden_seats}
    assert seats == {Seat("NESW".index(seat))}
    assert board.fixed_hands == read_single_board(f"{seat}:{DEAL[2:]}").fixed_hands
    assert f'[Auction "{seat}"]'.encode() in export_to_bytes([board], "pbn")
