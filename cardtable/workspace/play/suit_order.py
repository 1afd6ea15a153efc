"""The display order of a hand's suits during card play."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise, permutations

from cardtable.model.cards import Card, Suit

_ALTERNATING_SUITS = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
_RED_SUITS = frozenset({Suit.HEARTS, Suit.DIAMONDS})


@cache
def order_suits(suits: frozenset[Suit], trumps: Suit | None) -> tuple[Suit, ...]:
    """Return `suits` with `trumps` first, and with as few adjacent suits of one colour as possible."""

    def compute_cost(order: tuple[Suit, ...]) -> tuple[bool, int]:
        same_colour_count = sum((left in _RED_SUITS) == (right in _RED_SUITS) for left, right in pairwise(order))
        return trumps in order[1:], same_colour_count

    # Ties resolve to the order of a hand with all four suits, so that a new void moves as few cards as possible.
    start_index = 0 if trumps is None else _ALTERNATING_SUITS.index(trumps)
    full_order = _ALTERNATING_SUITS[start_index:] + _ALTERNATING_SUITS[:start_index]
    return min(permutations(suit for suit in full_order if suit in suits), key=compute_cost)


def sort_cards_for_play(cards: Sequence[Card], trumps: Suit | None) -> tuple[Card, ...]:
    """Return `cards` grouped as `order_suits` specifies. The order within each suit is preserved."""
    suits = order_suits(frozenset(card.suit for card in cards), trumps)
    return tuple(sorted(cards, key=lambda card: suits.index(card.suit)))
