from collections import Counter
from itertools import islice
from math import comb

import pytest

from cardtable.analysis.conditions import matches_conditions, parse_conditions
from cardtable.analysis.sampling import sampler
from cardtable.analysis.sampling.linear_terms import build_linear_counter
from cardtable.analysis.sampling.sampler import SamplingPlan, UnsatisfiableError, build_sampling_plan, generate_boards
from cardtable.model.cards import NEW_DECK
from cardtable.model.hands import compute_shape
from cardtable.model.seats import Seat
from cardtable.model.shuffling import SeededRandom
from cardtable.tasks import run_to_completion
from tests.samples import format_dotted_deal, parse_cards

HAND_COUNT = comb(52, 13)
TWO_SEATS = "N: 5+ spades; S: 4+ spades"


def build_plan(text, hand_size=13):
    return run_to_completion(build_sampling_plan(parse_conditions(text), hand_size))


def draw_deals(sampling_plan, count):
    return list(islice(filter(None, sampling_plan.iter_draws(SeededRandom("test"))), count))


def count_spade_layouts(north, south):
    return comb(13, north) * comb(39, 13 - north) * comb(13 - north, south) * comb(26 + north, 13 - south)


def compute_spade_chi_square(deals):
    """Return chi-square against the exact odds of TWO_SEATS, in five cells. Unbiased is under 18.5 (p = 0.001)."""

    def get_cell(north, south):
        return (north, south) if north < 7 and south < 6 else "longer"

    exact_counts = Counter()
    for north in range(5, 10):
        for south in range(4, 14 - north):
            exact_counts[get_cell(north, south)] += count_spade_layouts(north, south)
    observed = Counter(
        get_cell(compute_shape(hands[Seat.NORTH])[0], compute_shape(hands[Seat.SOUTH])[0]) for hands in deals
    )
    expected = {key: len(deals) * layout_count / exact_counts.total() for key, layout_count in exact_counts.items()}
    return sum((observed[key] - count) ** 2 / count for key, count in expected.items())


@pytest.mark.parametrize(
    ("text", "probability"),
    [
        ("N: 37 hcp", 4 / HAND_COUNT),
        ("N: 0 hcp", comb(36, 13) / HAND_COUNT),
        ("W: 4333", 4 * comb(13, 4) * comb(13, 3) ** 3 / HAND_COUNT),
        ("W: 5=4=3=1", comb(13, 5) * comb(13, 4) * comb(13, 3) * 13 / HAND_COUNT),
        ("S: has SA SK", 13 * 12 / (52 * 51)),
        ("NS: 13 hearts", comb(39, 13) / comb(52, 26)),
        ("N: 6 spades; S: 5 spades", count_spade_layouts(6, 5) / (HAND_COUNT * comb(39, 13))),
    ],
)
def test_exact_odds(text, probability):
    sampling_plan = build_plan(text)
    assert sampling_plan.counter.probability == pytest.approx(probability, rel=1e-12)
    assert "counted exactly" in sampling_plan.odds


def test_five_card_hands_have_odds_of_their_own():
    sampling_plan = build_plan("N: 5 hearts", hand_size=5)
    assert sampling_plan.counter.probability == pytest.approx(comb(13, 5) / comb(52, 5))
    assert [len(hand) for hand in draw_deals(sampling_plan, 1)[0]] == [5] * 4


def test_conditions_on_two_seats_are_drawn_fairly():
    assert compute_spade_chi_square(draw_deals(build_plan(TWO_SEATS), 4000)) < 18.5


def test_rejection_sampling_is_unbiased():
    north, south = parse_conditions(TWO_SEATS)
    assert (
        compute_spade_chi_square(
            draw_deals(
                SamplingPlan(run_to_completion(build_linear_counter((north,), 13).run(10**6)), (south,), ""), 3000
            )
        )
        < 18.5
    )


