"""Parses a diagram whose suit marks were lost or became other letters. A hand's rows are still ♠ ♥ ♦ ♣."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain, combinations, combinations_with_replacement, islice, pairwise, product
from operator import sub
from typing import NamedTuple, cast

from cardtable.formats.diagnostics import ReadItem
from cardtable.formats.holdings import parse_holding
from cardtable.formats.languages import LANGUAGES, index_words
from cardtable.formats.source import LineReader
from cardtable.formats.text.auction_rows import is_auction_row
from cardtable.formats.text.deck_rows import parse_row
from cardtable.formats.text.headings import Heading, parse_metadata
from cardtable.formats.text.seat_labels import resolve_labels, split_labels
from cardtable.formats.text.translation import TRANSLATIONS, Translation
from cardtable.localization import _
from cardtable.model.cards import SUITS, Hand, Suit
from cardtable.model.hands import Hands, InvalidDealError, get_hand_size, validate_hands
from cardtable.model.rules import MAX_HAND_SIZE
from cardtable.model.seats import SEATS, Seat

_HONOURS = "".join(sorted({word[0] for language in LANGUAGES for word in index_words(language.honours)}))
_RANK_REGEX = rf"(?:Kn|[{_HONOURS}T2-9]|10|-)"
_MARK_REGEX = rf"[^\s{_HONOURS}T0-9♠♥♦♣-]{{1,3}}+"
_ROW_PATTERN = re.compile(rf"(?!.*---)\s*+(?:([♠♣]|{_MARK_REGEX})(?:\s|{_RANK_REGEX}|\1)*+|(?:\s|{_RANK_REGEX})++)")
_VOID = re.compile(r"(?i:void|chicane|renonce)\b|(?<=\S )-{2,4}(?!-)")
_BLACK_SUITS = {"♠": Suit.SPADES, "♣": Suit.CLUBS}  # whose symbols survive where the red ones are lost
_ROW_CONTENT = re.compile(rf"{_RANK_REGEX}|^\s*+[xª♠](?:\s++[xª♠])?\s*+$")  # a rank, or a void's mark for spades
_GAP_PATTERN = re.compile(r"\s{2,}|\t")
_QUOTE_PREFIX = ">"  # starts each line in a reply to an email
type _RowSplit = tuple[str, ...]  # a row as the holdings of its hands
_N, _E, _S, _W = SEATS
_COMPASS_SEATS = ((_N,), (_W, _E), (_S,))
_MAX_LINES = 45
_MAX_SPLIT_POINTS = 18  # in a row of one suit: at its ends, and between its cards and dashes
_MIN_STACKED_ROWS = 6  # of two hands, one below the other, under one line of labels
_MIN_ROWS = 9  # of a diagram that names no seats
_RANKS_ROW_REGEX = rf"[ \t>]*+(?:{_RANK_REGEX}[ \t]*+)++\n\s*+"
_MARKED_ROW_REGEX = rf"[ \t>]*+(?:{_RANK_REGEX}|[ \t]|(?<![^\s>]){_MARK_REGEX})*+\n\s*+"
DETECTION_REGEX = (  # a row below some seats, or many rows that have no marks, or the same mark at each fourth
    rf"\n(?:[^\w\n]*+(?i:(?:north|east|south|west)\b(?: ?\([^)]{{0,40}}\))?[ \t:*]*+)++\n\s*+{_MARKED_ROW_REGEX}"
    r"|(?:[^\n♠]*+♠(?:.*+\n){1,3}[ \t>]*+♣|[ \t>]*+[xª].*+\n[\s>]*+[u©].*+\n[\s>]*+[v¨].*+\n[\s>]*+[w§])"
    rf"|[ \t>]*+[WOV][ \t]++[EOØÖ][ \t]*+\n\s*+{_MARKED_ROW_REGEX}"
    rf"|(?![NESW]\n)(?:{_RANKS_ROW_REGEX}){{{_MIN_ROWS}}}"
    rf"|(?=[ \t>]*+(?P<mark>\S)(?:.*+[\s>]++){{4}}(?P=mark))(?![NESW]\n|[SHDC]{_RANK_REGEX}\n)(?=.*?{_RANK_REGEX})"
    rf"(?:{_MARKED_ROW_REGEX}){{{_MIN_ROWS}}})"
)


class NoLegalDealError(InvalidDealError):
    """No assignment of suits to the rows gives a legal deal. The text may be in another language."""


class _DiagramRow(NamedTuple):
    """One horizontal strip of a diagram, which holds one hand or several side by side."""

    seats: tuple[Seat, ...]
    suit_rows: list[str]


def is_suit_row(line: str) -> bool:
    """Return whether `line` contains ranks in some language, optionally after a mark other than S."""
    line = _normalise_row(line)
    return _is_possible_suit_row(line) and not line.lstrip().startswith("S") and bool(_ROW_CONTENT.search(line))


@lru_cache(maxsize=256)
def _normalise_row(line: str) -> str:
    """Return `line` without an email's quote marks or a heading beside it, and with each void as one dash."""
    if len(line) >= 200:
        return line
    rest = parse_metadata(line).remaining_text
    row = (rest if re.search(r"[\w♠♣-]", rest) else line).lstrip(_QUOTE_PREFIX)
    row = re.sub(r"^\s*+[.,;](?=\s)", lambda match: " " * len(match[0]), row)
    return _VOID.sub(lambda void: "-".ljust(len(void[0])) if row.count("  ") else "-", row)


