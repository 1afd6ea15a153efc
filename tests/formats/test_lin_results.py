"""Edge cases of a LIN board's result, label and metadata."""

import pytest

from cardtable.formats.lin.header import BoardLabel, normalise_labels
from cardtable.model.calls import Contract, Strain
from cardtable.model.cards import CARD_BY_NOTATION, Suit
from cardtable.model.play import AnnotatedCard, Play
from cardtable.model.seats import Seat, Vulnerability
from tests.formats.lin_samples import BIDDING, LINK, MD, NORTH, SOUTH, get_outcome, parse_game
from tests.sample_boards import build_played_board
from tests.samples import export_to_bytes, read_single_board


def parse_game_with_result(entry, pairs=""):
    return read_single_board(f"vg|Match,1,I,1,1,A,0,B,0|rs|{entry},|qx|o1|{MD}{pairs}").game


@pytest.mark.parametrize("tricks", [0, 13])
def test_a_claim_of_all_the_tricks_or_none(tricks):
    game = parse_game(f"{BIDDING}mc|{tricks:02}|")
    assert (game.result, game.diagnostics, game.play) == (tricks, (), None)


def test_a_play_that_stops_early_takes_its_result_from_the_list():
    assert get_outcome(parse_game_with_result("4SNx-1", f"{BIDDING}pc|DQ|pc|DA|pc|D2|pc|D4|")) == ("4SX", "N", 9)


@pytest.mark.parametrize(("entry", "tricks"), [("4S-1", 9), ("4H-1", None)])
def test_a_listed_result_with_no_declarer_counts_only_in_the_auctions_strain(entry, tricks):
    assert get_outcome(parse_game_with_result(entry, BIDDING)) == ("4SX", "N", tricks)


@pytest.mark.parametrize(("entry", "code"), [("4SND+1", "4SX"), ("4SN*+1", "4SX"), ("4SNR+1", "4SXX")])
def test_a_listed_double_may_be_a_letter(entry, code):
    assert get_outcome(parse_game_with_result(entry)) == (code, "N", 11)


def test_a_passed_out_board_has_no_tricks():
    assert parse_game("mb|p|mb|p|mb|p|mb|p|mc|7|").result is None
    assert parse_game_with_result("PASS=").contract.is_passed_out


def test_the_lead_comes_from_declarers_left_when_that_hand_is_unknown():
    game = read_single_board(f"md|4{SOUTH},,{NORTH},|mb|-4sn|pc|DQ|").game
    assert (game.play.leader, game.diagnostics) == (Seat.EAST, ())


def test_no_trumps_is_written_as_n():
    board = read_single_board(f"{MD}mb|1N|").with_game(note="So that the calls are regenerated")
    assert "|mb|1N|" in export_to_bytes([board], "lin").decode()


def test_repeated_numbers_are_counted_afresh_and_a_closed_room_stays_with_its_board():
    labels = [BoardLabel(5), BoardLabel(5, True), BoardLabel(5), BoardLabel(6, True), BoardLabel(7)]
    assert " ".join(map(str, normalise_labels(labels))) == "o1 c1 o2 c3 o4"


def test_a_play_and_result_of_another_contract_than_the_auctions_are_not_written():
    play = Play(Seat.WEST, Suit.HEARTS, (AnnotatedCard(CARD_BY_NOTATION["DK"], comment="A fine lead."),))
    board = build_played_board(play=play, contract=Contract(2, Strain.HEARTS, declarer=Seat.SOUTH), result=8, note="")
    game = read_single_board(export_to_bytes([board], "lin")).game
    assert (get_outcome(game), game.play, game.note) == (("4SX", "S", None), None, "A fine lead.")


def test_a_link_gives_its_names_number_and_vulnerability():
    board = read_single_board(f"{LINK}&d=e&b=9&v=b&sn=Sud&nn=Nord")
    assert (board.number, board.vulnerable, board.game.players) == (9, Vulnerability.ALL, ("Nord", "", "Sud", ""))
