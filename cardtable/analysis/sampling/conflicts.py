"""Finds a subset of conditions that is unsatisfiable, and explains why."""

from collections.abc import Generator, Iterator
from itertools import combinations
from typing import NamedTuple

from cardtable.analysis.conditions.normal_form import group_by_holder
from cardtable.analysis.conditions.syntax_tree import (
    BALANCED,
    CARDS,
    CONTROLS,
    HCP,
    HOLDERS,
    LOSERS,
    MAX_BY_MEASURE,
    PATTERN,
    QUALITY,
    QUIET,
    SHAPE,
    AllOf,
    Condition,
    Conditions,
    Losers,
    Term,
    format_conditions,
    is_plain,
)
from cardtable.analysis.conditions.terms import SHAPE_WEIGHTS
from cardtable.analysis.sampling.counting import BudgetExceededError
from cardtable.analysis.sampling.decision_diagram import (
    DecisionDiagram,
    Weights,
    build_diagram_counter,
    collect_weight_vectors,
    partition_cards,
)
from cardtable.localization import N_, _, ngettext
from cardtable.model.cards import NEW_DECK, SUITS, Suit
from cardtable.model.hands import get_card_points

_MAX_MEASURES = 24
_SIDES = ("NS", "EW")
type Totals = int  # a bitset of the possible totals
_BUDGET = 2_000_000
_SMALL_BUDGET = 400_000
_LENGTH_MEASURES = {SHAPE, PATTERN, *MAX_BY_MEASURE} - {HCP}
_DEFAULT_REASON = N_("no deal meets these together")
_SUIT_BY_MEASURE: dict[str, Suit] = {suit.name.lower(): suit for suit in SUITS}
_UNCOUNTED_REASONS = {  # for the measures whose totals would mean nothing to the user
    SHAPE: N_("those shapes do not add up to 13 cards in each suit"),
    CARDS: N_("each card is in one hand only"),
    QUALITY: N_("the suit has too few top cards to be shared out that way"),
}


class Conflict(NamedTuple):
    conditions: Conditions
    reason: str


def _collect_deck_measures(parts: Conditions) -> dict[Weights, str]:
    """Return the measure of each weight vector whose sum over the deck limits `parts`."""
    measures = {tuple(map(get_card_points, NEW_DECK)): HCP}
    for measure, suit in _SUIT_BY_MEASURE.items():
        measures[tuple(int(card.suit is suit) for card in NEW_DECK)] = measure
    measures[SHAPE_WEIGHTS] = SHAPE
    for term in (leaf for part in parts for leaf in part.iter_leaves() if isinstance(leaf, Term)):
        if term.measure == CONTROLS:
            measures[term.weights] = CONTROLS
        if term.measure == QUALITY:
            measures.setdefault(term.weights, QUALITY)
        if term.measure == CARDS:
            for named_card in filter(term.get_weight, NEW_DECK):
                measures.setdefault(tuple(int(card is named_card) for card in NEW_DECK), CARDS)
    return dict(list(measures.items())[:_MAX_MEASURES])


def _format_amount(count: int, measure: str) -> str:
    """Return `count` with the unit of `measure`, which is HCP, CONTROLS or a suit's length."""
    if measure == HCP:
        return ngettext("{count} point", "{count} points", count).format(count=count)
    if measure == CONTROLS:
        return ngettext("{count} control", "{count} controls", count).format(count=count)
    return (
        ngettext("{count} spade", "{count} spades", count),
        ngettext("{count} heart", "{count} hearts", count),
        ngettext("{count} diamond", "{count} diamonds", count),
        ngettext("{count} club", "{count} clubs", count),
    )[_SUIT_BY_MEASURE[measure]].format(count=count)


