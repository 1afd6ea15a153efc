"""The syntax tree of a condition: terms about one holder's cards, combined with and, or and not."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import TypeGuard

from cardtable.model.calls import Bid
from cardtable.model.cards import ACE, SUITS, Card
from cardtable.model.hands import Hands
from cardtable.model.seats import SEATS, Seat

# A holder is the seat or the partnership whose cards a condition describes.
HOLDERS: dict[str, tuple[Seat, ...]] = {
    **{seat.letter: (seat,) for seat in SEATS},
    "NS": (Seat.NORTH, Seat.SOUTH),
    "EW": (Seat.EAST, Seat.WEST),
}
MULTIPLE_HOLDERS = ""  # the holder of a condition that names more than one seat or side
HCP, SHAPE, CARDS = "hcp", "shape", "has"
BALANCED, QUIET, LOSERS = "balanced", "quiet", "losers"
MAKES = "makes"
MAX_BY_MEASURE = {HCP: 40, **{suit.name.lower(): 13 for suit in SUITS}}
CONTROLS, QUALITY, PATTERN = "controls", "quality", "pattern"
SHAPE_BASE = 14  # a shape is the number whose digits in this base are its suits' lengths


@dataclass(frozen=True)
class Condition:
    holder: str  # a key of `HOLDERS`, or `MULTIPLE_HOLDERS`
    text: str  # canonical source, which names its seats only if the holder is `MULTIPLE_HOLDERS`
    warning: str = field(default="", compare=False, kw_only=True)  # set if the user may have meant something else

    @property
    def seats(self) -> tuple[Seat, ...]:
        return HOLDERS[self.holder]

    def matches(self, hands: Hands) -> bool:
        raise NotImplementedError

    def iter_leaves(self) -> Iterator[Condition]:
        yield self

    def __str__(self) -> str:
        if self.holder == MULTIPLE_HOLDERS:
            return self.text
        return f"{self.holder}: {self.text}"


type Conditions = tuple[Condition, ...]


@dataclass(frozen=True)
class Term(Condition):
    """The condition that a weighted sum over the holder's cards is in `totals`."""

    measure: str  # a key of `MAX_BY_MEASURE`, or SHAPE, CARDS, CONTROLS, QUALITY or PATTERN
    weights: tuple[int, ...]  # for each card of NEW_DECK
    totals: frozenset[int]

    def get_weight(self, card: Card) -> int:
        return self.weights[card.number - 1]

    def matches(self, hands: Hands) -> bool:
        weights = self.weights
        total = 0
        for seat in HOLDERS[self.holder]:
            if not (hand := hands[seat]):
                return False
            total += sum([weights[card.number - 1] for card in hand])
        return total in self.totals


def count_suit_losers(length: int, honours: Iterable[int]) -> int:
    """Count a loser for each of a suit's first three rounds whose top card is not in `honours`."""
    rounds = range(ACE, ACE - min(length, 3), -1)
    return len(set(rounds).difference(honours))


@dataclass(frozen=True)
class Losers(Condition):
    totals: frozenset[int]

    def matches(self, hands: Hands) -> bool:
        if not (hand := hands[self.seats[0]]):
            return False
        suits: list[list[int]] = [[], [], [], []]
        for card in hand:
            suits[card.suit].append(card.rank)
        return sum(count_suit_losers(len(ranks), ranks) for ranks in suits) in self.totals


@dataclass(frozen=True)
class Makes(Condition):
    """The condition that one of the holder's seats makes `bid` as declarer. Only `ConditionEvaluator` can test it."""

    bid: Bid


@dataclass(frozen=True)
class Compound(Condition):
    parts: Conditions

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple({seat: None for part in self.parts for seat in part.seats})

    def iter_leaves(self) -> Iterator[Condition]:
        for part in self.parts:
            yield from part.iter_leaves()


class AllOf(Compound):
    def matches(self, hands: Hands) -> bool:
        return matches_conditions(hands, self.parts)


class AnyOf(Compound):
    def matches(self, hands: Hands) -> bool:
        return any(part.matches(hands) for part in self.parts)


class Not(Compound):
    """The negation of the conjunction of `parts`. An unknown hand matches neither a condition nor its negation."""

    def matches(self, hands: Hands) -> bool:
        if matches_conditions(hands, self.parts):
            return False
        return all(hands) or all(hands[seat] for seat in self.seats)


def matches_conditions(hands: Hands, conditions: Conditions) -> bool:
    return all(condition.matches(hands) for condition in conditions)


def collect_warnings(conditions: Conditions) -> list[str]:
    """Return the distinct warnings of `conditions` and of their descendants."""
    warnings = []
    for condition in conditions:
        if condition.warning:
            warnings.append(condition.warning)
        if isinstance(condition, Compound):
            warnings += collect_warnings(condition.parts)
    return list(dict.fromkeys(warnings))


def is_plain(condition: Condition) -> TypeGuard[Term]:
    """Return whether `condition` is a range of points or of one suit's length, a full shape, or cards held."""
    return isinstance(condition, Term) and condition.measure in (*MAX_BY_MEASURE, SHAPE, CARDS)


def _find_common_holder(parts: Conditions) -> str:
    holders = {part.holder for part in parts}
    return holders.pop() if len(holders) == 1 else MULTIPLE_HOLDERS


def build_conjunction(parts: Conditions) -> Condition:
    if len(parts) == 1:
        return parts[0]
    holder = _find_common_holder(parts)
    inner_text = format_conditions(parts) if holder == MULTIPLE_HOLDERS else ", ".join(part.text for part in parts)
    return AllOf(holder, f"({inner_text})", parts)


def build_disjunction(parts: Conditions) -> Condition:
    if len(parts) == 1:
        return parts[0]
    holder = _find_common_holder(parts)
    texts = [part.text if part.holder == holder else f"({part})" for part in parts]
    return AnyOf(holder, " or ".join(texts), parts)


def negate_condition(part: Condition) -> Condition:
    if isinstance(part, AnyOf) and " or " in part.text:
        return Not(part.holder, f"not ({part.text})", (part,))
    return Not(part.holder, f"not {part.text}", (part,))


def format_conditions(conditions: Iterable[Condition]) -> str:
    order = [*HOLDERS, MULTIPLE_HOLDERS]
    sorted_conditions = sorted(conditions, key=lambda condition: order.index(condition.holder))
    sections = []
    for holder, group in groupby(sorted_conditions, key=lambda condition: condition.holder):
        texts = [condition.text for condition in group]
        if holder == MULTIPLE_HOLDERS:
            sections += texts
        else:
            sections.append(f"{holder}: {', '.join(texts)}")
    return "; ".join(sections)
