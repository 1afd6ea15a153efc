"""The play of the cards: a position, its legal cards, and who wins each trick."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.errors import InvalidInputError
from cardtable.localization import _
from cardtable.model.cards import BRIDGE_ORDER, Card, Hand, Suit
from cardtable.model.hands import Hands, get_hand_size
from cardtable.model.seats import Seat
from cardtable.text_formatting import defer_subject


class IllegalCardError(InvalidInputError):
    """A card cannot be played. The message is from `defer_subject`: complete it with `fill_subject`."""


def find_winning_index(cards: Sequence[Card], trumps: Suit | None) -> int:
    """Return the index of the winning card among `cards`, which are in the order played."""
    winning_card = cards[0]
    for card in cards:
        if card.suit is winning_card.suit:
            if card.rank > winning_card.rank:
                winning_card = card
        elif card.suit is trumps:
            winning_card = card
    return cards.index(winning_card)


class Trick(NamedTuple):
    leader: Seat
    cards: tuple[Card, ...] = ()  # in the order played

    def get_player(self, index: int) -> Seat:
        return self.leader.offset_by(index)

    def find_winner(self, trumps: Suit | None) -> Seat:
        """Return the seat that has won the trick, or is winning it so far."""
        return self.leader.offset_by(find_winning_index(self.cards, trumps))


class Position(NamedTuple):
    """The state of the play between two cards. An ending is a position that starts with fewer than 13 tricks."""

    hands: Hands  # what is still held; None is an unknown hand
    trumps: Suit | None
    total_tricks: int
    trick: Trick  # the current trick
    tricks: tuple[Trick, ...] = ()  # the completed tricks

    @classmethod
    def from_hands(cls, hands: Hands, trumps: Suit | None, leader: Seat) -> Position:
        return cls(hands, trumps, get_hand_size(hands), Trick(leader))

    @property
    def next_player(self) -> Seat:
        return self.trick.leader.offset_by(len(self.trick.cards))

    @property
    def is_over(self) -> bool:
        return len(self.tricks) == self.total_tricks

    @property
    def played_cards(self) -> tuple[Card, ...]:
        return tuple(card for trick in (*self.tricks, self.trick) for card in trick.cards)

    def count_tricks_won(self, seat: Seat) -> int:
        """Return the number of tricks that the side of `seat` has won."""
        return sum(1 for trick in self.tricks if trick.find_winner(self.trumps).is_same_side(seat))

    def list_playable_cards(self) -> Hand:
        """Return the next player's cards; for an unknown hand, every card that is neither played nor in another."""
        hand = self.hands[self.next_player]
        if self.is_over:
            return ()
        if hand is not None:
            return hand
        unavailable_cards = {*self.played_cards, *(card for other_hand in self.hands for card in other_hand or ())}
        return tuple(card for card in BRIDGE_ORDER if card not in unavailable_cards)

    def list_legal_cards(self) -> Hand:
        playable_cards = self.list_playable_cards()
        if not self.trick.cards or self.hands[self.next_player] is None:
            return playable_cards
        led_suit = self.trick.cards[0].suit
        return tuple(card for card in playable_cards if card.suit is led_suit) or playable_cards

    def is_revoke(self, card: Card) -> bool:
        return card in self.list_playable_cards() and card not in self.list_legal_cards()

    def with_card(self, card: Card) -> Position:
        """Return the position after `card`, which may be a revoke. Raise IllegalCardError if it is not playable."""
        seat = self.next_player
        if card not in self.list_playable_cards():
            raise IllegalCardError(self._get_illegal_reason(card))
        hands = list(self.hands)
        if hand := hands[seat]:
            index = hand.index(card)
            hands[seat] = hand[:index] + hand[index + 1 :]
        trick = Trick(self.trick.leader, (*self.trick.cards, card))
        tricks = self.tricks
        if len(trick.cards) == 4:
            tricks = (*tricks, trick)
            trick = Trick(trick.find_winner(self.trumps))
        return Position(tuple(hands), self.trumps, self.total_tricks, trick, tricks)

    def _get_illegal_reason(self, card: Card) -> str:
        if self.is_over:
            return defer_subject(_("{subject} has the {card} played after the last trick"), card=card)
        if card in self.played_cards:
            return defer_subject(
                _("{subject} has {seat} play the {card}, which has been played already"),
                seat=self.next_player.display_name,
                card=card,
            )
        return defer_subject(
            _("{subject} has {seat} play the {card} without holding it"), seat=self.next_player.display_name, card=card
        )


class AnnotatedCard(NamedTuple):
    card: Card
    explanation: str = ""
    comment: str = ""


class Play(NamedTuple):
    leader: Seat
    trumps: Suit | None
    cards: tuple[AnnotatedCard, ...] = ()  # in the order played; each is held by its player

    def list_positions(self, hands: Hands) -> list[Position]:
        """Return the position before the lead, and the position after each card."""
        positions = [Position.from_hands(hands, self.trumps, self.leader)]
        for annotated_card in self.cards:
            positions.append(positions[-1].with_card(annotated_card.card))
        return positions

    def list_tricks(self) -> list[Trick]:
        """Return the cards as tricks, of which the last may be incomplete."""
        tricks = []
        leader = self.leader
        for start in range(0, len(self.cards), 4):
            tricks.append(Trick(leader, tuple(annotated_card.card for annotated_card in self.cards[start : start + 4])))
            leader = tricks[-1].find_winner(self.trumps)
        return tricks

    def rotate(self, seat_offset: int) -> Play:
        return self._replace(leader=self.leader.offset_by(seat_offset))
