"""The PBN reader. It builds a board from each game's tags, and warns about any input that it skips."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from cardtable.errors import CardTableError
from cardtable.formats import board_tags
from cardtable.formats.diagnostics import MAX_RECORD_SIZE, Diagnostic, ReadItem, format_deal_name, quote_excerpt
from cardtable.formats.holdings import parse_canonical_deal, parse_dotted_deal, strip_suit_marks
from cardtable.formats.pbn.comments import COMMENT_REGEX
from cardtable.formats.pbn.names import MANDATORY_TAGS, QUOTED_CELL_REGEX, SECTION_TAGS, UNKNOWN_VALUES
from cardtable.formats.pbn.seat_values import parse_seat, with_seat_letter
from cardtable.formats.pbn.syntax import NamedTags, RawGame, format_note_tag, iter_raw_games
from cardtable.formats.pbn.transcript import GAME_TAGS, PbnTranscript
from cardtable.formats.source import Source
from cardtable.formats.text.headings import parse_vulnerability
from cardtable.formats.text.oneline import DOTTED_HAND_PATTERN
from cardtable.localization import _
from cardtable.model.board import Board, SourceHeaders, Tag
from cardtable.model.game import EMPTY_GAME, Game, Transcript
from cardtable.model.hands import InvalidDealError
from cardtable.model.seats import Seat, Vulnerability, get_board_dealer, get_board_vulnerability

_BOARD_FIELD_TAGS = frozenset({"Board", "Dealer", "Vulnerable", "Deal"})
_GAME_TAG_SET = frozenset(GAME_TAGS)
_MANDATORY_TAG_SET = frozenset(MANDATORY_TAGS)
_UNSPECIFIED_VALUES = frozenset(("", "?"))
_EMPTY_DEAL_PATTERN = re.compile(r"(?:\w:)?[\s.?-]*+")
_INHERITED_VALUE_PATTERN = re.compile('#(?<=["“”„]#)')
_BOARD_NUMBER_PATTERN = re.compile(" {0,9}0{0,9}[1-9][0-9]{0,8} {0,9}")
_GENERATED_HEADER_PATTERN = re.compile(r"%\s*+(?:PBN [0-9.]++|EXPORT|IMPORT|Content-type.*+)\s*+", re.IGNORECASE)
_PREAMBLE_TOKEN_PATTERN = re.compile(
    r"\{[^}]*+\}?|;.*|^\ufeff?(?P<escaped>%.*)|(?P<unparsed>[^\s\ufeff\x1a\0][^\n{;]*+)", re.MULTILINE
)
_ONLY_COMMENTS = re.compile(r"(?:\s*+(?:\{[^{}]*+\}|;.*+|(?<=\n)%.*+))++[\s\x1a]*+")
# Each game gets its own copy of what it inherits, so without limits a small file could cost any amount of time.
_MAX_PERSISTENT_TAGS = 100
_MAX_INHERITED_LENGTH = 1000  # characters
_TABLE_TOKEN_PATTERN = re.compile(rf"{COMMENT_REGEX}|^%.*|(?P<cell>{QUOTED_CELL_REGEX}|[^\s{{;]++)", re.MULTILINE)
_NOTE_REFERENCE_PATTERN = re.compile("=([0-9]++)=")
type _TagFields = tuple[str, str, str]  # name, value and trailing text


class _DataLoss(NamedTuple):
    offset: int  # in the text
    message: str


def read_pbn(source: Source) -> Iterator[ReadItem]:
    inheritance = _TagInheritance()
    source_headers = SourceHeaders()
    position = 0
    previous_board: Board | None = None  # a record with no deal may be this board at another table
    uses_inheritance = _INHERITED_VALUE_PATTERN.search(source.text) is not None
    raw_games = iter_raw_games(source)
    for game in raw_games:
        if isinstance(game, Diagnostic):
            yield game
            continue
        tags = game.tags
        losses: list[_DataLoss] = []
        if not isinstance(tags, NamedTags) or uses_inheritance or "Note" in tags.values:
            tags = _index_tags_by_name(game, inheritance, losses, source.text)
        is_first = not position
        if tags.values:
            position += 1
        if game.leading_text:
            comment_matches = _extract_leading_comments(game, losses)
            if is_first:
                source_headers = SourceHeaders(tuple(match["escaped"] for match in comment_matches if match["escaped"]))
                comment_matches = [match for match in comment_matches if not match["escaped"]]
            if comment_matches:
                tags.values[""] = ""
                tags.trailing_texts[""] = "\n".join(match["escaped"] or match[0] for match in comment_matches)
            if comment_matches and not game.tags:
                message = _("a comment that belongs to no board was passed over")
                losses.append(_DataLoss(game.start + comment_matches[0].start(), message))
        if game.is_unreadable:
            previous_board = None
            continue
        remaining_length = len(source.text) - source.position
        if remaining_length < MAX_RECORD_SIZE and _ONLY_COMMENTS.fullmatch(source.text, source.position):
            for remainder in raw_games:
                if isinstance(remainder, Diagnostic):
                    yield remainder
                else:
                    tags = _append_comments(tags, _extract_leading_comments(remainder, losses))
        try:
            board = previous_board = _build_board(game, tags, source_headers, previous_board, source)
        except _InvalidTagError as error:
            if error.cause or _has_hands_outside_tags(game) or not _is_same_board(tags, previous_board):
                previous_board = None
            line_number = source.get_line_number(game.find_tag_offset(error.name, source.text))
            if diagnostic := _build_diagnostic(game, error, position, line_number):
                yield diagnostic
            else:
                yield from _iter_warnings(losses, source)
            continue
        if (
            board.number is None
            and "BoardLabel" in tags.values
            and _get_board_label(tags) not in ("", tags.values["BoardLabel"])
        ):
            message = _("this Board is no number and was passed over, since the game has a BoardLabel too")
            losses.append(_DataLoss(game.find_tag_offset("Board", source.text), message))
        if losses:
            yield from _iter_warnings(losses, source)
        yield board


def _append_comments(tags: NamedTags, matches: list[re.Match[str]]) -> NamedTags:
    """Return `tags` with the comments and % lines in `matches` after Result, where they join the board's note."""
    if not matches:
        return tags
    text = tags.trailing_texts.get("Result", "") + "".join(f"\n{match['escaped'] or match[0]}" for match in matches)
    return NamedTags(tags.values | {"Result": tags.values.get("Result", "")}, tags.trailing_texts | {"Result": text})


