"""The 52 cards."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from cardtable.localization import N_, _

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
RANK_LETTERS = dict(zip(range(2, ACE + 1), "23456789TJQKA", strict=True))
ACES_HIGH = tuple(range(2, ACE + 1))
ACES_LOW = (ACE, *range(2, ACE))
_SUIT_NAMES = (N_("spades"), N_("hearts"), N_("diamonds"), N_("clubs"))


class Suit(IntEnum):
    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3

    @cached_property
    def letter(self) -> str:
        return "SHDC"[self]

    @cached_property
    def symbol(self) -> str:
        return "♠♥♦♣"[self]

    @property
    def display_name(self) -> str:
        """The translated plural, as it stands inside a sentence: "spades"."""
        return _(_SUIT_NAMES[self])


SUITS = tuple(Suit)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """One of the 52 instances in NEW_DECK. No others exist, so cards compare and hash by identity, which is fast."""

    suit: Suit
    rank: int
    number: int
    code: str  # the notation for files: CT, HA

    @property
    def rank_label(self) -> str:
        """The rank as it is printed on the card."""
        return "10" if self.rank == 10 else RANK_LETTERS[self.rank]

    def __repr__(self) -> str:
        return self.suit.symbol + self.rank_label


type Deck = tuple[Card, ...]
type Hand = tuple[Card, ...]

NEW_DECK: Deck = tuple(
    Card(suit, rank, 13 * suit + ordinal, suit.letter + RANK_LETTERS[rank])
    for suit in SUITS
    for ordinal, rank in enumerate(ACES_LOW, start=1)
)
BRIDGE_ORDER: Deck = tuple(sorted(NEW_DECK, key=lambda card: (card.suit, -card.rank)))
CARD_BY_CODE = {card.code: card for card in NEW_DECK}
CARD_BY_NOTATION = {
    notation: card
    for card in NEW_DECK
    for suit in (card.suit.letter, card.suit.symbol)
    for rank in (card.rank_label, RANK_LETTERS[card.rank])
    for notation in (suit + rank, rank + suit)
}
