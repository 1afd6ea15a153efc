"""Detects hands that were dealt from an unshuffled deck."""

from collections.abc import Iterator, Sequence

from cardtable.checker.verdict import CardToken, Mistake, PrintedDeal, extract_cards
from cardtable.localization import _
from cardtable.model.cards import Card
from cardtable.model.dealing import compute_deal_order
from cardtable.model.rules import Rules
from cardtable.model.seats import SEATS, Seat


def _is_dealt_from(deck: list[Card], deal: PrintedDeal, rules: Rules) -> bool:
    """Return whether `deal` comes from either end of `deck`, singly or in packets, in any seat order."""
    hands = {frozenset(extract_cards(hand.cards)) for hand in deal.hands}
    for cards in (deck, deck[::-1]):
        for packet_size in {1, rules.packet_size, rules.hand_size}:
            dealt_pairs = list(zip(cards, compute_deal_order(Seat.WEST, rules.hand_size, packet_size), strict=False))
            if hands == {frozenset(card for card, recipient in dealt_pairs if recipient == seat) for seat in SEATS}:
                return True
    return False


def _is_unshuffled(deck: list[Card]) -> bool:
    """Return whether two nested loops would generate `deck`: suit by suit, or rank by rank."""
    is_grouped_by_suit = all(
        card.suit is deck[index - index % 13].suit and card.rank == deck[index % 13].rank
        for index, card in enumerate(deck)
    )
    is_grouped_by_rank = all(
        card.rank == deck[index - index % 4].rank and card.suit is deck[index % 4].suit
        for index, card in enumerate(deck)
    )
    return is_grouped_by_suit or is_grouped_by_rank


def find_shuffle_mistakes(decks: Sequence[tuple[CardToken, ...]], deal: PrintedDeal, rules: Rules) -> Iterator[Mistake]:
    """Yield a mistake if `deal` comes from `decks[0]` and that deck is unshuffled. `decks` precede `deal`."""
    orders = [extract_cards(deck) for deck in decks]
    if not orders or len(set(orders[0])) != 52 or not _is_dealt_from(orders[0], deal, rules):
        return
    first_line, last_line = decks[0][0].line_number, decks[-1][0].line_number
    if len(orders) > 1 and all(order == orders[0] for order in orders):
        template = _("the deck was not shuffled: it is the same as on line {line}, and the hands are dealt from it")
        yield Mistake(last_line, template.format(line=first_line), decks[-1])
    elif _is_unshuffled(orders[0]):
        template = _("the hands are dealt from the deck on line {line}, which was not shuffled: shuffle it, then deal")
        yield Mistake(deal.hands[0].line_number, template.format(line=first_line), decks[0])
