"""Handles lines that start no deal: reports those that resemble part of one, and skips long runs of the rest."""

import re
from functools import cache, lru_cache

from cardtable.formats.diagnostics import Diagnostic, quote_excerpt
from cardtable.formats.holdings import JOKER, JOKER_MESSAGE
from cardtable.formats.lin.links import SIGNATURE_REGEX
from cardtable.formats.source import LineReader
from cardtable.formats.text import deck_rows, diagram, labels, oneline, suitless_diagram
from cardtable.formats.text.card_name_normaliser import SUIT_WORDS
from cardtable.formats.text.deck_rows import MIN_CARDS_PER_ROW
from cardtable.formats.text.line_classifier import EMPTY_CELL_CHARACTERS, MAX_ROW_LENGTH
from cardtable.localization import _
from cardtable.model.cards import CARD_BY_NOTATION

_SCAN_LINE_COUNT = 1_000  # lines that are searched at once
_CONTEXT_LINE_COUNT = 30  # lines parsed above a match, for a deal's heading and first rows


def check_for_unparsed_cards(line: str, line_number: int) -> Diagnostic | None:
    """Return an error if `line` has cards in no known layout, so that it is not taken for a title; else None."""
    if JOKER in line:
        return Diagnostic(line_number, _(JOKER_MESSAGE).format(subject=_("this line")))
    if not _is_probable_card_line(line[:MAX_ROW_LENGTH]):
        return None
    template = _("{text} looks like part of a deal, but not of a whole one")
    return Diagnostic(line_number, template.format(text=quote_excerpt(line.strip(EMPTY_CELL_CHARACTERS))))


@lru_cache(maxsize=1024)
def _is_probable_card_line(line: str) -> bool:
    words = deck_rows.split_words(line)
    return (
        sum(map(CARD_BY_NOTATION.__contains__, words)) >= MIN_CARDS_PER_ROW
        or sum(map(SUIT_WORDS.__contains__, words)) >= max(MIN_CARDS_PER_ROW, len(words) / 5)
        or bool(oneline.DOTTED_HAND_PATTERN.search(line))
        or diagram.is_probable_row(line)
    )


@cache
def _compile_detection_pattern() -> re.Pattern[str]:
    """Compile a pattern that matches part of every deal in any supported layout, and the terminator #."""
    regexes = [module.DETECTION_REGEX for module in (deck_rows, labels, oneline, diagram, suitless_diagram)]
    return re.compile(
        "|".join([*regexes, f"(?i:{SIGNATURE_REGEX})", rf"\n[{EMPTY_CELL_CHARACTERS}]*+#[{EMPTY_CELL_CHARACTERS}]*+\n"])
    )


def skip_irrelevant_lines(lines: LineReader) -> int:
    """Skip the lines that cannot be part of a deal. Return the last line number to parse before skipping again."""
    scanned_lines = lines.peek_lines(_SCAN_LINE_COUNT)
    text = "\n".join(["", *scanned_lines, ""])
    match = _compile_detection_pattern().search(text)
    irrelevant_count = text.count("\n", 0, match.start()) if match else len(scanned_lines)
    lines.line_number += max(0, irrelevant_count - _CONTEXT_LINE_COUNT)
    return lines.line_number + _CONTEXT_LINE_COUNT if match or len(scanned_lines) < _SCAN_LINE_COUNT else 0