@lru_cache(maxsize=256)
def _is_possible_suit_row(line: str) -> bool:
    return len(line) < 200 and bool(_ROW_PATTERN.fullmatch(line))


def read_diagram(lines: LineReader, heading: Heading, translation: Translation) -> ReadItem | None:
    """Read the diagram that starts at the current line. Return None if there is none."""
    diagram_rows, line_count = _parse_diagram_rows(lines, translation)
    row_count = sum(len(diagram_row.suit_rows) for diagram_row in diagram_rows)
    if not row_count or (
        not diagram_rows[0].seats and (row_count < _MIN_ROWS or not _is_unambiguous_diagram(diagram_rows))
    ):
        return None
    layouts = (
        _split_stacked_rows(diagram_rows) if diagram_rows[0].seats else _list_compass_layouts(diagram_rows[0].suit_rows)
    )
    deals = {deal for layout in layouts for deal in _iter_legal_deals(layout, translation)}
    is_deal = any(len(diagram_rows) > 1 or get_hand_size(deal) == MAX_HAND_SIZE for deal in deals)
    if not is_deal and not _is_unambiguous_diagram(diagram_rows):
        return None
    start = lines.line_number
    heading.consume_lines(lines, line_count)
    if len(deals) == 1:
        return heading.build_board(deals.pop())
    if deals:
        template = _(
            "{subject} has lost its suit marks and can be read as two different deals, so neither was read: "
            "put ♠ ♥ ♦ ♣ or S H D C before each suit's cards"
        )
        return heading.build_error(start, InvalidDealError(template))
    template = _(
        "{subject} has lost its suit marks and does not make a legal deal: "
        "put ♠ ♥ ♦ ♣ or S H D C before each suit's cards"
    )
    return heading.build_error(start, NoLegalDealError(template))


def _is_unambiguous_diagram(diagram_rows: list[_DiagramRow]) -> bool:
    """Return whether `diagram_rows` are too many to be a deck's cards or numbers, which can resemble them."""
    rows = [row for diagram_row in diagram_rows for row in diagram_row.suit_rows]
    non_card_rows = [row for row in rows if not all(parse_row(row).cards)]
    return len(rows) >= 8 and len(non_card_rows) >= 4 and any(re.search(f"[{_HONOURS}]", row) for row in non_card_rows)


