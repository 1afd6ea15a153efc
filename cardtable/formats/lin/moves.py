"""Collects a board's raw calls and cards, with their remarks, from LIN pairs. It does not check legality."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from cardtable.formats.lin.no_auction import parse_contract_statement
from cardtable.formats.lin.syntax import BARE_ALERT, REMARK_KEYS, Pair, decode_remark

CALL_REGEX = r"[1-7](?:NT|[NSHDC♠♥♦♣])|PASS|RDBL|DBL|XX|[PDRX]"
CARD_WORD_PATTERN = re.compile(r"[SHDC♠♥♦♣](?:10|[2-9TJQKA])?|(?:10|[2-9TJQKA])[SHDC♠♥♦♣]|[^\s,]++", re.IGNORECASE)
_CALL_OR_ALERT_PATTERN = re.compile(rf"{CALL_REGEX}|!", re.IGNORECASE)
_CALL_SEQUENCE_PATTERN = re.compile(rf"(?:{CALL_REGEX}|[!\s,-])*+", re.IGNORECASE)
_COUNT_PATTERN = re.compile("[0-9]{1,9}")


@dataclass
class RawMove:
    word: str
    is_alerted: bool = False
    explanation: str = ""
    remarks: list[str] = field(default_factory=list)


class MoveCollector:
    """The calls, cards and remarks that remain after every undo in the pairs is applied."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        self.calls: list[RawMove] = []
        self.cards: list[RawMove] = []
        self.opening_remarks: list[str] = []
        self.contract_statement = ""  # a contract or an ending, declared instead of an auction
        self.claim = ""
        self.visible_seat = ""
        for key, text in pairs:
            self._consume_pair(key, text)

    def _consume_pair(self, key: str, text: str) -> None:
        if statement := parse_contract_statement(key, text):
            self.contract_statement = statement
        elif key == "mb":
            self._consume_calls(text.strip())
        elif key == "pc":
            self.cards += map(RawMove, CARD_WORD_PATTERN.findall(text))
        elif key == "an" and text.strip() == BARE_ALERT and self.calls and not self.cards:
            self.calls[-1].is_alerted = True
        elif key == "an":
            self._add_explanation(text)
        elif key in REMARK_KEYS and text:
            self._get_latest_remarks().append(decode_remark(text))
        elif key == "ub":
            self._undo(self.calls, text)
        elif key == "up":
            self._undo(self.cards, text)
        elif key == "mc":
            self.claim = text.strip()
        elif key == "sk":
            self.visible_seat = text.strip()

    def _get_latest_remarks(self) -> list[str]:
        moves = self.cards or self.calls
        return moves[-1].remarks if moves else self.opening_remarks

    def _add_explanation(self, text: str) -> None:
        explanation = decode_remark(text).strip()
        if not explanation:
            return
        if moves := self.cards or self.calls:
            moves[-1].explanation = explanation
        else:
            self.opening_remarks.append(explanation)

    def _consume_calls(self, text: str) -> None:
        calls, explanation, invalid_text = _split_bid_value(text)
        for word in _CALL_OR_ALERT_PATTERN.findall(calls):
            if word != "!":
                self.calls.append(RawMove(word))
            elif self.calls:
                self.calls[-1].is_alerted = True
        self._add_explanation(explanation)
        if invalid_text:
            self.calls.append(RawMove(invalid_text))

    def _undo(self, moves: list[RawMove], text: str) -> None:
        count = int(text) if _COUNT_PATTERN.fullmatch(text.strip()) else 1
        retained_count = max(0, len(moves) - count)
        remarks = [remark for move in moves[retained_count:] for remark in move.remarks]
        del moves[retained_count:]
        self._get_latest_remarks().extend(remarks)


def _split_bid_value(text: str) -> tuple[str, str, str]:
    """Split the mb value `text` into its calls, the explanation of an alert, and any invalid remainder."""
    match = _CALL_SEQUENCE_PATTERN.match(text)
    calls = match[0] if match else ""
    rest = text[len(calls) :]
    if not rest or rest[0] == "?":
        return calls, "", ""
    if "!" in calls:
        end = calls.rindex("!") + 1
        return text[:end], text[end:], ""
    if calls.isalpha() and rest[0].isalpha():
        return "", "", text  # a word that only starts like a call: "draw"
    return calls, "", rest
