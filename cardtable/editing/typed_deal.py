"""The state and validation of a deal that is typed in suit by suit."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from cardtable.errors import CommandRejectedError
from cardtable.formats.diagnostics import quote_excerpt
from cardtable.localization import _, ngettext
from cardtable.model.cards import BRIDGE_ORDER, CARD_BY_CODE, SUITS, Card, Hand, Suit
from cardtable.model.hands import Hands
from cardtable.model.seats import SEATS, Seat
from cardtable.model.shuffling import SeededRandom
from cardtable.text_formatting import format_list, join_sentences

type FieldKey = tuple[Seat, Suit]
type SeatCapacities = tuple[int, ...]  # how many more cards each seat takes

FULL_HAND_SIZE = 13
DIAGRAM_ORDER = (Seat.NORTH, Seat.WEST, Seat.EAST, Seat.SOUTH)
FIELD_KEYS: tuple[FieldKey, ...] = tuple((seat, suit) for seat in DIAGRAM_ORDER for suit in SUITS)
_DASHES = "-‐‑–—−"


class Holding(NamedTuple):
    """The cards of one suit in one hand, as typed in one field."""

    named_cards: Hand = ()
    small_card_count: int = 0  # how many x's
    is_void: bool = False
    invalid_character: str = ""  # the first one

    @property
    def length(self) -> int:
        return len(self.named_cards) + self.small_card_count

    @property
    def text(self) -> str:
        if self.is_void:
            return "-"
        return format_ranks(self.named_cards) + "x" * self.small_card_count


def format_ranks(cards: Hand, separator: str = "") -> str:
    return separator.join(card.rank_label for card in sorted(cards, key=BRIDGE_ORDER.index))


def parse_holding_field(suit: Suit, text: str) -> Holding:
    letters = "".join(text.upper().split()).replace("10", "T").replace("×", "X")
    if letters == "VOID" or (letters and not letters.strip(_DASHES)):
        return Holding(is_void=True)
    named_cards = tuple(
        CARD_BY_CODE[suit.letter + letter] for letter in letters if suit.letter + letter in CARD_BY_CODE
    )
    invalid_characters = (letter for letter in letters if letter != "X" and suit.letter + letter not in CARD_BY_CODE)
    return Holding(named_cards, letters.count("X"), invalid_character=next(invalid_characters, ""))


class TypedDeal:
    """The sixteen typed fields of a deal. If two name the same card, the one edited first holds it."""

    def __init__(self, texts: Mapping[FieldKey, str] | None = None) -> None:
        self.texts = dict(texts or dict.fromkeys(FIELD_KEYS, ""))  # all sixteen, the latest edit last
        self.holdings = {field_key: parse_holding_field(field_key[1], text) for field_key, text in self.texts.items()}
        self.field_errors: dict[FieldKey, str] = {}
        self.named_cards: dict[Card, Seat] = {}
        self.small_cards: dict[Card, Seat] = {}  # the cards chosen for the x's
        self.derived_cards: dict[Card, Seat] = {}  # the remainder, assigned to the fourth hand
        self.derived_seat: Seat | None = None
        self._assign_named_cards()
        self._choose_small_cards()
        self._fill_fourth_hand()

    def _assign_named_cards(self) -> None:
        for field_key, holding in self.holdings.items():
            seat, suit = field_key
            if holding.invalid_character:
                character = quote_excerpt(holding.invalid_character)
                self.field_errors[field_key] = _(
                    "{seat}'s {suit} have {character}: "
                    "type A K Q J 10 9 to 2, x for a small card, or a dash alone for a void."
                ).format(seat=seat.display_name, suit=suit.display_name, character=character)
            for card in holding.named_cards:
                if card in self.named_cards:
                    self.field_errors.setdefault(field_key, f"{self._describe_duplicate(card)}.")
                else:
                    self.named_cards[card] = seat

    def _describe_duplicate(self, card: Card) -> str:
        return _("{seat} already has the {card}").format(seat=self.named_cards[card].display_name, card=card)

    def _choose_small_cards(self) -> None:
        for field_key in FIELD_KEYS:
            seat, suit = field_key
            requested_count = self.holdings[field_key].small_card_count
            lowest_cards = [card for card in reversed(self.remaining_cards) if card.suit is suit][:requested_count]
            self.small_cards.update(dict.fromkeys(lowest_cards, seat))
            if len(lowest_cards) < requested_count:
                template = _("No {suit} are left for {seat}'s x: a suit has 13.")
                self.field_errors.setdefault(field_key, template.format(suit=suit.display_name, seat=seat.display_name))

    def _fill_fourth_hand(self) -> None:
        incomplete_seats = [seat for seat in SEATS if self.count_cards(seat) != FULL_HAND_SIZE]
        if self.field_errors or len(incomplete_seats) != 1:
            return
        seat = incomplete_seats[0]
        for card in self.remaining_cards:
            if self.holdings[seat, card.suit].is_void:
                template = _("{seat} has a void, but no other hand has room for the {card}.")
                self.field_errors[seat, card.suit] = template.format(seat=seat.display_name, card=card)
                return
        self.derived_seat = seat
        self.derived_cards = dict.fromkeys(self.remaining_cards, seat)

    @property
    def holders(self) -> dict[Card, Seat]:
        return self.named_cards | self.small_cards | self.derived_cards

    @property
    def remaining_cards(self) -> Hand:
        holders = self.holders
        return tuple(card for card in BRIDGE_ORDER if card not in holders)

    def get_hand(self, seat: Seat) -> Hand:
        holders = self.holders
        return tuple(card for card in BRIDGE_ORDER if holders.get(card) is seat)

    @property
    def hands(self) -> Hands:
        return tuple(self.get_hand(seat) or None for seat in SEATS)

    def count_cards(self, seat: Seat) -> int:
        if seat is self.derived_seat:
            return FULL_HAND_SIZE
        return sum(self.holdings[seat, suit].length for suit in SUITS)

    def list_inferred_cards(self, field_key: FieldKey) -> Hand:
        """Return the cards of `field_key` that the user did not name: x's, and the fourth hand's remainder."""
        seat, suit = field_key
        return tuple(card for card in self.get_hand(seat) if card.suit is suit and card not in self.named_cards)

    @property
    def error_message(self) -> str:
        """The message for an error that more cards would not fix, or "". The latest edit's error has priority."""
        for field_key in reversed(self.texts):
            if field_key in self.field_errors:
                return self.field_errors[field_key]
        for seat in DIAGRAM_ORDER:
            if (count := self.count_cards(seat)) > FULL_HAND_SIZE:
                return ngettext(
                    "{seat} has {count} card, and a hand holds 13 at most.",
                    "{seat} has {count} cards, and a hand holds 13 at most.",
                    count,
                ).format(seat=seat.display_name, count=count)
        return ""

    @property
    def invalid_reason(self) -> str:
        """The message that explains why the fields are not yet a deal, or "" if they are one."""
        if self.error_message:
            return self.error_message
        counts = {seat: self.count_cards(seat) for seat in DIAGRAM_ORDER if self.count_cards(seat)}
        sizes = set(counts.values())
        if not sizes:
            return _("No hand has a card yet.")
        if sizes == {FULL_HAND_SIZE} or (len(sizes) == 1 and len(counts) == len(SEATS)):
            return ""
        short_hand_texts = [
            ngettext("{seat} has {count} card", "{seat} has {count} cards", count).format(
                seat=seat.display_name, count=count
            )
            for seat, count in counts.items()
            if count < FULL_HAND_SIZE
        ]
        requirement = _("A hand needs 13, or none if it is unknown. An ending needs four equal hands.")
        return join_sentences(format_list(short_hand_texts), requirement)

    def with_texts(self, texts: Mapping[FieldKey, str]) -> TypedDeal:
        unchanged_texts = {field_key: text for field_key, text in self.texts.items() if field_key not in texts}
        return TypedDeal(unchanged_texts | dict(texts))

    def with_card(self, seat: Seat, card: Card) -> TypedDeal:
        field_key = seat, card.suit
        holding = self.holdings[field_key]
        if card in self.named_cards:
            raise CommandRejectedError(self._describe_duplicate(card))
        if holding.invalid_character:
            raise CommandRejectedError(self.field_errors[field_key].removesuffix("."))
        small_card_count = holding.small_card_count
        if self.small_cards.get(card) is seat:
            small_card_count -= 1  # the hand has it already, as an x
        elif self.count_cards(seat) >= FULL_HAND_SIZE and seat is not self.derived_seat:
            template = _("{seat} has 13 cards already: choose another hand")
            raise CommandRejectedError(template.format(seat=seat.display_name))
        return self.with_texts({field_key: Holding((*holding.named_cards, card), small_card_count).text})

    def with_remaining_cards_dealt(self, rng: SeededRandom) -> TypedDeal:
        """Return a copy with every hand filled to 13 by `rng`. A dash stays a void, and each x keeps its card."""
        if self.error_message:
            raise CommandRejectedError(self.error_message.removesuffix("."))
        capacities = tuple(FULL_HAND_SIZE - self.count_cards(seat) for seat in SEATS)
        voids = {field_key for field_key, holding in self.holdings.items() if holding.is_void}
        seat_by_card = deal_at_random(self.remaining_cards, capacities, voids, rng)
        texts = {}
        for (seat, suit), holding in self.holdings.items():
            if added_cards := [card for card in seat_by_card if seat_by_card[card] is seat and card.suit is suit]:
                texts[seat, suit] = Holding((*holding.named_cards, *added_cards), holding.small_card_count).text
        return self.with_texts(texts)


