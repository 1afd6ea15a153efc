import pytest

from cardtable.formats.holdings import parse_dotted_deal
from cardtable.model.board import Board
from cardtable.model.calls import STRAIN_BY_NAME, Contract
from cardtable.model.game import Game
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import Seat
from cardtable.tasks import run_to_completion
from cardtable.workspace.solving import review_board_fairly
from tests.games import build_play
from tests.pseudo_translation import find_untranslated_words, use_pseudo_translation
from tests.samples import needs_solver

pytestmark = needs_solver


def judge_last_card(solver, deal, contract, leader, cards):
    """Return the judged play error of the last card. South declares, and a contract with no level is an ending's."""
    level, strain = (int(contract[0]), contract[1:]) if contract[0].isdigit() else (0, contract)
    declared_contract = Contract(level, STRAIN_BY_NAME[strain], declarer=Seat.SOUTH)
    game = Game(contract=declared_contract, play=build_play(leader, declared_contract.trumps, cards))
    board = Board(fixed_hands=parse_dotted_deal(deal), record=game)
    play_error = run_to_completion(review_board_fairly(board, solver, BRIDGE)).review.play_errors[-1]
    assert play_error.card_index == len(cards.split()) - 1
    return play_error


# Every other trick is South's, so only the spades matter. South leads, since a lead would change the odds.
EIGHT_CARD_FIT = "N:AKJ32.A32.A2.432 {} 654.KQ4.KQ43.AKQ {}"
NINE_CARD_FIT = "N:AKJ32.432.32.432 {} 7654.AKQ.AKQ.AKQ {}"
EIGHT_OFFSIDE = EIGHT_CARD_FIT.format("Q7.765.T9876.765", "T98.JT98.J5.JT98")
EIGHT_ONSIDE = EIGHT_CARD_FIT.format("T7.765.T9876.765", "Q98.JT98.J5.JT98")
NINE_ONSIDE = NINE_CARD_FIT.format("T.765.T98764.765", "Q98.JT98.J5.JT98")
NINE_OFFSIDE = NINE_CARD_FIT.format("QT.765.T9876.765", "98.JT98.J54.JT98")
ACE_FIRST = "S4 S8 SA {}"
THEN_LOW = ACE_FIRST + " C2 C5 CA C8 S5 S9 {}"
BARE_KING = "N:AQ.432.. K.8765.. 32.AKQ.. 7654.9.."
W, S = Seat.WEST, Seat.SOUTH

UNLUCKY_POSITIONS = {
    "a finesse with eight": (EIGHT_OFFSIDE, "7NT", S, THEN_LOW.format("S7", "SJ"), "lost to the doubleton queen"),
    "the drop with nine": (NINE_ONSIDE, "7NT", S, THEN_LOW.format("ST", "SK"), "West's queen did not drop"),
    "cashing with nine": (NINE_ONSIDE, "7NT", S, ACE_FIRST.format("ST SK"), "West's queen did not drop"),
    "a finesse with nine": (NINE_OFFSIDE, "7NT", S, THEN_LOW.format("ST", "SJ"), "lost to the doubleton queen"),
    "a bare king": (BARE_KING, "NT", S, "S2 S4 SQ", "right on the odds, and lost to the bare king"),
    "a lead that misses partner's ace": (
        "N:T..AJ.QJ A.AT.QT. Q.Q.K.K9 KJ.K9.9.",
        "NT",
        W,
        "D9",
        "because East had the ♠A",
    ),
    "a bad break": ("N:AKQ6.AKQ2.. 7.876.6543. 5432.543.A. JT98.JT9.2.", "NT", S, "DA D2 H2", "the spades broke 4-1"),
    "a lead from king-queen-jack": (
        "N:432.432.AKQ2.432 T98.AKQJT.43.765 A65.765.JT9.AKQJ KQJ7.98.8765.T98",
        "3NT",
        W,
        "SK",
        "but cost",
    ),
}
MISTAKE_POSITIONS = {
    "the drop with eight": (EIGHT_ONSIDE, "7NT", S, THEN_LOW.format("S7", "SK"), "the ♠J does better in"),
    "cashing with eight": (EIGHT_ONSIDE, "7NT", S, ACE_FIRST.format("S7 SK"), "does better in"),
    "crashing honours": ("N:K2... 65... A3... 87...", "NT", S, "SA S7 SK", "the ♠2 does better in every layout"),
    "discarding a winner": ("N:.A2.. 32... A.3.. .54..", "NT", S, "SA H4 HA", "the ♥2 does better in every layout"),
    "ruffing partner's winner": ("N:.2.A. 2..3. .54.. .A6..", "S", W, "HA H2 S2", "the ♦3 does better in every layout"),
    "a revoke": ("N:A.2.. 3.A.. 2.3.. K.K..", "NT", S, "S2 SK H2", "was a revoke"),
    "crashing honours after a revoke": (
        "N:K2.2.. 5.4.2. A3.A.. 76..3.",
        "NT",
        S,
        "HA D3 H2 D2 SA S6 SK",
        "the ♠2 does better",
    ),
}


@pytest.mark.parametrize("name", [*UNLUCKY_POSITIONS, *MISTAKE_POSITIONS])
def test_textbook_positions(solver, name):
    *position, expected_text = (UNLUCKY_POSITIONS | MISTAKE_POSITIONS)[name]
    play_error = judge_last_card(solver, *position)
    assert play_error.verdict == ("unlucky" if name in UNLUCKY_POSITIONS else "mistake")
    assert expected_text in play_error.verdict_description


def test_the_verdict_is_the_same_each_time(solver):
    position = ("N:AQ.432.. 7.8765.. 32.AKQ.. K654.9..", "NT", S, "S2 S4 SA")
    assert judge_last_card(solver, *position) == judge_last_card(solver, *position)


@pytest.mark.parametrize("name", ["a bare king", "a bad break", "the drop with nine", "crashing honours", "a revoke"])
def test_explanations_are_translated(solver, name):
    *position, _expected_text = (UNLUCKY_POSITIONS | MISTAKE_POSITIONS)[name]
    with use_pseudo_translation():
        assert find_untranslated_words(judge_last_card(solver, *position).verdict_description) == []
