"""Checks the first exercise, which deals given decks. A line comparison decides the verdict; the rest explains it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

from cardtable.checker.bridge_lines import PRINTED_ORDER, HandRow, find_formatting_mistakes, group_rows, parse_rows
from cardtable.checker.labels import Label
from cardtable.checker.sorting import find_order_mistakes
from cardtable.checker.verdict import (
    CardToken,
    CheckResult,
    Mistake,
    PrintedDeal,
    PrintedHand,
    extract_cards,
    format_truncated_list,
)
from cardtable.formats.diagnostics import format_deal_name, quote_excerpt
from cardtable.localization import _, ngettext
from cardtable.model import dealing
from cardtable.model.cards import Card, Deck, Hand
from cardtable.model.hands import Hands
from cardtable.model.rules import Rules
from cardtable.model.seats import SEATS, Seat
from cardtable.text_formatting import join_sentences

_MAX_EXPLAINED_LENGTH = 100_000  # characters, from the first incorrect deal
_MIN_IDENTIFYING_HAND_SIZE = 4  # smaller hands repeat by chance, so they do not identify a deal


class InputDeal(NamedTuple):
    dealer: Seat
    deck: Deck
    rules: Rules

    @property
    def hands(self) -> Hands:
        return dealing.deal_hands(self.deck, self.dealer, self.rules)

    def get_hand(self, seat: Seat) -> Hand:
        return self.hands[seat] or ()


class DealingMethod(NamedTuple):
    first_seat: Seat
    is_clockwise: bool
    packet_size: int

    def deal_hand(self, input_deal: InputDeal, seat: Seat) -> Hand:
        seat_offset = (seat - self.first_seat) % 4 if self.is_clockwise else (self.first_seat - seat) % 4
        # With West as the dealer, the first recipient is North, seat 0, so each recipient is an offset.
        order = dealing.compute_deal_order(Seat.WEST, input_deal.rules.hand_size, self.packet_size)
        return tuple(card for card, recipient in zip(input_deal.deck, order, strict=False) if recipient == seat_offset)


def _infer_dealing_method(hands: Sequence[PrintedHand], input_deal: InputDeal) -> DealingMethod | None:
    """Return the dealing method that gives exactly `hands`, or None. At least three seats are required."""
    if len({hand.seat for hand in hands}) < 3:
        return None
    cards_by_seat = [(hand.seat, set(extract_cards(hand.cards))) for hand in hands]
    rules = input_deal.rules
    packet_sizes = dict.fromkeys((rules.packet_size, 1, rules.hand_size))
    for method in map(DealingMethod._make, product(SEATS, (True, False), packet_sizes)):
        if all(cards == set(method.deal_hand(input_deal, seat)) for seat, cards in cards_by_seat):
            return method
    return None


def _describe_packet_mistake(actual_size: int, expected_size: int) -> str:
    if actual_size == 1:
        template = _("the cards were dealt one at a time, but should go {expected} at a time")
    elif expected_size == 1:
        template = _("the cards were dealt {actual} at a time, but should go one at a time")
    else:
        template = _("the cards were dealt {actual} at a time, but should go {expected} at a time")
    return template.format(actual=actual_size, expected=expected_size)


def _explain_dealing_method(
    method: DealingMethod, input_deal: InputDeal, ignores_dealer: bool
) -> Iterator[tuple[str, str]]:
    """Yield the kind and the message of each mistake in `method`."""
    dealer, rules = input_deal.dealer, input_deal.rules
    expected_seat = dealer.offset_by(1)
    seat_names = {"actual_seat": method.first_seat.display_name, "expected_seat": expected_seat.display_name}
    if method.packet_size != rules.packet_size:
        yield "packet_size", _describe_packet_mistake(method.packet_size, min(rules.packet_size, rules.hand_size))
    if not method.is_clockwise:
        template = _("dealing went anticlockwise from {actual_seat}, but should go clockwise from {expected_seat}")
        yield "direction", template.format(**seat_names)
    if method.first_seat is expected_seat:
        return
    if ignores_dealer:
        template = _("{actual_seat} gets the first card whoever deals, but here it should go to {expected_seat}")
    elif method.first_seat is dealer:
        template = _("the dealer got the first card, but it should go to {expected_seat}, on the dealer's left")
    elif method.is_clockwise:
        template = _("{actual_seat} got the first card, but it should go to {expected_seat}, on the dealer's left")
    else:
        return
    yield "first_card", template.format(**seat_names)


def _find_unexpected_tokens(hand: PrintedHand, expected_hand: Hand) -> tuple[CardToken, ...]:
    """Return the tokens of `hand` that are not in `expected_hand`, and the duplicates of those that are."""
    unmatched_cards: set[Card | None] = set(expected_hand)
    unexpected_tokens = []
    for token in hand.cards:
        if token.card in unmatched_cards:
            unmatched_cards.remove(token.card)
        else:
            unexpected_tokens.append(token)
    return tuple(unexpected_tokens)


def _get_difference_templates(card_count: int, hand_size: int) -> dict[tuple[str, ...], str]:
    """Return a sentence for each kind of difference between two hands, and for the pairs that one card can cause."""
    return {
        ("short",): ngettext("{seat} has {count} of {size} card", "{seat} has {count} of {size} cards", hand_size),
        ("long",): ngettext("{seat} has {count} card", "{seat} has {count} cards", card_count),
        ("duplicate",): _("{seat} has {duplicate} twice"),
        ("unexpected",): _("{seat} should not have {unexpected}"),
        ("invalid",): _("{seat} has what is not a card: {invalid}"),
        ("missing",): _("{seat} lacks {missing}"),
        ("short", "missing"): ngettext(
            "{seat} has {count} of {size} card, and lacks {missing}",
            "{seat} has {count} of {size} cards, and lacks {missing}",
            hand_size,
        ),
        ("long", "duplicate"): ngettext(
            "{seat} has {count} card, and has {duplicate} twice",
            "{seat} has {count} cards, and has {duplicate} twice",
            card_count,
        ),
        ("long", "unexpected"): ngettext(
            "{seat} has {count} card, and should not have {unexpected}",
            "{seat} has {count} cards, and should not have {unexpected}",
            card_count,
        ),
        ("duplicate", "missing"): _("{seat} has {duplicate} twice, and lacks {missing}"),
        ("unexpected", "missing"): _("{seat} should not have {unexpected}, and lacks {missing}"),
        ("invalid", "missing"): _("{seat} has what is not a card: {invalid}, and lacks {missing}"),
    }


def _describe_hand_difference(hand: PrintedHand, input_deal: InputDeal) -> str:
    """Return how `hand` differs from the expected hand, or "" if it has the right cards."""
    expected_hand = input_deal.get_hand(hand.seat)
    actual_cards = extract_cards(hand.cards)
    for other_seat in SEATS:
        if other_seat is not hand.seat and set(actual_cards) == set(input_deal.get_hand(other_seat)):
            return _("{seat} has {other_seat}'s hand").format(seat=hand.name, other_seat=other_seat.display_name)
    rules, count = input_deal.rules, len(hand.cards)
    tokens = _find_unexpected_tokens(hand, expected_hand)
    differences = {
        "short": count < rules.hand_size,
        "long": count > rules.hand_size,
        "duplicate": format_truncated_list(token.text for token in tokens if token.card in expected_hand),
        "unexpected": format_truncated_list(token.text for token in tokens if token.card not in (None, *expected_hand)),
        "invalid": format_truncated_list(quote_excerpt(token.text) for token in tokens if not token.card),
        "missing": rules.format_cards(card for card in rules.sort(expected_hand) if card not in actual_cards),
    }
    kinds = tuple(kind for kind, value in differences.items() if value)
    templates = _get_difference_templates(count, rules.hand_size)
    template = templates.get(kinds) or join_sentences(*(templates[kind,] for kind in kinds))
    return template.format(seat=hand.name, count=count, size=rules.hand_size, **differences)


def _find_dealing_mistakes(
    hands: Sequence[PrintedHand], input_deal: InputDeal, ignores_dealer: bool
) -> Iterator[Mistake]:
    method = _infer_dealing_method(hands, input_deal)
    if method and all(len(hand.cards) == input_deal.rules.hand_size for hand in hands):
        tokens = tuple(
            token for hand in hands for token in _find_unexpected_tokens(hand, input_deal.get_hand(hand.seat))
        )
        for kind, message in _explain_dealing_method(method, input_deal, ignores_dealer):
            yield Mistake(hands[0].line_number, message, tokens, kind=kind)
        return
    for hand in hands:
        if message := _describe_hand_difference(hand, input_deal):
            tokens = _find_unexpected_tokens(hand, input_deal.get_hand(hand.seat))
            yield Mistake(hand.line_number, message, tokens, kind=("wrong_hand", len(hand.cards)))


def _format_expected_lines(input_deal: InputDeal) -> list[str]:
    return [
        f"{seat.letter}: {input_deal.rules.format_sorted_hand(input_deal.get_hand(seat))}" for seat in PRINTED_ORDER
    ]


def _build_printed_deal(rows: list[HandRow], deal_index: int, input_deal: InputDeal) -> PrintedDeal:
    hands = []
    for row, expected_seat in zip(rows, PRINTED_ORDER, strict=False):
        seat = expected_seat if row.label is None else row.label
        hands.append(PrintedHand(Label(seat), seat, row.line_number, row.cards))
    return PrintedDeal(format_deal_name(None, deal_index + 1), tuple(hands), input_deal.dealer)


def _match_groups_to_deals(
    row_groups: list[list[HandRow]], deals: Sequence[InputDeal], start_index: int
) -> Iterator[int]:
    """Yield the index in `deals` of each of `row_groups`, matching by hands regardless of their seats."""
    if deals and deals[0].rules.hand_size < _MIN_IDENTIFYING_HAND_SIZE:
        yield from range(start_index, start_index + len(row_groups))
        return
    deal_indexes_by_hand: dict[frozenset[Card], list[int]] = defaultdict(list)
    for deal_index in range(max(0, start_index - 1), min(len(deals), start_index + 2 * len(row_groups) + 1000)):
        for hand in deals[deal_index].hands:
            deal_indexes_by_hand[frozenset(hand or ())].append(deal_index)
    expected_index = start_index
    for group_index, rows in enumerate(row_groups):
        printed_hands = [frozenset(extract_cards(row.cards)) for row in rows]
        matching_indexes = sorted(
            {deal_index for hand in printed_hands for deal_index in deal_indexes_by_hand.get(hand, ())}
        )
        later_indexes = [deal_index for deal_index in matching_indexes if deal_index >= expected_index]
        # One deck may occur with several dealers, and then only the seats identify the omitted deal.
        max_index = len(deals) - (len(row_groups) - group_index)
        exact_matches = (
            deal_index
            for deal_index in later_indexes[:8]
            if deal_index <= max_index
            and printed_hands == [frozenset(deals[deal_index].get_hand(seat)) for seat in PRINTED_ORDER]
        )
        deal_index = next(exact_matches, (later_indexes or matching_indexes[-1:] or [expected_index])[0])
        expected_index = max(expected_index, deal_index + 1)
        yield deal_index


def _find_deal_mistakes(
    rows: list[HandRow], deal: PrintedDeal, input_deal: InputDeal, ignores_dealer: bool
) -> Iterator[Mistake]:
    yield from find_formatting_mistakes(rows)
    seats = [hand.seat for hand in deal.hands]
    for seat in PRINTED_ORDER:
        if seat not in seats:
            message = _("{seat}'s hand is missing").format(seat=seat.display_name)
            yield Mistake(rows[-1].line_number, message, kind="missing_hand")
    yield from _find_dealing_mistakes(deal.hands, input_deal, ignores_dealer)
    yield from find_order_mistakes(deal.hands, input_deal.rules)


def _is_dealer_ignored(answers: list[tuple[PrintedDeal, InputDeal]], earlier_deals: Sequence[InputDeal]) -> bool:
    """Return whether one seat always gets the first card, although the dealer changes."""
    first_seats = {input_deal.dealer.offset_by(1) for input_deal in earlier_deals}
    dealers = {input_deal.dealer for input_deal in earlier_deals}
    for deal, input_deal in answers:
        if method := _infer_dealing_method(deal.hands, input_deal):
            first_seats.add(method.first_seat)
            dealers.add(input_deal.dealer)
    return len(first_seats) == 1 and len(dealers) > 1


def _find_missing_deals(
    rows_by_deal: dict[int, list[HandRow]], deal_indexes: range, last_line: int
) -> Iterator[Mistake]:
    for is_answered, group in groupby(deal_indexes, rows_by_deal.__contains__):
        if is_answered:
            continue
        numbers = [deal_index + 1 for deal_index in group]
        next_rows = rows_by_deal.get(numbers[-1])
        line_number = next_rows[0].line_number if next_rows else last_line
        template = _("deal {first} is missing") if len(numbers) == 1 else _("deals {first} to {last} are missing")
        yield Mistake(line_number, template.format(first=numbers[0], last=numbers[-1]))


def _find_extraneous_lines(lines: dict[int, str], row_groups: list[list[HandRow]]) -> Iterator[Mistake]:
    hand_lines = {row.line_number for rows in row_groups for row in rows}
    inner_line_numbers = {line for rows in row_groups for line in range(rows[0].line_number, rows[-1].line_number)}
    for line_number, text in lines.items():
        if line_number in hand_lines:
            continue
        if text:
            token = CardToken(None, text, line_number, 0, len(text))
            message = _("{text} is not a hand, and nothing else may be printed").format(text=quote_excerpt(text))
            yield Mistake(line_number, message, (token,), kind="extraneous_text")
        elif lines.get(line_number - 1) == "":
            continue
        elif (
            line_number == 1
            or line_number in inner_line_numbers
            or not row_groups
            or line_number > row_groups[-1][-1].line_number
        ):
            yield Mistake(line_number, _("there is a blank line, and the output may have none"), kind="blank_line")
        elif line_number < row_groups[0][0].line_number and 1 in lines:
            yield Mistake(line_number, _("there is a blank line before the first deal"), kind="leading_blank_line")
        else:
            message = _("there is a blank line between deals, which must follow each other at once")
            yield Mistake(line_number, message, kind="blank_line_between_deals")


def _explain_mistakes(
    lines: dict[int, str],
    row_groups: list[list[HandRow]],
    deals: Sequence[InputDeal],
    start_index: int,
    is_truncated: bool,
) -> Iterator[Mistake]:
    if is_truncated and row_groups:
        row_groups, cutoff_line = row_groups[:-1], row_groups[-1][0].line_number
        lines = {number: text for number, text in lines.items() if number < cutoff_line}
    yield from _find_extraneous_lines(lines, row_groups)
    rows_by_deal: dict[int, list[HandRow]] = {}
    max_deal_index = start_index
    for rows, deal_index in zip(row_groups, _match_groups_to_deals(row_groups, deals, start_index), strict=True):
        tokens = tuple(card for row in rows for card in row.cards)
        if deal_index >= len(deals):
            template = ngettext(
                "these hands are extra: the input has {count:,} deal",
                "these hands are extra: the input has {count:,} deals",
                len(deals),
            )
            yield Mistake(rows[0].line_number, template.format(count=len(deals)), tokens, kind="extra_deal")
        elif deal_index < start_index or deal_index in rows_by_deal:
            message = _("hands of deal {number} are printed again").format(number=deal_index + 1)
            yield Mistake(rows[0].line_number, message, tokens, kind=("repeated_deal", deal_index))
        else:
            if deal_index < max_deal_index:
                template = _("deal {number} is printed after deal {other}")
                yield Mistake(rows[0].line_number, template.format(number=deal_index + 1, other=max_deal_index + 1))
            max_deal_index = max(max_deal_index, deal_index)
            rows_by_deal[deal_index] = rows
    printed_deals = {
        deal_index: _build_printed_deal(rows, deal_index, deals[deal_index])
        for deal_index, rows in rows_by_deal.items()
    }
    ignores_dealer = _is_dealer_ignored(
        [(deal, deals[deal_index]) for deal_index, deal in printed_deals.items()], deals[:start_index]
    )
    for deal_index, deal in printed_deals.items():
        for mistake in _find_deal_mistakes(rows_by_deal[deal_index], deal, deals[deal_index], ignores_dealer):
            yield mistake.with_deal(deal, include_name=True)
    yield from _find_missing_deals(
        rows_by_deal,
        range(start_index, max_deal_index if is_truncated else len(deals)),
        max(lines, default=4 * start_index) + 1,
    )


def check_bridge(text: str, deals: Sequence[InputDeal], rules: Rules) -> CheckResult:
    lines = [line.rstrip() for line in text.rstrip().split("\n")] if text.strip() else []
    template = ngettext(
        "{count:,} deal, dealt, sorted and printed as the exercise asks",
        "{count:,} deals, dealt, sorted and printed as the exercise asks",
        len(deals),
    )
    verdict = CheckResult(template.format(count=len(deals)))
    start_index = 0
    for deal in deals:
        if lines[4 * start_index : 4 * start_index + 4] != _format_expected_lines(deal):
            break
        start_index += 1
    if start_index:
        rows = [row for number, line in enumerate(lines[:4], 1) for row in parse_rows(line, number, rules.hand_size)]
        verdict.first_deal = _build_printed_deal(rows, 0, deals[0])
    if start_index == len(deals) and len(lines) == 4 * start_index:
        return verdict
    if not lines:
        template = ngettext(
            "the answer is empty, so it is missing {count:,} deal",
            "the answer is empty, so it is missing {count:,} deals",
            len(deals),
        )
        verdict.set_mistakes([Mistake(1, template.format(count=len(deals)))])
        return verdict
    remaining_lines: dict[int, str] = {}
    remaining_length = _MAX_EXPLAINED_LENGTH
    for line_index in range(4 * start_index, len(lines)):
        remaining_lines[line_index + 1] = lines[line_index][:remaining_length]
        remaining_length -= len(lines[line_index]) + 1
        if remaining_length < 0:
            verdict.is_truncated = True
            break
    row_groups = group_rows(
        [row for number, line in remaining_lines.items() for row in parse_rows(line, number, rules.hand_size)]
    )
    if row_groups and deals and not verdict.first_deal:
        verdict.first_deal = _build_printed_deal(row_groups[0], 0, deals[0])
    verdict.set_mistakes(_explain_mistakes(remaining_lines, row_groups, deals, start_index, verdict.is_truncated))
    if not verdict.mistakes:
        verdict.set_mistakes([_find_first_difference(lines, deals, start_index)])
    return verdict


def _find_first_difference(lines: list[str], deals: Sequence[InputDeal], start_index: int) -> Mistake:
    if start_index < len(deals):
        for line_index, expected_line in enumerate(_format_expected_lines(deals[start_index]), 4 * start_index):
            if lines[line_index : line_index + 1] != [expected_line]:
                template = _('deal {number}: this line should be "{text}"')
                return Mistake(line_index + 1, template.format(number=start_index + 1, text=expected_line))
    return Mistake(4 * start_index + 1, _("the output should have ended before this line"))
