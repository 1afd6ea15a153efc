"""A statistic with its expectation, and a bound on its tail probability.

Each statistic is a mean, and the bound is Chernoff's, from the exact distribution of one sample. Where a deal gives up
to k samples, they are dependent, and together count as one trial: by Hölder's inequality, no dependence is worse than
k copies of one sample. So the bound holds for a set of any size.
"""

from collections.abc import Mapping
from math import exp, log, sqrt
from typing import NamedTuple

from cardtable.localization import _

_MAX_TILT = 64.0  # any tilt gives a true bound, and a steeper one would gain nothing
_BISECTION_STEPS = 30


class Proportion(NamedTuple):
    """The number of hands, deals or fits in some category, out of a total."""

    observation: str  # a translated sentence: "3 of 24 North hands have a void"
    observed: int
    total: int
    probability: float
    samples_per_trial: int = 1  # the maximum number of mutually dependent samples

    @property
    def expected(self) -> float:
        return self.probability * self.total

    @property
    def fraction(self) -> float:
        return self.observed / max(1, self.total)

    def compute_surprisal(self) -> float:
        """Return s such that a deviation this large, in this direction, has a probability of at most exp(-s)."""
        pairs = ((self.fraction, self.probability), (1 - self.fraction, 1 - self.probability))
        divergence = sum(observed * log(observed / expected) for observed, expected in pairs if observed)
        return self.total / self.samples_per_trial * divergence

    def describe(self) -> str:
        if self.expected < 0.05:
            return _("{observation}, against almost none expected").format(observation=self.observation)
        return _format_comparison(self.observation, f"{self.expected:,.1f}")


class Average(NamedTuple):
    observation: str  # a translated sentence: "North's average number of points is 12.50"
    mean: float
    trial_count: int
    distribution: Mapping[int, float] | Mapping[float, float]
    is_variance: bool = False  # if so, it is displayed as a standard deviation

    @property
    def observed(self) -> float | None:
        """The displayed value, or None if there are too few deals."""
        return self._to_display_value(self.mean) if self.trial_count else None

    @property
    def expected(self) -> float:
        return self._to_display_value(sum(value * probability for value, probability in self.distribution.items()))

    def _to_display_value(self, value: float) -> float:
        return sqrt(value) if self.is_variance else value

    def compute_surprisal(self) -> float:
        """Return the bound of `Proportion.compute_surprisal`, by bisecting for the tilt that gives `mean`."""
        low = -_MAX_TILT
        high = _MAX_TILT
        rate = 0.0
        for _step in range(_BISECTION_STEPS):
            tilt = (low + high) / 2
            slope, log_moment = self._compute_tilted_moment(tilt)
            rate = max(rate, -log_moment)
            if slope > 0:
                high = tilt
            else:
                low = tilt
        return self.trial_count * rate

    def _compute_tilted_moment(self, tilt: float) -> tuple[float, float]:
        """Return a value with the sign of the slope, and the log of the moment generating function about `mean`."""
        deviations = [(value - self.mean, probability) for value, probability in self.distribution.items()]
        max_exponent = max(tilt * deviation for deviation, _ in deviations)  # taken out, so that exp cannot overflow
        weights = [
            (deviation, probability * exp(tilt * deviation - max_exponent)) for deviation, probability in deviations
        ]
        slope = sum(deviation * weight for deviation, weight in weights)
        return slope, max_exponent + log(sum(weight for _, weight in weights))

    def describe(self) -> str:
        return _format_comparison(self.observation, f"{self.expected:.2f}")


def _format_comparison(observation: str, expected: str) -> str:
    # Translators: {observation} is a sentence such as "3 of 24 North hands have a void", and {expected} a number.
    return _("{observation}, against {expected} expected").format(observation=observation, expected=expected)


Statistic = Proportion | Average
