"""BridgeComposer's LIN, and Bridge Solver's links."""

import pytest

from cardtable.model.calls import Contract, Strain
from cardtable.model.game import Game
from cardtable.model.seats import Seat, Vulnerability
from tests.formats.lin_samples import BIDDING, MD, WHOLE_PLAY, build_board, get_outcome, parse_game
from tests.games import DOUBLED_AND_DOWN
from tests.samples import DEAL, OTHER_DEAL, export_to_bytes, format_dotted_deal, read_boards, read_single_board

SOLVER_URL = "https://solver.example/bsol2/ddummy.htm?"
SLAM_OFF_TWO_ACES = "md|1SKQ2HDC,SA3HADC,S54HKDC,S76HQDC|mb|7N|mb|p|mb|p|mb|p|"


@pytest.mark.parametrize("pairs", [BIDDING, f"{BIDDING}pc|DQ|", "dt|P4SN|", "rs|4SN,|"])
@pytest.mark.parametrize("target", ["pbn", "lin", "link", "json"])
def test_a_claim_of_zero_is_no_result(pairs, target):
    board = read_single_board(export_to_bytes([read_single_board(f"{MD}{pairs}mc|0|")], target, game=True))
    assert board.game.contract.level == 4
    assert board.game.result is None


@pytest.mark.parametrize(
    ("text", "expected_result"),
    [
        (f"{MD}{BIDDING}{WHOLE_PLAY}", 9),
        (f"rs|4SNx-2,|{MD}{BIDDING}", 8),
        (f"{SLAM_OFF_TWO_ACES}pc|SA|pc|S4|pc|S6|pc|S2|", 0),
        (f"{SLAM_OFF_TWO_ACES}pc|S3|pc|S4|pc|S6|pc|SQ|", None),
        (f"{SLAM_OFF_TWO_ACES.replace('7N', '6N')}pc|SA|pc|S4|pc|S6|pc|S2|", None),
    ],
    ids=["played out", "listed", "defeated", "declarer won a trick", "not yet defeated"],
)
@pytest.mark.parametrize("target", ["lin", "link"])
def test_the_play_or_the_results_decide_a_claim_of_zero(text, expected_result, target):
    board = read_single_board(f"{text}mc|0|")
    assert board.game.result == expected_result
    assert read_single_board(export_to_bytes([board], target)).game.result == expected_result


@pytest.mark.parametrize("route", [["lin", "lin"], ["link", "lin"], ["pbn", "link"], ["json", "pbn"]], ids=" ".join)
@pytest.mark.parametrize(
    "game",
    [Game(auction=DOUBLED_AND_DOWN.auction, result=0), Game(contract=Contract(3, Strain.CLUBS), result=0)],
    ids=["auction", "contract"],
)
def test_a_result_of_zero_tricks_survives(game, route):
    board = build_board(game)
    for target in route:
        board = read_single_board(export_to_bytes([board], target, game=True))
    assert board.game.result == 0


def test_an_exclamation_mark_as_explanation_is_an_alert():
    (call,) = parse_game("mb|2C|an|!|").auction.calls
    assert (call.is_alerted, call.explanation) == (True, "")


def build_hand_fields(deal):
    return "&".join(f"{seat.full_name.lower()}={hand}" for seat, hand in zip(Seat, deal[2:].split(), strict=True))


@pytest.mark.parametrize("template", ["{}", "See <{}>.", "Look: {}. Nice?"])
@pytest.mark.parametrize(
    "deal", [DEAL, OTHER_DEAL, "N:...AKQJT98765432 ..AKQJT98765432. .AKQJT98765432.. AKQJT98765432..."]
)
@pytest.mark.parametrize(
    ("value", "vulnerable"),
    [
        ("None", Vulnerability.NONE),
        ("Neither", Vulnerability.NONE),
        ("NS", Vulnerability.NS),
        ("All", Vulnerability.ALL),
    ],
)
def test_a_solver_link_is_read(template, deal, value, vulnerable):
    board = read_single_board(template.format(f"{SOLVER_URL}board=6&dealer=W&vul={value}&{build_hand_fields(deal)}"))
    assert (format_dotted_deal(board), board.number, board.dealer, board.vulnerable) == (deal, 6, Seat.WEST, vulnerable)


def test_a_wrapped_solver_link_is_one_board():
    fields = build_hand_fields(DEAL)
    assert format_dotted_deal(read_single_board(f"https://solver.example/?{fields[:30]}\n{fields[30:]}")) == DEAL


def test_a_solver_link_may_state_the_contract():
    board = read_single_board(f"{SOLVER_URL}{build_hand_fields(DEAL)}&contract=3NT&declarer=E")
    assert get_outcome(board.game) == ("3NT", "E", None)


def test_a_solver_link_to_a_file_is_an_error():
    (diagnostic,) = read_boards(f"{SOLVER_URL}file=club.pbn")[1]
    assert "never fetched" in diagnostic.message
