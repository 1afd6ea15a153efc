import json
import shlex
import sys

import pytest

from tests import samples
from tests.samples import needs_solver

# North has a 1NT opening, South 11 flat points, and the others nothing to say.
DEAL = "N:AQ3.KJ4.AQ72.963 T862.973.J85.QJ2 K74.AQ2.963.K874 J95.T865.KT4.AT5"
AUCTION_TO_3NT = ["1NT", "Pass", "3NT", "Pass", "Pass", "Pass"]
FINESSE = {"N": ["SA", "SQ"], "E": ["S5", "S4"], "S": ["S3", "S2"], "W": ["SK", "S6"]}


def build_pbn_record(deal=DEAL, extra_tags=""):
    return f'[Dealer "N"]\n[Vulnerable "None"]\n[Deal "{deal}"]\n{extra_tags}\n'


@pytest.fixture
def run_deal(shell, tmp_path):
    """Return a function that runs `deal` on a text with options, and returns the first game and standard error."""

    def run_and_parse(text, options):
        (tmp_path / "in.txt").write_text(text, encoding="utf-8")
        result = shell(f"cardtable deal in.txt --to json {options}")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)[0]["game"], result.stderr

    return run_and_parse


def test_an_auction_is_bid_to_its_contract_and_explained(run_deal):
    game, stderr = run_deal(build_pbn_record(), "--bid")
    assert game["auction"] == AUCTION_TO_3NT
    assert (game["contract"], game["declarer"]) == ("3NT", "N")
    assert "15" in game["remarks"]["1"]["explanation"]
    assert not stderr


def test_the_calls_that_are_there_stay_with_their_explanations(run_deal):
    game, _ = run_deal(build_pbn_record(extra_tags='[Auction "N"]\n1D =1= Pass\n[Note "1:my own"]\n'), "--bid")
    assert game["auction"][:2] == ["1D", "Pass"]
    assert game["remarks"]["1"]["explanation"] == "my own"
    assert game["contract"] is not None


def test_one_hand_and_an_auction_give_one_call(run_deal):
    game, stderr = run_deal(build_pbn_record("N:- - K74.AQ2.963.K874 -", '[Auction "N"]\n1NT Pass\n'), "--bid")
    assert game["auction"] == AUCTION_TO_3NT[:3]
    assert game["contract"] is None
    assert not stderr


def test_a_board_with_a_contract_is_not_bid(run_deal):
    game, stderr = run_deal(build_pbn_record(extra_tags='[Declarer "E"]\n[Contract "2S"]\n'), "--bid")
    assert (game["auction"], game["contract"]) == ([], "2S")
    assert not stderr


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (json.dumps([{"hands": FINESSE}]), "bidding needs hands of 13 cards"),
        (json.dumps([{"hands": FINESSE, "game": {"ending": "NT", "declarer": "S"}}]), "it is an ending"),
        (build_pbn_record(extra_tags='[Auction "N"]\n1NT 1C\n'), "its game has a fault"),
    ],
)
def test_a_note_says_why_a_board_is_not_bid(run_deal, text, reason):
    game, stderr = run_deal(text, "--bid")
    assert game["auction"] in ([], ["1NT"])
    assert f"deal 1 is not bid: {reason}" in stderr


@pytest.mark.parametrize("target", ["pbn", "lin"])
def test_calls_and_explanations_go_into_files(shell, target):
    generated_deals = json.loads(shell("cardtable shuffle -n 4 --seed 1 --bid --to json").stdout)
    reloaded_deals = json.loads(
        shell(f"cardtable shuffle -n 4 --seed 1 --bid --to {target} | cardtable deal --game --to json").stdout
    )
    for generated_deal, reloaded_deal in zip(generated_deals, reloaded_deals, strict=True):
        assert reloaded_deal["game"]["contract"] is not None
        assert reloaded_deal["game"]["auction"] == generated_deal["game"]["auction"]
        for step, remark in generated_deal["game"]["remarks"].items():
            assert reloaded_deal["game"]["remarks"][step]["explanation"] == remark["explanation"]


def test_a_format_without_games_gets_a_note(shell):
    assert "deck has no place for --bid" in shell("cardtable shuffle --seed 1 --bid --to deck").stderr


def run_without_solver(shell, options):
    script = "import runpy, sys; sys.modules['endplay'] = None; runpy.run_module('cardtable', run_name='__main__')"
    return shell(f'{shlex.quote(sys.executable)} -c "{script}" shuffle -n 2 --seed 1 --to json {options}')


def test_bidding_needs_no_solver(shell):
    result = run_without_solver(shell, "--bid")
    assert (result.returncode, result.stderr) == (0, "")
    assert all(board["game"]["contract"] for board in json.loads(result.stdout))


def test_play_without_the_solver_says_how_to_get_it_and_keeps_the_auctions(shell):
    result = run_without_solver(shell, "--bid --play")
    assert (result.returncode, result.stderr.count("the solver is not installed")) == (1, 1)
    assert all(board["game"]["contract"] for board in json.loads(result.stdout))


@needs_solver
def test_an_ending_is_played_out_and_reviewed(run_deal):
    ending = {"ending": "NT", "declarer": "S", "leader": "S", "play": ["S2", "SK"]}
    game, _ = run_deal(json.dumps([{"hands": FINESSE, "game": ending}]), "--play --review")
    assert game["play"][:3] == ["S2", "SK", "SA"]
    assert game["result"] == 2
    assert game["slips"] == []


@needs_solver
def test_one_hand_and_a_contract_give_the_lead(run_deal):
    game, stderr = run_deal(
        build_pbn_record("N:- KQJT9.A73.852.42 - -", '[Declarer "N"]\n[Contract "3NT"]\n'), "--play"
    )
    assert game["play"] == ["SK"]
    assert not stderr


def test_a_board_with_a_result_is_not_played(run_deal):
    game, stderr = run_deal(build_pbn_record(extra_tags='[Declarer "N"]\n[Contract "3NT"]\n[Result "9"]\n'), "--play")
    assert (game["play"], game["result"]) == ([], 9)
    assert not stderr


def test_a_note_says_that_play_needs_a_contract(run_deal):
    assert "deal 1 is not played: it has no contract" in run_deal(build_pbn_record(), "--play")[1]


@pytest.mark.parametrize("target", ["pbn", "lin", "json", "diagram"])
def test_every_format_states_the_dealer_and_vulnerability_that_bid_assumed(cardtable, target):
    result = cardtable("deal", "--bid", "--to", target, stdin=f"{samples.DEAL}\n" * 4)
    boards, _ = samples.read_boards(result.stdout)
    assert [(board.dealer.letter, board.vulnerable.value) for board in boards] == [("N", "None")] * 4


def test_play_records_the_dealer_and_vulnerability_that_it_assumed(cardtable):
    hands = {"N": ["SA"], "E": ["SK"], "S": ["SQ"], "W": ["SJ"]}
    deal = {"hands": hands, "game": {"ending": "NT", "declarer": "S"}}
    [board] = json.loads(cardtable("deal", "--play", "--to", "json", stdin=json.dumps([deal])).stdout)
    assert board["game"]["play"] == ["SJ", "SA", "SK", "SQ"]
    assert (board["dealer"], board["vulnerable"]) == ("N", "None")
