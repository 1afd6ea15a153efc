"""The likelihood of a hidden hand, given the auction and the play.

A penalty is a negative log-likelihood: two points halve the probability that a layout is sampled. Players may bid and
play anything, so no layout is excluded. The values follow the frequencies in recorded games, so they allow for signals
and false cards.
"""

from collections.abc import Iterator
from functools import cached_property
from operator import add

from cardtable.analysis.natural_play import LOWEST_HONOUR
from cardtable.engine.bidding.evaluation import Shape
from cardtable.engine.card_play.expectations import AuctionLikelihood, infer_hand_ranges
from cardtable.engine.card_play.player_state import PlayerState, Turn, filter_by_suit
from cardtable.model.cards import ACE, JACK, KING, QUEEN, SUITS, Card, Suit
from cardtable.model.hands import get_card_points
from cardtable.model.play import find_winning_index
from cardtable.model.seats import Seat

_SLIGHT_PENALTY, _MILD_PENALTY, _MODERATE_PENALTY, _STRONG_PENALTY, _SEVERE_PENALTY = 2, 3, 5, 7, 11
_REVOKE_PENALTY = 200  # per card; exceeds the sum of all other penalties


def _has_sequence(ranks: set[int], length: int) -> bool:
    return any(ranks.issuperset(range(top_rank, top_rank - length, -1)) for top_rank in ranks if top_rank >= JACK)


