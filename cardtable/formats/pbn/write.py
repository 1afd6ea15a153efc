"""The PBN writer. Its header declares the strict export format only if every game conforms to it."""

import re
from collections.abc import Iterable, Iterator

from cardtable.formats.board_tags import format_tag
from cardtable.formats.holdings import format_dotted_hand
from cardtable.formats.options import ExportOptions
from cardtable.formats.pbn.game_tags import build_game_tags, get_export_sort_key
from cardtable.formats.pbn.line_wrapping import wrap_long_lines
from cardtable.formats.pbn.names import MANDATORY_TAGS
from cardtable.formats.pbn.sections import TOKEN_PATTERN
from cardtable.formats.pbn.syntax import BLANK_REGEX
from cardtable.formats.pbn.transcript import GAME_TAGS
from cardtable.model.board import Board, Tag

# On a line of their own, blanks would end the game.
_INLINE_TRAILING_TEXT_PATTERN = re.compile(rf"{BLANK_REGEX}*(?:[\n{{;]|\Z)")
# Characters outside Latin-1, and those whose Latin-1 bytes would be misread as UTF-8 or Windows-1252.
_NEEDS_UTF_8_PATTERN = re.compile(r"[^\0-\x7f\xa0-\xff]|[\xc2-\xf4][\xa0-\xbf]")
_EXPORT_VALUE_PATTERNS = {
    "Date": re.compile(r"[0-9?]{4}\.[0-9?]{2}\.[0-9?]{2}"),
    "Declarer": re.compile(r"\^?[NESW]"),
    "Contract": re.compile("Pass|[1-7]?(?:NT|[SHDC])X{0,2}"),
    "Result": re.compile(r"\^?(?:1[0-3]|[0-9])"),
    "Hidden": re.compile("[NESW]{1,4}"),
    "Auction": re.compile("[NESW]"),
    "Play": re.compile("[NESW]"),
}
_ANNOTATION_REGEX = r"(?: =[0-9]+=)?(?: \$[0-9]+)*"
_CALL_REGEX = rf"(?:(?:\^I )?[1-7](?:NT|[SHDC])|Pass|AP|XX?|\^S|\+){_ANNOTATION_REGEX}"
_CARD_REGEX = rf"(?:(?:\^[RL] )*[SHDC][AKQJT2-9]|[-+]){_ANNOTATION_REGEX}"
_EXPORT_SECTION_PATTERNS = {
    "Auction": re.compile(
        rf"(?:\n{_CALL_REGEX}(?: {_CALL_REGEX}){{3}})*(?:\n{_CALL_REGEX}(?: {_CALL_REGEX}){{0,2}})?(?:\n\*)?"
    ),
    "Play": re.compile(rf"(?:\n{_CARD_REGEX}(?: {_CARD_REGEX}){{3}}){{0,13}}(?:\n\*)?"),
}
_SECTION_END_PATTERN = re.compile(r"(?:[*+][ -]*|AP|(?:Pass(?: =[0-9]+=| \$[0-9]+)*\s?){3})\Z")
_INVALID_LINE_PATTERN = re.compile(r"[\0-\t\x0b-\x1f]|^.{254}", re.MULTILINE)  # the limit of 255 includes CR LF
_ANNOTATION_GROUPS = ("note", "comment", "escaped")


def _format_tag_line(name: str, value: str, trailing_text: str) -> str:
    separator = "\n" if trailing_text and not _INLINE_TRAILING_TEXT_PATTERN.match(trailing_text) else ""
    return f"{format_tag(name, value)}{separator}{trailing_text}\n"