def _compute_possible_totals(
    parts: Conditions, card_count: int, weight_vectors: tuple[Weights, ...]
) -> Generator[None, None, list[Totals]]:
    """Return, for each of `weight_vectors`, the totals of the holdings of `card_count` cards that match `parts`."""
    batches, _free_cards = partition_cards([*weight_vectors, *collect_weight_vectors(parts)])
    try:
        diagram = DecisionDiagram(AllOf("", "", parts), batches)
    except BudgetExceededError:
        diagram = DecisionDiagram(AllOf("", "", ()), batches)
    layers = []
    states = {(1, card_count): 0}
    remaining_count = len(NEW_DECK)
    for batch, moves in zip(batches, diagram.iter_transitions(), strict=True):
        remaining_count -= len(batch)
        next_states: dict[tuple[int, int], int] = {}
        steps = [
            (index, held_count, next_states.setdefault((child, capacity - held_count), len(next_states)))
            for (node, capacity), index in states.items()
            for held_count, child in enumerate(moves[node])
            if child and 0 <= capacity - held_count <= remaining_count
        ]
        layers.append((batch[0].number - 1, steps, len(next_states)))
        states = next_states
        yield
    results = []
    for weights in weight_vectors:
        totals = [1]
        for card, steps, width in layers:
            previous_totals, totals = totals, [0] * width
            for source, held_count, target in steps:
                totals[target] |= previous_totals[source] << held_count * weights[card]
        results.append(sum(totals))  # at most one state is left: every card assigned, and `parts` matched
        yield
    return results


def _list_totals(totals: Totals) -> list[int]:
    return [total for total, bit in enumerate(reversed(bin(totals))) if bit == "1"]


def _add_totals(first_totals: Totals, second_totals: Totals) -> Totals:
    sums = 0
    for total in _list_totals(first_totals):
        sums |= second_totals << total
    return sums


class DeckLimits:
    def __init__(self, hand_size: int) -> None:
        self._hand_size = hand_size
        self._totals_cache: dict[tuple[Conditions, int, tuple[Weights, ...]], list[Totals]] = {}

    def _get_totals(
        self, parts: Conditions, holder: str, weight_vectors: tuple[Weights, ...]
    ) -> Generator[None, None, list[Totals]]:
        key = parts, self._hand_size * len(HOLDERS[holder]), weight_vectors
        if key not in self._totals_cache:
            self._totals_cache[key] = yield from _compute_possible_totals(*key)
        return self._totals_cache[key]

    def find_conflict(self, parts: Conditions) -> Generator[None, None, Conflict | None]:
        """Return the `parts` that exceed a total of the deck, or None. Within one holder, the reason is empty."""
        measures = _collect_deck_measures(parts)
        weight_vectors = tuple(measures)
        parts_by_holder = group_by_holder(parts)
        unconstrained_totals = {}  # each holder's totals with no conditions
        constrained_totals = {}
        for holder in HOLDERS:
            unconstrained_totals[holder] = yield from self._get_totals((), holder, weight_vectors)
            constrained_totals[holder] = yield from self._get_totals(
                parts_by_holder.get(holder, ()), holder, weight_vectors
            )
            if not constrained_totals[holder][0]:
                return Conflict(parts_by_holder[holder], "")
        for index, (weights, measure) in enumerate(measures.items()):
            totals = {holder: holder_totals[index] for holder, holder_totals in constrained_totals.items()}
            if self._explain_shortfall(totals, sum(weights), measure):
                for holder in parts_by_holder:  # drop each holder that the conflict does not depend on
                    relaxed_totals = totals | {holder: unconstrained_totals[holder][index]}
                    if self._explain_shortfall(relaxed_totals, sum(weights), measure):
                        totals = relaxed_totals
                conflicting_parts = tuple(
                    part for part in parts if totals[part.holder] != unconstrained_totals[part.holder][index]
                )
                return Conflict(conflicting_parts, self._explain_shortfall(totals, sum(weights), measure))
            yield
        return None

    def _explain_shortfall(self, totals: dict[str, Totals], deck_total: int, measure: str) -> str:
        """Return why the holders' `totals` cannot sum to `deck_total`, or "" if they can."""
        pairs = {side: _add_totals(totals[side[0]], totals[side[1]]) for side in _SIDES}
        sides = [pairs[side] & totals[side] for side in _SIDES]
        combined_totals = _add_totals(*sides)
        if combined_totals >> deck_total & 1:
            return ""
        if self._hand_size < 13 and combined_totals and _list_totals(combined_totals)[0] <= deck_total:
            return ""  # the stock takes what is left
        if measure in _UNCOUNTED_REASONS:
            return _(_UNCOUNTED_REASONS[measure])

        def format_reason(message: str, count: int, **seats: str) -> str:
            return message.format(amount=_format_amount(count, measure), total=deck_total, **seats)

        # Translators: {amount} is a number with its unit, such as "41 points" or "14 spades".
        excess_message = _("that needs {amount}, and the deck has {total}")
        for side in _SIDES:
            low, high = _list_totals(pairs[side])[0], _list_totals(pairs[side])[-1]
            seats = {"seat": side[0], "partner": side[1]}
            if low > deck_total:
                return format_reason(excess_message, low)
            if low > _list_totals(totals[side])[-1]:
                return format_reason(_("{seat} and {partner} need {amount} between them"), low, **seats)
            if high < _list_totals(totals[side])[0]:
                return format_reason(_("{seat} and {partner} hold at most {amount} between them"), high, **seats)
        if combined_totals and (low := _list_totals(combined_totals)[0]) > deck_total:
            return format_reason(excess_message, low)
        if combined_totals and (high := _list_totals(combined_totals)[-1]) < deck_total:
            return format_reason(_("that places at most {amount}, and the deck has {total}"), high)
        if measure == HCP:
            return _("the deck's points cannot be shared out that way")
        if measure == CONTROLS:
            return _("the deck's controls cannot be shared out that way")
        return _("the deck's {suit} cannot be shared out that way").format(suit=_SUIT_BY_MEASURE[measure].display_name)


