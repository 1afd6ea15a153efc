"""Contracts with no auction, endings, and line breaks in LIN's comments."""

from urllib.parse import unquote

import pytest

from cardtable.model.cards import Suit
from cardtable.model.seats import Seat
from tests.formats.lin_samples import LINK, MD, get_outcome, parse_game
from tests.samples import export_to_bytes, read_single_board

ENDING = "handviewer.html?n=SAH2&e=SKH3&s=SQD4&w=SJC5"
PBN_ENDING = '[Deal "N:A.2.. K.3.. Q..4. J...5"]\n[Contract "D"]\n[Play "W"]\n'


def export_as_text(source, target):
    return unquote(export_to_bytes([read_single_board(source)], target).decode())


@pytest.mark.parametrize(
    ("fields", "leader", "trumps"),
    [("a=-wd", Seat.WEST, Suit.DIAMONDS), ("a=-NN&p=h2", Seat.NORTH, None), ("a=-es&p=h3", Seat.EAST, Suit.SPADES)],
)
@pytest.mark.parametrize("target", ["lin", "link", "pbn"])
def test_an_ending_keeps_its_leader_and_trumps(fields, leader, trumps, target):
    play = read_single_board(export_to_bytes([read_single_board(f"{ENDING}&{fields}")], target)).game.play
    assert (play.leader, play.trumps) == (leader, trumps)


def test_an_endings_card_from_the_wrong_hand_is_an_error():
    (diagnostic,) = read_single_board(f"{ENDING}&a=-wd&p=sa").game.diagnostics
    assert diagnostic.message == "{subject} has West play the ♠A without holding it"


@pytest.mark.parametrize("target", ["lin", "link"])
def test_an_ending_is_declared_for_the_viewer(target):
    assert "|dt|PWD|" in export_as_text(PBN_ENDING, target)


def test_dt_states_a_contract():
    assert get_outcome(parse_game("dt|P4HS|mc|9|")) == ("4H", "S", 9)


def test_another_dt_states_nothing():
    assert parse_game("dt|NS|").contract is None


@pytest.mark.parametrize("source", [f"{LINK}&a=-3nxw&c=8", f"rs|3NWx-1|{MD}", f"{MD}mb|-3nwx|mc|8|"])
@pytest.mark.parametrize("target", ["lin", "link"])
def test_a_doubled_contract_is_declared_for_the_viewer_and_reads_back(source, target):
    assert "|dt|P3NW|" in export_as_text(source, target)
    assert get_outcome(read_single_board(export_to_bytes([read_single_board(source)], target)).game) == ("3NTX", "W", 8)


def test_a_link_with_a_contract_alone_is_no_match():
    assert "vg|" not in export_as_text(f"{LINK}&a=-4sn", "link")


def test_a_comment_keeps_its_line_breaks():
    assert parse_game("nt|Draw\ntrumps.\n\nThen claim.|").note == "Draw\ntrumps.\n\nThen claim."


@pytest.mark.parametrize("pairs", ["mb|1C|an|may be\nshort|", "mb|1\nC!may be\nshort|"])
def test_a_line_break_in_an_explanation_is_a_space(pairs):
    assert parse_game(pairs).auction.calls[0].explanation == "may be short"
