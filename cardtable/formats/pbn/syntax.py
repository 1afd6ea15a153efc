"""The PBN tokeniser. It splits text into games, each a list of tags."""

import re
from collections.abc import Collection, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from cardtable.formats.diagnostics import MAX_RECORD_SIZE, Diagnostic, quote_excerpt
from cardtable.formats.pbn.line_wrapping import read_unwrapped_comment, read_value_continuation
from cardtable.formats.pbn.names import KNOWN_TAGS, QUOTED_CELL_REGEX, SECTION_TAGS
from cardtable.formats.source import Source
from cardtable.localization import _
from cardtable.model.board import Tag

_SPACE_REGEX = r"[\s\ufeff]{0,40}+"
BLANK_REGEX = r"[ \t\xa0\ufeff\f]"
_BLANK_LINE_REGEX = rf"\n{BLANK_REGEX}*+(?=\n)"
_NEXT_TAG_REGEX = rf'\[\w++\s++["“”„]|\[{_SPACE_REGEX}\w++{_SPACE_REGEX}["“”„](?!{_SPACE_REGEX}\])'
_TOKEN_PATTERN = re.compile(
    rf'\[{_SPACE_REGEX}(?P<name>\w++){_SPACE_REGEX}(?:"(?P<value>(?:[^"\\\n]++|\\.)*+)"{_SPACE_REGEX}\]'
    # Real files have curly quotation marks, unescaped quotes and backslashes, and wrapped lines.
    rf'|["“”„](?P<lenient>(?:(?!{_NEXT_TAG_REGEX}|\n\s*?\n)[\s\S]){{0,2000}}?)["“”]{_SPACE_REGEX}\]'
    r"|(?P<malformed>[^\n\[]*+))"
    rf"|(?P<brace>\{{)|(?P<semicolons>;.*(?:\n;.*)*+)|(?P<escaped>^\ufeff?%.*)"
    rf"|{_BLANK_LINE_REGEX}(?:{_BLANK_LINE_REGEX})*+\n",
    re.MULTILINE,
)
_TABLE_TOKEN_PATTERN = re.compile(f"{_TOKEN_PATTERN.pattern}|(?P<cell>{QUOTED_CELL_REGEX})", re.MULTILINE)
_PLAIN_TAG_PATTERN = re.compile(r'(\w++) ""\]((?:\n[\w*-][\w *=!$-]*+(?<! )|\n\{[^{}\n]*+\})*+)')
_POSSIBLE_ESCAPE_PATTERN = re.compile(r"\\(?![0-9])")
_GAME_END_PATTERN = re.compile(r"\n(?:[ \t]*+\n)++")
_SINGLE_SPACED_TAG = re.compile(rf'["”]\]{BLANK_REGEX}*+\n{BLANK_REGEX}*+\S')
_SINGLE_TAG_WITHOUT_DEAL = re.compile(rf"^{BLANK_REGEX}*+\[(?!deal\b)\w++[^\[\n]*+\n", re.IGNORECASE | re.MULTILINE)
_TYPICAL_GAME_LENGTH = 8192  # characters
_COMMENT_RECOVERY_PATTERN = re.compile(rf"\n\[|{_BLANK_LINE_REGEX}|\Z")
_NEXT_GAME_PATTERN = re.compile(r"\n[ \t]{0,80}+\n\[")
_DEAL_TAG_PATTERN = re.compile(r'\[Deal\s+"', re.IGNORECASE)
_ESCAPE_PATTERN = re.compile(r'\\(["\\])')
_NOTE_ESCAPE_PATTERN = re.compile(r'"|\\(?=["\\]|\Z)')
_CANONICAL_TAG_NAMES = {name.lower(): name for name in KNOWN_TAGS}
_ESSENTIAL_TAGS = ("Deal", "Dealer", "Vulnerable", "Board")


@dataclass(slots=True)
class NamedTags:
    """A game's tags by name, in file order. Most are read once and discarded, so Tag objects are built on demand."""

    values: dict[str, str]
    trailing_texts: dict[str, str]  # only of the tags that have some

    @classmethod
    def from_tags(cls, tags: Collection[Tag]) -> NamedTags:
        return cls(
            {tag.name: tag.value for tag in tags}, {tag.name: tag.trailing_text for tag in tags if tag.trailing_text}
        )

    def __iter__(self) -> Iterator[Tag]:
        return (Tag(name, value, self.trailing_texts.get(name, "")) for name, value in self.values.items())


