import pytest
from hypothesis import given

from cardtable.model.auction import AnnotatedCall, Auction, IllegalCallError
from cardtable.model.calls import BIDS, CALL_BY_NAME, DOUBLE, PASS, PASSED_OUT, REDOUBLE, Bid, Contract, Risk, Strain
from cardtable.model.cards import Suit
from cardtable.model.seats import Seat
from tests.games import SAMPLE_GAMES, auctions, build_auction
from tests.samples import needs_solver

N, E, S, W = Seat


@pytest.mark.parametrize(
    ("strain", "trumps", "code", "display_text"),
    [
        (Strain.CLUBS, Suit.CLUBS, "2C", "2♣"),
        (Strain.DIAMONDS, Suit.DIAMONDS, "2D", "2♦"),
        (Strain.HEARTS, Suit.HEARTS, "2H", "2♥"),
        (Strain.SPADES, Suit.SPADES, "2S", "2♠"),
        (Strain.NO_TRUMPS, None, "2NT", "2NT"),
    ],
)
def test_each_strain_has_its_trumps_and_its_notations(strain, trumps, code, display_text):
    bid, contract = Bid(2, strain), Contract(2, strain, Risk.REDOUBLED)
    assert Strain.from_trumps(trumps) is strain
    assert contract.trumps is trumps
    assert (bid.code, str(bid)) == (code, display_text)
    assert (contract.code, str(contract)) == (code + "XX", display_text + "XX")
    assert CALL_BY_NAME[code] == CALL_BY_NAME[code[:2]] == CALL_BY_NAME[display_text] == bid


@pytest.mark.parametrize(("call", "names"), [(PASS, "Pass P"), (DOUBLE, "X D Dbl"), (REDOUBLE, "XX R Rdbl")])
def test_the_names_of_the_other_calls(call, names):
    assert call.code == str(call) == names.split()[0]
    assert {CALL_BY_NAME[name] for name in names.upper().split()} == {call}


def test_there_are_35_bids_in_rising_order():
    assert [bid.code for bid in BIDS[:6]] == ["1C", "1D", "1H", "1S", "1NT", "2C"]
    assert (len(BIDS), BIDS[-1].code) == (35, "7NT")
    assert sorted(BIDS) == list(BIDS)
    assert {call for call in CALL_BY_NAME.values() if isinstance(call, Bid)} == set(BIDS)


def test_contracts_with_no_level():
    ending = Contract(0, Strain.HEARTS)
    assert (ending.code, str(ending), ending.is_passed_out) == ("H", "♥", False)
    assert (PASSED_OUT.code, str(PASSED_OUT), PASSED_OUT.is_passed_out) == ("Pass", "Pass", True)
    assert (PASSED_OUT.level, PASSED_OUT.trumps) == (0, None)
    assert PASSED_OUT.rotate(1) == PASSED_OUT


@pytest.mark.parametrize("sample", SAMPLE_GAMES, ids=lambda sample: sample.contract)
def test_a_whole_auction_is_legal_and_has_a_contract_only_at_its_end(sample):
    auction = Auction(sample.dealer)
    for annotated_call in sample.auction.calls:
        assert auction.contract is None
        auction = auction.with_call(annotated_call)
    assert auction == sample.auction
    assert (auction.contract.code, auction.contract.declarer) == (sample.contract, sample.declarer)


@pytest.mark.parametrize(
    ("calls", "code", "declarer"),
    [
        ("P P P P", "Pass", None),
        ("P P P 1C P P P", "1C", W),
        ("1H P 4H P P P", "4H", N),
        ("1C P 1H P 4H P P P", "4H", S),
        ("1H 2H P 4H P P P", "4H", E),  # the other side named hearts first
        ("1H P P 2H P 3H P P P", "3H", W),
        ("1S X P P P", "1SX", N),
        ("1S P P X P P P", "1SX", N),
        ("1S X XX P P P", "1SXX", N),
        ("1S X 2S P P P", "2S", N),
        ("1S X XX 2C P P P", "2C", W),
        ("1S X XX 2C X P P P", "2CX", W),
    ],
)
def test_the_contract_and_its_declarer(calls, code, declarer):
    contract = build_auction(N, calls).contract
    assert (contract.code, contract.declarer) == (code, declarer)


@pytest.mark.parametrize(
    ("calls", "non_bids", "lowest_bid"),
    [
        ("", "Pass", "1C"),
        ("P P P", "Pass", "1C"),
        ("1S", "Pass X", "1NT"),
        ("1NT P", "Pass", "2C"),
        ("1C P P", "Pass X", "1D"),
        ("1C X", "Pass XX", "1D"),
        ("1C X P", "Pass", "1D"),
        ("1C X P P", "Pass XX", "1D"),
        ("1C X XX", "Pass", "1D"),
        ("1C X XX P P", "Pass", "1D"),
        ("1C X 3H", "Pass X", "3S"),
    ],
)
def test_the_legal_calls(calls, non_bids, lowest_bid):
    legal_bids = [bid.code for bid in BIDS[BIDS.index(CALL_BY_NAME[lowest_bid]) :]]
    assert [call.code for call in build_auction(W, calls).list_legal_calls()] == non_bids.split() + legal_bids


def test_nothing_is_higher_than_7nt_and_nothing_follows_the_end():
    assert build_auction(N, "7NT").list_legal_calls() == [PASS, DOUBLE]
    assert build_auction(N, "1C P P P").list_legal_calls() == []


@pytest.mark.parametrize(
    ("calls", "call", "message"),
    [
        ("1H", "1D", "has South bid 1♦, which is not higher than 1♥"),
        ("1H X", "1H", "has West bid 1♥, which is not higher than 1♥"),
        ("", "X", "has East double when there is no opponent's bid to double"),
        ("1H P P", "XX", "has North redouble when no opponent has just doubled"),
        ("P P P P", "1S", "has East call 1♠ after the auction has ended"),
    ],
)
def test_an_illegal_call_is_named(calls, call, message):
    with pytest.raises(IllegalCallError) as exc_info:
        build_auction(E, calls).with_call(AnnotatedCall(CALL_BY_NAME[call]))
    assert str(exc_info.value) == "{subject} " + message


def test_a_call_keeps_its_annotations():
    annotated_call = AnnotatedCall(Bid(2, Strain.CLUBS), True, "strong", "A stretch")
    assert Auction(S).with_call(annotated_call).calls == (annotated_call,)
    assert AnnotatedCall(PASS) == (PASS, False, "", "")


def test_rotation_moves_the_declarer_clockwise():
    auction = build_auction(N, "1C P 1H P 4H P P P")
    assert auction.rotate(1).contract == auction.contract.rotate(1) == Contract(4, Strain.HEARTS, declarer=W)
    assert Contract(1, Strain.CLUBS, declarer=N).rotate(1).declarer is E


@needs_solver
@given(auctions())
def test_endplay_reaches_the_same_contract(auction):
    from endplay import types

    calls = [types.Bid(annotated_call.call.code) for annotated_call in auction.calls]
    endplay_contract = types.Contract.from_auction(types.Player.find(auction.first_seat.letter), calls)
    actual_contract = auction.contract
    assert actual_contract.is_passed_out == endplay_contract.is_passout()
    if not actual_contract.is_passed_out:
        assert (actual_contract.level, actual_contract.declarer.letter) == (
            endplay_contract.level,
            endplay_contract.declarer.abbr,
        )
        assert types.Denom.find(actual_contract.strain.code) == endplay_contract.denom
        assert actual_contract.risk.value == endplay_contract.penalty.abbr.upper()
