"""Parses the player and seat labels in a program's output."""

import re
from typing import NamedTuple

from cardtable.formats.languages import LANGUAGES, find_seat, index_words
from cardtable.localization import _
from cardtable.model.seats import Seat

_INDEX_BY_NUMBER_WORD = index_words(
    "one/first/1st/一 two/second/2nd/二 three/third/3rd/三 four/fourth/4th/四 five/fifth/5th/五"
)
_NUMBER_REGEX = rf"\d{{1,2}}|{'|'.join(_INDEX_BY_NUMBER_WORD)}"
_PLAYER_PATTERN = re.compile(
    rf"(?:\b(?:player|person|joueur|spieler|speler|jugador|giocatore|gracz|p(?=\d))|玩家|牌手|选手|選手)"
    rf"[\s#_\[(.:-]{{0,4}}(?:no\.? ?|number )?({_NUMBER_REGEX}|[a-e])(?![0-9a-z])"
    rf"|\b(first|second|third|fourth|fifth|\d(?:st|nd|rd|th)) (?:player|person)|第({_NUMBER_REGEX})[个個位组組]",
    re.I,
)
_SEAT_WORD_REGEX = "|".join(sorted({word for language in LANGUAGES for word in language.seat_words}))
_OTHER_LABEL_PATTERN = re.compile(
    rf"\b(?:hand|group)[\s#_\[(]{{0,3}}(\d{{1,2}})\b"
    rf"|\b(north|east|south|west|[nesw](?=:))\b|^\W*({_SEAT_WORD_REGEX})家?\s*(?:[:：]|$)",
    re.I,
)


class Label(NamedTuple):
    """The owner of a printed hand: a seat, or else a player."""

    seat: Seat | None = None
    player: str = ""  # a number or a letter

    @property
    def display_name(self) -> str:
        return _("Player {number}").format(number=self.player) if self.seat is None else self.seat.display_name


def _parse_player_label(word: str) -> Label:
    word = word.upper()
    return Label(player=str(_INDEX_BY_NUMBER_WORD[word] + 1) if word in _INDEX_BY_NUMBER_WORD else word)


def find_labels(text: str) -> list[Label]:
    if players := _PLAYER_PATTERN.findall(text):
        return [_parse_player_label("".join(groups)) for groups in players]
    labels = []
    for number, english_word, non_english_word in _OTHER_LABEL_PATTERN.findall(text):
        seat = find_seat(english_word or non_english_word)
        labels.append(_parse_player_label(number) if seat is None else Label(seat))
    return labels