@dataclass(slots=True)
class RawGame:
    """The tags of one board, which PBN calls a game, before their values are parsed."""

    start: int
    tags: list[Tag] | NamedTags  # NamedTags if the names are known to be unique
    tag_offsets: Sequence[int] = ()  # of each tag in the text; empty where each starts a line
    leading_text: str = ""  # the text before the first tag, with malformed tags blanked
    is_unreadable: bool = False  # it is too long or an essential tag is malformed, and that has been reported

    def find_tag_offset(self, name: str, text: str) -> int:
        """Return the offset in `text` of the tag `name`, or of the game if it has no such tag."""
        if isinstance(self.tags, NamedTags):
            offset = self.start
            for _index in range(list(self.tags.values).index(name) if name in self.tags.values else 0):
                offset = text.index("\n[", offset) + 1
            return offset
        matching_offsets = [offset for tag, offset in zip(self.tags, self.tag_offsets, strict=True) if tag.name == name]
        return [*matching_offsets, *self.tag_offsets, self.start + len(self.leading_text.rstrip())][0]


def unescape_value(value: str) -> str:
    return _ESCAPE_PATTERN.sub(r"\1", value)


def format_note_tag(text: str) -> str:
    """Return a Note tag with `text`. The backslash of a suit stays unescaped, as other programs expect."""
    escaped = _NOTE_ESCAPE_PATTERN.sub(r"\\\g<0>", text)
    return f'[Note "{escaped}"]'


@lru_cache(maxsize=4096)
def _build_tag(name: str, value: str, trailing_text: str) -> Tag:
    """Return a normalised Tag. It is cached, so that the repeated tags of a large file share one object."""
    if "\\" in value:
        value = unescape_value(value)
    return Tag(
        _CANONICAL_TAG_NAMES.get(name.lower(), name),
        value.replace("\n", " "),
        trailing_text.rstrip(" \t\n\ufeff\xa0\x1a"),
    )


@lru_cache(maxsize=256)
def _parse_name_and_trailing_text(tag_without_value: str) -> tuple[str, str] | None:
    match = _PLAIN_TAG_PATTERN.fullmatch(tag_without_value)
    return (_CANONICAL_TAG_NAMES.get(match[1].lower(), match[1]), match[2]) if match else None


@lru_cache(maxsize=16)
def _parse_tag_layout(template: str) -> tuple[tuple[str, ...], dict[str, str]]:
    """Return the tag names in `template` and their non-empty trailing texts. Both are empty unless the game is plain.

    It is cached, since the games of a file often differ only in their values.
    """
    lines = template[1:].split("\n[")
    trailing_texts = dict(filter(None, map(_parse_name_and_trailing_text, lines)))
    if len(trailing_texts) != len(lines):
        return (), {}
    return tuple(trailing_texts), {name: text for name, text in trailing_texts.items() if text}


def _parse_plain_tags(game_text: str) -> NamedTags | None:
    """Parse a plain game, with one tag per line and no multi-line comment (the fast path), or return None."""
    chunks = game_text.split('"')
    values = chunks[1::2]
    all_values = '"'.join(values)
    if "\n" in all_values or ("\\" in all_values and _POSSIBLE_ESCAPE_PATTERN.search(all_values)):
        return None
    names, trailing_texts = _parse_tag_layout('""'.join(chunks[::2]))
    if not names or len(chunks) != 2 * len(names) + 1:
        return None
    return NamedTags(dict(zip(names, values)), trailing_texts)  # noqa: B905  # the lengths agree, and strict is slow


def _is_double_spaced(text: str) -> bool:
    """Return whether a blank line follows every tag line of `text`, including one that cannot be a whole game."""
    return not _SINGLE_SPACED_TAG.search(text) and _SINGLE_TAG_WITHOUT_DEAL.search(text) is not None


def iter_raw_games(source: Source) -> Iterator[RawGame | Diagnostic]:
    if _is_double_spaced(source.text):
        source.remove_double_spacing()
    text = source.text
    position = 0
    comment_scanner = _CommentScanner(text)
    while position < len(text):
        end = _GAME_END_PATTERN.search(text, position, position + _TYPICAL_GAME_LENGTH)
        if end and text[position] == "[" and (tags := _parse_plain_tags(text[position : end.start()])):
            game = RawGame(position, tags)
            position = source.position = end.end()
            yield game
        else:
            position = yield from _scan_games(source, position, comment_scanner)


