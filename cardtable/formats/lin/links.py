"""Bridge Base's hand-viewer links, and Bridge Solver's links. They are parsed, and never fetched."""

import re
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import quote, unquote_plus

from cardtable.formats.diagnostics import Diagnostic, ReadItem
from cardtable.formats.lin import read as lin_read
from cardtable.formats.lin import write as lin_write
from cardtable.formats.lin.moves import CALL_REGEX, CARD_WORD_PATTERN
from cardtable.formats.lin.no_auction import build_contract_pairs, parse_contract_statement
from cardtable.formats.lin.syntax import SEAT_ORDER, Pair, build_remark_pairs, format_pairs
from cardtable.formats.options import ExportOptions
from cardtable.formats.source import LineReader, Source
from cardtable.localization import _
from cardtable.model.board import Board

VIEWER_URL = "https://www.bridgebase.com/tools/handviewer.html"
SIGNATURE_REGEX = r"handviewer\.html\?|ddummy\.html?\?|[?&]lin=|\?[\w=&;.%-]{0,200}?north=(?:[\w-]{0,20}+\.){3}"
LINK_PATTERN = re.compile(SIGNATURE_REGEX, re.IGNORECASE)
_CONTINUATION_LINE_PATTERN = re.compile(r"(?!.*http)(?=\S*?(?:%7C|[|&]))\S*+", re.IGNORECASE)
_LINK_START_PATTERN = re.compile(r"(?<!%22)(?=https?://[^\s|]{0,300}?(?:handviewer|ddummy))")  # %22 starts an href
_CALL_WORD_PATTERN = re.compile(rf"(?:{CALL_REGEX})!?|[^\s,?-]++", re.IGNORECASE)
_ANNOTATION_PATTERN = re.compile(r"\(([^)]*+)\)?|\{([^}]*+)\}?")
_FIELD_VALUE_PATTERN = re.compile(r"(?:\([^()]*+\)|\{[^{}]*+\}|\S)*+")
_VALUE_DELIMITER_PATTERN = re.compile(r"[|&)}]|%7[CD]|%29", re.IGNORECASE)
_FIELD_SEPARATOR = re.compile(r"\{[^{}]*+\}|%7B(?:(?!%7[BD]).)*+%7D|(?P<separator>&(?:amp;)?(?=\w+=))", re.IGNORECASE)
_TRAILING_PUNCTUATION = "\"'”’>)].,!;"
_SOLVER_FIELDS = {"board": "b", "dealer": "d", "vul": "v"}
_DEALER_CODES = {seat.letter: str(code) for code, seat in enumerate(SEAT_ORDER, start=1)}


def read_links(lines: LineReader, line: str, position: int) -> list[ReadItem]:
    """Read the links in `line`, and in any following `lines` that a mail program wrapped them onto."""
    line_number = lines.line_number
    lines.line_number += 1
    chunks = [line]
    while _CONTINUATION_LINE_PATTERN.fullmatch(tail := (lines.peek() or "").strip()) and not LINK_PATTERN.search(tail):
        chunks.append(tail)
        lines.line_number += 1
    items: list[ReadItem] = []
    for link in _LINK_START_PATTERN.split("".join(map(str.rstrip, chunks))):
        if LINK_PATTERN.search(link):
            source = Source(_convert_query_to_lin(link.partition("?")[2] or link))
            link_items = list(lin_read.read_lin(source, position))
            if all(isinstance(item, Diagnostic) and item.is_warning for item in link_items):
                message = _("this link holds no cards, and links are never fetched: open the deal's LIN file")
                link_items = [Diagnostic(0, message)]
            items += [
                item if isinstance(item, Board) else item._replace(line_number=line_number) for item in link_items
            ]
    return items


def _split_query(query: str) -> Iterator[str]:
    """Yield the name=value fields of `query`. An & in a {comment}, such as in a URL there, separates nothing."""
    start = 0
    for match in _FIELD_SEPARATOR.finditer(query):
        if match["separator"]:
            yield query[start : match.start()]
            start = match.end()
    yield query[start:]


