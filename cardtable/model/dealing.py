"""Deals a deck into hands, and finds a deck that deals given hands."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from cardtable.model.cards import Card, Deck, Hand
from cardtable.model.hands import Hands, find_missing_cards
from cardtable.model.rules import Rules
from cardtable.model.seats import SEATS, Seat


class DealStep(NamedTuple):
    card: Card
    seat: Seat


@cache
def compute_deal_order(dealer: Seat, hand_size: int, packet_size: int) -> tuple[Seat, ...]:
    """Return the recipient of each card: clockwise from the left of `dealer`, `packet_size` cards at a time."""
    return tuple(
        seat
        for dealt_count in range(0, hand_size, packet_size)
        for seat in dealer.offset_by(1).list_clockwise()
        for _ in range(min(packet_size, hand_size - dealt_count))
    )


@cache
def _build_hand_getters(dealer: Seat, hand_size: int, packet_size: int) -> list[Callable[[Deck], Hand]]:
    order = compute_deal_order(dealer, hand_size, packet_size)
    if hand_size == 1:  # given one index, itemgetter returns a card and not a tuple
        return [itemgetter(slice(index, index + 1)) for index in map(order.index, SEATS)]
    return [itemgetter(*(index for index, recipient in enumerate(order) if recipient is seat)) for seat in SEATS]


def deal_hands(deck: Deck, dealer: Seat, rules: Rules) -> Hands:
    """Return the four hands from `deck`, each in dealing order. The rest of `deck` is the stock."""
    north, east, south, west = _build_hand_getters(dealer, rules.hand_size, rules.packet_size)
    return north(deck), east(deck), south(deck), west(deck)


def list_deal_steps(hands: Hands, dealer: Seat, rules: Rules) -> list[DealStep]:
    """Return the steps that deal `hands`, one for each card. An unknown hand gets no cards."""
    undealt_cards = [list(reversed(hand or ())) for hand in hands]
    order = compute_deal_order(dealer, max(map(len, undealt_cards)), rules.packet_size)
    return [DealStep(undealt_cards[seat].pop(), seat) for seat in order if undealt_cards[seat]]


def derive_deck(hands: Hands, dealer: Seat, rules: Rules) -> Deck | None:
    """Return a deck that deals `hands`, or None if `rules` cannot deal them."""
    if any(len(hand or ()) != rules.hand_size for hand in hands):
        return None
    dealt_cards = [step.card for step in list_deal_steps(hands, dealer, rules)]
    return (*dealt_cards, *find_missing_cards(dealt_cards))


def is_same_deal(first: Hands, second: Hands) -> bool:
    return all(
        set(first_hand or ()) == set(second_hand or ()) for first_hand, second_hand in zip(first, second, strict=True)
    )