def deal_at_random(
    cards: Hand, capacities: SeatCapacities, voids: Collection[tuple[Seat, Suit]], rng: SeededRandom
) -> dict[Card, Seat]:
    """Assign each of `cards` to a seat, uniformly over layouts. Raise CommandRejectedError if `voids` allow none."""
    eligible_seats = [[seat for seat in SEATS if (seat, card.suit) not in voids] for card in cards]

    def iter_assignments(card_index: int, capacities: SeatCapacities) -> Iterator[tuple[Seat, SeatCapacities]]:
        for seat in eligible_seats[card_index]:
            if capacities[seat]:
                yield seat, (*capacities[:seat], capacities[seat] - 1, *capacities[seat + 1 :])

    @cache
    def count_layouts(card_index: int, capacities: SeatCapacities) -> int:
        if card_index == len(cards):
            return 1
        return sum(
            count_layouts(card_index + 1, next_capacities)
            for _seat, next_capacities in iter_assignments(card_index, capacities)
        )

    if not count_layouts(0, capacities):
        raise CommandRejectedError(_("The remaining cards cannot be dealt with these voids: take out a dash"))
    layout_index = rng.draw_below(count_layouts(0, capacities))
    holders = {}
    for card_index, card in enumerate(cards):
        for seat, next_capacities in iter_assignments(card_index, capacities):
            if layout_index < count_layouts(card_index + 1, next_capacities):
                holders[card] = seat
                capacities = next_capacities
                break
            layout_index -= count_layouts(card_index + 1, next_capacities)
    count_layouts.cache_clear()  # the closure is in a reference cycle, so its cache would outlive the call
    return holders
