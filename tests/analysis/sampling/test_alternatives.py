"""Dealing to conditions with `or`, `not` and the terms that are more than a sum."""

from collections import Counter
from itertools import product
from math import comb, prod

import pytest

from cardtable.analysis.sampling import alternatives, sampler
from cardtable.analysis.sampling.sampler import UnsatisfiableError, generate_boards
from cardtable.model.cards import NEW_DECK
from cardtable.model.hands import compute_shape
from tests.analysis.sampling.test_sampler import HAND_COUNT, build_plan, count_spade_layouts, draw_deals
from tests.samples import format_dotted_deal, parse_cards

HAND_COUNT_BY_SHAPE = {
    lengths: prod(comb(13, n) for n in lengths) for lengths in product(range(14), repeat=4) if sum(lengths) == 13
}


def compute_shape_probability(predicate):
    return sum(hand_count for lengths, hand_count in HAND_COUNT_BY_SHAPE.items() if predicate(*lengths)) / HAND_COUNT


def compute_spade_probability(predicate):
    pairs = [(north, south) for north in range(14) for south in range(14 - north) if predicate(north, south)]
    return sum(count_spade_layouts(*pair) for pair in pairs) / (HAND_COUNT * comb(39, 13))


def assert_frequency(hits, probability):
    assert sum(hits) / len(hits) == pytest.approx(
        probability, abs=3.3 * (probability * (1 - probability) / len(hits)) ** 0.5
    )


def test_hands_with_both_majors_get_their_exact_share():
    plan = build_plan("N: 4+ spades or 4+ hearts")
    either_probability = compute_shape_probability(lambda s, h, d, c: s >= 4 or h >= 4)
    both_probability = compute_shape_probability(lambda s, h, d, c: s >= 4 and h >= 4)
    assert plan.counter.probability == pytest.approx(either_probability, rel=1e-12)
    assert plan.odds == f"{either_probability:.1%} of deals (counted exactly)"
    assert_frequency(
        [min(compute_shape(hands[0])[:2]) >= 4 for hands in draw_deals(plan, 4000)],
        both_probability / either_probability,
    )


@pytest.mark.parametrize(("max_disjoint_cases", "expected_suffix"), [(8, "(counted exactly)"), (1, "(an estimate)")])
def test_alternatives_between_seats_that_overlap_are_drawn_fairly(monkeypatch, max_disjoint_cases, expected_suffix):
    monkeypatch.setattr(alternatives, "_MAX_DISJOINT_CASES", max_disjoint_cases)
    plan = build_plan("(N: 4+ spades) or (NS: 8+ spades; S: 3+ spades)")
    assert plan.odds.endswith(expected_suffix)
    either_probability = compute_spade_probability(lambda n, s: n >= 4 or (n + s >= 8 and s >= 3))
    lengths = [(compute_shape(hands[0])[0], compute_shape(hands[2])[0]) for hands in draw_deals(plan, 3000)]
    for predicate in (lambda n, s: n >= 4 and n + s >= 8 and s >= 3, lambda n, s: n < 4 and n + s >= 8):
        assert_frequency(
            [predicate(*pair) for pair in lengths], compute_spade_probability(predicate) / either_probability
        )


@pytest.mark.parametrize(
    ("text", "probability"),
    [
        ("N: 55xx", compute_shape_probability(lambda *lengths: lengths.count(5) == 2)),
        (
            "N: hearts > spades, not 0 any suit",
            compute_shape_probability(lambda s, h, d, c: h > s and min(s, d, c) > 0),
        ),
        ("N: 12 controls", comb(44, 5) / HAND_COUNT),
        ("N: 3 of top 3 clubs", comb(49, 10) / HAND_COUNT),
        ("N: 12 losers", 4 * comb(10, 4) * comb(10, 3) ** 3 / HAND_COUNT),
        ("N: 1 clubs, stopper in clubs", comb(39, 12) / HAND_COUNT),
        ("(N: 6+ spades) or (S: 5+ spades)", compute_spade_probability(lambda n, s: n >= 6 or s >= 5)),
        ("not (N: 3+ spades; S: 3+ spades)", compute_spade_probability(lambda n, s: n < 3 or s < 3)),
    ],
)
def test_exact_odds(text, probability):
    plan = build_plan(text)
    assert plan.counter.probability == pytest.approx(probability, rel=1e-12)
    assert "counted exactly" in plan.odds


