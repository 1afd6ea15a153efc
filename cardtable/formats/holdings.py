"""Parses and formats hand notations: AK4.QJ.…, SAK4HQJ…, ♠AK4 ♥QJ, or a list of cards."""

import re
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter, mul

from cardtable.formats.diagnostics import quote_excerpt
from cardtable.formats.source import normalise_text
from cardtable.localization import N_, _, ngettext
from cardtable.model.cards import BRIDGE_ORDER, CARD_BY_CODE, CARD_BY_NOTATION, RANK_LETTERS, SUITS, Deck, Hand, Suit
from cardtable.model.hands import Hands, InvalidDealError, validate_hands
from cardtable.model.seats import SEAT_BY_NAME, Seat

SUIT_BY_MARK = {mark: suit for suit in SUITS for mark in (suit.letter, suit.symbol)}
SMALL_CARD_MESSAGE = N_("{subject} has an x for a small card: every card must be named, such as 2 or 7")
JOKER = "🃏"
JOKER_MESSAGE = N_("{subject} has a joker, and only the 52 cards are dealt: take the jokers out")
MISSPELT_CARD_PATTERN = re.compile(r"⟨(\w{1,20})⟩")  # marks the invalid word in a card's name
PUNCTUATION = "\"'“”„‘’«»`*()[]{}<>,;|"
_PUNCTUATION_TO_SPACE = str.maketrans(dict.fromkeys(PUNCTUATION + ":/!.", " "))
_SUIT_MARK_PATTERN = re.compile("([SHDC♠♥♦♣])")
_SUIT_SYMBOL_PATTERN = re.compile("([♠♥♦♣])")
_RANKS_AND_DOT = r"([\w-]{0,20}+\.)"
_MARKED_DOTTED_HAND_PATTERN = re.compile(
    rf"(?<![\w.])[S♠]{_RANKS_AND_DOT}[H♥]{_RANKS_AND_DOT}[D♦]{_RANKS_AND_DOT}[C♣]", re.IGNORECASE
)
_BRIDGE_ORDER_INDEX = {card: index for index, card in enumerate(BRIDGE_ORDER)}
_ALL_INDEXES = bytes(range(52))
_RANK_BYTES = b"AKQJT98765432"
_INVALID_INDEX = 100  # a sum with it is never a card index, and twice it fits in a byte
_RANK_OFFSETS = bytes(_RANK_BYTES.index(byte) if byte in _RANK_BYTES else _INVALID_INDEX for byte in range(256))
_SUIT_OFFSETS = bytes(13 * b"SHDC".index(byte) if byte in b"SHDC" else _INVALID_INDEX for byte in range(256))
_SHAPE_TRANSLATION = bytes.maketrans(_RANK_BYTES, b"A" * 13)


class InvalidCardError(InvalidDealError):
    """A token is not a card. The text may be in another language."""


class InvalidRankError(InvalidCardError):
    """A letter in a holding is not a rank."""


def parse_holding(suit: Suit, ranks: str) -> Hand:
    """Parse `ranks` as cards of `suit`. A void is a dash or empty. Raise InvalidDealError for an invalid rank."""
    letters = "".join(ranks.upper().split()).replace("10", "T")
    if not letters.strip("-") or letters == "VOID":
        return ()
    if len(letters) > 52:
        template = ngettext(
            "{subject} has {count} character where its {suit} should be",
            "{subject} has {count} characters where its {suit} should be",
            len(letters),
        )
        raise InvalidDealError(template, count=len(letters), suit=suit.display_name)
    for letter in letters:
        if letter == "X":
            raise InvalidDealError(_(SMALL_CARD_MESSAGE))
        if suit.letter + letter not in CARD_BY_CODE:
            raise InvalidRankError(
                _("{subject} has {letter} in {suit} {text}: ranks are A K Q J T 9 to 2"),
                letter=quote_excerpt(letter),
                suit=suit.symbol,
                text=quote_excerpt(ranks.strip()),
            )
    return tuple(CARD_BY_CODE[suit.letter + letter] for letter in letters)