def _scan_games(
    source: Source, position: int, comment_scanner: _CommentScanner
) -> Generator[RawGame | Diagnostic, None, int]:
    """Yield the games and diagnostics from `position` to the blank line that ends a game. Return its end offset."""
    text = source.text
    tags: list[Tag] = []
    tag_offsets: list[int] = []
    game = RawGame(position, tags, tag_offsets)
    name = value = ""
    trailing_text: list[str] = []
    trailing_text_start = position
    has_deal = False
    while True:
        limit = game.start + MAX_RECORD_SIZE
        pattern = _TABLE_TOKEN_PATTERN if name.lower().endswith("table") else _TOKEN_PATTERN
        token = pattern.search(text, position, limit + _TYPICAL_GAME_LENGTH)
        if (token.start() if token else len(text)) > limit:
            message = _("the game that starts here is over 1 MB long, which is the limit for one record")
            yield Diagnostic(source.get_line_number([*tag_offsets, game.start][0]), message)
            yield RawGame(game.start, [], is_unreadable=True)
            next_game_match = _NEXT_GAME_PATTERN.search(text, max(position, limit))
            return next_game_match.end() - 1 if next_game_match else len(text)
        start, position = token.span() if token else (len(text), len(text))
        if token and token.lastgroup in ("escaped", "cell"):
            continue
        if token and token.lastgroup in ("brace", "semicolons"):
            position, is_closed = comment_scanner.find_end(start) if token["brace"] else (position, True)
            trailing_text += text[trailing_text_start:start], read_unwrapped_comment(text, start, position)
            trailing_text_start = position
            if not is_closed:
                message = _("the comment that starts here with {opening} has no closing {closing}")
                yield Diagnostic(source.get_line_number(start), message.format(opening="{", closing="}"))
                trailing_text.append("}")
            continue
        trailing_text.append(text[trailing_text_start:start])
        if name:
            tags.append(_build_tag(name, value, "".join(trailing_text)))
        if tags:
            trailing_text = []
        elif token and token.lastgroup in (None, "malformed"):
            trailing_text.append(re.sub(".", " ", token[0]))
        else:
            game.leading_text = "".join(trailing_text)
            trailing_text = []
        name = ""
        trailing_text_start = position
        if token and token.lastgroup == "malformed":
            game.is_unreadable |= token["name"].title() in _ESSENTIAL_TAGS
            yield _describe_malformed_tag(token, source.get_line_number(start))
        elif token and token.lastgroup in ("value", "lenient"):
            name = token["name"]
            continuation, position = read_value_continuation(text, start, position)
            value = token[token.lastgroup] + continuation
            trailing_text_start = position
            if name.lower() == "deal" and has_deal:
                split_index = _find_second_game_start([tag.name for tag in tags])
                source.position = start
                yield RawGame(
                    game.start, tags[:split_index], tag_offsets[:split_index], game.leading_text, game.is_unreadable
                )
                del tags[:split_index], tag_offsets[:split_index]
                game = RawGame([*tag_offsets, start][0], tags, tag_offsets)
            if name.lower() == "deal":
                has_deal = True
            tag_offsets.append(start)
        elif tags or not token:
            source.position = start
            yield game
            return position


def _describe_malformed_tag(token: re.Match[str], line_number: int) -> Diagnostic:
    excerpt = quote_excerpt(token[0])
    if token["name"].lower() in _CANONICAL_TAG_NAMES or '"' in token["malformed"]:
        return Diagnostic(line_number, _('the tag {text} is not of the form [Name "value"]').format(text=excerpt))
    message = _("{text} is not a tag, so some text here was passed over").format(text=excerpt)
    return Diagnostic(line_number, message, is_warning=True)


class _CommentScanner:
    """A cache of the next closing brace's offset, so that many unclosed comments do not each search for it."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._closing_brace_offset = -1  # len(text) if there is none

    def find_end(self, start: int) -> tuple[int, bool]:
        """Return the end offset of the comment at `start`, and whether it has a closing brace."""
        text = self._text
        if self._closing_brace_offset < start:
            offset = text.find("}", start)
            self._closing_brace_offset = len(text) if offset < 0 else offset
        if self._closing_brace_offset < min(len(text), start + 4 * MAX_RECORD_SIZE):
            next_opening_offset = text.find("{", start + 1, self._closing_brace_offset)
            # A later comment's } must not hide the boards between.
            if next_opening_offset < 0 or not _DEAL_TAG_PATTERN.search(text, start, next_opening_offset):
                return self._closing_brace_offset + 1, True
        recovery = _COMMENT_RECOVERY_PATTERN.search(text, start)
        return recovery.start() if recovery else len(text), False


def _find_second_game_start(names: list[str]) -> int:
    """Return the index in `names` that splits two games with no blank line between them: the first repeated tag."""
    seen_names = set(names[: names.index("Deal")]) - {"Note", *SECTION_TAGS}
    return next((index for index in range(names.index("Deal"), len(names)) if names[index] in seen_names), len(names))