def _parse_diagram_rows(lines: LineReader, translation: Translation) -> tuple[list[_DiagramRow], int]:
    """Return one diagram row per line of seat labels, or a single unlabelled one, and their line count."""
    groups: list[tuple[list[str], list[tuple[int, str]]]] = []  # labels, and each row with its line offset
    seen_labels: list[str] = []
    for offset in range(_MAX_LINES):
        line = lines.peek(offset) or ""
        if not line.strip(_QUOTE_PREFIX + " \t"):
            continue
        row = _normalise_row(line)
        is_full = bool(groups) and len(groups[-1][1]) >= (4 * min(2, len(groups[-1][0])) or 12)
        labels = list(split_labels(line))
        expects_row = not groups or len(groups[-1][1]) < (4 if groups[-1][0] else 12)
        if labels and expects_row and (translation.translate_holding(row) or (groups and not groups[0][0])):
            labels = []  # a Polish W or a Danish E is a singleton
        elif labels == ["S"] and not is_full and (lines.peek(offset + 1) or "").lstrip().startswith("H"):
            labels = []  # a void in spades, above the hearts
        if labels:
            seen_labels += labels
            if len({label.upper() for label in seen_labels}) < len(seen_labels) or len(seen_labels) > 4:
                break
            if groups and not (groups[-1][0] and groups[-1][1]):
                break
            groups.append((labels, []))
        elif _is_possible_suit_row(row) and not is_full and not is_auction_row(row):
            groups = groups or [([], [])]
            groups[-1][1].append((offset, row.rstrip()))
        else:
            break
    groups = [
        (labels, rows[:4] if labels and len(rows) < _MIN_STACKED_ROWS else rows) for labels, rows in groups if rows
    ]
    all_labels = [label for labels, _rows in groups for label in labels]
    seats = [resolve_labels(labels, all_labels) for labels, _rows in groups]
    if not groups or len({*chain(*seats)} - {None}) < len(all_labels):
        return [], 0
    diagram_rows = [
        _DiagramRow(cast(tuple[Seat, ...], tuple(row_seats)), [row for _index, row in rows])
        for row_seats, (_labels, rows) in zip(seats, groups, strict=True)
    ]
    return diagram_rows, groups[-1][1][-1][0] + 1


def _split_stacked_rows(diagram_rows: list[_DiagramRow]) -> list[list[_DiagramRow]]:
    """Return each layout of `diagram_rows` in which a row of more than four lines is two stacked hands."""
    choices = [
        [[diagram_row]]
        if len(diagram_row.suit_rows) <= 4
        else [
            [
                _DiagramRow(diagram_row.seats[:1], diagram_row.suit_rows[:index]),
                _DiagramRow(diagram_row.seats[1:], diagram_row.suit_rows[index:]),
            ]
            for index in range(len(diagram_row.suit_rows) - 4, 5)
        ]
        for diagram_row in diagram_rows
    ]
    return [list(chain(*layout)) for layout in product(*choices)]


def _list_compass_layouts(rows: list[str]) -> list[list[_DiagramRow]]:
    """Return each partition of `rows` among North, West and East, and South. A void may have no row."""
    splits = [(top, end) for top in range(1, 5) for end in range(top + 1, top + 5) if 0 < len(rows) - end <= 4]
    return [list(map(_DiagramRow, _COMPASS_SEATS, (rows[:top], rows[top:end], rows[end:]))) for top, end in splits]


def _iter_legal_deals(diagram_rows: list[_DiagramRow], translation: Translation) -> Iterator[Hands]:
    """Yield the legal deals that `diagram_rows` can denote, taking each line's first character as a mark or a rank.

    If there are several, at least two are yielded.
    """
    seats = [seat for diagram_row in diagram_rows for seat in diagram_row.seats]
    for marks in filter(None, (("",) * 4, _infer_suit_marks(diagram_rows))):
        for interpretation in product(
            *(_iter_hand_candidates(diagram_row, marks, translation) for diagram_row in diagram_rows)
        ):
            hands = dict(zip(seats, (hand for diagram_row in interpretation for hand in diagram_row), strict=True))
            with suppress(InvalidDealError):
                yield validate_hands([hands.get(seat) for seat in SEATS])


def _infer_suit_marks(diagram_rows: list[_DiagramRow]) -> tuple[str, ...]:
    """Return the four marks that start the lines of all `diagram_rows`, or () if they are inconsistent."""
    row_prefixes = {
        tuple(re.findall(rf"^\s*({_MARK_REGEX}|\S)", row)[0] for row in diagram_row.suit_rows)
        for diagram_row in diagram_rows
    }
    marks = row_prefixes.pop()
    if row_prefixes or len(marks) != 4 or not any(re.fullmatch(_MARK_REGEX, mark) for mark in marks):
        return ()
    letters = "".join(marks).upper().replace(":", "")
    if sorted(letters) == sorted("SHDC") and letters != "SHDC":
        return ()  # real suits in another order
    return marks if len(set(marks)) == 4 or not any(map(str.isalnum, marks)) else ()


