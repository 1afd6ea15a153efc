"""Tokenises one line of a deck, and masks the labels and prose around its cards."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

from cardtable.formats.holdings import JOKER, MISSPELT_CARD_PATTERN, PUNCTUATION
from cardtable.formats.text.headings import SEAT_REGEX, is_mistyped_seat, parse_dealer_line, parse_metadata
from cardtable.model.cards import CARD_BY_NOTATION, NEW_DECK, Card
from cardtable.model.seats import SEAT_BY_NAME, Seat

_SEPARATOR_CHARACTERS = re.escape(PUNCTUATION + ".:/&!·•-") + r"\s\x1a"
SUIT_REGEX, RANK_REGEX = "[SHDC♠♥♦♣]", "(?:[2-9TJQKA]|10)"
# The last branch matches invalid text one card's width at a time, so that the following cards stay aligned.
_TOKEN_PATTERN = re.compile(
    rf"{SUIT_REGEX}{RANK_REGEX}|{RANK_REGEX}{SUIT_REGEX}"
    rf"|(?:{SUIT_REGEX} {RANK_REGEX}|{RANK_REGEX} {SUIT_REGEX})(?![\w♠♥♦♣])"
    rf"|⟨\w+⟩|[^{_SEPARATOR_CHARACTERS}](?:1[0-9]|[^{_SEPARATOR_CHARACTERS}])?"
)
_NUMBER_PATTERN = re.compile(f"[^{_SEPARATOR_CHARACTERS}]+")
_WORD_PATTERN = re.compile(f"[^{_SEPARATOR_CHARACTERS}?]+(?:['’][A-Z]+(?!\\w))?")
_NUMBERS_ONLY_PATTERN = re.compile(f"[0-9{_SEPARATOR_CHARACTERS}]+")
_CARD_BY_TOKEN = {
    **CARD_BY_NOTATION,
    **{f"{text[:-1]} {text[-1]}": card for text, card in CARD_BY_NOTATION.items()},
    **{f"{text[0]} {text[1:]}": card for text, card in CARD_BY_NOTATION.items()},
}
_CARD_BY_NUMBER = {text: card for card in NEW_DECK for text in (str(card.number), f"{card.number:02}")}
MIN_CARDS_PER_ROW = 7
_CARD_REGEX = rf"(?:{SUIT_REGEX} ?{RANK_REGEX}|[2-9TJQKA] ?{SUIT_REGEX}|10 ?{SUIT_REGEX}|[0-9][0-9]?+(?![0-9]))"
# Every deck has such a sequence of cards.
DETECTION_REGEX = rf"(?i:{_CARD_REGEX}(?:[{_SEPARATOR_CHARACTERS}]*+{_CARD_REGEX}){{{MIN_CARDS_PER_ROW - 1}}})"
_CARD_SEQUENCE_PATTERN = re.compile(DETECTION_REGEX)
# The prefixes allowed on a deck's first line.
_LABEL_PATTERN = re.compile(r"[^:]{0,80}:|\s{0,8}[0-9]{1,6}[.)]\s")
_LEADING_DEALER_PATTERN = re.compile(rf"[{_SEPARATOR_CHARACTERS}]{{0,8}}({SEAT_REGEX})", re.IGNORECASE | re.ASCII)
_TERMINATOR_PATTERN = re.compile(rf"(?<=[\w♠♥♦♣])[{_SEPARATOR_CHARACTERS}]*+#[{_SEPARATOR_CHARACTERS}]*+$")


@dataclass(slots=True)
class CardRow:
    """One line's cards, with None for an invalid token."""

    text: str
    cards: list[Card | None]
    has_terminator: bool = False  # the closing # follows the cards
    is_numeric: bool = False
    is_entire_line: bool = True  # False if a label or prose around the cards was ignored
    dealer: Seat | None = None  # named before the cards

    @property
    def pattern(self) -> re.Pattern[str]:
        return _NUMBER_PATTERN if self.is_numeric else _TOKEN_PATTERN


def split_words(line: str) -> list[str]:
    """Return the words of `line` in upper case. A suit symbol counts as a letter."""
    return re.findall(r"[\w♠♥♦♣]+", line.upper())


def normalise_card_codes(text: str) -> str:
    """Return upper-case `text` with two letters per card: no spaces, T for 10, and SHDC for the suits."""
    if not text.isascii():
        text = text.replace("♠", "S").replace("♥", "H").replace("♦", "D").replace("♣", "C")
    return text.replace("10", "T").replace(" ", "")


def strip_terminator(line: str) -> str:
    """Return `line` without the # that terminates the input, which may follow the last card."""
    return _TERMINATOR_PATTERN.sub("", line) if "#" in line else line


def has_terminator(line: str) -> bool:
    return "#" in line and bool(_TERMINATOR_PATTERN.search(line))