class Refuter:
    """Proves conditions unsatisfiable. Each `check_` method returns the reason as a sentence, or "" without a proof."""

    def __init__(self, hand_size: int) -> None:
        self._hand_size = hand_size
        self._deck_limits = DeckLimits(hand_size)
        self._spent_steps = 0

    def check_deck_limits(self, parts: Conditions) -> Generator[None, None, str]:
        """Check cheaply whether `parts` need more points, cards of a suit or named cards than the deck has."""
        conflict = yield from self._deck_limits.find_conflict(parts)
        if conflict is None:
            return ""
        if conflict.reason:
            return _format_conflict(conflict)
        return (yield from self._explain_conflict(conflict.conditions))

    def check_by_counting(self, parts: Conditions) -> Generator[None, None, str]:
        for candidate_parts in dict.fromkeys(_iter_conflict_candidates(parts)):
            if (yield from self._has_no_deals(candidate_parts)):
                return (yield from self._explain_conflict(candidate_parts))
        return ""

    def find_reason(self, parts: Conditions) -> Generator[None, None, str]:
        """Return the most specific reason found for `parts`, which are known to be unsatisfiable."""
        if reason := (yield from self.check_deck_limits(parts)) or (yield from self.check_by_counting(parts)):
            return reason
        return _format_conflict(Conflict(parts, _(_DEFAULT_REASON)))

    def _has_no_deals(self, parts: Conditions) -> Generator[None, None, bool]:
        if self._spent_steps > _BUDGET:
            return False
        try:
            counter = yield from build_diagram_counter(parts, self._hand_size).run(_SMALL_BUDGET)
        except BudgetExceededError:
            self._spent_steps += _SMALL_BUDGET
            return False
        self._spent_steps += counter.step_count
        return not counter.deal_count

    def _explain_conflict(self, conflicting_parts: Conditions) -> Generator[None, None, str]:
        """Reduce `conflicting_parts` to a minimal unsatisfiable subset, and return a sentence about it."""
        for part in reversed(conflicting_parts):
            other_parts = tuple(other_part for other_part in conflicting_parts if other_part is not part)
            if (yield from self._has_no_deals(other_parts)):
                conflicting_parts = other_parts
        return _format_conflict(Conflict(conflicting_parts, _explain_impossibility(conflicting_parts, self._hand_size)))


