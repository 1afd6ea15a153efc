"""The user's results over time, as declarer and as defender. Only first tries count."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from cardtable.workspace.history.hand_file import HandSummary

_MIN_WINDOW_SIZE = 20
_WINDOWS_PER_HISTORY = 20  # a long history has a larger window, so that its lines stay legible


class Role(Enum):
    DECLARER = auto()  # of the declaring side, since the user plays both of its hands
    DEFENDER = auto()


class RoleResults(NamedTuple):
    hand_count: int
    success_count: int  # contracts made as declarer, or beaten as defender
    mean_imps: float | None  # None if no hand has the other table's result
    moving_averages: list[tuple[int, float]]  # each is an index into `Progress.charted_hands`, and IMPs per hand


class Progress(NamedTuple):
    charted_hands: list[HandSummary]  # the first tries that have a declarer and the other table's result
    window_size: int  # of the moving averages
    results_by_role: dict[Role, RoleResults]


def get_role(hand: HandSummary) -> Role | None:
    """Return the user's role in `hand`, or None if it was passed out."""
    declarer = hand.game.declarer
    if declarer is None:
        return None
    return Role.DECLARER if declarer.is_same_side(hand.seat) else Role.DEFENDER


def compute_progress(hands: Sequence[HandSummary]) -> Progress:
    """Summarise `hands`, which are in chronological order."""
    counted_hands = [hand for hand in hands if hand.is_first_try and get_role(hand)]
    charted_hands = [hand for hand in counted_hands if hand.other_table_score is not None]
    window_size = max(_MIN_WINDOW_SIZE, len(charted_hands) // _WINDOWS_PER_HISTORY)
    results_by_role = {}
    for role in Role:
        scores = [hand.score for hand in counted_hands if get_role(hand) is role]
        indices = [index for index, hand in enumerate(charted_hands) if get_role(hand) is role]
        totals = list(accumulate((charted_hands[index].imps or 0 for index in indices), initial=0))
        moving_averages = [
            (index, (totals[count] - totals[max(0, count - window_size)]) / min(count, window_size))
            for count, index in enumerate(indices, start=1)
        ]
        mean_imps = totals[-1] / len(indices) if indices else None
        results_by_role[role] = RoleResults(len(scores), sum(score > 0 for score in scores), mean_imps, moving_averages)
    return Progress(charted_hands, window_size, results_by_role)
