"""Converts one input language's letters for ranks and seats to the English ones."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations

from cardtable.formats.languages import ENGLISH, LANGUAGES, Language, index_words
from cardtable.formats.text.card_name_normaliser import normalise_card_names

_RANK_ORDER = "AKQJT98765432"
# An English honour that the language lacks becomes an invalid look-alike, so that mixed notation is rejected.
_INVALID_RANK_SUBSTITUTES = dict(zip("KQJ", "ＫＱＪ", strict=True))


class Translation:
    """A callable that converts text in one language to English notation, keeping its line numbers."""

    def __init__(self, language: Language, has_own_ranks: bool) -> None:
        self.language = language
        self._has_own_ranks = has_own_ranks
        honours = index_words((language if has_own_ranks else ENGLISH).honours)
        self._english_ranks = {letter: _RANK_ORDER[index] for letter, index in honours.items()}
        self._letter_table = str.maketrans(
            _INVALID_RANK_SUBSTITUTES
            | {local_letter: rank for local_letter, rank in self._english_ranks.items() if local_letter != "KN"}
        )

    def __call__(self, text: str) -> str:
        text = normalise_card_names(text)
        if self.language is not ENGLISH:
            text = self._initial_pattern.sub(self._translate_seat, text)
        if self._has_own_ranks:
            text = "\n".join(map(cache(self._translate_line), text.split("\n")))
        return text

    @cached_property
    def _initial_pattern(self) -> re.Pattern[str]:
        # Alone on its line, an initial above English cards is a mistyped dealer.
        standalone_regex = r"|^[OZØÖ](?= *$)" if self._has_own_ranks else ""
        return re.compile(rf"(?<!\S)[OZVØÖ](?= ?:)|^ *[OZVØÖ](?= +♠){standalone_regex}", re.MULTILINE)

    def _translate_seat(self, initial: re.Match[str]) -> str:
        seat = self.language.seat_letters.get(initial[0].strip())
        return initial[0] if seat is None else initial[0][:-1] + seat.letter

    @cached_property
    def _rank_regex(self) -> str:
        letters = sorted({*self._english_ranks, *_INVALID_RANK_SUBSTITUTES}, key=len, reverse=True)
        return f"(?:{'|'.join(letters)}|10|[2-9TX])"

    @cached_property
    def _holdings_pattern(self) -> re.Pattern[str]:
        """The pattern of ranks after a suit symbol, a rank before one, or a dotted hand."""
        word = rf"{self._rank_regex}{{1,13}}+(?![\w:])"
        dotted = rf"(?<![\w.])(?:(?:{self._rank_regex}|-){{0,13}}+\.){{3}}{self._rank_regex}{{0,13}}+(?!\w)"
        after_suit = rf"(?<=[♠♥♦♣])[ \t:]{{0,4}}{word}(?:,? (?!W E\b){word}){{0,12}}"
        return re.compile(
            rf"{after_suit}|(?<!\w)(?<!\b[NESW][-/]){self._rank_regex} ?(?=[♠♥♦♣])|{dotted}", re.IGNORECASE
        )

    @cached_property
    def _card_pattern(self) -> re.Pattern[str]:
        return re.compile(rf"([SHDC])({self._rank_regex})|({self._rank_regex})([SHDC])", re.IGNORECASE)

    def _translate_ranks(self, ranks: str) -> str:
        return self._english_ranks.get("KN", "KN").join(
            [part.translate(self._letter_table) for part in ranks.upper().split("KN")]
        )

    def translate_holding(self, text: str) -> str | None:
        """Return the ranks in `text` as English letters, or None unless they are strictly descending."""
        letters = "".join(text.split()).replace("10", "T").replace("Kn", "KN")
        ranks = self._translate_ranks(letters) if letters.strip("-") else ""
        remaining = iter(_RANK_ORDER)
        return ranks if letters == letters.upper() and all(rank in remaining for rank in ranks) else None

    def _translate_line(self, line: str) -> str:
        if re.search(r"[♠♥♦♣]|\.\w*\.\w*\.", line):
            return self._holdings_pattern.sub(lambda match: self._translate_ranks(match[0]), line)
        label, colon, rest = line.partition(":") if re.match(r"[^:]{0,20}\w:", line) else ("", "", line)
        return label + colon + (self._translate_cards(rest) or (colon and self._translate_hand(rest)) or rest)

    def _translate_cards(self, text: str) -> str:
        """Return `text` in English if it is a row of cards with suit letters; otherwise ""."""
        card_pattern = self._card_pattern
        if len(card_pattern.findall(text)) < 4 or re.search(r"\w", card_pattern.sub("", text)):
            return ""
        return card_pattern.sub(
            lambda match: f"{match[1] or ''}{self._translate_ranks(match[2] or match[3])}{match[4] or ''}", text
        )

    def _translate_hand(self, text: str) -> str:
        """Return the hand `text` in English if it has exactly one valid split into four suits; otherwise ""."""
        text = text.strip().upper()
        if len(text) > 70:
            return ""
        splits = [text.split()] if len(text.split()) == 4 else []
        for marks in combinations([mark.start() for mark in re.finditer(r"\b[SHDC]", text)][:12], 4):
            if marks[0] == 0 and [text[index] for index in marks] == list("SHDC"):
                splits.append([text[start + 1 : end] for start, end in zip(marks, (*marks[1:], None), strict=True)])
        hands = [[self.translate_holding(re.sub("[:,-]", "", ranks)) for ranks in split] for split in splits]
        valid_hands = [hand for hand in hands if None not in hand]
        return " " + " ".join(map("{}{}".format, "♠♥♦♣", valid_hands[0])) if len(valid_hands) == 1 else ""


def _iter_translations() -> Iterator[Translation]:
    """Yield each translation, English first, including those that mix English ranks with local seats."""
    yield Translation(ENGLISH, False)
    for language in LANGUAGES:
        if language.honours != ENGLISH.honours:
            yield Translation(language, True)
        if set(language.seat_letters) & set("OZV"):
            yield Translation(language, False)


TRANSLATIONS = tuple(_iter_translations())


def count_known_words(text: str) -> dict[Language, int]:
    """Count each language's words for seats, suits and the dealer in `text`, excluding English seat names."""
    words = set(re.findall(r"\w+", text.upper())) - set(ENGLISH.seat_words)
    return {
        language: len(words & set(index_words(f"{language.seats} {language.suits} {language.dealer}")))
        for language in LANGUAGES
    }
