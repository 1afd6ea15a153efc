"""Any condition on one holder as a decision diagram, so that `or`, `not` and losers are counted like a plain sum.

A node branches on how many cards of one batch the holder has, and each edge leads to a node for the next batch.
"""

from collections.abc import Iterator
from functools import cache

from cardtable.analysis.conditions.normal_form import group_by_holder
from cardtable.analysis.conditions.syntax_tree import (
    AnyOf,
    Compound,
    Condition,
    Conditions,
    Losers,
    Not,
    Term,
    build_conjunction,
    count_suit_losers,
)
from cardtable.analysis.sampling.counting import BudgetExceededError, DealCounter, Transitions
from cardtable.analysis.sampling.linear_terms import iter_sum_transitions
from cardtable.model.cards import BRIDGE_ORDER, NEW_DECK, QUEEN, Card

NEVER, ALWAYS = 0, 1
_MAX_STEPS = 40_000  # per diagram. It decides what is counted, and so what a seed gives
type Weights = tuple[int, ...]
# The losing-trick count distinguishes each suit's ace, king, queen and small cards.
_LOSER_WEIGHTS = tuple(4 * max(card.rank, QUEEN - 1) + card.suit for card in NEW_DECK)


def partition_cards(weight_vectors: list[Weights]) -> tuple[list[list[Card]], list[Card]]:
    """Return batches of cards with equal weights, by suit and descending rank, and the cards of zero weight."""
    batches: dict[Weights, list[Card]] = {}
    for card in BRIDGE_ORDER:
        batches.setdefault(tuple(weights[card.number - 1] for weights in weight_vectors), []).append(card)
    free_cards = batches.pop((0,) * len(weight_vectors), [])
    # Batches that span suits go first, while few sums are open.
    return sorted(batches.values(), key=lambda batch: batch[0].suit is batch[-1].suit), free_cards


def collect_weight_vectors(conditions: Conditions) -> list[Weights]:
    leaves = (leaf for condition in conditions for leaf in condition.iter_leaves())
    return list(dict.fromkeys(leaf.weights if isinstance(leaf, Term) else _LOSER_WEIGHTS for leaf in leaves))


class DecisionDiagram:
    def __init__(self, condition: Condition, batches: list[list[Card]]) -> None:
        self._batches = batches
        self._children: list[tuple[int, ...]] = [(), ()]
        self._node_ids: dict[tuple[int, ...], int] = {}
        self._join_cache: dict[tuple[int, int, int], int] = {}
        self._negation_cache = {NEVER: ALWAYS, ALWAYS: NEVER}
        self._root = self._build_condition(condition)

    def iter_transitions(self) -> Iterator[Transitions]:
        nodes = [NEVER, self._root]
        for batch in self._batches:
            node_indices = {NEVER: 0}
            rows = (self._children[node] or (node,) * (len(batch) + 1) for node in nodes)
            yield [[node_indices.setdefault(child, len(node_indices)) for child in row] for row in rows]
            nodes = list(node_indices)

    def _get_or_add_node(self, children: tuple[int, ...]) -> int:
        if children[0] <= ALWAYS and len(set(children)) == 1:
            return children[0]
        if children not in self._node_ids:
            self._node_ids[children] = len(self._children)
            self._children.append(children)
        return self._node_ids[children]

    def _build_condition(self, condition: Condition) -> int:
        if isinstance(condition, Term):
            return self._build_sum(condition)
        if isinstance(condition, Losers):
            return self._build_losers(condition)
        assert isinstance(condition, Compound)
        absorbing_node = ALWAYS if isinstance(condition, AnyOf) else NEVER
        node = self._negation_cache[absorbing_node]
        for part in condition.parts:
            node = self._join(node, self._build_condition(part), absorbing_node)
        return self._negate(node) if isinstance(condition, Not) else node

    def _join(self, first_node: int, second_node: int, absorbing_node: int) -> int:
        """Combine two nodes with `or` if `absorbing_node` is ALWAYS, and with `and` if it is NEVER."""
        if absorbing_node in (first_node, second_node):
            return absorbing_node
        if first_node <= ALWAYS or second_node <= ALWAYS or first_node == second_node:
            return max(first_node, second_node)
        key = first_node, second_node, absorbing_node
        if key not in self._join_cache:
            if len(self._join_cache) > _MAX_STEPS:
                raise BudgetExceededError
            pairs = zip(self._children[first_node], self._children[second_node], strict=True)
            self._join_cache[key] = self._get_or_add_node(
                tuple([self._join(left, right, absorbing_node) for left, right in pairs])
            )
        return self._join_cache[key]

    def _negate(self, node: int) -> int:
        if node not in self._negation_cache:
            self._negation_cache[node] = self._get_or_add_node(tuple(map(self._negate, self._children[node])))
        return self._negation_cache[node]

    def _build_sum(self, term: Term) -> int:
        nodes = [NEVER, ALWAYS]
        for table in reversed(list(iter_sum_transitions(term, self._batches))):
            nodes = [self._get_or_add_node(tuple([nodes[need] for need in row])) for row in table]
        return nodes[1] if term.totals else NEVER

    def _build_losers(self, losers: Losers) -> int:
        batches = self._batches

        @cache
        def build_node(step: int, total: int, length: int, honours: tuple[int, ...]) -> int:
            if step == len(batches):
                return ALWAYS if total in losers.totals else NEVER
            top_card = batches[step][0]
            ends_suit = step + 1 == len(batches) or batches[step + 1][0].suit is not top_card.suit
            children = []
            for held_count in range(len(batches[step]) + 1):
                ranks = (*honours, top_card.rank) if held_count and top_card.rank >= QUEEN else honours
                if ends_suit:
                    children.append(build_node(step + 1, total + count_suit_losers(length + held_count, ranks), 0, ()))
                else:
                    children.append(build_node(step + 1, total, min(length + held_count, 3), ranks))
            return self._get_or_add_node(tuple(children))

        return build_node(0, 0, 0, ())


def build_diagram_counter(parts: Conditions, hand_size: int) -> DealCounter:
    """Return an unrun counter for single-holder `parts`. Raise `BudgetExceededError` if a diagram is too large."""
    batches, free_cards = partition_cards(collect_weight_vectors(parts))
    conjunctions = [build_conjunction(holder_parts) for holder_parts in group_by_holder(parts).values()]
    transitions = [DecisionDiagram(condition, batches).iter_transitions() for condition in conjunctions]
    return DealCounter([condition.seats for condition in conjunctions], transitions, batches, free_cards, hand_size)
