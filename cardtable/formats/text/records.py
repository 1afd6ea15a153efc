"""Parses a text in one language, in a single pass, into boards and diagnostics.

Each line's kind selects the module that parses the deal starting there. A line that starts no deal is a title, or
adds metadata to the `Heading` of the next deal. Two invariants hold for every layout:

- A heading about the dealer or the vulnerability that is not understood makes its deal an error.
- Lines that form one diagram give one deal or an error, never a partial deal from some of them.
"""

from collections.abc import Callable, Iterator, Sequence

from cardtable.formats.diagnostics import HEARTBEAT, Diagnostic, ReadItem, format_deal_name
from cardtable.formats.lin import links
from cardtable.formats.source import LineReader, Source
from cardtable.formats.text import auction_rows, decks, diagram, labelled, oneline, suitless_diagram, unparsed_lines
from cardtable.formats.text.fragments import MAX_GAP_LINES, SPLIT_DIAGRAM_MESSAGE, Fragment, is_unread_row
from cardtable.formats.text.headings import Heading, parse_dealer_line, parse_metadata
from cardtable.formats.text.labels import is_hand_line
from cardtable.formats.text.line_classifier import EMPTY_CELL_CHARACTERS, ClassifiedLine, LineKind, classify_line
from cardtable.formats.text.seat_labels import consume_corner_metadata
from cardtable.formats.text.translation import Translation
from cardtable.localization import N_, _
from cardtable.model.board import Board
from cardtable.model.hands import Hands, InvalidDealError

_SKIP_THRESHOLD_LINES = 1_000
_NO_DECK_MESSAGE = N_("this dealer has no deck after it")
_DIAGRAM_KINDS = (LineKind.HAND, LineKind.LABEL, LineKind.DIAGRAM)
type Retry = Callable[[int, int, Diagnostic], Hands | None]  # parses an invalid line range in other languages


