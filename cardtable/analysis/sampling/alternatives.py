"""Uniform sampling from overlapping cases: counts part of each case, and rejection-samples the rest."""

from bisect import bisect_right
from collections.abc import Generator
from dataclasses import dataclass, replace
from itertools import accumulate

from cardtable.analysis.conditions.normal_form import group_by_holder, make_disjoint
from cardtable.analysis.conditions.syntax_tree import AllOf, Conditions, matches_conditions
from cardtable.analysis.sampling.conflicts import Refuter
from cardtable.analysis.sampling.counting import BudgetExceededError, DealCounter
from cardtable.analysis.sampling.decision_diagram import build_diagram_counter
from cardtable.model.hands import Hands
from cardtable.model.shuffling import SeededRandom

# These decide what is counted, and so what a seed gives. They must not change.
_ONE_HOLDER_BUDGET = 1_200_000
_TWO_HOLDER_BUDGET = 400_000
_SMALL_BUDGET = 100_000
_BUDGET_BY_HOLDERS = {1: _ONE_HOLDER_BUDGET, 2: _TWO_HOLDER_BUDGET}
_MAX_DISJOINT_CASES = 8
# (rarity, budget per count, total budget): more parts are counted while the acceptance rate is below 1 / rarity.
_REFINEMENT_STAGES = ((200, 300_000, 600_000), (700, 1_200_000, 2_400_000))
_MIN_COST_GROWTH = 5  # one more part seldom multiplies a count's steps by less
_REQUIRED_HITS = 3


@dataclass(frozen=True)
class Case:
    counter: DealCounter
    uncounted_conditions: Conditions
    earlier_cases: tuple[Conditions, ...] = ()  # a deal that matches one of these is rejected, to avoid double counting

    def draw(self, rng: SeededRandom) -> Hands | None:
        hands = self.counter.draw_if(self.uncounted_conditions, rng)
        if hands is None or any(matches_conditions(hands, earlier_case) for earlier_case in self.earlier_cases):
            return None
        return hands


class Mixture:
    """A sampler that selects a case in proportion to its count, so that all counted deals are equally likely."""

    def __init__(self, cases: list[Case]) -> None:
        self.cases = cases
        self._cumulative_counts = list(accumulate(case.counter.distinct_deal_count for case in cases))

    @property
    def probability(self) -> float:
        return self._cumulative_counts[-1] / self.cases[0].counter.total_deal_count

    @property
    def is_exact(self) -> bool:
        return not any(case.uncounted_conditions or case.earlier_cases for case in self.cases)

    def draw(self, rng: SeededRandom) -> Hands | None:
        if len(self.cases) == 1:
            return self.cases[0].draw(rng)
        return self.cases[bisect_right(self._cumulative_counts, rng.draw_below(self._cumulative_counts[-1]))].draw(rng)


