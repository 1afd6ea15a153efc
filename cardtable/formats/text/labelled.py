"""Parses labelled hands, one or more per line: the exercises' output, and "North: ♠AK4 ♥…"."""

import re
from itertools import chain

from cardtable.formats.diagnostics import Diagnostic, ReadItem, quote_excerpt
from cardtable.formats.holdings import parse_hand
from cardtable.formats.pbn.trick_tags import with_analysis
from cardtable.formats.source import LineReader
from cardtable.formats.text.deck_rows import MIN_CARDS_PER_ROW, has_terminator, parse_first_row, parse_row
from cardtable.formats.text.headings import SEAT_REGEX, Heading
from cardtable.formats.text.labels import (
    LabelledHand,
    parse_first_hand,
    parse_label_line,
    parse_labelled_hand,
    split_at_labels,
)
from cardtable.localization import _
from cardtable.model.board import Board
from cardtable.model.cards import Deck, Hand
from cardtable.model.dealing import deal_hands, is_same_deal
from cardtable.model.double_dummy import DoubleDummyAnalysis, TrickTable
from cardtable.model.hands import DuplicateCardError, InvalidDealError, get_hand_size, validate_hands
from cardtable.model.rules import BRIDGE, RULE_SETS
from cardtable.model.seats import SEAT_BY_NAME, SEATS, Seat

_DERIVED_LINE_PATTERN = re.compile(rf"\s*+(?:(?:{SEAT_REGEX}|player [0-9]+)['’]s best card:|par:)", re.IGNORECASE)
_TRICKS_LINE_PATTERN = re.compile(r"\s*+Tricks for (North|East|South|West):(.*)")


class _DealBuilder:
    """An accumulator of one deal's hands, fed line by line."""

    def __init__(self, heading: Heading, dealer: Seat, deck: Deck | None) -> None:
        self.heading = heading
        self.deck = deck
        self.hands: dict[Seat, Hand | None] = {}
        self.line_numbers: dict[Seat, int] = {}
        self.players: dict[Seat, str] = {}  # the display names of numbered players
        self.table: TrickTable = {}
        self.diagnostic: Diagnostic | None = None
        self._first_player_number = 1  # programs may count from 0
        self._default_dealer = dealer

    @property
    def dealer(self) -> Seat:
        return self._default_dealer if self.heading.dealer is None else self.heading.dealer

    def resolve_seat(self, hand: LabelledHand) -> tuple[Seat | None, str]:
        """Return the seat and the display name of the holder of `hand`. The seat is None for a fifth player."""
        if hand.seat is not None:
            return hand.seat, hand.seat.display_name
        if int(hand.player) == 0 and not self.hands:
            self._first_player_number = 0
        player_index = int(hand.player) - self._first_player_number
        seat = self.dealer.offset_by(player_index + 1) if player_index < len(SEATS) else None
        return seat, _("Player {number}").format(number=hand.player)

    def consume_line(self, line: str, line_number: int) -> None:
        prefix, parts = split_at_labels(line)
        for index, text in enumerate([prefix, *parts]):
            try:
                if index:
                    self._consume_part(text, line_number)
                elif text:
                    self._consume_prefix(text, line_number)
            except InvalidDealError as error:
                self.diagnostic = self.diagnostic or self.heading.build_error(line_number, error)

    def _consume_prefix(self, text: str, line_number: int) -> None:
        """Parse `text`, which precedes a line's first hand: a title, metadata, or the deck."""
        row = parse_first_row(self.heading.consume_metadata(text, line_number))
        cards = tuple(filter(None, row.cards))
        if len(row.cards) == 52 == len(set(cards)):
            self.deck = cards
        elif len(cards) >= MIN_CARDS_PER_ROW or sum(map(text.count, "♠♥♦♣")) >= 4:
            raise InvalidDealError(
                _("{subject} has {text} before its hands, which is neither a labelled hand nor a deck"),
                text=quote_excerpt(text.strip()),
            )

    def _consume_part(self, text: str, line_number: int) -> None:
        if hand := parse_labelled_hand(text):
            seat, name = self.resolve_seat(hand)
            if seat is None:
                raise InvalidDealError(
                    _("{subject} has a hand for {player}, and the table seats only four players"), player=name
                )
            if seat in self.hands:
                raise InvalidDealError(_("{subject} gives {player} two hands"), player=name)
            if hand.player:
                self.players[seat] = name
            self.line_numbers[seat] = line_number
            self.hands[seat] = None  # the seat is taken even if its hand is invalid
            self.hands[seat] = parse_hand(hand.cards)
        elif tricks := _TRICKS_LINE_PATTERN.match(text):
            seat = SEAT_BY_NAME[tricks[1].upper()]
            for strain, count in re.findall(r"\b(NT|[SHDC]) (1[0-3]|[0-9])\b", tricks[2]):
                self.table[seat, strain] = int(count)
        elif text.strip() and not _DERIVED_LINE_PATTERN.match(text):
            raise InvalidDealError(_("{subject} has {text}, which is not a hand"), text=quote_excerpt(text.strip()))

    def build_board(self) -> Board:
        seats = self.dealer.offset_by(1).list_clockwise() if self.players else SEATS
        names = {seat: self.players.get(seat, seat.display_name) for seat in seats}
        board = self.heading.build_board(validate_hands(list(map(self.hands.get, SEATS)), names))
        if self.players:
            board = board._replace(dealer=self.dealer)
        if self.deck:
            board = _with_deck(board, self.deck)
        return with_analysis(board, DoubleDummyAnalysis(self.table)) if self.table else board


