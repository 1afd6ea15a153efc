"""Parses the Auction and Play sections into calls and cards."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import lt
from typing import NamedTuple

from cardtable.formats.diagnostics import quote_excerpt
from cardtable.formats.pbn.sections import (
    CONTINUATION_MARKER,
    END_MARKER,
    SKIP_MARKER,
    Remark,
    Section,
    SectionItem,
    join_remarks,
)
from cardtable.formats.source import normalise_text
from cardtable.localization import _
from cardtable.model.auction import AnnotatedCall, Auction, IllegalCallError
from cardtable.model.calls import CALL_BY_NAME, CALLS, PASS, Bid, Contract
from cardtable.model.cards import CARD_BY_CODE, CARD_BY_NOTATION, NEW_DECK, Suit
from cardtable.model.hands import Hands
from cardtable.model.play import AnnotatedCard, IllegalCardError, Play, Position, Trick, find_winning_index
from cardtable.model.questions import merge_comments
from cardtable.model.seats import Seat
from cardtable.text_formatting import defer_subject

_ANNOTATED_CALL_BY_CODE = {call.code: AnnotatedCall(call) for call in CALLS}
_KIND_BY_CALL_CODE = {"Pass": "P", "X": "X", "XX": "R"}  # and B for a bid
# Only opponents double or redouble, and three passes after any other call end the auction.
_LEGAL_KINDS_PATTERN = re.compile("P{0,3}(?:B(?:(?:PP)?X(?:(?:PP)?R)?)?P{0,2})*P?")
_ANNOTATED_CARD_BY_CARD = {card: AnnotatedCard(card) for card in NEW_DECK}


class ParsedSection[MovesT: (Auction, Play)](NamedTuple):
    moves: MovesT | None
    error_message: str
    unattached_remarks: list[Remark]  # those that belong to no parsed call or card
    is_unfinished: bool = False  # the section has a +


@dataclass
class _Annotations:
    """The explanations, comments and alert that belong to one call or card."""

    explanations: list[Remark] = field(default_factory=list)
    comments: list[Remark] = field(default_factory=list)
    is_alerted: bool = False

    def add_item(self, item: SectionItem) -> None:
        self.explanations += item.explanations
        self.comments += item.comments
        if item.is_alerted:
            self.is_alerted = True

    @property
    def comment(self) -> str:
        if len(self.comments) < 2:
            return join_remarks(self.comments)
        return merge_comments([remark.text for remark in dict.fromkeys(self.comments) if remark.text])


def _find_unattached_remarks(section: Section, annotations: list[_Annotations]) -> list[Remark]:
    attached_remarks = {
        remark for annotation in annotations for remark in (*annotation.explanations, *annotation.comments)
    }
    return [remark for remark in section.remarks if remark not in attached_remarks]


def _is_all_pass(word: str) -> bool:
    return word == "AP" or (word.startswith("ALL") and word.split()[-1] in ("PASS", "PASSES"))


def _apply_call(auction: Auction, item: SectionItem) -> Auction:
    if _is_all_pass(item.word):
        while not auction.is_over:
            auction = auction.with_call(AnnotatedCall(PASS))
        return auction
    if item.word == SKIP_MARKER:
        raise IllegalCallError(
            defer_subject(
                _("{subject} has a call out of turn, which skips {seat}"), seat=auction.next_caller.display_name
            )
        )
    call = CALL_BY_NAME.get(normalise_text(item.word))
    if call is None:
        raise IllegalCallError(
            defer_subject(_("{subject} has {text} in its auction, which is not a call"), text=quote_excerpt(item.word))
        )
    return auction.with_call(AnnotatedCall(call))


def read_auction(trailing_text: str, first_seat: Seat | None) -> ParsedSection[Auction]:
    if first_seat is not None and (plain_auction := _parse_plain_auction(trailing_text, first_seat)):
        return ParsedSection(plain_auction, "", [])
    section = Section(trailing_text)
    words = [item for item in section.items if not item.is_blank and item.word != END_MARKER]
    if not words:
        return ParsedSection(None, "", section.remarks)
    if first_seat is None:
        return ParsedSection(
            None, defer_subject(_("{subject} has an auction that does not say who calls first")), section.remarks
        )
    auction = Auction(first_seat)
    annotations: list[_Annotations] = []
    error_message = ""
    previous_item = words[0]
    for item in section.items:
        is_before_last_call = item.start < words[-1].start
        if item.word == END_MARKER:
            # A * directly after the final pass ends the section, like a separate *. Elsewhere it is an alert.
            if annotations and (is_before_last_call or (item.start == previous_item.end and not auction.is_over)):
                annotations[-1].is_alerted = True
        elif not item.is_blank:
            try:
                auction = _apply_call(auction, item)
            except IllegalCallError as error:
                error_message = str(error)
                break
            annotations += [_Annotations() for _call in auction.calls[len(annotations) :]]
        elif not annotations and not item.is_placeholder:
            auction = auction.rotate(1)
        elif is_before_last_call:
            error_message = defer_subject(
                _("{subject} does not give one of {seat}'s calls"), seat=auction.next_caller.display_name
            )
            break
        elif item.is_placeholder:
            break  # its remarks may give the answer, so they join the note and not the previous call
        if annotations:
            annotations[-1].add_item(item)
            annotations[-1].comments += item.comments_below
        previous_item = item
    calls = tuple(
        AnnotatedCall(move.call, annotation.is_alerted, join_remarks(annotation.explanations), annotation.comment)
        for move, annotation in zip(auction.calls, annotations, strict=True)
    )
    return ParsedSection(
        Auction(auction.first_seat, calls) if calls else None,
        error_message,
        _find_unattached_remarks(section, annotations),
    )


def list_cells(section: Section) -> list[SectionItem]:
    return [item for item in section.items if item.word != END_MARKER]


def _iter_rows(section: Section, first_column: Seat) -> Iterator[dict[Seat, SectionItem]]:
    cells = list_cells(section)
    for start in range(0, len(cells), 4):
        yield dict(zip(first_column.list_clockwise(), cells[start : start + 4], strict=False))


def is_trump_dependent(trick: Trick) -> bool:
    return len({card.suit for card in trick.cards}) > 1


def _apply_card(position: Position, row: dict[Seat, SectionItem], contract: Contract | None) -> Position:
    if contract is None and position.tricks and is_trump_dependent(position.tricks[-1]):
        raise IllegalCardError(
            defer_subject(
                _("{subject} has no contract, so the winner of trick {number} is not known"),
                number=len(position.tricks),
            )
        )
    for seat, item in row.items():
        if item.irregularity == "^L" and seat is not position.trick.leader:
            card_name = CARD_BY_NOTATION.get(item.word) or quote_excerpt(item.word)
            raise IllegalCardError(
                defer_subject(
                    _("{subject} has {seat} lead the {card} out of turn"), seat=seat.display_name, card=card_name
                )
            )
    word = row[position.next_player].word
    card = CARD_BY_NOTATION.get(normalise_text(word))
    if card is None:
        raise IllegalCardError(
            defer_subject(_("{subject} has {text} in its play, which is not a card"), text=quote_excerpt(word))
        )
    return position.with_card(card)


def read_play(
    trailing_text: str, first_column: Seat | None, hands: Hands, contract: Contract | None
) -> ParsedSection[Play]:
    if contract and not contract.is_passed_out and first_column is not None:
        plain_play = _parse_plain_play(trailing_text, first_column, hands, contract.trumps)
        if plain_play:
            return ParsedSection(plain_play, "", [])
    section = Section(trailing_text)
    is_unfinished = any(item.word == CONTINUATION_MARKER for item in section.items)
    if all(cell.is_blank for cell in list_cells(section)):
        return ParsedSection(None, "", section.remarks, is_unfinished)
    if first_column is None:
        return ParsedSection(
            None, defer_subject(_("{subject} has a play that does not say who leads")), section.remarks, is_unfinished
        )
    if contract and contract.is_passed_out:
        return ParsedSection(
            None, defer_subject(_("{subject} has a play, though it was passed out")), section.remarks, is_unfinished
        )
    rows = list(_iter_rows(section, first_column))
    leader = next((seat for seat, item in rows[0].items() if item.irregularity == "^L"), first_column)
    position = Position.from_hands(hands, contract.trumps if contract else None, leader)
    annotations: list[_Annotations] = []
    played_offsets: set[int] = set()  # the start offsets of the cards played
    error_message = ""
    for row in rows:
        try:
            for seat in position.next_player.list_clockwise():
                if seat not in row or row[seat].is_blank:
                    break
                position = _apply_card(position, row, contract)
                annotations.append(_Annotations())
                annotations[-1].add_item(row[seat])
                played_offsets.add(row[seat].start)
        except IllegalCardError as error:
            error_message = str(error)
            break
        if any(item.start not in played_offsets for item in row.values()):
            break
        # A comment below a trick is about the whole trick, so it is attached to the last card.
        annotations[-1].comments += [remark for item in row.values() for remark in item.comments_below]
    if annotations and not error_message:
        _add_closing_comments(section, annotations, played_offsets)
    cards = tuple(
        AnnotatedCard(card, join_remarks(annotation.explanations), annotation.comment)
        for card, annotation in zip(position.played_cards, annotations, strict=True)
    )
    play = Play(leader, position.trumps, cards) if cards else None
    return ParsedSection(play, error_message, _find_unattached_remarks(section, annotations), is_unfinished)


def _add_closing_comments(section: Section, annotations: list[_Annotations], played_offsets: set[int]) -> None:
    """Attach the comments after an incomplete trick or the * to the last card, except those on a card after a gap."""
    unattached = set(_find_unattached_remarks(section, annotations))
    for item in section.items:
        if item.is_blank or item.word == END_MARKER or item.start in played_offsets:
            annotations[-1].comments += [
                remark for remark in (*item.comments, *item.comments_below) if remark in unattached
            ]


def _parse_plain_auction(trailing_text: str, first_seat: Seat) -> Auction | None:
    """Parse a section of only legal calls (the fast path). Return None for any other."""
    words = trailing_text.split()
    try:
        calls = tuple(map(_ANNOTATED_CALL_BY_CODE.__getitem__, words))
    except KeyError:
        return None
    bids = [annotated_call.call for annotated_call in calls if isinstance(annotated_call.call, Bid)]
    kinds = "".join([_KIND_BY_CALL_CODE.get(word, "B") for word in words])
    is_legal = _LEGAL_KINDS_PATTERN.fullmatch(kinds) and all(map(lt, bids, bids[1:]))
    return Auction(first_seat, calls) if calls and is_legal else None


def _parse_plain_play(trailing_text: str, leader: Seat, hands: Hands, trumps: Suit | None) -> Play | None:
    """Parse a section of only whole tricks of cards that their players hold (the fast path), or return None."""
    try:
        cells = list(map(CARD_BY_CODE.__getitem__, trailing_text.removesuffix("*").split()))
    except KeyError:
        return None
    if not cells or len(cells) % 4 or len(set(cells)) < len(cells):
        return None
    for column, seat in enumerate(leader.list_clockwise()):
        if not set(hands[seat] or ()).issuperset(cells[column::4]):
            return None
    cards = []
    leading_column = 0
    for start in range(0, len(cells), 4):
        lead = start + leading_column
        trick = cells[lead : start + 4] + cells[start:lead]
        cards += trick
        leading_column = (leading_column + find_winning_index(trick, trumps)) % 4
    return Play(leader, trumps, tuple(map(_ANNOTATED_CARD_BY_CARD.__getitem__, cards)))