def build_misspelt_card_error(word: str) -> InvalidDealError:
    template = _("{subject} has {text}, which is neither a rank nor a suit: write cards like Ace of Spades")
    return InvalidDealError(template, text=quote_excerpt(word.capitalize()))


def parse_dotted_hand(text: str) -> Hand | None:
    if text == "-":
        return None
    suits = text.split(".")
    if len(suits) != 4:
        raise InvalidDealError(
            _("{subject} has the hand {text}, which needs four suits with a dot between each: ♠.♥.♦.♣"),
            text=quote_excerpt(text),
        )
    return sum(map(parse_holding, SUITS, suits), ())


def strip_suit_marks(text: str) -> str:
    """Rewrite each SAK4.HQJ.D9.C2 in `text` as AK4.QJ.9.2. Marks in another order remain, to be rejected later."""
    return _MARKED_DOTTED_HAND_PATTERN.sub(r"\1\2\3", text)


def decode_full_deck(suits: bytes, ranks: bytes) -> Deck | None:
    """Return the cards whose letters are `suits` and `ranks`, or None unless they are the 52 distinct cards."""
    if not len(suits) == len(ranks) == 52:
        return None
    # One big-integer addition adds all 52 suit offsets to their rank offsets.
    sums = int.from_bytes(suits.translate(_SUIT_OFFSETS)) + int.from_bytes(ranks.translate(_RANK_OFFSETS))
    indexes = sums.to_bytes(52)
    missing = _ALL_INDEXES.translate(None, indexes)
    return None if missing else itemgetter(*indexes)(BRIDGE_ORDER)


@lru_cache(maxsize=1024)  # a hand has 560 shapes
def _expand_shape_to_suits(shape: bytes) -> bytes:
    """Return each card's suit in `shape`, as in SSHHHC for AA.AAA..A, or b"" unless it has four suits."""
    holdings = shape.split(b".")
    return b"".join(map(mul, (b"S", b"H", b"D", b"C"), map(len, holdings))) if len(holdings) == 4 else b""


def parse_canonical_deal(text: str) -> Hands | None:
    """Parse a complete, valid deal in canonical PBN notation on a fast path. Return None for any other `text`."""
    if len(text) != 69 or text[1] != ":" or text[18::17] != "   " or text[0] not in SEAT_BY_NAME:
        return None
    dotted_bytes = text[2:].encode("ascii", "replace")
    suits = b"".join(map(_expand_shape_to_suits, dotted_bytes.translate(_SHAPE_TRANSLATION).split(b" ")))
    cards = decode_full_deck(suits, dotted_bytes.translate(None, b". "))
    if not cards:
        return None
    hands = cards[:13], cards[13:26], cards[26:39], cards[39:]
    north_index = -SEAT_BY_NAME[text[0]]
    return hands[north_index:] + hands[:north_index]


def assign_seats(first_seat: Seat, hands: Sequence[Hand | None]) -> Hands:
    """Return `hands`, up to four listed clockwise from `first_seat`, indexed by seat. Raise InvalidDealError."""
    padded_hands = [*hands, *[None] * (4 - len(hands))]
    return validate_hands(padded_hands[-first_seat:] + padded_hands[:-first_seat])


def parse_dotted_deal(text: str) -> Hands:
    """Parse a deal in PBN notation: a seat, a colon and four hands. Raise InvalidDealError if it is invalid."""
    if hands := parse_canonical_deal(text):
        return hands
    # Word processors turn the three dots of a one-suited hand into one character.
    seat, colon, rest = normalise_text(text).replace("…", "...").partition(":")
    first_seat = SEAT_BY_NAME.get(seat.strip().upper())
    if not colon or first_seat is None:
        raise InvalidDealError(
            _("{subject} starts with {text}, and needs the first hand's seat and a colon, such as N:"),
            text=quote_excerpt(text),
        )
    words = strip_suit_marks(rest).replace(",", " ").split()
    if len(words) not in (3, 4):
        raise InvalidDealError(
            _("{subject} needs four hands and has {count}: put a space between hands, and - for an unknown one"),
            count=len(words),
        )
    hands = assign_seats(first_seat, list(map(parse_dotted_hand, words)))
    if len(words) == 3 and None in hands:
        raise InvalidDealError(_("{subject} needs four hands and has 3: put - for an unknown one"))
    return hands