class RecordParser:
    """A single-use iterable of the boards and diagnostics of a text."""

    def __init__(self, source: Source, translation: Translation, retry: Retry | None = None) -> None:
        """Create a parser. Without `retry`, it is a trial of `translation`, and reports no heading errors."""
        self.first_line = 0  # of the first deal, valid or not; 0 until it is found
        self._lines = LineReader(source, translation)
        self._translation = translation
        self._dealer = source.dealer
        self._heading = Heading(1)
        self._retry = retry
        # The first deal waits for the metadata below it, and a partial deal for the rest of its diagram.
        self._pending_items: Sequence[ReadItem] = ()
        self._held_heading = self._heading
        self._fragment: Fragment | None = None
        self._is_in_auction = False
        self._auction_header_line = -1
        self._skip_from_line = _SKIP_THRESHOLD_LINES

    def __iter__(self) -> Iterator[ReadItem]:
        lines = self._lines
        while not self._heading.has_terminator and (text := lines.peek()) is not None:
            start = lines.line_number
            if start > self._skip_from_line:
                self._skip_from_line = unparsed_lines.skip_irrelevant_lines(lines)
                yield HEARTBEAT
            elif items := self._parse_record(line := classify_line(text)):
                self.first_line = self.first_line or start
                yield from self._finish_deal(self._check_deal(items, line, start))
            else:
                yield self._skip_line(line)
        yield from self._finish_text()

    def _parse_record(self, line: ClassifiedLine) -> Sequence[ReadItem]:
        """Parse the record at `line`: a valid deck, or else hands of the line's kind, or else an invalid deck."""
        candidate = decks.scan_deck(self._lines, line.card_row) if line.card_row else None
        if not (candidate and candidate.deck) and self._is_auction_row(line.text):
            return ()
        if not candidate:
            return self._parse_hands(line)
        if not candidate.deck and (hands := self._parse_hands(line)):
            return hands
        lines, heading = self._lines, self._heading
        lines.line_number += candidate.line_count
        heading.has_terminator = candidate.has_terminator
        if not candidate.deck:
            return [decks.build_deck_error(candidate.rows, format_deal_name(None, heading.position))]
        if line.text.lstrip().startswith("Deck:") and not candidate.has_terminator and is_hand_line(lines.peek() or ""):
            return labelled.read_labelled_hands(lines, heading, self._dealer, candidate.deck)
        if line.card_row and not line.card_row.is_entire_line:
            heading.consume_metadata(line.text, lines.line_number - candidate.line_count)
            heading.dealer = heading.dealer if line.card_row.dealer is None else line.card_row.dealer
        return [Board(candidate.deck, None, self._dealer if heading.dealer is None else heading.dealer)]

    def _is_auction_row(self, text: str) -> bool:
        return auction_rows.is_auction_continuation(text) if self._is_in_auction else auction_rows.is_auction_row(text)

    def _parse_hands(self, line: ClassifiedLine) -> Sequence[ReadItem]:
        lines, heading = self._lines, self._heading
        match line.kind:
            case LineKind.PLAIN:
                return ()
            case LineKind.LINK:
                return links.read_links(lines, line.text, heading.position)
            case LineKind.DOTTED:
                return oneline.read_oneline_deals(lines, line.text, heading)
            case LineKind.HAND if not diagram.has_one_suit_per_line(lines):
                return labelled.read_labelled_hands(lines, heading, self._dealer)
            case LineKind.LABEL if labelled.has_hands_below_labels(lines):
                return labelled.read_labelled_hands(lines, heading, self._dealer)
            case LineKind.HAND | LineKind.LABEL | LineKind.DIAGRAM if not self._is_deck_dealer_line(line):
                return self._parse_diagram()
        return ()

    def _is_deck_dealer_line(self, line: ClassifiedLine) -> bool:
        """Return whether `line` is a seat above a deck, so that "South" is not a label and "S" is not a void."""
        if parse_dealer_line(line.text) is None:
            return False
        next_line = classify_line(self._lines.peek(1) or "")
        if next_line.kind is LineKind.DECK:
            return True
        candidate = decks.scan_deck(self._lines, next_line.card_row, offset=1) if next_line.card_row else None
        return bool(candidate and candidate.deck)

    def _parse_diagram(self) -> Sequence[ReadItem]:
        """Parse a diagram by its suit marks, or else as rows without them."""
        lines, heading = self._lines, self._heading
        start = lines.line_number
        consume_corner_metadata(lines, heading)
        item = diagram.read_diagram(lines, heading)
        if not isinstance(item, Board):
            end, lines.line_number = lines.line_number, start
            suitless_item = suitless_diagram.read_diagram(lines, heading, self._translation)
            if isinstance(suitless_item, Board) or not item:
                item = suitless_item
            else:
                lines.line_number = end
        return [item] if item else ()

    def _skip_line(self, line: ClassifiedLine) -> Diagnostic:
        """Consume `line`, which starts no deal, and record its metadata. Return an error it reveals, or HEARTBEAT."""
        heading, line_number = self._heading, self._lines.line_number
        self._lines.line_number += 1
        if line.kind in (LineKind.BLANK, LineKind.END):
            heading.has_terminator = line.kind is LineKind.END
            return HEARTBEAT
        if self._is_in_auction and auction_rows.is_footnote(line.text) and not parse_metadata(line.text).number:
            return HEARTBEAT
        if self._is_auction_row(line.text):
            self._is_in_auction = True
            return HEARTBEAT
        if auction_rows.is_auction_header(line.text):
            self._auction_header_line = line_number
        self._is_in_auction = line_number - self._auction_header_line in (0, 1)  # players' names may follow the header
        self._track_gap(line.text, line_number)
        previous_dealer_line = heading.dealer_line
        heading.consume_title(line.text, line_number)
        if previous_dealer_line and heading.dealer_line == line_number:
            return Diagnostic(previous_dealer_line, _(_NO_DECK_MESSAGE))
        heading.unparsed_cards_error = heading.unparsed_cards_error or unparsed_lines.check_for_unparsed_cards(
            line.text, line_number
        )
        return HEARTBEAT

    def _track_gap(self, text: str, line_number: int) -> None:
        """Update the pending fragment for a non-blank line that starts no deal."""
        if is_unread_row(text):
            self._join_fragment(Fragment(line_number))
        elif self._fragment:
            self._fragment.gap_line_count += 1
            if self._fragment.gap_line_count > MAX_GAP_LINES or diagram.is_separator(text):
                self._fragment = None

    def _join_fragment(self, fragment: Fragment) -> Diagnostic | None:
        """Make `fragment` the pending one. Return an error if it is a partial deal that continues the previous one.

        A held partial deal that `fragment` continues is withdrawn.
        """
        previous, self._fragment = self._fragment, fragment
        if not previous or not previous.is_continued_by(fragment):
            return None
        cause = InvalidDealError(_(SPLIT_DIAGRAM_MESSAGE))
        error = self._heading.build_error(previous.start_line, cause) if fragment.hands else None
        if previous.hands:
            self._heading.position = self._held_heading.position + (not fragment.hands and not fragment.is_reported)
            held_error = self._held_heading.build_error(previous.start_line, cause)
            self._pending_items = () if error or fragment.is_reported else [held_error]
            error = error and held_error
        fragment.start_line, fragment.hands, fragment.is_reported = previous.start_line, None, False
        return error

    def _check_deal(self, items: Sequence[ReadItem], line: ClassifiedLine, start_line: int) -> Sequence[ReadItem]:
        """Return `items`, their reparse in another language, or an error for one of the module's invariants."""
        heading, end_line, first = self._heading, self._lines.line_number, items[0]
        self._is_in_auction = False
        if isinstance(first, Diagnostic) and self._retry and (hands := self._retry(start_line, end_line, first)):
            items = [first := heading.build_board(hands)]
        hands = first.fixed_hands if isinstance(first, Board) else None
        if heading.invalid_dealer_error and not hands:
            return [heading.invalid_dealer_error]
        is_partial = line.kind in _DIAGRAM_KINDS and hands and not all(hands)
        is_invalid_diagram = isinstance(first, Diagnostic) and (
            line.kind in (LineKind.LABEL, LineKind.DIAGRAM) or is_unread_row(line.text)
        )
        if not is_partial and not is_invalid_diagram:
            self._fragment = None
        elif error := self._join_fragment(Fragment(start_line, hands, is_reported=is_invalid_diagram)):
            return [error]
        if isinstance(first, Diagnostic) or line.kind is LineKind.LINK or not self._retry:
            return items
        board = self._consume_trailing_metadata(first) if hands else first
        return [error] if (error := heading.find_unparsed(has_hands=bool(hands))) else [board, *items[1:]]

    def _consume_trailing_metadata(self, board: Board) -> Board:
        """Return `board` with the metadata directly below it, if a blank line or the end of the text follows that."""
        lines, heading = self._lines, self._heading
        if not diagram.is_separator(lines.peek() or ""):
            return board
        trailing = Heading(heading.position)
        for offset in range(3):
            text = lines.peek(offset) or ""
            if not text.strip():
                break
            if parse_metadata(text).number or any(
                map(str.isalnum, trailing.consume_metadata(text, lines.line_number + offset))
            ):
                return board
        else:
            return board
        is_restated = (trailing.dealer is not None and heading.dealer is not None) or (
            trailing.vulnerable and heading.vulnerable
        )
        if is_restated:
            return board
        lines.line_number += offset
        self._fragment = None
        return heading.merge_trailing(trailing, board)

    def _finish_deal(self, items: Sequence[ReadItem]) -> Iterator[ReadItem]:
        """Yield the pending items, then `items` unless they must wait, and then any plain decks that follow."""
        lines, heading = self._lines, self._heading
        has_hands = isinstance(items[0], Board) and items[0].fixed_hands
        yield from self._pending_items
        if heading.unparsed_cards_error:
            yield heading.unparsed_cards_error
        self._pending_items = items if has_hands and (heading.position == 1 or self._fragment) else ()
        self._held_heading = heading
        if not self._pending_items:
            yield from items
        lines.end_record()
        position = heading.position + 1
        if isinstance(items[0], Board):
            while not (has_hands or heading.has_terminator) and (board := decks.read_plain_deck(lines, self._dealer)):
                yield board
                lines.end_record()
                position += 1
            self._skip_from_line = lines.line_number + _SKIP_THRESHOLD_LINES
        self._heading = Heading(position, has_terminator=heading.has_terminator)

    def _finish_text(self) -> Iterator[ReadItem]:
        lines, heading, pending_items = self._lines, self._heading, self._pending_items
        if (
            len(pending_items) == 1
            and isinstance(pending_items[0], Board)
            and self._held_heading.position == 1
            and self._retry
        ):
            board = self._held_heading.merge_trailing(heading, pending_items[0])
            yield self._held_heading.find_unparsed() or board
        else:
            yield from pending_items
        if heading.unparsed_cards_error:
            yield heading.unparsed_cards_error
        elif heading.dealer_line and not pending_items:
            yield Diagnostic(heading.dealer_line, _(_NO_DECK_MESSAGE))
        while (text := lines.peek()) is not None and not text.strip(EMPTY_CELL_CHARACTERS):
            lines.line_number += 1
        if text is not None:
            yield Diagnostic(lines.line_number, _("the text after the closing # was not read"), is_warning=True)
        if lines.is_truncated:
            message = _("over 1 MB with no deal, which is the limit for one record; the rest was not read")
            yield Diagnostic(lines.line_number, message)
