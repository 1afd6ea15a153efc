"""Computes statistics from a tally, and tests them against the null hypothesis of a fair shuffle."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import exp, sqrt
from typing import NamedTuple

from cardtable.analysis.statistics import odds
from cardtable.analysis.statistics.odds import Shape
from cardtable.analysis.statistics.statistic import Average, Proportion, Statistic
from cardtable.analysis.statistics.tally import Tally
from cardtable.localization import N_, _, ngettext
from cardtable.model.cards import SUITS, Suit
from cardtable.model.seats import SEATS, Seat

_SIGNIFICANCE_LEVELS = (1_000_000, 1_000, 100)  # reciprocals of p-values; the last is the threshold of significance
_MIN_DEALS_FOR_VERDICT = 16  # with fewer, even a set dealt to conditions often passes


class HandCategory(NamedTuple):
    key: str  # in JSON
    title_message: str
    observation_message: str
    matches: Callable[[Shape], bool]

    @property
    def title(self) -> str:
        return _(self.title_message)


_BALANCED = ((4, 3, 3, 3), (4, 4, 3, 2), (5, 3, 3, 2))
HAND_CATEGORIES = (
    HandCategory(
        "balanced",
        N_("Balanced"),
        N_("{count:,} of {total:,} {seat} hands are balanced"),
        lambda shape: shape in _BALANCED,
    ),
    HandCategory(
        "singleton",
        N_("Singleton"),
        N_("{count:,} of {total:,} {seat} hands have a singleton"),
        lambda shape: 1 in shape,
    ),
    HandCategory("void", N_("Void"), N_("{count:,} of {total:,} {seat} hands have a void"), lambda shape: 0 in shape),
    HandCategory(
        "6+",
        N_("6+ suit"),
        N_("{count:,} of {total:,} {seat} hands have a suit of six or more"),
        lambda shape: shape[0] >= 6,
    ),
    HandCategory(
        "7+",
        N_("7+ suit"),
        N_("{count:,} of {total:,} {seat} hands have a suit of seven or more"),
        lambda shape: shape[0] >= 7,
    ),
)
SIDES = {"NS": N_("North-South"), "EW": N_("East-West")}
_BEST_FITS = {"7": (7,), "8": (8,), "9": (9,), "10": (10,), "11+": (11, 12, 13)}
_BREAK_FIT_LENGTHS = range(7, 12)


class SeatStatistics(NamedTuple):
    points: Average
    standard_deviation: Average
    hands_by_points: Counter[int]
    lengths: dict[Suit, Average]
    categories: dict[HandCategory, Proportion]


class Summary(NamedTuple):
    deal_count: int
    seats: dict[Seat, SeatStatistics]
    shapes: dict[str, Proportion]  # all 39, the likeliest first
    best_fits: dict[str, dict[str, Proportion]]  # by side, then by length
    breaks: dict[int, dict[str, Proportion]]  # by the length of the fit, then as "3-2"
    notes: tuple[str, ...]

    def iter_statistics(self) -> Iterator[Statistic]:
        """Yield every statistic. The multiple-comparison correction needs the same ones for every set."""
        for seat in self.seats.values():
            yield seat.points
            yield seat.standard_deviation
            yield from seat.lengths.values()
            yield from seat.categories.values()
        for proportions in (self.shapes, *self.best_fits.values(), *self.breaks.values()):
            yield from proportions.values()


def _compute_point_statistics(tally: Tally, seat: Seat) -> tuple[Average, Average]:
    hands = tally.points[seat].items()
    mean = sum(points * count for points, count in hands) / max(1, tally.deal_count)
    variance = sum((points - mean) ** 2 * count for points, count in hands) / max(1, tally.deal_count - 1)
    # A sample variance is the mean point gap over all pairs of deals, and is bounded as n // 2 independent pairs.
    pair_count = tally.deal_count // 2
    mean_text = _("{seat}'s average number of points is {value:.2f}").format(seat=seat.display_name, value=mean)
    spread_text = _("the spread of {seat}'s points is {value:.2f}").format(seat=seat.display_name, value=sqrt(variance))
    return (
        Average(mean_text, mean, tally.deal_count, odds.compute_point_distribution()),
        Average(spread_text, variance, pair_count, odds.compute_point_gap_distribution(), is_variance=True),
    )


def _compute_average_length(tally: Tally, seat: Seat, suit: Suit) -> Average:
    mean = sum(lengths[suit] * count for lengths, count in tally.lengths[seat].items()) / max(1, tally.deal_count)
    message = _("{seat}'s average number of {suit} is {value:.2f}")
    observation = message.format(seat=seat.display_name, suit=suit.display_name, value=mean)
    return Average(observation, mean, tally.deal_count, odds.compute_suit_length_distribution())


def _count_shapes(tally: Tally, *seats: Seat) -> Counter[Shape]:
    shapes: Counter[Shape] = Counter()
    for seat in seats:
        for lengths, count in tally.lengths[seat].items():
            shapes[odds.sort_shape(lengths)] += count
    return shapes


def _compute_seat_statistics(tally: Tally, seat: Seat) -> SeatStatistics:
    shape_counts = _count_shapes(tally, seat)
    categories = {}
    for category in HAND_CATEGORIES:
        observed = sum(count for shape, count in shape_counts.items() if category.matches(shape))
        probability = sum(
            probability for shape, probability in odds.compute_shape_distribution().items() if category.matches(shape)
        )
        text = _(category.observation_message).format(count=observed, total=tally.deal_count, seat=seat.display_name)
        categories[category] = Proportion(text, observed, tally.deal_count, probability)
    lengths = {suit: _compute_average_length(tally, seat, suit) for suit in SUITS}
    return SeatStatistics(*_compute_point_statistics(tally, seat), tally.points[seat].copy(), lengths, categories)


def _compute_shape_proportions(tally: Tally) -> dict[str, Proportion]:
    shape_counts = _count_shapes(tally, *SEATS)
    proportions = {}
    for shape, probability in odds.compute_shape_distribution().items():
        digits = [str(length) for length in shape]
        count, total = shape_counts[shape], shape_counts.total()
        text = _("{count:,} of {total:,} hands are {shape}").format(count=count, total=total, shape="-".join(digits))
        proportions["".join(digits)] = Proportion(text, count, total, probability, samples_per_trial=len(SEATS))
    return proportions


def _compute_best_fit_proportions(observed: Counter[int], side: str) -> dict[str, Proportion]:
    proportions = {}
    for name, lengths in _BEST_FITS.items():
        count = sum(observed[length] for length in lengths)
        probability = sum(odds.compute_best_fit_distribution()[length] for length in lengths)
        message = _("{count:,} of {total:,} deals give {side} a best fit of {length} cards")
        text = message.format(count=count, total=observed.total(), side=side, length=name)
        proportions[name] = Proportion(text, count, observed.total(), probability)
    return proportions


def _compute_break_proportions(tally: Tally, fit: int) -> dict[str, Proportion]:
    """Return the breaks of the fits of length `fit`. Given each side's cards, only one side's suits are dependent."""
    missing_count = 13 - fit
    observed: Counter[tuple[int, int]] = Counter()
    for held_count in range(missing_count + 1):
        shorter, longer = sorted((held_count, missing_count - held_count))
        observed[longer, shorter] += tally.holdings[held_count][missing_count - held_count]
    proportions = {}
    for (longer, shorter), probability in odds.compute_break_distribution(missing_count).items():
        name, count, total = f"{longer}-{shorter}", observed[longer, shorter], observed.total()
        message = _("{count:,} of {total:,} fits of {length} cards break {split}")
        text = message.format(count=count, total=total, length=fit, split=name)
        proportions[name] = Proportion(text, count, total, probability, samples_per_trial=26 // fit)
    return proportions


def summarise_tally(tally: Tally) -> Summary:
    return Summary(
        tally.deal_count,
        {seat: _compute_seat_statistics(tally, seat) for seat in SEATS},
        _compute_shape_proportions(tally),
        {
            side: _compute_best_fit_proportions(observed, _(SIDES[side]))
            for side, observed in zip(SIDES, tally.best_fits, strict=True)
        },
        {fit: _compute_break_proportions(tally, fit) for fit in _BREAK_FIT_LENGTHS},
        tuple(tally.iter_notes()),
    )


class Verdict(NamedTuple):
    message: str
    is_significant: bool = False
    p_value: float = 1.0  # an upper bound


def evaluate_fairness(summary: Summary) -> Verdict:
    if not summary.deal_count:
        return Verdict(_("There are no whole deals to count."))
    surprisals = [(statistic.compute_surprisal(), statistic) for statistic in summary.iter_statistics()]
    max_surprisal, most_extreme = max(surprisals, key=lambda pair: pair[0])
    # Bonferroni correction, for a two-sided test of each statistic.
    p_value = min(1.0, 2 * len(surprisals) * exp(-max_surprisal))
    for rarity in _SIGNIFICANCE_LEVELS:
        if p_value < 1 / rarity:
            message = _("A fair shuffle would give a set this odd less than once in {rarity:,} times: {evidence}.")
            message = message.format(rarity=rarity, evidence=most_extreme.describe())
            return Verdict(message, is_significant=True, p_value=p_value)
    if summary.deal_count < _MIN_DEALS_FOR_VERDICT:
        message = ngettext(
            "A fair shuffle would often give a set like this, though {count} deal can show very little.",
            "A fair shuffle would often give a set like this, though {count} deals can show very little.",
            summary.deal_count,
        ).format(count=summary.deal_count)
    else:
        message = _(
            "A fair shuffle would often give a set like this: "
            "no figure is further from its expectation than chance can explain."
        )
    return Verdict(message, p_value=p_value)