def _iter_warnings(losses: list[_DataLoss], source: Source) -> Iterator[Diagnostic]:
    for offset, message in sorted(losses):
        yield Diagnostic(source.get_line_number(offset), message, is_warning=True)


def _get_board_label(tags: NamedTags) -> str:
    label = tags.values.get("Board", "")
    return "" if label.strip() in UNKNOWN_VALUES else label


@lru_cache(maxsize=128)
def _parse_board_number(label: str) -> int | None:
    return int(label) if _BOARD_NUMBER_PATTERN.fullmatch(label) else None


class _InvalidTagError(CardTableError):
    def __init__(self, name: str, cause: InvalidDealError | None, board_number: int | None) -> None:
        self.name = name
        self.cause = cause  # None for a record with no deal
        self.board_number = board_number


def _is_same_board(tags: NamedTags, previous_board: Board | None) -> bool:
    label = _get_board_label(tags).strip()
    if previous_board is None or not label:
        return previous_board is not None
    if number := _parse_board_number(label):
        return number == previous_board.number
    return label == board_tags.get_tag_value(previous_board, "BoardLabel")


def _is_next_table(game: RawGame, tags: NamedTags, previous_board: Board | None) -> bool:
    """Return whether `game`, which has no deal, is `previous_board` as played at another table."""
    has_moves = any(board_tags.strip_annotations(tags.trailing_texts.get(name, "")).strip() for name in SECTION_TAGS)
    return has_moves and _is_same_board(tags, previous_board) and not _has_hands_outside_tags(game)


def _has_hands_outside_tags(game: RawGame) -> bool:
    texts = [game.leading_text, *(tag.trailing_text for tag in game.tags)]
    return any(DOTTED_HAND_PATTERN.search(strip_suit_marks(board_tags.strip_annotations(text))) for text in texts)


def _find_first_caller(tags: NamedTags) -> Seat | None:
    """Return the seat that calls first, or None. Each - before the first call skips one seat."""
    seat = parse_seat(tags.values.get("Auction", ""))
    if seat is None:
        return None
    words = board_tags.strip_annotations(tags.trailing_texts.get("Auction", "")).split()
    return seat.offset_by(next((index for index, word in enumerate(words) if word != "-"), 0))