def parse_marked_hand(text: str) -> Hand:
    """Parse a hand in which each suit's letter or symbol precedes its ranks. Raise InvalidDealError if invalid."""
    # In a text with suit symbols, D is a queen and not a suit.
    mark_pattern = _SUIT_SYMBOL_PATTERN if _SUIT_SYMBOL_PATTERN.search(text) else _SUIT_MARK_PATTERN
    prefix, *parts = mark_pattern.split(re.sub("VOID", "-", text.upper()))
    if prefix.strip(" -?"):
        raise InvalidDealError(
            _("{subject} has {text} where a suit should be (S, H, D, C or ♠ ♥ ♦ ♣)"), text=quote_excerpt(prefix.strip())
        )
    if len(parts) > 104:
        raise InvalidDealError(_("{subject} has more than 13 cards in a hand"))
    return sum(
        (parse_holding(SUIT_BY_MARK[mark], ranks) for mark, ranks in zip(parts[::2], parts[1::2], strict=True)), ()
    )


def parse_hand(text: str) -> Hand | None:
    """Parse a hand in any supported notation. Return None for an unknown hand; raise InvalidDealError if invalid."""
    text = normalise_text(text).upper().strip(PUNCTUATION + " \t")
    if JOKER in text:
        raise InvalidDealError(_(JOKER_MESSAGE))
    if word := MISSPELT_CARD_PATTERN.search(text):
        raise build_misspelt_card_error(word[1])
    if text.count(".") >= 3 and not _SUIT_MARK_PATTERN.search(text):
        return parse_dotted_hand(text)
    words = text.translate(_PUNCTUATION_TO_SPACE).split()
    if all(word in CARD_BY_NOTATION for word in words):
        return tuple(CARD_BY_NOTATION[word] for word in words)
    if not _SUIT_MARK_PATTERN.search(text) and len(words) == 4:
        return parse_dotted_hand(".".join(words))
    if words[0][0] not in SUIT_BY_MARK and words[0] in CARD_BY_NOTATION:
        invalid_word = next(word for word in words if word not in CARD_BY_NOTATION)
        if "X" in invalid_word:
            raise InvalidDealError(_(SMALL_CARD_MESSAGE))
        raise InvalidCardError(_("{subject} has {text}, which is not a card"), text=quote_excerpt(invalid_word))
    hand = parse_marked_hand(" ".join(words))
    marks = _SUIT_MARK_PATTERN.findall(text.replace("VOID", ""))
    if len(marks) > len(set(marks)) and len(marks) != len(hand) and not _SUIT_SYMBOL_PATTERN.search(text):
        repeated_mark = max(marks, key=marks.count)
        raise InvalidRankError(
            _("{subject} has {text} more than once in a hand: each suit comes once, and ranks are A K Q J T 9 to 2"),
            text=quote_excerpt(repeated_mark),
        )
    return hand


def group_ranks_by_suit(hand: Hand | None) -> list[str]:
    """Return the ranks of `hand` by suit from spades to clubs, in descending order, with T for ten."""
    suits = ["", "", "", ""]
    for card in sorted(hand or (), key=_BRIDGE_ORDER_INDEX.__getitem__):
        suits[card.suit] += RANK_LETTERS[card.rank]
    return suits


def format_dotted_hand(hand: Hand | None) -> str:
    return ".".join(group_ranks_by_suit(hand)) if hand else "-"


def format_marked_hand(hand: Hand | None, marks: str = "SHDC") -> str:
    return "".join(map(str.__add__, marks, group_ranks_by_suit(hand))) if hand else ""


def format_holdings(hand: Hand) -> list[str]:
    """Return the ranks of `hand` by suit for display, with 10 for ten and a dash for a void."""
    return [ranks.replace("T", "10") or "—" for ranks in group_ranks_by_suit(hand)]