def _format_conflict(conflict: Conflict) -> str:
    conditions = format_conditions(conflict.conditions)
    return _('"{conditions}" is impossible: {reason}').format(conditions=conditions, reason=conflict.reason)


def _get_measures(part: Condition) -> set[str]:
    return {leaf.measure if isinstance(leaf, Term) else LOSERS for leaf in part.iter_leaves()}


def _iter_conflict_candidates(parts: Conditions) -> Iterator[Conditions]:
    """Yield the subsets of `parts` that are likeliest to conflict in a way that no single total shows."""
    holders = group_by_holder(parts).values()
    yield from holders
    yield tuple(
        part
        for part in parts
        if not _get_measures(part) & {SHAPE, PATTERN, LOSERS} and _get_measures(part) - _LENGTH_MEASURES
    )
    yield tuple(part for part in parts if _get_measures(part) <= _LENGTH_MEASURES)
    for first_parts, second_parts in combinations(holders, 2):
        yield first_parts + second_parts


def _explain_single_condition(part: Condition, hand_size: int) -> str:
    """Return why `part` alone exceeds what a hand or the deck holds, or "" if it does not."""
    if isinstance(part, Losers) and not part.totals:
        return _("a hand has at most 12 losers")
    if not isinstance(part, Term):
        return ""
    if part.measure in (HCP, CONTROLS) and len(part.seats) == 1:
        amount = _format_amount(sum(sorted(part.weights)[-hand_size:]), part.measure)
        return ngettext(
            "a hand of {count} card holds at most {amount}", "a hand of {count} cards holds at most {amount}", hand_size
        ).format(count=hand_size, amount=amount)
    if part.totals:
        return ""
    if part.measure == QUALITY:
        return _("the suit has only {total}").format(total=sum(part.weights))
    return _("the deck has {amount}").format(amount=_format_amount(sum(part.weights), part.measure))


def _explain_impossibility(conflicting_parts: Conditions, hand_size: int) -> str:
    first_part = conflicting_parts[0]
    if len(conflicting_parts) == 1 and (reason := _explain_single_condition(first_part, hand_size)):
        return reason
    if len(group_by_holder(conflicting_parts)) > 1 or len(first_part.seats) > 1:
        return _(_DEFAULT_REASON)
    if any(part.text == QUIET for part in conflicting_parts):
        return _("a quiet hand has at most 11 points, and no suit of six")
    measures = set().union(*map(_get_measures, conflicting_parts))
    if any(part.text == BALANCED for part in conflicting_parts) and HCP not in measures:
        return _("a balanced hand is 4333, 4432 or 5332")
    terms = [part for part in conflicting_parts if is_plain(part)]
    cards_needed = sum(min(term.totals, default=0) for term in terms if term.measure not in (HCP, SHAPE))
    needs_more_cards = cards_needed > hand_size and measures - {CARDS} != {HCP}
    if len(terms) == len(conflicting_parts) and (len(terms) == 1 or needs_more_cards):
        message = ngettext("a hand has {count} card", "a hand has {count} cards", hand_size)
    elif measures <= _LENGTH_MEASURES:
        message = ngettext(
            "no hand of {count} card has those lengths", "no hand of {count} cards has those lengths", hand_size
        )
    elif measures == {HCP}:
        message = _("no number of points meets that")
    else:
        message = ngettext(
            "no hand of {count} card meets all of that", "no hand of {count} cards meets all of that", hand_size
        )
    return message.format(count=hand_size)