def test_unconstrained_cards_are_distributed_uniformly():
    deals = draw_deals(build_plan("NS: 40 hcp or 41 hcp"), 2000)
    ace, two = parse_cards("HA C2")
    assert all(Counter(sum(hands, ())) == Counter(NEW_DECK) for hands in deals[:50])
    assert_frequency([ace in hands[0] for hands in deals], 1 / 2)
    assert_frequency([two in hands[1] for hands in deals], 13 / 36)
    assert_frequency([two in hands[2] for hands in deals], 5 / 36)


def test_five_card_hands():
    plan = build_plan("W: 5 major", hand_size=5)
    assert plan.counter.probability == pytest.approx(2 * comb(13, 5) / comb(52, 5))
    assert [len(hand) for hand in draw_deals(plan, 1)[0]] == [5] * 4
    assert draw_deals(build_plan("N: 0-1 hcp; E: 0-1 hcp; S: 0-1 hcp; W: 0-1 hcp", hand_size=5), 1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            "N: 15-17 hcp, balanced, 4+ spades; E: 11+ hcp, 5+ hearts; S: 8+ hcp, 4+ spades; "
            "W: 6+ hcp, 4+ hearts, has SA SK",
            "needs 41 points, and the deck has 40",
        ),
        ("N: 0-6 hcp; E: quiet; S: quiet; W: quiet", "at most 39 points"),
        ("N: balanced; E: balanced; S: balanced; W: 8+ any suit", "shapes do not add up"),
        ("N: 10+ controls; S: has HA HK DA; E: quiet", '^"N: 10. controls; S: has HA HK DA" .* 15 controls'),
        ("N: 12+ hcp or 20+ hcp; S: 8+ hcp; NS: 0-19 hcp", "N and S need 20 points between them"),
        ("N: 2+ of top 3 hearts; S: 2+ of top 3 hearts", "too few top cards"),
        ("(N: 21+ hcp; S: 21+ hcp) or (N: 7+ spades; S: 7+ spades)", "no alternative .* 42 points.* 14 spades"),
        ("N: 5 hcp, quiet, 6+ major", '^"N: quiet, 6. major" .* no suit of six'),
        ("N: 7+ major, 7+ minor", "no hand of 13 cards has those lengths"),
        ("N: 0 losers, 0-3 hcp", "no hand of 13 cards"),
        ("N: 13 losers", "at most 12 losers"),
        ("N: 4 of top 3 hearts", "the suit has only 3"),
        ("N: not 0+ hcp", "no number of points"),
        ("NS: not has SA; EW: not has SA", "one hand only"),
    ],
)
def test_unsatisfiable_conditions_are_rejected_with_a_reason(text, reason):
    with pytest.raises(UnsatisfiableError, match=reason):
        build_plan(text)


def test_a_search_that_finds_nothing_gives_up(monkeypatch):
    plan = build_plan("N: 15-17 hcp, balanced; S: 4+ major; E: quiet; W: quiet")
    monkeypatch.setattr(sampler, "_MAX_MIXTURE_MISSES", 2)
    with pytest.raises(UnsatisfiableError, match="gave up after 2 tries"):
        draw_deals(plan, 100)


@pytest.mark.parametrize(
    ("text", "second_deal"),
    [
        ("N: 23+ hcp; S: 7+ major", "N:AK5.AK863.AKQT.A 43.T5.8543.KQ964 JT98762.97.J.JT5 Q.QJ42.9762.8732"),
        (
            "(N: 5+ hearts; S: 3+ hearts) or (N: 6+ spades, 0-5 losers)",
            "N:J65.AKJ72..QJ875 Q972.T9653.KT6.T K.Q84.9754.AK643 AT843..AQJ832.92",
        ),
        (
            "N: 15-17 hcp, balanced; S: 8+ hcp, 4+ major; E: quiet; W: quiet",
            "N:J97.KJ98.JT9.AKQ K43.A53.K62.8654 AQ82.QT.A84.T972 T65.7642.Q753.J3",
        ),
        (
            "N: 20-21 hcp, balanced; S: 55xx, 5+ hearts, 10+ hcp; E: quiet",
            "N:AQT.AKJ.A652.QT9 J54.74.Q87.K8432 K.QT853.J3.AJ765 987632.962.KT94.",
        ),
    ],
)
def test_a_seed_gives_the_pinned_deals(text, second_deal):
    assert format_dotted_deal(list(filter(None, generate_boards(2, "lesson", build_plan(text))))[1]) == second_deal
