"""Counts the deals that match some terms by dynamic programming, and samples uniformly from them.

Cards are dealt one batch at a time; a batch is a set of cards that no term distinguishes. The state of a partial deal
is the remaining capacity of each group of seats, and each term's need: the node that it has reached.
"""

from bisect import bisect_right
from collections.abc import Generator, Iterator, Sequence
from functools import cache
from itertools import accumulate, product
from math import factorial, prod
from typing import NamedTuple

from cardtable.analysis.conditions.syntax_tree import Conditions, matches_conditions
from cardtable.errors import CardTableError
from cardtable.model.cards import Card
from cardtable.model.hands import Hands
from cardtable.model.seats import SEATS, Seat
from cardtable.model.shuffling import SeededRandom

type Needs = tuple[int, ...]  # for each term, an ID of the set of sums that the remaining cards may add
type Transitions = list[list[int]]  # a term's next need, by its current need and the number of a batch's cards held
type Layer = dict[Needs, dict[int, int]]  # the number of partial deals, by needs and packed capacity

# Capacity is packed one byte per group, under a guard bit that a borrow clears, so one subtraction deals a batch.
_GUARD = 0x80
_TRANSITION_COST = 8  # in steps of the innermost loop
# A multiple of any product of permutation counts of disjoint piles, so one draw below it shuffles all without bias.
_PERMUTATION_COUNT = factorial(52)


class BudgetExceededError(CardTableError):
    """Counting would take more steps than its budget."""


class _Split(NamedTuple):
    """The number of a batch's cards that go to each group of seats."""

    counts: tuple[int, ...]
    packed_counts: int
    arrangement_count: int


def _pack_counts(counts: Sequence[int]) -> int:
    return int.from_bytes(bytes(counts), "little")


def _count_arrangements(counts: Sequence[int]) -> int:
    return factorial(sum(counts)) // prod(map(factorial, counts))


@cache
def _list_splits(size: int, group_count: int) -> list[_Split]:
    splits = []
    for head in product(range(size + 1), repeat=group_count - 1):
        if sum(head) <= size:
            counts = (*head, size - sum(head))
            splits.append(_Split(counts, _pack_counts(counts), _count_arrangements(counts)))
    return splits


