"""Systematic sampling of layouts for the fair review, which reproduces the textbook odds."""

from collections.abc import Iterator

from cardtable.engine.card_play.inferences import HandLikelihood
from cardtable.engine.card_play.layouts import LayoutSampler
from cardtable.engine.card_play.player_state import PlayerState, Turn, filter_by_suit
from cardtable.model.cards import Suit
from cardtable.model.hands import Hands
from cardtable.tasks import Task

OVERSAMPLING_FACTOR = 12  # layouts dealt for each that is solved
_MAX_SMALL_RANK = 10
# Indexed by the number of small cards to choose from. Two penalty points halve the probability.
_RESTRICTED_CHOICE_PENALTIES = (0, 0, 2, 3, 4, 5, 5, 6, 6, 6)


class SystematicLayoutSampler(LayoutSampler):
    """A sampler in which each distribution of one suit has close to its true frequency.

    Dealing is far faster than solving, so it oversamples, sorts by that suit and selects at even intervals.
    """

    def __init__(self, state: PlayerState, suit: Suit) -> None:
        super().__init__(state, _RestrictedChoiceLikelihood)
        self._suit = suit

    def deal(self, count: int) -> Task[list[Hands]]:
        candidates = yield from super().deal(count * OVERSAMPLING_FACTOR)
        return sorted(candidates, key=self._get_suit_distribution)[OVERSAMPLING_FACTOR // 2 :: OVERSAMPLING_FACTOR]

    def _get_suit_distribution(self, layout: Hands) -> list[tuple[int, list[int]]]:
        holdings = (filter_by_suit(layout[seat] or (), self._suit) for seat in self._state.hidden_seats)
        return [(len(holding), [card.rank for card in holding]) for holding in holdings]


class _RestrictedChoiceLikelihood(HandLikelihood):
    """A likelihood that treats all small cards as equally probable plays, where the base class expects the lowest.

    Without restricted choice, the finesse with eight cards would often score no better than the drop.
    """

    def _iter_follow_penalties(self, turn: Turn, remaining_ranks: set[int]) -> Iterator[int]:
        has_won = len(turn.trick.cards) == 4 and turn.trick.find_winner(self._state.trumps) is turn.seat
        if turn.card.rank > _MAX_SMALL_RANK or has_won:
            yield from super()._iter_follow_penalties(turn, remaining_ranks)
        else:
            yield _RESTRICTED_CHOICE_PENALTIES[1 + sum(rank <= _MAX_SMALL_RANK for rank in remaining_ranks)]
            yield from self._iter_ducking_penalties(turn, remaining_ranks)