def _format_game(board: Board, position: int, options: ExportOptions) -> tuple[str, list[Tag]]:
    """Return the PBN text of `board`, and the tags in it other than Board, Dealer, Vulnerable and Deal."""
    completed_board = board.with_default_metadata(position)
    hands = completed_board.get_hands(options.rules)
    dealer = completed_board.effective_dealer
    generated_tags = build_game_tags(board, hands)
    tags = {tag.name: tag for tag in board.tags}
    for tag in generated_tags:
        if tag.name not in GAME_TAGS and (board_tag := tags.get(tag.name)):
            # The game's copy of this tag holds only the comments.
            tag = board_tag._replace(trailing_text=board_tag.trailing_text + tag.trailing_text)
        tags[tag.name] = tag
    values = {name: tag.value for name, tag in tags.items() if tag.value}
    values.setdefault("Contract", "")  # at "?", endplay forgets the dealer unless there is an auction
    if values["Contract"].upper() == "PASS":
        values = {"Declarer": "", "Result": ""} | values  # empty, as opposed to unknown ("?")
    written_tags = list(tags.values())
    values |= {
        "Board": str(completed_board.number),
        "Dealer": dealer.letter,
        "Vulnerable": completed_board.vulnerable.value if completed_board.vulnerable else "",
        "Deal": f"{dealer.letter}:{' '.join(format_dotted_hand(hands[seat]) for seat in dealer.list_clockwise())}",
    }
    lines = [line + "\n" for line in board.source_headers.pbn_header] if position == 1 else []
    if "" in tags:
        lines.append(tags.pop("").trailing_text + "\n")
    for name in MANDATORY_TAGS:
        trailing_text = tags.pop(name).trailing_text if name in tags else ""
        lines.append(_format_tag_line(name, values.get(name, "?"), trailing_text))
    lines += [_format_tag_line(*tag) for tag in sorted(tags.values(), key=get_export_sort_key)]
    return wrap_long_lines("".join(lines)), written_tags


def iter_game_texts(boards: Iterable[Board], options: ExportOptions) -> Iterator[str]:
    """Yield each game's text, with no blank line after it. The first starts with its source file's header lines."""
    for position, board in enumerate(boards, start=1):
        yield _format_game(board, position, options)[0]


def _encode_texts(header: str, texts: Iterable[str], encoding: str) -> Iterator[bytes]:
    for text in texts:
        # bridgebots misreads the last game too unless a blank line follows it.
        yield f"{header}{text}\n".replace("\n", "\r\n").encode(encoding, "replace")
        header = ""


def write_pbn(boards: Iterable[Board], options: ExportOptions) -> Iterator[bytes]:
    if options.has_no_free_text:
        yield from _encode_texts("% PBN 2.1\n% EXPORT\n", iter_game_texts(boards, options), "latin-1")
        return
    # The header declares the format and the charset, so the output is buffered until the last board.
    texts = []
    is_export = is_latin_1 = True
    for position, board in enumerate(boards, start=1):
        text, tags = _format_game(board, position, options)
        texts.append(text)
        if not text.isascii() and _NEEDS_UTF_8_PATTERN.search(text):
            is_latin_1 = False
        if is_export and (tags or position == 1):
            is_export = _is_export_format(tags, board.with_default_metadata(position).effective_dealer.letter, text)
        yield b""
    if not is_latin_1:
        yield from _encode_texts("% PBN 2.1\n%Content-type: text/x-pbn; charset=UTF-8\n", texts, "utf-8")
    elif is_export:
        yield from _encode_texts("% PBN 2.1\n% EXPORT\n", texts, "latin-1")
    else:
        yield from _encode_texts("% PBN 2.1\n", texts, "latin-1")


def _strip_annotations(trailing_text: str) -> str:
    """Return `trailing_text` without notes and comments, and with one space between words."""
    text = TOKEN_PATTERN.sub(lambda token: " " if token.lastgroup in _ANNOTATION_GROUPS else token[0], trailing_text)
    return "".join("\n" + " ".join(line.split()) for line in text.split("\n") if line.strip())


def _is_exportable(tag: Tag, dealer: str) -> bool:
    name, value, trailing_text = tag
    if name in _EXPORT_VALUE_PATTERNS and value not in ("", "?") and not _EXPORT_VALUE_PATTERNS[name].fullmatch(value):
        return False
    if name not in _EXPORT_SECTION_PATTERNS:
        return not trailing_text or name.endswith("Table") or not _strip_annotations(trailing_text)
    rows = _strip_annotations(trailing_text)
    if not _EXPORT_SECTION_PATTERNS[name].fullmatch(rows) or (name == "Auction" and value != dealer):
        return False
    return rows.count("\n") == 13 or bool(_SECTION_END_PATTERN.search(rows[-200:]))


def _is_export_format(tags: Iterable[Tag], dealer: str, text: str) -> bool:
    """Return whether `tags`, and their serialised `text`, conform to PBN's strict export format."""
    return not _INVALID_LINE_PATTERN.search(text) and all(_is_exportable(tag, dealer) for tag in tags)
