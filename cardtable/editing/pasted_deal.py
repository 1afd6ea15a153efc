"""Parses a pasted hand or deal into the fields of a TypedDeal."""

import re
from typing import NamedTuple

from cardtable.editing.typed_deal import FULL_HAND_SIZE, FieldKey, Holding, parse_holding_field
from cardtable.errors import CommandRejectedError
from cardtable.formats.diagnostics import Diagnostic
from cardtable.formats.holdings import SUIT_BY_MARK, parse_hand, strip_suit_marks
from cardtable.formats.reading import BoardReader, InputFormatError
from cardtable.formats.source import normalise_text
from cardtable.localization import _
from cardtable.model.board import Board
from cardtable.model.cards import SUITS, Hand, Suit
from cardtable.model.hands import InvalidDealError
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import SEAT_BY_NAME, SEATS, Seat, Vulnerability

_MAX_PASTE_LENGTH = 100_000
_MAX_HAND_TEXT_LENGTH = 200
_SUIT_MARK_PATTERN = re.compile("([SHDC♠♥♦♣]):?")
_SUIT_SYMBOL_PATTERN = re.compile("([♠♥♦♣]):?")
_SEAT_NAME_PATTERN = re.compile("NORTH|WEST|EAST|SOUTH")
_DIAGRAM_FIELD_ORDER = (
    *((Seat.NORTH, suit) for suit in SUITS),
    *((seat, suit) for suit in SUITS for seat in (Seat.WEST, Seat.EAST)),
    *((Seat.SOUTH, suit) for suit in SUITS),
)


class PastedDeal(NamedTuple):
    texts: dict[FieldKey, str]
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None


def parse_pasted_text(text: str, seat: Seat) -> PastedDeal | None:
    """Parse `text`, assigning a single hand to `seat`. Return None if `text` is one suit's ranks.

    Raise CommandRejectedError if `text` is not a hand or a deal.
    """
    if len(text) > _MAX_PASTE_LENGTH:
        raise CommandRejectedError(_("Nothing was pasted: the text is too long for one deal"))
    normalised_text = strip_suit_marks(normalise_text(text).replace("…", "...")).strip().upper().replace("VOID", "-")
    if _is_one_suit(normalised_text):
        return None
    if (
        texts := _parse_hand_fields(normalised_text, seat)
        or _parse_dotted_deal_fields(normalised_text)
        or _parse_diagram_fields(normalised_text)
        or _parse_card_list_fields(normalised_text, seat)
    ):
        return PastedDeal(texts)
    is_single_hand = normalised_text.startswith("♠") and all(normalised_text.count(suit.symbol) == 1 for suit in SUITS)
    board = _read_first_board(f"{seat.full_name}: {' '.join(text.split())}" if is_single_hand else text)
    texts = {}
    for holder, hand in zip(SEATS, board.get_hands(BRIDGE), strict=True):
        texts |= _format_hand_fields(hand or (), holder)
    return PastedDeal(texts, board.dealer, board.vulnerable)


def _is_invalid(holding: Holding) -> bool:
    return bool(holding.invalid_character) or holding.length > FULL_HAND_SIZE


def _is_one_suit(text: str) -> bool:
    holding = parse_holding_field(Suit.SPADES, text)
    if _is_invalid(holding):
        return False
    words = text.split()
    if len(words) != len(SUITS):
        return True
    # "A K 4 2" is one suit, and "AK 4 2 Q" is a hand.
    return (
        holding.length == len(words) and "\n" not in text and len(set(holding.named_cards)) == len(holding.named_cards)
    )


def _split_at_suits(text: str) -> list[str]:
    """Split `text` at its suit symbols, or at its suit letters if it has no symbol."""
    return (_SUIT_SYMBOL_PATTERN if _SUIT_SYMBOL_PATTERN.search(text) else _SUIT_MARK_PATTERN).split(text)


def _parse_hand_fields(text: str, seat: Seat) -> dict[FieldKey, str]:
    """Parse one hand written suit by suit, with x's allowed. Return {} for any other `text`."""
    prefix, *marked_parts = _split_at_suits(text)
    if marked_parts and not prefix:
        suits = [SUIT_BY_MARK[mark] for mark in marked_parts[::2]]
        parts = [part.strip(" ,;\n") for part in marked_parts[1::2]]
    else:
        suits = list(SUITS)
        splits = (text.split("."), text.splitlines(), text.split())
        parts = next((split for split in splits if len(split) == len(SUITS)), [])
    holdings = dict(zip(suits, map(parse_holding_field, suits, parts), strict=False))
    if len(holdings) != len(suits) or any(map(_is_invalid, holdings.values())):
        return {}
    if len(holdings) > 1:
        holdings = dict.fromkeys(SUITS, Holding()) | holdings
    return {(seat, suit): holding.text for suit, holding in holdings.items()}


def _parse_dotted_deal_fields(text: str) -> dict[FieldKey, str]:
    """Parse a deal in PBN's dotted form, keeping x's and errors for the user to edit. Return {} for other `text`."""
    name, _, rest = text.partition(":")
    words = rest.split()
    if name not in SEAT_BY_NAME or len(words) != len(SEATS):
        return {}
    texts: dict[FieldKey, str] = {}
    for seat, word in zip(SEAT_BY_NAME[name].list_clockwise(), words, strict=True):
        hand = _format_hand_fields((), seat) if word == "-" else _parse_hand_fields(word, seat)
        if len(hand) != len(SUITS):
            return {}
        texts |= hand
    return texts


def _parse_diagram_fields(text: str) -> dict[FieldKey, str]:
    """Parse a compass diagram with West beside East, with x's allowed. Return {} for any other `text`."""
    if _SEAT_NAME_PATTERN.findall(text) not in ([], ["NORTH", "WEST", "EAST", "SOUTH"]):
        return {}
    prefix, *marked_parts = _split_at_suits(_SEAT_NAME_PATTERN.sub("", text))
    suits = [SUIT_BY_MARK[mark] for mark in marked_parts[::2]]
    if prefix.strip() or suits != [suit for _seat, suit in _DIAGRAM_FIELD_ORDER]:
        return {}
    holdings = list(map(parse_holding_field, suits, marked_parts[1::2]))
    if any(map(_is_invalid, holdings)):
        return {}
    return {field_key: holding.text for field_key, holding in zip(_DIAGRAM_FIELD_ORDER, holdings, strict=True)}


def _parse_card_list_fields(text: str, seat: Seat) -> dict[FieldKey, str]:
    if len(text) > _MAX_HAND_TEXT_LENGTH:
        return {}
    try:
        hand = parse_hand(text)
    except InvalidDealError:
        return {}
    if not hand or len(hand) > FULL_HAND_SIZE:
        return {}
    return _format_hand_fields(hand, seat)


def _format_hand_fields(hand: Hand, seat: Seat) -> dict[FieldKey, str]:
    return {(seat, suit): Holding(tuple(card for card in hand if card.suit is suit)).text for suit in SUITS}


def _read_first_board(text: str) -> Board:
    try:
        for item in BoardReader(text):
            if isinstance(item, Board):
                return item
            if isinstance(item, Diagnostic) and not item.is_warning:
                raise CommandRejectedError(_("Nothing was pasted: {reason}").format(reason=item.message))
    except InputFormatError as error:
        raise CommandRejectedError(_("Nothing was pasted: {reason}").format(reason=error)) from None
    raise CommandRejectedError(_("Nothing was pasted: the text holds no hand or deal"))
