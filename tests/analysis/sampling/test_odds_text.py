import re
from math import comb

import pytest

from cardtable.analysis.sampling import alternatives
from cardtable.analysis.sampling.odds_text import format_estimated_odds, format_exact_odds
from tests.analysis.sampling.test_sampler import build_plan


def parse_bounds(odds):
    """Return the minimum and maximum probability that the text allows."""
    numbers = [int(digits.replace(",", "")) for digits in re.findall(r"\d[\d,]*", re.sub("1 (deal )?in", "", odds))]
    if "%" in odds:
        return (numbers[0] - numbers[1]) / 100, (numbers[0] + numbers[1]) / 100
    if "±" in odds:
        return 1 / (numbers[0] + numbers[1]), 1 / max(1, numbers[0] - numbers[1])
    if "between" in odds:
        return 1 / numbers[0], 1 / numbers[1]
    return (0, 1 / numbers[0]) if "rarer" in odds else (0.99, 1)


@pytest.mark.parametrize("sampled_fraction", [1, 0.3, 1e-7])
@pytest.mark.parametrize("probability", [0.0002, 0.003, 0.03, 0.2, 0.953, 0.999])
def test_the_confidence_interval_covers_the_true_probability(probability, sampled_fraction):
    coverage = 0
    for hits in range(1001):
        lower_bound, upper_bound = parse_bounds(format_estimated_odds(hits, 1000, sampled_fraction))
        if lower_bound <= probability * sampled_fraction <= upper_bound:
            coverage += comb(1000, hits) * probability**hits * (1 - probability) ** (1000 - hits)
    assert coverage > 0.975


def test_a_margin_that_would_round_to_the_whole_figure_is_given_as_bounds():
    # 25 hits in 1,000 put the probability between 1.5% and 4.1%: here 1 deal in 33,000 to 1 in 12,000.
    assert format_estimated_odds(25, 1000, 0.002) == "between 1 deal in 40,000 and 1 in 10,000"


@pytest.mark.parametrize("length", [5, 6, 7])
def test_overlapping_alternatives_are_estimated_closely(monkeypatch, length):
    monkeypatch.setattr(alternatives, "_MAX_DISJOINT_CASES", 1)
    single_probability = sum(comb(13, n) * comb(39, 13 - n) for n in range(length, 14)) / comb(52, 13)
    pair_probability = sum(
        comb(13, n) * comb(39, 13 - n) * comb(13 - n, m) * comb(26 + n, 13 - m)
        for n in range(length, 14)
        for m in range(length, 14 - n)
    ) / (comb(52, 13) * comb(39, 13))
    exact_probability = 4 * single_probability - 6 * pair_probability  # no three hands hold five spades each
    lower_bound, upper_bound = parse_bounds(
        build_plan(" or ".join(f"({seat}: {length}+ spades)" for seat in "NESW")).odds
    )
    assert lower_bound <= exact_probability <= upper_bound
    assert upper_bound - lower_bound < 0.09


def test_cases_that_add_up_to_more_than_all_deals(monkeypatch):
    monkeypatch.setattr(alternatives, "_MAX_DISJOINT_CASES", 1)
    exact_probability = 1 - 13**4 / comb(52, 4)  # unless each hand has one ace
    odds = build_plan(" or ".join(f"({seat}: not has SA, not has HA, not has DA, not has CA)" for seat in "NESW")).odds
    lower_bound, upper_bound = parse_bounds(odds)
    assert lower_bound <= exact_probability <= upper_bound
    assert upper_bound - lower_bound < 0.05


def test_an_exact_count_claims_no_digits_that_a_float_lacks():
    assert format_exact_odds(1 / 53644737765488792839237440000) == f"1 deal in {54 * 10**27:,}, to two figures"
