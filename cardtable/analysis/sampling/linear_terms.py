"""Counts plain terms, each a weighted sum. The order of the batches decides what a seed gives, and must not change."""

from collections.abc import Iterator, Sequence

from cardtable.analysis.conditions.syntax_tree import CARDS, HCP, Term
from cardtable.analysis.sampling.counting import DealCounter, Transitions
from cardtable.model.cards import NEW_DECK, SUITS, Card


def _partition_cards(terms: Sequence[Term]) -> tuple[list[list[Card]], list[Card]]:
    """Return batches of cards with equal weights, ordered to keep few terms open, and the cards of zero weight."""
    suit_terms = [term for term in terms if term.measure not in (HCP, CARDS)]
    suits = [suit for suit in SUITS if any(term.get_weight(NEW_DECK[13 * suit]) for term in suit_terms)]
    card_terms = [term for term in terms if term.measure == CARDS]
    batches: dict[tuple[int, ...], list[Card]] = {}
    for card in sorted(
        NEW_DECK,
        key=lambda card: (
            not any(term.get_weight(card) for term in card_terms),
            suits.index(card.suit) if card.suit in suits else -1,
            -card.rank,
        ),
    ):
        batches.setdefault(tuple(term.get_weight(card) for term in terms), []).append(card)
    free_cards = batches.pop((0,) * len(terms), [])
    return list(batches.values()), free_cards


def _compute_reachable_sums(term: Term, batches: list[list[Card]]) -> list[int]:
    """Return a bitset of the sums that the remaining cards can add, before each batch and after the last."""
    sums = [1]
    for batch in reversed(batches):
        mask = sums[-1]
        for card in batch:
            mask |= mask << term.get_weight(card)
        sums.append(mask)
    return sums[::-1]


def iter_sum_transitions(term: Term, batches: list[list[Card]]) -> Iterator[Transitions]:
    reachable = _compute_reachable_sums(term, batches)
    # A shape's mask has thousands of bits, so masks are interned as small indices. Index 0 is a failed term.
    masks = [0, sum(1 << total for total in term.totals) & reachable[0]]
    for batch, sums in zip(batches, reachable[1:], strict=True):
        weight = term.get_weight(batch[0])
        shifts = [weight * held_count for held_count in range(len(batch) + 1)]
        mask_indices = {0: 0}
        yield [[mask_indices.setdefault(mask >> shift & sums, len(mask_indices)) for shift in shifts] for mask in masks]
        masks = list(mask_indices)


def build_linear_counter(terms: Sequence[Term], hand_size: int) -> DealCounter:
    batches, free_cards = _partition_cards(terms)
    transitions = [iter_sum_transitions(term, batches) for term in terms]
    return DealCounter([term.seats for term in terms], transitions, batches, free_cards, hand_size)
