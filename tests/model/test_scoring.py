from itertools import product

import pytest

from cardtable.model.calls import BIDS, CALL_BY_NAME, Contract, Risk
from cardtable.model.game import Game
from cardtable.model.scoring import compute_declarer_score, convert_to_imps
from cardtable.model.seats import Seat, Vulnerability
from tests.samples import needs_solver

# The greatest difference that earns 0 IMPs, 1 IMP, and so on.
IMP_UPPER_BOUNDS = [10, 40, 80, 120, 160, 210, 260, 310, 360, 420, 490, 590, 740, 890, 1090, 1290, 1490, 1740, 1990]
IMP_UPPER_BOUNDS += [2240, 2490, 2990, 3490, 3990]


@pytest.mark.parametrize(
    ("code", "tricks", "not_vulnerable", "vulnerable"),
    [
        ("1C", 7, 70, 70),
        ("4D", 12, 170, 170),
        ("5C", 11, 400, 600),
        ("3H", 9, 140, 140),
        ("4S", 11, 450, 650),
        ("2NT", 10, 180, 180),
        ("3NT", 9, 400, 600),
        ("6D", 12, 920, 1370),
        ("6H", 13, 1010, 1460),
        ("7NT", 13, 1520, 2220),
        ("2DX", 8, 180, 180),
        ("2HX", 8, 470, 670),
        ("1NTX", 9, 380, 580),
        ("1CXX", 8, 430, 630),
        ("1SXX", 7, 520, 720),
        ("7NTXX", 13, 2280, 2980),
        ("4S", 9, -50, -100),
        ("7C", 0, -650, -1300),
        ("4SX", 9, -100, -200),
        ("4SX", 8, -300, -500),
        ("4SX", 7, -500, -800),
        ("4SX", 6, -800, -1100),
        ("4SXX", 9, -200, -400),
        ("7NTXX", 0, -7000, -7600),
    ],
)
def test_declarers_score(code, tricks, not_vulnerable, vulnerable):
    bid = code.rstrip("X")
    contract = Contract(*CALL_BY_NAME[bid], Risk(code.removeprefix(bid)))
    assert compute_declarer_score(contract, tricks, False) == not_vulnerable
    assert compute_declarer_score(contract, tricks, True) == vulnerable
    assert type(compute_declarer_score(contract, tricks, True)) is int


@pytest.mark.parametrize(("imp_count", "upper_bound"), list(enumerate(IMP_UPPER_BOUNDS)))
def test_imps_on_each_side_of_a_boundary(imp_count, upper_bound):
    assert [
        convert_to_imps(upper_bound),
        convert_to_imps(upper_bound + 10),
        convert_to_imps(-upper_bound),
        convert_to_imps(-upper_bound - 10),
    ] == [imp_count, imp_count + 1, -imp_count, -imp_count - 1]


def test_the_ends_of_the_imp_scale():
    assert [convert_to_imps(0), convert_to_imps(15200)] == [0, 24]


@needs_solver
@pytest.mark.parametrize("vulnerable", Vulnerability)
def test_endplay_gives_the_same_score_for_every_contract_and_result(vulnerable):
    from endplay import types

    for bid, risk, declarer in product(BIDS, Risk, Seat):
        contract = Contract(*bid, risk, declarer)
        endplay_contract = types.Contract(f"{bid.code}{declarer.letter}{risk.value}")
        sign = 1 if declarer.letter in "NS" else -1
        for tricks in range(14):
            endplay_contract.result = tricks - 6 - bid.level
            expected = sign * endplay_contract.score(types.Vul.find(vulnerable.value))
            assert Game(contract=contract, result=tricks).compute_score(vulnerable) == expected, (contract, tricks)
