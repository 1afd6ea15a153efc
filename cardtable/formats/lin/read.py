"""The reader of LIN, Bridge Base Online's stream of key|value| pairs."""

import re
from collections.abc import Iterator

from cardtable.formats.diagnostics import MAX_RECORD_SIZE, Diagnostic, ReadItem, format_deal_name, quote_excerpt
from cardtable.formats.holdings import assign_seats, parse_marked_hand
from cardtable.formats.lin.header import HEADER_KEYS, BoardLabel, MatchHeader, read_header
from cardtable.formats.lin.syntax import SEAT_ORDER, VULNERABLE_CODES, Pair, decode_name, normalise_pair
from cardtable.formats.lin.transcript import LinTranscript
from cardtable.formats.source import Source, normalise_text
from cardtable.localization import _, ngettext
from cardtable.model.board import Board, Tag
from cardtable.model.hands import InvalidDealError
from cardtable.model.seats import SEATS, Vulnerability

_NON_GAME_KEYS = frozenset(("pn", "qx", "md", "sv", *HEADER_KEYS))
_DEALER_BY_CODE = dict(zip("1234", SEAT_ORDER, strict=True))
_VULNERABILITY_BY_LETTER = {**VULNERABLE_CODES, "0": Vulnerability.NONE, "-": Vulnerability.NONE, "w": Vulnerability.EW}
_VULNERABILITY_BY_WORD = {
    **dict.fromkeys(("none", "neither", "nil", "nobody", "love"), Vulnerability.NONE),
    "all": Vulnerability.ALL,
}
# Searching for each key, instead of counting | separators, keeps one extra | from corrupting the rest of the file.
_PAIR_PATTERN = re.compile(r"(?<!\w)([a-zA-Z]\n?[a-zA-Z0-9])\s{0,9}\|(?!md\|)([^|]*+)\|?")
_DEAL_LOOKAHEAD_PATTERN = re.compile(r"(?:(?!mb|pc)\w\n?\w\|[^|]{0,999}+\|\s{0,9}){1,20}?m\n?d\|", re.IGNORECASE)
_NEXT_BOARD_PATTERN = re.compile(r"\n(?=(?:pn|qx|md)\|)")
_EMPTY_DEAL_PATTERN = re.compile(r"\s*+[0-4]?[\s,SHDCshdc]*+")
_BOARD_NUMBER_PATTERN = re.compile(r"\s*+(?:[^\W\d]+\.?\s*+#?)?([0-9]{1,9})\s*+")
_LABEL_PATTERN = re.compile(r"\s*+([ocOC]?)([0-9]{1,9})\b")


def read_lin(source: Source, first_position: int = 1) -> Iterator[ReadItem]:
    names: list[str] = []
    header = MatchHeader()
    position = first_position
    while (start := source.position) < len(source.text):
        pairs, deal_offset, source.position = _read_record(source.text, start)
        if source.position - start > MAX_RECORD_SIZE:
            message = _("the board that starts here is over 1 MB long, which is the limit for one record")
            yield Diagnostic(source.get_line_number(start), message)
            continue
        first_values = dict(reversed(pairs))
        if "pn" in first_values:
            # A match header lists the names of both rooms, and a board may then override them with its own four.
            name_lists = [text for key, text in pairs if key == "pn" and text.strip(", ")]
            names = list(map(decode_name, name_lists[-1].split(","))) if name_lists else []
        if header_pairs := tuple(pair for pair in pairs if pair[0] in HEADER_KEYS):
            header = read_header(header_pairs)
        if _EMPTY_DEAL_PATTERN.fullmatch(first_values.get("md", "")):
            if "md" in first_values or "qx" in first_values:
                message = _("a record with no deal was passed over")
                yield Diagnostic(source.get_line_number(start), message, is_warning=True)
            continue
        number, label = _parse_number_and_label(pairs, first_values.get("qx", ""), position)
        if header.first_number is None:
            header = header._replace(first_number=label.number)
        line_number = source.get_line_number(deal_offset)
        try:
            board = _parse_deal(first_values["md"], first_values.get("sv", ""))
            board = board._replace(number=number).with_implied_metadata()
        except InvalidDealError as error:
            yield Diagnostic.from_error(line_number, error, format_deal_name(number, position))
        else:
            yield _with_game(board, pairs, names, header, label, line_number)
        position += 1


def _is_next_board_start(key: str, match: re.Match[str], pairs: list[Pair], keys_before_deal: set[str]) -> bool:
    """Return whether the pair `match` starts the next board. LIN has no terminator, and names may follow a deal."""
    start = match.start()
    if key in ("md", "qx", "vg"):
        return True
    if key not in ("pn", "ah", "sv", "st") or not _DEAL_LOOKAHEAD_PATTERN.match(match.string, start):
        return False
    is_at_line_start = match.string[start - 1] == "\n" and "md|" in match.string[start : start + 400].partition("\n")[0]
    return (
        key in keys_before_deal
        or is_at_line_start
        or pairs[-1][0] in ("pg", "mb", "pc", "mc")
        or (key == "pn" and pairs[0][0] != "md")
    )