@lru_cache(maxsize=512)
def parse_row(line: str) -> CardRow:
    """Parse the cards of `line`, ignoring any prose or terminator around them."""
    if has_terminator(line):
        return replace(parse_row(strip_terminator(line)), has_terminator=True)
    text = line.upper()
    if _NUMBERS_ONLY_PATTERN.fullmatch(text):
        return CardRow(text, list(map(_CARD_BY_NUMBER.get, _NUMBER_PATTERN.findall(text))), is_numeric=True)
    cards = list(map(_CARD_BY_TOKEN.get, _TOKEN_PATTERN.findall(text)))
    if all(cards) or text.isalnum():
        return CardRow(text, cards)
    codes = normalise_card_codes(text)  # a card may contain a stray space
    paired_cards = (
        [CARD_BY_NOTATION.get(codes[offset : offset + 2]) for offset in range(0, len(codes), 2)]
        if codes[:2] in CARD_BY_NOTATION
        else []
    )
    if len(paired_cards) > 1 and all(paired_cards):
        return CardRow(text, paired_cards)
    if _CARD_SEQUENCE_PATTERN.search(text) and (stripped_text := _mask_prose(text)) != text:
        stripped_row = parse_row(stripped_text)
        if len(stripped_row.cards) >= MIN_CARDS_PER_ROW and all(stripped_row.cards):
            return replace(stripped_row, is_entire_line=False)
    return CardRow(text, cards)


def _mask_prose(text: str) -> str:
    """Return `text` with the prose before its cards replaced by spaces, and the prose after them removed."""
    words = list(_WORD_PATTERN.finditer(text))
    leading_words = _find_leading_prose(words)
    trailing_words = _find_leading_prose(words[::-1])
    has_seat_name = any(is_mistyped_seat(word[0]) for word in leading_words if word[0] not in ("A", "I"))
    start = leading_words[-1].end() if leading_words and not has_seat_name else 0
    return " " * start + text[start : trailing_words[-1].start() if trailing_words else None]


def _find_leading_prose(words: list[re.Match[str]]) -> list[re.Match[str]]:
    """Return the leading `words` that are not cards. A lone two-letter word is a mistyped card, not prose."""
    words = list(takewhile(lambda word: not re.search("[0-9♠♥♦♣🃏⟨]", word[0]), words))
    while words and all(map(_CARD_BY_TOKEN.get, _TOKEN_PATTERN.findall(words[-1][0]))):
        words.pop()
    return words if any(2 < len(word[0]) < 16 or word[0] == "HI" for word in words) else []


def is_card_row(row: CardRow) -> bool:
    """Return whether `row` is mostly cards. Prose contains some ("th", "as"), and a deck may contain typos."""
    invalid_count = row.cards.count(None) - row.text.count("⟨")  # a misspelt card is still a card
    return bool(row.cards) and (invalid_count == 0 or (len(row.cards) >= 4 and invalid_count < 0.4 * len(row.cards)))


def parse_first_row(line: str) -> CardRow:
    """Parse the first row of a deck, ignoring any metadata, label or dealer before its cards."""
    if has_terminator(line):
        return replace(parse_first_row(strip_terminator(line)), has_terminator=True)
    row = parse_row(line)
    if row.cards and all(row.cards) and row.is_entire_line:
        return row
    metadata = parse_metadata(line)
    rest, dealer = metadata.remaining_text, metadata.declarer if metadata.dealer is None else metadata.dealer
    if (label := _LABEL_PATTERN.match(rest)) and not is_card_row(parse_row(label[0].strip(" .)0123456789"))):
        dealer = parse_dealer_line(label[0]) if dealer is None else dealer
        rest = " " * label.end() + rest[label.end() :]
    if rest != line:
        row = replace(parse_row(rest), is_entire_line=False, dealer=dealer)
    if (dealer_match := _LEADING_DEALER_PATTERN.match(rest)) and not all(row.cards):
        remaining_row = parse_row(" " * dealer_match.end() + rest[dealer_match.end() :])
        is_separated = not rest[dealer_match.end() : dealer_match.end() + 1].isalnum()
        is_concatenated = (
            all(remaining_row.cards) and remaining_row.text[dealer_match.end() : dealer_match.end() + 1].isalnum()
        )
        if is_card_row(remaining_row) and remaining_row.cards[0] and (is_separated or is_concatenated):
            return replace(remaining_row, is_entire_line=False, dealer=SEAT_BY_NAME[dealer_match[1].upper()])
    return row


def is_title(row: CardRow, next_line: str) -> bool:
    """Return whether `row` is a title. A date or a count is one, unless `next_line` is as short a row of numbers."""
    if not row.is_numeric or len(row.cards) >= MIN_CARDS_PER_ROW:
        return not is_card_row(row)
    next_row = parse_row(next_line)
    return not next_row.is_numeric or len(next_row.cards) > len(row.cards) or not is_card_row(row)


def is_deck_continuation(line: str) -> bool:
    """Return whether `line`, which has an invalid token, belongs to the deck above it."""
    row = parse_row(line)
    stripped_line = line.strip()
    if (JOKER in stripped_line and len(row.cards) <= 2) or MISSPELT_CARD_PATTERN.search(stripped_line):
        return True
    if len(stripped_line) == 1 or parse_dealer_line(stripped_line) is not None or _LABEL_PATTERN.match(stripped_line):
        return False
    dealer_match = _LEADING_DEALER_PATTERN.match(stripped_line)
    if dealer_match and row.cards[0] is None and stripped_line[dealer_match.end() : dealer_match.end() + 1].isspace():
        return False
    return row.is_numeric or len(stripped_line) <= 3 or is_card_row(row)