def read_labelled_hands(lines: LineReader, heading: Heading, dealer: Seat, deck: Deck | None = None) -> list[ReadItem]:
    """Read one deal: the labelled hands from the current line until a seat repeats."""
    start = lines.line_number
    builder = _DealBuilder(heading, dealer, deck)
    _collect_hands(lines, builder)
    if builder.diagnostic:
        return [builder.diagnostic]
    try:
        board = builder.build_board()
    except DuplicateCardError as error:
        line_numbers = [builder.line_numbers[seat] for seat in error.holders]
        diagnostic = heading.build_error(max(line_numbers), error)
        if min(line_numbers) != diagnostic.line_number:
            # Translators: {message} says that a deal has a card twice.
            template = _("{message}; the other is on line {line_number}")
            diagnostic = diagnostic._replace(
                message=template.format(message=diagnostic.message, line_number=min(line_numbers))
            )
        return [diagnostic]
    except InvalidDealError as error:
        return [heading.build_error(start, error)]
    if builder.players and heading.dealer is None and heading.position == 1:
        template = _("the text names no seats, so {dealer} deals and Player 1 is {seat}")
        message = template.format(dealer=dealer.display_name, seat=dealer.offset_by(1).display_name)
        return [board, Diagnostic(start, message, is_warning=True, is_lossy=False)]
    return [board]


def _collect_hands(lines: LineReader, builder: _DealBuilder) -> None:
    while not builder.heading.has_terminator and (line := lines.peek()) is not None:
        line, line_count = _join_label_with_cards(lines, 0) or (line, 1)
        if hand := parse_first_hand(line):
            seat, name = builder.resolve_seat(hand)
            if seat in builder.hands:
                if len(builder.hands) == 3 and len(split_at_labels(line)[1]) == 1 and not _is_deal_start(lines):
                    error = InvalidDealError(_("{subject} gives {player} two hands"), player=name)
                    builder.diagnostic = builder.heading.build_error(lines.line_number, error)
                    lines.line_number += 1
                return
            builder.heading.has_terminator = has_terminator(line)
        elif line.strip() and not _TRICKS_LINE_PATTERN.match(line) and not _DERIVED_LINE_PATTERN.match(line):
            return
        builder.consume_line(line, lines.line_number)
        lines.line_number += line_count


def _join_label_with_cards(lines: LineReader, start: int) -> tuple[str, int] | None:
    """Return a label line joined with the cards listed below it, and their line count, or None."""
    label = parse_label_line(lines.peek(start) or "")
    cards: list[str] = []
    line_count = 1
    while label and len(cards) <= 13 and (line := lines.peek(start + line_count)) is not None:
        row = parse_row(line)
        if not all(row.cards) or (row.cards and row.is_numeric) or line_count > 30:
            break
        cards += map(str, row.cards)
        line_count += 1
    return (f"{label}: {' '.join(cards)}", line_count) if 1 < len(cards) <= 13 else None


def has_hands_below_labels(lines: LineReader) -> bool:
    """Return whether two labels follow, each above equally many cards. A single label could be a deck's dealer."""
    first = _join_label_with_cards(lines, 0)
    second = _join_label_with_cards(lines, first[1]) if first else None
    if not first or not second or first[0].partition(":")[0] == second[0].partition(":")[0]:
        return False
    return len(first[0].split()) == len(second[0].split()) > 5 or first[0].upper().startswith("P")


def _is_deal_start(lines: LineReader) -> bool:
    next_lines = [line for offset in (1, 2) if (line := lines.peek(offset)) and line.strip()]
    return bool(next_lines and parse_first_hand(next_lines[0]))


def _with_deck(board: Board, deck: Deck) -> Board:
    """Return `board` with `deck` and the dealer that yields its hands. Raise InvalidDealError if there is none."""
    hands = board.fixed_hands or ()
    size = get_hand_size(hands)
    custom_rules = (BRIDGE.with_overrides(size, packet_size) for packet_size in range(1, size + 1))
    for rules in chain(RULE_SETS.values(), custom_rules):
        for dealer in SEATS if board.dealer is None else [board.dealer]:
            if is_same_deal(deal_hands(deck, dealer, rules), hands):
                return board._replace(deck=deck, dealer=dealer)
    raise InvalidDealError(
        _("{subject} has a Deck line that does not deal the hands below it: keep the deck or the hands")
    )
