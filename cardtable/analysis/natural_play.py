"""Breaks ties between double-dummy-equivalent cards as a human would, so that the solver's play is readable."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from cardtable.model.cards import Card
from cardtable.model.play import Position
from cardtable.model.seats import Seat

LOWEST_HONOUR = 10


def choose_natural_card(position: Position, values: Mapping[Card, int]) -> Card:
    """Return the most natural card of maximum value. `values` is the result of `Solver.solve_card_values`."""
    max_value = max(values.values())
    best_cards = [card for card in position.list_legal_cards() if values.get(card) == max_value]
    if position.trick.cards:
        return _choose_follow(position, best_cards)
    return _choose_lead(position, best_cards)


def _choose_lead(position: Position, best_cards: Sequence[Card]) -> Card:
    """Return the top of a sequence, or else low from length, preferring a side suit to trumps."""
    held_cards = position.list_playable_cards()

    def count_suit_length(card: Card) -> int:
        return sum(1 for other_card in held_cards if other_card.suit is card.suit)

    sequences = [
        sequence for card in best_cards if len(sequence := _find_sequence(position, card)) > 1 and sequence[0] is card
    ]
    honour_sequences = [sequence for sequence in sequences if sequence[0].rank >= LOWEST_HONOUR]
    if honour_sequences:
        return max(
            honour_sequences,
            key=lambda sequence: (sequence[0].suit is not position.trumps, len(sequence), sequence[0].rank),
        )[0]
    lowest_card = min(
        best_cards,
        key=lambda card: (
            card.rank >= LOWEST_HONOUR,
            card.suit is position.trumps,
            -count_suit_length(card),
            card.rank,
        ),
    )
    sequence = _find_sequence(position, lowest_card)
    is_whole_suit = len(sequence) == count_suit_length(lowest_card)
    if (is_whole_suit or lowest_card.rank >= LOWEST_HONOUR) and sequence[0] in best_cards:
        return sequence[0]
    return lowest_card


def _find_sequence(position: Position, card: Card) -> list[Card]:
    """Return the leader's cards in sequence with `card`, by descending rank. Played cards leave no gap."""
    other_hands = (hand or () for seat, hand in enumerate(position.hands) if seat != position.next_player)
    return find_equivalent_cards(card, position.list_playable_cards(), chain(*other_hands))


def find_equivalent_cards(card: Card, held_cards: Iterable[Card], other_cards: Iterable[Card]) -> list[Card]:
    """Return the `held_cards` that none of `other_cards` separates from `card` in its suit, by descending rank."""
    outstanding_ranks = [other_card.rank for other_card in other_cards if other_card.suit is card.suit]

    def is_equivalent(other_card: Card) -> bool:
        low, high = sorted((card.rank, other_card.rank))
        return other_card.suit is card.suit and not any(low < rank < high for rank in outstanding_ranks)

    return sorted(filter(is_equivalent, held_cards), key=lambda other_card: -other_card.rank)


def _choose_follow(position: Position, best_cards: Sequence[Card]) -> Card:
    """Return the lowest card in second hand; later, the cheapest card that wins the trick for the side, if any."""
    cheapest_first = sorted(best_cards, key=lambda card: (card.suit is position.trumps, card.rank, card.suit))
    if len(position.trick.cards) == 1:
        return cheapest_first[0]
    winning_cards = (card for card in cheapest_first if _is_won(position.with_card(card), position.next_player))
    return next(winning_cards, cheapest_first[0])


def _is_won(position: Position, seat: Seat) -> bool:
    """Return whether `seat`'s side wins the trick to which it has just played, whatever fourth hand plays."""
    if position.trick.cards:
        return all(_is_won(position.with_card(card), seat) for card in position.list_legal_cards())
    return position.next_player.is_same_side(seat)