def _read_record(text: str, start: int) -> tuple[list[Pair], int, int]:
    """Return the pairs of the board at `start`, its deal's offset, and its end. Stop near MAX_RECORD_SIZE."""
    pairs: list[Pair] = []
    keys_before_deal: set[str] = set()
    deal_offset = -1
    for match in _PAIR_PATTERN.finditer(text, start, start + MAX_RECORD_SIZE + 1):
        key = match[1].replace("\n", "").lower()
        is_second_label = key == "qx" and key in keys_before_deal
        if is_second_label or (deal_offset >= 0 and _is_next_board_start(key, match, pairs, keys_before_deal)):
            return pairs, deal_offset, match.start()
        if key == "md":
            deal_offset = match.start()
        elif deal_offset < 0:
            keys_before_deal.add(key)
        pairs += normalise_pair(key, match[2])
    next_board_match = _NEXT_BOARD_PATTERN.search(text, start + MAX_RECORD_SIZE)
    return pairs, deal_offset, next_board_match.end() if next_board_match else len(text)


def _parse_number_and_label(pairs: list[Pair], qx: str, position: int) -> tuple[int | None, BoardLabel]:
    """Return the board's number and label. The ah heading overrides `qx`, which may be a sequence number."""
    heading_match = next(
        (match for key, text in pairs if key == "ah" and (match := _BOARD_NUMBER_PATTERN.fullmatch(text))), None
    )
    number = int(heading_match[1]) if heading_match else None
    label_match = _LABEL_PATTERN.match(qx)
    if not label_match:
        return number or None, BoardLabel(number or position)
    label = BoardLabel(int(label_match[2]), label_match[1].lower() == "c")
    if number is None:
        number = label.number
    return number or None, label


def _with_game(
    board: Board, pairs: list[Pair], names: list[str], header: MatchHeader, label: BoardLabel, line_number: int
) -> Board:
    tags = []
    # Outside a match, every board is labelled "o" and no room is meant.
    if label.is_closed:
        tags.append(Tag("Room", "Closed"))
    elif (len(names) > 4 or header.has_rooms) and any(key == "qx" for key, _value in pairs):
        tags.append(Tag("Room", "Open"))
    if header.event:
        tags.append(Tag("Event", header.event))
    board = board._replace(tags=tuple(tags), source_headers=header.source_headers)
    table_names = names[4:8] if label.is_closed and len(names) > 4 else names[:4]
    name_by_seat = dict(zip(SEAT_ORDER, table_names, strict=False))
    players = tuple(name_by_seat.get(seat, "") for seat in SEATS)
    result_entry = header.get_result(label)
    if result_entry is None and board.number:
        result_entry = header.get_result(label._replace(number=board.number))
    game_pairs = tuple(
        (key, text)
        for key, text in pairs
        if key not in _NON_GAME_KEYS and not (key == "ah" and _BOARD_NUMBER_PATTERN.fullmatch(text))
    )
    if not result_entry and not any(players) and all(key == "pg" for key, _value in game_pairs):
        return board
    transcript = LinTranscript(
        board.fixed_hands or (), board.dealer, line_number, game_pairs, players, result_entry or ""
    )
    return board._replace(record=transcript)


def _parse_deal(deal: str, vulnerable: str) -> Board:
    deal = normalise_text(deal).strip()
    hands = (deal[1:] if deal[0] in "01234" else deal).rstrip(", ").split(",")
    if len(hands) > 4:
        template = ngettext("{subject} has {count} hand", "{subject} has {count} hands", len(hands))
        raise InvalidDealError(template, count=len(hands))
    fixed_hands = assign_seats(
        SEAT_ORDER[0], [None if hand.strip() == "0" else parse_marked_hand(hand) for hand in hands]
    )
    return Board(
        None, fixed_hands, _DEALER_BY_CODE.get(deal[0]), vulnerable=_parse_vulnerability(vulnerable.strip().lower())
    )


def _parse_vulnerability(text: str) -> Vulnerability | None:
    """Parse the sv value `text`, by its first letter unless it is in _VULNERABILITY_BY_WORD. Return None for ""."""
    vulnerable = _VULNERABILITY_BY_WORD.get(text) or _VULNERABILITY_BY_LETTER.get(text[:1])
    if text and vulnerable is None:
        raise InvalidDealError(_("{subject} has the vulnerability {text}: use o, n, e or b"), text=quote_excerpt(text))
    return vulnerable