class HandLikelihood:
    """Penalties for the cards that one hidden hand may still hold."""

    def __init__(self, state: PlayerState, seat: Seat) -> None:
        self._state = state
        self._seat = seat
        self._is_defender = not seat.is_same_side(state.declarer)
        self._auction_likelihood = AuctionLikelihood(state, seat)
        self._turns = [[turn for turn in state.turns if turn.seat is seat and turn.card.suit is suit] for suit in SUITS]
        self._lengths_played = [len(turns) for turns in self._turns]
        self._points_played = sum(map(get_card_points, state.get_cards_played_by(seat)))
        self._suit_led = self._find_freely_led_suit()

    def _find_freely_led_suit(self) -> Suit | None:
        """Return the suit of the opening lead if this seat made it and partner had not shown that suit, else None."""
        state = self._state
        if not (state.contract and state.turns and state.turns[0].seat is self._seat):
            return None
        suit = state.turns[0].card.suit
        return suit if infer_hand_ranges(state, self._seat.offset_by(2)).lengths[suit][0] < 4 else None

    def compute_hand_penalty(self, points: int, lengths: Shape) -> int:
        shape: Shape = tuple(map(add, lengths, self._lengths_played))
        penalty = self._auction_likelihood.compute_hand_penalty(points + self._points_played, shape)
        if self._suit_led is None:
            return penalty
        if self._state.trumps is None:
            return penalty + _SLIGHT_PENALTY * (max(shape) - shape[self._suit_led])  # the longest suit is usually led
        return penalty + _MILD_PENALTY * (self._suit_led is not self._state.trumps and shape[self._suit_led] > 1)

    def compute_holding_penalty(self, suit: Suit, ranks: set[int]) -> int:
        penalty = _REVOKE_PENALTY * len(ranks) * ((self._seat, suit) in self._state.voids)
        held_ranks = set(ranks)
        for turn in reversed(self._turns[suit]):
            penalty += self._compute_card_penalty(turn, held_ranks)
            held_ranks.add(turn.card.rank)
        if suit is self._state.trumps and ranks and self._has_failed_to_ruff:
            penalty += _MILD_PENALTY
        if self._suit_led is not None and suit not in (self._suit_led, self._state.trumps):
            penalty += self._compute_unled_suit_penalty(held_ranks)
        return penalty + self._auction_likelihood.compute_holding_penalty(suit, held_ranks)

    def _compute_unled_suit_penalty(self, ranks: set[int]) -> int:
        """Return the penalty for the opening leader's not having led a side suit with `ranks`."""
        if self._state.trumps is not None:
            if {ACE, KING} <= ranks:
                return _STRONG_PENALTY
            if {KING, QUEEN} <= ranks or (len(ranks) == 1 and max(ranks) < QUEEN):
                return _MILD_PENALTY
        return _SLIGHT_PENALTY * _has_sequence(ranks, 3)

    @cached_property
    def _has_failed_to_ruff(self) -> bool:
        """Whether the hand has discarded on a trick that the other side was winning, and won, without a trump."""
        trumps = self._state.trumps
        return any(
            turn.seat is self._seat
            and turn.card.suit is not turn.trick.cards[0].suit
            and len(turn.trick.cards) == 4
            and not filter_by_suit(turn.trick.cards, trumps)
            and not turn.trick.find_winner(trumps).is_same_side(turn.seat)
            for turn in self._state.turns
        )

    def _compute_card_penalty(self, turn: Turn, remaining_ranks: set[int]) -> int:
        """Return the penalty for playing `turn.card` while retaining `remaining_ranks` in its suit."""
        state, suit = self._state, turn.card.suit
        is_needlessly_high = min(remaining_ranks, default=ACE) < turn.card.rank - 1
        if turn.trick.cards[0].suit is not suit:
            top_rank = max(remaining_ranks, default=0)
            has_unguarded = (
                self._is_defender and suit is not state.trumps and JACK <= top_rank == ACE - len(remaining_ranks)
            )
            return _MODERATE_PENALTY * is_needlessly_high + _MILD_PENALTY * has_unguarded
        if turn.index_in_trick:
            return sum(self._iter_follow_penalties(turn, remaining_ranks))
        if state.contract is None:
            return 0
        if not self._is_defender:
            return _MODERATE_PENALTY * (is_needlessly_high and turn.card.rank < LOWEST_HONOUR)
        if turn is not next(other_turn for other_turn in state.turns if other_turn.trick.cards[0].suit is suit):
            return 0
        # Once dummy is down, there are more reasons for an unusual lead.
        return sum(self._iter_lead_penalties(turn.card, remaining_ranks)) // (1 if turn is state.turns[0] else 2)

    def _iter_lead_penalties(self, lead: Card, remaining_ranks: set[int]) -> Iterator[int]:
        is_suit_contract = self._state.trumps is not None
        higher_count = sum(rank > lead.rank for rank in remaining_ranks)
        if is_suit_contract and lead.suit is not self._state.trumps and ACE in remaining_ranks and lead.rank != KING:
            yield _STRONG_PENALTY  # underleading an ace
        if lead.rank == ACE:
            if KING not in remaining_ranks:
                yield _MILD_PENALTY
        elif lead.rank >= LOWEST_HONOUR:
            if lead.rank + 1 in remaining_ranks:
                yield _MILD_PENALTY if lead.rank == KING else _STRONG_PENALTY
            if lead.rank - 1 not in remaining_ranks:  # no sequence, so at best the top of a short suit
                yield _SEVERE_PENALTY if higher_count or len(remaining_ranks) > 1 else _MILD_PENALTY
        else:
            if _has_sequence(remaining_ranks, 2 if is_suit_contract else 3):
                yield _STRONG_PENALTY
            if higher_count != (0 if len(remaining_ranks) < 2 else min(len(remaining_ranks), 3)):
                yield _MODERATE_PENALTY  # not fourth best, low from three or the top of a doubleton
            if is_suit_contract and KING in remaining_ranks:
                yield _SLIGHT_PENALTY

    def _iter_follow_penalties(self, turn: Turn, remaining_ranks: set[int]) -> Iterator[int]:
        trumps, cards, rank = self._state.trumps, turn.trick.cards, turn.card.rank
        lowest_rank = min(remaining_ranks, default=rank)
        if find_winning_index(cards[: turn.index_in_trick + 1], trumps) != turn.index_in_trick:
            if rank >= LOWEST_HONOUR and lowest_rank < rank - 2:
                yield _STRONG_PENALTY
            elif lowest_rank < rank:
                yield _MODERATE_PENALTY if lowest_rank < rank - 1 else _MILD_PENALTY  # it may be a signal
        elif rank >= LOWEST_HONOUR and rank - 1 in remaining_ranks:
            yield _MODERATE_PENALTY if self._is_defender else _SLIGHT_PENALTY  # defenders win with the lower of equals
        elif turn.index_in_trick == 3:
            rank_to_beat = cards[find_winning_index(cards[:3], trumps)].rank
            if any(rank_to_beat < other_rank < rank for other_rank in remaining_ranks):
                yield _MODERATE_PENALTY  # a cheaper card would have won
        elif (
            turn.index_in_trick == 1
            and lowest_rank < rank < ACE
            and rank + 1 not in remaining_ranks
            and cards[0].rank < LOWEST_HONOUR
        ):
            yield _MILD_PENALTY  # second hand plays low
        yield from self._iter_ducking_penalties(turn, remaining_ranks)

    def _iter_ducking_penalties(self, turn: Turn, remaining_ranks: set[int]) -> Iterator[int]:
        trumps, cards = self._state.trumps, turn.trick.cards
        winner = cards[find_winning_index(cards, trumps)]
        is_lost = not turn.trick.find_winner(trumps).is_same_side(turn.seat) and winner.suit is turn.card.suit
        should_try = turn.index_in_trick == 3 or (turn.index_in_trick == 2 and self._is_defender)
        if is_lost and should_try and max(remaining_ranks, default=0) > winner.rank:
            yield _MODERATE_PENALTY
