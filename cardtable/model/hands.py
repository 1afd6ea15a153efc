"""Deal validation, and hand evaluation by points and shape."""

from collections.abc import Mapping, Sequence

from cardtable.errors import InvalidInputError
from cardtable.localization import _
from cardtable.model.cards import BRIDGE_ORDER, SUITS, Card, Hand
from cardtable.model.rules import Rules
from cardtable.model.seats import SEATS, Seat
from cardtable.text_formatting import format_list

type Hands = tuple[Hand | None, ...]  # by seat; None is an unknown hand


class InvalidDealError(InvalidInputError):
    """The input is not a legal deal or hand.

    `template` is a translated sentence. Its `{subject}` is the name of the deal or hand, which only the caller
    knows, and `values` fill its other placeholders.
    """

    duplicate_card: Card | None = None

    def __init__(self, template: str, **values: object) -> None:
        self.template = template
        self.values = values

    def format_message(self, subject: str) -> str:
        return self.template.format(subject=subject, **self.values)

    def __str__(self) -> str:
        return self.format_message(_("the deal"))


class DuplicateCardError(InvalidDealError):
    """The hands hold a card twice. `holders` has a seat for each copy."""

    def __init__(self, template: str, card: Card, holders: Sequence[Seat], **values: object) -> None:
        super().__init__(template, card=card, **values)
        self.duplicate_card = card
        self.holders = holders


def find_missing_cards(cards: Sequence[Card]) -> list[Card]:
    present_cards = set(cards)
    return [card for card in BRIDGE_ORDER if card not in present_cards]


def format_missing_cards(cards: Sequence[Card]) -> str:
    """Return the cards that `cards` lacks, as in "♥7 or ♣2", or "" unless one to four are missing."""
    if not 48 <= len(set(cards)) < 52:
        return ""
    return format_list(find_missing_cards(cards), conjunction="or")


def _get_seat_names() -> dict[Seat, str]:
    return {seat: seat.display_name for seat in SEATS}


def _format_hand_size(seat_name: str, hand: Hand) -> str:
    if seat_name[-1].isdigit():
        return _("{seat} has {count}").format(seat=seat_name, count=len(hand))  # "Player 2 12" reads as one number
    return f"{seat_name} {len(hand)}"


def validate_hands(hands: Sequence[Hand | None], seat_names: Mapping[Seat, str] | None = None) -> Hands:
    """Return `hands` as a legal deal. An empty hand is unknown, and the fourth of three full hands is derived.

    Raise InvalidDealError if they are not one. Its message uses the names and the order of `seat_names`.
    """
    known_hands = [hand for hand in hands if hand]
    cards = sum(known_hands, ())
    if not cards:
        raise InvalidDealError(_("{subject} has no cards"))
    if len(set(cards)) < len(cards):
        seat_names = seat_names or _get_seat_names()
        duplicate_card = next(card for index, card in enumerate(cards) if card in cards[:index])
        holders = [seat for seat in seat_names for card in hands[seat] or () if card is duplicate_card]
        if missing_cards := format_missing_cards(cards):
            template = _("{subject} has the {card} twice ({seats}) and no {missing_cards}")
        else:
            template = _("{subject} has the {card} twice ({seats})")
        seats = format_list([seat_names[seat] for seat in holders])
        raise DuplicateCardError(template, duplicate_card, holders, seats=seats, missing_cards=missing_cards)
    sizes = set(map(len, known_hands))
    if len(sizes) > 1 or max(sizes) > 13:
        seat_names = seat_names or _get_seat_names()
        sizes_text = ", ".join(
            _format_hand_size(name, hand) for seat, name in seat_names.items() if (hand := hands[seat])
        )
        missing_cards = format_missing_cards(cards)
        if len(sizes) > 1 and missing_cards:
            template = _("{subject} has hands of different sizes ({sizes}) and no {missing_cards}")
        elif len(sizes) > 1:
            template = _("{subject} has hands of different sizes ({sizes})")
        elif missing_cards:
            template = _("{subject} has more than 13 cards in a hand ({sizes}) and no {missing_cards}")
        else:
            template = _("{subject} has more than 13 cards in a hand ({sizes})")
        raise InvalidDealError(template, sizes=sizes_text, missing_cards=missing_cards)
    fourth_hand = tuple(find_missing_cards(cards)) if len(known_hands) == 3 and sizes == {13} else None
    return tuple([hand or fourth_hand for hand in hands])


def get_hand_size(hands: Hands) -> int:
    return max(len(hand or ()) for hand in hands)


def is_full_deal(hands: Hands) -> bool:
    return all(hand and len(hand) == 13 for hand in hands)


def is_exercise_output(hands: Hands, rules: Rules) -> bool:
    """Return whether `hands` look like an exercise's output under `rules`, and not like a bridge player's."""
    if get_hand_size(hands) != rules.hand_size:
        return False
    # Short hands may be printed unsorted. One sorted hand is enough, so that swapping two cards keeps the order.
    return rules.hand_size < 13 or any(hand and list(hand) == rules.sort(hand) for hand in hands)


def get_card_points(card: Card) -> int:
    return max(0, card.rank - 10)


def count_points(hand: Hand) -> int:
    return sum(map(get_card_points, hand))


def compute_shape(hand: Hand) -> tuple[int, ...]:
    """Return the suit lengths of `hand` in ♠ ♥ ♦ ♣ order."""
    suits = [card.suit for card in hand]
    return tuple(map(suits.count, SUITS))