def _build_board(
    game: RawGame, tags: NamedTags, source_headers: SourceHeaders, previous_board: Board | None, source: Source
) -> Board:
    values = tags.values
    label = values.get("Board", "")
    number = _parse_board_number(label)
    deal = values.get("Deal", "")
    first_table = None
    try:
        hands = parse_canonical_deal(deal) or parse_dotted_deal(with_seat_letter(deal))
    except InvalidDealError as error:
        if not _EMPTY_DEAL_PATTERN.fullmatch(deal):
            raise _InvalidTagError("Deal", error, number) from None
        if not (previous_board and previous_board.fixed_hands and _is_next_table(game, tags, previous_board)):
            raise _InvalidTagError("Deal", None, number) from None
        first_table = previous_board
        hands = previous_board.fixed_hands
        number = previous_board.number
    dealer, vulnerable = _parse_dealer_and_vulnerability(values.get("Dealer", ""), values.get("Vulnerable", ""), number)
    if first_table:
        dealer = first_table.dealer if dealer is None else dealer
        vulnerable = vulnerable or first_table.vulnerable
    if dealer is None:
        dealer = _find_first_caller(tags)
    board_fields, game_fields = _partition_tags(tags)
    if number is None and _get_board_label(tags) and "BoardLabel" not in values:
        board_fields.append(("BoardLabel", label, ""))  # such as 12a; other readers fail on it as a Board
    record: Game | Transcript = EMPTY_GAME
    if number:
        dealer = get_board_dealer(number) if dealer is None else dealer
        vulnerable = vulnerable or get_board_vulnerability(number)
    if game_fields:
        line_number = source.get_line_number(game.tag_offsets[0] if game.tag_offsets else game.start)
        record = PbnTranscript(hands, dealer, line_number, _build_tags(game_fields))
    board_tag_tuple = _build_shared_tags(tuple(board_fields))
    return Board(None, hands, dealer, number, vulnerable, board_tag_tuple, source_headers, record)


def _build_tags(fields: Iterable[_TagFields]) -> tuple[Tag, ...]:
    return tuple(map(tuple.__new__, repeat(Tag), fields))  # Tag._make, without a Python-level call for each tag


_build_shared_tags = lru_cache(maxsize=64)(_build_tags)  # the boards of an event share one tuple of its tags


@lru_cache(maxsize=128)
def _parse_dealer_and_vulnerability(
    dealer_text: str, vulnerability_text: str, number: int | None
) -> tuple[Seat | None, Vulnerability | None]:
    """Parse the Dealer and Vulnerable values, with None for an unspecified one. Raise _InvalidTagError if invalid."""
    dealer_text, vulnerability_text = dealer_text.strip(), vulnerability_text.strip() or "?"
    dealer = parse_seat(dealer_text)
    if dealer is None and dealer_text not in UNKNOWN_VALUES:
        cause = InvalidDealError(
            _("{subject} has the dealer {text}: use N, E, S or W"), text=quote_excerpt(dealer_text)
        )
        raise _InvalidTagError("Dealer", cause, number)
    vulnerable = parse_vulnerability(vulnerability_text)
    if vulnerable is None and vulnerability_text != "?":
        cause = InvalidDealError(
            _("{subject} has the vulnerability {text}: use None, NS, EW or All"), text=quote_excerpt(vulnerability_text)
        )
        raise _InvalidTagError("Vulnerable", cause, number)
    return dealer, vulnerable


def _partition_tags(tags: NamedTags) -> tuple[list[_TagFields], list[_TagFields]]:
    """Return the board's tags and the game's tags. The comments after any tag go to the game, for its note."""
    board_fields, game_fields = [], []
    trailing_texts = tags.trailing_texts
    for name, value in tags.values.items():
        text = ""
        if name in trailing_texts:
            text = trailing_texts[name]
            if (
                name
                and name not in _GAME_TAG_SET
                and (start := _find_comments_start(Tag(name, value, text))) is not None
            ):
                game_fields.append((name, "", text[start:]))
                text = text[:start]
        if not text and (name in _BOARD_FIELD_TAGS or (value in _UNSPECIFIED_VALUES and name in _MANDATORY_TAG_SET)):
            continue
        if name in _GAME_TAG_SET:
            game_fields.append((name, value, text))
        else:
            board_fields.append((name, value, text))
    return board_fields, game_fields


def _find_comments_start(tag: Tag) -> int | None:
    """Return the offset of the comments in the trailing text of `tag`, or None. Ignore those among a table's rows."""
    if not board_tags.extract_tag_comments(tag):
        return None
    if not tag.name.endswith("Table"):
        return 0
    cells = (token.end() for token in _TABLE_TOKEN_PATTERN.finditer(tag.trailing_text) if token["cell"])
    end_of_rows = max(cells, default=0)
    return end_of_rows if board_tags.extract_comments(tag.trailing_text[end_of_rows:]) else None


def _build_diagnostic(game: RawGame, error: _InvalidTagError, position: int, line_number: int) -> Diagnostic | None:
    name = format_deal_name(error.board_number, position)
    if error.cause:
        return Diagnostic.from_error(line_number, error.cause, name)
    if _has_hands_outside_tags(game):
        return Diagnostic(line_number, _('these hands are not in a tag: write [Deal "N:…"]'))
    if game.tags:
        message = _("a record with no deal was passed over ({deal})").format(deal=name)
        return Diagnostic(line_number, message, is_warning=True)
    return None


