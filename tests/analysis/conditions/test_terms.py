"""Each term compared with a plain predicate over hands written as text, both when checked and when counted."""

import random
import re
from functools import cache

import pytest

from cardtable.analysis.conditions import format_conditions, matches_conditions, parse_conditions
from cardtable.analysis.sampling.sampler import build_sampling_plan
from cardtable.model.cards import NEW_DECK
from cardtable.model.shuffling import SeededRandom
from cardtable.tasks import run_to_completion


class ReferenceHand:
    def __init__(self, cards):
        codes = {card.code for card in cards}
        self.suits = ["".join(rank for rank in "AKQJT98765432" if suit + rank in codes) for suit in "SHDC"]
        self.spades, self.hearts, self.diamonds, self.clubs = self.suits
        self.lengths = self.s, self.h, self.d, self.c = [len(suit) for suit in self.suits]
        self.all_ranks = "".join(self.suits)
        self.hcp = count_points(self.all_ranks)
        self.is_balanced = sorted(self.lengths) in ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])


def count_points(ranks):
    return 4 * ranks.count("A") + 3 * ranks.count("K") + 2 * ranks.count("Q") + ranks.count("J")


def count_losers(suit):
    top_ranks = re.sub("[^AKQ]", "x", suit[:3])
    short_suit_losers = {
        "": 0,
        "A": 0,
        "K": 1,
        "Q": 1,
        "x": 1,
        "AK": 0,
        "AQ": 1,
        "Ax": 1,
        "KQ": 1,
        "Kx": 1,
        "Qx": 2,
        "xx": 2,
    }
    return short_suit_losers.get(top_ranks, top_ranks.count("x"))


PREDICATES = {
    "N: 8+ hcp, 4+ hearts or 4+ spades": lambda n, e, s, w: n.hcp >= 8 and (n.h >= 4 or n.s >= 4),
    "N: not balanced or 12+ hcp": lambda n, e, s, w: not n.is_balanced or n.hcp >= 12,
    "N: not (balanced or 12+ hcp)": lambda n, e, s, w: not n.is_balanced and n.hcp < 12,
    "N: not not 4 clubs": lambda n, e, s, w: n.c == 4,
    "N: (15-17 hcp, balanced) or 19+ hcp": lambda n, e, s, w: (15 <= n.hcp <= 17 and n.is_balanced) or n.hcp >= 19,
    "(N: 5+ hearts; S: 3+ hearts) or (N: 6+ spades)": lambda n, e, s, w: (n.h >= 5 and s.h >= 3) or n.s >= 6,
    "not (N: 10+ hcp; S: 10+ hcp); E: 4+ clubs": lambda n, e, s, w: min(n.hcp, s.hcp) < 10 and e.c >= 4,
    "not ((N: 5+ clubs) or (EW: 22+ hcp))": lambda n, e, s, w: n.c < 5 and e.hcp + w.hcp < 22,
    "S: 5+ major": lambda n, e, s, w: max(s.s, s.h) >= 5,
    "S: 4 minor": lambda n, e, s, w: 4 in (s.d, s.c),
    "NS: 8+ major": lambda n, e, s, w: n.s + s.s >= 8 or n.h + s.h >= 8,
    "E: 0-1 any suit": lambda n, e, s, w: min(e.lengths) <= 1,
    "W: 55xx": lambda n, e, s, w: w.lengths.count(5) == 2,
    "W: 6-3-x-x": lambda n, e, s, w: 6 in w.lengths and 3 in w.lengths,
    "W: 4=x=x=4": lambda n, e, s, w: w.s == 4 and w.c == 4,
    "N: hearts > spades": lambda n, e, s, w: n.h > n.s,
    "N: clubs >= diamonds": lambda n, e, s, w: n.c >= n.d,
    "N: ♣ < ♠, hearts <= clubs": lambda n, e, s, w: n.h <= n.c < n.s,
    "EW: hearts = clubs": lambda n, e, s, w: e.h + w.h == e.c + w.c,
    "E: 2+ of top 3 hearts": lambda n, e, s, w: len(set(e.hearts) & set("AKQ")) >= 2,
    "E: 3 of top 5 clubs": lambda n, e, s, w: len(set(e.clubs) & set("AKQJT")) == 3,
    "E: 5+ hcp in spades": lambda n, e, s, w: count_points(e.spades) >= 5,
    "S: stopper in clubs": lambda n, e, s, w: bool(re.match("A|K.|Q..|J...", s.clubs)),
    "S: 6-7 losers": lambda n, e, s, w: sum(map(count_losers, s.suits)) in (6, 7),
    "S: 9 losers, 2 of top 4 hearts": lambda n, e, s, w: (
        sum(map(count_losers, s.suits)) == 9 and len(set(s.hearts) & set("AKQJ")) == 2
    ),
    "W: 4+ controls": lambda n, e, s, w: 2 * w.all_ranks.count("A") + w.all_ranks.count("K") >= 4,
    "E: quiet": lambda n, e, s, w: e.hcp <= 11 and max(e.lengths) < 6,
    "E: quiet; W: quiet; N: has SA or has SK": lambda n, e, s, w: (
        max(e.hcp, w.hcp) <= 11 and max(e.lengths + w.lengths) < 6 and n.spades.startswith(("A", "K"))
    ),
}


@cache
def generate_random_deals():
    rng = random.Random(1)
    decks = [rng.sample(NEW_DECK, 52) for _ in range(3000)]
    deals = [tuple(tuple(deck[seat::4]) for seat in range(4)) for deck in decks]
    return [(hands, [ReferenceHand(hand) for hand in hands]) for hands in deals]


@pytest.mark.parametrize(("text", "predicate"), PREDICATES.items(), ids=list(PREDICATES))
def test_a_term_agrees_with_a_plain_predicate(text, predicate):
    conditions = parse_conditions(text)
    expected = [predicate(*reference_hands) for _, reference_hands in generate_random_deals()]
    assert [matches_conditions(hands, conditions) for hands, _ in generate_random_deals()] == expected
    reparsed_conditions = parse_conditions(format_conditions(conditions))
    assert [matches_conditions(hands, reparsed_conditions) for hands, _ in generate_random_deals()[:300]] == expected[
        :300
    ]

    plan = run_to_completion(build_sampling_plan(conditions))
    rng = SeededRandom("terms")
    deals = [plan.draw(rng) for _ in range(150)]
    assert all(predicate(*map(ReferenceHand, hands)) for hands in deals if hands)
    if "exactly" in plan.odds:
        probability = plan.counter.probability
        assert sum(expected) / 3000 == pytest.approx(
            probability, abs=3.5 * (probability * (1 - probability) / 3000) ** 0.5
        )
