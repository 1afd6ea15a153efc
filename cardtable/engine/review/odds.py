"""Compares a card with its alternatives over sampled layouts, until the result is statistically significant."""

from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from operator import sub
from typing import NamedTuple

from cardtable.analysis.solver import Solver
from cardtable.engine.card_play.monte_carlo import CardEvaluation, CardEvaluator
from cardtable.engine.card_play.player_state import PlayerState
from cardtable.engine.review.sampling import OVERSAMPLING_FACTOR, SystematicLayoutSampler
from cardtable.model.cards import Card
from cardtable.tasks import Task

# The drop with eight cards is 0.12 behind the finesse, and differs from it in six layouts of ten. The finesse with nine
# is 0.04 behind the drop, and differs in all. So the tolerance grows with the fraction of layouts that differ.
_MIN_TOLERANCE, _MAX_TOLERANCE = 0.07, 0.11
# Double-dummy analysis overrates some opening leads, such as an ace, since the defence always finds the right switch.
_OPENING_LEAD_TOLERANCE = 0.2
_STOPPING_Z_SCORE = 2.5  # standard errors from the tolerance, beyond which no more layouts are solved
# Layouts solved in each round, by tricks left. Each extra trick doubles the time per layout.
_LAYOUTS_PER_ROUND = {13: (20, 20), 12: (24, 24, 32), 11: (32, 64, 104)}
_LATE_LAYOUTS_PER_ROUND = (40, 80, 160)


class Advantage(NamedTuple):
    """An alternative's lead over a card: the fraction of layouts where it gains, less the fraction where it loses.

    Each layout is weighted by the size of the gain, so the contract outweighs an overtrick.
    """

    alternative: Card
    size: float
    standard_error: float  # of `size`
    tolerance: float  # the size up to which the two cards are about as good


class CardComparison(NamedTuple):
    evaluation: CardEvaluation
    advantages: tuple[Advantage, ...]  # the largest first

    @property
    def significant_advantages(self) -> list[Advantage]:
        """The advantages that exceed their tolerance by more than one standard error."""
        return [item for item in self.advantages if item.size - item.standard_error > item.tolerance]

    @property
    def is_conclusive(self) -> bool:
        bounds = [(item.size, _STOPPING_Z_SCORE * item.standard_error, item.tolerance) for item in self.advantages]
        has_better = any(size - margin > tolerance for size, margin, tolerance in bounds)
        return has_better or all(size + margin < tolerance for size, margin, tolerance in bounds)


def compute_gains(evaluation: CardEvaluation, alternative: Card, card: Card) -> list[int]:
    """Return, for each layout, the value of `alternative` minus that of `card`."""
    return list(map(sub, evaluation.compute_values(alternative), evaluation.compute_values(card), strict=True))


def compare_cards(card: Card, alternatives: Sequence[Card], state: PlayerState, solver: Solver) -> Task[CardComparison]:
    """Compare the legal `card` with the legal `alternatives`. The result is deterministic for a given `state`."""
    is_opening_lead = state.tricks_left == 13 and not state.trick.cards
    min_tolerance = _OPENING_LEAD_TOLERANCE if is_opening_lead else _MIN_TOLERANCE
    evaluator = CardEvaluator(state, solver, SystematicLayoutSampler(state, card.suit))
    for layout_count in _LAYOUTS_PER_ROUND.get(state.tricks_left, _LATE_LAYOUTS_PER_ROUND):
        evaluation = yield from evaluator.add_layouts(layout_count)
        advantages = (
            _compute_advantage(alternative, compute_gains(evaluation, alternative, card), min_tolerance)
            for alternative in alternatives
        )
        comparison = CardComparison(
            evaluation, tuple(sorted(advantages, key=lambda advantage: (-advantage.size, advantage.alternative.rank)))
        )
        if comparison.is_conclusive:
            break
    return comparison


def _compute_advantage(alternative: Card, gains: Sequence[int], min_tolerance: float) -> Advantage:
    count = len(gains)
    stakes = [abs(gain) for gain in gains if gain]
    stake = sum(stakes) / len(stakes) if stakes else 1
    mean = sum(gains) / count
    # Adjacent layouts have similar holdings in the suit, so their differences estimate the variance left after sorting.
    # One differing pair is added as a prior, since a small sample that agrees does not prove zero variance.
    solving_variance = (sum((gain - next_gain) ** 2 for gain, next_gain in pairwise(gains)) / 2 + stake * stake) / count
    dealing_variance = (sum(gain * gain for gain in gains) / count - mean * mean) / OVERSAMPLING_FACTOR
    tolerance = max(min_tolerance, _MAX_TOLERANCE * len(stakes) / count)
    return Advantage(alternative, mean / stake, sqrt((solving_variance + dealing_variance) / count) / stake, tolerance)
