"""Exact probability distributions for a uniformly random deal, computed combinatorially."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from functools import cache
from itertools import product
from math import comb, prod

type Shape = tuple[int, ...]  # longest suit first


def sort_shape(lengths: tuple[int, ...]) -> Shape:
    return tuple(sorted(lengths, reverse=True))


def _normalise_counts[Outcome: Hashable](counts: Counter[Outcome]) -> dict[Outcome, float]:
    total = counts.total()
    return {outcome: count / total for outcome, count in counts.most_common()}


def _compute_length_distribution[Outcome: Hashable](
    card_count: int, get_outcome: Callable[[tuple[int, ...]], Outcome]
) -> dict[Outcome, float]:
    counts: Counter[Outcome] = Counter()
    for first_three in product(range(14), repeat=3):
        last_length = card_count - sum(first_three)
        if 0 <= last_length <= 13:
            lengths = (*first_three, last_length)
            counts[get_outcome(lengths)] += prod(comb(13, length) for length in lengths)
    return _normalise_counts(counts)


@cache
def compute_shape_distribution() -> Mapping[Shape, float]:
    """Return the probability of each hand shape, in descending order."""
    return _compute_length_distribution(13, sort_shape)


@cache
def compute_suit_length_distribution() -> Mapping[int, float]:
    """Return the probability of each length of one given suit in one hand."""
    return _compute_length_distribution(13, lambda lengths: lengths[0])


@cache
def compute_best_fit_distribution() -> Mapping[int, float]:
    """Return the probability of each length of a partnership's longest combined suit."""
    return _compute_length_distribution(26, max)


@cache
def compute_point_distribution() -> Mapping[int, float]:
    counts: Counter[int] = Counter()
    for honours in product(range(5), repeat=4):
        aces, kings, queens, jacks = honours
        small_cards = 13 - sum(honours)
        if small_cards >= 0:
            total = 4 * aces + 3 * kings + 2 * queens + jacks
            counts[total] += comb(36, small_cards) * prod(comb(4, count) for count in honours)
    return _normalise_counts(counts)


@cache
def compute_point_gap_distribution() -> Mapping[float, float]:
    """Return the distribution of half the squared point difference of independent hands. Its mean is the variance."""
    probabilities: dict[float, float] = {}
    for (points, probability), (other_points, other_probability) in product(
        compute_point_distribution().items(), repeat=2
    ):
        gap = (points - other_points) ** 2 / 2
        probabilities[gap] = probabilities.get(gap, 0) + probability * other_probability
    return probabilities


def compute_break_distribution(missing_count: int) -> dict[tuple[int, int], float]:
    """Return the probability of each break of `missing_count` cards between two hands, the most even first."""
    counts: Counter[tuple[int, int]] = Counter()
    for held_count in range(missing_count + 1):
        shorter, longer = sorted((held_count, missing_count - held_count))
        counts[longer, shorter] += comb(missing_count, held_count) * comb(26 - missing_count, 13 - held_count)
    return dict(sorted(_normalise_counts(counts).items()))
