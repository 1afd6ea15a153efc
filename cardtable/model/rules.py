"""Rule sets, and the sort order, card notation and best card that each defines."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from cardtable.localization import N_, _, ngettext
from cardtable.model.cards import ACES_HIGH, ACES_LOW, NEW_DECK, Card, Hand, Suit
from cardtable.text_formatting import format_list

MAX_HAND_SIZE = 13
CUSTOM_TITLE = N_("Custom")


@dataclass(frozen=True)
class Rules:
    name: str  # the stored identifier of the rule set; custom rules inherit its notation, labels and checker
    untranslated_title: str
    hand_size: int
    packet_size: int  # cards that a player gets at a time
    suit_order: tuple[Suit, ...]
    aces_high: bool
    notation: Callable[[Card], str]
    uses_player_numbers: bool  # text output has "Player 1", not "S"
    is_custom: bool = False

    @property
    def title(self) -> str:
        return _(CUSTOM_TITLE if self.is_custom else self.untranslated_title)

    @property
    def summary(self) -> str:
        hand_size, packet_size = self.hand_size, self.packet_size
        items = [ngettext("{count} card each", "{count} cards each", hand_size).format(count=hand_size)]
        if 1 < hand_size <= packet_size:
            items.append(_("all at once"))
        elif 1 < packet_size < hand_size:
            items.append(ngettext("{count} at a time", "{count} at a time", packet_size).format(count=packet_size))
        items.append(_("aces high") if self.aces_high else _("aces low"))
        if self.suit_order != RULE_SETS[self.name].suit_order:
            items.append(_("sorted {suits}").format(suits=" ".join(suit.symbol for suit in self.suit_order)))
        return ", ".join(items)

    @property
    def code(self) -> str:
        """The serialised form for files and settings: "bridge", or "five-card 7 1 HDSC high" for custom rules."""
        if not self.is_custom:
            return self.name
        suits = "".join(suit.letter for suit in self.suit_order)
        return f"{self.name} {self.hand_size} {self.packet_size} {suits} {'high' if self.aces_high else 'low'}"

    def with_overrides(
        self,
        hand_size: int | None = None,
        packet_size: int | None = None,
        suit_order: tuple[Suit, ...] | None = None,
        aces_high: bool | None = None,
    ) -> Rules:
        """Return custom rules with each argument that is not None, or the base rule set if the result equals it."""
        rule_set = RULE_SETS[self.name]
        modified_rules = replace(
            rule_set,
            hand_size=hand_size or self.hand_size,
            packet_size=packet_size or self.packet_size,
            suit_order=suit_order or self.suit_order,
            aces_high=self.aces_high if aces_high is None else aces_high,
        )
        return rule_set if modified_rules == rule_set else replace(modified_rules, is_custom=True)

    def has_same_dealing(self, other: Rules) -> bool:
        """Return whether every deck gives the same hands under these rules and `other`."""
        size = self.hand_size
        return size == other.hand_size and min(self.packet_size, size) == min(other.packet_size, size)

    def with_aces_high(self, aces_high: bool | None) -> Rules:
        return self.with_overrides(aces_high=aces_high)

    def get_rank_index(self, card: Card) -> int:
        return (ACES_HIGH if self.aces_high else ACES_LOW).index(card.rank)

    @cached_property
    def sort_indexes(self) -> dict[Card, int]:
        return {card: 13 * self.suit_order.index(card.suit) + self.get_rank_index(card) for card in NEW_DECK}

    @cached_property
    def strengths(self) -> dict[Card, int]:
        weakest_first = sorted(NEW_DECK, key=lambda card: (self.get_rank_index(card), self.sort_indexes[card]))
        return {card: strength for strength, card in enumerate(weakest_first)}

    @cached_property
    def card_notations(self) -> dict[Card, str]:
        return {card: self.notation(card) for card in NEW_DECK}

    def sort(self, hand: Hand) -> list[Card]:
        return sorted(hand, key=self.sort_indexes.__getitem__)

    @cached_property
    def _card_bits(self) -> dict[Card, int]:
        return {card: 1 << index for card, index in self.sort_indexes.items()}

    @cached_property
    def _notation_tables(self) -> list[list[str]]:
        """One lookup table for each eight cards in sort order, from a bit mask to those cards' notation."""
        tables = [[""] for _index in range(7)]
        for index, card in enumerate(self.sort(NEW_DECK)):
            tables[index // 8] += [f"{prefix} {self.card_notations[card]}" for prefix in tables[index // 8]]
        return tables

    def format_sorted_hand(self, hand: Hand) -> str:
        """Return `format_cards(sort(hand))` for a `hand` with no duplicates. This is the hot path for a large file.

        `hand` becomes a 52-bit mask, which needs no sorting, and each of its bytes indexes a lookup table.
        """
        a, b, c, d, e, f, g = self._notation_tables
        p, q, r, s, t, u, v = sum(map(self._card_bits.__getitem__, hand)).to_bytes(7, "little")
        return f"{a[p]}{b[q]}{c[r]}{d[s]}{e[t]}{f[u]}{g[v]}"[1:]

    def format_cards(self, cards: Iterable[Card]) -> str:
        notations = self.card_notations
        return " ".join([notations[card] for card in cards])


_S, _H, _D, _C = Suit
BRIDGE = Rules(
    "bridge", N_("Bridge"), hand_size=13, packet_size=1, suit_order=(_C, _D, _S, _H),
    aces_high=True, notation=lambda card: card.code, uses_player_numbers=False,
)  # fmt: skip
BLOCKS = Rules(
    "blocks", N_("Four piles"), hand_size=13, packet_size=13, suit_order=(_S, _H, _D, _C),
    aces_high=False, notation=str, uses_player_numbers=True,
)  # fmt: skip
FIVE_CARD = Rules(
    "five-card", N_("Five-card hands"), hand_size=5, packet_size=1, suit_order=(_H, _D, _S, _C),
    aces_high=False, notation=lambda card: card.rank_label + card.suit.letter, uses_player_numbers=True,
)  # fmt: skip
RULE_SETS = {rules.name: rules for rules in (BRIDGE, BLOCKS, FIVE_CARD)}


def parse_card_count(text: str) -> int:
    """Parse `text` as a number of cards. Raise ValueError unless it is from 1 to 13."""
    if not (text.isdecimal() and len(text) < 20 and 0 < int(text) <= MAX_HAND_SIZE):
        raise ValueError(f"{text!r} is not a whole number from 1 to {MAX_HAND_SIZE}")
    return int(text)


def parse_suit_order(text: str) -> tuple[Suit, ...]:
    """Parse `text` such as "SHCD". Raise ValueError unless it names each suit once."""
    suits = {suit.letter: suit for suit in Suit}
    if not text.isascii() or sorted(text.upper()) != sorted(suits):
        raise ValueError(f"{text!r} is not an order of the suits: use each of S, H, D and C once, as in SHCD")
    return tuple(suits[letter] for letter in text.upper())


@lru_cache(maxsize=32)
def parse_rules(code: str) -> Rules | None:
    """Parse a `Rules.code` value. Return None if `code` is invalid."""
    match code.split():
        case [name] if name in RULE_SETS:
            return RULE_SETS[name]
        case [name, hand_size, packet_size, suits, "high" | "low" as aces] if name in RULE_SETS:
            with suppress(ValueError):
                overrides = parse_card_count(hand_size), parse_card_count(packet_size), parse_suit_order(suits)
                return RULE_SETS[name].with_overrides(*overrides, aces_high=aces == "high")
    return None


def find_best_card(hand: Hand, rules: Rules) -> Card:
    """Return the card of highest rank in `hand`; among equals, the last in the sort order."""
    return max(hand, key=rules.strengths.__getitem__)


def explain_best_card(hand: Hand, rules: Rules) -> str:
    best_card = find_best_card(hand, rules)
    if rules.aces_high:
        reason = _("{card} is the best card: it has the highest rank (aces are high).").format(card=best_card)
    else:
        reason = _("{card} is the best card: it has the highest rank (aces are low).").format(card=best_card)
    tied_cards = [card for card in rules.sort(hand) if card.rank == best_card.rank and card is not best_card]
    if not tied_cards:
        return reason
    tie_break = _("It ties with {cards}, and wins as the last in the order {suits}.").format(
        cards=format_list(tied_cards), suits=" ".join(suit.symbol for suit in rules.suit_order)
    )
    return f"{reason} {tie_break}"