def _iter_hand_candidates(
    diagram_row: _DiagramRow, marks: Sequence[str], translation: Translation
) -> Iterator[list[Hand]]:
    """Yield each parse of `diagram_row` as equal-sized hands. A line of voids may be missing, in any suit."""
    hand_count = len(diagram_row.seats)
    is_spaced = hand_count > 1 and any(_GAP_PATTERN.search(row.strip()) for row in diagram_row.suit_rows)
    margin = min(len(row) - len(row.lstrip()) for row in diagram_row.suit_rows)
    symbols = [row.lstrip()[0] if row.lstrip()[0] in _BLACK_SUITS else "" for row in diagram_row.suit_rows]
    if any(symbols) and symbols != ["♠", *[""] * (len(symbols) - 2), "♣"]:
        return
    rows = []
    for row, mark, symbol in zip(diagram_row.suit_rows, marks, symbols, strict=False):
        row_translation = TRANSLATIONS[0] if symbol else translation  # ranks after a symbol are already English
        row_cells = _iter_row_splits(row[margin:], hand_count, symbol or mark, is_spaced)
        splits = {tuple(map(row_translation.translate_holding, cells)) for cells in row_cells}
        rows.append([cast(_RowSplit, split) for split in splits if None not in split])
    for chosen_splits, suits in product(_find_balanced_splits(rows, hand_count), combinations(SUITS, len(rows))):
        if all(_BLACK_SUITS.get(symbol, suit) is suit for symbol, suit in zip(symbols, suits, strict=True)):
            yield [sum(map(parse_holding, suits, hand), ()) for hand in zip(*chosen_splits, strict=True)]


def _find_balanced_splits(rows: list[list[_RowSplit]], hand_count: int) -> list[tuple[_RowSplit, ...]]:
    """Return up to two choices of one split from each of `rows` that give `hand_count` equal-sized hands."""

    @cache
    def search_splits(row_index: int, missing_counts: tuple[int, ...]) -> list[tuple[_RowSplit, ...]]:
        if min(missing_counts) < 0 or row_index == len(rows):
            return [] if any(missing_counts) else [()]
        candidates = ((split, tuple(map(sub, missing_counts, map(len, split)))) for split in rows[row_index])
        return list(
            islice(
                (
                    (split, *rest)
                    for split, remaining_counts in candidates
                    for rest in search_splits(row_index + 1, remaining_counts)
                ),
                2,
            )
        )

    size = sum(len("".join(splits[0])) for splits in rows) // hand_count if all(rows) else 0
    return search_splits(0, (size,) * hand_count) if 0 < size <= MAX_HAND_SIZE else []


def _iter_row_splits(row: str, hand_count: int, mark: str, is_spaced: bool) -> Iterator[list[str]]:
    """Yield each split of `row` into `hand_count` holdings: at `mark`, at wide gaps, or at any space."""
    cells = _GAP_PATTERN.split(row.strip())
    if mark:
        row = row.strip()[len(mark) :]
        gaps = [match.span() for match in re.finditer(rf"(?<!\S){re.escape(mark)}", row) if match.start()]
        if is_spaced and len(cells) == hand_count:
            gaps = [gap for gap in gaps if _GAP_PATTERN.search(row[max(0, gap[0] - 2) : gap[0]])]
        for chosen_gaps in combinations(gaps[:_MAX_SPLIT_POINTS], hand_count - 1):
            edges = [0, *chain(*chosen_gaps), None]
            yield [row[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    elif is_spaced and len(cells) == hand_count:
        yield cells
    elif is_spaced and (len(cells), hand_count) == (1, 2):
        yield ["", row] if _GAP_PATTERN.match(row) else [row, ""]
    elif len(words := row.split()) < _MAX_SPLIT_POINTS:
        for ends in combinations_with_replacement(range(len(words) + 1), hand_count - 1):  # a void takes no words
            yield [" ".join(words[start:end]) for start, end in pairwise([0, *ends, None])]