def test_the_fairness_test_catches_a_sampler_that_redraws_only_the_second_seat():
    rng, deals = SeededRandom("biased"), []
    for hands in draw_deals(build_plan("N: 5-9 spades"), 3000):
        remaining_cards = sum(hands[1:], ())
        while compute_shape((remaining_cards := rng.shuffle_cards(remaining_cards))[:13])[0] < 4:
            pass
        deals.append((hands[0], None, remaining_cards[:13], None))
    assert compute_spade_chi_square(deals) > 18.5


def test_equivalent_cards_are_distributed_uniformly():
    deals = draw_deals(build_plan("NS: has SA, 40 hcp"), 2000)
    ace, two = parse_cards("HA C2")
    assert sum(ace in hands[Seat.NORTH] for hands in deals) == pytest.approx(1000, abs=75)
    assert sum(two in hands[Seat.EAST] for hands in deals) == pytest.approx(2000 * 13 / 36, abs=75)


def test_past_the_budget_the_odds_are_called_an_estimate_and_deals_still_fit(monkeypatch):
    text = "N: 15-17 hcp, balanced; S: 5+ hearts"
    assert build_plan(text).odds == "1 deal in 122 (counted exactly)"
    monkeypatch.setattr(sampler, "_BUDGET", 90_000)
    sampling_plan = build_plan(text)
    assert sampling_plan.uncounted_conditions
    assert sampling_plan.odds.endswith("(an estimate)")
    assert 90 < float(sampling_plan.odds.split()[4]) < 160
    for hands in draw_deals(sampling_plan, 20):
        assert matches_conditions(hands, parse_conditions(text))
        assert Counter(sum(hands, ())) == Counter(NEW_DECK)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("N: 38+ hcp", "at most 37 points"),
        ("N: 7+ spades; S: 7+ spades", "14 spades, and the deck has 13"),
        ("N: 21+ hcp; E: 21+ hcp", "42 points, and the deck has 40"),
        ("N: balanced, 6+ hearts", "4333, 4432 or 5332"),
        ("N: balanced, 5+ spades, 4+ hearts", "4333, 4432 or 5332"),
        ("N: 7+ spades, 7+ clubs", "a hand has 13 cards"),
        ("N: 14 clubs", "the deck has 13"),
        ("W: 5 clubs; N: has SA; S: has SA", '"N: has SA; S: has SA" is impossible'),
    ],
)
def test_unsatisfiable_conditions_are_rejected_with_a_reason(text, reason):
    with pytest.raises(UnsatisfiableError, match=reason):
        build_plan(text)


def test_a_search_that_finds_nothing_gives_up(monkeypatch):
    monkeypatch.setattr(sampler, "_MAX_PLAIN_MISSES", 50)
    with pytest.raises(UnsatisfiableError, match="gave up"):
        draw_deals(
            SamplingPlan(run_to_completion(build_linear_counter((), 13).run(1)), parse_conditions("N: 37 hcp"), ""), 1
        )


@pytest.mark.parametrize(
    ("text", "second_deal"),
    [
        (
            "N: 15-17 hcp, balanced; S: 5+ hearts",
            "N:A4.K73.KJ754.A72 Q8765.J4.AT.J643 T.QT9652.86.Q985 KJ932.A8.Q932.KT",
        ),
        ("NS: 33+ hcp; W: has SA", "N:Q.KJ7.AK54.AQJ32 853.96542.Q93.T4 KJ42.AQ83.72.K76 AT976.T.JT86.985"),
        (
            "N: 12-14 hcp, balanced; S: 8+ hcp, 5+ spades; E: 6-10 hcp, 6 hearts; W: 4+ clubs",
            "N:KQJ.65.QJ962.AJ5 3.QJ9874.K85.632 AT8752.AK3.T74.T 964.T2.A3.KQ9874",
        ),
    ],
)
def test_a_seed_gives_the_pinned_deals(text, second_deal):
    assert format_dotted_deal(list(filter(None, generate_boards(2, "lesson", build_plan(text))))[1]) == second_deal
