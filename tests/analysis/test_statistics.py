import json
from math import comb, exp, log
from random import Random
from statistics import mean, stdev

import pytest

from cardtable.analysis import conditions
from cardtable.analysis.sampling import sampler
from cardtable.analysis.statistics import odds
from cardtable.analysis.statistics.report import format_json_report, format_text_report
from cardtable.analysis.statistics.statistic import Average, Proportion
from cardtable.analysis.statistics.summary import evaluate_fairness, summarise_tally
from cardtable.analysis.statistics.tally import Tally
from cardtable.model.cards import BRIDGE_ORDER, NEW_DECK
from cardtable.model.rules import BRIDGE
from cardtable.tasks import run_to_completion


def generate_fair_deals(count, rng):
    decks = (rng.sample(NEW_DECK, 52) for _ in range(count))
    return [tuple(tuple(deck[seat::4]) for seat in range(4)) for deck in decks]


def summarise_deals(deals):
    tally = Tally()
    for hands in deals:
        tally.add(hands)
    return summarise_tally(tally)


def to_percentages(probabilities, keys):
    return [round(100 * probabilities[key], 2) for key in keys]


def test_the_odds_are_those_of_the_standard_tables():
    assert to_percentages(
        odds.compute_shape_distribution(), [(4, 4, 3, 2), (5, 3, 3, 2), (4, 3, 3, 3), (7, 2, 2, 2)]
    ) == [
        21.55,
        15.52,
        10.54,
        0.51,
    ]
    assert len(odds.compute_shape_distribution()) == 39
    assert to_percentages(odds.compute_point_distribution(), [0, 10, 15, 20]) == [0.36, 9.41, 4.42, 0.64]
    assert to_percentages(odds.compute_best_fit_distribution(), [7, 8, 9, 10]) == [15.74, 45.74, 28.10, 8.67]
    assert to_percentages(odds.compute_break_distribution(5), [(3, 2), (4, 1), (5, 0)]) == [67.83, 28.26, 3.91]
    assert to_percentages(odds.compute_break_distribution(6), [(3, 3), (4, 2)]) == [35.53, 48.45]
    assert to_percentages(odds.compute_break_distribution(4), [(2, 2), (3, 1), (4, 0)]) == [40.70, 49.74, 9.57]
    north = summarise_deals([]).seats[0]
    assert [round(100 * proportion.probability, 1) for proportion in north.categories.values()] == [
        47.6,
        30.8,
        5.1,
        20.6,
        4.0,
    ]
    assert north.points.expected == pytest.approx(10)
    assert north.standard_deviation.expected**2 == pytest.approx(290 / 17)


def test_the_counts_agree_with_a_plain_count():
    deals = generate_fair_deals(200, Random(1))
    summary = summarise_deals(deals)
    report = json.loads(format_json_report(summary, evaluate_fairness(summary)))
    lengths = [[[sum(card.code[0] == suit for card in hand) for suit in "SHDC"] for hand in deal] for deal in deals]
    for seat, letter in enumerate("NESW"):
        points = [sum(" JQKA".find(card.code[1]) for card in deal[seat] if card.rank > 10) for deal in deals]
        assert report["points"][letter] == pytest.approx(mean(points))
        assert report["spread"][letter] == pytest.approx(stdev(points), abs=1e-4)
        assert report["lengths"][letter]["H"] == pytest.approx(mean(deal[seat][1] for deal in lengths))
        assert report["hands"][letter]["void"]["seen"] == sum(0 in deal[seat] for deal in lengths)
        assert report["hands"][letter]["6+"]["seen"] == sum(max(deal[seat]) > 5 for deal in lengths)
    observed = sum(sorted(hand) == [1, 3, 4, 5] for deal in lengths for hand in deal)
    assert report["shapes"]["5431"] == {"seen": observed, "expected": 103.45}
    best_fits = [max(east + west for east, west in zip(deal[1], deal[3], strict=True)) for deal in lengths]
    assert report["fits"]["EW"]["9"] == {"seen": best_fits.count(9), "expected": 56.2}
    splits = [
        sorted((deal[side][suit], deal[side + 2][suit])) for deal in lengths for side in (0, 1) for suit in range(4)
    ]
    eight_card_fit_count = sum(sum(split) == 5 for split in splits)
    assert report["breaks"]["8"]["4-1"] == {
        "seen": splits.count([1, 4]),
        "expected": round(eight_card_fit_count * 13 / 46, 2),
    }


def test_repeats_endings_and_unknown_hands_are_left_out():
    (deal,) = generate_fair_deals(1, Random(2))
    north, east, south, west = deal
    reordered = tuple(hand[::-1] for hand in deal)
    ending = tuple(hand[:3] for hand in deal)
    summary = summarise_deals([deal, reordered, deal, ending, (north, None, south, None), (north, east, west, south)])
    assert summary.deal_count == 2
    assert summary.notes == (
        "left out 2 repeats, since a deal counts once",
        "left out 1 ending",
        "left out 1 board with unknown hands",
    )


@pytest.mark.parametrize("observed", [0, 1, 12, 20, 24])
def test_the_bound_is_never_below_the_exact_tail(observed):
    tail = range(observed + 1) if observed < 6 else range(observed, 25)
    exact = sum(comb(24, count) * 0.25**count * 0.75 ** (24 - count) for count in tail)
    proportion = Proportion("", observed, 24, 0.25)
    assert exact * 0.999999 <= exp(-proportion.compute_surprisal()) <= 6 * exact
    assert Average("", observed / 24, 24, {0: 0.75, 1: 0.25}).compute_surprisal() == pytest.approx(
        proportion.compute_surprisal()
    )


def test_the_four_hands_of_a_deal_are_one_trial():
    suits = tuple(BRIDGE_ORDER[start : start + 13] for start in range(0, 52, 13))
    summary = summarise_deals([suits])
    assert summary.shapes["13000"].compute_surprisal() == pytest.approx(log(comb(52, 13) / 4))
    assert evaluate_fairness(summary).is_significant
    assert "13000" in format_text_report(summary, evaluate_fairness(summary))


@pytest.mark.parametrize(("size", "set_count"), [(1, 100), (2, 100), (8, 100), (24, 100), (3000, 3)])
def test_the_false_positive_rate_is_within_the_significance_level(size, set_count):
    rng = Random(size)
    verdicts = [evaluate_fairness(summarise_deals(generate_fair_deals(size, rng))) for _ in range(set_count)]
    assert sum(verdict.is_significant for verdict in verdicts) <= set_count / 100
    for level in (0.05, 0.2, 0.5):
        assert sum(verdict.p_value < level for verdict in verdicts) <= level * set_count


@pytest.mark.parametrize(
    ("condition_text", "expected_phrases"),
    [
        ("N: 15-17 hcp, balanced", "North's average number of points is 1"),
        ("E: 6+ hearts", "East"),
        ("S: 5+ spades", "South's average number of spades is 5."),
        ("W: 9-11 hcp", "the spread of West's points is 0."),
        ("NS: 9+ clubs", "clubs|North-South|fits"),
    ],
)
def test_it_notices_a_set_dealt_to_conditions(condition_text, expected_phrases):
    plan = run_to_completion(sampler.build_sampling_plan(conditions.parse_conditions(condition_text)))
    for seed in "abcde":
        boards = filter(None, sampler.generate_boards(24, seed, plan))
        verdict = evaluate_fairness(summarise_deals(board.get_hands(BRIDGE) for board in boards))
        assert verdict.message.startswith("A fair shuffle would give a set this odd less than once in")
        assert any(phrase in verdict.message for phrase in expected_phrases.split("|"))
