"""`makes`, against whole trick tables that endplay works out in this process."""

from functools import cache

import pytest
from endplay.dds import calc_dd_table
from endplay.types import Deal, Denom, Player

from cardtable import DealError, shuffle
from cardtable.analysis.conditions import ConditionSyntaxError, collect_warnings, format_conditions, parse_conditions
from cardtable.analysis.conditions.solver_predicates import ConditionEvaluator, without_makes
from cardtable.analysis.sampling import sampler
from cardtable.model.hands import get_card_points
from cardtable.tasks import run_to_completion
from tests.samples import format_dotted_deal, read_single_board

STRONG_CONDITION = "NS: 24+ hcp"


@cache
def solve_table(deal):
    return calc_dd_table(Deal(deal))


def get_tricks(board, seat, strain):
    return solve_table(format_dotted_deal(board))[Denom.find(strain), Player.find(seat)]


def count_points(board, seat):
    return sum(map(get_card_points, board.fixed_hands["NESW".index(seat)]))


def deal_boards(count, text):
    return list(
        sampler.generate_boards(count, "makes", run_to_completion(sampler.build_sampling_plan(parse_conditions(text))))
    )


@pytest.fixture(scope="module")
def strong_boards():
    return deal_boards(14, STRONG_CONDITION)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S: makes 4♠", "S: makes 4S"),
        ("south: MAKES 4♥\ufe0f", "S: makes 4H"),
        ("NS: makes 3N", "NS: makes 3NT"),
        ("N-S: make 3nt", "NS: makes 3NT"),
        ("E: can make 1 no trump", "E: makes 1NT"),
        ("E: makes 6 no-trumps", "E: makes 6NT"),
        ("W: makes 5 diamonds", "W: makes 5D"),
        ("S: makes 4S or 4♥ or 3nt", "S: makes 4S or makes 4H or makes 3NT"),
        ("S: 5 spades or 4H", "S: 5 spades or 4 hearts"),
    ],
)
def test_accepted_notations(text, expected):
    assert format_conditions(parse_conditions(text)) == expected


@pytest.mark.parametrize("contract", ["", "8S", "0C", "4", "S", "4SX", "4S 4H", "game", "44S"])
def test_an_invalid_contract_reports_its_span(contract):
    text = f"S: makes {contract}".strip()
    with pytest.raises(ConditionSyntaxError, match="needs one contract") as exception_info:
        parse_conditions(text)
    assert exception_info.value.span == (3, len(text))


def test_a_length_that_looks_like_a_second_contract_gets_a_warning():
    assert collect_warnings(parse_conditions("S: makes 4S, 4H")) == [
        '"4H" is read as the length of a suit: for the contract, write "makes 4H"'
    ]


PREDICATES = {
    "S: makes 4S": lambda board: get_tricks(board, "S", "S") >= 10,
    "N: makes 2C": lambda board: get_tricks(board, "N", "C") >= 8,
    "NS: makes 3NT": lambda board: max(get_tricks(board, seat, "N") for seat in "NS") >= 9,
    "N: makes 3H, not makes 5H": lambda board: get_tricks(board, "N", "H") in (9, 10),
    "N: 15+ hcp or makes 5D": lambda board: count_points(board, "N") >= 15 or get_tricks(board, "N", "D") >= 11,
    "not (N: 12+ hcp; S: makes 3NT)": lambda board: count_points(board, "N") < 12 or get_tricks(board, "S", "N") < 9,
    "S: not (14+ hcp or makes 4H)": lambda board: count_points(board, "S") < 14 and get_tricks(board, "S", "H") < 10,
    "(N: 13+ hcp, makes 4H) or (S: 13+ hcp, makes 4S)": lambda board: any(
        count_points(board, seat) >= 13 and get_tricks(board, seat, strain) >= 10 for seat, strain in ("NH", "SS")
    ),
}


@pytest.mark.parametrize("text", PREDICATES)
def test_a_deal_meets_what_its_trick_table_says(text, strong_boards, solver):
    expected = list(map(PREDICATES[text], strong_boards))
    assert set(expected) == {True, False}
    assert [
        run_to_completion(ConditionEvaluator(solver).matches(board.fixed_hands, parse_conditions(text)))
        for board in strong_boards
    ] == expected


def test_it_matters_which_partner_declares(solver):
    # West's lead runs up to South's ♠K. East's lead goes through it.
    hands = read_single_board("N:32.AKQJ.AKQJ.T98 QJT98.432.432.32 K4.T98.T98.AKQJ7 A765.765.765.654").fixed_hands
    results = [
        run_to_completion(ConditionEvaluator(solver).matches(hands, parse_conditions(f"{seat}: makes 3NT")))
        for seat in ("N", "S", "NS")
    ]
    assert results == [False, True, True]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("N: 12+ hcp, makes 4S", "N: 12+ hcp"),
        ("N: 12+ hcp or makes 4S", ""),
        ("N: not (12+ hcp, makes 4S)", ""),
        ("N: not (12+ hcp or makes 4S)", "N: not 12+ hcp"),
        ("(N: 22+ hcp, makes 6S) or (S: 22+ hcp, not makes 6S)", "(N: 22+ hcp) or (S: 22+ hcp)"),
    ],
)
def test_solver_terms_are_relaxed_for_counting(text, expected):
    assert format_conditions(without_makes(parse_conditions(text))) == expected


def test_makes_only_filters_the_deals_that_the_seed_gives(strong_boards):
    expected = [format_dotted_deal(board) for board in strong_boards if get_tricks(board, "S", "S") >= 10]
    boards = deal_boards(len(expected), f"{STRONG_CONDITION}; S: makes 4S")
    assert list(map(format_dotted_deal, boards)) == expected
    assert [board.number for board in boards] == list(range(1, len(expected) + 1))


def test_a_slam_among_any_deals_is_found():
    assert [get_tricks(board, "W", "H") >= 12 for board in deal_boards(2, "W: makes 6H")] == [True, True]


def test_an_unsatisfiable_search_ends_at_a_fixed_count():
    # Each deal is one solver query at the seven level, and East's ace ends it at once.
    with pytest.raises(DealError, match='gave up after 3,001 deals, of which none met "makes"'):
        shuffle(seed="a", where="N: makes 7NT; E: has SA")


def test_the_odds_do_not_claim_to_count_makes():
    assert run_to_completion(sampler.build_sampling_plan(parse_conditions("S: has SA, makes 4S"))).odds.startswith(
        '1 deal in 4 (counted exactly) before "makes"'
    )
    assert run_to_completion(sampler.build_sampling_plan(parse_conditions("S: makes 4S"))).odds.startswith(
        "an unknown share"
    )


def test_short_hands_are_rejected():
    with pytest.raises(DealError, match="needs hands of 13 cards, and these rules deal 5"):
        shuffle(where="S: makes 1C", rules="five-card")