def _parse_query(query: str) -> dict[str, str]:
    # A name or a remark may contain an unescaped # or &.
    prefix, separator, fragment = query.rstrip(_TRAILING_PUNCTUATION).rpartition("#")
    if separator and not _VALUE_DELIMITER_PATTERN.search(fragment):
        query = prefix
    parts = [part.partition("=") for part in _split_query(query.strip())]
    fields = {key.lower().rpartition("?")[2]: text for key, _separator, text in parts}
    if "lin" not in fields:
        # Words may follow the link.
        last_key = next(reversed(fields))
        last_value = _FIELD_VALUE_PATTERN.findall(fields[last_key].lstrip())[0]
        fields[last_key] = last_value.rstrip(_TRAILING_PUNCTUATION + "&")
    return {key: unquote_plus(text) for key, text in fields.items()}


def _convert_solver_fields(fields: dict[str, str]) -> dict[str, str]:
    """Return the hand viewer's fields for the `fields` of a Bridge Solver link."""
    converted = {short_name: fields[name] for name, short_name in _SOLVER_FIELDS.items() if name in fields}
    for seat in SEAT_ORDER:
        # `_parse_query` strips dots from the end of a link, so a hand may lack its last voids.
        holdings = fields.get(seat.full_name.lower(), "").split(".", 3)
        converted[seat.letter.lower()] = "".join(map(str.__add__, "SHDC", holdings))
    statement = f"-{fields.get('contract', '').replace('*', 'X')}{fields.get('declarer', '')[:1]}"
    if fields.get("contract") and parse_contract_statement("mb", statement):
        converted["a"] = statement
    return fields | converted


def _convert_query_to_lin(query: str) -> str:
    fields = _parse_query(query)
    if "lin" in fields:
        return fields["lin"].rstrip(_TRAILING_PUNCTUATION)
    if any(seat.full_name.lower() in fields for seat in SEAT_ORDER):
        fields = _convert_solver_fields(fields)
    seats = [seat.letter.lower() for seat in SEAT_ORDER]
    calls = list(_iter_move_pairs(fields.get("a", ""), _build_call_pairs))
    dealer = fields.get("d", "").upper()[:1]
    if not dealer and any(key == "mb" for key, _value in calls):
        dealer = "N"
    pairs = [
        ("pn", ",".join(fields.get(f"{seat}n", "").replace(",", "&#44;") for seat in seats)),
        ("md", _DEALER_CODES.get(dealer, dealer) + ",".join(fields.get(seat, "") for seat in seats)),
        ("ah", fields.get("b", "")),
        ("sv", fields.get("v", "")),
        ("sk", fields.get("k", "")),
        *build_remark_pairs(fields.get("i", "")),
        *calls,
        *_iter_move_pairs(fields.get("p", ""), _build_card_pairs),
        ("mc", fields.get("c", "")),
    ]
    return format_pairs(pair for pair in pairs if pair[1])


def _iter_move_pairs(text: str, build_pairs: Callable[[str], list[Pair]]) -> Iterator[Pair]:
    """Yield the pairs for the calls or cards in `text`, which has (explanations) and {comments} between them."""
    start = 0
    for match in _ANNOTATION_PATTERN.finditer(text):
        yield from build_pairs(text[start : match.start()])
        start = match.end()
        if match[1]:
            yield "an", match[1]
        yield from build_remark_pairs(match[2] or "")
    yield from build_pairs(text[start:])


def _build_call_pairs(text: str) -> list[Pair]:
    if statement := parse_contract_statement("mb", text):
        return [("dt", f"P{statement}")]
    return [("mb", word) for word in _CALL_WORD_PATTERN.findall(text.partition("?")[0])]


def _build_card_pairs(text: str) -> list[Pair]:
    return [("pc", word) for word in CARD_WORD_PATTERN.findall(text)]


def _format_link_lin(encoded_board: lin_write.EncodedBoard) -> str:
    if not encoded_board.needs_results:
        return "".join(lin_write.iter_lines([encoded_board], None))
    if not build_contract_pairs(encoded_board.game):
        return "".join(lin_write.iter_lines([encoded_board], ()))
    # With a header the viewer would show a match, and no contract. It ignores a lone rs pair, which preserves a double.
    results = "," * encoded_board.label.is_closed + encoded_board.result
    results_pair = format_pairs([("rs", results)]) if "x" in results else ""
    return results_pair + "".join(lin_write.iter_lines([encoded_board], None))


def write_links(boards: Iterable[Board], options: ExportOptions) -> Iterator[str]:
    for position, board in enumerate(boards, start=1):
        encoded_board = lin_write.encode_board(board, position, options)
        text = _format_link_lin(encoded_board).replace("\n", "")
        yield f"{VIEWER_URL}?lin={quote(text, safe='', errors='replace')}\n"