class DealCounter:
    def __init__(
        self,
        holders: list[tuple[Seat, ...]],
        transitions: list[Iterator[Transitions]],
        batches: list[list[Card]],
        free_cards: list[Card],
        hand_size: int,
    ) -> None:
        """`holders` and `transitions` have one item per term. Each term starts at need 1, and need 0 is failure."""
        self._transitions = transitions
        self._hand_size = hand_size
        self._batches = batches
        self._free_cards = free_cards
        self._sizes: dict[Seat | None, int] = dict.fromkeys(SEATS, hand_size)
        if hand_size < 13:
            self._sizes[None] = 52 - 4 * hand_size  # None stands for the stock
        # Seats that no term distinguishes form one group.
        groups: dict[tuple[bool, ...], list[Seat | None]] = {}
        for seat in self._sizes:
            groups.setdefault(tuple(seat in seats for seats in holders), []).append(seat)
        self._memberships = list(groups)
        self._groups = list(groups.values())
        self._capacities = [sum(self._sizes[seat] for seat in seats) for seats in self._groups]
        self._guard = _pack_counts([_GUARD] * len(groups))
        self._layers: list[Layer] = []
        self._incoming_edges: list[dict[Needs, list[tuple[Needs, _Split]]]] = []
        self._final_states: list[tuple[Needs, int]] = []
        self._cumulative_counts: list[int] = []
        self._edge_cache: dict[tuple[int, Needs, int], tuple[list[int], list[tuple[Needs, _Split]]]] = {}
        self.step_count = 0

    @property
    def deal_count(self) -> int:
        return self._cumulative_counts[-1] if self._cumulative_counts else 0

    @property
    def probability(self) -> float:
        return self.deal_count / _count_arrangements(self._capacities)

    @property
    def total_deal_count(self) -> int:
        return _count_arrangements(list(self._sizes.values()))

    @property
    def distinct_deal_count(self) -> int:
        """The number of deals with all four seats distinguished, which is comparable between counters."""
        return self.deal_count * self.total_deal_count // _count_arrangements(self._capacities)

    def run(self, budget: int) -> Generator[None, None, DealCounter]:
        """Count the deals, or raise `BudgetExceededError`. `budget` is in steps, not time, so that seeds repeat."""
        layer: Layer = {(1,) * len(self._transitions): {self._guard + _pack_counts(self._capacities): 1}}
        for batch in self._batches:
            transitions = [next(iterator) for iterator in self._transitions]
            self._layers.append(layer)
            layer = yield from self._deal_batch(layer, len(batch), transitions, budget)
        self._final_states = [(needs, capacity) for needs in sorted(layer) for capacity in sorted(layer[needs])]
        self._cumulative_counts = list(
            accumulate(
                layer[needs][capacity] * _count_arrangements(self._unpack_capacity(capacity))
                for needs, capacity in self._final_states
            )
        )
        return self

    def _unpack_capacity(self, capacity: int) -> bytes:
        return (capacity - self._guard).to_bytes(len(self._groups), "little")

    def _deal_batch(
        self, layer: Layer, size: int, transitions: list[Transitions], budget: int
    ) -> Generator[None, None, Layer]:
        guard = self._guard
        splits = _list_splits(size, len(self._groups))
        held_counts = [
            [
                sum(
                    count
                    for count, membership in zip(split.counts, self._memberships, strict=True)
                    if membership[index]
                )
                for split in splits
            ]
            for index in range(len(transitions))
        ]
        next_layer: Layer = {}
        incoming_edges: dict[Needs, list[tuple[Needs, _Split]]] = {}
        for needs, counts_by_capacity in layer.items():
            columns = [
                map(table[need].__getitem__, counts)
                for table, need, counts in zip(transitions, needs, held_counts, strict=True)
            ]
            self.step_count += 2 * len(splits)
            for split, next_needs in zip(splits, zip(*columns, strict=True), strict=True):
                if 0 in next_needs:
                    continue
                _, packed, split_ways = split
                target = next_layer.get(next_needs) or {}
                for capacity, ways in counts_by_capacity.items():
                    remaining_capacity = capacity - packed
                    if remaining_capacity & guard == guard:
                        target[remaining_capacity] = target.get(remaining_capacity, 0) + ways * split_ways
                if target:
                    next_layer[next_needs] = target
                    incoming_edges.setdefault(next_needs, []).append((needs, split))
                self.step_count += _TRANSITION_COST + len(counts_by_capacity)
            if self.step_count > budget:
                raise BudgetExceededError
            yield
        self._incoming_edges.append(incoming_edges)
        return next_layer

    def _sample_backwards(self, rng: SeededRandom) -> Iterator[tuple[list[Card], Sequence[int]]]:
        """Select a counted deal uniformly, and yield each batch with the number of its cards that each group gets."""
        # One random number indexes the deal. Its quotient after each choice is still uniform, and makes the next.
        number = rng.draw_below(self.deal_count)
        index = bisect_right(self._cumulative_counts, number)
        needs, capacity = self._final_states[index]
        counts: Sequence[int] = self._unpack_capacity(capacity)
        if index:
            number -= self._cumulative_counts[index - 1]
        number //= _count_arrangements(counts)
        yield self._free_cards, counts
        for step in reversed(range(len(self._batches))):
            cumulative_counts, incoming_edges = self._edge_cache.get(
                (step, needs, capacity)
            ) or self._compute_incoming_weights(step, needs, capacity)
            index = bisect_right(cumulative_counts, number) - 1
            needs, split = incoming_edges[index]
            number = (number - cumulative_counts[index]) // split.arrangement_count
            capacity += split.packed_counts
            yield self._batches[step], split.counts

    def _compute_incoming_weights(
        self, step: int, needs: Needs, capacity: int
    ) -> tuple[list[int], list[tuple[Needs, _Split]]]:
        layer, incoming_edges = self._layers[step], self._incoming_edges[step][needs]
        ways = (
            layer[previous_needs].get(capacity + split.packed_counts, 0) * split.arrangement_count
            for previous_needs, split in incoming_edges
        )
        result = self._edge_cache[step, needs, capacity] = list(accumulate(ways, initial=0)), incoming_edges
        return result

    def draw(self, rng: SeededRandom) -> Hands:
        """Return a uniform sample. One shuffle assigns each batch's cards, and a second orders each hand."""
        shuffle_indices = {card: index for index, card in enumerate(rng.shuffle_cards())}
        group_by_card: dict[Card, int] = {}
        for batch, counts in self._sample_backwards(rng):
            groups = [group for group, count in enumerate(counts) for _ in range(count)]
            group_by_card.update(zip(sorted(batch, key=shuffle_indices.__getitem__), groups, strict=True))
        piles: list[list[Card]] = [[] for _ in self._groups]
        for card in rng.shuffle_cards():
            piles[group_by_card[card]].append(card)
        size = self._hand_size
        hands = {
            seat: tuple(pile[index * size : (index + 1) * size])
            for seats, pile in zip(self._groups, piles, strict=True)
            for index, seat in enumerate(seats)
        }
        return tuple(hands[seat] for seat in SEATS)

    def draw_if(self, checks: Conditions, rng: SeededRandom) -> Hands | None:
        """Return a uniform sample, faster than `draw` does, or None if it fails `checks`."""
        piles: list[list[Card]] = [[] for _ in self._groups]
        number = rng.draw_below(_PERMUTATION_COUNT)
        for batch, counts in self._sample_backwards(rng):
            if len(batch) in counts:
                piles[counts.index(len(batch))] += batch
            else:
                number = _distribute_cards(batch, counts, piles, number)
        cards_by_seat: dict[Seat | None, list[Card]] = {}
        number = rng.draw_below(_PERMUTATION_COUNT)
        for seats, pile in zip(self._groups, piles, strict=True):
            sizes = [self._sizes[seat] for seat in seats]
            number = _distribute_cards(pile, sizes, [cards_by_seat.setdefault(seat, []) for seat in seats], number)
        if not matches_conditions(tuple([tuple(cards_by_seat[seat]) for seat in SEATS]), checks):
            return None
        return tuple([rng.shuffle_cards(cards_by_seat[seat]) for seat in SEATS])


def _distribute_cards(cards: list[Card], counts: Sequence[int], piles: list[list[Card]], number: int) -> int:
    """Add `counts` of `cards` to `piles`, using `number` as the entropy source, and return its unused quotient."""
    remaining_cards = cards.copy()
    largest_group = counts.index(max(counts))
    for group, pile in enumerate(piles):
        if group != largest_group:
            for _ in range(counts[group]):
                number, index = divmod(number, len(remaining_cards))
                pile.append(remaining_cards.pop(index))
    piles[largest_group] += remaining_cards
    return number