class Planner:
    """Chooses which parts of each case to count, within the budgets."""

    def __init__(self, hand_size: int, refuter: Refuter) -> None:
        self._hand_size = hand_size
        self._refuter = refuter
        self._counters: dict[Conditions, DealCounter] = {}
        self._failed_budgets: dict[Conditions, int] = {}
        self._spent_steps = 0

    def _count_within_budget(self, parts: Conditions, budget: int) -> Generator[None, None, DealCounter | None]:
        if parts not in self._counters and self._failed_budgets.get(parts, 0) < budget:
            yield
            try:
                self._counters[parts] = yield from build_diagram_counter(parts, self._hand_size).run(budget)
                self._spent_steps += self._counters[parts].step_count
            except BudgetExceededError:
                self._failed_budgets[parts] = budget
                self._spent_steps += budget
        return self._counters.get(parts)

    def build_cases(self, overlapping_cases: list[Conditions]) -> Generator[None, None, list[Case]]:
        """Return each of `overlapping_cases` with its counter, omitting those that have no deals."""
        if (exact_cases := (yield from self._count_exactly(overlapping_cases))) is not None:
            return exact_cases
        cases = []
        for index, parts in enumerate(overlapping_cases):
            case = yield from self._count_partially(parts, case_count=len(overlapping_cases))
            if case and case.counter.deal_count:
                cases.append(replace(case, earlier_cases=tuple(overlapping_cases[:index])))
        return cases

    def _count_exactly(self, overlapping_cases: list[Conditions]) -> Generator[None, None, list[Case] | None]:
        disjoint_cases = make_disjoint(overlapping_cases, _MAX_DISJOINT_CASES)
        if disjoint_cases is None:
            return None
        holders = {part.holder for disjoint_case in disjoint_cases for part in disjoint_case}
        limit = self._spent_steps + _BUDGET_BY_HOLDERS.get(len(holders), _SMALL_BUDGET)
        cases = []
        for disjoint_case in disjoint_cases:
            counter = yield from self._count_within_budget(disjoint_case, limit - self._spent_steps)
            if counter is None:
                return None
            if counter.deal_count:
                cases.append(Case(counter, ()))
        return cases

    def _count_partially(self, case: Conditions, case_count: int) -> Generator[None, None, Case | None]:
        """Count the rarest holder, then more parts while the rejection rate is too high. Return None if refuted."""
        parts = _flatten_conditions(case)
        holder_groups = yield from self._sort_rarest_first(
            list(group_by_holder(parts).values()), _ONE_HOLDER_BUDGET // case_count
        )
        single_parts = yield from self._sort_rarest_first([(part,) for part in parts], _TWO_HOLDER_BUDGET // case_count)
        # Deals are checked against the rarest part first, which fails soonest.
        parts = tuple(dict.fromkeys([*(part for (part,) in single_parts), *parts]))
        counted_parts: Conditions = ()
        counter = yield from build_diagram_counter(counted_parts, self._hand_size).run(_SMALL_BUDGET)
        if holder_groups:
            counted_parts = holder_groups[0]
            counter = self._counters[counted_parts]
        best_case = _build_case(counter, counted_parts, parts)
        for rarity, budget, total in _REFINEMENT_STAGES:
            if (yield from _has_enough_hits(best_case, rarity)):
                return best_case
            if (yield from self._refuter.check_deck_limits(case)):
                return None
            limit = self._spent_steps + total // case_count
            for extra_part in single_parts:
                if (
                    extra_part[0] in counted_parts
                    or self._spent_steps >= limit
                    or best_case.counter.step_count * _MIN_COST_GROWTH > budget // case_count
                ):
                    continue
                if refined_counter := (
                    yield from self._count_within_budget(counted_parts + extra_part, budget // case_count)
                ):
                    counted_parts += extra_part
                    best_case = _build_case(refined_counter, counted_parts, parts)
                    if (yield from _has_enough_hits(best_case, rarity)):
                        return best_case
        return best_case

    def _sort_rarest_first(self, groups: list[Conditions], budget: int) -> Generator[None, None, list[Conditions]]:
        deal_counts = {}
        for group in groups:
            if counter := (yield from self._count_within_budget(group, budget)):
                deal_counts[group] = counter.distinct_deal_count
        return sorted(deal_counts, key=deal_counts.__getitem__)


def _build_case(counter: DealCounter, counted_parts: Conditions, parts: Conditions) -> Case:
    return Case(counter, tuple(part for part in parts if part not in counted_parts))


def _flatten_conditions(parts: Conditions) -> Conditions:
    """Return `parts` with each `AllOf` (a bracketed list, or `quiet`) recursively replaced by its own parts."""
    flat_parts: Conditions = ()
    for part in parts:
        if isinstance(part, AllOf):
            flat_parts += _flatten_conditions(part.parts)
        else:
            flat_parts += (part,)
    return flat_parts


def _has_enough_hits(case: Case, rarity: int) -> Generator[None, None, bool]:
    """Return whether, in a seeded trial, at least one drawn deal in `rarity` matches all of `case`."""
    if not case.counter.deal_count:
        return True  # there is nothing left to narrow
    rng = SeededRandom("trial")
    hits = 0
    for _ in range(_REQUIRED_HITS * rarity):
        if case.draw(rng):
            hits += 1
        if hits == _REQUIRED_HITS:
            return True
        yield
    return False
