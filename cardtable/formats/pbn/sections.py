"""Tokenises a section (the text after an Auction or Play tag) into calls or cards, each with its remarks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from cardtable.formats.pbn.comments import COMMENT_REGEX, decode_comment, unescape_text
from cardtable.formats.pbn.syntax import unescape_value

ALERT = "Alert"  # as a Note's whole text, or as the comment right after a Note
ALERT_COMMENT = "{Alert}"
END_MARKER, CONTINUATION_MARKER, SKIP_MARKER = "*", "+", "^S"
TOKEN_PATTERN = re.compile(
    rf'(?P<note>\[Note "(?P<text>(?:[^"\\\n]|\\.)*+)"\](?P<alert> {re.escape(ALERT_COMMENT)})?)'
    rf"|(?P<comment>{COMMENT_REGEX})"
    r"|(?P<escaped>^\ufeff?%.*)"
    r"|=(?P<reference>[0-9]++)="
    r"|(?P<annotation>\$[0-9]++|[!?]++)"
    r"|(?P<irregularity>\^[RLIrli])"
    r"|(?P<word>(?i:all\s{1,9}pass(?:es)?|\^S)|[^\s\ufeff\x1a\0{;=$!?*+^\[]++|[^\s\ufeff\x1a\0])",
    re.MULTILINE,
)
# A remark that names its call or card, as the writer does past the limit of 32 notes.
_ADDRESSED_REMARK_PATTERN = re.compile(
    r"(Alert|Explanation|Comment) on (?:call ([1-9][0-9]{0,2})|card (\w\w)): ?(.*)", re.DOTALL
)
_MAX_MOVES = 319  # the longest auction
_NUMBERED_NOTE_PATTERN = re.compile(r"\s*+([0-9]++)\s*+:(.*)")


class Remark(NamedTuple):
    """A comment, or the text of a Note."""

    start: int
    end: int
    text: str  # unescaped


@dataclass
class SectionItem:
    """A call, a card, a placeholder for one, or a Note, with its remarks."""

    word: str  # in upper case
    start: int
    end: int  # after its references and annotations, and the comments in braces on its line
    irregularity: str = ""
    is_alerted: bool = False
    explanations: list[Remark] = field(default_factory=list)
    comments: list[Remark] = field(default_factory=list)
    comments_below: list[Remark] = field(default_factory=list)  # the comments on later lines

    @property
    def is_blank(self) -> bool:
        return not self.word.strip("-_") or self.word == CONTINUATION_MARKER

    @property
    def is_placeholder(self) -> bool:
        """Whether `word` is a run of underscores, which a lesson writes for the student's call."""
        return self.is_blank and "_" in self.word


class Section:
    def __init__(self, trailing_text: str) -> None:
        self.items: list[SectionItem] = []
        self.remarks: list[Remark] = []
        self._notes: dict[str, SectionItem] = {}
        self._references: list[tuple[SectionItem, str]] = []
        self._scan(trailing_text)
        for item, number in self._references:
            note = self._notes.get(number)
            if note is None:
                item.is_alerted = True
            else:
                item.is_alerted = item.is_alerted or note.is_alerted
                item.explanations += note.explanations
                item.comments += note.comments
                note.comments = []  # calls may share a note, but only the first gets its comments

    def _scan(self, trailing_text: str) -> None:
        current_line_item: SectionItem | None = None
        irregularity = ""
        position = 0
        for token in TOKEN_PATTERN.finditer(trailing_text):
            if "\n" in trailing_text[position : token.start()]:
                current_line_item = None
            position = token.end()
            if token.lastgroup == "word":
                current_line_item = SectionItem(token[0].upper(), *token.span(), irregularity)
                self.items.append(current_line_item)
                irregularity = ""
            elif token.lastgroup == "irregularity":
                irregularity = token[0].upper()
            elif token.lastgroup == "note":
                current_line_item = self._add_note(token)
            elif token.lastgroup == "comment":
                self._add_comment(token, current_line_item)
            elif token.lastgroup != "escaped" and self.items:
                self.items[-1].end = token.end()
                if token.lastgroup == "reference":
                    self._references.append((self.items[-1], token["reference"].lstrip("0")))

    def _add_note(self, token: re.Match[str]) -> SectionItem:
        note = SectionItem("", *token.span(), is_alerted=bool(token["alert"]))
        text = unescape_value(token["text"])
        if number_match := _NUMBERED_NOTE_PATTERN.fullmatch(text):
            self._notes.setdefault(number_match[1].lstrip("0"), note)
            text = number_match[2]
        if text == ALERT:
            note.is_alerted = True
        else:
            note.explanations.append(Remark(*token.span(), unescape_text(text)))
            self.remarks += note.explanations
        return note

    def _add_comment(self, token: re.Match[str], current_line_item: SectionItem | None) -> None:
        remark = Remark(*token.span(), decode_comment(token[0]))
        if not current_line_item and self._add_addressed_remark(remark):
            return
        self.remarks.append(remark)
        if current_line_item:
            current_line_item.comments.append(remark)
            if token[0].startswith("{"):
                current_line_item.end = token.end()
        elif self.items:
            self.items[-1].comments_below.append(remark)

    def _add_addressed_remark(self, remark: Remark) -> bool:
        """Attach `remark` to the call or card that it names, and return whether there is one."""
        match = _ADDRESSED_REMARK_PATTERN.fullmatch(remark.text)
        if not match:
            return False
        kind, number, card, text = match.groups()
        moves = self.items[:_MAX_MOVES]
        target_items = moves[int(number) - 1 :] if number else [item for item in moves if item.word == card]
        if not target_items:
            return False
        if kind == ALERT:
            target_items[0].is_alerted = True
        if text:
            self.remarks.append(remark._replace(text=text))
            (target_items[0].comments if kind == "Comment" else target_items[0].explanations).append(self.remarks[-1])
        return True


def parse_trailing_comments(trailing_text: str) -> list[Remark]:
    """Return the comments in the `trailing_text` of a tag that has no section."""
    comments = (token for token in TOKEN_PATTERN.finditer(trailing_text) if token.lastgroup == "comment")
    return [Remark(*comment.span(), decode_comment(comment[0])) for comment in comments]


def join_remarks(remarks: list[Remark]) -> str:
    if not remarks:
        return ""
    return "\n".join(remark.text for remark in dict.fromkeys(remarks) if remark.text)


def remove_remarks(trailing_text: str, remarks: Iterable[Remark]) -> str:
    """Return `trailing_text` without `remarks`. Leave no empty line, since that would end the game."""
    chunks = []
    end = len(trailing_text)
    is_at_line_end = True
    for remark in sorted(remarks, reverse=True):
        chunk = trailing_text[remark.end : end]
        if is_at_line_end:
            chunk = chunk.rstrip()
        if chunk:
            is_at_line_end = not chunk.partition("\n")[0].strip()
        chunks.append(chunk if is_at_line_end or chunk[:1].isspace() else " " + chunk)
        end = remark.start
    chunks.append(trailing_text[:end].rstrip() if is_at_line_end else trailing_text[:end])
    return "".join(reversed(chunks))
