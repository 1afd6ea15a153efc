"""Decodes a student's answer and its input, and dispatches to the exercise's checker."""

import re
from collections.abc import Iterable, Sequence
from statistics import median

from cardtable.checker.bridge import InputDeal, check_bridge
from cardtable.checker.card_groups import GroupKind, parse_card_groups
from cardtable.checker.random_deal_checker import check_random_deals
from cardtable.checker.verdict import CheckResult, UncheckableAnswerError
from cardtable.formats.diagnostics import MEGABYTE, Diagnostic
from cardtable.formats.reading import BoardReader, InputFormatError, decode_bytes
from cardtable.formats.source import normalise_newlines
from cardtable.localization import _
from cardtable.model.board import Board
from cardtable.model.rules import BLOCKS, BRIDGE, FIVE_CARD, Rules

_MAX_RANDOM_DEAL_ANSWER_SIZE = MEGABYTE
_BINARY_FILE_SIGNATURES = (
    b"%PDF",
    b"PK\x03\x04",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"{\\rtf",
    b"\xd0\xcf\x11\xe0",
    b"\x7fELF",
    b"MZ\x90",
)
_SEAT_LABEL_PATTERN = re.compile(r"^\W{0,9}(?:[NESW]|north|east|south|west)\b", re.I | re.MULTILINE)
# The first exercise's output, with hands of any size.
_BRIDGE_OUTPUT_PATTERN = re.compile(r"^S:( [SHDC]\w)+\s+W: ", re.MULTILINE)


def decode_answer(data: bytes) -> str:
    """Decode `data`. Raise UncheckableAnswerError if it is not plain text."""
    if data.startswith(_BINARY_FILE_SIGNATURES):
        raise UncheckableAnswerError(_("this is a document, a picture or a program: save the output as plain text"))
    if b"\0\n\0" in data[:1000] and not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise UncheckableAnswerError(_("this is UTF-16 with no byte-order mark: save it as UTF-8"))
    try:
        return normalise_line_endings(decode_bytes(data))
    except InputFormatError as error:
        raise UncheckableAnswerError(str(error)) from None


def normalise_line_endings(text: str) -> str:
    return normalise_newlines(text.removeprefix("\ufeff"))


def read_input(text: str) -> tuple[list[Board], list[Diagnostic]]:
    """Parse the first exercise's input. Raise InputFormatError if `text` is in no known format."""
    if text.strip() == "#":
        return [], []  # the exercise allows a series of no deals
    items = list(BoardReader(text))
    return [item for item in items if isinstance(item, Board)], [item for item in items if isinstance(item, Diagnostic)]


def _build_input_deals(boards: Iterable[Board], rules: Rules) -> list[InputDeal]:
    deals = []
    for number, board in enumerate(boards, start=1):
        if not board.deck or board.find_deck(rules) != board.deck:
            template = _("deal {number} of the input has hands, not the deck that the program read")
            raise UncheckableAnswerError(template.format(number=number))
        deals.append(InputDeal(board.effective_dealer, board.deck, rules))
    return deals


def check_answer(text: str, rules: Rules, boards: Sequence[Board] = ()) -> CheckResult:
    """Check `text`, or raise UncheckableAnswerError. `boards` is the input, which only the first exercise has."""
    if rules.name == BRIDGE.name:
        return check_bridge(text, _build_input_deals(boards, rules), rules)
    if len(text) > _MAX_RANDOM_DEAL_ANSWER_SIZE:
        raise UncheckableAnswerError(
            _("the answer is over 1 MB, the limit for this exercise: is the program stuck in a loop?")
        )
    return check_random_deals(text, rules)


def detect_exercise(text: str) -> Rules | None:
    text = text[:20_000]
    groups = parse_card_groups(text, FIVE_CARD.hand_size)
    sizes = [len(group.cards) for group in groups if group.kind is GroupKind.HAND]
    if sizes and median(sizes) < 9 and not _BRIDGE_OUTPUT_PATTERN.search(text):
        return FIVE_CARD
    hands = [group for group in parse_card_groups(text, 13) if group.kind is GroupKind.HAND]
    if not hands:
        return None
    if _SEAT_LABEL_PATTERN.search(text) and hands[0].cards[0].text.isascii():
        return BRIDGE
    if hands[0].label or not hands[0].cards[0].text.isascii():
        return BLOCKS
    return BRIDGE