def _extract_leading_comments(game: RawGame, losses: list[_DataLoss]) -> list[re.Match[str]]:
    """Return the comments and % lines before `game`, except the header lines that the writer generates."""
    matches = list(_PREAMBLE_TOKEN_PATTERN.finditer(game.leading_text))
    if unparsed_match := next((match for match in matches if match["unparsed"]), None):
        excerpt = quote_excerpt(unparsed_match[0].strip())
        message = _("text outside any game was passed over, starting with {text}").format(text=excerpt)
        losses.append(_DataLoss(game.start + unparsed_match.start(), message))
    return [
        match
        for match in matches
        if not match["unparsed"] and not _GENERATED_HEADER_PATTERN.fullmatch(match["escaped"] or "")
    ]


class _TagInheritance:
    """The tag values that later games inherit: # takes the previous value, and ## sets one for all that follow."""

    def __init__(self) -> None:
        self.previous_tags: dict[str, Tag] = {}
        self.persistent_tags: dict[str, Tag] = {}  # set by ## for the games that follow

    def resolve_tag(self, tag: Tag) -> tuple[Tag, bool]:
        """Return `tag` with its # or ## resolved, and whether the value is within the inheritance limits."""
        if tag.value == "#":
            value = self.previous_tags.get(tag.name, Tag("", "")).value
            if len(value) > _MAX_INHERITED_LENGTH:
                return tag._replace(value=""), False
            return tag._replace(value=value), True
        value = tag.value[2:]
        self.persistent_tags.pop(tag.name, None)
        is_within_limits = len(value) <= _MAX_INHERITED_LENGTH and len(self.persistent_tags) < _MAX_PERSISTENT_TAGS
        if is_within_limits:
            self.persistent_tags[tag.name] = Tag(tag.name, value)
        return tag._replace(value=value), is_within_limits


def _index_tags_by_name(game: RawGame, inheritance: _TagInheritance, losses: list[_DataLoss], text: str) -> NamedTags:
    """Return the tags of `game` by name, with # resolved. The first duplicate wins, and a Note joins its section."""
    tags: dict[str, Tag] = {}
    notes: list[tuple[str, Tag]] = []
    section_name = "Result"
    for index, tag in enumerate(game.tags):
        name, value, trailing_text = tag
        if name == "Note":
            notes.append((section_name, tag))
        elif name in tags:
            if value not in ("", "?", tags[name].value) or trailing_text not in ("", tags[name].trailing_text):
                message = _("the tag {name} is repeated, and only the first is kept").format(name=quote_excerpt(name))
                losses.append(_DataLoss(game.tag_offsets[index], message))
        else:
            if value == "#" or value[:2] == "##":
                tag, is_within_limits = inheritance.resolve_tag(tag)
                if not is_within_limits:
                    offset = game.tag_offsets[index] if game.tag_offsets else game.find_tag_offset(name, text)
                    template = _("the tag {name} is past the limit for values that # copies")
                    losses.append(_DataLoss(offset, template.format(name=quote_excerpt(name))))
            if name in SECTION_TAGS:
                section_name = name
            tags[name] = tag
    if notes:
        _add_notes(tags, notes)
    inheritance.previous_tags.update(tags)
    return NamedTags.from_tags((inheritance.persistent_tags | tags if tags else tags).values())


def _get_note_number(note: Tag) -> str:
    return note.value.partition(":")[0].strip()


def _add_notes(tags: dict[str, Tag], notes: list[tuple[str, Tag]]) -> None:
    """Append each of `notes` to the section that it follows, unless only the other section refers to it."""
    pending_references = {
        name: set(_NOTE_REFERENCE_PATTERN.findall(tags[name].trailing_text)) for name in SECTION_TAGS if name in tags
    }
    section_by_note_index = {}
    for index, (preceding_section, note) in enumerate(notes):
        if _get_note_number(note) in pending_references.get(preceding_section, ()):
            pending_references[preceding_section].remove(_get_note_number(note))
            section_by_note_index[index] = preceding_section
    lines: dict[str, list[str]] = {}
    for index, (preceding_section, note) in enumerate(notes):
        referring_sections = (name for name, numbers in pending_references.items() if _get_note_number(note) in numbers)
        section_name = section_by_note_index.get(index) or next(referring_sections, preceding_section)
        lines.setdefault(section_name, []).append(f"\n{format_note_tag(note.value)}{note.trailing_text}")
    for section_name, note_lines in lines.items():
        section_tag = tags.get(section_name, Tag(section_name, ""))
        tags[section_name] = section_tag._replace(trailing_text=section_tag.trailing_text + "".join(note_lines))
