"""Matches cards whose rank and suit are separate, as in "Deuce of Clubs", "10 S", "黑桃3" or "♠ A 7 9"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardtable.formats.languages import LANGUAGES, index_words
from cardtable.model.cards import CARD_BY_NOTATION, SUITS, Card

_RANK_BY_WORD = {
    word: "AKQJT98765432"[index] for language in LANGUAGES for word, index in index_words(language.rank_words).items()
} | {"TREY": "3", "0": "T"}
_SUIT_BY_WORD = {
    word: SUITS[index].letter for language in LANGUAGES for word, index in index_words(language.suits).items()
}
_WORD_START, _WORD_END = "(?<![0-9A-Za-z])", "(?![0-9A-Za-z])"
_SUIT_WORD_REGEX = "|".join(sorted(_SUIT_BY_WORD, key=len, reverse=True))
_SUIT_REGEX = rf"(?:[♠♥♦♣]|(?:(?<![A-Za-z])|(?![A-Za-z]))(?:{_SUIT_WORD_REGEX})|(?<![A-Za-z])(?<!\d['’])(?-i:[SHDC]))"
_RANK_WORD = "|".join(word if word != "AS" else "AS(?=[ _]de[ _])" for word in _RANK_BY_WORD)  # AS alone is the ♠A
_RANK_REGEX = rf"(?:{_RANK_WORD}|1?[0-9]|[TJQKA])"
_CONCATENATED_RANKS_REGEX = "(?-i:10|[2-9TJQKA]){2,13}"
_SEPARATOR_REGEX = r"""[ '",_/-]{0,4}"""
_RANK_FIRST_PATTERN = re.compile(
    rf"{_WORD_START}(?<!player )({_RANK_REGEX})(?:{_SEPARATOR_REGEX}|[ _]{{1,4}}(?:of|de|di)[ _]{{1,4}})"
    rf"({_SUIT_REGEX}|[shdc](?<=of .)){_WORD_END}",
    re.I,
)
_HOLDING_REGEX = rf"(?:{_RANK_REGEX}|{_CONCATENATED_RANKS_REGEX}){_WORD_END}"
_SUIT_FIRST_PATTERN = re.compile(
    rf"""({_SUIT_REGEX})[ '",:：\[_-]{{0,5}}({_HOLDING_REGEX}(?:[ '",]{{1,4}}{_HOLDING_REGEX}){{0,12}})""", re.I
)
_SUIT_PATTERN = re.compile(_SUIT_REGEX, re.I)
_RANK_PATTERN = re.compile(rf"{_WORD_START}{_RANK_REGEX}{_WORD_END}|10|[2-9TJQKA]", re.I)


class CardMatch(NamedTuple):
    card: Card | None  # None for an invalid card such as 14H
    start: int
    end: int
    name: str = ""  # the suit and the rank, if they are not adjacent in the text


def _parse_card(rank: str, suit: str) -> Card | None:
    rank, suit = rank.upper(), suit.upper()
    return CARD_BY_NOTATION.get(_RANK_BY_WORD.get(rank, rank) + _SUIT_BY_WORD.get(suit, suit))


def has_suit_name(text: str) -> bool:
    return bool(_SUIT_PATTERN.search(text))


def find_rank_first_cards(text: str) -> Iterator[CardMatch]:
    for match in _RANK_FIRST_PATTERN.finditer(text):
        yield CardMatch(_parse_card(match[1], match[2]), *match.span())


def find_suit_first_cards(text: str) -> Iterator[CardMatch]:
    """Yield a match for each rank that follows a suit in `text`. A holding's first match also spans the suit."""
    holdings = list(_SUIT_FIRST_PATTERN.finditer(text))
    if len(holdings) == 1 and re.fullmatch("[A-Z]+", holdings[0][0]):
        return  # a word such as DATA
    for match in holdings:
        suit, start = match[1], match.start(2)
        first_rank, *other_ranks = _RANK_PATTERN.finditer(match[2])
        yield CardMatch(_parse_card(first_rank[0], suit), match.start(), start + first_rank.end())
        space = " " if len(suit) > 2 else ""
        for rank in other_ranks:
            yield CardMatch(
                _parse_card(rank[0], suit), start + rank.start(), start + rank.end(), f"{suit}{space}{rank[0]}"
            )
