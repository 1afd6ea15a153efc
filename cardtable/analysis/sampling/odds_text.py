"""Formats a probability as odds, with no more digits than are significant."""

from math import ceil, floor, log10, sqrt

from cardtable.localization import _

_Z_SCORE = 2.58  # for a 99% confidence interval
_MIN_HITS = 25  # with fewer, the interval is too skewed to show as a value and a margin


def format_exact_odds(probability: float) -> str:
    rarity = 1 / probability
    if rarity >= 1e15:  # a float has only 15 significant digits
        return _("1 deal in {rarity}, to two figures").format(rarity=_format_two_significant_figures(rarity))
    if rarity >= 2:
        rarity_text = f"{rarity:,.0f}" if rarity >= 100 else f"{rarity:.1f}".removesuffix(".0")
        return _("1 deal in {rarity}").format(rarity=rarity_text)
    if rarity > 1.001:
        return _("{percentage} of deals").format(percentage=f"{probability:.1%}")
    return _("nearly every deal") if probability < 1 else _("every deal")


def _get_magnitude(number: float) -> int:
    """Return the power of ten of the leading digit of `number`, and at least 1."""
    return int(10 ** max(0, floor(log10(number))))


def _format_two_significant_figures(number: float) -> str:
    unit = _get_magnitude(number / 10)
    return f"{round(number / unit) * unit:,}"


def _compute_wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    z_squared = _Z_SCORE**2
    centre = hits + z_squared / 2
    margin = _Z_SCORE * sqrt(hits * (trials - hits) / trials + z_squared / 4)
    return (centre - margin) / (trials + z_squared), (centre + margin) / (trials + z_squared)


def _round_with_margin(value: float, low: float, high: float) -> tuple[int, int]:
    """Return `value` rounded to the leading digit of its margin, and a margin that covers `low` and `high`."""
    unit = _get_magnitude((high - low) / 2)
    centre = round(value / unit) * unit
    return centre, ceil(max(centre - low, high - centre) / unit) * unit


def _format_bounds(min_probability: float, max_probability: float) -> str:
    min_rarity = floor(1 / max_probability / _get_magnitude(1 / max_probability)) * _get_magnitude(1 / max_probability)
    if not min_probability:
        return _("rarer than 1 deal in {rarity:,}").format(rarity=min_rarity)
    max_rarity = ceil(1 / min_probability / _get_magnitude(1 / min_probability)) * _get_magnitude(1 / min_probability)
    return _("between 1 deal in {maximum:,} and 1 in {minimum:,}").format(maximum=max_rarity, minimum=min_rarity)


def format_estimated_odds(hits: int, trials: int, sampled_fraction: float) -> str:
    """Return the odds and their margin, from `hits` in `trials` drawn from `sampled_fraction` of all deals."""
    min_probability, max_probability = (sampled_fraction * bound for bound in _compute_wilson_interval(hits, trials))
    if hits < _MIN_HITS:
        return _format_bounds(min_probability if hits else 0, max_probability)
    probability = sampled_fraction * hits / trials
    if min_probability > 0.99:
        return _("nearly every deal")  # trials cannot show that every deal matches
    if probability >= 0.1:
        percent, margin = _round_with_margin(100 * probability, 100 * min_probability, 100 * max_probability)
        return _("about {percentage} ± {margin} of deals").format(percentage=f"{percent}%", margin=f"{margin}%")
    rarity, margin = _round_with_margin(1 / probability, 1 / max_probability, 1 / min_probability)
    if margin >= rarity:
        return _format_bounds(min_probability, max_probability)
    return _("about 1 deal in {rarity:,} ± {margin:,}").format(rarity=rarity, margin=margin)
