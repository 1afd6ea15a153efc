"""Finds and explains mistakes in the sort order of a hand."""

from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, permutations
from operator import attrgetter

from cardtable.checker.verdict import CardToken, Mistake, PrintedHand, extract_cards, format_truncated_list
from cardtable.localization import N_, _
from cardtable.model.cards import ACES_HIGH, ACES_LOW, RANK_LETTERS, Card, Suit
from cardtable.model.rules import BLOCKS, Rules

_TEXT_ORDER = tuple(sorted(ACES_HIGH, key=RANK_LETTERS.__getitem__))  # with T for ten
_TEXT_ORDER_WITH_10 = (10, *(rank for rank in _TEXT_ORDER if rank != 10))
_RANK_ORDER_MESSAGES = {  # by expected order, then by actual order
    ACES_HIGH: {
        ACES_LOW: N_(
            "the ranks are in the wrong order: aces are sorted low, but each suit should run from 2 up to the ace"
        ),
        ACES_HIGH[::-1]: N_(
            "the ranks are in the wrong order: they run from high to low, but each suit should run from 2 up to the ace"
        ),
        ACES_LOW[::-1]: N_(
            "the ranks are in the wrong order: they run from high to low, with aces low, "
            "but each suit should run from 2 up to the ace"
        ),
        _TEXT_ORDER: N_(
            "the ranks are in the wrong order: they are sorted as text, but each suit should run from 2 up to the ace"
        ),
    },
    ACES_LOW: {
        ACES_HIGH: N_(
            "the ranks are in the wrong order: aces are sorted high, "
            "but each suit should run from the ace up to the king"
        ),
        ACES_HIGH[::-1]: N_(
            "the ranks are in the wrong order: they run from high to low, "
            "but each suit should run from the ace up to the king"
        ),
        ACES_LOW[::-1]: N_(
            "the ranks are in the wrong order: they run from high to low, with aces low, "
            "but each suit should run from the ace up to the king"
        ),
        _TEXT_ORDER: N_(
            "the ranks are in the wrong order: they are sorted as text, "
            "but each suit should run from the ace up to the king"
        ),
    },
}


def _is_in_order(values: Sequence[int], order: Sequence[int]) -> bool:
    return list(values) == sorted(values, key=order.index)


def _infer_suit_order(hands: list[list[Card]], rules: Rules) -> tuple[Suit, ...] | None:
    """Return a suit order that fits all `hands`, preferring `rules.suit_order`, or None."""
    for order in permutations(rules.suit_order):
        if all(_is_in_order([card.suit for card in hand], order) for hand in hands):
            return order
    return None


def _infer_rank_order(hands: list[list[Card]], expected_order: tuple[int, ...]) -> tuple[int, ...] | None:
    holdings = [[card.rank for card in cards] for hand in hands for _suit, cards in groupby(hand, attrgetter("suit"))]
    for order in (expected_order, *_RANK_ORDER_MESSAGES[expected_order], _TEXT_ORDER_WITH_10):
        if all(_is_in_order(holding, order) for holding in holdings):
            return _TEXT_ORDER if order == _TEXT_ORDER_WITH_10 else order
    return None


def _find_misplaced_tokens(hand: PrintedHand, rules: Rules) -> tuple[CardToken, ...]:
    """Return the tokens that must move to sort `hand`."""
    tokens = [token for token in hand.cards if token.card]
    cards = extract_cards(tokens)
    blocks = SequenceMatcher(None, cards, rules.sort(tuple(cards))).get_matching_blocks()
    ordered_indexes = {index for block in blocks for index in range(block.a, block.a + block.size)}
    return tuple(token for index, token in enumerate(tokens) if index not in ordered_indexes)


def _explain_sort_order(hands: Sequence[PrintedHand], rules: Rules) -> Iterator[tuple[Hashable, str]]:
    """Yield the kind and the message of each wrong sorting rule, if such rules explain the order of all `hands`."""
    cards = [extract_cards(hand.cards) for hand in hands]
    expected_ranks = ACES_HIGH if rules.aces_high else ACES_LOW
    suits = _infer_suit_order(cards, rules)
    if suits is None:
        if all(_is_in_order([card.rank for card in hand], expected_ranks) for hand in cards):
            yield "rank_only", _("the cards are sorted by rank alone: sort by suit first, and then by rank")
        return
    ranks = _infer_rank_order(cards, expected_ranks)
    if ranks is None:
        return
    if suits != rules.suit_order:
        actual, expected = (_format_suit_order(order, rules) for order in (suits, rules.suit_order))
        template = _("the suits are in the wrong order: {actual}, where it should be {expected}")
        yield ("suit_order", suits), template.format(actual=actual, expected=expected)
    if ranks != expected_ranks:
        yield ("rank_order", ranks), _(_RANK_ORDER_MESSAGES[expected_ranks][ranks])


def _format_suit_order(order: Sequence[Suit], rules: Rules) -> str:
    if rules.name == BLOCKS.name:
        return " ".join(suit.symbol for suit in order)
    return " ".join(suit.letter for suit in order)


def find_order_mistakes(hands: Sequence[PrintedHand], rules: Rules) -> Iterator[Mistake]:
    hands = [hand for hand in hands if len(hand.cards) <= 52]  # a longer hand is reported only for its size
    misplaced_by_hand = {hand: tokens for hand in hands if (tokens := _find_misplaced_tokens(hand, rules))}
    if not misplaced_by_hand:
        return
    if causes := list(_explain_sort_order(hands, rules)):
        tokens = tuple(token for hand_tokens in misplaced_by_hand.values() for token in hand_tokens)
        for kind, message in causes:
            yield Mistake(next(iter(misplaced_by_hand)).line_number, message, tokens, kind=kind)
        return
    for hand, tokens in misplaced_by_hand.items():
        expected_text = rules.format_cards(rules.sort(tuple(extract_cards(hand.cards))))
        misplaced_text = format_truncated_list(token.text for token in tokens)
        template = _("{player}'s hand is not sorted (out of place: {cards}); in order it is {expected}")
        message = template.format(player=hand.name, cards=misplaced_text, expected=expected_text)
        yield Mistake(hand.line_number, message, tokens, kind="unsorted")
